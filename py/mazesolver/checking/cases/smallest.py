"""The smallest maze on which a solver fails: try tiny mazes, then cut down the best one found.

It is the same for a function in the page and for a program under `grade`. Both supply `fails`.
"""

import random
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from time import perf_counter

from ...maze import BOTTOM_WALL, RIGHT_WALL, Maze, MazeError
from ...shapes import SHAPES, ShapeName, grid_of

_TINY_SIZES = [(2, 3), (3, 2), (3, 3), (3, 4), (4, 3)]
_TRIES_A_SIZE = 12
_WALLED = 0.3


def smallest_failing(
    maze: Maze, fails: Callable[[Maze], bool], seconds: float, fit: Callable[[Maze], Maze] = lambda maze: maze
) -> Maze:
    """`fails(maze)` is known, and holds of the result too. No try begins after `seconds`.

    `fit` turns a maze into one that the solver can be given, or raises MazeError.
    """
    began, tried = perf_counter(), {maze}

    def first_failing(candidates: Iterator[Maze], share: float) -> Maze | None:
        for drawn in candidates:
            if perf_counter() - began > share * seconds:
                break
            try:
                candidate = fit(drawn)
            except MazeError:
                continue
            if candidate != drawn and _bulk(candidate) >= _bulk(maze):  # Fitting undid the cut.
                continue
            if candidate not in tried:
                tried.add(candidate)
                if fails(candidate):
                    return candidate
        return None

    maze = first_failing((tiny for tiny in _tiny_mazes(maze) if tiny.size < maze.size), share=0.4) or maze
    while maze.grid.is_square and (simpler := first_failing(_simpler(maze), share=1)):
        maze = simpler
    return maze


def _bulk(maze: Maze) -> tuple[int, int]:
    return maze.size, sum(maze.cells)


def _tiny_mazes(like: Maze) -> Iterator[Maze]:
    """Plain ones first, which are easiest to follow. They have loops, dead ends and cells cut off."""
    draw = random.Random(0).random
    shapes: dict[ShapeName, None] = {"square": None, like.shape: None}
    for shape, (rows, cols), _ in product(shapes, _TINY_SIZES, range(_TRIES_A_SIZE)):
        size = grid_of(shape, rows, cols).size
        start, goal = sorted(range(size), key=lambda _: draw())[:2]
        if like.style == "walls":
            bits = [1 << at for at in range(SHAPES[shape].every_wall.bit_length())]
            cells = [sum(bit for bit in bits if draw() < _WALLED) for _ in range(size)]
        else:
            cells = [draw() < _WALLED and cell not in (start, goal) for cell in range(size)]
        yield Maze(rows, cols, like.style, bytes(cells), start, (goal,), shape)


def _simpler(maze: Maze) -> Iterator[Maze]:
    """Without a band of rows or columns, widest first; then without a goal, or a wall."""
    rows, cols = range(maze.rows), range(maze.cols)
    width = max(maze.rows, maze.cols)
    while width := width // 2:
        for first in range(0, max(maze.rows, maze.cols), width):
            if first < maze.rows:
                yield from _keeping(maze, [*rows[:first], *rows[first + width :]], [*cols])
            if first < maze.cols:
                yield from _keeping(maze, [*rows], [*cols[:first], *cols[first + width :]])
    if not maze.is_plain:
        yield replace(maze, ground=None, diagonal=False)
    for goal in maze.goals if len(maze.goals) > 1 else ():
        yield replace(maze, goals=tuple(other for other in maze.goals if other != goal))
    for cell, bit in product(range(maze.size), (RIGHT_WALL, BOTTOM_WALL)):
        if (walls := maze.cells[cell]) & bit:
            yield replace(maze, cells=maze.cells[:cell] + bytes([walls ^ bit]) + maze.cells[cell + 1 :])


def _keeping(maze: Maze, rows: list[int], cols: list[int]) -> Iterator[Maze]:
    """Only these rows and columns, if they make a maze. An end that is cut out moves to the next cell."""

    def kept(layer: bytes) -> bytes:
        return bytes([layer[row * maze.cols + col] for row in rows for col in cols])

    def moved(cell: int) -> int:
        row, col = maze.position(cell)
        return bisect_left(rows, row, hi=len(rows) - 1) * len(cols) + bisect_left(cols, col, hi=len(cols) - 1)

    if rows and cols and maze.start is not None:
        start, goals = moved(maze.start), tuple(dict.fromkeys(map(moved, maze.goals)))
        # A start on the goal is a puzzle of its own, and would hide the fault in hand.
        if start not in goals or maze.start in maze.goals:
            with suppress(MazeError):
                cells, ground = kept(maze.cells), maze.ground and kept(maze.ground)
                yield replace(
                    maze, rows=len(rows), cols=len(cols), cells=cells, start=start, goals=goals, ground=ground
                )
