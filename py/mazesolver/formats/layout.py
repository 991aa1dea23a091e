"""Find the maze in a text: past titles, comments and fences, and apart from its header and trailer."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ..maze import MAX_CELLS, MazeError
from . import named_ends, pairs
from .lines import visible
from .named_ends import Ends
from .pairs import MAX_PAIRS, Pair
from .prose import before_rules, main_passage, past_rules, prose_lines
from .reading import Request
from .text import NOT_A_MAZE, SAMPLE, Text

_LINE = re.compile(rb"[^\n]*+\n|[^\n]++")
_FENCE = re.compile(rb"[ \t]*+(?:```|~~~(?!~))")


class Sheet(NamedTuple):
    body: Text
    """The rows of the maze, from the first that shows anything to the last."""
    header: Sequence[Pair] = ()
    ends: Ends = Ends()
    has_numbered_ends: bool = False
    """Whether the ends are bare pairs of numbers, above or below the body, rather than named."""
    above: Sequence[int] = ()
    below: Sequence[int] = ()
    """The widths of the blank lines on each side of the body, nearest first: they may be rows."""
    prose: bytes = b""
    """The lines of words that were passed over."""
    program: bytes = b""
    """The rest of the program that holds the maze."""


def lay_out(text: Text, request: Request) -> Sheet:
    text = pairs.without_title(_single_spaced(text))
    data, prose = text.data, prose_lines(text.data)
    edges = [0, *(edge for span in prose for edge in span), len(data)]
    words = b"".join(data[at:to] for at, to in prose if not _FENCE.match(data, at))
    if len(words) > max(SAMPLE, len(data) // 2) and b"```" not in data:
        raise MazeError(NOT_A_MAZE)
    start, end = main_passage(text, list(zip(edges[::2], edges[1::2], strict=True)), request)
    header = pairs.before(text, start)
    if len(header) < MAX_PAIRS:  # Under a whole header, a line of one sign is the top wall.
        start = past_rules(data, start, end)
    end = before_rules(data, start, end)
    own, start = pairs.loose(text, start, end) or pairs.leading(text, start, end, request.format == "costs")
    header = (header + own)[-MAX_PAIRS:]
    if len(header) == 1 and (cut := pairs.next_case(data, start, end, header[0])) < end:
        if data[cut : min(end, cut + SAMPLE)].split() != [b"0", b"0"]:
            request.note_other_mazes(f"line {header[0].line}")
        end, prose = cut, [span for span in prose if span[0] < cut]
    numbered, end = (header[1:], end) if len(header) > 1 else pairs.trailing(text, start, end)
    first, last = visible(data, start, end)
    if first == last and not header:
        raise MazeError(NOT_A_MAZE)
    most = SAMPLE + (min(max(header[0].numbers), MAX_CELLS) if header else 0)  # No more can be rows.
    above = [len(line) for line in data[start:first].rsplit(b"\n", most + 1)[-2 : -most - 2 : -1]]
    below = _widths(data, last + (first < last), end, most)
    body = text.cut(first, last)
    pairs.check_is_whole(body, header)
    if len(header) == 2 and _has_no_size(header[0], body):
        header, numbered = [], header
        request.notes.append(
            "The two lines of numbers give no size, so they were taken as the start and the goal."
        )
    if numbered:  # Of two pairs the first is the start. One alone is the goal.
        ends = Ends(numbered[0] if len(numbered) > 1 else None, numbered[-1:])
    else:
        ends = named_ends.ends_of(named_ends.settings_in(text, prose), request.notes)
    return Sheet(body, header, ends, bool(numbered), above, below, words)


def _has_no_size(first: Pair, body: Text) -> bool:
    """Under the course's symbols, two pairs are a header that lacks a line."""
    is_course = not body.alphabet.translate(None, b" *7Ll_|-.")
    return (
        not is_course
        and max(first.numbers) < max(body.data.count(b"\n") + 1, body.data.find(b"\n"))
        and body.data.count(b"\n") + 1 not in first.numbers
    )


def _widths(data: bytes, start: int, end: int, most: int) -> list[int]:
    return [
        line.end() - line.start() - line[0].endswith(b"\n")
        for line in islice(_LINE.finditer(data, start, end), most)
    ]


def _single_spaced(text: Text) -> Text:
    """Undo the empty line after every line that some pastes and some programs add."""
    head = text.data[:SAMPLE].strip(b"\n")
    if head.count(b"\n\n") < 2 or b"\n" in head.replace(b"\n\n", b""):
        return text
    if b"\n" in text.data.strip(b"\n").replace(b"\n\n", b""):
        return text
    rows = text.data.lstrip(b"\n")
    skipped = len(text.data) - len(rows)
    return text.reshaped(rows.replace(b"\n\n", b"\n"), lambda row, col: (skipped + 2 * row, col))
