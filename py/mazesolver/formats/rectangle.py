"""The rectangle that a grid's lines make. Where the floor is blank, blanks at its edges may be cells."""

from itertools import takewhile

from ..maze import MazeError, counted
from . import header, margins
from .layout import Sheet
from .raster import Raster
from .reading import Request
from .text import NOT_A_MAZE, Text
from .widths import check_for_slips, check_widths, is_border

MAX_OPEN_COLUMNS = 8
"""More blanks than this after every line are a terminal's padding."""


def rectangle(
    sheet: Sheet, body: Text, blank_floor: bool, wide_first: bool, request: Request
) -> tuple[Text, Raster, bool]:
    """The rows as they were taken, their cells, and whether a header gave the columns first."""
    if not blank_floor:
        rows = margins.without_empty_lines(body)
        if rows is not body and not sheet.header:
            request.notes.append("Empty lines between the rows were left out.")
        body = margins.dedented(rows)
    if sheet.header:
        return body, *_under_header(sheet, body, blank_floor, wide_first, request)
    if not body.alphabet.strip():
        raise MazeError(NOT_A_MAZE)
    if blank_floor:
        return *_with_blank_floor(sheet, body, request), False
    raster = Raster.of(body.data)
    check_widths(body, raster, None)
    return body, raster, False


def _under_header(
    sheet: Sheet, body: Text, blank_floor: bool, wide_first: bool, request: Request
) -> tuple[Raster, bool]:
    """The grid at the size that the header gives, and whether that size has the columns first."""
    found = Raster.of(body.data)
    check_for_slips(body, found)
    spare = len(sheet.above) + len(sheet.below) if blank_floor else 0
    indent = len(sheet.header[-1].indent)
    rows, cols, wide_first = header.declared_size(sheet, found, wide_first, spare)
    check_widths(body, found, cols, may_be_short=blank_floor)
    is_short = 0 < found.cols < cols and len(body.data.partition(b"\n")[0]) < cols
    if is_short and found.rows > 2 and is_border(found.column(found.cols - 1)):  # Likely a miscount.
        request.notes.append(
            f"The header says {cols:,} columns, but no row has more than {found.cols:,}. The rest are open."
        )
    top = _rows_above(sheet, rows - found.rows, indent + cols, request) if found.rows else 0
    return found.padded(rows, cols, top), wide_first


def _rows_above(sheet: Sheet, missing: int, width: int, request: Request) -> int:
    """How many of the `missing` rows are blank lines above the body, rather than below it."""
    above, below = (sum(blanks >= width for blanks in side) for side in (sheet.above, sheet.below))
    if above + below == missing:
        return above
    if [*sheet.above, *sheet.below].count(width) > missing:
        request.notes.append(
            "There are more rows of blanks than the header allows. The extra ones were left out."
        )
    top = min(missing, len(sheet.above))
    if top and sheet.below and len(sheet.above) + len(sheet.below) > missing:
        request.notes.append(f"{counted(top, 'blank line')} under the header counted as open floor.")
    return top


def _with_blank_floor(sheet: Sheet, body: Text, request: Request) -> tuple[Text, Raster]:
    """Without a header. Blanks beside a wall that runs the whole way down are a margin, not a way round."""
    indent = margins.common_indent(body)
    inner = margins.without_indent(body, indent)
    found = Raster.of(inner.data)
    if indent == b" " and b" " in found.column(0):
        request.notes.append("The blank that opens every line was taken as open floor.")
        inner, found, indent = body, Raster.of(body.data), b""
    elif indent.endswith(b" ") and not is_border(found.column(0)):
        request.notes.append("The blanks that open every line were taken as indentation, not as floor.")
    check_for_slips(inner, found)
    rows, cols = found.rows, found.cols
    if extra := _open_last_columns(inner, found):
        request.notes.append("The blanks that end every line were taken as open floor.")
        cols += extra
    above, below = (
        len(list(takewhile((len(indent) + cols).__eq__, side))) for side in (sheet.above, sheet.below)
    )
    if above:
        inner = inner.reshaped(b"\n" * above + inner.data, lambda row, col: (row - above, col))
    found = found.padded(above + rows + below, cols, above)
    if _is_spaced(found):
        request.notes.append("Every second column is blank, and was taken as spacing between the cells.")
        found = found.take(range(found.rows), range(0, found.cols, 2))
        return inner.reshaped(found.lines(), lambda row, col: (row, 2 * col)), found
    return inner, found


def _open_last_columns(body: Text, found: Raster) -> int:
    """How many columns of blanks lie past an open right edge, in lines that are all of one length."""
    width = (len(body.data) + 1) // found.rows - 1
    if not 0 < width - found.cols <= MAX_OPEN_COLUMNS or is_border(found.column(found.cols - 1)):
        return 0
    return width - found.cols if body.data[width :: width + 1] == b"\n" * (found.rows - 1) else 0


def _is_spaced(found: Raster) -> bool:
    """Whether a walled maze was printed with a blank after every cell."""
    top = found.row(0)
    if (
        min(found.rows, top.count(top[:1].strip() or b"\n")) < 3
        or top[1::2].strip()
        or not is_border(found.column(0))
    ):
        return False
    return not found.take(range(found.rows), range(1, found.cols, 2)).data.strip()
