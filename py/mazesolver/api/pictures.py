"""Pixels to a maze, and routes through those that show no grid."""

from typing import Any

from .. import pictures, solvers
from ..maze import Maze
from . import Reply
from .solving import answer_of


def read_picture(width: int, height: int, rgba: bytes, **options: Any) -> Reply:
    reading = pictures.read_picture(width, height, rgba, **options)
    names = ("maze", "summary", "notes", "invert", "threshold", "frame", "terrain")
    return {name: getattr(reading, name) for name in names}


def route(maze: Maze, terrain: bytes) -> Reply:
    found = pictures.route(maze, terrain)
    return answer_of(solvers.Result(maze, solvers.Search(found.cells, bytes))) | {"notes": found.notes}
