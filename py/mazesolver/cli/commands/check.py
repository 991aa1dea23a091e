"""Check a program's printout against a maze."""

import argparse
import json
from dataclasses import asdict
from functools import partial

from ...checking import check_output
from ...checking.verdict import in_doubt
from ...maze import MazeError
from .. import inputs, options

_STATUS = {"right": 0, "wrong": 1, "unreadable": 2}
_OTHER_ORDER = (
    "But it is right if the maze's file gives its positions in the other order. "
    "Add --swap if it does, and --no-swap if not."
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("maze", metavar="MAZE", help="the maze file that the program was given")
    parser.add_argument("output", metavar="OUTPUT", help="what the program printed; - for standard input")
    parser.add_argument("--json", action="store_true", help="print the verdict as a JSON object")
    options.add_wording(parser)
    inputs.add_options(parser)
    parser.epilog = "exit status: 0 right, 1 wrong, 2 unreadable"


def run(args: argparse.Namespace) -> int:
    try:
        opened = inputs.open_and_tell(args.maze, args)
        opened.require_ends()
        maze_file = None if opened.picture else opened.data  # A picture has no symbols.
        output = inputs.read_named(args.output)
        check = partial(check_output, output=output, no_solution=args.no_solution, maze_file=maze_file)
        verdict = check(opened.maze)
        if verdict.status == "wrong" and opened.is_order_assumed:
            swapped = inputs.open_bytes(opened.data, argparse.Namespace(**vars(args) | {"swap": True}))
            if check(swapped.maze).status == "right":
                verdict = in_doubt(verdict, _OTHER_ORDER)
    except MazeError as error:
        if args.json:
            print(json.dumps({"status": "unreadable", "message": str(error)}))
        raise
    if args.json:
        places = {
            name: list(map(opened.position, getattr(verdict, name)))
            for name in ("marks", "path", "corrected")
        }
        print(json.dumps(asdict(verdict) | places))
    else:
        print(verdict.message, *verdict.notes, sep="\n")
    return _STATUS[verdict.status]
