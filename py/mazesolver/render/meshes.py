"""Mazes of any shape but squares. Their units are finer than pixels, so that all numbers are whole."""

import re
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, pairwise
from math import cos, sin, sqrt, tau

from .. import lanes, progress
from ..maze import Maze
from ..shapes import SHAPES, Point
from ..shapes.rings import ANTICLOCKWISE, CLOCKWISE, INWARD
from .doors import closed_sides
from .drawing import COSTLY_RUN, MAX_PIXELS, MAX_SIDE, RUN, SvgDrawing, paths, shaded
from .palette import INK

_PIXELS_A_CELL = 28
_USUAL_WALL = 11.5
_SPARE = 0.065  # The room is counted as less than it is, since a square goal does not lie along these walls.


class MeshDrawing(SvgDrawing):
    def __init__(self, maze: Maze, wall: float | None, scale: Point) -> None:
        self.wall = (wall or _USUAL_WALL) / 100
        self.maze, self.scale, self.margin = maze, scale, self.pitch
        width, height = (side + 2 * self.margin for side in self.point(maze.grid.extent))
        self.extent = width, height
        most_zoom = min(sqrt((MAX_PIXELS - 1) / (width * height)), MAX_SIDE / max(width, height))
        zoom = min(_PIXELS_A_CELL / self.pitch, most_zoom)
        self.size = max(1, int(width * zoom)), max(1, int(height * zoom))

    def point(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.scale[0]), round(point[1] * self.scale[1])

    def across(self, share: float) -> int:
        return round(self.pitch * (1 - self.wall - _SPARE) * share)

    def line(self, path: Sequence[int]) -> str:
        data = []
        for end, radius in self.maze.grid.line(path):
            x, y = self.point(end)
            units = round(abs(radius) * self.pitch)
            data.append(f"A{units} {units} 0 0 {radius > 0:d} {x} {y}" if radius else f"L{x} {y}")
        return "M" + "".join(data if data[1:] else data * 2)[1:]

    def _walls_by_row(self, forward: int) -> Iterator[tuple[int, bytes]]:
        """The sides to draw. A shared wall is left to the cell that has it in a `forward` direction."""
        maze = self.maze
        shared = maze.grid.exit_bits(bytes(maze.size), maze.ground)
        left_to_neighbour = lanes.pack(shared.translate(lanes.table((~forward).__and__)))
        sides = lanes.unpack(lanes.pack(closed_sides(maze)) & ~left_to_neighbour, maze.size)
        for row, (first, end) in enumerate(pairwise(maze.grid.row_starts)):
            if first % progress.STRIDE < end - first:
                progress.report("Drawing", first, maze.size)
            yield row, sides[first:end]

    def walls(self) -> Iterator[str]:
        width = round(self.pitch * self.wall * self.maze.grid.look.boldness)
        yield f'<g stroke="{INK}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round">'
        yield from self._wall_paths()
        yield "</g>"

    @abstractmethod
    def _wall_paths(self) -> Iterator[str]: ...


class TiledDrawing(MeshDrawing):
    """A row is drawn by joining ready-made pieces of relative path data, one for each cell's set of walls."""

    pitch = 52  # 52 times the root of 3 is all but whole, so hexagons and triangles stretch by under 0.1%.

    def __init__(self, maze: Maze, wall: float | None) -> None:
        # The pattern repeats every two cells. That must be whole units, or relative moves would drift.
        sample = SHAPES[maze.shape](3, 3)
        (x, y), (right, _), (_, below) = (sample.centre(sample.index(*at)) for at in ((0, 0), (0, 2), (2, 0)))
        across, down = (round(period * self.pitch) / period for period in (right - x, below - y))
        super().__init__(maze, wall, (across, down))
        self._templates, self._examples = maze.grid.templates()

    def _anchor(self, cell: int) -> tuple[int, int]:
        """Where a cell's path data begins: past its first direction, whose wall the row above draws."""
        return self.point(next(corner for way, corner, _ in self.maze.grid.outline(cell) if way))

    def _piece(self, template: int, drawn: int) -> str:
        """From a cell's anchor, along the sides that have a bit in `drawn`, to the next cell's anchor."""
        cell = self._examples[template]
        data, pen = "", self._anchor(cell)
        for side in self.maze.grid.sides(cell):
            if drawn >> side.way & 1:
                start, end = self.point(side.start), self.point(side.end)
                data += _step("m", pen, start) + _step("l", start, end)
                pen = end
        return data + _step("m", pen, self._anchor(min(cell + 1, self.maze.size - 1)))

    def _wall_paths(self) -> Iterator[str]:
        grid, piece = self.maze.grid, cache(self._piece)
        forward = sum({1 << way for steps in grid.steps for way, step in enumerate(steps) if step > 0})
        for row, sides in self._walls_by_row(forward):
            first = grid.row_starts[row]
            x, y = self._anchor(first)
            data = "".join(map(piece, self._templates[first : first + len(sides)], sides))
            yield f'<path d="M{x} {y}{data}"/>'

    def ground(self) -> Iterator[str]:
        grid, pieces, outlines = self.maze.grid, defaultdict(list), []
        for cell in self._examples:  # From the centre, which is quicker to find than a corner.
            centre, *corners = map(self.point, (grid.centre(cell), *grid.corners(cell)))
            sides = (_step("l", *side) for side in pairwise(corners))
            outlines.append(f"{_step('m', centre, corners[0])}{''.join(sides)}z")
        for cell, cost in enumerate(self.maze.ground or b""):
            if cost > 1:
                x, y = self.centre(cell)
                pieces[cost].append(f"M{x} {y}{outlines[self._templates[cell]]}")
        yield from shaded(pieces, "fill", 'shape-rendering="crispEdges"')


