"""Breadth-first search from both ends. This is the inner loop of most large solves, so it is kept bare.

Each reached cell holds a Rule: how it was entered and, for each set of exits, where to go on from it.
So the loop never looks back at the cell it came from, and needs no separate parents or distances.
"""

from collections.abc import Collection
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Any

from ... import lanes, progress
from ...maze import DOWN, UP, Maze
from ..search import Search

Rule = list[Any]
"""Items 0 to 127: the (offset, Rule) pairs to try, by exits. Then the offset of entry, the side, and
whether the level is odd."""
_ENTERED_BY, _SIDE, _ODD = 128, 129, 130
_LONG_TURN = 256


@lru_cache(maxsize=8)
def _root_rule(offsets: tuple[tuple[int, ...], ...], side: int, prune: bool) -> Rule:
    """With `prune`, a sideways run turns up or down only where the cell behind it could not.

    Among blocks, the cell that is skipped is reached just as soon round the other corner.
    """
    rules: dict[tuple[int, int, bool], Rule] = {}

    def rule(entered_by: int, skipped: int, odd: bool) -> Rule:
        if (entered_by, skipped, odd) not in rules:
            new = rules[entered_by, skipped, odd] = []
            for exits in range(len(offsets)):
                turns = exits & (UP | DOWN) if prune else 0
                new.append(
                    tuple(
                        [move(way, turns, not odd) for way in offsets[exits & ~skipped] if way != -entered_by]
                    )
                )
            new += *[()] * (_ENTERED_BY - len(offsets)), entered_by, side, odd
        return rules[entered_by, skipped, odd]

    @cache
    def move(way: int, turns: int, odd: bool) -> tuple[int, Rule]:
        return way, rule(way, 0 if way in offsets[UP | DOWN] else turns, odd)

    return rule(0, 0, False)


def meet(maze: Maze, starts: Collection[int], goals: Collection[int]) -> Search:
    """Grow the smaller of two frontiers by a level or more at a time, until one touches the other."""
    exits, offsets = maze.exits, tuple(maze.offsets())
    rules: list[Any] = [None] * maze.size
    reached = partial(lanes.truths, rules)
    frontier, other = sorted(starts), sorted(goals)
    for side, roots in enumerate((frontier, other)):
        root = _root_rule(offsets, side, maze.style == "blocks")
        for cell in roots:
            rules[cell] = root
    if both := set(starts).intersection(goals):
        return Search([min(both)], reached)

    def joined(cell: int) -> list[int]:
        """A turn can stop inside a level, so a queue may hold two. The best contact is of the earlier."""
        contacts = (
            (mine, theirs)
            for mine in frontier[frontier.index(cell) :]
            for offset in offsets[exits[mine]]
            if rules[theirs := mine + offset] and rules[theirs][_SIDE] != side
        )
        odd, other_odd = rules[cell][_ODD], rules[other[0]][_ODD]
        best = min(
            contacts, key=lambda pair: (rules[pair[0]][_ODD] != odd) + (rules[pair[1]][_ODD] != other_odd)
        )
        near, far = best[::-1] if side else best
        return _home(rules, near)[::-1] + _home(rules, far)

    side, taken, next_report = 0, 0, progress.STRIDE
    while frontier:
        if len(frontier) > len(other):
            frontier, other, side = other, frontier, 1 - side
        turn = max(len(frontier), _LONG_TURN)
        for cell in islice(frontier, turn):
            for offset, rule in rules[cell][exits[cell]]:
                neighbour = cell + offset
                if rules[neighbour] is None:
                    rules[neighbour] = rule
                    frontier.append(neighbour)
                elif rules[neighbour][_SIDE] != side:
                    return Search(joined(cell), reached)
        del frontier[:turn]
        if (taken := taken + turn) > next_report:
            next_report += progress.STRIDE
            progress.report("Searching", taken, maze.size)
    return Search([], reached)


def _home(rules: list[Rule], cell: int) -> list[int]:
    path = [cell]
    while offset := rules[cell][_ENTERED_BY]:
        cell -= offset
        path.append(cell)
    return path
