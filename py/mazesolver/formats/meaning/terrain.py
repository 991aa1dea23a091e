"""Which symbol is the wall and which the floor: by their looks, by the border, and by what leads across."""

from ... import lanes
from ...maze import Maze
from ...solvers import solve
from ..cells.table import Table
from ..conventions import BLANK, EITHER, FLOOR, OFTEN_WALL, UNKNOWN, WALL, look
from ..legend import Legend
from ..reading import Ask, Choice, Doubt, Request
from ..text import quoted
from ..text.raster import Raster
from .roles import Roles, is_as_saved, is_number

_STROKES = "+", "-", "|", "_"
_SMALLEST_CLEAR_SIDE = 7
"""In a smaller grid, a few obstacles in an open field look just like corridors within a wall."""
_MOST_DOUBTED_CELLS = 10_000
"""In a larger grid they never do, so no time is spent on telling them apart."""


def closes(border: bytes, code: int) -> bool:
    """Whether a symbol runs all round a border, but for a few gaps."""
    return len(border) - border.count(code) <= max(2, len(border) // 25)


def closes_border(table: Table, symbol: str) -> bool:
    return min(table.raster[1:]) > 2 and closes(table.border, table.codes[symbol])


def _covers_border(table: Table, symbol: str) -> bool:
    return min(table.raster[1:]) > 2 and 4 * table.border.count(table.codes[symbol]) >= 3 * len(table.border)


def _leads_across(cells: Raster) -> bool:
    """Whether the 0s lead from top to bottom and from left to right. If they do, the 1s can do neither."""

    def leads_down(grid: Raster) -> bool:
        padded = bytes(grid.cols) + grid.data + bytes(grid.cols)
        return solve(Maze(grid.rows + 2, grid.cols, "blocks", padded, 0, (len(padded) - 1,))).solved

    return leads_down(cells) and leads_down(cells.turned())


def _is_in_one_piece(cells: Raster) -> bool:
    """Whether the 1s are connected. It counts pieces less holes (Euler's number), which needs no search."""
    ones, below = lanes.pack(cells.data), 8 * cells.cols
    across = ones & ones >> 8 & lanes.pack((b"\1" * (cells.cols - 1) + b"\0") * cells.rows)
    down, squares = ones & ones >> below, across & across >> below
    return ones.bit_count() - across.bit_count() - down.bit_count() + squares.bit_count() <= 1


def _has_corridors(table: Table, wall: str) -> bool:
    """Whether all but `wall` is one piece that fills the inside or leads across it. Obstacles are not so."""
    cells = len(table.raster.data)
    is_dense = closes_border(table, wall) and 3 * (cells - table.count(wall)) >= cells - len(table.border)
    if is_dense and (cells > _MOST_DOUBTED_CELLS or len(set(table.border)) == 1):
        return True
    if not _is_in_one_piece(table.raster._replace(data=table.mapped(lambda symbol: symbol != wall))):
        return False
    if is_dense:
        return True
    walls = table.raster._replace(data=table.mapped(lambda symbol: symbol == wall))
    return _leads_across(walls.inside())


def _is_outer_wall(table: Table, symbol: str, rival: str) -> bool:
    """Whether `symbol` is a wall round the maze, and not an open field or a margin with `rival` as wall."""
    if look(symbol) == BLANK or not _covers_border(table, symbol):
        return False
    is_closed = closes_border(table, symbol)
    if look(symbol) > look(rival):
        return is_closed or _has_corridors(table, symbol)
    if not is_closed or look(symbol) < OFTEN_WALL <= look(rival):
        return False
    if look(symbol) < look(rival):
        # Corridors run along some of an outer wall. A margin has a wall all along it, or more margin.
        inner, code = table.raster.inside().border(), table.codes[rival]
        is_margin = closes(inner, code) or 4 * inner.count(code) < len(inner)
        if is_margin or min(table.raster[1:]) < _SMALLEST_CLEAR_SIDE:
            return False
    return _has_corridors(table, symbol)


def with_wall_and_floor(roles: Roles, under_ends: str | None) -> Roles:
    """`under_ends` is the symbol on which the file's numbers put both ends, if they do."""
    table = roles.table
    if under_ends in roles.left and look(under_ends) <= EITHER and not closes_border(table, under_ends):
        roles = roles.giving([under_ends], "floor")
    symbols = [symbol for symbol in roles.left if not _is_mark(roles, symbol)]
    roles = roles.giving(_walls(roles, symbols), "wall")

    # A blank is floor only in rows that were padded. Among digits it is more likely a missing cell.
    symbols = [symbol for symbol in symbols if symbol in roles.left]
    floors = [s for s in symbols if look(s) == FLOOR or (look(s) == BLANK and table.is_padded)]
    if not _is_known(roles, "floor"):
        floors += [symbol for symbol in symbols if look(symbol) < UNKNOWN][:1]
    return _with_last_symbol(roles.giving(floors, "floor"))


def _is_mark(roles: Roles, symbol: str) -> bool:
    """Beside a common wall and a common floor, a symbol that occurs once is a mark, whatever its look."""
    if symbol in roles.many or symbol == " ":
        return False
    common = roles.many + roles.having("wall") + roles.having("floor")
    if look(symbol) == WALL and all(look(other) <= UNKNOWN for other in common):
        return False
    return look(symbol) == UNKNOWN or len(common) > 1


def _is_known(roles: Roles, role: str) -> bool:
    """Once one of the two commonest symbols has a role, no other need have it."""
    return any(roles.legend.get(symbol) == role for symbol in roles.table.commonest[:2])


def _walls(roles: Roles, symbols: list[str]) -> list[str]:
    table = roles.table
    walls = [symbol for symbol in roles.left if look(symbol) == WALL and symbol in symbols]
    strokes = [symbol for symbol in roles.left if symbol in _STROKES]
    on_border = sum(table.border.count(table.codes[symbol]) for symbol in strokes)
    has_other_floor = any(look(symbol) <= FLOOR for symbol in table.codes)
    if "|" in strokes and len(strokes) > 1 and has_other_floor and 2 * on_border > len(table.border):
        return walls + strokes
    for symbol in symbols[:4]:
        others = [other for other in symbols + roles.having("floor") if other != symbol]
        if others and _is_outer_wall(table, symbol, min(others, key=look)):
            return [*walls, symbol]
    if walls or not symbols or _is_known(roles, "wall"):
        return walls
    likeliest = max(symbols, key=look)
    # Of two symbols that both look like floor, one is the wall all the same.
    are_two_floors = len(symbols) == 2 and not roles.having("floor") and " " in symbols
    return [likeliest] if look(likeliest) > UNKNOWN or are_two_floors else []


def _with_last_symbol(roles: Roles) -> Roles:
    """A maze has a wall and a floor, so where one is known, the one common symbol left is the other."""
    walls, floors, many = roles.having("wall"), roles.having("floor"), roles.many
    if len(many) != 1 or bool(walls) == bool(floors):
        return roles
    # A number may as well be a cost, unless it is 0 or 1, or the border vouches for the wall.
    is_vouched = many[0] in ("0", "1") or any(closes_border(roles.table, wall) for wall in walls)
    if is_number(many[0]) and not is_vouched:
        return roles
    return roles.giving(many, "floor" if walls else "wall")


def _inferred_pair(roles: Roles, request: Request) -> tuple[str, str] | None:
    """The wall and the floor, if the user has named neither."""
    walls = [symbol for symbol in roles.having("wall") if symbol not in request.legend]
    floors = [symbol for symbol in roles.having("floor") if symbol not in request.legend]
    return (walls[0], floors[0]) if walls and floors else None


def inverted(roles: Roles, request: Request) -> Roles:
    """With the wall and the floor exchanged, if the user asks for that."""
    if not request.invert or not (pair := _inferred_pair(roles, request)):
        return roles
    wall, floor = pair
    request.alternatives["invert"] = f"Read {quoted(wall)} as wall"
    return Roles(roles.table, roles.legend | {wall: "floor", floor: "wall"})


def doubt_the_wall(roles: Roles, maze: Maze, under_ends: list[str | None], request: Request) -> None:
    """`under_ends` has, for each order of the file's numbers, the symbol under both ends."""
    if request.invert or not (pair := _inferred_pair(roles, request)):
        return
    wall, floor = pair
    if _is_sure(roles.table, wall, floor, under_ends):
        return
    if look(wall) < OFTEN_WALL:
        request.alternatives["invert"] = f"Read {quoted(floor)} as wall"
        request.notes.append(f"{quoted(wall)} was read as wall, though the file does not say so.")
    if when := _when_to_ask(roles.table, maze, wall, floor, under_ends):

        def choice(wall: str, floor: str) -> Choice:
            legend: Legend = {wall: "wall", floor: "floor"}
            return Choice(f"The wall is {quoted(wall)}", {"legend": request.legend | legend})

        words = f"The file does not settle whether {quoted(wall)} or {quoted(floor)} is the wall."
        request.doubts.append(Doubt(words, when, choice(wall, floor), choice(floor, wall)))


def _is_sure(table: Table, wall: str, floor: str, under_ends: list[str | None]) -> bool:
    if len(table.codes) > 2 and wall in _STROKES and "|" in table.codes:
        return True
    # Dots may be a trail over blanks, and so may the at signs of the course's printout.
    if look(floor) <= FLOOR and wall not in ".@" and (look(wall) >= UNKNOWN or floor == " "):
        return True
    if floor in under_ends and _is_outer_wall(table, wall, floor):
        return True
    if under_ends[:1] == [floor]:  # The other order of the numbers may put the ends on the other symbol.
        return wall not in under_ends or (look(wall) > UNKNOWN and not closes_border(table, floor))
    if wall in under_ends[:1]:
        return False
    if is_as_saved(table) and len(table.codes) > 3 and wall == "1" and not table.sheet.is_in_program:
        return not closes_border(table, floor)
    if not _is_outer_wall(table, wall, floor):
        return False
    if look(wall) >= OFTEN_WALL or floor == " ":
        return True
    return wall in "1@" and _has_corridors(table, wall)  # The 1s may be an open field.


def _when_to_ask(table: Table, maze: Maze, wall: str, floor: str, under_ends: list[str | None]) -> Ask | None:
    if under_ends[:1] in ([wall], [floor]):
        return Ask.ALWAYS
    if look(floor) <= UNKNOWN and look(wall) >= OFTEN_WALL:
        return Ask.IF_ONLY_THE_OTHER_SOLVES
    is_walled = _is_outer_wall(table, wall, floor)
    if is_walled and maze.size > _MOST_DOUBTED_CELLS and _has_corridors(table, wall):
        return None
    if maze.has_ends:  # An outer wall links any two ends, so a route along it shows nothing.
        return Ask.IF_UNSOLVED if is_walled else Ask.IF_THE_OTHER_SOLVES
    if is_walled:
        return None if _has_corridors(table, wall) else Ask.ALWAYS
    # With no route to try, the floor must at least lead across, and not as an outer wall would.
    has_entrances = closes_border(table, floor) and table.codes[wall] in table.border
    may_be_wall = has_entrances or (_covers_border(table, floor) and _has_corridors(table, floor))
    is_plain = look(wall) > max(look(floor), UNKNOWN) and look(floor) != UNKNOWN and not may_be_wall
    return None if is_plain and _leads_across(table.raster._replace(data=maze.cells)) else Ask.ALWAYS
