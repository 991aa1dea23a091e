"""Where the maze stops and its margin begins, and the openings between the two."""

from math import ceil

from .. import lanes
from .blobs import Blob, blobs_of, drawn
from .masks import Mask
from .planes import Box, Plane


def outside_of(walls: Plane, pieces: list[Blob], corridor: float) -> Mask:
    """The floor that a ball a few corridors wide can touch, rolling in from beyond the picture."""
    reach = ceil(1.3 * corridor) + 1
    pad = reach + 1
    kept = _padded(drawn(_without_surroundings(pieces, walls.box), walls.width, walls.height), pad)
    ink = Mask.of(kept)
    body = max(blobs_of(ink.grown(reach).plane()), key=lambda blob: _strokes_in(blob, kept), default=None)
    around = drawn([body] if body else [], kept.width, kept.height).through(lanes.IS_ZERO)
    beyond = Mask.of(drawn(blobs_of(around, diagonal=False)[:1], kept.width, kept.height)).grown(reach)
    # The ball misses the hollows of a ragged outer wall, and they would add up to a way round.
    outside = beyond.spread(~Mask.of(_padded(walls, pad)), 1 + ceil(corridor / 3))
    return Mask.of(outside.plane().crop(Box(pad, pad, pad + walls.width, pad + walls.height)))


def _padded(plane: Plane, pad: int) -> Plane:
    width, sides = plane.width + 2 * pad, bytes(2 * pad)
    rows = sides.join(map(plane.row, range(plane.height)))
    return Plane(width, plane.height + 2 * pad, bytes(pad * width + pad) + rows + bytes(pad * width + pad))


def _strokes_in(region: Blob, ink: Plane) -> int:
    width = ink.width
    return sum(ink.data.count(b"\0\1", y * width + start, y * width + stop) for y, start, stop in region.runs)


def _without_surroundings(pieces: list[Blob], picture: Box) -> list[Blob]:
    """Drop a frame, or the table round a page: a plain ring that is a small part of the drawing."""
    runs = sum(len(piece.runs) for piece in pieces)

    def is_frame(piece: Blob) -> bool:
        box = piece.box
        is_large = box.width > 0.7 * picture.width and box.height > 0.7 * picture.height
        return is_large and len(piece.runs) < min(2.1 * box.height, runs / 3)

    return [piece for piece in pieces if not is_frame(piece)]


def openings(walls: Mask, outside: Mask, corridor: float) -> list[int]:
    """A pixel in each place where the largest stretch of roomy floor meets the outside."""
    roomy = ~walls.grown(int(corridor / 6))
    regions = blobs_of((roomy - outside).plane(), diagonal=False)
    if not regions:
        return []
    inside = Mask.of(drawn([max(regions, key=lambda region: region.area)], walls.width, walls.height))
    contact = inside & outside.with_neighbours()
    joined = contact.spread(~walls, ceil(corridor / 3))
    places = (Mask.of(drawn([blob], walls.width, walls.height)) for blob in blobs_of(joined.plane())[:3])
    pixels = (
        max(blobs_of((place & contact).plane()), key=lambda b: b.area).middle_pixel() for place in places
    )
    return [y * walls.width + x for x, y in pixels]
