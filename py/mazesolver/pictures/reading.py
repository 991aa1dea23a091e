"""What comes of reading a picture."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import dist, sqrt
from typing import Literal

from ..maze import Maze
from .raster.projection import Point, Projection, corners_of

FaintInk = Literal["wall", "floor"]
"""What the user says of all the doubtful places together."""

Slot = tuple[int, int]
"""A place for a wall: a cell, and the bit of it that says so."""


class WallsInDoubt(str):
    """A note that puts the whole reading in doubt, so that no answer stands until the user has looked."""


@dataclass(frozen=True)
class PictureReading:
    maze: Maze
    summary: str
    projection: Projection
    """From a column and a row, which may be fractions, to an x and a y in the picture."""
    notes: tuple[str, ...] = ()
    invert: bool = False
    threshold: int = 50
    terrain: bytes | None = None
    """None for a grid. For a picture solved on its pixels, what `route` needs to know of each cell."""
    corridor: float = 1
    """The usual width of a corridor, in cells."""
    outline: tuple[Point, ...] = ()
    """The corners of the maze in the picture, where they are not those of its cells."""
    unsure: tuple[Slot, ...] = ()
    """The walls or blocks of a grid that could be read either way."""
    blots: tuple[int, ...] = ()
    """The cells of a grid that hold ink which is no wall."""
    may_have_false_walls: bool = False
    """Whether a shadow may bar the way: in a photograph or on pixels, until the user has corrected walls."""
    faint: FaintInk | None = None
    legend: Callable[[], Mapping[str, str]] = field(default=dict, compare=False)
    """Works out the few colours of the picture, as #rrggbb, and the role of each."""

    @property
    def corners(self) -> list[Point]:
        """Clockwise from the top left."""
        of_cells = [self.projection(*corner) for corner in corners_of(0, 0, self.maze.cols, self.maze.rows)]
        return list(self.outline) or of_cells

    @property
    def doubts(self) -> list[str]:
        return [note for note in self.notes if isinstance(note, WallsInDoubt)]

    @property
    def cell_size(self) -> float:
        """In pixels, at the middle of the maze."""
        col, row = self.maze.cols / 2, self.maze.rows / 2
        return dist(self.projection(col, row), self.projection(col + 1, row + 1)) / sqrt(2)

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The row and column under a point of the picture, or the nearest if it is outside the maze."""
        col, row = self.projection.inverse(x, y)
        return min(max(int(row), 0), self.maze.rows - 1), min(max(int(col), 0), self.maze.cols - 1)

    def point_of(self, cell: int) -> Point:
        """The centre of a cell in the picture."""
        row, col = self.maze.position(cell)
        return self.projection(col + 0.5, row + 0.5)

    def line_through(self, cells: Sequence[int]) -> list[Point]:
        """A path as a line on the picture: its two ends, and each place where it turns."""
        turns = (b for a, b, c in zip(cells, cells[1:], cells[2:], strict=False) if b - a != c - b)
        return list(map(self.point_of, [*cells[:1], *turns, *cells[1:][-1:]]))

    def seen_through(self, projection: Projection) -> "PictureReading":
        """The reading of a view, as a reading of the original."""
        outline = tuple(projection(*corner) for corner in self.outline)
        return replace(self, projection=projection @ self.projection, outline=outline)
