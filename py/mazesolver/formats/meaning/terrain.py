"""Which symbols are the wall and the floor, by their looks and by the border. `inversion` then doubts it."""

from ..conventions import BLANK, EITHER, FLOOR, UNKNOWN, WALL, look
from .outer_wall import closes_border, is_outer_wall
from .roles import Roles, is_number

STROKES = "+", "-", "|", "_"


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
    strokes = [symbol for symbol in roles.left if symbol in STROKES]
    on_border = sum(table.border.count(table.codes[symbol]) for symbol in strokes)
    has_other_floor = any(look(symbol) <= FLOOR for symbol in table.codes)
    if "|" in strokes and len(strokes) > 1 and has_other_floor and 2 * on_border > len(table.border):
        return walls + strokes
    for symbol in symbols[:4]:
        others = [other for other in symbols + roles.having("floor") if other != symbol]
        if others and is_outer_wall(table, symbol, min(others, key=look)):
            return [*walls, symbol]
    if walls or not symbols or _is_known(roles, "wall"):
        return walls
    # A symbol that occurs twice may mark both ends, so a commoner one that could be wall comes first.
    common_walls = [
        symbol for symbol in symbols if look(symbol) > UNKNOWN and len(table.cells(symbol, 3)) > 2
    ]
    likeliest = max(common_walls or symbols, key=look)
    # Of two symbols that both look like floor, one is the wall all the same.
    are_two_floors = len(symbols) == 2 and not roles.having("floor") and " " in symbols
    return [likeliest] if look(likeliest) > UNKNOWN or are_two_floors else []


def _with_last_symbol(roles: Roles) -> Roles:
    """A maze has a wall and a floor, so where one is known, the one common symbol left is the other."""
    walls, floors, many = roles.having("wall"), roles.having("floor"), roles.many
    if len(many) != 1 or bool(walls) == bool(floors):
        return roles
    # A number may as well be a cost, unless it is 0 or 1, the floor is 0, or the border vouches for the wall.
    is_vouched = (
        many[0] in ("0", "1") or floors == ["0"] or any(closes_border(roles.table, wall) for wall in walls)
    )
    if is_number(many[0]) and not is_vouched:
        return roles
    return roles.giving(many, "floor" if walls else "wall")
