"""Where the floor is blank, which blanks are cells: those beside the maze, and empty lines within it."""

from collections.abc import Callable, Iterable
from itertools import chain, islice, repeat, takewhile
from typing import NamedTuple

from ...maze import MAX_CELLS
from ..finding.frame import Size
from ..finding.lines import Line, add_lines
from ..finding.sheet import Sheet
from ..reading import Ask, Choice, Doubt, Request, as_option
from ..text import Text
from ..text.raster import Raster
from .widths import check_row_lengths, is_closed

_LEAST_INDENTATION, _MOST_OPEN_COLUMNS, _MOST_OPEN_ROWS = 4, 8, 64
"""Past these, blanks are more likely indentation or a terminal's padding than floor."""
_NOT_LETTERS = bytes(byte for byte in range(256) if not bytes([byte]).isalpha())


class Window(NamedTuple):
    """The lines and the columns, counted from 1, that hold the cells."""

    rows: list[range]
    columns: range
    size: Size | None = None

    def as_options(self) -> dict[str, str]:
        return {"lines": as_option(self.rows), "columns": as_option([self.columns])}


class Margins:
    def __init__(self, sheet: Sheet, cells_of: Callable[[Text], Text], request: Request) -> None:
        """`cells_of` takes the separators out of some lines, leaving a character a cell."""
        self.sheet, self.cells_of, self.request = sheet, cells_of, request
        self.body = cells_of(sheet.body)
        self.raster = Raster.of(self.body.data)
        self.indent = self.body.indent()
        self.lengths = list(map(len, self.body.data.split(b"\n"))) if self.raster.rows else []

    def blank_lines(self, most: int) -> tuple[list[int], list[int]]:
        """The cells of each blank line directly above the rows, and below, nearest first."""

        def widths(lines: Iterable[Line]) -> list[int]:
            blank = takewhile(lambda line: line.is_blank, lines)
            runs = (repeat(len(self.cells_of(Text.of(line.text)).data), line.lines) for line in blank)
            return list(islice(chain.from_iterable(runs), most))

        if self.request.lines:
            return [], []
        return widths(reversed(self.sheet.above)), widths(self.sheet.below)

    def grown(self, above: int, below: int) -> list[range]:
        rows = self.sheet.rows[:]
        if rows:
            rows[0] = range(rows[0].start - above, rows[0].stop)
            rows[-1] = range(rows[-1].start, rows[-1].stop + below)
        return rows

    def without_empty_lines(self) -> "Margins | None":
        """None if there are none among the rows. A line of blanks is a row if it is as wide as one."""
        if self.request.lines or not self.sheet.rows or min(self.lengths, default=1) > len(self.indent):
            return None
        rows: list[range] = []
        for number, length in enumerate(self.lengths, self.sheet.rows[0].start):
            if length > len(self.indent):
                add_lines(rows, number, number)
        return Margins(self.sheet.with_rows(rows), self.cells_of, self.request)

    def check_row_lengths(self) -> None:
        rows = self.body.without_empty_lines().dedented()
        check_row_lengths(rows, self.raster if rows is self.body else Raster.of(rows.data))


