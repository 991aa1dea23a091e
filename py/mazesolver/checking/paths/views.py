"""Other ways to show the same maze: in its other style, with a border, by its rooms alone, or turned over."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from ... import lanes
from ...maze import Maze, MazeError
from ...reshape import lattice_origin, to_blocks, to_walls
from ..answers.blocks import TELLING_WALLS
from ..answers.kinds import Drawing
from ..verdict import Verdict, start_of

_RIGHT_FOR_BOTTOM = lanes.table(lambda walls: (walls & 1) << 1 | (walls & 2) >> 1)


def in_other_style(maze: Maze) -> Maze | None:
    with suppress(MazeError):  # Not every maze converts.
        if not maze.has_costs and not _has_an_end_in_a_doorway(maze):
            other = to_walls(maze) if maze.style == "blocks" else to_blocks(maze)
            return other if other.has_ends else None
    return None


def _has_an_end_in_a_doorway(maze: Maze) -> bool:
    """With thin walls it would move to a room beside it, and a path to that room would pass for whole."""
    if maze.style != "blocks" or not (origin := lattice_origin(maze)):
        return False
    ends = map(maze.position, (start_of(maze), *maze.goals))
    inner = [(row, col) for row, col in ends if 0 < row < maze.rows - 1 and 0 < col < maze.cols - 1]
    return any((row - origin[0]) % 2 or (col - origin[1]) % 2 for row, col in inner)


def with_border(maze: Maze) -> Maze | None:
    """A program may put walls all round a maze. Where it has few of its own, they alone place the drawing."""
    with suppress(MazeError):  # It may be too large.
        if maze.style == "blocks" and not maze.has_costs and maze.cells.count(1) <= 4 * TELLING_WALLS:
            return bordered(maze)
    return None


def bordered(maze: Maze) -> Maze:
    rows = (maze.cells[at : at + maze.cols] for at in range(0, maze.size, maze.cols))
    cells = b"\1\1".join([b"\1" * (maze.cols + 1), *rows, b"\1" * (maze.cols + 1)])
    return with_ends_moved(maze, Maze(maze.rows + 2, maze.cols + 2, "blocks", cells), 1)


def with_ends_moved(old: Maze, new: Maze, by: int) -> Maze:
    start, *goals = ((row + by, col + by) for row, col in map(old.position, (start_of(old), *old.goals)))
    return new.with_ends(start, goals)


def turned_over(maze: Maze) -> Maze:
    """With each row as a column."""

    def turned(data: bytes) -> bytes:
        return b"".join(data[col :: maze.cols] for col in range(maze.cols))

    cells = turned(maze.cells).translate(_RIGHT_FOR_BOTTOM if maze.style == "walls" else None)
    start, *goals = (maze.position(end)[::-1] for end in (start_of(maze), *maze.goals))
    ground = maze.ground and turned(maze.ground)
    return Maze(maze.cols, maze.rows, maze.style, cells, ground=ground).with_ends(start, goals)


def rooms_of(drawing: Drawing) -> Drawing | None:
    """The same drawing with thin walls, and with the marks that are on rooms and never in a doorway."""
    maze = drawing.maze
    is_exact = maze.style == "blocks" and drawing.walls == maze.cells and maze.cells.count(1) >= TELLING_WALLS
    if not is_exact or not (origin := lattice_origin(maze)) or not (rooms := in_other_style(maze)):
        return None
    symbols, ends = {}, {start_of(maze), *maze.goals}
    for symbol, cells in drawing.symbols.items():
        places = [(row - origin[0], col - origin[1]) for row, col in map(maze.position, cells - ends)]
        if places and all(row % 2 == col % 2 == 0 for row, col in places):
            symbols[symbol] = {rooms.index(row // 2, col // 2) for row, col in places}
    return drawing._replace(maze=rooms, walls=rooms.exit_bits, symbols=symbols) if symbols else None


def carried_back(verdict: Verdict, drawn: Maze, maze: Maze) -> Verdict:
    """A verdict on another view of the maze, in the maze's own cells."""
    top, left = lattice_origin(to_blocks(maze)) or (1, 1)

    def own(cell: int) -> int:
        row, col = drawn.position(cell)
        if maze.style == drawn.style:
            return maze.index(min(max(row - 1, 0), maze.rows - 1), min(max(col - 1, 0), maze.cols - 1))
        if maze.style == "blocks":
            return maze.index(2 * row + top, 2 * col + left)
        return maze.index(max(0, (row - top) // 2), max(0, (col - left) // 2))

    def own_path(cells: Sequence[int]) -> tuple[int, ...]:
        path = list(dict.fromkeys(map(own, cells)))
        if drawn.style == "walls":  # The doorways between rooms are cells too.
            path[1:] = [cell for one, other in pairwise(path) for cell in ((one + other) // 2, other)]
        return tuple(path)

    how = "with a border" if drawn.style == maze.style else f"as {drawn.style}"
    note = f"The output shows the maze {how}, so positions and moves here count its cells."
    return replace(
        verdict,
        marks=tuple(dict.fromkeys(map(own, verdict.marks))),
        path=own_path(verdict.path),
        corrected=own_path(verdict.corrected),
        notes=(*verdict.notes, note),
    )
