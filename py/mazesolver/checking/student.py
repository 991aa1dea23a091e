"""Run a student's `solve(maze)` or whole program, record what it does, and check its answer.

This is no sandbox, and one long call into C outlasts its clock: use an interpreter that can be thrown away.
"""

from collections.abc import Callable, Iterable
from math import inf

from ..maze import Maze
from .check import declared_wordings
from .running.console import Console
from .running.given import Given, in_course_format
from .running.program import ProgramRunner
from .running.runner import MAX_OUTPUT, FunctionRunner, Run, Runner
from .running.source import Kind, StudentCode
from .running.stopping import steps_for
from .verdict import start_of

__all__ = ["Run", "run"]


def run(
    code: str | StudentCode,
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
    source = StudentCode(code) if isinstance(code, str) else code
    runner: Runner
    if (kind or source.kind) == "program":
        given = given or in_course_format(maze)
        runner = ProgramRunner(
            source, maze, echo, given, list(replies), arguments, declared_wordings(no_solution)
        )
    else:
        runner = FunctionRunner(source, maze, Console(MAX_OUTPUT, echo), Run("function"))
    return runner.run(seconds, steps_for(maze) if steps is None else steps, record)
