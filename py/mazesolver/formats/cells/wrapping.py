"""What stands round the cells of every row, and is no part of the maze."""

import re

from ..finding.labels import LABEL, labels_of
from ..text import SAMPLE, Text

_STRING = re.compile(rb"""["']([^"'\n]*+)["']""")
_RULED_CELL = re.compile(rb"((?:[|\[] ?)?).( [|:/-] |[|:/-]|\] ?\[)")
_RULED_NUMBERS = re.compile(rb"(?:\d{2,4}+[|:/-]){2,}+\d{2,4}\n")


def unwrapped(body: Text) -> Text:
    body = _without_labels(body)
    if body.present(b"\"'"):
        body = _without_quotes(body)
    body = _without_closing_signs(body) if b"\n" in body.data else _as_lines(body)
    return _with_indent_restored(_without_rules(_with_commas(body)))


def _without_labels(body: Text) -> Text:
    """A tag that closes a row goes with the one that opens it."""
    if not (labels := labels_of(body.data)):
        return body
    rows = re.sub(rb"(?m)</\w++>[ \t]*+$", b"", LABEL.sub(b"", body.data))
    return body.reshaped(rows, lambda row, col: (row, col + len(labels[row])))


def _without_quotes(body: Text) -> Text:
    rows = _STRING.findall(body.data)
    if len(rows) != body.data.count(b"\n") + 1 or _STRING.sub(b"", body.data).strip(b" \t\n,"):
        return body
    shift = len(body.data) - len(body.data.lstrip()) + 1
    return body.reshaped(b"\n".join(rows), lambda row, col: (row, col + shift))


def _without_closing_signs(body: Text) -> Text:
    """A sign that only ever ends a row parts no cells."""
    data = body.data
    for sign in b";", b",":
        first_row, _, rest = data[:SAMPLE].partition(sign)
        closes_first_row = len(first_row) > 3 and rest.startswith(b"\n")  # A shorter one may be one cell.
        if closes_first_row and data.count(sign + b"\n") == data.count(b"\n") == data[:-1].count(sign):
            return body.reshaped(data.replace(sign, b""))
    return body


def _as_lines(body: Text) -> Text:
    """The rows may all be in one line, with a sign between every two."""
    for sign in b";", b"|", b"/", rb"\n", b",", b" ":
        rows = body.data.removesuffix(sign).split(sign)
        if len(rows) > 3 and len(rows[0]) > 3 and len(set(map(len, rows))) == 1:
            break
    else:
        return body
    return body.reshaped(b"\n".join(rows), lambda row, col: (0, row * (len(rows[0]) + len(sign)) + col))


def _with_commas(body: Text) -> Text:
    """Numbers of several digits may be parted by a rule too, as in 1001-1100-0110."""
    found = _RULED_NUMBERS.match(body.data)
    if not found or len(set(map(len, re.findall(rb"\d++", found[0])))) > 1:
        return body
    rule = body.alphabet.translate(None, b"0123456789")
    if len(rule) > 1 or body.data.count(rule) != found[0].count(rule) * (body.data.count(b"\n") + 1):
        return body
    return body.reshaped(body.data.replace(rule, b","))


def _without_rules(body: Text) -> Text:
    """Just the cells, if the same signs stand between every two, as in 1-0-1, | 1 | 0 | or [1][0]."""
    if not (found := _RULED_CELL.match(body.data)) or b"\n" not in body.data:
        return body
    opening, rule = found.groups()
    cell = rb"[^%b]" % re.escape(rule.replace(b" ", b""))
    row = re.compile(rb"%b(?:%b%b){2,}%b[ |\]]*+" % (re.escape(opening), cell, re.escape(rule), cell))
    lines = body.data.split(b"\n")
    if not all(map(row.fullmatch, lines)):
        return body
    first, pitch = len(opening), len(rule) + 1
    cells = b"\n".join(line[first::pitch] for line in lines)
    return body.reshaped(cells, lambda row, col: (row, first + col * pitch))


def _with_indent_restored(body: Text) -> Text:
    """A paste often drops the indent of its first line."""
    second = body.data.find(b"\n") + 1
    if not second or body.data[:1].isspace() or not body.data[second : second + 2].isspace():
        return body
    rest = body.cut(second, len(body.data))
    indent, next_line = rest.indent(), rest.data.partition(b"\n")[0]
    if len(indent) > 1 and len(next_line.rstrip()) - len(indent) == len(body.data[:second].rstrip()):
        return with_first_line_indented(body, indent)
    return body


def with_first_line_indented(body: Text, indent: bytes) -> Text:
    return body.reshaped(indent + body.data, lambda row, col: (row, col - (0 if row else len(indent))))
