"""A picture made ready for solving on its pixels: shrunk, evenly lit, thresholded and rid of specks.

Each cell takes its darkest pixel, so that no wall is lost.
"""

from math import ceil, sqrt
from typing import NamedTuple

from ..ink import tones
from ..ink.hollows import solid_walls
from ..raster.blobs import Blob, blobs_of, drawn
from ..raster.masks import Bitmap
from ..raster.planes import Plane
from ..raster.strokes import Strokes

_USUAL_CELLS = 1_000_000
_MOST_CELLS = 9_000_000
_NARROWEST = 5  # Cells across a corridor. Shrinking can take one from each side.

# Darkness from which a pixel might be wall, is read as wall, and is wall beyond doubt.
_FAINT, _WALL, _FIRM = 20, 36, 55
_SPECK, _STAIN = 0.7, 2  # Walls. Smaller ink, and smaller faint ink, is dust.


class InkMap(NamedTuple):
    factor: int
    """Pixels of the picture to a side of each pixel here."""
    faint: Bitmap
    walls: Plane
    firm: Bitmap
    pieces: list[Blob]
    strokes: Strokes
    hues: Plane | None


def thresholded(plane: Plane, hues: Plane | None, threshold: int) -> InkMap:
    """Walls are high in `plane`. A large picture is shrunk, but not so far that its corridors close."""
    usual, least = (ceil(sqrt(len(plane.data) / cells)) for cells in (_USUAL_CELLS, _MOST_CELLS))
    inks = _shrunk_by(usual, plane, hues, threshold)
    corridor = inks.strokes.corridor
    if usual > least and corridor < _NARROWEST:
        return _shrunk_by(max(least, int(usual * corridor / _NARROWEST)), plane, hues, threshold)
    return inks


def _shrunk_by(factor: int, plane: Plane, hues: Plane | None, threshold: int) -> InkMap:
    small, hues = tones.smoothed(plane.shrunk(factor)), hues and hues.shrunk(factor)
    is_drawing = tones.is_flat(small)
    dark, hues = solid_walls(small if is_drawing else tones.evenly_lit(small), hues)
    faint, ink, firm = (Bitmap.of(dark, tones.cut_for(threshold, cut)) for cut in (_FAINT, _WALL, _FIRM))
    if hues and not is_drawing:
        # A camera leaves a dark, dull rim round colour. Only ink that comes from afar is wall.
        rim = Bitmap.of(hues).grown(2)
        faint, ink = ((mask - rim).spread(mask, 3) for mask in (faint, ink))
    pieces = blobs_of(ink)
    longest = max((piece.box.extent for piece in pieces), default=0)
    wall = Strokes(drawn((piece for piece in pieces if 10 * piece.box.extent > longest), dark)).wall
    pieces = [piece for piece in pieces if piece.box.extent > _SPECK * wall]
    walls = drawn(pieces, dark)
    dust = drawn((blob for blob in blobs_of(faint) if blob.box.extent <= _STAIN * wall), dark)
    return InkMap(factor, faint - Bitmap.of(dust), walls, firm, pieces, Strokes(walls), hues)
