"""Run a student's `solve(maze)`, record what it does, and check what it returns.

This is no sandbox, and it has no clock: run it in an interpreter that can be thrown away.
"""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from itertools import islice
from time import perf_counter
from types import ModuleType
from typing import NoReturn

from ..formats import decode
from ..maze import Maze, Position
from .answers import check_path
from .cases import edge_cases
from .steps import as_position, may_be_path
from .tracebacks import FILENAME, explain, remember_source
from .verdict import Verdict, start_of

__all__ = ["STARTER", "Run", "edge_cases", "run"]

MAX_OUTPUT = 100_000
MAX_REQUESTS = 1_000_000
MAX_DEPTH = 2_000_000

STARTER = '''\
from collections import deque


def solve(maze):
    """Return the cells from maze.start to one of maze.goals, or None.

    A cell is a (row, col) pair. maze.neighbours(cell) lists the open
    cells beside it. maze.rows and maze.cols give the size.
    """
    came_from = {maze.start: None}
    frontier = deque([maze.start])
    while frontier:
        cell = frontier.popleft()
        if cell in maze.goals:
            path = []
            while cell is not None:
                path.append(cell)
                cell = came_from[cell]
            return path[::-1]
        for neighbour in maze.neighbours(cell):
            if neighbour not in came_from:
                came_from[neighbour] = cell
                frontier.append(neighbour)
    return None
'''

_NO_SOLVE = "The code defines no function called solve. Add one that begins: def solve(maze):"
_FLOOD = f"The run was stopped after printing {MAX_OUTPUT:,} characters. Look for a print in an endless loop."
_ADVICE = {
    SystemExit: "The code asked to exit. Return the path from solve instead.",
    RecursionError: "Check that the recursion skips cells that it has already visited.",
    MemoryError: "The code ran out of memory. Check that it skips cells that it has already visited.",
}


@dataclass(frozen=True)
class Run:
    output: str
    error: str
    """Why the run gave no answer, or ""."""
    requests: tuple[int, ...]
    """The cells whose neighbours were asked for, in order: the first MAX_REQUESTS of them."""
    seconds: float
    verdict: Verdict | None


class StudentMaze:
    """All that `solve` sees. A cell is a (row, col) pair."""

    def __init__(self, maze: Maze, requests: list[int]) -> None:
        self.rows, self.cols = maze.rows, maze.cols
        self.start = maze.position(start_of(maze))
        self.goals = tuple(map(maze.position, maze.goals))
        self._maze, self._offsets, self._requests = maze, maze.offsets("URDL"), requests

    def __repr__(self) -> str:
        return f"<maze: rows={self.rows}, cols={self.cols}, start={self.start}, goals={self.goals}>"

    def neighbours(self, cell: Position, *extra: object) -> list[Position]:
        """The open cells beside `cell`: up, right, down, left."""
        maze, position = self._maze, as_position(cell)
        if position is None or extra:
            raise TypeError("neighbours takes one (row, col) pair of ints, as in maze.neighbours((0, 1))")
        if not maze.contains(*position):
            raise ValueError(
                f"{position} is outside the maze, whose last cell is {maze.position(maze.size - 1)}"
            )
        at = maze.index(*position)
        if len(self._requests) < MAX_REQUESTS:
            self._requests.append(at)
        return [divmod(at + step, maze.cols) for step in self._offsets[maze.exits[at]]]

    neighbors = neighbours


class _Stop(BaseException):
    """Ends a run with a plain message. `except Exception` in the student's code does not catch it."""


class _Console(io.TextIOBase):
    """Standard output, error and input for one run."""

    def __init__(self, echo: Callable[[str], object] | None) -> None:
        self.echo, self.printed, self.flooded = echo, io.StringIO(), False

    def write(self, text: str) -> int:
        kept = text[: MAX_OUTPUT - self.printed.tell()]
        self.printed.write(kept)
        if kept and self.echo:
            self.echo(kept)
        if len(kept) < len(text):
            self.flooded = True
            raise _Stop(_FLOOD)
        return len(text)

    def read(self, size: int | None = -1, /) -> NoReturn:
        raise RuntimeError("there is no keyboard here: solve gets all it needs from its maze argument")

    readline = read


def run(code: str, maze: Maze, echo: Callable[[str], object] | None = None) -> Run:
    """`echo` gets the output as it is printed, so that it outlives a run that has to be ended."""
    console, requests = _Console(echo), list[int]()
    view, answer, error = StudentMaze(maze, requests), None, ""
    with _interpreter_for(maze, console) as module:
        began = perf_counter()
        try:
            answer = _answer(decode(code).removeprefix("\ufeff"), module, view, maze.size)
        except BaseException as raised:
            ended = perf_counter()
            error = explain(raised) + _ADVICE.get(type(raised), "")
            if isinstance(raised, _Stop):
                error = str(raised)
        else:
            ended = perf_counter()
    error = _FLOOD if console.flooded else error.rstrip()
    verdict = None if error else check_path(maze, answer)
    return Run(console.printed.getvalue(), error, tuple(requests), ended - began, verdict)


def _answer(code: str, module: ModuleType, view: StudentMaze, cells: int) -> object:
    remember_source(code)
    exec(compile(code, FILENAME, "exec", dont_inherit=True), vars(module))
    if not callable(solver := vars(module).get("solve")):
        raise _Stop(_NO_SOLVE)
    answer = solver(view)
    # A generator, or a stack class with __iter__, runs more of the student's code as it is read.
    return list(islice(answer, cells + 1)) if may_be_path(answer) else answer


@contextmanager
def _interpreter_for(maze: Maze, console: _Console) -> Iterator[ModuleType]:
    """A module of its own, the console, and enough depth to recurse through every cell."""
    module = ModuleType("solver")  # Not __main__, so that the student's own test code does not run.
    stdin, depth = sys.stdin, sys.getrecursionlimit()
    sys.stdin, sys.modules[module.__name__] = console, module
    sys.setrecursionlimit(depth + min(3 * maze.size, MAX_DEPTH))
    try:
        with redirect_stdout(console), redirect_stderr(console):
            yield module
    finally:
        sys.stdin = stdin
        sys.modules.pop(module.__name__, None)
        sys.setrecursionlimit(depth)
