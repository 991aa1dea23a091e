"""What a reader is asked, and what it answers."""

from dataclasses import dataclass, field

from ..maze import Maze


@dataclass(frozen=True)
class Reading:
    """A maze, and an account of how its file was read."""

    maze: Maze
    format: str
    summary: str
    notes: list[str] = field(default_factory=list)
    alternatives: dict[str, str] = field(default_factory=dict)
    solver: str = "shortest"
