"""Which neighbour orders make the course algorithm give a path, and what to say about it."""

from collections.abc import Iterable, Sequence, Set
from itertools import compress, pairwise, permutations

from ...maze import Maze
from ...solvers import solve
from ...solvers.flood import Flood
from ..verdict import Verdict

ORDERS = tuple(map("".join, permutations("UDRL")))


def has_orders(maze: Maze) -> bool:
    """The course algorithm knows four moves on squares."""
    return maze.grid.is_square and not maze.diagonal


def orders_for_path(maze: Maze, path: Sequence[int]) -> list[str]:
    """One flood answers for all 24 orders.

    Backtracking leaves a cell by the first side from which a goal can be reached without crossing the path
    so far. Going back along the path, and flooding from each cell as it comes free, shows those sides.
    """
    if not has_orders(maze) or not set(maze.goals).isdisjoint(path[:-1]):
        return []
    exits, offsets = maze.exits, maze.offsets()
    live = Flood(maze, barred=path)
    live.spread(maze.goals)
    preferences = set()
    for onward, cell in pairwise(reversed(path)):
        if len(steps := offsets[exits[cell]]) == 2 and cell != path[0]:
            continue  # A corridor offers no choice, and touches nothing but the path.
        preferences |= {(onward - cell, step) for step in steps if cell + step in live}
        live.spread([cell])
    return _that_prefer(maze, ORDERS, preferences)


def orders_for_tried(maze: Maze, path: Sequence[int], orders: Iterable[str], tried: Set[int]) -> list[str]:
    """Those of `orders`, which all give `path`, that try and reject exactly the cells in `tried`."""
    exits, offsets, reached = maze.exits, maze.offsets(), {*path, *tried}
    passed_over = {
        (onward - cell, step)
        for cell, onward in pairwise(path)
        for step in offsets[exits[cell]]
        if cell + step not in reached
    }
    likely = _that_prefer(maze, orders, passed_over)
    return [order for order in likely if not tried or reached_by(maze, order) == reached]


def reached_by(maze: Maze, order: str) -> set[int]:
    return set(compress(range(maze.size), solve(maze, "stack", order).reached))


def _that_prefer(maze: Maze, orders: Iterable[str], preferences: Set[tuple[int, int]]) -> list[str]:
    """The orders that put the first step of each preference no later than the second."""
    # In a single column a step of 1 goes down, so the vertical letters come last and win.
    letter = {1: "R", -1: "L"} | {maze.cols: "D", -maze.cols: "U"}
    return [
        order
        for order in orders
        if all(order.index(letter[first]) <= order.index(letter[later]) for first, later in preferences)
    ]


def note_on_orders(verdict: Verdict) -> str:
    if verdict.orders:
        return f"The course algorithm gives exactly this with {_named(verdict.orders)}."
    if verdict.answer == "no-solution":
        return "The course algorithm tries every cell that it can reach. The ? marks show other cells."
    if verdict.path_orders:
        orders = _named(verdict.path_orders)
        return f"The course algorithm gives this path with {orders}, but with different ? marks."
    return "No neighbour order of the course algorithm gives this path. Another algorithm may."


def _named(orders: Sequence[str]) -> str:
    if len(orders) == len(ORDERS):
        return f"any of the {len(ORDERS)} neighbour orders"
    return f"the neighbour {'order' if len(orders) == 1 else 'orders'} {', '.join(orders)}"
