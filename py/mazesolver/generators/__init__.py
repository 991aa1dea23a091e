"""Seeded maze generators. Each carves a spanning tree; `generate` then applies the options."""

import random
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Literal, get_args

from ..maze import Maze, MazeError, Style, check_size
from ..reshape import to_blocks
from ..solvers.flood import UNREACHED, distances
from .chance import Random
from .division import division
from .finishing import with_farthest_ends, with_loops, with_solution_cut
from .growing import backtracker, hunt_and_kill, prim, wilson
from .kruskal import kruskal
from .rowwise import binary_tree, eller, sidewinder

Ends = Literal["corners", "farthest"]


@dataclass(frozen=True)
class Generator:
    label: str
    look: str
    carve: Callable[[int, int, Random], bytes]
    """From rows and columns to the cells of a thin-wall maze."""


GENERATORS = {
    "backtracker": Generator("Backtracker", "Long winding passages and few dead ends.", backtracker),
    "prim": Generator("Prim", "Many short dead ends, spreading out from one point.", prim),
    "kruskal": Generator("Kruskal", "Many short dead ends, with an even texture.", kruskal),
    "wilson": Generator("Wilson", "No bias: every possible maze is equally likely.", wilson),
    "eller": Generator("Eller", "An even texture, with longer passages along the bottom.", eller),
    "hunt-and-kill": Generator("Hunt and kill", "Winding passages with long side branches.", hunt_and_kill),
    "binary-tree": Generator(
        "Binary tree", "A diagonal grain, with open bottom and right edges. Very easy.", binary_tree
    ),
    "sidewinder": Generator("Sidewinder", "A vertical grain, with an open bottom row. Easy.", sidewinder),
    "division": Generator("Recursive division", "Long straight walls, and boxes inside boxes.", division),
}


def generate(
    rows: int,
    cols: int,
    algorithm: str = "backtracker",
    *,
    seed: int,
    style: Style = "walls",
    loops: float = 0.0,
    ends: Ends = "corners",
    unsolvable: bool = False,
) -> Maze:
    """A maze of `rows` by `cols` rooms. `loops` is the share of its dead ends that are opened into loops."""
    _check_choice("algorithm", algorithm, GENERATORS)
    _check_choice("style", style, get_args(Style))
    _check_choice("placing of the ends", ends, get_args(Ends))
    _check_rooms(rows, cols, style)
    if not isinstance(seed, int) or seed < 0:
        raise MazeError(f"The seed must be a whole number, 0 or more, not {seed!r}.")
    if not isinstance(loops, int | float) or not 0 <= loops <= 1:
        raise MazeError(f"The share of loops must be from 0 to 1, such as 0.25, not {loops!r}.")
    if unsolvable and rows == cols == 1:
        raise MazeError("A maze of one cell cannot be unsolvable. Give it another row or column.")

    draw = random.Random(seed).random
    maze = Maze(rows, cols, "walls", GENERATORS[algorithm].carve(rows, cols, draw), 0, (rows * cols - 1,))
    if loops and not unsolvable:
        maze = with_loops(maze, loops, draw)
    if ends == "farthest":
        maze = with_farthest_ends(maze)
    if unsolvable:  # One wall cuts a tree, so here the loops come last, and keep to their own side.
        maze = with_solution_cut(maze, draw)
        if loops:
            maze = with_loops(maze, loops, draw, parts=bytes(map(UNREACHED.__eq__, distances(maze, 0))))
    return to_blocks(maze) if style == "blocks" else maze


def _check_choice(kind: str, name: str, choices: Collection[str]) -> None:
    if name not in choices:
        raise MazeError(f"There is no {kind} called {name!r}. Choose from: {', '.join(choices)}.")


def _check_rooms(rows: int, cols: int, style: Style) -> None:
    if not isinstance(rows, int) or not isinstance(cols, int):
        raise MazeError(f"Rows and columns must be whole numbers, not {rows!r} and {cols!r}.")
    check_size(rows, cols)
    if style == "blocks":
        try:
            check_size(2 * rows + 1, 2 * cols + 1)
        except MazeError as error:
            raise MazeError(f"Blocks draw {rows:,} by {cols:,} rooms on a larger grid: {error}") from None
