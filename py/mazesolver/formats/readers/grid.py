"""A block to a symbol: any grid that is not in a format of its own."""

from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from ...maze import MAX_COST, Maze, MazeError
from ..cells.table import Table
from ..conventions import FLOOR, LOOKS, UNKNOWN, WALL, Convention, look
from ..dialect import COST_LEGEND, COSTS_TITLE, Dialect
from ..finding.named_ends import Ends
from ..finding.style import SEPARATORS
from ..legend import Legend, Role
from ..meaning import ends, inversion, terrain
from ..meaning import roles as steps
from ..meaning.outer_wall import closes_border
from ..meaning.roles import Roles, is_number, maze_of
from ..reading import Choice, Reading, Request, as_option
from ..text import NOT_A_MAZE, SAMPLE, quoted
from ..writing import sample
from .source import SourceFile


def read(source: SourceFile) -> Reading:
    table, request = source.table, source.request
    roles = Roles.given(table, request.legend)
    convention = steps.convention_of(roles)
    roles = inversion.inverted(roles.adding(convention.legend) if convention else _inferred(roles), request)
    is_data = source.document and not source.document.lines
    if not (request.format or is_data or _looks_like_maze(roles, request)):
        raise MazeError(NOT_A_MAZE)
    walls = roles.having("wall")
    reading = _reading(
        source,
        roles,
        bool(convention and convention.ends_at_corners),
        "grid" if table.separator in (b"", b" ") else "csv",
        f"Grid with {SEPARATORS[table.separator]}" if table.separator else "Grid",
        f"{quoted(walls[0])} is wall" if len(walls) == 1 else "",
    )
    are_words = walls and len(walls[0]) > 2
    if not convention and not are_words:
        inversion.doubt_the_wall(roles, reading.maze, request)
    return reading


def is_costs(source: SourceFile) -> bool:
    return COSTS_TITLE.encode() in source.text.data[:SAMPLE]


def read_costs(source: SourceFile) -> Reading:
    """Each number is the cost of entering its cell. The usual signs may stand among them."""
    if is_costs(source) and not source.request.lines:  # Our title says where the rows begin.
        title = source.text.line_at(source.text.data.find(COSTS_TITLE.encode())) or 0
        source.request.lines = f"{title + 1}:"
    table = source.table
    roles = steps.with_usual_ends(Roles.given(table, source.request.legend).adding(COST_LEGEND))
    roles = roles.giving([symbol for symbol in roles.left if look(symbol) > UNKNOWN], "wall")
    roles = roles.giving([symbol for symbol in roles.left if look(symbol) == FLOOR], "floor")
    if roles.left:
        place = table.first_of(roles.left)
        stray = table.at(*place) or ""
        raise table.body.fault(
            f"{'An empty cell' if stray == ' ' else repr(stray)} is not a cost. "
            f"Use a whole number from 1 to {MAX_COST}, or 0 for a wall.",
            *place,
        )
    return _reading(source, roles, False, "costs", "Costs, 0 is wall")


def by_convention(table: Table, convention: Convention, request: Request, remedy: str) -> Roles:
    """For a format whose symbols are fixed, so that any other is a fault."""
    roles = inversion.inverted(Roles.given(table, request.legend).adding(convention.legend), request)
    if roles.left:
        raise table.body.stray_symbol(*table.first_of(roles.left), remedy)
    return roles


def _inferred(roles: Roles) -> Roles:
    table, given = roles.table, roles.table.given_ends
    roles = steps.with_words(roles)
    # Where numbers give the start, a 2 or a 3 that lies elsewhere is something else.
    under_start = given.start and {table.at(*given.start.position(order)) for order in (False, True)}
    if not under_start or "2" in under_start or not all(map(is_number, roles.left)):
        roles = steps.with_usual_ends(roles)
    roles = terrain.with_wall_and_floor(roles, next(iter(ends.symbols_under(table)), None))

    numbered: dict[Role, object] = {"start": given.start, "goal": given.goals}
    missing = [role for role in steps.missing_ends(roles) if not numbered[role]]
    if not any(closes_border(table, wall) for wall in roles.having("wall")):
        # Then a mark with no partner may as well be an obstacle, and a number in a CSV a cost.
        has_no_partner = len(roles.lone) < len(missing)
        if any(has_no_partner and look(symbol) > UNKNOWN for symbol in roles.lone):
            return roles
        if any(map(is_number, roles.lone)) and (has_no_partner or table.separator == b","):
            return roles
    gaps = sum(table.border.count(table.codes[symbol]) for symbol in roles.having("floor"))
    return steps.with_lone_ends(roles, missing, gaps)


