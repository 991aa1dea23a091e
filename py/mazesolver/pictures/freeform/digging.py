"""Freeing an end that is buried in ink: on a wall, or on a letter inside a black disc."""

from functools import reduce
from math import ceil
from operator import or_
from typing import NamedTuple

from ..raster.blobs import Blob, blobs_of, drawn
from ..raster.masks import Bitmap
from ..raster.planes import Box
from ..terrain import Ground

_ROOM, _ROUND_ROOM = 0.6, 0.25  # Square corridors. Less will do if it is no sliver.
_BLOT = 1.1  # Walls: ink that is deeper than this is no wall.


class Tunnel(NamedTuple):
    cells: Bitmap
    is_close_call: bool
    """Whether another corridor was just as near."""


def way_out(ground: Ground, end: int, corridor: float, wall: float) -> Tunnel | None:
    """The shortest way from `end` to a corridor; None if it is in one already, or is shut in by paint."""
    width, height = ground.walls.width, ground.walls.height
    y, x = divmod(end, width)
    reach = ceil(2 * corridor + 2 * wall) + 2
    box = Box(x, y, x + 1, y + 1).grown(reach).within(Box(0, 0, width, height))
    walls, painted = (Bitmap.of(mask.plane().crop(box)) for mask in (ground.walls, ground.painted))
    spot = walls.only((y - box.top) * box.width + x - box.left)
    rooms = [Bitmap.of(drawn([room], walls)) for room in _rooms(walls, corridor)]
    floor = reduce(or_, rooms, spot - spot)
    if spot & floor:
        return None
    beside = spot.with_neighbours() - spot
    is_in_paint = beside & painted and not beside - walls  # Only then may the user's own wall be dug through.
    ink = ~floor if is_in_paint else ~floor - painted
    heart = _heart(ink, spot, wall)
    rings = _rings(heart, ink | floor, floor, reach)
    if not (mouth := rings[-1] & floor):
        return None
    cells = _traced(_rings(spot, ink, heart, reach), heart) | _traced(rings, mouth)
    nearly = rings[-1].with_neighbours()
    is_close_call = sum(bool(room & nearly) for room in rooms) > 1
    return Tunnel(Bitmap.of(cells.plane().placed(box.left, box.top, width, height)), is_close_call)


def _rooms(walls: Bitmap, corridor: float) -> list[Blob]:
    """The stretches of floor, less the pockets that are too small to be part of a corridor."""
    roomy = (~walls.grown(int(corridor / 4))).plane()
    large = (blob for blob in blobs_of(~walls, diagonal=False) if blob.area > _ROUND_ROOM * corridor**2)
    return [blob for blob in large if blob.area > _ROOM * corridor**2 or blob.count_in(roomy)]


def _heart(ink: Bitmap, spot: Bitmap, wall: float) -> Bitmap:
    """The deepest point of the blot that `spot` lies in, or `spot` itself if the ink is only a wall.

    A disc may touch a wall, and its rim is then nearer to the far side than to its own corridor.
    """
    heart, near, shallow = spot, spot, ~ink
    for depth in range(1, ink.width):
        shallow, near = shallow.rounded(depth), near.rounded(depth) & ink
        core = near.grown(1) - shallow
        if not ~shallow:
            break
        if core and depth > _BLOT * wall:
            heart = core.only(core.first())
    return heart


def _rings(source: Bitmap, within: Bitmap, target: Bitmap, limit: int) -> list[Bitmap]:
    """Everything within 0, 1, 2 and more steps of `source`, until `target` is met."""
    rings = [source]
    while not rings[-1] & target and len(rings) <= 2 * limit:
        rings.append(rings[-1] | rings[-1].with_neighbours() & within)
    return rings


def _traced(rings: list[Bitmap], target: Bitmap) -> Bitmap:
    """A shortest path from `target` back through the rings."""
    path = step = target.only(target.first())
    for ring in reversed(rings[:-1]):
        if options := step.with_neighbours() & ring:
            step = options.only(options.first())
            path |= step
    return path
