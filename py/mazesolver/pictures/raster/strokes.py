"""What a sample of rows and columns says about a drawing: where its ink lies and how wide things are."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain
from operator import sub
from statistics import fmean

from .blobs import runs_in
from .planes import Plane

InkRuns = tuple[list[int], list[int]]
"""Where the runs of ink along a line start, and where they stop."""

_GOLDEN = 0.6180339887
_LINES, _ENOUGH_RUNS = 300, 20_000
_ALIKE = 0.4  # Lengths within this share of each other cross the same kind of stroke.


@lru_cache(maxsize=64)
def scattered(count: int, wanted: int) -> Sequence[int]:
    """Numbers below `count`, spread evenly from the first few on, and in step with no grid."""
    return tuple(dict.fromkeys(int((0.5 + turn * _GOLDEN) % 1 * count) for turn in range(wanted)))


def scanlines(plane: Plane, wanted: int) -> Iterator[bytes]:
    yield from map(plane.row, scattered(plane.height, wanted))
    yield from map(plane.column, scattered(plane.width, wanted))


def quantile(values: Sequence[int], share: float) -> int:
    return sorted(values)[int(share * len(values))] if values else 0


def _runs_along(line: Callable[[int], bytes], count: int) -> list[InkRuns]:
    lines, total = [], 0
    for number in scattered(count, _LINES):
        starts, stops = runs_in(line(number))
        if starts:
            lines.append((starts, stops))
        total += len(starts)
        if total > _ENOUGH_RUNS:
            break
    return lines


def _narrow(lengths: list[int]) -> float:
    """Of sorted lengths, the mean of the shortest that are common: those across a stroke, not along it."""
    if not lengths:
        return 0
    # Specks are many but short, so the first estimate counts pixels, not runs.
    pixels = list(accumulate(lengths))
    rough = lengths[bisect_left(pixels, pixels[-1] / 8)]
    short = quantile(lengths[bisect_left(lengths, rough / 3) :], 0.25)
    slack = max(_ALIKE * short, 1)
    return fmean(lengths[bisect_left(lengths, short - slack) : bisect_right(lengths, short + slack)])


class Strokes:
    """The runs of ink along some rows and some columns."""

    def __init__(self, ink: Plane) -> None:
        self.in_rows, self.in_columns = _runs_along(ink.row, ink.height), _runs_along(ink.column, ink.width)
        self._extent = ink.box.extent

    @cached_property
    def wall(self) -> float:
        """The usual thickness of a wall."""
        lines = self.in_rows + self.in_columns
        lengths = sorted(chain.from_iterable(map(sub, stops, starts) for starts, stops in lines))
        return _narrow(lengths[: bisect_right(lengths, 4 * quantile(lengths, 0.4))])

    @cached_property
    def spaces(self) -> list[int]:
        """The length of each stretch of floor between two walls, the shortest first."""
        lines = self.in_rows + self.in_columns
        return sorted(chain.from_iterable(map(sub, starts[1:], stops) for starts, stops in lines))

    @cached_property
    def corridor(self) -> float:
        """The usual width of a corridor, or 0 if no floor lies between walls."""
        return _narrow(self.spaces)

    @property
    def corridor_or_guess(self) -> float:
        return self.corridor or self._extent / 10
