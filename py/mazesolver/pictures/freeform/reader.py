"""Any picture that is not a grid becomes a block maze of its own pixels."""

from dataclasses import replace
from math import hypot

from ...maze import Maze
from ..ink.ends import central_room, with_ends
from ..ink.marks import find_marks
from ..raster.blobs import Blob, drawn
from ..raster.masks import Bitmap
from ..raster.planes import Box, Plane
from ..raster.projection import Projection, corners_of
from ..raster.strokes import Strokes
from ..reading import PictureReading, WallsInDoubt
from ..terrain import terrain_of
from .outside import maze_pieces, openings, outside_of
from .plausibility import doubts_about
from .thresholding import thresholded

_AS_THIN = 1.3  # Walls.
_BARS_THE_WAY = 0.7  # Corridors.
_SLIP = 0.03  # Of the picture: the user's corners may leave so wide a strip of the margin within them.


def read_pixels(plane: Plane, hues: Plane | None, threshold: int, bounds: Box | None) -> PictureReading:
    """Walls are high in `plane`. `bounds` is where the user's corners are in it."""
    inks = thresholded(plane, hues, threshold)
    walls = Bitmap.of(inks.walls)
    own = drawn(maze_pieces(inks, inks.strokes.corridor_or_guess), walls)
    inks = inks._replace(strokes=Strokes(own))
    corridor = inks.strokes.corridor_or_guess
    marks = find_marks(inks.hues, corridor)
    outside = outside_of(inks.walls, own, corridor)
    marked = [_cell_of(blob, inks.walls) for blob in marks.ends]
    gaps = openings(walls, outside, corridor) if len(marked) < 2 else []
    box = own.bounds() or own.box
    maze = Maze(walls.height, walls.width, "blocks", inks.walls.data)
    maze, where = with_ends(maze, marked, gaps, lambda: central_room(~(walls | outside), box, corridor))
    # Any other colour might be a wall, or hide one.
    used = marks.ends if set(marked) <= {maze.start, *maze.goals} else []
    coloured = Bitmap.of(drawn({*marks.spots, *marks.lines}.difference(used), walls))
    within = walls.rectangle(box)
    if bounds:
        within = walls.rectangle(Box(*(edge // inks.factor for edge in bounds)))
        within = within.shrunk(round(_SLIP * own.box.extent))
    notes = (*doubts_about(inks, outside), *marks.doubts(corridor))
    if any(_is_like_a_wall(mark, inks.strokes) for mark in used):
        notes += (WallsInDoubt("A thin coloured stroke was taken for an end, and may be a wall."),)
    summary, scaling = f"Picture solved on its pixels; {where}", Projection.scaling(inks.factor, inks.factor)
    terrain = terrain_of(inks.faint | coloured, walls, inks.firm, outside, Bitmap.of(own), outside - within)
    reading = PictureReading(maze, summary, scaling, notes, terrain=terrain, corridor=corridor)
    return replace(reading, outline=tuple(scaling(*corner) for corner in corners_of(*box)))


def _is_like_a_wall(patch: Blob, strokes: Strokes) -> bool:
    """Whether a patch of colour is as thin as a wall, and long enough to bar a corridor."""
    length = hypot(patch.box.width, patch.box.height)
    is_thin = patch.area < length * min(_AS_THIN * strokes.wall + 1, length / 5)
    return is_thin and length > _BARS_THE_WAY * strokes.corridor


def _cell_of(mark: Blob, walls: Plane) -> int:
    """The centre of a mark, which may be a ring; or if that is wall, the nearest part of it."""
    x, y = map(int, mark.box.centre)
    if walls.row(y)[x]:
        x, y = mark.middle_pixel()
    return y * walls.width + x
