"""Pixels to a maze. A picture of a grid becomes an ordinary maze; any other is solved on its pixels."""

from dataclasses import replace

from ..maze import MAX_CELLS, MazeError
from . import tones
from .colours import separate
from .exports import read_export
from .freeform import read_pixels
from .grids import read_grid
from .reading import PictureReading
from .routes import Route, route

__all__ = ["PictureReading", "Route", "read_picture", "route"]

TOO_LARGE = f"This picture is past the limit of {MAX_CELLS:,} pixels. Crop it or make it smaller."
_USUAL_THRESHOLD = 50


def check_picture_size(width: int, height: int) -> None:
    if width * height > MAX_CELLS:
        raise MazeError(TOO_LARGE)
    if min(width, height) < 3:
        raise MazeError(f"A picture of {width} by {height} pixels is too small to show a maze.")


def read_picture(
    width: int,
    height: int,
    rgba: bytes,
    *,
    invert: bool | None = None,
    threshold: int | None = None,
    find_grid: bool = True,
) -> PictureReading:
    """Read the maze in a picture, given as rows of RGBA with straight alpha.

    `invert` means light walls on dark. `threshold` runs from 1 to 99, and higher reads more as wall.
    Either is chosen from the picture when None. Without `find_grid`, a grid too is solved on its pixels.
    """
    check_picture_size(width, height)
    if len(rgba) != 4 * width * height:
        raise MazeError(f"These {len(rgba):,} bytes are not a picture of {width} by {height} pixels.")
    level = _USUAL_THRESHOLD if threshold is None else threshold
    if not 1 <= level <= 99:
        raise MazeError(f"The threshold must be from 1 to 99, not {threshold}.")
    if find_grid and not invert and (reading := read_export(width, height, rgba)):
        return replace(reading, threshold=level)
    colours = separate(width, height, rgba)
    tone, hues = colours.tone, colours.hues
    if tones.is_blank(tone):
        raise MazeError("This picture is blank. Choose one that shows a maze.")
    choices = tones.polarities(tone, hues) if invert is None else [invert]
    reading = read_grid(colours, choices, level) if find_grid else None
    if reading is None:
        trusted = invert is not None or threshold is not None
        reading = replace(
            read_pixels(tones.walls_high(tone, choices[0]), hues, level, trusted), invert=choices[0]
        )
    return replace(reading, threshold=level, notes=reading.notes + colours.notes)
