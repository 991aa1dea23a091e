"""A set of test mazes that is built to catch the usual mistakes, in a course's format."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from ...formats.writing.rows import field_names
from ...generators import GeneratorName, generate
from ...maze import BOTTOM_WALL, RIGHT_WALL, SOLID, Maze, MazeError, Style
from ...reshape import blank, to_blocks
from ...solvers import solve
from ...solvers.flood import Flood
from ..paths.orders import ORDERS, orders_for_path
from .house_style import HouseStyle

_MOST_DRAWS, _MOST_REFUSALS = 100, 20


class Case(NamedTuple):
    name: str
    purpose: str
    maze: Maze


class _Kind(NamedTuple):
    name: str
    purpose: str
    make: Callable[[], Maze]
    holds: Callable[[Maze], bool] = lambda maze: True
    """What must be true of the maze, both as it is drawn and once it is fitted to a course's style."""
    about_ends: str = ""
    """The rest of the purpose, which is true only if the ends stay where they were drawn."""

    def case(self, number: int, maze: Maze, has_moved_ends: bool = False) -> Case:
        purpose = f"{self.purpose}{'' if has_moved_ends else self.about_ends}."
        return Case(f"{number:02}-{self.name}", purpose, maze)


def assignment(style: Style, seed: str) -> list[Case]:
    """Simplest first. A maze that must have some property is drawn again until it does."""
    return [
        kind.case(at, _until(kind.make, kind.holds)) for at, kind in enumerate(_kinds(_Draw(style, seed)), 1)
    ]


def assignment_like(house: HouseStyle, seed: str) -> tuple[list[Case], dict[str, str]]:
    """The cases that a course's own style can hold; and, by name, why each of the others is left out."""
    style: Style = "blocks" if house.dialect.cells == "blocks" else "walls"
    draw = _Draw(style, seed, is_square="side" in field_names(house.dialect))
    cases, left_out = [], {}
    for at, kind in enumerate(_kinds(draw), 1):
        try:
            cases.append(kind.case(at, _fitted(kind, house), house.moves_ends))
        except MazeError as error:
            left_out[f"{at:02}-{kind.name}"] = str(error)
    return cases, left_out


def _fitted(kind: _Kind, house: HouseStyle) -> Maze:
    """Moving the ends can solve an unsolvable maze, or spoil what it tests. Then another is drawn."""
    refusals = 0
    for _ in range(_MOST_DRAWS):
        drawn = _until(kind.make, kind.holds)
        try:
            maze = house.fit(drawn)
        except MazeError:
            refusals += 1
            if refusals == _MOST_REFUSALS:
                raise
            continue
        if solve(maze).solved == solve(drawn).solved and kind.holds(maze):
            return maze
    raise MazeError("With the sample's ends, it would not test what it is for.")


def _until(make: Callable[[], Maze], is_fit: Callable[[Maze], bool]) -> Maze:
    return next(filter(is_fit, (make() for _ in count())))


def _kinds(draw: "_Draw") -> list[_Kind]:
    far = draw.number(5, 9)
    inside = ", with the ends away from the corners"
    return [
        _Kind(
            "one-row",
            "A single row",
            lambda: draw.line(1, far + draw.number(1, 3)),
            about_ends=", from right to left",
        ),
        _Kind("one-column", "A single column", lambda: draw.line(far, 1), about_ends=", upwards"),
        _Kind("start-is-finish", "The path is one cell", draw.start_on_goal),
        _Kind("wide", "Wider than tall", lambda: draw.winding(4, 9), about_ends=inside),
        _Kind("tall", "Taller than wide", lambda: draw.winding(9, 4), about_ends=inside),
        _Kind(
            "nearly-square",
            "Nearly square, where swapped positions may raise no error",
            lambda: draw.winding(6, 7),
        ),
        _Kind("dead-ends", "Every neighbour order has to back out of a dead end", draw.tree, _backtracks),
        _Kind("loops", "Loops, and no neighbour order finds a shortest path", draw.loopy, _goes_round),
        _Kind("open-room", "No inner walls", draw.room, about_ends=", and the ends on the edge"),
        _Kind(
            "edges",
            "Open to the border, which the path must follow and not cross",
            lambda: draw.barrier(gap=True),
        ),
        _Kind("cut-in-two", "No solution, unless a path leaves the maze", lambda: draw.barrier(gap=False)),
        _Kind("walled-in", "No solution: the start has no way out", draw.walled_in),
        _Kind("cut-off", "No solution, and loops to go round for ever", draw.cut_off, _has_loop),
        _Kind("two-digits", "Sizes and positions of two digits", lambda: _until(draw.large, _has_two_digits)),
        _Kind("long-path", "A path of a hundred moves or more", draw.long, _is_long),
    ]


