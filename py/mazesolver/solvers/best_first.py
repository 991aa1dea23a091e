"""Searches that keep a priority queue. An entry is one integer, its fields packed most significant first."""

from array import array
from collections.abc import Callable
from heapq import heappop, heappush

from .. import progress
from ..maze import Maze
from .search import Problem, Search, path_to
from .trace import DISCARD, ENQUEUE, ENQUEUE_AGAIN, TAKE

_FIELD = 28  # Bits: room for twice the largest maze.
_LOW = (1 << _FIELD) - 1
_MOST_GOALS_MEASURED = 16


def _distance_to_goals(maze: Maze, goals: frozenset[int]) -> Callable[[int], int]:
    """Manhattan distance to the nearest goal or, among many, to the box round them. Never too high."""
    cols = maze.cols
    places = [divmod(goal, cols) for goal in goals]

    def to_nearest(cell: int) -> int:
        row, col = divmod(cell, cols)
        return min([abs(row - goal_row) + abs(col - goal_col) for goal_row, goal_col in places])

    top, bottom = min(row for row, _ in places), max(row for row, _ in places)
    left, right = min(col for _, col in places), max(col for _, col in places)

    def to_box(cell: int) -> int:
        row, col = divmod(cell, cols)
        rows_away = top - row if row < top else row - bottom if row > bottom else 0
        return rows_away + (left - col if col < left else col - right if col > right else 0)

    return to_nearest if 1 < len(places) <= _MOST_GOALS_MEASURED else to_box


def astar(problem: Problem) -> Search:
    return _best_first(problem, counts_moves=True)


def greedy(problem: Problem) -> Search:
    return _best_first(problem, counts_moves=False)


def _best_first(problem: Problem, counts_moves: bool) -> Search:
    """Ties go to the cell nearest a goal, which crosses an open room without flooding it."""
    maze, start, goals, order, trace = problem
    exits, offsets, estimate = maze.exits, maze.offsets(order), _distance_to_goals(maze, goals)
    reached, visited = bytearray(maze.size), bytearray(maze.size)
    parents, moves = array("I", [start]) * maze.size, array("I", [0]) * maze.size
    frontier: list[int] = []

    def add(cell: int, moves_so_far: int) -> None:
        moves[cell], left = moves_so_far, estimate(cell)
        score = moves_so_far + left if counts_moves else left
        heappush(frontier, key := (score << _FIELD | left) << _FIELD | cell)
        if trace:
            trace.enqueue(cell, key, score, ENQUEUE_AGAIN if reached[cell] else ENQUEUE)
        reached[cell] = 1

    add(start, 0)
    taken = 0
    while frontier:
        cell = (key := heappop(frontier)) & _LOW
        if trace:
            trace.take(cell, key, DISCARD if visited[cell] else TAKE)
        if cell in goals:
            if trace:
                trace.found(cell)
            return Search(path_to(cell, parents), lambda: reached)
        if visited[cell]:
            continue
        visited[cell], onward = 1, moves[cell] + 1
        for offset in offsets[exits[cell]]:
            neighbour = cell + offset
            if not reached[neighbour] or (counts_moves and onward < moves[neighbour]):
                parents[neighbour] = cell
                add(neighbour, onward)
        if not (taken := taken + 1) % progress.STRIDE:
            progress.report("Searching", taken, maze.size)
    return Search([], lambda: reached)


def fewest_turns(problem: Problem) -> Search:
    """Dijkstra's algorithm on (turns, moves). A state is twice a cell, plus 1 if it was entered sideways."""
    maze, start, goals, order, trace = problem
    exits, offsets, cols = maze.exits, maze.offsets(order), maze.cols
    reached, settled = bytearray(maze.size), bytearray(2 * maze.size)
    parents, costs = array("I", [0]) * (2 * maze.size), array("Q", [1 << 63]) * (2 * maze.size)
    frontier: list[int] = []

    def add(state: int, parent: int, cost: int) -> None:
        parents[state], costs[state] = parent, cost
        heappush(frontier, key := cost << _FIELD | state)
        if trace:
            trace.enqueue(state >> 1, key, cost >> _FIELD, ENQUEUE_AGAIN if reached[state >> 1] else ENQUEUE)
        reached[state >> 1] = 1

    for state in (2 * start, 2 * start + 1):
        add(state, state, 0)
    taken = 0
    while frontier:
        state = (key := heappop(frontier)) & _LOW
        cell, cost = state >> 1, key >> _FIELD
        if trace:
            trace.take(cell, key, DISCARD if settled[state] else TAKE)
        if cell in goals:
            if trace:
                trace.found(cell)
            return Search([step >> 1 for step in path_to(state, parents)], lambda: reached)
        if settled[state]:
            continue
        settled[state] = 1
        for offset in offsets[exits[cell]]:
            onward = 2 * (cell + offset) + (offset != cols and offset != -cols)
            onward_cost = cost + 1 + ((state ^ onward) & 1) * (1 << _FIELD)
            if onward_cost < costs[onward]:
                add(onward, state, onward_cost)
        if not (taken := taken + 1) % progress.STRIDE:
            progress.report("Searching", taken, 2 * maze.size)
    return Search([], lambda: reached)
