"""The benchmark's mazes. A seed decides each, so a fresh seed gives inputs that nothing was tuned to."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy.sparse import csgraph, csr_array

from mazesolver.generators import generate
from mazesolver.maze import Maze
from mazesolver.reshape import blank
from mazesolver.solvers import solve


def perfect(side, rng, algorithm="backtracker", **options):
    return generate(side // 2, side // 2, algorithm, seed=rng.randrange(10**6), style="blocks", **options)


def noise(side, rng, share=0.25):
    cells = bytearray(rng.random() < share for _ in range(side * side))
    for step in range(6):  # A clearing at each end, or one maze in eight would be sealed at its start.
        cells[step * side : step * side + 6] = bytes(6)
        cells[(side - step) * side - 6 : (side - step) * side] = bytes(6)
    return Maze(side, side, "blocks", bytes(cells), 0, (side * side - 1,))


def rooms(side, rng, pitch=20):
    """Square rooms, with a door two cells wide in most walls."""
    cells = bytearray(row % pitch == 0 or col % pitch == 0 for row in range(side) for col in range(side))
    for line in range(pitch, side - 1, pitch):
        for corner in range(0, side - pitch, pitch):
            for along, across in ((1, side), (side, 1)):
                door = line * across + (corner + rng.randrange(1, pitch - 1)) * along
                cells[door] = cells[door + along] = rng.random() < 0.15
    return Maze(side, side, "blocks", bytes(cells), side + 1, (side * side - side - 2,))


def wide(side, rng, width=3):
    narrow = perfect(side // (width + 1) * 2 + 1, rng)
    spread = [index for index in range(narrow.rows) for _ in range(width if index % 2 else 1)]
    cells = bytes(narrow.cells[row * narrow.cols + col] for row in spread for col in spread)
    return Maze(len(spread), len(spread), "blocks", cells, len(spread) + 1, (len(cells) - len(spread) - 2,))


def by_scipy(spanning_tree, side, rng):
    """A maze that owes nothing to our generators: SciPy's spanning tree of a grid, drawn with NumPy."""
    chance, count = np.random.default_rng(rng.randrange(10**6)), side // 2
    rooms = np.arange(count * count, dtype="int32").reshape(count, count)
    padded = np.pad(rooms, 1, "edge")  # A room on the border is its own neighbour there.
    beside = np.stack([padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]], axis=-1)
    shuffled = chance.permuted(beside, axis=-1).ravel()
    graph = csr_array((1 + chance.random(shuffled.size), shuffled, range(0, shuffled.size + 1, 4)))
    one, other = (np.array(divmod(ends, count)) for ends in spanning_tree(graph).tocoo().coords)
    walls = np.ones((side, side), "uint8")
    walls[1::2, 1::2] = walls[*(one + other + 1)] = 0
    return Maze(side, side, "blocks", walls.tobytes(), side + 1, (side * side - side - 2,))


def depth_first_tree(graph):
    return csgraph.depth_first_tree(graph, graph.shape[0] // 3)


def random_ends(maze, rng):
    start, goal = (maze.cells.index(0, rng.randrange(maze.size - 3 * maze.cols)) for _ in range(2))
    return replace(maze, start=start, goals=(goal,))


def halved(maze):
    """A wall across the middle, so that neither end is in a small pocket."""
    at = maze.rows // 2 * maze.cols
    return replace(maze, cells=maze.cells[:at] + b"\1" * maze.cols + maze.cells[at + maze.cols :])


TARGETS = {
    "backtracker": perfect,
    "Prim": lambda side, rng: perfect(side, rng, "prim"),
    "loops": lambda side, rng: perfect(side, rng, loops=0.5),
    "25% noise": noise,
    "wide corridors": wide,
    "rooms": rooms,
    "SciPy depth-first": partial(by_scipy, depth_first_tree),
    "SciPy Kruskal": partial(by_scipy, csgraph.minimum_spanning_tree),
    "empty": lambda side, rng: blank(side, side, "blocks"),
}
UNSOLVABLE = {
    "maze": lambda side, rng: perfect(side, rng, unsolvable=True),
    "noise": lambda side, rng: halved(noise(side, rng)),
}


def solvable(make, side, rng):
    while not solve(maze := make(side, rng)):
        pass
    return maze


def patches(side, rng):
    """Plain ground, with woods and swamps."""
    rows = [[1] * side for _ in range(side)]
    for _ in range(60):
        top, left, cost = rng.randrange(side), rng.randrange(side), rng.choice([2, 3, 5, 9])
        right = min(side, left + rng.randrange(side // 5))
        for row in rows[top : top + rng.randrange(side // 5)]:
            row[left:right] = [cost] * (right - left)
    return rows


def scattered(costs, side, rng):
    """The edge has no walls, so that the corners are joined."""
    return [
        [rng.choice(costs) or int(row == 0 or col == side - 1) for col in range(side)] for row in range(side)
    ]


TERRAINS = {
    "patches": patches,
    "costs 1 to 9": partial(scattered, range(10)),
    "scattered mud": partial(scattered, [0, 1, 1, 1, 1, 5, 5]),
}
"""Matrices of costs, with 0 as wall."""
