"""A compact view of any maze as text: in colour, two dots to a character, or in plain ASCII."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise, product
from math import ceil, floor, hypot

from .. import lanes
from ..maze import Maze, Place, check_maze
from ..shapes import Leg, Point
from ..shapes.look import Scale
from .doors import closed_sides
from .drawing import RUN
from .squares import wall_lines

WALL, FLOOR, ABSENT, REACHED, PATH, START, GOAL = b"# \0.*SG"

# Of the 256 that terminals have. Both the wall and the floor are set, so the theme does not matter.
_COLOURS = {WALL: 234, FLOOR: 231, ABSENT: 252, REACHED: 153, PATH: 33, START: 34, GOAL: 160}
_COLOURS |= dict(zip(b"23456789+", (230, 229, 223, 223, 222, 222, 180, 180, 137), strict=True))
_COSTS = (b"\0 23456789").ljust(256, b"+")

_WIDEST_TEXT = 1000


def terminal_view(maze: Maze, path: Iterable[Place] = (), reached: bytes | None = None) -> str:
    """For standard output: as wide as fits, and in colour if that is a terminal and NO_COLOR is not set."""
    if not sys.stdout.isatty():
        return text_view(maze, path, reached)
    has_blocks = "▀".encode(sys.stdout.encoding, "ignore")
    colour = bool(has_blocks) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return text_view(maze, path, reached, colour=colour, width=shutil.get_terminal_size().columns)


def text_view(
    maze: Maze,
    path: Iterable[Place] = (),
    reached: bytes | None = None,
    *,
    colour: bool = False,
    width: int = _WIDEST_TEXT,
) -> str:
    """Lines of at most `width` characters. The cells that are not 0 in `reached` are shaded."""
    check_maze(maze)
    look, way = maze.grid.look, maze.cells_at(path)
    if maze.grid.is_square:
        scales = [Scale(1, 1) if maze.style == "blocks" else Scale(2, 2)]
    else:
        scales = list(look.in_colour) if colour else [look.in_letters]
    extent, cells, note = maze.grid.extent[0], _cell_symbols(maze, reached), ""
    needs = {scale: round(extent * scale.across) + (maze.style == "walls") for scale in scales}
    if scale := next((scale for scale in scales if needs[scale] <= width), None):
        canvas = _Canvas(maze, scale)
        (canvas.squares if maze.grid.is_square else canvas.mesh)(cells, colour)
    else:
        across = max(1, width - 1) / extent
        canvas = _Canvas(maze, Scale(across, across if colour else across / 2))
        canvas.outline(cells if colour or maze.style == "blocks" else cells.replace(b" ", b":"))
        note = f"This is an outline. The whole maze needs {min(needs.values()):,} columns.\n"
    if scale and not colour and look.has_line_art:  # A line of letters would crowd the walls.
        canvas.plot(map(maze.grid.centre, way), PATH)
    else:
        canvas.line(maze.grid.line(way), PATH)
    reach = int(colour and canvas.scale.across >= 4)
    canvas.plot(map(maze.grid.centre, maze.goals), GOAL, reach)
    canvas.plot([] if maze.start is None else [maze.grid.centre(maze.start)], START, reach)
    return (_in_colour(canvas.rows()) if colour else _in_letters(canvas.rows(), maze)) + note


def _cell_symbols(maze: Maze, reached: bytes | None) -> bytes:
    symbols = (maze.ground or b"\1" * maze.size).translate(_COSTS)
    for flags, symbol in ((reached, REACHED), (maze.cells if maze.style == "blocks" else None, WALL)):
        if flags:
            chosen = lanes.pack(flags.translate(lanes.has(255)))
            symbols = lanes.unpack(lanes.pack(symbols) & ~(chosen * 255) | chosen * symbol, maze.size)
    return symbols


class _Canvas:
    def __init__(self, maze: Maze, scale: Scale) -> None:
        self.maze, self.scale = maze, scale
        last_wall = maze.style == "walls"
        self.width, self.height = (max(1, side + last_wall) for side in self.dot(maze.grid.extent))
        self.dots = bytearray(b" " * (self.width * self.height))

    def rows(self) -> list[bytes]:
        return [bytes(self.dots[at : at + self.width]) for at in range(0, len(self.dots), self.width)]

    def exact(self, point: Point) -> Point:
        """The nudge keeps a point that lies between two dots from falling either way."""
        across, down, top, left = self.scale
        return point[0] * across + left + 1e-6, point[1] * down + top + 1e-6

    def dot(self, point: Point) -> tuple[int, int]:
        x, y = self.exact(point)
        return floor(x), floor(y)

    def put(self, x: int, y: int, symbol: int, spared: bytes = b"") -> None:
        at = min(max(y, 0), self.height - 1) * self.width + min(max(x, 0), self.width - 1)
        if self.dots[at] not in spared:
            self.dots[at] = symbol

    def plot(self, points: Iterable[Point], symbol: int, reach: int = 0) -> None:
        """A disc of dots at each point."""
        disc = [(x, y) for x, y in product(range(-reach, reach + 1), repeat=2) if hypot(x, y) <= reach]
        for x, y in map(self.dot, points):
            for right, down in disc:
                self.put(x + right, y + down, symbol)

    def shade(self, cells: bytes, symbols: Iterable[int], reach: int) -> None:
        for symbol in sorted(symbols):
            self.plot(map(self.maze.grid.centre, lanes.find_all(cells, bytes([symbol]))), symbol, reach)

    def line(self, stretches: Sequence[Leg], symbol: int) -> None:
        middle = complex(*self.maze.grid.middle)
        for (start, _), (end, radius) in pairwise(stretches):
            a, b = complex(*start), complex(*end)
            steps = ceil(abs(b - a) * self.scale.across * (2 if radius else 1)) or 1
            points = [a + (b - a) * step / steps for step in range(steps + 1)]
            if radius:
                points = [middle + (point - middle) * abs(radius / (point - middle)) for point in points]
            self.plot([(point.real, point.imag) for point in points], symbol)

    def outline(self, cells: bytes) -> None:
        maze = self.maze
        if not maze.grid.is_square:
            self.dots = bytearray(len(self.dots))
            self.shade(cells, set(cells) - {ABSENT}, floor(self.scale.across * 0.9))
            return
        cols = [x * maze.cols // self.width for x in range(self.width)]
        rows = [y * maze.rows // self.height * maze.cols for y in range(self.height)]
        self.dots = bytearray(cells[row + col] for row in rows for col in cols)

    def squares(self, cells: bytes, colour: bool) -> None:
        if self.maze.style == "blocks":
            self.dots[:] = cells
            return
        maze, width = self.maze, self.width
        # A cell's colour also fills the passages above it and to its left.
        for first in (0, 1, width, width + 1) if colour else [width + 1]:
            lanes.scatter(self.dots, cells.replace(b"\0", b" "), maze.cols, first, 2 * width, 2)
        across, down = wall_lines(maze)
        for lines, line_step, step in ((across, 2 * width, 1), (down, 2, width)):
            for number, line in enumerate(lines):
                for a, b in map(re.Match.span, RUN.finditer(line)):
                    first, count = number * line_step + 2 * a * step, 2 * (b - a) + 1
                    self.dots[first : first + count * step : step] = b"#" * count

    def mesh(self, cells: bytes, colour: bool) -> None:
        grid = self.maze.grid
        self.shade(cells, set(cells) - {FLOOR, ABSENT}, ceil(self.scale.across / 2) if colour else 0)
        for cell, closed in enumerate(closed_sides(self.maze)):
            for side in grid.sides(cell) if closed else ():
                if not closed >> side.way & 1:
                    continue
                if grid.look.has_line_art and not colour:
                    self.slope(side.start, side.end)
                else:
                    self.line([Leg(side.start), Leg(side.end, side.radius)], WALL)

    def slope(self, start: Point, end: Point) -> None:
        """A straight wall in the characters that lean as it does."""
        (top, x), (bottom, to_x) = sorted(self.exact(point)[::-1] for point in (start, end))
        if top == bottom:
            for column in range(floor(x), floor(to_x)):
                self.put(column, floor(top) - 1, ord("_"), b"/\\")
        for row in range(round(top), round(bottom)):
            column = floor(x + (to_x - x) * (row + 0.5 - top) / (bottom - top) + 1e-3)
            self.put(column, row, ord("|" if x == to_x else "\\" if x < to_x else "/"))


def _in_letters(rows: list[bytes], maze: Maze) -> str:
    absent = b"#" if maze.style == "blocks" else b" "
    return "\n".join(row.replace(b"\0", absent).decode().rstrip() for row in rows).strip("\n") + "\n"


def _in_colour(rows: list[bytes]) -> str:
    """The upper half of a character takes the colour of its ink, and the lower that of its background."""
    lines = []
    for upper, lower in zip(rows[::2], [*rows[1::2], [None] * len(rows[0])], strict=False):
        for (above, below), run in groupby(zip(upper, lower, strict=True)):
            background = "49" if below is None else f"48;5;{_COLOURS[below]}"
            lines.append(f"\x1b[38;5;{_COLOURS[above]};{background}m" + "▀" * len(list(run)))
        lines.append("\x1b[0m\n")
    return "".join(lines)
