"""Best-first search, and the solvers that are one call to it.

It takes the node with the lowest f = g + h, where g is what the way there cost and h is a guess at the rest.
"""

from array import array
from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from math import inf

from .. import progress
from ..maze import Maze
from . import moves
from .estimates import Estimate, estimator, zero
from .search import Problem, Search, path_to
from .trace import ENQUEUE, TAKE, Event

ENQUEUE_AGAIN = Event("Add {cell} to the queue again, by another route", None, "enqueue")
DISCARD = Event("Take {cell} from the queue: it was already visited", None, "take")

Successors = Callable[[int, int], Iterable[tuple[int, float]]]
"""Given a node and its parent: what to add to the node to reach each of the next, and what that costs."""


_VISITED = -1.0
"""Takes the place of a node's g, so that no later route can beat it."""


def best_first(
    problem: Problem, successors: Successors, estimate: Estimate, layers: int = 1, added: Event = ENQUEUE
) -> Search:
    """A node is a cell, plus the maze's size times its layer.

    Ties go to the node with the lowest h, which crosses an open room without flooding it.
    """
    start, goals, trace, size = problem.start, problem.goals, problem.trace, problem.maze.size
    best_g, parents, reached = [inf] * (layers * size), array("I", [start]) * (layers * size), bytearray(size)
    best_g[start], reached[start] = 0.0, 1
    frontier = [(estimate(start), estimate(start), start)]
    if trace:
        trace.enqueue(start, frontier[0])
        trace.is_scored = True
    taken = 0
    while frontier:
        _, _, node = entry = heappop(frontier)
        cell, so_far = node % size, best_g[node]
        if trace:
            trace.take(cell, entry, DISCARD if so_far == _VISITED else TAKE)
        if so_far == _VISITED:
            continue
        best_g[node] = _VISITED
        if cell in goals:
            if trace:
                trace.found(cell)
            return Search([step % size for step in path_to(node, parents)], lambda: reached)
        for offset, cost in successors(node, parents[node]):
            if (g := so_far + cost) < best_g[onward := node + offset]:
                best_g[onward], parents[onward] = g, node
                h = estimate(cell := onward % size)
                heappush(frontier, entry := (g + h, h, onward))
                if trace:
                    trace.enqueue(cell, entry, ENQUEUE_AGAIN if reached[cell] else added)
                reached[cell] = 1
        if not (taken := taken + 1) % progress.STRIDE:
            progress.report("Searching", taken, size)
    return Search([], lambda: reached)


def _neighbours(maze: Maze) -> Successors:
    exits, steps, ground = maze.exits, moves.lengths(maze), maze.ground
    if ground is None:
        return lambda cell, _: steps[exits[cell]]
    return lambda cell, _: [(step, length * ground[cell + step]) for step, length in steps[exits[cell]]]


def dijkstra(problem: Problem) -> Search:
    return best_first(problem, _neighbours(problem.maze), zero)


def astar(problem: Problem) -> Search:
    return best_first(problem, _neighbours(problem.maze), estimator(problem))


def greedy(problem: Problem) -> Search:
    """It takes every move as free, so f is h alone."""
    exits, free = problem.maze.exits, [[(step, 0.0) for step in steps] for steps in problem.maze.offsets()]
    return best_first(problem, lambda cell, _: free[exits[cell]], estimator(problem))


def costs_from(maze: Maze, source: int) -> "array[float]":
    """What the cheapest way to each cell costs: Dijkstra's algorithm, with no goal to stop it."""
    costs, neighbours = array("d", [inf]) * maze.size, _neighbours(maze)

    def successors(cell: int, parent: int) -> Iterable[tuple[int, float]]:
        costs[cell] = 0 if cell == source else costs[parent] + maze.cost(parent, cell)
        return neighbours(cell, parent)

    best_first(Problem(maze, source, frozenset()), successors, zero)
    return costs


_MOVE = 2**-26  # All the moves of the largest maze weigh less than one turn, and sums stay exact.


def fewest_turns(problem: Problem) -> Search:
    """Dijkstra's algorithm, with a layer for each line along which a cell can be entered."""
    maze = problem.maze
    exits, size, headings, lines = maze.exits, maze.size, moves.headings(maze), maze.grid.lines
    used = {way for ways in headings for way in ways.values()}

    def moves_after(facing: int, ways: dict[int, int]) -> list[tuple[int, float]]:
        return [
            (step + (lines[way] - lines[facing]) * size, _MOVE + (way != facing))
            for step, way in ways.items()
            if way == facing or lines[way] != lines[facing]
        ]

    table = {facing: [moves_after(facing, ways) for ways in headings] for facing in used}

    def successors(node: int, parent: int) -> list[tuple[int, float]]:
        if node == parent:
            return [(step + lines[way] * size, _MOVE) for step, way in headings[exits[node]].items()]
        cell, behind = node % size, parent % size
        return table[headings[exits[behind]][cell - behind]][exits[cell]]

    return best_first(problem, successors, zero, layers=1 + max((lines[way] for way in used), default=0))
