"""Recursive division, with a list for the recursion: wall each chamber in two, and leave one door."""

from collections.abc import Iterator
from math import floor

from .. import lanes, progress
from ..maze import BOTTOM_WALL, RIGHT_WALL
from .chance import Random


def division(cells: bytearray, cols: int, random: Random) -> Iterator[slice]:
    size, with_right_wall, with_bottom_wall = len(cells), lanes.adds(RIGHT_WALL), lanes.adds(BOTTOM_WALL)
    chambers = [(0, size // cols, cols)]  # The top left cell, the height and the width.
    while chambers:
        corner, height, width = chambers.pop()
        if height * width > progress.STRIDE // 16:
            waiting = height * width + sum(tall * wide for _, tall, wide in chambers)
            progress.report("Generating", size - waiting, size)
        # Go on with one part at once: a corridor, which needs no wall, then never reaches the list.
        while height > 1 and width > 1:
            if width > height or (width == height and random() < 0.5):
                kept = 1 + floor(random() * (width - 1))
                first = corner + kept - 1
                wall = slice(first, first + height * cols, cols)
                cells[wall] = cells[wall].translate(with_right_wall)
                cells[first + floor(random() * height) * cols] ^= RIGHT_WALL
                if width - kept > 1:
                    chambers.append((corner + kept, height, width - kept))
                width = kept
            else:
                kept = 1 + floor(random() * (height - 1))
                first = corner + (kept - 1) * cols
                wall = slice(first, first + width)
                cells[wall] = cells[wall].translate(with_bottom_wall)
                cells[first + floor(random() * width)] ^= BOTTOM_WALL
                if height - kept > 1:
                    chambers.append((first + cols, height - kept, width))
                height = kept
            yield wall
