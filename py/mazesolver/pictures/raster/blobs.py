"""Connected patches of pixels, found a run at a time."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain

from ... import lanes
from .masks import Bitmap
from .planes import Box, Plane

_ZERO_AS_SPACE = lanes.table(lambda flag: 1 if flag else ord(" "))
_ONE_AS_SPACE = lanes.table(lambda flag: ord(" ") if flag else 0)

PixelRun = tuple[int, int, int]
"""A row, the first column, and the column after the last."""


@dataclass(frozen=True, eq=False)
class Blob:
    runs: list[PixelRun]
    """From the top down."""

    @cached_property
    def area(self) -> int:
        return sum([stop - start for _, start, stop in self.runs])

    @cached_property
    def box(self) -> Box:
        rows, starts, stops = zip(*self.runs, strict=True)
        return Box(min(starts), rows[0], max(stops), rows[-1] + 1)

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


def runs_in(flags: bytes) -> tuple[list[int], list[int]]:
    """Where each run of 1s starts, and where each stops. Splitting is quicker than a regular expression."""
    gaps, runs = (b"\0" + flags).translate(_ONE_AS_SPACE).split(), flags.translate(_ZERO_AS_SPACE).split()
    edges = list(accumulate(map(len, chain.from_iterable(zip(gaps, runs, strict=False))), initial=-1))
    return edges[1::2], edges[2::2]


def spans_in(flags: bytes) -> list[tuple[int, int]]:
    return list(zip(*runs_in(flags), strict=True))


def blobs_of(pixels: Plane | Bitmap, diagonal: bool = True) -> list[Blob]:
    """The patches of 1s, by union-find on their runs. Ink joins at corners; floor does not."""
    plane = pixels.plane() if isinstance(pixels, Bitmap) else pixels
    width = plane.width + 1  # A 0 after each row keeps its runs apart from those of the next.
    starts, stops = runs_in(b"\0".join(map(plane.row, range(plane.height))))
    parent: list[int] = []  # For each run, an earlier one of its patch. The first names itself.

    def root(run: int) -> int:
        while parent[run] != run:
            parent[run] = parent[parent[run]]
            run = parent[run]
        return run

    above = 0  # The first run of the row above that is not wholly to the left.
    for run, start in enumerate(starts):
        left, right = start - width - diagonal, stops[run] - width + diagonal
        while stops[above] <= left:
            above += 1
        if starts[above] >= right:
            parent.append(run)
            continue
        parent.append(parent[above])
        while starts[above + 1] < right:
            above += 1
            first, second = sorted((root(run), root(above)))
            parent[second] = first
    patches = defaultdict(list)
    for run, start in enumerate(starts):
        first = parent[run] = parent[parent[run]]
        x = start % width
        patches[first].append((start // width, x, x + stops[run] - start))
    return list(map(Blob, patches.values()))


def drawn(blobs: Iterable[Blob], like: Plane | Bitmap) -> Plane:
    """The blobs as 1s, on a plane of the same size as `like`."""
    width = like.width
    data, ones = bytearray(width * like.height), b"\1" * width
    for blob in blobs:
        for y, start, stop in blob.runs:
            data[y * width + start : y * width + stop] = ones[start:stop]
    return Plane(width, like.height, bytes(data))
