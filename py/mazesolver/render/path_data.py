"""The `d` attribute of an SVG path, as far as our drawings use it: lines and circular arcs."""

import re
from cmath import phase, rect
from collections.abc import Iterator
from math import ceil, sqrt, tau

_COMMAND = re.compile(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)")  # An E belongs to a number.
_NUMBERS_TAKEN = {"M": 2, "L": 2, "H": 1, "V": 1, "A": 7}
_ARC_ERROR = 0.02


def polylines(data: str) -> Iterator[list[complex]]:
    """The points of each unbroken line, as x + yj. Anything that is not understood is a ValueError."""
    line: list[complex] = []
    at = 0j
    for match in _COMMAND.finditer(data):
        command, is_relative = match[1].upper(), match[1].islower()
        if command == "Z" and line:
            line.append(at := line[0])
            continue
        numbers = list(map(float, match[2].replace(",", " ").split()))
        count = _NUMBERS_TAKEN.get(command)
        if not count or len(numbers) % count or not (line or command == "M"):
            raise ValueError(f"Unknown path command {match[1]}")
        for first in range(0, len(numbers), count):
            last, origin = numbers[first + count - 1], at if is_relative else 0j
            if command == "H":
                to = complex(origin.real + last, at.imag)
            elif command == "V":
                to = complex(at.real, origin.imag + last)
            else:
                to = origin + complex(numbers[first + count - 2], last)
            if command == "M" and not first:
                if len(line) > 1:
                    yield line
                line = []
            elif command == "A" and to != at:
                line += _arc(at, to, numbers[first], bool(numbers[first + 3]), bool(numbers[first + 4]))
            line.append(at := to)
    if len(line) > 1:
        yield line


def _arc(start: complex, end: complex, radius: float, is_large: bool, is_clockwise: bool) -> list[complex]:
    """Points between the ends, so close that the chords stray from the circle by no more than _ARC_ERROR."""
    half = (end - start) / 2
    radius = max(radius, abs(half))
    inward = half / abs(half) * (1j if is_large != is_clockwise else -1j)
    centre = start + half + inward * sqrt(radius**2 - abs(half) ** 2)
    turn = phase((end - centre) / (start - centre)) % (tau if is_clockwise else -tau)
    steps = ceil(abs(turn) * sqrt(radius / (8 * _ARC_ERROR)))
    return [centre + (start - centre) * rect(1, turn * step / steps) for step in range(1, steps)]
