"""The grids on which a silhouette can be made out, and whose passages still take a pencil on paper."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import count
from math import ceil, pi
from typing import NamedTuple

from ..maze import MazeError, check_choice
from ..shapes import SHAPES, ShapeName, grid_of
from .font import word
from .mask import Mask

SMALLEST_PASSAGE = 3
"""In millimetres, from wall to wall: about the least that a pencil line can be kept within."""

Room = tuple[float, float]
"""A width and a height in millimetres."""

# What both A4 and Letter leave for one maze, upright and on their side.
_SHEETS = (183, 232), (252, 175)


class GridSize(NamedTuple):
    shape: ShapeName
    rows: int
    cols: int
    cells: int
    """About how many of them are part of the maze."""


def grids_for(mask: Mask | None, shape: ShapeName, room: Room) -> list[GridSize]:
    """From the coarsest to the finest. Without a mask they have the proportions of the room."""
    width, height = (side / (SMALLEST_PASSAGE * SHAPES[shape].look.unit) for side in room)
    outline = mask or Mask((b"\1" * round(room[0]),) * round(room[1]))
    found = []
    for rows in count(2):
        grid = grid_of(shape, rows, outline.columns_for(shape, rows))
        across, down = grid.extent
        if across > width or down > height:
            break
        if not mask:
            found.append(GridSize(shape, rows, grid.cols, grid.size))
        elif (scale := mask.scale(shape, rows, grid.cols)) >= _clear_scale(mask, shape):
            area = across * down * (pi / 4 if grid.is_disc else 1)
            found.append(GridSize(shape, rows, grid.cols, round(grid.size * mask.area * scale**2 / area)))
    return found


def _clear_scale(mask: Mask, shape: str) -> float:
    """Letters have a least scale of their own, since they can be read with much thinner strokes."""
    return mask.least_scale_on(shape) or SHAPES[shape].look.least_outline * mask.fineness / mask.thickness


def on_a_sheet(drawings: Iterable[Mask], shape: ShapeName) -> tuple[Mask, GridSize]:
    """The first of some drawings of words that can be printed alone, and a size that fills the page."""
    check_choice("shape", shape, SHAPES)
    for mask in drawings:
        if grids := max((grids_for(mask, shape, sheet) for sheet in _SHEETS), key=len):
            # Twice the least size gives strokes with room for real choices. More would only tire a child.
            return mask, [grid for grid in grids if grid.rows <= 2 * grids[0].rows][-1]
    raise MazeError(
        f"These letters do not fit a page with passages of {SMALLEST_PASSAGE} mm. "
        "Use fewer letters or a square grid, or give the number of rows."
    )


def wrappings(text: str) -> Iterator[Mask]:
    """The text as typed, and then in ever shorter lines. A word is broken only when it is too long alone."""
    yield word(text)
    lines = [line.split() for line in text.splitlines()]
    seen = [[" ".join(words) for words in lines]]
    for width in range(max(map(len, seen[0])) - 1, 1, -1):
        wrapped = [
            piece
            for words in lines
            for whole in textwrap.wrap(" ".join(words), width, break_long_words=False)
            for piece in _evenly(whole, width)
        ]
        if wrapped not in seen:
            seen.append(wrapped)
            yield word("\n".join(wrapped))


def _evenly(line: str, width: int) -> list[str]:
    return textwrap.wrap(line, ceil(len(line) / ceil(len(line) / width)))
