"""Mazes of any shape but squares. Their units are finer than pixels, so that all numbers are whole."""

import re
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
    """Draws any shape, side by side. Its subclasses are quicker, and write less, for the shapes they know."""

    pitch = 104

    def __init__(self, maze: Maze, wall: float | None, scale: Point = (pitch, pitch)) -> None:
        self.wall = (wall or _USUAL_WALL) / 100
        self.maze, self.scale, self.margin = maze, scale, self.pitch
        width, height = (side + 2 * self.margin for side in self.point(maze.grid.extent))
        self.extent = width, height
        zoom = min(
            _PIXELS_A_CELL / self.pitch,
            sqrt((MAX_PIXELS - 1) / (width * height)),
            MAX_SIDE / max(width, height),
        )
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

    def _wall_paths(self) -> Iterator[str]:
        grid, pieces = self.maze.grid, []
        for cell, closed in enumerate(closed_sides(self.maze)):
            for (way, _, _), side in zip(grid.outline(cell), grid.sides(cell), strict=True):
                if closed >> way & 1:
                    pieces.append(self._along([side]))
        return paths(pieces)

    def ground(self) -> Iterator[str]:
        pieces = defaultdict(list)
        for cell, cost in enumerate(self.maze.ground or b""):
            if cost > 1:
                pieces[cost].append(self._along(self.maze.grid.sides(cell)) + "z")
        yield from shaded(pieces, "fill", 'shape-rendering="crispEdges"')


class LatticeDrawing(MeshDrawing):
    """A row is drawn by joining ready-made pieces of relative path data, one for each cell's set of walls."""

    pitch = 52  # 52 times the root of 3 is all but whole, so a stretch of under 0.1% makes every corner so.

    def __init__(self, maze: Maze, wall: float | None) -> None:
        self.sample = SHAPES[maze.shape](2, 3)
        across, down = (max(axis) - min(axis) for axis in zip(*self.sample.corners(0), strict=True))
        super().__init__(maze, wall, (round(across * self.pitch) / across, round(down * self.pitch) / down))

    def _corners(self, cell: int) -> list[tuple[int, tuple[int, int]]]:
        """The directions and first corners of a sample cell, from the first side that leads right."""
        corners = [(way, self.point(corner)) for way, corner, _ in self.sample.outline(cell)]
        return sorted(corners, key=lambda side: (side[0] == 0, side[0]))

    def _piece(self, cell: int, sides: int) -> str:
        """From the cell's first corner, along `sides`, to the next cell's first corner."""
        corners = self._corners(cell)
        commands, pen = [], corners[0][1]
        for (way, start), (_, end) in pairwise([*corners, corners[0]]):
            if sides >> way & 1:
                commands += [_step("m", pen, start), _step("l", start, pen := end)]
        return "".join(commands) + _step("m", pen, self._corners(cell + 1)[0][1])

    def _wall_paths(self) -> Iterator[str]:
        forward = sum({1 << way for steps in self.sample.steps for way, step in enumerate(steps) if step > 0})
        pieces = cache(self._piece)
        every_side = (1 << len(self.sample.letters)) - 1
        for row, sides in self._walls_by_row(forward):
            data = [""] * len(sides)
            for odd in (0, 1):
                alternate = sides[odd::2]
                table = {each: pieces(row % 2 * 3 + odd, each & every_side) for each in set(alternate)}
                data[odd::2] = map(table.__getitem__, alternate)
            yield '<path d="M{} {}{}"/>'.format(
                *self.point(self._first_corner(row * self.maze.cols)), "".join(data)
            )

    def _first_corner(self, cell: int) -> Point:
        return next(corner for way, corner, _ in self.maze.grid.outline(cell) if way == 1)

    def ground(self) -> Iterator[str]:
        maze, pieces = self.maze, defaultdict(list)
        corners = {cell: [corner for _, corner in self._corners(cell)] for cell in range(6)}
        outlines = {
            cell: "".join(_step("l", *side) for side in pairwise(corners[cell])) + "z" for cell in corners
        }
        stride = corners[2][0][0] - corners[0][0][0]
        for row in range(maze.rows if maze.has_costs else 0):
            first, sample = row * maze.cols, row % 2 * 3
            for odd in range(min(2, maze.cols)):
                x, y = self.point(self._first_corner(first + odd))
                rest = f" {y}{outlines[sample + odd]}"
                for count, cost in enumerate((maze.ground or b"")[first + odd : first + maze.cols : 2]):
                    if cost > 1:
                        pieces[cost].append(f"M{x + count * stride}{rest}")
        yield from shaded(pieces, "fill", 'shape-rendering="crispEdges"')


def _step(command: str, start: tuple[int, int], end: tuple[int, int]) -> str:
    return "" if start == end else f"{command}{end[0] - start[0]} {end[1] - start[1]}"


class RoundDrawing(MeshDrawing):
    def __init__(self, maze: Maze, wall: float | None) -> None:
        super().__init__(maze, wall)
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
        for ring, (first, end) in enumerate(pairwise(self.maze.grid.row_starts)):
            costs = (self.maze.ground or b"")[first:end] * (1 if ring else 4)
            for run, arc in zip(
                COSTLY_RUN.findall(costs), self._arcs(ring + 0.5, costs, COSTLY_RUN), strict=True
            ):
                pieces[run[0]].append(arc)
        yield from shaded(pieces, "stroke", f'stroke-width="{self.pitch}"')


def _bearings(count: int, pitch: int) -> list[tuple[float, float, str]]:
    """Clockwise from the top and back to it: a direction, and a line across one ring that way."""
    ways = [(sin(tau * at / count), -cos(tau * at / count)) for at in range(count + 1)] if count else []
    return [(x, y, f"l{round(x * pitch)} {round(y * pitch)}") for x, y in ways]
