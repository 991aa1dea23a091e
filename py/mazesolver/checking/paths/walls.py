"""Compare the walls and the ends of a drawing with those of the maze."""

from collections.abc import Set
from itertools import compress
from operator import ne

from ... import lanes
from ...maze import DOWN, LEFT, RIGHT, UP, Maze
from ..answers.kinds import Drawing
from ..verdict import Fault, Verdict, finish_of, start_of, wrong

_SIDES = {UP: "above", RIGHT: "to the right of", DOWN: "below", LEFT: "to the left of"}


def walls_of(maze: Maze) -> bytes:
    return maze.exit_bits if maze.style == "walls" else maze.floor.translate(lanes.IS_ZERO)


def other_walls(drawing: Drawing, path: Set[int]) -> Verdict | None:
    """Where a cell of `path` hides a block, the fault is the path's."""
    maze, real = drawing.maze, walls_of(drawing.maze)
    if drawing.walls == real:
        return None
    hidden = path if maze.style == "blocks" else set()
    differing = sorted(set(compress(range(maze.size), map(ne, drawing.walls, real))) - hidden)
    if not differing:
        return None
    cell = differing[0]
    where, is_extra = "at", not real[cell]
    if maze.style == "walls":
        side = next(side for side in _SIDES if side & (drawing.walls[cell] ^ real[cell]))
        where, is_extra = _SIDES[side], bool(real[cell] & side)
    what = f"{'there is an extra wall' if is_extra else 'a wall is missing'} {where} {maze.describe(cell)}"
    message = f"The walls differ from the maze's: {what}. Check how the maze is read and printed."
    return wrong("walls-differ", message, differing)


def other_ends(drawing: Drawing) -> Verdict | None:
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
