"""The one thing to ask the user before an answer from a picture can be trusted."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from ..maze import BOTTOM_WALL, RIGHT_WALL, SOLID, Maze
from ..solvers import solve
from .corrections import with_slots
from .freeform.routes import Route
from .freeform.terrain import on_coloured_lines
from .raster.projection import Point
from .reading import Doubt, PictureReading, Slot

UNSURE = "Unsure: the answer hangs on something that the picture does not settle."


class Question(NamedTuple):
    kind: Literal["shade", "ink", "check"]
    """Which shade is floor; whether one place is wall; or something to look at and accept."""
    text: str
    point: Point | None = None
    matters: bool = True
    """Whether the answer to the maze hangs on it."""


def question_about(
    reading: PictureReading, route: Route | None = None, accepted: Collection[str] = ()
) -> Question | None:
    """`route` is for a picture solved on its pixels. `accepted` holds the texts of checks that are done."""
    return next((question for question in _questions(reading, route) if question.text not in accepted), None)


def _questions(reading: PictureReading, route: Route | None) -> Iterator[Question]:
    if reading.guessed_floor is not None:
        text = "Either shade could be the floor. Is this place wall or floor?"
        yield Question("shade", text, reading.point_of(reading.guessed_floor))
    yield from (Question("check", note) for note in reading.notes if isinstance(note, Doubt))
    for text, cell, is_ink in route.snags if route else ():
        yield Question("ink" if is_ink else "check", text, reading.point_of(cell))
    if route and reading.terrain:
        for cell in on_coloured_lines(reading.terrain, route.cells)[:1]:
            text = "The route touches a coloured line. If that is a wall and no solution, paint it in."
            yield Question("check", text, reading.point_of(cell))
    if reading.unsure or reading.blots:
        yield from _about_a_grid(reading)


def _about_a_grid(reading: PictureReading) -> Iterator[Question]:
    maze, unsure = reading.maze, reading.unsure
    deciding = []
    if maze.has_ends:
        drawn = solve(maze).cells
        for cell in drawn[1:-1]:
            if cell in reading.blots:
                yield Question(
                    "check", "The route crosses ink that does not lie on the grid.", reading.point_of(cell)
                )
        at_best, at_worst = (solve(with_slots(maze, unsure, as_wall)) for as_wall in (False, True))
        crossed = [slot for slot in _crossed(maze, at_best.cells) if slot in unsure]
        # A route as short may exist either way, but the one that is drawn must be sound too.
        deciding = (
            crossed
            if at_best.moves != at_worst.moves
            else [slot for slot in _crossed(maze, drawn) if slot in unsure]
        )
    for cell, bit in (deciding or unsure)[:1]:
        row, col = maze.position(cell)
        right, down = (maze.style == "walls" and bit == side for side in (RIGHT_WALL, BOTTOM_WALL))
        point = reading.projection(col + (1 + right) / 2, row + (1 + down) / 2)
        yield Question("ink", "The ink here is faint or broken. Is it wall or floor?", point, bool(deciding))


def _crossed(maze: Maze, cells: Sequence[int]) -> list[Slot]:
    if maze.style == "blocks":
        return [(cell, SOLID) for cell in cells]
    return [maze.grid.wall(a, b) for a, b in pairwise(cells)]
