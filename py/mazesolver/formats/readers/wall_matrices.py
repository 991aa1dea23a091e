"""A size, and then two matrices with 1 for a wall: one of the upright walls, and one of the level walls.

The outer wall shows which matrix is which, and which side of its cell an entry stands for.
"""

import re
from itertools import product

from ... import lanes
from ...maze import BOTTOM_WALL, RIGHT_WALL, Maze, MazeError
from ..reading import Reading
from ..text.raster import Raster
from .source import SourceFile

_HEADER = re.compile(
    rb"\s*+(?P<title>[^\n]{0,40}[A-Za-z]{2}[^\n]{0,200}+\n\s*+)?"
    rb"(?P<first>\d{1,7})[ \t,;x]++(?P<second>\d{1,7})[ \t,;]*+\n(?=[01\s,;]{16})"
)
_SHORTEST_SIDE = 3
_IS_WALL = lanes.has(1)  # The digit 1 is an odd byte, and 0 an even one.


def recognise(source: SourceFile) -> bool:
    return not source.request.lines and len(_mazes(source.text.data)) == 1


def read(source: SourceFile) -> Reading:
    if len(mazes := _mazes(source.text.data)) != 1:
        raise MazeError(
            "Wall matrices are a size, and then two matrices of 0s and 1s whose outer wall shows which has "
            "the upright walls. Choose another format."
        )
    if (header := _HEADER.match(source.text.data)) and header["title"]:
        source.request.notes.append(
            f"The title was set aside: {source.text.spelled(header['title'].strip())!r}."
        )
    return source.request.answer(mazes[0], "wall-matrices", "Two matrices of walls")


def _mazes(data: bytes) -> list[Maze]:
    """One for each way in which the lines fit the size and close the border."""
    if not (header := _HEADER.match(data)):
        return []
    size = int(header["first"]), int(header["second"])
    if min(size) < _SHORTEST_SIDE or data.count(b"\n") < 2 * min(size):
        return []
    lines = data[header.end() :].translate(None, b" \t,;").split()
    if any(line.strip(b"01") for line in lines):
        return []
    mazes = []
    for (rows, cols), is_upright_first in product({size, size[::-1]}, (True, False)):
        first = rows if is_upright_first else len(lines) - rows
        upright, level = (
            (lines[:first], lines[first:]) if is_upright_first else (lines[first:], lines[:first])
        )
        if len(upright) == rows and (maze := _maze_of(upright, level, rows, cols)):
            mazes.append(maze)
    return mazes


def _maze_of(upright_lines: list[bytes], level_lines: list[bytes], rows: int, cols: int) -> Maze | None:
    widths = set(map(len, upright_lines))
    if widths not in ({cols}, {cols + 1}) or set(map(len, level_lines)) != {cols}:
        return None
    upright, level = (Raster.of(b"\n".join(lines)) for lines in (upright_lines, level_lines))
    top, left, right, bottom = (b"0" not in side for side in upright.sides())
    across = _inner(cols, upright.cols, left, right)
    if top and bottom:  # It is a maze of blocks with its own outer wall.
        return None
    top, _, _, bottom = (b"0" not in side for side in level.sides())
    down = _inner(rows, level.rows, top, bottom)
    if not across or not down:
        return None
    rights = upright.take(range(rows), across).widened(cols).data
    bottoms = level.take(down, range(cols)).data
    cells = lanes.pack(rights.translate(_IS_WALL)) * RIGHT_WALL
    cells |= lanes.pack(bottoms.translate(_IS_WALL)) * BOTTOM_WALL
    return Maze(rows, cols, "walls", lanes.unpack(cells, rows * cols))


def _inner(cells: int, entries: int, is_first_closed: bool, is_last_closed: bool) -> range | None:
    """Which entries lie between the cells of a row or column. The others must be its outer wall."""
    outer = is_first_closed + is_last_closed
    if not outer or entries - outer != cells - 1:
        return None
    return range(is_first_closed, entries - is_last_closed)
