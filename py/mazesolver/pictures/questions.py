"""What to ask the user before an answer from a picture can be trusted.

There are three questions, and each holds every doubt of its kind. So nobody is asked more than three times.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from ..maze import BOTTOM_WALL, RIGHT_WALL, SOLID, Maze
from ..solvers import solve
from .corrections import with_slots
from .freeform.routes import Route, Snag
from .raster.projection import Point
from .reading import PictureReading, Slot

UNSURE = "Unsure: the answer hangs on something that the picture does not settle."

Topic = Literal["walls", "ink", "route"]
"""Whether the walls as read are right; whether faint ink is wall; whether the route is one that counts."""

_NO_WAY = "No way was found, perhaps because a shadow or a letter was read as wall."


class PictureQuestion(NamedTuple):
    kind: Topic
    text: str
    points: Sequence[Point] = ()
    """All the places in the picture that it concerns."""
    matters: bool = True
    """Whether the answer to the maze hangs on it."""

    @property
    def point(self) -> Point | None:
        return self.points[0] if self.points else None


def question_about(
    reading: PictureReading, route: Route | None = None, accepted: Collection[Topic] = ()
) -> PictureQuestion | None:
    """`route` is for a picture solved on its pixels. `accepted` holds the kinds that are settled."""
    return next((question for question in _questions(reading, route) if question.kind not in accepted), None)


def _questions(reading: PictureReading, route: Route | None) -> Iterator[PictureQuestion]:
    maze, doubts = reading.maze, reading.doubts
    if route:
        cells, snags = route.cells, [snag for snag in route.snags if not snag.is_ink]
        faint = [reading.point_of(snag.cell) for snag in route.snags if snag.is_ink]
        matters = bool(faint)
    else:
        is_doubted = reading.unsure or reading.blots or reading.may_have_false_walls
        cells = list(solve(maze).cells) if maze.has_ends and is_doubted else []
        blots = set(reading.blots).intersection(cells[1:-1])
        snags = [Snag("The route crosses ink that does not lie on the grid.", cell) for cell in sorted(blots)]
        faint = [_point_of(slot, reading) for slot in reading.unsure]
        matters = maze.has_ends and _hangs_on(reading.unsure, maze, cells)
    if maze.has_ends and not cells and not matters and reading.may_have_false_walls:
        doubts.append(_NO_WAY)
    if doubts:  # The notes give every reason, and one answer settles them all.
        yield PictureQuestion("walls", f"{doubts[0]} Do the walls as read match the picture?")
    places = "one place" if len(faint) == 1 else f"{len(faint):,} places"
    text = f"The ink is faint or broken in {places}. Is it wall or floor?"
    ink = PictureQuestion("ink", text, faint, matters)
    if matters:
        yield ink
    if snags:
        text = " ".join(dict.fromkeys(snag.text for snag in snags))
        yield PictureQuestion("route", text, [reading.point_of(snag.cell) for snag in snags])
    if faint:
        yield ink


def _hangs_on(unsure: Sequence[Slot], maze: Maze, path: Sequence[int]) -> bool:
    """Whether the path crosses any of these places, or would be shorter without their walls."""
    if not unsure:
        return False
    if maze.style == "blocks":
        crossed = {(cell, SOLID) for cell in path}
    else:
        crossed = {maze.grid.wall(a, b) for a, b in pairwise(path)}
    return not crossed.isdisjoint(unsure) or len(solve(with_slots(maze, unsure, False)).cells) != len(path)


def _point_of(slot: Slot, reading: PictureReading) -> Point:
    (row, col), bit = reading.maze.position(slot[0]), slot[1]
    right, down = (reading.maze.style == "walls" and bit == side for side in (RIGHT_WALL, BOTTOM_WALL))
    return reading.projection(col + (1 + right) / 2, row + (1 + down) / 2)
