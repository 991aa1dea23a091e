"""Judge a path that is given in order, as (row, column) pairs."""

from collections.abc import Iterable, Mapping, Sequence, Set
from operator import index
from typing import Any, TypeGuard

from ..maze import Maze, Position, describe
from .verdict import Fault, Verdict, place, right, start_of, through_wall, wrong, wrong_end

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
    """A path may run either way, since a stack pops the finish first."""
    verdict = _follow(maze, _start_first(maze, positions))
    if verdict.status == "right":
        return verdict
    slips: list[tuple[Fault, str, list[Position]]] = [
        ("swapped", SWAPPED, [(col, row) for row, col in positions]),
        ("counted-from-one", FROM_ONE, [(row - 1, col - 1) for row, col in positions]),
        ("swapped", f"{SWAPPED} Count from 0, too.", [(col - 1, row - 1) for row, col in positions]),
    ]
    for fault, message, meant in slips:
        if (mended := _follow(maze, _start_first(maze, meant))).status == "right":
            return wrong(fault, message, verdict.marks, mended.path)
    return verdict


def _start_first(maze: Maze, positions: Sequence[Position]) -> Sequence[Position]:
    start, first = maze.position(start_of(maze)), positions[0]
    backwards = first != start and (positions[-1] == start or first in map(maze.position, maze.goals))
    return positions[::-1] if backwards else positions


def _follow(maze: Maze, positions: Sequence[Position]) -> Verdict:
    start = start_of(maze)
    if positions[0] != maze.position(start):
        message = (
            f"The path begins at {describe(positions[0])}, but the start is at {place(maze, start)}. "
            "A path includes both its ends."
        )
        return wrong(
            "wrong-start", message, [maze.index(*positions[0]) if maze.contains(*positions[0]) else start]
        )
    exits, offsets = maze.exits, maze.offsets()
    path, on_path = [start], bytearray(maze.size)
    on_path[start] = 1
    for row, col in positions[1:]:
        cell, last = maze.index(row, col), path[-1]
        if not 0 <= col < maze.cols or cell - last not in offsets[exits[last]] or on_path[cell]:
            return _bad_step(maze, path, (row, col))
        path.append(cell)
        on_path[cell] = 1
    return right(path) if path[-1] in maze.goals else wrong_end(maze, path)


def _bad_step(maze: Maze, path: list[int], to: Position) -> Verdict:
    last, cell = path[-1], maze.index(*to)
    move = f"from {place(maze, last)} to {describe(to)}"
    if not maze.contains(*to):
        return wrong("outside", f"The path leaves the maze, going {move}.", [last], path)
    moves = moves_apart(maze.position(last), to)
    if moves > 1:
        message = f"The path jumps {move}. Each move must go one cell up, down, left or right."
        return wrong("gap", message, [last, cell], path)
    if moves == 1 and cell - last not in maze.offsets()[maze.exits[last]]:
        return through_wall(maze, path, cell)
    message = f"The path visits {describe(to)} twice. List each cell once, and leave out the dead ends."
    return wrong("repeat", message, [cell], path)


def moves_apart(one: Position, other: Position) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
