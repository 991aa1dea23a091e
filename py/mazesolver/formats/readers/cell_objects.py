"""JSON with an object a cell, which names its sides: north or top or n, and so on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from ...maze import MazeError, check_size
from ..cells.table import Table
from ..finding import named_ends
from ..finding.json_grids import Record, numbers_in, sides_of
from ..finding.lines import Number
from ..finding.named_ends import Ends, Setting
from ..meaning import ends
from ..reading import Reading, Request
from ..text.raster import Raster
from . import wall_bits
from .source import SourceFile

_MARKING_KEYS = "type", "kind", "state", "role"


def recognise(source: SourceFile) -> bool:
    return bool(source.document and source.document.objects)


def read(source: SourceFile) -> Reading:
    request, document = source.request, source.document
    if not document or not document.objects:
        raise MazeError("This is not JSON with an object a cell. Choose another format.")
    cells, rows, cols, first = _in_order(document.objects)
    sides = list(map(sides_of, cells))
    # Whichever value the border has is a wall: true, 0, "wall", or null for no neighbour.
    edges = (1, sides[:cols]), (2, sides[cols - 1 :: cols]), (4, sides[-cols:]), (8, sides[::cols])
    border = [_state(cell[bit]) for bit, edge in edges for cell in edge if bit in cell]
    wall = max(border, key=cache(border.count), default=True)
    has_all_sides = len({bit for cell in sides for bit in cell}) == 4
    numbers = bytes(sum(bit for bit in cell if _state(cell[bit]) == wall) for cell in sides)
    walls = Raster(numbers, rows, cols)
    # The list may run by columns, or from the bottom up. It is shown as it runs, so its positions hold.
    if has_all_sides and wall_bits.disputes(walls) and wall_bits.fits(walls):
        walls, _ = wall_bits.fitted(walls)
    maze = wall_bits.maze_of(walls, request if has_all_sides else Request())  # Else no cell disagrees.
    given = document.ends.counted_from_one() if first else document.ends
    marked = named_ends.ends_of(_marks(cells, cols), request.notes)
    given = Ends(marked.start or given.start, marked.goals or given.goals)
    sheet = replace(source.sheet, named=given)
    from_one = False if first or marked.pairs else request.from_one
    maze, order = ends.from_numbers(maze, Table(walls, {}, sheet.body, sheet, from_one=from_one), request)
    maze = ends.from_gaps(maze, wall_bits.gaps(maze, walls) if has_all_sides else [], request)
    return request.answer(maze, "cell-objects", "An object a cell", ends.order_in_words(given, order))


def _state(value: Any) -> bool | str:
    return value.lower() if isinstance(value, str) and value.isalpha() else bool(value)


def _in_order(lists: Sequence[Sequence[Record]]) -> tuple[list[Record], int, int, int]:
    """The cells row by row, the rows, the columns, and the number that positions count from."""
    cells = [cell for row in lists for cell in row]
    if not all(isinstance(cell, dict) for cell in cells):
        raise MazeError("Some of this maze's cells are objects and some are not. Give each cell its sides.")
    numbers = [list(numbers_in(cell)) for cell in cells]
    if any(len(each) != 2 for each in numbers):
        if len(set(map(len, lists))) > 1:
            raise MazeError("The rows of this maze differ in length. Give each the same number of cells.")
        return cells, len(lists), len(lists[0]), 0
    by_place = {named_ends.pair_of(each).position(): cell for each, cell in zip(numbers, cells, strict=True)}
    first = min(map(min, by_place))
    rows, cols = (max(axis) + 1 - first for axis in zip(*by_place, strict=True))
    check_size(rows, cols)
    if first not in (0, 1) or not rows * cols == len(by_place) == len(cells):
        raise MazeError(
            f"These {len(cells):,} cells do not fill a {rows} by {cols} maze. List each cell once."
        )
    return [by_place[place] for place in sorted(by_place)], rows, cols, first


def _marks(cells: list[Record], cols: int) -> list[Setting]:
    """Ends that the cells name themselves, as in `"isStart": true` or `"type": "goal"`."""
    return [
        Setting(name, [("row", Number(index // cols, None)), ("col", Number(index % cols, None))])
        for index, cell in enumerate(cells)
        for key, value in cell.items()
        if value is True or key in _MARKING_KEYS
        if named_ends.is_end(name := key.removeprefix("is").lstrip("_") if value is True else str(value))
    ]