def _step(command: str, start: tuple[int, int], end: tuple[int, int]) -> str:
    return "" if start == end else f"{command}{end[0] - start[0]} {end[1] - start[1]}"


class RoundDrawing(MeshDrawing):
    pitch = 104

    def __init__(self, maze: Maze, wall: float | None) -> None:
        super().__init__(maze, wall, (self.pitch, self.pitch))
        self.middle = maze.rows * self.pitch
        self._bearings = cache(_bearings)

    def _wall_paths(self) -> Iterator[str]:
        grid = self.maze.grid
        for ring, sides in self._walls_by_row(1 << CLOCKWISE | 1 << INWARD):
            ways = len(grid.outline(grid.row_starts[ring])) - (3 if ring else 0)
            outward = bytearray(ways * len(sides))
            for way in range(ways):
                outward[way::ways] = sides.translate(lanes.has(1 << way))
            pieces = self._arcs(ring + 1, bytes(outward))
            if ring:
                pieces += self._arcs(ring, sides.translate(lanes.has(1 << INWARD)))
                pieces += self._spokes(ring, sides.translate(lanes.has(1 << ANTICLOCKWISE)))
                pieces += self._spokes(ring, (sides[-1:] + sides[:-1]).translate(lanes.has(1 << CLOCKWISE)))
            yield from paths(pieces)

    def _spokes(self, ring: int, flags: bytes) -> list[str]:
        """A wall across the ring before each cell that is flagged."""
        middle, radius = self.middle + 0.5, ring * self.pitch
        return [
            f"M{int(middle + radius * x)} {int(middle + radius * y)}{spoke}"
            for x, y, spoke in compress(self._bearings(len(flags), self.pitch), flags)
        ]

    def _arcs(self, radius: float, flags: bytes, run: re.Pattern[bytes] = RUN) -> list[str]:
        """An arc for each run of equal shares of a circle."""
        middle, units, count = self.middle + 0.5, round(radius * self.pitch), len(flags)
        bearings, arc, arcs = self._bearings(count, self.pitch), f"A{units} {units} 0 0 1 ", []
        longest = max(1, count // 4)  # The ends of a longer arc fix its centre poorly.
        for a, b in map(re.Match.span, run.finditer(flags)):
            x, y, _ = bearings[a]
            data = f"M{int(middle + units * x)} {int(middle + units * y)}"
            while a < b:
                a = b if b - a <= longest else a + longest
                x, y, _ = bearings[a]
                data += f"{arc}{int(middle + units * x)} {int(middle + units * y)}"
            arcs.append(data)
        return arcs

    def ground(self) -> Iterator[str]:
        """Strokes as wide as a ring, along its middle."""
        pieces = defaultdict(list)
        for ring, row in enumerate(self.maze.grid.split(self.maze.ground or b"")):
            costs = row if ring else row * 4  # No one arc can go all the way round the middle.
            arcs = self._arcs(ring + 0.5, costs, COSTLY_RUN)
            for run, arc in zip(COSTLY_RUN.findall(costs), arcs, strict=True):
                pieces[run[0]].append(arc)
        yield from shaded(pieces, "stroke", f'stroke-width="{self.pitch}"')


def _bearings(count: int, pitch: int) -> list[tuple[float, float, str]]:
    """Clockwise from the top and back to it: a direction, and a line across one ring that way."""
    ways = [(sin(tau * at / count), -cos(tau * at / count)) for at in range(count + 1)] if count else []
    return [(x, y, f"l{round(x * pitch)} {round(y * pitch)}") for x, y in ways]
