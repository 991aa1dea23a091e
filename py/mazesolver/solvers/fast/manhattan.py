"""A* on squares with four moves that all cost 1. A move nears the goal and keeps f, or leaves it and adds 2.

So the queue is a heap for this f and a list for the next, of keys that are h times the maze's size plus the
cell. It takes the very steps of the plain `astar`.
"""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush

from ... import lanes, progress
from ...maze import DOWN, LEFT, RIGHT, UP, Maze
from ..search import Search, way_back

Moves = Sequence[Sequence[int]]


def moves_by_bearing(maze: Maze, goal: int) -> tuple[bytes, Moves, Moves]:
    """A number for each square and, by that number, its steps towards the goal and its steps away."""
    (row, col), offsets = maze.position(goal), maze.offsets()
    line = bytes([RIGHT << 4]) * col + b"\0" + bytes([LEFT << 4]) * (maze.cols - col - 1)
    above, below = (line.translate(lanes.adds(side << 4)) for side in (DOWN, UP))
    facings = above * row + line + below * (maze.rows - row - 1)
    return (
        lanes.unpack(lanes.pack(facings) | lanes.pack(maze.exits), maze.size),
        [offsets[exits & facing] for facing in range(16) for exits in range(16)],
        [offsets[exits & ~facing] for facing in range(16) for exits in range(16)],
    )


def even_astar(maze: Maze, start: int, goal: int) -> Search:
    (bearings, towards, away), size = moves_by_bearing(maze, goal), maze.size
    unreached = size + 2
    layers, entered_by = [unreached] * size, [0] * size  # A cell's layer counts the moves away on its route.
    layers[start] = layer = taken = 0

    def reached() -> bytes:
        mask = lanes.truths(entered_by)
        mask[start] = 1
        return bytes(mask)

    later = [int(maze.estimate(start, goal)) * size + start]
    while later:
        now, later, next_layer = later, [], layer + 1
        heapify(now)
        if (taken := taken + len(now)) % progress.STRIDE < len(now):
            progress.report("Searching", taken, size)
        while now:
            key = heappop(now)
            if layers[cell := key % size] != layer:
                continue
            if cell == goal:
                return Search(way_back(goal, entered_by)[::-1], reached)
            for step in towards[bearing := bearings[cell]]:
                if layers[neighbour := cell + step] > layer:
                    layers[neighbour], entered_by[neighbour] = layer, step
                    heappush(now, key - size + step)
            for step in away[bearing]:
                if layers[neighbour := cell + step] > next_layer:
                    layers[neighbour], entered_by[neighbour] = next_layer, step
                    later.append(key + size + step)
        layer = next_layer
    return Search([], reached)
