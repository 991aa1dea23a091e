"""Read and write maze files. A file is recognised by its content, never by its name."""

import re
from collections.abc import Callable
from typing import NamedTuple

from .. import reshape
from ..maze import MAX_BYTES, Maze, MazeError, Style
from . import codes, drawing, grid, records, writers
from .layout import Sheet, lay_out
from .reading import Reading, Request
from .text import SAMPLE, Text, decode

__all__ = ["FORMATS", "Format", "Reading", "decode", "load", "losses", "read", "write"]


class Format(NamedTuple):
    label: str
    extension: str
    style: Style
    write: Callable[[Maze], str] | None = None
    read: Callable[[Sheet, Request], Reading] | None = None
    """None for the two formats that are read before the text is laid out."""
    recognise: Callable[[Sheet], bool] | None = None
    """The first row to recognise a text reads it. What none recognises is read as a grid."""


FORMATS = {
    "wall-codes": Format("Wall codes", ".txt", "walls", writers.wall_codes, codes.read, codes.recognise),
    "blocks": Format("Course blocks", ".txt", "blocks", writers.blocks, grid.read),
    "grid": Format("# grid", ".txt", "blocks", writers.grid, grid.read),
    "csv": Format("CSV", ".csv", "blocks", writers.csv, grid.read),
    "drawing": Format("+--+ drawing", ".txt", "walls", writers.drawing, drawing.read, drawing.recognise),
    "micromouse": Format("Micromouse text", ".txt", "walls", writers.micromouse, drawing.read),
    "pyamaze": Format("pyamaze CSV", ".csv", "walls", None, records.read_pyamaze, records.is_pyamaze),
    "micromouse-num": Format("Micromouse .num", ".num", "walls", None, records.read_num, records.is_num),
    "micromouse-binary": Format("Micromouse binary", ".maz", "walls"),
    "movingai": Format("Moving AI map", ".map", "blocks"),
}
_ONE_GOAL = "wall-codes", "blocks"


def _format(name: str) -> Format:
    if name not in FORMATS:
        raise MazeError(f"There is no format called {name!r}. Choose one of {', '.join(FORMATS)}.")
    return FORMATS[name]


def load(
    data: bytes | str, format: str | None = None, *, swap: bool = False, invert: bool = False
) -> Reading:
    """Read a maze, and tell how. `swap` takes the other pair order, and `invert` the other wall symbol."""
    request, reader = Request(format, swap, invert), _format(format).read if format else None
    if len(data) > MAX_BYTES:
        raise MazeError(f"This file is past the limit of {MAX_BYTES // 10**6} MB. Use a smaller maze.")
    if format == "micromouse-binary" or (not format and records.is_binary(data)):
        return records.read_binary(data, request)
    text = Text.of(data)
    _check_is_text(text)
    if format == "movingai" or (not format and grid.find_map_header(text)):
        return grid.read_map(text, request)
    sheet = lay_out(text, request)
    del text  # The sheet has its own copy of the rows, which may be tens of megabytes.
    if not reader:
        rows = (row for row in FORMATS.values() if row.recognise and row.recognise(sheet))
        reader = next((row.read for row in rows), None)
    return (reader or grid.read)(sheet, request)


def _check_is_text(text: Text) -> None:
    head = text.data[:SAMPLE]
    if not text.data or text.data.isspace():
        raise MazeError("This file is empty. Choose a file that holds a maze.")
    if re.search(rb"[\0-\x08\x0e-\x19]", head):
        raise MazeError("This is a binary file, not a maze. Save the maze as plain text, or as a picture.")
    if re.match(rb"version [\d.]++\s++\d++\s++\S+\.map\s", head):
        raise MazeError("This is a Moving AI scenario, a list of routes. Open the .map file that it names.")


def read(data: bytes | str, format: str | None = None, *, swap: bool = False, invert: bool = False) -> Maze:
    """The maze alone, of what `load` gives."""
    return load(data, format, swap=swap, invert=invert).maze


def _in_style(maze: Maze, style: Style) -> Maze:
    return reshape.to_walls(maze) if style == "walls" else reshape.to_blocks(maze)


def write(maze: Maze, format: str) -> str:
    """The maze as text, redrawn with thin walls or with blocks if the format needs that."""
    row = _format(format)
    if row.write is None:
        names = ", ".join(name for name, other in FORMATS.items() if other.write)
        raise MazeError(f"{row.label} can be opened but not saved. Choose one of {names}.")
    return row.write(_in_style(maze, row.style))


def losses(maze: Maze, format: str) -> list[str]:
    """What would differ if the maze were saved and opened again, or why it cannot be saved.

    It is found by doing just that, so it cannot fall out of step with the writers and the readers.
    """
    try:
        saved = _in_style(maze, _format(format).style)
        opened = read(write(saved, format))
    except MazeError as error:
        return [str(error)]
    found = []
    if saved.style != maze.style:
        change = "Thin walls become blocks" if saved.style == "blocks" else "Blocks become thin walls"
        found.append(
            f"{change}: the maze will be {saved.rows} by {saved.cols}, so positions and moves change."
        )
    lost = set(saved.goals) - set(opened.goals)
    if lost and format in _ONE_GOAL:
        found.append(f"This format holds one goal, so only the first of the {len(saved.goals):,} is kept.")
    elif lost:
        found.append("A cell holds one mark, so the goal that is on the start is not kept.")
    if opened.start != saved.start or set(opened.goals) - set(saved.goals):
        found.append("An end that is not marked will be given its usual place when the file is opened.")
    return found
