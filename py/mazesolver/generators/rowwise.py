"""Generators that settle one row after another: binary tree, sidewinder and Eller."""

from collections.abc import Iterator

from .. import lanes, progress
from ..maze import BOTTOM_WALL, RIGHT_WALL
from .chance import Random, coins

_ONE_WALL = lanes.table(lambda heads: RIGHT_WALL if heads else BOTTOM_WALL)


def binary_tree(rows: int, cols: int, random: Random) -> bytes:
    """Each cell opens to the right or downwards, on the toss of a coin."""
    cells = bytearray()
    for _ in _row_starts(rows - 1, cols):
        cells += coins(random, cols - 1).translate(_ONE_WALL)
        cells.append(RIGHT_WALL)
    return bytes(cells) + bytes(cols)


def sidewinder(rows: int, cols: int, random: Random) -> bytes:
    """Cut each row into runs, and open one cell of each run downwards."""
    cells = bytearray([BOTTOM_WALL]) * (rows * cols)
    for first in _row_starts(rows - 1, cols):
        for run in coins(random, cols - 1).split(b"\1"):
            length = len(run) + 1
            cells[first + int(random() * length)] = 0
            first += length
            cells[first - 1] |= RIGHT_WALL
    return bytes(cells)


def eller(rows: int, cols: int, random: Random) -> bytes:
    """Join neighbours of different sets at random, and carry at least one cell of each set down a row.

    The columns of each set form a ring, in order. Passages cannot cross, so two neighbours are in one set
    only when one follows the other in its ring, and joining or leaving a set takes constant time.
    """
    cells = bytearray([RIGHT_WALL]) * (rows * cols)
    before, after = list(range(cols)), list(range(cols))
    for first in _row_starts(rows, cols):
        last_row = first + cols == len(cells)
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
    return bytes(cells)


def _row_starts(rows: int, cols: int) -> Iterator[int]:
    for first in range(0, rows * cols, cols):
        if first % progress.STRIDE < cols:
            progress.report("Generating", first, rows * cols)
        yield first
