"""The options that several commands share, other than those for reading and writing a maze."""

import argparse
import random
from typing import Any

from ..solvers import HEURISTICS, SOLVERS, SolverName

Group = argparse._ActionsContainer
"""A parser, or one of its groups of options."""


def add_repeatable(group: Group, flag: str, metavar: Any, help: str, **more: Any) -> None:
    group.add_argument(flag, metavar=metavar, action="append", default=[], help=f"{help}; repeatable", **more)


def add_force(group: Group) -> None:
    group.add_argument("--force", action="store_true", help="overwrite files that exist")


def add_wording(group: Group) -> None:
    add_repeatable(group, "--no-solution", "TEXT", 'other words that mean "No solution", in any language')


def add_order(group: Group) -> None:
    group.add_argument("--order", metavar="UDRL", help="the neighbour order for stack and recursive")


def add_heuristic(group: Group) -> None:
    add = group.add_argument
    add("--heuristic", metavar="NAME", help=f"how astar and greedy guess the rest: {', '.join(HEURISTICS)}")
    add("--weight", type=float, metavar="W", help="times astar's guess; above 1 it may miss the best path")


def seed_of(args: argparse.Namespace) -> Any:
    """The one that was given, or a new one that is short enough to type."""
    return random.randrange(1_000_000) if args.seed is None else args.seed


def heuristic_settings(args: argparse.Namespace, solver: SolverName | None = None) -> dict[str, Any]:
    """With a solver, only those that it takes."""
    names = [name for name in ("heuristic", "weight") if not solver or name in SOLVERS[solver].settings]
    return {name: getattr(args, name) for name in names}
