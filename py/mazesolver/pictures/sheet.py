"""A picture made ready for solving on its pixels: shrunk, evenly lit, thresholded and rid of specks."""

from math import ceil, sqrt
from typing import NamedTuple

from . import tones
from .blobs import Blob, blobs_of, drawn
from .masks import Mask
from .planes import Plane, at_least
from .strokes import Strokes

_USUAL_CELLS = 1_000_000
_MOST_CELLS = 9_000_000
_NARROWEST = 5  # Cells across a corridor. Shrinking can take one from each side.

# Darkness from which a pixel might be wall, is read as wall, and is wall beyond doubt.
_FAINT, _WALL, _FIRM = 20, 36, 55


class Sheet(NamedTuple):
    factor: int
    """Pixels of the picture to a side of each pixel here."""
    faint: Mask
    walls: Plane
    firm: Mask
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
    hues = hues and hues.shrunk(factor)
    dark = tones.darkness(tones.without(tones.evenly_lit(plane.shrunk(factor)), hues))
    faint, walls, firm = (
        dark.through(at_least(tones.cut_for(threshold, cut))) for cut in (_FAINT, _WALL, _FIRM)
    )
    pieces = blobs_of(walls)
    longest = max((piece.box.extent for piece in pieces), default=0)
    wall = Strokes.of(drawn((p for p in pieces if 10 * p.box.extent > longest), dark.width, dark.height)).wall
    pieces = [piece for piece in pieces if piece.box.extent > 0.7 * wall]
    walls = drawn(pieces, dark.width, dark.height)
    stains = (blob for blob in blobs_of(faint) if blob.box.extent > 2 * wall)
    faint = drawn(stains, dark.width, dark.height)
    return Sheet(factor, Mask.of(faint), walls, Mask.of(firm), pieces, Strokes.of(walls), hues)
