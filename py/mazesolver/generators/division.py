"""Recursive division, with a list for the recursion: wall each chamber in two, and leave one door."""

from .. import lanes, progress
from ..maze import BOTTOM_WALL, RIGHT_WALL
from .chance import Random


def division(rows: int, cols: int, random: Random) -> bytes:
    size = rows * cols
    right, bottom = bytearray(size), bytearray(size)
    wall = [bytearray(b"\1") * length for length in range(min(rows, cols) + 1)]
    chambers = [(0, rows, cols)]  # The top left cell, the height and the width.
    while chambers:
        corner, height, width = chambers.pop()
        if height * width > progress.STRIDE // 16:
            waiting = height * width + sum(tall * wide for _, tall, wide in chambers)
            progress.report("Generating", size - waiting, size)
        # Go on with one part at once: a corridor, which needs no wall, then never reaches the list.
        while height > 1 and width > 1:
            if width > height or (width == height and random() < 0.5):
                kept = 1 + int(random() * (width - 1))
                first = corner + kept - 1
                right[first : first + height * cols : cols] = wall[height]
                right[first + int(random() * height) * cols] = 0
                if width - kept > 1:
                    chambers.append((corner + kept, height, width - kept))
                width = kept
            else:
                kept = 1 + int(random() * (height - 1))
                first = corner + (kept - 1) * cols
                bottom[first : first + width] = wall[width]
                bottom[first + int(random() * width)] = 0
                if height - kept > 1:
                    chambers.append((first + cols, height - kept, width))
                height = kept
    return lanes.unpack(lanes.pack(right) * RIGHT_WALL | lanes.pack(bottom) * BOTTOM_WALL, size)
