"""Any picture that is not a grid becomes a block maze of its own pixels, shrunk to a workable size."""

from math import ceil, sqrt

from ..maze import Maze
from . import tones
from .blobs import Blob, blobs_of, drawn
from .ends import choose_ends
from .marks import find_marks
from .masks import Mask
from .outside import openings, outside_of
from .planes import Plane, at_least
from .reading import PictureReading
from .strokes import Strokes
from .terrain import terrain_of

_USUAL_CELLS = 1_000_000
_MOST_CELLS = 9_000_000
_NARROWEST = 6  # Cells across a corridor. Shrinking can take one from each side.

# Darkness from which a pixel might be wall, is read as wall, and is wall beyond doubt.
_FAINT, _WALL, _FIRM = 20, 36, 55


def _shrunk(plane: Plane, hues: Plane | None, factor: int) -> tuple[Plane, Plane | None]:
    small_hues = hues and hues.shrunk(factor)
    return tones.darkness(tones.without(tones.evenly_lit(plane.shrunk(factor)), small_hues)), small_hues


def _factor(plane: Plane) -> int:
    """Shrink a large picture, but not so far that its corridors close."""
    usual, least = (ceil(sqrt(len(plane.data) / cells)) for cells in (_USUAL_CELLS, _MOST_CELLS))
    if usual == 1:
        return 1
    corridor = Strokes.of(tones.darkness(plane).through(at_least(tones.INK / 2))).corridor
    return max(least, min(usual, int(corridor / _NARROWEST)))


def read_pixels(plane: Plane, hues: Plane | None, threshold: int, trusted: bool) -> PictureReading:
    """Walls are high in `plane`. Unless it is `trusted` to show a maze, it is refused if it does not."""
    factor = _factor(plane)
    dark, hues = _shrunk(plane, hues, factor)
    faint, walls, firm = (
        dark.through(at_least(tones.cut_for(threshold, cut))) for cut in (_FAINT, _WALL, _FIRM)
    )
    pieces = blobs_of(walls)
    corridor = corridor_of(walls, pieces)
    marks = find_marks(hues, corridor)
    outside = outside_of(walls, pieces, corridor)
    marked = [_cell_of(blob, walls) for blob in marks.ends]
    gaps = openings(Mask.of(walls), outside, corridor) if len(marked) < 2 else []
    ends = choose_ends(marks, marked, gaps)
    patches = drawn(
        (mark.blob for mark in marks.spots if mark.blob not in marks.ends), dark.width, dark.height
    )
    notes = ends.notes
    if marks.has_lines:
        notes += ("Coloured lines were read as floor. If they are walls, paint them in.",)
    return PictureReading(
        Maze(dark.height, dark.width, "blocks", walls.data, ends.start, ends.goals),
        f"Picture solved on its pixels; {ends.summary}",
        (0, 0, dark.width * factor, dark.height * factor),
        notes,
        terrain=terrain_of(Mask.of(faint) | Mask.of(patches), Mask.of(walls), Mask.of(firm), outside),
    )


def corridor_of(walls: Plane, pieces: list[Blob]) -> float:
    return Strokes.of(walls).corridor or walls.box.extent / 10


def _cell_of(mark: Blob, walls: Plane) -> int:
    """The centre of a mark, which may be a ring; or if that is wall, the nearest part of it."""
    x, y = map(int, mark.box.centre)
    if walls.row(y)[x]:
        x, y = mark.middle_pixel()
    return y * walls.width + x
