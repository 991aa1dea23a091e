"""The course's blocks: three pairs of numbers, then stars and blanks. Any other character is a fault."""

import re
from dataclasses import replace

from .. import lanes
from ..maze import SOLID, Maze, MazeError
from . import blocks, header, splitting
from .conventions import COURSE
from .reading import Reading, Request
from .source import Source

_CLEAN_HEADER = re.compile(rb"(\d{1,7}) (\d{1,7})\n" * 3)
_LINE_END, _STRAY = 2, 3
_CELLS = lanes.table(lambda byte: {ord("*"): SOLID, ord(" "): 0, ord("\n"): _LINE_END}.get(byte, _STRAY))


def read_clean(data: bytes, request: Request) -> Reading | None:
    """What `read` gives for a file exactly as we write it, in one pass where that takes several."""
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
    return request.answer(maze, "blocks", "Blocks", solver="recursive")


def recognise(source: Source) -> bool:
    sheet, body = source.sheet, source.sheet.body
    if len(sheet.header) < 3:  # A header that lacks a line should be reported as that.
        return len(sheet.header) == 2 and body.alphabet == b" *"
    stars, strays = body.sample.count(b"*"), len(body.sample.translate(None, b"* .\n\tSE"))
    return stars >= strays and b"," not in body.sample[:4]


def read(source: Source) -> Reading:
    sheet, request = source.sheet, replace(source.request, legend={})
    header.check_has_three_pairs(sheet, "Blocks")
    cells = splitting.table_of(sheet, request, is_course=True)
    roles = blocks.by_convention(cells, COURSE, request, "Use '*' for a wall and a blank for open floor.")
    maze, order = blocks.with_ends(sheet, roles)
    size = "" if cells.wide_first else "size given rows first"
    return request.answer(maze, "blocks", "Blocks", size, order * request.swap, solver="recursive")
