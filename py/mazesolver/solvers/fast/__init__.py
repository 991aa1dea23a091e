"""The tuned methods behind `shortest`. Each gives a path as cheap as its plain version's, which tests it."""

from collections.abc import Collection
from dataclasses import replace

from ... import lanes
from ...maze import BOTTOM_WALL, DOWN, RIGHT, RIGHT_WALL, Maze
from ...reshape import lattice_origin
from ..best_first import astar
from ..breadth_first import bidirectional
from ..moves import has_dear_ground
from ..search import Problem, Search
from . import sweep
from .buckets import cheapest
from .jumps import jump_search, jumps_of
from .lattice import Lattice
from .meeting import meet
from .pruning import without_short_dead_ends

_SWEPT_WIDTHS = range(32, 10_001)
_SAMPLE_CELLS = 4001
_WALLS_OF_EXITS = lanes.table(
    lambda exits: RIGHT_WALL * (not exits & RIGHT) | BOTTOM_WALL * (not exits & DOWN)
)


def shortest(problem: Problem) -> Search:
    maze, start, goals = problem[:3]
    if maze.diagonal:
        if len(goals) == 1 and not has_dear_ground(maze) and (jumps := jumps_of(maze)).has_diagonals:
            return jump_search(jumps, start, min(goals))
        if maze.exits != maze.exit_bits:
            return astar(problem)
        maze = replace(maze, diagonal=False)  # Its corridors leave no room for one.
    if maze.ground and maze.has_costs:
        return cheapest(maze, maze.ground, start, goals)
    if maze.shape != "square":
        return bidirectional(problem)
    if maze.ground:  # An outline is only more walls.
        maze = Maze(maze.rows, maze.cols, "walls", maze.exits.translate(_WALLS_OF_EXITS))
    if maze.style == "blocks" and (origin := lattice_origin(maze)):
        lattice = Lattice(maze, origin)
        # A goal in a doorway is one move past its rooms, so the two kinds cannot be searched for together.
        if len({lattice.is_room(goal) for goal in goals}) == 1:
            return lattice.search(start, goals, _search)
    return _search(maze, [start], goals)


def _search(maze: Maze, starts: Collection[int], goals: Collection[int]) -> Search:
    sweepable = len(starts) == len(goals) == 1 and maze.cols in _SWEPT_WIDTHS and _has_open_space(maze)
    if sweepable and (swept := sweep.sweep(maze, min(starts), min(goals))):
        return swept
    if maze.style == "blocks":
        return meet(maze, starts, goals)
    pruned, filled = without_short_dead_ends(maze, [*starts, *goals])
    path, reached, _ = meet(pruned, starts, goals)
    return Search(path, lambda: lanes.unpack(lanes.pack(reached()) | lanes.pack(filled()), maze.size))


def _has_open_space(maze: Maze) -> bool:
    """A guess from a sample, which can cost time and never the answer. In corridors under half are 0."""
    sample = maze.cells[:: maze.size // _SAMPLE_CELLS | 1]
    return 2 * sample.count(0) > len(sample)
