"""Rows that are not as long as they should be."""

from ..maze import MazeError, counted
from .raster import Raster
from .text import Text


def check_widths(body: Text, found: Raster, cols: int | None, may_be_short: bool = False) -> None:
    """Refuse the first row that is not `cols` long, or, with no header, not as long as most."""
    if found.cols <= (cols or found.cols) and (
        may_be_short or (found.cols >= (cols or 0) and b" " not in found.column(found.cols - 1))
    ):
        return
    widths = list(map(len, map(bytes.rstrip, body.data.split(b"\n"))))
    wanted = cols or sorted(widths)[len(widths) // 2]
    for row, width in enumerate(widths):
        if width > wanted or (width < wanted and not may_be_short):
            raise wrong_width(body, row, width, wanted, by_header=bool(cols))


def check_for_slips(body: Text, found: Raster) -> None:
    """Refuse a row of a closed maze that is one cell off the rest.

    A row that lost its trailing blanks is short too, but the opening at its end leads somewhere.
    """
    if min(found.rows, found.cols) < 4 or b" " not in found.column(found.cols - 1):
        return
    lines = body.data.split(b"\n")
    widths = [len(line.rstrip()) for line in lines]
    cols, wall = sorted(widths)[len(widths) // 2], max(set(lines[0]), key=lines[0].count, default=0)
    length = sorted(map(len, lines))[len(lines) // 2]
    odd = [row for row, width in enumerate(widths) if width != cols and len(lines[row]) != length]
    edges = found.row(0)[:cols], found.row(found.rows - 1)[:cols], found.column(0)
    if len(odd) > max(2, found.rows // 4) or not all(map(is_border, edges)):
        return
    # Where one end is marked in the border, a row that stops at the other has lost no gap beyond it.
    has_mark = bool(b"".join(edges).translate(None, bytes([wall, *b" "])))
    for row in odd:
        line, width = lines[row], widths[row]
        if (
            width == cols + 1
            or (width > cols and len(odd) == 1)
            or (width == cols - 1 and (has_mark or line[width - 1] == wall))
        ):
            is_rounded = row in (0, found.rows - 1) and line.startswith(b" ")
            is_opening = width < cols and any(widths[each] < cols for each in odd if abs(each - row) == 1)
            if not is_rounded and not is_opening:
                raise wrong_width(body, row, width, cols)
        elif len(line) == cols - 1 > width:
            raise wrong_width(body, row, len(line), cols)


def is_border(edge: bytes) -> bool:
    gaps = edge.count(b" ")
    return gaps <= 2 and 3 * gaps < len(edge)


def wrong_width(body: Text, row: int, width: int, wanted: int, by_header: bool = False) -> MazeError:
    source = "the header says" if by_header else "other rows have"
    remedy = f"{'Remove' if width > wanted else 'Add'} {counted(abs(width - wanted), 'cell')}"
    return body.fault(
        f"This row has {counted(width, 'cell')}, but {source} {wanted:,}. "
        f"{remedy}{', or correct the header' if by_header else ''}.",
        row,
        min(width, wanted),
    )
