"""Counts that describe a maze, taken on the graph of its open cells. Diagonal moves play no part."""

from dataclasses import dataclass, replace
from itertools import compress

from . import lanes
from .difficulty import BranchedPath
from .maze import Maze, check_maze
from .solvers import solve
from .solvers.flood import Flood


@dataclass(frozen=True)
class Facts:
    dead_ends: int
    """Cells with one exit."""
    junctions: int
    """Cells with three exits or more."""
    loops: int
    """Independent loops: how many passages could be closed without cutting any cell off."""
    unreachable: int | None
    """Open cells with no way from the start, or None if there is no start."""
    wrong_turns: int | None = None
    """Ways off the solution. This and the next two are None if there is no solution."""
    deepest_wrong_turn: int | None = None
    difficulty: int | None = None
    """See `BranchedPath.difficulty`."""


def facts(maze: Maze) -> Facts:
    check_maze(maze)
    if maze.diagonal:
        maze = replace(maze, diagonal=False)
    exit_counts = maze.exit_bits.translate(lanes.BIT_COUNT)
    with_exits = [exit_counts.count(count) for count in range(len(maze.grid.letters) + 1)]
    passages = sum(count * cells for count, cells in enumerate(with_exits)) // 2

    hardness: tuple[int, ...] = ()
    path = solve(maze).cells if maze.has_ends else ()
    if path:
        way = BranchedPath(maze, path)  # Measuring the wrong turns floods most of the start's region.
        flood, depths = way.flood, [turn.depth for turn in way.wrong_turns]
        hardness = len(depths), max(depths, default=0), way.difficulty
        beyond_the_goal = len(flood.spread(path[-1:])) - 1
        reached = len(path) + beyond_the_goal + sum(len(turn.cells) for turn in way.wrong_turns)
    else:
        flood = Flood(maze)
        reached = 0 if maze.start is None else len(flood.spread([maze.start]))

    # A flood enters each cell by one passage. Every passage that it did not need closes a loop.
    needed = max(0, reached - 1)
    if any(flood.unseen):
        needed += sum(len(flood.spread([cell])) - 1 for cell in compress(range(maze.size), flood.unseen))
    unreachable = None if maze.start is None else maze.floor.count(1) - reached
    return Facts(with_exits[1], sum(with_exits[3:]), passages - needed, unreachable, *hardness)
