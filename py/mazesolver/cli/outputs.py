"""The options that say where and how to write a maze, and the writing itself."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from .. import formats
from ..maze import Maze, MazeError
from ..render.svg import to_svg
from ..solvers import solve
from . import complain

EXTENSIONS = {name: row.extension.lstrip(".") for name, row in formats.FORMATS.items() if row.write} | {
    "svg": "svg"
}


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("writing")
    group.add_argument("--to", choices=EXTENSIONS, metavar="FORMAT", help="one of: %(choices)s")
    group.add_argument(
        "-o", "--output", type=Path, metavar="PATH", help="a file, in place of standard output"
    )
    group.add_argument("--force", action="store_true", help="overwrite a file that exists")
    group.add_argument("--solution", action="store_true", help="for SVG: draw the shortest path")
    group.add_argument("--title", default="", help="for SVG: a title")


def chosen_format(args: argparse.Namespace) -> str | None:
    """--to, or else the format that alone has the extension of -o."""
    suffix = args.output.suffix[1:].lower() if args.output else None
    if suffix in ("png", "jpg", "jpeg", "gif", "bmp", "webp", "pdf"):
        raise MazeError(f"{suffix.upper()} cannot be written here. Name the file .svg, or use the page.")
    matching = [name for name, extension in EXTENSIONS.items() if extension == suffix]
    return args.to or (matching[0] if len(matching) == 1 else None)


def refuse_to_overwrite(paths: Iterable[Path | None], args: argparse.Namespace) -> None:
    for path in paths:
        if path and path.exists() and not args.force:
            raise MazeError(f"{path} exists. Choose another name, or add --force to overwrite it.")


def save(maze: Maze, format: str, path: Path | None, args: argparse.Namespace) -> None:
    if format == "svg":
        text = to_svg(maze, solve(maze).cells if args.solution else None, args.title)
    else:
        text = formats.write(maze, format)
        for loss in formats.losses(maze, format):
            complain(loss)
    if path:
        with path.open("wb" if args.force else "xb") as file:
            file.write(text.encode())
    else:
        sys.stdout.buffer.write(text.encode())
