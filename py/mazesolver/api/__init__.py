"""All that the page calls, a module for each feature: plain data in and out, and only caches between calls.

The page names a function as "solving.solve". A module is imported on its first call, to keep start-up short.
"""

from typing import Any

from ..maze import Maze, MazeError
from ..shapes import Shape

MAX_FLOODED_CELLS = 4_100_000
"""Facts, the heat map and the walls to remove each flood the whole maze, which takes seconds past this."""

Reply = dict[str, Any]


def refuse_past(limit: int, maze: Maze | Shape, what: str) -> None:
    if maze.size > limit:
        raise MazeError(f"There is no {what} for a maze of more than {limit:,} cells.")
