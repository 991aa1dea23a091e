"""Solve maze files and print the course printout. This is the default command."""

import argparse
import json
import sys

from ...maze import MazeError
from ...render.printouts import printout
from ...solvers import SOLVERS, Result, flood
from .. import BAD_INPUT, SOLVED, UNSOLVED, complain, inputs, options, printable
from ..opened import Opened


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a maze file or picture; - for standard input")
    add("--solver", metavar="NAME", help="default: a course file's own solver, else shortest")
    options.add_order(parser)
    options.add_heuristic(parser)
    add("--nearest", action="store_true", help="with no solution, go to the reachable cell nearest the goal")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print one JSON object a file")
    add("--show", action="store_true", help="draw the path compactly or, without one, what the start reaches")
    inputs.add_options(parser)
    parser.epilog = (
        f"{parser.epilog}\nsolvers:\n"
        + "".join(f"  {name:14}{solver.guarantee}\n" for name, solver in SOLVERS.items())
        + "\nin --show: S and G are the ends, * the path, . what the start reaches, and 2 to 9 or + a cost"
        + "\nexit status: 0 solved, 1 no solution, 2 bad input"
    )


def run(args: argparse.Namespace) -> int:
    return max(_solve_file(name, args) for name in args.files)


def _solve_file(name: str, args: argparse.Namespace) -> int:
    opened, result, fault = None, None, None
    try:
        opened = inputs.open_maze(name, args)
        opened.require_ends()
        if args.nearest and opened.terrain:
            raise MazeError("This picture shows no grid, which --nearest needs. Leave that option out.")
        settings = options.heuristic_settings(args)
        result = opened.solve(args.solver, args.order, nearest=args.nearest, **settings)
        opened.notes += result.notes
        if args.order and not SOLVERS[solver := args.solver or opened.solver].order:
            opened.notes.append(f"The {solver} solver takes no order. Add --solver stack or recursive.")
    except MazeError as error:
        fault = str(error)

    for note in opened.notes if opened else ():
        complain(f"{name}: {note}")
    if fault:
        complain(f"{name}: {fault}")
    if args.json:
        record = {"file": name} | (_record(opened, result, args) if opened else {})
        print(json.dumps(record | ({"error": fault} if fault else {})))
    elif opened and result is not None:
        if len(args.files) > 1:
            print(f"==> {printable(name)} <==")
        sys.stdout.write(_text(opened, result, args.show))
    if result is None or (opened and opened.doubt):
        return BAD_INPUT
    return SOLVED if result.solved else UNSOLVED


def _text(opened: Opened, result: Result, show: bool) -> str:
    maze = opened.maze
    falls_short = result.cells and not result.solved  # The course printouts cannot show such a way.
    if not show and not falls_short:
        return f"{result.headline}\n" if opened.terrain else printout(maze, result)
    from ...render.terminal import terminal_view  # Only here, since it would slow every other run.

    reached = None if result else flood.reachable(maze, maze.start or 0)
    return f"{result.headline}\n{terminal_view(maze, result.cells, reached)}"


def _record(opened: Opened, result: Result | None, args: argparse.Namespace) -> dict[str, object]:
    maze = opened.maze
    return {
        "format": opened.format,
        "shape": maze.shape,
        "rows": maze.rows,
        "cols": maze.cols,
        "start": None if maze.start is None else opened.position(maze.start),
        "goals": list(map(opened.position, maze.goals)),
        "solver": args.solver or opened.solver,
        **{name: getattr(result, name, None) for name in ("solved", "gave_up", "moves", "cost")},
        "path": list(map(opened.position, () if result is None else result.cells)),
        "visited": None if result is None else result.visited,
        "notes": opened.notes,
        "doubt": opened.doubt,
    }
