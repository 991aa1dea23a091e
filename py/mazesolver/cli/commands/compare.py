"""Run every solver that suits one maze, and print a table."""

import argparse
import json

from ...solvers import SOLVERS, Result, solvers_for
from ...solvers.result import figure
from .. import SOLVED, UNSOLVED, complain, inputs, options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a maze file; - for standard input")
    options.add_order(parser)
    options.add_heuristic(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a solver")
    inputs.add_options(parser)


def run(args: argparse.Namespace) -> int:
    opened = inputs.open_and_tell(args.file, args)
    opened.require_ends()
    _ = opened.maze.exits  # Worked out once and shared, so it belongs in no solver's time.
    lines, status, has_costs = [], UNSOLVED, opened.maze.has_costs
    for name in solvers_for(opened.maze):
        result = opened.solve(name, args.order, **options.heuristic_settings(args, name))
        if result.solved:
            status = SOLVED
        if args.json:
            fields = ("solved", "gave_up", "moves", "cost", "turns", "visited", "seconds", "notes")
            lines.append(json.dumps({"solver": name} | {field: getattr(result, field) for field in fields}))
        else:
            ignores = has_costs and SOLVERS[name].costs == "ignores"
            lines.append(_row(name, *_figures(result)) + ("  ignores costs" if ignores else ""))
            if not ignores:  # Its only note would repeat those words.
                for note in result.notes:
                    complain(note)
    if not args.json:
        print(_row("solver", "moves", *["cost"] * has_costs, "turns", "visited", "time"))
    print(*lines, sep="\n")
    return status


def _figures(result: Result) -> list[object]:
    moves = result.moves if result.solved else "gave up" if result.gave_up else "no solution"
    cost = "-" if result.cost is None else figure(result.cost)
    turns = result.turns if result.solved else "-"
    return [moves, *[cost] * result.maze.has_costs, turns, result.visited, f"{result.seconds * 1000:.1f} ms"]


def _row(name: str, *figures: object) -> str:
    return f"{name:14}" + "".join(f"{figure!s:>13}" for figure in figures)
