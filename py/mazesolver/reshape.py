"""Blank mazes, resizing, and conversion between thin walls and blocks."""

from collections.abc import Callable
from dataclasses import replace

from . import lanes
from .maze import DOWN, RIGHT, SOLID, Maze, MazeError, Position, Style, check_size
from .shapes import ShapeName, grid_of


def blank(
    rows: int, cols: int = 1, style: Style = "walls", full: bool = False, shape: ShapeName = "square"
) -> Maze:
    """A maze with no walls or with every wall. Its ends are opposite corners, or the rim and the middle."""
    check_size(rows, cols, shape=shape)
    grid = grid_of(shape, rows, cols)
    start, goal = grid.default_ends
    cells = bytearray([(SOLID if style == "blocks" else grid.every_wall) if full else 0]) * grid.size
    if style == "blocks":
        cells[start] = cells[goal] = 0
    return Maze(rows, cols, style, bytes(cells), start, (goal,), shape)


def clear(maze: Maze) -> Maze:
    """Take away the walls. The outline, the costs and the ends stay."""
    return replace(maze, cells=bytes(maze.size))


def without_outline(maze: Maze) -> Maze:
    """A maze of blocks in which all that lay outside the outline is solid."""
    ground = maze.ground and maze.ground.replace(b"\0", b"\1")
    return replace(maze, cells=maze.floor.translate(lanes.IS_ZERO), ground=ground)


def resize(maze: Maze, rows: int, cols: int = 1) -> Maze:
    """Crop or extend at the bottom and the right, or at the rim.

    New cells are open, and an end that is cut off is dropped.
    """
    check_size(rows, cols, shape=maze.shape)
    old, new = maze.grid, grid_of(maze.shape, rows, cols)

    def fitted(data: bytes, fill: bytes) -> bytes:
        pairs = zip(old.split(data), map(new.row_length, range(rows)), strict=False)
        lines = (line[:length].ljust(length, fill) for line, length in pairs)
        return b"".join(lines).ljust(new.size, fill)

    cells = maze.cells
    if maze.style == "walls":  # The old border is no wall of the user's, and would seal off the new cells.
        cells = lanes.unpack(lanes.pack(cells) ^ lanes.pack(clear(maze).cells), maze.size)
    ground = maze.ground and fitted(maze.ground, b"\1")
    resized = replace(
        maze, rows=rows, cols=cols, cells=fitted(cells, b"\0"), ground=ground, start=None, goals=()
    )
    return _with_ends_of(maze, resized, lambda row, col: (row, col))


def with_edits(maze: Maze, before: Maze, after: Maze) -> Maze | None:
    """`maze` with the changes that made `after` of `before`. None if it is not of their size and style."""
    if len({(each.dimensions, each.style, each.shape) for each in (maze, before, after)}) > 1:
        return None

    def merged(new: bytes, old: bytes, edited: bytes, is_bits: bool) -> bytearray:
        changed = lanes.pack(old) ^ lanes.pack(edited)
        if not is_bits:
            changed = lanes.pack(lanes.unpack(changed, maze.size).translate(lanes.has(255))) * 255
        return bytearray(lanes.unpack(lanes.pack(new) & ~changed | lanes.pack(edited) & changed, maze.size))

    plain = b"\1" * maze.size
    cells = merged(maze.cells, before.cells, after.cells, is_bits=True)
    ground = merged(maze.ground or plain, before.ground or plain, after.ground or plain, is_bits=False)
    start = maze.start if after.start == before.start else after.start
    goals = maze.goals if after.goals == before.goals else after.goals
    for end in goals if start is None else (start, *goals):  # An end makes floor of the cell that it is on.
        ground[end] = ground[end] or 1
        if maze.style == "blocks":
            cells[end] = 0
    return replace(
        maze, cells=bytes(cells), ground=bytes(ground), start=start, goals=goals, diagonal=after.diagonal
    )


def block_of(maze: Maze, cell: int) -> int:
    """The block that stands for a cell in `to_blocks(maze)`."""
    row, col = divmod(cell, maze.cols)
    return (2 * row + 1) * (2 * maze.cols + 1) + 2 * col + 1


