"""Questions about the whole of a maze, answered by flooding it."""

from array import array
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from .. import progress
from ..maze import Maze
from .search import path_to

UNREACHED = 0xFFFFFFFF
_BARRED = UNREACHED - 1


class Flood:
    """Spreads from cell to cell. Each spread stops where an earlier one has been, so many cost as one."""

    def __init__(self, maze: Maze, barred: Iterable[int] = ()) -> None:
        """The flood enters a cell of `barred` only if it is later given as a source."""
        self._exits, self._offsets = maze.exits, maze.offsets()
        self._count = 0
        self.moves = array("I", [UNREACHED]) * maze.size
        """For each cell, the fewest moves from a source of the spread that reached it."""
        for cell in barred:
            self.moves[cell] = _BARRED

    def __contains__(self, cell: int) -> bool:
        return self.moves[cell] < _BARRED

    def spread(self, sources: Iterable[int]) -> "array[int]":
        """The sources and all the new cells that they lead to, nearest first."""
        exits, offsets, moves, stride = self._exits, self._offsets, self.moves, progress.STRIDE
        queue = array("I", sources)
        for cell in queue:
            moves[cell] = 0
        for count, cell in enumerate(queue, self._count + 1):
            onward = moves[cell] + 1
            for offset in offsets[exits[cell]]:
                if moves[neighbour := cell + offset] == UNREACHED:
                    moves[neighbour] = onward
                    queue.append(neighbour)
            if not count % stride:
                progress.report("Measuring the maze", count, len(moves))
        self._count += len(queue)
        return queue

    def source_of(self, cell: int) -> int:
        """The source from which `cell` was reached."""
        while self.moves[cell]:
            ways = self._offsets[self._exits[cell]]
            cell = min([cell + offset for offset in ways], key=self.moves.__getitem__)
        return cell


def distances(maze: Maze, source: int) -> "array[int]":
    """The fewest moves from `source` to each cell."""
    flood = Flood(maze)
    flood.spread([source])
    return flood.moves


class Blockage(NamedTuple):
    reachable: bytes
    """1 for each cell that the start can reach."""
    walls: list[tuple[int, int]]
    """The fewest walls whose removal opens a way: a thin wall as its two cells, a block as itself twice."""


def blockage(maze: Maze, start: int) -> Blockage:
    """Flood all that is free to reach, then break one more wall everywhere, until a goal is wet."""
    exits, offsets, cols = maze.exits, maze.offsets(), maze.cols
    wet, parents = bytearray(maze.size), array("I", [start]) * maze.size
    wet[start] = 1
    layer, reachable, flooded, goals = [start], b"", 0, set(maze.goals)
    while True:
        for cell in layer:
            ways = offsets[exits[cell]]
            if not ways and maze.is_solid(cell):
                ways = tuple(way for way in _around(maze, cell) if not maze.cells[cell + way])
            for offset in ways:
                if not wet[neighbour := cell + offset]:
                    wet[neighbour], parents[neighbour] = 1, cell
                    layer.append(neighbour)
        reachable = reachable or bytes(wet)
        if (goal := next(filter(goals.__contains__, layer), None)) is not None:
            break
        progress.report("Looking for walls to remove", flooded := flooded + len(layer), maze.size)
        beyond = []
        for cell in layer:
            inland = cols <= cell < maze.size - cols and 0 < cell % cols < cols - 1
            for offset in offsets[15] if inland else _around(maze, cell):
                if not wet[neighbour := cell + offset]:
                    wet[neighbour], parents[neighbour] = 1, cell
                    beyond.append(neighbour)
        layer = beyond

    path = path_to(goal, parents)
    if maze.style == "blocks":
        return Blockage(reachable, [(cell, cell) for cell in path if maze.cells[cell]])
    return Blockage(reachable, [(a, b) for a, b in pairwise(path) if b - a not in offsets[exits[a]]])


def _around(maze: Maze, cell: int) -> list[int]:
    """Offsets to the cells next to `cell`, walls or no walls."""
    row, col = maze.position(cell)
    sides = ((row > 0, -maze.cols), (col < maze.cols - 1, 1), (row < maze.rows - 1, maze.cols), (col > 0, -1))
    return [offset for exists, offset in sides if exists]
