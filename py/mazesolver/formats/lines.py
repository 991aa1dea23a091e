"""Lines of a text, as spans of offsets, so that a long text is never split or copied to be searched."""

import re

from .text import SAMPLE

Span = tuple[int, int]
_BLANKS = re.compile(rb'(?:[\s,;]++|"")*+')  # A spreadsheet saves an empty row as commas or quotes.


def line_at(data: bytes, offset: int) -> Span:
    return data.rfind(b"\n", 0, offset) + 1, data.find(b"\n", offset) + 1 or len(data)


def skip_blank_lines(data: bytes, start: int, end: int) -> int:
    at = start
    # An open block maze is megabytes of one blank line, and comparing is far quicker than the pattern.
    if (line := data[at : data.find(b"\n", at, end) + 1]).isspace():
        run = line * (SAMPLE // len(line) + 1)
        while data.startswith(run, at, end):
            at += len(run)
    blanks = _BLANKS.match(data, at, end)
    return data.rfind(b"\n", start, blanks.end() if blanks else start) + 1 or start


def visible(data: bytes, start: int, end: int) -> Span:
    """The lines from the first that is not blank to the last, without its line feed."""
    first = skip_blank_lines(data, start, end)
    last = end
    while last > first:
        tail = data[max(first, last - SAMPLE) : last]
        last -= len(tail) - len(shown := tail.rstrip(b" \t\n,;\x1a"))
        if shown:
            line_end = data.find(b"\n", last, end)
            return first, end if line_end < 0 else line_end
    return first, first
