"""Split the rows of a sheet into cells, as a spreadsheet imports text."""

import csv
import re
from collections.abc import Callable
from functools import cache
from itertools import islice

from ... import lanes
from ...maze import MazeError
from ..finding.style import WRAPPING
from ..legend import symbol_of
from ..text import NOT_A_MAZE, Text
from .table import Table, of_rows


def _cell_origins(body: Text, separator: bytes) -> Callable[[int, int], tuple[int, int]]:
    def origin(row: int, col: int) -> tuple[int, int]:
        line = body.data.split(b"\n", row + 1)[row]
        # A blank after a separator is padding, unless it only ever stands there alone, as a cell.
        is_padded = re.search(rb"(?m)(?:^|%b) [^%b\n]" % (separator, separator), body.sample)
        before = rb"""(?:^|%b)[%b\[{]*+["']?()""" % (separator, b" " if is_padded else b"")
        cells = re.finditer(rb"""["']?([^\s\[{]++)""" if separator == b" " else before, line)
        found = next(islice(cells, col, None), None)
        return row, found.start(1) if found else len(line.rstrip())

    return origin


@cache
def _is_filled(separator: bytes) -> bytes:
    return lanes.table(lambda byte: byte not in separator + b"\n")


def packed(body: Text, separator: bytes) -> Text | None:
    """Without the separators, if every cell is one character. An empty cell becomes a blank."""
    if not separator:
        return body
    padding = WRAPPING + (b"\t" if separator == b" " else b" \t".replace(separator, b""))
    data = body.data
    # Where no other cell is empty, a separator after every row only ends it.
    if (
        data.endswith(separator)
        and data.count(separator + b"\n") == data.count(b"\n")
        and separator * 2 not in data
    ):
        data = data.replace(separator + b"\n", b"\n").removesuffix(separator)
    data = data.translate(None, padding) if body.present(padding) else data
    filled = data.translate(_is_filled(separator))
    if b"\1\1" in filled:
        return None
    if separator != b" " and (b"\0\0" in filled or b"\0" in (filled[:1], filled[-1:])):
        data = b"\n" + data + b"\n"
        # Two separators come twice, since matches do not overlap.
        for before, after in (
            (separator, separator),
            (separator, separator),
            (b"\n", separator),
            (separator, b"\n"),
        ):
            data = data.replace(before + after, before + b" " + after)
        data = data[1:-1]
    return body.reshaped(data.translate(None, separator), _cell_origins(body, separator))


def of_long_cells(body: Text, separator: bytes, columns: range | None) -> Table:
    text = body.data.translate(None, b"'[]{}").decode("latin-1")
    lines = (line.rstrip(" \t" + separator.decode()) for line in text.split("\n"))
    rows = filter(None, csv.reader(lines, delimiter=separator.decode(), skipinitialspace=True))
    first, stop = (columns.start - 1, columns.stop - 1) if columns else (0, None)
    origin = _cell_origins(body, separator)
    cells = body.reshaped(body.data, lambda row, col: origin(row, first + col))
    try:
        cropped = (row[first:stop] for row in rows)
        return of_rows(cropped, cells, lambda cell: symbol_of(str(cell).translate(body.names)))
    except csv.Error:
        raise MazeError(NOT_A_MAZE) from None
