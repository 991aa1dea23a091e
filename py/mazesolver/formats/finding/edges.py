"""Whether the first and last lines of a block are rows, or a title, a header or a closing line."""

import re
from collections import Counter

from ...maze import counted
from ..reading import Ask, Choice, Doubt, Request, as_option
from ..text.symbols import FIRST_LETTER
from .labels import labels_of
from .lines import Line
from .style import MARKS, PROSE, STROKES, Style, are_numbers, is_made_of, variety

_SAMPLED, _HEADER_LINES = 12, 4


def is_wall(line: bytes) -> bool:
    """Whether a line could be an outer wall: one symbol, with a gap or two at most."""
    cells = line.strip()[:256].translate(None, b",;\t")
    if not cells[1::2].strip():  # A blank follows every cell.
        cells = cells[::2]
    wall = max(map(cells.count, set(cells) - set(b" .0")), default=0)
    return wall > 2 and len(cells) - wall <= 2


def likely_rows(block: list[Line]) -> list[Line]:
    """The block without its pairs of numbers and its prose, unless those are most of it."""
    rows = [line for line in block if len(line.numbers()) != 2 and variety(line.text) < PROSE]
    return rows if 2 * len(rows) >= len(block) else block


class _Rows:
    """What is usual among the lines of a block."""

    def __init__(self, block: list[Line]) -> None:
        body = likely_rows(block)
        self.style = style = Style.of([line.text for line in body])
        widths: Counter[int] = Counter()
        for line in block if style.separator else body:  # With separators, words may be cells.
            widths[style.width(line.text)] += line.lines * len(line.text)
        self.width = widths.most_common(1)[0][0]
        usual = [line for line in body if style.is_ragged or style.width(line.text) == self.width] or body
        # Lines of many different widths are not a grid, and trimming them would only hide that.
        self.is_regular = len(widths) <= 3 or 2 * len(usual) > len(body)
        self.sample = usual[:: len(usual) // _SAMPLED + 1]
        lengths = Counter(len(line.text) for line in self.sample)
        is_even = lengths.most_common(1)[0][1] >= len(self.sample) - 1 > 2
        self.has_kept_blanks = is_even and any(line.text.endswith(b" ") for line in self.sample)
        self.cells = Counter(cell for line in self.sample for cell in style.cells(line.text))

    def others(self, line: Line) -> Counter[bytes]:
        """The cells of the other lines."""
        return self.cells - Counter(self.style.cells(line.text) if line in self.sample else ())

    def unknown_cells(self, line: Line) -> list[bytes]:
        """The cells of a line that no other line has."""
        others = self.others(line)
        return [cell for cell in self.style.cells(line.text) if not others[cell]]

    def is_words(self, line: Line) -> bool:
        """Mostly letters and digits that the other rows hardly use. A matrix of numbers has many such."""
        cells, others = self.style.cells(line.text), self.others(line)
        rare = [
            cell for cell in cells if others[cell] < 2 and (cell[:1].isalnum() or cell[0] >= FIRST_LETTER)
        ]
        is_mostly_rare = 2 * len(rare) > len(cells) and len(set(b"".join(rare))) > 2
        are_others_few = 0 < 2 * len(others) <= others.total()
        return are_others_few and is_mostly_rare and not are_numbers([*cells, *others])

    def is_numbers(self, line: Line) -> bool:
        """Whether a line reads as a size or a position. A row with a mark, such as 10x01, does not."""
        is_packed_row = line.text.strip().isalnum() and self.style.width(line.text) == self.width
        return len(line.numbers()) > 1 and not (is_packed_row and len(self.unknown_cells(line)) <= 1)

    def is_row(self, line: Line, inner: Line) -> bool:
        """`inner` is its neighbour on the way into the block."""
        style, unknown_cells = self.style, self.unknown_cells(line)
        if not style.separator and self.is_numbers(line):
            return style.is_ragged and not unknown_cells
        is_underline = bool(unknown_cells) and not line.text.strip(b" \t=")
        numbers_the_columns = line.text.lstrip().startswith((b"01234", b"12345"))
        if self.is_words(line) or is_underline or numbers_the_columns:
            return False
        if not style.is_ragged:
            return style.width(line.text) == self.width
        if style.separator:
            return style.separator in line.text
        if style.width(line.text) == self.width or len(line.text) == len(inner.text):
            return True
        if line.text.rstrip().isdigit() and unknown_cells:  # A size, though a 2 or a 3 may mark an end.
            return False
        if style.is_drawn:  # Without a post or a gap for one, a line of dashes underlines a title.
            return is_made_of(line.text, STROKES) and bool(line.text.strip().strip(b"-"))
        if len(line.text) <= 2 and self.has_kept_blanks:  # Then a row would have its full length.
            return False
        is_marks = 0 < len(unknown_cells) <= 2 and not b"".join(unknown_cells).translate(None, MARKS)
        if self.is_walled_at(inner):  # Beyond the wall, only an end may stand at a gap.
            place = len(line.text) - len(line.text.lstrip())
            return is_marks and inner.text[place : place + 1] == b" "
        return is_marks or 2 * len(unknown_cells) <= len(style.cells(line.text))

    def is_walled_at(self, inner: Line) -> bool:
        """Whether the maze has an outer wall here and down its left side, so that no row lies beyond."""
        left = bytes(line.text[0] for line in self.sample)
        return is_wall(inner.text) and is_wall(left) and self.style.width(inner.text) == self.width


def trimmed(block: list[Line], request: Request) -> list[Line]:
    rows = _Rows(block)
    # A row is longer where the number in its label is.
    if not rows.is_regular or labels_of(b"\n".join(line.text for line in block)):
        return block
    first, last = 0, len(block) - 1
    while first < last and not rows.is_row(block[last], block[last - 1]):
        last -= 1
    # The maze begins below a header's pairs of numbers, even if a title above them looks like a row.
    for at, line in enumerate(block[: min(last, _HEADER_LINES)]):
        if len(line.numbers()) == 2 and not rows.is_row(line, block[at + 1]):
            first = at + 1
    while first < last and not rows.is_row(block[first], block[first + 1]):
        first += 1
    taken = range(block[first].number, block[last].last + 1)
    if first and block[first - 1].last + 1 == taken.start:
        top = _last_like_rows(rows, block[first - 1 :: -1])
        _doubt(rows, block[first - 1], taken, range(top.number, taken.stop), request)
    if last + 1 < len(block) and block[last + 1].number == taken.stop:
        bottom = _last_like_rows(rows, block[last + 1 :])
        _doubt(rows, block[last + 1], taken, range(taken.start, bottom.number + 1), request)
    return block[first : last + 1]


def _last_like_rows(rows: _Rows, outward: list[Line]) -> Line:
    """A narrower wing of the maze may be several lines high. They are rows, or not, together."""
    wing = outward[0]
    for line in outward[1:]:
        is_of_its_symbols = 4 * len(rows.unknown_cells(line)) < len(rows.style.cells(line.text))
        if abs(line.number - wing.number) > 1 or rows.is_numbers(line) or not is_of_its_symbols:
            break
        wing = line
    return wing


def _doubt(rows: _Rows, line: Line, taken: range, with_it: range, request: Request) -> None:
    """A line that was left out may be a row after all. In a drawing it would have had strokes."""
    width, unknown_cells = rows.style.width(line.text), rows.unknown_cells(line)
    is_numbers = rows.is_numbers(line)
    is_of_its_symbols = 2 * len(unknown_cells) <= (0 if is_numbers else len(rows.style.cells(line.text)))
    is_as_wide = width == rows.width and not is_numbers
    tells_size = {b"%d" % len(taken), b"%d" % rows.width} <= set(re.findall(rb"\d++", line.text))
    if rows.style.is_drawn or not (is_as_wide or is_of_its_symbols) or (tells_size and unknown_cells):
        return
    without = Choice("It is not a row", {"lines": as_option([taken])})
    as_row = Choice("It is a row", {"lines": as_option([with_it])})
    words, when = "This line is as wide as the maze, but has other symbols.", Ask.IF_THE_OTHER_DIFFERS
    if not is_as_wide:
        words = f"This line has {counted(width, 'cell')} like the maze's, but its rows have {rows.width:,}."
        as_row = _fitted_row(rows, width, as_row, request)
        is_a_wing = len(with_it) > len(taken) + 1 and not is_numbers
        may_be_mistyped = 2 * width >= rows.width and not (is_numbers and width <= 4)
        if is_a_wing or may_be_mistyped:
            when = Ask.ALWAYS
    request.doubts.append(Doubt(words, when, without, as_row, line.number))


def _fitted_row(rows: _Rows, width: int, as_row: Choice, request: Request) -> Choice:
    """Naming the columns cuts a long row, and keeps a short one from being asked about again."""
    options = {**as_row.options, "legend": request.legend | {" ": "floor"}}
    if rows.style.separator:
        return Choice("It is a row, open to the right", options)
    usual = rows.sample[0].text
    first = 1 if rows.style.has_blank_floor else len(usual) - len(usual.lstrip()) + 1
    label, kept = "It is a row, open to the right", rows.width
    if width > rows.width:
        label = "It is a row, cut to that width"
        if any(rows.style.width(other.text) == width for other in rows.sample):  # Those would be cut too.
            label, kept = "It is a row, and the short ones are open to the right", width
    return Choice(label, options | {"columns": as_option([range(first, first + kept)])})
