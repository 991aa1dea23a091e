"""Opening a picture on the command line."""

import argparse
import re
from functools import partial
from typing import TYPE_CHECKING

from ..maze import MazeError, Position, describe
from .opened import Opened

if TYPE_CHECKING:
    from ..pictures import PictureReading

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
        corners=args.corners and [(col, row) for row, col in args.corners],
        walls=points(args.wall),
        floors=points(args.floor),
        strokes=[
            Stroke(wall, [point])
            for wall in (True, False)
            for point in points(args.paint if wall else args.erase)
        ],
    )
    if args.invert:
        read = partial(read, invert=not _has_light_walls(read))
    reading = read()
    if reading.terrain is None:
        maze = reading.maze.with_ends(args.start, args.goal or ())
        return Opened(maze, "picture", [f"{reading.summary}.", *reading.notes], picture=reading)
    # Only now is it known that the ends are pixels, and not cells.
    start, goals = points([args.start])[0] if args.start else None, points(args.goal)
    if reading.guessed_floor is not None and (start or goals):
        reading = read(start=start, goals=goals, find_grid=False)
    else:
        reading = corrected(reading, (), start, goals)
    notes = [f"{reading.summary}.", *reading.notes, "Positions are the picture's pixels."]
    return Opened(reading.maze, "picture", notes, picture=reading)


def _has_light_walls(read: "partial[PictureReading]") -> bool:
    """As the picture is read unaided. One that is refused counts as dark on light, as print is."""
    try:
        return read().invert
    except MazeError:
        return False
