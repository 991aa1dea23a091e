"""Opening a picture on the command line."""

import argparse
import re
from dataclasses import replace

from ..maze import MazeError, Position, describe
from .opened import Opened

_PICTURE_START = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|\s*<(\?xml|svg)", re.S
)


def is_picture(data: bytes) -> bool:
    return bool(_PICTURE_START.match(data))


def add_options(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--threshold", type=int, metavar="1-99", help="for a picture: higher finds more wall")


def open_maze(data: bytes, args: argparse.Namespace) -> Opened:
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
