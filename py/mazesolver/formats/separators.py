"""Rows whose cells are set apart by commas, blanks or brackets, packed to one character a cell."""

import re
from itertools import islice

from .. import lanes
from ..maze import MazeError
from .text import NOT_A_MAZE, SAMPLE, Text, place_of

NAMES = {b",": "commas", b";": "semicolons", b"\t": "tabs", b" ": "blanks"}

_QUOTES = b"\"'"
_ZERO_FRACTION = rb"(?<=\d)(?:\.0++(?:[eE][-+]?0++)?|[eE][-+]?0++)(?!\d)"
_ARRAY_START = re.compile(rb"""[\[{]\s*+(?:[\[{]|(["'])(?![^"'\n]*+["']\s*+:))""")
_ARRAY_END = re.compile(rb"[\]}][\s,]*+[\]}]")
_INNER_ARRAY = re.compile(rb"[\[{]([^\[\]{}]*+)[\]}]")
_STRING = re.compile(rb"""["']([^"'\n]*+)["']""")


def array_rows(text: Text) -> Text | None:
    """The rows, a line each, if most of the text is an array of arrays or of strings, as in JSON."""
    data = text.data
    opening = _ARRAY_START.search(data, 0, SAMPLE)
    if not opening:
        return None
    start, pattern = opening.start() + 1, _STRING if opening[1] else _INNER_ARRAY
    closing = (re.compile(rb"[\]}]") if opening[1] else _ARRAY_END).search(data, start)
    end = closing.end() if closing else len(data)
    if len(data) > 3 * (end - start) + 100:
        return None
    rows = b"\0".join(pattern.findall(data, start, end)).replace(b"\n", b" ").replace(b"\0", b"\n")
    if pattern.sub(b"", data[start:end]).strip(b" \t\n,]}") and not re.search(rb"//|# ", data[start:end]):
        return None

    def origin(row: int, col: int) -> tuple[int, int]:
        found = next(islice(pattern.finditer(data, start, end), row, None), None)
        return place_of(data, found.start(1) + col if found else start)

    for word, digit in (b"true", b"1   "), (b"True", b"1   "), (b"false", b"0    "), (b"False", b"0    "):
        rows = rows.replace(word, digit)
    return text.reshaped(rows, origin)


def without_numbering(body: Text) -> Text:
    """Drop the row of column numbers, and the column of row numbers, that a data frame saves."""
    found = re.match(rb"(,)?0,1,2(?(1)|,3,4)[,\d]*+\n", body.data)
    if not found:
        return body
    rows = body.cut(found.end(), len(body.data))
    if not found[1]:
        return rows
    return rows.reshaped(re.sub(rb"(?m)^\d++,", b"", rows.data), lambda row, col: (row, col + len(f"{row},")))


def separator_of(body: Text) -> bytes | None:
    """What stands between the cells of a row, if anything does."""
    inner = b"\n".join(map(bytes.strip, body.sample.split(b"\n")))
    shown = len(inner.translate(None, b" \t\n,;[]{}" + _QUOTES))
    separator = max(b",", b";", b"\t", key=inner.count)
    plain = re.sub(_ZERO_FRACTION, b"", inner)
    if 4 * inner.count(separator) >= shown - (len(inner) - len(plain)) and separator in inner:
        return separator
    touching = len(re.findall(rb"""[^\s"'\[\]{}]{2}""", plain))
    has_floor = len(set(inner) & set(b"#*Xx.-_O")) > 1 or set(inner) & set(b"01")
    return b" " if b" " in inner and has_floor and 8 * touching < shown else None


def packed(body: Text, separator: bytes | None) -> Text:
    """One character a cell. An empty cell between two separators becomes a blank."""
    wrapping = body.present(_QUOTES + b"[]{}")
    if not separator:
        return _unwrapped(body) if wrapping else body
    data = re.sub(_ZERO_FRACTION, b"", body.data) if re.search(_ZERO_FRACTION, body.sample) else body.data
    data = data.translate(None, wrapping + (b"" if separator == b" " else b" \t".replace(separator, b"")))
    shape = data.translate(lanes.table(lambda byte: ord(",") if byte in separator + b"\n" else ord("x")))
    if b"xx" in shape:
        raise _long_cell(body, separator, shape)
    if separator != b" " and (b",," in shape or shape.startswith(b",")):
        for before in separator, separator, b"\n":  # Twice, since matches do not overlap.
            data = data.replace(before + separator, before + b" " + separator)
        data = b" " + data if data.startswith(separator) else data
    source = body.data

    def origin(row: int, col: int) -> tuple[int, int]:
        line = source.split(b"\n", row + 1)[row]
        cell = rb"[^\s\[{]++" if separator == b" " else rb"""(?:^|%b)[ "'\[{]*+()""" % separator
        found = next(islice(re.finditer(cell, line), col, None), None)
        return row, found.start(found.lastindex or 0) if found else len(line.rstrip())

    return body.reshaped(data.translate(None, separator), origin)


def _unwrapped(body: Text) -> Text:
    """Packed rows, each in quotes, as a program or a spreadsheet writes them."""
    rows = _STRING.findall(body.data)
    if len(rows) != body.data.count(b"\n") + 1 or _STRING.sub(b"", body.data).strip(b" \t\n,"):
        return body
    shift = len(body.data) - len(body.data.lstrip()) + 1
    return body.reshaped(b"\n".join(rows), lambda row, col: (row, col + shift))


def _long_cell(body: Text, separator: bytes, shape: bytes) -> MazeError:
    inside = rb"""[^\s%b"'\[\]{}]""" % separator
    gap = b"" if separator == b" " else b" *+"
    found = re.search(inside + rb"(?!\.0)" + gap + inside, body.data)
    if not found or 8 * shape.count(b"xx") > len(shape):
        return MazeError(NOT_A_MAZE)
    return body.fault(
        f"This cell holds more than one character. Put one in each cell, with {NAMES[separator]} between.",
        *place_of(body.data, found.start()),
    )
