"""Find the maze and its ends in JSON, whatever the layout and the order of the keys."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isqrt
from typing import Any

from ...decoding import decode, is_deep
from ...maze import MazeError
from ..reading import Request
from ..text import SAMPLE, Text
from . import named_ends
from .lines import Number
from .named_ends import Coordinate, Ends, Setting

MAX_DEPTH = 6

SIDES = {
    "north": 1, "n": 1, "top": 1, "t": 1, "up": 1, "u": 1,
    "east": 2, "e": 2, "right": 2, "r": 2,
    "south": 4, "s": 4, "bottom": 4, "b": 4, "down": 4, "d": 4,
    "west": 8, "w": 8, "left": 8, "l": 8,
}  # fmt: skip
_MAZE_KEYS = "(?i)maze|grid|map|layout|board|cells|tiles"
_WALL_KEYS = r"(?i)'(?:walls?_?)?(?:[vh]|ver[a-z]*?|hor[a-z]*?|right|down|bottom|east|south)_?(?:walls?)?'"
_ABOVE_OBJECT = re.compile(r'(?:\s*+(?:```|//|# [A-Za-z]{2}).*+\n)++(?=\s*+\{\s*+")')
_WIDTHS = "width", "cols", "columns", "w"

Record = dict[str, Any]


@dataclass(frozen=True)
class Document:
    """A maze in JSON. Just one of `lines`, `rows` and `objects` is filled."""

    ends: Ends = Ends()  # noqa: RUF009 (a tuple)
    lines: str = ""
    rows: Sequence[Sequence[Any]] = ()
    objects: Sequence[Sequence[Record]] = ()


def unwrapped(data: bytes | str) -> bytes | str:
    """A JSON object without the Markdown fence or the comments above it. Its lines keep their numbers."""
    if not (above := _ABOVE_OBJECT.match(decode(data[:SAMPLE]))):
        return data
    return "\n" * above[0].count("\n") + decode(data)[above.end() :].rstrip().removesuffix("```")


def may_be_json(text: Text) -> bool:
    return bool(re.match(rb'\s{0,256}+(?:\{\s*+"|\[\s*+[\[{"\d])', text.data))


def parse(data: bytes | str, request: Request) -> Document | None:
    """None if it is not JSON after all: Python and JavaScript look much the same."""
    text = decode(data)
    if text.count("[") + text.count("{") > 256 and is_deep(text):
        return None
    try:
        root = json.loads(text)
    except ValueError:
        return None
    found = list(_grids(root, [], "the top"))
    if not found:
        raise MazeError(
            "This JSON holds no grid. Give the maze as a list of rows, each a string or a list of cells."
        )
    _, key, owners, grid = max(found, key=lambda each: (bool(re.search(_MAZE_KEYS, each[1])), each[0]))
    if sum(bool(re.match(_WALL_KEYS, name)) for _, name, *_ in found) > 1:
        raise MazeError(
            "This JSON has the upright and the level walls in separate arrays, which cannot be read. "
            "Give one grid of blocks, or an object a cell."
        )
    if sum(size >= 9 for size, *_ in found) > 1:
        request.note_other_mazes(key)
    settings = next(filter(None, (list(_settings(owner, 0)) for owner in reversed(owners))), [])
    ends = named_ends.ends_of(settings, request.notes)
    if isinstance(grid[0], str):
        return Document(ends, lines="\n".join(grid))
    if not isinstance(grid[0][0], dict):
        # A program that lists the characters of a file's lines gets their line ends too.
        return Document(ends, rows=[row[:-1] if len(row) > 1 and row[-1] == "\n" else row for row in grid])
    if sides_of(grid[0][0]):
        return Document(ends, objects=grid)
    return Document(ends, rows=[list(map(_symbol_of_block, row)) for row in grid])


def _symbol_of_block(cell: Any) -> str:
    """What an object says besides its place: `{"x": 1, "isWall": true}` is "Wall"."""
    if not isinstance(cell, dict):
        return str(cell)
    words = [
        re.sub("^is_?", "", key) if value is True else str(value)
        for key, value in cell.items()
        if not named_ends.is_axis(key) and key not in ("id", "index")
        if isinstance(value, str | int | float) and value is not False
    ]
    return next(filter(None, map(named_ends.role_of, words)), " ".join(words) or "plain")


def _grids(value: Any, owners: list[Record], key: str) -> Iterator[tuple[int, str, list[Record], list[Any]]]:
    """Each value that could be a maze, as rows, with its size, its key and the objects it is in.

    Rows of two may be positions, so they count as the smallest.
    """
    if rows := _as_rows(value, owners[-1] if owners else None):
        size = 0 if len(rows[0]) == 2 else sum(map(len, rows))
        yield size, key, owners, rows
    elif isinstance(value, dict) and len(owners) < MAX_DEPTH:
        for name, inner in value.items():
            if not named_ends.is_end(name):
                yield from _grids(inner, [*owners, value], repr(name))
    elif isinstance(value, list) and len(owners) < MAX_DEPTH:
        for index, inner in enumerate(value):
            if isinstance(inner, dict | list):
                yield from _grids(inner, [*owners, {}], f"item {index} of {key}")


def _as_rows(value: Any, owner: Record | None) -> list[Any] | None:
    if isinstance(value, str) and "\n" in value.strip("\n"):
        value = value.strip("\n").split("\n")
    if not isinstance(value, list) or not value:
        return None
    if all(isinstance(row, dict) and list(map(type, row.values())) == [list] for row in value):
        rows = [cells for row in value for cells in row.values()]  # As in [{"row": [0, 1]}, {"row": [1, 0]}].
        if not sides_of(value[0]) and all(map(_is_flat, rows)):
            value = rows
    first, kinds = value[0], set(map(type, value))
    if kinds == {str} and (len(value) == 1 or max(map(len, value)) > 1):
        is_words = len(set(re.findall("[a-z]", "".join(value[:64])))) > 12 and len(set(map(len, value))) > 1
        return None if is_words else value
    if kinds == {list}:
        if not first or isinstance(first[0], list):
            return None
        is_positions = (
            owner and len(first) == 2 and any(type(n) is int and n > 3 for row in value for n in row)
        )
        is_grids = all(isinstance(cell, str) and len(cell) > 8 for cell in first)
        return None if is_positions or is_grids else value
    if kinds & {list, dict} and not (kinds == {dict} and sides_of(first)):
        return None
    # One long list of cells.
    widths = [n for name, n in (owner or {}).items() if name.lower() in _WIDTHS and type(n) is int and n > 0]
    width = widths[0] if widths else isqrt(len(value))
    if len(value) % width == 0 and (widths or (width > 2 and width**2 == len(value))):
        return [value[at : at + width] for at in range(0, len(value), width)]
    return [value] if owner is None or kinds == {dict} else None


def _is_flat(cells: list[Any]) -> bool:
    """Whether it could be one row: its items are no lists, and no strings as long as a row."""
    return not any(
        isinstance(cell, list | dict) or (isinstance(cell, str) and len(cell) > 1) for cell in cells
    )


def sides_of(cell: Record) -> dict[int, Any]:
    """What a cell's object says of each side, by the side's bit. Nothing, unless it names two at least."""
    found = {}
    for key, value in cell.items():
        name = re.sub("^(?:has|is)|walls?|open|[-_ ]", "", key.lower())
        is_row_or_width = name in ("r", "w") and not isinstance(value, bool) and not _has_initials(cell)
        if name in SIDES and not is_row_or_width:
            found[SIDES[name]] = value
        elif isinstance(value, dict) and (inner := sides_of(value)):
            return inner
        elif isinstance(value, list) and re.search("wall|open|exit|link|passage|door", key.lower()):
            if all(isinstance(side, str) and side.lower() in SIDES for side in value):
                return {bit: bit in {SIDES[side.lower()] for side in value} for bit in (1, 2, 4, 8)}
            if len(value) == 4 and all(isinstance(side, int) for side in value):  # Clockwise from the top.
                return dict(zip((1, 2, 4, 8), value, strict=True))
    return found if len(found) > 1 else {}


def _has_initials(cell: Record) -> bool:
    """Whether `r` and `w` are sides here, and not a row and a width."""
    keys = set(map(str.lower, cell))
    return {"n", "s"} <= keys or "l" in keys


def _settings(record: Record, depth: int) -> Iterator[Setting]:
    for name, value in record.items():
        if named_ends.is_end(name):
            yield Setting(name, list(numbers_in(value)))
        elif isinstance(value, dict) and depth < 1:
            yield from _settings(value, depth + 1)


def numbers_in(value: Any, axis: str = "", depth: int = 0) -> Iterator[Coordinate]:
    """The coordinates in a pair, an object or a list of them, each with the name of its axis, if any."""
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        yield axis, Number(int(value), None)
    elif isinstance(value, str):
        yield from ((axis, Number(int(number), None)) for number in re.findall(r"-?\d{1,9}", value))
    elif isinstance(value, list) and depth < MAX_DEPTH:
        for inner in value:
            yield from numbers_in(inner, "", depth + 1)
    elif isinstance(value, dict) and depth < MAX_DEPTH:
        for key, inner in value.items():
            if named_ends.is_axis(key) or re.match("(?i)pos|coord|loc", key):
                yield from numbers_in(inner, key, depth + 1)
