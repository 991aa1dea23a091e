"""The options that say how to read a maze, and the reading itself."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from .. import formats, solvers
from ..maze import MAX_BYTES, Maze, MazeError, Position, describe
from . import complain

_PICTURE_START = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|\s*<(\?xml|svg)", re.S
)


@dataclass
class Opened:
    maze: Maze
    format: str
    notes: list[str]
    solver: str = "shortest"
    terrain: bytes | None = None
    """Set for a picture that is solved on its pixels."""
    pixel_of: Callable[[int], Position] | None = None

    def position(self, cell: int) -> Position:
        return (self.pixel_of or self.maze.position)(cell)

    def solve(self, solver: str | None = None, order: str | None = None) -> solvers.Result:
        if self.terrain is None:
            return solvers.solve(self.maze, solver or self.solver, order)
        if solver not in (None, "shortest"):  # They know nothing of margins and faint walls.
            raise MazeError(
                f"This picture shows no grid, which {solver} needs. Solve it without naming a solver."
            )
        from ..pictures import route

        found = route(self.maze, self.terrain)
        self.notes += found.notes
        return solvers.Result(self.maze, solvers.Search(found.cells, bytes))

    def require_ends(self) -> None:
        missing = [
            flag
            for flag, lacks in (("--start", self.maze.start is None), ("--goal", not self.maze.goals))
            if lacks
        ]
        if missing:
            ends = " and no ".join(flag[2:] for flag in missing)
            raise MazeError(
                f"The maze has no {ends}. Give {' and '.join(f'{flag} ROW,COL' for flag in missing)}."
            )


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
    group.add_argument("--threshold", type=int, metavar="1-99", help="for a picture: higher finds more wall")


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
    if _PICTURE_START.match(data) and not args.format:
        return _open_picture(data, args)
    reading = formats.load(data, args.format, swap=args.swap, invert=args.invert)
    offers = [
        f"{label}: {'leave out' if getattr(args, flag) else 'add'} --{flag}."
        for flag, label in reading.alternatives.items()
    ]
    notes = [f"{reading.summary}.", *reading.notes, *offers] if reading.notes else []
    return Opened(reading.maze.with_ends(args.start, args.goal or ()), reading.format, notes, reading.solver)


def _open_picture(data: bytes, args: argparse.Namespace) -> Opened:
    from ..pictures import read_picture
    from ..pictures.files import open_picture

    width, height, rgba = open_picture(data)
    reading = read_picture(width, height, rgba, invert=None, threshold=args.threshold)
    if args.invert:
        reading = read_picture(width, height, rgba, invert=not reading.invert, threshold=args.threshold)
    notes = [f"{reading.summary}.", *reading.notes]
    if reading.terrain is None:
        return Opened(reading.maze.with_ends(args.start, args.goal or ()), "picture", notes)

    cells = bytearray(reading.maze.cells)

    def open_cell(pixel: Position) -> Position:
        if not (0 <= pixel[0] < height and 0 <= pixel[1] < width):
            raise MazeError(f"The pixel at {describe(pixel)} is outside this {height} by {width} picture.")
        position = reading.cell_at(pixel[1], pixel[0])
        cells[reading.maze.index(*position)] = 0
        return position

    def pixel_of(cell: int) -> Position:
        x, y = reading.point_of(cell)
        return int(y), int(x)

    start, goals = args.start and open_cell(args.start), [open_cell(goal) for goal in args.goal or ()]
    maze = replace(reading.maze, cells=bytes(cells)).with_ends(start, goals)
    notes.append("Positions are the picture's pixels.")
    return Opened(maze, "picture", notes, terrain=reading.terrain, pixel_of=pixel_of)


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
