"""Files that are not rows of text: our own JSON, SVG and PNG, and any other picture of a grid."""

import re

from ..maze import MazeError
from .reading import Reading
from .source import Source

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|II\*\0|MM\0\*|\s*<(\?xml|svg)", re.S
)


def is_own(source: Source) -> bool:
    return source.own is not None


def read_own(source: Source) -> Reading:
    if not source.own:
        raise MazeError("Maze Solver did not save this file, or it has been changed. Choose no format.")
    format, maze = source.own
    return source.request.answer(maze, format, f"Maze Solver's {format.upper()}")


def is_picture(source: Source) -> bool:
    return isinstance(source.data, bytes) and bool(_PICTURE.match(source.data))


def read_picture(source: Source) -> Reading:
    from .. import pictures
    from ..pictures.files import open_picture

    if isinstance(source.data, str):
        raise MazeError("This is text, not a picture. Pass a picture as bytes or as a Path.")
    pixels, request = open_picture(source.data), source.request
    found = pictures.read_picture(*pixels)
    if request.invert:
        found = pictures.read_picture(*pixels, invert=not found.invert)
    if found.terrain is not None:  # The solvers know nothing of margins and faint walls.
        raise MazeError(
            "This picture shows no grid, so it gives no Maze. Solve it with the mazesolver command."
        )
    if (question := pictures.question_about(found)) and question.matters:
        raise MazeError(
            f"This picture does not settle its maze. {question.text} "
            "Open it on the page, or with the mazesolver command."
        )
    request.notes += found.notes
    return request.answer(found.maze, "picture", "Picture")
