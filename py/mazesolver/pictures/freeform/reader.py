"""Any picture that is not a grid becomes a block maze of its own pixels."""

from math import hypot

from ...maze import Maze, MazeError
from ..ink.ends import central_room, choose_ends
from ..ink.marks import find_marks
from ..raster.blobs import Blob, drawn
from ..raster.masks import Mask
from ..raster.planes import Box, Plane
from ..raster.projection import Projection, corners_of
from ..raster.strokes import Strokes
from ..reading import Doubt, PictureReading
from .outside import maze_pieces, openings, outside_of
from .plausibility import NOT_A_MAZE, UNLIKE_A_MAZE, check_not_noise, fault_of, is_blurred, is_in_pieces
from .sheet import Sheet, sheet_of
from .terrain import terrain_of

_AS_THIN = 1.3  # Walls.
_BARS_THE_WAY = 0.7  # Corridors.


def read_pixels(plane: Plane, hues: Plane | None, threshold: int, trusted: bool) -> PictureReading:
    """Walls are high in `plane`. Unless it is `trusted` to show a maze, it is refused if it does not."""
    if not trusted:
        check_not_noise(plane)
    sheet = sheet_of(plane, hues, threshold)
    walls, width, height = Mask.of(sheet.walls), sheet.walls.width, sheet.walls.height
    pieces = maze_pieces(sheet, sheet.strokes.corridor_or_guess)
    own = drawn(pieces, width, height)
    sheet = sheet._replace(strokes=Strokes.of(own))
    corridor = sheet.strokes.corridor_or_guess
    marks = find_marks(sheet.hues, corridor)
    fault = fault_of(sheet, pieces, len(marks.ends) > 1)
    if fault and not trusted:
        raise MazeError(NOT_A_MAZE.format(fault))
    outside = outside_of(sheet.walls, own, corridor)
    is_odd = fault or is_blurred(sheet, outside) or is_in_pieces((~walls - outside).plane(), corridor)
    marked = [_cell_of(blob, sheet.walls) for blob in marks.ends]
    gaps, box = openings(walls, outside, corridor) if len(marked) < 2 else [], own.bounds() or own.box
    ends = choose_ends(marks, marked, gaps, lambda: central_room(~(walls | outside), box, corridor))
    # Any other patch of colour might hide a wall.
    used = marks.ends if set(marked) <= set(ends.cells) else []
    patches = drawn({mark.blob for mark in marks.spots}.difference(used), width, height)
    notes: list[str] = [UNLIKE_A_MAZE] if is_odd else []
    notes += ends.notes + marks.warnings(corridor)
    if marks.lines:
        notes.append("Coloured lines were read as floor. If they are walls, paint them in.")
    if any(_is_like_a_wall(mark, sheet) for mark in used):
        notes.append(Doubt("A thin coloured stroke was taken for an end. If it is a wall, paint it in."))
    return PictureReading(
        Maze(height, width, "blocks", sheet.walls.data, ends.start, ends.goals),
        f"Picture solved on its pixels; {ends.summary}",
        Projection.scaling(sheet.factor, sheet.factor),
        tuple(notes),
        terrain=terrain_of(
            sheet.faint | Mask.of(patches),
            walls,
            sheet.firm,
            outside,
            Mask.of(own),
            Mask.of(drawn(marks.lines, width, height)),
        ),
        corridor=corridor,
        outline=tuple(corners_of(*(sheet.factor * edge for edge in box))),
    )


def clear_floor(reading: PictureReading) -> int:
    """A cell near the middle that is as far as can be from any wall."""
    maze = reading.maze
    plane = Plane(maze.cols, maze.rows, maze.cells)
    box = Box(maze.cols // 4, maze.rows // 4, maze.cols - maze.cols // 4, maze.rows - maze.rows // 4)
    core, _ = (~Mask.of(plane.crop(box))).core()
    row, col = divmod(core.first() if core else 0, box.width)
    return maze.index(box.top + row, box.left + col)


def _is_like_a_wall(patch: Blob, sheet: Sheet) -> bool:
    """Whether a patch of colour is a stroke as thin as a wall, and long enough to bar a corridor."""
    length = hypot(patch.box.width, patch.box.height)
    is_thin = patch.area < length * min(_AS_THIN * sheet.strokes.wall + 1, length / 5)
    return is_thin and length > _BARS_THE_WAY * sheet.strokes.corridor


def _cell_of(mark: Blob, walls: Plane) -> int:
    """The centre of a mark, which may be a ring; or if that is wall, the nearest part of it."""
    x, y = map(int, mark.box.centre)
    if walls.row(y)[x]:
        x, y = mark.middle_pixel()
    return y * walls.width + x
