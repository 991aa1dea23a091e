"""Read the cells of a lattice off a picture, and refuse the lattice if the picture does not bear it out."""

from collections.abc import Callable
from functools import cache
from math import ceil
from typing import NamedTuple

from ... import lanes
from ...maze import Maze
from ...reshape import to_blocks
from ..ink.tones import INK, cut_for
from ..raster.masks import Bitmap
from ..raster.planes import Box, Plane, at_least, highest, lowest, total
from ..raster.projection import Point
from ..raster.strokes import quantile, scattered
from .gridlines import Axis, Gridlines
from .ridges import with_ridges

_ROOM_FOR_A_RIDGE = 4  # Pixels of floor between two walls.
# Three lines run through each row of cells. These are how far apart, as shares of the floor's width.
_IN_THE_OPEN, _FOR_RIDGES, _AT_THE_POSTS = 0.55, 0.8, 1
_FRINGE = 1  # Pixels.
_DOOR = 0.6  # Of the usual darkness of the outer wall.
_CROSS = 0.72  # The same, for the cross that looks for ink in a cell.
_WALL_MAY_STRAY = 0.2, 0.3  # Cells from its line: the least and the most that is searched.
_THIN_WALL, _NEAR_THIN_WALL = 0.3 * INK, 0.06 * INK  # Blur leaves a thin line much paler than the ink.
_NEAR_BLOCK = 0.12 * INK
_DARKEST_FLOOR = 0.4 * INK
_SHARP_CORNER, _BLURRED_CORNER, _BLUR = 0.33, 0.25, 1.2  # Blocks from the centre; pixels from the edge.
_ROOM_FOR_A_LINE = 5  # Pixels a block.
_RULED = 0.9  # Of the pairs of open blocks.
_INK_OF_BLOCKS = 0.44  # Of the picture. Blocks cover half of a maze, and thin walls much less.


class Darkness(NamedTuple):
    whole: Plane
    bare: Plane
    """Without the pixels next to colour: the dark fringe of a mark or a solution, and some true wall."""
    unlike_paper: Callable[[], Plane] | None
    hues: Plane | None

    def within(self, box: Box) -> "Darkness":
        """Without what lies beyond the outer wall, such as an arrow that all but closes a door."""
        kept = box.grown(_FRINGE)
        unlike_paper = self.unlike_paper and cache(lambda: self.any_colour.cleared_beyond(kept))
        return Darkness(
            self.whole.cleared_beyond(kept), self.bare.cleared_beyond(kept), unlike_paper, self.hues
        )

    @property
    def any_colour(self) -> Plane:
        """With marks, drawn solutions and walls of a second colour."""
        return self.unlike_paper() if self.unlike_paper else self.whole


class Grid(NamedTuple):
    maze: Maze
    lattice: Gridlines
    border: bytes
    """1 for wall, clockwise from the top left as `Plane.ring` gives it: a byte for each side of a cell."""
    doubtful: int = 0
    """How many walls or blocks could be read either way, with those of the border."""
    stray: int = 0
    """How many cells hold ink that is no wall of the lattice."""
    has_other_ink: bool = False
    """Whether some walls are pale or of a second colour."""
    wall: float = 0
    """How wide thin walls are drawn."""
    unsure: tuple[Point, ...] = ()
    """Where in the picture the doubtful walls or blocks are."""
    blots: tuple[Point, ...] = ()
    """Where the stray ink is."""
    may_be_blocks: bool = False
    """For thin walls: whether there is so much ink that they may be blurred blocks."""
    fills_picture: bool = False
    """For blocks with no outer wall: whether the picture's own edge shows where they end."""
    is_edge_guessed: bool = False
    """For the same: whether nothing does."""


class _Slots(NamedTuple):
    """The places for a wall between each cell and the next, with the two borders."""

    weakest: Plane
    usual: Plane
    strongest: Plane


def _offsets(reach: float) -> list[float]:
    """Steps of at most a pixel from `-reach` to `reach`."""
    steps = ceil(reach)
    return [step * reach / steps for step in range(-steps, steps + 1)] if reach > 0 else [0]


