"""What a reader is asked, what it answers, and what it is in doubt about."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from ..maze import Maze, MazeError
from .dialect import Dialect
from .legend import Legend, LegendEntry

DefaultSolver = Literal["shortest", "stack", "recursive"]
_MOST_TRIED_CELLS = 100_000
"""Taking a dialect is as slow as reading, and hardly ever fails for a large grid."""


class Choice(NamedTuple):
    """One way to read a file, as the options that ask for it."""

    label: str
    options: Mapping[str, Any]


class Ask(Enum):
    """When a doubt is worth a question. The answers compared are those of the two readings."""

    ALWAYS = auto()
    IF_THE_ROUTE_MEETS_THEM = auto()
    """For the cells of symbols in doubt. It also asks if there is no route."""
    IF_THE_OTHER_DIFFERS = auto()
    IF_ONLY_THE_OTHER_SOLVES = auto()
    IF_THE_OTHER_SOLVES = auto()
    IF_UNSOLVED = auto()


class Doubt(NamedTuple):
    words: str
    when: Ask
    taken: Choice | None = None
    other: Choice | None = None
    line: int | None = None
    column: int | None = None
    cells: bytes = b""
    """For a doubt about symbols, a byte a cell: 1 where they stand. Only a legend can settle it."""
    note: str = ""
    """What to tell the user if it needs no question."""


def _no_dialect() -> Dialect:
    raise MazeError("Only a grid or a file of wall codes can be a sample to write like. Name a format.")


@dataclass(frozen=True)
class Reading:
    """A maze, and an account of how its file was read."""

    maze: Maze
    format: str
    summary: str
    notes: list[str]
    """What was assumed or set aside."""
    alternatives: dict[str, str]
    """For "swap" and "invert", if the file has that other reading, the label of a button that takes it."""
    solver: DefaultSolver = "shortest"
    direction: str = ""
    """Where symbols give the ends, which is which, as in "from S to E"."""
    lines: str = ""
    columns: str = ""
    """Where the maze stands in its text, as the options of these names would say it."""
    legend: Callable[[], list[LegendEntry]] = field(default=list, compare=False)
    """Each symbol with its role. Counting them takes a pass each, so it waits until it is wanted."""
    dialect: Callable[[], Dialect] = field(default=_no_dialect, compare=False)

    @property
    def is_writable(self) -> bool:
        """Whether another maze can be written like this file."""
        if self.maze.size > _MOST_TRIED_CELLS:
            return self.dialect is not _no_dialect
        try:
            self.dialect()
        except MazeError:
            return False
        return True


@dataclass
class Request:
    """The user's options, and what one reading has had to assume so far."""

    format: str | None = None
    swap: bool | None = None
    """None if the user has not said. False settles the usual order of pairs."""
    invert: bool = False
    legend: Legend = field(default_factory=dict)
    lines: str | None = None
    columns: str | None = None
    diagonal: bool = False
    from_one: bool | None = None
    """Whether positions count from 1. None if the user has not said."""
    needs_ends: bool = True
    """False if the user gives both ends, so that nothing need be assumed or asked about the file's."""
    notes: list[str] = field(default_factory=list, init=False)
    alternatives: dict[str, str] = field(default_factory=dict, init=False)
    doubts: list[Doubt] = field(default_factory=list, init=False)

    def note_other_mazes(self, place: str) -> None:
        self.notes.append(f"The text may hold more than one maze. The one at {place} was read.")

    def answer(self, maze: Maze, format: str, *how: str, **details: Any) -> Reading:
        """`how` makes the summary, and `details` are further fields of the reading."""
        if self.diagonal and not maze.diagonal:
            maze, details["solver"] = replace(maze, diagonal=True), "shortest"
        summary = ", ".join(filter(None, [*how, maze.dimensions, details.get("direction")]))
        return Reading(maze, format, summary, self.notes, self.alternatives, **details)


def ranges_of(option: str, name: str, last: int) -> list[range]:
    """The numbers that "2:7", "2:" or "2:4,6:9" picks. They count from 1, and include both ends."""
    ranges: list[range] = []
    for part in str(option).split(","):
        found = re.fullmatch(r" *(\d{1,9})? *([:-])? *(\d{1,9})? *", part)
        if not found or not part.strip():
            raise MazeError(f"{option!r} does not pick {name}. Write FIRST:LAST, such as 2:7.")
        first = int(found[1] or 1)
        final = int(found[3] or last) if found[2] else first
        earliest = ranges[-1].stop if ranges else 1
        if not earliest <= first <= min(final, last):
            raise MazeError(f"The {name} {option!r} must rise from 1, and begin by {last:,}.")
        ranges.append(range(first, min(final, last) + 1))
    return ranges


def as_option(ranges: Iterable[range]) -> str:
    return ",".join(f"{each[0]}:{each[-1]}" if len(each) > 1 else str(each[0]) for each in ranges if each)
