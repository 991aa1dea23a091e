"""Our own JSON, SVG and PNG, which hold any maze exactly."""

from ..maze import MazeError
from . import own_json, own_svg
from .reading import Reading
from .source import Source
from .text import decode

_BY_OPENING = {"{": ("json", own_json.read), "<": ("svg", own_svg.read)}


def find(source: Source) -> Reading | None:
    """None for any other file, or one that another program has changed."""
    data = source.data
    if isinstance(data, bytes) and data.startswith(b"\x89PNG"):
        from . import own_png  # It needs hashlib, which is slow to import.

        name, maze = "png", own_png.read(data)
    elif row := _BY_OPENING.get(decode(data[:256]).lstrip()[:1]):
        name, maze = row[0], row[1](data.encode(errors="replace") if isinstance(data, str) else data)
    else:
        return None
    return source.request.answer(maze, name, f"Maze Solver's {name.upper()}") if maze else None


def read(source: Source) -> Reading:
    if not (reading := find(source)):
        raise MazeError("Maze Solver did not save this file, or it has been changed. Choose no format.")
    return reading
