"""What the edge of a table shows about its symbols."""

from ..maze import Maze
from ..solvers import solve
from .ends import border_gaps
from .table import Table

_SMALL = 20 * 20


def closes_border(table: Table, symbol: str) -> bool:
    """Whether the symbol runs all round the table, but for a few gaps."""
    rows, cols, gaps = *table.raster[1:], len(table.border) - table.border.count(table.codes[symbol])
    return min(rows, cols) > 2 and gaps <= max(2, len(table.border) // 25)


def walls_in(table: Table, wall: str, floor: str) -> bool:
    """More is asked of a symbol that is usually floor: it might be an open margin round a few obstacles."""
    data, rows, cols = table.raster
    if min(rows, cols) < 4 or not closes_border(table, wall):
        return False
    corners = {data[0], data[cols - 1], data[-cols], data[-1]}
    return corners == {table.codes[wall]} and 3 * table.count(floor) >= len(data) - len(table.border)


def share_of_border(table: Table, symbols: list[str]) -> float:
    return sum(table.border.count(table.codes[symbol]) for symbol in symbols) / len(table.border)


def is_way_across(table: Table, symbol: str) -> bool:
    """Whether the symbol leads from the first corner to the last, and is no outer wall with a few gaps."""
    data, rows, cols = table.raster
    if min(rows, cols) < 3 or not table.codes[symbol] == data[0] == data[-1]:
        return False
    is_wall = closes_border(table, symbol) or share_of_border(table, [symbol]) > 0.8
    return not is_wall and _joins(table, table.mapped(symbol.__ne__), 0, len(data) - 1)


def may_be_margin(table: Table, wall: str) -> bool:
    """In a small open field, two obstacles at the edge look like gaps in a wall, but no route joins them."""
    if len(table.raster.data) > _SMALL:
        return False
    maze = Maze(*table.raster[1:], "blocks", table.mapped(wall.__eq__))
    gaps = border_gaps(maze, table.raster._replace(data=maze.cells).sides())
    return len(gaps) == 2 and not _joins(table, maze.cells, *gaps)


def _joins(table: Table, walls: bytes, start: int, goal: int) -> bool:
    return solve(Maze(*table.raster[1:], "blocks", walls, start, (goal,))).solved
