"""Thin walls that the tone misses, because they are pale or of a second colour.

Such a wall is a ridge along a line of the lattice. A drawn solution or a mark carries on into a cell.
"""

from collections.abc import Iterable
from itertools import compress

from ... import lanes
from ..ink.tones import INK, cut_for
from ..raster.masks import Bitmap
from ..raster.planes import FULL, NEGATIVE, Plane, at_least, highest, lowest, total
from ..raster.strokes import quantile
from .gridlines import Axis

_LESS_FULL = lanes.table(lambda value: max(0, value - FULL))
_PALEST_WALL = 0.15 * INK
_ABOVE_RULING = 1.5  # A wall is so many times as dark as the ruling.
_FAINT_FOUND_FIRM = -0.05, 0, 0.1  # Shares of INK about the cut: between the outer two, a ridge is doubtful.


def with_ridges(
    walls: Plane, lines: Iterable[Plane], axis: Axis, wall: float, threshold: int
) -> tuple[Plane, Bitmap]:
    """`walls` with each ridge that all `lines` cross, and the ridges that are too pale to be sure of."""
    rise = walls.with_data(lowest(_rise(rows, axis, wall) for rows in lines))
    step = 1 + len(rise.data) // 5000
    # A line across most doorways is the ruling of the paper.
    ruling = quantile(list(compress(rise.data[::step], walls.data[::step].translate(lanes.IS_ZERO))), 0.35)
    cut, known = _ABOVE_RULING * ruling + cut_for(threshold, _PALEST_WALL), Bitmap.of(walls)
    faint, found, firm = (
        Bitmap.of(rise.through(at_least(cut + by * INK))) - known for by in _FAINT_FOUND_FIRM
    )
    inner = Bitmap.of(
        walls.with_data((b"\1" * walls.width * (axis.cells - 1)).center(len(walls.data), b"\0"))
    )
    if len(found - inner) <= 2:  # A bar across an entrance is a mark.
        found &= inner
    return (known | found).plane(), (faint & inner) - firm


def _rise(rows: Plane, axis: Axis, wall: float) -> bytes:
    """By how much each row rises above the floor on both sides, where it crosses each line of `axis`."""

    def at(offsets: list[float]) -> list[bytes]:
        return [rows.columns_at(axis.lines(offset)).data for offset in offsets]

    reach = min(max(0.1 * axis.pitch, wall / 2), 0.25 * axis.pitch)
    steps = int(reach) + 1
    crest = highest(at([reach * step / steps for step in range(-steps, steps + 1)]))
    beside = (reach + 1, max(reach + 1, axis.pitch / 4), axis.pitch / 2)
    sides = (lowest(at([way * offset for offset in beside])) for way in (-1, 1))
    rise = total([crest, highest(sides).translate(NEGATIVE)], len(crest))
    return rise.translate(_LESS_FULL)
