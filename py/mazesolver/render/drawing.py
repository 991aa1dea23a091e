"""What the drawings of all shapes share. Each part of a drawing is a series of SVG elements.

Styling is by presentation attributes alone, which a strict content security policy allows.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..maze import Maze, MazeError
from ..shapes import Point, Side
from .palette import GOAL, MARK, SOLUTION, START, shade

# What browsers allow a canvas, which is where a drawing becomes a PNG.
MAX_PIXELS, MAX_SIDE = 16_000_000, 32_767

RUN, COSTLY_RUN = re.compile(rb"\x01+"), re.compile(rb"([\x02-\xff])\1*+")

THINNEST_WALL, THICKEST_WALL = 4, 50
"""In per cent of the distance from one wall to the next."""

_PIECES_A_PATH = 10_000  # XML parsers refuse an attribute of many megabytes.


class SvgDrawing(ABC):
    maze: Maze
    pitch: int
    """The drawing's units from one cell to the next."""
    margin: int
    extent: tuple[int, int]
    """The width and height in units, with the margin."""
    size: tuple[int, int]
    """The same in pixels."""
    is_smooth = True

    @abstractmethod
    def point(self, point: Point) -> Point:
        """Where a point of the grid lies, in units, from the corner inside the margin."""

    @abstractmethod
    def across(self, share: float) -> int:
        """The units in about `share` of the room between two walls."""

    @abstractmethod
    def ground(self) -> Iterator[str]: ...

    @abstractmethod
    def walls(self) -> Iterator[str]: ...

    @abstractmethod
    def line(self, path: Sequence[int]) -> str:
        """Path data that goes through the cells."""

    def centre(self, cell: int) -> Point:
        return self.point(self.maze.grid.centre(cell))

    def solution(self, data: str, share: float = 0.25) -> str:
        return (
            f'<path d="{data}" stroke="{SOLUTION}" stroke-width="{self.across(share)}" '
            'stroke-linecap="round" stroke-linejoin="round"/>'
        )

    # Shape tells the ends apart where there is no colour.
    def goal(self, cell: int) -> str:
        side = self.across(0.7)
        x, y = (number(middle - side / 2) for middle in self.centre(cell))
        return f'<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{GOAL}"/>'

    def start(self, cell: int) -> str:
        return self._circle(cell, self.across(0.5 if cell in self.maze.goals else 0.8), f'fill="{START}"')

    @property
    def ring(self) -> int:
        """The diameter of a mark. In a large maze it grows, so that it can still be found."""
        return max(self.pitch * 5 // 4, max(self.extent) // 30)

    def mark(self, cell: int) -> str:
        return self._circle(cell, self.ring, f'stroke="{MARK}" stroke-width="{max(1, self.ring // 8)}"')

    def filled(self, cell: int, colour: str) -> str:
        return f'<path d="{self._along(self.maze.grid.sides(cell))}z" fill="{colour}"/>'

    def wall_between(self, cell: int, other: int) -> Iterator[str]:
        for side in self.maze.grid.sides(cell):
            if side.neighbour == other:
                yield f'<path d="{self._along([side])}" stroke="{MARK}" stroke-width="{self.across(0.3)}"/>'

    def _along(self, sides: Sequence[Side]) -> str:
        data = "M{} {}".format(*map(number, self.point(sides[0].start)))
        for side in sides:
            units = round(abs(side.radius) * self.pitch)
            data += f"A{units} {units} 0 0 {side.radius > 0:d} " if units else "L"
            data += " ".join(map(number, self.point(side.end)))
        return data

    def _circle(self, cell: int, diameter: int, paint: str) -> str:
        x, y = map(number, self.centre(cell))
        return f'<circle cx="{x}" cy="{y}" r="{number(diameter / 2)}" {paint}/>'


def check_wall(wall: object) -> None:
    if wall is not None and not (isinstance(wall, int | float) and THINNEST_WALL <= wall <= THICKEST_WALL):
        raise MazeError(f"A wall takes from {THINNEST_WALL} to {THICKEST_WALL} per cent of a cell's width.")


def number(value: float) -> str:
    return str(round(value, 1)).removesuffix(".0")


def paths(pieces: Sequence[str], paint: str = "") -> Iterator[str]:
    """Elements for pieces of path data, each of which begins with an M."""
    for first in range(0, len(pieces), _PIECES_A_PATH):
        yield f'<path d="{"".join(pieces[first : first + _PIECES_A_PATH])}"{paint}/>'


def shaded(pieces: Mapping[int, Sequence[str]], attribute: str, style: str) -> Iterable[str]:
    """A group of path data, sorted by cost, that is filled or stroked in the shade of its cost."""
    yield f"<g {style}>"
    highest = max(pieces, default=1)
    for cost in sorted(pieces):
        yield from paths(pieces[cost], f' {attribute}="#{bytes(shade(cost, highest)).hex()}"')
    yield "</g>"
