"""Character grids, a block to a character: course blocks, # grids, CSV, arrays, Moving AI maps."""

import re

from .. import lanes
from ..lanes import find_all
from ..maze import SOLID, Maze, MazeError
from . import ends, header, margins, polarity, separators, shape
from .layout import Sheet
from .legend import COURSE, WALLS, Legend, legend_of
from .pairs import Pair
from .raster import Raster
from .reading import Reading, Request
from .text import NOT_A_MAZE, SAMPLE, Text

MOVING_AI = Legend(b"@OTW", b".GS")

_MAP_HEADER = re.compile(
    rb"(?i)\b(height|width)[ \t]++(\d{1,18})\s++(?!\1)(?:height|width)[ \t]++(\d{1,18})\s++map[ \t]*+\n"
)
_REMARK = re.compile(rb"\n *+(?:```|\S*?[a-z]{2})")


def find_map_header(text: Text) -> re.Match[bytes] | None:
    return _MAP_HEADER.search(text.data, 0, SAMPLE)


def read_map(text: Text, request: Request) -> Reading:
    found = find_map_header(text)
    if not found:
        raise MazeError("A Moving AI map opens with the lines type, height, width and map. Add them.", 1)
    a, b = int(found[2]), int(found[3])
    line = text.data.count(b"\n", 0, found.start()) + 1
    size = Pair((a, b) if found[1].lower() == b"height" else (b, a), line, b"")
    remark = _REMARK.search(text.data, max(found.end(), len(text.data) - SAMPLE))
    body = text.cut(found.end(), len(text.data[: remark.start() if remark else None].rstrip()))
    body = margins.without_empty_lines(margins.dedented(body))
    sheet = Sheet(body, [size])
    header.check_declared_size(sheet)
    body.allow_only(MOVING_AI.symbols, "Use ., G or S for open ground, and @, O, T or W for the rest.")
    raster, _ = shape.under_header(sheet, body, False, False, request)
    return request.answer(_blocks(raster, MOVING_AI), "movingai", "Moving AI map")


def read(sheet: Sheet, request: Request) -> Reading:
    body, separator = _packed(sheet, request)
    is_course = _is_course(sheet, body, request)
    legend = _course_legend(body) if is_course else legend_of(margins.dedented(body))
    _check_symbols(sheet, body, legend, request)
    # Digits that follow three pairs come from a tradition of width and height, then x and y.
    wide_first = len(sheet.header) > 1
    body, raster, wide_first = _shaped(sheet, body, legend, wide_first, request)
    legend = polarity.settle(sheet, body, raster, legend, request)
    maze, order = _with_ends(sheet, body, raster, legend, wide_first, request)
    if not is_course and maze.has_ends and _has_tunnel(maze):
        request.notes.append("The border has gaps that face each other. A route does not wrap round them.")
    if is_course:
        size = "" if wide_first else "size given rows first"
        order = order if request.swap else ""
        return request.answer(maze, "blocks", "Blocks", size, order, solver="recursive")
    kind = f"Grid with {separators.NAMES[separator]}" if separator else "Grid"
    wall = f"{body.name(legend.wall[0])} is wall" if len(legend.wall) == 1 else ""
    return request.answer(maze, "grid" if separator in (None, b" ") else "csv", kind, wall, order)


def _packed(sheet: Sheet, request: Request) -> tuple[Text, bytes | None]:
    if sheet.header:
        header.check_declared_size(sheet)
        body = margins.without_indent(sheet.body, margins.header_indent(sheet))
    else:
        body = margins.with_first_line_aligned(sheet.body)
    if _is_course(sheet, body, request):
        return body, None
    body = separators.without_numbering(body)
    separator = separators.separator_of(body)
    if separator not in (None, b"\t", b" ") or (separator and body.present(b"01")):
        body = margins.dedented(body)
    return separators.packed(body, separator), separator


def _is_course(sheet: Sheet, body: Text, request: Request) -> bool:
    lacks_a_line = len(sheet.header) == 2 and not request.format and body.alphabet == b" *"
    if lacks_a_line or request.format == "blocks":
        header.check_has_three_pairs(sheet, "Blocks")
    if len(sheet.header) < 3 or request.format not in (None, "blocks"):
        return False
    stars, strays = body.sample.count(b"*"), len(body.sample.translate(None, b"* .\n\tSE"))
    return request.format == "blocks" or (stars >= strays and b"," not in body.sample[:4])


def _course_legend(body: Text) -> Legend:
    return COURSE._replace(start=body.present(b"S"), goal=body.present(b"E"))


def _check_symbols(sheet: Sheet, body: Text, legend: Legend, request: Request) -> None:
    """Refuse text that is no maze as that, and a maze with a stray character at that character."""
    is_blank = not body.alphabet.strip()
    if not sheet.header and (is_blank or not (request.format or _looks_like_maze(sheet, body, legend))):
        raise MazeError(NOT_A_MAZE)
    wall = body.name(legend.wall[0]) if legend.wall else "'#'"
    floor = "a blank" if b" " in legend.floor else body.name(legend.floor[0])
    if b" " not in legend.floor or not sheet.header:
        body = margins.dedented(body)
    body.allow_only(legend.symbols, f"Use {wall} for a wall and {floor} for open floor.")
    for symbol in legend.trail if legend.wall != COURSE.wall else legend.trail.translate(None, b"@?"):
        request.notes.append(f"Each {body.name(symbol)} was read as open floor that a solver has marked.")


