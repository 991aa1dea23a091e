"""A maze as an SVG picture for screen, paper and PNG.

Everything lies on whole pixels, so the picture is sharp at its own size and can be read back as a maze.
Styling is by presentation attributes alone, which a strict content security policy allows.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby, islice
from operator import sub

from .. import lanes, progress
from ..maze import BOTTOM_WALL, RIGHT_WALL, Maze

INK, PAPER, EDGE = "#111111", "#ffffff", "#d9d9d9"
START, GOAL, SOLUTION = "#16a34a", "#dc2626", "#3b82f6"

# What browsers allow a canvas, which is where this picture becomes a PNG.
MAX_PIXELS, MAX_SIDE = 16_000_000, 32_767

# Pixels a cell, best first. A thin wall needs a pixel of its own.
_PITCHES = {"walls": range(24, 1, -1), "blocks": range(16, 0, -1)}

_SMALLEST_SMOOTH_ROOM = 8  # Smoothing a smaller disc leaves too few pixels of its own colour.

_RUN = re.compile(rb"\x01+")
_NOT_ALLOWED_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Layout:
    """Sizes in pixels. Positions count from the outer corner of the maze, inside the margin."""

    maze: Maze
    pitch: int

    @property
    def wall(self) -> int:
        """The thickness of a line between cells."""
        return max(1, self.pitch // 8) if self.maze.style == "walls" else 0

    @property
    def room(self) -> int:
        return self.pitch - self.wall

    @property
    def margin(self) -> int:
        return max(8, self.pitch)

    @property
    def size(self) -> tuple[int, int]:
        around = self.wall + 2 * self.margin
        return self.maze.cols * self.pitch + around, self.maze.rows * self.pitch + around

    @property
    def fits_a_canvas(self) -> bool:
        width, height = self.size
        return width * height < MAX_PIXELS and max(width, height) <= MAX_SIDE

    def corner(self, cell: int) -> tuple[int, int]:
        """The top left pixel of a cell's room."""
        row, col = self.maze.position(cell)
        return col * self.pitch + self.wall, row * self.pitch + self.wall

    def centred(self, share: float) -> int:
        """A width of about `share` of a room, which leaves the same whole pixels on each side."""
        return self.room - 2 * int(self.room * (1 - share) / 2)


def layout_of(maze: Maze) -> Layout:
    """The roomiest layout that fits a canvas, or else the tightest."""
    layouts = [Layout(maze, pitch) for pitch in _PITCHES[maze.style]]
    return next((layout for layout in layouts if layout.fits_a_canvas), layouts[-1])


def to_svg(maze: Maze, path: Sequence[int] | None = None, title: str = "") -> str:
    """Draw `maze`, with a line through the cells of `path`. The title names the picture; it is not drawn."""
    layout = layout_of(maze)
    width, height = layout.size
    name = escape(_NOT_ALLOWED_IN_XML.sub("\ufffd", title)) or f"Maze, {maze.rows} by {maze.cols}"
    curves = "auto" if layout.room >= _SMALLEST_SMOOTH_ROOM else "crispEdges"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">',
        f"<title>{name}</title>",
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
        f'<g transform="translate({layout.margin} {layout.margin})" fill="none" shape-rendering="{curves}">',
        *(_thin_walls(layout) if maze.style == "walls" else _blocks(layout)),
        *([_solution(layout, path)] if path else []),
        *_ends(layout),
        "</g>",
        "</svg>\n",
    ]
    return "\n".join(lines)


def _thin_walls(layout: Layout) -> Iterator[str]:
    maze = layout.maze
    across = [b"\1" * maze.cols, *_rows(maze, maze.cells.translate(lanes.has(BOTTOM_WALL)))]
    down = [b"\1" * maze.rows, *_columns(maze, maze.cells.translate(lanes.has(RIGHT_WALL)))]
    _open_border(maze, across, down)
    yield from _strokes(layout, across, down, layout.wall)


