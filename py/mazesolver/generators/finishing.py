"""What is done to a finished tree: loops, the placing of the ends, and a cut that leaves no solution."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress
from math import ceil, dist

from .. import lanes, progress
from ..maze import Maze
from ..solvers import solve
from ..solvers.flood import Flood
from .chance import Random, take
from .plot import Passage, Plot

_IS_DEAD_END = lanes.table(lambda exits: exits.bit_count() == 1)


def with_toggled(maze: Maze, passages: Iterable[Passage]) -> Maze:
    """Remove the wall between each pair of cells, or build it if there is none."""
    cells, kinds, walls = bytearray(maze.cells), maze.grid.kinds, maze.grid.walls_by_step
    for one, other in passages:
        to_owner, bit = walls[kinds[one]][other - one]
        cells[one + to_owner] ^= bit
    return replace(maze, cells=bytes(cells))


def with_loops(
    maze: Maze, plot: Plot, share: float, random: Random, parts: Sequence[int] | None = None
) -> Maze:
    """Open `share` of the dead ends into a neighbour. Cells that differ in `parts` are kept apart."""
    is_dead_end = bytearray(maze.exit_bits.translate(_IS_DEAD_END))
    dead_ends = array("I", compress(range(maze.size), is_dead_end))
    exits, offsets, bare_exits, around = maze.exits, maze.offsets(), plot.bare.exits, plot.bare.offsets()
    wanted, opened, passages = ceil(share * len(dead_ends)), 0, []
    while dead_ends and opened < wanted:
        if not len(dead_ends) % progress.STRIDE:
            progress.report("Adding loops", opened, wanted)
        cell = take(random, dead_ends)
        (way_in,) = offsets[exits[cell]]
        beyond = [cell + step for step in around[bare_exits[cell]] if step != way_in]
        beyond = [other for other in beyond if not parts or parts[other] == parts[cell]]
        if is_dead_end[cell] and beyond:
            other = beyond[int(random() * len(beyond))]
            passages.append((cell, other))
            opened += 1 + is_dead_end[other]
            is_dead_end[cell] = is_dead_end[other] = 0
    return with_toggled(maze, passages)


def outline_ends(maze: Maze) -> tuple[int, int]:
    """Two cells far apart as the crow flies, which puts them on the outer edge. The start is further left."""
    centres = {cell: maze.grid.centre(cell) for cell in lanes.find_all(maze.grid.rim(maze.floor), b"\1")}

    def farthest(source: int) -> int:
        # Rounded, so that the last digit of a sine, which differs between platforms, settles no tie.
        return max(centres, key=lambda cell: round(dist(centres[cell], centres[source]), 6))

    def reading_order(cell: int) -> float:
        return round(centres[cell][0] + centres[cell][1] / 2, 6)

    one = farthest(farthest(min(centres)))
    start, goal = sorted((one, farthest(one)), key=reading_order)
    return start, goal


def with_farthest_ends(maze: Maze) -> Maze:
    """Ends that are each the farthest cell from the other. In a tree, no pair is farther apart."""
    one = other = maze.floor.index(1)
    longest = -1
    while True:
        flood = Flood(maze)
        most = flood.moves[flood.spread([other])[-1]]
        if most == longest:
            return maze.with_open_ends(min(one, other), [max(one, other)])
        one, other, longest = other, flood.moves.index(most), most


def with_random_ends(maze: Maze, random: Random) -> Maze:
    """Two different cells, if there are two."""
    cells = array("I", compress(range(maze.size), maze.floor))
    start = take(random, cells)
    return maze.with_open_ends(start, [take(random, cells) if cells else start])


def with_solution_cut(tree: Maze, random: Random) -> Maze:
    """Wall off the one path in its middle third, so that neither end gives the answer away."""
    path = solve(tree).cells
    at = int((1 + random()) / 3 * (len(path) - 1))
    return with_toggled(tree, [(path[at], path[at + 1])])
