"""The reasons to doubt a grid that has been read."""

from collections.abc import Iterator
from math import ceil
from operator import sub

from ... import lanes
from ...maze import RIGHT_WALL, Maze
from ..freeform.plausibility import UNLIKE_A_MAZE, is_in_pieces
from ..ink.tones import INK
from ..raster.blobs import Blob, blobs_of
from ..raster.masks import Bitmap
from ..raster.planes import Plane
from ..raster.strokes import scattered
from ..reading import WallsInDoubt
from .gridlines import Axis
from .sampling import Grid, floor_of

_TINY = 12  # Cells. Almost any shape fits so few.
_SMALL = 10_000  # Tables, chessboards and brickwork have fewer, and more would be slow to check.
_LINES = 80
_MISFIT = 0.19  # Blur alone leaves less, even with large cells.
_MISFIT_A_PIXEL = 0.05


def doubts_about(grid: Grid, dark: Plane, hues: Plane | None) -> Iterator[str]:
    """The maze of `grid` has its ends by now."""
    maze = grid.maze
    if _is_unlike_a_maze(maze):
        yield UNLIKE_A_MAZE
    if grid.is_edge_guessed:
        yield WallsInDoubt("This maze has no outer wall, so open rows or columns at its edge may be missing.")
    if grid.unsure:
        yield "Some walls are faint or broken."
    if grid.stray:
        kind = WallsInDoubt if grid.loose else str
        yield kind("Some ink does not lie on the grid and was ignored.")
    # The smaller the cells, the more nearly a wrong count of them fits too.
    side = grid.lattice.x.pitch / (2 if maze.style == "walls" else 1)
    if grid.may_be_blocks or _is_too_fine(maze) or _misfit(grid, dark) > min(_MISFIT, side * _MISFIT_A_PIXEL):
        yield WallsInDoubt("The count of cells is not clear.")
    if hues and maze.style == "blocks" and _has_coloured_blocks(grid, hues):
        yield WallsInDoubt("Some coloured blocks were read as floor.")


def _is_unlike_a_maze(maze: Maze) -> bool:
    if maze.size < _TINY:
        return not maze.has_ends
    return maze.size < _SMALL and is_in_pieces(floor_of(maze), 1)


def _is_too_fine(maze: Maze) -> bool:
    """Whether nothing parts each pair of columns. A smudge can fail the true grid and pass a finer one."""
    first, second = maze.cells[::2], maze.cells[1::2]
    is_parted = 1 in first.translate(lanes.has(RIGHT_WALL)) if maze.style == "walls" else first != second
    return maze.cols % 2 == 0 and not is_parted


def _misfit(grid: Grid, dark: Plane) -> float:
    """Draw the maze back over a sample of the picture: 0 if they agree, and 1 if it is the negative."""
    wall = grid.wall

    def places(axis: Axis) -> tuple[list[int], list[int]]:
        """Pixels along an axis, and the block that each lies in. The outer wall may be of any width."""
        first, length = ceil(axis.origin + wall / 2), int(axis.pitch * axis.cells - wall) - 1
        pixels = [first + step for step in scattered(length, _LINES)]
        parts = [divmod(pixel + 0.5 - axis.origin + wall / 2, axis.pitch) for pixel in pixels]
        return pixels, [int(2 * cell + (rest >= wall) if wall else cell) for cell, rest in parts]

    (xs, cols), (ys, rows) = map(places, grid.lattice)
    seen = dark.sampled(xs, ys).data
    drawn = (0 if is_floor else INK for is_floor in floor_of(grid.maze).sampled(cols, rows).data)
    return sum(map(abs, map(sub, seen, drawn))) / (INK * len(seen))


def _has_coloured_blocks(grid: Grid, hues: Plane) -> bool:
    """Whether any open block has a colour, and is part of neither an end's mark nor a solution."""
    maze, (x, y) = grid.maze, grid.lattice
    coloured = Bitmap.of(hues.sampled(x.centres(), y.centres())) & Bitmap.of(floor_of(maze))
    forks = coloured.forks().plane()
    ends = [maze.position(end) for end in (maze.start, *maze.goals) if end is not None]

    def is_explained(patch: Blob) -> bool:
        box, held = patch.box, sum(patch.holds(col, row) for row, col in ends)
        if held > 1:  # A solution is a single line.
            return not patch.count_in(forks)
        return held == 1 and abs(box.width - box.height) < 2

    return not all(map(is_explained, blobs_of(coloured)))
