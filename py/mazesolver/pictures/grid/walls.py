"""Read thin walls off a lattice, and refuse the lattice if the picture does not bear it out.

Three lines are followed through each row and each column of cells. A wall stops them all, and a letter or an
arrow does not.
"""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple

from ... import lanes
from ...maze import Maze
from ..ink.tones import INK, cut_for
from ..raster.masks import Bitmap
from ..raster.planes import FULL, NEGATIVE, Box, Plane, highest, lowest, total
from ..raster.strokes import quantile
from .gridlines import Axis, Gridlines
from .sampling import Darkness, Grid, darkest, near, points_of, split

_IN_THE_OPEN, _FOR_RIDGES, _AT_THE_POSTS = 0.55, 0.8, 1  # The three lines span this share of the floor.
_CROSS = 0.72  # The same, for the cross that looks for ink in a cell.
_DOOR = 0.6  # Of the darkness of the outer wall.
_WALL_MAY_STRAY = 0.2, 0.3  # Cells from its line: the least and the most that is searched.
_THIN_WALL, _NEAR_THIN_WALL = 0.3 * INK, 0.06 * INK  # Blur leaves a thin line much paler than the ink.
_DARKEST_FLOOR = 0.4 * INK
_ROOM_FOR_A_RIDGE = 4  # Pixels of floor between two walls.
_PALEST_WALL = 0.15 * INK
_ABOVE_RULING = 1.5  # A wall is so many times as dark as the ruling.
_FAINT_FOUND_FIRM = -0.05, 0, 0.1  # Shares of INK about the cut: between the outer two, a ridge is doubtful.
_LESS_FULL = lanes.table(lambda value: max(0, value - FULL))


class _Slots(NamedTuple):
    """How dark the three lines are at each place for a wall. Each line of the lattice has a row."""

    weakest: Plane
    usual: Plane
    strongest: Plane


class _Direction(NamedTuple):
    """The upright walls, or the level ones."""

    across: Axis
    along: Axis
    lines_at: Callable[[Plane, Sequence[float]], Plane]
    """Takes from a picture the lines that cross these walls."""
    wall: float

    def half_room(self, axis: Axis) -> float:
        """How far from the centre of a cell the floor is clear of a wall's blurred edge."""
        return max(0, (axis.pitch - self.wall) / 2 - 1)

    def three_lines(self, dark: Plane, spread: float) -> list[Plane]:
        apart = spread * self.half_room(self.along)
        return [self.lines_at(dark, self.along.centres(offset)) for offset in (-apart, 0, apart)]

    def rooms(self, dark: Plane) -> Plane:
        """The darkest pixel on a stroke across the middle of each cell."""
        middles = self.lines_at(dark, self.along.centres())
        return darkest(middles, self.across.centres(), _CROSS * self.half_room(self.across))

    def slots(self, dark: Plane, spread: float) -> _Slots:
        least, most = (share * self.across.pitch for share in _WALL_MAY_STRAY)
        reach = min(max(least, self.wall / 2 + 0.5), most)
        a, b, c = (darkest(line, self.across.lines(), reach) for line in self.three_lines(dark, spread))
        low, high = lowest([a.data, c.data]), highest([a.data, c.data])
        weakest, strongest = lowest([low, b.data]), highest([high, b.data])
        usual = bytearray(highest([low, lowest([high, b.data])]))  # The median.
        # An arrow in a door may stop two lines and blur on to the third.
        border = [*range(a.width), *range(-a.width, 0)]
        door = _DOOR * quantile([weakest[at] for at in border], 0.5)
        for at in border:
            usual[at] = weakest[at] if weakest[at] > door else 0
        return _Slots(*map(a.with_data, (weakest, bytes(usual), strongest)))


