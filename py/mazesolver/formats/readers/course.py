"""The formats with a fixed header and fixed symbols: the course's two, and Moving AI maps."""

import re
from dataclasses import replace
from typing import NamedTuple

from ... import lanes
from ...maze import SOLID, Maze, MazeError, check_size
from ..cells import margins, rectangle, splitting, widths
from ..cells.margins import Margins, Window
from ..cells.table import Table
from ..conventions import COURSE, MOVING_AI
from ..dialect import ACROSS, COURSE_BLOCKS, UPRIGHT, CellKind
from ..finding.frame import Size
from ..finding.headers import MAP_HEADER
from ..finding.lines import Number
from ..finding.named_ends import Ends
from ..finding.sheet import Sheet
from ..legend import Legend
from ..meaning import ends
from ..meaning.roles import maze_of
from ..reading import Ask, Choice, DefaultSolver, Doubt, Reading, Request, as_option
from ..text import SAMPLE, Text
from ..writing import codes, sample
from . import grid
from .source import SourceFile

_CLEAN_HEADER = re.compile(rb"(\d{1,7}) (\d{1,7})\n" * 3)
_EMPTY_ROWS = "A row that is all open still needs a line, which may be empty."
_LINE_END, _STRAY = 2, 3
_CELLS = lanes.table(lambda byte: {ord("*"): SOLID, ord(" "): 0, ord("\n"): _LINE_END}.get(byte, _STRAY))


class _CodeSet(NamedTuple):
    """`_` and `|` are the same in each kind of wall codes."""

    kind: CellKind
    name: str
    corners: str
    empties: str
    is_column_first: bool
    solver: DefaultSolver


_TOP_RIGHT = _CodeSet("top-right", "Wall codes", "7", "*", False, "stack")
_LEFT_BOTTOM = _CodeSet("left-bottom", "Left-and-bottom wall codes", "Ll", "-.*", True, "shortest")


def read_clean(data: bytes, request: Request) -> Reading | None:
    """What `read_blocks` gives for a file exactly as we write it, in one pass where that takes several."""
    if not (head := _CLEAN_HEADER.match(data)):
        return None
    cols, rows, start_row, start_col, goal_row, goal_col = map(int, head.groups())
    if len(data) - head.end() != rows * (cols + 1) or data[head.end() + cols :: cols + 1] != b"\n" * rows:
        return None
    cells = data[head.end() :].translate(_CELLS).replace(bytes([_LINE_END]), b"")
    start, goal = start_row * cols + start_col, goal_row * cols + goal_col
    if _STRAY in cells or max(start_col, goal_col) >= cols:
        return None
    try:
        maze = Maze(rows, cols, "blocks", cells, start, (goal,))
    except MazeError:
        return None
    lines = f"4:{rows + 3}" if rows > 1 else "4"
    return request.answer(
        maze, "blocks", "Blocks", solver="recursive", lines=lines, dialect=lambda: COURSE_BLOCKS
    )


def is_blocks(source: SourceFile) -> bool:
    frame, body = source.sheet.frame, source.sheet.body
    if not frame.has_three_pairs:  # A header that lacks a line should be reported as that.
        return list(map(len, frame.above)) == [2, 2] and body.alphabet == b" *" and not source.request.lines
    stars, strays = body.sample.count(b"*"), len(body.sample.translate(None, b"* .\n\tSE"))
    return stars >= strays and b"," not in body.sample[:4]