def _darkest(rows: Plane, places: list[float], reach: float) -> Plane:
    layers = [rows.columns_at([place + offset for place in places]) for offset in _offsets(reach)]
    return layers[0].with_data(highest(layer.data for layer in layers))


def _slots(lines: list[Plane], axis: Axis, wall: float) -> _Slots:
    """Follow three lines through each row of cells: a wall stops them all, a letter or an arrow does not."""
    least, most = (share * axis.pitch for share in _WALL_MAY_STRAY)
    reach = min(max(least, wall / 2 + 0.5), most)
    a, b, c = (_darkest(line, axis.lines(), reach) for line in lines)
    low, high = lowest([a.data, c.data]), highest([a.data, c.data])
    median = highest([low, lowest([high, b.data])])
    weakest, side = lowest([low, b.data]), a.width
    # An arrow in a door may stop two of them, and blur on to the third.
    door = _DOOR * quantile(weakest[:side] + weakest[-side:], 0.5)
    first, last = (
        bytes(value * (value > door) for value in line) for line in (weakest[:side], weakest[-side:])
    )
    usual = first + median[side:-side] + last
    return _Slots(*map(a.with_data, (weakest, usual, highest([high, b.data]))))


def _rooms(bare: Plane, lattice: Gridlines, wall: float) -> Plane:
    """The darkest pixel on a cross through the middle of each cell."""
    x, y = lattice
    across = _darkest(bare.rows_at(y.centres()), x.centres(), _CROSS * _half_room(x, wall))
    down = _darkest(bare.columns_at(x.centres()), y.centres(), _CROSS * _half_room(y, wall))
    return down.with_data(highest([down.data, across.transposed().data]))


def _half_room(axis: Axis, wall: float) -> float:
    """How far from the centre of a cell the floor is clear of a wall's blurred edge."""
    return max(0, (axis.pitch - wall) / 2 - 1)


def _thirds(axis: Axis, wall: float, spread: float = _IN_THE_OPEN) -> list[list[float]]:
    return [axis.centres(side * spread * _half_room(axis, wall)) for side in (-1, 0, 1)]


def _from(plane: Plane, level: float) -> Bitmap:
    return Bitmap.of(plane.through(at_least(level)))


def _near(plane: Plane, level: float, margin: float) -> Bitmap:
    return _from(plane, level - margin) - _from(plane, level + margin)


def _points(mask: Bitmap, xs: list[float], ys: list[float], by_columns: bool = False) -> tuple[Point, ...]:
    """The places in the picture of a mask that holds a sample at each of `xs` and `ys`."""
    pairs = (divmod(at, mask.width) for at in lanes.find_all(mask.plane().data if mask else b"", b"\1"))
    return tuple((xs[a], ys[b]) if by_columns else (xs[b], ys[a]) for a, b in pairs)


