"""What every shape of grid offers.

A shape numbers its directions clockwise. Cells whose neighbours lie at the same offsets are of one kind, so a
small table of kinds and a number a cell describe a whole grid. Lengths are in units that put neighbours about
1 apart, from the top left corner, with y downwards.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import pairwise
from operator import mul
from typing import ClassVar, NamedTuple

from .. import lanes
from .look import Appearance

Position = tuple[int, int]
Point = tuple[float, float]


class Side(NamedTuple):
    """One side of a cell, running clockwise round it."""

    neighbour: int | None
    """None on the border, which is always closed and has no bit."""
    owner: int
    bit: int
    """There is a wall here if `cells[owner] & bit`."""
    start: Point
    end: Point
    radius: float
    """0 if straight. Else an arc about `Shape.middle`: clockwise if positive, anticlockwise if negative."""
    way: int
    """Its direction, as the shape numbers them."""


class Leg(NamedTuple):
    """A piece of a drawn path: to `end`, straight or by an arc of under half a turn, as in `Side`."""

    end: Point
    radius: float = 0.0


class Shape(ABC):
    is_square: ClassVar[bool] = False
    """Only squares have blocks, diagonal moves, text formats and the methods that work on whole rows."""
    is_disc: ClassVar[bool] = False
    """Whether its rows are rings, whose number alone gives its size."""
    look: ClassVar[Appearance] = Appearance()
    max_cells: ClassVar[int] = 1_000_000
    axes: ClassVar[tuple[str, str]] = ("row", "column")
    letters: ClassVar[str]
    """For each direction, which of Up, Right, Down and Left it counts as in an order of neighbours."""
    lines: ClassVar[tuple[int, ...]]
    """For each heading, a number for the line that it runs along. Empty if no two moves are ever in line.

    Opposite headings share a number where turning right round could only lead back.
    """
    every_wall: ClassVar[int] = 3
    """The byte of a cell that has all the walls that it stores."""

    rows: int
    cols: int
    """The cells of the longest row."""
    size: int
    row_starts: Sequence[int]
    """The first cell of each row, and then `size`."""
    extent: Point
    """The width and the height."""
    default_ends: tuple[int, int]

    @abstractmethod
    def __init__(self, rows: int, cols: int) -> None: ...

    @property
    @abstractmethod
    def kinds(self) -> Sequence[int]:
        """For each cell, its place in `steps` and `stores`."""

    @property
    @abstractmethod
    def steps(self) -> list[tuple[int, ...]]:
        """By kind and direction, what to add to a cell to reach its neighbour, or 0 if it has none."""

    @property
    @abstractmethod
    def stores(self) -> list[tuple[tuple[int, int], ...]]:
        """By kind and direction, the step to the cell that stores that wall, and its bit (0 for none)."""

    @abstractmethod
    def position(self, cell: int) -> Position: ...

    @abstractmethod
    def centre(self, cell: int) -> Point: ...

    @abstractmethod
    def outline(self, cell: int) -> list[tuple[int, Point, float]]:
        """Clockwise, each side's direction, first corner and radius."""

    @abstractmethod
    def estimate(self, a: int, b: int) -> float:
        """Never more than the fewest moves across sides from a to b, and never 1 more than a neighbour's."""

    @abstractmethod
    def exit_bits(self, cells: bytes, floor: bytes | None = None) -> bytes:
        """For each cell, bit n is set if direction n is open. Cells that are 0 in `floor` are left out."""

    @abstractmethod
    def number_exits(self, exit_bits: bytes) -> tuple[Sequence[int], list[tuple[int, ...]]]:
        """A number for each cell's exits, 0 for none; and by number and direction, the step or else 0."""

    @abstractmethod
    def with_plain_border(self, cells: bytes) -> bytes:
        """Settle the bits of sides that have no neighbour, so that equal mazes have equal bytes."""

    @classmethod
    def size_fault(cls, rows: int, cols: int) -> str | None:
        """Why there can be no such grid."""
        if rows < 1 or cols < 1:
            return f"A maze needs at least 1 row and 1 column, not {rows} by {cols}."
        if rows * cols > cls.max_cells:
            return f"{rows:,} by {cols:,} is past the limit of {cls.max_cells:,} cells. Use a smaller maze."
        return None

    @property
    def dimensions(self) -> str:
        return f"{self.rows} by {self.cols}"

    def headings(self, directions: list[dict[int, int]], exits: Sequence[int]) -> list[dict[int, int]]:
        """From each open step's direction, by the number of a cell's exits, to the heading that it keeps."""
        return directions

    @property
    def middle(self) -> Point:
        return self.extent[0] / 2, self.extent[1] / 2

    def index(self, row: int, col: int) -> int:
        return self.row_starts[row] + col

    def row_length(self, row: int) -> int:
        return self.row_starts[row + 1] - self.row_starts[row]

    def split(self, data: bytes) -> list[bytes]:
        """From a byte a cell, the bytes of each row."""
        return [data[first:end] for first, end in pairwise(self.row_starts)]

    def contains(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.row_length(row)

    def describe(self, position: Position) -> str:
        return f"{self.axes[0]} {position[0]}, {self.axes[1]} {position[1]}"

    def by_kind(self, values: Sequence[int]) -> bytes:
        """For each cell, the value that its kind has."""
        return bytes(map(values.__getitem__, self.kinds))

    @abstractmethod
    def centres(self) -> tuple[Sequence[float], Sequence[float]]:
        """The x of each cell's centre, and the y."""

    @abstractmethod
    def templates(self) -> tuple[Sequence[int], list[int]]:
        """A number for each cell, shared by cells of one kind and outline; and an example of each number."""

    def neighbours(self, cell: int) -> list[int]:
        """The cells that share a side with `cell`, walls or no walls."""
        return [cell + step for step in self.steps[self.kinds[cell]] if step]

    @cached_property
    def walls_by_step(self) -> list[dict[int, tuple[int, int]]]:
        """As `stores`, by kind and the step to the neighbour."""
        return [
            {step: store for step, store in zip(steps, stores, strict=True) if step}
            for steps, stores in zip(self.steps, self.stores, strict=True)
        ]

    def wall(self, a: int, b: int) -> tuple[int, int]:
        """The cell that stores the wall between two neighbours, and the wall's bit."""
        to_owner, bit = self.walls_by_step[self.kinds[a]][b - a]
        return a + to_owner, bit

    def corners(self, cell: int) -> tuple[Point, ...]:
        """Clockwise. Side n runs from corner n to the next."""
        return tuple(corner for _, corner, _ in self.outline(cell))

    def sides(self, cell: int) -> tuple[Side, ...]:
        kind, outline, sides = self.kinds[cell], self.outline(cell), []
        for (way, start, radius), (_, end, _) in pairwise([*outline, outline[0]]):
            step, (to_owner, bit) = self.steps[kind][way], self.stores[kind][way]
            sides.append(Side(cell + step if step else None, cell + to_owner, bit, start, end, radius, way))
        return tuple(sides)

    def line(self, path: Iterable[int]) -> list[Leg]:
        """How to draw a path so that it crosses no wall. The first leg only says where to begin."""
        return [Leg(self.centre(cell)) for cell in path]

    def rim(self, floor: bytes | None = None) -> bytes:
        """1 for each cell of `floor` that has a side with no floor beyond it."""
        templates, examples = self.templates()
        side_counts = bytes(map([len(self.outline(cell)) for cell in examples].__getitem__, templates))
        inner_sides = self.exit_bits(bytes(self.size), floor).translate(lanes.BIT_COUNT)
        lacking = lanes.unpack(lanes.pack(side_counts) - lanes.pack(inner_sides), self.size)
        rim = lacking.translate(lanes.has(255))
        return lanes.both(rim, floor.translate(lanes.has(255))) if floor else rim


@cache
def _flags(bits: int) -> tuple[int, ...]:
    return tuple(bits >> way & 1 for way in range(8))


def open_steps(steps: Sequence[int], exit_bits: int) -> tuple[int, ...]:
    return tuple(map(mul, steps, _flags(exit_bits)))
