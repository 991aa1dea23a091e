"""Which coloured patches mark the start and the goals."""

from collections.abc import Callable
from typing import NamedTuple

from ... import lanes
from ..raster.blobs import RUN, Blob, blobs_of
from ..raster.planes import Plane
from ..reading import WallsInDoubt
from .palette import BLUE, GREEN, RED, YELLOW

_START_FIRST = (GREEN, RED, BLUE, YELLOW)
_MOST_SPOTS, _MOST_GOALS = 12, 64
_MOST_RUNS = 20_000  # A hue with more is a drawn solution or a decoration.
_WIDE = 1.5  # Corridors.
_CRUMB, _SPECK = 50, 8  # How many times smaller than a line, or than the largest mark, is only JPEG's noise.
_LONG_IN_CORRIDORS, _LONG_IN_PICTURE, _THIN = 3, 1 / 7, 0.4  # A line is long, and fills little of a square.


class ColourMark(NamedTuple):
    hue: int
    blob: Blob


class ColourMarks(NamedTuple):
    spots: list[ColourMark]
    """Patches small enough to mark a place, the likeliest start first."""
    lines: list[Blob]
    """Drawn solutions, decorations or walls."""

    def without(self, is_wall: Callable[[Blob], bool]) -> "ColourMarks":
        return self._replace(spots=[mark for mark in self.spots if not is_wall(mark.blob)])

    def warnings(self, corridor: float) -> tuple[str, ...]:
        is_wide = any(min(blob.box.width, blob.box.height) > _WIDE * corridor + 2 for blob in self.ends)
        return (
            (WallsInDoubt("A coloured mark is wider than a corridor and may hide a wall."),)
            if is_wide
            else ()
        )

    @property
    def ends(self) -> list[Blob]:
        """The start and then the goals; one blob if only one end is marked; none if it is not clear."""
        green, red = ([mark.blob for mark in self.spots if mark.hue == hue] for hue in (GREEN, RED))
        if len(green) == 1 and 0 < len(red) <= _MOST_GOALS:
            return green + red
        spots = [mark.blob for mark in self.spots] if len(self.spots) <= _MOST_SPOTS else []
        distinct = [blob for blob in spots if not any(_is_fringe(blob, other) for other in spots)]
        return distinct if len(distinct) <= 2 else []


def _is_fringe(blob: Blob, other: Blob) -> bool:
    return (blob.area, id(blob)) < (other.area, id(other)) and other.box.holds(*blob.box.centre)


def find_marks(hues: Plane | None, corridor: float) -> ColourMarks:
    if hues is None:
        return ColourMarks([], [])
    spots, all_lines = [], []
    for hue in (hue for hue in _START_FIRST if hue in hues.data):
        plane = hues.through(lanes.table(hue.__eq__))
        if plane.data.count(b"\0\1") > _MOST_RUNS:
            all_lines.append(
                Blob([(y, *run.span()) for y in range(plane.height) for run in RUN.finditer(plane.row(y))])
            )
            continue
        blobs = blobs_of(plane)
        lines = {blob for blob in blobs if _is_line(blob, corridor, hues.box.extent)}
        all_lines += lines
        crumb = max((blob.area for blob in lines), default=0) / _CRUMB
        spots += [ColourMark(hue, blob) for blob in blobs if blob.area > crumb and blob not in lines]
    speck = min(max((mark.blob.area for mark in spots), default=0) / _SPECK, corridor**2 / 4)
    smallest = max(speck, min(corridor / 4, 4))
    return ColourMarks([mark for mark in spots if mark.blob.area >= smallest], all_lines)


def _is_line(blob: Blob, corridor: float, picture: int) -> bool:
    box = blob.box
    return (
        box.extent > max(_LONG_IN_CORRIDORS * corridor, _LONG_IN_PICTURE * picture)
        and blob.area < _THIN * box.extent**2
    )
