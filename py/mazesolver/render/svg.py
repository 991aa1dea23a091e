"""A maze as an SVG picture for screen, paper and PNG."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape
from math import ceil

from ..maze import Maze, MazeError, Place, check_maze
from ..shapes import Point
from .drawing import MAX_PIXELS, SvgDrawing, check_wall
from .meshes import RoundDrawing, TiledDrawing
from .palette import GOAL, MARK, PAPER, SOLUTION, START, TINT
from .squares import square_drawing

PRINT_SIDE = 2400
"""Pixels along the longer side of a PNG: 8 inches at 300 dots an inch."""

_FEWEST_PIXELS_A_CELL = 4

_CLEAR_RING = 3
"""A ring that is so many cells across stays clear of the walls of the cell in its middle."""

_NOT_ALLOWED_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def drawing_of(maze: Maze, wall: float | None = None) -> SvgDrawing:
    check_maze(maze)
    check_wall(wall)
    if wall and maze.style == "blocks":
        raise MazeError("The walls of this maze are whole blocks. Only thin walls take a thickness.")
    if maze.grid.is_square:
        return square_drawing(maze, wall)
    return RoundDrawing(maze, wall) if maze.grid.is_disc else TiledDrawing(maze, wall)


def as_text(text: str) -> str:
    """For XML or HTML."""
    return escape(_NOT_ALLOWED_IN_XML.sub("\ufffd", text))


def to_svg(
    maze: Maze,
    path: Iterable[Place] | None = None,
    title: str = "",
    marks: Iterable[Place] = (),
    wall: float | None = None,
) -> str:
    """Draw `maze`, with a line through the cells of `path` and a ring round each of `marks`.

    The title names the picture; it is not drawn. `wall` is the thickness of walls, in per cent of a cell.
    """
    drawing = drawing_of(maze, wall)
    rings = map(drawing.mark, maze.cells_at(marks))
    svg = _picture(drawing, title, [*drawing.walls(), *_route(drawing, maze.cells_at(path)), *rings])
    if maze.is_plain and not wall:
        return svg
    from .seal import sealed  # A plain maze is spared the import of an XML parser.

    return sealed(svg, maze)


def fault_svg(maze: Maze, path: Sequence[int], cells: Sequence[int], is_crossing: bool = False) -> str:
    """A picture in which every wall can be trusted: the border has no doors, and nothing lies over a wall.

    `cells` are shaded. With `is_crossing` they are the two beside a wall, or a block, and that is coloured.
    """
    drawing = drawing_of(maze)
    parts = [
        *(drawing.filled(cell, TINT) for cell in cells),
        *drawing_of(replace(maze, start=None, goals=())).walls(),
        *(drawing.filled(cell, MARK) for cell in cells if maze.is_solid(cell)),
        *_route(drawing, path),
        *(drawing.wall_between(*cells) if is_crossing and len(cells) == 2 else ()),
        *(map(drawing.mark, cells[:1]) if drawing.ring > _CLEAR_RING * drawing.pitch else ()),
    ]
    return _picture(drawing, "", parts)


def _route(drawing: SvgDrawing, path: Sequence[int]) -> list[str]:
    maze = drawing.maze
    parts = [drawing.solution(drawing.line(path))] if path else []
    parts += map(drawing.goal, maze.goals)
    if maze.start is not None:
        parts.append(drawing.start(maze.start))
    return parts


def _picture(drawing: SvgDrawing, title: str, parts: Iterable[str]) -> str:
    maze = drawing.maze
    (width, height), (across, down), margin = drawing.size, drawing.extent, drawing.margin
    curves = "auto" if drawing.is_smooth else "crispEdges"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {across} {down}" role="img">',
        f"<title>{as_text(title) or f'Maze, {maze.dimensions}'}</title>",
        f'<rect width="{across}" height="{down}" fill="{PAPER}"/>',
        f'<g transform="translate({margin} {margin})" fill="none" shape-rendering="{curves}">',
        *(drawing.ground() if maze.ground and maze.has_costs else ()),
        *parts,
        "</g>",
        "</svg>\n",
    ]
    return "\n".join(lines)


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


def png_size(maze: Maze, wall: float | None = None, width: int | None = None) -> tuple[int, int]:
    """Unless a width is given, a size fit for print: a whole multiple of the SVG's keeps walls sharp."""
    drawing = drawing_of(maze, wall)
    if width is not None:
        across, down = drawing.extent
        least = min(drawing.size[0], ceil(_FEWEST_PIXELS_A_CELL * across / drawing.pitch))
        if type(width) is not int or width < least:
            raise MazeError(f"This maze needs a width of at least {least:,} pixels to show its walls.")
        return width, max(1, round(width * down / across))
    width, height = drawing.size
    times = ceil(PRINT_SIDE / max(width, height))
    while times > 1 and width * height * times**2 >= MAX_PIXELS:
        times -= 1
    return width * times, height * times
