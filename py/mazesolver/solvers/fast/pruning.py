"""Fills the tips of all dead ends at once, a round at a time, on integers with a bit for each cell."""

from collections.abc import Callable, Iterable

from ... import lanes
from ...maze import BOTTOM_WALL, RIGHT_WALL, Maze

_ROUNDS_A_BATCH = 8
_WORTHWHILE_SHARE = 0.03  # A batch takes about as long as searching this much of the maze.
_WALLS_OF_OPENINGS = lanes.table(lambda openings: ~openings & (RIGHT_WALL | BOTTOM_WALL))


def without_short_dead_ends(maze: Maze, ends: Iterable[int]) -> tuple[Maze, Callable[[], bytes]]:
    """A thin-wall maze with the same routes between its ends, and a way to get the cells that were filled."""
    size, cols = maze.size, maze.cols

    def open_sides(wall: int) -> int:
        """The first cell is the highest bit, so `>> 1` moves right."""
        return int(maze.cells.translate(lanes.digit_lacks(wall)), 2)

    def flags(bits: int) -> bytes:
        return lanes.from_digits(f"{bits:0{size}b}".encode())

    marks = bytearray((size + 7) // 8)
    for end in ends:
        marks[size - 1 - end >> 3] |= 1 << (size - 1 - end & 7)
    kept = lanes.pack(marks)
    right, down = open_sides(RIGHT_WALL), open_sides(BOTTOM_WALL)
    passable = live = right | right >> 1 | down | down >> cols
    before, after = 2 * size, size
    while before - after > _WORTHWHILE_SHARE * size:
        for _ in range(_ROUNDS_A_BATCH):
            left, up = right >> 1, down >> cols
            live = right & left | down & up | (right | left) & (down | up) | kept
            right &= live & live << 1
            down &= live & live << cols
        before, after = after, live.bit_count()
    openings = lanes.unpack(lanes.pack(flags(right)) | lanes.pack(flags(down)) << 1, size)
    cells = openings.translate(_WALLS_OF_OPENINGS)
    return Maze(maze.rows, cols, "walls", cells), lambda: flags(passable & ~live)
