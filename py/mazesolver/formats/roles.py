"""Settle what each symbol of a table means: from the user's legend, from conventions and from structure."""

import re
from collections.abc import Iterable

from ..maze import Position
from .borders import closes_border, is_way_across, may_be_margin, share_of_border, walls_in
from .conventions import (
    ANY_FLOOR,
    CONVENTIONS,
    DRAWN_GOALS,
    ENDS,
    FLOORS,
    LIKELY_WALLS,
    PAIRED_ENDS,
    PLAIN_GOALS,
    RAT_IN_A_MAZE,
    TRAILS,
    WALLS,
    Convention,
)
from .layout import Sheet
from .legend import Entry, Legend, Role
from .reading import Request
from .table import Table
from .text import quoted

_TERRAIN: tuple[Role, Role] = "wall", "floor"
_ENDS: tuple[Role, Role] = "start", "goal"
_STEPS = (-1, 0), (0, 1), (1, 0), (0, -1)
_MOST_BARE_GOALS = 8
_SAVED = {*"#.E013"}
"""What our own grids hold when they have goals but no start."""
_USUAL_ENDS = PLAIN_GOALS | {start for starts, _ in ENDS for start in starts}


class Roles:
    """Every symbol gets a role. For those in `doubtful` it is only the likeliest one."""

    def __init__(self, table: Table, given: Legend, request: Request) -> None:
        self.table, self.request = table, request
        self.given = {symbol: role for symbol, role in given.items() if symbol in table.codes}
        self.legend = dict(self.given)
        self.doubtful: list[str] = []
        self.assumed: set[str] = set()
        """Taken by a documented default, with a note."""
        self.convention: Convention | None = None

    def having(self, role: Role) -> list[str]:
        return [symbol for symbol in self.table.commonest if self.legend.get(symbol) == role]

    def entries(self) -> list[Entry]:
        unsettled = {*self.doubtful, *self.assumed}
        found = (
            Entry(symbol, self.table.count(symbol), self.legend[symbol], symbol not in unsettled)
            for symbol in self.table.codes
        )
        return sorted(found, key=lambda entry: -entry.cells)

    def settle(self, ends: list[list[Position]], sheet: Sheet) -> None:
        """`ends` is where the file's numbers put the ends, in each possible order, likeliest first."""
        is_exercise = not ends and bool(sheet.program or sheet.header)
        if convention := self._convention() or (is_exercise and self._rat_in_a_maze()):
            self._follow(convention)
        else:
            starts = {self.table.at(*places[0]) for places in ends if len(places) > 1}
            if (
                not starts or "2" in starts or not all(map(is_number, self._left))
            ):  # Else 2 and 3 are no ends.
                self._find_usual_ends()
            self._find_wall_and_floor(ends)
            if not ends:
                self._find_other_ends(self._gaps(), bool(sheet.program))
            elif not (sheet.ends.start and sheet.ends.goals):
                self._find_unnamed_end("goal" if sheet.ends.start else "start", ends)
            self._find_trails()
            self._check_has_floor()
        self._doubt(self._left, "floor")
        self._invert_if_asked()

    def settle_by(self, convention: Convention) -> list[str]:
        """For a format whose symbols are fixed. Gives any others."""
        self._follow(convention)
        self._invert_if_asked()
        return self._left

    def settle_marks(self, gaps: int, has_ends: bool) -> None:
        """For a line drawing, where whatever is not an end is floor."""
        if sum(map(is_number, self._left)) > 2:  # Cells that are numbered, or that show their distances.
            self._give(filter(is_number, self._left), "floor")
        self._find_usual_ends()
        if not self.having("goal"):
            self._give([s for s in self._left if s in DRAWN_GOALS][:1], "goal")
        missing = sum(not self.having(role) for role in _ENDS)
        if not has_ends and sum(map(self.table.is_lone, self._left)) == missing != gaps:
            self._find_other_ends(gaps)
        self._give(self._left, "floor")

    def settle_beside_costs(self) -> list[str]:
        """Numbers may stand among the usual signs for walls, floor and ends. Gives any other symbols."""
        self._find_usual_ends()
        self._give([symbol for symbol in self._left if symbol in {*WALLS, *LIKELY_WALLS}], "wall")
        self._give([symbol for symbol in self._left if symbol in FLOORS - {" "}], "floor")
        return self._left + [symbol for symbol in self.doubtful if self.legend[symbol] == "floor"]

    @property
    def _left(self) -> list[str]:
        return [symbol for symbol in self.table.commonest if symbol not in self.legend]

    def _give(self, symbols: Iterable[str], role: Role) -> None:
        self.legend |= dict.fromkeys(symbols, role)

    def _doubt(self, symbols: list[str], likeliest: Role) -> None:
        self._give(symbols, likeliest)
        self.doubtful += symbols

    def _follow(self, convention: Convention) -> None:
        self.convention = convention
        self.legend |= {symbol: role for symbol, role in convention.legend.items() if symbol in self._left}

    def _rat_in_a_maze(self) -> Convention | None:
        """Where 1 is no border, but a way from corner to corner, as this exercise has it."""
        table = self.table
        if self._left != table.commonest or table.codes.keys() != {"0", "1"} or not is_way_across(table, "1"):
            return None
        self._assume("0", "1", "since the 1s lead from corner to corner")
        return RAT_IN_A_MAZE

    def _convention(self) -> Convention | None:
        if self.table.codes.keys() <= {*" @SE"} and not re.search(rb"@ ++@", self.table.body.data):
            return CONVENTIONS["its printout with no walls"] if {*"SE"} <= set(self._left) else None
        for convention in CONVENTIONS.values():
            if set(convention.needs) <= self.table.codes.keys():
                strangers = set(self._left) - convention.legend.keys()
                has_wall = convention.wall in self.table.codes
                has_ends = {convention.start, convention.goal} <= set(convention.needs)
                rivals = TRAILS | WALLS | ANY_FLOOR | (set() if has_ends else _USUAL_ENDS)
                if not strangers or (has_wall and strangers.isdisjoint(rivals)):
                    return convention
        return None

    def _find_paired_ends(self) -> bool:
        left = set(self._left)
        pairs = [pair for pair in PAIRED_ENDS if {*pair} < left]
        if not pairs or self.having("start") or self.having("goal"):
            return False
        for pair in pairs:
            is_among_digits = pair.isdigit() and any(map(is_number, left - {*pair}))
            if {*pair} == left - {*self._many()} and not is_among_digits:
                self.legend |= zip(pair, _ENDS, strict=True)
                return True
        return False

    def _find_usual_ends(self) -> None:
        if self._find_paired_ends():
            return
        table, left, starts = self.table, self._left, self.having("start")
        goals = [symbol for symbol in left if symbol in PLAIN_GOALS]
        for usual, partners in ENDS:
            found = [symbol for symbol in left if symbol in usual and self._may_be_start(symbol, partners)]
            if (found and not starts) or usual.intersection(starts):
                starts = starts or found[:1]
                goals = [s for s in partners if s in left and (s in PLAIN_GOALS or table.is_lone(s))]
                break
        self._give(starts, "start")
        if self.having("goal"):
            return
        if len(goals) > 1 and not ANY_FLOOR.intersection(left):  # F for floor, E for empty.
            goals = [symbol for symbol in goals if table.is_lone(symbol)] or goals
        if not starts:
            goals = [symbol for symbol in goals if table.is_lone(symbol) or set(left) <= _SAVED]
        if len(goals) == 1 or sum(symbol in "EeGg" for symbol in goals) == 1:
            self._give(goals[:1], "goal")
        elif goals:
            self._doubt(goals[:1], "goal")
            self._doubt(goals[1:], "floor")
            if starts and starts[0] not in self.given:
                self.doubtful.insert(0, starts[0])

    def _may_be_start(self, symbol: str, partners: list[str]) -> bool:
        """Two of a plain start, beside its goal, are a slip that is reported as that."""
        count = len(self.table.cells(symbol, 3))
        return count == 1 or (count == 2 and symbol in "SA" and partners[0] in self.table.codes)

    def _find_wall_and_floor(self, ends: list[list[Position]]) -> None:
        self._give([s for s in self._left if s in WALLS or "\u2500" <= s <= "\u257f"], "wall")
        strokes = [symbol for symbol in self._left if symbol in ("+", "-", "|")]
        if {"-", "|"} <= {*strokes} and (
            not self.having("wall") or share_of_border(self.table, strokes) > 0.5
        ):
            self._give(strokes, "wall")
            if self.table.is_padded and not self.request.format:
                self.request.notes.append("The lines keep no regular pitch, so each character is a block.")
        closer = next((symbol for symbol in self._left[:4] if closes_border(self.table, symbol)), None)
        if closer and self._encloses_floor(closer):
            self._give([closer], "wall")
        elif set(self.having("wall")) <= self.request.legend.keys() - WALLS:
            is_needed_as_floor = self.having("wall") and not self.having("floor") and len(self._left) == 1
            self._give([s for s in self._left if s in LIKELY_WALLS and not is_needed_as_floor][:1], "wall")
        floors = [symbol for symbol in self._left if symbol in ANY_FLOOR]
        if " " in floors[1:] and not self.table.is_padded:
            floors.remove(" ")  # Beside a floor that shows, an empty cell may be a slip.
        is_needed_as_wall = self.having("floor") and not self.having("wall")
        # Of the others only the commonest: an O among blanks may be a boulder.
        self._give([*FLOORS.intersection(floors), *([] if is_needed_as_wall else floors[:1])], "floor")
        self._take_the_rest(is_walled=closer in self.having("wall"))
        self._check_polarity(ends)

    def _encloses_floor(self, closer: str) -> bool:
        """What closes the border is wall, unless it is an open field with a few obstacles in it."""
        table, others = self.table, [symbol for symbol in self._left if symbol != closer]
        if closer in ANY_FLOOR:
            return not self.having("wall") and set(self._many()) == {" ", closer} != {" "}
        if self.having("floor") or not ANY_FLOOR.isdisjoint(others):
            return True
        inside = len(table.raster.data) - len(table.border)
        return not set(others).isdisjoint(self._many()) and 3 * sum(map(table.count, others)) >= inside

    def _many(self) -> list[str]:
        return [symbol for symbol in self._left if not self.table.is_lone(symbol)]

    def _take_the_rest(self, is_walled: bool) -> None:
        """A maze has a wall and a floor, so where one is known, a single symbol that is left is the other."""
        many = self._many()
        known = [role for role in _TERRAIN if self.having(role)]
        if not many or len(known) == 2:
            return
        if not known:
            self._doubt(many[:1], "floor")
            self._doubt(many[1:2], "wall")
            return
        missing: Role = "floor" if known == ["wall"] else "wall"
        # A number says nothing by its look, so only the border or the legend can vouch for the other.
        partner = self.having(known[0])[0]
        is_vouched = not is_number(many[0]) or partner in self.given or is_walled
        if len(many) == 1 and is_vouched:
            self._give(many, missing)
        else:
            self._doubt(many[:1], missing)

    def _check_polarity(self, ends: list[list[Position]]) -> None:
        """Which of the two is the wall, unless its look or the user says. The ends stand on floor."""
        table, walls, floors = self.table, self.having("wall"), self.having("floor")
        if len(walls) != 1 or not floors:
            return
        wall, floor = walls[0], floors[0]
        if wall in WALLS or floor in FLOORS or wall in self.given or floor in self.given:
            return
        if wall not in self.doubtful and closes_border(table, wall) and (wall, floor) != ("1", "0"):
            return
        under = [{table.at(*place) for place in places} for places in ends]
        under = [symbols for symbols in under if None not in symbols]
        is_usual = wall in LIKELY_WALLS and wall != "1"
        if under[:1] == [{wall}] and not closes_border(table, wall):
            if {floor} not in under:  # In every order that fits the grid, both ends stand on it.
                self._settle_pair(wall=floor, floor=wall)
            elif not is_usual:
                self._settle_pair(wall=floor, floor=wall)
                self.doubtful += [] if closes_border(table, floor) else [wall, floor]
        elif under[:1] == [{floor}]:
            self._settle_pair(wall, floor)
        elif not under and not is_usual and not walls_in(table, wall, floor):
            if by_border := walls_in(table, floor, wall):
                wall, floor = floor, wall
                self._settle_pair(wall, floor)
                self.doubtful += [wall, floor] if may_be_margin(table, wall) else []
            if wall not in self.doubtful and floor not in self.doubtful:
                reason = "since it runs round the border" if by_border else "though the file does not say so"
                self._assume(wall, floor, reason, by_border)

    def _assume(self, wall: str, floor: str, reason: str, is_settled: bool = False) -> None:
        self.request.alternatives["invert"] = f"Read {quoted(floor)} as wall"
        if not self.request.invert:
            self.request.notes.append(f"{quoted(wall)} was read as wall, {reason}.")
            self.assumed |= set() if is_settled else {wall, floor}

    def _settle_pair(self, wall: str, floor: str) -> None:
        self.legend |= {wall: "wall", floor: "floor"}
        self.doubtful = [symbol for symbol in self.doubtful if symbol not in (wall, floor)]

    def _invert_if_asked(self) -> None:
        if not self.request.invert:
            return
        walls, floors = ([s for s in self.having(role) if s not in self.request.legend] for role in _TERRAIN)
        if walls and floors:
            self._settle_pair(wall=floors[0], floor=walls[0])
            self.request.alternatives["invert"] = f"Read {quoted(walls[0])} as wall"

    def _gaps(self) -> int:
        """How many cells of floor the border has."""
        return sum(self.table.border.count(self.table.codes[symbol]) for symbol in self.having("floor"))

    def _find_other_ends(self, gaps: int, is_in_program: bool = False) -> None:
        """Symbols that occur once each are the ends, if they are just what is missing and gaps are not."""
        if (
            self.having("start") == ["2"]
            and "2" not in self.given
            and not (self.having("goal") or self._left)
        ):
            del self.legend["2"]  # With no 3 beside it, it is as often the goal.
            gaps = min(gaps, 1)
        lone = sorted(filter(self.table.is_lone, self._left), key=lambda s: (s != "@", self.table.cells(s)))
        missing = [role for role in _ENDS if not self.having(role)]
        if not lone or not missing:
            return
        is_exact = len(lone) == len(missing) != gaps
        if (len(lone), len(missing)) == (1, 2) and (gaps < 2 or (gaps > 2 and is_in_program)):
            is_exact = len(lone[0]) == 1
            # A program passes the start to its search, and marks the goal.
            if (is_in_program and lone != ["@"]) or any(lone[0] in goals for _, goals in ENDS):
                missing = ["goal"]
        for symbol, role in zip(lone, missing, strict=False):
            self._give([symbol], role)
        if not is_exact or self.doubtful or any(map(is_number, self._many())):
            self.doubtful += lone[: len(missing)]
            return
        self._note_lone_ends(lone)

    def _find_unnamed_end(self, role: Role, named: list[list[Position]]) -> None:
        """Where numbers give one end, the only symbol left is the other, if it occurs once and elsewhere."""
        left, under = self._left, {self.table.at(*place) for places in named for place in places}
        if (
            len(left) == 1
            and not self._many()
            and not (self.having(role) or self.doubtful or under & {*left})
        ):
            self._give(left, role)
            self._note_lone_ends(left)

    def _note_lone_ends(self, lone: list[str]) -> None:
        self.assumed.update(lone)
        taken = " and ".join(f"{quoted(symbol)} as the {self.legend[symbol]}" for symbol in lone)
        self.request.notes.append(f"What occurs just once was taken as an end: {taken}.")

    def _check_has_floor(self) -> None:
        """With no floor at all, a crowd of goals is more likely the floor or the wall, unless we saved it."""
        may_be_ours = self.table.codes.keys() <= {*("123" if self.table.separator == b"," else "#SE")}
        if may_be_ours or self._left or not {*self.legend.values()} <= {"wall", *_ENDS}:
            return
        goals = [symbol for symbol in self.having("goal") if symbol not in self.given]
        if crowds := [symbol for symbol in goals if self.table.count(symbol) > _MOST_BARE_GOALS]:
            self._doubt(crowds, "floor")
            self.doubtful += [symbol for symbol in self.having("wall") if symbol not in {*self.given, *WALLS}]

    def _find_trails(self) -> None:
        starts, goals = self.having("start"), self.having("goal")
        if not starts or not goals or TRAILS.isdisjoint(self._left):
            return

        def beside(symbol: str) -> set[str | None]:
            places = (divmod(cell, self.table.raster.cols) for cell in self.table.cells(symbol, 64))
            return {self.table.at(row + a, col + b) for row, col in places for a, b in _STEPS}

        for symbol in self._left:
            if symbol in TRAILS & beside(starts[0]) & beside(goals[0]):
                self._give([symbol], "floor")
                self.request.notes.append(
                    f"Each {quoted(symbol)} was read as floor that a solver has marked."
                )


def is_number(symbol: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9.]*[0-9]", symbol))
