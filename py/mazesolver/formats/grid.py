"""A block to a symbol: a table and the roles of its symbols make the maze, or a question."""

from dataclasses import replace

from .. import lanes
from ..lanes import find_all
from ..maze import SOLID, Maze, MazeError
from ..solvers import solve
from . import ends
from .conventions import ANY_FLOOR, COURSE, LIKELY_WALLS, WALLS, Convention
from .layout import Sheet
from .legend import MAX_COST, Legend
from .reading import Question, Reading, Request
from .roles import Roles, closes_border
from .source import Source
from .table import SEPARATORS, Table
from .text import NOT_A_MAZE, quoted


def read(source: Source) -> Reading:
    sheet, table, request = source.sheet, source.table, source.request
    roles = Roles(table, request.legend, request)
    roles.settle(
        None, [[pair.position(order) for pair in sheet.ends.pairs] for order in _orders(sheet, table)]
    )
    if _looks_like_costs(roles):
        request.notes.clear()
        request.alternatives.clear()
        costs = read_costs(source)
        question = (
            "These numbers could be the cost of entering each cell, with 0 as wall, or they could be marks."
        )
        entries = [entry._replace(settled=not _is_cost(entry.symbol)) for entry in costs.legend()]
        raise Question(question, replace(costs, legend=entries.copy), roles.legend, bytes(costs.maze.size))
    is_data = source.document and not source.document.lines
    if not (request.format or is_data or _looks_like_maze(sheet, roles)):
        raise MazeError(NOT_A_MAZE)
    maze, order = with_ends(sheet, roles)
    if maze.has_ends and _has_tunnel(maze):
        request.notes.append("The border has gaps that face each other. A route does not wrap round them.")
    walls = roles.having("wall")
    reading = request.answer(
        maze,
        "grid" if table.separator in (None, b" ") else "csv",
        f"Grid with {SEPARATORS[table.separator]}" if table.separator else "Grid",
        f"{quoted(walls[0])} is wall" if len(walls) == 1 else "",
        order,
        legend=roles.entries,
    )
    if roles.doubtful:
        _ask_if_it_matters(reading, roles)
    return reading


def read_costs(source: Source) -> Reading:
    table, request = source.table, source.request
    costs: Legend = {symbol: int(symbol) or "wall" for symbol in table.codes if _is_cost(symbol)}
    roles = Roles(table, costs | request.legend, request)
    if strays := [table.cells(symbol, 1)[0] for symbol in roles.settle_beside_costs()]:
        place = divmod(min(strays), table.raster.cols)
        stray = table.at(*place) or ""
        raise table.body.fault(
            f"{'An empty cell' if stray == ' ' else repr(stray)} is not a cost. "
            f"Use a whole number from 1 to {MAX_COST}, or 0 for a wall.",
            *place,
        )
    maze, order = with_ends(source.sheet, roles)
    return request.answer(maze, "costs", "Costs, 0 is wall", order, legend=roles.entries)


def by_convention(table: Table, convention: Convention, request: Request, remedy: str) -> Roles:
    """For a format whose symbols are fixed, so that any other is a fault."""
    roles = Roles(table, request.legend, request)
    roles.settle(convention, [])
    if strays := [table.cells(symbol, 1)[0] for symbol in table.codes if symbol not in roles.legend]:
        raise table.body.misfit(*divmod(min(strays), table.raster.cols), remedy)
    return roles


def maze_of(table: Table, legend: Legend) -> Maze:
    """With the ends that are marked."""
    cells = table.mapped(lambda symbol: SOLID * (legend[symbol] == "wall"))
    costs = {symbol: role for symbol, role in legend.items() if isinstance(role, int) and role > 1}
    ground = table.mapped(lambda symbol: costs.get(symbol, 1)) if costs else None
    maze = Maze(table.raster.rows, table.raster.cols, "blocks", cells, ground=ground)
    starts, goals = (
        find_all(table.raster.data, bytes(table.codes[symbol] for symbol in legend if legend[symbol] == role))
        for role in ("start", "goal")
    )
    start = ends.only_start(table.body, map(maze.position, starts))
    return maze.with_open_ends(start and maze.index(*start), sorted(goals))


def _orders(sheet: Sheet, table: Table) -> list[bool]:
    """Whether the ends may be column first. Among digits they follow the order of the size."""
    if not sheet.ends.pairs:
        return []
    if not sheet.has_numbered_ends or not table.codes.keys() <= {*"0123 "} or not sheet.header:
        return [False, True]
    return (
        [table.wide_first]
        if table.raster.rows != table.raster.cols
        else [table.wide_first, not table.wide_first]
    )


