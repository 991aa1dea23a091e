"""Run a student's `solve(maze)` or whole program, record what it does, and check its answer.

This is no sandbox, and one long call into C outlasts its clock: use an interpreter that can be thrown away.
"""

from collections.abc import Callable, Iterable
from math import inf
from time import perf_counter

from ..maze import Maze
from .check import declared_wordings
from .running.console import MAX_OUTPUT, Console
from .running.given import Given, in_course_format
from .running.guesses import command_lines
from .running.program import MAX_ANIMATION, Invocation, ProgramRunner
from .running.runner import Aids, FunctionRunner, Run, Runner
from .running.source import Kind, StudentCode
from .running.stopping import steps_for
from .verdict import start_of

__all__ = ["Run", "run"]

_MOST_COMMAND_LINES = 6
_PROGRAM_STEPS = 10
"""A program gets so many times the steps: it may run several solvers, and draw the maze at every move."""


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
    arguments: str = "",
    no_solution: str | Iterable[str] = (),
) -> Run:
    """`echo` gets the output as it is printed. `steps` limits the turns of loops and the calls.

    Without it, the limit grows with the maze. The options after `kind` are for a whole program. It may be
    run more than once, to find the arguments, files and packages that it wants.
    """
    if not given or given.is_settled:
        start_of(maze)
    source = StudentCode(code) if isinstance(code, str) else code
    is_function = (kind or source.kind) == "function"
    deadline = perf_counter() + seconds
    most_steps = steps or steps_for(maze) * (1 if is_function else _PROGRAM_STEPS)

    def with_aids(runner_for: Callable[[Aids], Runner]) -> Run:
        """Run again while that may help. If it gives no answer, the first run that met the maze counts."""
        aids, first = Aids(), None
        while True:
            runner = runner_for(aids)
            result = runner.run(deadline - perf_counter(), most_steps, record)
            if result.outcome in ("right", "wrong"):
                return result
            if runner.next_aids == aids or perf_counter() > deadline:
                return first or result
            aids, first = runner.next_aids, first or (result if result.met_the_maze else None)

    if is_function:
        return with_aids(lambda aids: FunctionRunner(source, maze, Console(MAX_OUTPUT, echo), aids))

    usual = Invocation(
        given or in_course_format(maze), arguments, list(replies), declared_wordings(no_solution)
    )

    def run_program(call: Invocation) -> Run:
        return with_aids(lambda aids: ProgramRunner(source, maze, Console(MAX_ANIMATION, echo), aids, call))

    if arguments:
        return run_program(usual)
    # Most programs take only the maze's file. If this one does not, try what its usage or README shows.
    best = run_program(usual._replace(arguments="{maze}", is_guess=True))
    if best.has_answer or best.outcome == "timed-out" or not source.takes_arguments:
        return best
    shown = dict.fromkeys(command_lines(source.main, [best.output, *source.files.values()]))
    others = [line for line in shown if line not in ("", "{maze}")][:_MOST_COMMAND_LINES]
    for line in (*others, "", "{maze} output.txt"):
        result = run_program(usual._replace(arguments=line, is_guess=True))
        result.notes += (f"It was run with the arguments: {line or '(none)'}",)
        if result.has_answer:
            return result
        # A crash may come from the guess, so such a run never takes the place of the first.
        got_further = result.wants != "arguments" and result.outcome not in ("crashed", "timed-out")
        if best.wants == "arguments" and got_further:
            best = result
    return best
