"""What the layout of a table shows, whatever its symbols: whether one of them is a wall round corridors."""

from ... import lanes
from ...maze import Maze
from ...solvers import solve
from ..cells.table import Table
from ..conventions import BLANK, OFTEN_WALL, look
from ..text.raster import Raster

_SMALLEST_CLEAR_SIDE = 7
"""In a smaller grid, a few obstacles in an open field look just like corridors within a wall."""
MOST_DOUBTED_CELLS = 10_000
"""In a larger grid they never do, so no time is spent on telling them apart."""
_SHORTEST_TRACK = 12
_CELLS_A_PIECE = 64
"""Corridors come in a few large pieces, and obstacles in many small ones."""


def closes(border: bytes, code: int) -> bool:
    """Whether a symbol runs all round a border, but for a few gaps."""
    return len(border) - border.count(code) <= max(2, len(border) // 25)


def closes_border(table: Table, symbol: str) -> bool:
    return min(table.raster[1:]) > 2 and closes(table.border, table.codes[symbol])


def covers_border(table: Table, symbol: str) -> bool:
    """Whether a symbol makes up three quarters of the border."""
    return min(table.raster[1:]) > 2 and 4 * table.border.count(table.codes[symbol]) >= 3 * len(table.border)


def leads_across(cells: Raster) -> bool:
    """Whether the 0s lead from top to bottom and from left to right. If they do, the 1s can do neither."""

    def leads_down(grid: Raster) -> bool:
        padded = bytes(grid.cols) + grid.data + bytes(grid.cols)
        return solve(Maze(grid.rows + 2, grid.cols, "blocks", padded, 0, (len(padded) - 1,))).solved

    return leads_down(cells) and leads_down(cells.turned())


def _pieces(cells: Raster) -> int:
    """The pieces of 1s less the holes in them. That is Euler's number, which needs no search."""
    ones, below = lanes.pack(cells.data), 8 * cells.cols
    across = ones & ones >> 8 & lanes.pack((b"\1" * (cells.cols - 1) + b"\0") * cells.rows)
    down, squares = ones & ones >> below, across & across >> below
    return ones.bit_count() - across.bit_count() - down.bit_count() + squares.bit_count()


def has_corridors(table: Table, wall: str) -> bool:
    """Whether all but `wall` hangs together, and fills the inside or leads across it. Obstacles do not."""
    cells = len(table.raster.data)
    others = cells - table.count(wall)
    fills_inside = closes_border(table, wall) and 3 * others >= cells - len(table.border)
    if fills_inside and (cells > MOST_DOUBTED_CELLS or len(set(table.border)) == 1):
        return True
    pieces = _pieces(table.raster._replace(data=table.mapped(lambda symbol: symbol != wall)))
    if pieces > 1 + others // _CELLS_A_PIECE:
        return False
    walls = table.raster._replace(data=table.mapped(lambda symbol: symbol == wall))
    return fills_inside or leads_across(walls.inside())


def is_one_track(table: Table, floor: str) -> bool:
    """Whether all but `floor` is one long piece in an open field, as a path with its ends would be."""
    cells = len(table.raster.data)
    if cells > MOST_DOUBTED_CELLS or cells - table.count(floor) < _SHORTEST_TRACK:
        return False
    others = table.raster._replace(data=table.mapped(lambda symbol: symbol != floor))
    return 2 * table.border.count(table.codes[floor]) > len(table.border) and _pieces(others) <= 1


def is_outer_wall(table: Table, symbol: str, rival: str) -> bool:
    """Whether `symbol` is a wall round the maze, and not an open field or a margin with `rival` as wall.

    The less it looks like a wall, the more the layout must show.
    """
    if look(symbol) == BLANK or not covers_border(table, symbol):
        return False
    is_closed = closes_border(table, symbol)
    if look(symbol) > look(rival):
        return is_closed or has_corridors(table, symbol)
    if not is_closed or look(symbol) < OFTEN_WALL <= look(rival):
        return False
    if look(symbol) < look(rival) and _may_be_margin(table, rival):
        return False
    return has_corridors(table, symbol)


def _may_be_margin(table: Table, wall: str) -> bool:
    """Corridors run along some of an outer wall. A margin has a wall all along it, or more margin."""
    inner, code = table.raster.inside().border(), table.codes[wall]
    is_small = min(table.raster[1:]) < _SMALLEST_CLEAR_SIDE
    return is_small or closes(inner, code) or 4 * inner.count(code) < len(inner)
