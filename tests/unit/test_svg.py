import re
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from mazekit import mazes
from mazesolver.generators import generate
from mazesolver.maze import Maze
from mazesolver.render.palette import INK, SOLUTION
from mazesolver.render.squares import square_drawing
from mazesolver.render.svg import to_svg
from mazesolver.reshape import blank
from mazesolver.solvers import solve


def find(svg, tag, attributes=""):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}{attributes}")


def strokes(svg):
    """The box of pixels that each wall stroke covers, measured from the corner of the maze."""
    (walls,) = find(svg, "g", f"[@stroke='{INK}']")
    half = int(walls.get("stroke-width")) / 2
    for x, y, way, length in re.findall(r"M(\S+) ([\d.]+)([hv])(\d+)", "".join(p.get("d") for p in walls)):
        x, y, length = float(x), float(y), int(length)
        yield (x, y - half, x + length, y + half) if way == "h" else (x - half, y, x + half, y + length)


def inked(maze):
    """A test of whether the point at a row and column, which may be halves, is on a wall."""
    layout = square_drawing(maze)
    picture = Image.new("1", layout.size)
    for left, top, right, bottom in strokes(to_svg(maze)):
        assert all(edge % 1 == 0 for edge in (left, top, right, bottom))
        ImageDraw.Draw(picture).rectangle((left, top, right - 1, bottom - 1), fill=1)
    return lambda row, col: bool(picture.getpixel(((col + 0.5) * layout.pitch, (row + 0.5) * layout.pitch)))


@given(mazes("blocks"))
def test_blocks_are_drawn_where_they_are(maze):
    ink = inked(maze)
    assert bytes(ink(*maze.position(cell)) for cell in range(maze.size)) == maze.cells


@given(mazes("walls"))
def test_thin_walls_are_drawn_where_they_are(maze):
    ink = inked(replace(maze, start=None, goals=()))
    positions = list(map(maze.position, range(maze.size)))
    assert bytes(ink(row, col + 0.5) + 2 * ink(row + 0.5, col) for row, col in positions) == maze.cells
    assert all(ink(-0.5, col) and ink(row, -0.5) and not ink(row, col) for row, col in positions)


@pytest.mark.parametrize(
    ("start", "goal", "gaps"),
    [(0, 8, {(-0.5, 0), (2.5, 2)}), (5, 3, {(1, 2.5), (1, -0.5)}), (4, 1, {(-0.5, 1)}), (4, 4, set())],
)
def test_the_border_opens_beside_an_end(start, goal, gaps):
    ink = inked(Maze(3, 3, "walls", bytes(9), start, (goal,)))
    border = [point for at in range(3) for edge in (-0.5, 2.5) for point in ((at, edge), (edge, at))]
    assert {point for point in border if not ink(*point)} == gaps


def test_walls_merge_into_long_strokes():
    assert len(list(strokes(to_svg(Maze(5, 7, "walls", b"\3" * 35))))) == 6 + 8
    assert len(list(strokes(to_svg(Maze(3, 3, "blocks", b"\1\1\1\1\0\1\1\1\1"))))) == 4


@given(mazes())
def test_the_solution_runs_from_the_disc_through_its_cells_to_a_square(maze):
    cells, pitch = solve(maze).cells, square_drawing(maze).pitch
    svg = to_svg(maze, cells)
    lines, (disc,) = find(svg, "path", f"[@stroke='{SOLUTION}']"), find(svg, "circle")
    squares = [rect for rect in find(svg, "rect", "[@x]") if rect.get("fill")]
    assert [maze.index(int(s.get("y")) // pitch, int(s.get("x")) // pitch) for s in squares] == [*maze.goals]
    assert (float(disc.get("cy")) // pitch, float(disc.get("cx")) // pitch) == maze.position(maze.start)
    assert len(lines) == bool(cells)
    for line in lines:
        assert line.get("d").startswith(f"M{disc.get('cx')} {disc.get('cy')}")
        steps = []
        for way, sign, length in re.findall(r"([hv])(-?)(\d+)", line.get("d")):
            steps += [int(f"{sign}{1 if way == 'h' else maze.cols}")] * (int(length) // pitch)
        assert steps == [after - before for before, after in pairwise(cells)]


@given(st.text(st.characters()))
def test_any_title_gives_well_formed_xml(title):
    assert len(find(to_svg(blank(1, 1), title=title), "title")) == 1


def test_a_title_stays_text_and_nothing_is_styled_inline():
    title = "</title><script>alert('&')</script> ]]> Émile"
    svg = to_svg(generate(3, 3, seed=1), [0], title)
    assert find(svg, "title")[0].text == title
    assert not find(svg, "script")
    assert "style" not in svg


@pytest.mark.parametrize("style", ["walls", "blocks"])
@pytest.mark.parametrize("size", [(1, 1), (300, 300), (1000, 1000), (1900, 1900), (2, 9000)])
def test_the_picture_fits_a_canvas(size, style):
    root = ElementTree.fromstring(to_svg(blank(*size, style)))
    width, height = int(root.get("width")), int(root.get("height"))
    assert root.get("viewBox") == f"0 0 {width} {height}"
    assert width * height < 16_000_000
    assert max(width, height) < 2**15


def test_tiny_marks_are_not_blurred():
    def rendering(side):
        return find(to_svg(blank(side, side)), "g")[0].get("shape-rendering")

    assert (rendering(20), rendering(1000)) == ("auto", "crispEdges")
