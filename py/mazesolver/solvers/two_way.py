"""Breadth-first search from both ends. This is the inner loop of most large solves, so it is kept bare.

Each reached cell holds a Rule: how it was entered and, for each set of exits, where to go on from it.
So the loop never looks back at the cell it came from, and needs no separate parents or distances.
"""

from collections.abc import Collection
from functools import lru_cache
from itertools import islice
from operator import truth
from typing import Any

from .. import progress
from ..maze import DOWN, UP, Maze
from .search import Problem, Search
from .trace import ENQUEUE, Event, Trace

MEET = Event("The two searches meet at {cell}: stop")
FROM_GOAL = Event("Add {cell} to the goal's queue", "frontier", "enqueue")

Rule = list[Any]
"""Items 0 to 15: the (offset, Rule) pairs to try, by exits. Then the offset of entry, and the side."""
_ENTERED_BY, _SIDE = 16, 17
_LONG_TURN = 256


def bidirectional(problem: Problem) -> Search:
    return meet(problem.maze, [problem.start], problem.goals, problem.trace)


@lru_cache(maxsize=8)
def _root_rule(offsets: tuple[tuple[int, ...], ...], side: int, prune: bool) -> Rule:
    """With `prune`, a sideways run turns up or down only where the cell behind it could not.

    Among blocks, the cell that is skipped is reached just as soon round the other corner.
    """
    rules: dict[tuple[int, int], Rule] = {}

    def rule(entered_by: int, skipped: int) -> Rule:
        if (entered_by, skipped) not in rules:
            new = rules[entered_by, skipped] = []
            for exits in range(16):
                turns = exits & (UP | DOWN) if prune else 0
                onward = [way for way in offsets[exits & ~skipped] if way != -entered_by]
                new.append(
                    tuple((way, rule(way, 0 if way in offsets[UP | DOWN] else turns)) for way in onward)
                )
            new += entered_by, side
        return rules[entered_by, skipped]

    return rule(0, 0)


def meet(
    maze: Maze, starts: Collection[int], goals: Collection[int], trace: Trace | None, hurry: bool = False
) -> Search:
    """Grow the smaller of two frontiers by a level at a time, until one touches the other.

    `hurry` takes shortcuts that keep the path shortest, and make the search harder to follow by eye.
    """
    exits, offsets = maze.exits, tuple(maze.offsets())
    rules: list[Any] = [None] * maze.size
    recorder = trace and _Recorder(trace, rules)
    frontier, other = sorted(starts), sorted(goals)
    for side, roots in enumerate((frontier, other)):
        root = _root_rule(offsets, side, hurry and maze.style == "blocks")
        for cell in roots:
            rules[cell] = root
        if recorder:
            recorder.turn([], roots)
    if both := set(starts).intersection(goals):
        return _finish(rules, [min(both)], trace, min(both))

    # A turn that stops inside a level could overshoot by one move. But between two cells of a grid
    # all paths are odd or all are even, so there it cannot, and short levels can be run together.
    shortest_turn = _LONG_TURN if hurry and len(starts) == len(goals) == 1 else 0
    side, taken, next_report = 0, 0, progress.STRIDE
    while frontier:
        if len(frontier) > len(other):
            frontier, other, side = other, frontier, 1 - side
        waiting = len(frontier)
        turn = max(waiting, shortest_turn)
        for cell in islice(frontier, turn):
            for offset, rule in rules[cell][exits[cell]]:
                neighbour = cell + offset
                if rules[neighbour] is None:
                    rules[neighbour] = rule
                    frontier.append(neighbour)
                elif rules[neighbour][_SIDE] != side:
                    if recorder:
                        recorder.turn(frontier[: frontier.index(cell) + 1], frontier[waiting:])
                    near, far = (neighbour, cell) if side else (cell, neighbour)
                    return _finish(rules, _home(rules, near)[::-1] + _home(rules, far), trace, neighbour)
        if recorder:
            recorder.turn(frontier[:turn], frontier[waiting:])
        del frontier[:turn]
        if (taken := taken + turn) > next_report:
            next_report += progress.STRIDE
            progress.report("Searching", taken, maze.size)
    return _finish(rules, [], None, 0)


def _home(rules: list[Rule], cell: int) -> list[int]:
    path = [cell]
    while offset := rules[cell][_ENTERED_BY]:
        cell -= offset
        path.append(cell)
    return path


def _finish(rules: list[Any], path: list[int], trace: Trace | None, meeting: int) -> Search:
    if trace:
        trace.note(MEET, meeting)
    return Search(path, lambda: bytes(map(truth, rules)))


class _Recorder:
    """Notes a turn's steps once it is done, in the order that they happened."""

    def __init__(self, trace: Trace, rules: list[Rule]) -> None:
        self._trace, self._rules = trace, rules
        self._keys: dict[int, int] = {}

    def turn(self, taken: list[int], added: list[int]) -> None:
        waiting = iter(taken)
        parent = None
        for cell in added:
            rule = self._rules[cell]
            while rule[_ENTERED_BY] and parent != cell - rule[_ENTERED_BY]:
                parent = next(waiting)
                self._trace.take(parent, self._keys.pop(parent))
            key = self._keys[cell] = rule[_SIDE] << 29 | len(self._trace.cells)
            self._trace.enqueue(cell, key, event=FROM_GOAL if rule[_SIDE] else ENQUEUE)
        for cell in waiting:
            self._trace.take(cell, self._keys.pop(cell))
