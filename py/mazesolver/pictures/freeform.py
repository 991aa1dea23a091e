"""Any picture that is not a grid becomes a block maze of its own pixels."""

from ..maze import Maze
from .blobs import Blob, drawn
from .ends import choose_ends
from .marks import find_marks
from .masks import Mask
from .outside import maze_pieces, openings, outside_of
from .planes import Plane
from .plausibility import check_is_maze, check_not_noise
from .reading import PictureReading
from .sheet import sheet_of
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
    if not trusted:
        check_is_maze(sheet, pieces, len(marks.ends) > 1)
    outside = outside_of(sheet.walls, own, corridor)
    marked = [_cell_of(blob, sheet.walls) for blob in marks.ends]
    ends = choose_ends(marks, marked, openings(walls, outside, corridor) if len(marked) < 2 else [])
    # Any other patch of colour might hide a wall.
    patches = drawn({mark.blob for mark in marks.spots}.difference(marks.ends), width, height)
    lines = ("Coloured lines were read as floor. If they are walls, paint them in.",)
    return PictureReading(
        Maze(height, width, "blocks", sheet.walls.data, ends.start, ends.goals),
        f"Picture solved on its pixels; {ends.summary}",
        (0, 0, width * sheet.factor, height * sheet.factor),
        ends.notes + marks.warnings(corridor) + (lines if marks.has_lines else ()),
        terrain=terrain_of(sheet.faint | Mask.of(patches), walls, sheet.firm, outside, Mask.of(own)),
    )


def _cell_of(mark: Blob, walls: Plane) -> int:
    """The centre of a mark, which may be a ring; or if that is wall, the nearest part of it."""
    x, y = map(int, mark.box.centre)
    if walls.row(y)[x]:
        x, y = mark.middle_pixel()
    return y * walls.width + x
