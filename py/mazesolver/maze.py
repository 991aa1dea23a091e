"""The model: a maze is a size, one byte a cell, a start and any number of goals.

Cells are numbered row by row from 0. Each wall is stored once, so two neighbours cannot disagree.
"""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from . import lanes

MAX_CELLS = 50_000_000
MAX_BYTES = 128_000_000

Style = Literal["walls", "blocks"]
Position = tuple[int, int]

# A byte of Maze.cells: SOLID or 0 in a block maze, a sum of the other two in a thin-wall maze.
SOLID = 1
RIGHT_WALL, BOTTOM_WALL = 1, 2

# A byte of Maze.exits is a sum of these.
UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8

_WITH_RIGHT_WALL = lanes.table(lambda cell: cell | RIGHT_WALL)
_WITH_BOTTOM_WALL = lanes.table(lambda cell: cell | BOTTOM_WALL)
_WITHOUT_RIGHT_EXIT = lanes.table(lambda exits: exits & ~RIGHT)
_WITHOUT_LEFT_EXIT = lanes.table(lambda exits: exits & ~LEFT)


class MazeError(ValueError):
    """Bad input. `line` and `column` count from 1, as editors do, and place the fault in a text."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        place = f"Line {line}, column {column}: " if column else f"Line {line}: "
        super().__init__(place + message if line else message)
        self.line = line
        self.column = column


def check_size(rows: int, cols: int, line: int | None = None) -> None:
    """Refuse a size before anything is allocated for it."""
    if rows < 1 or cols < 1:
        raise MazeError(f"A maze needs at least 1 row and 1 column, not {rows} by {cols}.", line)
    if rows * cols > MAX_CELLS:
        raise MazeError(
            f"{rows:,} by {cols:,} is past the limit of {MAX_CELLS:,} cells. Use a smaller maze.", line
        )


def describe(position: Position) -> str:
    return f"row {position[0]}, column {position[1]}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@dataclass(frozen=True, repr=False)
class Maze:
    """A rectangular maze whose border is closed. The start and the goals are cell numbers."""

    rows: int
    cols: int
    style: Style
    cells: bytes
    start: int | None = None
    goals: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        check_size(self.rows, self.cols)
        if self.style not in ("walls", "blocks") or len(self.cells) != self.size:
            raise MazeError(f"These cells do not make a {self.rows} by {self.cols} maze.")
        if self.style == "walls":
            object.__setattr__(self, "cells", self._with_closed_border())
        if self.start is not None:
            self.end_at("start", self.position(self.start))
        for goal in self.goals:
            self.end_at("goal", self.position(goal))

    def __repr__(self) -> str:
        return f"<Maze: {self.style}, {self.rows} by {self.cols}>"

    def _with_closed_border(self) -> bytes:
        cells, cols = bytearray(self.cells), self.cols
        cells[cols - 1 :: cols] = cells[cols - 1 :: cols].translate(_WITH_RIGHT_WALL)
        cells[-cols:] = cells[-cols:].translate(_WITH_BOTTOM_WALL)
        return bytes(cells)

    @property
    def size(self) -> int:
        return self.rows * self.cols

    @property
    def has_ends(self) -> bool:
        return self.start is not None and bool(self.goals)

    def index(self, row: int, col: int) -> int:
        return row * self.cols + col

    def position(self, cell: int) -> Position:
        return divmod(cell, self.cols)

    def contains(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols

    def is_solid(self, cell: int) -> bool:
        return self.style == "blocks" and self.cells[cell] != 0

    def end_at(self, name: str, position: Position, line: int | None = None) -> int:
        """The cell at `position`, or a MazeError that says why the end called `name` cannot be there."""
        if not self.contains(*position):
            raise MazeError(
                f"The {name} ({describe(position)}) is outside the maze. Choose a row from 0 to "
                f"{self.rows - 1} and a column from 0 to {self.cols - 1}.",
                line,
            )
        if self.is_solid(self.index(*position)):
            raise MazeError(f"The {name} ({describe(position)}) is on a wall. Move it to an open cell.", line)
        return self.index(*position)

    def with_ends(self, start: Position | None = None, goals: Iterable[Position] = ()) -> "Maze":
        """A copy with the ends that are given replaced."""
        return self.with_open_ends(
            self.start if start is None else self.end_at("start", start),
            [self.end_at("goal", goal) for goal in goals] or self.goals,
        )

    def with_open_ends(self, start: int | None, goals: Iterable[int]) -> "Maze":
        """A copy with ends that are known to be open cells. It shares the cells, so it costs nothing."""
        moved = copy(self)
        vars(moved).update(start=start, goals=tuple(dict.fromkeys(goals)))
        return moved

    @cached_property
    def exits(self) -> bytes:
        """The open sides of each cell. Exits are mutual and stay in the grid: no bounds checks needed."""
        row_shift = 8 * self.cols
        if self.style == "blocks":
            floor = lanes.pack(self.cells.translate(lanes.IS_ZERO))
            right, down = floor & floor >> 8, floor & floor >> row_shift
        else:
            right = lanes.pack(self.cells.translate(lanes.lacks(RIGHT_WALL)))
            down = lanes.pack(self.cells.translate(lanes.lacks(BOTTOM_WALL)))
        sides = down << row_shift | right << 1 | down << 2 | right << 8 + 3
        exits, cols = bytearray(lanes.unpack(sides, self.size)), self.cols
        # The sideways shifts join the end of each row to the start of the next.
        exits[cols - 1 :: cols] = exits[cols - 1 :: cols].translate(_WITHOUT_RIGHT_EXIT)
        exits[::cols] = exits[::cols].translate(_WITHOUT_LEFT_EXIT)
        return bytes(exits)

    def offsets(self, order: str = "URDL") -> list[tuple[int, ...]]:
        """For each value of an exits byte, what to add to a cell to reach its neighbours, in `order`."""
        moves = {"U": (UP, -self.cols), "R": (RIGHT, 1), "D": (DOWN, self.cols), "L": (LEFT, -1)}
        ordered = [moves[letter] for letter in order]
        return [tuple(offset for side, offset in ordered if exits & side) for exits in range(16)]
