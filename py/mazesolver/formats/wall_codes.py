"""Wall codes: three pairs of numbers, then one character a cell that names two of its walls."""

from typing import NamedTuple

from .. import lanes
from ..maze import BOTTOM_WALL, RIGHT_WALL, Maze
from . import ends, header, margins, splitting
from .raster import Raster
from .reading import DefaultSolver, Reading
from .source import Source
from .text import Text
from .widths import check_widths


class Dialect(NamedTuple):
    name: str
    corner: bytes
    """The code for both walls. `_` and `|` are the same in each dialect."""
    empty: bytes
    column_first: bool
    solver: DefaultSolver


TOP_RIGHT = Dialect("Wall codes", b"7", b"*", False, "stack")
LEFT_BOTTOM = Dialect("Left-and-bottom wall codes", b"Ll", b"-.*", True, "shortest")


def recognise(source: Source) -> bool:
    sheet, body = source.sheet, source.sheet.body
    if len(sheet.header) < 3:  # A broken header should be reported as that.
        has_codes = body.present(b"7L") and body.present(b"_|") and body.sample.count(b"+") < 4
        return bool(has_codes) and _share(body, b"7L_|*-.") > 0.7
    if body.present(b"7L_|") and body.sample.count(b"+") < 4:  # A drawing has four posts at least.
        rows = b"".join(map(bytes.strip, body.sample.split(b"\n")))
        codes = len(rows) - len(rows.translate(None, b"7Ll_|"))
        return (
            _share(body, b"7Ll_|*-.") > 0.5
            and (3 * codes >= rows.count(b" ") or b"  " not in rows)
            and (codes > 1 or b" " not in rows)
        )
    a, b = sheet.header[0].numbers  # A block maze has an open start, so it cannot be all stars.
    return body.alphabet.strip() == b"*" and b"* *" not in body.data and body.data.count(b"*") == a * b


def _share(body: Text, symbols: bytes) -> float:
    shown = body.sample.translate(None, b" \t\n,;")
    return 1 - len(shown.translate(None, symbols)) / max(1, len(shown))


def read(source: Source) -> Reading:
    sheet, request = source.sheet, source.request
    header.check_has_three_pairs(sheet, "Wall codes")
    header.check_declared_size(sheet)
    body = _packed(sheet.body)
    dialect = _dialect_of(body)
    found = Raster.of(body.data)
    rows, cols, column_first = header.declared_size(sheet, found, dialect.column_first)
    check_widths(body, found, cols)
    maze = Maze(rows, cols, "walls", _cells(found, dialect))
    # A size in the unusual order may be the only pair that was turned round.
    sure = rows != cols and column_first == dialect.column_first
    maze, order = ends.from_numbers(maze, sheet.ends, request, column_first, sure)
    return request.answer(maze, "wall-codes", dialect.name, order, solver=dialect.solver)


def _packed(body: Text) -> Text:
    body = margins.without_empty_lines(margins.dedented(body))
    first = body.data[:256].partition(b"\n")[0].rstrip()
    gaps = set(first[1::2])
    spaced = len(gaps) == 1 and gaps <= set(b" ,;\t") and len(first) > 2
    return (spaced and splitting.packed(body, first[1:2])) or body


def _dialect_of(body: Text) -> Dialect:
    """The dialect that most of the codes belong to. The others are faults."""
    dialect = max(TOP_RIGHT, LEFT_BOTTOM, key=lambda each: _share(body, each.corner + each.empty))
    empty = bytes([max(body.present(dialect.empty) or dialect.empty, key=body.sample.count)])
    codes = f"{dialect.corner[:1].decode()}, _, | or {empty.decode()}"
    body.allow_only(dialect.corner + empty + b"_|", f"Use one of this file's wall codes: {codes}")
    return dialect


def _cells(codes: Raster, dialect: Dialect) -> bytes:
    """A cell's top wall is stored in the cell above it, and its left wall in the cell to its left."""
    across, down = dialect.corner + b"_", dialect.corner + b"|"
    bottoms = codes.data.translate(lanes.table(lambda code: BOTTOM_WALL * (code in across)))
    rights = codes.data.translate(lanes.table(lambda code: RIGHT_WALL * (code in down)))
    if dialect is TOP_RIGHT:
        bottoms = bottoms[codes.cols :]
    else:
        rights = rights[1:]
    return lanes.unpack(lanes.pack(bottoms) | lanes.pack(rights), len(codes.data))
