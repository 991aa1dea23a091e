"""Searches that spread evenly, and so find a path of the fewest moves."""

from collections import deque
from functools import partial

from .. import lanes, progress
from .search import Problem, Search, way_back
from .trace import ENQUEUE, Event, Trace

FILL = Event("Fill the dead end at {cell}", "rejected")
FROM_GOAL = Event("Add {cell} to the goal's queue", "frontier", "enqueue")
MEET = Event("The two searches meet at {cell}: stop")

_START_SIDE, _GOAL_SIDE = 1, 2


def bfs(problem: Problem, filled: bytearray | None = None) -> Search:
    maze, start, goals, trace = problem[:4]
    exits, offsets = maze.exits, maze.offsets()
    reached, entered_by = list(filled) if filled else [0] * maze.size, [0] * maze.size
    frontier = deque([start])
    reached[start] = 1
    if trace:
        trace.enqueue(start, 0)
    taken = 0
    while frontier:
        cell = frontier.popleft()
        if trace:
            trace.take(cell, taken)
        if cell in goals:
            if trace:
                trace.found(cell)
            return Search(way_back(cell, entered_by)[::-1], partial(bytes, reached))
        for offset in offsets[exits[cell]]:
            if not reached[neighbour := cell + offset]:
                reached[neighbour] = 1
                entered_by[neighbour] = offset
                frontier.append(neighbour)
                if trace:
                    trace.enqueue(neighbour, taken + len(frontier))
        if not (taken := taken + 1) % progress.STRIDE:
            progress.report("Searching", taken, maze.size)
    return Search([], partial(bytes, reached))


def bidirectional(problem: Problem) -> Search:
    """Grow the smaller of two frontiers by a whole level at a time, until one touches the other."""
    maze, start, goals, trace = problem[:4]
    exits, offsets = maze.exits, maze.offsets()
    sides, entered_by = [0] * maze.size, [0] * maze.size
    keys: dict[int, tuple[int, int]] = {}

    def note_added(trace: Trace, cell: int, side: int) -> None:
        keys[cell] = side, trace.count
        trace.enqueue(cell, keys[cell], ENQUEUE if side == _START_SIDE else FROM_GOAL)

    def met(cell: int, path: list[int]) -> Search:
        if trace:
            trace.note(MEET, cell)
        return Search(path if path[0] == start else path[::-1], partial(bytes, sides))

    frontier, other = [start], sorted(goals)
    for side, roots in ((_START_SIDE, frontier), (_GOAL_SIDE, other)):
        for cell in roots:
            sides[cell] = side
            if trace:
                note_added(trace, cell, side)
    if start in goals:
        return met(start, [start])
    side, other_side, taken, next_report = _START_SIDE, _GOAL_SIDE, 0, progress.STRIDE
    while frontier:
        if len(frontier) > len(other):
            frontier, other, side, other_side = other, frontier, other_side, side
        level, frontier = frontier, []
        for cell in level:
            if trace:
                trace.take(cell, keys.pop(cell))
            for offset in offsets[exits[cell]]:
                if (owner := sides[neighbour := cell + offset]) == side:
                    continue
                if owner:
                    return met(neighbour, way_back(cell, entered_by)[::-1] + way_back(neighbour, entered_by))
                sides[neighbour], entered_by[neighbour] = side, offset
                frontier.append(neighbour)
                if trace:
                    note_added(trace, neighbour, side)
        if (taken := taken + len(level)) > next_report:
            next_report += progress.STRIDE
            progress.report("Searching", taken, maze.size)
    return Search([], partial(bytes, sides))


def dead_end_filling(problem: Problem) -> Search:
    """What is left after the filling still has loops to choose among, so a search finishes the job."""
    maze, start, goals, trace = problem[:4]
    exits, offsets = maze.exits, maze.offsets()
    filled = bytearray(maze.size)
    for count, dead_end in enumerate(lanes.find_all(maze.exit_bits.translate(lanes.BIT_COUNT), b"\1"), 1):
        cell = dead_end
        while not filled[cell] and cell != start and cell not in goals:
            ways = [cell + offset for offset in offsets[exits[cell]] if not filled[cell + offset]]
            if len(ways) > 1:
                break
            filled[cell] = 1
            if trace:
                trace.note(FILL, cell)
            if ways:
                cell = ways[0]
        if not count % progress.STRIDE:
            progress.report("Filling dead ends", dead_end, maze.size)
    return bfs(problem, filled)
