"""A block maze that draws thin walls has four blocks to a room, so its rooms are searched instead."""

from array import array
from collections.abc import Callable, Collection, Sequence

from ... import lanes
from ...maze import Maze, Position
from ...reshape import lattice_rooms
from ..search import Search

Method = Callable[[Maze, Collection[int], Collection[int]], Search]
"""Finds a shortest path from any of the starts to any of the goals."""


class Rooms:
    def __init__(self, maze: Maze, origin: Position) -> None:
        self._maze = maze
        self._top, self._left = origin
        self._rooms = lattice_rooms(maze, origin)

    def is_room(self, block: int) -> bool:
        row, col = self._maze.position(block)
        return (row - self._top) % 2 == (col - self._left) % 2 == 0

    def _rooms_at(self, block: int) -> list[int]:
        """The room that a block is, or the open ones on either side of a doorway."""
        maze, (row, col) = self._maze, self._maze.position(block)
        places = [(row, col), (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        return [
            self._rooms.index((row - self._top) // 2, (col - self._left) // 2)
            for row, col in places
            if maze.contains(row, col) and self.is_room(cell := maze.index(row, col)) and not maze.cells[cell]
        ]

    def _blocks_along(self, way: Sequence[int]) -> "array[int]":
        """The blocks of a way through rooms, with the doorways. Each room is 64 bits of one integer."""
        cols, width, count = self._rooms.cols, self._maze.cols, len(way)
        rooms, first = lanes.pack(array("Q", way).tobytes()), self._top * width + self._left
        # Lanes cannot be divided, but multiplying by a reciprocal of this many bits is exact.
        bits = (self._rooms.size * cols).bit_length()
        low_bits = lanes.pack(lanes.unpack(2 ** (64 - bits) - 1, 8) * count)
        rows = rooms * (2**bits // cols + 1) >> bits & low_bits
        halves = rooms + rows * (width - cols)  # Half of the step from the first room's block to this one's.
        blocks, doorways = halves << 1, halves + (halves >> 64)
        path = (blocks | doorways << 32) + lanes.pack(lanes.unpack(first, 4) * 2 * count)
        return array("I", lanes.unpack(path, 8 * count)[:-4])

    def search(self, start: int, goals: Collection[int], method: Method) -> Search:
        goal_beside = {room: goal for goal in goals for room in self._rooms_at(goal)}
        found = method(self._rooms, self._rooms_at(start), goal_beside)
        path = self._blocks_along(found.path)
        if path:
            if path[0] != start:
                path.insert(0, start)
            if path[-1] not in goals:
                path.append(goal_beside[found.path[-1]])
        return Search(path, lambda: self._reached(found, [start, *path[-1:]]))

    def _reached(self, found: Search, ends: list[int]) -> bytearray:
        """The rooms that were reached, and the doorways between two of them."""
        maze, cols = self._maze, self._rooms.cols
        rooms = bytes(found.reached())
        seen, exits = lanes.pack(rooms), lanes.pack(self._rooms.exits)
        first = maze.index(self._top, self._left)
        reached = bytearray(maze.size + maze.cols + 1)  # Room for the doorways past the last row.
        for grid, offset in (
            (lanes.unpack(seen & seen >> 8 & exits >> 1, len(rooms)), 1),
            (lanes.unpack(seen & seen >> 8 * cols & exits >> 2, len(rooms)), maze.cols),
            (rooms, 0),
        ):
            lanes.scatter(reached, grid, cols, first + offset, 2 * maze.cols, 2)
        for end in ends:
            reached[end] = 1
        return reached[: maze.size]
