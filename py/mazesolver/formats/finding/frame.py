"""The lines of numbers above and below a block. They are its size and its ends, if they fit."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ..text import Text
from .lines import Line, Number
from .named_ends import Ends, Pair

_REACH = 12
"""How many lines a header may stand above its maze, with comments between."""


class Size(NamedTuple):
    rows: Number
    cols: Number
    ends: Ends
    """What the numbers after the size give."""

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.value, self.cols.value

    @property
    def is_column_first(self) -> bool:
        return (self.cols.span or ()) < (self.rows.span or ())


class Frame(NamedTuple):
    above: list[list[Number]]
    below: list[list[Number]]

    @classmethod
    def of(cls, text: Text, above: list[Line], below: list[Line]) -> "Frame":
        shown_above, shown_below = ([line for line in side if not line.is_blank] for side in (above, below))
        header = (line.numbers(text) for line in shown_above[-_REACH:])
        trailer = (line.numbers(text) for line in shown_below[:5])
        return cls(
            [numbers for numbers in header if numbers and not _is_numbering(numbers)],
            list(takewhile(bool, trailer)),
        )

    @property
    def has_three_pairs(self) -> bool:
        """As the course's files do. All six numbers may be on one line."""
        counts = list(map(len, self.above))
        return counts[-3:] == [2, 2, 2] or counts[-1:] == [6]

    def sizes(self) -> Iterator[Size]:
        """Each way to take a size: from any line of the header on, in either order, or as a square's side."""
        for first, line in enumerate(self.above):
            numbers = [number for each in self.above[first:] for number in each]
            if len(numbers) > 1:
                ends = self._ends(numbers[2:])
                yield Size(numbers[0], numbers[1], ends)
                yield Size(numbers[1], numbers[0], ends)
            if len(line) == 1 and line[0].value > 1:
                yield Size(line[0], line[0], self._ends(numbers[1:]))

    def ends_alone(self) -> Ends:
        """Without a size, only two positions together are ends."""
        above = [number for line in self.above for number in line]
        ends = self._ends(above if len(above) == 4 else [])
        return ends if len(above) in (0, 4) else Ends()

    def _ends(self, above: list[Number]) -> Ends:
        counts = list(map(len, self.below))
        lines = 1
        if counts[:2] == [2, 2]:
            lines = 2
        elif counts == [1, 1, 1, 1]:
            lines = 4
        numbers = above or [number for line in self.below[:lines] for number in line]
        if len(numbers) == 4:
            return Ends(Pair(numbers[0], numbers[1]), [Pair(numbers[2], numbers[3])], are_bare=True)
        return Ends(None, [Pair(above[0], above[1])], are_bare=True) if len(above) == 2 else Ends()


def _is_numbering(numbers: list[Number]) -> bool:
    """A line such as 0,1,2,3 numbers the columns."""
    return len(numbers) > 2 and all(number.value == at for at, number in enumerate(numbers))
