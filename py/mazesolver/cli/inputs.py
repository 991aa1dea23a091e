"""The options that say how to read a maze, and the reading itself."""

import argparse
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from .. import formats
from ..maze import MAX_BYTES, MazeError, Position
from . import complain, pictures
from .opened import Opened


def _position(text: str) -> Position:
    if not (match := re.fullmatch(r"\(?\s*(-?\d{1,9})\s*[, ]\s*(-?\d{1,9})\s*\)?", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a position. Write ROW,COL, as in 3,7")
    return int(match[1]), int(match[2])


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading")
    group.add_argument("--start", type=_position, metavar="ROW,COL", help="the start, counting from 0")
    group.add_argument(
        "--goal", type=_position, metavar="ROW,COL", action="append", help="a goal; repeatable"
    )
    group.add_argument(
        "--format", choices=formats.FORMATS, metavar="NAME", help="force a reader: %(choices)s"
    )
    group.add_argument("--swap", action="store_true", help="read pairs of numbers in the other order")
    group.add_argument("--invert", action="store_true", help="take the other symbol or shade as wall")
    pictures.add_options(group)


def read_bytes(name: str) -> bytes:
    too_large = MazeError(f"The file is past the limit of {MAX_BYTES // 10**6} MB. Use a smaller one.")
    try:
        if name != "-" and Path(name).stat().st_size > MAX_BYTES:
            raise too_large
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise MazeError(f"Cannot read the file: {error.strerror}. Check its name.") from None
    if len(data) > MAX_BYTES:
        raise too_large
    return data


def open_maze(name: str, args: argparse.Namespace) -> Opened:
    data = read_bytes(name)
    if pictures.is_picture(data) and not args.format:
        return pictures.open_maze(data, args)
    reading = formats.load(data, args.format, swap=args.swap, invert=args.invert)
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
