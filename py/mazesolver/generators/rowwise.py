"""Generators that settle one row of a rectangle after another: binary tree, sidewinder and Eller."""

from collections.abc import Iterator

from .. import lanes, progress
from ..maze import BOTTOM_WALL, RIGHT_WALL
from .chance import Random, coins

_ONE_WALL = lanes.table(lambda heads: RIGHT_WALL if heads else BOTTOM_WALL)


def binary_tree(cells: bytearray, cols: int, random: Random) -> Iterator[slice]:
    """Each cell opens to the right or downwards, on the toss of a coin."""
    for row in _rows(len(cells) - cols, cols):
        cells[row] = coins(random, cols - 1).translate(_ONE_WALL) + bytes([RIGHT_WALL])
        yield row
    cells[-cols:] = bytes(cols)
    yield slice(-cols, None)


def sidewinder(cells: bytearray, cols: int, random: Random) -> Iterator[slice]:
    """Cut each row into runs, and open one cell of each run downwards."""
    corridor = bytes([BOTTOM_WALL]) * cols
    for row in _rows(len(cells) - cols, cols):
        cells[row], first = corridor, row.start
        for run in coins(random, cols - 1).split(b"\1"):
            length = len(run) + 1
            cells[first + int(random() * length)] = 0
            first += length
            cells[first - 1] |= RIGHT_WALL
        yield row
    cells[-cols:] = corridor
    yield slice(-cols, None)


def eller(cells: bytearray, cols: int, random: Random) -> Iterator[slice]:
    """Join neighbours of different sets at random, and carry at least one cell of each set down a row.

    The columns of each set form a ring, in order. Passages cannot cross, so two neighbours are in one set
    only when one follows the other in its ring, and joining or leaving a set takes constant time.
    """
    before, after, all_walled = list(range(cols)), list(range(cols)), bytes([RIGHT_WALL]) * cols
    for row in _rows(len(cells), cols):
        cells[row], first, last_row = all_walled, row.start, row.stop == len(cells)
        for col in range(cols):
            if col + 1 < cols and after[col] != col + 1 and (last_row or random() < 0.5):
                tail, head = before[col + 1], after[col]
                after[tail], before[head] = head, tail
                after[col], before[col + 1] = col + 1, col
                cells[first + col] = 0
            if after[col] != col and random() < 0.5:
                after[before[col]], before[after[col]] = after[col], before[col]
                before[col] = after[col] = col
                cells[first + col] |= BOTTOM_WALL
        yield row


def _rows(size: int, cols: int) -> Iterator[slice]:
    for first in range(0, size, cols):
        if first % progress.STRIDE < cols:
            progress.report("Generating", first, size)
        yield slice(first, first + cols)
