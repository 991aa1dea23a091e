"""PNGs that version 1 saved, which hold nothing but their pixels.

The size gives the layout away, so even an empty room or a maze of one pixel a wall reads back exactly.
If it has been drawn on since, it keeps its cells, and its walls are read as they now look.
The colours and sizes here are that version's, and must not follow the renderer.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ... import lanes
from ...maze import Maze, Style
from ..ink import tones
from ..ink.colours import Separation
from ..ink.ends import BY_MARKS, NOT_FOUND
from ..raster.planes import Box, Plane, total
from ..raster.views import View
from ..reading import PictureReading
from .blocks import blocks
from .gridlines import Axis, Gridlines
from .reader import darkness_of, reading_of, summary_of
from .walls import thin_walls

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


class _Layout(NamedTuple):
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


def read_released(view: View, colours: Callable[[], Separation], threshold: int) -> PictureReading | None:
    layouts = list(_layouts_of(view))
    for layout in layouts:
        if maze := _unchanged(view, layout):
            summary = summary_of(maze, BY_MARKS if maze.has_ends else NOT_FOUND)
            return PictureReading(maze, summary, layout.lattice.projection)
    for layout in layouts:
        tone, hues, _ = colours()
        whole = tones.without(tones.walls_high(tone, False), hues).through(tones.BLACK_ON_WHITE)
        dark = darkness_of(whole, hues, colours())
        if layout.wall:
            grid = thin_walls(dark, layout.lattice, layout.wall, threshold)
        else:
            grid = blocks(dark, layout.lattice, whole.box, True, threshold)
        if grid:
            return reading_of(grid, whole, hues)
    return None


def _layouts_of(view: View) -> Iterator[_Layout]:
    """The layouts of this size whose corners the picture shows, in the very colours that they had."""
    width, height = view.width, view.height

    def shows(blue: int, x: int, y: int) -> bool:
        return all(abs(value - blue) <= _SLACK for value in view.row(y)[4 * x : 4 * x + 3])

    for style, pitches in _PITCHES.items():
        for pitch in pitches:
            edges = _Layout(style, pitch, 0, 0).side(0)
            (cols, spare_x), (rows, spare_y) = (divmod(side - edges, pitch) for side in (width, height))
            layout = _Layout(style, pitch, rows, cols)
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


def _unchanged(view: View, layout: _Layout) -> Maze | None:
    """The maze, unless another program has drawn anything that this layout would not."""
    roles = Plane(view.width, view.height, view.rgba[2::4].translate(_ROLES))
    ink = roles.through(_IS_INK)
    if not _is_on_lattice(ink, layout) or view.rgba[1::4].translate(_IS_AS_DARK_AS_INK) != ink.data:
        return None

    def sample(plane: Plane, right: int, down: int) -> bytes:
        """One pixel of each cell, counted from the top left of its room."""
        x, y, _, _ = layout.room(0)
        xs = range(x + right, x + right + layout.cols * layout.pitch, layout.pitch)
        return plane.sampled(xs, range(y + down, y + down + layout.rows * layout.pitch, layout.pitch)).data

    room = layout.pitch - layout.wall
    centres = sample(roles, room // 2, room // 2)
    marked = lanes.find_all(centres, bytes([_START, _GOAL]))
    ends = {cell: roles.crop(layout.room(cell)).data for cell in marked}
    coloured = roles.crop(roles.box.grown(-layout.margin)).data.translate(None, bytes([_PAPER, _INK]))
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


def _is_on_lattice(ink: Plane, layout: _Layout) -> bool:
    """Whether the margin is clear, and each post, wall and room is all ink or has none."""

    def first_of_band(at: int, length: int) -> int:
        if not layout.margin <= at < length - layout.margin:
            return 0
        into = (at - layout.margin) % layout.pitch
        return at - into + layout.wall * (into >= layout.wall)

    xs, ys = ([first_of_band(at, length) for at in range(length)] for length in (ink.width, ink.height))
    columns_agree = (ink.column(x) == ink.column(like) for x, like in enumerate(xs) if x != like)
    return ink.rows_at(ys) == ink and all(columns_agree)
