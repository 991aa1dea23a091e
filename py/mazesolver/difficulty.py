"""How hard a maze is for a person: a long way, many choices along it, and wrong turns that go deep."""

from collections.abc import Sequence
from typing import NamedTuple

from .maze import Maze
from .solvers.flood import Flood


class WrongTurn(NamedTuple):
    fork: int
    """The place on the path at which it leaves."""
    cells: Sequence[int]
    depth: int
    """Moves from the path to its farthest cell."""


class BranchedPath:
    """A path and all that branches off it. Where wrong turns meet, the first takes the cells of both."""

    def __init__(self, maze: Maze, path: Sequence[int]) -> None:
        exits, offsets = maze.exits, maze.offsets()
        self.path, self.flood, self.wrong_turns = path, Flood(maze, barred=path), list[WrongTurn]()
        unseen = self.flood.unseen
        for fork, cell in enumerate(path[:-1]):  # Nobody turns off at the goal.
            for step in offsets[exits[cell]]:
                if unseen[cell + step]:
                    cells = self.flood.spread([cell + step])
                    self.wrong_turns.append(WrongTurn(fork, cells, self.flood.moves[cells[-1]] + 1))

    @property
    def difficulty(self) -> int:
        """A point for each move, and for each wrong turn a point and one more each time its depth doubles.

        People look ahead, so a turn that is twice as deep does not cost them twice as much.
        """
        return len(self.path) - 1 + sum(turn.depth.bit_length() for turn in self.wrong_turns)
