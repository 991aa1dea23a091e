"""Two things that the maze cannot settle, for lists and drawings alike."""

from collections.abc import Sequence, Set

from ...maze import Maze, Position

_SAMPLED_CELLS = 10_000


def luck_of(maze: Maze, path: Sequence[int]) -> float:
    """The chance that a path of this length, made without a look at the walls, misses them all."""
    cells = range(0, maze.size, 1 + maze.size // _SAMPLED_CELLS)
    sides = [
        (cell, other) for cell in cells if not maze.is_solid(cell) for other in maze.grid.neighbours(cell)
    ]
    offsets = maze.offsets()
    passages = sum(other - cell in offsets[maze.exits[cell]] for cell, other in sides)
    return (passages / max(1, len(sides))) ** (len(path) - 2)


def may_be_diagonal(maze: Maze, positions: Set[Position]) -> bool:
    """Whether these cells may be the path of a program that moves diagonally.

    Such a program cuts most of its corners. One cut in a plain line of square turns is a missing cell.
    """
    if maze.style != "blocks" or any(
        not maze.contains(*at) or maze.is_solid(maze.index(*at)) for at in positions
    ):
        return False
    are_square = [
        (row + 1, col) in positions or (row, col + across) in positions
        for row, col in positions
        for across in (-1, 1)
        if (row + 1, col + across) in positions
    ]
    cuts = are_square.count(False)
    sides = ({(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)} for row, col in positions)
    has_fork = any(len(beside & positions) > 2 for beside in sides)
    return cuts > 1 or (cuts == 1 and (maze.diagonal or has_fork or not any(are_square)))
