"""The start and the goals: from marks or numbers, or, where a file has none, from gaps and conventions."""

from collections.abc import Iterable
from itertools import islice

from ..lanes import find_all
from ..maze import Maze, MazeError, Position, describe
from .named_ends import Ends
from .pairs import Pair
from .reading import Request
from .text import Text

CONTEST_SIZES = (16, 16), (32, 32)
_ORDERS = {False: "row first", True: "column first"}


def only_start(body: Text, places: Iterable[Position]) -> Position | None:
    found = sorted(islice(places, 2))
    if len(found) > 1:
        first = f"on line {body.line(found[0][0])}" if body.locate else f"at {describe(found[0])}"
        raise body.fault(f"This is a second start; the first is {first}. Remove one.", *found[1])
    return found[0] if found else None


def _placed(maze: Maze, given: Ends, column_first: bool) -> Maze:
    def cell(name: str, pair: Pair) -> int:
        place = pair.position(column_first)
        how = " as read column first" if column_first and not pair.is_row_first else ""
        return maze.end_at(name + how, place, pair.line)

    start = cell("start", given.start) if given.start else maze.start
    return maze.with_open_ends(start, [cell("goal", goal) for goal in given.goals] or maze.goals)


def fits(maze: Maze, given: Ends, column_first: bool) -> bool:
    """Whether the ends, read in this order, are open cells."""
    try:
        _placed(maze, given, column_first)
    except MazeError:
        return False
    return True


def from_numbers(
    maze: Maze, given: Ends, request: Request, column_first: bool | None = None, sure: bool = False
) -> tuple[Maze, str]:
    """The maze with the ends that the numbers give, and the order taken.

    Where the format has no order, it is the one that puts the ends on open cells. Unless the reader is
    `sure`, the other order is offered where it names other open cells.
    """
    if column_first is None:
        column_first = not fits(maze, given, False) and fits(maze, given, True)
        if column_first:
            request.notes.append("The ends are on open floor only if read column first, so they were.")
    column_first ^= request.swap and not sure
    placed = _placed(maze, given, column_first)
    differs = any(pair.position(True) != pair.position(False) for pair in given.pairs)
    if not sure and differs and fits(maze, given, not column_first):
        request.alternatives["swap"] = f"Read {_ORDERS[not column_first]}"
        if not request.swap:
            request.notes.append(
                "The file does not show whether its positions give the row or the column first. "
                f"They were read {_ORDERS[column_first]}."
            )
    return placed, "" if all(pair.is_row_first for pair in given.pairs) else _ORDERS[column_first]


def from_names(maze: Maze, named: Ends, request: Request) -> tuple[Maze, str]:
    """Ends that are marked in the maze stand. The named ones give whichever kind is not marked."""
    if not named.pairs:
        return maze, ""
    unmarked = Ends(named.start if maze.start is None else None, () if maze.goals else named.goals)
    if unmarked != named and not any(
        fits(maze, named, order) and _placed(maze, named, order) == _placed(maze, unmarked, order)
        for order in (False, True)
    ):
        request.notes.append("The text names other ends than the maze marks. The marked ones were taken.")
    return from_numbers(maze, unmarked, request)


def border_gaps(maze: Maze, sides: Iterable[bytes]) -> list[int]:
    """The cells at the first few gaps, given a 0 for each gap along the top, left, right and bottom."""
    corners = 0, 0, maze.cols - 1, maze.size - maze.cols
    steps = 1, maze.cols, maze.cols, 1
    top, left, right, bottom = (
        [corner + step * at for at in islice(find_all(side, b"\0"), 4)]
        for side, corner, step in zip(sides, corners, steps, strict=True)
    )
    return sorted(top + left) + sorted(right + bottom)  # Mazes are entered from the top or the left.


def from_gaps(maze: Maze, gaps: list[int], request: Request) -> Maze:
    """Take the missing ends from the border, if it has just as many unmarked gaps."""
    gaps = [gap for gap in dict.fromkeys(gaps) if gap != maze.start and gap not in maze.goals]
    if maze.has_ends or len(gaps) != (maze.start is None) + (not maze.goals):
        return maze
    which = "two gaps in the border were" if len(gaps) == 2 else "gap in the border was"
    return assume(maze, gaps[0], gaps[-1:], f"the {which} used", request)


def from_corners(maze: Maze, request: Request) -> Maze:
    if maze.is_solid(0) or maze.is_solid(maze.size - 1):
        return maze
    return assume(
        maze, 0, [maze.size - 1], "opposite corners were taken, as is usual in this format", request
    )


def centre(maze: Maze) -> list[int]:
    """The middle 1, 2 or 4 cells."""
    rows, cols = (range((count - 1) // 2, count // 2 + 1) for count in (maze.rows, maze.cols))
    return [maze.index(row, col) for row in rows for col in cols]


def as_micromouse(maze: Maze, request: Request) -> Maze:
    reason = "the micromouse rule was used, from the bottom left to the centre"
    return assume(maze, maze.size - maze.cols, centre(maze), reason, request)


def assume(maze: Maze, start: int, goals: list[int], reason: str, request: Request) -> Maze:
    """Fill in whichever ends are missing, and say so."""
    taken = {}
    if maze.start is None:
        taken["start"] = f"the start is {describe(maze.position(start))}"
    if not maze.goals:
        place = describe(maze.position(goals[0]))
        taken["goal"] = f"the goal is {place}" if len(goals) == 1 else f"there are {len(goals)} goals"
    if not taken:
        return maze
    request.notes.append(f"No {' or '.join(taken)} is marked, so {reason}: {', and '.join(taken.values())}.")
    return maze.with_open_ends(start if maze.start is None else maze.start, maze.goals or goals)