def _looks_like_maze(sheet: Sheet, body: Text, legend: Legend) -> bool:
    shown = body.sample.translate(None, b" \t\n")
    strays = len(shown.translate(None, legend.symbols))
    lines = body.sample.count(b"\n") + 1
    is_large = len(shown) >= 9 and (lines >= 3 or body.data.find(b"\n", SAMPLE) > 0)
    if strays and (5 * strays > len(shown) or len(shown) < 6):
        return False
    if legend.wall not in WALLS or legend.guessed:
        is_large = is_large and sheet.prose.count(b"\n") <= lines
        return is_large and bool(body.present(legend.floor + legend.start))
    if legend.start and legend.goal and len(body.alphabet) > 2:
        return True
    is_plain_row = len(shown) >= 5 and body.alphabet.strip() in (b"#.", b"01")
    if sheet.prose.count(b"\n") > 2 or (sheet.prose and lines == 1 and not is_plain_row):
        return 1 < lines < len(shown) // 2 and bool(legend.wall and body.present(legend.floor + legend.start))
    has_both = lines > 1 and bool(legend.wall and body.present(legend.floor.strip()))
    return is_large or has_both or not body.alphabet.translate(None, b" \t#.SE0123")


def _shaped(
    sheet: Sheet, body: Text, legend: Legend, wide_first: bool, request: Request
) -> tuple[Text, Raster, bool]:
    blank_floor = b" " in legend.floor
    if not blank_floor:
        rows = margins.without_empty_lines(body)
        if rows is not body and not sheet.header:
            request.notes.append("Empty lines between the rows were left out.")
        body = margins.dedented(rows)
    if sheet.header:
        return body, *shape.under_header(sheet, body, blank_floor, wide_first, request)
    if blank_floor:
        return *shape.with_blank_floor(sheet, body, legend.wall, request), False
    raster = Raster.of(body.data)
    header.check_widths(body, raster, None)
    return body, raster, False


def _blocks(raster: Raster, legend: Legend) -> Maze:
    cells = raster.data.translate(lanes.table(lambda symbol: SOLID * (symbol in legend.wall)))
    return Maze(raster.rows, raster.cols, "blocks", cells)


def _with_ends(
    sheet: Sheet, body: Text, raster: Raster, legend: Legend, wide_first: bool, request: Request
) -> tuple[Maze, str]:
    """The maze, and the order of its pairs if numbers gave its ends."""
    maze = _blocks(raster, legend)
    start = ends.only_start(body, map(maze.position, find_all(raster.data, legend.start)))
    maze = maze.with_open_ends(start and maze.index(*start), sorted(find_all(raster.data, legend.goal)))
    if sheet.named_ends and not (maze.goals or start or header.end_pairs(sheet)):
        sheet = sheet._replace(trailer=sheet.named_ends)
    if header.end_pairs(sheet):
        return _with_numbered_ends(sheet, body, maze, legend, wide_first, request)
    if legend.wall + legend.floor == b"@-":
        return ends.from_corners(maze, request), ""
    if not maze.has_ends and min(maze.rows, maze.cols) > 2:
        return ends.from_gaps(maze, ends.border_gaps(maze, _sides(maze)), request), ""
    return maze, ""


def _sides(maze: Maze) -> list[bytes]:
    """The top, left, right and bottom of the border."""
    cells = Raster(maze.cells, maze.rows, maze.cols)
    return [cells.row(0), cells.column(0), cells.column(maze.cols - 1), cells.row(maze.rows - 1)]


def _has_tunnel(maze: Maze) -> bool:
    """Whether a walled maze has two gaps opposite each other, which some games join."""
    sides = _sides(maze)
    if 5 * sum(side.count(0) for side in sides) > sum(map(len, sides)):
        return False
    gaps = set(ends.border_gaps(maze, sides)) - {maze.start, *maze.goals}
    across = (gap + maze.cols - 1 for gap in gaps if gap % maze.cols == 0)
    down = (gap + maze.size - maze.cols for gap in gaps if gap < maze.cols)
    return min(maze.rows, maze.cols) > 2 and not gaps.isdisjoint([*across, *down])


def _with_numbered_ends(
    sheet: Sheet, body: Text, marked: Maze, legend: Legend, wide_first: bool, request: Request
) -> tuple[Maze, str]:
    """Among digits the ends follow the order of the size. The course's stay row first whatever the size."""
    if set(legend.wall + legend.floor) <= set(b"01 ") and sheet.header:
        column_first, sure = wide_first, marked.rows != marked.cols
    elif legend.wall == COURSE.wall:
        column_first, sure = False, not request.swap
    else:
        column_first, sure = not header.fits(marked, sheet, False) and header.fits(marked, sheet, True), False
        if column_first:
            request.notes.append("The ends are on open floor only if read column first, so they were.")
    maze, order = header.with_ends(marked, sheet, column_first, request, sure)
    for mark in (marked.start, *marked.goals):
        if mark is not None and mark not in (maze.start, *maze.goals):
            raise body.misfit(*maze.position(mark), "The numbers put the ends elsewhere. Remove this mark.")
    return maze, order
