"""Searches that spread evenly, and so find a shortest path."""

from array import array
from collections import deque
from collections.abc import Callable

from .. import lanes, progress
from .search import Problem, Search, path_to
from .trace import Event

FILL = Event("Fill the dead end at {cell}", "rejected")
MEET = Event("The two searches meet at {cell}: stop")
FROM_GOAL = Event("Add {cell} to the goal's queue", "frontier", "enqueue")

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
    dead_ends = exits.translate(_HAS_ONE_EXIT)
    dead_end = -1
    for count in range(dead_ends.count(1)):
        cell = dead_end = dead_ends.index(1, dead_end + 1)
        while not filled[cell] and cell != start and cell not in goals:
            ways = [cell + offset for offset in offsets[exits[cell]] if not filled[cell + offset]]
            if len(ways) > 1:
                break
            filled[cell] = 1
            if trace:
                trace.note(FILL, cell)
            if ways:
                cell = ways[0]
        if not (count + 1) % progress.STRIDE:
            progress.report("Filling dead ends", dead_end, maze.size)
    return bfs(problem, filled)


def bidirectional(problem: Problem) -> Search:
    """Grow the smaller of two frontiers by a whole level at a time, until one touches the other."""
    maze, start, goals, order, trace = problem
    exits, offsets = maze.exits, maze.offsets(order)
    # A cell's mark is its side (4 or 8) plus its distance modulo 3, enough to walk home downhill.
    marks = bytearray(maze.size)
    sides = [([start], 4), (sorted(goals), 8)]
    keys: dict[int, int] = {}

    def enqueue(cell: int, mark: int) -> None:
        assert trace
        keys[cell] = (mark & 8) << 32 | len(trace.cells)
        if mark & 8:
            trace.enqueue(cell, keys[cell], event=FROM_GOAL)
        else:
            trace.enqueue(cell, keys[cell])

    for cells, mark in sides:
        for cell in cells:
            marks[cell] = mark
            if trace:
                enqueue(cell, mark)
    if start in goals:
        if trace:
            trace.found(start)
        return Search([start], lambda: marks)

    (frontier, mark), (other_frontier, other_mark) = sides
    taken, next_report = 0, progress.STRIDE
    while frontier:
        if len(frontier) > len(other_frontier):
            frontier, mark, other_frontier, other_mark = other_frontier, other_mark, frontier, mark
        mark, other_side = _UPHILL[mark], other_mark & 12
        level: list[int] = []
        for cell in frontier:
            if trace:
                trace.take(cell, keys.pop(cell))
            for offset in offsets[exits[cell]]:
                if not (found := marks[neighbour := cell + offset]):
                    marks[neighbour] = mark
                    level.append(neighbour)
                    if trace:
                        enqueue(neighbour, mark)
                elif found & other_side:
                    if trace:
                        trace.note(MEET, neighbour)
                    home = _walker(marks, exits, offsets)
                    path = home(cell)[::-1] + home(neighbour)
                    return Search(path if mark & 4 else path[::-1], lambda: marks)
        if (taken := taken + len(frontier)) > next_report:
            next_report += progress.STRIDE
            progress.report("Searching", taken, maze.size)
        frontier = level
    return Search([], lambda: marks)


_UPHILL = {4: 5, 5: 6, 6: 4, 8: 9, 9: 10, 10: 8}
_DOWNHILL = {high: low for low, high in _UPHILL.items()}


def _walker(marks: bytearray, exits: bytes, offsets: list[tuple[int, ...]]) -> Callable[[int], list[int]]:
    def home(cell: int) -> list[int]:
        path = [cell]
        while True:
            lower = _DOWNHILL[marks[cell]]
            for offset in offsets[exits[cell]]:
                if marks[cell + offset] == lower:
                    path.append(cell := cell + offset)
                    break
            else:
                return path

    return home
