"""The table of solvers, and `solve`, which runs one."""

from collections.abc import Callable, Sequence
from math import ceil
from numbers import Real
from time import perf_counter
from typing import Literal, NamedTuple, cast

from ..maze import DIAGONAL, Maze, MazeError, check_choice, check_flag, check_maze
from ..shapes import SHAPES, Shape
from . import best_first, breadth_first, course, flood, jump_points, walkers
from .estimates import HEURISTICS
from .result import Result
from .search import Problem, Search
from .trace import Trace

__all__ = ["HEURISTICS", "SOLVERS", "Result", "Search", "SolverName", "reverse", "solve", "solvers_for"]

SolverName = str
"""A key of `SOLVERS`."""

MAX_WEIGHT = 100
_WATCHABLE_CELLS = 2500


class Solver(NamedTuple):
    run: Callable[[Problem], Search]
    label: str
    guarantee: str
    structure: str
    """What playback calls its stack or queue."""
    optimal: Literal["cost", "moves", "turns"] | None = None
    """What its path has the least of."""
    costs: Literal["counts", "ignores", "refuses"] = "ignores"
    """What it does about ground that costs more than 1."""
    suits: Callable[[type[Shape]], bool] = lambda shape: True
    needs: str = ""
    """Why it refuses the mazes that it does."""
    settings: tuple[str, ...] = ()
    """The arguments of `solve` that steer it."""
    order: str | None = None
    """The default neighbour order, for the solvers that take one."""
    score: str = ""
    """What playback calls the number that ranks its queue."""
    figures: str = ""
    """Which of g, h and f mean something."""

    @property
    def shapes(self) -> tuple[str, ...]:
        return tuple(name for name, shape in SHAPES.items() if self.suits(shape))

    def applies_to(self, maze: Maze) -> bool:
        return self.suits(type(maze.grid)) and not (self.costs == "refuses" and maze.has_cell_costs)


def _shortest(problem: Problem) -> Search:
    """The tuned methods keep no record of their steps, and gain nothing on a small maze."""
    if problem.trace or problem.maze.size <= _WATCHABLE_CELLS or problem.start in problem.goals:
        return (best_first.astar if problem.maze.has_costs else breadth_first.bidirectional)(problem)
    from . import fast  # Importing it would slow every short run of the command.

    return fast.shortest(problem)


_FOLLOWS_A_WALL = "Solves any maze without loops. It gives up if its wall never passes a goal."

SOLVERS = {
    "shortest": Solver(
        _shortest,
        "Shortest path",
        "Always a shortest path, or with costs a cheapest, by the quickest method for this maze.",
        "Queues",
        optimal="cost",
        costs="counts",
        figures="ghf",
    ),
    "stack": Solver(
        course.stack,
        "Stack (course)",
        "Finds a path if there is one, backtracking with a linked-list stack. It may not be shortest.",
        "Stack",
        settings=("order",),
        order="UDRL",
    ),
    "recursive": Solver(
        course.recursive,
        "Recursive (course)",
        "Finds a path if there is one, backtracking by recursion. It may not be shortest.",
        "Call frames",
        settings=("order",),
        order="URLD",
    ),
    "bfs": Solver(
        breadth_first.bfs,
        "Breadth-first",
        "Always the fewest moves, spreading evenly from the start.",
        "Queue",
        optimal="moves",
    ),
    "bidirectional": Solver(
        breadth_first.bidirectional,
        "Two-way breadth-first",
        "Always the fewest moves, spreading from both ends until they meet.",
        "Queues",
        optimal="moves",
    ),
    "dijkstra": Solver(
        best_first.dijkstra,
        "Dijkstra",
        "Always a cheapest path, trying first the cells that cost least to reach.",
        "Priority queue",
        optimal="cost",
        costs="counts",
        score="cost",
        figures="g",
    ),
    "astar": Solver(
        best_first.astar,
        "A*",
        "A cheapest path, trying first the cells that promise one, so long as it never guesses too high.",
        "Priority queue",
        optimal="cost",
        costs="counts",
        settings=("heuristic", "weight"),
        score="estimate",
        figures="ghf",
    ),
    "jps": Solver(
        jump_points.jps,
        "Jump point search",
        "Always a shortest path: A* that jumps across open ground, from corner to corner.",
        "Priority queue",
        optimal="cost",
        costs="refuses",
        suits=lambda shape: shape.is_square,
        needs="needs square cells that all cost 1, since it skips the routes that such a grid makes equal",
        score="estimate",
        figures="ghf",
    ),
    "greedy": Solver(
        best_first.greedy,
        "Greedy best-first",
        "Finds a path if there is one, always heading for the goal. It may not be shortest.",
        "Priority queue",
        settings=("heuristic",),
        score="to go",
        figures="h",
    ),
    "left-hand": Solver(walkers.left_hand, "Left hand on the wall", _FOLLOWS_A_WALL, "Route"),
    "right-hand": Solver(walkers.right_hand, "Right hand on the wall", _FOLLOWS_A_WALL, "Route"),
    "tremaux": Solver(
        walkers.tremaux,
        "Trémaux",
        "Finds a path if there is one, walking no passage more than twice. It may not be shortest.",
        "Route",
    ),
    "dead-end": Solver(
        breadth_first.dead_end_filling,
        "Dead-end filling",
        "Always the fewest moves: fills every dead end, then searches what is left.",
        "Queue",
        optimal="moves",
    ),
    "fewest-turns": Solver(
        best_first.fewest_turns,
        "Fewest turns",
        "Always the fewest turns, and the fewest moves among such paths.",
        "Priority queue",
        optimal="turns",
        suits=lambda shape: bool(shape.lines),
        needs="needs straight lines, and in this shape of grid every move is a turn",
        score="turns",
    ),
}


