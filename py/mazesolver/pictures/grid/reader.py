"""Pictures of grids: find the maze among margins and captions, try lattices on it, and place its ends.

The spacing of the strokes suggests lattices, whose pitch may be a fraction of a pixel. Walls as wide as the
corridors give a block maze, and thinner ones a thin-wall maze.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain
from math import sqrt
from typing import NamedTuple

from ... import lanes
from ...maze import RIGHT_WALL, Maze
from ..corrections import slots_under
from ..freeform.plausibility import is_noise
from ..ink import tones
from ..ink.colours import Separation
from ..ink.ends import central_room, with_ends
from ..ink.hollows import solid_walls
from ..ink.marks import find_marks
from ..ink.tones import INK, cut_for
from ..raster.blobs import blobs_of
from ..raster.masks import Bitmap
from ..raster.planes import Box, Plane, at_least
from ..raster.strokes import Strokes, scanlines
from ..reading import PictureReading, Slot, WallsInDoubt
from .blocks import block_grid, blocks, to_the_edge, widened
from .cropping import boxes, boxes_within, walls_leaving
from .doors import doors_of, gaps_in, is_wall, marked_cells
from .doubts import doubts_about
from .gridlines import block_lattices, pixel_lattice, wall_lattices
from .sampling import Darkness, Grid, floor_of
from .walls import thin_walls

_MOST_LOOSE_ENDS = 4  # An entrance may have a post on each side.
_FEW_CELLS, _LARGE_CELL = 6, 40  # The second is in pixels.
_PALE_INK = 0.15 * INK
_RUNS_ON = 0.8  # Cells. A stroke that goes so far beyond the border may be a wall.
_THINNER = 0.11  # Of a corridor: walls that are thinner by less are blocks.
_TINY_PICTURE = 150  # Pixels. One so small may have a pixel for a block, and corridors several wide.
_GREY = range(30, 70)  # Darkness that a sharp picture hardly has.
_CAMERA_FRINGE = 0.1  # Of a cell. In a photograph, less colour than this is a fringe of the ink.
_WIDEST_DOOR = 4  # Cells.
_MAY_BE_CUT = WallsInDoubt("The outer wall has several gaps. The corners may not hold the whole maze.")


class OuterWall(NamedTuple):
    """Where the outline is in a picture that was straightened by it."""

    box: Box
    thickness: float


def darkness_of(whole: Plane, hues: Plane | None, colours: Separation) -> Darkness:
    bare = tones.without(whole, hues and Bitmap.of(hues).grown(1).plane())
    return Darkness(whole, bare, colours.unlike_paper or (lambda: whole), hues)


def read_grid(
    colours: Separation, polarities: list[bool], threshold: int, outer: OuterWall | None
) -> PictureReading | None:
    """The negative of a maze is much like a maze, so a later polarity wins only by making more sense."""
    best = None
    for invert in polarities:
        plane = tones.walls_high(colours.tone, invert)
        is_shaded = not tones.is_flat(plane)
        if outer:  # Straightening leaves jagged edges, which a scanline would take for many thin walls.
            plane = tones.evenly_lit(tones.blurred(plane), outer.thickness)
        elif is_shaded:
            plane = tones.evenly_lit(tones.smoothed(plane))
        dark, hues = solid_walls(plane, colours.hues)
        grid = _find_grid(darkness_of(dark, hues, colours), threshold, outer)
        if grid is None or (is_shaded and _may_be_chance(grid)):
            continue
        reading = replace(reading_of(grid, dark, hues, _CAMERA_FRINGE if outer else 0), invert=invert)
        if outer and len(gaps_in(grid.border)) > 2 and not reading.maze.has_ends:
            reading = replace(reading, notes=(*reading.notes, _MAY_BE_CUT))
        if reading.maze.has_ends and not grid.stray:
            return reading
        is_surer = best and best.doubts and not best.maze.has_ends and not reading.doubts
        is_usual = not best and not invert and grid.maze.style == "blocks"
        if invert == polarities[0] or is_surer or is_usual:
            best = reading
    return best


def _may_be_chance(grid: Grid) -> bool:
    """Almost anything nearly fits a few large cells."""
    return grid.maze.size < _FEW_CELLS or (grid.lattice.x.pitch > _LARGE_CELL and _flaws(grid) > 0)


def _find_grid(dark: Darkness, threshold: int, outer: OuterWall | None) -> Grid | None:
    """The first grid that explains the picture fully, or else the one that leaves least unexplained."""
    pale_ink = cache(lambda: dark.any_colour().thresholded(cut_for(threshold, _PALE_INK)))
    inside = dark.within(outer.box) if outer else dark
    for level in (INK / 2, INK / 4):  # The second finds hairlines that shrinking has made pale.
        is_ink = at_least(cut_for(threshold, level))
        ink = dark.whole.through(is_ink)
        tried, flawed = set(), []
        for box in boxes_within(ink, outer.box) if outer else boxes(ink, pale_ink):
            if box in tried:
                continue
            tried.add(box)
            grids = filter(None, _grids(inside, is_ink, box, threshold))
            if grid := _best_of(to_the_edge(grid, dark, threshold) for grid in grids):
                # A ragged border may be where the walls change colour. A door may have an arrow.
                doors, reach = len(gaps_in(grid.border)), max(3, round(_RUNS_ON * grid.lattice.x.pitch))
                loose = max(0, walls_leaving(pale_ink() if doors > 2 else ink, box, reach) - min(2, doors))
                if not loose and not _flaws(grid):
                    return grid
                if loose <= _MOST_LOOSE_ENDS:
                    flawed.append(grid._replace(loose=grid.loose + loose))
        if flawed:
            return min(flawed, key=_flaws)
    return None


def _best_of(attempts: Iterator[Grid]) -> Grid | None:
    """The coarsest grid that holds, unless it leaves stray ink that a finer one of square cells explains."""
    grids = filter(_is_whole_maze, attempts)
    first = next(grids, None)
    if first is None or not first.stray:
        return first
    return next((grid for grid in grids if not _flaws(grid) and grid.lattice.is_square), first)


def _flaws(grid: Grid) -> float:
    is_open = not grid.fills_picture and 4 * grid.border.count(0) > len(grid.border) + 8
    return is_open / 20 + (grid.stray + len(grid.unsure) + grid.may_be_blocks) / sqrt(grid.lattice.size)


def _grids(dark: Darkness, is_ink: bytes, box: Box, threshold: int) -> Iterator[Grid | None]:
    """Each lattice read in turn, the likeliest first."""
    cropped = dark.whole.crop(box).through(is_ink)
    strokes = Strokes(cropped if dark.bare is dark.whole else dark.bare.crop(box).through(is_ink))
    wall, corridor = strokes.wall, strokes.corridor
    if not corridor:
        return
    is_sharp = _is_sharp(dark.whole)
    spaces = strokes.spaces
    if is_sharp and spaces.count(1) > 1.5 * spaces.count(2) + len(spaces) / 8:  # Corridors of one pixel.
        yield block_grid(cropped, pixel_lattice(box))
        return

    thin = (thin_walls(dark, lattice, wall, threshold) for lattice in wall_lattices(strokes, box))
    as_walls = (widened(grid, dark, threshold) for grid in thin if grid)
    as_blocks = (blocks(dark, lattice, box, is_sharp, threshold) for lattice in block_lattices(strokes, box))
    is_thin = corridor - wall > max(_THINNER * corridor, 1 if corridor > 4 else 0.7)
    yield from chain(as_walls, as_blocks) if is_thin else chain(as_blocks, as_walls)
    if is_sharp and corridor <= 3 and box.extent <= _TINY_PICTURE:
        yield block_grid(cropped, pixel_lattice(box))


def _is_sharp(dark: Plane) -> bool:
    sample = b"".join(scanlines(dark, 16))
    return sum(map(sample.count, _GREY)) < len(sample) / 30


def _is_whole_maze(grid: Grid) -> bool:
    """A maze of another shape leaves part of its box outside, where a grid would let the route stray."""
    maze, gaps = grid.maze, gaps_in(grid.border)
    if maze.size < 2 or ((not gaps or maze.style == "walls") and _is_framed(maze)):
        return False
    if maze.style == "walls":
        is_mostly_wall = grid.border.count(0) <= 4 + len(grid.border) // 8
        return is_mostly_wall and all(len(gap) <= _WIDEST_DOOR for gap in gaps)
    if grid.fills_picture and grid.lattice.x.pitch > 2:  # Noise and curves do not come in large blocks.
        return len(set(maze.cells)) == 2 and min(maze.rows, maze.cols) >= 3
    if min(maze.rows, maze.cols) < 3 or 1 not in grid.border or 0 not in maze.cells:
        return False
    solid = Plane(maze.cols, maze.rows, maze.cells)
    corners = (Box(x, y, x + 3, y + 3) for x in (0, maze.cols - 3) for y in (0, maze.rows - 3))
    return all(1 in solid.crop(corner).data for corner in corners) and not (len(gaps) > 4 and is_noise(solid))


def _is_framed(maze: Maze) -> bool:
    """Whether the border only surrounds a maze, with a free way right round between them."""
    ground = floor_of(maze)
    solid, floor = ground.through(lanes.IS_ZERO), ground.bounds()
    if floor is None or 1 in solid.ring(floor):
        return False
    return any(2 * piece.box.extent > floor.extent > 8 for piece in blobs_of(solid.crop(floor)))


def reading_of(grid: Grid, dark: Plane, hues: Plane | None, least_mark: float = 0) -> PictureReading:
    pitch = max(grid.lattice.x.pitch, grid.lattice.y.pitch)
    marks, doors = find_marks(hues, pitch), doors_of(grid, dark)
    for spot in list(marks.spots):
        if spot.area < least_mark * pitch**2 or is_wall(spot, grid):
            del marks.spots[spot]
    marked = marked_cells(grid, marks, doors)
    gaps = [] if marked is None else doors
    maze, where = with_ends(grid.maze, marked or [], gaps, lambda: _central_room(grid.maze))
    notes = (*marks.doubts(pitch), *doubts_about(grid._replace(maze=maze), dark, hues))
    if marked is None:
        notes += (WallsInDoubt("A coloured mark lies in a wall or beyond it."),)
    reading = PictureReading(maze, summary_of(maze, where), grid.lattice.projection, notes)
    unsure = (slot for at in grid.unsure for slot in slots_under(reading, [at]) if _is_inner(maze, slot))
    blots = (maze.index(*reading.cell_at(*point)) for point in grid.blots)
    return replace(reading, unsure=tuple(unsure), blots=tuple(blots))


def _is_inner(maze: Maze, slot: Slot) -> bool:
    """The border of thin walls is closed whatever the picture shows."""
    (row, col), bit = maze.position(slot[0]), slot[1]
    return maze.style == "blocks" or (col < maze.cols - 1 if bit == RIGHT_WALL else row < maze.rows - 1)


def _central_room(maze: Maze) -> int | None:
    floor = floor_of(maze)
    ground = Bitmap.of(floor)
    if maze.style == "walls":  # A post that no wall touches is not in the picture.
        rows = (b"\1\0" * maze.cols + b"\1", bytes(floor.width))
        posts = Bitmap.of(floor.with_data(b"".join(rows) * maze.rows + rows[0]))
        ground |= posts - (~ground - posts).with_neighbours()
    block = central_room(ground, floor.box, 1)
    if block is None or maze.style == "blocks":
        return block
    return maze.index(*((at - 1) // 2 for at in divmod(block, floor.width)))


def summary_of(maze: Maze, ends: str) -> str:
    kind = "thin walls" if maze.style == "walls" else "blocks"
    return f"Picture of {kind}, {maze.dimensions}; {ends}"
