"""What may be found in a program's output. Lines count from 0 here."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal, NamedTuple

from ...maze import Maze

COURSE_MARKS = {"blocks": frozenset("@"), "walls": frozenset("@*")}
"""The path marks of the course's printouts. Any other mark has to prove itself."""
COURSE_SYMBOLS = frozenset("SEF@?")
TRIED = "?"
"""The course's mark for a cell that was tried in vain."""

LINE_PIECES = frozenset([*"|-+/\\", *map(chr, range(0x2500, 0x2580))])
FAMILIES = (*map(frozenset, ["^vV<>←↑→↓⬅⬆➡⬇◀▲▶▼◄►", "UDLRudlr", "NESWnesw"]), LINE_PIECES)
"""The symbols of each of these sets may draw one path together: arrows, initials or a line."""

SHORTEST_LIST = 3
"""Fewer cells fit some notation all too easily."""


def count_kinds(symbols: Set[str]) -> int:
    """How many different marks these are, if each family counts as one."""
    families = [family for family in FAMILIES if not family.isdisjoint(symbols)]
    return len(families) + len(set(symbols).difference(" ", *families))


class Standing(IntEnum):
    """How plainly the output offers something as its answer."""

    ASIDE = 0
    """It may well be debugging output."""
    BARE = 1
    """Nothing says what it is."""
    NAMED = 2
    """Its heading, or the course's mark, calls it the path."""


class Hints(NamedTuple):
    """What is known besides the maze."""

    floor: str | None = None
    """The symbol for an open cell in the maze's own file."""
    in_the_file: frozenset[str] = frozenset()
    """All the symbols of that drawing. A map may have @ for its walls."""
    path_marks: frozenset[str] = frozenset()
    """The marks with which the same program has drawn paths on other mazes."""
    no_solution: tuple[str, ...] = ()
    """Further wordings of the claim that there is no solution."""

    def known_marks(self, maze: Maze) -> frozenset[str]:
        return (COURSE_MARKS[maze.style] - self.in_the_file) | self.path_marks


class Drawing(NamedTuple):
    maze: Maze
    """What it should show: the maze, or the same maze in its other style."""
    lines: range
    walls: bytes
    """A byte a cell: its open sides for thin walls, and 1 if it is solid for blocks."""
    symbols: dict[str, set[int]]
    """The cells that show each symbol, apart from the walls and the floor."""
    shows_floor: bool
    """If not, one of `symbols` may be a floor of the program's own choosing."""
    is_placed: bool
    """Whether its walls, or the letters of its ends, prove it a drawing. Much text fits an open room."""


@dataclass
class Listing:
    """Cells or moves, in order, as they were printed."""

    kind: Literal["pairs", "numbers", "moves", "turns"]
    line: int
    items: Sequence[Any]
    """Positions, or the names of moves. A cell's number is the column of a position."""
    standing: Standing
    is_loose: bool
    """Whether it looks like much else, so that it counts only if it is a legal path."""


class NoSolution(NamedTuple):
    line: int
    text: str
    is_plain: bool
    """False for what a program may well print for another reason after its path, such as None."""