def solvers_for(maze: Maze) -> list[SolverName]:
    return [name for name, row in SOLVERS.items() if row.applies_to(maze)]


def solve(
    maze: Maze,
    solver: SolverName = "shortest",
    order: str | None = None,
    *,
    heuristic: str | None = None,
    weight: float | None = None,
    nearest: bool = False,
    trace: Trace | None = None,
) -> Result:
    """Find a path from the start to a goal.

    `order`, such as "UDRL", steers only the course solvers. `heuristic` and `weight` make A*'s guesses.
    With `nearest`, a result that is unsolved holds a cheapest way to the reachable cell nearest to a goal.
    """
    check_maze(maze)
    row = _row_for(maze, solver)
    _check_settings(maze, solver, order, heuristic, weight)
    check_flag("nearest", nearest)
    if maze.start is None or not maze.goals:
        raise MazeError(f"This maze has no {' and no '.join(maze.missing_ends)} yet.")
    neighbours = (order or row.order or "URDL").upper()
    guesses = heuristic or "auto", 1 if weight is None else float(weight)
    problem = Problem(maze, maze.start, frozenset(maze.goals), trace, neighbours, *guesses)
    began = perf_counter()
    search = row.run(problem)
    way: Sequence[int] = ()
    if nearest and not search.path and (cells := flood.nearest_cells(maze, maze.start)):
        way = solve(maze.with_open_ends(maze.start, cells)).cells
    return Result(maze, search, perf_counter() - began, _caveats(row, problem) if search.path else (), way)


def reverse(maze: Maze) -> Maze:
    """Exchange the start and the goal. Of several goals, the nearest becomes the start."""
    goal = maze.goals[0] if maze.goals else None
    if len(maze.goals) > 1 and maze.start is not None:
        goal = (solve(maze).cells or maze.goals[:1])[-1]
    return maze.with_open_ends(goal, [] if maze.start is None else [maze.start])


def _row_for(maze: Maze, solver: SolverName) -> Solver:
    if not isinstance(solver, str) or solver not in SOLVERS:
        fault = f'There is no solver called "{solver}"'
    elif not SOLVERS[solver].applies_to(maze):
        fault = f"The {solver} solver {SOLVERS[solver].needs}"
    else:
        return SOLVERS[solver]
    raise MazeError(f"{fault}. Choose one of: {', '.join(solvers_for(maze))}.")


def _check_settings(maze: Maze, solver: SolverName, order: object, heuristic: object, weight: object) -> None:
    if order is not None and (not isinstance(order, str) or sorted(order.upper()) != sorted("UDRL")):
        raise MazeError(f'"{order}" is not a neighbour order. Give U, D, R and L once each, as in UDRL.')
    for setting, value in (("heuristic", heuristic), ("weight", weight)):
        if value is not None and setting not in SOLVERS[solver].settings:
            takers = " or ".join(name for name, row in SOLVERS.items() if setting in row.settings)
            raise MazeError(f"The {solver} solver takes no {setting}. Leave it out, or choose {takers}.")
    if heuristic is not None:
        names = [name for name, row in HEURISTICS.items() if maze.grid.is_square or not row.distance]
        check_choice(f"heuristic for a {maze.shape} maze", heuristic, names)
    if weight is not None and not (isinstance(weight, Real) and 0 <= cast(float, weight) <= MAX_WEIGHT):
        raise MazeError(f"The weight must be a number from 0 to {MAX_WEIGHT}, not {weight!r}.")


def _caveats(row: Solver, problem: Problem) -> list[str]:
    maze, weight = problem.maze, problem.weight
    if row.costs == "ignores" and maze.has_costs:
        ignored = "costs" if maze.has_cell_costs else "that a diagonal move is longer"
        return [f"{row.label} ignores {ignored}, so a cheaper path may exist."]
    if "weight" not in row.settings or problem.heuristic == "zero":
        return []
    cause, bound = f"The weight is {weight:g}", weight
    if maze.diagonal and problem.heuristic == "manhattan":
        cause = "Manhattan distance counts a diagonal as two moves"
        bound = ceil(100 * weight * DIAGONAL) / 100
    if bound <= 1:
        return []
    return [
        f"{cause}, so A* can guess too high, and a cheaper path is no longer ruled out. "
        f"This one costs at most {bound:g} times the cheapest."
    ]
