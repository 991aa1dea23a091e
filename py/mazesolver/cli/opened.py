"""A maze as the command line has read it."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from .. import solvers
from ..maze import Maze, MazeError, Position

if TYPE_CHECKING:
    from ..pictures import PictureQuestion, PictureReading
    from ..pictures.questions import Topic

_MOST_PLACES = 12


def colours_note(reading: "PictureReading") -> str:
    legend = ",".join(f"{colour}={role}" for colour, role in reading.legend().items())
    return f'To change what a colour means, edit and add --legend "{legend}".'


def _asked(question: "PictureQuestion") -> str:
    places = " ".join(f"{int(y)},{int(x)}" for x, y in question.points[:_MOST_PLACES])
    if len(question.points) > _MOST_PLACES:
        places += " and more"
    answers = {
        "walls": "See them with: mazesolver convert FILE -o walls.png. If they do, add --accept. "
        "If not, give --corners or --legend.",
        "ink": f"Look at the pixels {places}. Answer for all with --faint wall or --faint floor, "
        f"or for one with --paint {places.partition(' ')[0]} or --erase {places.partition(' ')[0]}.",
        "route": f"Look at the pixels {places}. If the route is right, add --accept.",
    }
    return f"{question.text} {answers[question.kind]}"


@dataclass
class Opened:
    maze: Maze
    format: str
    notes: list[str]
    solver: solvers.SolverName = "shortest"
    picture: "PictureReading | None" = None
    is_accepted: bool = False
    """Whether the user has said that a picture's walls and route are right."""
    doubt: str | None = None
    """What the answer hangs on, if it is not certain. For a picture, `solve` sets it."""
    data: bytes = b""
    """The file, which cannot be read again if it is a pipe."""
    is_order_assumed: bool = False
    """Whether the file's positions would fit in the other order too, and the user has not said which."""

    @property
    def terrain(self) -> bytes | None:
        """Set for a picture that is solved on its pixels."""
        return self.picture.terrain if self.picture else None

    def position(self, cell: int) -> Position:
        if self.picture and self.terrain:
            x, y = self.picture.point_of(cell)
            return int(y), int(x)
        return self.maze.position(cell)

    def solve(
        self, solver: solvers.SolverName | None = None, order: str | None = None, **settings: Any
    ) -> solvers.Result:
        found = None
        if self.terrain is None:
            result = solvers.solve(self.maze, solver or self.solver, order, **settings)
        elif solver in (None, "shortest"):
            from ..pictures import route

            found = route(self.maze, self.terrain, self.picture.faint if self.picture else None)
            result = solvers.Result(self.maze, solvers.Search(found.cells, reached=lambda: b""))
        else:  # The other solvers know nothing of margins and faint walls.
            raise MazeError(
                f"This picture shows no grid, which {solver} needs. Solve it without naming a solver."
            )
        if self.picture is None:
            return result
        from ..pictures import UNSURE, question_about

        accepted: tuple[Topic, ...] = ("walls", "route") if self.is_accepted else ()
        question = question_about(replace(self.picture, maze=self.maze), found, accepted)
        if question and question.matters:
            self.doubt = _asked(question)
            self.notes += [
                note for note in [colours_note(self.picture), self.doubt] if note not in self.notes
            ]
            result.headline = UNSURE
        return result

    def require_ends(self) -> None:
        if missing := self.maze.missing_ends:
            flags = " and ".join(f"--{end} ROW,COL" for end in missing)
            raise MazeError(f"The maze has no {' and no '.join(missing)}. Give {flags}.")
