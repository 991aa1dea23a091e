"""A text as a list of lines. A long run of lines of one length is one item, so a large maze has few."""

import re
from typing import NamedTuple

from ..text import SAMPLE, Text

_KEPT_APART = 8
"""So many lines at each end of a run stay items of their own, since they may be a title or a header."""
_SHOWN = re.compile(rb'[^\s,;"\x1a]')  # A spreadsheet saves an empty row as commas or quotes.
_NUMBERS = re.compile(
    rb"""[ \t]*+(?i:(?:size|dim\w*+)\W{1,3})?[("\[]?"""
    rb"""(-?\d{1,18}(?:[ \t,;xX"()\[\]]++-?\d{1,18}){0,5})"""
    rb"""[)"\]]?[ \t,;]*+(?:(?<=[ \t])(?:#|//|\(|[A-Za-z]{3}).*+)?"""  # A remark may follow.
)

Span = tuple[int, int]


class Number(NamedTuple):
    value: int
    line: int | None
    span: Span | None = None
    """Where it stands in the file, if it was found in the text."""


class Line(NamedTuple):
    number: int
    """From 1."""
    start: int
    end: int
    text: bytes
    """For a run, one of its lines that shows something, if any does."""
    lines: int = 1

    @property
    def last(self) -> int:
        return self.number + self.lines - 1

    @property
    def is_blank(self) -> bool:
        return not _SHOWN.search(self.text)

    def numbers(self, text: Text | None = None) -> list[Number]:
        """If it holds up to six whole numbers and little else, those. `text` places them in the file."""
        found = self.lines == 1 and _NUMBERS.fullmatch(self.text[:SAMPLE])
        if not found:
            return []
        line, start = (text.line(self.number - 1), text.offset + self.start) if text else (None, 0)
        digits = re.compile(rb"-?\d++").finditer(self.text, *found.span(1))
        return [Number(int(each[0]), line, (start + each.start(), start + each.end())) for each in digits]


def lines_of(data: bytes) -> list[Line]:
    lines: list[Line] = []
    start, number, alike = 0, 1, 0
    while start < len(data):
        end = data.find(b"\n", start)
        text = data[start : len(data) if end < 0 else end]
        size = len(text) + 1
        alike = alike + 1 if lines and len(text) == len(lines[-1].text) else 0
        count = max(1, _run_length(data, start, size) - _KEPT_APART) if alike == _KEPT_APART else 1
        end = start + count * size - 1
        if count > 1 and (shown := _SHOWN.search(data, start, end)):
            at = shown.start() - (shown.start() - start) % size
            text = data[at : at + size - 1]
        lines.append(Line(number, start, end, text, count))
        start, number = end + 1, number + count
    return lines


def _run_length(data: bytes, start: int, size: int) -> int:
    """How many lines of `size` bytes follow. The steps double, so that the work is done in C."""
    count, step = 0, 16
    while step:
        end = start + step * size
        if data[start + size - 1 : end : size].count(b"\n") == step == data.count(b"\n", start, end):
            start, count, step = end, count + step, 2 * step
        else:
            step //= 2
    return count


def add_lines(runs: list[range], first: int, last: int) -> None:
    """Extend the last run of line numbers if these follow on from it, or else begin a new one."""
    if runs and runs[-1].stop == first:
        first = runs.pop().start
    runs.append(range(first, last + 1))


def height(lines: list[Line]) -> int:
    return sum(line.lines for line in lines)
