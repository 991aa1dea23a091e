"""The one place that decides between readings.

A reader gives the likeliest reading, and for each doubt the options that would give another. Here the file
is read with those options too, and the answers are compared. So a question offers just what was tried.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from math import inf

from ..maze import MazeError
from ..solvers import Result, solve
from .questions import Question
from .reading import Ask, Doubt, Reading, Request

Reader = Callable[[Request], Reading]
Answer = float | None
"""The cost of the best route: infinite if there is no route, and None if there is nothing to solve."""


def choose(read: Reader, request: Request) -> Reading:
    """The likeliest reading, or a `Question` if the answer hangs on a doubt."""
    try:
        reading = read(request)
    except MazeError as fault:
        raise _with_way_out(fault, read, request) from None
    if open_doubts := _open_doubts(reading, read, request):
        raise Question(reading, open_doubts, request.legend)
    reading.notes.extend(doubt.note for doubt in request.doubts if doubt.note)
    return reading


def _open_doubts(reading: Reading, read: Reader, request: Request) -> list[Doubt]:
    solved = cache(lambda: _solved(reading))
    return [doubt for doubt in request.doubts if _matters(doubt, solved, read, request)]


def _matters(doubt: Doubt, solved: Callable[[], Result | None], read: Reader, request: Request) -> bool:
    def ours() -> Answer:
        return _answer(solved())

    def theirs() -> Answer:
        return _answer(_solved(_other_reading(doubt, read, request)))

    match doubt.when:
        case Ask.ALWAYS:
            return True
        case Ask.IF_THE_ROUTE_MEETS_THEM:
            route = solved()
            return not route or _meets(route, doubt.cells)
        case Ask.IF_THE_OTHER_DIFFERS:
            other = theirs()
            return other is not None and other != ours()
        case Ask.IF_ONLY_THE_OTHER_SOLVES:
            return ours() == inf and theirs() not in (None, inf)
        case Ask.IF_UNSOLVED:
            return ours() == inf
        case Ask.IF_THE_OTHER_SOLVES:
            return theirs() not in (None, inf)


def _meets(route: Result, cells: bytes) -> bool:
    """Whether a route crosses these cells, or they touch both its ends and so may be the true path."""
    maze, ends = route.maze, (route.cells[0], route.cells[-1])
    if any(cells[cell] for cell in route.cells):
        return True
    return all(any(cells[maze.index(*near)] for near in maze.neighbours(maze.position(end))) for end in ends)


def _other_reading(doubt: Doubt, read: Reader, request: Request) -> Reading | None:
    """None if the file's structure rules it out."""
    try:
        return read(replace(request, **doubt.other.options)) if doubt.other else None
    except MazeError:
        return None


def _solved(reading: Reading | None) -> Result | None:
    return solve(reading.maze) if reading and reading.maze.has_ends else None


def _answer(result: Result | None) -> Answer:
    if result is None:
        return None
    return inf if result.cost is None else round(result.cost, 6)


def _with_way_out(fault: MazeError, read: Reader, request: Request) -> MazeError:
    """A fault may come from a doubtful line or format. The other reading is offered, but never just taken."""
    for doubt in request.doubts:
        if doubt.other and (fault.line or "format" in doubt.other.options):
            other = replace(request, **doubt.other.options)
            with suppress(MazeError):
                reading = read(other)
                asked = Doubt(
                    fault.cause,
                    Ask.ALWAYS,
                    None if doubt.words else doubt.taken,
                    doubt.other,
                    fault.line,
                    fault.column,
                )
                return Question(reading, [asked, *_open_doubts(reading, read, other)], request.legend)
    return fault
