"""Other ways to show the same maze: with a border more or less, turned over, or by its rooms alone."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ...maze import Maze, MazeError, Position
from ...reshape import lattice_origin, to_blocks, to_walls
from ..verdict import start_of
from .blocks import TELLING_WALLS, find_block_drawings
from .kinds import Hints, Printout


def with_margin(lines: Sequence[str], maze: Maze, hints: Hints, margin: int) -> Iterator[Printout]:
    """A program may put walls all round a maze of blocks, a margin of 1, or leave its border out: -1."""
    rows = [b"\1" + maze.cells[at : at + maze.cols] + b"\1" for at in range(0, maze.size, maze.cols)]
    rows = [b"\1" * len(rows[0]), *rows, b"\1" * len(rows[0])]
    if margin < 0:
        rows = [row[2:-2] for row in rows[2:-2]]
    for drawing in _exact_drawings(lines, rows, maze, hints, lambda row, col: (row + margin, col + margin)):
        symbols = {
            symbol: {maze.index(row - margin, col - margin) for row, col in map(drawing.maze.position, cells)}
            for symbol, cells in drawing.symbols.items()
        }
        yield replace(drawing, maze=maze, rows=maze.rows, cols=maze.cols, walls=maze.cells, symbols=symbols)


def turned_over(lines: Sequence[str], maze: Maze, hints: Hints) -> Iterator[Printout]:
    """Drawings that have each row of a maze of blocks as a column."""
    columns = [maze.cells[col :: maze.cols] for col in range(maze.cols)]
    for drawing in _exact_drawings(lines, columns, maze, hints, lambda row, col: (col, row)):
        if maze.cells.count(1) >= TELLING_WALLS:
            yield replace(drawing, maze=maze)


def _exact_drawings(
    lines: Sequence[str], rows: list[bytes], maze: Maze, hints: Hints, moved: Callable[[int, int], Position]
) -> Iterator[Printout]:
    start, *goals = (moved(*maze.position(end)) for end in (start_of(maze), *maze.goals))
    with suppress(MazeError):  # The view may be too large, or lack an end.
        cols = max(map(len, rows), default=0)
        view = Maze(len(rows), cols, "blocks", b"".join(rows)).with_ends(start, goals)
        yield from (each for each in find_block_drawings(lines, view, hints) if each.walls == view.cells)


def in_other_style(maze: Maze) -> Maze | None:
    with suppress(MazeError):  # Not every maze converts.
        if not maze.has_costs:
            return to_walls(maze) if maze.style == "blocks" else to_blocks(maze)
    return None


def rooms_of(drawing: Printout) -> Printout | None:
    """The same drawing with thin walls, if it marks the rooms between the blocks and not their doorways."""
    maze = drawing.maze
    is_exact = maze.style == "blocks" and drawing.walls == maze.cells and maze.cells.count(1) >= TELLING_WALLS
    if not is_exact or not (origin := lattice_origin(maze)):
        return None
    ends, symbols, is_marked = {start_of(maze), *maze.goals}, {}, False
    floor = None if drawing.shows_floor else max(drawing.symbols.values(), key=len, default=None)
    for symbol, cells in drawing.symbols.items():
        places = ((row - origin[0], col - origin[1]) for row, col in map(maze.position, cells))
        symbols[symbol] = [(row // 2, col // 2) for row, col in places if row % 2 == col % 2 == 0]
        if cells is not floor and symbols[symbol] and not cells <= ends:
            if len(symbols[symbol]) < len(cells):
                return None
            is_marked = True
    if not is_marked or not (rooms := in_other_style(maze)):
        return None
    shown = {symbol: {rooms.index(*at) for at in places} for symbol, places in symbols.items() if places}
    return Printout(rooms, drawing.lines, rooms.rows, rooms.cols, rooms.exit_bits, shown, drawing.shows_floor)
