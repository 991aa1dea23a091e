"""Blocks with no outer wall, whose ink does not show where the maze ends."""

from ..ink.tones import INK, cut_for
from ..raster.planes import at_least
from .doors import gaps_in
from .gridlines import Axis, Gridlines
from .sampling import Darkness, Grid, block_grid

_MOST_DOORS = 4
_WIDEST_DOOR = 3  # Blocks.
_OFF_LATTICE = 0.15  # Of a block: how far from a line of the lattice a resized picture may end.


def to_the_edge(grid: Grid, darkness: Darkness, threshold: int) -> Grid:
    """With the open rows and columns that lie between the ink and the edge of the picture."""
    if grid.maze.style != "blocks":
        return grid
    dark, has_wall = darkness.whole, _has_outer_wall(grid)
    spare = [
        [side / axis.pitch for side in (axis.origin, length - axis.lines()[-1])]
        for axis, length in zip(grid.lattice, (dark.width, dark.height), strict=True)
    ]
    sides = spare[0] + spare[1]
    is_whole, is_flush = all(abs(side - round(side)) <= _OFF_LATTICE for side in sides), min(sides) < 0.5
    # Space all round may be a margin, and so may space beside an outer wall, unless a mark stands in it.
    signs = (not has_wall) + is_flush
    if not is_whole or not signs or (signs == 1 and not _is_marked_beyond(grid, darkness)):
        return grid._replace(is_edge_guessed=not has_wall)
    x, y = (
        Axis(axis.origin - round(before) * axis.pitch, axis.pitch, axis.cells + round(before) + round(after))
        for axis, (before, after) in zip(grid.lattice, spare, strict=True)
    )
    centres = dark.rows_at(y.centres()).columns_at(x.centres()).transposed()
    whole = block_grid(centres.through(at_least(cut_for(threshold, INK / 2))), Gridlines(x, y))
    return grid._replace(maze=whole.maze, lattice=whole.lattice, border=whole.border, fills_picture=True)


def _is_marked_beyond(grid: Grid, darkness: Darkness) -> bool:
    """Whether a mark stands at the very edge of the picture, where the ink does not reach."""
    if darkness.hues is None or not (box := darkness.hues.through(at_least(1)).bounds()):
        return False
    spans = zip(
        grid.lattice,
        (box.left, box.top),
        (box.right, box.bottom),
        (darkness.whole.width, darkness.whole.height),
        strict=True,
    )
    return any(
        first < axis.pitch / 2 < axis.origin or length - last < axis.pitch / 2 < length - axis.lines()[-1]
        for axis, first, last, length in spans
    )


def _has_outer_wall(grid: Grid) -> bool:
    """Missing corner blocks are no doors."""
    rows, cols = grid.maze.rows, grid.maze.cols
    border = bytearray(grid.border)
    for corner in (0, cols, cols + rows, 2 * cols + rows):
        border[corner - 1] = border[corner] = 1
    doors = gaps_in(bytes(border))
    is_mostly_wall = 8 * (border.count(0) - 2) < len(border)
    return (
        is_mostly_wall
        and (len(doors) <= _MOST_DOORS or 20 * border.count(0) < len(border))
        and all(len(door) <= _WIDEST_DOOR for door in doors)
    )
