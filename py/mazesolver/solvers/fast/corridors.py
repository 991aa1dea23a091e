"""Dijkstra's algorithm on the junctions of a maze that is mostly corridors.

A corridor needs no queue and no record of what was seen, so walking it is far faster than searching it.
"""

from collections.abc import Collection
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import chain
from math import inf
from typing import Any

from ... import progress
from ..flood import mask_of
from ..search import Search
from .pruning import ExitTable, StepTable

_END = 16
"""Added to the exits of a start or a goal, so that a walk stops there as at a junction."""


@lru_cache(maxsize=4)
def _turns(offsets: StepTable) -> dict[int, list[Any]]:
    """By the step into a cell and its exits: the step out and that step's own table, or (0, None) to stop."""
    tables: dict[int, list[Any]] = {step: [(0, None)] * 2 * _END for step in chain(*offsets)}
    for exits, steps in enumerate(offsets):
        if len(steps) == 2:
            for back, onward in (steps, steps[::-1]):
                tables[-back][exits] = onward, tables[onward]
    return tables


class Loops(Exception):
    """There may be more than one way."""


def follow(
    graph: ExitTable, starts: Collection[int], goals: Collection[int], only_way: bool = False
) -> Search:
    """With `only_way`, it goes on past the goal, and raises `Loops` unless all that it reaches is a tree."""
    marked, turns_after = bytearray(graph.exits), _turns(graph.offsets)
    for end in (*starts, *goals):
        marked[end] |= _END
    exits, walked = bytes(marked), list(starts)  # The cells of all the corridors, end to end.
    moves_to, came_by = dict.fromkeys(starts, 0), dict[int, tuple[int, int, int]]()
    queue = [(0, start, start) for start in sorted(starts)]  # Moves, a junction, and the cell before it.
    while queue:
        so_far, junction, behind = heappop(queue)
        if junction in goals and not only_way:
            break
        if so_far != moves_to[junction]:  # A shorter way to it has been found since.
            continue
        for step in graph.offsets[graph.exits[junction]]:
            if (cell := junction + step) == behind:
                continue
            first, turns = len(walked), turns_after[step]
            while turns is not None:
                walked.append(cell)
                step, turns = turns[exits[cell]]
                cell += step
            last = len(walked) - 1
            if (moves := so_far + 1 + last - first) < moves_to.get(cell, inf):
                moves_to[cell], came_by[cell] = moves, (junction, first, last)
                heappush(queue, (moves, cell, walked[-2] if last > first else junction))
            if last % progress.STRIDE <= last - first:
                progress.report("Searching", last, len(exits))
    # A tree has fewer corridors than junctions, and each corridor has two ends.
    if only_way and sum(len(graph.offsets[graph.exits[each]]) for each in moves_to) >= 2 * len(moves_to):
        raise Loops
    path = sorted(moves_to.keys() & goals, key=moves_to.__getitem__)[:1]  # The nearest goal, if any.
    while path and path[-1] in came_by:
        junction, first, last = came_by[path[-1]]
        path += reversed(walked[first:last])
        path.append(junction)
    return Search(path[::-1], partial(mask_of, walked, len(exits)))
