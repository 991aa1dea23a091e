"""Write a maze in a dialect, and parse such a text. Neither infers anything."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from string import Formatter

from ... import lanes
from ...decoding import decode
from ...maze import Maze, MazeError, Position
from ..cells.table import of_rows
from ..dialect import Dialect
from ..legend import Role
from ..meaning import ends
from ..meaning.roles import Roles, maze_of
from ..reading import Request
from ..text.raster import Raster
from . import codes

_ROLE_OF_COST: dict[int, Role] = {0: "wall", 1: "floor"}


def write(maze: Maze, dialect: Dialect) -> str:
    """The maze must be in the dialect's style already."""
    symbols = {role: symbol for symbol, role in reversed(list(dialect.legend.items()))}
    cells = _cells(maze, dialect, symbols)
    marks: defaultdict[int, dict[int, str]] = defaultdict(dict)
    marked: dict[Role, Sequence[int]] = {
        "goal": maze.goals,
        "start": [] if maze.start is None else [maze.start],
    }
    for role, places in marked.items():
        for row, col in map(maze.position, places if role in symbols else ()):
            marks[row][col] = symbols[role]
    lines = []
    for row in range(maze.rows):
        line = cells[row * maze.cols : (row + 1) * maze.cols]
        if row in marks:
            line = [marks[row].get(col, symbol) for col, symbol in enumerate(line)]
        lines.append(_joined(line, dialect.separator))
    if dialect.is_stripped:
        lines = [line.rstrip(" ") for line in lines]
    fields = _fields(maze, dialect)
    text = dialect.above.format(**fields) + dialect.row_break.join(lines) + dialect.below.format(**fields)
    return text.replace("\n", dialect.newline)


def _joined(cells: Sequence[str], separator: str) -> str:
    if isinstance(cells, str):  # This is several times as quick as joining its characters.
        return cells.replace("", separator).removeprefix(separator).removesuffix(separator)
    return separator.join(cells)


def _cells(maze: Maze, dialect: Dialect, symbols: dict[Role, str]) -> Sequence[str]:
    """Each cell's symbol, as one string where that can be, which is far quicker."""
    if dialect.cells == "blocks":
        values = maze.floor
        if maze.ground:
            values = lanes.unpack(lanes.pack(maze.ground) & lanes.pack(values) * 255, maze.size)
        roles = {value: _ROLE_OF_COST.get(value, value) for value in range(256)}
    else:
        values, roles = codes.codes_of(maze, dialect.cells), {value: value for value in range(4)}
    spellings = {value: symbols[role] for value, role in roles.items() if role in symbols}
    if lacking := values.translate(None, bytes(spellings)):
        role = roles[lacking[0]]
        raise MazeError(
            f"The sample has no symbol for {f'a cost of {role}' if isinstance(role, int) else role}."
        )
    used = {value: spelling for value, spelling in spellings.items() if value in values}
    if all(len(spelling) == 1 for spelling in used.values()):
        return values.decode("latin-1").translate(used)
    return list(map(used.__getitem__, values))


def field_names(dialect: Dialect) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(dialect.above + dialect.below) if name}


def _fields(maze: Maze, dialect: Dialect) -> dict[str, int]:
    fields = {"rows": maze.rows, "cols": maze.cols}
    for name, cell in ("start", maze.start), ("goal", maze.goals[0] if maze.goals else None):
        if cell is not None:
            row, col = (number + dialect.counts_from for number in maze.position(cell))
            fields[f"{name}_row"], fields[f"{name}_col"] = row, col
    if maze.rows == maze.cols:
        fields["side"] = maze.rows
    if lacking := field_names(dialect) - fields.keys():
        if "side" in lacking:
            raise MazeError(
                f"The sample gives one number for its size, so it cannot hold a maze of {maze.dimensions}."
            )
        raise MazeError("This format needs a start and a goal. Set both, or choose another format.")
    return fields


