"""What a right answer is compared with: the best path, and the course algorithm."""

from collections.abc import Set
from dataclasses import replace
from math import isclose

from ...maze import Maze, counted
from ...solvers import solve
from ...solvers.result import cost_of
from ..verdict import Verdict, start_of, wrong
from .orders import ORDERS, has_orders, note_on_orders, reached_by


def measured(maze: Maze, verdict: Verdict) -> Verdict:
    """A right path's verdict, with its cost and its notes."""
    cost, least = cost_of(maze, verdict.path), cost_of(maze, solve(maze).cells)
    verdict = replace(verdict, cost=cost, least_cost=least, shortest=isclose(cost, least, rel_tol=1e-12))
    notes = [note_on_length(maze, verdict)]
    if has_orders(maze):
        notes.append(note_on_orders(verdict))
    return replace(verdict, notes=(*notes, *verdict.notes))


def note_on_length(maze: Maze, verdict: Verdict) -> str:
    cost, least = verdict.cost or 0, verdict.least_cost or 0
    if not maze.has_costs:
        fewest = counted(int(least), "move")
        return "It is a shortest path." if verdict.shortest else f"A shortest path has {fewest}."
    best = "It is a cheapest path." if verdict.shortest else f"A cheapest path costs {round(least, 3):,}."
    return f"It costs {round(cost, 3):,}. {best}"


def judge_claim(maze: Maze, tried: Set[int] = frozenset()) -> Verdict:
    """Judge the claim that there is no solution. `tried` are the cells that a drawing shows as rejected."""
    best = solve(maze)
    if best.moves is not None:
        moves = counted(best.moves, "move")
        message = f"The answer is that there is no solution, but there is one of {moves}."
        return replace(wrong("false-no-solution", message, best.cells), answer="no-solution")
    orders = ORDERS if has_orders(maze) else ()
    message = "Right: this maze has no solution."
    verdict = Verdict("right", None, message, answer="no-solution", path_orders=orders)
    # Every order tries the same cells when there is no way out: all that can be reached.
    if orders and tried and tried | {start_of(maze)} != reached_by(maze, ORDERS[0]):
        return replace(verdict, notes=(note_on_orders(verdict),))
    return replace(verdict, orders=orders)
