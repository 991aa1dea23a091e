"""Searches over ground with costs and no diagonals. Costs are whole, so the queue is a bucket for each sum.

A cell costs the same from every side, so the first move that touches it is the best, and it is queued once.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import chain, compress, count
from operator import itemgetter
from typing import NamedTuple

from ... import lanes, progress
from ...maze import DOWN, LEFT, RIGHT, UP, Maze
from ..estimates import lowest_cost
from ..search import Search, way_back

_FLOOR_MASK = lanes.table(lambda solid: 0 if solid else 255)
_SAMPLE_CELLS = 1001
_PLAIN_SHARE = 0.85

Moves = Sequence[Sequence[int]]


def cheapest(maze: Maze, ground: bytes, start: int, goals: Collection[int]) -> Search:
    """A* helps only where the cheapest ground comes in long stretches. Elsewhere its estimate is too low."""
    gap, lowest = maze.size // _SAMPLE_CELLS | 1, lowest_cost(maze)
    pairs = zip(ground[::gap], ground[1::gap], strict=False)  # A sample of cells, each with the next.
    beside = [after for cost, after in pairs if cost == lowest and after]
    is_plain = 3 * len(beside) > _SAMPLE_CELLS and beside.count(lowest) >= _PLAIN_SHARE * len(beside)
    if is_plain and maze.grid.is_square and len(goals) == 1:
        return bucket_astar(maze, ground, start, min(goals))
    return from_both_ends(maze, ground, start, goals)


class _CostGrid(NamedTuple):
    costs: bytes
    offsets: Moves
    exits: bytes
    stride: int = 0
    """Among blocks, a row's length with a solid cell added. A wall then costs 0, and needs no exits."""


def _padded(maze: Maze, ground: bytes) -> _CostGrid:
    costs = lanes.both(ground, maze.cells.translate(_FLOOR_MASK))
    stride = maze.cols + 1
    # The solid row at the end also lies above the first, at negative indexes.
    costs = b"\0".join([*maze.grid.split(costs), bytes(stride)])
    return _CostGrid(costs, [(-stride, 1, stride, -1)], bytes(len(costs)), stride)


class _Frontier:
    """Dijkstra's algorithm, a bucket at a time. A cell's own cost counts, even that of a source."""

    def __init__(self, grid: _CostGrid, sources: Collection[int]) -> None:
        self._grid = grid
        self.state = list(grid.costs)
        """A cell's cost until it is touched. Then `~paid`, where the way to it costs `paid` without it."""
        highest = next(filter(grid.costs.__contains__, range(255, 0, -1)))
        self.ring: list[list[int]] = [[] for _ in range(highest + 1)]
        """It turns, so that a cell's cost is the index of its bucket."""
        self.paid = self.taken = 0
        for cell in sources:
            self.ring[grid.costs[cell]].append(cell)
            self.state[cell] = ~0

    def advance(self) -> list[int]:
        """Visit the next bucket, and return it."""
        wait = next(compress(count(), self.ring), 0)
        self.ring = ring = self.ring[wait:] + self.ring[:wait]
        self.paid += wait
        bucket, ring[0] = ring[0], []
        (_, offsets, exits, stride), state, touched = self._grid, self.state, ~self.paid
        if stride:  # The loop below, unrolled, which saves a third of its time.
            for cell in bucket:
                if state[near := cell - stride] > 0:
                    ring[state[near]].append(near)
                    state[near] = touched
                if state[near := cell - 1] > 0:
                    ring[state[near]].append(near)
                    state[near] = touched
                if state[near := cell + 1] > 0:
                    ring[state[near]].append(near)
                    state[near] = touched
                if state[near := cell + stride] > 0:
                    ring[state[near]].append(near)
                    state[near] = touched
        else:
            for cell in bucket:
                for step in offsets[exits[cell]]:
                    if state[near := cell + step] > 0:
                        ring[state[near]].append(near)
                        state[near] = touched
        self.taken += len(bucket)
        return bucket

    def way_back(self, cell: int) -> list[int]:
        way, state, (costs, offsets, exits, _) = [cell], self.state, self._grid
        while state[cell] != ~0:
            for step in offsets[exits[cell]]:
                if state[near := cell + step] < 0 and state[near] - costs[near] == state[cell]:
                    break
            way.append(cell := near)
        return way


