"""The mazes that a file may hold, when it leaves its walls or its ends open.

The program reads the file for itself, so its answer can show which was meant. The ends are never taken from
the answer, or a path that stops short would pass.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, pairwise, permutations
from typing import Any, NamedTuple

from ... import formats
from ...formats.reading import Reading
from ...maze import Maze, MazeError, Position

Options = Mapping[str, Any]

_MOST_READINGS, _MOST_NAMED = 12, 6


class Candidate(NamedTuple):
    maze: Maze
    options: Options
    """Those of `formats.load` that give its walls."""


def marks_ends(reading: Reading) -> bool:
    """False if there are none, or they were taken to be the corners or the gaps in the border."""
    try:
        return reading.maze.has_ends and not reading.dialect().unmarked_ends
    except MazeError:
        return True


def candidates(data: bytes, options: Options, named: Sequence[Position]) -> Iterator[Candidate]:
    """The likeliest first. `named` are the positions that the program's code or its user gives."""
    for reading, settling in _readings(data, options):
        # Any path fits a maze without walls, so such a reading is never a guess of ours.
        if settling != options and not any(reading.maze.cells):
            continue
        if reading.maze.has_ends:
            yield Candidate(reading.maze, settling)
        if not marks_ends(reading):
            for start, goal in _likely_ends(reading.maze, named[:_MOST_NAMED]):
                with suppress(MazeError):  # It is on a wall, or outside.
                    yield Candidate(reading.maze.with_ends(start, [goal]), settling)


def _readings(data: bytes, options: Options) -> Iterator[tuple[Reading, Options]]:
    """Each answer to a question may lead to another, so the list grows as it is read."""
    waiting = [options]
    for each in islice(waiting, _MOST_READINGS):
        try:
            reading, answers = formats.load(data, **each), []
            yield reading, each
        except formats.Question as asked:
            reading, answers = asked.reading, [choice.options for choice in asked.choices]
            floors = dict.fromkeys(asked.unknown, "floor")
            answers += [{"legend": floors}, *({"legend": floors | {each: "wall"}} for each in floors)]
        except MazeError:
            continue
        lone = [symbol for symbol, count, *_ in reading.legend() if count == 1]
        if len(lone) == 2 and not marks_ends(reading):
            answers += [{"legend": {start: "start", goal: "goal"}} for start, goal in permutations(lone)]
        for answer in answers:
            legend = {**each.get("legend", {}), **answer.get("legend", {})}
            if (further := {**each, **answer, "legend": legend}) not in waiting:
                waiting.append(further)


def _likely_ends(maze: Maze, named: Sequence[Position]) -> Iterator[tuple[Position, Position]]:
    """Named cells, row or column first. Then opposite corners, inside the border if that is closed."""
    for start, goal in pairwise(named):
        if max(abs(start[0] - goal[0]), abs(start[1] - goal[1])) > 1:  # (0, 1) and (1, 0) are directions.
            yield start, goal
            yield (start[1], start[0]), (goal[1], goal[0])
    top, left, bottom, right = 0, 0, maze.rows - 1, maze.cols - 1
    border = {(row, col) for row in (top, bottom) for col in range(maze.cols)}
    border |= {(row, col) for row in range(maze.rows) for col in (left, right)}
    if all(maze.is_solid(maze.index(*cell)) for cell in border):
        top, left, bottom, right = 1, 1, bottom - 1, right - 1
    yield (top, left), (bottom, right)
    yield (bottom, left), (top, right)
