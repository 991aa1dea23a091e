"""Questions about the whole of a maze, answered by flooding it."""

from array import array
from collections.abc import Iterable
from itertools import islice, product, repeat
from math import dist
from typing import NamedTuple

from .. import lanes, progress
from ..maze import Maze

UNREACHED = 2**30 - 1  # Python keeps an integer below 2**30 in one word, and compares it far faster.
_FEW_GOALS = 16


class Flood:
    """Spreads from cell to cell. Each spread stops where an earlier one has been, so many cost as one."""

    def __init__(self, maze: Maze, barred: Iterable[int] = ()) -> None:
        """The flood enters a cell of `barred` only if it is later given as a source."""
        self._exits, self._offsets = maze.exits, maze.offsets()
        self._count = 0
        self.moves = array("I", [UNREACHED]) * maze.size
        """For each cell, the fewest moves from a source of the spread that reached it."""
        self.unseen = list(maze.exits)
        """True for each cell that the flood may still enter. Python indexes a list faster than an array."""
        for cell in barred:
            self.unseen[cell] = 0

    def __contains__(self, cell: int) -> bool:
        return self.moves[cell] != UNREACHED

    def spread(self, sources: Iterable[int]) -> "array[int]":
        """The sources and all the new cells that they lead to, nearest first."""
        exits, offsets, moves, unseen = self._exits, self._offsets, self.moves, self.unseen
        queue = array("I", sources)
        for cell in queue:
            moves[cell] = unseen[cell] = 0
        waiting, taken = iter(queue), 0
        while True:
            for cell in islice(waiting, progress.STRIDE):
                onward = moves[cell] + 1
                for offset in offsets[exits[cell]]:
                    if unseen[neighbour := cell + offset]:
                        moves[neighbour], unseen[neighbour] = onward, 0
                        queue.append(neighbour)
            if (taken := taken + progress.STRIDE) >= len(queue):
                self._count += len(queue)
                return queue
            progress.report("Measuring the maze", self._count + taken, len(moves))

    def way_back(self, cell: int) -> list[int]:
        """A shortest way from `cell` to a source of the spread that reached it."""
        exits, offsets, moves, way = self._exits, self._offsets, self.moves, [cell]
        for nearer in reversed(range(moves[cell])):
            for offset in offsets[exits[cell]]:
                if moves[cell + offset] == nearer:
                    break
            way.append(cell := cell + offset)
        return way


def distances(maze: Maze, source: int) -> "array[int]":
    """The fewest moves from `source` to each cell."""
    flood = Flood(maze)
    flood.spread([source])
    return flood.moves


def mask_of(cells: Iterable[int], size: int) -> bytes:
    """A byte a cell: 1 for those that are given."""
    mask = bytearray(size)
    for cell in cells:
        mask[cell] = 1
    return bytes(mask)


def reachable(maze: Maze, source: int) -> bytes:
    return mask_of(Flood(maze).spread([source]), maze.size)


def nearest_cells(maze: Maze, start: int) -> list[int]:
    """The cells within reach that are nearest to a goal in a straight line. Empty if it reaches one."""
    region, grid = reachable(maze, start), maze.grid
    if any(region[goal] for goal in maze.goals):
        return []
    if maze.grid.is_square and len(maze.goals) <= _FEW_GOALS:
        # In each row, only the cells on either side of a goal's column can be the nearest.
        places = product(grid.row_starts[:-1], {goal % maze.cols for goal in maze.goals})
        cells: Iterable[int] = {
            cell
            for first, col in places
            for cell in (region.rfind(1, first, first + col), region.find(1, first + col, first + maze.cols))
        } - {-1}
    else:  # A cell inside the region has a neighbour that is nearer.
        cells = lanes.find_all(grid.rim(region), b"\1")
    targets = list(map(grid.centre, maze.goals))
    # Rounding lets equal distances tie.
    gaps = {cell: round(min(map(dist, repeat(grid.centre(cell)), targets)), 6) for cell in cells}
    least = min(gaps.values())
    return [cell for cell, gap in gaps.items() if gap == least]


class Blockage(NamedTuple):
    reachable: bytes
    """1 for each cell that the start can reach."""
    walls: list[tuple[int, int]] | None
    """The fewest walls whose removal opens a way: a thin wall as its two cells, a block as itself twice.

    None if no removal can, because the maze's outline is in pieces.
    """


def blockage(maze: Maze, start: int) -> Blockage:
    """Flood all that is free to reach, then break one more wall everywhere, until the flood finds a goal."""
    flood, goals, blocks = Flood(maze), set(maze.goals), maze.style == "blocks"
    moves, steps, kinds = flood.moves, maze.grid.steps, maze.grid.kinds
    ground, floor = maze.ground or b"\1" * maze.size, maze.floor
    entered_from = array("I", [0]) * maze.size

    def enter(cells: Iterable[int], allowed: bytes) -> list[int]:
        """The new cells beside `cells`, walls or no walls."""
        entered = []
        for cell in cells:
            for step in steps[kinds[cell]]:
                if moves[neighbour := cell + step] == UNREACHED and allowed[neighbour]:
                    moves[neighbour], entered_from[neighbour] = 0, cell
                    entered.append(neighbour)
        return entered

    layer = flood.spread([start])
    region = mask_of(layer, maze.size)
    while (goal := next(filter(goals.__contains__, layer), None)) is None:
        if not (beyond := enter(layer, ground)):
            return Blockage(region, None)
        if blocks:  # Those are the broken blocks, and the flood goes on from the floor behind them.
            beyond += enter(beyond, floor)
        layer = flood.spread(beyond)

    walls = []
    while (cell := flood.way_back(goal)[-1]) != start:
        goal = entered_from[cell]
        if not (blocks and floor[cell]):
            walls.append((cell if blocks else goal, cell))
    return Blockage(region, walls[::-1])
