"""Moving AI scenarios: the table for a map and its .scen file, and the maze of one row."""

from typing import Any

from ..scenarios import Benchmark, read_map, read_scenarios, summary
from ..solvers import SolverName
from . import Reply


def table(
    map: bytes, scenarios: bytes, name: str = "", solver: SolverName = "shortest", **settings: Any
) -> Reply:
    """`name` is that of the map's file. The settings are `heuristic` and `weight`."""
    runs = list(Benchmark(read_map(map), read_scenarios(scenarios), name).run(solver, **settings))
    rows = [run.record() for run in runs]
    return {"headline": summary(runs), "allMatch": all(run.matches for run in runs), "rows": rows}


def show(map: bytes, scenarios: bytes, row: int) -> Reply:
    """The maze of one row of the table, to be solved and watched like any other."""
    scenario = read_scenarios(scenarios)[row]
    return {"maze": Benchmark(read_map(map), [scenario]).maze_of(scenario), "published": scenario.published}
