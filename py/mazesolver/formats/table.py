"""A table of symbols, made as a spreadsheet imports text. What the symbols mean is settled later."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import islice

from .. import lanes
from ..maze import MazeError, check_size
from . import conventions, header, margins, shape
from .layout import Sheet
from .legend import symbol_of
from .raster import Raster
from .reading import Request
from .symbols import alphabet_of
from .text import NOT_A_MAZE, SAMPLE, Text

SEPARATORS = {b",": "commas", b";": "semicolons", b"\t": "tabs", b" ": "blanks"}

_WRAPPING = b"\"'[]{}"
_STRING = re.compile(rb"""["']([^"'\n]*+)["']""")
_NUMBER = re.compile(rb"-?\d{1,3}(?:\.\d*+(?:[eE][-+]?\d++)?)?|(?:0[xX])?[0-9A-Fa-f]{1,2}")


@cache
def _is_filled(separator: bytes) -> bytes:
    return lanes.table(lambda byte: byte not in separator + b"\n")


@dataclass(frozen=True)
class Table:
    raster: Raster
    codes: dict[str, int]
    """Each symbol in use, and its byte in the raster."""
    body: Text
    """For placing a fault, by row and column of the table."""
    separator: bytes | None = None
    wide_first: bool = False
    """Whether a header gave the columns first."""
    is_padded: bool = False
    """Whether the floor is blank, so that the rows need not have been of one length."""

    @cached_property
    def commonest(self) -> list[str]:
        sample = self.raster.data[:: len(self.raster.data) // SAMPLE | 1]
        return sorted(self.codes, key=lambda symbol: -sample.count(self.codes[symbol]))

    @cached_property
    def border(self) -> bytes:
        return self.raster.border()

    def count(self, symbol: str) -> int:
        return self.raster.data.count(self.codes[symbol])

    def cells(self, symbol: str, most: int | None = None) -> list[int]:
        return list(islice(lanes.find_all(self.raster.data, bytes([self.codes[symbol]])), most))

    def is_lone(self, symbol: str) -> bool:
        return len(self.cells(symbol, 2)) == 1

    def at(self, row: int, col: int) -> str | None:
        if not (0 <= row < self.raster.rows and 0 <= col < self.raster.cols):
            return None
        code = self.raster.data[row * self.raster.cols + col]
        return next(symbol for symbol in self.codes if self.codes[symbol] == code)

    def mapped(self, value_of: Callable[[str], int]) -> bytes:
        """A byte a cell, from its symbol."""
        values = bytearray(256)
        for symbol, code in self.codes.items():
            values[code] = value_of(symbol)
        return self.raster.data.translate(values)


class _Codes(dict[Hashable, int]):
    """A byte for each cell's value. Values that spell one symbol share a byte."""

    def __init__(self, spell: Callable[[Hashable], str]) -> None:
        self.spell = spell
        self.by_symbol: dict[str, int] = {}

    def __missing__(self, value: Hashable) -> int:
        self[value] = self.by_symbol.setdefault(self.spell(value), len(self.by_symbol))
        if self[value] > 255:
            raise MazeError("These rows hold more than 256 different values, too many for a maze's symbols.")
        return self[value]


def of_rows(
    rows: Iterable[Sequence[Hashable]],
    body: Text | None = None,
    separator: bytes | None = None,
    spell: Callable[[Hashable], str] = symbol_of,
) -> Table:
    """From cells of any length or type."""
    codes, body = _Codes(spell), body or Text.of("", is_file=False)
    lines = [bytes(map(codes.__getitem__, row)) for row in rows]
    widths = Counter(map(len, lines))
    cols = max(widths, key=widths.__getitem__, default=0)
    check_size(len(lines), cols)
    for row, line in enumerate(lines if len(widths) > 1 else ()):
        if len(line) != cols:
            raise header.wrong_width(body, row, len(line), cols)
    return Table(Raster(b"".join(lines), len(lines), cols), codes.by_symbol, body, separator)


