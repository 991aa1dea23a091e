"""A maze as the command line has read it."""

from collections.abc import Callable
from dataclasses import dataclass

from .. import solvers
from ..maze import Maze, MazeError, Position


@dataclass
class Opened:
    maze: Maze
    format: str
    notes: list[str]
    solver: str = "shortest"
    terrain: bytes | None = None
    """Set for a picture that is solved on its pixels."""
    pixel_of: Callable[[int], Position] | None = None
    doubt: str | None = None
    """What the answer hangs on, if it is not certain."""

    def position(self, cell: int) -> Position:
        return (self.pixel_of or self.maze.position)(cell)

    def solve(self, solver: str | None = None, order: str | None = None) -> solvers.Result:
        if self.terrain is None:
            return solvers.solve(self.maze, solver or self.solver, order)
        if solver not in (None, "shortest"):  # They know nothing of margins and faint walls.
            raise MazeError(
                f"This picture shows no grid, which {solver} needs. Solve it without naming a solver."
            )
        from ..pictures import route

        found = route(self.maze, self.terrain)
        self.notes += found.notes
        return solvers.Result(self.maze, solvers.Search(found.cells, bytes))

    def require_ends(self) -> None:
        missing = [
            flag
            for flag, lacks in (("--start", self.maze.start is None), ("--goal", not self.maze.goals))
            if lacks
        ]
        if missing:
            ends = " and no ".join(flag[2:] for flag in missing)
            raise MazeError(
                f"The maze has no {ends}. Give {' and '.join(f'{flag} ROW,COL' for flag in missing)}."
            )
