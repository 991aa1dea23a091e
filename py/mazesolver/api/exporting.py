"""Mazes as printouts and pictures."""

from array import array
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from .. import progress, solvers
from ..formats import own_png
from ..generators import generate
from ..maze import Maze, MazeError, check_choice
from ..render import printouts
from ..render.book import Recipe, make_book
from ..render.svg import png_size, to_svg
from . import Reply, refuse_past

MAX_PRINTOUT_CELLS = 2_000_000
MAX_WORKSHEET_MAZES = 100
MAX_WORKSHEET_SIDE = 200


def printout(maze: Maze, solver: str, order: str | None) -> str:
    refuse_past(MAX_PRINTOUT_CELLS, maze, "printout on the page")
    return printouts.printout(maze, solvers.solve(maze, solver, order))


def svg(maze: Maze, path: bytes | None = None, marks: Sequence[int] = (), title: str = "") -> str:
    return to_svg(maze, array("I", path) if path else None, title, marks)


def print_size(maze: Maze) -> tuple[int, int]:
    """The width and height at which to turn the maze's SVG into a PNG."""
    return png_size(maze)


def stamp(maze: Maze, png: bytes) -> bytes:
    """The PNG that the browser has made of `maze`, with the maze inside, so that it opens again exactly."""
    return own_png.stamp(png, maze)


def book(**recipe: Any) -> Reply:
    """The arguments are the fields of `Recipe`. `html` is a whole file, made of `style` and `body`."""
    for name in recipe:
        check_choice("setting", name, [field.name for field in fields(Recipe)])
    made = make_book(chosen := Recipe(**recipe))
    return {
        "html": made.html,
        "style": made.style,
        "body": made.body,
        "pages": made.pages,
        "recipe": str(chosen),
    }


def worksheet(count: int, seed: int, **recipe: Any) -> list[Reply]:
    """Mazes with consecutive seeds, each as a puzzle and as its answer."""
    if not 1 <= count <= MAX_WORKSHEET_MAZES or max(recipe["rows"], recipe["cols"]) > MAX_WORKSHEET_SIDE:
        raise MazeError(
            f"A worksheet holds 1 to {MAX_WORKSHEET_MAZES} mazes of at most {MAX_WORKSHEET_SIDE} rows and "
            "columns. Choose fewer or smaller mazes."
        )
    sheets = []
    for number in range(count):
        progress.report("Making the worksheet", number, count)
        maze = generate(seed=seed + number, **recipe)
        result = solvers.solve(maze)
        pictures = {"puzzle": to_svg(maze), "answer": to_svg(maze, result.cells)}
        sheets.append(pictures | {"seed": seed + number, "headline": result.headline})
    return sheets
