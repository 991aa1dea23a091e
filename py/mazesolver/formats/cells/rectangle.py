"""From a sheet to its table: the rows split into cells, and fitted to the size above them."""

import re
from collections import Counter
from dataclasses import replace
from math import isqrt, prod

from ...maze import MazeError, check_size
from ..finding.labels import labels_of
from ..finding.sheet import Sheet
from ..finding.style import Style
from ..reading import Ask, Choice, Doubt, Request, ranges_of
from ..text import NOT_A_MAZE, Text
from ..text.raster import Raster
from . import margins, splitting, widths, wrapping
from .margins import Margins, Window
from .table import Table, of_characters


def table_of(sheet: Sheet, request: Request) -> Table:
    style = Style.of(wrapping.unwrapped(sheet.body).sampled_lines())
    separator, columns = style.separator, columns_of(sheet, request)
    if labels := labels_of(sheet.body.data):
        request.notes.append(
            f"Each row's label was set aside, from {labels[0].decode('latin-1').strip()!r} on."
        )
    is_numbered = len(set(labels)) > 1
    if separator and not request.lines and sheet.rows and (numbered := _unnumbered(sheet, style, request)):
        sheet, columns, is_numbered = numbered[0], columns or numbered[1], True
    cells = _cells_of(sheet.body, separator)
    if cells and (style.has_blank_floor or request.legend.get(" ") == "floor"):
        table = _padded(sheet, separator, columns, request)
    else:
        if cells:
            table = _exact_or_offer(cells.cropped(columns) if columns else cells, request)
        else:
            body = wrapping.unwrapped(sheet.body)
            table = splitting.of_long_cells(body.dedented().without_empty_lines(), separator, columns)
        table = _unfolded(table, sheet)
        size = widths.size_that_fits(sheet, table.raster.rows, table.raster.cols, request)
        table = replace(table, sheet=sheet, size=size, columns=columns, separator=separator)
    return replace(table, is_numbered=is_numbered)


def columns_of(sheet: Sheet, request: Request) -> range | None:
    if not request.columns:
        return None
    longest = max(map(len, sheet.body.data.split(b"\n")))
    columns, *others = ranges_of(request.columns, "columns", longest)
    if others:
        raise MazeError("The columns are one run, such as 2:7.")
    return columns


def _cells_of(body: Text, separator: bytes) -> Text | None:
    """A character a cell, or None if some cells are longer."""
    body = wrapping.unwrapped(body)
    # Tabs that open a line are empty cells, unless every line has them and digits show the floor.
    is_indented = separator and (separator != b"\t" or body.present(b"01."))
    return splitting.packed(body.dedented() if is_indented else body, separator)


def exact(cells: Text, cols: int | None = None) -> Table:
    """Where every cell shows, so that the rows must be of one width."""
    body = cells.without_empty_lines().dedented()
    found = Raster.of(body.data)
    if not found.data:
        raise MazeError(NOT_A_MAZE)
    if b" " in found.column(found.cols - 1):
        widths.check_widths(body, [len(line.rstrip()) for line in body.data.split(b"\n")], cols)
    return of_characters(body, found)


def _exact_or_offer(cells: Text, request: Request) -> Table:
    """One odd row is a slip. Several may be meant to stop short."""
    try:
        return exact(cells)
    except MazeError:
        lengths = Counter(len(line.rstrip()) for line in cells.data.split(b"\n") if line.strip())
        if lengths.total() - max(lengths.values(), default=0) > 1 and not request.columns:
            options = {"legend": request.legend | {" ": "floor"}, "columns": f"1:{max(lengths)}"}
            padded = Choice("The short rows are open to the right", options)
            request.doubts.insert(0, Doubt("", Ask.ALWAYS, other=padded))
        raise


def _padded(sheet: Sheet, separator: bytes, columns: range | None, request: Request) -> Table:
    """Where the floor is blank, so that a short row is open to the right."""
    found = Margins(sheet, lambda body: _cells_of(body, separator) or body, request)
    if not found.raster.data.strip():
        raise MazeError(NOT_A_MAZE)
    if not columns and not separator and (columns := margins.between_labels(found)):
        request.notes.append("The words beside the outer wall were set aside.")
    if columns:
        window = Window(sheet.rows, range(columns.start, min(columns.stop, max(found.lengths) + 1)))
    else:
        _check_row_lengths(found)
        # Short rows could be padded to any large size, so only a size near their own counts.
        most_rows, most_cols = (2 * count + 2 for count in found.raster[1:])
        sizes = [
            size
            for size in sheet.frame.sizes()
            if size.rows.value <= most_rows and size.cols.value <= most_cols
        ]
        window = margins.sized(found, sizes) or margins.unsized(found)
    table = within(window, found)
    if not separator and _is_spaced(table.raster):
        request.notes.append("Every second column is blank, and was taken as spacing between the cells.")
        raster = table.raster.take(range(table.raster.rows), range(0, table.raster.cols, 2))
        body = table.body.reshaped(table.body.data, lambda row, col: (row, 2 * col))
        table = replace(table, raster=raster, body=body)
    size = window.size or widths.size_that_fits(table.sheet, table.raster.rows, table.raster.cols, request)
    return replace(table, size=size, separator=separator)


