"""The start and the goals: from marks or numbers, or, where a file has none, from gaps and conventions."""

from collections.abc import Iterable
from itertools import islice

from ...lanes import find_all
from ...maze import Maze, MazeError, Position, describe
from ..cells.table import Table
from ..finding.named_ends import Ends, Pair
from ..reading import Ask, Choice, Doubt, Request
from ..text import Text
from ..text.raster import Raster

CONTEST_SIZES = (16, 16), (32, 32)
_ORDERS = {False: "row first", True: "column first"}
_ORDER_UNKNOWN = "The file does not show whether its positions give the row or the column first."


def only_start(body: Text, places: Iterable[Position]) -> Position | None:
    found = sorted(islice(places, 2))
    if len(found) > 1:
        first = f"on line {body.line(found[0][0])}" if body.locate else f"at {describe(found[0])}"
        raise body.fault(f"This is a second start; the first is {first}. Remove one.", *found[1])
    return found[0] if found else None


def placed(maze: Maze, given: Ends, column_first: bool) -> Maze:
    def cell(name: str, pair: Pair) -> int:
        place = pair.position(column_first)
        how = " as read column first" if column_first and not pair.is_row_first else ""
        return maze.end_at(name + how, place, pair.first.line)

    start = cell("start", given.start) if given.start else maze.start
    return maze.with_open_ends(start, [cell("goal", goal) for goal in given.goals] or maze.goals)


def fits(maze: Maze, given: Ends, column_first: bool) -> bool:
    """Whether the ends, read in this order, are open cells."""
    try:
        placed(maze, given, column_first)
    except MazeError:
        return False
    return True


def order_in_words(given: Ends, column_first: bool | None) -> str:
    is_named = all(pair.is_row_first for pair in given.pairs)
    return "" if column_first is None or is_named else _ORDERS[column_first]


def in_order(maze: Maze, given: Ends, request: Request, column_first: bool) -> tuple[Maze, bool]:
    """For a format that has a usual order of pairs. The other is offered where it names other open cells."""
    column_first ^= bool(request.swap)
    taken = placed(maze, given, column_first)
    if fits(maze, given, not column_first) and placed(maze, given, not column_first) != taken:
        request.alternatives["swap"] = f"Read {_ORDERS[not column_first]}"
        if request.swap is None and request.needs_ends:
            request.notes.append(f"{_ORDER_UNKNOWN} They were read {_ORDERS[column_first]}.")
    return taken, column_first


def _order_of_size(table: Table) -> bool | None:
    """Whether the size has its columns first, if it shows that and the ends follow it."""
    size = table.size
    if not size or not table.given_ends.are_bare or size.rows.value == size.cols.value:
        return None
    return size.is_column_first


def _orders(table: Table) -> list[bool]:
    """Whether the column comes first, likeliest first. Digits under three pairs usually come with x, y."""
    usual = _order_of_size(table)
    if usual is None:
        usual = table.sheet.frame.has_three_pairs and table.codes.keys() <= {*"0123"}
    return [usual, not usual]


def symbols_under(table: Table) -> list[str | None]:
    """For each way to read the numbered ends that keeps them inside, the one symbol they stand on, if any."""
    given = table.given_ends
    is_counting_open = table.from_one is None and not given.first and table.sheet.option
    countings = [given, given.counted_from_one()] if is_counting_open else [given]
    under = [
        {table.at(*pair.position(order)) for pair in ends.pairs}
        for ends in countings
        for order in _orders(table)
    ]
    return [
        symbols.pop() if len(symbols) == 1 else None for symbols in under if symbols and None not in symbols
    ]


def from_numbers(maze: Maze, table: Table, request: Request) -> tuple[Maze, bool | None]:
    """The maze with the ends that numbers give, and whether they are column first. None if they go unused.

    Ends that are marked in the maze stand, and the numbers give whichever kind is not.
    """
    if not request.needs_ends:
        return maze, None
    given = table.given_ends
    if given.are_bare and not given.start:
        given = _lone_position(maze, given.goals[0], request)
    wanted = Ends(given.start if maze.start is None else None, () if maze.goals else given.goals)
    orders = _orders(table)
    if len(wanted.pairs) < len(given.pairs):  # The marks show the order.
        orders = [
            order
            for order in orders
            if fits(maze, given, order) and placed(maze, given, order) == placed(maze, wanted, order)
        ]
        if not orders:
            request.notes.append("The text gives other ends than the maze marks. The marked ones were taken.")
            return maze, None
    if not wanted.pairs:
        return maze, orders[0] if given.pairs else None
    fitting = [order for order in orders if fits(maze, wanted, order)]
    _doubt_the_counting(maze, wanted, bool(fitting), table, request)
    if not fitting:
        _leave_out(maze, wanted, table, request)
        return maze, None
    _doubt_the_order(maze, wanted, fitting, table, request)
    return in_order(maze, wanted, request, fitting[0])


def _lone_position(maze: Maze, pair: Pair, request: Request) -> Ends:
    """It is the end that is marked in the same place, or else the one that is missing."""
    places = pair.position(False), pair.position(True)
    if maze.start is not None and maze.position(maze.start) in places:
        return Ends(pair)
    if maze.has_ends or any(maze.position(goal) in places for goal in maze.goals):
        return Ends(None, [pair])
    role = "start" if maze.goals else "goal"
    request.notes.append(f"The one position, on line {pair.first.line}, was taken as the {role}.")
    return Ends(pair) if maze.goals else Ends(None, [pair])


