"""Which sides of a thin-wall maze are drawn, and where its outline is left open for the ends."""

from typing import NamedTuple

from .. import lanes
from ..maze import Maze
from ..shapes import Point, Side


class Opening(NamedTuple):
    cell: int
    way: int
    """The direction, as the grid numbers them."""
    middle: Point
    outward: complex
    """Of length 1."""
    is_entrance: bool


def closed_sides(maze: Maze) -> bytes:
    """For each cell of the maze, a bit for each direction in which it has neither a passage nor a door."""
    floor = lanes.pack(maze.floor) * 255
    closed = bytearray(lanes.unpack(floor & ~lanes.pack(maze.exit_bits), maze.size))
    for door in doors(maze):
        closed[door.cell] &= ~(1 << door.way)
    return bytes(closed)


def doors(maze: Maze) -> list[Opening]:
    """A gap for each end that touches the outside. A hole within the maze is not outside."""
    if maze.style == "blocks":
        return []
    grid, found = maze.grid, []
    outside: dict[int, bool] = {}
    ends = [(goal, False) for goal in maze.goals] + ([] if maze.start is None else [(maze.start, True)])
    for cell, is_entrance in ends:
        choices = [
            (_crowding(maze, side), Opening(cell, side.way, *_placed(maze, side), is_entrance))
            for side in grid.sides(cell)
            if side.neighbour is None or _is_outside(maze, side.neighbour, outside)
        ]
        if choices:
            found.append(min(choices, key=lambda choice: (choice[0], _rank(choice[1])))[1])
    return found


def _rank(door: Opening) -> tuple[float, ...]:
    """The way in is on top, below, left or right, in that order, and the way out is the opposite.

    Saved drawings of square mazes are read back by this rule, so it must not change for them.
    """
    facing = door.outward if door.is_entrance else -door.outward
    return -round(abs(facing.imag), 6), round(facing.imag, 6), facing.real


def _placed(maze: Maze, side: Side) -> tuple[Point, complex]:
    start, end = complex(*side.start), complex(*side.end)
    middle, outward = (start + end) / 2, (start - end) / abs(end - start) * 1j
    if side.radius:
        middle = complex(*maze.grid.middle) + outward * side.radius
    return (middle.real, middle.imag), outward


def _crowding(maze: Maze, side: Side) -> int:
    """How many cells of the maze stand close beyond a side, where they would hide a way in."""
    near = set() if side.neighbour is None else {side.neighbour}
    for _ in range(2):
        near.update(*map(maze.grid.neighbours, list(near)))
    return sum(not maze.is_solid(cell) for cell in near)


def _is_outside(maze: Maze, cell: int, known: dict[int, bool]) -> bool:
    """Whether absent cells lead from `cell` to the border of the grid."""
    if not maze.is_solid(cell):
        return False
    grid, waiting, seen, answer = maze.grid, [cell], {cell}, False
    while waiting:
        neighbours = grid.neighbours(here := waiting.pop())
        if here in known or len(neighbours) < len(grid.outline(here)):
            answer = known.get(here, True)
            break
        fresh = [other for other in neighbours if other not in seen and maze.is_solid(other)]
        seen.update(fresh)
        waiting += fresh
    known.update(dict.fromkeys(seen, answer))
    return answer
