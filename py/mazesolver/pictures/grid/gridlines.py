"""Evenly spaced lines that the walls might lie on. These are guesses, for `walls` and `blocks` to test."""

from cmath import phase, rect
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, repeat
from math import pi, sin, tau
from operator import mul
from statistics import linear_regression
from typing import NamedTuple

from ..raster.planes import Box
from ..raster.projection import Projection
from ..raster.strokes import InkRuns, Strokes, quantile, scattered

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

    def is_mid_cell(self, place: float) -> bool:
        return 0.25 < (place - self.origin) / self.pitch % 1 < 0.75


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

    def axes(lines: list[InkRuns], origin: int, length: int) -> Iterator[Axis]:
        thin = 2 * strokes.wall + 1
        middles = [(a + b) / 2 for line in lines for a, b in zip(*line, strict=True) if b - a <= thin]
        first, last = (quantile([stops[at] - starts[at] for starts, stops in lines], 0.3) for at in (0, -1))
        shortest = max(_FINEST_WALLS, 1.5 * strokes.wall, strokes.corridor / 4)
        return _axes(sorted(middles), origin, first / 2, length - last / 2, shortest)

    yield from _paired(axes, strokes, box)


def block_lattices(strokes: Strokes, box: Box) -> Iterator[Gridlines]:
    """Lattices along the edges of the strokes."""

    def axes(lines: list[InkRuns], origin: int, length: int) -> Iterator[Axis]:
        edges = sorted(chain.from_iterable(starts + stops for starts, stops in lines))
        return _axes(edges, origin, 0, length, max(_SMALLEST_PITCH, strokes.corridor / _WIDEST_CORRIDOR))

    yield from _paired(axes, strokes, box)


def _paired(axes: Callable[..., Iterator[Axis]], strokes: Strokes, box: Box) -> list[Gridlines]:
    """Square cells before oblong ones, and few cells before many."""
    across = list(islice(axes(strokes.in_rows, box.left, box.width), 2 * _GUESSES))
    if not across:
        return []
    down = list(islice(axes(strokes.in_columns, box.top, box.height), 2 * _GUESSES))
    lattices = [Gridlines(x, y) for x in across for y in down]
    lattices.sort(key=lambda lattice: lattice.size)
    square = [lattice for lattice in lattices if lattice.is_square]
    oblong = [lattice for lattice in lattices if not lattice.is_square and lattice.stretch < _MOST_STRETCH]
    if square and oblong and 3 * oblong[0].size < square[0].size:
        return oblong[:1] + square[:_GUESSES]
    return square[:_GUESSES] + oblong[:1]


def _axes(places: Sequence[float], origin: int, first: float, last: float, shortest: float) -> Iterator[Axis]:
    """Each even division of `first` to `last` that keeps in step with the sorted `places`, coarsest first."""
    if not places or last <= first:
        return
    counted, few = Counter(places), Counter(places[number] for number in scattered(len(places), 32))

    @cache
    def best_pitch(cells: int) -> tuple[float, float]:
        """How well the places keep in step with so many cells, and at what pitch; 0 if not well enough."""
        even = (last - first) / cells
        # Rounding to whole pixels alone puts the places this far out of step.
        needed = _IN_STEP * sin(pi / even) / (pi / even)
        # The outer wall may be thicker than the rest, or cropped, so the span is not known exactly.
        slacks = (0, -_SPAN_SLACK, _SPAN_SLACK) if cells >= _MANY else (0,)
        near = [even * (1 + slack / cells) for slack in slacks]
        likely = [pitch for pitch in near if abs(_agreement(few, pitch)) > _FIRST_LOOK * needed]
        score, pitch = max(((abs(_agreement(counted, pitch)), pitch) for pitch in likely), default=(0, even))
        return score if score > needed else 0, pitch

    for cells in range(1, int((last - first) / shortest) + 1):
        score, pitch = best_pitch(cells)
        if score and (cells < _MANY or score >= max(best_pitch(cells - 1)[0], best_pitch(cells + 1)[0])):
            start = (first + last - cells * pitch) / 2
            shift = (phase(_agreement(counted, pitch)) / tau - start / pitch + 0.5) % 1 - 0.5
            if abs(shift) < _MOST_SHIFT:
                axis = _fitted(places, Axis(start + shift * pitch, pitch, cells))
                yield axis._replace(origin=origin + axis.origin)


def _agreement(places: Counter[float], pitch: float) -> complex:
    """The places as turns of a wheel, averaged: of length 1 if all are whole pitches apart."""
    return sum(map(rect, places.values(), map(mul, places, repeat(tau / pitch)))) / places.total()


def _fitted(places: Sequence[float], axis: Axis) -> Axis:
    """The least-squares line through the places that lie near a line of `axis`."""
    numbers = {place: round((place - axis.origin) / axis.pitch) for place in set(places)}
    slack = 0.5 + _ON_A_LINE * axis.pitch
    near = {at: line for at, line in numbers.items() if abs(at - axis.origin - line * axis.pitch) <= slack}
    if len(set(near.values())) < 2:
        return axis
    kept = list(filter(near.__contains__, places))
    pitch, origin = linear_regression([near[place] for place in kept], kept)
    return Axis(origin, pitch, axis.cells)