def to_blocks(maze: Maze) -> Maze:
    """Give every wall and post a block of its own: r by c cells become 2r+1 by 2c+1 blocks.

    A room keeps its cost, and a doorway costs 1.
    """
    if maze.style == "blocks":
        return maze
    if not maze.grid.is_square:
        raise MazeError(f"Only a square maze can be drawn in blocks, and this one is {maze.shape}.")
    rows, cols = 2 * maze.rows + 1, 2 * maze.cols + 1
    check_size(rows, cols)

    def spread(fill: int, *grids: tuple[bytes, int]) -> bytes:
        blocks = bytearray([fill]) * (rows * cols)
        for grid, from_room in grids:
            lanes.scatter(blocks, grid, maze.cols, cols + 1 + from_room, 2 * cols, 2)
        return bytes(blocks)

    right, below = (maze.exit_bits.translate(lanes.lacks(side)) for side in (RIGHT, DOWN))
    cells = spread(SOLID, (maze.floor.translate(lanes.IS_ZERO), 0), (right, 1), (below, cols))
    ground = None
    if maze.ground:  # The outline takes in the eight blocks round each room.
        rooms = lanes.pack(spread(0, (maze.floor, 0)))
        wide = rooms | rooms << 8 | rooms >> 8
        around = (wide | wide << 8 * cols | wide >> 8 * cols) ^ rooms
        ground = lanes.unpack(around | lanes.pack(spread(0, (maze.ground, 0))), rows * cols)
    blocks = Maze(rows, cols, "blocks", cells, ground=ground, diagonal=maze.diagonal)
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

    def every_second_row(first: int) -> bytes:
        """With two blocks for each room. Where the maze ends short of that, they are solid."""
        starts = range(first * maze.cols, maze.size, 2 * maze.cols)
        lines = [maze.cells[at + left : at + maze.cols] for at in starts]
        return (b"\1" * (2 * cols - maze.cols + left)).join(lines).ljust(2 * rows * cols, b"\1")

    level = every_second_row(top)
    right, bottom = lanes.pack(level[1::2]), lanes.pack(every_second_row(top + 1)[::2])
    if SOLID in (rooms := level[::2]):
        solid = lanes.pack(rooms)
        right, bottom = right | solid | solid >> 8, bottom | solid | solid >> 8 * cols
    return Maze(rows, cols, "walls", lanes.unpack(right | bottom << 1, rows * cols))


def to_walls(maze: Maze) -> Maze:
    """The inverse of `to_blocks`. An end in a doorway moves to the room beside it."""
    if maze.style == "walls":
        return maze
    ground, diagonal = maze.ground, maze.diagonal
    if not maze.is_plain:
        maze = replace(maze, cells=maze.floor.translate(lanes.IS_ZERO), ground=None, diagonal=False)
    origin = lattice_origin(maze)
    if origin is None:
        raise MazeError(
            "These blocks do not form a lattice, so thin walls cannot draw them: every second block of "
            "every second row must be solid. Keep this maze as blocks."
        )
    top, left = origin
    if ground and _has_costly_doorway(maze, ground, origin):
        raise MazeError(
            "Some doorways between these rooms cost more than 1, and a gap in a thin wall has no cost. "
            "Make them plain floor, or keep this maze as blocks."
        )

    def room(row: int, col: int) -> Position:
        if (row - top) % 2 or (col - left) % 2:
            cell = maze.index(row, col)
            beside = maze.offsets("ULDR")[maze.exits[cell]]
            row, col = maze.position(cell + beside[0]) if beside else (row, col)
        return max(0, (row - top) // 2), max(0, (col - left) // 2)

    rooms = lattice_rooms(maze, origin)
    if ground or diagonal:
        ground = _of_rooms(ground, maze.cols, origin, rooms.rows, rooms.cols)
        rooms = replace(rooms, ground=ground, diagonal=diagonal)
    return _with_ends_of(maze, rooms, room)


def _has_costly_doorway(maze: Maze, ground: bytes, origin: Position) -> bool:
    open_costs = lanes.unpack(lanes.pack(ground) & lanes.pack(maze.floor) * 255, maze.size)
    for row in range(maze.rows):
        first_doorway = (row + sum(origin) + 1) % 2  # They lie as the dark squares of a chessboard do.
        if max(open_costs[row * maze.cols + first_doorway : (row + 1) * maze.cols : 2]) > 1:
            return True
    return False


def rooms_within(maze: Maze) -> tuple[int, int, bytes | None]:
    """The rows, columns and ground to generate a maze with, so that it covers what this one does."""
    if maze.style == "walls":
        return maze.rows, maze.cols, maze.ground
    rows, cols = (maze.rows - 1) // 2, (maze.cols - 1) // 2
    if not rows or not cols:
        raise MazeError("A maze of blocks needs at least 3 rows and 3 columns to hold a room.")
    return rows, cols, _of_rooms(maze.ground, maze.cols, (1, 1), rows, cols)


def _of_rooms(ground: bytes | None, width: int, origin: Position, rows: int, cols: int) -> bytes | None:
    firsts = ((origin[0] + 2 * row) * width + origin[1] for row in range(rows))
    return ground and b"".join(ground[first : first + 2 * cols - 1 : 2] for first in firsts)


def _with_ends_of(old: Maze, new: Maze, move: Callable[[int, int], Position]) -> Maze:
    def fits(position: Position) -> bool:
        return new.contains(*position) and not new.is_solid(new.index(*position))

    start = None if old.start is None else move(*old.position(old.start))
    goals = (move(*old.position(goal)) for goal in old.goals)
    return new.with_ends(start if start and fits(start) else None, [goal for goal in goals if fits(goal)])
