"""Runs in Pyodide, for ours.js, which takes the value of the last line."""

import json

from mazesolver import read, solve
from mazesolver.solvers.fast import jumps


def moves(data, _):
    return [solve(read(data)).moves]


def costs(data, _):
    maze = read(data, "costs")
    return [solve(maze.with_ends(0, [maze.size - 1])).cost]


def scenarios(data, routes):
    jumps._kept.cache_clear()  # Each round begins with nothing but the map's bytes.
    maze = read(data, diagonal=True)
    return [solve(maze.with_ends((y, x), [(to_y, to_x)])).cost for x, y, to_x, to_y in routes]


def lengths(task, data, routes):
    return json.dumps(globals()[task](data.to_bytes(), json.loads(routes)))


lengths  # noqa: B018
