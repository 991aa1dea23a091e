"""Run a student's `solve(maze)` or whole program, record what it does, and check its answer.

This is no sandbox, and one long call into C outlasts its clock: use an interpreter that can be thrown away.
"""

import errno
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from itertools import islice
from math import inf
from types import ModuleType

from ..maze import Maze, Position
from . import chains
from .answers import check_output, check_path
from .console import Console, NoKeyboard
from .program import course_text, maze_file
from .recording import Recording
from .source import Kind, Source
from .steps import as_position, may_be_path
from .stopping import Outcome, Stop, Watchdog
from .tracebacks import explain, line_of, remember_source
from .verdict import Verdict, start_of

MAX_OUTPUT = 100_000
OUTPUT_A_CELL = 60
"""A program may print so much more: the thin-wall printout, twice."""
MAX_REQUESTS = 1_000_000
MAX_DEPTH = 2_000_000

_NO_SOLVE = (
    "The code defines no function called solve, and reads no maze file. Add one that begins: def solve(maze):"
)
_ADVICE = {
    SystemExit: "The code asked to exit. Return the path from solve instead.",
    RecursionError: "Check that the recursion skips cells that it has already visited.",
    MemoryError: "The code ran out of memory. Check that it skips cells that it has already visited.",
}


@dataclass
class Run:
    kind: Kind = "function"
    outcome: Outcome = "crashed"
    message: str = ""
    """The verdict's, or a line on why there is none."""
    output: str = ""
    error: str = ""
    """In full, why the run gave no answer, or ""."""
    requests: tuple[int, ...] = ()
    """The cells whose neighbours were asked for, in order: the first MAX_REQUESTS of them."""
    seconds: float = 0.0
    verdict: Verdict | None = None
    line: int | None = None
    """The line at fault, where one can be named."""
    step: int | None = None
    """The step of the recording at which it goes wrong."""
    recording: Recording | None = field(default=None, repr=False)


class StudentMaze:
    """All that `solve` sees. A cell is a (row, col) pair, or (ring, index) in a round maze."""

    OURS = ("_maze", "_offsets", "_requests")
    """No answer depends on a change in these."""

    def __init__(self, maze: Maze, requests: list[int]) -> None:
        self.rows, self.cols, self.shape = maze.rows, maze.cols, maze.shape
        self.start = maze.position(start_of(maze))
        self.goals = tuple(map(maze.position, maze.goals))
        self._maze, self._offsets, self._requests = maze, maze.offsets("URDL"), requests

    def __repr__(self) -> str:
        return f"<maze: rows={self.rows}, cols={self.cols}, start={self.start}, goals={self.goals}>"

    def neighbours(self, cell: Position, *extra: object) -> list[Position]:
        """The open cells beside `cell`: up, right, down, left, and then any diagonals."""
        at = self._number(None if extra else cell, "neighbours takes one (row, col) pair of ints")
        if len(self._requests) < MAX_REQUESTS:
            self._requests.append(at)
        position = self._maze.position
        return [position(at + step) for step in self._offsets[self._maze.exits[at]]]

    neighbors = neighbours

    def cost(self, a: Position, b: Position) -> float:
        """What the move from `a` to its neighbour `b` costs."""
        one, other = (self._number(cell, "cost takes two (row, col) pairs of ints") for cell in (a, b))
        if other - one not in self._offsets[self._maze.exits[one]]:
            raise ValueError(f"there is no move from {a} to {b}")
        return self._maze.cost(one, other)

    def _number(self, cell: object, usage: str) -> int:
        maze, position = self._maze, as_position(cell)
        if position is None:
            raise TypeError(f"{usage}, such as maze.start")
        if not maze.contains(*position):
            raise ValueError(
                f"{position} is outside the maze, whose last cell is {maze.position(maze.size - 1)}"
            )
        return maze.index(*position)


def kind_of(source: Source) -> Kind:
    try:
        return source.kind
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # The run will report it.
        return "function"


