"""Any other table of symbols: a block to a symbol, or a question where their roles are in doubt."""

from ..maze import Maze, MazeError
from . import blocks, costs, ends, statements
from .borders import closes_border
from .conventions import ANY_FLOOR, LIKELY_WALLS, WALLS
from .layout import Sheet
from .questions import ask_if_it_matters
from .raster import Raster
from .reading import Reading
from .roles import Roles
from .source import Source
from .splitting import SEPARATORS
from .text import NOT_A_MAZE, quoted


def read(source: Source) -> Reading:
    sheet, table, request = source.sheet, source.table, source.request
    stated = statements.legend_in(sheet, table, request)
    roles = Roles(table, stated | request.legend, request)
    places = blocks.places_of_ends(sheet, table)
    roles.settle(places, sheet)
    if costs.are_possible(roles, places):
        raise costs.question(source, roles.legend)
    is_data = source.document and not source.document.lines
    if not (request.format or is_data or _looks_like_maze(sheet, roles)):
        raise MazeError(NOT_A_MAZE)
    maze, order = blocks.with_ends(sheet, roles)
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
        ask_if_it_matters(reading, roles)
    return reading


def _has_tunnel(maze: Maze) -> bool:
    """Whether a walled maze has two gaps opposite each other, which some games join."""
    sides = Raster(maze.cells, maze.rows, maze.cols).sides()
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
    if table.codes.keys() <= roles.given.keys() or any(closes_border(table, wall) for wall in walls):
        return True
    if table.is_padded and len(roles.doubtful) > 8:  # Lines of any length, in many letters: prose.
        return False
    if sheet.header:
        return True
    known = {*WALLS, *LIKELY_WALLS, *ANY_FLOOR, *roles.given, *roles.having("start"), *roles.having("goal")}
    strange = (table.codes.keys() - known) | roles.assumed - {*"012"} | set(roles.doubtful)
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
