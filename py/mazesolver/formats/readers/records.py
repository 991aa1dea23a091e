"""A record for each cell, naming all four of its walls: micromouse binary and .num, and pyamaze CSV."""

import re
from array import array
from math import isqrt
from typing import NamedTuple

from ... import lanes, progress
from ...maze import DOWN, LEFT, RIGHT, UP, MazeError, check_size, counted
from ..meaning import ends
from ..reading import Reading
from ..text import SAMPLE, Text, place_of
from ..text.raster import Raster
from . import wall_bits
from .source import SourceFile

BINARY_SIZES = 16 * 16, 32 * 32

# The binary format's wall bits are the model's bits for the same sides.
_SIDES = {b"N": UP, b"E": RIGHT, b"S": DOWN, b"W": LEFT}
_GAP = rb"""[ \t,;"()]"""
_RECORD = re.compile(
    rb"%b*+(\d{1,9})%b++(\d{1,9})" % (_GAP, _GAP)
    + (_GAP + rb"++([01])(?:\.0*+)?") * 4
    + _GAP
    + rb"*+(?:\n\s*+|\Z)"
)
_TITLE = re.compile(rb"(?i)cell" + rb"\W++([NESW])\b" * 4)
_POSITION_CELL = re.compile(rb'"\(\d++, ?\d++\)"|\A[ \t]*+\(\d++, ?\d++\)(?:[,;\t ]++[01]\b){4}')


class Records(NamedTuple):
    firsts: "array[int]"
    seconds: "array[int]"
    sides: bytearray
    """For each record, the sides whose flag is 1."""


def is_binary(source: SourceFile) -> bool:
    data = source.data
    if isinstance(data, str) or len(data) not in BINARY_SIZES or not data.strip(b"\0\t\n\r"):
        return False
    has_corner = data[0] & (DOWN | LEFT) == DOWN | LEFT
    return has_corner and 10 * sum(byte < 32 for byte in data) >= 9 * len(data)


def read_binary(source: SourceFile) -> Reading:
    data, request = source.data, source.request
    if isinstance(data, str) or len(data) not in BINARY_SIZES:
        raise MazeError("A binary micromouse maze is a file of 256 or 1,024 bytes. Choose another format.")
    side = isqrt(len(data))
    maze = ends.as_micromouse(wall_bits.maze_of(Raster(data, side, side).turned(), request), request)
    return request.answer(maze, "micromouse-binary", "Micromouse binary")


def is_num(source: SourceFile) -> bool:
    """A grid of digits can be six wide too, but its first two columns soon repeat."""
    sheet = source.sheet
    if not _RECORD.match(sheet.body.data):
        return False
    lines = sheet.body.data[:SAMPLE].replace(b"\n\n", b"\n").split(b"\n")[:32]
    found = [record for line in lines if (record := _RECORD.match(line))]
    places = {(int(record[1]), int(record[2])) for record in found}
    if sheet.frame.above or len(found) < 2 or 4 * len(places) < 3 * len(lines):
        return False
    if max(map(max, places)) > 3:
        return True
    is_cornered = found[0].group(1, 2, 5, 6) == (b"0", b"0", b"1", b"1")
    return is_cornered and len(places) == len(lines) and b"," not in lines[0]


def read_num(source: SourceFile) -> Reading:
    sheet, request = source.sheet, source.request
    xs, ys, sides = _parse(sheet.body, [UP, RIGHT, DOWN, LEFT], "x y N E S W")
    top = max(ys)
    walls = _placed(sheet.body, Records(array("i", (top - y for y in ys)), xs, sides))
    return request.answer(
        ends.as_micromouse(wall_bits.maze_of(walls, request), request),
        "micromouse-num",
        "Micromouse .num",
    )


def is_pyamaze(source: SourceFile) -> bool:
    sheet = source.sheet
    return bool(_TITLE.search(source.text.data[:SAMPLE]) or _POSITION_CELL.search(sheet.body.data[:64]))


def read_pyamaze(source: SourceFile) -> Reading:
    sheet, request = source.sheet, source.request
    as_row = re.match(rb"(?i)\W*+cell\b.*+\n", sheet.body.data)  # The title may have passed for a row.
    body = sheet.body.cut(as_row.end(), len(sheet.body.data)) if as_row else sheet.body
    title = _TITLE.search(source.text.data[:SAMPLE].upper())
    named = title.groups() if title else ()
    order = [_SIDES[name] for name in (named if len(set(named)) == 4 else [b"E", b"W", b"N", b"S"])]
    rows, cols, sides = _parse(body, order, '"(row, column)",E,W,N,S')
    rows, cols = (array("i", [number - 1 for number in numbers]) for numbers in (rows, cols))
    walls = Records(rows, cols, sides.translate(lanes.table(lambda exits: ~exits & 15)))
    maze = wall_bits.maze_of(_placed(body, walls), request)
    reason = "pyamaze's rule was used, from the bottom right to the top left"
    return request.answer(ends.assume(maze, maze.size - 1, [0], reason, request), "pyamaze", "pyamaze CSV")


def _parse(body: Text, order: list[int], form: str) -> Records:
    records = Records(array("i"), array("i"), bytearray())
    at = 0
    while at < len(body.data) or not at:
        found = _RECORD.match(body.data, at)
        if not found:
            message = f"This line is not a cell. Write it as {form}, with 0 or 1 for each side."
            raise body.fault(message, place_of(body.data, at)[0])
        first, second, *flags = found.groups()
        records.firsts.append(int(first))
        records.seconds.append(int(second))
        records.sides.append(sum(side for side, flag in zip(order, flags, strict=True) if flag == b"1"))
        at = found.end()
        if not len(records.sides) % progress.STRIDE:
            progress.report("Reading", at, len(body.data))
    return records


def _placed(body: Text, records: Records) -> Raster:
    """The walls of each cell, from records by row and column. Every cell must have exactly one."""
    rows, cols, unset = max(records.firsts) + 1, max(records.seconds) + 1, 255
    check_size(rows, cols)
    walls = bytearray([unset]) * (rows * cols)
    for index, (row, col, sides) in enumerate(zip(*records, strict=True)):
        if min(row, col) < 0 or walls[row * cols + col] != unset:
            offset = [found.start() for found in _RECORD.finditer(body.data)][index]
            cause = (
                "Cells count from 1 here. Renumber it"
                if min(row, col) < 0
                else "This cell is listed twice. Remove one"
            )
            raise body.fault(cause + ".", place_of(body.data, offset)[0])
        walls[row * cols + col] = sides
    if missing := walls.count(unset):
        row, col = divmod(walls.find(unset), cols)
        raise body.fault(
            f"The list ends with {counted(missing, 'cell')} of a {rows} by {cols} maze missing, the first at "
            f"row {row}, column {col} from the top left. Add a line for each cell.",
            body.data.count(b"\n"),
        )
    return Raster(bytes(walls), rows, cols)
