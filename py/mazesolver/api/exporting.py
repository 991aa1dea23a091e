"""Mazes as printouts and pictures."""

from array import array
from collections.abc import Sequence
from typing import Any

from .. import solvers
from ..maze import Maze
from ..render import printouts
from ..render import stamp as stamping
from ..render.book import CustomOutline, book_of
from ..render.book.design import WORDING
from ..render.svg import png_size, to_svg
from . import Reply, refuse_past
from .making import masks_of

MAX_PRINTOUT_CELLS = 2_000_000

print_size = png_size
stamp = stamping.stamp


def printout(maze: Maze, solver: solvers.SolverName, **settings: Any) -> str:
    refuse_past(MAX_PRINTOUT_CELLS, maze, "printout on the page")
    return printouts.printout(maze, solvers.solve(maze, solver, **settings))


def svg(
    maze: Maze,
    path: bytes | None = None,
    marks: Sequence[int] = (),
    title: str = "",
    wall: float | None = None,
) -> str:
    return to_svg(maze, array("I", path or b""), title, marks, wall)


def wording() -> dict[str, str]:
    return WORDING


def book(outlines: Sequence[Reply | str] = (), **settings: Any) -> Reply:
    """`html` is a whole file."""
    made = book_of(settings | {"outlines": list(map(_outline, outlines))})
    return made._asdict() | {"html": made.html}


def _outline(given: Reply | str) -> CustomOutline | str:
    """A built-in outline's name, a word, or named pixels."""
    if isinstance(given, str):
        return given
    return CustomOutline(given.get("name") or given["word"], tuple(masks_of(given)), "word" in given)
