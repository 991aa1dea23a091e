"""What is done to a finished tree: loops, ends far apart, and a cut that leaves no solution."""

from array import array
from dataclasses import replace
from itertools import compress
from math import ceil

from .. import lanes, progress
from ..maze import BOTTOM_WALL, DOWN, LEFT, RIGHT, RIGHT_WALL, UP, Maze
from ..reshape import blank
from ..solvers import solve
from ..solvers.flood import distances
from .chance import Random, take

_IS_DEAD_END = lanes.table(lambda exits: exits in (UP, RIGHT, DOWN, LEFT))


def with_loops(maze: Maze, share: float, random: Random, parts: bytes | bytearray | None = None) -> Maze:
    """Open `share` of the dead ends into a neighbour. Cells that differ in `parts` are kept apart."""
    is_dead_end = bytearray(maze.exits.translate(_IS_DEAD_END))
    dead_ends = array("I", compress(range(maze.size), is_dead_end))
    cells, offsets, inner_sides = bytearray(maze.cells), maze.offsets(), blank(maze.rows, maze.cols).exits
    wanted, opened = ceil(share * len(dead_ends)), 0
    while dead_ends and opened < wanted:
        if not len(dead_ends) % progress.STRIDE:
            progress.report("Adding loops", opened, wanted)
        cell = take(random, dead_ends)
        beyond = [cell + step for step in offsets[inner_sides[cell] & ~maze.exits[cell]]]
        beyond = [other for other in beyond if not parts or parts[other] == parts[cell]]
        if is_dead_end[cell] and beyond:
            other = beyond[int(random() * len(beyond))]
            _toggle_wall(cells, maze.cols, cell, other)
            opened += 1 + is_dead_end[other]
            is_dead_end[cell] = is_dead_end[other] = 0
    return replace(maze, cells=bytes(cells))


def with_farthest_ends(maze: Maze) -> Maze:
    """Ends that are each the farthest cell from the other. In a tree, no pair is farther apart."""
    one, other, longest = 0, 0, -1
    while True:
        moves = distances(maze, other)
        if (most := max(moves)) == longest:
            return replace(maze, start=min(one, other), goals=(max(one, other),))
        one, other, longest = other, moves.index(most), most


def with_solution_cut(tree: Maze, random: Random) -> Maze:
    """Wall off the one path in its middle third, so that neither end gives the answer away."""
    path, cells = solve(tree).cells, bytearray(tree.cells)
    at = int((1 + random()) / 3 * (len(path) - 1))
    _toggle_wall(cells, tree.cols, path[at], path[at + 1])
    return replace(tree, cells=bytes(cells))


def _toggle_wall(cells: bytearray, cols: int, one: int, other: int) -> None:
    cells[min(one, other)] ^= BOTTOM_WALL if abs(one - other) == cols else RIGHT_WALL
