"""Breadth-first search from both ends. This is the inner loop of many large solves, so it is kept bare.

Each reached cell holds a Rule: how it was entered and, for each set of exits, where to go on from it.
So the loop never looks back at the cell it came from, and needs no separate parents or distances.
"""

from collections.abc import Collection
from functools import lru_cache, partial
from typing import Any

from ... import lanes, progress
from ...maze import DOWN, UP
from ..search import Search
from .pruning import ExitTable, StepTable

Rule = list[Any]
"""Items 0 to 127, by exits: the moves to try, as a chain of (offset, Rule, the rest), which is quicker to go
through than a list. Then the offset of entry, and the side."""
_ENTERED_BY, _SIDE = 128, 129


@lru_cache(maxsize=8)
def _root_rule(offsets: StepTable, side: int, among_blocks: bool) -> Rule:
    """Among blocks, a sideways run turns up or down only where the cell behind it could not.

    The cell that is skipped is reached just as soon round the other corner.
    """
    rules: dict[tuple[int, int], Rule] = {}

    def rule(entered_by: int, skipped: int) -> Rule:
        if (entered_by, skipped) not in rules:
            new = rules[entered_by, skipped] = [None] * _ENTERED_BY + [entered_by, side]
            for exits in range(len(offsets)):
                turns = exits & (UP | DOWN) if among_blocks else 0
                for way in reversed(offsets[exits & ~skipped]):
                    if way != -entered_by:
                        new[exits] = way, rule(way, 0 if way in offsets[UP | DOWN] else turns), new[exits]
        return rules[entered_by, skipped]

    return rule(0, 0)


def meet(
    graph: ExitTable, starts: Collection[int], goals: Collection[int], among_blocks: bool = False
) -> Search:
    """Grow the smaller of two frontiers by a level at a time, until one touches the other."""
    exits, offsets = graph
    rules: list[Any] = [None] * len(exits)
    reached = partial(lanes.truths, rules)
    frontier, other = sorted(starts), sorted(goals)
    for side, roots in enumerate((frontier, other)):
        root = _root_rule(offsets, side, among_blocks)
        for cell in roots:
            rules[cell] = root
    if both := set(starts).intersection(goals):
        return Search([min(both)], reached)
    side, taken, next_report = 0, 0, progress.STRIDE
    while frontier:
        if len(frontier) > len(other):
            frontier, other, side = other, frontier, 1 - side
        level, frontier = frontier, []
        for cell in level:
            moves = rules[cell][exits[cell]]
            while moves is not None:
                offset, rule, moves = moves
                neighbour = cell + offset
                if rules[neighbour] is None:
                    rules[neighbour] = rule
                    frontier.append(neighbour)
                elif rules[neighbour][_SIDE] != side:
                    near, far = (neighbour, cell) if side else (cell, neighbour)
                    return Search(_way_back(rules, near)[::-1] + _way_back(rules, far), reached)
        if (taken := taken + len(level)) > next_report:
            next_report += progress.STRIDE
            progress.report("Searching", taken, len(exits))
    return Search([], reached)


def _way_back(rules: list[Rule], cell: int) -> list[int]:
    path = [cell]
    while offset := rules[cell][_ENTERED_BY]:
        cell -= offset
        path.append(cell)
    return path
