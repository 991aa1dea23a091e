"""Telling a maze from noise, print and ordinary photographs. A doubtful picture gets a note."""

from ...maze import MazeError
from ..ink.tones import INK, darkness
from ..raster.blobs import Blob, blobs_of, drawn
from ..raster.masks import Mask
from ..raster.planes import Box, Plane, around, at_least
from ..reading import Doubt
from .sheet import Sheet

NOT_A_MAZE = (
    "No maze was found in this picture: {}. If there is one, mark its four corners or a point on a wall."
)
UNLIKE_A_MAZE = Doubt(
    "This picture does not look like a maze. Compare the walls as read with it before you trust a route."
)

_CHEQUERED = 0.07  # About half as much as noise.
_IN_A_FEW_PIECES, _LEAST_FLOOR = 0.7, 6  # A share of the floor; square corridors.
_BLURRED = 0.2  # Corridors of faint ink along each edge.
_LONG_WALLS = 0.3  # Of the ink. Print has less in long pieces.
# Of the ink: haze is faint and far from any firm ink, and blots are thicker than a wall.
_HAZY, _BLOTCHY, _SOME_HAZE, _MANY_PIECES = 0.45, 0.35, 0.03, 15
_FILLED, _ONE_BLOT = 0.88, 0.6
_SHORE_OF_A_BLOT, _SHORE_OF_LINES = 2.2, 0.6  # Perimeters of the box. A maze has a longer shore.


def is_noise(ink: Plane) -> bool:
    """In noise, an eighth of all 2 by 2 squares are chequered. Walls hardly ever meet only at a corner."""
    sample = Mask.of(_middle(ink))
    changes = sample.bits ^ sample.bits >> 1
    chequered = changes & changes >> sample.width & (sample.bits ^ sample.bits >> sample.width)
    return chequered.bit_count() > _CHEQUERED * sample.width * sample.height


def is_in_pieces(floor: Plane, corridor: float) -> bool:
    """The floor of a maze is a few long stretches. Brickwork has many, and a plain shape a short one."""
    areas = sorted((blob.area for blob in blobs_of(floor, diagonal=False)), reverse=True)
    return sum(areas[:3]) <= _IN_A_FEW_PIECES * sum(areas) or areas[0] < _LEAST_FLOOR * corridor**2


def is_blurred(sheet: Sheet, outside: Mask) -> bool:
    """Whether the edges of the ink take up much of each corridor, as they do in clouds or gravel."""
    edges = len(sheet.faint - sheet.firm - outside)
    return edges > max(_BLURRED * sheet.strokes.corridor, 1) * len(Mask.of(sheet.walls).outline())


def _middle(plane: Plane) -> Plane:
    left, top = max(0, plane.width // 2 - 200), max(0, plane.height // 2 - 200)
    return plane.crop(Box(left, top, plane.width - left, plane.height - top))


def check_not_noise(plane: Plane) -> None:
    """A quick test, before any slow work is spent on millions of specks."""
    if is_noise(_middle(darkness(plane)).through(at_least(INK / 2))):
        raise MazeError(NOT_A_MAZE.format("it looks like noise"))


def fault_of(sheet: Sheet, pieces: list[Blob], is_marked: bool) -> str | None:
    """Why this is no maze."""
    if not pieces or not sheet.strokes.corridor:
        return "it has no corridors"
    box = around(piece.box for piece in pieces)
    long = [p for p in pieces if p.box.extent > box.extent / 6 or p.box.extent > 12 * sheet.strokes.corridor]
    long = [p for p in long if min(p.box.width, p.box.height) > 3 * sheet.strokes.wall]
    if sum(len(piece.runs) for piece in long) < _LONG_WALLS * sum(len(piece.runs) for piece in pieces):
        return "it has many small shapes, like print, and no long walls"
    ink = Mask.of(drawn(pieces, sheet.walls.width, sheet.walls.height).crop(box))
    faint, firm, table = (Mask.of(mask.plane().crop(box)) for mask in (sheet.faint, sheet.firm, sheet.table))
    stroke = int(sheet.strokes.wall) + 1
    blots = len(ink.shrunk(stroke).grown(stroke)) / len(ink)
    haze = len(faint - firm.grown(2 + stroke // 3)) / len(ink)
    is_grainy = sheet.strokes.corridor < 3 and len(ink - firm) > len(ink) / 20
    if (
        is_grainy
        or len(table) > box.width * box.height / 4
        or (len(pieces) > _MANY_PIECES and (haze > _HAZY or (blots > _BLOTCHY and haze > _SOME_HAZE)))
    ):
        return "it shows shades and patches, not lines on a plain floor"
    shore = len(ink.with_neighbours() - ink) / (2 * (box.width + box.height))
    is_one_shape = len(ink) > _FILLED * box.width * box.height or shore < (
        _SHORE_OF_A_BLOT if blots > _ONE_BLOT else _SHORE_OF_LINES
    )
    return "it shows one plain shape" if is_one_shape and not is_marked else None
