"""Blanks that are not cells: indentation, and empty lines between rows."""

import re
from itertools import islice

from .layout import Sheet
from .raster import Raster
from .text import Text

_LEADING = re.compile(rb"[ \t]*+")


def _indent_at(data: bytes, at: int) -> bytes:
    found = _LEADING.match(data, at, at + 256)
    return found[0] if found else b""


def _shallower(body: Text, indent: bytes) -> re.Match[bytes] | None:
    return re.search(rb"\n(?!%b)([ \t]*+)\S" % indent, body.data)


def common_indent(body: Text) -> bytes:
    indent = _indent_at(body.data, 0)
    while indent and (found := _shallower(body, indent)):
        indent = indent[: min(len(indent) - 1, len(found[1]))]
    return indent


def without_indent(body: Text, indent: bytes) -> Text:
    if not indent:
        return body
    data = body.data.replace(b"\n" + indent, b"\n").removeprefix(indent)
    return body.reshaped(data, lambda row, col: (row, col + len(indent)))


def dedented(body: Text) -> Text:
    return without_indent(body, common_indent(body))


def header_indent(sheet: Sheet) -> bytes:
    """Under a header, only the blanks that the header has too are indentation."""
    indent = sheet.header[-1].indent
    if not indent or not common_indent(sheet.body).startswith(indent):
        return b""
    size = sheet.header[0]  # Numbers set flush right are indented too, above rows that are not.
    return b"" if size.indent != indent and Raster.of(sheet.body.data).cols == size.numbers[0] else indent


def with_first_line_aligned(body: Text) -> Text:
    """Give back the indentation that the first line alone lost, when a copy began at its first character."""
    second = body.data.find(b"\n") + 1
    if not second or _indent_at(body.data, 0) or len(_indent_at(body.data, second)) < 2:
        return body
    rest = body.cut(second, len(body.data))
    indent = common_indent(rest)
    width = len(rest.data.partition(b"\n")[0].rstrip()) - len(indent)
    if len(indent) < 2 or width != len(body.data[:second].rstrip()):
        return body
    return with_first_line_indented(body, indent)


def with_first_line_indented(body: Text, indent: bytes) -> Text:
    return body.reshaped(indent + body.data, lambda row, col: (row, col - (0 if row else len(indent))))


def without_empty_lines(body: Text) -> Text:
    """For formats in which every cell shows, so that an empty line cannot be a row."""
    is_padded = body.present(b" \t") and re.search(rb"\n[ \t]++\n", body.data)
    if not (is_padded or body.data.startswith(b"\n") or b"\n\n" in body.data):
        return body

    def origin(row: int, col: int) -> tuple[int, int]:
        line = next(islice(re.finditer(rb"\S[^\n]*+", body.data), row, None), None)
        return body.data.count(b"\n", 0, line.start() if line else 0), col

    return body.reshaped(re.sub(rb"\n\s*\n", b"\n", b"\n" + body.data)[1:], origin)
