"""Which coloured patches mark the start and the goals."""

from typing import NamedTuple

from ... import lanes
from ..raster.blobs import Blob, blobs_of, spans_in
from ..raster.planes import Plane
from ..reading import WallsInDoubt
from .palette import BLUE, GREEN, RED, YELLOW

_START_FIRST = (GREEN, RED, BLUE, YELLOW)
_MOST_SPOTS, _MOST_GOALS = 12, 64
_MOST_RUNS = 20_000  # A hue with more is a drawn solution or a decoration, and too slow to take apart.
_WIDE = 1.5  # Corridors.
_CRUMB, _SPECK = 50, 8  # How many times smaller than a line, or than the largest mark, is only JPEG's noise.
_LONG_IN_CORRIDORS, _LONG_IN_PICTURE, _THIN = 3, 1 / 7, 0.4  # A line is long, and fills little of a square.


class ColourMarks(NamedTuple):
    spots: dict[Blob, int]
    """Patches small enough to mark a place, with their hues. The likeliest start is first."""
    lines: list[Blob]
    """Drawn solutions, decorations or walls."""

    @property
    def ends(self) -> list[Blob]:
        """The start and then the goals; one blob if only one end is marked; none if it is not clear."""
        green, red = ([spot for spot in self.spots if self.spots[spot] == hue] for hue in (GREEN, RED))
        if len(green) == 1 and 0 < len(red) <= _MOST_GOALS:
            return green + red
        spots = self.spots if len(self.spots) <= _MOST_SPOTS else {}
        distinct = [spot for spot in spots if not any(_is_fringe(spot, other) for other in spots)]
        return distinct if len(distinct) <= 2 else []

    def doubts(self, corridor: float) -> list[str]:
        if any(min(end.box.width, end.box.height) > _WIDE * corridor + 2 for end in self.ends):
            return [WallsInDoubt("A coloured mark is wider than a corridor and may hide a wall.")]
        return []


def _is_fringe(blob: Blob, other: Blob) -> bool:
    return (blob.area, id(blob)) < (other.area, id(other)) and other.box.holds(*blob.box.centre)


def find_marks(hues: Plane | None, corridor: float) -> ColourMarks:
    if hues is None:
        return ColourMarks({}, [])
    spots: dict[Blob, int] = {}
    all_lines: list[Blob] = []
    long = max(_LONG_IN_CORRIDORS * corridor, _LONG_IN_PICTURE * hues.box.extent)
    for hue in filter(hues.data.__contains__, _START_FIRST):
        plane = hues.through(lanes.table(hue.__eq__))
        if plane.data.count(b"\0\1") > _MOST_RUNS:
            runs = [(y, *span) for y in range(plane.height) for span in spans_in(plane.row(y))]
            all_lines.append(Blob(runs))
            continue
        blobs = blobs_of(plane)
        lines = {blob for blob in blobs if blob.box.extent > long and blob.area < _THIN * blob.box.extent**2}
        all_lines += lines
        crumb = max((line.area for line in lines), default=0) / _CRUMB
        spots |= {blob: hue for blob in blobs if blob.area > crumb and blob not in lines}
    speck = min(max((spot.area for spot in spots), default=0) / _SPECK, corridor**2 / 4)
    smallest = max(speck, min(corridor / 4, 4))
    return ColourMarks({spot: hue for spot, hue in spots.items() if spot.area >= smallest}, all_lines)
