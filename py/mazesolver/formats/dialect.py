"""A dialect is all that it takes to write a maze as some file has it, and to read that text back."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ..maze import MAX_COST
from .legend import Legend, Role

UPRIGHT, ACROSS = 1, 2
"""The two walls that a wall code names."""

CellKind = Literal["blocks", "top-right", "left-bottom"]
"""A symbol is a whole block, or a code for two walls of its cell."""


class Dialect(NamedTuple):
    """The text is `above`, then the rows joined by `row_break`, then `below`."""

    legend: Mapping[str, Role]
    """The first symbol of each role is written. The role of a wall code is a sum of UPRIGHT and ACROSS."""
    cells: CellKind = "blocks"
    above: str = ""
    below: str = "\n"
    """Templates for `str.format`, with rows, cols, side (of a square), start_row, goal_col and so on."""
    separator: str = ""
    row_break: str = "\n"
    newline: str = "\n"
    is_stripped: bool = False
    """Whether a row ends at its last cell that is not blank."""
    unmarked_ends: Literal["gaps", "corners"] | None = None
    """Where the ends are, if neither symbols nor numbers give them."""
    counts_from: int = 0
    """What the positions in the templates count from."""
    notes: tuple[str, ...] = ()
    """What its sample could not show."""


COST_LEGEND: Legend = {"0": "wall", "1": "floor", **{str(cost): cost for cost in range(2, MAX_COST + 1)}}
COSTS_TITLE = "# Costs: 0 is wall"
_ENDS = "{start_row} {start_col}\n{goal_row} {goal_col}\n"

WALL_CODES = Dialect(
    {"*": 0, "|": UPRIGHT, "_": ACROSS, "7": UPRIGHT + ACROSS}, "top-right", "{rows} {cols}\n" + _ENDS
)
COURSE_BLOCKS = Dialect({" ": "floor", "*": "wall"}, above="{cols} {rows}\n" + _ENDS)
# The floor is dots, because editors and mail strip blanks.
GRID = Dialect({".": "floor", "#": "wall", "S": "start", "E": "goal"})
CSV = Dialect({"0": "floor", "1": "wall", "2": "start", "3": "goal"}, separator=",")
CSV_OF_SIGNS = GRID._replace(separator=",")
# Without the title, a matrix of low costs would open as a grid with 1 for wall.
COSTS = Dialect(COST_LEGEND, above=COSTS_TITLE + "\n", separator=",")
