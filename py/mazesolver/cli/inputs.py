"""The options that say how to read a maze, and the reading itself."""

import argparse
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from .. import formats
from ..formats import images, legend, values
from ..maze import MazeError, Position
from . import complain, pictures
from .opened import Opened


def _position(text: str) -> Position:
    if not (match := re.fullmatch(r"\(?\s*(-?\d{1,9})\s*[, ]\s*(-?\d{1,9})\s*\)?", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a position. Write ROW,COL, as in 3,7")
    return int(match[1]), int(match[2])


def _legend(text: str) -> legend.Legend:
    try:
        return legend.legend_of(text)
    except MazeError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading")
    group.add_argument("--start", type=_position, metavar="ROW,COL", help="the start, counting from 0")
    group.add_argument(
        "--goal", type=_position, metavar="ROW,COL", action="append", help="a goal; repeatable"
    )
    group.add_argument(
        "--format", choices=formats.FORMATS, metavar="NAME", help="force a reader: %(choices)s"
    )
    group.add_argument(
        "--swap", action="store_true", help="take the other order of pairs, or the other reading of 0,1,2,3"
    )
    group.add_argument("--invert", action="store_true", help="take the other symbol or shade as wall")
    group.add_argument(
        "--legend",
        type=_legend,
        metavar="SYMBOL=ROLE,...",
        help="wall, floor, start, goal or a cost: D=start,~=5",
    )
    group.add_argument("--diagonal", action="store_true", help="allow diagonal moves that cut no corner")
    pictures.add_options(group)


def read_bytes(name: str) -> bytes:
    data = values.contents(sys.stdin.buffer if name == "-" else Path(name))
    assert isinstance(data, bytes)
    return data


def _load(data: bytes, args: argparse.Namespace) -> formats.Reading:
    try:
        return formats.load(
            data, args.format, swap=args.swap, invert=args.invert, legend=args.legend, diagonal=args.diagonal
        )
    except formats.Question as asked:
        text = legend.as_text(asked.legend)
        word = shlex.quote(text) if re.search(r'["$`!\\]', text) else f'"{text}"'
        option = f"--legend{'=' if text.startswith('-') else ' '}{word}"
        raise MazeError(asked.asked_with(option, "--format costs"), asked.line, asked.column) from None


def open_maze(name: str, args: argparse.Namespace) -> Opened:
    data = read_bytes(name)
    own = None if args.format or args.invert else formats.load_own(data, args.diagonal)
    if not own and (args.format == "picture" or (not args.format and images.is_picture(data))):
        opened = pictures.open_maze(data, args)
        if args.diagonal and opened.terrain is None:
            opened.maze = replace(opened.maze, diagonal=True)
        return opened
    reading = own or _load(data, args)
    offers = [
        f"{label}: {'leave out' if getattr(args, flag) else 'add'} --{flag}."
        for flag, label in reading.alternatives.items()
    ]
    notes = [f"{reading.summary}.", *reading.notes, *offers] if reading.notes else []
    return Opened(reading.maze.with_ends(args.start, args.goal or ()), reading.format, notes, reading.solver)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name before any error."""
    try:
        yield
    except MazeError as error:
        raise MazeError(f"{name}: {error}") from None


def open_and_tell(name: str, args: argparse.Namespace) -> Opened:
    """For the commands that take one maze: its notes go to standard error, and errors name the file."""
    with naming(name):
        opened = open_maze(name, args)
    for note in opened.notes:
        complain(f"{name}: {note}")
    return opened
