"""All geometry: which cells touch, where the wall between them is stored, and where they are drawn."""

from functools import lru_cache

from .lattices import Hex, Square, Triangle
from .rings import Round
from .shape import Leg, Point, Position, Shape, Side

__all__ = ["SHAPES", "Leg", "Point", "Position", "Shape", "ShapeName", "Side", "grid_of"]

ShapeName = str
"""A key of `SHAPES`."""

SHAPES: dict[str, type[Shape]] = {"square": Square, "hex": Hex, "triangle": Triangle, "round": Round}


@lru_cache(maxsize=4)  # A grid keeps a few bytes a cell.
def grid_of(shape: str, rows: int, cols: int) -> Shape:
    """The grid of a size that `check_size` has passed. A disc ignores `cols`."""
    return SHAPES[shape](rows, cols)
