"""Find the maze in a program, in Python, Java, C or JavaScript: its largest array, or a long string."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import isqrt
from typing import NamedTuple

from . import named
from .layout import Sheet, lay_out
from .reading import Request
from .text import SAMPLE, Text, place_of

MAX_CANDIDATES = 1000

_COMMENT = rb"//[^\n]{0,200}+|/\*(?s:.{0,400}?)\*/"
_BETWEEN = (
    rb"(?:[\s,]++|%b|\#[^\n]{0,200}+"
    rb"|new \w++ ?\[\]|\.toCharArray\(\)|\.split\(..\)|(?:list|vec!)(?=[(\[])){0,16}+" % _COMMENT
)
_STRING = rb"""\(?(?:"([^"\n]*+)"|'([^'\n]*+)')\)?"""
_LIST = rb"[\[{(]([^\[\]{}()]*+)[\]})]"
_STRING_IN_LIST = rb"""[\[{]\s*+"([^"\n]{3,}+)"\s*+[\]}]"""
_ROWS = _STRING, _STRING_IN_LIST, _LIST
_NUMBERS = rb"[\[{]((?:[\s,]++|(?:0[xX][0-9A-Fa-f]{1,2}|\d{1,3})\b|%b)++)[\]}]" % _COMMENT
_LONG_STRING = rb"""(\"\"\"|'''|(?<!`)`(?!`))\\?\n((?s:.)*?)\n?[ \t]*+\1"""
_CELL = re.compile(rb"[^,\s][^,]*+")
_MAZE_NAME = rb"(?i)(?:maze|grid|map|board|level|lab[iy]r)[^=\n]{0,40}=[^=\n]{0,40}\s*+\Z"
_TRUTHS = (b"true", b"1   "), (b"True", b"1   "), (b"false", b"0    "), (b"False", b"0    ")


class Found(NamedTuple):
    start: int
    end: int
    rows: Text
    is_string: bool = False

    @property
    def weight(self) -> int:
        return len(self.rows.data.translate(None, b" \t\n,'\""))


def find_maze(text: Text, request: Request) -> Sheet | None:
    data = text.data
    if not any(sign in data for sign in b"]})`\"'"):
        return None
    found = [each for each in islice(_candidates(text), MAX_CANDIDATES) if _may_be_maze(each, text)]
    if not found:
        return None
    best = max(
        found,
        key=lambda each: (
            bool(re.search(_MAZE_NAME, data[max(0, each.start - 100) : each.start])),
            each.weight,
        ),
    )
    others = [each for each in found if each.end <= best.start or each.start >= best.end]
    if any(each.rows.data.count(b"\n") > 1 for each in others):
        line = text.line_at(best.start)
        request.notes.append(f"The text may hold more than one maze. The one at line {line} was read.")
    before = max([0, *(each.end for each in others if each.end <= best.start)]), best.start
    after = best.end, min([len(data), *(each.start for each in others if each.start >= best.end)])
    settings = [list(named.settings_in(text, [span])) for span in (before, after)]
    ends = named.ends_of((settings[1] or settings[0]) if others else settings[0] + settings[1], request.notes)
    sheet = lay_out(best.rows, request) if best.is_string else Sheet(best.rows)
    return sheet if sheet.ends.pairs else sheet._replace(ends=ends)


def _may_be_maze(found: Found, text: Text) -> bool:
    """A program also has lists of directions, positions and words."""
    if len(text.data) < 2 * (found.end - found.start) + 16 and not found.is_string:
        return True
    lines = [line[:SAMPLE] for line in found.rows.data.split(b"\n", 16)[:16]]
    rows = [_CELL.findall(line) if b"," in lines[0] else re.findall(rb".", line) for line in lines]
    cells, widths = [cell.strip() for row in rows for cell in row], sorted(map(len, rows))
    if len(rows) < 2 or len(cells) < 9 or widths[len(rows) // 2] < 3:
        return False
    may_be_ragged = (
        b"," not in lines[0] and b" " in found.rows.data and re.search(rb"([^\w\s])\1\1", lines[0])
    )
    if not may_be_ragged and 3 * widths.count(widths[len(rows) // 2]) < 2 * len(rows):
        return False
    if b"," in lines[0] and all(re.fullmatch(rb"\d{1,3}|0[xX]\w\w?", cell) for cell in cells):
        return True
    shown = Counter(cell for cell in cells if cell)
    is_few = len(shown) <= max(5, len(cells) // 6) and max(map(len, shown), default=9) < 9
    return is_few and 2 * sum(count for _, count in shown.most_common(3)) > shown.total()


def _candidates(text: Text) -> Iterator[Found]:
    data = text.data
    arrays = []
    for row in _ROWS:
        for array in re.finditer(rb"[\[{(]%b((?:%b%b)++)[\]})]" % (_BETWEEN, row, _BETWEEN), data):
            arrays.append(array.span())
            rows = re.compile(rb"(?:%b)%b" % (row, _BETWEEN)).finditer(data, *array.span(1))
            spans = [each.span(each.lastindex or 0) for each in rows]
            if row != _STRING or any(end - start > 1 for start, end in spans):
                yield Found(*array.span(), _lines_at(text, spans, row == _LIST))
    if not any(2 * (end - start) > len(data) for start, end in arrays):
        for array in re.finditer(_NUMBERS, data):
            if rows_of_list := _rows_of_one_list(text, *array.span(1)):
                yield Found(*array.span(), rows_of_list)
        for string in re.finditer(_LONG_STRING, data):
            yield Found(*string.span(), text.cut(*string.span(2)), is_string=True)


def _lines_at(text: Text, spans: list[tuple[int, int]], are_lists: bool) -> Text:
    lines = [text.data[start:end] for start, end in spans]
    rows = b"\0".join(lines)
    if are_lists:
        rows = re.sub(_COMMENT, lambda comment: b" " * len(comment[0]), rows) if b"/" in rows else rows
        for word, digit in _TRUTHS if b"e" in rows else ():
            rows = rows.replace(word, digit)
    rows = rows.replace(b"\n", b" ").replace(b"\0", b"\n")
    return text.reshaped(rows, lambda row, col: place_of(text.data, min(spans[row][0] + col, spans[row][1])))


def _rows_of_one_list(text: Text, start: int, end: int) -> Text | None:
    """A flat list is a square if it is a micromouse's or is all on one line. Otherwise a line is a row."""
    if end - start < 16:
        return None
    lines = re.sub(_COMMENT, b"", text.data[start:end]).replace(b",", b" ").split(b"\n")
    rows = [row for line in lines if (row := line.split())]
    cells = [cell for row in rows for cell in row]
    side = isqrt(len(cells))
    if (
        side > 2
        and side**2 == len(cells)
        and (len(rows) == 1 or (side in (16, 32) and b"x" in cells[0].lower()))
    ):
        rows = [cells[at : at + side] for at in range(0, len(cells), side)]
    if len(rows) < 3 or len(set(map(len, rows))) > 1:
        return None
    return Text(b"\n".join(map(b",".join, rows)), text.names, None)
