"""Ask about symbols in doubt, where the answer depends on them."""

from dataclasses import replace

from .. import lanes
from ..solvers import solve
from .reading import Question, Reading
from .roles import Roles
from .text import quoted

MAX_LISTED = 6


def question(roles: Roles, reading: Reading, doubtful_cells: bytes) -> Question:
    at = roles.table.body.fault("", *roles.table.first_of(roles.doubtful))
    words = f"The answer depends on the meaning of {_listed(roles)}, which the file does not show."
    legend = roles.given | {symbol: roles.legend[symbol] for symbol in roles.doubtful}
    return Question(words, reading, legend, doubtful_cells, at.line, at.column)


def _listed(roles: Roles) -> str:
    *words, last = map(quoted, dict.fromkeys(roles.doubtful))
    if len(words) >= MAX_LISTED:
        words, last = words[: MAX_LISTED - 1], f"{len(words) - MAX_LISTED + 2} more"
    return f"{', '.join(words)} and {last}" if words else last


def ask_if_it_matters(reading: Reading, roles: Roles) -> None:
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
        raise question(roles, reading, picked)
    blocked = lanes.unpack(lanes.pack(maze.cells) | lanes.pack(picked), maze.size)
    is_floor = all(roles.legend[symbol] == "floor" for symbol in roles.doubtful)
    cost = solve(maze).cost if is_floor else None
    if cost is None or cost != solve(replace(maze, cells=blocked)).cost:
        raise question(roles, reading, picked)
    reading.notes.append(
        f"As wall or as floor, {_listed(roles)} would give the same answer. Floor was taken."
    )
