"""Making a tree as hard as was asked, by moving a few of its walls.

Opening a wall between two wrong turns, and closing the solution anywhere between their forks, leaves a tree
whose solution goes through both. What that does to its length is known beforehand.
"""

from array import array
from collections.abc import Iterator
from itertools import compress
from math import sqrt
from operator import ne
from typing import Literal

from .. import progress
from ..difficulty import BranchedPath
from ..maze import Maze
from ..solvers import solve
from .chance import Random
from .finishing import with_toggled
from .plot import Passage, Plot

Difficulty = Literal["easy", "medium", "hard"]

LEVELS = {"easy": 0.12, "medium": 0.38, "hard": 0.62}
"""How far, on a log scale, each level lies from the straight way towards a way through every cell."""

_POINTS_A_MOVE = 1.6  # About what a move and its share of the wrong turns score.
_TOLERANCE, _MOST_ROUNDS = 0.05, 12


def target_score(level: str, cells: float, straight: float = 0) -> float:
    """What a level scores with this many cells. `straight` is the moves between the ends with no walls."""
    straight = max(straight, 2 * sqrt(cells) - 2, 1)
    return float(_POINTS_A_MOVE * straight * (cells / straight) ** LEVELS[level])


def nearest_level(maze: Maze, score: int) -> str:
    """The level whose score is nearest, as a ratio, for a maze of this size."""
    cells = maze.floor.count(1)
    steps = 2 if maze.style == "blocks" else 1  # Blocks count each doorway as a cell and as a move.
    targets = {level: steps * target_score(level, cells / steps) for level in LEVELS}
    return min(targets, key=lambda level: max(targets[level] / (score or 1), score / targets[level]))


def with_difficulty(tree: Maze, plot: Plot, level: str, random: Random) -> Maze:
    """The tree that comes nearest to the level's score, which a very small or narrow maze may not reach."""
    straight = solve(plot.bare.with_open_ends(tree.start, tree.goals)).moves or 1
    target = target_score(level, plot.size, straight)
    best, least_miss = tree, float("inf")
    for done in range(_MOST_ROUNDS):
        progress.report("Setting the difficulty", done, _MOST_ROUNDS)
        way = BranchedPath(tree, solve(tree).cells)
        score = max(1, way.difficulty)
        if (miss := abs(score / target - 1)) < least_miss:
            best, least_miss = tree, miss
        if miss <= _TOLERANCE:
            break
        moved = list(_detours(way, plot, round((target / score - 1) * len(way.path)), random))
        if not moved:
            break
        tree = with_toggled(tree, moved)
    return best


def branches(way: BranchedPath, size: int) -> tuple["array[int]", "array[int]"]:
    """For each cell of a tree, the place on the path from which it hangs, and its moves from there."""
    forks, depths = array("I", [len(way.path) - 1]) * size, array("I", [0]) * size
    for fork, cell in enumerate(way.path):
        forks[cell] = fork
    moves = way.flood.moves
    for cell in way.flood.spread(way.path[-1:]):  # What lies beyond the goal.
        depths[cell] = moves[cell]
    for fork, cells, _ in way.wrong_turns:
        for cell in cells:
            forks[cell], depths[cell] = fork, moves[cell] + 1
    return forks, depths


def _detours(way: BranchedPath, plot: Plot, wanted: int, random: Random) -> Iterator[Passage]:
    """Walls to toggle that add about `wanted` moves to the solution, or take them off if it is negative."""
    forks, depths = branches(way, plot.grid.size)
    earlier, later = plot.walls
    sign, left = (1, wanted) if wanted > 0 else (-1, -wanted)
    parts_two_branches = map(ne, map(forks.__getitem__, earlier), map(forks.__getitem__, later))
    # Each offer is a wall between two branches, with the moves that opening it would gain.
    offers = [
        (gain, a, b)
        for a, b in compress(zip(earlier, later, strict=True), parts_two_branches)
        if 0 < (gain := sign * (depths[a] + 1 + depths[b] - abs(forks[a] - forks[b]))) < 2 * left
    ]
    bypassed = bytearray(len(way.path))
    # The largest that fit come first, and then the least that overshoot.
    for gain, a, b in sorted(offers, key=lambda offer: (offer[0] > left, abs(left - offer[0]))):
        first, last = sorted((forks[a], forks[b]))
        if gain < 2 * left and bypassed.find(1, first, last + 1) < 0:
            bypassed[first : last + 1] = b"\1" * (last + 1 - first)
            left -= gain
            cut = first + int(random() * (last - first))
            yield a, b
            yield way.path[cut], way.path[cut + 1]
