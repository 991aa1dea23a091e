"""Moving AI's scenarios: us and the JavaScript libraries, in turns, in one Chromium."""

import os
from pathlib import Path

from bench.race import against_peers, racing_page
from mazesolver.scenarios import read_scenarios


def run(bench):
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
        racing_page(bench),
        "A map's bytes to all its scenarios' lengths",
        files,
        peers,
        "scenarios",
        routes,
        rounds=3,
    )
