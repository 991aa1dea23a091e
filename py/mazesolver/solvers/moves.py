"""The moves out of a cell, as tables to be indexed by `maze.exits[cell]`."""

from ..maze import DIAGONAL, Maze

ROUNDED_ROOT_2 = round(DIAGONAL * 2**32) / 2**32
"""Rounded so that sums are exact. Equal routes then tie, whatever the order of their moves."""


def directions(maze: Maze) -> list[dict[int, int]]:
    """Each open step and its direction: sides clockwise from 0, and then a square's diagonals from 4."""
    return [{step: way for way, step in enumerate(steps) if step} for steps in maze.numbered_exits[1]]


def lengths(maze: Maze) -> list[list[tuple[int, float]]]:
    """Each open step and its length."""
    return [
        [(step, ROUNDED_ROOT_2 if maze.diagonal and way >= 4 else 1.0) for step, way in ways.items()]
        for ways in directions(maze)
    ]


def headings(maze: Maze) -> list[dict[int, int]]:
    """Each open step and its heading. A path turns where its heading changes."""
    return maze.grid.headings(directions(maze), maze.exits)
