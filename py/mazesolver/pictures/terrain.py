"""What the picture said about each cell, kept beside the maze so that a route can weigh its doubts."""

from typing import NamedTuple

from .. import lanes
from ..maze import Maze, MazeError
from .masks import Mask
from .planes import Plane

_FAINT, _WALL, _FIRM, _OUTSIDE, _OWN = 1, 2, 4, 8, 16


def terrain_of(faint: Mask, walls: Mask, firm: Mask, outside: Mask, own: Mask) -> bytes:
    layers = {_FAINT: faint, _WALL: walls, _FIRM: firm, _OUTSIDE: outside, _OWN: own}
    flags = sum(flag * lanes.pack(mask.plane().data) for flag, mask in layers.items())
    return lanes.unpack(flags, walls.width * walls.height)


class Ground(NamedTuple):
    """The terrain with the user's edits applied."""

    walls: Mask
    ink: Mask
    """The walls as they were read."""
    faint: Mask
    """Floor that a higher threshold would read as wall."""
    weak: Mask
    """Wall that a lower threshold would read as floor."""
    outside: Mask
    own: Mask
    """The ink of the maze itself, without captions and surroundings."""

    @property
    def painted(self) -> Mask:
        return self.walls - self.ink


def ground_of(maze: Maze, terrain: bytes) -> Ground:
    if maze.style != "blocks" or len(terrain) != maze.size:
        raise MazeError("This maze no longer has the shape of its picture. Open the picture again.")
    faint, ink, firm, outside, own = (
        Mask.of(Plane(maze.cols, maze.rows, terrain.translate(lanes.has(flag))))
        for flag in (_FAINT, _WALL, _FIRM, _OUTSIDE, _OWN)
    )
    walls = Mask.of(Plane(maze.cols, maze.rows, maze.cells))
    erased = (ink - walls).grown(2)  # Rubbing out a wall takes its blurred edge too.
    return Ground(walls, ink, faint - ink - walls - erased, (walls & ink) - firm, outside - walls, own)
