"""Fills the tips of all dead ends at once, a round at a time, on integers with a bit for each cell."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ... import lanes
from ...maze import BOTTOM_WALL, RIGHT_WALL, Maze

_ROUNDS_A_BATCH = 6
_WORTHWHILE_SHARE = 0.02  # A batch takes about as long as searching this much of the maze.

StepTable = tuple[tuple[int, ...], ...]


class ExitTable(NamedTuple):
    """All that a search needs of a maze: see `Maze.exits` and `Maze.offsets`."""

    exits: bytes
    offsets: StepTable


def without_short_dead_ends(maze: Maze, ends: Iterable[int]) -> tuple[ExitTable, Callable[[], int]]:
    """A thin-wall maze with the same routes between its ends, and a way to get the filled cells as lanes."""
    size, cols = maze.size, maze.cols

    def as_lanes(bits: int) -> int:
        return lanes.pack(lanes.from_digits(f"{bits:0{size}b}".encode()))

    marks = bytearray((size + 7) // 8)
    for end in ends:
        marks[size - 1 - end >> 3] |= 1 << (size - 1 - end & 7)
    kept = lanes.pack(marks)
    # The cells with an exit on each side. The first cell is the highest bit, so `>> 1` moves right.
    right, down = (
        int(maze.cells.translate(lanes.digit_lacks(wall)), 2) for wall in (RIGHT_WALL, BOTTOM_WALL)
    )
    left, up = right >> 1, down >> cols
    passable, before, after = right | left | down | up, 2 * size, size
    while before - after > _WORTHWHILE_SHARE * size:
        # An exit stays if its cell has another. Taking the sides in turn lets a round go round a corner.
        for _ in range(_ROUNDS_A_BATCH):
            others = down | up | kept
            right &= left | others
            left = right >> 1 & (right | others)
            right = left << 1
            others = right | left | kept
            down &= up | others
            up = down >> cols & (down | others)
            down = up << cols
        before, after = after, (right | down).bit_count()
    across, along = as_lanes(right), as_lanes(down)
    exits = lanes.unpack(along << 8 * cols | across << 1 | along << 2 | across << 8 + 3, size)
    offsets = tuple(tuple(filter(None, steps)) for steps in maze.grid.number_exits(exits)[1])
    return ExitTable(exits, offsets), lambda: as_lanes(passable & ~(right | left | down | up))