def _wall_cut(strengths: bytes, threshold: int) -> tuple[float, float]:
    """The darkness that parts doorways from walls, and how near to it a value is doubtful."""
    sample = strengths[:: 1 + len(strengths) // 5000]
    floor = min(quantile(sample, 0.15), _DARKEST_FLOOR)
    return floor + cut_for(threshold, _THIN_WALL) * (INK - floor) / INK, _NEAR_THIN_WALL


def thin_walls(dark: Darkness, lattice: Gridlines, wall: float, threshold: int) -> Grid | None:
    x, y = lattice
    upright = _slots([dark.whole.rows_at(ys) for ys in _thirds(y, wall)], x, wall)
    level = _slots([dark.whole.columns_at(xs) for xs in _thirds(x, wall)], y, wall)
    cut, margin = _wall_cut(upright.usual.data + level.usual.data, threshold)
    both = (upright, level)
    firm = max(cut, INK / 2)
    blots = _from(_rooms(dark.bare, lattice, wall), firm)
    split = sum(len(_split(slots.weakest, slots.strongest, cut, firm)) for slots in both)
    unsure = [_near(slots.usual, cut, margin) for slots in both]
    stray, faint = len(blots), sum(map(len, unsure))
    # A few cells may hold letters or arrows, and a few in every hundred a smudge.
    allowed = min(3, lattice.size // 8) + lattice.size // 30
    most_stray = (
        allowed if split or faint else max(allowed, lattice.size // 10)
    )  # Treasures, in a clear maze.
    if stray > most_stray or split > allowed + 2 * (lattice.size > 8) or faint > allowed + lattice.size // 10:
        return None
    sides, ends = upright.usual.through(at_least(cut)), level.usual.through(at_least(cut))
    plain, any_ink = (sides, ends), dark.any_colour
    if min(x.pitch, y.pitch) - wall >= _ROOM_FOR_A_RIDGE:
        sides, pale_sides = with_ridges(
            sides, map(any_ink.rows_at, _thirds(y, wall, _FOR_RIDGES)), x, wall, threshold
        )
        ends, pale_ends = with_ridges(
            ends, map(any_ink.columns_at, _thirds(x, wall, _FOR_RIDGES)), y, wall, threshold
        )
        unsure = [unsure[0] | pale_sides, unsure[1] | pale_ends]
    has_other_ink = (sides, ends) != plain
    if blots:
        # A disc or a large letter bulges into the doorways of its cell, but does not reach their posts.
        upright_ends = _slots([dark.whole.rows_at(ys) for ys in _thirds(y, wall, _AT_THE_POSTS)], x, wall)
        level_ends = _slots([dark.whole.columns_at(xs) for xs in _thirds(x, wall, _AT_THE_POSTS)], y, wall)
        near = _beside(blots.plane().transposed()), _beside(blots.plane())
        kept = []
        for way, (walls, posts) in enumerate(((sides, upright_ends), (ends, level_ends))):
            kept.append(
                Bitmap.of(walls) - (near[way] & _from(both[way].usual, cut) - _from(posts.usual, cut))
            )
            unsure[way] |= near[way] & kept[way] - _from(posts.weakest, cut)
        sides, ends = (mask.plane() for mask in kept)
    right, bottom = sides.rows_at(range(1, x.cells + 1)).transposed().data, ends.data[x.cells :]
    maze = Maze(y.cells, x.cells, "walls", total([right, bottom, bottom], lattice.size))
    border = ends.row(0) + sides.row(x.cells) + ends.row(y.cells)[::-1] + sides.row(0)[::-1]
    for way, slots in enumerate(both):
        # The two pale edges of a drawn solution look like a wall with a hole in it.
        unsure[way] |= _split(slots.weakest, slots.usual, cut, firm) | _split(
            slots.weakest, slots.usual, 1, cut
        )
    places = _points(unsure[0], x.lines(), y.centres(), by_columns=True) + _points(
        unsure[1], x.centres(), y.lines()
    )
    inky = _points(blots, x.centres(), y.centres())
    return Grid(maze, lattice, border, len(places), stray, has_other_ink, wall, places, inky)


def _beside(cells: Plane) -> Bitmap:
    """The lines above and below some cells."""
    row = bytes(cells.width)
    above, below = (
        Bitmap.of(Plane(cells.width, cells.height + 1, data)) for data in (cells.data + row, row + cells.data)
    )
    return above | below


def _split(weakest: Plane, strongest: Plane, low: float, high: float) -> Bitmap:
    """Where one sample is clearly floor and another clearly wall."""
    return _from(strongest, high) - _from(weakest, low)


def blocks(dark: Darkness, lattice: Gridlines, box: Box, is_sharp: bool, threshold: int) -> Grid | None:
    """A block must be the same near its corners as at its centre. Blur rounds the corners off."""
    x, y = lattice

    def sample(right: float, down: float) -> Plane:
        # The outermost blocks may be cropped.
        xs = [min(max(place, box.left), box.right - 1) for place in x.centres(right)]
        ys = [min(max(place, box.top), box.bottom - 1) for place in y.centres(down)]
        return dark.whole.rows_at(ys).columns_at(xs)

    cut, centres = cut_for(threshold, INK / 2), sample(0, 0)
    unsure = _near(centres, cut, _NEAR_BLOCK)
    across, down = (
        max(0, min((_SHARP_CORNER if is_sharp else _BLURRED_CORNER) * axis.pitch, axis.pitch / 2 - _BLUR))
        for axis in lattice
    )
    solid, blots = centres.through(at_least(cut)), unsure - unsure
    if across or down:
        points = [centres.data, *(sample(a * across, b * down).data for a in (-1, 1) for b in (-1, 1))]
        votes = total((point.translate(at_least(cut)) for point in points), lattice.size)
        solid = solid.with_data(votes).through(at_least(3))
        weakest, strongest = solid.with_data(lowest(points)), solid.with_data(highest(points))
        blots = _split(weakest, strongest, 0.7 * cut, cut + 0.3 * (INK - cut))
    allowed = min(4, lattice.size // 20) + lattice.size // 100
    stray, doubtful = len(blots) + _lines_between(dark.bare, lattice, solid), len(unsure)
    if stray > allowed or doubtful > allowed:
        return None
    faint, inky = (_points(mask, x.centres(), y.centres(), by_columns=True) for mask in (unsure, blots))
    return block_grid(solid.transposed(), lattice)._replace(
        doubtful=doubtful, stray=stray, unsure=faint, blots=inky
    )


def _lines_between(dark: Plane, lattice: Gridlines, solid_columns: Plane) -> int:
    """How many pairs of open blocks have ink between them. If all have, it is only ruling."""
    x, y = lattice
    if min(x.pitch, y.pitch) < _ROOM_FOR_A_LINE or min(x.cells, y.cells) < 2:
        return 0
    pairs = parted = 0
    for lines, axis, solid in (
        (dark.rows_at(y.centres()), x, solid_columns),
        (dark.columns_at(x.centres()), y, solid_columns.transposed()),
    ):
        floor = lanes.pack(solid.data.translate(lanes.IS_ZERO))
        both = floor & floor >> 8 * solid.width
        between = _darkest(lines, axis.lines()[1:-1], 0.4 * axis.pitch).through(at_least(INK / 2))
        pairs, parted = pairs + both.bit_count(), parted + (both & lanes.pack(between.data)).bit_count()
    return parted if parted < _RULED * pairs else 0


def block_grid(solid: Plane, lattice: Gridlines) -> Grid:
    return Grid(Maze(solid.height, solid.width, "blocks", solid.data), lattice, solid.ring(solid.box))


def floor_of(maze: Maze) -> Plane:
    """1 for each open block of the maze drawn as blocks."""
    wide = to_blocks(maze)
    return Plane(wide.cols, wide.rows, wide.cells.translate(lanes.IS_ZERO))


def widened(grid: Grid, dark: Darkness, threshold: int) -> Grid:
    """A thin-wall grid as blocks, if that explains the amount of ink. Blur moves ink, but loses none."""
    xs, ys = (
        [axis.origin + at for at in scattered(ceil(axis.pitch * axis.cells), 140)] for axis in grid.lattice
    )
    if sum(dark.whole.rows_at(ys).columns_at(xs).data) < _INK_OF_BLOCKS * INK * len(xs) * len(ys):
        return grid
    x, y = (Axis(axis.origin - axis.pitch / 4, axis.pitch / 2, 2 * axis.cells + 1) for axis in grid.lattice)
    columns = (
        dark.whole.rows_at(y.centres()).columns_at(x.centres()).through(at_least(cut_for(threshold, INK / 2)))
    )
    solid, inner = columns.transposed(), Box(1, 1, x.cells - 1, y.cells - 1)
    if solid.crop(inner) != solid.with_data(to_blocks(grid.maze).cells).crop(inner):
        return grid._replace(doubtful=grid.doubtful + 1, may_be_blocks=True)
    stray = grid.stray + _lines_between(dark.bare, Gridlines(x, y), columns)
    return block_grid(solid, Gridlines(x, y))._replace(
        doubtful=grid.doubtful, stray=stray, unsure=grid.unsure
    )
