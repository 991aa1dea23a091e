"""Choosing the ends from marks and gaps, for grids and for pixels alike."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil, dist

from ...maze import Maze
from ..raster.blobs import blobs_of
from ..raster.masks import Bitmap
from ..raster.planes import Box

BY_MARKS, NOT_FOUND = "ends at the coloured marks", "no ends found"

_ROOM = 0.75  # Corridors from its middle to its walls. At a crossroads, that is 0.71.
_CENTRAL = 0.08  # Of the maze's side.
_AS_ROOMY = 0.85  # The outer cells of a round maze can be a little wider than its middle.


def with_ends(
    maze: Maze, marked: list[int], gaps: list[int], room: Callable[[], int | None]
) -> tuple[Maze, str]:
    """With words for where they are. `marked` holds the marks' cells, and `gaps` a cell in each door."""
    if len(set(marked)) > 1:
        ends, where = marked, BY_MARKS
    elif len(gaps) == 2 and set(marked) <= set(gaps):
        ends, where = sorted(gaps), "ends at the two gaps"
    elif len(gaps) == len(marked) == 1 and gaps != marked:
        ends, where = gaps + marked, "ends at the gap and the coloured mark"
    elif len(gaps) == 1 and (middle := room()) is not None:
        ends, where = [*gaps, middle], "ends at the gap and the room in the middle"
    else:
        return maze, NOT_FOUND
    return replace(maze, start=ends[0], goals=tuple(dict.fromkeys(ends[1:]))), where


def central_room(floor: Bitmap, maze: Box, corridor: float) -> int | None:
    """The middle of a room in the middle of the maze, if no other place is much roomier."""
    x, y = map(int, maze.centre)
    core, depth = floor.core(floor.only(y * floor.width + x).grown(ceil(_CENTRAL * maze.extent)))
    if not core or depth - 0.5 < _ROOM * corridor or depth < _AS_ROOMY * floor.core()[1]:
        return None
    x, y = min((blob.middle_pixel() for blob in blobs_of(core)), key=partial(dist, maze.centre))
    return y * floor.width + x
