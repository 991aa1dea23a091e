"""What may be found in a program's output. Lines count from 0 here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ...maze import Maze

COURSE_MARKS = {"blocks": frozenset("@"), "walls": frozenset("@*")}
"""The path marks of the course's printouts. Any other mark has to prove itself."""

DIRECTION_MARKS = (
    frozenset("^vV<>←↑→↓⬅⬆➡⬇◀▲▶▼◄►"),
    frozenset("UDLRudlr"),
    frozenset("NESWnesw"),
    frozenset("|-+/\\" + "".join(map(chr, range(0x2500, 0x2580)))),
)
"""The symbols of each of these sets may draw one path together: arrows, initials or a line."""

ANSWER_WORDS = frozenset({"path", "solution", "route", "result", "answer"})
WORKINGS = frozenset({"visited", "visiting", "explored", "tried", "seen", "frontier", "queue", "walls"})
SHORTEST_LIST = 3
"""Fewer cells fit some notation all too easily."""
LIKELIEST = 6
"""So many lists of one spelling are tried on the maze."""


class Hints(NamedTuple):
    """What is known besides the maze."""

    floor: str | None = None
    """The symbol for an open cell in the maze's own file."""
    start_letter: str = "S"
    """The symbol for the start there."""
    in_the_file: frozenset[str] = frozenset()
    """All the symbols of that drawing. A map may have @ for its walls."""
    has_blank_walls: bool = False
    """Whether it has blanks for its walls."""
    path_marks: frozenset[str] = frozenset()
    """The marks with which the same program has drawn paths on other mazes."""
    no_solution: tuple[str, ...] = ()
    """Further wordings of the claim that there is no solution."""

    def known_marks(self, maze: Maze) -> frozenset[str]:
        return (COURSE_MARKS[maze.style] - self.in_the_file) | self.path_marks


@dataclass
class Printout:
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
class Listing:
    """Cells or moves, in order, as they were printed."""

    kind: Literal["pairs", "numbers", "moves"]
    line: int
    items: Sequence[Any]
    """Positions, or the names of moves. A cell's number is the column of a position."""
    is_headed: bool
    """Whether the output calls it the path."""
    is_bare: bool
    """Whether it has no heading at all."""
    is_loose: bool = False
    """Whether it looks like much else, so that only the maze can show it to be a path."""
    is_cut: bool = False
    """Whether the list before or after it would join on to it."""


@dataclass
class NoSolution:
    line: int
    text: str
    is_plain: bool
    """False for a value such as None, which a program may well print by accident after its path."""


class Answers(NamedTuple):
    drawings: list[Printout]
    """The last comes first."""
    unread: range | None
    """Lines that look like a drawing, but not like one of this maze."""
    cells: Iterable[Listing]
    moves: Iterable[Listing]
    claim: NoSolution | None
    crash: int | None
