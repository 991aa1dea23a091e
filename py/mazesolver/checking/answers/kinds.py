"""What may be found in a program's output. Lines count from 0 here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...maze import Maze, Position

COURSE_MARKS = {"blocks": frozenset("@"), "walls": frozenset("@*")}
"""The path marks of the course's printouts. Any other mark has to prove itself."""

DIRECTION_MARKS = (
    frozenset("^vV<>←↑→↓⬅⬆➡⬇◀▲▶▼◄►"),
    frozenset("UDLRudlr"),
    frozenset("NESWnesw"),
    frozenset("|-+/\\" + "".join(map(chr, range(0x2500, 0x2580)))),
)
"""The symbols of each of these sets may draw one path together: arrows, initials or a line."""


class Hints(NamedTuple):
    """What is known besides the maze."""

    floor: str | None = None
    """The symbol for an open cell in the maze's own file."""
    start_letter: str = "S"
    """The symbol for the start there."""
    in_the_file: frozenset[str] = frozenset()
    """All the symbols of that drawing. A map may have @ for its walls."""
    path_marks: frozenset[str] = frozenset()
    """The marks with which the same program has drawn paths on other mazes."""
    no_solution: tuple[str, ...] = ()
    """Further wordings of the claim that there is no solution."""

    def known_marks(self, maze: Maze) -> frozenset[str]:
        return (COURSE_MARKS[maze.style] - self.in_the_file) | self.path_marks


@dataclass
class Drawing:
    maze: Maze
    """What it should show: the maze, redrawn if the output has it in the other style."""
    lines: range
    rows: int
    cols: int
    walls: bytes
    """A byte a cell: its open sides for thin walls, and 1 if it is solid for blocks."""
    symbols: dict[str, set[int]]
    """The cells that show each symbol, apart from the walls and the floor."""
    shows_floor: bool = True
    """If not, one of `symbols` may be a floor of the program's own choosing."""
    is_certain: bool = True
    """A maze with few walls is fitted by many a line of text, so a fit alone does not make this true."""
    is_placed: bool = True
    """Whether the walls, or the letters of the ends, show where each cell is."""


@dataclass
class UnreadDrawing:
    """Lines that look like a drawing, but not like one of this maze."""

    lines: range


@dataclass
class Cells:
    line: int
    positions: list[Position]
    is_headed: bool
    """Whether the output calls it the path."""
    is_bare: bool
    """Whether it has no heading at all."""
    all_pairs: Sequence[Position] = ()
    """Every pair in the output that is spelled as these are."""


class Moves(Cells):
    """The cells that a series of moves leads through, from the start."""


@dataclass
class NoSolution:
    line: int
    text: str
    is_plain: bool
    """False for a value such as None, which a program may well print by accident after its path."""


@dataclass
class Crash:
    line: int


Answer = Drawing | UnreadDrawing | Cells | NoSolution | Crash
