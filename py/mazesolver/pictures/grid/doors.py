"""The openings in the outer wall of a grid, and the cells that its marks stand for."""

import re

from ...maze import Maze
from ..ink.marks import Marks
from ..raster.blobs import Blob
from .sampling import Grid

_GAP = re.compile(rb"\0+")


def gaps_in(border: bytes) -> list[range]:
    """Each opening, as places on the border. One that spans the first corner runs past the end."""
    turn = max(border.find(1), 0)
    return [
        range(gap.start() + turn, gap.end() + turn) for gap in _GAP.finditer(border[turn:] + border[:turn])
    ]


def _border_cell(maze: Maze, place: int) -> int:
    rows, cols = maze.rows, maze.cols
    side, along = divmod(place % (2 * (rows + cols)), rows + cols)
    cell = along if along < cols else maze.index(along - cols, cols - 1)
    return maze.size - 1 - cell if side else cell


def doors_of(grid: Grid) -> list[int]:
    """A cell in each opening that leads somewhere. A missing corner block does not."""
    maze = grid.maze
    if 2 * grid.border.count(0) > len(grid.border):
        return []
    openings = [[_border_cell(maze, place) for place in gap] for gap in gaps_in(grid.border)]
    if maze.style == "walls":
        return [cells[len(cells) // 2] for cells in openings]

    def leads_in(cell: int) -> bool:
        row, col = maze.position(cell)
        inner = maze.index(min(max(row, 1), maze.rows - 2), min(max(col, 1), maze.cols - 2))
        return not maze.cells[inner] and (0 < row < maze.rows - 1 or 0 < col < maze.cols - 1)

    leading = [list(filter(leads_in, cells)) for cells in openings]
    return [cells[len(cells) // 2] for cells in leading if cells]


def is_wall(patch: Blob, grid: Grid) -> bool:
    """Whether a patch of colour keeps out of the middles of the cells. In a doorway, it is still a mark."""
    (x, y), (across, down) = grid.lattice, patch.box.centre
    if grid.maze.style != "walls" or not (grid.has_other_ink or (x.is_within(across) and y.is_within(down))):
        return False
    columns = (range(start, stop) for row, start, stop in patch.runs if not y.is_near_line(row + 0.5))
    return 10 * sum(not x.is_near_line(col + 0.5) for run in columns for col in run) < patch.area


def marked_cells(grid: Grid, marks: Marks, doors: list[int]) -> list[int] | None:
    """A mark beside the maze, such as an arrow, means the door by it. With no door near, it is no end."""
    maze, back = grid.maze, grid.lattice.projection.inverse()
    cells = []
    for blob in marks.ends:
        x, y = back(*blob.box.centre)
        row, col = min(max(int(y), 0), maze.rows - 1), min(max(int(x), 0), maze.cols - 1)
        cell = maze.index(row, col)
        if not (0 <= x <= maze.cols and 0 <= y <= maze.rows) or maze.is_solid(cell):
            near = [
                door for door in doors if max(abs(door // maze.cols - row), abs(door % maze.cols - col)) <= 2
            ]
            if not near:
                return None
            cell = cell if cell in near else near[0]
        cells.append(cell)
    return cells
