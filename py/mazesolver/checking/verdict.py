"""What the checker answers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from ..maze import Maze, MazeError, counted

Fault = Literal[
    "through-wall",
    "gap",
    "stray",
    "branch",
    "repeat",
    "outside",
    "wrong-start",
    "wrong-end",
    "walls-differ",
    "wrong-size",
    "swapped",
    "counted-from-one",
    "false-no-solution",
    "no-path",
    "unsettled",
    "not-a-path",
    "nothing-found",
    "too-large",
    "crash-report",
    "unclear-mark",
    "unread-drawing",
]

PRINT_THIS = 'Print the solved maze, a list of (row, column) pairs, or a line that says "No solution".'
DIAGONALLY = "It may be a path of diagonal moves, which some courses allow even past a corner."


@dataclass(frozen=True)
class Verdict:
    status: Literal["right", "wrong", "unreadable"]
    fault: Fault | None
    message: str
    marks: tuple[int, ...] = ()
    """The cells where the fault is."""
    path: tuple[int, ...] = ()
    """The user's path, as far as it could be followed."""
    shortest: bool | None = None
    """Whether no path has fewer moves or, where moves have costs, none is cheaper."""
    orders: tuple[str, ...] = ()
    """The neighbour orders with which the course algorithm gives exactly this output."""
    notes: tuple[str, ...] = ()
    line: int | None = None
    """The line of the output, from 1, that holds the claim, the list or the crash report."""
    quote: str = ""
    """That line."""
    cost: float | None = None
    """What a right path pays."""
    least_cost: float | None = None
    """What a best path pays. Without costs, it is the fewest moves."""
    answer: Literal["drawing", "cells", "moves", "no-solution"] | None = None
    """The kind of answer that was judged."""
    mark: str = ""
    """The symbol, or the arrows, that a drawing's path was taken to have."""
    path_orders: tuple[str, ...] = ()
    """The neighbour orders that give this path, whatever cells are shown as tried."""
    corrected: tuple[int, ...] = ()
    """The legal path that the answer becomes if its swap, or its counting from 1, is put right."""
    other_line: int | None = None
    """Where the output disagrees with itself, a line of its legal path."""
    other_quote: str = ""


def right(path: Iterable[int]) -> Verdict:
    cells = tuple(path)
    message = f"Right: a legal path of {counted(len(cells) - 1, 'move')} from the start to the finish."
    return Verdict("right", None, message, path=cells)


def wrong(fault: Fault, message: str, marks: Iterable[int] = (), path: Iterable[int] = ()) -> Verdict:
    return Verdict("wrong", fault, message, tuple(marks), tuple(path))


def unreadable(fault: Fault, message: str) -> Verdict:
    return Verdict("unreadable", fault, message)


def in_doubt(verdict: Verdict, doubt: str) -> Verdict:
    """A fault in what may not be the answer, or may be read another way, is told but costs no mark."""
    return replace(verdict, status="unreadable", message=f"{verdict.message} {doubt}")


def through_wall(maze: Maze, path: list[int], beyond: int) -> Verdict:
    if maze.is_solid(beyond):
        message = f"The path goes through the wall at {maze.describe(beyond)}."
        return wrong("through-wall", message, [beyond], path)
    message = f"The path goes through the wall between {maze.describe(path[-1])} and {maze.describe(beyond)}."
    return wrong("through-wall", message, [path[-1], beyond], path)


def wrong_end(maze: Maze, path: list[int]) -> Verdict:
    message = f"The path ends at {maze.describe(path[-1])}, but {finish_of(maze)}."
    return wrong("wrong-end", message, path[-1:], path)


def finish_of(maze: Maze) -> str:
    return f"the finish is at {maze.describe(maze.goals[0])}" if len(maze.goals) == 1 else "no goal is there"


def start_of(maze: Maze) -> int:
    if maze.start is None or not maze.goals:
        raise MazeError("An answer cannot be checked until the maze has a start and a goal. Set them first.")
    return maze.start
