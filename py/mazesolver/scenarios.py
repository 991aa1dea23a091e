"""Moving AI scenario files: routes on one map, each with its published length.

A line holds a bucket, the map's name, width and height, x and y of the start and the goal, and the length.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from math import isfinite
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from . import formats, progress
from .maze import MAX_BYTES, Maze, MazeError, Position, counted
from .solvers import SolverName, solve

_FIELDS = "bucket, map, width, height, start x, start y, goal x, goal y and length"
_MAP = re.compile(
    r"(?P<header>(?i:(?:(?:height|width)[ \t]++\d++\s++){2}map)[ \t]*+\n)(?P<rows>[\s.GS@OTW]*+)"
)
_WATER_FOR_LAND = str.maketrans("W.GS", ".@@@")

# Published lengths have as few as two decimals, or as few as six figures.
_ABSOLUTE_ERROR, _RELATIVE_ERROR = 0.00501, 1e-5


class Scenario(NamedTuple):
    line: int
    bucket: int
    map_name: str
    size: Position
    start: Position
    """The row and the column, as everywhere else: y and then x."""
    goal: Position
    published: float | None
    """None if there is said to be no path, which files write as 0."""

    def is_matched_by(self, length: float | None) -> bool:
        if length is None or self.published is None:
            return length == self.published
        return abs(length - self.published) <= _ABSOLUTE_ERROR + _RELATIVE_ERROR * length


class Trial(NamedTuple):
    scenario: Scenario
    length: float | None
    visited: int
    seconds: float

    @property
    def matches(self) -> bool:
        return self.scenario.is_matched_by(self.length)

    def record(self) -> dict[str, Any]:
        """Plain data, with the ends as the file has them: x and then y."""
        line, bucket, _, _, start, goal, published = self.scenario
        given = {"line": line, "bucket": bucket, "start": start[::-1], "goal": goal[::-1]}
        found = {name: getattr(self, name) for name in ("length", "matches", "visited", "seconds")}
        return given | {"published": published} | found


def read_scenarios(data: bytes | str) -> list[Scenario]:
    if len(data) > MAX_BYTES:
        raise MazeError(f"This file is past the limit of {MAX_BYTES // 10**6} MB. Use fewer scenarios.")
    text = formats.decode(data)
    if text.lstrip().lower().startswith("type "):
        raise MazeError("This is a map, where the scenarios should be. Give the .map first, then the .scen.")
    scenarios: list[Scenario] = []
    number, at = 1, 0
    for line in re.finditer(r"\S.*", text):
        number, at = number + text.count("\n", at, line.start()), line.start()
        if scenarios or not line[0].lower().startswith("version"):
            scenarios.append(_scenario(number, line[0]))
    if not scenarios:
        raise MazeError(f"There are no scenarios in this file. Each is a line of {_FIELDS}.")
    return scenarios


def _scenario(number: int, line: str) -> Scenario:
    try:
        head, *places, length = line.rsplit(maxsplit=7)  # The map's name may hold blanks.
        bucket, name = head.split(maxsplit=1)
        width, height, x, y, goal_x, goal_y = map(int, places)
        if isfinite(published := float(length)) and published >= 0:
            start, goal = (y, x), (goal_y, goal_x)
            expected = published if published or start == goal else None
            name = PureWindowsPath(name).name
            return Scenario(number, int(bucket), name, (height, width), start, goal, expected)
    except ValueError:
        pass
    raise MazeError(
        f"This is not a scenario. Give {_FIELDS}, parted by tabs or blanks, with a point for decimals.",
        number,
    )


def read_map(data: bytes | str) -> list[Maze]:
    """The land and, if there is any, the water. As in the benchmarks' own code, no move joins the two."""
    reading = formats.load(data)
    layers = [reading.maze]
    if reading.format == "movingai" and (parts := _MAP.search(formats.decode(data))) and "W" in parts["rows"]:
        layers.append(formats.read(parts["header"] + parts["rows"].translate(_WATER_FOR_LAND), "movingai"))
    return [replace(layer, diagonal=True) for layer in layers]


class Benchmark:
    """A map and the scenarios that are known to fit it."""

    def __init__(self, layers: Sequence[Maze], scenarios: Sequence[Scenario], map_name: str = "") -> None:
        self._layers, self.scenarios, self.map_name = layers, scenarios, PureWindowsPath(map_name).name
        for scenario in scenarios:
            self._check(scenario)

    def _check(self, scenario: Scenario) -> None:
        maze, (rows, cols) = self._layers[0], scenario.size
        if (rows, cols) != (maze.rows, maze.cols):
            fault = f"it is {cols} wide and {rows} high, and this one is {maze.cols} by {maze.rows}"
            raise _for_another_map(scenario, fault)
        for name, (row, col) in (("start", scenario.start), ("goal", scenario.goal)):
            if not maze.contains(row, col):
                raise MazeError(f"The {name} (x {col}, y {row}) is outside the map.", scenario.line)
            if all(layer.is_solid(maze.index(row, col)) for layer in self._layers):
                raise _for_another_map(scenario, f"its {name} (x {col}, y {row}) is on a wall of this one")

    def maze_of(self, scenario: Scenario) -> Maze:
        """The land or the water, whichever the start is on. If the goal is on the other, it has no goal."""
        start, goal = (self._layers[0].index(*end) for end in (scenario.start, scenario.goal))
        layer = next(layer for layer in self._layers if not layer.is_solid(start))
        return layer.with_open_ends(start, [] if layer.is_solid(goal) else [goal])

    def run(self, solver: SolverName = "shortest", **settings: Any) -> Iterator[Trial]:
        for layer in self._layers:
            _ = layer.exits  # Worked out once, and shared by every scenario's maze.
        for done, scenario in enumerate(self.scenarios):
            progress.report("Running scenarios", done, len(self.scenarios))
            run = Trial(scenario, None, 0, 0.0)
            if (maze := self.maze_of(scenario)).goals:
                with _unreported():
                    result = solve(maze, solver, **settings)
                run = Trial(scenario, result.cost, result.visited, result.seconds)
            # A map may have been renamed, so its name counts against it only where its lengths do too.
            is_doubted = not run.matches and self.map_name.lower() not in ("", scenario.map_name.lower())
            if is_doubted and not scenario.is_matched_by(solve(maze).cost if maze.goals else None):
                raise _for_another_map(scenario, f"its length is not the shortest on {self.map_name}")
            yield run


@contextmanager
def _unreported() -> Iterator[None]:
    """One search's progress would hide that of the whole file."""
    listener, progress.listener = progress.listener, None
    try:
        yield
    finally:
        progress.listener = listener


def _for_another_map(scenario: Scenario, fault: str) -> MazeError:
    return MazeError(
        f"This scenario is for another map, {scenario.map_name}: {fault}. Give that map.", scenario.line
    )


def summary(runs: Sequence[Trial]) -> str:
    matched, seconds = sum(run.matches for run in runs), sum(run.seconds for run in runs)
    return (
        f"{matched:,} of {counted(len(runs), 'scenario')} matched the published length. "
        f"{counted(sum(run.visited for run in runs), 'cell')} visited in {seconds:.2f} s."
    )
