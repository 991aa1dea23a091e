"""What grading finds, and the rules that turn a run into an outcome."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ..checking import Verdict, check_output
from ..checking.answers.claims import find_claim
from ..checking.answers.crashes import find_crash
from ..checking.cases.house_style import HouseStyle
from ..checking.paths.measures import note_on_length
from ..checking.paths.orders import note_on_orders
from ..checking.running.console import MAX_OUTPUT
from ..checking.running.program import OUTPUT_A_CELL
from ..checking.text import excerpt, lines_of, printable
from ..maze import Maze
from ..solvers import SOLVERS, SolverName, solve
from .processes import MOST_THREADS, Finished

AttemptOutcome = Literal["right", "wrong", "unreadable", "crashed", "timed-out", "build-failed"]

COURSE_SOLVERS: dict[str, SolverName] = {"walls": "stack", "blocks": "recursive"}
_KEPT_OUTPUT = 12_000
_END_OF_INPUT = re.compile(r"EOFError|NoSuchElementException(?:: No line found|\s+at \S*java\.util\.Scanner)")


class Test(NamedTuple):
    name: str
    data: bytes
    """The file, as the program gets it."""
    maze: Maze
    style: HouseStyle | None = None
    """How to write more mazes for the same program, if that is known."""
    is_hidden: bool = False
    """From the student."""


@dataclass
class Attempt:
    test: Test
    outcome: AttemptOutcome
    reason: str
    verdict: Verdict | None = None
    output: str = ""
    """The beginning and the end of what was printed."""
    seconds: float = 0.0
    judge_again: "Callable[[Rules], Attempt] | None" = None
    """Set if the verdict may change once the submission's path mark is known."""

    @property
    def failure(self) -> tuple[AttemptOutcome, str | None]:
        """Equal for two runs that fail in the same way."""
        return self.outcome, self.verdict.fault if self.verdict else None


@dataclass
class Grade:
    submission: str
    results: list[Attempt] = field(default_factory=list)
    build_error: str = ""
    build_seconds: float = 0.0
    smallest: Attempt | None = None
    id: str = ""
    """The student's, in the course system."""
    is_late: bool = False
    main: str = ""
    """The class or the file that stood for {main}."""

    def for_the_student(self) -> "Grade":
        return replace(self, results=[each for each in self.results if not each.test.is_hidden])

    @property
    def needs_a_look(self) -> int:
        """The runs that were not understood. They have no point yet, but may deserve one."""
        return sum(result.outcome == "unreadable" for result in self.results)

    @property
    def score(self) -> int:
        return len(self.results) - len(self.failures)

    @property
    def failures(self) -> list[Attempt]:
        return [result for result in self.results if result.outcome != "right"]


@dataclass(frozen=True)
class Rules:
    shortest: bool = False
    order: str | None = None
    """Such as "UDRL", or "COURSE" for the default of each maze's format."""
    no_solution: tuple[str, ...] = ()
    path_marks: str = ""
    """What one submission is known to draw its paths with."""

    def judge_printout(self, test: Test, printed: bytes) -> Attempt:
        verdict = check_output(
            test.maze, printed, no_solution=self.no_solution, maze_file=test.data, path_marks=self.path_marks
        )
        result = Attempt(test, verdict.status, verdict.message, verdict, abridged(printed))
        if verdict.status == "right" and (unmet := self._unmet(test.maze, verdict)):
            result.outcome, result.reason = "wrong", unmet
        # Where the ends touch, a mark passes for tried cells until it is known as the path's.
        if verdict.status == "unreadable" or (verdict.answer == "drawing" and not verdict.mark):
            result.judge_again = lambda rules: rules.judge_printout(test, printed)
        return result

    def _unmet(self, maze: Maze, verdict: Verdict) -> str:
        if self.shortest and verdict.shortest is False:
            return f"The path is legal, but the shortest is required. {note_on_length(maze, verdict)}"
        order = SOLVERS[COURSE_SOLVERS[maze.style]].order if self.order == "COURSE" else self.order
        if order and order not in verdict.orders:
            return (
                f"The answer is legal, but the neighbour order {order} is required. {note_on_orders(verdict)}"
            )
        return ""

    def judge_run(self, test: Test, run: Finished, limit: float) -> Attempt:
        printed = max(len(run.stdout), len(run.stderr))
        # Whether a flood meets the cap or the timeout first is up to the machine's load.
        if run.cut == "printed too much" or (
            run.cut and printed > MAX_OUTPUT + OUTPUT_A_CELL * test.maze.size
        ):
            reason = f"It was stopped after printing {printed:,} bytes. Look for a print in an endless loop."
            result = Attempt(test, "unreadable", reason)
        elif run.cut == "started too many processes":
            reason = f"It was stopped for having over {MOST_THREADS} processes and threads."
            result = Attempt(test, "crashed", reason)
        elif run.cut:
            result = Attempt(test, "timed-out", f"It was still running after {limit:g} s, so it was stopped.")
        else:
            result = self._judge_ended(test, run)
        result.output, result.seconds = abridged(run.stdout) + abridged(run.stderr), run.seconds
        if result.judge_again:
            result.judge_again = lambda rules: rules.judge_run(test, run, limit)
        return result

    def _judge_ended(self, test: Test, run: Finished) -> Attempt:
        """An exit status alone is no crash: many programs give 1 for "no solution", or leave it to chance."""
        result, errors = self.judge_printout(test, run.stdout), lines_of(run.stderr.strip())
        crash = find_crash(errors, self.no_solution)
        # The course does not say on which stream to report that there is no solution.
        has_said_more = bool(run.stderr) and crash is None
        is_unread = result.outcome == "unreadable"
        if has_said_more and (is_unread or find_claim(errors, test.maze, self.no_solution)):
            on_stderr = self.judge_printout(test, run.stdout + b"\n" + run.stderr)
            if on_stderr.outcome != "unreadable" or on_stderr.failure[1] == "unclear-mark":
                result = on_stderr
        has_answer, has_path = result.outcome != "unreadable", result.verdict and result.verdict.path
        wants_input = crash is not None and _END_OF_INPUT.search("\n".join(errors[crash : crash + 2]))
        if wants_input and has_answer:  # As in "Press Enter to quit", or "Another maze?".
            return result
        # Words of its own for no solution often come with an exit status.
        may_say_no = not has_answer and (run.stdout + run.stderr).strip() and not solve(test.maze).solved
        if run.signal:
            reason = f"The system ended it: {run.signal}."
        elif crash is not None and (run.status or not has_path):
            reason = f"It stopped with an error: {excerpt(errors[crash])}"
        elif run.status and not has_answer and not may_say_no:
            reason = f"It ended with exit status {run.status}. {excerpt(errors[-1])}".rstrip()
        else:
            return result
        if wants_input:
            reason += " (It asked for more input than it was given.)"
        elif result.outcome == "right" and has_path:
            reason += " (The path that it printed before that is right.)"
        return Attempt(test, "crashed", reason, judge_again=result.judge_again)


def abridged(output: bytes) -> str:
    half = _KEPT_OUTPUT // 2
    if len(output) <= _KEPT_OUTPUT:
        return printable("\n".join(lines_of(output))) + "\n" * bool(output)
    return f"{abridged(output[:half])}[{len(output) - 2 * half:,} bytes left out]\n{abridged(output[-half:])}"
