"""Maze files, in and out."""

from typing import Any

from .. import formats, reshape
from ..maze import Maze, MazeError
from . import Reply

decode = formats.decode
usual_format = formats.usual_format

Options = dict[str, Any]
"""The keywords of `formats.load`."""


def catalogue() -> Reply:
    rows = {
        name: {"label": row.label, "extension": row.extension, "writable": row.write is not None}
        for name, row in formats.FORMATS.items()
        if name != "picture"  # The browser decodes those.
    }
    return {"formats": rows}


def _reply(reading: formats.Reading) -> Reply:
    names = "maze", "format", "summary", "notes", "alternatives", "direction", "lines", "columns"
    legend = [
        {"symbol": symbol, "count": count, "role": role, "settled": settled}
        for symbol, count, role, settled in reading.legend()
    ]
    return {name: getattr(reading, name) for name in names} | {
        "legend": legend,
        "writable": reading.is_writable,
    }


def read(data: bytes, **options: Any) -> Reply:
    """With a `question`, the maze is provisional: show it and its `doubtful` cells, but no answer."""
    try:
        return _reply(formats.load(data, **options))
    except formats.Question as asked:
        return _reply(asked.reading) | {
            "question": f"Line {asked.line}: {asked.question}" if asked.line else asked.question,
            "choices": [choice._asdict() for choice in asked.choices],
            "doubtful": asked.doubtful or None,
        }


def with_edits(data: bytes, before: Options, edited: Maze, maze: Maze) -> Maze | None:
    """A new reading's `maze`, with what the user changed in the one before. None if they do not match."""
    return reshape.with_edits(maze, read(data, **before)["maze"], edited)


def read_own(data: bytes) -> Reply | None:
    """For a picture: the reply of `read` if it is one of ours. If not, None: try the picture reader."""
    reading = formats.load_own(data)
    return _reply(reading) if reading else None


def _target(format: str, like: bytes | None, options: Options | None) -> formats.Target:
    return format if like is None else formats.load(like, **options or {}).dialect()


def write(maze: Maze, format: str = "", like: bytes | None = None, options: Options | None = None) -> str:
    """In a format, or like a file that is read with these options."""
    return formats.write(maze, _target(format, like, options))


def check_save(
    maze: Maze, format: str = "", like: bytes | None = None, options: Options | None = None
) -> Reply:
    """Why `write` would refuse, or else what would be lost."""
    try:
        _, losses = formats.save(maze, _target(format, like, options))
    except MazeError as error:
        return {"refusal": str(error), "losses": []}
    return {"refusal": None, "losses": losses}
