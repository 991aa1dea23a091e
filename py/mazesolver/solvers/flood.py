"""Questions about the whole of a maze, answered by flooding it."""

from array import array
from itertools import pairwise
from typing import NamedTuple

from .. import progress
from ..maze import Maze
from .search import path_to

UNREACHED = 0xFFFFFFFF


def distances(maze: Maze, source: int) -> "array[int]":
    """The fewest moves from `source` to each cell."""
    exits, offsets = maze.exits, maze.offsets()
    moves = array("I", [UNREACHED]) * maze.size
    moves[source] = 0
    queue = array("I", [source])
    for taken, cell in enumerate(queue, 1):
        onward = moves[cell] + 1
        for offset in offsets[exits[cell]]:
            if moves[cell + offset] == UNREACHED:
                moves[cell + offset] = onward
                queue.append(cell + offset)
        if not taken % progress.STRIDE:
            progress.report("Measuring distances", taken, maze.size)
    return moves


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
    layer, reachable, flooded = [start], b"", 0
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
        if (goal := next((goal for goal in maze.goals if wet[goal]), None)) is not None:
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
