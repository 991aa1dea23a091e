"""What `solve` gives back."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import fsum
from operator import ne, sub

from .. import lanes
from ..maze import DIAGONAL, Maze, Position
from .moves import headings
from .search import Search


def figure(cost: float) -> str:
    """A cost to two decimals at most."""
    return f"{cost:.2f}".rstrip("0").rstrip(".")


def cost_of(maze: Maze, cells: Sequence[int]) -> float:
    """A whole number, unless the path has a diagonal move."""
    if not maze.has_costs:
        return len(cells) - 1
    if maze.ground and not maze.diagonal:
        return sum(map(maze.ground.__getitem__, cells[1:]))
    if maze.ground is None and maze.cols > 2:  # The steps alone tell the diagonals, far faster.
        straight = sum(map({1, -1, maze.cols, -maze.cols}.__contains__, map(sub, cells[1:], cells)))
        cost = straight + (len(cells) - 1 - straight) * DIAGONAL
    else:
        cost = fsum(map(maze.cost, cells, cells[1:]))
    return int(cost) if cost.is_integer() else cost


class Result:
    """What a solver found. Unsolved, it is false, with an empty path and no `moves`, `cost` or `turns`.

    But if it is given the way to the `nearest` cell, those four describe that way.
    """

    def __init__(
        self,
        maze: Maze,
        search: Search,
        seconds: float = 0.0,
        notes: Sequence[str] = (),
        nearest: Sequence[int] = (),
    ) -> None:
        self.maze = maze
        self._find_reached = search.reached
        self.cells: Sequence[int] = nearest or search.path
        self.solved = bool(search.path)
        self.gave_up = search.gave_up
        self.moves = len(self.cells) - 1 if self.cells else None
        self.seconds = seconds
        self.notes = list(notes)
        """Why a cheaper path may exist, where the solver's name does not make that plain."""

    def __bool__(self) -> bool:
        return self.solved

    def __getstate__(self) -> dict[str, object]:
        """A pool of processes pickles its results, and cannot pickle a solver's closure."""
        return vars(self) | {"reached": self.reached, "_find_reached": None}

    def __repr__(self) -> str:
        return f"<Result: {self.headline}>"

    @cached_property
    def path(self) -> list[Position]:
        return list(map(self.maze.position, self.cells))

    @cached_property
    def cost(self) -> float | None:
        return cost_of(self.maze, self.cells) if self.cells else None

    @cached_property
    def turns(self) -> int | None:
        maze, cells = self.maze, self.cells
        if not cells:
            return None
        if not maze.grid.lines:  # Every move is a turn.
            return max(0, len(cells) - 2)
        if maze.grid.is_square and not maze.diagonal:
            ways: Sequence[int | None] = list(map(sub, cells[1:], cells))
        else:
            table, exits = headings(maze), maze.exits
            ways = [table[exits[a]].get(b - a) for a, b in pairwise(cells)]
        return sum(map(ne, ways, ways[1:]))

    @cached_property
    def reached(self) -> bytes:
        """A byte a cell: 1 where the solver came."""
        return bytes(self._find_reached()).translate(lanes.has(255))

    @cached_property
    def visited(self) -> int:
        return self.reached.count(1)

    @cached_property
    def headline(self) -> str:
        if self.cost is not None:
            paid = f", cost {figure(self.cost)}" if self.maze.has_costs else ""
            length = f"{self.moves} {'move' if self.moves == 1 else 'moves'}{paid}"
            if self.solved:
                return f"Solved: {length}"
            return f"No solution. The nearest cell is at {self.maze.describe(self.cells[-1])}: {length}"
        if self.gave_up:
            return "Gave up: the wall leads round in a circle. Another solver may find a path."
        return "No solution."
