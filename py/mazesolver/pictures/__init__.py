"""Pixels to a maze. A picture of a grid becomes an ordinary maze; any other is solved on its pixels."""

from collections.abc import Sequence
from dataclasses import replace

from ..maze import MAX_CELLS, MazeError
from .corrections import Stroke, corrected
from .freeform.routes import Route, route
from .ink.polarity import Clicks
from .outline.straightening import checked
from .questions import UNSURE, Question, question_about
from .raster.projection import Point
from .raster.views import View
from .reading import PictureReading
from .recognition import Hints, recognise

__all__ = [
    "UNSURE",
    "PictureReading",
    "Question",
    "Route",
    "Stroke",
    "question_about",
    "read_picture",
    "route",
]

TOO_LARGE = f"This picture is past the limit of {MAX_CELLS:,} pixels. Crop it or make it smaller."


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
    corners: Sequence[Point] | None = None,
    walls: Sequence[Point] = (),
    floors: Sequence[Point] = (),
    start: Point | None = None,
    goals: Sequence[Point] = (),
    strokes: Sequence[Stroke] = (),
) -> PictureReading:
    """Read the maze in a picture, given as rows of RGBA with straight alpha. Points are its pixels, x first.

    `invert` means light walls on dark, which a point among `walls` or `floors` also settles. `threshold` runs
    from 1 to 99, and higher reads more as wall. Without `find_grid`, a grid too is solved on its pixels.
    Whatever is not given is found in the picture.
    """
    check_picture_size(width, height)
    if len(rgba) != 4 * width * height:
        raise MazeError(f"These {len(rgba):,} bytes are not a picture of {width} by {height} pixels.")
    if threshold is not None and not 1 <= threshold <= 99:
        raise MazeError(f"The threshold must be from 1 to 99, not {threshold}.")
    clicks = Clicks(walls, floors, [start, *goals] if start else goals)
    hints = Hints(invert, threshold, None if corners is None else checked(corners, width, height), clicks)
    reading = recognise(View(width, height, rgba), hints, find_grid)
    return corrected(replace(reading, threshold=hints.level), strokes, start, goals)
