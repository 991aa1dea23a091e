"""What a generator is given, and the two ways in which it hands back its work."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, count, groupby
from operator import add

from .. import lanes
from ..maze import Maze
from ..solvers.flood import Flood
from .chance import Random

Passage = tuple[int, int]
"""Two neighbours: the cell that the work comes from, and the cell that it goes to."""

FREE, TREE, FRONTIER, OUTSIDE = 0, 1, 2, 3

_STATE_OF_FLOOR = lanes.table(lambda floor: FREE if floor else OUTSIDE)


class Plot:
    """The cells to make a maze of, which are all one piece."""

    def __init__(self, bare: Maze) -> None:
        self.bare, self.grid = bare, bare.grid
        self.size = bare.floor.count(1)
        self.is_rectangle = bare.grid.is_square and self.size == bare.size

    def states(self) -> list[int]:
        """A list, which Python indexes faster than bytes."""
        return list(self.bare.floor.translate(_STATE_OF_FLOOR))

    def any_cell(self, random: Random) -> int:
        grid, floor = self.grid, self.bare.floor
        row = int(random() * grid.rows)
        cell = floor.find(1, grid.index(row, int(random() * grid.row_length(row))))
        return cell if cell >= 0 else floor.rindex(1)

    def layers(self, downwards: bool = True) -> Sequence[Sequence[int]]:
        """All the cells, in an order in which each but the first touches an earlier one.

        In a rectangle the layers are its rows or columns. Elsewhere they lie round the first cell.
        """
        size, cols = self.grid.size, self.grid.cols
        if self.is_rectangle and downwards:
            return [range(first, first + cols) for first in range(0, size, cols)]
        if self.is_rectangle:
            return [range(first, size, cols) for first in range(cols)]
        flood = Flood(self.bare)
        cells = flood.spread([self.bare.floor.index(1)])
        return [array("I", layer) for _, layer in groupby(cells, flood.moves.__getitem__)]

    @cached_property
    def walls(self) -> tuple["array[int]", "array[int]"]:
        """Each place for a wall, as its earlier cell in one array and its later cell in the other."""
        grid, cells = self.grid, range(self.grid.size)
        earlier, later = array("I"), array("I")
        for way in range(len(grid.letters)):
            by_kind = [steps[way] for steps in grid.steps]
            if max(by_kind) > 0:
                is_open = self.bare.exit_bits.translate(lanes.has(1 << way))
                chosen = lanes.both(is_open, grid.by_kind([step > 0 for step in by_kind]))
                earlier.extend(compress(cells, chosen))
                later.extend(compress(self._beyond(by_kind), chosen))
        return earlier, later

    def _beyond(self, step_by_kind: list[int]) -> Iterable[int]:
        """Each cell plus the step of its kind. Most directions have only one step, and need no look-up."""
        if len(distinct := set(step_by_kind) - {0}) == 1:
            return count(distinct.pop())
        return map(add, count(), map(step_by_kind.__getitem__, self.grid.kinds))


Carver = Callable[[Plot, Random], Iterator[Passage]]
"""Yields the passages of a spanning tree, and knows no grid."""

Builder = Callable[[bytearray, int, Random], Iterator[slice]]
"""Writes the cells of a rectangle with so many columns a line at a time, and yields each line when done."""