def read_blocks(source: SourceFile) -> Reading:
    request, sizes = source.request, _sizes(source.sheet, "Blocks", is_column_first=True)
    found = Margins(source.sheet, lambda body: body, request)
    window = margins.sized(found, sizes)
    found.check_row_lengths()
    if not window or not window.size:
        raise _size_fault(found.body, sizes, may_be_short=True)
    table, size = rectangle.within(window, found), window.size
    _doubt_short_rows(found, window, sizes[0], request)
    remedy = "Use '*' for a wall and a blank for open floor."
    if not table.codes.keys() <= COURSE.legend.keys():
        as_grid = Choice("It is a grid with symbols of its own", {"format": "grid"})
        request.doubts.append(Doubt("", Ask.ALWAYS, other=as_grid))
    roles = grid.by_convention(table, COURSE, replace(request, legend={}), remedy)
    marked, column_first = maze_of(roles), bool(request.swap)
    # The course's floor is blank. Other courses use dots, and some of them give the column first.
    if "." in table.codes and not request.format and ends.fits(marked, size.ends, column_first=True):
        ends.ask_the_order(size.ends, False, Ask.ALWAYS, request)
    if column_first:
        maze, _ = ends.in_order(marked, size.ends, request, column_first=False)  # It applies the swap.
    else:
        maze = ends.placed(marked, size.ends, column_first=False)
    for mark in (marked.start, *marked.goals):
        if mark is not None and mark not in (maze.start, *maze.goals):
            raise table.body.stray_symbol(
                *maze.position(mark), "The numbers put the ends elsewhere. Remove this mark."
            )
    table.note_set_aside(size.ends, request)
    legend: Legend = {**COURSE_BLOCKS.legend, **roles.legend}
    return request.answer(
        maze,
        "blocks",
        "Blocks",
        "" if size.is_column_first else "size given rows first",
        "column first" if column_first else "",
        solver="recursive",
        lines=table.sheet.option,
        dialect=lambda: sample.dialect_of(source.data, table, legend, size.ends, column_first),
    )


def _doubt_short_rows(found: Margins, window: Window, usual: Size, request: Request) -> None:
    """Where no line is as long as the header says, blanks were stripped, or else the header is wrong."""
    _, rows, cols = found.raster
    if rows and max(found.lengths) < window.columns[-1] and window.size != usual and not request.lines:
        words = f"{widths.disagreement(usual, rows, cols)} {_EMPTY_ROWS}"
        turned = Choice("The header gives the rows first", {"lines": as_option(window.rows)})
        request.doubts.append(Doubt(words, Ask.ALWAYS, turned, line=usual.rows.line))


def _sizes(sheet: Sheet, name: str, is_column_first: bool) -> list[Size]:
    """The header in its usual order, and then in the other."""
    frame = sheet.frame
    if not frame.has_three_pairs:
        lines = [f"line {numbers[0].line}" for numbers in frame.above if len(numbers) == 2]
        raise MazeError(
            f"{name} open with three lines of two whole numbers: the size, the start and the goal. "
            f"This file has {'only ' + ' and '.join(lines) if lines else 'none'} above this row.",
            sheet.body.line(0),
        )
    header = frame._replace(above=[[number for line in frame.above for number in line][-6:]])
    sizes = list(header.sizes())
    check_size(*sizes[is_column_first].shape, sizes[0].rows.line)
    return sizes[::-1] if is_column_first else sizes


def _size_fault(body: Text, sizes: list[Size], may_be_short: bool = False) -> MazeError:
    """Why the rows fit no size: one row is off, or else the header is."""
    lengths = [len(line.rstrip()) for line in body.data.split(b"\n")] if body.data else []
    for size in sizes:
        cols = size.cols.value
        odd = [
            row for row, length in enumerate(lengths) if length > cols or (length < cols and not may_be_short)
        ]
        if size.rows.value == len(lengths) and 0 < len(odd) < len(lengths):
            return widths.wrong_width(body, odd[0], lengths[odd[0]], cols, by_header=True)
    cols = max(lengths, default=0)
    size = next((size for size in sizes if size.cols.value == cols), sizes[0])
    message = f"{widths.disagreement(size, len(lengths), cols)} Correct the header or the rows."
    if may_be_short and len(lengths) < size.rows.value:
        message += f" {_EMPTY_ROWS}"
    return MazeError(message, size.rows.line)


def _fitted(cells: Text, sheet: Sheet, sizes: list[Size], request: Request) -> Table:
    """Where every cell shows, so that the rows must be just what a size says."""
    cells = cells.without_empty_lines().dedented()
    try:
        table = rectangle.exact(cells)
    except MazeError as fault:
        raise (fault if fault.column else _size_fault(cells, sizes)) from None
    size = next((size for size in sizes if size.shape == table.raster[1:]), None)
    if not size:
        raise _size_fault(cells, sizes)
    request.doubts.clear()
    return replace(table, sheet=sheet, size=size)


