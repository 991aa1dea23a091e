"""Split the lines of a sheet into cells, as a spreadsheet imports text."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import islice

from .. import lanes
from ..maze import MazeError
from . import conventions, header, margins
from .layout import Sheet
from .legend import symbol_of
from .reading import Request
from .rectangle import rectangle
from .table import Table, of_characters, of_rows
from .text import NOT_A_MAZE, Text

SEPARATORS = {b",": "commas", b";": "semicolons", b"\t": "tabs", b" ": "blanks"}

_WRAPPING = b"\"'[]{}"
_STRING = re.compile(rb"""["']([^"'\n]*+)["']""")
_NUMBER = re.compile(rb"-?\d{1,3}(?:\.\d*+(?:[eE][-+]?\d++)?)?|(?:0[xX])?[0-9A-Fa-f]{1,2}")


def table_of(sheet: Sheet, request: Request, is_course: bool = False) -> Table:
    if sheet.header:
        header.check_declared_size(sheet)
        body = margins.without_indent(sheet.body, margins.header_indent(sheet))
    else:
        body = margins.with_first_line_aligned(sheet.body)
    body = _unquoted(body) if body.present(b"\"'") else body
    separator = None if is_course else _separator_of(body)
    # Digits that follow three pairs come from a tradition of width and height, then x and y.
    wide_first = len(sheet.header) > 1
    if separator:
        body = body if separator == b"\t" and not body.present(b"01") else margins.dedented(body)
        body = _without_numbering(sheet, body, separator, request)
        if not (cells := packed(body, separator)):
            table = _of_long_cells(margins.without_empty_lines(body), separator)
            if sheet.header:
                wide_first = header.exact_size(sheet, table.raster, wide_first).column_first
            return replace(table, wide_first=wide_first)
        body = cells
    if sheet.header and not is_course:
        body = _wrapped(body, *sheet.header[0].numbers)
    blank_floor = is_course or _has_blank_floor(body, separator, request)
    body, raster, wide_first = rectangle(sheet, body, blank_floor, wide_first, request)
    return replace(
        of_characters(body, raster), separator=separator, wide_first=wide_first, is_padded=blank_floor
    )


def _unquoted(body: Text) -> Text:
    """Packed rows, each in quotes, as a program or a spreadsheet writes them."""
    rows = _STRING.findall(body.data)
    if len(rows) != body.data.count(b"\n") + 1 or _STRING.sub(b"", body.data).strip(b" \t\n,"):
        return body
    shift = len(body.data) - len(body.data.lstrip()) + 1
    return body.reshaped(b"\n".join(rows), lambda row, col: (row, col + shift))


def _wrapped(body: Text, rows: int, cols: int) -> Text:
    """All the cells on one line. Only of a square does the size show where the rows end."""
    if (
        rows != cols
        or cols < 2
        or b"\n" in body.data
        or not len(body.data.rstrip()) <= rows * cols <= len(body.data)
    ):
        return body
    lines = (body.data[at : at + cols] for at in range(0, rows * cols, cols))
    return body.reshaped(b"\n".join(lines), lambda row, col: (0, row * cols + col))


def _has_blank_floor(body: Text, separator: bytes | None, request: Request) -> bool:
    """Whether a short row is open to the right. It is a fault where every cell shows."""
    if not separator and b" " in body.alphabet and re.search(rb" \S", margins.dedented(body).data):
        return True
    shown = body.spelled(body.alphabet.strip())
    if any(symbol in conventions.ANY_FLOOR or request.legend.get(symbol) == "floor" for symbol in shown):
        return False
    plain = body.alphabet.strip().translate(None, b"SEABsab@?")  # Marks, and a printout's trail.
    return (
        bool(separator and b" " in body.alphabet)
        or sum(body.data.find(code) != body.data.rfind(code) for code in plain) < 2
    )


def _separator_of(body: Text) -> bytes | None:
    """What stands between the cells of a row, if anything does."""
    lines = [line.strip(b" ") for line in body.data[:256].split(b"\n")[:1] + body.sample.split(b"\n")[:32]]
    lines = [line for line in lines if line]
    for separator in b",", b";", b"\t":
        parted = [separator in (line.strip() if separator == b"\t" else line) for line in lines]
        if parted and parted[0] and 2 * sum(parted) > len(parted):
            return separator
    if not any(b" " in line for line in lines):
        return None
    cells = Counter(b" ".join(lines).translate(None, _WRAPPING).split())
    digits = {cell for cell in cells if _NUMBER.fullmatch(cell) and not cell.isalpha()}
    if len({cell[:1] for cell in digits} | {cell[-1:] for cell in digits}) < 2:
        digits.clear()  # As in 111 1, where the blank is a cell.
    long = sum(count * len(cell) for cell, count in cells.items() if len(cell) > 1 and cell not in digits)
    repeated = sum(count > 1 + (cell in lines[0]) for cell, count in cells.items())
    shows_floor = repeated > 1 or any(body.spelled(cell) in conventions.ANY_FLOOR | {"1"} for cell in cells)
    is_gappy = any(b"  " in line for line in lines) and not digits and repeated < 2
    return b" " if 8 * long < cells.total() + long and (shows_floor or digits) and not is_gappy else None


def _without_numbering(sheet: Sheet, body: Text, separator: bytes, request: Request) -> Text:
    """Drop the row of column numbers, and the column of row numbers, that a data frame saves."""
    first = body.data[: body.data.find(b"\n") + 1]
    if not re.match(rb'"?"?[,;\t]? ?"?0"?[,;\t] ?"?1"?[,;\t]', first):
        return body
    names = first.translate(None, b'" ').rstrip().rstrip(separator).split(separator)
    has_index = not names[0]
    if not is_numbering(names[has_index:]) or (len(names) < 3 and not has_index):
        return body
    rows = body.cut(len(first), len(body.data))
    if has_index:
        unnumbered = re.sub(rb"(?m)^[^%b\n]*+%b" % (separator, separator), b"", rows.data)
        return rows.reshaped(unnumbered, lambda row, col: (row, col + len(f"{row},")))
    if len(names) > 4 or sheet.ends.pairs or request.format == "costs":
        return rows
    if rows.alphabet.translate(None, b'013" ' + separator):
        return rows
    # Above only our other digits, it may be floor, wall, start and goal, as earlier versions saved them.
    # A data frame has the very same bytes, so both readings are offered.
    is_row = (b"3" in rows.alphabet or first == b"0,1,2\n") != request.swap
    taken, other = ("a row", "column numbers")[:: 1 if is_row else -1]
    request.alternatives["swap"] = f"Read line {body.line(0)} as {other}"
    if not request.swap:
        request.notes.append(f"Line {body.line(0)} was read as {taken}, but it could be {other}.")
    return body if is_row else rows


def is_numbering(cells: list[bytes]) -> bool:
    return all(cell == b"%d" % number for number, cell in enumerate(cells))


def _cell_origins(body: Text, separator: bytes) -> Callable[[int, int], tuple[int, int]]:
    def origin(row: int, col: int) -> tuple[int, int]:
        line = body.data.split(b"\n", row + 1)[row]
        cell = rb"[^\s\[{]++" if separator == b" " else rb"""(?:^|%b)[ "'\[{]*+()""" % separator
        found = next(islice(re.finditer(cell, line), col, None), None)
        return row, found.start(found.lastindex or 0) if found else len(line.rstrip())

    return origin


@cache
def _is_filled(separator: bytes) -> bytes:
    return lanes.table(lambda byte: byte not in separator + b"\n")


def packed(body: Text, separator: bytes) -> Text | None:
    """Without the separators, if every cell is one character. An empty cell becomes a blank."""
    padding = b"" if separator == b" " else b" \t".replace(separator, b"")
    data = body.data.translate(None, _WRAPPING + padding) if body.present(_WRAPPING + padding) else body.data
    filled = data.translate(_is_filled(separator))
    if b"\1\1" in filled:
        return None
    if separator != b" " and (b"\0\0" in filled or filled.startswith(b"\0")):
        for before in separator, separator, b"\n":  # Twice, since matches do not overlap.
            data = data.replace(before + separator, before + b" " + separator)
        data = b" " + data if data.startswith(separator) else data
    return body.reshaped(data.translate(None, separator), _cell_origins(body, separator))


def _of_long_cells(body: Text, separator: bytes) -> Table:
    text = body.data.translate(None, b"'[]{}").decode("latin-1")
    lines = (line.rstrip(" \t" + separator.decode()) for line in text.split("\n"))
    rows = csv.reader(lines, delimiter=separator.decode(), skipinitialspace=True)
    cells = body.reshaped(body.data, _cell_origins(body, separator))
    try:
        return of_rows(
            filter(None, rows), cells, separator, lambda cell: symbol_of(str(cell).translate(body.names))
        )
    except csv.Error:
        raise MazeError(NOT_A_MAZE) from None
