"""The three kinds of answer: a claim of no solution, a list and a drawing. `best` is a shortest solution."""

from collections.abc import Sequence
from dataclasses import replace
from math import isclose

from ..maze import Maze, Position, counted
from ..solvers.result import Result, cost_of
from .drawing import Drawing
from .orders import ORDERS, has_orders, note_on_orders, orders_for_path, orders_for_tried, reached_by
from .steps import judge_steps
from .verdict import Verdict, right, start_of, unreadable, wrong

PRINT_THIS = 'Print the solved maze, a list of (row, column) pairs, or a line that says "No solution".'


def judge_claim(maze: Maze, best: Result, drawing: Drawing | None = None) -> Verdict:
    if best.moves is not None:
        message = (
            f"The answer is that there is no solution, but there is one of {counted(best.moves, 'move')}."
        )
        return wrong("false-no-solution", message, best.cells)
    verdict = Verdict(
        "right", None, "Right: this maze has no solution.", orders=ORDERS if has_orders(maze) else ()
    )
    # Every order tries the same cells when there is no way out: all that can be reached.
    if drawing and drawing.tried and drawing.tried | {start_of(maze)} != reached_by(maze, ORDERS[0]):
        note = "The course algorithm tries every cell that it can reach. The ? marks show other cells."
        return replace(verdict, orders=(), notes=(note,))
    return verdict


def judge_list(maze: Maze, best: Result, positions: Sequence[Position]) -> Verdict:
    verdict = judge_steps(maze, positions)
    if verdict.status != "right":
        return verdict
    orders = orders_for_path(maze, verdict.path)
    return _with_notes(maze, verdict, best, orders, orders)


def judge_drawing(maze: Maze, best: Result, drawing: Drawing) -> Verdict:
    marks = drawing.marks(maze)
    verdict = marks.judge()
    if verdict.status != "right" and not drawing.path:
        message = f"The output shows the maze, but no path is marked in it. {PRINT_THIS}"
        # It may well say that there is none, in words of its own.
        return wrong("no-path", message) if best.solved else unreadable("no-path", message)
    if verdict.status != "right":
        swapped = drawing.marks(maze, swap=True)
        if len(swapped.cells) >= len(drawing.path) and (walks := swapped.walks):
            message = "Rows and columns are swapped: the marks form a path when read as (column, row)."
            return wrong("swapped", message, sorted(drawing.path), next(iter(walks.values())))
        return verdict

    # Marks that touch can be walked in several ways, and each way has its own orders.
    exact: list[str] = []
    path_only: list[str] = []
    for path in dict.fromkeys(map(tuple, marks.walks.values())):
        path_only += (orders := orders_for_path(maze, path))
        if (tried := drawing.tried) is not None:
            orders = orders_for_tried(maze, path, orders, tried)
        if orders and not exact:
            verdict = right(path)
        exact += orders
    return _with_notes(maze, verdict, best, exact, path_only)


def _with_notes(
    maze: Maze, verdict: Verdict, best: Result, exact: list[str], path_only: list[str]
) -> Verdict:
    cost, least = (cost_of(maze, path) for path in (verdict.path, best.cells))
    shortest = isclose(cost, least, rel_tol=1e-12)
    if maze.has_costs:
        cheapest = "It is a cheapest path." if shortest else f"A cheapest path costs {round(least, 3):,}."
        notes = [f"It costs {round(cost, 3):,}. {cheapest}"]
    else:
        notes = [
            "It is a shortest path." if shortest else f"A shortest path has {counted(int(least), 'move')}."
        ]
    exact, path_only = sorted(exact, key=ORDERS.index), sorted(path_only, key=ORDERS.index)
    if has_orders(maze):
        notes.append(note_on_orders(exact, path_only))
    return replace(verdict, shortest=shortest, cost=cost, orders=tuple(exact), notes=tuple(notes))
