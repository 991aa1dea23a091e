"""The other reading of any grid: with its wall and its floor exchanged."""

import re

from ...maze import Maze
from ..cells.table import Table
from ..conventions import EITHER, FLOOR, OFTEN_WALL, UNKNOWN, WALL, WORDS, look
from ..legend import Legend
from ..reading import Ask, Choice, Doubt, Request
from ..text import SAMPLE, quoted
from . import ends
from .outer_wall import (
    MOST_DOUBTED_CELLS,
    closes_border,
    covers_border,
    has_corridors,
    is_one_track,
    is_outer_wall,
    leads_across,
)
from .roles import Roles, is_as_saved
from .terrain import STROKES

_WALL_WORD = "(?:{})s?".format(WORDS["wall"].replace(" ", "|"))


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


def doubt_the_wall(roles: Roles, maze: Maze, request: Request) -> None:
    if request.invert or not (pair := _inferred_pair(roles, request)):
        return
    table, (wall, floor) = roles.table, pair
    may_be_path = roles.direction() and not is_as_saved(table) and is_one_track(table, floor)
    is_denied = may_be_path or _is_called_wall(table, floor)
    if _is_sure(table, wall, floor) and not is_denied:
        return
    if look(wall) < OFTEN_WALL and not _is_on_bare_floor(wall, floor) and not _is_our_csv(table, wall):
        request.alternatives["invert"] = f"Read {quoted(floor)} as wall"
        request.notes.append(f"{quoted(wall)} was read as wall, though the file does not say so.")

    def choice(wall: str, floor: str) -> Choice:
        legend: Legend = {wall: "wall", floor: "floor"}
        return Choice(f"The wall is {quoted(wall)}", {"legend": request.legend | legend})

    if when := Ask.ALWAYS if is_denied else _when_to_ask(table, maze, wall, floor):
        words = f"The file does not settle whether {quoted(wall)} or {quoted(floor)} is the wall."
        request.doubts.append(Doubt(words, when, choice(wall, floor), choice(floor, wall)))


def _is_called_wall(table: Table, symbol: str) -> bool:
    """Whether a comment seems to say so, as "0 = wall" does. It is only ever a reason to ask."""
    text = table.sheet.text
    words = text.spelled(text.data[:SAMPLE] + text.data[-SAMPLE:]).lower()
    if symbol == " " or not any(word in words for word in WORDS["wall"].split()):
        return False
    name = rf"(?<![\w.]){re.escape(symbol.lower())}(?![\w.])"
    link = r"""(?:[ =:'">(-]|\b(?:is|are|an?|the|means|for|represents?)\b){1,12}"""
    return bool(re.search(rf"{name}{link}{_WALL_WORD}\b|\b{_WALL_WORD}['\"]? ?[=:(]['\" ]*{name}", words))


def _is_on_bare_floor(wall: str, floor: str) -> bool:
    """Dots may be a trail over blanks, and so may the at signs of the course's printout."""
    return look(floor) <= FLOOR and wall not in ".@" and (look(wall) >= UNKNOWN or floor == " ")


def _is_our_csv(table: Table, wall: str) -> bool:
    return is_as_saved(table) and len(table.codes) > 3 and wall == "1" and not table.sheet.is_in_program


def _is_sure(table: Table, wall: str, floor: str) -> bool:
    """Whether the symbols, the numbered ends or the outer wall leave no other reading."""
    if len(table.codes) > 2 and wall in STROKES and "|" in table.codes:
        return True
    if _is_on_bare_floor(wall, floor) and (look(wall) == WALL or covers_border(table, wall)):
        return True

    under_ends = ends.symbols_under(table)
    if floor in under_ends and is_outer_wall(table, wall, floor):
        return True
    if under_ends[:1] == [floor]:  # Read another way, the numbers may put the ends on the other symbol.
        return wall not in under_ends or (look(wall) > UNKNOWN and not closes_border(table, floor))
    if under_ends[:1] == [wall]:
        return False

    if _is_our_csv(table, wall):
        return covers_border(table, wall)
    if not is_outer_wall(table, wall, floor):
        return False
    if look(wall) >= OFTEN_WALL or floor == " ":
        return True
    return wall in "1@" and has_corridors(table, wall)  # The 1s may be an open field.


def _when_to_ask(table: Table, maze: Maze, wall: str, floor: str) -> Ask | None:
    if ends.symbols_under(table)[:1] in ([wall], [floor]):  # It hangs on how the numbers are read.
        return Ask.ALWAYS
    if look(wall) >= OFTEN_WALL and (look(floor) <= UNKNOWN or covers_border(table, wall)):
        return Ask.IF_ONLY_THE_OTHER_SOLVES
    if _is_our_csv(table, wall) and not closes_border(table, floor):
        return Ask.IF_ONLY_THE_OTHER_SOLVES
    if _is_on_bare_floor(wall, floor):  # Obstacles seldom lead from the start to a goal, but a path does.
        return Ask.IF_THE_OTHER_SOLVES

    if is_outer_wall(table, wall, floor):
        if maze.size > MOST_DOUBTED_CELLS and has_corridors(table, wall):
            return None
        if not maze.has_ends:
            return None if has_corridors(table, wall) else Ask.ALWAYS
        # An outer wall links any two ends, so a route along it shows nothing. But gaps that are not
        # the ends may be the roots of walls, with a path running round the edge.
        has_idle_gaps = set(ends.gaps_of_blocks(maze)) - {maze.start, *maze.goals}
        return Ask.IF_THE_OTHER_SOLVES if has_idle_gaps and look(wall) < look(floor) else Ask.IF_UNSOLVED

    if _is_plain(table, maze, wall, floor):
        return Ask.IF_ONLY_THE_OTHER_SOLVES
    return Ask.IF_THE_OTHER_SOLVES if maze.has_ends else Ask.ALWAYS


def _is_plain(table: Table, maze: Maze, wall: str, floor: str) -> bool:
    """Whether the symbols are the usual ones, and the floor leads across without being an outer wall."""
    may_be_floor = look(floor) < UNKNOWN or (look(floor) == EITHER and wall not in table.lone)
    are_usual = may_be_floor and look(wall) > max(look(floor), UNKNOWN)
    has_entrances = closes_border(table, floor) and table.codes[wall] in table.border
    may_be_wall = has_entrances or (covers_border(table, floor) and has_corridors(table, floor))
    if not are_usual or may_be_wall:
        return False
    # If the other symbol is the path, the two ends belong to it, so the floor must do without them.
    cells = table.mapped(lambda symbol: symbol != floor) if maze.has_ends else maze.cells
    return leads_across(table.raster._replace(data=cells))