def with_ends(sheet: Sheet, roles: Roles) -> tuple[Maze, str]:
    """The maze, and the order of its pairs if numbers gave its ends."""
    table, request = roles.table, roles.request
    marked = maze_of(table, roles.legend)
    if not sheet.has_numbered_ends:
        maze, order = ends.from_names(marked, sheet.ends, request)
    else:
        orders = [False] if roles.convention is COURSE else _orders(sheet, table)
        is_fixed = roles.convention is COURSE or (table.codes.keys() <= {*"0123 "} and bool(sheet.header))
        sure = not request.swap if roles.convention is COURSE else len(orders) == 1
        maze, order = ends.from_numbers(marked, sheet.ends, request, orders[0] if is_fixed else None, sure)
        for mark in (marked.start, *marked.goals):
            if mark is not None and mark not in (maze.start, *maze.goals):
                remedy = "The numbers put the ends elsewhere. Remove this mark."
                raise table.body.misfit(*maze.position(mark), remedy)
        if not sheet.ends.start:
            request.notes.append(f"The one position, on line {sheet.header[1].line}, was taken as the goal.")
        return maze, order
    if roles.convention and roles.convention.ends_at_corners:
        return ends.from_corners(maze, request), order
    if not maze.has_ends and min(maze.rows, maze.cols) > 2:
        return ends.from_gaps(maze, ends.border_gaps(maze, _sides(maze)), request), order
    return maze, order


def _sides(maze: Maze) -> list[bytes]:
    """The top, left, right and bottom of the border."""
    cells, cols = maze.cells, maze.cols
    return [cells[:cols], cells[::cols], cells[cols - 1 :: cols], cells[-cols:]]


def _has_tunnel(maze: Maze) -> bool:
    """Whether a walled maze has two gaps opposite each other, which some games join."""
    sides = _sides(maze)
    if not 0 < 5 * sum(side.count(0) for side in sides) <= sum(map(len, sides)):
        return False
    gaps = set(ends.border_gaps(maze, sides)) - {maze.start, *maze.goals}
    across = (gap + maze.cols - 1 for gap in gaps if gap % maze.cols == 0)
    down = (gap + maze.size - maze.cols for gap in gaps if gap < maze.cols)
    return min(maze.rows, maze.cols) > 2 and not gaps.isdisjoint([*across, *down])


def _looks_like_maze(sheet: Sheet, roles: Roles) -> bool:
    """A maze is a few symbols, each used often. The more words stand round it, the more is asked of it."""
    table, walls = roles.table, roles.having("wall")
    rows, cols = table.raster[1:]
    if table.codes.keys() <= {" "}:
        return bool(sheet.header)
    if table.codes.keys() <= roles.given.keys() or any(closes_border(table, wall) for wall in walls):
        return True
    if table.is_padded and len(roles.doubtful) > 8:  # Lines of any length, in many letters: prose.
        return False
    if sheet.header:
        return True
    known = {*WALLS, *LIKELY_WALLS, *ANY_FLOOR, *roles.given, *roles.having("start"), *roles.having("goal")}
    strange = (table.codes.keys() - known) | roles.assumed - {"0", "1"} | set(roles.doubtful)
    words = sheet.prose.count(b"\n")
    if strange and not roles.convention:
        is_varied = len(strange) > max(4, rows * cols // 4)
        is_ragged = table.is_padded and not any(wall in WALLS or wall in LIKELY_WALLS for wall in walls)
        is_small = min(rows, cols) < 2 + is_ragged or rows * cols < 6 or words > rows
        return not (is_varied or is_small or (is_ragged and len(strange) > 3))
    if roles.having("start") and roles.having("goal") and len(table.codes) > 2:
        return True
    has_both = bool(walls and roles.having("floor"))
    if words > 2 or (words and rows == 1):
        return has_both and ((cols > 2 and rows > 1) or (cols > 4 and table.codes.keys() <= {*"#.01"}))
    return (rows > 1 and has_both) or rows * cols >= 9 or table.codes.keys() <= {*" #.SE0123"}


def _is_cost(symbol: str) -> bool:
    return symbol.isascii() and symbol.isdigit() and len(symbol) < 4 and int(symbol) <= MAX_COST


def _looks_like_costs(roles: Roles) -> bool:
    """Numbers with no settled meaning, and no wall round them but 0."""
    table = roles.table
    numbers = list(filter(_is_cost, table.codes))
    if (
        set(roles.doubtful).isdisjoint(numbers)
        or not roles.given.keys().isdisjoint(numbers)
        or table.is_padded
    ):
        return False
    if 2 * len(numbers) <= len(table.codes) or not _is_cost(table.commonest[0]) or min(table.raster[1:]) < 2:
        return False
    is_walled = any(closes_border(table, symbol) for symbol in table.commonest[:4] if symbol != "0")
    return not (is_walled and "0" in table.codes)


def _ask_if_it_matters(reading: Reading, roles: Roles) -> None:
    """No mix of roles gives a cheaper route than all floor, or a dearer one than all wall.

    With no route at all, a symbol in doubt may be the true goal.
    """
    maze, picked = reading.maze, roles.table.mapped(lambda symbol: symbol in roles.doubtful)
    could_be_ends = not roles.having("start") and any(map(roles.table.is_lone, roles.doubtful))
    if (
        maze.start is None
        or not maze.goals
        or could_be_ends
        or any(picked[end] for end in (maze.start, *maze.goals))
    ):
        raise roles.question(reading, picked)
    blocked = lanes.unpack(lanes.pack(maze.cells) | lanes.pack(picked), maze.size)
    is_floor = all(roles.legend[symbol] == "floor" for symbol in roles.doubtful)
    cost = solve(maze).cost if is_floor else None
    if cost is None or cost != solve(replace(maze, cells=blocked)).cost:
        raise roles.question(reading, picked)
    reading.notes.append(f"As wall or as floor, {roles.doubts} would give the same answer. Floor was taken.")
