"""Verdicts on a program's output, and on a student's own solver."""

from dataclasses import asdict

from .. import progress, solvers
from ..checking import answers, check_output, student
from ..maze import Maze
from ..solvers.trace import Trace
from . import Reply
from .solving import answer_of, steps_of


def check(maze: Maze, output: bytes) -> Reply:
    return asdict(check_output(maze, output))


def is_output(maze: Maze, data: bytes) -> bool:
    """Whether text that arrives during checking is a program's output, and not the next maze to open."""
    return answers.is_output(maze, data)


def starter() -> str:
    return student.STARTER


def run_code(code: str, maze: Maze) -> Reply:
    """Run a user's solver. Only a worker that is thrown away afterwards may call this."""
    run = student.run(code, maze, echo=progress.say)
    verdict = run.verdict
    path = verdict.path if verdict and verdict.status == "right" else []
    trace, reached = Trace.of_requests(run.requests, maze.size)
    answer = answer_of(solvers.Result(maze, solvers.Search(path, lambda: reached), run.seconds))
    if not verdict or verdict.status != "right":
        answer["headline"] = "Wrong answer" if verdict else "Stopped by an error"
    return answer | {"error": run.error, "verdict": verdict and asdict(verdict), "steps": steps_of(trace)}


def edge_cases() -> list[Reply]:
    return [{"name": name, "maze": maze} for name, maze in student.edge_cases()]
