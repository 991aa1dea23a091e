"""From a NumPy array to a path, natively: us and the libraries in pure Python."""

import random
from multiprocessing import Pool, TimeoutError
from time import process_time

import networkx as nx
import numpy as np
from mazelib.solve.ShortestPaths import ShortestPaths
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from pathfinding.finder.breadth_first import BreadthFirstFinder

from bench import inputs
from bench.report import table
from mazesolver import read, solve

LIMIT_SECONDS = 20


def ours(walls, start, goal):
    return len(solve(read(walls).with_ends(start, [goal])).path) - 1


def pathfinding_path(finder, matrix, start, goal):
    grid = Grid(matrix=matrix.tolist())
    return finder.find_path(grid.node(*start[::-1]), grid.node(*goal[::-1]), grid)[0]


def pathfinding_astar(walls, *ends):
    return len(pathfinding_path(AStarFinder(), 1 - walls, *ends)) - 1


def pathfinding_bfs(walls, *ends):
    return len(pathfinding_path(BreadthFirstFinder(), 1 - walls, *ends)) - 1


def mazelib(walls, start, goal):
    """Its other shortest-path solver, ShortestPath, returns no path for these mazes."""
    return len(ShortestPaths().solve(walls.astype("int8"), start, goal)[0]) + 1


def networkx(walls, start, goal):
    """Only the open pairs are added, which is several times quicker than cutting down a whole grid."""
    floor, number = walls == 0, np.arange(walls.size).reshape(walls.shape)
    graph = nx.Graph()
    for firsts, step in (
        (number[:, :-1][floor[:, :-1] & floor[:, 1:]], 1),
        (number[:-1][floor[:-1] & floor[1:]], walls.shape[1]),
    ):
        graph.add_edges_from(zip(firsts.tolist(), (firsts + step).tolist(), strict=True))
    return len(nx.shortest_path(graph, int(number[start]), int(number[goal]))) - 1


def ours_with_costs(costs, diagonal):
    maze = read(costs, "costs", diagonal=diagonal)
    return round(solve(maze.with_ends(0, [maze.size - 1])).cost, 6)


def pathfinding_with_costs(costs, diagonal):
    moves = DiagonalMovement.only_when_no_obstacle if diagonal else DiagonalMovement.never
    goal = costs.shape[0] - 1, costs.shape[1] - 1
    return round(pathfinding_path(AStarFinder(diagonal_movement=moves), costs, (0, 0), goal)[-1].g, 6)


def best_time(function, arguments):
    """Milliseconds of CPU, and the answer. A slow run is not repeated."""
    times = []
    while len(times) < 7 and sum(times) < 1:
        began = process_time()
        answer = function(*arguments)
        times.append(process_time() - began)
    return 1000 * min(times), answer


def timed(function, *arguments):
    """In a process of its own, so that it can be cut short."""
    with Pool(1) as pool:
        try:
            return pool.apply_async(best_time, (function, arguments)).get(LIMIT_SECONDS)
        except TimeoutError:
            return None


def row_of(name, outcomes):
    """Ours comes first. A library that is cut short has None."""
    (mine, answer), others = outcomes[0], list(filter(None, outcomes[1:]))
    if any(other != answer for _, other in others):
        raise SystemExit(f"The answers for {name} differ: {outcomes}")
    times = [f"{outcome[0]:.2f}" if outcome else "–" for outcome in outcomes]
    return [name, *times, f"{min(others)[0] / mine:.1f}x" if others else ""]


def arrays(seed):
    rows = []
    for kind in ("backtracker", "loops", "25% noise"):
        # mazelib takes only mazes that are drawn on a lattice, and is dropped once it takes a second.
        takes = kind != "25% noise"
        for side in (31, 301, 1001):
            maze = inputs.solvable(inputs.TARGETS[kind], side, random.Random(seed))
            given = np.asarray(maze), maze.position(maze.start), maze.position(maze.goals[0])
            outcomes = [timed(each, *given) for each in (ours, pathfinding_astar, pathfinding_bfs, networkx)]
            outcomes.append(timed(mazelib, *given) if takes else None)
            takes = outcomes[-1] and outcomes[-1][0] < 1000
            rows.append(row_of(f"{kind}, {side}", outcomes))
    heads = ["input", "ours", "python-pathfinding A*", "its BFS", "networkx", "mazelib", "ratio to the best"]
    table(f"Array to path, natively, in ms, seed {seed}", heads, rows)


def costs(seed):
    rows = [
        row_of(
            f"{name}, {side}" + ", diagonals" * diagonal,
            [
                timed(each, np.array(make(side, random.Random(seed))), diagonal)
                for each in (ours_with_costs, pathfinding_with_costs)
            ],
        )
        for side in (100, 500)
        for name, make in inputs.TERRAINS.items()
        for diagonal in (False, True)
    ]
    table(
        f"Costs to path, natively, in ms, seed {seed}",
        ["input", "ours", "python-pathfinding A*", "ratio"],
        rows,
    )


def run(bench):
    arrays(bench.seed)
    costs(bench.seed)
