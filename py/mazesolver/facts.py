"""Counts that describe a maze, taken on the graph of its open cells."""

from collections import deque
from dataclasses import dataclass

from . import lanes, progress
from .maze import Maze

_EXIT_COUNT = lanes.table(int.bit_count)


@dataclass(frozen=True)
class Facts:
    dead_ends: int
    """Cells with one exit."""
    junctions: int
    """Cells with three or four exits."""
    loops: int
    """Independent loops: how many passages could be closed without cutting any cell off."""
    unreachable: int | None
    """Open cells with no way from the start, or None if there is no start."""


def facts(maze: Maze) -> Facts:
    exit_counts = maze.exits.translate(_EXIT_COUNT)
    dead_ends, corridors, tees, crossings = map(exit_counts.count, (1, 2, 3, 4))
    passages = (dead_ends + 2 * corridors + 3 * tees + 4 * crossings) // 2
    regions = _Regions(maze)
    unreachable = None
    if maze.start is not None:
        floor = maze.cells.count(0) if maze.style == "blocks" else maze.size
        unreachable = floor - regions.flood(maze.start)
    regions.flood_the_rest()
    # A flood enters each cell by one passage. Every passage that it did not need closes a loop.
    return Facts(dead_ends, tees + crossings, passages - regions.passages_used, unreachable)


class _Regions:
    """Floods that share one record of where they have been, so that many regions cost no more than one."""

    def __init__(self, maze: Maze) -> None:
        self.exits, self.offsets = maze.exits, maze.offsets()
        self.dry = bytearray(maze.exits.translate(lanes.has(255)))
        self.passages_used = 0

    def flood(self, source: int) -> int:
        """Flood the region of `source`, and return its number of cells."""
        exits, offsets, dry = self.exits, self.offsets, self.dry
        frontier, used, stride = deque([source]), self.passages_used, progress.STRIDE
        dry[source] = 0
        while frontier:
            cell = frontier.popleft()
            for step in offsets[exits[cell]]:
                if dry[ahead := cell + step]:
                    dry[ahead] = 0
                    frontier.append(ahead)
                    used += 1
                    if not used % stride:
                        progress.report("Counting loops", used, len(dry))
        size, self.passages_used = used - self.passages_used + 1, used
        return size

    def flood_the_rest(self) -> None:
        cell = 0
        while (cell := self.dry.find(1, cell)) >= 0:
            self.flood(cell)
