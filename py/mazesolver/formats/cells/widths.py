"""Rows that are not as long as they should be, and a size that does not fit its rows."""

from collections import Counter

from ...maze import MazeError, counted
from ..finding.frame import Size
from ..finding.sheet import Sheet
from ..reading import Ask, Choice, Doubt, Request
from ..text import Text
from ..text.raster import Raster


def check_widths(body: Text, widths: list[int], cols: int | None = None) -> None:
    """Refuse the first row that is not `cols` long or, with no header, not as long as most."""
    counts = Counter(widths)
    usual, times = counts.most_common(1)[0]
    if not cols and len(counts) > 2 and 3 * times <= 2 * len(widths):
        raise MazeError(
            f"These lines have from {min(counts):,} to {max(counts):,} cells, so they are no grid."
        )
    for row, width in enumerate(widths):
        if width != (cols or usual):
            raise wrong_width(body, row, width, cols or usual, by_header=bool(cols))


def wrong_width(body: Text, row: int, width: int, wanted: int, by_header: bool = False) -> MazeError:
    """The message names no column and no cure: the cell may be missing anywhere, or the line not be a row."""
    source = "the header says" if by_header else "other rows have"
    return body.fault(f"This row has {counted(width, 'cell')}, but {source} {wanted:,}.", row)


def check_row_lengths(body: Text, found: Raster) -> None:
    """Refuse a row of a closed maze that is one cell off the rest.

    A row that lost its trailing blanks is short too, but the opening at its end leads somewhere.
    """
    if min(found.rows, found.cols) < 4 or b" " not in found.column(found.cols - 1):
        return
    lines = body.data.split(b"\n")
    widths = [len(line.rstrip()) for line in lines]
    cols, length = sorted(widths)[len(lines) // 2], sorted(map(len, lines))[len(lines) // 2]
    odd = [row for row, width in enumerate(widths) if width != cols and len(lines[row]) != length]
    edges = found.row(0)[:cols], found.row(found.rows - 1)[:cols], found.column(0)
    if len(odd) > max(2, found.rows // 4) or not all(map(is_closed, edges)):
        return
    wall = max(set(lines[0]), key=lines[0].count)
    # If the border has a mark for one end, a short row is a mistake, and not a gap whose blank was stripped.
    has_mark = bool(b"".join(edges).translate(None, bytes([wall, *b" "])))
    for row in odd:
        line, width = lines[row], widths[row]
        is_long = width == cols + 1 or (width > cols and len(odd) == 1)
        is_short = width == cols - 1 and (has_mark or line[width - 1] == wall)
        is_rounded_corner = row in (0, found.rows - 1) and line.startswith(b" ")
        is_wide_opening = width < cols and any(widths[each] < cols for each in odd if abs(each - row) == 1)
        if (is_long or is_short) and not is_rounded_corner and not is_wide_opening:
            raise wrong_width(body, row, width, cols)
        if len(line) == cols - 1 > width:
            raise wrong_width(body, row, len(line), cols)


def is_closed(edge: bytes) -> bool:
    """Where the floor is blank, whether an edge is wall but for a gap or two."""
    gaps = edge.count(b" ")
    return gaps <= 2 and 3 * gaps < len(edge)


def disagreement(size: Size, rows: int, cols: int) -> str:
    said, shown = (f"{counted(a, 'row')} of {counted(b, 'column')}" for a, b in (size.shape, (rows, cols)))
    return f"The header says {said}, but the maze below it has {shown if rows else '0 rows'}."


def size_that_fits(sheet: Sheet, rows: int, cols: int, request: Request) -> Size | None:
    """A size that fits settles which lines are rows. One that nearly fits may be mistyped, so we ask."""
    sizes = list(sheet.frame.sizes())
    if size := next((size for size in sizes if size.shape == (rows, cols)), None):
        request.doubts.clear()
        return size
    pairs = [line for line in sheet.frame.above if len(line) == 2]
    if len(pairs) in (1, 3) and not request.lines:
        declared = [size for size in sizes if {size.rows, size.cols} == {*pairs[0]}]
        near = [size for size in declared if rows in (1, size.rows.value) or size.cols.value == cols]
        if near or len(pairs) == 3:
            size, no_size = (near or declared)[0], Choice("That line is no size", {"lines": sheet.option})
            words = disagreement(size, rows, cols)
            request.doubts.append(Doubt(words, Ask.ALWAYS, no_size, line=size.rows.line))
    return None