def parse(data: bytes | str, dialect: Dialect) -> Maze:
    """The maze in a text that `write` gave."""
    text = decode(data)
    above = re.match(_pattern(dialect.above), text)
    below = re.compile(_pattern(dialect.below) + r"\Z").search(
        text, max(0, len(text) - len(dialect.below) - 64)
    )
    if not above or not below:
        raise MazeError("The lines above or below this maze are not those of its dialect.")
    fields = {name: int(value) for name, value in (above.groupdict() | below.groupdict()).items()}
    lines = text[above.end() : below.start()].split(decode(dialect.row_break))
    legend = {decode(symbol): role for symbol, role in dialect.legend.items()}
    cell = re.compile("|".join(map(re.escape, sorted(legend, key=len, reverse=True))) + "|.")
    if dialect.separator.strip(" ") or (dialect.separator and " " not in legend):
        rows = [line.split(dialect.separator) for line in lines]
    else:
        rows = [cell.findall(line)[:: 1 + len(dialect.separator)] for line in lines]
    if dialect.is_stripped:
        cols = fields.get("cols") or fields.get("side") or max(map(len, rows))
        rows = [row + [" "] * (cols - len(row)) for row in rows]
    table = of_rows(rows, spell=str)
    found = {"rows": table.raster.rows, "cols": table.raster.cols}
    if any(fields.get(name, fields.get("side", count)) != count for name, count in found.items()):
        raise MazeError(
            f"The size in the header is not that of the rows, {found['rows']} by {found['cols']}."
        )
    if strays := table.codes.keys() - legend.keys():
        raise table.body.fault(
            f"{min(strays)!r} is no symbol of this dialect.", *table.first_of([min(strays)])
        )
    if dialect.cells == "blocks":
        return _with_ends(maze_of(Roles.given(table, legend)), fields, dialect)
    return _with_ends(codes.maze_of(table, legend, dialect.cells), fields, dialect)


def _pattern(template: str) -> str:
    pattern, seen = "", set()
    for literal, name, _, _ in Formatter().parse(decode(template)):
        pattern += re.escape(literal)
        if name:
            pattern += r"\d+" if name in seen else rf"(?P<{name}>\d{{1,9}})"
            seen.add(name)
    return pattern


def _with_ends(maze: Maze, fields: dict[str, int], dialect: Dialect) -> Maze:
    def position(name: str) -> Position:
        return fields[f"{name}_row"] - dialect.counts_from, fields[f"{name}_col"] - dialect.counts_from

    start = position("start") if "start_row" in fields else None
    goals = [position("goal")] if "goal_row" in fields and not maze.goals else []
    maze = maze.with_ends(start, goals)
    if dialect.unmarked_ends == "corners":
        return ends.from_corners(maze, Request())
    if dialect.unmarked_ends == "gaps":
        return ends.from_gaps(maze, ends.gaps_of_blocks(maze), Request())
    return maze


def with_ends_shown(maze: Maze, dialect: Dialect) -> Maze:
    """Where a dialect has no way to give the ends, change the outer wall so that it shows them.

    Only blocks whose border is closed, with the ends just inside it, can be changed so.
    """
    grid = Raster(maze.cells, maze.rows, maze.cols)
    if not dialect.unmarked_ends or maze.start is None or len(maze.goals) != 1:
        return maze
    if maze.ground or 0 in grid.border():
        return maze
    (start_row, start_col), (goal_row, goal_col) = map(maze.position, (maze.start, *maze.goals))
    if dialect.unmarked_ends == "corners":
        if (start_row, start_col, goal_row, goal_col) != (1, 1, maze.rows - 2, maze.cols - 2):
            return maze
        data, rows, cols = grid.inside()
        return Maze(rows, cols, "blocks", data, 0, (len(data) - 1,))
    doors = [_door(maze, start_row, start_col), _door(maze, goal_row, goal_col)]
    if None in doors or doors[0] == doors[1]:
        return maze
    cells = bytearray(maze.cells)
    start, goal = (door or 0 for door in doors)
    cells[start] = cells[goal] = 0
    return replace(maze, cells=bytes(cells), start=start, goals=(goal,))


def _door(maze: Maze, row: int, col: int) -> int | None:
    """The block of the border beside a cell."""
    beside = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
    border = (place for place in beside if place[0] in (0, maze.rows - 1) or place[1] in (0, maze.cols - 1))
    return next((maze.index(*place) for place in border), None)
