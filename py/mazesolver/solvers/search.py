"""What every solver is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..maze import Maze
from .trace import Trace


class Problem(NamedTuple):
    maze: Maze
    start: int
    goals: frozenset[int]
    trace: Trace | None = None
    """Where to note each step, when someone wants to watch."""
    order: str = "URDL"
    """The order in which to try neighbours."""
    heuristic: str = "auto"
    weight: float = 1


class Search(NamedTuple):
    path: Sequence[int]
    """Cells from the start to a goal; empty if none was found."""
    reached: Callable[[], bytes | bytearray]
    """Gives a byte a cell, not 0 where the search came. Most callers never ask, so it is made on demand."""
    gave_up: bool = False


def path_to(cell: int, parents: Sequence[int] | Mapping[int, int]) -> list[int]:
    """The way to `cell` from the root of its search, which is its own parent."""
    path = [cell]
    while (parent := parents[cell]) != cell:
        path.append(cell := parent)
    path.reverse()
    return path


def way_back(cell: int, entered_by: Sequence[int]) -> list[int]:
    """From `cell` to the root of its search, given the step that entered each cell, and 0 for the root."""
    way = [cell]
    while step := entered_by[cell]:
        way.append(cell := cell - step)
    return way
