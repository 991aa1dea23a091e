"""A silhouette, and how it is laid over a grid of any shape."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil, floor, hypot

from .. import lanes
from ..maze import Maze, MazeError
from ..shapes import SHAPES, Point


@dataclass(frozen=True, repr=False)
class Mask:
    """Rows of pixels, 1 inside the silhouette and 0 outside, with no empty margin."""

    rows: tuple[bytes, ...]
    least_scale: float = 0.0
    """The cells to a pixel below which it cannot be made out."""
    fineness: float = 1.0
    """How much finer a grid it needs, to be recognised, than its thickness would suggest."""

    @classmethod
    def cropped(cls, rows: Sequence[bytes | bytearray], least_scale: float = 0.0) -> "Mask":
        inked = [at for at, row in enumerate(rows) if 1 in row]
        if not inked:
            raise MazeError("This mask is empty. Draw a solid shape on a plain background.")
        left, right = min(rows[at].index(1) for at in inked), max(rows[at].rindex(1) for at in inked) + 1
        kept = rows[inked[0] : inked[-1] + 1]
        return cls(tuple(bytes(row[left:right]).ljust(right - left, b"\0") for row in kept), least_scale)

    @classmethod
    def filled(cls, polygons: Iterable[Sequence[Point]], least_scale: float = 0.0) -> "Mask":
        """All that lies in any of the polygons, whose corners are in pixels from (0, 0)."""
        rows: defaultdict[int, bytearray] = defaultdict(bytearray)
        for corners in polygons:
            crossings = defaultdict(list)
            for (x, y), (to_x, to_y) in pairwise([*corners, corners[0]]):
                for row in range(ceil(min(y, to_y)), ceil(max(y, to_y))):
                    crossings[row].append(round(x + (to_x - x) * (row - y) / (to_y - y)))
            for row, xs in crossings.items():
                xs.sort()
                line = rows[row] = rows[row].ljust(xs[-1], b"\0")
                for first, end in zip(xs[::2], xs[1::2], strict=True):
                    line[first:end] = b"\1" * (end - first)
        return cls.cropped([rows[row] for row in range(max(rows, default=0) + 1)], least_scale)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def area(self) -> int:
        return sum(row.count(1) for row in self.rows)

    @cached_property
    def thickness(self) -> float:
        """The mean width of its parts in pixels: twice its area, divided by the length of its edge."""
        rows = [0, *map(lanes.pack, self.rows), 0]
        edge = sum((row ^ below).bit_count() + (row ^ row << 8).bit_count() for row, below in pairwise(rows))
        return 2 * self.area / edge

    def __repr__(self) -> str:
        return f"<Mask: {self.height} by {self.width}>"

    def columns_for(self, shape: str, rows: int) -> int:
        """How many columns give a grid of `rows` the proportions of the mask."""
        if SHAPES[shape].is_disc or rows < 1:
            return 1
        (narrow, height), (wider, _) = (SHAPES[shape](rows, cols).extent for cols in (1, 2))
        return max(2, 1 + ceil((height * self.width / self.height - narrow) / (wider - narrow) - 1e-6))

    def scale(self, shape: str, rows: int, cols: int) -> float:
        """The units of the grid to a pixel, when the mask is as large as fits."""
        if not SHAPES[shape].is_disc:
            width, height = SHAPES[shape](rows, cols).extent
            return min(width / self.width, height / self.height)
        x, y = self.width / 2, self.height / 2
        return rows / max(
            hypot(max(x - row.index(1), row.rindex(1) + 1 - x), abs(at + 0.5 - y) + 0.5)
            for at, row in enumerate(self.rows)
            if 1 in row
        )

    def ground(self, maze: Maze) -> bytes:
        """1 for each cell whose centre the mask covers, when it lies in the middle, as large as fits."""
        scale = self.scale(maze.shape, maze.rows, maze.cols)
        if scale < self.least_scale_on(maze.shape):
            raise MazeError(
                f"This maze is too small to show the letters. Use at least {self._least(maze.shape)}."
            )
        (middle_x, middle_y), width, height, rows = maze.grid.middle, self.width, self.height, self.rows
        nudge = 1e-6  # Off the edges of pixels, where the last digit of a sine would decide.
        left, top = width / 2 - middle_x / scale + nudge, height / 2 - middle_y / scale + nudge
        ground = bytes(
            0 <= (row := floor(top + y / scale)) < height
            and 0 <= (col := floor(left + x / scale)) < width
            and rows[row][col]
            for x, y in zip(*maze.grid.centres(), strict=True)
        )
        if 1 not in ground:
            raise MazeError("The mask covers no cell of so small a maze. Use a larger maze or a bolder mask.")
        return ground

    def least_scale_on(self, shape: str) -> float:
        return self.least_scale * SHAPES[shape].look.coarseness

    def _least(self, shape: str) -> str:
        if SHAPES[shape].is_disc:
            return f"{ceil(self.least_scale_on(shape) / self.scale(shape, 1, 1))} rings"
        rows = 1
        while self.scale(shape, rows, self.columns_for(shape, rows)) < self.least_scale_on(shape):
            rows += 1
        return f"{rows} rows and {self.columns_for(shape, rows)} columns"