def _open_border(maze: Maze, across: list[bytes], down: list[bytes]) -> None:
    """Leave a gap beside each end on the border. In a corner, the way in is on top and the way out below."""
    ends = [(goal, False) for goal in maze.goals] + ([] if maze.start is None else [(maze.start, True)])
    for cell, is_start in ends:
        row, col = maze.position(cell)
        top, bottom = (row == 0, across, 0, col), (row == maze.rows - 1, across, -1, col)
        left, right = (col == 0, down, 0, row), (col == maze.cols - 1, down, -1, row)
        for touches, lines, line, at in (
            (top, bottom, left, right) if is_start else (bottom, top, right, left)
        ):
            if touches:
                lines[line] = lines[line][:at] + b"\0" + lines[line][at + 1 :]
                break


def _blocks(layout: Layout) -> Iterator[str]:
    maze = layout.maze
    across, down = _rows(maze, maze.cells), _columns(maze, maze.cells)
    if 0 in across[0] + across[-1] + down[0] + down[-1]:  # Open cells would run into the margin.
        width, height = maze.cols * layout.pitch + 1, maze.rows * layout.pitch + 1
        yield f'<rect x="-0.5" y="-0.5" width="{width}" height="{height}" stroke="{EDGE}"/>'
    # A block with no neighbour in one direction is left to the stroke in the other; a lone one goes across.
    solid, row_shift = lanes.pack(maze.cells), 8 * maze.cols
    in_column = lanes.unpack(solid & (solid << row_shift | solid >> row_shift), maze.size)
    across = [
        lanes.unpack(row & (row << 8 | row >> 8 | ~stacked), maze.cols)
        for row, stacked in zip(map(lanes.pack, across), map(lanes.pack, _rows(maze, in_column)), strict=True)
    ]
    yield from _strokes(layout, across, _columns(maze, in_column), layout.pitch)


def _rows(maze: Maze, flags: bytes) -> list[bytes]:
    return [flags[first : first + maze.cols] for first in range(0, maze.size, maze.cols)]


def _columns(maze: Maze, flags: bytes) -> list[bytes]:
    return [flags[col :: maze.cols] for col in range(maze.cols)]


def _strokes(layout: Layout, across: list[bytes], down: list[bytes], thickness: int) -> Iterator[str]:
    """One stroke for each run of 1s in each line. A thin wall covers the posts at both its ends."""
    pitch, post, total = layout.pitch, layout.wall, len(across) + len(down)
    yield f'<g stroke="{INK}" stroke-width="{thickness}" shape-rendering="crispEdges">'
    for lines, stroke, done in ((across, "M{0} {1}h{2}", 0), (down, "M{1} {0}v{2}", len(across))):
        for number, line in enumerate(lines):
            if number * len(line) % progress.STRIDE < len(line):
                progress.report("Drawing", done + number, total)
            middle = _number(number * pitch + thickness / 2)
            runs = map(re.Match.span, _RUN.finditer(line))
            # An element a line, since XML parsers refuse an attribute of many megabytes.
            if data := "".join([stroke.format(a * pitch, middle, (b - a) * pitch + post) for a, b in runs]):
                yield f'<path d="{data}"/>'
    yield "</g>"


def _solution(layout: Layout, path: Sequence[int]) -> str:
    x, y = (_number(edge + layout.room / 2) for edge in layout.corner(path[0]))
    legs = "".join(_legs(layout, path))
    return (
        f'<path d="M{x} {y}{legs}" stroke="{SOLUTION}" stroke-width="{layout.centred(0.25)}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _legs(layout: Layout, path: Sequence[int]) -> Iterator[str]:
    """A line command for each straight stretch of the path."""
    for step, moves in groupby(map(sub, islice(path, 1, None), path)):
        length = len(list(moves)) * layout.pitch
        yield f"{'v' if abs(step) == layout.maze.cols else 'h'}{length if step > 0 else -length}"


def _ends(layout: Layout) -> Iterator[str]:
    """Shape tells the ends apart where there is no colour."""
    maze, side = layout.maze, layout.centred(0.7)
    for goal in maze.goals:
        x, y = (edge + (layout.room - side) // 2 for edge in layout.corner(goal))
        yield f'<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{GOAL}"/>'
    if maze.start is not None:
        cx, cy = (_number(edge + layout.room / 2) for edge in layout.corner(maze.start))
        diameter = layout.centred(0.5 if maze.start in maze.goals else 0.8)
        yield f'<circle cx="{cx}" cy="{cy}" r="{_number(diameter / 2)}" fill="{START}"/>'


def _number(value: float) -> str:
    return str(value).removesuffix(".0")
