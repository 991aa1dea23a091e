"""What a reader is asked, and what it answers."""

from dataclasses import dataclass, field

from ..maze import Maze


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
    solver: str


@dataclass
class Request:
    """The user's choices, and what the steps of one reading have had to assume so far."""

    format: str | None = None
    swap: bool = False
    invert: bool = False
    notes: list[str] = field(default_factory=list)
    alternatives: dict[str, str] = field(default_factory=dict)

    def answer(self, maze: Maze, format: str, *how: str, solver: str = "shortest") -> Reading:
        summary = ", ".join([*filter(None, how), f"{maze.rows} by {maze.cols}"])
        return Reading(maze, format, summary, self.notes, self.alternatives, solver)
