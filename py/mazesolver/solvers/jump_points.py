"""Jump point search: A* that skips the many routes of equal length across open ground.

Of two equal routes it keeps the one that moves diagonally first or, without diagonals, up or down first. So a
straight run need turn only just past a corner, which is a jump point, and only jump points enter the queue.
"""

from dataclasses import replace
from functools import cache
from itertools import pairwise

from .best_first import best_first
from .estimates import estimator
from .moves import ROUNDED_ROOT_2
from .search import Problem, Search
from .trace import Event

JUMP = Event("Jump to {cell} and add it to the queue", "frontier", "enqueue")

Direction = tuple[int, int]
"""Rows down and columns right."""

WAYS = (-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)
BITS = {way: 1 << number for number, way in enumerate(WAYS)}
"""As in the exits of a maze with diagonals."""
AT_REST = 0, 0


def forced(way: Direction, exits: int) -> list[Direction]:
    """The open sides of a straight run that have a corner just behind them, which bars that diagonal."""
    down, right = way
    sides = (right, down), (-right, -down)
    return [(a, b) for a, b in sides if exits & BITS[a, b] and not exits & BITS[a - down, b - right]]


def branches(way: Direction, diagonal: bool) -> list[Direction]:
    """The straight runs that set off from every cell of a run."""
    down, right = way
    if diagonal:
        return [(down, 0), (0, right)] if down and right else []
    return [(0, 1), (0, -1)] if down else []


@cache
def ways_on(way: Direction, exits: int, diagonal: bool) -> list[Direction]:
    """The open ways that are worth trying after arriving by `way`."""
    if way == AT_REST:
        ways = list(WAYS if diagonal else WAYS[:4])
    elif sideways := branches(way, diagonal):
        ways = [way, *sideways]
    else:
        turns = forced(way, exits)
        ways = [way, *turns, *((a + way[0], b + way[1]) for a, b in turns if diagonal)]
    return [each for each in ways if exits & BITS[each]]


def way_from(a: int, b: int, cols: int) -> Direction:
    down, right = b // cols - a // cols, b % cols - a % cols
    return (down > 0) - (down < 0), (right > 0) - (right < 0)


def filled_in(points: list[int], cols: int) -> list[int]:
    """Every cell of the path through `points`, going diagonally first."""
    path = points[:1]
    for a, b in pairwise(points):
        down, right = b // cols - a // cols, b % cols - a % cols
        vertical, sideways = cols if down > 0 else -cols, 1 if right > 0 else -1
        if down and right:
            step, count = vertical + sideways, min(abs(down), abs(right))
            path += range(a + step, a + step * (count + 1), step)
        step = vertical if abs(down) > abs(right) else sideways
        path += range(path[-1] + step, b + step, step)
    return path


def jps(problem: Problem) -> Search:
    maze, goals = problem.maze, problem.goals
    cols, diagonal = maze.cols, maze.diagonal
    exits = (maze if diagonal else replace(maze, diagonal=True)).exits
    sideways = {way: branches(way, diagonal) for way in WAYS}
    corners = {way: [not sideways[way] and bool(forced(way, e)) for e in range(256)] for way in WAYS[:4]}

    def jump(cell: int, way: Direction) -> int:
        """How many moves lead from `cell` to a jump point, or 0 if a wall comes first."""
        step, bit, runs, at_corner = way[0] * cols + way[1], BITS[way], sideways[way], corners.get(way)
        count = 0
        while exits[cell] & bit:
            cell, count = cell + step, count + 1
            if cell in goals or (at_corner and at_corner[exits[cell]]):
                return count
            if runs and (jump(cell, runs[0]) or jump(cell, runs[1])):
                return count
        return 0

    def successors(cell: int, parent: int) -> list[tuple[int, float]]:
        return [
            (count * (down * cols + right), count * (ROUNDED_ROOT_2 if down and right else 1.0))
            for down, right in ways_on(way_from(parent, cell, cols), exits[cell], diagonal)
            if (count := jump(cell, (down, right)))
        ]

    points, reached, _ = best_first(problem, successors, estimator(problem), added=JUMP)
    return Search(filled_in(list(points), cols), reached)
