"""The roles of a table's symbols. Each step looks at the symbols that are left, and the rest are asked about.

The steps are the user's legend, a named convention, the usual marks for the ends, the wall and the floor
(in `terrain`), and last the symbols that occur once.
"""

import re
from typing import NamedTuple

from ...maze import Maze
from ..cells.table import Table
from ..conventions import (
    CONVENTIONS,
    GOALS,
    PLAIN_GOALS,
    ROLE_OF_WORD,
    STARTS,
    UNKNOWN,
    WALL,
    Convention,
    look,
)
from ..dialect import CSV, GRID
from ..legend import Legend, LegendEntry, Role
from ..questions import listed
from ..reading import Ask, Doubt
from ..text import quoted
from .ends import only_start

_ENDS: tuple[Role, Role] = "start", "goal"


class Roles(NamedTuple):
    table: Table
    legend: Legend
    """The roles that are settled so far."""

    @classmethod
    def given(cls, table: Table, legend: Legend) -> "Roles":
        return cls(table, {symbol: role for symbol, role in legend.items() if symbol in table.codes})

    @property
    def left(self) -> list[str]:
        """The symbols with no role, commonest first."""
        return [symbol for symbol in self.table.commonest if symbol not in self.legend]

    @property
    def lone(self) -> list[str]:
        return [symbol for symbol in self.left if symbol in self.table.lone]

    @property
    def many(self) -> list[str]:
        return [symbol for symbol in self.left if symbol not in self.table.lone]

    def having(self, role: Role) -> list[str]:
        return [symbol for symbol in self.table.commonest if self.legend.get(symbol) == role]

    def giving(self, symbols: list[str], role: Role) -> "Roles":
        return self.adding(dict.fromkeys(symbols, role))

    def adding(self, legend: Legend) -> "Roles":
        """A role that is settled already stands."""
        return Roles.given(self.table, legend | self.legend)

    def of(self, symbol: str) -> Role:
        """A symbol with no role is shown as floor until it has one."""
        return self.legend.get(symbol, "floor")

    def entries(self) -> list[LegendEntry]:
        table = self.table
        found = (
            LegendEntry(each, table.count(each), self.of(each), each in self.legend) for each in table.codes
        )
        return sorted(found, key=lambda entry: -entry.cells)

    def direction(self) -> str:
        starts, goals = self.having("start"), self.having("goal")
        words = [f"from {starts[0]}" if starts else "", f"to {' or '.join(goals)}" if goals else ""]
        return " ".join(filter(None, words))


def maze_of(roles: Roles) -> Maze:
    """With the ends that are marked."""
    table = roles.table
    cells = table.mapped(lambda symbol: roles.of(symbol) == "wall")
    costs = {symbol: role for symbol, role in roles.legend.items() if isinstance(role, int) and role > 1}
    ground = table.mapped(lambda symbol: costs.get(symbol, 1)) if costs else None
    maze = Maze(table.raster.rows, table.raster.cols, "blocks", cells, ground=ground)
    starts = [cell for symbol in roles.having("start") for cell in table.cells(symbol, 3)]
    goals = sorted(cell for symbol in roles.having("goal") for cell in table.cells(symbol))
    if len(roles.having("start")) == 1 and len(starts) == 2 and not goals and not table.given_ends.pairs:
        goals = [starts.pop()]  # One symbol marks both ends.
    start = only_start(table.body, map(maze.position, starts))
    return maze.with_open_ends(start and maze.index(*start), goals)


def convention_of(roles: Roles) -> Convention | None:
    """The convention whose symbols the table has. An extra symbol rules it out if it looks like terrain."""
    symbols = roles.table.codes.keys()
    for convention in CONVENTIONS.values():
        if set(convention.needs) <= symbols:
            unknown = set(roles.left) - convention.legend.keys()
            has_rival = any(look(symbol) == WALL or look(symbol) < UNKNOWN for symbol in unknown)
            if not unknown or (convention.wall in symbols and convention.start and not has_rival):
                return convention
    return None


def is_as_saved(table: Table) -> bool:
    """Whether the table has only the symbols of our own grid, or of our own CSV."""
    symbols = table.codes.keys()
    return symbols <= GRID.legend.keys() or (table.separator == b"," and symbols <= CSV.legend.keys())


def with_words(roles: Roles) -> Roles:
    """A cell may be the very word: `wall`, `EMPTY`, `Tile.Start`."""
    words = {symbol: re.split(r"\.|::", symbol)[-1].lower() for symbol in roles.left if symbol.isascii()}
    return roles.adding(
        {symbol: ROLE_OF_WORD[word] for symbol, word in words.items() if word in ROLE_OF_WORD}
    )


