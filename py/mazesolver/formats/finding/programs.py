"""Find the maze in a program, in Python, Java, C or JavaScript: its largest array, or a long string."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import isqrt
from typing import NamedTuple

from ..reading import Request, ranges_of
from ..text import SAMPLE, Text, place_of
from . import named_ends
from .sheet import Sheet, find_sheet

MAX_CANDIDATES = 1000
_LONGEST_NAME = 24  # Of a cell, such as CellType.OBSTACLE.

_COMMENT = rb"//[^\n]{0,200}+|/\*(?s:.{0,400}?)\*/"
_NEXT_STATEMENT = rb"\);?\s*+\w++\.(?:append|push|add)\(|;?\s*+\w++(?:\[\d++\] *+| *+\+)="
_BETWEEN = (
    rb"(?:[\s,+\\]++|%b|%b|\#[^\n]{0,200}+"
    rb"|new \w++ ?\[\]|\.toCharArray\(\)|\.split\(..\)|(?:list|vec!)(?=[(\[])){0,16}+"
    % (_COMMENT, _NEXT_STATEMENT)
)
_STRING = rb"""\(?(?:"([^"\n]*+)"|'([^'\n]*+)')\)?"""
_LIST = rb"[\[{(]([^\[\]{}()]*+)[\]})]"
_STRING_IN_LIST = rb"""[\[{]\s*+"([^"\n]{3,}+)"\s*+[\]}]"""
_ROWS = _STRING, _STRING_IN_LIST, _LIST
_NUMBERS = rb"[\[{]((?:[\s,]++|(?:0[xX][0-9A-Fa-f]{1,2}|\d{1,3})\b|%b)++)[\]}]" % _COMMENT
_LONG_STRING = rb"""(\"\"\"|'''|(?<!`)`(?!`))\\?\n((?s:.)*?)\n?[ \t]*+\1"""
_ESCAPED_LINE = re.compile(rb"(?:(?<!\\)[^\\]|\\(?!n))++")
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
    if request.lines:
        picked = ranges_of(request.lines, "lines", data.count(b"\n") + 1)
        found = [each for each in found if any(each.rows.line(0) in lines for lines in picked)]
        found = [each for each in found if not each.is_string]
    if not found:
        return None

    def is_named_as_maze(array: Found) -> bool:
        return bool(re.search(_MAZE_NAME, data[max(0, array.start - 100) : array.start]))

    best = max(found, key=lambda each: (is_named_as_maze(each), each.weight))
    others = [each for each in found if each.end <= best.start or each.start >= best.end]
    if any(each.rows.data.count(b"\n") > 1 for each in others):
        request.note_other_mazes(f"line {text.line_at(best.start)}")
    before = max([0, *(each.end for each in others if each.end <= best.start)]), best.start
    after = best.end, min([len(data), *(each.start for each in others if each.start >= best.end)])
    above, below = (list(named_ends.settings_in(text, [span])) for span in (before, after))
    # Among several mazes, the ends above this one may belong to the maze before it.
    settings = (below or above) if others else above + below
    ends = named_ends.ends_of(settings, request.notes)
    sheet = find_sheet(best.rows, request) if best.is_string else Sheet(best.rows, text)
    return replace(sheet, named=sheet.named if sheet.named.pairs else ends, is_in_program=True)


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
    is_few = (
        len(shown) <= max(5, len(cells) // 6) and max(map(len, shown), default=_LONGEST_NAME) < _LONGEST_NAME
    )
    return is_few and 2 * sum(count for _, count in shown.most_common(3)) > shown.total()


def _candidates(text: Text) -> Iterator[Found]:
    data, longest = text.data, 0
    for array in _arrays(text):
        longest = max(longest, array.end - array.start)
        yield array
    if 2 * longest <= len(data):
        for numbers in re.finditer(_NUMBERS, data):
            if rows := _rows_of_one_list(text, *numbers.span(1)):
                yield Found(*numbers.span(), rows)
        for string in re.finditer(_LONG_STRING, data):
            yield Found(*string.span(), text.cut(*string.span(2)), is_string=True)


def _arrays(text: Text) -> Iterator[Found]:
    """Rows in brackets, strings that are joined, and rows that are added a statement at a time."""
    data = text.data
    for row in _ROWS:
        for run in re.finditer(rb"([\[{(=])%b((?:%b%b)++)[\]})]?" % (_BETWEEN, row, _BETWEEN), data):
            rows = re.compile(rb"(?:%b)%b" % (row, _BETWEEN)).finditer(data, *run.span(2))
            spans = [each.span(each.lastindex or 0) for each in rows]
            if row == _STRING and data.find(rb"\n", *run.span()) >= 0:
                spans = [line.span() for span in spans for line in _ESCAPED_LINE.finditer(data, *span)]
            if row == _STRING and all(end - start < 2 for start, end in spans):
                continue  # The cells of one row.
            after_first_row = data[spans[0][1] : min(spans[0][1] + 80, run.end())]
            if run[1] == b"=" or re.search(_NEXT_STATEMENT, after_first_row):
                if spans[0][0] == spans[0][1]:  # The rows are added to an empty list or string.
                    del spans[0]
                if len(spans) > 2 and not _has_rows_beside(data, run, data[slice(*spans[0])]):
                    yield Found(run.start() + 1, run.end(), _lines_at(text, spans, row == _LIST))
            elif run.end() > run.end(2):
                yield Found(*run.span(), _lines_at(text, spans, row == _LIST))


def _has_rows_beside(data: bytes, run: re.Match[bytes], row: bytes) -> bool:
    """With no brackets round it, a run may be just a part of the maze."""
    reach, commas = 80 + len(row), row.count(b",")
    beside = data[max(0, run.start() - reach) : run.start()] + data[run.end(2) : run.end() + reach]
    like = re.findall(rb"""(?=[\[{]([^][{}]*+)[]}]|["']([^"'\\\n]*+)["'\\])""", beside)
    return any(
        each.count(b",") == commas and abs(len(each) - len(row)) <= commas for each in map(b"".join, like)
    )


def _lines_at(text: Text, spans: list[tuple[int, int]], are_lists: bool) -> Text:
    lines = [text.data[start:end] for start, end in spans]
    rows = b"\0".join(lines)
    if are_lists:
        if b"/" in rows:
            rows = re.sub(_COMMENT, lambda comment: b" " * len(comment[0]), rows)
        if b"e" in rows:  # One quick look spares a large array four searches.
            for word, digit in _TRUTHS:
                rows = rows.replace(word, digit)
    rows = rows.replace(b"\n", b" ").replace(b"\0", b"\n")
    return text.reshaped(rows, lambda row, col: place_of(text.data, min(spans[row][0] + col, spans[row][1])))


def _rows_of_one_list(text: Text, start: int, end: int) -> Text | None:
    """A flat list is a square if it is a micromouse's. Otherwise a line is a row."""
    if end - start < 16:
        return None
    lines = re.sub(_COMMENT, b"", text.data[start:end]).replace(b",", b" ").split(b"\n")
    rows = [row for line in lines if (row := line.split())]
    cells = [cell for row in rows for cell in row]
    side = isqrt(len(cells))
    if len(cells) in (16 * 16, 32 * 32) and b"x" in cells[0].lower():
        rows = [cells[at : at + side] for at in range(0, len(cells), side)]
    if len(rows) < 3 or len(set(map(len, rows))) > 1:
        return None
    return Text(b"\n".join(map(b",".join, rows)), text.names, None)
