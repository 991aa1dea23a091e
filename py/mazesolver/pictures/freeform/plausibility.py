"""Whether the walls that were read on pixels can be trusted without a look."""

from collections.abc import Iterator

from ..raster.blobs import blobs_of
from ..raster.masks import Bitmap
from ..raster.planes import Box, Plane
from ..reading import WallsInDoubt
from .thresholding import InkMap

UNLIKE_A_MAZE = WallsInDoubt("This picture does not look like a maze.")
_UNCLEAR = WallsInDoubt("Walls and floor are hard to tell apart in this picture.")

_CHEQUERED = 0.07  # About half as much as noise.
_IN_A_FEW_PIECES, _LEAST_FLOOR = 0.7, 3  # A share of the floor; square corridors.
_LONG_WALL = 0.15  # Of the picture. Print has little ink in pieces so long.
_HAZY = 0.05  # Of the walls.


def is_noise(ink: Plane) -> bool:
    """In noise, an eighth of all 2 by 2 squares are chequered. Walls hardly ever meet only at a corner."""
    left, top = max(0, ink.width // 2 - 200), max(0, ink.height // 2 - 200)
    sample = Bitmap.of(ink.crop(Box(left, top, ink.width - left, ink.height - top)))
    changes = sample.bits ^ sample.bits >> 1
    chequered = changes & changes >> sample.width & (sample.bits ^ sample.bits >> sample.width)
    return chequered.bit_count() > _CHEQUERED * sample.width * sample.height


def is_in_pieces(floor: Plane | Bitmap, corridor: float) -> bool:
    """The floor of a maze is a few long stretches. Brickwork has many, and a plain shape a short one."""
    areas = sorted((blob.area for blob in blobs_of(floor, diagonal=False)), reverse=True)
    return sum(areas[:3]) <= _IN_A_FEW_PIECES * sum(areas) or areas[0] < _LEAST_FLOOR * corridor**2


def doubts_about(inks: InkMap, outside: Bitmap) -> Iterator[str]:
    walls = Bitmap.of(inks.walls)
    long = [piece for piece in inks.pieces if piece.box.extent > _LONG_WALL * inks.walls.box.extent]
    is_like_print = sum(len(piece.runs) for piece in long) < sum(len(piece.runs) for piece in inks.pieces) / 3
    if is_like_print or is_in_pieces(~walls - outside, inks.strokes.corridor_or_guess):
        yield UNLIKE_A_MAZE
    # The edge of any wall is faint. Haze is faint ink further off: shadow, texture, glare or a pale wall.
    haze = inks.faint - inks.firm.grown(2) - outside
    if len(haze) > _HAZY * len(walls.outline() - outside.grown(1)):
        yield _UNCLEAR
