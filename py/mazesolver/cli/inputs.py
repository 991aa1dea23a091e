"""The options that say how to read a maze, and the reading itself."""

import argparse
import re
import shlex
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from .. import formats, solvers
from ..formats import legend
from ..formats.cells import values
from ..formats.readers import images
from ..maze import MazeError, Position
from . import complain, pictures
from .opened import Opened
from .options import Group


def _position(text: str) -> Position:
    if not (match := re.fullmatch(r"\(?\s*(-?\d{1,9})\s*[, ]\s*(-?\d{1,9})\s*\)?", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a position. Write ROW,COL, as in 3,7")
    return int(match[1]), int(match[2])


def _legend(text: str) -> legend.Legend:
    try:
        return legend.legend_of(text)
    except MazeError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_legend(group: Group) -> None:
    roles = "wall, floor, start, goal or a cost: D=start,~=5; for a picture, #803090=wall"
    group.add_argument("--legend", type=_legend, metavar="SYMBOL=ROLE,...", help=roles)


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading")
    add = group.add_argument
    add("--start", type=_position, metavar="ROW,COL", help="the start, counting from 0")
    add("--goal", type=_position, metavar="ROW,COL", action="append", help="a goal; repeatable")
    add("--format", choices=formats.FORMATS, metavar="NAME", help="force a reader: %(choices)s")
    add("--reverse", action="store_true", help="exchange the start and the goal")
    add("--lines", metavar="FIRST:LAST", help="the lines that are the maze's rows, from 1")
    add("--columns", metavar="FIRST:LAST", help="the characters or cells of each that belong to it")
    add("--swap", action=argparse.BooleanOptionalAction, help="take the other order of pairs, or do not")
    add("--from-one", action=argparse.BooleanOptionalAction, help="the file counts positions from 1, or not")
    add("--invert", action="store_true", help="take the other symbol or shade as wall")
    add_legend(group)
    add("--diagonal", action="store_true", help="allow diagonal moves that cut no corner")
    pictures.add_options(group)


def read_bytes(name: str) -> bytes:
    data = values.contents(sys.stdin.buffer if name == "-" else name)
    assert isinstance(data, bytes)
    return data


def _as_flags(options: Mapping[str, Any]) -> str:
    flags = []
    for name, value in options.items():
        if name == "legend":
            text = legend.as_text(value)
            word = shlex.quote(text) if re.search(r'["$`!\\]', text) else f'"{text}"'
            flags.append(f"--legend{'=' if text.startswith('-') else ' '}{word}")
        elif isinstance(value, bool):
            flags.append(("--" if value else "--no-") + name.replace("_", "-"))
        else:
            flags.append(f"--{name} {value}")
    return " ".join(flags)


def _load(data: bytes, **options: Any) -> formats.Reading:
    try:
        return formats.load(data, **options)
    except formats.Question as asked:
        raise MazeError(asked.asked_with(_as_flags), asked.line, asked.column) from None


def read_sample(name: str, given: legend.Legend | None) -> formats.Reading:
    """A file to write others like. Of the options for reading, only the legend applies to it."""
    try:
        return formats.load(read_bytes(name), legend=given)
    except formats.Question as asked:
        if all(choice.options.keys() == {"legend"} for choice in asked.choices) or asked.unknown:
            raise MazeError(asked.asked_with(_as_flags), asked.line, asked.column) from None
        raise MazeError(f"{asked.question} Use a sample that leaves no doubt.", asked.line) from None


def open_maze(name: str, args: argparse.Namespace) -> Opened:
    return open_bytes(read_bytes(name), args)


def open_bytes(data: bytes, args: argparse.Namespace) -> Opened:
    opened = _open(data, args)
    opened.data = data
    if args.reverse:
        opened.maze = solvers.reverse(opened.maze)
    return opened


def _open(data: bytes, args: argparse.Namespace) -> Opened:
    own = None if args.format or args.invert else formats.load_own(data, args.diagonal)
    if not own and (args.format == "picture" or (not args.format and images.is_picture(data))):
        opened = pictures.open_maze(data, args)
        if args.diagonal and opened.terrain is None:
            opened.maze = replace(opened.maze, diagonal=True)
        return opened
    names = "format", "swap", "invert", "legend", "lines", "columns", "from_one", "diagonal"
    options = {name: getattr(args, name) for name in names}
    reading = own or _load(data, needs_ends=not (args.start and args.goal), **options)
    notes = list(reading.notes)
    if notes:
        for flag, label in reading.alternatives.items():
            notes.append(f"{label}: {'leave out' if getattr(args, flag) else 'add'} --{flag}.")
    if reading.direction and not (args.start or args.goal or args.reverse):
        notes.insert(0, f"{reading.summary}. To go the other way, add --reverse.")
    elif notes:
        notes.insert(0, reading.summary.removesuffix(f", {reading.direction}") + ".")
    maze = reading.maze.with_ends(args.start, args.goal or ())
    is_order_assumed = args.swap is None and "swap" in reading.alternatives
    return Opened(maze, reading.format, notes, reading.solver, is_order_assumed=is_order_assumed)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name before any error."""
    try:
        yield
    except MazeError as error:
        raise MazeError(f"{name}: {error}") from None


def read_named(name: str) -> bytes:
    with naming(name):
        return read_bytes(name)


def open_and_tell(name: str, args: argparse.Namespace) -> Opened:
    """For the commands that take one maze: its notes go to standard error, and errors name the file."""
    with naming(name):
        opened = open_maze(name, args)
    for note in opened.notes:
        complain(f"{name}: {note}")
    return opened
