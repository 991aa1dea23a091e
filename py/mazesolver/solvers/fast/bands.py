"""Equal neighbouring rows or columns of blocks are merged into one band, which makes wide corridors narrow.

The merged maze has lost its distances. But where it has no loops there is only one way through it, and the
shortest path along that way enters each band at its near edge, and goes no farther than it has to.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import compress, pairwise
from operator import ne, sub

from ...maze import Maze
from ..search import Search

_SAMPLE_ROWS = 12


def _lines(cells: bytes, width: int) -> list[bytes]:
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def _transposed(lines: Sequence[bytes]) -> list[bytes]:
    """The columns of rows, or the rows of columns."""
    cells, width = b"".join(lines), len(lines[0])
    return [cells[at::width] for at in range(width)]


def _merged(lines: Sequence[bytes]) -> tuple[list[bytes], list[int]]:
    """A line for each band; and where each band begins, and then where the last one ends."""
    firsts = [0, *compress(range(1, len(lines)), map(ne, lines, lines[1:]))]
    return [lines[first] for first in firsts], [*firsts, len(lines)]


def _repeated(lines: Sequence[bytes], edges: Sequence[int]) -> list[bytes]:
    return [line for line, band in zip(lines, pairwise(edges), strict=True) for _ in range(*band)]


def has_bands(maze: Maze) -> bool:
    """A guess from a sample, which can cost time and never the answer."""
    at = maze.rows // 2 * maze.cols
    sample = _lines(maze.cells[at : at + _SAMPLE_ROWS * maze.cols], maze.cols)
    return 3 * len(_merged(sample)[0]) <= 2 * len(sample)


class Bands:
    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        rows, self._row_edges = _merged(maze.grid.split(maze.cells))
        columns, self._col_edges = _merged(_transposed(rows))
        self.merged = Maze(len(rows), len(columns), "blocks", b"".join(_transposed(columns)))

    def merged_cell(self, cell: int) -> int:
        row, col = self._maze.position(cell)
        band = bisect_right(self._row_edges, row) - 1, bisect_right(self._col_edges, col) - 1
        return self.merged.index(*band)

    def widened(self, found: Search, start: int, goal: int) -> Search:
        def reached() -> bytes:
            columns = _transposed(_lines(bytes(found.reached()), self.merged.cols))
            return b"".join(_repeated(_transposed(_repeated(columns, self._col_edges)), self._row_edges))

        return Search(self._shortest_along(found.path, start, goal) if found.path else [], reached)

    def _shortest_along(self, way: Sequence[int], start: int, goal: int) -> list[int]:
        cols, narrow = self._maze.cols, self.merged.cols
        row_edges, col_edges = self._row_edges, self._col_edges
        steps = list(map(sub, way[1:], way))
        path, cell = [start], start
        for corner, step in compress(zip(way[1:], steps, strict=True), map(ne, steps, [*steps[1:], 0])):
            if step == narrow:
                move, end = cols, row_edges[corner // narrow] * cols + cell % cols
            elif step == -narrow:
                move, end = -cols, (row_edges[corner // narrow + 1] - 1) * cols + cell % cols
            else:
                move, end = step, cell - cell % cols + col_edges[corner % narrow + (step < 0)] - (step < 0)
            path += range(cell + move, end + move, move)
            cell = end
        for move, end in ((1, cell - cell % cols + goal % cols), (cols, goal)):
            move = move if end > cell else -move
            path += range(cell + move, end + move, move)
            cell = end
        return path
