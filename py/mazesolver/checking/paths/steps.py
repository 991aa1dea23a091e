"""Judge a path that is given in order, as (row, column) pairs."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from operator import index, sub
from typing import Any, TypeGuard

from ...maze import Maze, Position
from ..verdict import Fault, Verdict, right, start_of, through_wall, wrong, wrong_end
from .orders import has_orders, orders_for_path

SWAPPED = "Rows and columns are swapped: the path fits the maze as (column, row). Put the row first."
FROM_ONE = "The path fits the maze only if rows and columns count from 1. Count them from 0."

_NO_SEQUENCE = (str, bytes, Set, Mapping)
_TOO_LARGE_TO_PRINT = 10**100


def may_be_path(value: object) -> TypeGuard[Iterable[object]]:
    return isinstance(value, Iterable) and not isinstance(value, _NO_SEQUENCE)


def as_position(value: Any) -> Position | None:
    """The position that a pair of ints names, or an object with a `row` and a `col`."""
    try:
        row, col = (value.row, value.col) if hasattr(value, "row") else value
        row, col = index(row), index(col)
    except Exception:  # Reading a student's object runs the student's code.
        return None
    in_order = type(value) is tuple or not isinstance(value, _NO_SEQUENCE)
    return (row, col) if in_order and abs(row) + abs(col) < _TOO_LARGE_TO_PRINT else None


def judge_steps(maze: Maze, positions: Sequence[Position]) -> Verdict:
    """Judge what a function returned. Its notation is ours, but it may begin with either end."""
    verdict = follow(maze, _start_first(maze, positions))
    if verdict.status == "right":
        return with_orders(maze, verdict)
    slips: list[tuple[Fault, str, list[Position]]] = [
        ("swapped", SWAPPED, [(col, row) for row, col in positions]),
        ("counted-from-one", FROM_ONE, [(row - 1, col - 1) for row, col in positions]),
        ("swapped", f"{SWAPPED} Count from 0, too.", [(col - 1, row - 1) for row, col in positions]),
    ]
    for fault, message, meant in slips:
        if (mended := follow(maze, _start_first(maze, meant))).status == "right":
            return replace(verdict, fault=fault, message=message, corrected=mended.path)
    return verdict


def with_orders(maze: Maze, verdict: Verdict) -> Verdict:
    orders = tuple(orders_for_path(maze, verdict.path))
    return replace(verdict, orders=orders, path_orders=orders)


def _start_first(maze: Maze, positions: Sequence[Position]) -> Sequence[Position]:
    start, first = maze.position(start_of(maze)), positions[0]
    backwards = first != start and (positions[-1] == start or first in map(maze.position, maze.goals))
    return positions[::-1] if backwards else positions


def follow(maze: Maze, positions: Sequence[Position], may_return: bool = False) -> Verdict:
    """`may_return` allows a walk that comes back to a cell, as a mouse does out of a dead end."""
    start, first = start_of(maze), positions[0]
    if first != maze.position(start):
        begins = maze.grid.describe(first)
        message = f"The path begins at {begins}, but the start is at {maze.describe(start)}"
        marks = [maze.index(*first) if maze.contains(*first) else start]
        return wrong("wrong-start", f"{message}. A path includes both its ends.", marks)
    exits, offsets = maze.exits, maze.offsets()
    path, on_path = [start], bytearray(maze.size)
    on_path[start] = 1
    for to in positions[1:]:
        last = path[-1]
        if not maze.contains(*to):
            move = f"from {maze.describe(last)} to {maze.grid.describe(to)}"
            return wrong("outside", f"The path leaves the maze, going {move}.", [last], path)
        cell = maze.index(*to)
        if cell != last and cell - last not in offsets[exits[last]]:
            return _impossible_move(maze, path, cell)
        if cell == last or (on_path[cell] and not may_return):
            advice = "List each cell once, and leave out the dead ends."
            return wrong("repeat", f"The path visits {maze.describe(cell)} twice. {advice}", [cell], path)
        path.append(cell)
        on_path[cell] = 1
    return right(path) if path[-1] in maze.goals else wrong_end(maze, path)


def _impossible_move(maze: Maze, path: list[int], cell: int) -> Verdict:
    last = path[-1]
    move = f"from {maze.describe(last)} to {maze.describe(cell)}"
    is_diagonal = maze.diagonal and set(map(abs, map(sub, maze.position(last), maze.position(cell)))) == {1}
    if cell in maze.grid.neighbours(last) or (is_diagonal and maze.is_solid(cell)):
        return through_wall(maze, path, cell)
    if is_diagonal:
        return wrong("through-wall", f"The path cuts the corner of a wall, going {move}.", [last, cell], path)
    rule = "one cell up, down, left or right" if has_orders(maze) else "to a neighbouring cell"
    message = f"The path jumps {move}. Each move must go {rule}."
    if not {cell + step for step in maze.offsets()[maze.exits[cell]]}.isdisjoint(path):
        message += " It goes on from an earlier cell, so a dead end may have been left on the path."
    return wrong("gap", message, [last, cell], path)


def may_be_diagonal(maze: Maze, positions: Set[Position]) -> bool:
    """Whether these cells may be the path of a program that moves diagonally.

    Such a program cuts most of its corners. One cut in a plain line of square turns is a missing cell.
    """
    if maze.style != "blocks" or any(
        not maze.contains(*at) or maze.is_solid(maze.index(*at)) for at in positions
    ):
        return False
    are_square = [
        (row + 1, col) in positions or (row, col + across) in positions
        for row, col in positions
        for across in (-1, 1)
        if (row + 1, col + across) in positions
    ]
    cuts = are_square.count(False)
    sides = ({(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)} for row, col in positions)
    has_fork = any(len(beside & positions) > 2 for beside in sides)
    return cuts > 1 or (cuts == 1 and (maze.diagonal or has_fork or not any(are_square)))
