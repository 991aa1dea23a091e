"""Our generators against mazelib's, natively, at 300 by 300."""

import subprocess
import sys

from bench.report import table

LIMIT_SECONDS = 15
MAZELIB = {
    "backtracker": "BacktrackingGenerator",
    "prim": "Prims",
    "kruskal": "Kruskal",
    "wilson": "Wilsons",
    "eller": "Ellers",
    "hunt-and-kill": "HuntAndKill",
    "binary-tree": "BinaryTree",
    "sidewinder": "Sidewinder",
    "division": "Division",
}


def seconds(setup, statement):
    """In a process of its own, so that it can be cut short. A text says what happened instead."""
    script = f"import timeit; print(timeit.timeit({statement!r}, {setup!r}, number=1))"
    try:
        done = subprocess.run(
            [sys.executable, "-c", script], capture_output=True, text=True, timeout=LIMIT_SECONDS
        )
    except subprocess.TimeoutExpired:
        return f"over {LIMIT_SECONDS}"
    return done.stderr.splitlines()[-1].split(":")[0] if done.returncode else float(done.stdout)


def run(bench):
    rows = []
    for name, rival in MAZELIB.items():
        ours = seconds(
            "from mazesolver.generators import generate", f"generate(300, 300, {name!r}, seed={bench.seed})"
        )
        theirs = seconds(f"from mazelib.generate.{rival} import {rival}", f"{rival}(300, 300).generate()")
        timed = isinstance(theirs, float)
        rows.append(
            [
                name,
                f"{ours:.3f}",
                f"{theirs:.3f}" if timed else theirs,
                f"{theirs / ours:.0f}x" if timed else "",
            ]
        )
    table("Generating 300 by 300, natively", ["algorithm", "ours, s", "mazelib, s", "ratio"], rows)
