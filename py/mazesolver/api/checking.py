"""Verdicts on a program's output, and on a student's own code."""

from contextlib import suppress
from typing import Any

from .. import progress, solvers
from ..checking import check as checker
from ..checking import student
from ..checking.cases.assignment import assignment, assignment_like
from ..checking.cases.smallest import smallest_failing
from ..checking.running import project as projects
from ..checking.running import starters
from ..checking.running.given import ENDS_UNTOLD, Given, Sample, in_course_format
from ..checking.running.recording import LineRecording
from ..checking.running.source import StudentCode
from ..decoding import decode
from ..maze import Maze, MazeError
from ..solvers.trace import Trace
from . import Reply
from .solving import answer_of, steps_of

Code = str | dict[str, Any]
"""One text, or a project: its `files`, each with a `name` and a `text`, the name of the `main` one, and those
of its `mazes`."""
Setup = dict[str, Any] | None
"""For a program: the maze's `file` with its `name`, `data` and `options`; `replies`; `arguments`; and
`no_solution`. Each may be left out. Without a file, the maze is given in the course's format."""

RUN_SECONDS, SEARCH_SECONDS, CONFIRM_SECONDS = 8, 3, 1
"""The page ends the worker after 10 seconds, and then all is lost."""

_FACTS_OF_A_RUN = (
    *("kind", "outcome", "message", "notes", "output", "error"),
    *("file", "line", "step", "met_the_maze", "wants", "replies"),
)
_HEADLINES = {
    "wrong": "Wrong answer",
    "unreadable": "No answer",
    "crashed": "Stopped by an error",
    "timed-out": "Stopped: it did not finish",
    "cannot-run": "Cannot run in the browser",
    "waiting": "Waiting for you",
}


def check(maze: Maze, output: bytes, maze_file: bytes | str | None = None, no_solution: str = "") -> Reply:
    return vars(checker.check_output(maze, output, maze_file=maze_file, no_solution=_lines_in(no_solution)))


def is_output(maze: Maze, data: bytes) -> bool:
    """Whether text that arrives during checking is a program's output, and not the next maze to open."""
    return checker.is_output(maze, data)


def starter() -> str:
    return starters.STARTER


def example() -> str:
    return starters.EXAMPLE


def project(files: list[dict[str, Any]], open_file: bytes | None = None) -> Reply:
    """Sort dropped files, each a `name` and its `data`, into a project and the mazes `to_open`.

    `open_file` is that of the maze that is open, which stays so if it is one of the project's.
    """
    found, left_out = projects.gathered((file["name"], file["data"]) for file in files)
    made = projects.project_of(found)
    to_open = projects.maze_to_open(made, open_file) if made else projects.mazes_among(found)
    return {
        "project": made
        and {**made._asdict(), "files": [{"name": name, "text": text} for name, text in made.files.items()]},
        "to_open": [{"name": name, "data": found[name]} for name in to_open],
        "left_out": left_out,
    }


class _Task:
    """A student's code, and how it is to be run on any maze."""

    def __init__(self, code: Code, setup: Setup) -> None:
        if isinstance(code, str):
            self.source = StudentCode(code)
        else:
            texts = {file["name"]: file["text"] for file in code["files"]}
            self.source = StudentCode(texts, code["main"], code.get("mazes", ()))
        self._setup = setup or {}
        self._is_program = self.source.kind == "program"
        file = self._setup.get("file")
        sample = Sample(**file) if file and self._is_program else None
        self.sample = sample if sample and sample.is_for_programs else None

    def given(self, maze: Maze) -> Given | None:
        if not self._is_program:
            return None
        return self.sample.given(maze) if self.sample else in_course_format(maze)

    def run(self, maze: Maze, **options: Any) -> student.Run:
        return student.run(
            self.source,
            maze,
            given=self.given(maze),
            replies=self._setup.get("replies", "").splitlines(),
            arguments=self._setup.get("arguments", ""),
            no_solution=_lines_in(self._setup.get("no_solution", "")),
            **options,
        )


