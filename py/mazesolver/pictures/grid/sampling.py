"""A grid as read off a picture, and what thin walls and blocks have in common in reading it."""

from collections.abc import Callable
from functools import cache
from math import ceil
from typing import NamedTuple

from ... import lanes
from ...maze import Maze
from ...reshape import to_blocks
from ..raster.masks import Bitmap
from ..raster.planes import Box, Plane, highest
from ..raster.projection import Point
from .gridlines import Gridlines


class Darkness(NamedTuple):
    whole: Plane
    bare: Plane
    """Without the pixels next to colour: the dark fringe of a mark or a solution, and some true wall."""
    any_colour: Callable[[], Plane]
    """Works it out with marks, drawn solutions and walls of a second colour."""
    hues: Plane | None

    def within(self, box: Box) -> "Darkness":
        """Without what lies beyond the outer wall, such as an arrow that all but closes a door."""
        kept = box.grown(1)
        whole, bare = self.whole.cleared_beyond(kept), self.bare.cleared_beyond(kept)
        return Darkness(whole, bare, cache(lambda: self.any_colour().cleared_beyond(kept)), self.hues)


class Grid(NamedTuple):
    maze: Maze
    lattice: Gridlines
    border: bytes
    """1 for wall, clockwise from the top left as `Plane.ring` gives it: a byte for each side of a cell."""
    unsure: tuple[Point, ...] = ()
    """Where in the picture walls or blocks could be read either way, with those of the border."""
    blots: tuple[Point, ...] = ()
    """Where cells hold ink that is no wall."""
    loose: int = 0
    """How many strokes lie between open blocks or run on beyond the border, as walls would."""
    wall: float = 0
    """How wide thin walls are drawn."""
    has_other_ink: bool = False
    """Whether some walls are pale or of a second colour."""
    may_be_blocks: bool = False
    """For thin walls: whether there is so much ink that they may be blurred blocks."""
    fills_picture: bool = False
    """For blocks with no outer wall: whether the picture's own edge shows where they end."""
    is_edge_guessed: bool = False
    """For the same: whether nothing does."""

    @property
    def stray(self) -> int:
        """How much ink does not lie on the lattice."""
        return len(self.blots) + self.loose


def darkest(rows: Plane, places: list[float], reach: float) -> Plane:
    """For each place, a row that holds the darkest pixel within `reach` of it in each of `rows`."""
    steps = ceil(reach)
    offsets = [step * reach / steps for step in range(-steps, steps + 1)] if steps else [0]
    layers = [rows.columns_at([place + offset for place in places]) for offset in offsets]
    return layers[0].with_data(highest(layer.data for layer in layers))


def near(plane: Plane, level: float, margin: float) -> Bitmap:
    return Bitmap.of(plane, level - margin) - Bitmap.of(plane, level + margin)


def split(weakest: Plane, strongest: Plane, low: float, high: float) -> Bitmap:
    """Where one sample is clearly floor and another clearly wall."""
    return Bitmap.of(strongest, high) - Bitmap.of(weakest, low)


def points_of(mask: Bitmap, xs: list[float], ys: list[float]) -> tuple[Point, ...]:
    """The places in the picture of a mask that holds a sample at each of `xs` and `ys`."""
    pairs = (divmod(at, mask.width) for at in lanes.find_all(mask.plane().data if mask else b"", b"\1"))
    return tuple((xs[col], ys[row]) for row, col in pairs)


def floor_of(maze: Maze) -> Plane:
    """1 for each open block of the maze drawn as blocks."""
    wide = to_blocks(maze)
    return Plane(wide.cols, wide.rows, wide.cells.translate(lanes.IS_ZERO))
