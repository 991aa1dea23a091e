"""Lines of two numbers, above or below a maze: its size and its ends."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .lines import line_at, skip_blank_lines, visible
from .text import SAMPLE, Text

MAX_PAIRS = 3
PAIR = re.compile(  # The indentation and the two numbers, then any remark.
    rb"""([ \t]*+)[("]?(-?\d{1,18})"?(?:[ \t]*+[,;][ \t]*+|[ \t]++)"?(-?\d{1,18})[)"]?[ \t,;]*+"""
    rb"(?:(?:#|//|\(|(?<=[ \t])[A-Za-z]{3})[^\n]*+)?(?:\n|\Z)"
)
_LOOSE_HEADER = re.compile(
    rb"[1-9]\d{0,3}+ *+\n(?:\d{1,4}(?:, ?| )\d{1,4} *+\n){2}(?=[^\n]{5})"
    rb"|(?:[1-9]\d{0,3}+ *+\n){1,2}(?=[^\n]{5}|[^\d\n]{2})(?!\d{1,4}\s*\n)"  # Above no such short row.
    rb"|\d{1,4} \d{1,4} *+\n\d{1,4}(?: \d{1,4}){3} *+\n(?!\S++(?: \S++){3} *+\n)"  # Above no row of four.
    rb"|\d{1,9}(?: \d{1,9}){5} *+\n(?= *+(?:[^\w\s]|[7_L][7_L|*]))"  # Above a row of signs.
)
_SIZE_LINE = re.compile(rb"\n(\d{1,4} ++\d{1,4}) *+(?:\n|\Z)")
_TWO_CELLS = re.compile(rb"\W*+\w\W++\w\W*+")
_ROUTE = re.compile(rb"\n[NESW]++ *+")
_TITLE = re.compile(rb"(?:(?!%b)[^\n]*+\n){1,8}(?=(?:%b){3}\s*+[*7_|L.])" % (PAIR.pattern, PAIR.pattern))
_SHORT_TITLE = re.compile(
    rb"(?=[\d\s]*+[A-Za-z])(?:(?![SE] *+\n)[A-Za-z\d]{1,3}+ *+\n){1,4}+(?=([^\w\s.])\1{4,}+ *+\n)"
)


class Pair(NamedTuple):
    """A line of two numbers: a size or a position."""

    numbers: tuple[int, int]
    line: int | None
    indent: bytes = b""
    is_row_first: bool = False
    """Whether the file names the axes, as in `{"x": 3, "y": 1}`. If so, `numbers` is in our order."""

    def position(self, column_first: bool) -> tuple[int, int]:
        return self.numbers[::-1] if column_first and not self.is_row_first else self.numbers


def _pair(text: Text, found: re.Match[bytes]) -> Pair:
    return Pair((int(found[2]), int(found[3])), text.line_at(found.start()), found[1])


def without_title(text: Text) -> Text:
    """A title may spell nothing. It is known by what follows: a course file's pairs, or an unbroken wall."""
    title = _TITLE.match(text.data, 0, SAMPLE) or _SHORT_TITLE.match(text.data, 0, SAMPLE)
    return text.cut(title.end(), len(text.data)) if title else text


def before(text: Text, end: int) -> list[Pair]:
    """Header lines that comments part from the body, or that carry comments themselves."""
    lines = re.compile(rb"(?m)^.").finditer(text.data, max(0, end - SAMPLE), end)
    matches = (PAIR.match(text.data, line.start(), end) for line in lines)
    return [_pair(text, found) for found in matches if found]


def _pair_lines(data: bytes, at: int, end: int) -> Iterator[re.Match[bytes]]:
    while found := PAIR.match(data, skip_blank_lines(data, at, end), end):
        yield found
        at = found.end()


def loose(text: Text, start: int, end: int) -> tuple[list[Pair], int] | None:
    """A header whose numbers are not two to a line. A square's size may be given once."""
    start = skip_blank_lines(text.data, start, end)
    found = _LOOSE_HEADER.match(text.data, start, end)
    if not found:
        return None
    numbers, line = list(map(int, found[0].replace(b",", b" ").split())), text.line_at(start)
    numbers = numbers[: len(numbers) % 2] + numbers
    if len(numbers) == 2 or found[0].count(b"\n") > 1:
        first, last = visible(text.data, found.end(), end)
        with_blank_rows = text.data.count(b"\n", found.end(), end - 1) + 1
        if {text.data.count(b"\n", first, last) + 1, with_blank_rows}.isdisjoint(numbers[:2]):
            return None
    return [Pair(pair, line) for pair in zip(numbers[::2], numbers[1::2], strict=True)], found.end()


def leading(text: Text, start: int, end: int, may_be_large: bool) -> tuple[list[Pair], int]:
    """The header, and where it ends. Where cells `may_be_large`, nothing but pairs is a grid two wide."""
    found = list(islice(_pair_lines(text.data, start, end), MAX_PAIRS + 1))
    if may_be_large and found and (len(found) > MAX_PAIRS or not text.data[found[-1].end() : end].strip()):
        return [], start
    if found and _is_narrow_grid(found, text.data[found[-1].end() : end][:SAMPLE]):
        found = found[: _header_length(found[0], lines=len(text.data[start:end].split()) // 2)]
    return [_pair(text, pair) for pair in found], found[-1].end() if found else start


def _is_narrow_grid(found: list[re.Match[bytes]], rest: bytes) -> bool:
    """Whether some of the opening pairs are rows, of a grid of digits two columns wide."""
    if len(found) > MAX_PAIRS:
        return True
    if any(not 0 <= int(number) <= 3 for pair in found[1:] for number in pair.group(2, 3)):
        return False
    if rest.strip():
        return all(_TWO_CELLS.fullmatch(line) for line in rest.strip().split(b"\n")[:2])
    # Three pairs alone are the header of a maze whose rows are all blank.
    return (
        len(found) < MAX_PAIRS or b"0" in found[0].group(2, 3) or (_has_commas(found[0]) and b" " not in rest)
    )


def _header_length(first: re.Match[bytes], lines: int) -> int:
    """How many of a run of pairs stand above the grid."""
    narrow, long = sorted(map(int, first.group(2, 3)))
    if narrow == 2 and lines - long in (1, MAX_PAIRS) and not _has_commas(first):
        return lines - long
    return MAX_PAIRS if long > 3 else 0  # No cell is a digit above 3.


def _has_commas(pair: re.Match[bytes]) -> bool:
    return b"," in pair[0] or b";" in pair[0]


def next_case(data: bytes, start: int, end: int, size: Pair) -> int:
    """A contest's input has several mazes, each under its size, and may end in 0 0. Where the first ends."""
    shown = visible(data, start, end)[1]
    found = _SIZE_LINE.search(data, start, shown) if min(size.numbers) > 2 else None
    if not found or PAIR.match(data, skip_blank_lines(data, found.end(), end), end):
        return end
    first, last = visible(data, start, found.start())
    has_more = found[1].split() == [b"0", b"0"] or found.end() < shown
    return found.start() if has_more and data.count(b"\n", first, last) + 1 in size.numbers else end


def trailing(text: Text, start: int, end: int) -> tuple[list[Pair], int]:
    """The two ends, if they follow the body, and where they begin. A route may be spelled out below."""
    found: list[re.Match[bytes]] = []
    last = visible(text.data, start, end)[1]
    route = _ROUTE.fullmatch(text.data, max(start, text.data.rfind(b"\n", start, last)), last)
    at = route.start() + 1 if route else end
    for _ in range(3):
        first, last = visible(text.data, start, at)
        line, _ = line_at(text.data, max(first, last - 1))
        if not (pair := PAIR.match(text.data, line, at)):
            break
        found, at = [pair, *found], line
    if len(found) != 2 or at <= start:
        return [], end
    above = line_at(text.data, max(start, visible(text.data, start, at)[1] - 1))
    is_two_wide = _TWO_CELLS.fullmatch(text.data, *above) and above[1] == at
    return ([], end) if is_two_wide else ([_pair(text, pair) for pair in found], at)


def check_is_whole(body: Text, header: list[Pair]) -> None:
    """A mistyped header line is left at the top of the body, where it would pass for a faulty row."""
    first, _, rest = body.data[:64].partition(b"\n")
    has_digit_rows = re.search(rb"[0-68]", body.data[-64:].rpartition(b"\n")[2])  # 7 is a wall code.
    is_in_header = len(header) < MAX_PAIRS and (header or PAIR.match(rest))
    is_numeric = re.match(rb"(?!\s*+[7_|*]{2})\W*+\w{0,2}[ ,]?\d", first)
    if is_in_header and rest and not has_digit_rows and is_numeric:
        raise body.fault("A line of the header needs two whole numbers, such as 3 5. Correct this one.", 0)
