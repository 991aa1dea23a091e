"""Compare the walls and the ends of a drawing with those of the maze."""

from collections.abc import Set
from itertools import compress
from operator import ne

from ... import lanes
from ...maze import DOWN, LEFT, RIGHT, UP, Maze, counted
from ..answers.kinds import Printout
from ..answers.thin_walls import PARTLY
from ..verdict import Fault, Verdict, finish_of, start_of, wrong

_SIDES = {UP: "above", RIGHT: "to the right of", DOWN: "below", LEFT: "to the left of"}
_TRANSPOSED = lanes.table(
    lambda exits: sum(
        to for side, to in ((UP, LEFT), (LEFT, UP), (RIGHT, DOWN), (DOWN, RIGHT)) if exits & side
    )
)


def other_size(drawing: Printout) -> Verdict | None:
    maze = drawing.maze
    if drawing.walls != _walls_of(maze) and _is_transposed(drawing):
        return wrong("swapped", "Rows and columns are swapped: each row of the maze is printed as a column.")
    if (drawing.rows, drawing.cols) == (maze.rows, maze.cols):
        return None
    message = (
        f"The drawing has {counted(drawing.rows, 'row')} and {counted(drawing.cols, 'column')}, "
        f"but the maze has {counted(maze.rows, 'row')} and {counted(maze.cols, 'column')}."
    )
    if (drawing.cols, drawing.rows) == (maze.rows, maze.cols):
        return wrong("swapped", f"Rows and columns are swapped. {message}")
    return wrong("wrong-size", f"{message} Check that it is the output for this maze, and all of it.")


def other_walls(drawing: Printout, path: Set[int]) -> Verdict | None:
    """Where a cell of `path` hides a block, the fault is the path's."""
    maze, real = drawing.maze, _walls_of(drawing.maze)
    if drawing.walls == real:
        return None
    hidden = path if maze.style == "blocks" else set()
    differing = [
        cell for cell in compress(range(maze.size), map(ne, drawing.walls, real)) if cell not in hidden
    ]
    if not differing:
        return None
    message = f"The walls differ from the maze's: {_difference(drawing, differing[0])}."
    return wrong("walls-differ", f"{message} Check how the maze is read and printed.", differing)


def other_ends(drawing: Printout) -> Verdict | None:
    """A lone S, E or F that is on neither end."""
    maze, start = drawing.maze, start_of(drawing.maze)
    ends: list[tuple[Fault, str, str, set[int], str]] = [
        ("wrong-start", "start", "S", {start}, f"the start is at {maze.describe(start)}"),
        ("wrong-end", "finish", "EF", set(maze.goals), finish_of(maze)),
    ]
    for fault, name, letters, real, truth in ends:
        cells = [cell for letter in letters for cell in drawing.symbols.get(letter, ())]
        if len(cells) == 1 and cells[0] not in (start, *maze.goals):
            message = f"The {name} is drawn at {maze.describe(cells[0])}, but {truth}."
            if maze.position(cells[0])[::-1] in map(maze.position, real):
                return wrong("swapped", f"Rows and columns are swapped. {message}", cells)
            return wrong(fault, message, cells)
    return None


def _walls_of(maze: Maze) -> bytes:
    return maze.exit_bits if maze.style == "walls" else maze.floor.translate(lanes.IS_ZERO)


def _is_transposed(drawing: Printout) -> bool:
    maze = drawing.maze
    real = _walls_of(maze).translate(_TRANSPOSED if maze.style == "walls" else None)
    turned = b"".join(real[col :: maze.cols] for col in range(maze.cols))
    return (drawing.cols, drawing.rows, drawing.walls) == (maze.rows, maze.cols, turned)


def _difference(drawing: Printout, cell: int) -> str:
    maze = drawing.maze
    if maze.style == "blocks":
        where, is_extra = "at", bool(drawing.walls[cell])
    else:
        changed = drawing.walls[cell] ^ maze.exit_bits[cell]
        side = next(side for side in _SIDES if changed & (side | side * PARTLY))
        where, is_extra = _SIDES[side], bool(maze.exit_bits[cell] & side)
    return f"{'there is an extra wall' if is_extra else 'a wall is missing'} {where} {maze.describe(cell)}"