def of_sheet(sheet: Sheet, request: Request, is_course: bool = False) -> Table:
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
        body = _without_numbering(body, separator, request)
        if not (cells := packed(body, separator)):
            table = _of_long_cells(margins.without_empty_lines(body), separator)
            if sheet.header:
                wide_first = header.exact_size(sheet, table.raster, wide_first).column_first
            return replace(table, wide_first=wide_first)
        body = cells
    blank_floor = is_course or _has_blank_floor(body, separator, request)
    body, raster, wide_first = shape.rectangle(sheet, body, blank_floor, wide_first, request)
    return replace(
        of_characters(body, raster), separator=separator, wide_first=wide_first, is_padded=blank_floor
    )


def of_characters(body: Text, raster: Raster) -> Table:
    if b"\t" in raster.data:
        raise body.misfit(*divmod(raster.data.find(b"\t"), raster.cols), "Use a blank for open floor.")
    alphabet = body.alphabet.translate(None, b" \t") + b" " * (b" " in raster.data)
    return Table(raster, {body.names.get(code, chr(code)): code for code in alphabet}, body)


def _unquoted(body: Text) -> Text:
    """Packed rows, each in quotes, as a program or a spreadsheet writes them."""
    rows = _STRING.findall(body.data)
    if len(rows) != body.data.count(b"\n") + 1 or _STRING.sub(b"", body.data).strip(b" \t\n,"):
        return body
    shift = len(body.data) - len(body.data.lstrip()) + 1
    return body.reshaped(b"\n".join(rows), lambda row, col: (row, col + shift))


def _has_blank_floor(body: Text, separator: bytes | None, request: Request) -> bool:
    """Whether a short row is open to the right. It is a fault where every cell shows."""
    if not separator and b" " in body.alphabet and re.search(rb" \S", margins.dedented(body).data):
        return True
    shown = [body.names.get(code, chr(code)) for code in body.alphabet.strip()]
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


def _without_numbering(body: Text, separator: bytes, request: Request) -> Text:
    """Drop the row of column numbers, and the column of row numbers, that a data frame saves."""
    first = body.data[: body.data.find(b"\n") + 1]
    if not re.match(rb'"?"?[,;\t]?"?0"?[,;\t]"?1"?[,;\t]', first):
        return body
    names = first.translate(None, b'"').rstrip().rstrip(separator).split(separator)
    has_index = not names[0]
    if not is_numbering(names[has_index:]) or (len(names) < 3 and not has_index):
        return body
    rows = body.cut(len(first), len(body.data))
    if has_index:
        unnumbered = re.sub(rb'(?m)^"?\d++"?%b' % separator, b"", rows.data)
        return rows.reshaped(unnumbered, lambda row, col: (row, col + len(f"{row},")))
    if len(names) <= 4 and b"2" not in rows.data:  # It could be floor, wall, start and goal.
        if "2" in request.legend or (len(names) == 3 and b"3" in rows.data):
            return body
        request.notes.append(
            f"Line {body.line(0)} was taken as the columns' numbers. If it is a row, give the legend 2=start."
        )
    return rows


def is_numbering(cells: list[bytes]) -> bool:
    return all(cell == b"%d" % number for number, cell in enumerate(cells))


def _cell_origins(body: Text, separator: bytes) -> Callable[[int, int], tuple[int, int]]:
    def origin(row: int, col: int) -> tuple[int, int]:
        line = body.data.split(b"\n", row + 1)[row]
        cell = rb"[^\s\[{]++" if separator == b" " else rb"""(?:^|%b)[ "'\[{]*+()""" % separator
        found = next(islice(re.finditer(cell, line), col, None), None)
        return row, found.start(found.lastindex or 0) if found else len(line.rstrip())

    return origin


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


def of_values(rows: Sequence[Sequence[object]]) -> Table:
    """From nested lists. Small whole numbers, which most hold, are bytes already."""
    try:
        if len(set(map(len, rows))) == 1:
            return of_numbers(Raster(b"".join(map(bytes, rows)), len(rows), len(rows[0])))  # type: ignore[arg-type]
    except (TypeError, ValueError):
        pass
    try:
        return of_rows(rows)
    except TypeError:
        raise MazeError("A cell of a maze is a number or a symbol, and these rows hold more.") from None


def of_numbers(cells: Raster) -> Table:
    check_size(cells.rows, cells.cols)
    return Table(cells, {str(code): code for code in alphabet_of(cells.data)}, Text.of("", is_file=False))
