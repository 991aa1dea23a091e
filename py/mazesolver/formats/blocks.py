"""A table whose symbols have their roles, as a maze of blocks with its ends."""

from ..lanes import find_all
from ..maze import SOLID, Maze, Position
from . import ends
from .conventions import COURSE, Convention
from .layout import Sheet
from .legend import Legend
from .named_ends import Ends
from .raster import Raster
from .reading import Request
from .roles import Roles
from .table import Table


def by_convention(table: Table, convention: Convention, request: Request, remedy: str) -> Roles:
    """For a format whose symbols are fixed, so that any other is a fault."""
    roles = Roles(table, request.legend, request)
    if strays := roles.settle_by(convention):
        raise table.body.misfit(*table.first_of(strays), remedy)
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


def _follows_size(sheet: Sheet, table: Table) -> bool:
    """Among digits, the ends come in the order of the size."""
    return sheet.has_numbered_ends and bool(sheet.header) and table.codes.keys() <= {*"0123 "}


def places_of_ends(sheet: Sheet, table: Table) -> list[list[Position]]:
    """Where the file's numbers put the ends, in each order that they may have, likeliest first."""
    orders = [False, True]
    if _follows_size(sheet, table):
        orders = [table.wide_first, not table.wide_first][: 1 + (table.raster.rows == table.raster.cols)]
    return [[pair.position(order) for pair in sheet.ends.pairs] for order in orders if sheet.ends.pairs]


def with_ends(sheet: Sheet, roles: Roles) -> tuple[Maze, str]:
    """The maze, and the order of its pairs if numbers gave its ends."""
    marked, request = maze_of(roles.table, roles.legend), roles.request
    if sheet.has_numbered_ends:
        return _with_numbered_ends(marked, sheet, roles)
    named = sheet.ends
    if sheet.program and not (ends.fits(marked, named, False) or ends.fits(marked, named, True)):
        request.notes.append(
            "The ends that the program names are not both open cells, so they were left out."
        )
        named = Ends()  # They may be pixels, or belong to another maze.
    maze, order = ends.from_names(marked, named, request)
    if roles.convention and roles.convention.ends_at_corners:
        maze = ends.from_corners(maze, request)
    elif not maze.has_ends and min(maze.rows, maze.cols) > 2:
        gaps = ends.border_gaps(maze, Raster(maze.cells, maze.rows, maze.cols).sides())
        maze = ends.from_gaps(maze, gaps, request)
    return maze, order


def _with_numbered_ends(marked: Maze, sheet: Sheet, roles: Roles) -> tuple[Maze, str]:
    table, request, given = roles.table, roles.request, sheet.ends
    if not given.start and marked.start is None and marked.goals:
        places = {given.goals[0].position(order) for order in (False, True)}
        given = Ends(given.goals[0]) if places.isdisjoint(map(marked.position, marked.goals)) else given
    if roles.convention is COURSE:
        maze, order = ends.from_numbers(marked, given, request, False, sure=not request.swap)
    elif _follows_size(sheet, table):
        maze, order = ends.from_numbers(marked, given, request, table.wide_first, marked.rows != marked.cols)
    else:
        maze, order = ends.from_numbers(marked, given, request)
    for mark in (marked.start, *marked.goals):
        if mark is not None and mark not in (maze.start, *maze.goals):
            raise table.body.misfit(
                *maze.position(mark), "The numbers put the ends elsewhere. Remove this mark."
            )
    if not sheet.ends.start:
        role = "start" if given.start else "goal"
        request.notes.append(f"The one position, on line {sheet.header[1].line}, was taken as the {role}.")
    return maze, order
