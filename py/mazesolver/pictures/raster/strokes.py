"""What a sample of rows and columns says about a drawing: where its ink lies and how wide things are."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from .blobs import RUN
from .planes import Plane

InkSpan = tuple[int, int]

_GOLDEN = 0.6180339887
_LINES, _ENOUGH_RUNS = 300, 20_000
_ALIKE = 0.4  # Lengths within this share of each other cross the same kind of stroke.


def scattered(count: int, wanted: int) -> list[int]:
    """Numbers below `count`, spread evenly from the first few on, and in step with no grid."""
    return list(dict.fromkeys(int((0.5 + turn * _GOLDEN) % 1 * count) for turn in range(wanted)))


def scanlines(plane: Plane, wanted: int) -> Iterator[bytes]:
    yield from map(plane.row, scattered(plane.height, wanted))
    yield from map(plane.column, scattered(plane.width, wanted))


def quantile(values: Sequence[int], share: float) -> int:
    return sorted(values)[int(share * len(values))] if values else 0


def _spans(line: Callable[[int], bytes], count: int) -> list[list[InkSpan]]:
    lines, runs = [], 0
    for number in scattered(count, _LINES):
        lines.append([match.span() for match in RUN.finditer(line(number))])
        runs += len(lines[-1])
        if runs > _ENOUGH_RUNS:
            break
    return lines


def _narrow(lengths: list[int]) -> float:
    """The mean of the shortest lengths that are common: those across a stroke, not along it."""
    counts = Counter(lengths)
    if not counts:
        return 0
    # Specks are many but short, so the first estimate counts pixels, not runs.
    ordered = sorted(counts)
    pixels = list(accumulate(length * counts[length] for length in ordered))
    rough = ordered[bisect_left(pixels, pixels[-1] / 8)]
    short = quantile([length for length in lengths if 3 * length >= rough], 0.25)
    near = [length for length in lengths if abs(length - short) <= max(_ALIKE * short, 1)]
    return sum(near) / len(near)


@dataclass(frozen=True)
class Strokes:
    """The runs of ink along some rows and some columns."""

    in_rows: list[list[InkSpan]]
    in_columns: list[list[InkSpan]]
    extent: int

    @staticmethod
    def of(ink: Plane) -> "Strokes":
        return Strokes(_spans(ink.row, ink.height), _spans(ink.column, ink.width), ink.box.extent)

    @cached_property
    def wall(self) -> float:
        """The usual thickness of a wall."""
        lengths = [stop - start for line in self.in_rows + self.in_columns for start, stop in line]
        short = quantile(lengths, 0.4)
        return _narrow([length for length in lengths if length <= 4 * short])

    @cached_property
    def spaces(self) -> list[int]:
        """The length of each stretch of floor between two walls."""
        lines = self.in_rows + self.in_columns
        return [after[0] - before[1] for line in lines for before, after in pairwise(line)]

    @cached_property
    def corridor(self) -> float:
        """The usual width of a corridor, or 0 if no floor lies between walls."""
        return _narrow(self.spaces)

    @property
    def corridor_or_guess(self) -> float:
        return self.corridor or self.extent / 10
