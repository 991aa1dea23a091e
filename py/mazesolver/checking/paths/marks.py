"""Judge a path that is drawn: a set of marked cells, in no order."""

from collections.abc import Iterator, Set
from contextlib import suppress
from functools import cached_property
from itertools import filterfalse

from ... import progress
from ...maze import Maze, counted
from ...solvers.flood import Flood
from ...solvers.search import path_to
from ..verdict import Verdict, right, start_of, through_wall, unreadable, wrong, wrong_end
from .covering import Budget, Graph, OutOfWork, covering_path
from .orders import ORDERS

WORK = 600_000
"""Cells that the search for an order may handle, besides a few passes over the marks."""

_UNSETTLED = unreadable(
    "unsettled",
    "The marks join the start to the finish, but so many touch each other that it could not be "
    "settled whether they form one path. Print the path as (row, column) pairs instead.",
)

_Offsets = list[tuple[int, ...]]
_Choice = tuple[int, int, int]
"""A cell's exits, the step that was taken from it, and one that was passed over."""


def _makes(choices: Set[_Choice], offsets: _Offsets) -> bool:
    return all(offsets[exits].index(taken) < offsets[exits].index(passed) for exits, taken, passed in choices)


class Marks:
    """`cells` must all be on the path. Its ends need no mark."""

    def __init__(self, maze: Maze, cells: Set[int]) -> None:
        self.maze, self.start, self.goals = maze, start_of(maze), set(maze.goals)
        self.cells = {self.start, *cells}
        exits, offsets, drawn = maze.exits, maze.offsets(), self.cells | self.goals
        self.graph = {
            cell: [cell + step for step in offsets[exits[cell]] if cell + step in drawn]
            for cell in sorted(drawn)
        }

    @property
    def is_corridor(self) -> bool:
        """Whether no mark has more than two others beside it."""
        return all(len(beside) <= 2 for beside in self.graph.values())

    @property
    def reaches_goal(self) -> bool:
        return not self.goals.isdisjoint(self._parents)

    def judge(self) -> Verdict:
        if self.walks:
            return right(next(iter(self.walks.values())))
        if solid := [cell for cell in self.graph if self.maze.is_solid(cell)]:
            last, wall = min(self._contacts(solid), default=(self._tip, solid[0]), key=self._firmness)
            return through_wall(self.maze, self._way_to(last), wall)
        if not self.reaches_goal:
            return self._crossing() or self._broken()
        if strays := self._cut_off:
            if crossing := self._crossing():
                return crossing
            message = f"The mark at {self.maze.describe(strays[0])} is not joined to the path."
            others = f" In all, {counted(len(strays), 'mark')} are not." if len(strays) > 1 else ""
            return wrong("stray", message + others, strays, self._direct_path)
        try:
            path = self._cover(self.graph, Budget(WORK + 8 * len(self.graph)))
        except OutOfWork:
            return _UNSETTLED
        if path:
            return right(path)
        return _UNSETTLED if self.maze.diagonal else self._crossing() or self._branched()

    @cached_property
    def walks(self) -> dict[str, list[int]]:
        """The paths through all the marks that always take the first way on, by neighbour order.

        A path of the course algorithm is always among them, however closely it winds.
        """
        first, choices = self._walk(self.maze.offsets(ORDERS[0]))
        walks, known = dict.fromkeys(ORDERS, first), [(first, choices)]
        for done, order in enumerate(ORDERS[1:] if choices else (), 1):
            progress.report("Following the marks", done, len(ORDERS))
            offsets = self.maze.offsets(order)
            if not (alike := [walk for walk in known if _makes(walk[1], offsets)]):
                known += (alike := [self._walk(offsets)])
            walks[order] = alike[0][0]
        return {order: path for order, path in walks.items() if path}

    def _walk(self, offsets: _Offsets) -> tuple[list[int], set[_Choice]]:
        """The path, or none, and the choices on the way: any order that makes them ends alike."""
        exits, cell, choices = self.maze.exits, self.start, set[_Choice]()
        path, left = [cell], set(self.cells)
        left.remove(cell)
        while left or cell not in self.goals:
            wanted = left or self.goals - self.cells
            if not (steps := [step for step in offsets[exits[cell]] if cell + step in wanted]):
                return [], choices
            while len(steps) > 1:
                passed = steps.pop()
                choices.add((exits[cell], steps[0], passed))
                if self._is_stranded(cell + passed, left):
                    return [], choices
            path.append(cell := cell + steps[0])
            left.discard(cell)
        return path, choices

    def _is_stranded(self, cell: int, left: Set[int]) -> bool:
        """Whether a mark that a walk passes by lacks a way in or a way out for later."""
        ways = sum(other in left or other in self.goals for other in self.graph[cell])
        return ways < 2 and cell not in self.goals

    def _cover(self, graph: Graph, budget: Budget) -> list[int] | None:
        for goal in sorted(self.goals - {self.start}):
            if graph[goal]:
                kept = self.cells | {goal}
                # The search relies on the colours of a chessboard, so it makes no diagonal move.
                inner = {
                    cell: [to for to in graph[cell] if to in kept and self.maze.estimate(cell, to) == 1]
                    for cell in sorted(kept)
                }
                if path := covering_path(inner, self.maze.cols, self.start, goal, budget):
                    return path
        return None

    @cached_property
    def _parents(self) -> dict[int, int]:
        """The marks that are joined to the start, nearest first."""
        flood = Flood(self.maze, barred=filterfalse(self.graph.__contains__, range(self.maze.size)))
        joined = flood.spread([self.start])[1:]
        nearest = flood.moves.__getitem__
        return {self.start: self.start} | {cell: min(self.graph[cell], key=nearest) for cell in joined}

    @property
    def _tip(self) -> int:
        return next(reversed(self._parents))

    @property
    def _cut_off(self) -> list[int]:
        return sorted(self.cells - self._parents.keys())

    @property
    def _direct_path(self) -> list[int]:
        return self._way_to(next(cell for cell in self._parents if cell in self.goals))

    def _way_to(self, cell: int) -> list[int]:
        return path_to(cell, self._parents)

    def _is_loose(self, cell: int) -> bool:
        """Whether a path through the marks would stop here for want of a neighbour."""
        return len(self.graph[cell]) + (cell == self.start or cell in self.goals) < 2

    def _firmness(self, contact: tuple[int, int]) -> int:
        return sum(not self._is_loose(cell) for cell in contact)

    def _contacts(self, beyond: list[int]) -> Iterator[tuple[int, int]]:
        """Pairs of a mark joined to the start and one of `beyond`, that are side by side."""
        for cell in beyond:
            for other in sorted(self.maze.grid.neighbours(cell)):
                if other in self._parents:
                    yield other, cell

    def _crossing(self) -> Verdict | None:
        """The one wall, if there is one, through which a path would take in every mark."""
        loose = {cell for cell in self.cells - self.goals if self._is_loose(cell)}
        if len(loose) > 2 or self.maze.diagonal:
            return None
        budget = Budget(WORK + 8 * len(self.graph))
        with suppress(OutOfWork):
            for one, other in sorted(self._contacts(list(self.graph)), key=self._firmness):
                if loose <= {one, other} and other not in self.graph[one]:
                    bridged = {one: [*self.graph[one], other], other: [*self.graph[other], one]}
                    if path := self._cover(self.graph | bridged, budget):
                        beyond = max(path.index(one), path.index(other))
                        return through_wall(self.maze, path[:beyond], path[beyond])
        return None

    def _broken(self) -> Verdict:
        """The marks from the start reach no goal: they leave a gap or stop short."""
        maze, cut_off = self.maze, self._cut_off
        path = self._way_to(self._tip)
        if not cut_off:
            return wrong_end(maze, path)
        resumed = min(cut_off, key=lambda cell: (not self._is_loose(cell), maze.estimate(path[-1], cell)))
        message = f"The path has a gap between {maze.describe(path[-1])} and {maze.describe(resumed)}."
        return wrong("gap", message, [path[-1], resumed], path)

    def _branched(self) -> Verdict:
        path = self._direct_path
        on_path = set(path)
        extra = [cell for cell in self._parents if cell in self.cells and cell not in on_path]
        # A dead end is a sure fault, where other extra marks may only be a longer way round.
        dead_end = next(filter(self._is_loose, extra), None)
        if dead_end is not None:
            *way, _ = self._way_to(dead_end)
            extra = [dead_end]
            while way[-1] not in on_path and len(self.graph[way[-1]]) == 2:
                extra.append(way.pop())
            message = (
                f"The marks branch at {self.maze.describe(way[-1])}, and the branch ends at "
                f"{self.maze.describe(dead_end)}. Remove a cell's mark when you back out of it."
            )
            return wrong("branch", message, extra, path)
        fork = self._parents[extra[0]] if extra else path[-1]
        message = f"The marks branch at {self.maze.describe(fork)}: no single path passes through them all."
        return wrong("branch", message, extra or [fork], path)
