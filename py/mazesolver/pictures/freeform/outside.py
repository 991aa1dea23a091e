"""Where the maze stops and its margin begins, and the openings between the two."""

from math import ceil

from ... import lanes
from ..raster.blobs import Blob, blobs_of, drawn
from ..raster.masks import Mask
from ..raster.planes import Box, Plane, around
from .sheet import Sheet

_BALL = 1.3  # Its radius in corridors: too large for any door.
_MINOR = 0.4  # Of all the shore. A piece with more is the maze, even if it looks like a table.
_PLAIN = 4.4  # Times a piece's width and height. The two sides of a bare frame come to 4.
_WHOLE = 0.7  # Of all the shore.


def outside_of(walls: Plane, own: Plane, corridor: float) -> Mask:
    """The floor that a ball a few corridors wide can touch, rolling in from beyond the picture."""
    reach = ceil(_BALL * corridor) + 1
    pad = reach + 1
    kept = _padded(own, pad)
    ink = Mask.of(kept)
    edges = ink.outline().plane()
    body = max(blobs_of(ink.grown(reach).plane()), key=lambda blob: blob.count_in(edges), default=None)
    clear = drawn([body] if body else [], kept.width, kept.height).through(lanes.IS_ZERO)
    beyond = Mask.of(drawn(blobs_of(clear, diagonal=False)[:1], kept.width, kept.height)).grown(reach)
    # The ball misses the hollows of a ragged outer wall, and they would add up to a way round.
    outside = beyond.spread(~Mask.of(_padded(walls, pad)), 1 + ceil(corridor / 3))
    return Mask.of(outside.plane().crop(Box(pad, pad, pad + walls.width, pad + walls.height)))


def _padded(plane: Plane, pad: int) -> Plane:
    width, sides = plane.width + 2 * pad, bytes(2 * pad)
    rows = sides.join(map(plane.row, range(plane.height)))
    return Plane(width, plane.height + 2 * pad, bytes(pad * width + pad) + rows + bytes(pad * width + pad))


def maze_pieces(sheet: Sheet, corridor: float) -> list[Blob]:
    """The pieces of ink that are the maze: not a frame, the table round the page, a caption or a speck.

    The measure of a piece is its shore: how much of it faces open floor.
    """
    walls, reach = sheet.walls, int(corridor / 4)
    ink = Mask.of(walls)
    facing = (ink & (~ink.grown(reach)).grown(reach + 1)).plane()
    shore = {piece: piece.count_in(facing) for piece in sheet.pieces if piece.box.extent > corridor}
    by_table = sheet.table.grown(1).plane()
    minor = _MINOR * sum(shore.values())

    def is_surrounding(piece: Blob) -> bool:
        box = piece.box
        is_table = box.touches_edge_of(walls.box) and piece.area > 2 * sheet.strokes.wall * shore[piece]
        is_plain = shore[piece] < _PLAIN * (box.width + box.height)
        if is_plain and (piece.count_in(by_table) or _is_frame(piece, walls)):
            return True
        return is_table and shore[piece] < minor

    dropped = set(filter(is_surrounding, shore))
    kept = [piece for piece in shore if piece not in dropped]
    if not kept:
        return sheet.pieces
    longest = max(shore[piece] for piece in kept)
    main = [piece for piece in kept if 10 * shore[piece] >= longest]
    # Beside a few long walls, small pieces are letters and arrows. Without them, they are the walls.
    is_whole = sum(shore[piece] for piece in main) > _WHOLE * sum(shore[piece] for piece in kept)
    box, smallest = around(piece.box for piece in main), 2 * corridor if is_whole else 0
    others = (piece for piece in sheet.pieces if piece.box.extent > smallest and box.meets(piece.box))
    return [piece for piece in dict.fromkeys([*main, *others]) if piece not in dropped]


def _is_frame(piece: Blob, picture: Plane) -> bool:
    """Whether the piece closes round much of the picture."""
    large = len(picture.data) / 3
    if piece.box.width * piece.box.height < large:
        return False
    rest = _padded(drawn([piece], picture.width, picture.height), 1).through(lanes.IS_ZERO)
    return any(hole.area > large for hole in blobs_of(rest, diagonal=False)[1:])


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
