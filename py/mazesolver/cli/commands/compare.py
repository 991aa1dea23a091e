"""Run every solver on one maze and print a table."""

import argparse
import json

from ...solvers import SOLVERS
from .. import SOLVED, UNSOLVED, inputs


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a maze file; - for standard input")
    parser.add_argument("--order", metavar="UDRL", help="the neighbour order for stack and recursive")
    parser.add_argument("--json", action="store_true", help="print one JSON object a solver")
    inputs.add_options(parser)


def run(args: argparse.Namespace) -> int:
    opened = inputs.open_and_tell(args.file, args)
    opened.require_ends()
    _ = opened.maze.exits  # Worked out once and shared, so it belongs in no solver's time.
    lines, status = [], UNSOLVED
    for name in SOLVERS:
        result = opened.solve(name, args.order)
        status = SOLVED if result.solved else status
        if args.json:
            fields = ("solved", "gave_up", "moves", "turns", "visited", "seconds")
            lines.append(json.dumps({"solver": name} | {field: getattr(result, field) for field in fields}))
        else:
            moves = result.moves if result.solved else "gave up" if result.gave_up else "no solution"
            turns = result.turns if result.solved else "-"
            lines.append(_row(name, moves, turns, result.visited, f"{result.seconds * 1000:.1f} ms"))
    if not args.json:
        print(_row("solver", "moves", "turns", "visited", "time"))
    print(*lines, sep="\n")
    return status


def _row(name: str, *figures: object) -> str:
    return f"{name:14}" + "".join(f"{figure!s:>13}" for figure in figures)