def is_wall_codes(source: SourceFile) -> bool:
    frame, body = source.sheet.frame, source.sheet.body
    is_drawing = body.sample.count(b"+") >= 4
    if not frame.has_three_pairs:  # A broken header should be reported as that.
        has_codes = bool(body.present(b"7L") and body.present(b"_|"))
        return has_codes and not is_drawing and _share(body, "7L_|*-.") > 0.7
    if body.present(b"7L_|") and not is_drawing:
        rows = b"".join(map(bytes.strip, body.sample.split(b"\n")))
        codes = len(rows) - len(rows.translate(None, b"7Ll_|"))
        # Blanks between the symbols suggest blocks with a stray code, or a drawing made of underscores.
        has_blank_floor = b" " in rows and (codes < 2 or (b"  " in rows and 3 * codes < rows.count(b" ")))
        is_underscore_floor = not body.present(b"7L|") and _share(body, "_*-.") < 1
        return _share(body, "7Ll_|*-.") > 0.5 and not has_blank_floor and not is_underscore_floor
    # A block maze has an open start, so it cannot be all stars.
    rows_by_cols = [number.value for line in frame.above for number in line][-6:-4]
    is_all_stars = body.alphabet.strip() == b"*" and b"* *" not in body.data
    return is_all_stars and body.data.count(b"*") == rows_by_cols[0] * rows_by_cols[1]


def _share(body: Text, symbols: str) -> float:
    shown = body.sample.translate(None, b" \t\n,;")
    return 1 - len(shown.translate(None, symbols.encode())) / max(1, len(shown))


def read_wall_codes(source: SourceFile) -> Reading:
    sheet, request = source.sheet, source.request
    body = sheet.body.without_empty_lines().dedented()
    first = body.data[:256].partition(b"\n")[0].rstrip()
    is_spaced = len(first) > 2 and len(set(first[1::2])) == 1 and first[1] in b" ,;\t"
    if is_spaced:
        body = splitting.packed(body, first[1:2]) or body
    kind = max(_TOP_RIGHT, _LEFT_BOTTOM, key=lambda each: _share(body, each.corners + each.empties))
    table = _fitted(body, sheet, _sizes(sheet, "Wall codes", kind.is_column_first), request)
    assert table.size
    empty = max(kind.empties, key=lambda code: body.sample.count(code.encode()))
    legend: Legend = {empty: 0, "|": UPRIGHT, "_": ACROSS, **dict.fromkeys(kind.corners, UPRIGHT + ACROSS)}
    if strays := table.codes.keys() - legend.keys():
        remedy = f"Use one of this file's wall codes: {kind.corners[0]}, _, | or {empty}"
        raise table.body.stray_symbol(*table.first_of(strays), remedy)
    maze = codes.maze_of(table, legend, kind.kind)
    given, column_first = table.size.ends, table.size.is_column_first
    # A size in the unusual order may be the only pair that was turned round.
    if maze.rows != maze.cols and column_first == kind.is_column_first:
        maze = ends.placed(maze, given, column_first)
    else:
        maze, column_first = ends.in_order(maze, given, request, column_first)
    table.note_set_aside(given, request)
    return request.answer(
        maze,
        "wall-codes",
        kind.name,
        ends.order_in_words(given, column_first),
        solver=kind.solver,
        lines=sheet.option,
        dialect=lambda: sample.dialect_of(source.data, table, legend, given, column_first, kind.kind),
    )


def _map_header(text: Text) -> re.Match[bytes] | None:
    first = re.search(rb"\S", text.data)
    return first and MAP_HEADER.search(text.data, first.start(), first.start() + SAMPLE)


def is_map(source: SourceFile) -> bool:
    return bool(_map_header(source.text))


def read_map(source: SourceFile) -> Reading:
    request = source.request
    if not (found := _map_header(source.text)):
        raise MazeError("A Moving AI map opens with the lines type, height, width and map. Add them.", 1)
    line = source.text.line_at(found.start())
    first, second = (Number(int(found[group]), line, found.span(group)) for group in (2, 3))
    size = Size(first, second, Ends()) if found[1].lower() == b"height" else Size(second, first, Ends())
    check_size(*size.shape, line)
    table = _fitted(source.sheet.body, source.sheet, [size, Size(size.cols, size.rows, Ends())], request)
    remedy = "Use ., G or S for open ground, and @, O, T or W for the rest."
    roles = grid.by_convention(table, MOVING_AI, request, remedy)
    return request.answer(
        maze_of(roles),
        "movingai",
        "Moving AI map",
        lines=table.sheet.option,
        legend=roles.entries,
        dialect=lambda: sample.dialect_of(source.data, table, {".": "floor", "@": "wall", **roles.legend}),
    )
