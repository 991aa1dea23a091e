"""A maze as someone's program drew it, and how it compares with the real one."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from operator import ne

from .. import lanes
from ..maze import DOWN, LEFT, RIGHT, UP, Maze, Style, counted
from .marks import Marks
from .verdict import Fault, Verdict, finish_of, start_of, wrong

PATH_SYMBOLS, START_SYMBOLS, GOAL_SYMBOLS, TRIED_SYMBOLS = "*@", "Ss", "FEGfeg", "?"
MARK_SYMBOLS = PATH_SYMBOLS + START_SYMBOLS + GOAL_SYMBOLS + TRIED_SYMBOLS

PARTLY = 16
"""A side times this is a wall that is drawn along only part of its length."""

_SIDES = {UP: "above", RIGHT: "to the right of", DOWN: "below", LEFT: "to the left of"}
_TRANSPOSED = lanes.table(
    lambda exits: sum(
        to for side, to in ((UP, LEFT), (LEFT, UP), (RIGHT, DOWN), (DOWN, RIGHT)) if exits & side
    )
)


def walls_of(maze: Maze, style: Style) -> bytes:
    """A byte a cell: its open sides for thin walls, and 1 if it is solid for blocks."""
    return maze.exit_bits if style == "walls" else maze.floor.translate(lanes.IS_ZERO)


@dataclass
class Drawing:
    style: Style
    rows: int
    cols: int
    walls: bytes
    """As `walls_of` gives them."""
    symbols: dict[str, list[int]] = field(default_factory=dict)
    """The cells that show each character other than a wall or a blank."""

    def showing(self, symbols: Iterable[str]) -> set[int]:
        return {cell for symbol in symbols for cell in self.symbols.get(symbol, ())}

    @cached_property
    def path(self) -> set[int]:
        """The cells with the course's path mark or, failing that, with the one mark that is used instead."""
        others = self.symbols.keys() - set(MARK_SYMBOLS)
        return self.showing(PATH_SYMBOLS) or self.showing(others if len(others) == 1 else ())

    @property
    def tried(self) -> set[int] | None:
        """The cells shown as rejected, or None if this kind of printout does not show them."""
        cells = self.showing(TRIED_SYMBOLS)
        return cells if cells or self.style == "blocks" else None

    def marks(self, maze: Maze, swap: bool = False) -> Marks:
        drawn = self.path
        if swap:
            drawn = {
                maze.index(col, row) for row, col in map(maze.position, drawn) if maze.contains(col, row)
            }
        lettered = self.showing(START_SYMBOLS + GOAL_SYMBOLS)
        return Marks(maze, drawn | (lettered & {start_of(maze)}), lettered)

    def mismatch(self, maze: Maze) -> Verdict | None:
        """The first way in which this is not a drawing of `maze`."""
        return self._other_walls(maze) or self._other_ends(maze)

    def differing_cells(self, maze: Maze) -> list[int]:
        real = walls_of(maze, self.style)
        differing = compress(range(maze.size), map(ne, self.walls, real)) if self.walls != real else ()
        # A path mark hides a block; that is a fault of the path.
        hidden = self.path if self.style == "blocks" else set()
        return [cell for cell in differing if cell not in hidden]

    def is_transpose_of(self, maze: Maze) -> bool:
        real = walls_of(maze, self.style).translate(_TRANSPOSED if self.style == "walls" else None)
        turned = b"".join(real[col :: maze.cols] for col in range(maze.cols))
        return (self.cols, self.rows, self.walls) == (maze.rows, maze.cols, turned)

    def _other_walls(self, maze: Maze) -> Verdict | None:
        same_size = (self.rows, self.cols) == (maze.rows, maze.cols)
        if same_size and not (differing := self.differing_cells(maze)):
            return None
        if self.is_transpose_of(maze):
            return wrong(
                "swapped", "Rows and columns are swapped: each row of the maze is printed as a column."
            )
        if same_size:
            message = f"The walls differ from the maze's: {self._difference(maze, differing[0])}."
            return wrong("walls-differ", f"{message} Check how the maze is read and printed.", differing)
        message = (
            f"The drawing has {counted(self.rows, 'row')} and {counted(self.cols, 'column')}, "
            "but the maze has "
            f"{counted(maze.rows, 'row')} and {counted(maze.cols, 'column')}."
        )
        if (self.cols, self.rows) == (maze.rows, maze.cols):
            return wrong("swapped", f"Rows and columns are swapped. {message}")
        return wrong("wrong-size", f"{message} Check that it is the output for this maze, and all of it.")

    def _difference(self, maze: Maze, cell: int) -> str:
        if self.style == "blocks":
            where, is_extra = "at", bool(self.walls[cell])
        else:
            changed = self.walls[cell] ^ maze.exit_bits[cell]
            side = next(side for side in _SIDES if changed & (side | side * PARTLY))
            where, is_extra = _SIDES[side], bool(maze.exit_bits[cell] & side)
        return (
            f"{'there is an extra wall' if is_extra else 'a wall is missing'} {where} {maze.describe(cell)}"
        )

    def _other_ends(self, maze: Maze) -> Verdict | None:
        start = start_of(maze)
        ends: list[tuple[Fault, str, str, set[int], str]] = [
            ("wrong-start", "start", START_SYMBOLS, {start}, f"the start is at {maze.describe(start)}"),
            ("wrong-end", "finish", GOAL_SYMBOLS, set(maze.goals), finish_of(maze)),
        ]
        for fault, name, symbols, real, truth in ends:
            if misplaced := sorted(self.showing(symbols) - real):
                message = f"The {name} is drawn at {maze.describe(misplaced[0])}, but {truth}."
                if maze.position(misplaced[0])[::-1] in map(maze.position, real):
                    return wrong("swapped", f"Rows and columns are swapped. {message}", misplaced)
                return wrong(fault, message, misplaced)
        return None
