"""The table of formats. A file is recognised by its content, never by its name."""

from collections.abc import Callable
from typing import NamedTuple

from .. import saved
from ..maze import Maze, MazeError, Style
from ..render.record import to_json
from . import dialect
from .dialect import Dialect
from .readers import (
    cell_objects,
    course,
    drawing,
    grid,
    images,
    records,
    rectangles,
    wall_bits,
    wall_matrices,
)
from .readers.source import SourceFile
from .reading import Reading
from .writing import drawings

FormatName = str
"""A key of `FORMATS`."""


class Format(NamedTuple):
    label: str
    extension: str
    style: Style | None
    """None for a format that holds any maze as it is."""
    read: Callable[[SourceFile], Reading]
    recognise: Callable[[SourceFile], bool] | None = None
    turn: int = 0
    """When it is tried: by the bytes, the text, the rows, and last their cells. What none takes is a grid."""
    write: Dialect | Callable[[Maze], str] | None = None


def find_saved(source: SourceFile) -> Reading | None:
    if not (found := saved.read(source.data)):
        return None
    name, maze = found
    return source.request.answer(maze, name, f"Maze Solver's {name.upper()}")


def _read_saved(source: SourceFile) -> Reading:
    if not (reading := find_saved(source)):
        raise MazeError("Maze Solver did not save this file, or it has been changed. Choose no format.")
    return reading


def _to_svg(maze: Maze) -> str:
    from ..render.svg import to_svg  # It is slow to import, and few runs need it.

    return to_svg(maze)


_BYTES, _TEXT, _ROWS, _CELLS = range(4)

FORMATS = {
    "wall-codes": Format(
        "Wall codes", ".txt", "walls", course.read_wall_codes, course.is_wall_codes, _ROWS, dialect.WALL_CODES
    ),
    "blocks": Format(
        "Course blocks", ".txt", "blocks", course.read_blocks, course.is_blocks, _CELLS, dialect.COURSE_BLOCKS
    ),
    "grid": Format("# grid", ".txt", "blocks", grid.read, write=dialect.GRID),
    "csv": Format("CSV", ".csv", "blocks", grid.read, write=dialect.CSV),
    "costs": Format(
        "Matrix of costs", ".csv", "blocks", grid.read_costs, grid.is_costs, _TEXT, dialect.COSTS
    ),
    "drawing": Format(
        "+--+ drawing", ".txt", "walls", drawing.read, drawing.recognise, _ROWS, drawings.drawing
    ),
    "micromouse": Format("Micromouse text", ".txt", "walls", drawing.read, write=drawings.micromouse),
    "json": Format("JSON", ".json", None, _read_saved, write=to_json),
    "svg": Format("SVG", ".svg", None, _read_saved, write=_to_svg),
    "wall-bits": Format("Wall bits", ".txt", "walls", wall_bits.read, wall_bits.recognise, _CELLS),
    "cell-objects": Format(
        "JSON, an object a cell", ".json", "walls", cell_objects.read, cell_objects.recognise, _TEXT
    ),
    "pyamaze": Format("pyamaze CSV", ".csv", "walls", records.read_pyamaze, records.is_pyamaze, _ROWS),
    "micromouse-num": Format("Micromouse .num", ".num", "walls", records.read_num, records.is_num, _ROWS),
    "micromouse-binary": Format(
        "Micromouse binary", ".maz", "walls", records.read_binary, records.is_binary, _BYTES
    ),
    "movingai": Format("Moving AI map", ".map", "blocks", course.read_map, course.is_map, _TEXT),
    "wall-rectangles": Format(
        "Wall rectangles", ".txt", "blocks", rectangles.read, rectangles.recognise, _TEXT
    ),
    "wall-matrices": Format(
        "Two matrices of walls", ".txt", "walls", wall_matrices.read, wall_matrices.recognise, _TEXT
    ),
    "picture": Format("Picture", ".png", None, images.read, images.recognise, _BYTES),
}


def writable() -> list[FormatName]:
    return [name for name, row in FORMATS.items() if row.write]


def recognised(source: SourceFile) -> Format:
    rows = sorted(FORMATS.values(), key=lambda row: row.turn)
    return next((row for row in rows if row.recognise and row.recognise(source)), FORMATS["grid"])