def run(
    code: str | Source,
    maze: Maze,
    echo: Callable[[str], object] | None = None,
    *,
    seconds: float = inf,
    steps: float = inf,
    record: bool = False,
    kind: Kind | None = None,
) -> Run:
    """`echo` gets the output as it is printed. `steps` limits the turns of loops and the calls."""
    source = Source(code) if isinstance(code, str) else code
    result, requests = Run(kind or kind_of(source)), list[int]()
    view, is_program = StudentMaze(maze, requests), result.kind == "program"
    # A function's module is not __main__, so that the student's own test code does not run.
    module = ModuleType("__main__" if is_program else "solver")
    files = maze_file(course_text(maze), source, vars(module)) if is_program else nullcontext()
    console = Console(MAX_OUTPUT + is_program * OUTPUT_A_CELL * maze.size, echo)
    watchdog = Watchdog(
        vars(module), seconds, steps, console.flush_if_due, lambda: console.length, StudentMaze
    )
    if record:
        result.recording = Recording(source.last_line, lambda: (len(requests), console.length), StudentMaze)
    answer, failure, last_words = None, None, ""
    remember_source(source.text)
    with chains.holding(), _interpreter_for(maze, module, console), files:
        began = time.perf_counter()
        try:
            compiled = source.code
            with result.recording.running() if result.recording else nullcontext():
                exec(compiled, vars(module))
                answer = None if is_program else _answer(module, view, maze.size)
        except BaseException as raised:
            if is_program and isinstance(raised, SystemExit):  # What it gives sys.exit may be its answer.
                last_words = raised.code if isinstance(raised.code, str) else ""
            elif not (is_program and _waits_after_answering(raised, maze, console)):
                failure = raised
        result.seconds = time.perf_counter() - began
        if failure := console.stopped or watchdog.stopped or failure:
            _note_failure(result, failure)
    console.flush()
    result.output, result.requests = console.text + last_words, tuple(requests)
    if not failure:
        printed = console.stdout.getvalue() + last_words
        _note_verdict(result, maze, check_output(maze, printed) if is_program else check_path(maze, answer))
    return result


def _answer(module: ModuleType, view: StudentMaze, cells: int) -> object:
    if not callable(solver := vars(module).get("solve")):
        raise Stop("crashed", _NO_SOLVE)
    answer = solver(view)
    # A generator, or a stack class with __iter__, runs more of the student's code as it is read.
    return list(islice(answer, cells + 1)) if may_be_path(answer) else answer


def _waits_after_answering(error: BaseException, maze: Maze, console: Console) -> bool:
    """As in "Press Enter to quit", or "Another maze?"."""
    is_waiting = isinstance(error, EOFError)
    return is_waiting and check_output(maze, console.stdout.getvalue()).status != "unreadable"


def _note_failure(result: Run, failure: BaseException) -> None:
    result.line = line_of(failure)
    if isinstance(failure, Stop):
        result.outcome, result.line = failure.outcome, failure.line or result.line
        result.message = result.error = failure.message
    else:
        summary = (trace := explain(failure)).rstrip().rpartition("\n")[2]
        result.error = (trace + _ADVICE.get(type(failure), "")).rstrip()
        result.message = f"The code stopped{f' at line {result.line}' if result.line else ''}: {summary}"
        if chains.IN_PYODIDE and _needs_more_than_a_browser(failure):
            result.outcome = "cannot-run"
            result.message = f"The browser's Python cannot run this, so it has not been judged. {summary}"
    if recording := result.recording:
        is_loop = result.outcome == "timed-out"
        result.step = (recording.first_repeat_on if is_loop else recording.last_step_on)(result.line)


def _needs_more_than_a_browser(error: BaseException) -> bool:
    """A package that is not the standard library, a thread, or another process."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSYS, errno.ENOTSUP)
    return isinstance(error, ModuleNotFoundError) or "can't start new thread" in error.args


def _note_verdict(result: Run, maze: Maze, verdict: Verdict) -> None:
    result.verdict, result.outcome, result.message = verdict, verdict.status, verdict.message
    if (recording := result.recording) and verdict.status != "right":
        result.step = recording.step_that_built(maze, verdict)
        if result.step is None and result.kind == "function":
            result.step = recording.returning_step()
        result.line = None if result.step is None else recording.steps[result.step].line


@contextmanager
def _interpreter_for(maze: Maze, module: ModuleType, console: Console) -> Iterator[None]:
    """A module of its own, the console, enough depth to recurse through every cell, and no waiting."""
    stdin, depth, sleep, modules = sys.stdin, sys.getrecursionlimit(), time.sleep, dict(sys.modules)
    sys.stdin, sys.modules[module.__name__] = NoKeyboard(), module
    time.sleep = lambda _: None
    sys.setrecursionlimit(depth + min(3 * maze.size, MAX_DEPTH))
    try:
        with redirect_stdout(console.stdout), redirect_stderr(console.stderr):
            yield
    finally:
        sys.stdin, time.sleep = stdin, sleep
        sys.modules.pop(module.__name__, None)
        if module.__name__ in modules:
            sys.modules[module.__name__] = modules[module.__name__]
        sys.setrecursionlimit(depth)