def _leave_out(maze: Maze, given: Ends, table: Table, request: Request) -> None:
    """For ends that are not open cells. After a size they are a fault. Elsewhere they may be anything."""
    try:
        placed(maze, given, _orders(table)[0])
    except MazeError as fault:
        if table.sheet.is_in_program or request.lines or (table.given_ends.are_bare and not table.size):
            request.notes.append("The ends that the text gives are not open cells, so they were left out.")
        elif not table.sheet.rows:
            raise
        else:
            without = Choice("Open it without these ends", {"lines": table.sheet.option})
            request.doubts.append(Doubt(fault.cause, Ask.ALWAYS, without, line=fault.line))


def _doubt_the_counting(maze: Maze, given: Ends, is_fitting: bool, table: Table, request: Request) -> None:
    """The table counts from 1 by itself only if an end would else lie outside."""
    if table.from_one is not None:
        return
    if table.given_ends.first:
        request.notes.append("The ends lie inside the maze only if they count from 1, so they were read so.")
        return
    from_one = given.counted_from_one()
    if not fits(maze, from_one, False) and not fits(maze, from_one, True):
        return
    is_array = not table.sheet.option  # In a program or in JSON, which index from 0.
    when = Ask.IF_ONLY_THE_OTHER_SOLVES if is_fitting and is_array else Ask.ALWAYS
    zero, one = (Choice(f"They count from {first}", {"from_one": bool(first)}) for first in (0, 1))
    words = "The file does not show whether its positions count from 0 or from 1."
    request.doubts.append(Doubt(words, when, zero if is_fitting else None, one, given.pairs[0].first.line))


def _places(given: Ends, column_first: bool) -> set[Position]:
    return {pair.position(column_first) for pair in given.pairs}


def ask_the_order(given: Ends, column_first: bool, when: Ask, request: Request) -> None:
    """Unless the other order names the same two cells."""
    if request.swap is None and request.needs_ends and _places(given, False) != _places(given, True):
        ours = Choice(_ORDERS[column_first].capitalize(), {"swap": False})
        theirs = Choice(_ORDERS[not column_first].capitalize(), {"swap": True})
        request.doubts.append(Doubt(_ORDER_UNKNOWN, when, ours, theirs, given.pairs[0].first.line))


def _doubt_the_order(maze: Maze, given: Ends, fitting: list[bool], table: Table, request: Request) -> None:
    if request.swap is not None:
        return
    order, by_size = fitting[0], _order_of_size(table)
    if len(fitting) == 1:
        is_other_inside = all(maze.contains(*place) for place in _places(given, not order))
        if by_size == (not order) and is_other_inside:
            words = f"Read {_ORDERS[not order]}, as the size is, an end is on a wall."
            other = Choice(f"The ends are {_ORDERS[order]}", {"swap": False})
            request.doubts.append(Doubt(words, Ask.ALWAYS, other, line=given.pairs[0].first.line))
        elif order:
            request.notes.append("The ends are on open floor only if read column first, so they were.")
    elif by_size is not False:
        # After a width and a height, some files go on with x and y, and some with the row and the column.
        ask_the_order(given, order, Ask.ALWAYS if by_size is None else Ask.IF_THE_OTHER_DIFFERS, request)


def border_gaps(maze: Maze, sides: Iterable[bytes]) -> list[int]:
    """The cells at the first few gaps, given a 0 for each gap along the top, left, right and bottom."""
    corners = 0, 0, maze.cols - 1, maze.size - maze.cols
    steps = 1, maze.cols, maze.cols, 1
    top, left, right, bottom = (
        [corner + step * at for at in islice(find_all(side, b"\0"), 4)]
        for side, corner, step in zip(sides, corners, steps, strict=True)
    )
    return sorted(top + left) + sorted(right + bottom)  # Mazes are entered from the top or the left.


def gaps_of_blocks(maze: Maze) -> list[int]:
    return border_gaps(maze, Raster(maze.cells, maze.rows, maze.cols).sides())


def from_gaps(maze: Maze, gaps: list[int], request: Request) -> Maze:
    """Take the missing ends from the border, if it has just as many unmarked gaps."""
    gaps = [gap for gap in dict.fromkeys(gaps) if gap != maze.start and gap not in maze.goals]
    if maze.has_ends or len(gaps) != len(maze.missing_ends):
        return maze
    which = "two gaps in the border were" if len(gaps) == 2 else "gap in the border was"
    return assume(maze, gaps[0], gaps[-1:], f"the {which} used", request)


def doubt_unused_numbers(table: Table, request: Request) -> None:
    """If the file has numbers that were not understood, they may be the ends, and the gaps only a guess."""
    frame, size = table.sheet.frame, table.size[:2] if table.size else ()
    numbers = [number for line in frame.above + frame.below for number in line]
    unused = [number for number in numbers if number.value and number not in size]
    if len(unused) > 1 and not request.lines:
        words = "These numbers may give the ends, in a way that cannot be read. You can give them yourself."
        gaps = Choice("Take the gaps in the border", {"lines": table.sheet.option})
        request.doubts.append(Doubt(words, Ask.ALWAYS, gaps, line=unused[0].line))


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
    if not taken or not request.needs_ends:
        return maze
    request.notes.append(f"No {' or '.join(taken)} is marked, so {reason}: {', and '.join(taken.values())}.")
    return maze.with_open_ends(start if maze.start is None else maze.start, maze.goals or goals)
