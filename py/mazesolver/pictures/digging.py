"""Freeing an end that is buried in ink: on a wall, or on a letter inside a black disc."""

from math import ceil

from .blobs import Blob, blobs_of, drawn
from .masks import Mask
from .planes import Box, Plane
from .terrain import Ground


def way_out(ground: Ground, end: int, corridor: float, wall: float) -> tuple[Mask, bool] | None:
    """The cells to treat as floor so that `end` reaches a corridor, and whether another is as near.

    None if the end is in the open already, or cannot be freed.
    """
    width, height = ground.walls.width, ground.walls.height
    y, x = divmod(end, width)
    reach = ceil(2 * corridor + 2 * wall) + 2
    box = Box(max(0, x - reach), max(0, y - reach), min(width, x + reach + 1), min(height, y + reach + 1))
    walls = Mask.of(ground.walls.plane().crop(box))
    spot = walls.only((y - box.top) * box.width + x - box.left)
    rooms = _rooms(walls, corridor)
    floor = Mask.of(drawn(rooms, box.width, box.height))
    if spot & floor:
        return None
    painted = Mask.of(ground.painted.plane().crop(box))
    ink = (
        ~floor
        if spot.with_neighbours() & painted and not spot.with_neighbours() - spot - walls
        else ~floor - painted
    )
    heart = _heart(ink, spot, wall)
    rings = _rings(heart, ink | floor, floor, reach)
    exit_ = rings[-1] & floor
    if not exit_:
        return None
    tunnel = _traced(_rings(spot, ink, heart, reach), heart) | _traced(rings, exit_)
    chosen = next(
        room for room in (Mask.of(drawn([r], box.width, box.height)) for r in rooms) if room & tunnel
    )
    is_close = bool(rings[-1].spread(ink | floor, 1) & floor - chosen)
    return Mask.of(_placed(tunnel.plane(), box, width, height)), is_close


def _rooms(walls: Mask, corridor: float) -> list[Blob]:
    """The stretches of floor, less the pockets that are too small to be part of a corridor."""
    roomy = (~walls.grown(int(corridor / 4))).plane()

    def is_room(blob: Blob) -> bool:
        return blob.area > 0.6 * corridor**2 or (blob.area > 0.25 * corridor**2 and blob.count_in(roomy) > 0)

    return list(filter(is_room, blobs_of((~walls).plane(), diagonal=False)))


def _heart(ink: Mask, spot: Mask, wall: float) -> Mask:
    """The deepest point of the blot that `spot` lies in, or `spot` itself if the ink is only a wall.

    A disc may touch a wall, and its rim is then nearer to the far side than to its own corridor.
    """
    heart, shallow = spot, ~ink
    near = spot
    for depth in range(1, ink.width):
        shallow, near = shallow.rounded(depth), near.rounded(depth) & ink
        core = near.grown(1) - shallow
        if not ~shallow:
            break
        if core and depth > 1.1 * wall:
            heart = core.only(core.first())
    return heart


def _rings(source: Mask, within: Mask, target: Mask, limit: int) -> list[Mask]:
    """Everything within 0, 1, 2 and more steps of `source`, until `target` is met."""
    rings = [source]
    while not rings[-1] & target and len(rings) <= 2 * limit:
        rings.append(rings[-1] | rings[-1].with_neighbours() & within)
    return rings


def _traced(rings: list[Mask], target: Mask) -> Mask:
    """A shortest path from `target` back through the rings."""
    path = step = target.only(target.first())
    for ring in reversed(rings[:-1]):
        if options := step.with_neighbours() & ring:
            step = options.only(options.first())
            path |= step
    return path


def _placed(plane: Plane, box: Box, width: int, height: int) -> Plane:
    rows = (bytes(box.left) + plane.row(y) + bytes(width - box.right) for y in range(box.height))
    return Plane(width, height, (bytes(box.top * width) + b"".join(rows)).ljust(width * height, b"\0"))
