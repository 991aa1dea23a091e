"""Read and write maze files."""

import json
from collections.abc import Callable
from typing import NamedTuple

from ..maze import Maze, MazeError
from . import course
from .reading import Reading

__all__ = ["FORMATS", "Reading", "decode", "load", "losses", "read", "write"]


class Format(NamedTuple):
    label: str
    extension: str
    write: Callable[[Maze], str] | None


FORMATS = {
    "wall-codes": Format("Wall codes", ".txt", course.write_codes),
    "blocks": Format("Course blocks", ".txt", course.write_blocks),
}


def decode(data: bytes | str) -> str:
    text = data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def load(
    data: bytes | str, format: str | None = None, *, swap: bool = False, invert: bool = False
) -> Reading:
    return course.read(decode(data), swap)


def read(data: bytes | str, format: str | None = None, *, swap: bool = False, invert: bool = False) -> Maze:
    return load(data, format, swap=swap, invert=invert).maze


def write(maze: Maze, format: str) -> str:
    writer = FORMATS[format].write
    if writer is None:
        raise MazeError(f"{format} can only be read.")
    return writer(maze)


def losses(maze: Maze, format: str) -> list[str]:
    return ["Only the first goal is kept."] if len(maze.goals) > 1 else []
