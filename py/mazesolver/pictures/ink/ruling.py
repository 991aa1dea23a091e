"""The ruling of lined or squared paper: pale lines that carry on beyond the drawing, as no wall does."""

from itertools import compress

from ... import lanes
from ..raster.blobs import blobs_of
from ..raster.masks import Mask
from ..raster.planes import Box, Plane, around, at_least
from ..raster.strokes import quantile, scanlines
from .palette import BLUE, GREEN, NEUTRAL, RED, YELLOW

_PALE, _PEN = 0.12, 0.55  # Of the darkest ink: ruling lies between the two.
_FRINGE = 2  # Pixels. The blurred edge of a pen's line is pale too.
_RULED = 0.005  # Of the picture: less pale ink than this is no ruling.
_ACROSS = 0.9  # Of the picture: ruling reaches at least so far.
_SAMPLE_STEP = 7


def without_ruling(plane: Plane, hues: Plane | None) -> tuple[Plane, Plane | None]:
    """Walls are high in `plane`, which is evenly lit."""
    sample = b"".join(scanlines(plane, 24))
    paper, darkest = quantile(sample, 0.3), quantile(sample, 0.998)
    pen, marked = (plane.through(at_least(paper + share * (darkest - paper))) for share in (_PEN, _PALE))
    pale, least = Mask.of(marked) - Mask.of(pen).grown(_FRINGE), _RULED * len(plane.data)
    common = [hue for hue in (RED, YELLOW, GREEN, BLUE) if hues and hues.data.count(hue) > least]
    if (len(pale) < least and not common) or darkest == paper:
        return plane, hues
    pieces = blobs_of(pen)
    longest = max(piece.box.extent for piece in pieces)
    drawing = around(piece.box for piece in pieces if 3 * piece.box.extent > longest)
    if len(pale) >= least and _carries_on(lines := pale.plane(), drawing):
        level = quantile(list(compress(plane.data[::_SAMPLE_STEP], lines.data[::_SAMPLE_STEP])), 0.95)
        plane = plane.through(lanes.table(lambda value: max(value, level)))
    ruled = [hue for hue in common if hues and _carries_on(hues.through(lanes.table(hue.__eq__)), drawing)]
    return plane, hues and hues.through(lanes.table(lambda hue: NEUTRAL if hue in ruled else hue))


def _carries_on(lines: Plane, drawing: Box) -> bool:
    """Whether the lines cross the picture, and are at least half as dense beyond the drawing as within it."""
    reach, within = lines.bounds(), lines.crop(drawing).data
    if reach is None or max(reach.width / lines.width, reach.height / lines.height) < _ACROSS:
        return False
    beyond, margin = lines.data.count(1) - within.count(1), len(lines.data) - len(within)
    is_large = 4 * min(drawing.width, drawing.height) > min(lines.width, lines.height)
    return is_large and 2 * beyond * len(within) > within.count(1) * margin
