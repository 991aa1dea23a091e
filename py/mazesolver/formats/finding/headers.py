"""Where a header says which lines are the rows, so that they need not be found by their look."""

import re
from itertools import dropwhile, takewhile

from ..text import SAMPLE, Text
from .lines import Line, height
from .style import Style, is_made_of

MAP_HEADER = re.compile(
    rb"(?i)\b(height|width)[ \t]++(\d{1,18})\s++(?!\1)(?:height|width)[ \t]++(\d{1,18})\s++map[ \t]*+\n"
)
_MAP_SYMBOLS, _COURSE_SYMBOLS = b".GS@OTW", b"*7Ll_|-.SE,;"
_HEADER_LINES = 40
_MOST_RAGGED_SYMBOLS = 8


def rows_under_header(text: Text, lines: list[Line]) -> range | None:
    """From the first row that shows something to the last. Empty if a course file's rows are all blank."""
    shown = [line for line in lines if not line.is_blank]
    if shown and (found := MAP_HEADER.search(text.data, shown[0].start, shown[0].start + SAMPLE)):
        return _rows_of(_MAP_SYMBOLS, [line for line in shown if line.start >= found.end()])
    head = [line for line in shown[:_HEADER_LINES] if line.numbers() or not _is_comment(line)]
    if _is_size_on_two_lines(head[:2]):
        singles = list(takewhile(lambda line: len(line.numbers()) == 1, head[:6]))
        if rows := _rows_by_size(singles, lines, [6, 2] if len(singles) == 6 else [2]):
            return rows
    if head and _is_size_and_more(head[0]) and (rows := _rows_by_size(head[:1], lines, [1])):
        return rows
    header = list(takewhile(Line.numbers, dropwhile(lambda line: not _is_pair(line), head)))
    if not header:
        return None
    if len(header) >= 3 and all(map(_is_pair, header[:3])):
        rest = [line for line in shown if line.number > header[2].number]
        if not rest and not _is_narrow_grid(header, lines):
            return range(header[2].number + 1, header[2].number + 1)
        if rows := _rows_of(_COURSE_SYMBOLS, list(dropwhile(_is_comment, rest))):
            return rows
    # A few lines of other symbols above the size are a title. More may be a maze with numbers below it.
    return _rows_by_size(header, lines, _header_lengths(header)) if head.index(header[0]) < 3 else None


def _is_size_on_two_lines(head: list[Line]) -> bool:
    """With a 1 among them, they may as well be the first rows of a grid that is one cell wide."""
    numbers = [line.numbers() for line in head]
    return list(map(len, numbers)) == [1, 1] and all(number.value > 1 for (number,) in numbers)


def _is_size_and_more(line: Line) -> bool:
    """As in "10 10 1". With as many numbers as the maze has columns, it would be the first row."""
    numbers = [number.value for number in line.numbers()]
    return len(numbers) == 3 and min(numbers[:2]) > 3


def _is_pair(line: Line) -> bool:
    return len(line.numbers()) == 2


def _is_comment(line: Line) -> bool:
    """Whether a line has words. The letter l does not count, since it is a wall code."""
    return bool(re.search(rb"\S [a-km-z]{2}|[a-km-z]{2} \S", line.text[:SAMPLE]))


def _is_narrow_grid(pairs: list[Line], lines: list[Line]) -> bool:
    """Three pairs alone may be a grid that is two cells wide."""
    has_zero_size = min(number.value for number in pairs[0].numbers()) < 1
    return has_zero_size or (b"," in pairs[0].text and b" " not in lines[-1].text)


def _rows_of(symbols: bytes, lines: list[Line]) -> range | None:
    """The first lines, if they hold only these symbols and what follows them is plainly something else."""

    def is_row(line: Line) -> bool:
        is_rule = not line.text.strip(b"-") and len(line.text) != len(lines[0].text)
        return not line.text[:SAMPLE].translate(None, symbols + b" \t") and not is_rule

    rows = list(takewhile(is_row, lines))
    if not rows:
        return None
    if len(lines) > len(rows):
        after = lines[len(rows)]
        if len(after.text) == len(rows[-1].text) or _is_like(after, rows) or b"#" in after.text[:2]:
            return None
    return range(rows[0].number, rows[-1].last + 1)


def _is_like(line: Line, rows: list[Line]) -> bool:
    return is_made_of(line.text, bytes(set(b"".join(row.text[:SAMPLE] for row in rows[-8:]))))


def _header_lengths(header: list[Line]) -> list[int]:
    """The ends may follow the size, on two lines or on one. Any other lines of numbers are rows."""
    counts = [len(line.numbers()) for line in header[1:3]]
    if counts == [2, 2]:
        return [3, 1]
    return [2, 1] if counts[:1] == [4] else [1]


def _rows_by_size(header: list[Line], lines: list[Line], header_lengths: list[int]) -> range | None:
    """As many lines as the size says, if they are as wide as it says and no further row follows."""
    size = [number.value for line in header[:2] for number in line.numbers()][:2]
    for length in header_lengths:
        below = [line for line in lines if line.number > header[length - 1].number]
        # With commas, a pair above a pair is a row like the rest, as in a CSV that is two cells wide.
        if not below or header[0].text.count(b",") == below[-1].text.count(b",") == 1:
            continue
        for rows, cols in size, size[::-1], (size[0] * size[1], 1):  # Last, a line for each cell.
            taken = [line for line in below if line.number < below[0].number + rows]
            if height(taken) == rows and _rows_fit(taken, cols, below[len(taken) :]):
                shown = [line for line in taken if not line.is_blank]
                return range(shown[0].number, shown[-1].last + 1)
    return None


def _rows_fit(rows: list[Line], cols: int, rest: list[Line]) -> bool:
    """Whether the rows are `cols` wide, and the `rest` of the text does not begin with another row."""
    shown = [line for line in rows if not line.is_blank]
    style = Style.of([line.text for line in rows])
    widths = {style.width(line.text) for line in shown}
    if not style.has_blank_floor or style.is_drawn:
        fits = widths == {cols} and len(shown) == len(rows)
    else:
        symbols = {cell for line in shown[:_HEADER_LINES] for cell in style.cells(line.text)}
        fits = bool(shown) and max(widths) <= cols and len(symbols) <= _MOST_RAGGED_SYMBOLS
    after = [line for line in rest[:_HEADER_LINES] if not line.is_blank]
    if not fits or not after:
        return fits
    counts = [len(line.numbers()) for line in after[:3]]
    if counts == [4] or counts[:2] == [2, 2]:  # The ends.
        return True
    if not _is_like(after[0], shown):  # Below one or two rows, the next may well bring a new symbol.
        return len(shown) > 2 or len(after[0].text) != len(shown[-1].text)
    if style.has_blank_floor:  # Any line of its symbols could be a row, except a last one that is one sign.
        return len(after[0].text) == len(after) == 1
    return style.width(after[0].text) != cols
