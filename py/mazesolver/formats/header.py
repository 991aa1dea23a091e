"""The size above a body: which of its numbers counts the rows, and whether the body agrees."""

from typing import NamedTuple

from ..maze import MazeError, check_size, counted
from .layout import Sheet
from .pairs import MAX_PAIRS
from .raster import Raster
from .text import SAMPLE


class Size(NamedTuple):
    rows: int
    cols: int
    column_first: bool


def check_has_three_pairs(sheet: Sheet, name: str) -> None:
    if len(sheet.header) < MAX_PAIRS:
        found = " and ".join(f"line {pair.line}" for pair in sheet.header)
        raise MazeError(
            f"{name} open with three lines of two whole numbers: the size, the start and the goal. "
            f"This file has {f'only {found}' if found else 'none'}. Add what is missing above this row.",
            sheet.body.line(0),
        )


def check_declared_size(sheet: Sheet) -> None:
    check_size(*sheet.header[0].numbers, sheet.header[0].line)


def declared_size(sheet: Sheet, found: Raster, column_first: bool, spare_rows: int = 0) -> Size:
    """The header's size in the order that suits the body, or else in the order given.

    `spare_rows` is how many blank lines beside the body could be rows.
    """
    a, b = sheet.header[0].numbers
    sizes = [Size(a, b, False), Size(b, a, True)][:: -1 if column_first else 1]

    def suits(size: Size) -> tuple[bool, ...]:
        has_rows = found.rows <= size.rows <= found.rows + spare_rows
        if has_rows and found.cols <= size.cols:
            return True, True, True
        return False, found.cols == size.cols, has_rows

    # Short rows could fit the other order by chance, after a miscount. One must show its full width.
    first_width = len(sheet.body.data[: found.cols + SAMPLE].partition(b"\n")[0]) - len(
        sheet.header[-1].indent
    )
    is_shown = found.cols >= sizes[1].cols or first_width == sizes[1].cols
    size = max(sizes, key=suits) if is_shown else sizes[0]
    is_narrow = found.cols > size.cols and found.rows > 1 and b" " not in found.column(found.cols - 1)
    if is_narrow or not found.rows <= size.rows <= found.rows + spare_rows:
        raise _disagreement(sheet, size if size.cols == found.cols else sizes[0], found)
    return size


def exact_size(sheet: Sheet, found: Raster, column_first: bool) -> Size:
    size = declared_size(sheet, found, column_first)
    if size.cols != found.cols:
        raise _disagreement(sheet, size, found)
    return size


def _disagreement(sheet: Sheet, size: Size, found: Raster) -> MazeError:
    said, shown = (f"{counted(each.rows, 'row')} of {counted(each.cols, 'column')}" for each in (size, found))
    message = (
        f"The header says {said}, but the maze below it has {shown if found.rows else '0 rows'}. "
        "Correct the header or the rows."
    )
    if found.rows < size.rows and sheet.body.alphabet in (b"", b" *"):
        message += " A row that is all open still needs a line, which may be empty."
    return MazeError(message, sheet.header[0].line)
