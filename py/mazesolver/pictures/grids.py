"""Pictures of grids: find the maze among margins and captions, try lattices on it, and place its ends."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..maze import Maze
from .blobs import blobs_of
from .ends import choose_ends
from .lattice import block_lattices, pixel_lattice, wall_lattices
from .marks import Marks, find_marks
from .planes import Box, Plane, around, at_least
from .plausibility import is_noise
from .reading import PictureReading, position_in
from .sampling import Grid, block_grid, blocks, thin_walls
from .strokes import Strokes, scanlines
from .tones import INK, cut_for

_GAP = re.compile(rb"\0+")


def find_grid(dark: Plane, threshold: int) -> Grid | None:
    """The grid that explains the picture, if one does."""
    for level in (INK / 2, INK / 4):  # The second finds hairlines that shrinking has made pale.
        ink = dark.through(at_least(cut_for(threshold, level)))
        for box in dict.fromkeys(_boxes(ink)):
            grids = []
            for grid in filter(None, _grids(dark, ink, box, threshold)):
                if _is_whole_maze(grid):
                    grids.append(grid)
                    if not grid.stray:
                        break
            if grids:
                return min(grids, key=_rank)
    return None


def _rank(grid: Grid) -> tuple[bool, int]:
    return grid.stray > 0, grid.lattice.size


def _boxes(ink: Plane) -> Iterator[Box]:
    """Where the maze may be: between the outermost long lines, inside a frame, or wherever there is ink."""
    everything = ink.bounds()
    if everything is None:
        return
    if box := _between_long_lines(ink, everything):
        if (inner := _inside_frame(ink, box)) and (framed := _between_long_lines(ink, inner)):
            yield framed
        yield box
    yield everything
    largest = _largest_drawing(ink)
    if largest != everything:
        yield _between_long_lines(ink, largest) or largest


def _largest_drawing(ink: Plane) -> Box:
    """The box round the big pieces of ink, without titles, rules and the bars of a screenshot."""
    factor = 1 + ink.box.extent // 500
    boxes = [piece.box for piece in blobs_of(ink.shrunk(factor))]
    enough = max(min(box.width, box.height) for box in boxes) / 2
    near = around(box for box in boxes if min(box.width, box.height) >= enough)
    left, top, right, bottom = (factor * edge for edge in near)
    exact = ink.crop(Box(left, top, min(right, ink.width), min(bottom, ink.height))).bounds() or ink.box
    return Box(left + exact.left, top + exact.top, left + exact.right, top + exact.bottom)


def _between_long_lines(ink: Plane, box: Box) -> Box | None:
    """Letters and arrows have no long straight strokes; an outer wall is little else."""

    def outermost(lines: Iterator[tuple[int, bytes]], length: int) -> int | None:
        stroke = b"\1" * max(2, length // 10)
        return next((at for at, line in lines if line.count(stroke) * len(stroke) > 0.28 * length), None)

    xs, ys = range(box.left, box.right), range(box.top, box.bottom)
    across, down = slice(box.left, box.right), slice(box.top, box.bottom)
    top, bottom = (outermost(((y, ink.row(y)[across]) for y in way), box.width) for way in (ys, ys[::-1]))
    if top is None or bottom is None:
        return None
    down = slice(top, bottom + 1)
    height = bottom + 1 - top
    left, right = (outermost(((x, ink.column(x)[down]) for x in way), height) for way in (xs, xs[::-1]))
    return None if left is None or right is None else Box(left, top, right + 1, bottom + 1)


def _inside_frame(ink: Plane, box: Box) -> Box | None:
    """What lies within a closed line that nothing touches from inside."""
    if 0 in ink.ring(box, 2):
        return None
    for depth in range(1, min(box.width, box.height) // 6):
        inner = Box(box.left + depth, box.top + depth, box.right - depth, box.bottom - depth)
        ring = ink.ring(inner)
        if 1 not in ring:
            return inner
        if ring.count(1) < len(ring) / 5 and depth > 2 + box.extent // 20:
            break
    return None


def _grids(dark: Plane, ink: Plane, box: Box, threshold: int) -> Iterator[Grid | None]:
    cropped = ink.crop(box)
    strokes = Strokes.of(cropped)
    wall, corridor = strokes.wall, strokes.corridor
    if not corridor:
        return
    is_sharp = _is_sharp(dark)
    if is_sharp and strokes.spaces.count(1) > 1.5 * strokes.spaces.count(2) + len(strokes.spaces) / 8:
        yield block_grid(cropped, pixel_lattice(box))
        return
    walls = (thin_walls(dark, lattice, wall, threshold) for lattice in wall_lattices(strokes, box))
    squares = (blocks(dark, lattice, threshold) for lattice in block_lattices(strokes, box))
    is_thin = corridor - wall > max(0.11 * corridor, 0.7)
    yield from walls if is_thin else squares
    for grid in squares if is_thin else walls:
        # Any sharp drawing is a grid of tiny blocks, but its corridors are then many blocks wide.
        if grid and corridor < 3.5 * grid.lattice.x.pitch:
            yield grid
    if is_sharp and corridor <= 3 and box.extent <= 150:
        yield block_grid(cropped, pixel_lattice(box))


def _is_sharp(dark: Plane) -> bool:
    sample = b"".join(scanlines(dark, 16))
    return len(sample.translate(None, bytes([*range(30), *range(70, 128)]))) < len(sample) / 30


def _gaps(border: bytes) -> list[range]:
    """Each opening, as places on the border. One that spans the first corner runs past the end."""
    turn = max(border.find(1), 0)
    return [
        range(gap.start() + turn, gap.end() + turn) for gap in _GAP.finditer(border[turn:] + border[:turn])
    ]


def _is_whole_maze(grid: Grid) -> bool:
    """A maze of another shape leaves part of its box outside, where a grid would let the route stray."""
    maze, gaps = grid.maze, _gaps(grid.border)
    if maze.size < 2:
        return False
    if maze.style == "walls":
        return grid.border.count(0) <= 4 + len(grid.border) // 8 and all(len(gap) <= 4 for gap in gaps)
    if min(maze.rows, maze.cols) < 3 or 1 not in grid.border or 0 not in maze.cells:
        return False
    solid = Plane(maze.cols, maze.rows, maze.cells)
    corners = (Box(x, y, x + 3, y + 3) for x in (0, maze.cols - 3) for y in (0, maze.rows - 3))
    return all(1 in solid.crop(corner).data for corner in corners) and not (len(gaps) > 4 and is_noise(solid))


def _border_cell(maze: Maze, place: int) -> int:
    rows, cols = maze.rows, maze.cols
    side, along = divmod(place % (2 * (rows + cols)), rows + cols)
    cell = along if along < cols else maze.index(along - cols, cols - 1)
    return maze.size - 1 - cell if side else cell


def _doors(grid: Grid) -> list[int]:
    """A cell in each opening that leads somewhere. A missing corner block does not."""
    maze = grid.maze
    if 2 * grid.border.count(0) > len(grid.border):
        return []
    openings = [[_border_cell(maze, place) for place in gap] for gap in _gaps(grid.border)]
    if maze.style == "walls":
        return [cells[len(cells) // 2] for cells in openings]

    def leads_in(cell: int) -> bool:
        row, col = maze.position(cell)
        inner = maze.index(min(max(row, 1), maze.rows - 2), min(max(col, 1), maze.cols - 2))
        return not maze.cells[inner] and (0 < row < maze.rows - 1 or 0 < col < maze.cols - 1)

    leading = [list(filter(leads_in, cells)) for cells in openings]
    return [cells[len(cells) // 2] for cells in leading if cells]


def _marked_cells(grid: Grid, marks: Marks, doors: list[int]) -> list[int] | None:
    """A mark beside the maze, such as an arrow, means the door by it. With no door near, it is no end."""
    maze, (left, top, width, height) = grid.maze, grid.lattice.frame
    cells = []
    for blob in marks.ends:
        x, y = blob.box.centre
        row, col = position_in(grid.lattice.frame, maze.rows, maze.cols, x, y)
        cell = maze.index(row, col)
        if not (left <= x <= left + width and top <= y <= top + height) or maze.is_solid(cell):
            near = [
                door for door in doors if max(abs(door // maze.cols - row), abs(door % maze.cols - col)) <= 2
            ]
            if not near:
                return None
            cell = cell if cell in near else near[0]
        cells.append(cell)
    return cells


def read_grid(grid: Grid, hues: Plane | None) -> PictureReading:
    pitch = max(grid.lattice.x.pitch, grid.lattice.y.pitch)
    marks, doors = find_marks(hues, pitch), _doors(grid)
    ends = choose_ends(marks, _marked_cells(grid, marks, doors) or [], doors)
    notes = list(ends.notes)
    if grid.doubtful:
        notes.append(
            f"Some walls are faint or broken ({grid.doubtful:,}). Compare the maze with the picture."
        )
    if grid.stray:
        notes.append("Some ink does not lie on the grid and was ignored. Compare the maze with the picture.")
    if any(min(mark.blob.box.width, mark.blob.box.height) > 1.6 * pitch for mark in marks.spots):
        notes.append("A coloured mark is larger than a cell and may hide a wall.")
    maze = replace(grid.maze, start=ends.start, goals=ends.goals)
    return PictureReading(maze, summary_of(maze, ends.summary), grid.lattice.frame, tuple(notes))


def summary_of(maze: Maze, ends: str) -> str:
    kind = "thin walls" if maze.style == "walls" else "blocks"
    return f"Picture of {kind}, {maze.rows:,} by {maze.cols:,}; {ends}"
