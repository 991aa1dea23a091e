"""Read blocks off a lattice, and refuse the lattice if the picture does not bear it out."""

from math import ceil

from ... import lanes
from ...maze import Maze
from ...reshape import to_blocks
from ..ink.tones import INK, cut_for
from ..raster.planes import Box, Plane, at_least, highest, lowest, total
from ..raster.strokes import scattered
from .doors import gaps_in
from .gridlines import Axis, Gridlines
from .sampling import Darkness, Grid, darkest, near, points_of, split

_NEAR_BLOCK = 0.12 * INK
_SHARP_CORNER, _BLURRED_CORNER, _BLUR = 0.33, 0.25, 1.2  # Blocks from the centre; pixels from the edge.
_ROOM_FOR_A_LINE = 5  # Pixels a block.
_RULED = 0.9  # Of the pairs of open blocks.
_INK_OF_BLOCKS = 0.44  # Of the picture. Blocks cover half of a maze, and thin walls much less.
_MOST_DOORS, _WIDEST_DOOR = 4, 3  # The second is in blocks.
_OFF_LATTICE = 0.15  # Of a block: how far from a line of the lattice a resized picture may end.


def block_grid(solid: Plane, lattice: Gridlines) -> Grid:
    return Grid(Maze(solid.height, solid.width, "blocks", solid.data), lattice, solid.ring(solid.box))


