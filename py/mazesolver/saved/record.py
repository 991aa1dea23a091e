"""Read our own JSON, strictly: a key that is misspelt or missing is a fault."""

import json
import re
from collections.abc import Sized
from typing import Any

from .. import lanes
from ..decoding import is_deep
from ..maze import SOLID, Maze, MazeError, check_choice, check_size
from ..render.record import NAME, VERSION
from ..shapes import SHAPES, Shape, grid_of

_OURS = re.compile(rf'"format"\s*+:\s*+"{NAME}"')
_DISTINCTIVE_KEYS = "version", "shape", "style", "diagonal", "goals", "cells"
_FROM_DIGIT = lanes.table(lambda digit: (digit - ord("0")) % 256)
_KEYS = {*_DISTINCTIVE_KEYS, "format", "rows", "cols", "start", "ground"}


def read(text: str) -> Maze | None:
    """The maze, or None if this JSON is another program's."""
    has_our_keys = all(f'"{key}"' in text for key in _DISTINCTIVE_KEYS)
    if not (has_our_keys or _OURS.search(text)):
        return None
    if is_deep(text):
        raise _damaged("its lists lie too deep in one another")
    try:
        record = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        raise _damaged(f"its JSON breaks off here ({error.msg})", error.lineno, error.colno) from None
    except ValueError:
        raise _damaged("it holds a number that is too long") from None
    if record.get("format") == NAME:
        return _maze_of(record)
    if record.keys() >= set(_DISTINCTIVE_KEYS):
        raise _damaged(f'"format" must be "{NAME}"')
    return None


def _number(text: str) -> float:
    """To JSON, 2.0 and 2 are the same number, and some programs write the first."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _damaged(fault: str, line: int | None = None, column: int | None = None) -> MazeError:
    return MazeError(f"This maze file is damaged: {fault}. Mend it, or save the maze again.", line, column)


def _maze_of(record: dict[str, Any]) -> Maze:
    def whole(key: str) -> int:
        if type(number := record.get(key)) is not int:
            raise _damaged(f'"{key}" must be a whole number')
        return number

    if (version := whole("version")) > VERSION:
        raise MazeError(
            f"This maze file has version {version}, and this Maze Solver reads up to {VERSION}. "
            "Update it, or reload the page."
        )
    if version < 1:
        raise _damaged(f"there is no version {version}")
    if unknown := sorted(record.keys() - _KEYS):  # A misspelt "goals" or "ground" must not pass unseen.
        raise _damaged(f"{unknown[0][:40]!r} is not one of its keys")
    shape, style = record.get("shape", "square"), record.get("style", "walls")
    diagonal, goals = record.get("diagonal", False), record.get("goals", [])
    check_choice("shape", shape, SHAPES)
    rows = whole("rows")
    cols = 0 if SHAPES[shape].is_disc else whole("cols")
    check_size(rows, cols, shape=shape)
    check_choice("style", style, ("walls", "blocks"))
    if not isinstance(diagonal, bool):
        raise _damaged('"diagonal" must be true or false')
    if not isinstance(goals, list):
        raise _damaged('"goals" must be a list of positions')
    grid = grid_of(shape, rows, cols)
    cells = _cells(record, grid, SOLID if style == "blocks" else grid.every_wall)
    ground = None if record.get("ground") is None else _ground(record, grid)
    start = None if record.get("start") is None else _position("start", record["start"])
    maze = Maze(rows, cols, style, cells, shape=shape, ground=ground, diagonal=diagonal)
    return maze.with_ends(start, [_position("goal", goal) for goal in goals])


def _position(name: str, pair: Any) -> tuple[int, int]:
    if not isinstance(pair, list) or list(map(type, pair)) != [int, int]:
        raise _damaged(f"the {name} must be a pair of whole numbers, such as [0, 2]")
    return pair[0], pair[1]


def _rows(record: dict[str, Any], key: str, grid: Shape, kind: type[Sized], noun: str) -> list[Any]:
    rows = record.get(key)
    if not isinstance(rows, list) or len(rows) != grid.rows:
        raise _damaged(f'"{key}" must be a list with one entry for each {grid.axes[0]}, {grid.rows:,} in all')
    for number, row in enumerate(rows):
        if type(row) is not kind or len(row) != grid.row_length(number):
            raise _damaged(
                f'{grid.axes[0]} {number} of "{key}" must be a {noun} of length {grid.row_length(number)}'
            )
    return rows


def _cells(record: dict[str, Any], grid: Shape, most: int) -> bytes:
    digits = "".join(_rows(record, "cells", grid, str, "string"))
    cells = digits.encode("ascii", "replace").translate(_FROM_DIGIT)
    if wrong := cells.translate(None, bytes(range(most + 1))):
        place = grid.describe(grid.position(cells.index(wrong[0])))
        raise _damaged(f'{place} of "cells" must be a digit from 0 to {most}')
    return cells


def _ground(record: dict[str, Any], grid: Shape) -> bytes:
    rows = _rows(record, "ground", grid, list, "list")
    try:
        return b"".join(map(bytes, rows))
    except (TypeError, ValueError):
        raise _damaged('"ground" must hold whole numbers from 0 to 255') from None
