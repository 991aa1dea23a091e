"""A* with diagonals, for maps so cluttered that a jump is hardly longer than a move.

It tries the moves that jump point search would, one cell at a time. What a move adds to f depends only on the
cell's bearing from the goal, so it is looked up with the move, and neither g nor h is ever worked out.
"""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import product
from typing import Any

from ... import lanes, progress
from ...maze import Maze
from ..jump_points import AT_REST, WAYS, Direction, ways_on
from ..search import Search
from .jumps import SLANT, STRAIGHT

_SIGNS, _LEADS = (-1, 0, 1), (-2, -1, 0, 1, 2)
_BEARINGS = list(product(_SIGNS, _SIGNS, _LEADS))
"""Below or above the goal, right or left of it, and by how many more columns than rows, up to two."""

Arrival = list[Any]
"""For one way of entering a cell: the `_MovesByExits` for each bearing, and then the step that entered it."""


def _octile(down: int, right: int) -> int:
    return STRAIGHT * abs(abs(down) - abs(right)) + SLANT * min(abs(down), abs(right))


class _MovesByExits(dict[int, tuple[tuple[int, int, Arrival], ...]]):
    """By exits, the moves to try: each as its step, what it adds to f, and the rule where it lands."""

    def __init__(
        self, rules: dict[Direction, Arrival], arrival: Direction, bearing: tuple[int, int, int]
    ) -> None:
        self._rules, self._arrival, self._bearing = rules, arrival, bearing

    def __missing__(self, exits: int) -> tuple[tuple[int, int, Arrival], ...]:
        below, right, lead = self._bearing
        rows = 3 if below and right else -lead * abs(below)
        row, col = below * rows, right * (rows + lead)  # One of the cells that have this bearing.
        self[exits] = tuple(
            (rule[-1], _octile(*way) + _octile(row + way[0], col + way[1]) - _octile(row, col), rule)
            for way in ways_on(self._arrival, exits, True)
            for rule in [self._rules[way]]
        )
        return self[exits]


@lru_cache(maxsize=2)
def _root_rule(cols: int) -> Arrival:
    rules: dict[Direction, Arrival] = {way: [] for way in (*WAYS, AT_REST)}
    for way, rule in rules.items():
        rule += *(_MovesByExits(rules, way, bearing) for bearing in _BEARINGS), way[0] * cols + way[1]
    return rules[AT_REST]


def _bearings(maze: Maze, goal: int) -> bytes:
    """Each row is cut from ramps that give the bearing for every lead."""
    (row, col), level = maze.position(goal), maze.rows + 1

    def ramp(below: int, right: int) -> bytes:
        numbers = bytes(_BEARINGS.index((below, right, lead)) for lead in _LEADS)
        return numbers[:1] * (level - 2) + numbers + numbers[-1:] * maze.cols

    lines: list[bytes] = []
    beyond = maze.cols - col
    for below, gaps in ((-1, range(row, 0, -1)), (0, range(1)), (1, range(1, maze.rows - row))):
        left, middle, right = ramp(below, -1)[::-1], ramp(below, 0), ramp(below, 1)
        for gap in gaps:
            at = level - gap
            lines += left[~at - col : ~at], middle[at : at + 1], right[at + 1 : at + beyond]
    return b"".join(lines)


def step_search(maze: Maze, start: int, goal: int) -> Search:
    exits, bearings = maze.exits, _bearings(maze, goal)
    rules: list[Any] = [None] * maze.size
    # The queue is a bucket for each value of f, and a heap of those values.
    scores, buckets = [0], {0: [(start, _root_rule(maze.cols))]}
    taken = 0
    while scores and rules[goal] is None:
        bucket = buckets.pop(f := heappop(scores))
        if (taken := taken + len(bucket)) % progress.STRIDE < len(bucket):
            progress.report("Searching", taken, maze.size)
        while bucket:
            cell, rule = bucket.pop()
            if rules[cell] is not None:
                continue
            rules[cell] = rule
            if cell == goal:
                break
            for step, extra, onward in rule[bearings[cell]][exits[cell]]:
                if rules[neighbour := cell + step] is None:
                    if not extra:
                        bucket.append((neighbour, onward))
                    elif later := buckets.get(f + extra):
                        later.append((neighbour, onward))
                    else:
                        buckets[f + extra] = [(neighbour, onward)]
                        heappush(scores, f + extra)
    path = [goal] if rules[goal] else []
    while path and (step := rules[path[-1]][-1]):
        path.append(path[-1] - step)
    return Search(path[::-1], lambda: lanes.truths(rules))
