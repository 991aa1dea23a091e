"""The round grid: a cell in the middle, and rings of cells numbered clockwise from the top.

Ring r lies between the radii r and r + 1. A ring has twice the cells of the one inside it whenever that keeps
them nearer to a width of 1. A cell stores its clockwise and inward walls.
"""

import sys
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby, islice, pairwise, takewhile
from math import ceil, cos, dist, sin, tau

from .. import lanes
from .shape import Leg, Point, Position, Shape, open_steps

CLOCKWISE_WALL, INWARD_WALL = 1, 2

# The directions of a cell in a ring. The middle cell has six outward ones instead.
OUTWARD, SECOND_OUTWARD, CLOCKWISE, INWARD, ANTICLOCKWISE = range(5)
_FIRST_RING = 6

_EXITS_A_KIND, _COMMON_KINDS = 32, 8  # Their numbers fill one byte.
_ZERO_IF_SEALED = lanes.table(lambda number: number if number % _EXITS_A_KIND else 0)


def _ring_lengths() -> Iterator[int]:
    ring, length = 0, 1
    while True:
        yield length
        ring += 1
        length *= round(tau * ring / length)


class Round(Shape):
    is_disc = True
    lines = (0, 0, 1, 2, 3)
    axes = ("ring", "cell")
    letters = "UURDLU"  # As they lie at the top.

    def __init__(self, rows: int, cols: int = 0) -> None:
        self.lengths = list(islice(_ring_lengths(), rows))
        self.row_starts = [0, *accumulate(self.lengths)]
        self.rows, self.cols, self.size = rows, self.lengths[-1], self.row_starts[-1]
        self.extent = 2 * rows, 2 * rows
        self.default_ends = self.row_starts[-2], 0

    @classmethod
    def size_fault(cls, rows: int, cols: int) -> str | None:
        if 1 <= rows <= MOST_RINGS:
            return None
        limit = f"a limit of {cls.max_cells:,} cells"
        return f"A round maze has from 1 to {MOST_RINGS} rings ({limit}), not {rows:,}."

    @property
    def dimensions(self) -> str:
        return "1 ring" if self.rows == 1 else f"{self.rows} rings"

    def headings(self, directions: list[dict[int, int]], exits: Sequence[int]) -> list[dict[int, int]]:
        """Every move outwards is along a spoke, and the middle cell has no others."""
        table = [{step: max(way, SECOND_OUTWARD) for step, way in ways.items()} for ways in directions]
        table[exits[0]] = dict.fromkeys(table[exits[0]], SECOND_OUTWARD)
        return table

    def position(self, cell: int) -> Position:
        ring = max(0, min(bisect_right(self.row_starts, cell), self.rows) - 1)
        return ring, cell - self.row_starts[ring]

    def _children(self, ring: int) -> int:
        """How many cells of the next ring touch each cell of this one."""
        return self.lengths[ring + 1] // self.lengths[ring] if ring + 1 < self.rows else 0

    def _steps_at(self, ring: int, index: int) -> tuple[int, ...]:
        if not ring:
            return tuple(range(1, _FIRST_RING + 1)) if self.rows > 1 else (0,) * _FIRST_RING
        length, inner, children = self.lengths[ring], self.lengths[ring - 1], self._children(ring)
        outward = length + index * (children - 1) if children else 0
        return (
            outward,
            outward + 1 if children == 2 else 0,
            (index + 1) % length - index,
            index * inner // length - inner - index,
            (index - 1) % length - index,
            0,
        )

    @cached_property
    def _table(self) -> tuple["array[int]", list[tuple[int, ...]]]:
        kinds, numbers = array("H"), dict[tuple[int, ...], int]()

        def kind(ring: int, index: int) -> int:
            return numbers.setdefault(self._steps_at(ring, index), len(numbers))

        for ring, length in enumerate(self.lengths):
            if ring and self._children(ring) < 2 and self._children(ring - 1) == 1:
                kinds.append(kind(ring, 0))
                kinds.extend(array("H", [kind(ring, 1)]) * (length - 2))
                kinds.append(kind(ring, length - 1))
            else:  # Where the cells double, each has steps of its own.
                kinds.extend(kind(ring, index) for index in range(length))
        return kinds, list(numbers)

    @cached_property
    def kinds(self) -> "array[int]":
        return self._table[0]

    @cached_property
    def steps(self) -> list[tuple[int, ...]]:
        return self._table[1]

    @cached_property
    def stores(self) -> list[tuple[tuple[int, int], ...]]:
        def outward(step: int) -> tuple[int, int]:
            return step, INWARD_WALL if step else 0

        own = (0, CLOCKWISE_WALL), (0, INWARD_WALL)
        return [tuple(map(outward, self.steps[0]))] + [
            (outward(steps[0]), outward(steps[1]), *own, (steps[ANTICLOCKWISE], CLOCKWISE_WALL), (0, 0))
            for steps in self.steps[1:]
        ]

    def _point(self, radius: float, turns: float) -> Point:
        return self.rows + radius * sin(tau * turns), self.rows - radius * cos(tau * turns)

    def _turns(self, cell: int) -> float:
        ring, index = self.position(cell)
        return (index + 0.5) / self.lengths[ring] if ring else 0.0

    def centres(self) -> tuple[Sequence[float], Sequence[float]]:
        middle = self.rows
        xs, ys = array("d", [middle]), array("d", [middle])
        for length, rings in groupby(range(1, self.rows), self.lengths.__getitem__):
            angles = [tau * ((index + 0.5) / length) for index in range(length)]
            sines, cosines = list(map(sin, angles)), list(map(cos, angles))
            for radius in (ring + 0.5 for ring in rings):
                xs.extend([middle + radius * sine for sine in sines])
                ys.extend([middle - radius * cosine for cosine in cosines])
        return xs, ys

    def templates(self) -> tuple[Sequence[int], list[int]]:
        templates, examples = array("H"), list[int]()
        for first, end in pairwise(self.row_starts):
            kinds = self.kinds[first:end]
            example_of = dict(zip(kinds, range(first, end), strict=True))
            numbers = {kind: number for number, kind in enumerate(example_of, len(examples))}
            templates.extend(map(numbers.__getitem__, kinds))
            examples += example_of.values()
        return templates, examples

    def centre(self, cell: int) -> Point:
        ring, index = self.position(cell)
        return self._point(ring + 0.5 if ring else 0, (index + 0.5) / self.lengths[ring])

    def outline(self, cell: int) -> list[tuple[int, Point, float]]:
        ring, index = self.position(cell)
        if not ring:
            return [(way, self._point(1, way / _FIRST_RING), 1) for way in range(_FIRST_RING)]
        length, outer = self.lengths[ring], ring + 1
        first, last = index / length, (index + 1) % length / length
        sides: list[tuple[int, Point, float]] = [(OUTWARD, self._point(outer, first), outer)]
        if self._children(ring) == 2:
            sides.append((SECOND_OUTWARD, self._point(outer, (index + 0.5) / length), outer))
        return [
            *sides,
            (CLOCKWISE, self._point(outer, last), 0),
            (INWARD, self._point(ring, last), -ring),
            (ANTICLOCKWISE, self._point(ring, first), 0),
        ]

    def line(self, path: Iterable[int]) -> list[Leg]:
        """Along the middle of each ring, and between rings along the spoke through the outer cell."""
        runs = [(ring, list(run)) for ring, run in groupby(path, lambda cell: self.position(cell)[0])]
        legs = []
        for at, (ring, run) in enumerate(runs):
            if not ring:
                legs.append(Leg(self.middle))
                continue
            turns = [self._turns(cell) for cell in run]
            before = runs[at - 1][1][-1] if at else 0
            after = runs[at + 1][1][0] if at + 1 < len(runs) else 0
            # Of two cells in neighbouring rings, the outer has the higher number.
            arrival, departure = self._turns(max(before, run[0])), self._turns(max(after, run[-1]))
            sweep = sum(_shortest_turn(a, b) for a, b in pairwise([arrival, *turns, departure]))
            radius, pieces = ring + 0.5, ceil(abs(sweep) * 4 - 1e-9)
            legs.append(Leg(self._point(radius, arrival)))
            for piece in range(1, pieces + 1):
                end = self._point(radius, arrival + sweep * piece / pieces)
                legs.append(Leg(end, radius if sweep > 0 else -radius))
        return legs

    @cached_property
    def _longest_move(self) -> float:
        firsts = self.row_starts[1:-1]
        moves = (dist(self.centre(a), self.centre(b)) for a in firsts for b in self.neighbours(a))
        return max(moves, default=1) + 1e-9

    def estimate(self, a: int, b: int) -> float:
        rings = abs(self.position(a)[0] - self.position(b)[0])
        return max(rings, dist(self.centre(a), self.centre(b)) / self._longest_move)

    def with_plain_border(self, cells: bytes) -> bytes:
        return bytes([cells[0] & ~self.every_wall]) + cells[1:]

    def exit_bits(self, cells: bytes, floor: bytes | None = None) -> bytes:
        clockwise = lanes.pack(b"\0" + cells[1:].translate(lanes.lacks(CLOCKWISE_WALL)))
        inward = lanes.pack(b"\0" + cells[1:].translate(lanes.lacks(INWARD_WALL)))
        if floor:
            present = floor.translate(lanes.has(255))
            rings = self.split(present)
            parents = [b"\0"] + [_stretched(inner, len(ring)) for inner, ring in pairwise(rings)]
            clockwise &= lanes.pack(present) & lanes.pack(b"".join(ring[1:] + ring[:1] for ring in rings))
            inward &= lanes.pack(present) & lanes.pack(b"".join(parents))
        turned = b"".join(ring[-1:] + ring[:-1] for ring in self.split(lanes.unpack(clockwise, self.size)))
        exits = clockwise << CLOCKWISE | inward << INWARD | lanes.pack(turned) << ANTICLOCKWISE
        outward, inward_by_ring = [], self.split(lanes.unpack(inward, self.size))
        for length, beyond in zip(self.lengths, inward_by_ring[1:], strict=False):
            children = len(beyond) // length
            doors = sum(lanes.pack(beyond[way::children]) << way for way in range(children))
            outward.append(lanes.unpack(doors, length))
        return lanes.unpack(exits | lanes.pack(b"".join(outward)), self.size)

    @cached_property
    def _common(self) -> tuple[int, list[int], list[tuple[int, ...]]]:
        """In lanes, where each cell's kind begins in the table; the cells of rare kinds; and that table."""
        middles = Counter(self.kinds[first + 1] for first in self.row_starts[1:-1])
        common = [kind for kind, _ in middles.most_common(_COMMON_KINDS - 1)]
        firsts = [0] * len(self.steps)
        for slot, kind in enumerate(common, 1):
            firsts[kind] = slot * _EXITS_A_KIND
        table = [
            open_steps(self.steps[kind], exits) for kind in [0, *common] for exits in range(_EXITS_A_KIND)
        ]
        begins = self.by_kind(firsts)
        return lanes.pack(begins), list(lanes.find_all(begins, b"\0")), table

    def number_exits(self, exit_bits: bytes) -> tuple[Sequence[int], list[tuple[int, ...]]]:
        """A table of all kinds and exits would be too long, so a rare kind has a row for each cell."""
        begins, rare, table = self._common
        low_bytes = lanes.unpack(begins | lanes.pack(exit_bits), self.size).translate(_ZERO_IF_SEALED)
        pairs = bytearray(2 * self.size)
        pairs[sys.byteorder == "big" :: 2] = low_bytes
        numbers, kinds, steps, table = array("H", pairs), self.kinds, self.steps, table[:]
        for cell in filter(exit_bits.__getitem__, rare):
            numbers[cell] = len(table)
            table.append(open_steps(steps[kinds[cell]], exit_bits[cell]))
        return numbers, table


def _shortest_turn(a: float, b: float) -> float:
    return (b - a + 0.5) % 1 - 0.5


def _stretched(ring: bytes, length: int) -> bytes:
    stretched, times = bytearray(length), length // len(ring)
    for first in range(times):
        stretched[first::times] = ring
    return bytes(stretched)


MOST_RINGS = sum(1 for _ in takewhile(lambda cells: cells <= Round.max_cells, accumulate(_ring_lengths())))
