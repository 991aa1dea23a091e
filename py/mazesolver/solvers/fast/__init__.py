"""The tuned methods behind `shortest`. Each gives a path as cheap as its plain version's, which tests it."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ... import lanes
from ...maze import BOTTOM_WALL, DOWN, RIGHT, RIGHT_WALL, Maze
from ...reshape import lattice_origin
from ..best_first import astar
from ..breadth_first import bidirectional
from ..flood import mask_of
from ..search import Problem, Search, way_back
from . import sweep
from .bands import Bands, has_bands
from .buckets import cheapest
from .clutter import step_search
from .jumps import jump_search, jumps_of
from .lattice import Lattice, Method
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
        if len(goals) > 1 or maze.has_dear_ground:
            if maze.exits != maze.exit_bits:
                return astar(problem)
        elif (jumps := jumps_of(maze)).maze.exits != jumps.maze.exit_bits:
            if jumps.are_short:
                return step_search(jumps.maze, start, min(goals))
            return jump_search(jumps, start, min(goals))
        maze = replace(maze, diagonal=False)  # Its corridors leave no room for one.
    if maze.ground and maze.has_costs:
        return cheapest(maze, maze.ground, start, goals)
    if maze.shape == "round":  # It has too many kinds of exits for `meet` to table.
        return bidirectional(problem)
    if maze.shape == "hex":
        return meet(maze, [start], goals)
    if not maze.is_plain:  # An outline is only more walls, and so is the side that a triangle lacks.
        maze = Maze(maze.rows, maze.cols, "walls", maze.exits.translate(_WALLS_OF_EXITS))
    if maze.style == "blocks" and len(goals) == 1 and has_bands(maze):
        bands, goal = Bands(maze), min(goals)
        with suppress(_Loops):
            found = _by_rooms(bands.merged, bands.merged_cell(start), [bands.merged_cell(goal)], _only_way)
            return bands.widened(found, start, goal)
    return _by_rooms(maze, start, goals, _search)


def _by_rooms(maze: Maze, start: int, goals: Collection[int], method: Method) -> Search:
    if maze.style == "blocks" and start not in goals and (origin := lattice_origin(maze)):
        lattice = Lattice(maze, origin)
        # A goal in a doorway is one move past its rooms, so the two kinds cannot be searched for together.
        if len({lattice.is_room(goal) for goal in goals}) == 1:
            return lattice.search(start, goals, method)
    return method(maze, [start], goals)


def _search(maze: Maze, starts: Collection[int], goals: Collection[int]) -> Search:
    sweepable = len(starts) == len(goals) == 1 and maze.cols in _SWEPT_WIDTHS and _has_open_space(maze)
    if sweepable and (swept := sweep.sweep(maze, min(starts), min(goals))):
        return swept
    return _past_dead_ends(maze, starts, goals, meet)


def _past_dead_ends(maze: Maze, starts: Collection[int], goals: Collection[int], method: Method) -> Search:
    if maze.style == "blocks":
        return method(maze, starts, goals)
    pruned, filled = without_short_dead_ends(maze, [*starts, *goals])
    path, reached, _ = method(pruned, starts, goals)
    return Search(path, lambda: lanes.unpack(lanes.pack(reached()) | lanes.pack(filled()), maze.size))


class _Loops(Exception):
    """There may be more than one way."""


def _only_way(maze: Maze, starts: Collection[int], goals: Collection[int]) -> Search:
    return _past_dead_ends(maze, starts, goals, _flood_of_a_tree)


def _flood_of_a_tree(maze: Maze, starts: Collection[int], goals: Collection[int]) -> Search:
    """Without loops, there are fewer passages than cells."""
    exits, offsets = maze.exits, maze.offsets()
    if lanes.pack(exits).bit_count() >= 2 * max(1, maze.size - exits.count(0)):
        raise _Loops
    dry, entered_by, region = list(exits), [0] * maze.size, list(starts)
    for cell in starts:
        dry[cell] = 0
    for cell in region:
        for step in offsets[exits[cell]]:
            if dry[neighbour := cell + step]:
                dry[neighbour], entered_by[neighbour] = 0, step
                region.append(neighbour)
    wet = lanes.pack(exits) ^ lanes.pack(bytes(dry))
    if wet.bit_count() >= 2 * len(region):
        raise _Loops
    goal = min(filter(region.__contains__, goals), key=region.index, default=None)
    return Search(
        [] if goal is None else way_back(goal, entered_by)[::-1], partial(mask_of, region, maze.size)
    )


def _has_open_space(maze: Maze) -> bool:
    """A guess from a sample, which can cost time and never the answer. In corridors under half are 0."""
    sample = maze.cells[:: maze.size // _SAMPLE_CELLS | 1]
    return 2 * sample.count(0) > len(sample)