def between_labels(margins: Margins) -> range | None:
    """The columns of a walled maze, if all that stands beside it is a label or two, such as "<-- EXIT"."""
    if not margins.body.alphabet.translate(None, _NOT_LETTERS)[1:]:
        return None
    lines = margins.body.data.split(b"\n")
    left = sorted(len(line) - len(line.lstrip()) for line in lines)[len(lines) // 2]
    right = sorted(len(line.rstrip()) for line in lines)[len(lines) // 2]
    labels = [text for line in lines for text in (line[:left], line[right:]) if text.strip()]
    are_words = all(len(set(label.translate(None, _NOT_LETTERS))) > 1 for label in labels)
    is_walled = all(is_closed(line[left:right].ljust(right - left)) for line in (lines[0], lines[-1]))
    return range(left + 1, right + 1) if 0 < len(labels) <= 2 and are_words and is_walled else None


def sized(margins: Margins, sizes: list[Size]) -> Window | None:
    """The window of the first size that the rows fill, or else of the first that they can be padded to."""
    without_empty = margins.without_empty_lines()
    layouts = [margins, without_empty] if without_empty else [margins]
    if without_empty and _is_double_spaced(without_empty):
        layouts.reverse()
    fits = [_SizeFit(layout, size) for layout in layouts for size in sizes]
    fits = [fit for fit in fits if fit.is_possible]
    # A later line of the header may fit by chance, so the first that fits at all is the size.
    best = min(fits, key=lambda fit: (fit.size.rows.line or 0, not fit.is_exact), default=None)
    return best.window() if best else None


class _SizeFit:
    """How a size suits the rows."""

    def __init__(self, margins: Margins, size: Size) -> None:
        self.margins, self.size = margins, size
        raster, (rows, cols) = margins.raster, size.shape
        self.missing = rows - raster.rows
        self.above, self.below = margins.blank_lines(min(max(0, self.missing) + 1, MAX_CELLS))
        # Only the blanks that the header has too are indentation, unless the rows are too wide with the rest.
        header = [line.text for line in margins.sheet.above if line.numbers()]
        shared = min((len(text) - len(text.lstrip()) for text in header), default=0)
        self.left = max(shared, raster.cols - cols if len(set(margins.lengths)) == 1 else 0)
        self.left = min(self.left, len(margins.indent)) if raster.rows else shared
        right = self.left + cols
        self.is_possible = 0 <= self.missing <= len(self.above) + len(self.below) and raster.cols <= right
        self.is_possible &= min(rows, cols) > 0
        shows_width = right in (raster.cols, *(margins.lengths or self.below))
        self.full_above, self.full_below = (
            _leading(side, lambda width: width >= right) for side in (self.above, self.below)
        )
        self.is_exact = shows_width and self.missing <= self.full_above + self.full_below

    def window(self) -> Window:
        margins, request = self.margins, self.margins.request
        above, below = len(self.above), len(self.below)
        if self.full_above + self.full_below >= self.missing:
            above, below = self.full_above, self.full_below
        columns = range(self.left + 1, self.left + self.size.cols.value + 1)
        highest, lowest = (
            Window(margins.grown(top, self.missing - top), columns, self.size)
            for top in (min(above, self.missing), max(0, self.missing - below))
        )
        request.doubts.clear()  # The size settles which lines are rows, except for these blank ones.
        if highest != lowest:
            words = "There are blank lines both above and below the rows, and not all of them fit the size."
            upper = Choice("The upper ones are rows", {"lines": as_option(highest.rows)})
            lower = Choice("The lower ones are rows", {"lines": as_option(lowest.rows)})
            request.doubts.append(Doubt(words, Ask.IF_THE_OTHER_DIFFERS, upper, lower))
        return highest


def unsized(margins: Margins) -> Window:
    """Blanks that fill an open maze to a rectangle are floor. Others may be a margin, and are compared."""
    margins = _with_empty_lines_settled(margins)
    raster, indent, longest = margins.raster, len(margins.indent), max(margins.lengths)
    blank_lines = margins.blank_lines(_MOST_OPEN_ROWS)
    above, below = (_leading(side, lambda width: width > indent) for side in blank_lines)
    inner = Window(margins.sheet.rows, range(indent + 1, raster.cols + 1))
    outer = Window(
        margins.grown(above, below), range(indent + 1 if b"\t" in margins.indent else 1, longest + 1)
    )
    if inner == outer:
        return inner
    is_open = not all(map(is_closed, raster.take(range(raster.rows), range(indent, raster.cols)).sides()))
    is_rectangle = {*margins.lengths, *blank_lines[0][:above], *blank_lines[1][:below]} == {longest}
    has_few_blanks = indent < _LEAST_INDENTATION and longest <= raster.cols + _MOST_OPEN_COLUMNS
    if is_open and is_rectangle and has_few_blanks:
        return outer
    words = "The blanks at the maze's edge may be open floor, or only a margin."
    margin = Choice("They are a margin", inner.as_options())
    floor = Choice("They are floor", outer.as_options())
    if is_open and 0 < indent < _LEAST_INDENTATION:
        margins.request.doubts.append(Doubt(words, Ask.IF_THE_OTHER_DIFFERS, floor, margin))
        return outer
    margins.request.doubts.append(Doubt(words, Ask.IF_THE_OTHER_DIFFERS, margin, floor))
    return inner


def _with_empty_lines_settled(margins: Margins) -> Margins:
    """An empty line is a row of floor whose blanks were stripped, unless that would breach an outer wall."""
    without = margins.without_empty_lines()
    if not without:
        return margins
    if _is_double_spaced(without):
        return without
    if without.raster.rows > 3 and is_closed(without.raster.column(len(without.indent))):
        margins.request.notes.append("Empty lines between the rows were left out.")
        return without
    rows, spacing = Choice("It is a row", {"lines": margins.sheet.option}), {"lines": without.sheet.option}
    words, line = "This empty line may be a row of open floor.", without.sheet.rows[0].stop
    margins.request.doubts.append(
        Doubt(words, Ask.IF_THE_OTHER_DIFFERS, rows, Choice("It is only spacing", spacing), line)
    )
    return margins


def _leading(widths: list[int], is_wanted: Callable[[int], bool]) -> int:
    return len(list(takewhile(is_wanted, widths)))


def _is_double_spaced(without_empty: Margins) -> bool:
    rows = without_empty.sheet.rows
    if len(rows) <= 2 or len(rows) != without_empty.raster.rows:
        return False
    return rows[-1].stop - rows[0].start == 2 * len(rows) - 1
