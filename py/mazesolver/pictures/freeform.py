"""Any picture that is not a grid becomes a block maze of its own pixels."""

from math import hypot

from ..maze import Maze, MazeError
from .blobs import Blob, drawn
from .ends import choose_ends
from .marks import find_marks
from .masks import Mask
from .outside import maze_pieces, openings, outside_of
from .planes import Box, Plane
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
    coloured = find_marks(sheet.hues, corridor)
    marks = coloured.without(lambda patch: _is_like_a_wall(patch, sheet))
    fault = fault_of(sheet, pieces, len(marks.ends) > 1)
    if fault and not trusted:
        raise MazeError(NOT_A_MAZE.format(fault))
    outside = outside_of(sheet.walls, own, corridor)
    is_odd = fault or is_blurred(sheet, outside) or is_in_pieces((~walls - outside).plane(), corridor)
    marked = [_cell_of(blob, sheet.walls) for blob in marks.ends]
    ends = choose_ends(marks, marked, openings(walls, outside, corridor) if len(marked) < 2 else [])
    # Any other patch of colour might hide a wall.
    used = marks.ends if set(marked) <= set(ends.cells) else []
    patches = drawn({mark.blob for mark in coloured.spots}.difference(used), width, height)
    lines = ("Coloured lines were read as floor. If they are walls, paint them in.",)
    return PictureReading(
        Maze(height, width, "blocks", sheet.walls.data, ends.start, ends.goals),
        f"Picture solved on its pixels; {ends.summary}",
        (0, 0, width * sheet.factor, height * sheet.factor),
        ((UNLIKE_A_MAZE,) if is_odd else ())
        + ends.notes
        + marks.warnings(corridor)
        + (lines if marks.has_lines else ()),
        terrain=terrain_of(sheet.faint | Mask.of(patches), walls, sheet.firm, outside, Mask.of(own)),
    )


def _is_like_a_wall(patch: Blob, sheet: Sheet) -> bool:
    """Whether a patch of colour is a stroke as thin as a wall, and long enough to bar a corridor."""
    length = hypot(patch.box.width, patch.box.height)
    is_thin = patch.area < length * min(1.3 * sheet.strokes.wall + 1, length / 5)
    return is_thin and length > 0.7 * sheet.strokes.corridor and _touches(patch, sheet.walls)


def _touches(patch: Blob, walls: Plane) -> bool:
    return any(
        1 in walls.rows_at(range(y - 2, y + 3)).crop(Box(max(0, a - 2), 0, min(b + 2, walls.width), 5)).data
        for y, a, b in (patch.runs[0], patch.runs[-1])
    )


def _cell_of(mark: Blob, walls: Plane) -> int:
    """The centre of a mark, which may be a ring; or if that is wall, the nearest part of it."""
    x, y = map(int, mark.box.centre)
    if walls.row(y)[x]:
        x, y = mark.middle_pixel()
    return y * walls.width + x
