"""A matrix whose numbers are the cost of entering each cell, with 0 as wall."""

from dataclasses import replace

from ..maze import Position
from . import blocks
from .borders import closes_border
from .legend import MAX_COST, Legend
from .reading import Question, Reading
from .roles import Roles
from .source import Source


def read(source: Source) -> Reading:
    table, request = source.table, source.request
    costs: Legend = {symbol: int(symbol) or "wall" for symbol in table.codes if _is_cost(symbol)}
    roles = Roles(table, costs | request.legend, request)
    if strays := roles.settle_beside_costs():
        place = table.first_of(strays)
        stray = table.at(*place) or ""
        raise table.body.fault(
            f"{'An empty cell' if stray == ' ' else repr(stray)} is not a cost. "
            f"Use a whole number from 1 to {MAX_COST}, or 0 for a wall.",
            *place,
        )
    maze, order = blocks.with_ends(source.sheet, roles)
    return request.answer(maze, "costs", "Costs, 0 is wall", order, legend=roles.entries)


def _is_cost(symbol: str) -> bool:
    return symbol.isascii() and symbol.isdigit() and len(symbol) < 4 and int(symbol) <= MAX_COST


def are_possible(roles: Roles, ends: list[list[Position]]) -> bool:
    """Numbers with no settled meaning, and no wall round them but 0."""
    table = roles.table
    numbers = list(filter(_is_cost, table.codes))
    if (
        set(roles.doubtful).isdisjoint(numbers)
        or {*numbers} <= {"0", "1"}
        or not roles.given.keys().isdisjoint(numbers)
        or table.is_padded
    ):
        return False
    commonest = next(symbol for symbol in table.commonest if symbol != "-1")
    if 2 * len(numbers) <= len(table.codes) or not _is_cost(commonest) or min(table.raster[1:]) < 2:
        return False
    if ends and all(any(table.at(*end) == "0" for end in order) for order in ends):
        return False
    is_walled = any(closes_border(table, symbol) for symbol in table.commonest[:4] if symbol != "0")
    return not (is_walled and "0" in table.codes)


def question(source: Source, as_marks: Legend) -> Question:
    source.request.notes.clear()
    source.request.alternatives.clear()
    costs = read(source)
    words = "These numbers could be the cost of entering each cell, with 0 as wall, or they could be marks."
    entries = [entry._replace(settled=not _is_cost(entry.symbol)) for entry in costs.legend()]
    return Question(words, replace(costs, legend=entries.copy), as_marks, bytes(costs.maze.size))