def with_usual_ends(roles: Roles) -> Roles:
    if not roles.having("start"):
        roles = roles.giving([symbol for symbol in STARTS if symbol in roles.lone][:1], "start")
    if roles.having("goal"):
        return roles
    goals = [symbol for symbol in (GOALS if roles.having("start") else PLAIN_GOALS) if symbol in roles.lone]
    table, many = roles.table, [symbol for symbol in PLAIN_GOALS if symbol in roles.many]
    if not is_as_saved(table):
        many = [symbol for symbol in many if _is_rarer_than_terrain(roles, symbol)]
    # Beside a player, many Gs or Es are as likely ghosts or enemies.
    has_plain_start = roles.having("start") and not {"P", "p"} & set(roles.having("start"))
    if is_as_saved(table) or has_plain_start:
        goals += many
    elif len(roles.lone) < 2:  # Then only exits in the border are plainly goals.
        goals += [symbol for symbol in many if table.border.count(table.codes[symbol]) == table.count(symbol)]
    return roles.giving(sorted(goals, key=lambda symbol: look(symbol) > UNKNOWN)[:1], "goal")


def _is_rarer_than_terrain(roles: Roles, symbol: str) -> bool:
    """A letter that is common may itself be the floor or the wall, as in E for empty or B for blocked."""
    looks = [look(commoner) for commoner in roles.left[: roles.left.index(symbol)]]
    return bool(looks) and min(looks) < UNKNOWN < max(looks)


def with_lone_ends(roles: Roles, missing: list[Role], gaps: int) -> Roles:
    """Symbols that occur once are ends, unless they are too many or something else would do as well."""
    table = roles.table
    lone = sorted(roles.lone, key=lambda symbol: (symbol != "@", symbol in GOALS, table.cells(symbol)))
    in_border = [symbol for symbol in lone if table.codes[symbol] in table.border]
    would_gaps_do = 0 < gaps <= len(missing) < gaps + len(lone) and len(in_border) < 2
    if " " in lone or len(lone) > len(missing) or would_gaps_do or _repeated_starts(roles):
        return roles
    if len(lone) == 1 and (lone[0] in GOALS or (in_border and lone[0] != "@")):
        missing = missing[::-1]
    return roles.adding(dict(zip(lone, missing, strict=False)))


def _repeated_starts(roles: Roles) -> bool:
    """Whether S, the plainest mark of all, has no role because it occurs more than once."""
    return not roles.having("start") and any(symbol in ("S", "s") for symbol in roles.many)


def missing_ends(roles: Roles) -> list[Role]:
    return [role for role in _ENDS if not roles.having(role)]


def of_drawing(roles: Roles, gaps: int, has_ends: bool) -> Roles:
    """Inside a line drawing, whatever is common is floor."""
    numbers = list(filter(is_number, roles.left))
    if len(numbers) > 2:  # Cells that are numbered, or that show their distances.
        roles = roles.giving(numbers, "floor")
    roles = with_usual_ends(roles)
    if not roles.having("goal"):
        roles = roles.giving([symbol for symbol in PLAIN_GOALS if symbol in roles.left][:1], "goal")
    roles = roles.giving([symbol for symbol in roles.left if symbol in ("*", ".")], "floor")  # A trail.
    if not has_ends:
        roles = with_lone_ends(roles, missing_ends(roles), gaps)
    return roles.giving(roles.many, "floor")


def doubt_about_the_rest(roles: Roles, cells: bytes) -> Doubt:
    """The symbols with no role are tried as floor. A best route that avoids them is best whatever they are.

    A symbol that occurs once may be an end, which no route can show.
    """
    table = roles.table
    place = table.body.fault("", *table.first_of(roles.left))
    names = listed(list(map(quoted, roles.left)))
    note = f"As wall or as floor, {names} would give the same answer. Floor was taken."
    has_terrain = roles.having("wall") and roles.having("floor")
    has_words = any(len(symbol) > 1 and not is_number(symbol) for symbol in roles.left)
    when = (
        Ask.ALWAYS
        if roles.lone or has_words or _has_labels(roles) or not has_terrain
        else Ask.IF_THE_ROUTE_MEETS_THEM
    )
    return Doubt("", when, None, None, place.line, place.column, cells, note)


def _has_labels(roles: Roles) -> bool:
    """A symbol with no role that fills an inner column belongs to the rows' labels or remarks."""
    table = roles.table
    first_places = (table.first_of([symbol]) for symbol in roles.left)
    columns = (col for row, col in first_places if row == 0 and 0 < col < table.raster.cols - 1)
    return table.raster.rows > 2 and any(len(set(table.raster.column(col))) == 1 for col in columns)


def is_number(symbol: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9.]*[0-9]", symbol))
