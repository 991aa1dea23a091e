"""Pictures that this program drew, at their own size.

The size gives the layout away, so even an empty room or a maze of one pixel a wall reads back exactly.
"""

import re
from collections.abc import Iterator

from .. import lanes
from ..maze import Maze, Style
from ..render import svg
from .grids import summary_of
from .planes import Plane, total
from .reading import PictureReading

_PAPER, _INK, _START, _GOAL, _SOLUTION, _OTHER = range(6)
_STYLES: tuple[Style, ...] = ("walls", "blocks")
_LARGEST_PITCH = 24


def _channel(colour: str, channel: int) -> int:
    return bytes.fromhex(colour[1:])[channel]


# The green channel alone tells the five colours apart. The slack allows for a browser's privacy noise.
_GREENS = [_channel(colour, 1) for colour in (svg.PAPER, svg.INK, svg.START, svg.GOAL, svg.SOLUTION)]
_ROLES = lanes.table(
    lambda value: next((role for role, green in enumerate(_GREENS) if abs(green - value) <= 3), _OTHER)
)
_IS_INK = lanes.table(_INK.__eq__)


def read_export(width: int, height: int, rgba: bytes) -> PictureReading | None:
    if min(rgba[:4]) < 250:
        return None
    layouts = list(_layouts(width, height))
    roles = Plane(width, height, rgba[1::4].translate(_ROLES) if layouts else b"")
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


def _read(roles: Plane, layout: svg.Layout) -> PictureReading | None:
    rows, cols, pitch = layout.maze.rows, layout.maze.cols, layout.pitch

    def sample(right: int, down: int) -> bytes:
        """One pixel of each cell, counted from the top left of its room."""
        x, y = (layout.margin + layout.wall + by for by in (right, down))
        columns = roles.columns_at(range(x, x + cols * pitch, pitch))
        return columns.columns_at(range(y, y + rows * pitch, pitch)).data

    middle, last = layout.room // 2, layout.room - 1
    centres = sample(middle, middle)
    if layout.wall:
        probes = [((layout.room, 0), (pitch - 1, last)), ((0, layout.room), (last, pitch - 1))]
        is_framed = _INK not in centres and sample(-1, -1)[0] == sample(pitch - 1, pitch - 1)[-1] == _INK
    else:
        probes, is_framed = [((0, 0), (last, last)), ((middle, middle), (0, last)), ((0, 0), (0, last))], True
    pairs = [[sample(*place).translate(_IS_INK) for place in pair] for pair in probes]
    margins = roles.data[: (layout.margin - 1) * roles.width] + roles.column(layout.margin - 2)
    if not is_framed or any(margins) or any(a != b for a, b in pairs) or not _is_ours(centres, pairs[0][0]):
        return None
    first, second = pairs[0][0], pairs[1][0]
    cells = total([first, second, second], rows * cols) if layout.wall else first
    start = centres.find(_START)
    goals = [match.start() for match in re.finditer(bytes([_GOAL]), centres)]
    if start >= 0 and _is_on_goal(roles, layout, start):
        goals = sorted([*goals, start])
    maze = Maze(rows, cols, layout.maze.style, cells, None if start < 0 else start, tuple(goals))
    corner = layout.margin + layout.wall / 2
    ends = "ends at the coloured marks" if maze.has_ends else "no ends found"
    return PictureReading(maze, summary_of(maze, ends), (corner, corner, cols * pitch, rows * pitch))


def _is_ours(centres: bytes, walls: bytes) -> bool:
    """Only a disc too small to fill its middle pixel has a colour of its own."""
    return centres.count(_OTHER) <= 1 and (1 in walls or _START in centres or _GOAL in centres)


def _is_on_goal(roles: Plane, layout: svg.Layout, cell: int) -> bool:
    x, y = (layout.margin + edge for edge in layout.corner(cell))
    return any(_GOAL in roles.row(y + down)[x : x + layout.room] for down in range(layout.room))
