"""Find the maze in a text: past titles, comments and fences, and apart from its header and trailer."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..maze import MazeError
from . import pairs
from .lines import visible
from .pairs import MAX_PAIRS, Pair
from .prose import before_rules, main_passage, past_rules, prose_lines
from .reading import Request
from .separators import array_rows
from .text import NOT_A_MAZE, SAMPLE, Text

_FENCE = re.compile(rb"[ \t]*+(?:```|~~~(?!~))")


class Sheet(NamedTuple):
    body: Text
    """The rows of the maze, from the first that shows anything to the last."""
    header: Sequence[Pair] = ()
    trailer: Sequence[Pair] = ()
    above: Sequence[int] = ()
    below: Sequence[int] = ()
    """The widths of the blank lines on each side of the body, nearest first: they may be rows."""
    prose: bytes = b""
    """The lines of words that were passed over."""
    named_ends: Sequence[Pair] = ()


def lay_out(text: Text, request: Request) -> Sheet:
    if rows := array_rows(text):
        return Sheet(rows, named_ends=pairs.named_ends(text))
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
    own, start = pairs.loose(text, start, end) or pairs.leading(text, start, end)
    header = (header + own)[-MAX_PAIRS:]
    trailer, end = pairs.trailing(text, start, end) if len(header) == 1 else ([], end)
    first, last = visible(data, start, end)
    above = list(map(len, data[start:first].splitlines()))[::-1]
    below = list(map(len, data[last + (first < last) : end].splitlines()))
    body = text.cut(first, last)
    pairs.check_is_whole(body, header)
    return Sheet(body, header, trailer, above, below, words, pairs.named_ends(text) if words else ())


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
