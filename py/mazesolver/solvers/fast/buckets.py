"""Searches over ground with costs and no diagonals. Costs are whole, so the queue is a bucket for each sum.

A cell costs the same from every side, so the first move that touches it is the best, and it is queued once.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial, reduce
from itertools import chain, compress, count
from operator import and_

from ... import lanes, progress
from ...maze import DOWN, LEFT, RIGHT, UP, Maze
from ..estimates import lowest_cost
from ..search import Search

_SAMPLE_CELLS = 1001
_PLAIN_SHARE = 0.85
"""Where less of the ground than this has the lowest cost, distance says too little for A* to pay."""


def cheapest(maze: Maze, ground: bytes, start: int, goals: Collection[int]) -> Search:
    sample = ground[:: maze.size // _SAMPLE_CELLS | 1].replace(b"\0", b"")
    is_plain = sample.count(lowest_cost(maze)) >= _PLAIN_SHARE * len(sample)
    if is_plain and maze.shape == "square" and len(goals) == 1:
        return head_for(maze, ground, start, min(goals))
    return from_both_ends(maze, ground, start, goals)


class _Wave:
    """Dijkstra's algorithm, a bucket at a time. A cell's own cost counts, even that of a source."""

    def __init__(self, maze: Maze, ground: bytes, sources: Collection[int]) -> None:
        self._exits, self._offsets, self._ground = maze.exits, maze.offsets(), ground
        self.untouched = list(ground)
        """A cell's cost, until it is touched, and then 0."""
        self.before = [0] * maze.size
        """What the way to a touched cell costs, without that cell."""
        dearest = next(filter(ground.__contains__, range(255, 0, -1)))
        self.ring: list[list[int]] = [[] for _ in range(dearest + 1)]
        """It turns, so that a cell's cost is the index of its bucket."""
        self.paid = self.taken = 0
        for cell in sources:
            self.ring[ground[cell]].append(cell)
            self.untouched[cell] = 0

    def advance(self) -> list[int]:
        """Visit the next bucket, and return it."""
        wait = next(compress(count(), self.ring), 0)
        self.ring = ring = self.ring[wait:] + self.ring[:wait]
        self.paid = paid = self.paid + wait
        bucket, ring[0] = ring[0], []
        exits, offsets, untouched, before = self._exits, self._offsets, self.untouched, self.before
        for cell in bucket:
            for step in offsets[exits[cell]]:
                if cost := untouched[neighbour := cell + step]:
                    untouched[neighbour], before[neighbour] = 0, paid
                    ring[cost].append(neighbour)
        self.taken += len(bucket)
        return bucket

    def way_back(self, cell: int) -> list[int]:
        way, before = [cell], self.before
        while paid := before[cell]:
            for step in self._offsets[self._exits[cell]]:
                if before[near := cell + step] + self._ground[near] == paid and not self.untouched[near]:
                    break
            way.append(cell := near)
        return way


def from_both_ends(maze: Maze, ground: bytes, start: int, goals: Collection[int]) -> Search:
    """Once a wave visits a cell that the other has touched, the cheapest path crosses its edge."""
    waves = forward, backward = _Wave(maze, ground, [start]), _Wave(maze, ground, goals)
    reached = partial(_touched, ground, forward.untouched, backward.untouched)
    while True:
        wave, other = waves if forward.taken <= backward.taken else waves[::-1]
        if not (bucket := wave.advance()):
            return Search([], reached)
        if not all(map(other.untouched.__getitem__, bucket)):
            break
        if wave.taken % progress.STRIDE < len(bucket):
            progress.report("Searching", forward.taken + backward.taken, maze.size)
    shared = (cell for cell in chain(bucket, *wave.ring) if not other.untouched[cell])
    meeting = min(shared, key=lambda cell: forward.before[cell] + ground[cell] + backward.before[cell])
    return Search(forward.way_back(meeting)[::-1] + backward.way_back(meeting)[1:], reached)


def _bearings(maze: Maze, goal: int) -> Sequence[int]:
    """For each square, its exits plus 16 times the sides that face the goal."""
    row, col = maze.position(goal)
    line = bytes([RIGHT << 4]) * col + b"\0" + bytes([LEFT << 4]) * (maze.cols - col - 1)
    above, below = (line.translate(lanes.table((side << 4).__or__)) for side in (DOWN, UP))
    facing = above * row + line + below * (maze.rows - row - 1)
    return lanes.unpack(lanes.pack(facing) | lanes.pack(maze.exits), maze.size)


def head_for(maze: Maze, ground: bytes, start: int, goal: int) -> Search:
    """A*. For the first touch to be the best, moves must be tried in order of their own f.

    That of a move away from the goal is higher by a fixed amount, so each bucket is gone through twice: now
    for the moves towards the goal, and that much later for the others.
    """
    bearings, offsets, gain = _bearings(maze, goal), maze.offsets(), lowest_cost(maze)
    towards = [offsets[exits & facing] for facing in range(16) for exits in range(16)]
    away = [offsets[exits & ~facing] for facing in range(16) for exits in range(16)]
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
    path = [] if untouched[goal] else [goal]
    while path and (step := entered_by[path[-1]]):
        path.append(path[-1] - step)
    return Search(path[::-1], partial(_touched, ground, untouched))


def _touched(ground: bytes, *untouched: list[int]) -> bytes:
    never = reduce(and_, (lanes.pack(bytes(each)) for each in untouched))
    return lanes.unpack(never ^ lanes.pack(ground), len(ground))
