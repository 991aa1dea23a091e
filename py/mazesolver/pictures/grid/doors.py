"""The openings in the outer wall of a grid, and the cells that its marks stand for."""

from math import dist

from ... import lanes
from ...maze import Maze
from ..ink.marks import ColourMarks
from ..ink.tones import INK
from ..raster.blobs import Blob, spans_in
from ..raster.planes import Plane
from .sampling import Grid

_JUST_BEYOND = 0.75  # Blocks from the middle of a gap.


def gaps_in(border: bytes) -> list[range]:
    """Each opening, as places on the border. One that spans the first corner runs past the end."""
    turn = max(border.find(1), 0)
    is_open = (border[turn:] + border[:turn]).translate(lanes.IS_ZERO)
    return [range(start + turn, stop + turn) for start, stop in spans_in(is_open)]


def _border_cell(maze: Maze, place: int) -> int:
    """The second half of the border is the first, turned half round."""
    rows, cols = maze.rows, maze.cols
    side, along = divmod(place % (2 * (rows + cols)), rows + cols)
    cell = along if along < cols else maze.index(along - cols, cols - 1)
    return maze.size - 1 - cell if side else cell


def doors_of(grid: Grid, dark: Plane) -> list[int]:
    """A cell in each opening that goes right through the outer wall. A notch or a missing corner does not."""
    maze = grid.maze
    if 2 * grid.border.count(0) > len(grid.border):
        return []
    openings = [[_border_cell(maze, place) for place in gap] for gap in gaps_in(grid.border)]
    if maze.style == "walls":
        return [cells[len(cells) // 2] for cells in openings]

    def is_dark(row: float, col: float) -> bool:
        x, y = grid.lattice.projection(col + 0.5, row + 0.5)
        return dark.box.holds(x, y) and dark.row(int(y))[int(x)] > INK / 2

    def leads_through(cell: int) -> bool:
        row, col = maze.position(cell)
        # The step that leaves the maze here. A corner has two.
        down, right = row - min(max(row, 1), maze.rows - 2), col - min(max(col, 1), maze.cols - 2)
        if maze.cells[maze.index(row - down, col - right)] or (down and right):
            return False
        # An arrow may stand before a door, but a wall carries on to both sides of it.
        row_beyond, col_beyond = row + _JUST_BEYOND * down, col + _JUST_BEYOND * right
        return not all(is_dark(row_beyond + by * right, col_beyond + by * down) for by in (-1, 0, 1))

    leading = [list(filter(leads_through, cells)) for cells in openings]
    return [cells[len(cells) // 2] for cells in leading if cells]


def is_wall(patch: Blob, grid: Grid) -> bool:
    """Whether a patch of colour keeps out of the middles of the cells. In a doorway, it is still a mark."""
    (x, y), (across, down) = grid.lattice, grid.lattice.projection.inverse(*patch.box.centre)
    is_inside = 0.25 < across < x.cells - 0.25 and 0.25 < down < y.cells - 0.25
    if grid.maze.style != "walls" or not (grid.has_other_ink or is_inside):
        return False
    columns = (range(start, stop) for row, start, stop in patch.runs if y.is_mid_cell(row + 0.5))
    return 10 * sum(x.is_mid_cell(col + 0.5) for run in columns for col in run) < patch.area


def marked_cells(grid: Grid, marks: ColourMarks, doors: list[int]) -> list[int] | None:
    """A mark beside the maze, such as an arrow, means the door by it. None if a mark has no door near."""
    maze, back = grid.maze, grid.lattice.projection.inverse
    cells = []
    for blob in marks.ends:
        x, y = back(*blob.box.centre)
        row, col = min(max(int(y), 0), maze.rows - 1), min(max(int(x), 0), maze.cols - 1)
        cell = maze.index(row, col)
        if not (0 <= x <= maze.cols and 0 <= y <= maze.rows) or maze.is_solid(cell):
            near = [door for door in doors if dist(maze.position(door), (row, col)) < 2]
            if not near:
                return None
            cell = cell if cell in near else near[0]
        cells.append(cell)
    return cells
