"""New mazes, reshaped ones, and the facts about them."""

from dataclasses import asdict, replace

from .. import reshape
from ..facts import facts as facts_of
from ..generators import GENERATORS, generate
from ..maze import Maze, MazeError
from . import MAX_SURVEY_CELLS, Reply, refuse_past

blank = reshape.blank
resize = reshape.resize
make = generate


def catalogue() -> Reply:
    return {"generators": {name: {"label": row.label, "look": row.look} for name, row in GENERATORS.items()}}


def accept(maze: Maze) -> Maze:
    """Check a maze from a link. Building it has checked the size and the ends."""
    if maze.cells.translate(None, b"\0\1" if maze.style == "blocks" else b"\0\1\2\3"):
        raise MazeError("Its cells do not make a maze.")
    return maze


def clear(maze: Maze) -> Maze:
    return replace(maze, cells=bytes(maze.size))


def convert(maze: Maze) -> Maze:
    return reshape.to_blocks(maze) if maze.style == "walls" else reshape.to_walls(maze)


def facts(maze: Maze) -> Reply:
    refuse_past(MAX_SURVEY_CELLS, maze, "count of facts")
    return asdict(facts_of(maze))
