"""Seeded maze generators. Each makes a spanning tree; `generate` then applies the options."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from numbers import Integral, Real
from typing import Literal, get_args

from .. import masks, progress
from ..difficulty import BranchedPath
from ..masks.joining import joined
from ..maze import Maze, MazeError, Style, check_choice, check_flag, check_size, whole
from ..reshape import blank, to_blocks
from ..shapes import SHAPES, ShapeName, grid_of
from ..solvers import solve
from ..solvers.flood import UNREACHED, distances
from . import finishing
from .chance import Random
from .division import division
from .growing import backtracker, hunt_and_kill, prim, wilson
from .kruskal import kruskal
from .plot import Builder, Carver, Passage, Plot
from .recording import GenerationSteps
from .rowwise import binary_tree, eller, sidewinder
from .steering import LEVELS, branches, with_difficulty
from .steering import Difficulty as Difficulty

EndPlacement = Literal["corners", "farthest", "random"]
GeneratorName = str
"""A key of `GENERATORS`."""


@dataclass(frozen=True)
class Generator:
    label: str
    look: str
    method: "Carver | Rectangular"

    @property
    def shapes(self) -> tuple[str, ...]:
        return tuple(name for name, shape in SHAPES.items() if self.takes_masks or shape.is_square)

    @property
    def takes_masks(self) -> bool:
        return not isinstance(self.method, Rectangular)


@dataclass(frozen=True)
class Rectangular:
    """A generator whose idea needs a whole rectangle of squares, for the reason given."""

    build: Builder
    reason: str
    adds_walls: bool = False


GENERATORS = {
    "backtracker": Generator("Backtracker", "Long winding passages and few dead ends.", backtracker),
    "prim": Generator("Prim", "Many short dead ends, spreading out from one point.", prim),
    "kruskal": Generator("Kruskal", "Many short dead ends, with an even texture.", kruskal),
    "wilson": Generator("Wilson", "No bias: every possible maze is equally likely.", wilson),
    "eller": Generator(
        "Eller",
        "An even texture, with longer passages along the bottom.",
        Rectangular(eller, "carries each column down from row to row"),
    ),
    "hunt-and-kill": Generator("Hunt and kill", "Winding passages with long side branches.", hunt_and_kill),
    "binary-tree": Generator(
        "Binary tree",
        "A diagonal grain, with open bottom and right edges. Very easy.",
        Rectangular(binary_tree, "opens each cell to the right or downwards"),
    ),
    "sidewinder": Generator(
        "Sidewinder",
        "A vertical grain, with an open bottom row. Easy.",
        Rectangular(sidewinder, "opens each run of a row downwards"),
    ),
    "division": Generator(
        "Recursive division",
        "Long straight walls, and boxes inside boxes.",
        Rectangular(division, "cuts rectangles in two", adds_walls=True),
    ),
}


def generate(
    rows: int,
    cols: int | None = None,
    algorithm: GeneratorName = "backtracker",
    *,
    seed: int | None = None,
    style: Style = "walls",
    loops: float = 0.0,
    ends: EndPlacement = "corners",
    unsolvable: bool = False,
    shape: ShapeName = "square",
    mask: str | masks.Mask | None = None,
    ground: bytes | None = None,
    difficulty: Difficulty | None = None,
    recording: GenerationSteps | None = None,
) -> Maze:
    """A maze of `rows` by `cols` rooms. `loops` is the share of its dead ends that are opened into loops.

    A round maze has `rows` rings and needs no `cols`; nor does a `mask`, whose proportions then decide.
    `ground` is that of another maze of this size, whose outline and costs the new one keeps.
    """
    check_choice("shape", shape, SHAPES)
    check_choice("style", style, get_args(Style))
    check_choice("placing of the ends", ends, get_args(EndPlacement))
    check_flag("unsolvable", unsolvable)
    if difficulty is not None:
        check_choice("difficulty", difficulty, LEVELS)
    if seed is not None:
        seed = check_seed(seed)
    if not isinstance(loops, Real) or not 0 <= loops <= 1:
        raise MazeError(f"The share of loops must be from 0 to 1, such as 0.25, not {loops!r}.")
    ground = None if ground is None else bytes(ground)  # It may be an array, which has no truth value.
    method = _method_of(algorithm, SHAPES[shape].is_square and mask is None and 0 not in (ground or b""))
    bare = _bare(rows, cols, shape, style, mask, ground)
    plot = Plot(replace(bare, ground=bare.floor) if bare.ground else bare)  # Costs play no part.
    if unsolvable and plot.size == 1:
        raise MazeError("A maze of one cell cannot be unsolvable. Give it another row or column.")

    draw = random.Random(seed).random
    maze = _tree(method, plot, draw, recording)
    start, goal = bare.grid.default_ends if plot.size == bare.size else finishing.outline_ends(maze)
    maze = _finished(maze.with_open_ends(start, [goal]), plot, draw, loops, ends, unsolvable, difficulty)
    if bare.ground:
        maze = replace(maze, ground=bare.ground)
    if recording:
        recording.catch_up(maze.cells)
        recording.first = replace(recording.first, ground=bare.ground)
        if style == "blocks":
            recording.in_blocks()
    return to_blocks(maze) if style == "blocks" else maze


def check_seed(seed: object) -> int:
    if not isinstance(seed, Integral) or int(seed) < 0:
        raise MazeError(f"The seed must be a whole number, 0 or more, not {seed!r}.")
    return int(seed)


def _method_of(algorithm: str, is_rectangle: bool) -> Carver | Rectangular:
    usable = [name for name, row in GENERATORS.items() if is_rectangle or row.takes_masks]
    row = GENERATORS.get(str(algorithm))
    if row and isinstance(row.method, Rectangular) and not is_rectangle:
        fault = f"{row.label} {row.method.reason}, so it needs a square grid with no mask"
        raise MazeError(f"{fault}. Choose from: {', '.join(usable)}.")
    check_choice("algorithm", algorithm, usable)
    return GENERATORS[algorithm].method


def _bare(
    rows: int,
    cols: int | None,
    shape: ShapeName,
    style: Style,
    mask: "str | masks.Mask | None",
    ground: bytes | None,
) -> Maze:
    """The maze with no walls and no ends, in one piece."""
    rows = whole("number of rows", rows)
    cols = None if cols is None else whole("number of columns", cols)
    if mask is not None and ground is not None:
        raise MazeError("Give a mask or a ground, not both.")
    if not isinstance(mask, masks.Mask | None):
        mask = masks.outline(mask)
    if cols is None:
        if not mask and not SHAPES[shape].is_disc:
            raise MazeError("Give the number of columns. Only a round maze or a mask does without it.")
        cols = mask.columns_for(shape, rows) if mask else 1
    check_size(rows, cols, shape=shape)
    grid = grid_of(shape, rows, cols)
    if grid.cols == 1 and rows > 2 and len(grid.neighbours(1)) < 2:
        raise MazeError(f"A single column of {shape} cells falls apart. Use 2 columns or more.")
    if style == "blocks":
        blank(1, 1, style, shape=shape)  # Refuses the shapes that have no blocks.
        try:
            check_size(2 * rows + 1, 2 * cols + 1)
        except MazeError as error:
            raise MazeError(f"Blocks draw {rows:,} by {cols:,} rooms on a larger grid: {error}") from None
    bare = Maze(rows, cols, "walls", bytes(grid.size), shape=shape)
    if mask:
        ground = mask.ground(bare)
    return bare if ground is None else joined(replace(bare, ground=ground))


def _tree(method: Carver | Rectangular, plot: Plot, draw: Random, recording: GenerationSteps | None) -> Maze:
    first, grid = plot.bare, plot.grid
    if not (isinstance(method, Rectangular) and method.adds_walls):
        first = replace(first, cells=bytes([grid.every_wall]) * grid.size)
    if recording:
        recording.begin(first)
    if not isinstance(method, Rectangular):
        passages = chain.from_iterable(_reported(method(plot, draw), plot.size))
        return finishing.with_toggled(first, map(recording.add, passages) if recording else passages)
    cells = bytearray(first.cells)
    for line in method.build(cells, grid.cols, draw):
        if recording:
            recording.catch_up(cells, line)
    return replace(first, cells=bytes(cells))


def _reported(passages: Iterator[Passage], size: int) -> Iterator[Iterator[Passage]]:
    for done in range(0, size, progress.STRIDE):
        progress.report("Generating", done, size)
        yield islice(passages, progress.STRIDE)


def _finished(
    maze: Maze,
    plot: Plot,
    draw: Random,
    loops: float,
    ends: EndPlacement,
    unsolvable: bool,
    difficulty: str | None,
) -> Maze:
    """A cut and a difficulty both need a tree, so with either the loops come last, and spoil neither."""
    if loops and not unsolvable and not difficulty:
        maze = finishing.with_loops(maze, plot, loops, draw)
    if ends == "farthest":
        maze = finishing.with_farthest_ends(maze)
    elif ends == "random":
        maze = finishing.with_random_ends(maze, draw)
    if difficulty:
        maze = with_difficulty(maze, plot, difficulty, draw)
    if unsolvable:
        maze = finishing.with_solution_cut(maze, draw)
        if loops:
            sides = bytes(map(UNREACHED.__eq__, distances(maze, maze.goals[0])))
            maze = finishing.with_loops(maze, plot, loops, draw, sides)
    elif difficulty and loops:
        forks, _ = branches(BranchedPath(maze, solve(maze).cells), maze.size)
        maze = finishing.with_loops(maze, plot, loops, draw, forks)
    return maze
