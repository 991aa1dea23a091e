"""A generation as a list of walls toggled, which plays backwards as easily as forwards."""

from array import array
from itertools import compress
from operator import ne

from ..maze import SOLID, Maze, MazeError
from ..reshape import block_of, to_blocks
from .plot import Passage


class GenerationSteps:
    """From `first`, step n does `cells[changed[n]] ^= bits[n]`, working from `origin[n]` to `focus[n]`."""

    first: Maze

    def __init__(self, most_cells: int) -> None:
        self._most_cells = most_cells
        self.changed, self.origin, self.focus, self.bits = array("I"), array("I"), array("I"), bytearray()

    def begin(self, first: Maze) -> None:
        if first.size > self._most_cells:
            raise MazeError(
                f"A maze of more than {self._most_cells:,} cells is too large to watch being made."
            )
        self.first, self._cells = first, bytearray(first.cells)

    def add(self, passage: Passage) -> Passage:
        cell, bit = self.first.grid.wall(*passage)
        self._cells[cell] ^= bit
        self.changed.append(cell)
        self.bits.append(bit)
        self.origin.append(passage[0])
        self.focus.append(passage[1])
        return passage

    def catch_up(self, cells: bytes | bytearray, part: slice = slice(None)) -> None:
        """Add a step for each wall of `part` in which `cells` differs from what has been recorded."""
        grid, numbers = self.first.grid, range(len(cells))[part]
        for cell in compress(numbers, map(ne, self._cells[part], cells[part])):
            for step, (to_owner, bit) in grid.walls_by_step[grid.kinds[cell]].items():
                if not to_owner and bit & (self._cells[cell] ^ cells[cell]):
                    self.add((cell + step, cell))

    def in_blocks(self) -> None:
        """Retell the steps on the grid of blocks, where each opens or fills a doorway."""
        rooms, self.first = self.first, to_blocks(self.first)
        self.origin, self.focus = (
            array("I", [block_of(rooms, cell) for cell in cells]) for cells in (self.origin, self.focus)
        )
        self.changed = array("I", [(a + b) // 2 for a, b in zip(self.origin, self.focus, strict=True)])
        self.bits = bytearray([SOLID]) * len(self.changed)
