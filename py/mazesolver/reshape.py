"""Blank mazes, resizing, and conversion between thin walls and blocks."""

from collections.abc import Callable

from . import lanes
from .maze import BOTTOM_WALL, RIGHT_WALL, SOLID, Maze, MazeError, Position, Style, check_size


def blank(rows: int, cols: int, style: Style = "walls", full: bool = False) -> Maze:
    """A maze with no walls or with every wall, and its ends in opposite corners."""
    check_size(rows, cols)
    fill = (SOLID if style == "blocks" else RIGHT_WALL | BOTTOM_WALL) if full else 0
    cells = bytearray([fill]) * (rows * cols)
    if style == "blocks":
        cells[0] = cells[-1] = 0
    return Maze(rows, cols, style, bytes(cells), 0, (rows * cols - 1,))


def resize(maze: Maze, rows: int, cols: int) -> Maze:
    """Crop or extend at the bottom and the right. New cells are open; an end that is cut off is dropped."""
    check_size(rows, cols)
    old = bytearray(maze.cells)
    if maze.style == "walls":  # The old border is no wall of the user's, and would seal off the new cells.
        edge = slice(maze.cols - 1, None, maze.cols)
        old[edge] = old[edge].translate(lanes.table(lambda cell: cell & ~RIGHT_WALL))
        old[-maze.cols :] = old[-maze.cols :].translate(lanes.table(lambda cell: cell & ~BOTTOM_WALL))
    kept = min(cols, maze.cols)
    starts = range(0, min(rows, maze.rows) * maze.cols, maze.cols)
    cells = b"".join(old[at : at + kept].ljust(cols, b"\0") for at in starts).ljust(rows * cols, b"\0")
    return _with_ends_of(maze, Maze(rows, cols, maze.style, cells), lambda row, col: (row, col))


def to_blocks(maze: Maze) -> Maze:
    """Give every wall and post a block of its own: r by c cells become 2r+1 by 2c+1 blocks."""
    if maze.style == "blocks":
        return maze
    rows, cols = 2 * maze.rows + 1, 2 * maze.cols + 1
    check_size(rows, cols)
    cells = bytearray([SOLID]) * (rows * cols)
    for grid, first in (
        (bytes(maze.size), cols + 1),
        (maze.cells.translate(lanes.has(RIGHT_WALL)), cols + 2),
        (maze.cells.translate(lanes.has(BOTTOM_WALL)), 2 * cols + 1),
    ):
        lanes.scatter(cells, grid, maze.cols, first, 2 * cols, 2)
    blocks = Maze(rows, cols, "blocks", bytes(cells))
    return _with_ends_of(maze, blocks, lambda row, col: (2 * row + 1, 2 * col + 1))


def lattice_origin(maze: Maze) -> Position | None:
    """Where the first room of a block maze is, if a solid post stands at every corner of every room."""
    if maze.rows < 2 or maze.cols < 2:
        return None
    for top, left in ((1, 1), (0, 0), (0, 1), (1, 0)):
        post_rows = range((1 - top) * maze.cols, maze.size, 2 * maze.cols)
        if not any(0 in maze.cells[at + 1 - left : at + maze.cols : 2] for at in post_rows):
            return top, left
    return None


def lattice_rooms(maze: Maze, origin: Position) -> Maze:
    """The thin-wall maze, without ends, that the blocks draw. A solid room becomes a sealed cell."""
    top, left = origin
    rows, cols = (maze.rows - top + 1) // 2, (maze.cols - left + 1) // 2

    def sample(first_row: int, first_col: int) -> bytes:
        starts = range(first_row * maze.cols, maze.size, 2 * maze.cols)
        lines = (maze.cells[at + first_col : at + maze.cols : 2].ljust(cols, b"\1") for at in starts)
        return b"".join(lines).ljust(rows * cols, b"\1")

    right, bottom = lanes.pack(sample(top, left + 1)), lanes.pack(sample(top + 1, left))
    if SOLID in (rooms := sample(top, left)):
        solid = lanes.pack(rooms)
        right, bottom = right | solid | solid >> 8, bottom | solid | solid >> 8 * cols
    return Maze(rows, cols, "walls", lanes.unpack(right | bottom << 1, rows * cols))


def to_walls(maze: Maze) -> Maze:
    """The inverse of `to_blocks`. An end in a doorway moves to the room beside it."""
    if maze.style == "walls":
        return maze
    origin = lattice_origin(maze)
    if origin is None:
        raise MazeError(
            "These blocks do not form a lattice, so thin walls cannot draw them: every second block of "
            "every second row must be solid. Keep this maze as blocks."
        )
    top, left = origin

    def room(row: int, col: int) -> Position:
        if (row - top) % 2 or (col - left) % 2:
            cell = maze.index(row, col)
            beside = maze.offsets("ULDR")[maze.exits[cell]]
            row, col = maze.position(cell + beside[0]) if beside else (row, col)
        return max(0, (row - top) // 2), max(0, (col - left) // 2)

    return _with_ends_of(maze, lattice_rooms(maze, origin), room)


def _with_ends_of(old: Maze, new: Maze, move: Callable[[int, int], Position]) -> Maze:
    start = None if old.start is None else move(*old.position(old.start))
    goals = (move(*old.position(goal)) for goal in old.goals)
    return new.with_ends(
        start if start and new.contains(*start) else None, (goal for goal in goals if new.contains(*goal))
    )
