"""Pixels to a maze. A picture of a grid becomes an ordinary maze; any other is solved on its pixels."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from ..maze import MAX_CELLS, MazeError
from .corrections import Stroke, corrected, is_wall_at, with_slots
from .freeform.routes import Route, route
from .ink.legend import ColourLegend, checked_legend, colours_of, evenly_lit, repainted, with_colours_as_read
from .outline.straightening import checked
from .questions import UNSURE, PictureQuestion, question_about
from .raster.projection import Point, corners_of
from .raster.views import View
from .reading import FaintInk, PictureReading
from .recognition import UserHints, is_a_drawing, recognise

__all__ = [
    "UNSURE",
    "PictureQuestion",
    "PictureReading",
    "Route",
    "Stroke",
    "question_about",
    "read_picture",
    "route",
]

_USUAL_THRESHOLD = 50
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
    legend: Mapping[str, object] | None = None,
    faint: FaintInk | None = None,
) -> PictureReading:
    """Read the maze in a picture, given as rows of RGBA with straight alpha. Points are its pixels, x first.

    `invert` means light walls on dark, which a point among `walls` or `floors` also settles. `threshold` runs
    from 1 to 99, and higher reads more as wall. Without `find_grid`, a grid too is solved on its pixels.
    `legend` calls colours wall, floor, start or goal, and `faint` calls all doubtful ink wall or floor.
    Whatever is not given is found in the picture.
    """
    check_picture_size(width, height)
    if len(rgba) != 4 * width * height:
        raise MazeError(f"These {len(rgba):,} bytes are not a picture of {width} by {height} pixels.")
    if threshold is not None and not 1 <= threshold <= 99:
        raise MazeError(f"The threshold must be from 1 to 99, not {threshold}.")
    if faint not in (None, "wall", "floor"):
        raise MazeError(f"Faint ink is wall or floor, not {faint!r}.")
    view, colours = View(width, height, rgba), checked_legend(legend or {})
    corners = None if corners is None else checked(corners, width, height)
    ends, is_photograph = [start, *goals] if start else goals, not is_a_drawing(view)
    hints = UserHints(invert, threshold or _USUAL_THRESHOLD, corners, ends, is_photograph)
    bounds = corners or corners_of(0, 0, width, height)
    lit = cache(lambda: evenly_lit(view, bounds) if is_photograph else view)

    @cache
    def unaided() -> PictureReading:
        reading = recognise(view, hints, find_grid)
        agree = [is_wall_at(reading, at) for at in walls] + [not is_wall_at(reading, at) for at in floors]
        if invert is None and 2 * sum(agree) < len(agree):
            return recognise(view, replace(hints, invert=not reading.invert), find_grid)
        return reading

    @cache
    def whole_legend() -> ColourLegend:
        if {"wall", "floor"} <= set(colours.values()):
            return colours
        return with_colours_as_read(colours, colours_of(lit(), bounds), unaided())

    if colours:
        plain, starts, marked = repainted(lit(), whole_legend(), bounds)
        start, goals = start or next(iter(starts), None), goals or marked
        reading = recognise(plain, replace(hints, invert=False), find_grid)
    else:
        reading = unaided()
    reading = corrected(reading, strokes, start, goals)
    if faint:  # On pixels, `route` settles it.
        reading = replace(reading, maze=with_slots(reading.maze, reading.unsure, faint == "wall"), unsure=())
    reading = replace(reading, is_photograph=is_photograph, is_inspected=bool(strokes or faint))
    return replace(reading, threshold=hints.level, faint=faint, legend=whole_legend)
