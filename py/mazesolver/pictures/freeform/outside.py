"""Where the maze stops and its margin begins, and the openings between the two."""

from heapq import nlargest
from math import ceil
from operator import attrgetter

from ... import lanes
from ..raster.blobs import Blob, blobs_of, drawn
from ..raster.masks import Bitmap
from ..raster.planes import Box, Plane, around
from .thresholding import InkMap

_AREA = attrgetter("area")
_CLOSING_RADIUS = 1.3  # Corridors. A disc of this radius is too large for any door.
_PLAIN = 4.4  # Times a piece's width and height. The two sides of a bare frame come to 4.
_WHOLE = 0.7  # Of all the perimeter.


def outside_of(walls: Plane, own: Plane, corridor: float) -> Bitmap:
    """The floor that joins the edge of the picture once a morphological closing has shut every door."""
    reach = ceil(_CLOSING_RADIUS * corridor) + 1
    pad = reach + 1
    kept = _padded(own, pad)
    ink = Bitmap.of(kept)
    edges = ink.outline().plane()
    body = max(blobs_of(ink.grown(reach)), key=lambda blob: blob.count_in(edges), default=None)
    clear = drawn([body] if body else [], kept).through(lanes.IS_ZERO)
    margin = blobs_of(clear, diagonal=False)[:1]  # The first holds the top left pixel, which is padding.
    beyond = Bitmap.of(drawn(margin, kept)).grown(reach)
    # The closing fills the hollows of a ragged outer wall, and they would add up to a way round.
    outside = beyond.spread(~Bitmap.of(_padded(walls, pad)), 1 + ceil(corridor / 3))
    return Bitmap.of(outside.plane().crop(Box(pad, pad, pad + walls.width, pad + walls.height)))


def _padded(plane: Plane, pad: int) -> Plane:
    return plane.placed(pad, pad, plane.width + 2 * pad, plane.height + 2 * pad)


def maze_pieces(inks: InkMap, corridor: float) -> list[Blob]:
    """The pieces of ink that are the maze: not a frame, a caption or a speck.

    The measure of a piece is its perimeter: how much of it faces open floor.
    """
    walls, reach = inks.walls, int(corridor / 4)
    ink = Bitmap.of(walls)
    facing = (ink & (~ink.grown(reach)).grown(reach + 1)).plane()
    perimeter = {piece: piece.count_in(facing) for piece in inks.pieces if piece.box.extent > corridor}
    dropped = {piece for piece in perimeter if _is_frame(piece, perimeter[piece], walls)}
    kept = [piece for piece in perimeter if piece not in dropped]
    if not kept:
        return inks.pieces
    longest = max(perimeter[piece] for piece in kept)
    main = [piece for piece in kept if 10 * perimeter[piece] >= longest]
    # Beside a few long walls, small pieces are letters and arrows. Without them, they are the walls.
    is_whole = sum(perimeter[piece] for piece in main) > _WHOLE * sum(perimeter[piece] for piece in kept)
    box, smallest = around(piece.box for piece in main), 2 * corridor if is_whole else 0
    others = (piece for piece in inks.pieces if piece.box.extent > smallest and box.meets(piece.box))
    return [piece for piece in dict.fromkeys([*main, *others]) if piece not in dropped]


def _is_frame(piece: Blob, perimeter: int, picture: Plane) -> bool:
    """Whether the piece is a bare line that closes round much of the picture."""
    large, box = len(picture.data) / 3, piece.box
    if box.width * box.height < large or perimeter >= _PLAIN * (box.width + box.height):
        return False
    rest = _padded(drawn([piece], picture), 1).through(lanes.IS_ZERO)
    return any(hole.area > large for hole in blobs_of(rest, diagonal=False)[1:])


def openings(walls: Bitmap, outside: Bitmap, corridor: float) -> list[int]:
    """A pixel in each place where the largest stretch of roomy floor meets the outside."""
    roomy = ~walls.grown(int(corridor / 6))
    floor = nlargest(1, blobs_of(roomy - outside, diagonal=False), key=_AREA)
    contact = Bitmap.of(drawn(floor, walls)) & outside.with_neighbours()
    doors = blobs_of(contact.spread(~walls, ceil(corridor / 3)))[:3]  # Three are already too many for ends.
    sills = (max(blobs_of(Bitmap.of(drawn([door], walls)) & contact), key=_AREA) for door in doors)
    return [y * walls.width + x for x, y in map(Blob.middle_pixel, sills)]
