"""Telling a maze from noise, print and ordinary photographs. A doubtful picture gets a note."""

from ..maze import MazeError
from .blobs import Blob, blobs_of, drawn
from .masks import Mask
from .planes import Box, Plane, around, at_least
from .sheet import Sheet
from .tones import INK, darkness

NOT_A_MAZE = "No maze was found in this picture: {}. Use a sharp picture, cropped to the maze."
UNLIKE_A_MAZE = (
    "This picture does not look like a maze. Compare the walls as read with it before you trust a route."
)


def is_noise(ink: Plane) -> bool:
    """In noise, an eighth of all 2 by 2 squares are chequered. Walls hardly ever meet only at a corner."""
    sample = Mask.of(_middle(ink))
    changes = sample.bits ^ sample.bits >> 1
    chequered = changes & changes >> sample.width & (sample.bits ^ sample.bits >> sample.width)
    return chequered.bit_count() > 0.07 * sample.width * sample.height


def is_in_pieces(floor: Plane, corridor: float) -> bool:
    """The floor of a maze is a few long stretches. Brickwork has many, and a plain shape a short one."""
    areas = sorted((blob.area for blob in blobs_of(floor, diagonal=False)), reverse=True)
    return sum(areas[:3]) <= 0.7 * sum(areas) or areas[0] < 6 * corridor**2


def is_blurred(sheet: Sheet, outside: Mask) -> bool:
    """Whether the edges of the ink take up much of each corridor, as they do in clouds or gravel."""
    edges = len(sheet.faint - sheet.firm - outside)
    return edges > max(0.2 * sheet.strokes.corridor, 1) * len(Mask.of(sheet.walls).outline())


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
    if sum(len(piece.runs) for piece in long) < 0.3 * sum(len(piece.runs) for piece in pieces):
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
        or (len(pieces) > 15 and (haze > 0.45 or (blots > 0.35 and haze > 0.03)))
    ):
        return "it shows shades and patches, not lines on a plain floor"
    shore = len(ink.with_neighbours() - ink) / (2 * (box.width + box.height))
    is_one_shape = len(ink) > 0.88 * box.width * box.height or shore < (2.2 if blots > 0.6 else 0.6)
    return "it shows one plain shape" if is_one_shape and not is_marked else None
