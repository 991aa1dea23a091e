"""Heuristics: guesses at what it will cost to reach a goal."""

from collections.abc import Callable
from math import hypot
from operator import add
from typing import NamedTuple

from ..maze import Maze
from .moves import ROUNDED_ROOT_2
from .search import Problem

Estimate = Callable[[int], float]
Distance = Callable[[float, float], float]

_MOST_GOALS_MEASURED = 16


class Heuristic(NamedTuple):
    label: str
    distance: Distance | None = None
    """From the rows and the columns to go, so only on squares. The other heuristics suit every shape."""


def _octile(down: float, across: float) -> float:
    return down + (ROUNDED_ROOT_2 - 1) * across if down > across else across + (ROUNDED_ROOT_2 - 1) * down


HEURISTICS = {
    "auto": Heuristic("Best for this maze"),
    "manhattan": Heuristic("Manhattan", add),
    "octile": Heuristic("Octile", _octile),
    "euclidean": Heuristic("Euclidean", hypot),
    "chebyshev": Heuristic("Chebyshev", max),
    "zero": Heuristic("Zero"),
}


def zero(_: int) -> float:
    return 0.0


def lowest_cost(maze: Maze) -> int:
    return next(filter(maze.ground.__contains__, range(1, 256))) if maze.ground else 1


def estimator(problem: Problem) -> Estimate:
    """The distance to the nearest goal, as if over the cheapest ground, times the weight."""
    maze, goals = problem.maze, problem.goals
    if problem.heuristic == "zero":
        return zero
    scale = float(problem.weight * lowest_cost(maze))
    distance = HEURISTICS[problem.heuristic].distance or (_octile if maze.diagonal else add)

    def to_all(group: list[int]) -> Estimate:
        return _to_box(maze, group, distance, scale) if maze.grid.is_square else _to_disc(maze, group, scale)

    if not 1 < len(goals) <= _MOST_GOALS_MEASURED:
        return to_all(sorted(goals))
    each = [to_all([goal]) for goal in goals]
    return lambda cell: min([estimate(cell) for estimate in each])


def _gaps(count: int, first: int, last: int) -> list[int]:
    """For each of `count` lines, its distance from those between `first` and `last`."""
    return [*range(first, 0, -1), *[0] * (last - first), *range(count - last)]


def _to_box(maze: Maze, goals: list[int], distance: Distance, scale: float) -> Estimate:
    """The distance to the smallest box that holds the goals."""
    rows, columns = zip(*map(maze.position, goals), strict=True)
    cols = maze.cols
    down = [scale * gap for gap in _gaps(maze.rows, min(rows), max(rows))]
    across = [scale * gap for gap in _gaps(cols, min(columns), max(columns))]
    return lambda cell: distance(down[cell // cols], across[cell % cols])


def _to_disc(maze: Maze, goals: list[int], scale: float) -> Estimate:
    """The distance to a disc round one of the goals that holds the rest."""
    distance = maze.grid.estimate
    middle = goals[len(goals) // 2]
    radius = max(distance(middle, goal) for goal in goals)
    return lambda cell: scale * max(0, distance(cell, middle) - radius)
