"""Connected patches of pixels, found a run at a time."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from .planes import Box, Plane

RUN = re.compile(rb"\x01+")

PixelRun = tuple[int, int, int]
"""A row, the first column, and the column after the last."""


@dataclass(frozen=True, eq=False)
class Blob:
    runs: list[PixelRun]

    @cached_property
    def area(self) -> int:
        return sum(stop - start for _, start, stop in self.runs)

    @cached_property
    def box(self) -> Box:
        rows, starts, stops = zip(*self.runs, strict=True)
        return Box(min(starts), min(rows), max(stops), max(rows) + 1)

    def holds(self, x: int, y: int) -> bool:
        return any(row == y and start <= x < stop for row, start, stop in self.runs)

    def count_in(self, plane: Plane) -> int:
        """How many of its pixels are 1 in `plane`."""
        width = plane.width
        return sum(plane.data.count(1, y * width + start, y * width + stop) for y, start, stop in self.runs)

    def middle_pixel(self) -> tuple[int, int]:
        """The pixel of the blob that is nearest to the centre of its box."""
        x, y = self.box.centre
        nearest = ((min(max(int(x), start), stop - 1), row) for row, start, stop in self.runs)
        return min(nearest, key=lambda pixel: (pixel[0] + 0.5 - x) ** 2 + (pixel[1] + 0.5 - y) ** 2)


def blobs_of(plane: Plane, diagonal: bool = True) -> list[Blob]:
    """The patches of 1s. Ink joins at corners; floor does not."""
    runs: list[PixelRun] = []
    parent: list[int] = []

    def root(run: int) -> int:
        while parent[run] != run:
            parent[run] = parent[parent[run]]
            run = parent[run]
        return run

    above = 0
    for y in range(plane.height):
        first = len(runs)
        for match in RUN.finditer(plane.row(y)):
            start, stop = match.span()
            parent.append(own := len(runs))
            runs.append((y, start, stop))
            while above < first and runs[above][2] + diagonal <= start:
                above += 1
            touching = above
            while touching < first and runs[touching][1] < stop + diagonal:
                parent[own] = root(touching)
                own = parent[own]
                touching += 1
        above = first
    groups: dict[int, list[PixelRun]] = {}
    for number, run in enumerate(runs):
        groups.setdefault(root(number), []).append(run)
    return [Blob(group) for group in groups.values()]


def drawn(blobs: Iterable[Blob], width: int, height: int) -> Plane:
    data, ones = bytearray(width * height), b"\1" * width
    for blob in blobs:
        for y, start, stop in blob.runs:
            data[y * width + start : y * width + stop] = ones[start:stop]
    return Plane(width, height, bytes(data))
