"""A maze as an SVG picture for screen, paper and PNG."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from ..maze import Maze
from ..shapes import Point
from .drawing import MAX_PIXELS, Drawing
from .meshes import LatticeDrawing, RoundDrawing
from .palette import GOAL, PAPER, SOLUTION, START
from .squares import SquareDrawing

PRINT_SIDE = 2400
"""Pixels along the longer side of a PNG: 8 inches at 300 dots an inch."""

_NOT_ALLOWED_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def drawing_of(maze: Maze) -> Drawing:
    if maze.shape == "square":
        return SquareDrawing(maze)
    return RoundDrawing(maze) if maze.shape == "round" else LatticeDrawing(maze)


def as_text(text: str) -> str:
    """For XML or HTML."""
    return escape(_NOT_ALLOWED_IN_XML.sub("\ufffd", text))


def to_svg(maze: Maze, path: Sequence[int] | None = None, title: str = "", marks: Iterable[int] = ()) -> str:
    """Draw `maze`, with a line through the cells of `path` and a ring round each of `marks`.

    The title names the picture; it is not drawn.
    """
    drawing = drawing_of(maze)
    (width, height), (across, down), margin = drawing.size, drawing.extent, drawing.margin
    curves = "auto" if drawing.is_smooth else "crispEdges"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {across} {down}" role="img">',
        f"<title>{as_text(title) or f'Maze, {maze.dimensions}'}</title>",
        f'<rect width="{across}" height="{down}" fill="{PAPER}"/>',
        f'<g transform="translate({margin} {margin})" fill="none" shape-rendering="{curves}">',
        *(drawing.ground() if maze.ground and maze.has_costs else ()),
        *drawing.walls(),
        *([drawing.solution(drawing.line(path))] if path else ()),
        *map(drawing.goal, maze.goals),
        *(() if maze.start is None else [drawing.start(maze.start)]),
        *map(drawing.mark, marks),
        "</g>",
        "</svg>\n",
    ]
    if maze.is_plain:
        return "\n".join(lines)
    from .seal import sealed  # A plain maze is spared the import of an XML parser.

    return sealed("\n".join(lines), maze)


def route_svg(width: int, height: int, route: Sequence[Point]) -> str:
    """A line through points, to lay over a picture. Its pale edge keeps it clear on any colour."""
    thickness = max(2, round(max(width, height) / 300))
    data = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in route)
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" fill="none">']
    for colour, stroke in ((PAPER, thickness * 1.6), (SOLUTION, thickness)) if route else ():
        lines.append(
            f'<path d="{data}" stroke="{colour}" stroke-width="{stroke}" stroke-linecap="round" '
            'stroke-linejoin="round"/>'
        )
    for (x, y), colour in zip((*route[-1:], *route[:1]), (GOAL, START), strict=False):
        lines.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{2 * thickness}" fill="{colour}"/>')
    return "\n".join([*lines, "</svg>\n"])


def png_size(maze: Maze) -> tuple[int, int]:
    """A size fit for print, if a canvas allows. A whole multiple of the SVG's keeps square walls sharp."""
    width, height = drawing_of(maze).size
    times = -(-PRINT_SIDE // max(width, height))
    while times > 1 and width * height * times**2 >= MAX_PIXELS:
        times -= 1
    return width * times, height * times
