"""The race at its edges: mazes with no solution, thin walls, and ten times the cells."""

import random
import tracemalloc

from bench import inputs
from bench.race import against_peers, race, racing_page
from bench.report import table
from mazesolver import read, solve, write
from mazesolver.reshape import to_walls


def no_solution(page, seed):
    rng = random.Random(seed)
    files = {
        f"{name}, {side}": write(make(side, rng), "blocks")
        for side in (301, 1001)
        for name, make in inputs.UNSOLVABLE.items()
    }
    against_peers(page, f"No solution, seed {seed}", files)


def thin_walls(page, seed):
    rows = []
    for name in ("backtracker", "Prim", "loops"):
        maze = inputs.TARGETS[name](1001, random.Random(seed))
        files = {"blocks": write(maze, "blocks"), "walls": write(to_walls(maze), "wall-codes")}
        times, _ = race(page, files, {f"ours, {style}": style for style in files})
        rows.append([name, *(f"{ms:.1f}" for ms in times.values())])
    table("The same maze as blocks and as thin walls", ["input", "blocks, ms", "wall codes, ms"], rows)


def peak_memory(text):
    data = text.encode()
    tracemalloc.start()
    solve(read(data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def scaling(page):
    rows = []
    for name in ("loops", "25% noise", "empty"):
        files = {side: write(inputs.TARGETS[name](side, random.Random(1)), "blocks") for side in (1001, 3165)}
        times, _ = race(page, files, {f"ours, {side}": side for side in files})
        (small, large), (light, heavy) = times.values(), map(peak_memory, files.values())
        rows.append([name, f"{large / small:.1f}x", f"{heavy / light:.1f}x"])
    table("Ten times the cells: 3165 by 3165 against 1001 by 1001", ["input", "time", "peak memory"], rows)


def run(bench):
    page = racing_page(bench)
    no_solution(page, bench.seed)
    thin_walls(page, bench.seed)
    scaling(page)
