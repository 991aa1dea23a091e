"""Searches that spread evenly, and so find a shortest path."""

from array import array
from collections import deque

from .. import lanes, progress
from .search import Problem, Search, path_to
from .trace import Event

FILL = Event("Fill the dead end at {cell}", "rejected")

_HAS_ONE_EXIT = lanes.table(lambda exits: exits.bit_count() == 1)


def bfs(problem: Problem, filled: bytearray | None = None) -> Search:
    maze, start, goals, order, trace = problem
    exits, offsets = maze.exits, maze.offsets(order)
    reached = filled or bytearray(maze.size)
    parents = array("I", [start]) * maze.size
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
            return Search(path_to(cell, parents), lambda: reached)
        for offset in offsets[exits[cell]]:
            if not reached[neighbour := cell + offset]:
                reached[neighbour] = 1
                parents[neighbour] = cell
                frontier.append(neighbour)
                if trace:
                    trace.enqueue(neighbour, taken + len(frontier))
        if not (taken := taken + 1) % progress.STRIDE:
            progress.report("Searching", taken, maze.size)
    return Search([], lambda: reached)


def dead_end_filling(problem: Problem) -> Search:
    """What is left after the filling still has loops to choose among, so a search finishes the job."""
    maze, start, goals, order, trace = problem
    exits, offsets = maze.exits, maze.offsets(order)
    filled = bytearray(maze.size)
    for count, dead_end in enumerate(lanes.find_all(exits.translate(_HAS_ONE_EXIT), b"\1"), 1):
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