def _lines_in(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def given(code: Code, maze: Maze, setup: Setup = None) -> Reply | None:
    """The file that a program would get, or None for a function. The code is only parsed."""
    file = _Task(code, setup).given(maze)
    return _shown(file) if file else None


def _shown(file: Given) -> Reply:
    note = "" if file.tells_ends else ENDS_UNTOLD
    return {"name": file.name, "text": decode(file.data), "form": file.form, "note": note}


def edge_cases(code: Code, maze: Maze, setup: Setup = None) -> list[Reply]:
    """Mazes that the code can be given as it is given `maze`. The code is only parsed."""
    sample = _Task(code, setup).sample
    if sample:
        cases, left_out = assignment_like(sample.house_style(maze), "edge cases")
        if not cases:
            raise MazeError(f"No edge case can be written as {sample.name} is. {left_out.popitem()[1]}")
    else:
        cases = assignment(maze.style, "edge cases")
    return [{"name": case.purpose.rstrip("."), "maze": case.maze} for case in cases]


def run_code(code: Code, maze: Maze, setup: Setup = None, record: bool = True) -> Reply:
    """Run a user's code. Only a worker that is thrown away afterwards may call this."""
    return _reply(_Task(code, setup).run(maze, echo=progress.say, seconds=RUN_SECONDS, record=record), maze)


def smallest(code: Code, maze: Maze, like: str, setup: Setup = None) -> Reply | None:
    """A smaller maze on which the code has the failure `like`, with its run. It runs the code too."""
    task = _Task(code, setup)

    def fails(candidate: Maze) -> bool:
        # Counting steps ends an endless loop within milliseconds, and on every machine alike.
        steps = 20_000 + 500 * candidate.size
        return _failure(task.run(candidate, seconds=CONFIRM_SECONDS, steps=steps)) == like

    found = maze
    if not task.sample:
        found = smallest_failing(maze, fails, SEARCH_SECONDS)
    else:
        with suppress(MazeError):  # Not every file shows how to write another.
            found = smallest_failing(maze, fails, SEARCH_SECONDS, task.sample.house_style(maze).fit)
    if found == maze:
        return None
    # Slow is not endless: the run that is shown has many times the steps.
    run = task.run(found, seconds=2 * CONFIRM_SECONDS, record=True)
    return (
        {"maze": found, "size": found.dimensions, "run": _reply(run, found)}
        if _failure(run) == like
        else None
    )


def _failure(run: student.Run) -> str:
    """Equal for two runs that fail in the same way."""
    if run.verdict:
        return run.verdict.fault or ""
    return f"crashed at line {run.line} of {run.file}" if run.outcome == "crashed" else run.outcome


def _reply(run: student.Run, maze: Maze) -> Reply:
    maze = run.reading.maze if run.reading else maze
    path = run.verdict.path if run.verdict and run.outcome == "right" else []
    trace, reached = Trace.of_requests(run.requests, maze.size)
    answer = answer_of(solvers.Result(maze, solvers.Search(path, lambda: reached), run.seconds))
    return (
        answer
        | {name: getattr(run, name) for name in _FACTS_OF_A_RUN}
        | {
            "headline": _HEADLINES.get(run.outcome, answer["headline"]),
            "failure": _failure(run),
            "verdict": run.verdict and vars(run.verdict),
            "given": run.given and _shown(run.given),
            "reading": run.reading and run.reading._asdict(),
            "steps": steps_of(trace),
            "lines": run.recording and _lines(run.recording),
        }
    )


def _lines(recording: LineRecording) -> Reply:
    variables = [{"name": name, "text": value.text} for name, value in recording.variables]
    steps = [step._asdict() for step in recording.steps]
    return {"steps": steps, "variables": variables, "complete": recording.is_complete}
