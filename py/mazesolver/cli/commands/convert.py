"""Write a maze in another format, or as SVG or PNG."""

import argparse

from ...solvers import Result
from .. import BAD_INPUT, complain, inputs, outputs
from ..opened import Opened


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a maze file or picture; - for standard input")
    outputs.add_options(parser)
    inputs.add_options(parser)


def run(args: argparse.Namespace) -> int:
    chosen = outputs.chosen_format(args)  # Its objections come before the work of reading.
    outputs.refuse_to_overwrite([args.output], args)
    opened = inputs.open_and_tell(args.file, args)
    format = outputs.fitting_format(opened.maze, chosen, args)
    result = _solved(opened, args.file) if args.solution and format in outputs.PICTURES else None
    is_redrawn = args.thickness or args.width
    if result is not None and format == "png" and opened.picture and not is_redrawn:
        from ...pictures.files import open_picture
        from ...render.raster import over_picture

        route = opened.picture.line_through(result.cells) if outputs.path_of(result) else []
        outputs.write(over_picture(*open_picture(opened.data), route), args.output, args)
    else:
        outputs.save(opened.maze, format, args.output, args, result)
    return BAD_INPUT if opened.doubt else 0


def _solved(opened: Opened, name: str) -> Result:
    told = len(opened.notes)
    with inputs.naming(name):
        opened.require_ends()
        result = opened.solve("shortest")
    for note in opened.notes[told:]:
        complain(f"{name}: {note}")
    return result
