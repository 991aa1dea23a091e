"""What a reader is asked, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from ..maze import Maze, MazeError
from .legend import Entry, Legend

DefaultSolver = Literal["shortest", "stack", "recursive"]


@dataclass(frozen=True)
class Reading:
    """A maze, and an account of how its file was read."""

    maze: Maze
    format: str
    summary: str
    notes: list[str]
    """What had to be assumed, where it could change the answer."""
    alternatives: dict[str, str]
    """For "swap" and "invert", if the file has that other reading, the label of a button that takes it."""
    solver: DefaultSolver
    legend: Callable[[], list[Entry]]
    """Each symbol with its role. Counting them takes a pass each, so it waits until it is wanted."""


class Question(MazeError):
    """The answer depends on symbols whose roles the file does not settle."""

    def __init__(
        self,
        question: str,
        reading: Reading,
        legend: Legend,
        doubtful: bytes,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        self.question = question
        self.reading = reading
        """The likeliest reading, to be shown but not solved."""
        self.legend = legend
        """The legend that takes that reading."""
        self.doubtful = doubtful
        """A byte a cell: 1 where the symbol is in doubt."""
        super().__init__(self.asked_with(f"legend={legend!r}", 'format="costs"'), line, column)

    def asked_with(self, legend_option: str, costs_option: str) -> str:
        if self.reading.format == "costs":
            return f"{self.question} If they are costs, add {costs_option}. If not, add {legend_option}."
        return f"{self.question} Add {legend_option}, changing any role that is wrong."


@dataclass
class Request:
    """The user's choices, and what the steps of one reading have had to assume so far."""

    format: str | None = None
    swap: bool = False
    invert: bool = False
    legend: Legend = field(default_factory=dict)
    diagonal: bool = False
    notes: list[str] = field(default_factory=list)
    alternatives: dict[str, str] = field(default_factory=dict)

    def note_other_mazes(self, place: str) -> None:
        self.notes.append(f"The text may hold more than one maze. The one at {place} was read.")

    def answer(
        self,
        maze: Maze,
        format: str,
        *how: str,
        solver: DefaultSolver = "shortest",
        legend: Callable[[], list[Entry]] = list,
    ) -> Reading:
        if self.diagonal and not maze.diagonal:
            maze, solver = replace(maze, diagonal=True), "shortest"
        summary = ", ".join([*filter(None, how), maze.dimensions])
        return Reading(maze, format, summary, self.notes, self.alternatives, solver, legend)
