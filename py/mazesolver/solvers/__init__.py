"""The table of solvers, and `solve`, which runs one."""

from collections.abc import Callable, Sequence
from functools import cached_property
from operator import ne, sub
from time import perf_counter
from typing import NamedTuple

from .. import lanes
from ..maze import Maze, MazeError, Position
from . import best_first, breadth_first, course, two_way, walkers
from .search import Problem, Search
from .shortest import shortest
from .trace import Trace

__all__ = ["SOLVERS", "Result", "Search", "solve"]


class Solver(NamedTuple):
    run: Callable[[Problem], Search]
    label: str
    guarantee: str
    structure: str
    """What playback calls its stack or queue."""
    order: str | None = None
    """The default neighbour order, for the solvers that take one."""
    score: str = ""
    """What playback calls the number that ranks its queue."""


SOLVERS = {
    "shortest": Solver(
        shortest, "Shortest path", "Always a shortest path, by the quickest method for this maze.", "Queues"
    ),
    "stack": Solver(
        course.stack,
        "Stack (course)",
        "Finds a path if there is one, backtracking with a linked-list stack. It may not be shortest.",
        "Stack",
        order="UDRL",
    ),
    "recursive": Solver(
        course.recursive,
        "Recursive (course)",
        "Finds a path if there is one, backtracking by recursion. It may not be shortest.",
        "Call frames",
        order="URLD",
    ),
    "bfs": Solver(
        breadth_first.bfs,
        "Breadth-first",
        "Always a shortest path, spreading evenly from the start.",
        "Queue",
    ),
    "bidirectional": Solver(
        two_way.bidirectional,
        "Two-way breadth-first",
        "Always a shortest path, spreading from both ends until they meet.",
        "Queues",
    ),
    "astar": Solver(
        best_first.astar,
        "A*",
        "Always a shortest path, trying first the cells that promise one.",
        "Priority queue",
        score="estimate",
    ),
    "greedy": Solver(
        best_first.greedy,
        "Greedy best-first",
        "Finds a path if there is one, always heading for the goal. It may not be shortest.",
        "Priority queue",
        score="to go",
    ),
    "left-hand": Solver(
        walkers.left_hand,
        "Left hand on the wall",
        "Solves any maze without loops. It gives up if its wall never passes a goal.",
        "Route",
    ),
    "right-hand": Solver(
        walkers.right_hand,
        "Right hand on the wall",
        "Solves any maze without loops. It gives up if its wall never passes a goal.",
        "Route",
    ),
    "tremaux": Solver(
        walkers.tremaux,
        "Trémaux",
        "Finds a path if there is one, walking no passage more than twice. It may not be shortest.",
        "Route",
    ),
    "dead-end": Solver(
        breadth_first.dead_end_filling,
        "Dead-end filling",
        "Always a shortest path: fills every dead end, then searches what is left.",
        "Queue",
    ),
    "fewest-turns": Solver(
        best_first.fewest_turns,
        "Fewest turns",
        "Always the fewest turns, and the fewest moves among such paths.",
        "Priority queue",
        score="turns",
    ),
}


class Result:
    """What a solver found. Without a solution the path is empty, and `moves` and `turns` are None."""

    def __init__(self, maze: Maze, search: Search, seconds: float = 0.0) -> None:
        self._cols = maze.cols
        self._search = search
        self.cells: Sequence[int] = search.path
        self.solved = bool(search.path)
        self.gave_up = search.gave_up
        self.moves = len(search.path) - 1 if self.solved else None
        self.seconds = seconds

    def __repr__(self) -> str:
        return f"<Result: {self.headline}>"

    @cached_property
    def path(self) -> list[Position]:
        cols = self._cols
        return [divmod(cell, cols) for cell in self.cells]

    @cached_property
    def turns(self) -> int | None:
        steps = list(map(sub, self.cells[1:], self.cells))
        return sum(map(ne, steps, steps[1:])) if self.solved else None

    @cached_property
    def reached(self) -> bytes:
        """A byte a cell: 1 where the solver came."""
        return bytes(self._search.reached()).translate(lanes.has(255))

    @cached_property
    def visited(self) -> int:
        return self.reached.count(1)

    @property
    def headline(self) -> str:
        if self.solved:
            return f"Solved: {self.moves} {'move' if self.moves == 1 else 'moves'}"
        if self.gave_up:
            return "Gave up: the wall leads round in a circle. Another solver may find a path."
        return "No solution."


def solve(
    maze: Maze, solver: str = "shortest", order: str | None = None, *, trace: Trace | None = None
) -> Result:
    """Find a path from the start to a goal. `order`, such as "UDRL", steers only the course solvers."""
    if solver not in SOLVERS:
        raise MazeError(f'There is no solver called "{solver}". Choose one of: {", ".join(SOLVERS)}.')
    chosen = SOLVERS[solver]
    if order is not None and sorted(order.upper()) != sorted("UDRL"):
        raise MazeError(f'"{order}" is not a neighbour order. Give U, D, R and L once each, as in UDRL.')
    if maze.start is None or not maze.goals:
        missing = [name for name, lacks in (("start", maze.start is None), ("goal", not maze.goals)) if lacks]
        raise MazeError(f"This maze has no {' and no '.join(missing)} yet.")
    neighbours = (order or chosen.order).upper() if chosen.order else "URDL"
    problem = Problem(maze, maze.start, frozenset(maze.goals), neighbours, trace)
    began = perf_counter()
    search = chosen.run(problem)
    return Result(maze, search, perf_counter() - began)
