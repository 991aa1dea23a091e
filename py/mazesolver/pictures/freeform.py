"""Any picture that is not a grid becomes a block maze of its own pixels."""

from math import hypot

from ..maze import Maze, MazeError
from .blobs import Blob, drawn
from .ends import choose_ends
from .marks import find_marks
from .masks import Mask
from .outside import maze_pieces, openings, outside_of
from .planes import Plane
from .plausibility import NOT_A_MAZE, UNLIKE_A_MAZE, check_not_noise, fault_of, is_blurred, is_in_pieces
from .reading import PictureReading
from .sheet import Sheet, sheet_of
from .strokes import Strokes
from .terrain import terrain_of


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
    ends = choose_ends(marks, marked, openings(walls, outside, corridor) if len(marked) < 2 else [])
    # Any other patch of colour might hide a wall.
    used = marks.ends if set(marked) <= set(ends.cells) else []
    patches = drawn({mark.blob for mark in marks.spots}.difference(used), width, height)
    notes = [UNLIKE_A_MAZE] if is_odd else []
    notes += ends.notes + marks.warnings(corridor)
    if marks.has_lines:
        notes.append("Coloured lines were read as floor. If they are walls, paint them in.")
    if any(_is_like_a_wall(mark, sheet) for mark in used):
        notes.append("A thin coloured stroke was taken for an end. If it is a wall, paint it in.")
    return PictureReading(
        Maze(height, width, "blocks", sheet.walls.data, ends.start, ends.goals),
        f"Picture solved on its pixels; {ends.summary}",
        (0, 0, width * sheet.factor, height * sheet.factor),
        tuple(notes),
        terrain=terrain_of(sheet.faint | Mask.of(patches), walls, sheet.firm, outside, Mask.of(own)),
    )


def _is_like_a_wall(patch: Blob, sheet: Sheet) -> bool:
    """Whether a patch of colour is a stroke as thin as a wall, and long enough to bar a corridor."""
    length = hypot(patch.box.width, patch.box.height)
    is_thin = patch.area < length * min(1.3 * sheet.strokes.wall + 1, length / 5)
    return is_thin and length > 0.7 * sheet.strokes.corridor


def _cell_of(mark: Blob, walls: Plane) -> int:
    """The centre of a mark, which may be a ring; or if that is wall, the nearest part of it."""
    x, y = map(int, mark.box.centre)
    if walls.row(y)[x]:
        x, y = mark.middle_pixel()
    return y * walls.width + x
