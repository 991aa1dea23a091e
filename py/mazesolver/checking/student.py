"""Run a student's `solve(maze)` or whole program, record what it does, and check its answer.

This is no sandbox, and one long call into C outlasts its clock: use an interpreter that can be thrown away.
"""

import builtins
import errno
import io
import shlex
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from itertools import islice
from math import inf
from pathlib import PurePosixPath
from types import ModuleType
from typing import Any

from ..decoding import decode
from ..maze import Maze, MazeError
from .answers.claims import is_whole_claim
from .check import check_output, check_path, declared_wordings
from .paths.steps import may_be_path
from .running import chains
from .running.console import Console, Keyboard, MazeFile, NoKeyboard, waiting
from .running.given import Given, in_course_format
from .running.recording import Recording
from .running.source import Kind, Source
from .running.stopping import Outcome, Stop, Watchdog, steps_for
from .running.surroundings import Folder, maze_everywhere, project_folder, replaced
from .running.tracebacks import explain, place_of, remember_source
from .running.view import StudentMaze
from .text import excerpt
from .verdict import Verdict, start_of

MAX_OUTPUT = 100_000
OUTPUT_A_CELL = 60
"""A program may print so much more: the thin-wall printout, twice."""
MAX_ANIMATION = 2_000_000
"""And up to so much more again, if it prints the maze at every step."""
MAX_DEPTH = 2_000_000

