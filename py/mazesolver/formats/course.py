"""The course's blocks: three pairs of numbers, then stars and blanks. Any other character is a fault."""

from dataclasses import replace

from . import grid, header, table
from .conventions import COURSE
from .reading import Reading
from .source import Source


def recognise(source: Source) -> bool:
    sheet, body = source.sheet, source.sheet.body
    if len(sheet.header) < 3:  # A header that lacks a line should be reported as that.
        return len(sheet.header) == 2 and body.alphabet == b" *"
    stars, strays = body.sample.count(b"*"), len(body.sample.translate(None, b"* .\n\tSE"))
    return stars >= strays and b"," not in body.sample[:4]


def read(source: Source) -> Reading:
    sheet, request = source.sheet, replace(source.request, legend={})
    header.check_has_three_pairs(sheet, "Blocks")
    cells = table.of_sheet(sheet, request, is_course=True)
    roles = grid.by_convention(cells, COURSE, request, "Use '*' for a wall and a blank for open floor.")
    maze, order = grid.with_ends(sheet, roles)
    size = "" if cells.wide_first else "size given rows first"
    return request.answer(maze, "blocks", "Blocks", size, order * request.swap, solver="recursive")
