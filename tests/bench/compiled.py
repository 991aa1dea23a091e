"""From a NumPy array of walls to a path, natively: us and the compiled libraries.

Each gives the whole path in its own form, and each peer's input is prepared in the quickest way that we know.
"""

from statistics import median
from time import process_time

import numpy as np
import pyastar2d
import tcod.path
from scipy.sparse import csgraph, csr_array

from mazesolver import read, solve


def ours(walls, start, goal):
    return solve(read(walls).with_ends(start, [goal])).cells


def with_pyastar2d(walls, start, goal):
    path = pyastar2d.astar_path(np.array([1, np.inf], "float32").take(walls), start, goal)
    return [] if path is None else path


def with_tcod(walls, start, goal):
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=1 - walls, cardinal=1, diagonal=0))
    finder.add_root(start)
    path = finder.path_to(goal)
    return path if tuple(path[0]) == start else []


def with_scipy(walls, start, goal):
    """Every cell has four entries, so the matrix needs no sorting. A wall's entries lead back to itself."""
    rows, cols = walls.shape
    number = np.arange((rows + 2) * (cols + 2), dtype="int32")
    floor = np.pad(1 - walls, 1).ravel()
    beside = np.empty((number.size, 4), "int32")
    for way, step in enumerate(np.array([1, -1, cols + 2, -cols - 2], "int32")):
        beside[:, way] = number + floor * step
    firsts = np.arange(0, beside.size + 1, 4, dtype="int32")
    graph = csr_array((np.broadcast_to(1.0, beside.size), beside.ravel(), firsts), (number.size,) * 2)
    first, cell = ((row + 1) * (cols + 2) + col + 1 for row, col in (start, goal))
    parents = memoryview(csgraph.breadth_first_order(graph, first)[1])
    path = [cell]
    while (cell := parents[cell]) >= 0:
        path.append(cell)
    return path[::-1] if path[-1] == first else []


PEERS = {"pyastar2d": with_pyastar2d, "tcod": with_tcod, "SciPy": with_scipy}


def duel(name, maze, rounds):
    """Our milliseconds of CPU, the best peer's, and its name. The first round only warms up."""
    given = np.asarray(maze), maze.position(maze.start), maze.position(maze.goals[0])
    runners = {"ours": ours, **PEERS}
    times, lengths = {runner: [] for runner in runners}, {}
    for _ in range(rounds + 1):
        for runner, taken in times.items():
            began = process_time()
            lengths[runner] = len(runners[runner](*given))
            taken.append(1000 * (process_time() - began))
        best = min(min(taken) for runner, taken in times.items() if runner in PEERS)
        times = {
            runner: taken for runner, taken in times.items() if runner == "ours" or min(taken) < 3 * best
        }
    if len(set(lengths.values())) != 1:
        raise SystemExit(f"The answers for {name} differ: {lengths}")
    medians = {runner: median(taken[1:]) for runner, taken in times.items()}
    return medians.pop("ours"), min(medians.values()), min(medians, key=medians.get)