_NO_SOLVE = (
    "The code defines no function called solve, and reads no maze file. Add one that begins: def solve(maze):"
)
_NEVER_READ = (
    "The program never read the maze that it was given, so its answer may be for another. "
    "Make it read the file, or open the maze that it has."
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
    """The cells whose neighbours were asked for, in order: the first million of them."""
    seconds: float = 0.0
    verdict: Verdict | None = None
    file: str | None = None
    line: int | None = None
    """The line at fault, where one can be named, in that file."""
    step: int | None = None
    """The step of the recording at which it goes wrong."""
    met_the_maze: bool = False
    """False if the maze had no part in how the run ended, so that it would end alike on any other."""
    notes: tuple[str, ...] = ()
    given: Given | None = None
    """The file that a program was given."""
    recording: Recording | None = field(default=None, repr=False)


def run(
    code: str | Source,
    maze: Maze,
    echo: Callable[[str], object] | None = None,
    *,
    seconds: float = inf,
    steps: float | None = None,
    record: bool = False,
    kind: Kind | None = None,
    given: Given | None = None,
    replies: Iterable[str] = (),
    arguments: str = "{maze}",
    no_solution: str | Iterable[str] = (),
) -> Run:
    """`echo` gets the output as it is printed. `steps` limits the turns of loops and the calls.

    Without it, the limit grows with the maze. The options after `kind` are for a whole program.
    """
    start_of(maze)
    source = Source(code) if isinstance(code, str) else code
    runner: _Runner
    if (kind or source.kind) == "program":
        given = given or in_course_format(maze)
        runner = _Program(source, maze, echo, given, list(replies), arguments, declared_wordings(no_solution))
    else:
        runner = _Function(source, maze, Console(MAX_OUTPUT, echo), Run("function"))
    return runner.run(seconds, steps_for(maze) if steps is None else steps, record)


class _Runner:
    """What the runs of a function and of a program have in common."""

    def __init__(self, source: Source, maze: Maze, console: Console, result: Run) -> None:
        self.source, self.maze, self.console, self.result = source, maze, console, result
        self.requests: list[int] = []
        self.missing: list[ModuleNotFoundError] = []
        self.built_ins: dict[str, Any] = vars(builtins) | {"__missing__": self.missing}

    def execute(self, folder: Folder) -> None:
        raise NotImplementedError

    def conclude(self, failure: BaseException | None) -> None:
        raise NotImplementedError

    def run(self, seconds: float, steps: float, record: bool) -> Run:
        result, console, failure = self.result, self.console, None
        watchdog = Watchdog(self.built_ins, seconds, steps, console.flush_if_due)
        if record:
            result.recording = Recording(
                self.source, lambda: (len(self.requests), console.length), StudentMaze
            )
        remember_source(self.source.modules)
        with chains.holding():
            with project_folder(self.source, self.built_ins) as folder, _interpreter_for(self.maze, console):
                began = time.perf_counter()
                try:
                    self.execute(folder)
                except BaseException as raised:
                    failure = raised
                result.seconds = time.perf_counter() - began
            console.flush()
            result.output, result.requests = console.text, tuple(self.requests)
            self.conclude(console.stopped or watchdog.stopped or failure)
        return result

    @contextmanager
    def main_module(self, folder: Folder, name: str) -> Iterator[ModuleType]:
        """Run the main file. Its lines are recorded until this is left."""
        loader = folder.loader(name, self.source.main)
        module = sys.modules[name] = ModuleType(name)
        with self.result.recording.running() if self.result.recording else nullcontext():
            loader.exec_module(module)
            yield module

    def note_failure(self, failure: BaseException) -> None:
        result, files = self.result, self.source.modules
        place = failure.place if isinstance(failure, Stop) else None
        place = place or place_of(failure, files)
        result.file, result.line = place or (None, None)
        if isinstance(failure, Stop):
            result.outcome, result.message, result.error = failure.outcome, failure.message, failure.message
        else:
            summary = (trace := explain(failure, files)).rstrip().rpartition("\n")[2]
            where = f" at line {result.line}" if place else ""
            where += f" of {result.file}" if place and len(files) > 1 else ""
            result.error = (trace + _ADVICE.get(type(failure), "")).rstrip()
            result.message = f"The code stopped{where}: {summary}"
            if chains.IN_PYODIDE and _needs_more_than_a_browser(failure):
                result.outcome = "cannot-run"
                result.message = f"The browser's Python cannot run this, so it has not been judged. {summary}"
                if isinstance(failure, ModuleNotFoundError):
                    result.message += ". If that is a file of yours, add it to the project."
        if isinstance(failure, ModuleNotFoundError) or result.outcome == "waiting":
            result.met_the_maze = False
        if recording := result.recording:
            is_loop = result.outcome == "timed-out"
            result.step = (recording.first_repeat_on if is_loop else recording.last_step_on)(place)

    def note_verdict(self, verdict: Verdict) -> None:
        result = self.result
        result.verdict, result.outcome, result.message = verdict, verdict.status, verdict.message
        if (recording := result.recording) and verdict.status != "right":
            result.step = recording.step_that_built(self.maze, verdict)
            if result.step is None and result.kind == "function":
                result.step = recording.returning_step()
            if result.step is not None:
                result.file, result.line = recording.steps[result.step].place


class _Function(_Runner):
    answer: object = None

    def execute(self, folder: Folder) -> None:
        view = StudentMaze(self.maze, self.requests)
        # Its module is not __main__, so that the student's own test code does not run.
        with self.main_module(folder, PurePosixPath(self.source.main).stem) as module:
            solver = vars(module).get("solve")
            if not callable(solver):
                raise Stop("crashed", _NO_SOLVE)
            self.result.met_the_maze = True
            answer = solver(view)
            # A generator, or a stack class with __iter__, runs more of the student's code as it is read.
            self.answer = list(islice(answer, self.maze.size + 1)) if may_be_path(answer) else answer

    def conclude(self, failure: BaseException | None) -> None:
        verdict = None if failure else check_path(self.maze, self.answer)
        if verdict and (verdict.status == "right" or not self.missing):
            self.note_verdict(verdict)
        elif failure := self.missing[0] if self.missing else failure:
            self.note_failure(failure)


class _Program(_Runner):
    def __init__(
        self,
        source: Source,
        maze: Maze,
        echo: Callable[[str], object] | None,
        given: Given,
        replies: list[str],
        arguments: str,
        wordings: tuple[str, ...],
    ) -> None:
        limit = MAX_OUTPUT + OUTPUT_A_CELL * maze.size + min(MAX_ANIMATION, 10 * maze.size**2)
        super().__init__(source, maze, Console(limit, echo), Run("program", given=given))
        self.given, self.wordings = given, wordings
        self.file = MazeFile("maze.txt" if given.name in source.modules else given.name, given.data)
        # The maze may have been opened from the program's own text.
        self.file.is_read = decode(given.data) in map(decode, source.modules.values())
        try:
            self.arguments = [word.replace("{maze}", self.file.name) for word in shlex.split(arguments)]
        except ValueError as error:
            raise MazeError(f"The arguments cannot be read: {error}.") from None
        self.replies = [reply.replace("{maze}", self.file.name) for reply in replies]
        self.keyboard = Keyboard(self.console, self.file, self.replies, source.opens_files)

    def execute(self, folder: Folder) -> None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(self.keyboard), "utf-8", "replace")
        mentioned = [*self.source.strings, *self.replies, *self.arguments]
        with ExitStack() as stack:
            stack.enter_context(replaced(sys, argv=[self.source.main, *self.arguments]))
            stack.enter_context(maze_everywhere(self.file, mentioned, self.built_ins))
            stack.enter_context(self.main_module(folder, "__main__"))

    def conclude(self, failure: BaseException | None) -> None:
        last_words = self._last_words(failure)
        if last_words is not None:
            self.result.output += last_words
            failure = None
        printed = "".join(self.console.out.texts) + (last_words or "")
        verdict = check_output(self.maze, printed, no_solution=self.wordings, maze_file=self.given.data)
        self.result.met_the_maze = self.file.is_read
        if reason := self._reason_not_to_judge(verdict, failure):
            self.note_failure(reason)
            if self.result.outcome == "waiting" and failure and not isinstance(failure, Stop):
                # Our reply may have caused the error, or it may be the program's own.
                self.result.error = explain(failure, self.source.modules).rstrip()
            return
        self.note_verdict(verdict)
        if self.missing or isinstance(failure, ModuleNotFoundError):
            name = getattr(self.missing[0] if self.missing else failure, "name", "")
            self.result.notes += (f"The package {name} is not here, but the answer did not need it.",)
        if self.given.note and verdict.status != "right":
            self.result.notes += (self.given.note,)

    def _last_words(self, failure: BaseException | None) -> str | None:
        """What a program gives to sys.exit, or raises, may be its answer. None for a real failure."""
        if isinstance(failure, SystemExit):
            return f"\n{failure.code}" if isinstance(failure.code, str) else ""
        words = failure.args[0] if failure and len(failure.args) == 1 else None
        if type(words) is str and not isinstance(failure, Stop) and is_whole_claim(words, self.wordings):
            return f"\n{type(failure).__name__}: {words}"
        return None

    def _reason_not_to_judge(self, verdict: Verdict, failure: BaseException | None) -> BaseException | None:
        """An answer stands if all that went wrong after it was for want of a terminal or a package."""
        is_right = verdict.status == "right"
        has_answered = is_right or (verdict.status == "wrong" and verdict.fault != "no-path")
        prompt = self.keyboard.guessed_at
        if self.missing and not is_right and not (has_answered and isinstance(failure, NameError)):
            return self.missing[0]
        if isinstance(failure, Stop) and failure.outcome != "waiting":
            return failure
        # A reply of our own that is no number, or no choice of a menu, is not the program's fault.
        is_waiting = isinstance(failure, Stop | EOFError) or prompt is not None
        lacks_something = bool(failure and (self.missing or _needs_more_than_a_browser(failure)))
        if failure and not is_waiting and not (lacks_something and has_answered):
            return failure
        if is_waiting and not (is_right or (has_answered and self.file.is_read)):
            return failure if isinstance(failure, Stop) else waiting(prompt or "")
        if is_right or self.file.is_read:
            return None
        if has_answered or self.console.out.texts:
            return Stop("unreadable", _NEVER_READ)
        if last_line := self.result.output.strip().rpartition("\n")[2]:
            return Stop(
                "unreadable", f'The program ended before it read the maze, with: "{excerpt(last_line)}"'
            )
        return Stop("crashed", _NO_SOLVE)


def _needs_more_than_a_browser(error: BaseException) -> bool:
    """A package that is not the standard library, a thread, or another process."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSYS, errno.ENOTSUP)
    return isinstance(error, ModuleNotFoundError) or "can't start new thread" in error.args


@contextmanager
def _interpreter_for(maze: Maze, console: Console) -> Iterator[None]:
    """The console, enough depth to recurse through every cell, and no waiting."""
    depth = sys.getrecursionlimit()
    sys.setrecursionlimit(depth + min(3 * maze.size, MAX_DEPTH))
    streams = {"stdin": NoKeyboard(), "stdout": console.out.as_file(), "stderr": console.err.as_file()}
    with replaced(sys, **streams), replaced(time, sleep=lambda _: None):
        try:
            yield
        finally:
            sys.setrecursionlimit(depth)
            with suppress(Exception, Stop):  # The program may have wrapped it in a buffer of its own.
                sys.stdout.flush()
