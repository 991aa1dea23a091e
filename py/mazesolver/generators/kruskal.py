"""Kruskal's algorithm: visit the walls in random order, and remove each one that parts two trees."""

from array import array

from .. import progress
from ..maze import BOTTOM_WALL, RIGHT_WALL
from .chance import Random, take


def kruskal(rows: int, cols: int, random: Random) -> bytes:
    size = rows * cols
    cells = bytearray([RIGHT_WALL | BOTTOM_WALL]) * size
    leader = array("I", range(size))

    def find(cell: int) -> int:
        while (above := leader[cell]) != cell:
            leader[cell] = cell = leader[above]  # Halve the way for the next search.
        return cell

    # Wall n is right of cell n, and wall size + n is below it.
    walls = array("I", range(2 * size - cols))
    del walls[cols - 1 : size : cols]
    total = len(walls)
    for done in range(total):
        if not done % progress.STRIDE:
            progress.report("Generating", done, total)
        wall = take(random, walls)
        cell, step, bit = (wall, 1, RIGHT_WALL) if wall < size else (wall - size, cols, BOTTOM_WALL)
        one, other = find(cell), find(cell + step)
        if one != other:
            leader[one] = other
            cells[cell] ^= bit
    return bytes(cells)
