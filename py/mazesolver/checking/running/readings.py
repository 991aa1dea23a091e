"""The mazes that a file may hold, when it leaves its walls or its ends open.

The program reads the file for itself, so its answer can show which was meant. The ends are never taken from
the answer, or a path that stops short would pass.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, islice, pairwise, permutations
from typing import Any, NamedTuple

from ... import formats
from ...formats.reading import Reading
from ...maze import Maze, MazeError, Position

Options = Mapping[str, Any]

_MOST_READINGS, _MOST_OPENINGS, _MOST_NAMED = 12, 4, 6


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
    # Any path fits a maze of costs, which has no walls.
    readings = sorted(_readings(data, options), key=lambda each: each[0].format == "costs")
    for reading, settling in readings:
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
            answers.append({"legend": dict.fromkeys(asked.unknown, "floor")})
        except MazeError:
            continue
        if not marks_ends(reading):
            lone = [symbol for symbol, count, *_ in reading.legend() if count == 1]
            answers += [{"legend": {start: "start", goal: "goal"}} for start, goal in permutations(lone, 2)]
        for answer in answers:
            legend = {**each.get("legend", {}), **answer.get("legend", {})}
            if (further := {**each, **answer, "legend": legend}) not in waiting:
                waiting.append(further)


def _likely_ends(maze: Maze, named: Sequence[Position]) -> Iterator[tuple[Position, Position]]:
    for start, goal in pairwise(named):
        if start != goal:
            yield start, goal
            yield (start[1], start[0]), (goal[1], goal[0])
    top, left, bottom, right = 0, 0, maze.rows - 1, maze.cols - 1
    border = {(row, col) for row in (top, bottom) for col in range(maze.cols)}
    border |= {(row, col) for row in range(maze.rows) for col in (left, right)}
    openings = [(row, col) for row, col in sorted(border) if not maze.is_solid(row * maze.cols + col)]
    if not openings:
        top, left, bottom, right = 1, 1, bottom - 1, right - 1
    yield (top, left), (bottom, right)
    yield (bottom, left), (top, right)
    if len(openings) <= _MOST_OPENINGS:
        yield from combinations(openings, 2)
