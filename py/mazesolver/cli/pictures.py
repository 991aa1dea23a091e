"""Opening a picture on the command line."""

import argparse
import re
from functools import partial

from ..maze import MazeError, Position, describe
from .opened import Opened, colours_note

_PIXELS = {
    "wall": "a pixel of the walls' shade",
    "floor": "a pixel of the floor's shade",
    "paint": "a pixel where doubtful ink is wall",
    "erase": "a pixel where doubtful ink is floor",
}


def _pixels(count: int, text: str) -> list[Position]:
    numbers = re.findall(r"-?\d{1,9}", text)
    if len(numbers) != 2 * count or not re.fullmatch(r"[-\d\s,;()]*", text):
        example = "ROW,COL, as in 30,70" if count == 1 else 'four of ROW,COL, as in "9,9 9,90 70,90 70,9"'
        raise argparse.ArgumentTypeError(f"{text!r} is not understood. Write {example}")
    return list(zip(map(int, numbers[::2]), map(int, numbers[1::2]), strict=True))


def add_options(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--threshold", type=int, metavar="1-99", help="for a picture: higher finds more wall")
    group.add_argument(
        "--corners",
        type=partial(_pixels, 4),
        metavar='"ROW,COL ..."',
        help="for a picture: the pixels at the maze's four corners",
    )
    group.add_argument("--faint", choices=("wall", "floor"), help="for a picture: what all doubtful ink is")
    group.add_argument("--accept", action="store_true", help="for a picture: the walls as read are right")
    for name, meaning in _PIXELS.items():
        group.add_argument(
            f"--{name}",
            type=partial(_pixels, 1),
            action="extend",
            metavar="ROW,COL",
            help=f"{meaning}; repeatable",
        )


def open_maze(data: bytes, args: argparse.Namespace) -> Opened:
    from ..pictures import Stroke, read_picture
    from ..pictures.corrections import corrected
    from ..pictures.files import open_picture

    width, height, rgba = open_picture(data)

    def points(pixels: list[Position] | None) -> list[tuple[float, float]]:
        for row, col in pixels or ():
            if not (0 <= row < height and 0 <= col < width):
                raise MazeError(
                    f"The pixel at {describe((row, col))} is outside this {height} by {width} picture."
                )
        return [(col + 0.5, row + 0.5) for row, col in pixels or ()]

    read = partial(
        read_picture,
        width,
        height,
        rgba,
        threshold=args.threshold,
        legend=args.legend,
        faint=args.faint,
        corners=args.corners and [(col, row) for row, col in args.corners],
        walls=points(args.wall),
        floors=points(args.floor),
        strokes=[
            Stroke(wall, [point])
            for wall in (True, False)
            for point in points(args.paint if wall else args.erase)
        ],
    )
    reading = read()
    if args.invert:
        reading = read(invert=not reading.invert)
    if reading.terrain is None:
        maze = reading.maze.with_ends(args.start, args.goal or ())
    else:  # Only now is it known that the ends are pixels, and not cells.
        reading = corrected(reading, (), points([args.start])[0] if args.start else None, points(args.goal))
        maze = reading.maze
    notes = [f"{reading.summary}.", *reading.notes]
    if reading.terrain:
        notes.append("Positions are the picture's pixels.")
    if not args.accept and (reading.doubts or not maze.has_ends):
        notes.append(colours_note(reading))
    return Opened(maze, "picture", notes, picture=reading, is_accepted=args.accept)