def _reading(source: SourceFile, roles: Roles, ends_at_corners: bool, format: str, *how: str) -> Reading:
    table, request = roles.table, source.request
    earlier_doubts = len(request.doubts)
    maze, order = ends.from_numbers(maze_of(roles), table, request)
    if roles.left and order is None:  # Until the walls are known, nothing shows that an end is on one.
        del request.doubts[earlier_doubts:]
    is_unmarked, gives_ends = not maze.has_ends, table.given_ends.pairs and order is None
    if ends_at_corners:
        maze = ends.from_corners(maze, request)
    elif is_unmarked and not gives_ends and min(maze.rows, maze.cols) > 2:
        maze = ends.from_gaps(maze, ends.gaps_of_blocks(maze), request)
        if maze.has_ends and order is None and not roles.direction():
            ends.doubt_unused_numbers(table, request)
    if roles.left:
        doubt = steps.doubt_about_the_rest(roles, table.mapped(roles.left.__contains__))
        twice = [symbol for symbol in roles.left if len(table.cells(symbol, 3)) == 2]
        if not request.columns and (columns := _known_columns(roles, doubt.cells)):
            options = {"columns": as_option([columns])}
            doubt = doubt._replace(other=Choice("They only stand beside the maze", options))
        if _may_be_costs(roles):
            doubt = doubt._replace(taken=Choice("The numbers are costs", {"format": "costs"}))
        elif twice and len(maze.missing_ends) == 2 and not roles.lone and not gives_ends:
            legend: Legend = request.legend | {twice[0]: "start"}
            doubt = doubt._replace(taken=Choice(f"{quoted(twice[0])} marks both ends", {"legend": legend}))
        request.doubts.append(doubt)
    used = Ends() if order is None else table.given_ends
    if format != "costs" or not is_costs(source):
        table.note_set_aside(used, request)

    def dialect() -> Dialect:
        if source.document:
            return _dialect_of_json(source, maze)
        found = sample.dialect_of(source.data, table, roles.legend, used, order)
        if format == "costs":
            found = found._replace(legend=dict(found.legend) | COST_LEGEND)
        if is_unmarked and maze.has_ends:
            found = found._replace(unmarked_ends="corners" if ends_at_corners else "gaps")
        return found

    details = {"direction": roles.direction(), "legend": roles.entries, "dialect": dialect}
    return request.answer(maze, format, *how, ends.order_in_words(used, order), **details, **table.window)


def _dialect_of_json(source: SourceFile, maze: Maze) -> Dialect:
    """A parser keeps no layout, so the array is found again in the text."""
    as_text = SourceFile(source.data, replace(source.request), parses_json=False)
    with suppress(MazeError):
        if (reading := read(as_text)).maze == maze:
            return reading.dialect()
    raise MazeError("This JSON cannot be copied. Use a sample with 3 or more rows, each a list.")


def _known_columns(roles: Roles, unknown_cells: bytes) -> range | None:
    """The widest run of columns with no unknown symbol, if it has nearly all the walls. They count from 1."""
    table = roles.table
    unknown = table.raster._replace(data=unknown_cells)
    if unknown.rows < 3 or unknown.data.count(1) < unknown.rows - 2:  # Labels stand beside most rows.
        return None
    if any(len(symbol) > 1 and not is_number(symbol) for symbol in roles.left):  # It may hold a cell too.
        return None
    walls = table.raster._replace(data=table.mapped(lambda symbol: roles.of(symbol) == "wall"))
    runs = groupby(range(unknown.cols), key=lambda col: 1 in unknown.column(col))
    widest = max((list(cols) for has_unknown, cols in runs if not has_unknown), key=len, default=[])
    walled = [col for col in widest if 1 in walls.column(col)]
    if len(walled) < 3 or 4 * sum(walls.column(col).count(1) for col in walled) < 3 * walls.data.count(1):
        return None
    blank = table.codes.get(" ")
    shown = [col for col in widest if set(table.raster.column(col)) != {blank}]
    first = table.columns.start if table.columns else 1
    return range(first + shown[0], first + shown[-1] + 1)


def _may_be_costs(roles: Roles) -> bool:
    numbers = [symbol for symbol in roles.table.codes if symbol in COST_LEGEND]
    unknown = set(roles.left).intersection(numbers)
    if any(look(symbol) == UNKNOWN for symbol in set(roles.left) - unknown):  # Costs would refuse it.
        return False
    return len(unknown) > 1 or (bool(unknown) and 2 * len(numbers) > len(roles.table.codes))


def _looks_like_maze(roles: Roles, request: Request) -> bool:
    """A maze is a few symbols, each used often. The more other lines there are, the stricter the test."""
    table, walls = roles.table, roles.having("wall")
    rows, cols = table.raster[1:]
    is_vouched = request.lines or table.size or table.codes.keys() <= request.legend.keys()
    if is_vouched or any(closes_border(table, wall) for wall in walls):
        return True
    if rows > 4 and any(4 * table.count(wall) > rows * cols for wall in walls if look(wall) == WALL):
        return True
    strange = table.codes.keys() - {*LOOKS, *COST_LEGEND, *roles.having("start"), *roles.having("goal")}
    other_lines = len(table.sheet.set_aside([]))
    if strange:  # Prose is ragged, and has many letters.
        most = 3 if table.is_padded else max(4, rows * cols // 4)
        least_side = 3 if table.is_padded else 2
        is_small = min(rows, cols) < least_side or rows * cols < 6 or other_lines > 2 * rows
        return len(strange) <= most and not is_small
    if rows == 1 and other_lines:
        return cols > 3 and table.codes.keys() <= {*"#.SE0123"}
    if other_lines > 2:
        has_ends = not steps.missing_ends(roles)
        return bool((walls or has_ends) and roles.having("floor")) and cols > 2
    return rows > 1 or table.codes.keys() <= {*" #.SE0123"} or bool(table.separator and cols > 2)
