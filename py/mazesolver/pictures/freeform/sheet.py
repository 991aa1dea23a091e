"""A picture made ready for solving on its pixels: shrunk, evenly lit, thresholded and rid of specks."""

from math import ceil, sqrt
from typing import NamedTuple

from ..ink import tones
from ..ink.hollows import solid_walls
from ..ink.ruling import without_ruling
from ..raster.blobs import Blob, blobs_of, drawn
from ..raster.masks import Mask
from ..raster.planes import Plane, at_least
from ..raster.strokes import Strokes

_USUAL_CELLS = 1_000_000
_MOST_CELLS = 9_000_000
_NARROWEST = 5  # Cells across a corridor. Shrinking can take one from each side.

# Darkness from which a pixel might be wall, is read as wall, and is wall beyond doubt.
_FAINT, _WALL, _FIRM = 20, 36, 55
_SPECK, _STAIN = 0.7, 2  # Walls. Smaller ink, and smaller faint ink, is dust.
_LARGEST_TABLE = 0.8  # Of the picture. More grain than this is the maze itself.


class Sheet(NamedTuple):
    factor: int
    """Pixels of the picture to a side of each pixel here."""
    faint: Mask
    walls: Plane
    firm: Mask
    table: Mask
    """What the page lies on. It is among the walls, but not the pieces."""
    pieces: list[Blob]
    strokes: Strokes
    hues: Plane | None


def sheet_of(plane: Plane, hues: Plane | None, threshold: int) -> Sheet:
    """Walls are high in `plane`. A large picture is shrunk, but not so far that its corridors close."""
    usual, least = (ceil(sqrt(len(plane.data) / cells)) for cells in (_USUAL_CELLS, _MOST_CELLS))
    sheet = _at(usual, plane, hues, threshold)
    corridor = sheet.strokes.corridor
    if usual > least and corridor < _NARROWEST:
        return _at(max(least, int(usual * corridor / _NARROWEST)), plane, hues, threshold)
    return sheet


def _at(factor: int, plane: Plane, hues: Plane | None, threshold: int) -> Sheet:
    small, hues = tones.smoothed(plane.shrunk(factor)), hues and hues.shrunk(factor)
    dark, hues = solid_walls(
        *without_ruling(small if tones.is_flat(small) else tones.evenly_lit(small), hues)
    )
    faint, ink, firm = (
        Mask.of(dark.through(at_least(tones.cut_for(threshold, cut)))) for cut in (_FAINT, _WALL, _FIRM)
    )
    table = ink - ink
    if not tones.is_flat(small):
        table = _grain_at_edge(ink.outline())
        if hues:  # A camera leaves a dark, dull rim round colour. Only ink that comes from afar is wall.
            rim = Mask.of(hues).grown(2)
            faint, ink = ((mask - rim).spread(mask, 3) for mask in (faint, ink))
    size = dark.width, dark.height
    pieces = blobs_of((ink - table).plane())
    longest = max((piece.box.extent for piece in pieces), default=0)
    wall = Strokes.of(drawn((piece for piece in pieces if 10 * piece.box.extent > longest), *size)).wall
    pieces = [piece for piece in pieces if piece.box.extent > _SPECK * wall]
    walls = drawn(pieces, *size)
    stains = drawn(
        (blob for blob in blobs_of((faint - table).plane()) if blob.box.extent > _STAIN * wall), *size
    )
    solid = (Mask.of(walls) | table).plane()
    return Sheet(factor, Mask.of(stains), solid, firm | table, table, pieces, Strokes.of(walls), hues)


def _grain_at_edge(edges: Mask) -> Mask:
    """The cloth or wood that the page lies on. Its fine detail would swamp every measure of the maze."""
    reach = max(edges.width, edges.height) // 60
    gap = 1 + reach // 8
    grain = edges.grown(gap).shrunk(gap + reach).grown(reach + 2 * gap).plane()
    patches = (blob for blob in blobs_of(grain) if blob.box.touches_edge_of(grain.box))
    table = Mask.of(drawn(patches, grain.width, grain.height))
    return table if len(table) < _LARGEST_TABLE * len(grain.data) and edges - table else table - table
