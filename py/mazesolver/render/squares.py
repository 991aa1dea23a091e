"""A square maze. Everything lies on whole pixels, so it is sharp at its own size and can be read back."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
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


class SquareDrawing(SvgDrawing):
    """Its units are pixels. `thickness` is that of a wall, in per cent of the pitch."""

    def __init__(self, maze: Maze, pitch: int, thickness: float | None = None) -> None:
        self.maze, self.pitch, self.margin = maze, pitch, max(8, pitch)
        self.wall = 0
        """The width of a line between cells."""
        if maze.style == "walls":
            self.wall = max(1, round(pitch * thickness / 100) if thickness else pitch // 8)
        self.room = pitch - self.wall
        around = self.wall + 2 * self.margin
        self.extent = self.size = maze.cols * pitch + around, maze.rows * pitch + around
        self.is_smooth = self.room >= _SMALLEST_SMOOTH_ROOM

    def point(self, point: Point) -> Point:
        return point[0] * self.pitch + self.wall / 2, point[1] * self.pitch + self.wall / 2

    def across(self, share: float) -> int:
        """It leaves the same whole pixels on each side."""
        return self.room - 2 * int(self.room * (1 - share) / 2)

    def ground(self) -> Iterator[str]:
        maze, pitch, post = self.maze, self.pitch, self.wall // 2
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
        pitch, post, total = self.pitch, self.wall, len(across) + len(down)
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


def square_drawing(maze: Maze, thickness: float | None = None) -> SquareDrawing:
    """The roomiest drawing that fits a canvas, or else the tightest."""
    for pitch in PITCHES[maze.style]:
        drawing = SquareDrawing(maze, pitch, thickness)
        width, height = drawing.size
        if width * height < MAX_PIXELS and max(width, height) <= MAX_SIDE:
            break
    return drawing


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
