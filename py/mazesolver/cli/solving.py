"""The options that steer a solver, for the commands that run one."""

import argparse
from typing import Any

from ..solvers import HEURISTICS, SOLVERS, SolverName


def add_heuristic_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--heuristic",
        metavar="NAME",
        help=f"how astar and greedy guess what is left: {', '.join(HEURISTICS)}",
    )
    parser.add_argument(
        "--weight",
        type=float,
        metavar="W",
        help="multiply astar's guess; above 1 it may miss the cheapest path",
    )


def heuristic_settings(args: argparse.Namespace, solver: SolverName | None = None) -> dict[str, Any]:
    """Those that were given or, with a solver, those of them that it takes."""
    given = {name: value for name in ("heuristic", "weight") if (value := getattr(args, name)) is not None}
    return {name: value for name, value in given.items() if not solver or name in SOLVERS[solver].settings}
