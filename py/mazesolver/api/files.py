"""Maze files, in and out."""

from .. import formats
from ..formats.legend import Legend
from ..maze import Maze, MazeError
from . import Reply

decode = formats.decode
write = formats.write
losses = formats.losses


def catalogue() -> Reply:
    rows = {
        name: {"label": row.label, "extension": row.extension, "writable": row.write is not None}
        for name, row in formats.FORMATS.items()
        if name != "picture"  # The browser decodes those.
    }
    return {"formats": rows}


def _reply(reading: formats.Reading) -> Reply:
    names = "maze", "format", "summary", "notes", "alternatives"
    legend = [
        {"symbol": symbol, "count": count, "role": role, "settled": settled}
        for symbol, count, role, settled in reading.legend()
    ]
    return {name: getattr(reading, name) for name in names} | {"legend": legend}


def read(
    data: bytes,
    format: str | None = None,
    swap: bool = False,
    invert: bool = False,
    legend: Legend | None = None,
    diagonal: bool = False,
) -> Reply:
    """With a `question`, the maze is provisional: show it and its `doubtful` cells, but no answer."""
    try:
        return _reply(formats.load(data, format, swap=swap, invert=invert, legend=legend, diagonal=diagonal))
    except formats.Question as asked:
        return _reply(asked.reading) | {"question": asked.question, "doubtful": asked.doubtful}


def read_own(data: bytes) -> Reply | None:
    """For a picture: the reply of `read` if it is one of ours. If not, None: try the picture reader."""
    reading = formats.load_own(data)
    return _reply(reading) if reading else None


def check_save(maze: Maze, format: str) -> Reply:
    """Why the maze cannot be saved in this format, or else what would be lost."""
    try:
        return {"refusal": None, "losses": formats.check_save(maze, format)}
    except MazeError as error:
        return {"refusal": str(error), "losses": []}