class _Draw:
    def __init__(self, style: Style, seed: str, is_square: bool = False) -> None:
        self.style, self._is_square = style, is_square
        self._random = random.Random(seed.encode(errors="surrogatepass")).random

    def number(self, least: int, most: int) -> int:
        return least + int(self._random() * (most - least + 1))

    def _size(self, rows: int, cols: int) -> tuple[int, int]:
        """For the mazes whose point is not their shape."""
        return (cols, cols) if self._is_square else (rows, cols)

    def _styled(self, maze: Maze) -> Maze:
        return to_blocks(maze) if self.style == "blocks" else maze

    def _carved(self, rows: int, cols: int, algorithm: GeneratorName = "kruskal", loops: float = 0) -> Maze:
        maze = generate(rows, cols, algorithm, seed=self.number(0, 2**32), loops=loops)
        return self._styled(maze.with_ends(self.number(0, maze.size - 1), [self.number(0, maze.size - 1)]))

    def line(self, rows: int, cols: int) -> Maze:
        return blank(rows, cols, self.style).with_ends(rows * cols - 1, [self.number(0, 1)])

    def start_on_goal(self) -> Maze:
        maze = self._carved(*self._size(3, 4))
        return maze.with_ends(maze.goals[0])

    def winding(self, rows: int, cols: int) -> Maze:
        return _until(lambda: self._carved(rows, cols), _winds)

    def tree(self) -> Maze:
        return self._carved(*self._size(7, 8), "prim")

    def loopy(self) -> Maze:
        return self._carved(*self._size(7, 9), loops=1)

    def room(self) -> Maze:
        rows, cols = self._size(self.number(4, 5), self.number(6, 8))
        ends = (rows - 1, self.number(1, cols - 2)), [(self.number(0, rows - 2), 0)]
        return blank(rows, cols, self.style).with_ends(*ends)

    def barrier(self, gap: bool) -> Maze:
        """A wall from edge to edge: upright with a gap at the bottom, or level and whole."""
        rows, cols = self._size(self.number(5, 6), self.number(7, 9))
        cells = bytearray(rows * cols)
        if gap:
            cells[3:-cols:cols] = [RIGHT_WALL if self.style == "walls" else SOLID] * (rows - 1)
        else:
            cells[2 * cols : 3 * cols] = [BOTTOM_WALL if self.style == "walls" else SOLID] * cols
        goal = (0, cols - 1) if gap else (rows - 1, self.number(1, cols - 2))
        return Maze(rows, cols, self.style, bytes(cells)).with_ends((self.number(0, 1), 0), [goal])

    def walled_in(self) -> Maze:
        maze = blank(*self._size(4, 5))
        start, cells = maze.index(self.number(1, 2), self.number(1, 3)), bytearray(maze.cells)
        for neighbour in maze.grid.neighbours(start):
            owner, bit = maze.grid.wall(start, neighbour)
            cells[owner] |= bit
        return self._styled(replace(maze, cells=bytes(cells), start=start))

    def cut_off(self) -> Maze:
        rows, cols = self._size(6, 8)
        return self._styled(generate(rows, cols, seed=self.number(0, 2**32), loops=1, unsolvable=True))

    def large(self) -> Maze:
        return self._carved(*self._size(self.number(13, 15), self.number(16, 19)), loops=0.2)

    def long(self) -> Maze:
        # At most 449 open blocks, so that a recursive solver stays inside Python's usual 1,000 calls.
        rows, cols = (15, 15) if self._is_square else (14, 16)
        return self._carved(rows, cols, "backtracker")


def _ends(maze: Maze) -> Iterator[tuple[int, int]]:
    return map(maze.position, (maze.start or 0, *maze.goals))


def _winds(maze: Maze) -> bool:
    """The path goes all four ways, between ends that are in no corner and change when swapped."""
    path, inset = solve(maze).cells, int(maze.style == "blocks")
    corners = {(row, col) for row in (inset, maze.rows - 1 - inset) for col in (inset, maze.cols - 1 - inset)}
    ends_tell = all(row != col and (row, col) not in corners for row, col in _ends(maze))
    return ends_tell and len(set(map(int.__sub__, path[1:], path))) == 4


def _backtracks(maze: Maze) -> bool:
    moves = solve(maze).moves or 0
    return all(solve(maze, "stack", order).visited > moves + 1 for order in ORDERS)


def _goes_round(maze: Maze) -> bool:
    best = solve(maze)
    if orders_for_path(maze, best.cells):  # A quick refusal.
        return False
    return all(solve(maze, "stack", order).moves != best.moves for order in ORDERS)


def _has_loop(maze: Maze) -> bool:
    reached, offsets = Flood(maze).spread([maze.start or 0]), maze.offsets()
    return sum(len(offsets[maze.exits[cell]]) for cell in reached) >= 2 * len(reached)


def _has_two_digits(maze: Maze) -> bool:
    start, goal = _ends(maze)
    return start[0] >= 10 > start[1] and goal[1] >= 10 > goal[0]


def _is_long(maze: Maze) -> bool:
    return (solve(maze).moves or 0) >= 100
