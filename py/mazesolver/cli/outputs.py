"""The options that say where and how to write a maze, and the writing itself."""

import argparse
import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from .. import formats
from ..maze import Maze, MazeError
from ..render.stamp import USUAL_DPI
from ..render.svg import to_svg
from ..solvers import Result, solve
from . import complain, inputs
from .options import Group, add_force

PICTURES = "svg", "png"
EXTENSIONS = {name: row.extension.lstrip(".") for name, row in formats.FORMATS.items() if row.write}
EXTENSIONS |= {name: name for name in PICTURES}

_OTHER_PICTURES = "jpg", "jpeg", "gif", "bmp", "webp", "tif", "tiff", "pdf"
_SAY_WHAT = f"Say what to write with --to: {', '.join(EXTENSIONS)}."


def _output(text: str) -> Path | None:
    if text.endswith(("/", os.sep)):  # A Path would forget that this is a folder.
        os.makedirs(text, exist_ok=True)
    return None if text == "-" else Path(text)


def add_file_options(group: Group) -> None:
    group.add_argument("-o", "--output", type=_output, metavar="PATH", help="default: standard output")
    add_force(group)


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("writing")
    add = group.add_mutually_exclusive_group().add_argument
    add("--like", metavar="SAMPLE", help="write in the dialect of this file")
    add("--to", choices=EXTENSIONS, metavar="FORMAT", help="%(choices)s; default: by the ending of -o")
    add_file_options(group)
    add = group.add_argument
    add("--solution", action="store_true", help="for SVG and PNG: draw the best path")
    add("--title", default="", help="for SVG: a title")
    add_wall_option(group)
    add("--width", metavar="SIZE", help="for PNG: pixels, or a length such as 6in or 150mm")
    add("--dpi", type=int, default=USUAL_DPI, metavar="N", help="for PNG; default: %(default)s")


def add_wall_option(group: Group) -> None:
    def percent(text: str) -> float:
        return float(text.removesuffix("%"))

    group.add_argument("--thickness", type=percent, metavar="PERCENT", help="of walls; default: 12")


def _pixels(args: argparse.Namespace) -> int | None:
    if args.width is None:
        return None
    if not (length := re.fullmatch(r"(\d{1,6}(?:\.\d+)?) ?(px|in|cm|mm)?", args.width.strip().lower())):
        raise MazeError(f"{args.width!r} is not a width. Write pixels, such as 2000, or 6in, 15cm or 150mm.")
    pixels_a_unit: dict[str, float] = {"in": args.dpi, "cm": args.dpi / 2.54, "mm": args.dpi / 25.4}
    return round(float(length[1]) * pixels_a_unit.get(length[2], 1))


def _ending(args: argparse.Namespace) -> str:
    return str(args.output.suffix[1:].lower()) if args.output and not args.output.is_dir() else ""


def chosen_format(args: argparse.Namespace) -> formats.Target | None:
    """--like or --to, or else the format that is named by the ending of -o, or that alone has it."""
    ending = _ending(args)
    if args.like and ending in (*PICTURES, *_OTHER_PICTURES):
        raise MazeError(f"--like writes text, and not a .{ending} file. Rename the file.")
    if args.like:
        with inputs.naming(args.like):
            return inputs.read_sample(args.like, args.legend).dialect()
    if ending in _OTHER_PICTURES:
        raise MazeError(f"{ending.upper()} cannot be written here. Name the file .png or .svg.")
    if args.to and args.to != ending and ending in PICTURES:
        raise MazeError(f"--to {args.to} does not make a .{ending} file. Leave out --to, or rename the file.")
    matching = [name for name, extension in EXTENSIONS.items() if extension == ending]
    if ending and not matching and not args.to:
        raise MazeError(f"No format that is written here ends in .{ending}. {_SAY_WHAT}")
    if args.to or ending in matching:
        return args.to or ending
    return matching[0] if len(matching) == 1 else None


def fitting_format(maze: Maze, chosen: formats.Target | None, args: argparse.Namespace) -> formats.Target:
    """What `chosen_format` gave, or else the usual format, if it has the ending of -o and loses nothing."""
    if chosen == "csv" and maze.has_cell_costs:
        raise MazeError("This maze has costs. Write those alone with --to costs, or all of it as .json.")
    if chosen:
        return chosen
    usual = formats.usual_format(maze)
    if EXTENSIONS[usual] == _ending(args):
        _, losses = formats.save(maze, usual)
        if not losses:
            return usual
    raise MazeError(_SAY_WHAT)


def refuse_to_overwrite(paths: Iterable[Path | None], args: argparse.Namespace) -> None:
    for path in filter(None, paths):
        if path.is_dir():
            raise MazeError(f"{path} is a folder. Name a file in it.")
        if path.exists() and not args.force:
            raise MazeError(f"{path} exists. Choose another name, or add --force to overwrite it.")


def path_of(result: Result) -> Sequence[int]:
    if not result.solved:
        complain(f"No path is drawn. {result.headline}")
    return result.cells


def save(
    maze: Maze,
    format: formats.Target,
    path: Path | None,
    args: argparse.Namespace,
    result: Result | None = None,
) -> None:
    """`result` is the solution to draw, where the usual solver would not find it."""
    for option, takers in ("width", ["png"]), ("title", ["svg"]), ("thickness", PICTURES):
        if getattr(args, option) and format not in takers:
            complain(f"--{option} applies only to {' and '.join(map(str.upper, takers))}.")
    if format not in PICTURES:
        if args.solution:
            complain("A text file holds no solution. Write SVG or PNG to show it.")
        text, losses = formats.save(maze, format)
        data = text.encode()
        for loss in losses:
            complain(loss)
    else:
        cells = path_of(solve(maze) if result is None else result) if args.solution else None
        if format == "png":
            from ..render.raster import to_png

            data = to_png(maze, cells, wall=args.thickness, width=_pixels(args), dpi=args.dpi)
        else:
            data = to_svg(maze, cells, args.title, wall=args.thickness).encode()
    write(data, path, args)


def write(data: bytes, path: Path | None, args: argparse.Namespace) -> None:
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb" if args.force else "xb") as file:
            file.write(data)
    elif sys.stdout.isatty() and b"\0" in data:
        raise MazeError("A terminal cannot show a PNG. Name a file with -o.")
    else:
        sys.stdout.buffer.write(data)
