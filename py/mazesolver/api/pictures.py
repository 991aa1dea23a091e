"""A picture and the user's corrections, to all that the page shows of it."""

import json
from array import array
from collections.abc import Sequence
from itertools import chain
from typing import get_args
from zlib import crc32

from .. import pictures, solvers
from ..maze import Maze, MazeError
from ..pictures import PictureQuestion, PictureReading, Stroke
from ..pictures.corrections import strokes_between
from ..pictures.questions import Topic
from ..pictures.raster.projection import Point, Projection, corners_of
from ..pictures.terrain import IS_FAINT
from . import Reply

_INSET = 0.1  # Of the picture: where the handles wait when no maze was found.
_NARROW = 8  # Pixels across a corridor. With fewer, shrinking the picture may have lost a wall.
_RING = 0.02  # Of the picture: the smallest ring that catches the eye.
_CHANGE_THE_WALLS = "corners", "legend", "threshold", "invert", "find_grid", "walls", "floors"


def scan(
    width: int, height: int, rgba: bytes, corrections: Reply | None = None, size: Sequence[int] | None = None
) -> Reply:
    """All that there is to show of a picture, given all that the user has said of it so far.

    `size` is the picture's own, if these pixels were scaled down from it. Every point is in that size.
    """
    said, (full_width, full_height) = corrections or {}, size or (width, height)
    enlarge = Projection.scaling(full_width / width, full_height / height)
    try:
        small = pictures.read_picture(width, height, rgba, **_options(said, enlarge.inverse))
    except MazeError as error:
        inset = [share * side for share in (_INSET, 1 - _INSET) for side in (full_width, full_height)]
        return {
            "status": "refused",
            "headline": str(error),
            "maze": None,
            "question": None,
            "legend": [
                {"colour": colour, "role": role} for colour, role in (said.get("legend") or {}).items()
            ],
            "corners": said.get("corners") or corners_of(*inset),
            "wants_full_size": False,
        }
    reading = small.seen_through(enlarge)
    return (
        _described(reading)
        | _answer(reading, said, _RING * max(full_width, full_height))
        | {
            "faint": reading.terrain and reading.terrain.translate(IS_FAINT),
            "corners": reading.corners,
            "corridor": reading.corridor * reading.cell_size,
            "homography": reading.projection.matrix,
            "inverse": reading.projection.inverse.matrix,
            "wants_full_size": width < full_width and _is_too_fine(small, said),
        }
    )


def edits(maze: Maze, read: Maze, homography: Sequence[float]) -> Reply:
    """The corrections that say what was changed by hand in a maze since it was `read`."""
    projection = Projection(tuple(homography))

    def point_of(cell: int) -> Point:
        row, col = maze.position(cell)
        return projection(col + 0.5, row + 0.5)

    said: Reply = {"strokes": [stroke._asdict() for stroke in strokes_between(read, maze, projection)]}
    if maze.start is not None and maze.start != read.start:
        said["start"] = point_of(maze.start)
    if maze.goals != read.goals:
        said["goals"] = list(map(point_of, maze.goals))
    return said


def _is_too_fine(reading: PictureReading, said: Reply) -> bool:
    """Whether more pixels are worth their time. Without corners, the fine detail may be a carpet."""
    is_a_maze = said.get("corners") or not (reading.terrain and reading.doubts)
    return bool(is_a_maze) and reading.corridor * reading.cell_size < _NARROW


def _described(reading: PictureReading) -> Reply:
    names = ("maze", "summary", "notes", "invert", "threshold", "terrain")
    legend = [{"colour": colour, "role": role} for colour, role in reading.legend().items()]
    return {name: getattr(reading, name) for name in names} | {"legend": legend}


def _options(said: Reply, shrink: Projection) -> Reply:
    def moved(points: Sequence[Point] | None) -> list[Point]:
        return [shrink(*point) for point in points or ()]

    faint = said.get("answers", {}).get(_subject("ink", said))
    return {
        "invert": said.get("invert"),
        "threshold": said.get("threshold"),
        "legend": said.get("legend"),
        "faint": faint if faint in ("wall", "floor") else None,
        "find_grid": said.get("find_grid") is not False,
        "corners": moved(said.get("corners")) or None,
        "start": shrink(*said["start"]) if said.get("start") else None,
        **{name: moved(said.get(name)) for name in ("walls", "floors", "goals")},
        "strokes": [
            Stroke(
                each["wall"],
                moved(each["points"]),
                each["radius"] * shrink.matrix[0] if each.get("radius") else None,
            )
            for each in said.get("strokes", ())
        ],
    }


def _answer(reading: PictureReading, said: Reply, least_ring: float) -> Reply:
    maze, found = reading.maze, None
    if not maze.has_ends:
        cells: Sequence[int] = []
        end, verb = ("start", "begins") if maze.start is None else ("goal", "ends")
        status, headline = f"needs {end}", f"Choose the {end}: click or tap where the maze {verb}."
    elif reading.terrain:
        found = pictures.route(maze, reading.terrain, reading.faint)
        cells, headline = found.cells, "Solved: the route is drawn on the picture."
    else:
        result = solvers.solve(maze)
        cells, headline = result.cells, result.headline
    subjects = {kind: _subject(kind, said, reading) for kind in get_args(Topic)}
    accepted = [kind for kind, subject in subjects.items() if subject in said.get("answers", {})]
    question = pictures.question_about(reading, found, accepted)
    if maze.has_ends:
        status, headline = ("solved", headline) if cells else ("no solution", "No solution.")
        if question and question.matters:
            status, headline = "unsure", pictures.UNSURE
    radius = max(least_ring, reading.corridor * reading.cell_size / 2)
    return {
        "status": status,
        "headline": headline,
        "start": None if maze.start is None else reading.point_of(maze.start),
        "goals": list(map(reading.point_of, maze.goals)),
        "route": array("f", chain.from_iterable(reading.line_through(cells))),
        "question": question
        and {
            "kind": question.kind,
            "text": question.text,
            "points": question.points,
            "radius": radius,
            "choices": [
                {"label": label, "corrections": _answered(said, subjects[question.kind], answer)}
                for answer, label in _choices(question, reading).items()
            ],
        },
    }


def _subject(kind: Topic, said: Reply, reading: PictureReading | None = None) -> str:
    """Names what a question was asked about. An answer holds only while that stays the same."""
    about = [said.get(name) for name in _CHANGE_THE_WALLS]
    if reading and kind != "ink":
        about.append(reading.invert)  # The ends can change it.
    if reading and kind == "route":
        about += [reading.maze.start, reading.maze.goals, len(said.get("strokes", ()))]
    return f"{kind} {crc32(json.dumps(about, sort_keys=True).encode()):x}"


def _answered(said: Reply, subject: str, answer: str) -> Reply:
    return said | {"answers": said.get("answers", {}) | {subject: answer}}


def _choices(question: PictureQuestion, reading: PictureReading) -> dict[str, str]:
    """Each answer and its label."""
    if question.kind != "ink":
        return {"right": "The walls are right" if question.kind == "walls" else "The route is right"}
    if len(question.points) == 1:
        return {"wall": "Wall", "floor": "Floor"}
    together = {"wall": "All are wall", "floor": "All are floor"}
    return together if reading.terrain else together | {"right": "As shown"}