def blocks(dark: Darkness, lattice: Gridlines, box: Box, is_sharp: bool, threshold: int) -> Grid | None:
    """A block must be the same near its corners as at its centre. Blur rounds the corners off."""
    x, y = lattice

    def sample(right: float, down: float) -> Plane:
        # The outermost blocks may be cropped.
        xs = [min(max(place, box.left), box.right - 1) for place in x.centres(right)]
        ys = [min(max(place, box.top), box.bottom - 1) for place in y.centres(down)]
        return dark.whole.sampled(xs, ys)

    cut, centres = cut_for(threshold, INK / 2), sample(0, 0)
    corner = _SHARP_CORNER if is_sharp else _BLURRED_CORNER
    across, down = (max(0, min(corner * axis.pitch, axis.pitch / 2 - _BLUR)) for axis in lattice)
    corners = [sample(a * across, b * down).data for a in (-1, 1) for b in (-1, 1) if across or down]
    points = [centres.data, *corners]
    votes = total((point.translate(at_least(cut)) for point in points), lattice.size)
    solid = centres.with_data(votes).thresholded(len(points) / 2)
    weakest, strongest = solid.with_data(lowest(points)), solid.with_data(highest(points))
    blots = split(weakest, strongest, 0.7 * cut, cut + 0.3 * (INK - cut))
    unsure, loose = near(centres, cut, _NEAR_BLOCK), _lines_between(dark.bare, lattice, solid)
    allowed = min(4, lattice.size // 20) + lattice.size // 100
    if len(blots) + loose > allowed or len(unsure) > allowed:
        return None
    faint, inky = (points_of(mask, x.centres(), y.centres()) for mask in (unsure, blots))
    return block_grid(solid, lattice)._replace(unsure=faint, blots=inky, loose=loose)


def _lines_between(dark: Plane, lattice: Gridlines, solid: Plane) -> int:
    """How many pairs of open blocks have ink between them. If all have, it is only ruling."""
    x, y = lattice
    if min(x.pitch, y.pitch) < _ROOM_FOR_A_LINE or min(x.cells, y.cells) < 2:
        return 0
    pairs = parted = 0
    for lines, axis, cells in (
        (dark.rows_at(y.centres()), x, solid.transposed()),
        (dark.columns_at(x.centres()), y, solid),
    ):
        floor = lanes.pack(cells.data.translate(lanes.IS_ZERO))
        both = floor & floor >> 8 * cells.width
        between = darkest(lines, axis.lines()[1:-1], 0.4 * axis.pitch).thresholded(INK / 2)
        pairs, parted = pairs + both.bit_count(), parted + (both & lanes.pack(between.data)).bit_count()
    return parted if parted < _RULED * pairs else 0


def _solid(dark: Plane, lattice: Gridlines, threshold: int) -> Plane:
    return dark.sampled(lattice.x.centres(), lattice.y.centres()).thresholded(cut_for(threshold, INK / 2))


def widened(grid: Grid, dark: Darkness, threshold: int) -> Grid:
    """A thin-wall grid as blocks, if that explains the amount of ink. Blur moves ink, but loses none."""
    x, y = grid.lattice
    xs, ys = ([axis.origin + at for at in scattered(ceil(axis.pitch * axis.cells), 140)] for axis in (x, y))
    if sum(dark.whole.sampled(xs, ys).data) < _INK_OF_BLOCKS * INK * len(xs) * len(ys):
        return grid
    lattice = Gridlines(*(Axis(a.origin - a.pitch / 4, a.pitch / 2, 2 * a.cells + 1) for a in (x, y)))
    solid = _solid(dark.whole, lattice, threshold)
    inner = solid.box.grown(-1)
    if solid.crop(inner) != solid.with_data(to_blocks(grid.maze).cells).crop(inner):
        return grid._replace(may_be_blocks=True)
    loose = grid.stray + _lines_between(dark.bare, lattice, solid)
    return block_grid(solid, lattice)._replace(unsure=grid.unsure, loose=loose)


def to_the_edge(grid: Grid, dark: Darkness, threshold: int) -> Grid:
    """Blocks with no outer wall, with the open rows and columns between their ink and the picture's edge."""
    if grid.maze.style != "blocks":
        return grid
    (x, y), has_wall = grid.lattice, _has_outer_wall(grid)
    spare = _blocks_beyond(grid.lattice, dark.whole.box)
    is_whole = all(abs(side - round(side)) <= _OFF_LATTICE for side in spare)
    is_flush = min(spare) < 0.5
    # Space all round may be a margin, and so may space beside an outer wall, unless a mark stands in it.
    is_margin = has_wall and not is_flush
    if has_wall == is_flush:
        is_margin = not _is_marked_at_the_edge(grid.lattice, dark.hues)
    if is_margin or not is_whole:
        return grid._replace(is_edge_guessed=not has_wall)
    left, top, right, bottom = map(round, spare)
    lattice = Gridlines(
        Axis(x.origin - left * x.pitch, x.pitch, left + x.cells + right),
        Axis(y.origin - top * y.pitch, y.pitch, top + y.cells + bottom),
    )
    whole = block_grid(_solid(dark.whole, lattice, threshold), lattice)
    return grid._replace(maze=whole.maze, lattice=lattice, border=whole.border, fills_picture=True)


def _blocks_beyond(lattice: Gridlines, box: Box) -> list[float]:
    """How far a box reaches beyond the lattice: to the left, up, to the right and down."""
    back = lattice.projection.inverse
    (left, top), (right, bottom) = back(box.left, box.top), back(box.right, box.bottom)
    return [-left, -top, right - lattice.x.cells, bottom - lattice.y.cells]


def _is_marked_at_the_edge(lattice: Gridlines, hues: Plane | None) -> bool:
    """Whether a mark stands at the very edge of the picture, where the ink does not reach."""
    if hues is None or not (marks := hues.thresholded(1).bounds()):
        return False
    sides = zip(_blocks_beyond(lattice, hues.box), _blocks_beyond(lattice, marks), strict=True)
    return any(edge > 0.5 and edge - mark < 0.5 for edge, mark in sides)


def _has_outer_wall(grid: Grid) -> bool:
    """Missing corner blocks are no doors."""
    rows, cols, border = grid.maze.rows, grid.maze.cols, bytearray(grid.border)
    for corner in (0, cols, cols + rows, 2 * cols + rows):
        border[corner - 1] = border[corner] = 1
    doors, is_mostly_wall = gaps_in(bytes(border)), 8 * (border.count(0) - 2) < len(border)
    are_few = len(doors) <= _MOST_DOORS or 20 * border.count(0) < len(border)
    return is_mostly_wall and are_few and all(len(door) <= _WIDEST_DOOR for door in doors)
