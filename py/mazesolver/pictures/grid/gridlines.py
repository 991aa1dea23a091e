"""Evenly spaced lines that the walls might lie on. These are guesses: `sampling` tests each one."""

from cmath import phase, rect
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice, product
from math import pi, sin, tau
from statistics import linear_regression
from typing import NamedTuple

from ..raster.planes import Box
from ..raster.projection import Projection
from ..raster.strokes import InkSpan, Strokes, quantile, scattered

# Any sharp drawing is a grid of tiny blocks, but its corridors are then many blocks wide.
_WIDEST_CORRIDOR = 3.5
_SMALLEST_PITCH = 1.45
_GUESSES = 3
_MANY = 8  # With fewer cells, almost any pitch is nearly right.
_SQUARE, _MOST_STRETCH = 1.12, 2.5  # Ratios of a cell's sides.
_FINEST_WALLS = 1.9  # Pixels a cell: one for the wall and one for the floor, less rounding.
_IN_STEP = 0.62  # Of the best agreement that whole pixels allow.
_FIRST_LOOK = 0.7  # Of that, for a quick look at a few places.
_SPAN_SLACK = 0.3  # Cells.
_MOST_SHIFT = 0.33  # Cells between the outer wall and the first line.
_ON_A_LINE = 0.2  # Cells.


class Axis(NamedTuple):
    origin: float
    pitch: float
    cells: int

    def lines(self, offset: float = 0) -> list[float]:
        return [self.origin + number * self.pitch + offset for number in range(self.cells + 1)]

    def centres(self, offset: float = 0) -> list[float]:
        return self.lines(self.pitch / 2 + offset)[:-1]

    def is_within(self, place: float) -> bool:
        """Whether a place is between the outermost lines, and near neither."""
        return 0.25 < (place - self.origin) / self.pitch < self.cells - 0.25

    def is_near_line(self, place: float) -> bool:
        return not 0.25 < (place - self.origin) / self.pitch % 1 < 0.75


class Gridlines(NamedTuple):
    x: Axis
    y: Axis

    @property
    def projection(self) -> Projection:
        return Projection.scaling(self.x.pitch, self.y.pitch, self.x.origin, self.y.origin)

    @property
    def size(self) -> int:
        return self.x.cells * self.y.cells

    @property
    def stretch(self) -> float:
        return max(self.x.pitch / self.y.pitch, self.y.pitch / self.x.pitch)

    @property
    def is_square(self) -> bool:
        return self.stretch < _SQUARE


def pixel_lattice(box: Box) -> Gridlines:
    return Gridlines(Axis(box.left, 1, box.width), Axis(box.top, 1, box.height))


def wall_lattices(strokes: Strokes, box: Box) -> Iterator[Gridlines]:
    """Lattices through the middles of the strokes, which were measured within `box`."""

    def axes(lines: list[list[InkSpan]], origin: int, length: int) -> Iterator[Axis]:
        thin = 2 * strokes.wall + 1
        middles = Counter((a + b) / 2 for line in lines for a, b in line if b - a <= thin)
        first = quantile([line[0][1] - line[0][0] for line in lines if line], 0.3) / 2
        last = quantile([line[-1][1] - line[-1][0] for line in lines if line], 0.3) / 2
        shortest = max(_FINEST_WALLS, 1.5 * strokes.wall, strokes.corridor / 4)
        return _axes(middles, origin, first, length - last, shortest)

    yield from _paired(
        axes(strokes.in_rows, box.left, box.width), axes(strokes.in_columns, box.top, box.height)
    )


def block_lattices(strokes: Strokes, box: Box) -> Iterator[Gridlines]:
    """Lattices along the edges of the strokes."""

    def axes(lines: list[list[InkSpan]], origin: int, length: int) -> Iterator[Axis]:
        edges = Counter(float(edge) for line in lines for span in line for edge in span)
        return _axes(edges, origin, 0, length, max(_SMALLEST_PITCH, strokes.corridor / _WIDEST_CORRIDOR))

    yield from _paired(
        axes(strokes.in_rows, box.left, box.width), axes(strokes.in_columns, box.top, box.height)
    )


def _paired(across: Iterator[Axis], down: Iterator[Axis]) -> list[Gridlines]:
    """Square cells before oblong ones, and few cells before many."""
    lattices = [Gridlines(x, y) for x, y in product(islice(across, 2 * _GUESSES), islice(down, 2 * _GUESSES))]
    lattices.sort(key=lambda lattice: lattice.size)
    square = [lattice for lattice in lattices if lattice.is_square]
    oblong = [lattice for lattice in lattices if not lattice.is_square and lattice.stretch < _MOST_STRETCH]
    if square and oblong and 3 * oblong[0].size < square[0].size:
        return oblong[:1] + square[:_GUESSES]
    return square[:_GUESSES] + oblong[:1]


def _axes(places: Counter[float], origin: int, first: float, last: float, shortest: float) -> Iterator[Axis]:
    """Each way to divide `first` to `last` evenly that keeps in step with `places`, the coarsest first."""
    if not places or last <= first:
        return
    ordered, each = sorted(places.items()), sorted(places.elements())
    few = list(Counter(each[number] for number in scattered(len(each), 32)).items())

    @cache
    def best_pitch(cells: int) -> tuple[float, float]:
        """How well the places keep in step with so many cells, and at what pitch; 0 if not well enough."""
        even = (last - first) / cells
        # Rounding to whole pixels alone puts the places this far out of step.
        needed = _IN_STEP * sin(pi / even) / (pi / even)
        # The outer wall may be thicker than the rest, or cropped, so the span is not known exactly.
        near = [
            even * (1 + slack / cells)
            for slack in ((0, -_SPAN_SLACK, _SPAN_SLACK) if cells >= _MANY else (0,))
        ]
        likely = [pitch for pitch in near if abs(_agreement(few, pitch)) > _FIRST_LOOK * needed]
        score, pitch = max(((abs(_agreement(ordered, pitch)), pitch) for pitch in likely), default=(0, even))
        return score if score > needed else 0, pitch

    for cells in range(1, int((last - first) / shortest) + 1):
        score, pitch = best_pitch(cells)
        if score and (cells < _MANY or score >= max(best_pitch(cells - 1)[0], best_pitch(cells + 1)[0])):
            start = (first + last - cells * pitch) / 2
            shift = (phase(_agreement(ordered, pitch)) / tau - start / pitch + 0.5) % 1 - 0.5
            if abs(shift) < _MOST_SHIFT:
                axis = _fitted(each, Axis(start + shift * pitch, pitch, cells))
                yield axis._replace(origin=origin + axis.origin)


def _agreement(places: list[tuple[float, int]], pitch: float) -> complex:
    """The places as turns of a wheel, averaged: of length 1 if all are whole pitches apart."""
    turns = sum(rect(weight, tau * place / pitch) for place, weight in places)
    return turns / sum(weight for _, weight in places)


def _fitted(places: list[float], axis: Axis) -> Axis:
    """The least-squares line through the places that lie near a line of `axis`."""
    numbered = [(round((place - axis.origin) / axis.pitch), place) for place in places]
    slack = 0.5 + _ON_A_LINE * axis.pitch
    near = [(number, at) for number, at in numbered if abs(at - axis.origin - number * axis.pitch) <= slack]
    if len({number for number, _ in near}) < 2:
        return axis
    pitch, origin = linear_regression(*zip(*near, strict=True))
    return Axis(origin, pitch, axis.cells)
