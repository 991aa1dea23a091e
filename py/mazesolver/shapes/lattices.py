"""Grids in rows of one length: squares, hexagons and triangles. The earlier cell stores a wall."""

from abc import abstractmethod
from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from math import sqrt
from typing import ClassVar

from .. import lanes
from .look import Appearance, Scale
from .shape import Leg, Point, Position, Shape, open_steps

ROOT_3 = sqrt(3)

# A byte of a square or triangular maze is a sum of these.
RIGHT_WALL, BOTTOM_WALL = 1, 2

# The exit bits of a square or a triangle.
UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8

# A kind is 8 times the sum of these for its row, plus the sum for its column.
_ODD, _FIRST, _LAST = 1, 2, 4

_WITHOUT_RIGHT_EXIT = lanes.table(lambda exits: exits & ~RIGHT)
_WITHOUT_LEFT_EXIT = lanes.table(lambda exits: exits & ~LEFT)

Move = tuple[int, int]
"""Rows down and columns right. (0, 0) is a side that the cell does not have."""


class Tiling(Shape):
    letters = "URDL"
    bits: ClassVar[tuple[int, ...]] = (BOTTOM_WALL, RIGHT_WALL, BOTTOM_WALL, RIGHT_WALL)
    """The bit of the wall in each direction."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols, self.size = rows, cols, rows * cols
        self.row_starts = range(0, self.size + 1, cols)
        self.default_ends = 0, self.size - 1
        self.extent = self._extent()

    @abstractmethod
    def _extent(self) -> Point: ...

    @staticmethod
    @abstractmethod
    def moves(row: int, col: int) -> tuple[Move, ...]:
        """By direction. They depend only on whether the row and the column are odd."""

    def index(self, row: int, col: int) -> int:
        return row * self.cols + col

    def position(self, cell: int) -> Position:
        return divmod(cell, self.cols)

    def contains(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols

    @cached_property
    def kinds(self) -> bytes:
        def sums(count: int) -> bytearray:
            line = (bytearray([0, _ODD]) * (count // 2 + 1))[:count]
            line[0] |= _FIRST
            line[-1] |= _LAST
            return line

        across, down = sums(self.cols), sums(self.rows)
        lines = {row: across.translate(lanes.adds(8 * row)) for row in {*down[:3], down[-1]}}
        return b"".join(map(lines.__getitem__, down))

    @cached_property
    def steps(self) -> list[tuple[int, ...]]:
        def blocked(place: int, move: int) -> bool:
            return bool(move and place & (_LAST if move > 0 else _FIRST))

        return [
            tuple(
                0 if blocked(row, down) or blocked(col, right) else down * self.cols + right
                for down, right in self.moves(row, col)
            )
            for row in range(8)
            for col in range(8)
        ]

    @cached_property
    def stores(self) -> list[tuple[tuple[int, int], ...]]:
        return [
            tuple((min(step, 0), bit if step else 0) for step, bit in zip(steps, self.bits, strict=True))
            for steps in self.steps
        ]

    def by_kind(self, values: Sequence[int]) -> bytes:
        return self.kinds.translate(bytes(values).ljust(256))

    def templates(self) -> tuple[bytes, list[int]]:
        present = [kind for kind in range(len(self.steps)) if kind in self.kinds]
        numbers = [present.index(kind) if kind in present else 0 for kind in range(len(self.steps))]
        return self.by_kind(numbers), list(map(self.kinds.index, present))

    def centres(self) -> tuple[Sequence[float], Sequence[float]]:
        """Every second row has the same x, and every second cell of a row the same y."""
        cols, xs, ys = self.cols, array("d"), array("d")
        xs.extend(self.centre(cell)[0] for cell in range(min(2 * cols, self.size)))
        for first in self.row_starts[:-1]:
            pair = array("d", [self.centre(first)[1], self.centre(first + 1)[1]])
            ys.extend((pair * (cols // 2 + 1))[:cols])
        return (xs * (self.rows // 2 + 1))[: self.size], ys

    @cached_property
    def _forward(self) -> list[tuple[int, int, int]]:
        """Each direction and step that leads to a later cell, with a lane of 1 for the cells that take it."""
        return [
            (way, step, lanes.pack(self.by_kind([steps[way] == step for steps in self.steps])))
            for way in range(len(self.bits))
            for step in {steps[way] for steps in self.steps if steps[way] > 0}
        ]

    def exit_bits(self, cells: bytes, floor: bytes | None = None) -> bytes:
        exits, count = 0, len(self.bits)
        present = lanes.pack(floor.translate(lanes.has(255))) if floor else 0
        for way, step, takers in self._forward:
            passages = takers & lanes.pack(cells.translate(lanes.lacks(self.bits[way])))
            if floor:
                passages &= present & present >> 8 * step
            exits |= passages << way | passages << 8 * step + (way + count // 2) % count
        return lanes.unpack(exits, self.size)

    def number_exits(self, exit_bits: bytes) -> tuple[Sequence[int], list[tuple[int, ...]]]:
        return exit_bits, self._by_exits

    @cached_property
    def _by_exits(self) -> list[tuple[int, ...]]:
        return [open_steps((-self.cols, 1, self.cols, -1), exits) for exits in range(16)]

    def with_plain_border(self, cells: bytes) -> bytes:
        own_walls = [sum(bit for to_owner, bit in stores if not to_owner) for stores in self.stores]
        kept = [255 & ~self.every_wall | walls for walls in own_walls]
        return lanes.both(cells, self.by_kind(kept))


class Square(Tiling):
    is_square = True
    look = Appearance(least_outline=4.5, coarseness=1)
    lines = (0, 1, 0, 1, 2, 3, 2, 3)  # The last four are the diagonals.
    max_cells = 50_000_000

    def _extent(self) -> Point:
        return self.cols, self.rows

    @staticmethod
    def moves(row: int, col: int) -> tuple[Move, ...]:
        return (-1, 0), (0, 1), (1, 0), (0, -1)

    def centre(self, cell: int) -> Point:
        row, col = divmod(cell, self.cols)
        return col + 0.5, row + 0.5

    def outline(self, cell: int) -> list[tuple[int, Point, float]]:
        y, x = divmod(cell, self.cols)
        return [(0, (x, y), 0), (1, (x + 1, y), 0), (2, (x + 1, y + 1), 0), (3, (x, y + 1), 0)]

    def estimate(self, a: int, b: int) -> float:
        cols = self.cols
        return abs(a // cols - b // cols) + abs(a % cols - b % cols)

    def with_plain_border(self, cells: bytes) -> bytes:
        """Set, not cleared, because the course formats write the right and bottom borders as walls."""
        closed, cols = bytearray(cells), self.cols
        closed[cols - 1 :: cols] = closed[cols - 1 :: cols].translate(lanes.adds(RIGHT_WALL))
        closed[-cols:] = closed[-cols:].translate(lanes.adds(BOTTOM_WALL))
        return bytes(closed)

    def exit_bits(self, cells: bytes | None, floor: bytes | None = None) -> bytes:
        """Quicker than going by kinds. `cells` is None for blocks, where the floor alone decides."""
        row_shift, cols = 8 * self.cols, self.cols
        right = down = -1
        if floor:
            present = lanes.pack(floor if cells is None else floor.translate(lanes.has(255)))
            right, down = present & present >> 8, present & present >> row_shift
        if cells:
            right &= lanes.pack(cells.translate(lanes.lacks(RIGHT_WALL))[:-1])
            down &= lanes.pack(cells.translate(lanes.lacks(BOTTOM_WALL))[:-cols])
        exits = bytearray(
            lanes.unpack(down << row_shift | right << 1 | down << 2 | right << 8 + 3, self.size)
        )
        # The sideways shifts join the end of each row to the start of the next.
        exits[cols - 1 :: cols] = exits[cols - 1 :: cols].translate(_WITHOUT_RIGHT_EXIT)
        exits[::cols] = exits[::cols].translate(_WITHOUT_LEFT_EXIT)
        return bytes(exits)

    def with_diagonals(self, exit_bits: bytes) -> tuple[bytes, list[tuple[int, ...]]]:
        """As `number_exits`, with bits 4 to 7 for up-right, down-right, down-left and up-left.

        A diagonal cuts no corner, so both of a corner's diagonals are open just where no wall touches it.
        """
        cols, row_shift = self.cols, 8 * self.cols
        right, down = (lanes.pack(exit_bits.translate(lanes.has(side))) for side in (RIGHT, DOWN))
        clear = right & down & right >> row_shift & down >> 8  # The corner at the bottom right of a cell.
        diagonals = clear << row_shift + 4 | clear << 5 | clear << 8 + 6 | clear << row_shift + 8 + 7
        steps = (-cols, 1, cols, -1, 1 - cols, cols + 1, cols - 1, -cols - 1)
        table = [open_steps(steps, exits) for exits in range(256)]
        return lanes.unpack(lanes.pack(exit_bits) | diagonals, self.size), table


class Triangle(Tiling):
    """The top left triangle points up. It is a square grid in which each cell lacks its top or its bottom."""

    lines = ()
    look = Appearance(
        in_colour=(Scale(8 / ROOT_3, 4), Scale(4 / ROOT_3, 8 / 3)),
        in_letters=Scale(6 / ROOT_3, 2, 1),
        has_line_art=True,
        unit=0.72,
        boldness=1.4,
        rim_share=0.3,  # Of the triangles along a wall, only every other one has a side on it.
    )

    def _extent(self) -> Point:
        return (self.cols + 1) * ROOT_3 / 2, self.rows * 1.5

    @staticmethod
    def moves(row: int, col: int) -> tuple[Move, ...]:
        if (row + col) & 1:
            return (-1, 0), (0, 1), (0, 0), (0, -1)
        return (0, 0), (0, 1), (1, 0), (0, -1)

    def centre(self, cell: int) -> Point:
        row, col = divmod(cell, self.cols)
        return (col + 1) * ROOT_3 / 2, row * 1.5 + (0.5 if (row + col) & 1 else 1)

    def outline(self, cell: int) -> list[tuple[int, Point, float]]:
        row, col = divmod(cell, self.cols)
        left, x, right = col * ROOT_3 / 2, (col + 1) * ROOT_3 / 2, (col + 2) * ROOT_3 / 2
        top, bottom = row * 1.5, (row + 1) * 1.5
        if (row + col) & 1:
            return [(0, (left, top), 0), (1, (right, top), 0), (3, (x, bottom), 0)]
        return [(1, (x, top), 0), (2, (right, bottom), 0), (3, (left, bottom), 0)]

    def estimate(self, a: int, b: int) -> float:
        """Each move crosses one line of three parallel families, so count the lines in between."""
        (row, col), (to_row, to_col) = divmod(a, self.cols), divmod(b, self.cols)
        rising = (col + row) // 2 - (to_col + to_row) // 2
        falling = (col - row + 1) // 2 - (to_col - to_row + 1) // 2
        return abs(row - to_row) + abs(rising) + abs(falling)

    def line(self, path: Iterable[int]) -> list[Leg]:
        """The centres zigzag, so the line goes from gap to gap."""
        centres = super().line(path)
        gaps = [Leg(((a.end[0] + b.end[0]) / 2, (a.end[1] + b.end[1]) / 2)) for a, b in pairwise(centres)]
        return centres[:1] + gaps + centres[-1:]


class Hex(Tiling):
    """Hexagons with a point at the top. Odd rows stand half a cell to the right."""

    lines = (0, 1, 2, 0, 1, 2)
    look = Appearance(
        in_colour=(Scale(6, 10 / ROOT_3), Scale(4, 8 / ROOT_3, 0.5)),
        in_letters=Scale(4, 4 / ROOT_3, 1 / 6),
        has_line_art=True,
        unit=1.15,
        least_outline=4.1,
        coarseness=1,
    )
    letters = "URDDLU"
    bits = (4, 1, 2, 4, 1, 2)  # 1 is the wall on the right, 2 at the bottom right, 4 at the bottom left.
    every_wall = 7

    def _extent(self) -> Point:
        return self.cols + 0.5 * (self.rows > 1), (3 * self.rows + 1) / (2 * ROOT_3)

    @staticmethod
    def moves(row: int, col: int) -> tuple[Move, ...]:
        odd = row & 1
        return (-1, odd), (0, 1), (1, odd), (1, odd - 1), (0, -1), (-1, odd - 1)

    def centre(self, cell: int) -> Point:
        row, col = divmod(cell, self.cols)
        return col + (1 if row & 1 else 0.5), (3 * row + 2) / (2 * ROOT_3)

    def outline(self, cell: int) -> list[tuple[int, Point, float]]:
        row, col = divmod(cell, self.cols)
        x = col + (1 if row & 1 else 0.5)
        corners = ((0, 0), (0.5, 1), (0.5, 3), (0, 4), (-0.5, 3), (-0.5, 1))
        return [(way, (x + dx, (3 * row + dy) / (2 * ROOT_3)), 0) for way, (dx, dy) in enumerate(corners)]

    def estimate(self, a: int, b: int) -> float:
        (row, col), (to_row, to_col) = divmod(a, self.cols), divmod(b, self.cols)
        down, halves = abs(row - to_row), abs(2 * (col - to_col) + (row & 1) - (to_row & 1))
        return down + max(0, halves - down) // 2

    def number_exits(self, exit_bits: bytes) -> tuple[Sequence[int], list[tuple[int, ...]]]:
        """Bit 6 marks an odd row, whose steps differ."""
        odd = lanes.pack(self.kinds.translate(lanes.has(8 * _ODD)))
        odd &= lanes.pack(exit_bits.translate(lanes.has(255)))
        return lanes.unpack(lanes.pack(exit_bits) | odd << 6, self.size), self._by_exits

    @cached_property
    def _by_exits(self) -> list[tuple[int, ...]]:
        return [open_steps(self.steps[8 * (number >> 6)], number) for number in range(128)]
