"""PNGs that version 1 saved, which hold nothing but their pixels.

The size gives the layout away, so even an empty room or a maze of one pixel a wall reads back exactly.
The colours and sizes here are that version's, and must not follow the renderer.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ... import lanes
from ...maze import Maze, Style
from ..raster.planes import Box, Plane, total
from .gridlines import Axis, Gridlines

_PITCHES: dict[Style, range] = {"walls": range(24, 1, -1), "blocks": range(16, 0, -1)}
_MOST_PIXELS, _LONGEST_SIDE = 16_000_000, 32_767  # It took the largest pitch that stayed within these.

# The blue channel alone tells its colours apart, and sees the solution as paper.
_INK_BLUE, _GOAL_BLUE, _START_BLUE, _OUTLINE_BLUE, _SOLUTION_BLUE = 0x11, 0x26, 0x4A, 0xD9, 0xF6
_SLACK = 3  # A browser may add noise to pixels, for privacy.
_PAPER, _INK, _START, _GOAL, _OTHER = range(5)


def _role(blue: int) -> int:
    if blue >= _SOLUTION_BLUE - _SLACK:
        return _PAPER
    # A tiny disc does not fill its pixel.
    if (_START_BLUE + _GOAL_BLUE) / 2 < blue < (_START_BLUE + _SOLUTION_BLUE) / 2:
        return _START
    return _INK if abs(blue - _INK_BLUE) <= _SLACK else _GOAL if abs(blue - _GOAL_BLUE) <= _SLACK else _OTHER


_ROLES = lanes.table(_role)
_IS_INK = lanes.table(_INK.__eq__)
_IS_AS_DARK_AS_INK = lanes.table(lambda value: value <= _INK_BLUE + _SLACK)


class SavedLayout(NamedTuple):
    """Sizes in pixels."""

    style: Style
    pitch: int
    rows: int
    cols: int

    @property
    def wall(self) -> int:
        return max(1, self.pitch // 8) if self.style == "walls" else 0

    @property
    def margin(self) -> int:
        return max(8, self.pitch)

    @property
    def lattice(self) -> Gridlines:
        origin = self.margin + self.wall / 2
        return Gridlines(Axis(origin, self.pitch, self.cols), Axis(origin, self.pitch, self.rows))

    def side(self, cells: int) -> int:
        return cells * self.pitch + self.wall + 2 * self.margin

    def fits(self) -> bool:
        width, height = self.side(self.cols), self.side(self.rows)
        return width * height < _MOST_PIXELS and max(width, height) <= _LONGEST_SIDE

    def room(self, cell: int) -> Box:
        top, left = (self.margin + self.wall + at * self.pitch for at in divmod(cell, self.cols))
        return Box(left, top, left + self.pitch - self.wall, top + self.pitch - self.wall)


def layouts_of(width: int, height: int, rgba: bytes) -> Iterator[SavedLayout]:
    """The layouts of this size whose corners the picture shows, in the very colours that they had."""

    def shows(blue: int, x: int, y: int) -> bool:
        at = 4 * (y * width + x)
        return all(abs(value - blue) <= _SLACK for value in rgba[at : at + 3])

    for style, pitches in _PITCHES.items():
        for pitch in pitches:
            edges = SavedLayout(style, pitch, 0, 0).side(0)
            (cols, spare_x), (rows, spare_y) = (divmod(side - edges, pitch) for side in (width, height))
            layout = SavedLayout(style, pitch, rows, cols)
            if min(rows, cols) < 1 or spare_x or spare_y or not shows(255, 0, 0):
                continue
            if pitch < pitches[0] and layout._replace(pitch=pitch + 1).fits():
                continue
            near, right, bottom = layout.margin, width - layout.margin - 1, height - layout.margin - 1
            corners = [(x, y, y + way) for x in (near, right) for y, way in ((near, -1), (bottom, 1))]
            if any(
                shows(_OUTLINE_BLUE, x, beyond) or (shows(_INK_BLUE, x, y) and shows(255, x, beyond))
                for x, y, beyond in corners
            ):
                yield layout


def read_unchanged(width: int, height: int, rgba: bytes, layout: SavedLayout) -> Maze | None:
    """The maze, unless another program has drawn anything that this layout would not."""
    roles = Plane(width, height, rgba[2::4].translate(_ROLES))
    ink = roles.through(_IS_INK)
    if not _is_on_lattice(ink, layout) or rgba[1::4].translate(_IS_AS_DARK_AS_INK) != ink.data:
        return None

    def sample(plane: Plane, right: int, down: int) -> bytes:
        """One pixel of each cell, counted from the top left of its room."""
        x, y, _, _ = layout.room(0)
        rows = plane.rows_at(range(y + down, y + down + layout.rows * layout.pitch, layout.pitch))
        return (
            rows.columns_at(range(x + right, x + right + layout.cols * layout.pitch, layout.pitch))
            .transposed()
            .data
        )

    room = layout.pitch - layout.wall
    centres = sample(roles, room // 2, room // 2)
    ends = {
        cell: roles.crop(layout.room(cell)).data for cell in lanes.find_all(centres, bytes([_START, _GOAL]))
    }
    inside = roles.crop(Box(layout.margin, layout.margin, width - layout.margin, height - layout.margin))
    coloured = inside.data.translate(None, bytes([_PAPER, _INK]))
    if len(coloured) != sum(len(pixels) - pixels.count(_PAPER) for pixels in ends.values()):
        return None
    if centres.count(_START) > 1 or (layout.wall and _INK in centres):
        return None
    cells = centres.translate(_IS_INK)
    if layout.wall:
        bottom = sample(ink, 0, room)
        cells = total([sample(ink, room, 0), bottom, bottom], len(bottom))
    start = centres.find(_START)
    goals = sorted(cell for cell, pixels in ends.items() if _GOAL in pixels)
    return Maze(layout.rows, layout.cols, layout.style, cells, None if start < 0 else start, tuple(goals))


def _is_on_lattice(ink: Plane, layout: SavedLayout) -> bool:
    """Whether the margin is clear, and each post, wall and room is all ink or has none."""

    def first_of_band(at: int, length: int) -> int:
        if not layout.margin <= at < length - layout.margin:
            return 0
        into = (at - layout.margin) % layout.pitch
        return at - into + layout.wall * (into >= layout.wall)

    xs, ys = ([first_of_band(at, length) for at in range(length)] for length in (ink.width, ink.height))
    return ink.rows_at(ys) == ink and all(
        ink.column(x) == ink.column(like) for x, like in enumerate(xs) if x != like
    )
