"""Roles that a file states in words or in constants: `0 = wall`, `'#' is a wall`, `WALL = 1`."""

import re
from collections import defaultdict

from .conventions import ROLE_OF_WORD
from .layout import Sheet
from .legend import Legend, Role, as_text, symbol_of
from .reading import Request
from .table import Table
from .text import SAMPLE

_WORD = rf"(?P<word>(?ai:{'|'.join(ROLE_OF_WORD)}))[sS]?"
_QUOTED = r"""["'](?P<quoted>-1|.)["']"""
_FORMS = (
    # A bare small letter is left out: in `x = start` it is a variable.
    rf"(?<![^\s,;(/#*])(?:{_QUOTED}|(?P<bare>-1|(?i:true|false)|[^\sa-z\"',;:=/(){{}}]))"
    r"(?: *+(?:=>?|:|-+>?|\()| ++(?i:is|are|for|means?|represents?|indicates?|denotes?)\b) *+"
    rf"(?i:(?:an?|the|that|is|cell|node) )*+{_WORD}\b(?![.\[(]\w| ?[\[=])",
    # `wall = 0` may be a counter, so a number needs a constant's capital.
    rf"\b{_WORD}(?i:_?(?:colou?r|ch|char|cell|symbol|value|tile))?(?: *+[=:] *+|(?<=[A-Z]) ++)"
    rf"(?:{_QUOTED}|(?P<bare>-1|\d)(?![\w.]|,? *+[-+*\d]))",
)
_OUTSIDE_PROGRAMS = rf"(?m)(?:^|[,;])[ \t#/*-]*+(?:{_QUOTED}|(?P<bare>[a-z])) *+[=:] *+{_WORD} *+(?=[,;]|$)"


def legend_in(sheet: Sheet, table: Table, request: Request) -> Legend:
    return _spelled_by_cells(table) | _stated(sheet, table, request)


def _spelled_by_cells(table: Table) -> Legend:
    """A cell may be the very word: `wall`, `EMPTY`, `Tile.Start`."""
    words = {symbol: re.fullmatch(rf"(?:\w++(?:\.|::))*+{_WORD}", symbol) for symbol in table.codes}
    roles = {symbol: ROLE_OF_WORD[found["word"].lower()] for symbol, found in words.items() if found}
    return {symbol: role for symbol, role in roles.items() if _suits(table, symbol, role)}


def _stated(sheet: Sheet, table: Table, request: Request) -> Legend:
    """Nothing, unless it names a wall or two symbols, and none has two roles."""
    words = sheet.body.spelled(sheet.program[: 16 * SAMPLE] + sheet.prose)
    stated: defaultdict[str, set[Role]] = defaultdict(set)
    forms = _FORMS if sheet.program else (*_FORMS, _OUTSIDE_PROGRAMS)
    for form in forms if words else ():
        for found in re.finditer(form, words):
            symbol, role = symbol_of(found["quoted"] or found["bare"]), ROLE_OF_WORD[found["word"].lower()]
            is_variable = found["bare"] and found.start() == found.start("word") and found[0][0].islower()
            if symbol in table.codes and not is_variable and _suits(table, symbol, role):
                stated[symbol].add(role)
    if ({"wall"} not in stated.values() and len(stated) < 2) or any(
        len(roles) > 1 for roles in stated.values()
    ):
        return {}
    legend = {symbol: role for symbol, (role,) in stated.items() if symbol not in request.legend}
    if legend:
        request.notes.append(f"The legend was taken from the text: {as_text(legend)}.")
    return legend


def _suits(table: Table, symbol: str, role: Role) -> bool:
    """`START = 0` is an index, and not the mark of a start in every other cell."""
    if role == "goal":
        return table.is_lone(symbol) or symbol not in table.commonest[:2]
    return role != "start" or table.is_lone(symbol)