def thin_walls(dark: Darkness, lattice: Gridlines, wall: float, threshold: int) -> Grid | None:
    x, y = lattice
    upright, level = _Direction(x, y, Plane.rows_at, wall), _Direction(y, x, Plane.columns_at, wall)
    both = upright.slots(dark.whole, _IN_THE_OPEN), level.slots(dark.whole, _IN_THE_OPEN)
    strengths = b"".join(slots.usual.data for slots in both)
    floor = min(quantile(strengths[:: 1 + len(strengths) // 5000], 0.15), _DARKEST_FLOOR)
    cut = floor + cut_for(threshold, _THIN_WALL) * (INK - floor) / INK
    firm = max(cut, INK / 2)
    blots = Bitmap.of(level.rooms(dark.bare), firm) | Bitmap.of(upright.rooms(dark.bare).transposed(), firm)
    broken = sum(len(split(slots.weakest, slots.strongest, cut, firm)) for slots in both)
    faint = sum(len(near(slots.usual, cut, _NEAR_THIN_WALL)) for slots in both)
    if _is_too_flawed(lattice.size, len(blots), broken, faint):
        return None

    def read(direction: _Direction, slots: _Slots, blots: Plane) -> tuple[Plane, Plane, bool]:
        """The walls, the doubtful places, and whether any wall is pale or of a second colour."""
        plain = walls = Bitmap.of(slots.usual, cut)
        unsure = near(slots.usual, cut, _NEAR_THIN_WALL)
        # The two pale edges of a drawn solution look like a wall with a hole in it.
        unsure |= split(slots.weakest, slots.usual, cut, firm) | split(slots.weakest, slots.usual, 1, cut)
        if min(x.pitch, y.pitch) - wall >= _ROOM_FOR_A_RIDGE:
            ridges, pale = _ridges(direction, dark.any_colour(), plain, threshold)
            walls, unsure = walls | ridges, unsure | pale
        if 1 in blots.data:
            # A disc or a large letter bulges into the doorways of its cell, but does not reach their posts.
            posts = direction.slots(dark.whole, _AT_THE_POSTS)
            before, after = (Bitmap.of(blots.placed(0, top, walls.width, walls.height)) for top in (0, 1))
            walls -= ((before | after) & plain) - Bitmap.of(posts.usual, cut)
            unsure |= ((before | after) & walls) - Bitmap.of(posts.weakest, cut)
        return walls.plane(), unsure.plane(), bool(walls - plain)

    sides, unsure_sides, has_other_sides = read(upright, both[0], blots.plane().transposed())
    ends, unsure_ends, has_other_ends = read(level, both[1], blots.plane())
    right, bottom = sides.rows_at(range(1, x.cells + 1)).transposed().data, ends.data[x.cells :]
    return Grid(
        Maze(y.cells, x.cells, "walls", total([right, bottom, bottom], lattice.size)),  # Bits 1 and 2.
        lattice,
        border=ends.row(0) + sides.row(x.cells) + ends.row(y.cells)[::-1] + sides.row(0)[::-1],
        unsure=points_of(Bitmap.of(unsure_sides.transposed()), x.lines(), y.centres())
        + points_of(Bitmap.of(unsure_ends), x.centres(), y.lines()),
        blots=points_of(blots, x.centres(), y.centres()),
        wall=wall,
        has_other_ink=has_other_sides or has_other_ends,
    )


def _is_too_flawed(cells: int, blots: int, broken: int, faint: int) -> bool:
    """A few cells may hold letters or arrows, and a few in every hundred a smudge."""
    allowed = min(3, cells // 8) + cells // 30
    most_blots = allowed if broken or faint else max(allowed, cells // 10)  # A clear maze may hold treasures.
    return blots > most_blots or broken > allowed + 2 * (cells > 8) or faint > allowed + cells // 10


def _ridges(direction: _Direction, any_colour: Plane, known: Bitmap, threshold: int) -> tuple[Bitmap, Bitmap]:
    """The walls that the tone misses, being pale or of a second colour, and those too pale to be sure of.

    Such a wall is a ridge along a line of the lattice. A drawn solution or a mark carries on into a cell.
    """
    rises = (_rise(rows, direction) for rows in direction.three_lines(any_colour, _FOR_RIDGES))
    rise = Plane(known.width, known.height, lowest(rises))
    step = 1 + len(rise.data) // 5000
    # A line across most doorways is the ruling of the paper.
    ruling = quantile(list(compress(rise.data[::step], (~known).plane().data[::step])), 0.35)
    cut = _ABOVE_RULING * ruling + cut_for(threshold, _PALEST_WALL)
    faint, found, firm = (Bitmap.of(rise, cut + by * INK) - known for by in _FAINT_FOUND_FIRM)
    inner = known.rectangle(Box(0, 1, known.width, known.height - 1))
    if len(found - inner) <= 2:  # A bar across an entrance is a mark.
        found &= inner
    return found, (faint & inner) - firm


def _rise(rows: Plane, direction: _Direction) -> bytes:
    """By how much each row rises above the floor on both sides, where it crosses each line of the lattice."""
    axis = direction.across

    def at(offsets: list[float]) -> list[bytes]:
        return [rows.columns_at(axis.lines(offset)).data for offset in offsets]

    reach = min(max(0.1 * axis.pitch, direction.wall / 2), 0.25 * axis.pitch)
    steps = int(reach) + 1
    crest = highest(at([reach * step / steps for step in range(-steps, steps + 1)]))
    beside = (reach + 1, max(reach + 1, axis.pitch / 4), axis.pitch / 2)
    sides = (lowest(at([way * offset for offset in beside])) for way in (-1, 1))
    return total([crest, highest(sides).translate(NEGATIVE)], len(crest)).translate(_LESS_FULL)
