"""A plane is one byte a pixel. Values stop at 127, which leaves each lane a spare bit for comparing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial, reduce
from itertools import accumulate
from typing import NamedTuple

from ... import lanes

FULL = 127
HALVED = lanes.table(lambda value: value >> 1)
NEGATIVE = lanes.table(lambda value: max(0, FULL - value))

_CHUNK = 1 << 17  # Integers of this many bytes stay in the processor's cache.


class Box(NamedTuple):
    """A rectangle of pixels. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def extent(self) -> int:
        return max(self.width, self.height)

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def within(self, outer: "Box") -> "Box":
        return Box(*map(max, self[:2], outer[:2]), *map(min, self[2:], outer[2:]))

    def grown(self, reach: int) -> "Box":
        return Box(self.left - reach, self.top - reach, self.right + reach, self.bottom + reach)

    def touches_edge_of(self, outer: "Box") -> bool:
        return any(mine == theirs for mine, theirs in zip(self, outer, strict=True))

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


@lru_cache(maxsize=256)
def at_least(level: float) -> bytes:
    """A table that gives 1 for a byte of `level` or more, and else 0."""
    return lanes.table(lambda value: value >= level)


def _chooser(count: int, larger: bool) -> Callable[[int, int], int]:
    """Picks the larger or the smaller value in each of `count` lanes of two integers."""
    spare = lanes.pack(b"\x80" * count)

    def choose(a: int, b: int) -> int:
        a_is_larger = (a | spare) - b & spare  # A lane keeps its spare bit unless it has to borrow.
        return (b if larger else a) ^ (a ^ b) & a_is_larger - (a_is_larger >> 7)

    return choose


def _choose(each_layer: Iterable[bytes], larger: bool) -> bytes:
    """The largest or the smallest value at each place."""
    layers, chunks = list(each_layer), []
    for at in range(0, len(layers[0]), _CHUNK):
        count = min(_CHUNK, len(layers[0]) - at)
        packed = (lanes.pack(layer[at : at + count]) for layer in layers)
        chunks.append(lanes.unpack(reduce(_chooser(count, larger), packed), count))
    return b"".join(chunks)


highest, lowest = partial(_choose, larger=True), partial(_choose, larger=False)


def total(layers: Iterable[bytes], count: int) -> bytes:
    """The sum at each of `count` places, which must fit a byte."""
    return lanes.unpack(sum(map(lanes.pack, layers)), count)


@dataclass(frozen=True, repr=False)
class Plane:
    width: int
    height: int
    data: bytes

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def with_data(self, data: bytes) -> "Plane":
        return Plane(self.width, self.height, data)

    def through(self, table: bytes) -> "Plane":
        return self.with_data(self.data.translate(table))

    def thresholded(self, level: float) -> "Plane":
        """1 for each pixel of `level` or more, and else 0."""
        return self.through(at_least(level))

    def row(self, y: int) -> bytes:
        return self.data[y * self.width : (y + 1) * self.width]

    def column(self, x: int) -> bytes:
        return self.data[x :: self.width]

    def crop(self, box: Box) -> "Plane":
        if box == self.box:
            return self
        rows = (self.row(y)[box.left : box.right] for y in range(box.top, box.bottom))
        return Plane(box.width, box.height, b"".join(rows))

    def placed(self, left: int, top: int, width: int, height: int) -> "Plane":
        """On a larger plane of zeros."""
        rows = ((bytes(left) + self.row(y)).ljust(width, b"\0") for y in range(self.height))
        return Plane(width, height, (bytes(top * width) + b"".join(rows)).ljust(width * height, b"\0"))

    def cleared_beyond(self, box: Box) -> "Plane":
        box = box.within(self.box)
        return self.crop(box).placed(box.left, box.top, self.width, self.height)

    def rows_at(self, ys: Sequence[float]) -> "Plane":
        """These rows. A place beyond the edge gives the row at the edge."""
        return Plane(self.width, len(ys), _gather(self.row, ys, self.height))

    def columns_at(self, xs: Sequence[float]) -> "Plane":
        """These columns, each turned into a row."""
        return Plane(self.height, len(xs), _gather(self.column, xs, self.width))

    def sampled(self, xs: Sequence[float], ys: Sequence[float]) -> "Plane":
        """The pixel at each x of each y."""
        return self.rows_at(ys).columns_at(xs).transposed()

    def transposed(self) -> "Plane":
        return self.columns_at(range(self.width))

    def shrunk(self, factor: int) -> "Plane":
        """The highest value in each square of `factor` pixels, so that no thin line is lost."""
        plane = self
        for _ in range(2 if factor > 1 else 0):
            tops = range(0, plane.height, factor)
            layers = [plane.rows_at([top + down for top in tops]).data for down in range(factor)]
            plane = Plane(plane.width, len(tops), highest(layers)).transposed()
        return plane

    def opened(self, reach: int) -> "Plane":
        """What is left when every ridge narrower than twice `reach` is levelled."""
        plane = self._swept(reach, False).transposed()._swept(reach, False, True)
        return plane.transposed()._swept(reach, True)

    def _swept(self, reach: int, *passes: bool) -> "Plane":
        """The largest (True) or smallest (False) value within `reach` rows, by van Herk's method.

        The rows are cut into blocks as tall as the window. Any window is then the end of one block and the
        beginning of the next, so three comparisons serve for any reach.
        """
        rows, size = [lanes.pack(self.row(y)) for y in range(self.height)], 2 * reach + 1
        for larger in passes:
            choose, padded = _chooser(self.width, larger), rows[:1] * reach + rows + rows[-1:] * reach
            blocks = [padded[at : at + size] for at in range(0, len(padded), size)]
            beginnings = [row for block in blocks for row in accumulate(block, choose)]
            ends = [row for block in blocks for row in list(accumulate(block[::-1], choose))[::-1]]
            rows = list(map(choose, ends, beginnings[size - 1 :]))
        return self.with_data(b"".join(lanes.unpack(row, self.width) for row in rows))

    def bounds(self) -> Box | None:
        """The box round all the 1s."""
        first, last = self.data.find(1), self.data.rfind(1)
        if first < 0:
            return None
        left = next(x for x in range(self.width) if 1 in self.column(x))
        right = next(x for x in reversed(range(self.width)) if 1 in self.column(x))
        return Box(left, first // self.width, right + 1, last // self.width + 1)

    def ring(self, box: Box, depth: int = 1) -> bytes:
        """The edge of `box`, clockwise from its top left corner: the highest value within `depth` of it."""
        inwards = range(min(depth, box.width, box.height))
        across, down = slice(box.left, box.right), slice(box.top, box.bottom)
        return (
            highest(self.row(box.top + by)[across] for by in inwards)
            + highest(self.column(box.right - 1 - by)[down] for by in inwards)
            + highest(self.row(box.bottom - 1 - by)[across] for by in inwards)[::-1]
            + highest(self.column(box.left + by)[down] for by in inwards)[::-1]
        )


def _gather(line: Callable[[int], bytes], places: Iterable[float], limit: int) -> bytes:
    return b"".join([line(min(max(int(place), 0), limit - 1)) for place in places])
