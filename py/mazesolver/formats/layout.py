"""Find the maze in a text: past titles, comments and fences, and apart from its header and trailer."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..maze import MazeError
from .reading import Request
from .text import NOT_A_MAZE, SAMPLE, Text, place_of, sample_of

MAX_PROSE_LINES = 500
MAX_PAIRS = 3

_PAIR = re.compile(
    rb"""([ \t]*+)[("]?(-?\d{1,18})"?(?:[ \t]*+[,;][ \t]*+|[ \t]++)"?(-?\d{1,18})[)"]?[ \t,;]*+"""
    rb"(?:(?:#|//|\(|(?<=[ \t])[A-Za-z]{3})[^\n]*+)?(?:\n|\Z)"
)
_BLANKS = re.compile(rb"[\s,;]*+")  # A spreadsheet saves an empty row as commas.
_LABELLED_ROW = re.compile(rb"[ \t]*+(?:[A-Za-z]++[-<> ]*+)?([-+|_ <>\x80-\x8f]*+)[A-Za-z]*+\s*+")
_RULE = re.compile(rb"[ \t]*+([-=~*#/%;_])\1*+[ \t]*+")

Span = tuple[int, int]


class Pair(NamedTuple):
    """A line of two numbers: a size or a position."""

    numbers: tuple[int, int]
    line: int
    indent: bytes


class Sheet(NamedTuple):
    body: Text
    """The rows of the maze, from the first that shows anything to the last."""
    header: list[Pair]
    trailer: list[Pair]
    above: list[int]
    below: list[int]
    """The widths of the blank lines on each side of the body, nearest first: they may be rows."""
    prose: bytes
    """The lines of words that were passed over."""


def lay_out(text: Text, request: Request) -> Sheet:
    text = _single_spaced(text)
    data, prose = text.data, _prose_lines(text.data)
    edges = [0, *(edge for span in prose for edge in span), len(data)]
    start, end = _main_passage(text, list(zip(edges[::2], edges[1::2], strict=True)), request)
    if prose:
        start, end = _without_rules(data, start, end)
    header = _pairs_before(text, start)
    own, start = _leading_pairs(text, start, end)
    header = (header + own)[-MAX_PAIRS:]
    trailer, end = _trailing_pairs(text, start, end) if len(header) == 1 else ([], end)
    first, last = _visible(data, start, end)
    above = list(map(len, data[start:first].split(b"\n")))[-2::-1]
    below = list(map(len, data[last:end].removesuffix(b"\n").split(b"\n")))[1:]
    if first == last and data[last:end]:
        below = [end - last]
    words = b"".join(data[at:to] for at, to in prose)
    return Sheet(text.cut(first, last), header, trailer, above, below, words)


def _single_spaced(text: Text) -> Text:
    """Undo the empty line after every line that some pastes and some programs add."""
    head = text.data[:SAMPLE].strip(b"\n")
    if head.count(b"\n\n") < 2 or b"\n" in head.replace(b"\n\n", b""):
        return text
    if b"\n" in text.data.strip(b"\n").replace(b"\n\n", b""):
        return text
    return text.reshaped(text.data.replace(b"\n\n", b"\n"), lambda row, col: (2 * row, col))


def _line_at(data: bytes, offset: int) -> Span:
    return data.rfind(b"\n", 0, offset) + 1, data.find(b"\n", offset) + 1 or len(data)


def _words_pattern(data: bytes) -> re.Pattern[bytes]:
    """Matches what no row of this maze holds. Letters that it is built of, such as X and O, spell nothing."""
    lines = sample_of(data).split(b"\n")
    runs = [run for line in lines for run in re.findall(rb"[A-Za-z]++", line) if len(set(line)) <= 4]
    bricks = bytes(letter for letter, count in Counter(b"".join(runs)).most_common(2) if count >= 6)
    letter = b"[%b]" % bytes([*range(65, 91), *range(97, 123), 255]).translate(None, bricks)
    word = rb"(%b)(?!\1\1)%b{2}|\xff\xff" % (letter, letter)
    return re.compile(word + rb"|```|~~~|//|\d ?x ?\d{1,9}\b(?! ?x)|sep=")


def _prose_lines(data: bytes) -> list[Span]:
    """The lines of words near each end. Words deep inside a maze are left for its reader to refuse."""
    words, reach = _words_pattern(data), 2 * SAMPLE
    spans: list[Span] = []
    at = 0
    for _ in range(MAX_PROSE_LINES):
        found = words.search(data, at, at + reach) or words.search(data, max(at, len(data) - reach))
        if not found:
            return spans
        start, at = _line_at(data, found.start())
        if not _is_row(data, start, at):
            spans.append((start, at))
    raise MazeError(NOT_A_MAZE)


def _is_row(data: bytes, start: int, end: int) -> bool:
    """Whether a line with a word in it is still a row: a labelled line of a drawing, or a row with a slip."""
    line = data[start:end].rstrip()
    if (labelled := _LABELLED_ROW.fullmatch(line)) and len(labelled[1].translate(None, b"-<> ")) >= 2:
        return True
    beside = (data[slice(*_line_at(data, at))].rstrip() for at in (start - 1, end) if 0 <= at < len(data))
    return any(
        len(row) == len(line) > 2 * len(line.translate(None, row + b" ")) and len(set(row)) <= 5
        for row in beside
    )


def _visible(data: bytes, start: int, end: int) -> Span:
    """The lines from the first that is not blank to the last, without its line feed."""
    first = _skip_blank_lines(data, start, end)
    last = end
    while last > first:
        tail = data[max(first, last - SAMPLE) : last]
        last -= len(tail) - len(shown := tail.rstrip(b" \t\n,;\x1a"))
        if shown:
            line_end = data.find(b"\n", last, end)
            return first, end if line_end < 0 else line_end
    return first, first


def _skip_blank_lines(data: bytes, start: int, end: int) -> int:
    blanks = _BLANKS.match(data, start, end)
    return data.rfind(b"\n", start, blanks.end() if blanks else start) + 1 or start


def _rows_in(data: bytes, span: Span) -> list[bytes]:
    """The first few lines of a passage that could be rows of a maze."""
    lines = data[span[0] : min(span[1], span[0] + 8 * SAMPLE)].split(b"\n", 64)[:64]
    return [line.rstrip() for line in lines if line.strip(b" \t,;") and not _PAIR.match(line)]


def _main_passage(text: Text, passages: list[Span], request: Request) -> Span:
    """The stretch between lines of words that holds the maze."""
    if len(passages) == 1:
        return passages[0]
    rows = {span: _rows_in(text.data, span) for span in passages}
    solid = {span: sum(not _RULE.fullmatch(row) for row in rows[span]) for span in passages}
    main = max(passages, key=lambda span: (solid[span], bool(rows[span]), span[1] - span[0]))
    first = rows[main][0] if rows[main] else b""
    for span in passages:
        alike = [row for row in rows[span] if len(row) == len(first) > 2 and set(row) & set(first)]
        if span == main or not (alike or solid[span] > 1):
            continue
        between = text.data[min(span[1], main[1]) - 2 : max(span[0], main[0]) + 1]
        if b"\n\n" not in between and b"```" not in between and (rows[span][0] != first or not solid[span]):
            if not alike:
                raise MazeError(NOT_A_MAZE)
            row, _ = place_of(text.data, min(span[1], main[1]))
            raise text.fault("These words interrupt the rows of the maze. Remove them.", row)
        if solid[span] > 1:
            line = text.line(place_of(text.data, _visible(text.data, *main)[0])[0])
            request.notes.append(f"The text may hold more than one maze. The one at line {line} was read.")
            break
    return main


def _without_rules(data: bytes, start: int, end: int) -> Span:
    """Drop the underline of a title, or a bare comment sign, from each end that is next to words."""
    while start and (first := _skip_blank_lines(data, start, end)) < end:
        _, after = _line_at(data, first)
        if not _is_rule(data[first:after], data[after : min(end, after + 8 * SAMPLE)]):
            break
        start = after
    while end < len(data) and (last := _visible(data, start, end)[1]) > start:
        before, _ = _line_at(data, last - 1)
        if not _is_rule(data[before:last], data[max(start, before - 8 * SAMPLE) : before - 1][::-1]):
            break
        end = before
    return start, end


def _is_rule(line: bytes, rest: bytes) -> bool:
    """Whether a line of one repeated sign is no row of the maze in `rest`, which starts next to it."""
    sign, width = line.strip()[:1], len(line.rstrip())
    if len(line) > 200 or not _RULE.fullmatch(line.rstrip()) or not rest.strip():
        return False
    if rest.startswith(b"\n") or _PAIR.match(rest) or (sign in b"=~/;" and sign not in rest):
        return True
    widest = max(len(row.rstrip()) for row in rest.split(b"\n"))
    if sign == b"-":
        return width != widest or sign not in rest
    return sign in b"#%" and (len(line.strip()) == 1 < widest - 1 or width > 2 * widest)


def _pair(text: Text, found: re.Match[bytes]) -> Pair:
    return Pair((int(found[2]), int(found[3])), text.line(place_of(text.data, found.start())[0]), found[1])


def _pairs_before(text: Text, end: int) -> list[Pair]:
    """Header lines that comments part from the body, or that carry comments themselves."""
    starts = (line.start() for line in re.finditer(rb"(?m)^.", text.data[max(0, end - SAMPLE) : end]))
    matches = (_PAIR.match(text.data, at + max(0, end - SAMPLE), end) for at in starts)
    return [_pair(text, found) for found in matches if found]


def _pair_lines(data: bytes, at: int, end: int) -> Iterator[re.Match[bytes]]:
    while found := _PAIR.match(data, _skip_blank_lines(data, at, end), end):
        yield found
        at = found.end()


def _leading_pairs(text: Text, start: int, end: int) -> tuple[list[Pair], int]:
    """The header, and where it ends. A grid of digits two columns wide also opens with pairs."""
    found = list(islice(_pair_lines(text.data, start, end), MAX_PAIRS + 1))
    if not found:
        return [], start
    (a, b), rest = map(int, found[0].group(2, 3)), text.data[found[-1].end() : end][:SAMPLE]
    narrow = all(re.fullmatch(rb"\W*(\w\W+\w\W*)?", line) for line in rest.split(b"\n")[:2])
    digits = all(0 <= int(number) <= 3 for pair in found[1:] for number in pair.group(2, 3))
    if len(found) > MAX_PAIRS or (narrow and digits and (re.search(rb"\w\W+\w", rest) or not rest)):
        extra = len(text.data[start:end].split()) // 2 - a * b // 2
        is_size = 2 in (a, b) and min(a, b) > 1 and not re.search(rb"[,;]", found[0][0]) and extra in (1, 3)
        found = found[:extra] if is_size else found[:MAX_PAIRS] if max(a, b) > 3 else []
    return [_pair(text, pair) for pair in found], found[-1].end() if found else start


def _trailing_pairs(text: Text, start: int, end: int) -> tuple[list[Pair], int]:
    """The two ends, if they follow the body, and where they begin."""
    found: list[re.Match[bytes]] = []
    at = end
    for _ in range(3):
        first, last = _visible(text.data, start, at)
        line, _ = _line_at(text.data, max(first, last - 1))
        if not (pair := _PAIR.match(text.data, line, at)):
            break
        found, at = [pair, *found], line
    return ([_pair(text, pair) for pair in found], at) if len(found) == 2 and at > start else ([], end)
