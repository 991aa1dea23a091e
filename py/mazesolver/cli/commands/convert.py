"""Write a maze in another format, or as SVG."""

import argparse

from ...maze import MazeError
from .. import inputs, outputs


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a maze file or picture; - for standard input")
    outputs.add_options(parser)
    inputs.add_options(parser)


def run(args: argparse.Namespace) -> int:
    if not (format := outputs.chosen_format(args)):
        raise MazeError(f"Say what to write with --to: {', '.join(outputs.EXTENSIONS)}.")
    outputs.refuse_to_overwrite([args.output], args)
    outputs.save(inputs.open_and_tell(args.file, args).maze, format, args.output, args)
    return 0
