"""How well some symbols fit a maze of blocks: its walls and its open cells should share none."""

from collections import Counter
from collections.abc import Set
from itertools import compress
from typing import NamedTuple

from .kinds import DIRECTION_MARKS

_LINE_PIECES = DIRECTION_MARKS[-1]
_WALLS_A_SYMBOL, _MOST_WALL_SYMBOLS = 4, 3


class WallFit(NamedTuple):
    wall_symbols: frozenset[str]
    misfits: int
    """The walls that show some other symbol, and the open cells that show a wall's."""
    on_open_cells: Counter[str]
    crossings: int = 0
    """The walls that show a known path mark, which are no misfits."""
    is_matrix: bool = False
    """Whether it is all 0s but for a path of 1s, and so shows no walls."""


def fit_of(cells: str, solid: bytes, start_symbol: str, path_marks: Set[str]) -> WallFit:
    """`solid` has a 1 for each of `cells` that is a wall."""
    on_walls = Counter(compress(cells, solid))
    on_open = Counter({symbol: cells.count(symbol) for symbol in set(cells)}) - on_walls
    if start_symbol == "1" and not cells.strip("01") and on_open["1"] >= on_walls["1"]:
        return WallFit(frozenset(), on_walls["1"], on_open, is_matrix=True)
    walls = _wall_symbols(on_walls, on_open, path_marks)
    missing = sum(times for symbol, times in on_walls.items() if symbol not in walls)
    extra = sum(on_open[symbol] for symbol in walls)
    crossings = sum(on_walls[mark] for mark in path_marks - walls)
    return WallFit(walls, missing + extra - crossings, on_open, crossings)


def _wall_symbols(on_walls: Counter[str], on_open: Counter[str], path_marks: Set[str]) -> frozenset[str]:
    """Only a few symbols can be walls, since otherwise any text without a repeated letter would fit."""
    ranked = [symbol for symbol, times in on_walls.most_common() if symbol != " " and times > on_open[symbol]]
    # A known path mark is a wall's symbol only if it stands on several walls, and on nothing else.
    ranked = [
        each
        for each in ranked
        if each not in path_marks or (on_walls[each] >= _WALLS_A_SYMBOL and not on_open[each])
    ]
    if not ranked:
        return frozenset()
    commonest, *others = ranked
    # A path that crosses walls must not be taken for a second kind of wall.
    others = [each for each in others if each not in path_marks and on_walls[each] > 3 * on_open[each]]
    if commonest in _LINE_PIECES and _LINE_PIECES.issuperset(others):
        return frozenset([commonest, *others])
    room = min(_MOST_WALL_SYMBOLS, on_walls.total() // _WALLS_A_SYMBOL)
    return frozenset([commonest, *others][: max(1, room)])


def count_kinds(symbols: Set[str]) -> int:
    """How many different marks these are, if each set of arrows counts as one."""
    left, kinds = set(symbols) - {" "}, 0
    for directions in DIRECTION_MARKS:
        kinds += not left.isdisjoint(directions)
        left -= directions
    return kinds + len(left)
