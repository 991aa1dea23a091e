"""Pixels to a maze. A picture of a grid becomes an ordinary maze; any other is solved on its pixels.

Start at `recognition`, which calls each stage: `ink` tells wall from floor, `outline` finds the corners,
`grid` fits a lattice, and `freeform` takes the rest. All four compute with `raster`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from ..maze import MAX_CELLS, MazeError
from .corrections import Stroke, corrected, is_wall_at, with_slots
from .freeform.routes import Route, route
from .ink.legend import ColourLegend, checked_legend, colours_of, evenly_lit, repainted, with_colours_as_read
from .outline.straightening import checked
from .questions import UNSURE, PictureQuestion, question_about
from .raster.projection import Point, Projection, corners_of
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
_MOST_REMEMBERED = 17_000_000  # Pixels. A larger picture would hold on to too much memory.
_BEYOND = 0.2  # Of the maze's side: how far outside its door an end may be put.
TOO_LARGE = f"This picture is past the limit of {MAX_CELLS:,} pixels. Crop it or make it smaller."


def check_picture_size(width: int, height: int) -> None:
    if width * height > MAX_CELLS:
        raise MazeError(TOO_LARGE)
    if min(width, height) < 3:
        raise MazeError(f"A picture of {width} by {height} pixels is too small to show a maze.")


class _Stages:
    """The slow stages of reading one picture, each of which remembers its last results.

    A correction then repeats only the stages that it changes, and a stroke or an end repeats none.
    """

    def __init__(self, view: View) -> None:
        self.is_photograph = not is_a_drawing(view)
        lit = lru_cache(1)(lambda bounds: evenly_lit(view, bounds) if self.is_photograph else view)
        self.repainted = lru_cache(1)(lambda roles, bounds: repainted(lit(bounds), dict(roles), bounds))
        self.colours = lru_cache(1)(lambda bounds: colours_of(lit(bounds), bounds))
        self.recognise = lru_cache(3)(recognise)


_remembered_stages = lru_cache(2)(_Stages)  # The page may try a picture at two sizes.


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
    given = checked_legend(legend or {})
    view = View(width, height, bytes(rgba))
    stages = _Stages(view) if width * height > _MOST_REMEMBERED else _remembered_stages(view)
    quad = None if corners is None else tuple(checked(corners, width, height))
    bounds = quad or tuple(corners_of(0, 0, width, height))
    hints = UserHints(invert, threshold or _USUAL_THRESHOLD, quad, find_grid, stages.is_photograph)
    ends = [start, *goals] if start else goals

    def holding_the_ends(view: View, hints: UserHints) -> PictureReading:
        """An end far beyond a grid shows that the grid is only part of the maze."""
        reading = stages.recognise(view, hints)
        if reading.terrain or all(Projection.onto(reading.corners).covers(end, _BEYOND) for end in ends):
            return reading
        return stages.recognise(view, replace(hints, find_grid=False))

    def unaided() -> PictureReading:
        reading = holding_the_ends(view, hints)
        agree = [is_wall_at(reading, at) for at in walls] + [not is_wall_at(reading, at) for at in floors]
        if invert is None and 2 * sum(agree) < len(agree):
            return holding_the_ends(view, replace(hints, invert=not reading.invert))
        return reading

    @cache
    def whole_legend() -> ColourLegend:
        if {"wall", "floor"} <= set(given.values()):
            return given
        return with_colours_as_read(given, stages.colours(bounds), unaided())

    if given:
        plain, starts, marked = stages.repainted(tuple(whole_legend().items()), bounds)
        reading = holding_the_ends(plain, replace(hints, invert=False))
        start, goals = start or next(iter(starts), None), goals or marked
    else:
        reading = unaided()
    reading = corrected(reading, strokes, start, goals)
    if faint:  # On pixels, `route` settles it.
        reading = replace(reading, maze=with_slots(reading.maze, reading.unsure, faint == "wall"), unsure=())
    if (stages.is_photograph or reading.terrain) and not (strokes or faint):
        reading = replace(reading, may_have_false_walls=True)
    return replace(reading, threshold=hints.level, faint=faint, legend=whole_legend)