def _check_row_lengths(found: Margins) -> None:
    try:
        found.check_row_lengths()
    except MazeError:
        first, longest = len(found.indent) + 1, found.raster.cols
        usual = sorted(found.lengths)[found.raster.rows // 2]
        padded = Choice("The short rows are open to the right", {"columns": f"{first}:{longest}"})
        cut = Choice("What stands to the right is not part of the maze", {"columns": f"{first}:{usual}"})
        found.request.doubts.append(Doubt("", Ask.ALWAYS, cut if usual < longest else None, padded))
        raise


def within(window: Window, found: Margins) -> Table:
    """The cells of a window, with blanks where its lines are short."""
    sheet, body, raster, columns = found.sheet, found.body, found.raster, window.columns
    rows = sum(map(len, window.rows)) or raster.rows
    check_size(rows, len(columns))
    if window.rows != sheet.rows or columns.start > 1 or raster.cols > len(columns):
        sheet = sheet.with_rows(window.rows) if window.rows else sheet
        body = found.cells_of(sheet.body).cropped(columns)
        raster = Raster.of(body.data)
    table = of_characters(body, raster._replace(rows=rows).widened(len(columns)))
    return replace(table, sheet=sheet, size=window.size, columns=columns, is_padded=True)


def _is_spaced(found: Raster) -> bool:
    """Whether a walled maze was printed with a blank after every cell."""
    top = found.row(0)
    has_spaced_wall = not top[1::2].strip() and len(top[::2]) > 2 and widths.is_closed(top[::2])
    if found.rows < 3 or not has_spaced_wall or not widths.is_closed(found.column(0)):
        return False
    return not found.take(range(found.rows), range(1, found.cols, 2)).data.strip()


def _unfolded(table: Table, sheet: Sheet) -> Table:
    """All the cells may be in one line or one column. A size or an outer wall then shows where rows end."""
    data, rows, cols = table.raster
    if min(rows, cols) > 1 or len(data) < 4:
        return table
    shapes = {size.shape for size in sheet.frame.sizes() if prod(size.shape) == len(data)}
    sized = [Raster(data, *shape) for shape in shapes if min(shape) > 1]
    side = isqrt(len(data))
    square = [Raster(data, side, side)] if side > 6 and side**2 == len(data) else []
    fitting = sized if len(sized) == 1 else list(filter(_is_walled, sized or square))
    if len(fitting) == 1:
        folded = fitting[0]
        body = table.body.reshaped(table.body.data, lambda row, col: divmod(row * folded.cols + col, cols))
        return replace(table, raster=folded, body=body)
    if sized:
        raise MazeError(
            "The cells are in one list, and the size does not show which of its numbers is the width. "
            "Put each row on a line of its own."
        )
    return table


def _is_walled(cells: Raster) -> bool:
    gaps, others = (len(part) - part.count(cells.data[0]) for part in (cells.border(), cells.data))
    return gaps <= 2 and 4 * others > len(cells.data)


def _unnumbered(sheet: Sheet, style: Style, request: Request) -> tuple[Sheet, range | None] | None:
    """The rows and columns below a line that numbers them, as a data frame is saved, if there is one."""
    first = sheet.body.data[: sheet.body.data.find(b"\n") + 1]
    if not re.match(rb'\s*+"?"?[,;\t]? ?"?0"?[,;\t ] *+"?1"?[,;\t ]', first):
        return None
    names = re.findall(rb'[^\s,;"]++', first)
    has_index = first.translate(None, b'" ').startswith(style.separator)
    if names != [b"%d" % number for number in range(len(names))] or (len(names) < 3 and not has_index):
        return None
    below = sheet.with_rows([sheet.rows[0][1:], *sheet.rows[1:]])
    if has_index:
        return below, range(2, len(names) + 2)
    has_other_digits = below.body.alphabet.translate(None, b'013" ' + style.separator)
    if len(names) > 4 or has_other_digits or sheet.named.pairs or request.format == "costs":
        return below, None
    # "0,1,2,3" may be a row of floor, wall, start and goal. A data frame's titles have the very same bytes.
    row = Choice("It is a row", {"lines": sheet.option})
    numbers = Choice("It numbers the columns", {"lines": below.option})
    words = "This line may be a row of cells, or the columns' numbers."
    request.doubts.append(Doubt(words, Ask.ALWAYS, row, numbers, sheet.rows[0].start))
    return None
