"""Pictures that this program drew, at their own size.

The size gives the layout away, so even an empty room or a maze of one pixel a wall reads back exactly.
"""

import re
from collections.abc import Iterator

from .. import lanes
from ..maze import Maze, Style
from ..render import svg
from .ends import BY_MARKS, NOT_FOUND
from .grids import summary_of
from .planes import Plane, total
from .reading import PictureReading

_PAPER, _INK, _START, _GOAL, _OTHER = range(5)
_STYLES: tuple[Style, ...] = ("walls", "blocks")
_LARGEST_PITCH = 24
_SLACK = 3  # A browser may add noise to pixels, for privacy.


def _role(blue: int) -> int:
    """The blue channel alone tells the colours apart, and sees the solution as paper."""
    ink, goal, start, solution = (
        int(colour[5:], 16) for colour in (svg.INK, svg.GOAL, svg.START, svg.SOLUTION)
    )
    if blue >= solution - _SLACK:
        return _PAPER
    if (start + goal) / 2 < blue < (start + solution) / 2:  # A tiny disc does not fill its pixel.
        return _START
    return _INK if abs(blue - ink) <= _SLACK else _GOAL if abs(blue - goal) <= _SLACK else _OTHER


_ROLES = lanes.table(_role)
_IS_INK = lanes.table(_INK.__eq__)


def read_export(width: int, height: int, rgba: bytes) -> PictureReading | None:
    if min(rgba[:4]) < 250:
        return None
    layouts = list(_layouts(width, height))
    roles = Plane(width, height, rgba[2::4].translate(_ROLES) if layouts else b"")
    return next(filter(None, (_read(roles, layout) for layout in layouts)), None)


def _layouts(width: int, height: int) -> Iterator[svg.Layout]:
    for style in _STYLES:
        for pitch in range(1, _LARGEST_PITCH + 1):
            one_cell, _ = svg.Layout(Maze(1, 1, style, b"\0"), pitch).size
            (cols, spare_x), (rows, spare_y) = (
                divmod(side - one_cell + pitch, pitch) for side in (width, height)
            )
            if min(rows, cols) > 0 and spare_x == spare_y == 0 and _is_tight(width, height, pitch, style):
                layout = svg.layout_of(Maze(rows, cols, style, bytes(rows * cols)))
                if layout.pitch == pitch:
                    yield layout


def _is_tight(width: int, height: int, pitch: int, style: Style) -> bool:
    """Cells are drawn small only when the picture is large. This spares building each unlikely maze."""
    is_large = 5 * width * height > svg.MAX_PIXELS or 3 * max(width, height) > svg.MAX_SIDE
    return is_large or pitch == svg.layout_of(Maze(1, 1, style, b"\0")).pitch


def _sample(roles: Plane, layout: svg.Layout, right: int, down: int) -> bytes:
    """One pixel of each cell, counted from the top left of its room."""
    x, y = (layout.margin + layout.wall + by for by in (right, down))
    columns = roles.columns_at(range(x, x + layout.maze.cols * layout.pitch, layout.pitch))
    return columns.columns_at(range(y, y + layout.maze.rows * layout.pitch, layout.pitch)).data


def _cells(roles: Plane, layout: svg.Layout) -> bytes | None:
    """The walls, if each is ink from end to end and the border is drawn as we draw it."""

    def ink(*places: tuple[int, int]) -> bytes | None:
        first, *rest = (_sample(roles, layout, *place).translate(_IS_INK) for place in places)
        return first if all(other == first for other in rest) else None

    room, last, margin = layout.room, layout.room - 1, layout.margin
    if any(roles.data[: (margin - 1) * roles.width] + roles.column(margin - 2)):
        return None
    if layout.wall:
        right = ink((room, 0), (layout.pitch - 1, last))
        bottom = ink((0, room), (last, layout.pitch - 1))
        has_corners = roles.row(margin)[margin] == roles.row(roles.height - margin - 1)[-margin - 1] == _INK
        return total([right, bottom, bottom], len(right)) if right and bottom and has_corners else None
    solid = ink((0, 0), (last, last), (0, last), (room // 2, room // 2))
    # Another program's thin walls may fall on the corners of our blocks. Our discs reach only a tiny one's.
    if solid is None or (room >= 8 and _OTHER in _sample(roles, layout, 0, 0)):
        return None
    blocks = Plane(layout.maze.cols, layout.maze.rows, solid)
    has_outline = roles.row(margin - 1)[margin] == _OTHER
    return solid if has_outline == (0 in blocks.ring(blocks.box)) else None


def _read(roles: Plane, layout: svg.Layout) -> PictureReading | None:
    rows, cols, pitch = layout.maze.rows, layout.maze.cols, layout.pitch
    centres = _sample(roles, layout, layout.room // 2, layout.room // 2)
    if _OTHER in centres or centres.count(_START) > 1 or (layout.wall and _INK in centres):
        return None
    cells = _cells(roles, layout)
    if cells is None:
        return None
    start = centres.find(_START)
    goals = [match.start() for match in re.finditer(bytes([_GOAL]), centres)]
    if start >= 0 and _is_on_goal(roles, layout, start):
        goals = sorted([*goals, start])
    maze = Maze(rows, cols, layout.maze.style, cells, None if start < 0 else start, tuple(goals))
    corner = layout.margin + layout.wall / 2
    ends = BY_MARKS if maze.has_ends else NOT_FOUND
    return PictureReading(maze, summary_of(maze, ends), (corner, corner, cols * pitch, rows * pitch))


def _is_on_goal(roles: Plane, layout: svg.Layout, cell: int) -> bool:
    x, y = (layout.margin + edge for edge in layout.corner(cell))
    return any(_GOAL in roles.row(y + down)[x : x + layout.room] for down in range(layout.room))
