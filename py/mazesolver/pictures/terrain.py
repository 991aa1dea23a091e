"""What the picture said about each cell, kept beside the maze so that a route can weigh its doubts."""

from enum import Enum
from typing import NamedTuple

from .. import lanes
from ..maze import Maze, MazeError
from .raster.masks import Bitmap
from .raster.planes import Plane

_FAINT, _WALL, _FIRM, _OUTSIDE, _OWN = 1, 2, 4, 8, 16
# Beyond the corners; floor by the user's word; wall by the same. Version 1 stored none of these.
_BEYOND, _SETTLED, _PAINTED = 32, 64, 128
IS_FAINT = lanes.table(lambda flags: flags & (_FAINT | _WALL | _PAINTED) == _FAINT)
_IS_SOLID = lanes.table(lambda flags: bool(flags & _PAINTED) or flags & (_WALL | _SETTLED) == _WALL)


def terrain_of(
    faint: Bitmap, walls: Bitmap, firm: Bitmap, outside: Bitmap, own: Bitmap, beyond: Bitmap
) -> bytes:
    layers = {_FAINT: faint, _WALL: walls, _FIRM: firm, _OUTSIDE: outside, _OWN: own, _BEYOND: beyond}
    flags = sum(flag * lanes.pack(mask.plane().data) for flag, mask in layers.items())
    return lanes.unpack(flags, walls.width * walls.height)


class Brush(Enum):
    """Each is a table that gives a cell's new terrain."""

    WALL = lanes.table(lambda flags: flags & ~_SETTLED | _PAINTED)
    FLOOR = lanes.table(lambda flags: flags & ~(_FAINT | _PAINTED) | _SETTLED)
    FAINT_IS_WALL = lanes.table(lambda flags: flags & ~_SETTLED | _PAINTED if flags & _FAINT else flags)
    FAINT_IS_FLOOR = lanes.table(
        lambda flags: flags if flags & _FIRM else flags & ~(_FAINT | _PAINTED) | _SETTLED
    )

    def paint(self, cells: bytearray, terrain: bytearray, span: slice) -> None:
        terrain[span] = terrain[span].translate(self.value)
        cells[span] = terrain[span].translate(_IS_SOLID)


class Ground(NamedTuple):
    """The terrain with the user's edits applied."""

    walls: Bitmap
    painted: Bitmap
    """The walls that the user has added."""
    faint: Bitmap
    """Floor that a higher threshold would read as wall."""
    weak: Bitmap
    """Wall that a lower threshold would read as floor."""
    outside: Bitmap
    beyond: Bitmap
    """The part of the outside that the corners shut off."""
    own: Bitmap
    """The ink of the maze itself, without captions and surroundings."""
    settled: Bitmap
    """What the user has said is floor."""


def ground_of(maze: Maze, terrain: bytes) -> Ground:
    if maze.style != "blocks" or len(terrain) != maze.size:
        raise MazeError("This maze no longer has the shape of its picture. Open the picture again.")
    faint, ink, firm, outside, beyond, own, settled, painted = (
        Bitmap.of(Plane(maze.cols, maze.rows, terrain.translate(lanes.has(flag))))
        for flag in (_FAINT, _WALL, _FIRM, _OUTSIDE, _BEYOND, _OWN, _SETTLED, _PAINTED)
    )
    walls = Bitmap.of(Plane(maze.cols, maze.rows, maze.cells))
    erased = (ink - walls).grown(2)  # Rubbing out a wall takes its blurred edge too.
    ink -= painted
    faint, weak = faint - ink - walls - erased, (walls & ink) - firm
    return Ground(walls, walls - ink, faint, weak, outside - walls, beyond, own, settled)
