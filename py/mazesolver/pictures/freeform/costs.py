"""What a step onto each cell costs.

A step costs more the nearer it is to a wall, which keeps a route to the middle. A step outside the maze,
through a crack or over faint ink costs more than any honest detour, so it is a last resort.
"""

from math import ceil
from typing import NamedTuple

from ... import lanes
from ..raster.masks import Bitmap
from ..raster.planes import Plane, total
from ..terrain import Ground

# A cell's kind is 0 for wall, then WEAK, FAINT, and ever further from all three; plus OUTSIDE if it is.
WEAK, FAINT, OUTSIDE = 1, 2, 16

_LEVELS = 12
_DETOUR = 50_000
_WEAK_PRICE = 20  # Times that of faint ink.
_TO_OUTSIDE = lanes.table(lambda flag: flag and OUTSIDE)
_MIDDLE = 0.6  # Corridors from a wall. Beyond this, every step costs the same.
_FINER_NEAR_WALLS, _DEARER_NEAR_WALLS = 1.4, 1.5  # Powers.
_CRACK = 8  # A cell within this part of a corridor from a wall is in a crack.


class Costs(NamedTuple):
    kinds: Plane
    prices: list[int]
    """By kind."""
    doubtful: Bitmap
    """Weak wall, faint ink, and floor that is too near either to be in a real passage."""


def costs_of(ground: Ground, corridor: float) -> Costs:
    middle = max(1.0, _MIDDLE * corridor)
    radii = sorted({round(middle * (level / (_LEVELS - 1)) ** _FINER_NEAR_WALLS) for level in range(_LEVELS)})
    honest = [round(2 * ((middle + 1) / (radius + 1)) ** _DEARER_NEAR_WALLS) for radius in radii]
    # A crack is worth a few corridors' walk outside: less than the way round, more than the way to a door.
    crack = ceil(2 * corridor) * _DETOUR
    cracks = [crack // 4**radius for radius in radii if radius < int(corridor / _CRACK)]
    faint = ceil(3 * corridor) * _DETOUR
    inside = [0, _WEAK_PRICE * faint, faint, *map(max, cracks, honest), *honest[len(cracks) :]]
    outside = [price + min(price, 8) * _DETOUR // 2 for price in inside]
    prices = inside + [0] * (OUTSIDE - len(inside)) + outside
    kinds = _kinds(ground, radii)
    is_doubtful = lanes.table(lambda kind: WEAK <= kind % OUTSIDE <= FAINT + len(cracks))
    return Costs(kinds, prices, Bitmap.of(kinds.through(is_doubtful)))


def _kinds(ground: Ground, radii: list[int]) -> Plane:
    """The layers lie one within another, so a cell's kind is the count of those that hold it."""
    near, layers = ground.walls | ground.faint, [~ground.walls | ground.weak, ~ground.walls]
    for step in range(radii[-1] + 1):
        near = near.rounded(step) if step else near
        if step in radii:
            layers.append(~near)
    planes = [ground.outside.plane().through(_TO_OUTSIDE), *(layer.plane() for layer in layers)]
    return planes[0].with_data(total((plane.data for plane in planes), len(planes[0].data)))
