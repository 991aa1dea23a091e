"""A* over ground with costs, without diagonals. Costs are whole, so the queue is a bucket for each f.

A cell costs the same from every side, so the first move that touches it is the best, provided that moves
are tried in order of their own f. A move away from the goal has a higher f than one towards it, by a fixed
amount, so a bucket is gone through twice: now for the one kind, and that much later for the other.
"""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from itertools import compress, count
from operator import truth

from ... import lanes, progress
from ...maze import DOWN, LEFT, RIGHT, UP, Maze
from ..estimates import lowest_cost
from ..search import Search

Steps = list[tuple[int, ...]]

_SAMPLE_CELLS = 1001
_NEVER = 1000


def _by_bearing(maze: Maze, goal: int) -> tuple[Sequence[int], Steps, Steps]:
    """A number for each square and, by that number, its steps towards the goal and away from it."""
    row, col = maze.position(goal)
    line = bytes([RIGHT << 4]) * col + b"\0" + bytes([LEFT << 4]) * (maze.cols - col - 1)
    above, below = (line.translate(lanes.table((side << 4).__or__)) for side in (DOWN, UP))
    bearings = above * row + line + below * (maze.rows - row - 1)
    offsets = maze.offsets()
    return (
        lanes.unpack(lanes.pack(bearings) | lanes.pack(maze.exits), maze.size),
        [offsets[exits & bearing] for bearing in range(16) for exits in range(16)],
        [offsets[exits & ~bearing] for bearing in range(16) for exits in range(16)],
    )


def _is_mostly(ground: bytes, cost: int) -> bool:
    sample = ground[:: len(ground) // _SAMPLE_CELLS | 1]
    return 2 * sample.count(cost) > len(sample) - sample.count(0)


def cheapest(maze: Maze, ground: bytes, start: int, goals: frozenset[int]) -> Search:
    """Where distance says little about cost, no move counts as away, and this is Dijkstra's algorithm."""
    numbers: Sequence[int]
    gain = lowest_cost(maze)  # By how much a move towards the goal lowers the estimate.
    if maze.shape == "square" and len(goals) == 1 and _is_mostly(ground, gain):
        numbers, towards, away = _by_bearing(maze, min(goals))
    else:
        numbers, towards, away, gain = maze.exits, maze.offsets(), [], 0
    untouched, entered_by = list(ground), [0] * maze.size  # A cell's cost gives way to 0 once it is touched.
    untouched[start] = 0

    def ending(path: list[int]) -> Search:
        while path and (step := entered_by[path[-1]]):
            path.append(path[-1] - step)
        return Search(
            path[::-1], lambda: bytes(map(truth, [*entered_by[:start], 1, *entered_by[start + 1 :]]))
        )

    # The buckets turn in a ring, so that a cell's cost is its bucket's index. The present f is at `gain`.
    highest = next(filter(ground.__contains__, range(255, 0, -1)))
    ring: list[list[int]] = [[] for _ in range(highest + 1)]
    ring[gain].append(start)
    postponed: deque[tuple[int, list[int]]] = deque()
    f = taken = 0
    while True:
        if postponed and postponed[0][0] == f:
            for cell in postponed.popleft()[1]:
                for step in away[numbers[cell]]:
                    if cost := untouched[neighbour := cell + step]:
                        untouched[neighbour], entered_by[neighbour] = 0, step
                        ring[cost].append(neighbour)
        bucket = ring[gain]
        done = [] if gain else bucket
        for cell in _last_first(bucket, done, goals) if gain else bucket:
            for step in towards[numbers[cell]]:
                if cost := untouched[neighbour := cell + step]:
                    untouched[neighbour], entered_by[neighbour] = 0, step
                    ring[cost].append(neighbour)
        if not goals.isdisjoint(done):
            return ending([min(goals.intersection(done))])
        if gain and done:
            postponed.append((f + 2 * gain, done))
        if (taken := taken + len(done)) % progress.STRIDE < len(done):
            progress.report("Searching", taken, maze.size)
        ring[gain] = []
        wait = next(compress(count(-gain), ring), _NEVER)
        if postponed:
            wait = min(wait, postponed[0][0] - f)
        if wait == _NEVER:
            return ending([])
        f, ring = f + wait, ring[wait:] + ring[:wait]


def _last_first(bucket: list[int], done: list[int], goals: Collection[int]) -> Iterator[int]:
    """Empty a bucket as it grows, into `done`. Newest first heads straight across even ground."""
    while bucket:
        done.append(cell := bucket.pop())
        if cell in goals:
            return
        yield cell
