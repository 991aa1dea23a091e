"""Pictures of grids: find the maze among margins and captions, try lattices on it, and place its ends."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from math import sqrt

from .. import lanes
from ..maze import SOLID, Maze
from . import tones
from .blobs import blobs_of
from .colours import Separation
from .cropping import boxes, walls_leaving
from .doors import doors_of, gaps_in, is_wall, marked_cells
from .doubts import doubts_about
from .ends import choose_ends
from .hollows import solid_walls
from .lattice import block_lattices, pixel_lattice, wall_lattices
from .marks import find_marks
from .masks import Mask
from .planes import Box, Plane, at_least
from .plausibility import is_noise
from .reading import PictureReading
from .sampling import Darkness, Grid, block_grid, blocks, coarsest, floor_of, thin_walls, widened
from .strokes import Strokes, scanlines
from .tones import INK, cut_for

_LARGE_PHOTOGRAPH = 2_000_000  # Never square enough to be a grid, and slow to try.
_MOST_LOOSE_ENDS = 4  # An entrance may have a post on each side.


def read_grid(colours: Separation, polarities: list[bool], threshold: int) -> PictureReading | None:
    """The negative of a maze is much like a maze, so a later polarity wins only by making more sense."""
    best = None
    for invert in polarities:
        plane = tones.walls_high(colours.tone, invert)
        is_photograph = not tones.is_flat(plane)
        if is_photograph and len(plane.data) > _LARGE_PHOTOGRAPH:
            continue
        dark, hues = solid_walls(plane, colours.hues)
        bare = tones.without(dark, hues and Mask.of(hues).grown(1).plane())
        grid = _find_grid(Darkness(dark, bare, colours.unlike_paper), threshold)
        if grid is None or (is_photograph and _may_be_chance(grid)):
            continue
        reading = replace(_reading(grid, dark, hues), invert=invert)
        if reading.maze.has_ends and not grid.stray:
            return reading
        if invert == polarities[0] or (best is None and not invert and _is_plain_blocks(grid.maze)):
            best = reading
    return best


def _may_be_chance(grid: Grid) -> bool:
    """Almost anything nearly fits a few large cells."""
    return grid.maze.size < 6 or (grid.lattice.x.pitch > 40 and _flaws(grid) > 0)


def _find_grid(dark: Darkness, threshold: int) -> Grid | None:
    """The first grid that explains the picture fully, or else the one that leaves least unexplained."""
    pale_ink = cache(lambda: dark.any_colour.through(at_least(cut_for(threshold, 0.15 * INK))))
    for level in (INK / 2, INK / 4):  # The second finds hairlines that shrinking has made pale.
        is_ink = at_least(cut_for(threshold, level))
        ink, found = dark.whole.through(is_ink), []
        for box in boxes(ink, pale_ink):
            if grid := _best_of(_grids(dark, is_ink, box, threshold)):
                # A ragged border may be where the walls change colour. A door may have an arrow.
                doors, reach = len(gaps_in(grid.border)), max(3, round(0.8 * grid.lattice.x.pitch))
                loose = max(0, walls_leaving(pale_ink() if doors > 2 else ink, box, reach) - min(2, doors))
                if not loose and not _flaws(grid):
                    return grid
                if loose <= _MOST_LOOSE_ENDS:
                    found.append(grid._replace(stray=grid.stray + loose))
        if found:
            return min(found, key=_flaws)
    return None


def _best_of(attempts: Iterator[Grid | None]) -> Grid | None:
    """The coarsest grid that holds, unless it leaves stray ink that a finer one of square cells explains."""
    grids = filter(_is_whole_maze, map(coarsest, filter(None, attempts)))
    first = next(grids, None)
    if first is None or not first.stray:
        return first
    return next((grid for grid in grids if not _flaws(grid) and grid.lattice.is_square), first)


def _is_plain_blocks(maze: Maze) -> bool:
    """Whether dark blocks are a believable reading of a picture that is mostly dark."""
    return maze.style == "blocks" and maze.cells.count(SOLID) < 0.78 * maze.size


def _flaws(grid: Grid) -> float:
    is_open = 4 * grid.border.count(0) > len(grid.border) + 8
    return is_open / 20 + (grid.stray + grid.doubtful) / sqrt(grid.lattice.size)


def _grids(dark: Darkness, is_ink: bytes, box: Box, threshold: int) -> Iterator[Grid | None]:
    cropped = dark.whole.crop(box).through(is_ink)
    strokes = Strokes.of(cropped if dark.bare is dark.whole else dark.bare.crop(box).through(is_ink))
    wall, corridor = strokes.wall, strokes.corridor
    if not corridor:
        return
    is_sharp = _is_sharp(dark.whole)
    if is_sharp and strokes.spaces.count(1) > 1.5 * strokes.spaces.count(2) + len(strokes.spaces) / 8:
        yield block_grid(cropped, pixel_lattice(box))
        return

    def as_walls() -> Iterator[Grid | None]:
        for lattice in wall_lattices(strokes, box):
            grid = thin_walls(dark, lattice, wall, threshold)
            yield widened(grid, dark, threshold) if grid else None

    def as_blocks() -> Iterator[Grid | None]:
        return (blocks(dark, lattice, box, is_sharp, threshold) for lattice in block_lattices(strokes, box))

    is_thin = corridor - wall > max(0.11 * corridor, 1 if corridor > 4 else 0.7)
    for kind in (as_walls, as_blocks) if is_thin else (as_blocks, as_walls):
        yield from kind()
    if is_sharp and corridor <= 3 and box.extent <= 150:
        yield block_grid(cropped, pixel_lattice(box))


def _is_sharp(dark: Plane) -> bool:
    sample = b"".join(scanlines(dark, 16))
    return len(sample.translate(None, bytes([*range(30), *range(70, 128)]))) < len(sample) / 30


def _is_whole_maze(grid: Grid) -> bool:
    """A maze of another shape leaves part of its box outside, where a grid would let the route stray."""
    maze, gaps = grid.maze, gaps_in(grid.border)
    if maze.size < 2 or (not gaps and _is_framed(maze)):
        return False
    if maze.style == "walls":
        return grid.border.count(0) <= 4 + len(grid.border) // 8 and all(len(gap) <= 4 for gap in gaps)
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


def _reading(grid: Grid, dark: Plane, hues: Plane | None) -> PictureReading:
    pitch = max(grid.lattice.x.pitch, grid.lattice.y.pitch)
    marks, doors = find_marks(hues, pitch), doors_of(grid)
    marks = marks.without(lambda patch: is_wall(patch, grid))
    ends = choose_ends(marks, marked_cells(grid, marks, doors) or [], doors)
    maze = replace(grid.maze, start=ends.start, goals=ends.goals)
    notes = (*ends.notes, *marks.warnings(pitch), *doubts_about(grid._replace(maze=maze), dark, hues))
    return PictureReading(maze, summary_of(maze, ends.summary), grid.lattice.frame, notes)


def summary_of(maze: Maze, ends: str) -> str:
    kind = "thin walls" if maze.style == "walls" else "blocks"
    return f"Picture of {kind}, {maze.rows:,} by {maze.cols:,}; {ends}"
