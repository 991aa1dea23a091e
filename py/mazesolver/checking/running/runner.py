"""Run a student's code under watch, and turn how it ended into an outcome."""

import builtins
import errno
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import islice
from pathlib import PurePosixPath
from types import ModuleType
from typing import Any, Literal, NamedTuple

from ...maze import Maze
from ..check import check_path
from ..paths.steps import may_be_path
from ..verdict import Verdict
from . import chains
from .console import Console
from .given import Given
from .keyboard import NoKeyboard
from .readings import Candidate
from .recording import LineRecording
from .source import Kind, StudentCode
from .stopping import Outcome, Stop, Watchdog
from .surroundings import Dummies, Folder, project_folder, terminal
from .tracebacks import explain, place_of, remember_source
from .view import StudentMaze

MAX_DEPTH = 2_000_000

NO_SOLVE = (
    "The code defines no function called solve, and reads no maze file. Add one that begins: def solve(maze):"
)
_NO_PACKAGE = (
    "The browser's Python has no module named {}, and so the code gave no answer to judge. "
    "Add any that is a file of yours to the project, or run the code yourself and check its printout."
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
    reading: Candidate | None = None
    """The reading of that file which a right answer bore out, if it is not the open maze."""
    wants: Literal["reply", "arguments"] | None = None
    """What a program that is waiting needs from the user."""
    replies: tuple[str, ...] = ()
    """What was typed for a program, up to the end of its output."""
    recording: LineRecording | None = field(default=None, repr=False)

    @property
    def has_answer(self) -> bool:
        return bool(self.verdict and is_answer(self.verdict))


def is_answer(verdict: Verdict) -> bool:
    """The bare maze is none: a program may print it and then fail, or lack an option."""
    return verdict.status == "right" or (verdict.status == "wrong" and verdict.fault != "no-path")


class Aids(NamedTuple):
    """What a run is lent, because the run before it showed the need."""

    missing: tuple[ModuleNotFoundError, ...] = ()
    """Each of these packages has a dummy."""
    maze_stands_in: bool = False
    keeps_variables: bool = False


class Runner:
    """What the runs of a function and of a program have in common."""

    def __init__(self, source: StudentCode, maze: Maze, console: Console, aids: Aids) -> None:
        self.source, self.maze, self.console, self.aids = source, maze, console, aids
        self.next_aids = aids
        """If these differ after the run, another is worth a try."""
        self.result = Run()
        self.requests: list[int] = []
        self.built_ins: dict[str, Any] = dict(vars(builtins))
        self.dummies = Dummies([str(error.name) for error in aids.missing], console)

    def execute(self, folder: Folder) -> None:
        raise NotImplementedError

    def conclude(self, failure: BaseException | None) -> None:
        raise NotImplementedError

    def run(self, seconds: float, steps: float, record: bool) -> Run:
        result, console, failure = self.result, self.console, None
        self.deadline = time.perf_counter() + seconds
        watchdog = Watchdog(self.built_ins, seconds, steps, console.echo_if_due)
        if record:
            result.recording = LineRecording(
                self.source, lambda: (len(self.requests), console.length), StudentMaze
            )
        remember_source(self.source.modules)
        with chains.holding():
            with (
                project_folder(self.source, self.built_ins, self.dummies) as folder,
                terminal(console, NoKeyboard(), extra_depth=min(3 * self.maze.size, MAX_DEPTH)),
            ):
                began = time.perf_counter()
                try:
                    self.execute(folder)
                except BaseException as raised:
                    failure = raised
                    if isinstance(raised, TypeError) and "'Missing'" in repr(raised.args):
                        self.dummies.note_use()  # It was given a dummy in place of a number.
                result.seconds = time.perf_counter() - began
            console.echo()
            result.output, result.requests = console.shown(), tuple(self.requests)
            self.conclude(console.stopped or watchdog.stopped or failure)
        if isinstance(failure, ModuleNotFoundError) and failure.name not in self.dummies.packages:
            self.next_aids = self.next_aids._replace(missing=(*self.aids.missing, failure))
        return result

    @contextmanager
    def main_module(self, folder: Folder, name: str) -> Iterator[ModuleType]:
        """Run the main file. Its lines are recorded until this is left."""
        loader = folder.loader(name, self.source.main)
        module = sys.modules[name] = ModuleType(name)
        # As under `python -m`, so that its relative imports work.
        module.__package__ = ".".join(PurePosixPath(self.source.main).parent.parts) or folder.path.name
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
            if isinstance(failure, SyntaxError) and "Missing parentheses in call to" in summary:
                result.outcome = "cannot-run"
                result.message = f"This is written for Python 2, and the page has only Python 3. {summary}"
            elif chains.IN_PYODIDE and needs_more_than_a_browser(failure):
                result.outcome = "cannot-run"
                result.message = f"The browser's Python cannot run this, so it has not been judged. {summary}"
                if isinstance(failure, ModuleNotFoundError):
                    missing = dict.fromkeys([*self.dummies.packages, failure.name])
                    result.message = _NO_PACKAGE.format(" or ".join(map(repr, missing)))
        if isinstance(failure, ModuleNotFoundError) or result.outcome == "waiting":
            result.met_the_maze = False
        if recording := result.recording:
            is_loop = result.outcome == "timed-out"
            result.step = (recording.first_repeat_on if is_loop else recording.last_step_on)(place)

    def note_verdict(self, verdict: Verdict) -> None:
        result = self.result
        result.verdict, result.outcome, result.message = verdict, verdict.status, verdict.message
        for package in self.dummies.packages:
            result.notes += (f"The package {package} is not here, so a dummy stood in for it.",)
        if (recording := result.recording) and verdict.status != "right":
            result.step = recording.step_that_built(self.maze, verdict)
            if result.step is None and result.kind == "function":
                result.step = recording.returning_step()
            if result.step is not None:
                result.file, result.line = recording.steps[result.step].place


class FunctionRunner(Runner):
    answer: object = None

    def execute(self, folder: Folder) -> None:
        view = StudentMaze(self.maze, self.requests)
        # Its module is not __main__, so that the student's own test code does not run.
        with self.main_module(folder, PurePosixPath(self.source.main).stem) as module:
            solver = vars(module).get("solve")
            if not callable(solver):
                raise Stop("crashed", NO_SOLVE)
            self.result.met_the_maze = True
            answer = solver(view)
            # A generator, or a stack class with __iter__, runs more of the student's code as it is read.
            self.answer = list(islice(answer, self.maze.size + 1)) if may_be_path(answer) else answer

    def conclude(self, failure: BaseException | None) -> None:
        """After a dummy was used, only a legal path stands: anything else may be the dummy's doing."""
        verdict = None if failure else check_path(self.maze, self.answer)
        is_unaided = self.dummies.first_used is None
        if verdict and (is_unaided or (verdict.status == "right" and verdict.path)):
            self.note_verdict(verdict)
        else:
            self.note_failure(failure if failure and is_unaided else self.aids.missing[0])


def needs_more_than_a_browser(error: BaseException) -> bool:
    """A package that is not the standard library, a thread, or another process."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSYS, errno.ENOTSUP)
    return isinstance(error, ModuleNotFoundError) or "can't start new thread" in error.args
