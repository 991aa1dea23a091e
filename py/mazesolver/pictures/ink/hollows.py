"""Walls drawn as two lines, with floor between them that is no corridor."""

from ... import lanes
from ..raster.blobs import blobs_of, drawn, spans_in
from ..raster.masks import Bitmap
from ..raster.planes import Plane, at_least, highest
from ..raster.strokes import quantile, scanlines
from .tones import INK, darkness, without

_TO_INK = lanes.table(lambda flag: flag and INK)
_UNEVEN = 1.25  # A hollow may be so much wider than the usual one.
_ENOUGH_HOLLOWS = 40
_TAKING_TURNS = 0.6  # The share of hollows that a corridor must follow.
_ROOMY = 0.75  # Hollows from any wall. No place in a hollow is so far, even at a corner.
_LONG = 6  # Hollows.


def solid_walls(plane: Plane, hues: Plane | None) -> tuple[Plane, Plane | None]:
    """The darkness with hollow walls inked in, and the hues without any colour that filled them."""
    dark = darkness(without(plane, hues))
    lines = (line.translate(at_least(INK / 3)).strip(b"\0") for line in scanlines(dark, 24))
    spaces = [stop - start for line in lines for start, stop in spans_in(line.translate(lanes.IS_ZERO))]
    hollow = quantile(spaces, 0.3)
    narrow = [space <= _UNEVEN * hollow + 1 for space in spaces]
    # Along a line, hollows and corridors take turns. Plain corridors often lie side by side.
    if sum(narrow) < _ENOUGH_HOLLOWS or bytes(narrow).count(b"\1\0") < _TAKING_TURNS * sum(narrow):
        return dark, hues
    walls = Bitmap.of(dark, INK / 3)
    roomy = (~walls.grown(round(_ROOMY * hollow))).plane()
    hollows = [blob for blob in blobs_of(~walls, diagonal=False) if 100 * blob.count_in(roomy) < blob.area]
    # Two doors cut the walls in two. A single closed tube may as well be the corridors.
    if sum(blob.box.extent > _LONG * hollow for blob in hollows) < 2:
        return dark, hues
    fill = Bitmap.of(drawn(hollows, dark)).grown(1).plane()
    return dark.with_data(highest([dark.data, fill.data.translate(_TO_INK)])), hues and without(hues, fill)
