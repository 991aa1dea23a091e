"""What grading finds, and the rules that turn a run into an outcome."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ...checking import Verdict, check_output
from ...checking.prose import find_crash
from ...checking.text import excerpt, lines_of, printable
from ...maze import Maze
from ...solvers import SOLVERS
from .processes import Finished

Outcome = Literal["right", "wrong", "unreadable", "crashed", "timed-out", "build-failed"]

COURSE_SOLVERS = {"walls": "stack", "blocks": "recursive"}
_KEPT_OUTPUT = 12_000


class Test(NamedTuple):
    name: str
    data: bytes
    """The file, as the program gets it."""
    maze: Maze
    format: str


@dataclass
class Result:
    test: Test
    outcome: Outcome
    reason: str
    verdict: Verdict | None = None
    output: str = ""
    """The beginning and the end of what was printed."""
    seconds: float = 0.0

    @property
    def failure(self) -> tuple[Outcome, str | None]:
        """Equal for two runs that fail in the same way."""
        return self.outcome, self.verdict.fault if self.verdict else None


@dataclass
class Grade:
    submission: str
    results: list[Result] = field(default_factory=list)
    build_error: str = ""
    build_seconds: float = 0.0
    smallest: Result | None = None

    @property
    def score(self) -> int:
        return len(self.results) - len(self.failures)

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if result.outcome != "right"]


@dataclass(frozen=True)
class Rules:
    shortest: bool = False
    order: str | None = None
    """Such as "UDRL", or "COURSE" for the default of each maze's format."""

    def judge_printout(self, test: Test, printed: bytes) -> Result:
        verdict = check_output(test.maze, printed)
        result = Result(test, verdict.status, verdict.message, verdict, abridged(printed))
        order = SOLVERS[COURSE_SOLVERS[test.maze.style]].order if self.order == "COURSE" else self.order
        if verdict.status == "right" and self.shortest and verdict.shortest is False:
            result.outcome = "wrong"
            result.reason = f"The path is legal, but the shortest is required. {verdict.notes[0]}"
        elif verdict.status == "right" and order and order not in verdict.orders:
            result.outcome = "wrong"
            note = next((note for note in verdict.notes if "course algorithm" in note), "")
            result.reason = (
                f"The answer is legal, but the neighbour order {order} is required. {note}".strip()
            )
        return result

    def judge_run(self, test: Test, run: Finished, limit: float) -> Result:
        """An exit status alone is no crash: many programs give 1 for "no solution", or leave it to chance."""
        if run.cut == "timed-out":
            result = Result(test, "timed-out", f"It was still running after {limit:g} s, so it was stopped.")
        elif run.cut == "flooded":
            printed = max(len(run.stdout), len(run.stderr))
            result = Result(test, "unreadable", f"It was stopped after printing {printed:,} bytes.")
        elif run.signal:
            result = Result(test, "crashed", f"The system ended it: {run.signal}.")
        else:
            result, errors = self.judge_printout(test, run.stdout), lines_of(abridged(run.stderr))
            crash = find_crash(errors)
            if result.outcome == "unreadable" and run.stderr and crash is None:
                # The course does not say on which stream to report that there is no solution.
                on_stderr = self.judge_printout(test, run.stdout + b"\n" + run.stderr)
                result = on_stderr if on_stderr.outcome != "unreadable" else result
            has_no_answer = result.outcome == "unreadable"
            has_path = bool(result.verdict and result.verdict.path)
            if (run.status and has_no_answer) or (crash is not None and (run.status or not has_path)):
                last_words = errors[crash] if crash is not None else "\n".join(errors).strip().split("\n")[-1]
                reason = f"It ended with exit status {run.status}" + (
                    f": {excerpt(last_words)}" if last_words else "."
                )
                result = Result(test, "crashed", reason)
        result.output, result.seconds = abridged(run.stdout) + abridged(run.stderr), run.seconds
        return result


def abridged(output: bytes) -> str:
    half = _KEPT_OUTPUT // 2
    if len(output) <= _KEPT_OUTPUT:
        return printable("\n".join(lines_of(output))) + "\n" * bool(output)
    return f"{abridged(output[:half])}[{len(output) - 2 * half:,} bytes left out]\n{abridged(output[-half:])}"