def from_both_ends(maze: Maze, ground: bytes, start: int, goals: Collection[int]) -> Search:
    """Two-way Dijkstra. It stops once a side visits a cell that the other has touched."""
    grid = _padded(maze, ground) if maze.style == "blocks" else _CostGrid(ground, maze.offsets(), maze.exits)
    stride = grid.stride
    start, *ends = (cell + cell // maze.cols if stride else cell for cell in (start, *goals))
    sides = forward, backward = _Frontier(grid, [start]), _Frontier(grid, ends)

    def reached() -> bytes:
        touched = lanes.truths(a < 0 or b < 0 for a, b in zip(forward.state, backward.state, strict=True))
        if stride:
            del touched[maze.cols :: stride]
        return bytes(touched[: maze.size])

    while True:
        side, other = sides if forward.taken <= backward.taken else sides[::-1]
        if not (bucket := side.advance()):
            return Search([], reached)
        if min(itemgetter(bucket[0], *bucket)(other.state)) < 0:
            break
        if side.taken % progress.STRIDE < len(bucket):
            progress.report("Searching", forward.taken + backward.taken, maze.size)
    shared = (cell for cell in chain(bucket, *side.ring) if other.state[cell] < 0)
    meeting = min(shared, key=lambda cell: ~forward.state[cell] + grid.costs[cell] + ~backward.state[cell])
    path = forward.way_back(meeting)[::-1] + backward.way_back(meeting)[1:]
    return Search([cell - cell // stride for cell in path] if stride else path, reached)


def _moves_by_bearing(maze: Maze, goal: int) -> tuple[bytes, Moves, Moves]:
    """A number for each square and, by that number, its steps towards the goal and its steps away."""
    (row, col), offsets = maze.position(goal), maze.offsets()
    line = bytes([RIGHT << 4]) * col + b"\0" + bytes([LEFT << 4]) * (maze.cols - col - 1)
    above, below = (line.translate(lanes.adds(side << 4)) for side in (DOWN, UP))
    facings = above * row + line + below * (maze.rows - row - 1)
    towards = [offsets[exits & facing] for facing in range(16) for exits in range(16)]
    away = [offsets[exits & ~facing] for facing in range(16) for exits in range(16)]
    return lanes.unpack(lanes.pack(facings) | lanes.pack(maze.exits), maze.size), towards, away


def bucket_astar(maze: Maze, ground: bytes, start: int, goal: int) -> Search:
    """A*. For the first touch to be the best, moves must be tried in order of their own f.

    That of a move away from the goal is higher by a fixed amount, so each bucket is gone through twice: now
    for the moves towards the goal, and that much later for the others.
    """
    (bearings, towards, away), gain = _moves_by_bearing(maze, goal), lowest_cost(maze)
    untouched, entered_by = list(ground), [0] * maze.size
    untouched[start] = 0
    buckets = defaultdict[int, list[int]](list, {0: [start]})
    postponed: dict[int, list[int]] = {}
    done = 0
    while buckets and untouched[goal]:
        f = min(buckets)
        base, bucket, taken = f - gain, buckets[f], []
        for cell in postponed.pop(f, ()):
            for step in away[bearings[cell]]:
                if cost := untouched[neighbour := cell + step]:
                    untouched[neighbour], entered_by[neighbour] = 0, step
                    buckets[base + cost].append(neighbour)
        while bucket and untouched[goal]:  # Newest first, which heads straight across even ground.
            taken.append(cell := bucket.pop())
            for step in towards[bearings[cell]]:
                if cost := untouched[neighbour := cell + step]:
                    untouched[neighbour], entered_by[neighbour] = 0, step
                    buckets[base + cost].append(neighbour)
        del buckets[f]
        if taken:
            postponed[f + 2 * gain] = taken
            buckets.setdefault(f + 2 * gain, [])
        if (done := done + len(taken)) % progress.STRIDE < len(taken):
            progress.report("Searching", done, maze.size)
    path = [] if untouched[goal] else way_back(goal, entered_by)[::-1]
    return Search(path, lambda: lanes.unpack(lanes.pack(bytes(untouched)) ^ lanes.pack(ground), maze.size))
