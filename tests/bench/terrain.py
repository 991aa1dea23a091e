"""Diagonals and costs: us and the JavaScript libraries, in turns, in one Chromium."""

import os
from pathlib import Path

from bench import inputs
from bench.race import against_peers, racing_page
from mazesolver.scenarios import read_scenarios


def scenarios(page):
    if not (corpus := os.environ.get("MAZE_CORPUS")):
        print("\nMAZE_CORPUS is not set, so the Moving AI scenarios are left out.")
        return
    files, routes = {}, {}
    for path in sorted(Path(corpus, "scenarios").glob("*.map")):
        files[path.stem] = path.read_bytes().decode()
        published = read_scenarios(path.with_suffix(".map.scen").read_bytes())
        routes[path.stem] = [[*each.start[::-1], *each.goal[::-1]] for each in published]
    peers = ["PathFinding.js octile A*", "PathFinding.js JPS"]
    against_peers(
        page, "A map's bytes to all its scenarios' lengths", files, peers, "scenarios", routes, rounds=3
    )


def costs(page, seed):
    files = {
        name: "".join(",".join(map(str, row)) + "\n" for row in rows)
        for name, rows in inputs.terrains(seed, (100, 500)).items()
    }
    against_peers(page, f"A matrix of costs to a path, seed {seed}", files, ["EasyStar.js"], "costs")


def run(bench):
    page = racing_page(bench)
    scenarios(page)
    costs(page, bench.seed)
