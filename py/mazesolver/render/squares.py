"""A square maze. Everything lies on whole pixels, so it is sharp at its own size and can be read back."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice, pairwise
from operator import sub

from .. import lanes, progress
from ..maze import DOWN, LEFT, RIGHT, UP, Maze, Style
from ..shapes import Point
from .doors import closed_sides
from .drawing import COSTLY_RUN, MAX_PIXELS, MAX_SIDE, RUN, SvgDrawing, number, shaded
from .palette import EDGE, INK

# Pixels a cell, best first. A thin wall needs a pixel of its own.
PITCHES: dict[Style, range] = {"walls": range(24, 1, -1), "blocks": range(16, 0, -1)}

_SMALLEST_SMOOTH_ROOM = 8  # Smoothing a smaller disc leaves too few pixels of its own colour.


@dataclass(frozen=True)
class Layout:
    """Sizes in pixels. Positions count from the outer corner of the maze, inside the margin."""

    maze: Maze
    pitch: int
    thickness: float | None = None
    """Of a wall, in per cent of the pitch."""

    @property
    def wall(self) -> int:
        """The thickness of a line between cells."""
        if self.maze.style == "blocks":
            return 0
        return max(1, round(self.pitch * self.thickness / 100) if self.thickness else self.pitch // 8)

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


def layout_of(maze: Maze, wall: float | None = None) -> Layout:
    """The roomiest layout that fits a canvas, or else the tightest."""
    layouts = [Layout(maze, pitch, wall) for pitch in PITCHES[maze.style]]
    return next((layout for layout in layouts if layout.fits_a_canvas), layouts[-1])


class SquareDrawing(SvgDrawing):
    def __init__(self, maze: Maze, wall: float | None) -> None:
        self.maze, self.layout = maze, layout_of(maze, wall)
        self.pitch, self.margin = self.layout.pitch, self.layout.margin
        self.extent = self.size = self.layout.size
        self.is_smooth = self.layout.room >= _SMALLEST_SMOOTH_ROOM

    def point(self, point: Point) -> Point:
        return point[0] * self.pitch + self.layout.wall / 2, point[1] * self.pitch + self.layout.wall / 2

    def across(self, share: float) -> int:
        return self.layout.centred(share)

    def ground(self) -> Iterator[str]:
        maze, pitch, post = self.maze, self.pitch, self.layout.wall // 2
        pieces, style = defaultdict(list), f'stroke-width="{pitch}" shape-rendering="crispEdges"'
        for row, costs in enumerate(maze.grid.split(maze.ground or b"")):
            y = number(row * pitch + post + pitch / 2)
            for a, b in map(re.Match.span, COSTLY_RUN.finditer(costs)):
                pieces[costs[a]].append(f"M{a * pitch + post} {y}h{(b - a) * pitch}")
        yield from shaded(pieces, "stroke", style)

    def walls(self) -> Iterator[str]:
        maze = self.maze
        if maze.style == "walls":
            yield from self._strokes(*wall_lines(maze), INK)
            return
        absent = maze.ground.translate(lanes.IS_ZERO) if maze.ground else b""
        solid = lanes.pack(maze.cells) & ~lanes.pack(absent)
        cells = lanes.unpack(solid, maze.size)
        across, down = maze.grid.split(cells), _columns(maze, cells)
        if 0 in across[0] + across[-1] + down[0] + down[-1]:  # Open cells would run into the margin.
            width, height = maze.cols * self.pitch + 1, maze.rows * self.pitch + 1
            yield f'<rect x="-0.5" y="-0.5" width="{width}" height="{height}" stroke="{EDGE}"/>'
        if 1 in absent:  # No thin wall sets them off from the floor.
            yield from self._strokes(maze.grid.split(absent), [], EDGE)
        # A block with no neighbour one way is left to the stroke the other way; a lone one goes across.
        row_shift = 8 * maze.cols
        in_column = lanes.unpack(solid & (solid << row_shift | solid >> row_shift), maze.size)
        pairs = zip(map(lanes.pack, across), map(lanes.pack, maze.grid.split(in_column)), strict=True)
        across = [lanes.unpack(row & (row << 8 | row >> 8 | ~stacked), maze.cols) for row, stacked in pairs]
        yield from self._strokes(across, _columns(maze, in_column), INK)

    def _strokes(self, across: list[bytes], down: list[bytes], colour: str) -> Iterator[str]:
        """One stroke for each run of 1s in each line. A thin wall covers the posts at both its ends."""
        pitch, post, total = self.pitch, self.layout.wall, len(across) + len(down)
        thickness = post or pitch
        yield f'<g stroke="{colour}" stroke-width="{thickness}" shape-rendering="crispEdges">'
        for lines, stroke, done in ((across, "M{0} {1}h{2}", 0), (down, "M{1} {0}v{2}", len(across))):
            for count, line in enumerate(lines):
                if count * len(line) % progress.STRIDE < len(line):
                    progress.report("Drawing", done + count, total)
                middle = number(count * pitch + thickness / 2)
                runs = map(re.Match.span, RUN.finditer(line))
                # An element a line, since XML parsers refuse an attribute of many megabytes.
                if strokes := [stroke.format(a * pitch, middle, (b - a) * pitch + post) for a, b in runs]:
                    yield f'<path d="{"".join(strokes)}"/>'
        yield "</g>"

    def line(self, path: Sequence[int]) -> str:
        """A command for each straight stretch."""
        cols, pitch, cell = self.maze.cols, self.pitch, path[0]
        legs = ["M{} {}".format(*map(number, self.centre(cell)))]
        for step, moves in groupby(map(sub, islice(path, 1, None), path)):
            end = cell + step * len(list(moves))
            # With two columns, a step across and a diagonal one differ by the same number.
            is_ambiguous = cols == 2 and self.maze.diagonal
            for a, b in pairwise(range(cell, end + step, step) if is_ambiguous else [cell, end]):
                x, y = (b % cols - a % cols) * pitch, (b // cols - a // cols) * pitch
                legs.append(f"l{x} {y}" if x and y else f"h{x}" if x else f"v{y}")
            cell = end
        return "".join(legs)


def wall_lines(maze: Maze) -> tuple[list[bytes], list[bytes]]:
    """The level and the upright lines of a thin-wall maze, with a 1 for each side that is drawn."""
    closed = closed_sides(maze)

    def lines(before: list[bytes], after: list[bytes]) -> list[bytes]:
        pairs = zip([*before, b""], [b"", *after], strict=True)
        return [lanes.unpack(lanes.pack(a) | lanes.pack(b), len(before[0])) for a, b in pairs]

    up, right, down, left = (closed.translate(lanes.has(side)) for side in (UP, RIGHT, DOWN, LEFT))
    level = lines(maze.grid.split(up), maze.grid.split(down))
    return level, lines(_columns(maze, left), _columns(maze, right))


def _columns(maze: Maze, flags: bytes) -> list[bytes]:
    return [flags[col :: maze.cols] for col in range(maze.cols)]
