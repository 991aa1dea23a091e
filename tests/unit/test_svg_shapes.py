"""Drawings of every shape, measured from their own geometry."""

import cmath
import math
import re
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given, settings
from PIL import Image, ImageColor

from mazekit import SHAPES, any_mazes, graph_of
from mazesolver.generators import generate
from mazesolver.maze import Maze
from mazesolver.render.palette import GOAL, INK, MARK, PAPER, SOLUTION, START
from mazesolver.render.raster import painted
from mazesolver.render.svg import drawing_of, fault_svg, png_size, to_svg
from mazesolver.shapes import grid_of


def segments(svg, colour, middle):
    """Straight pieces of all that is stroked in `colour`. Every arc must be about `middle`."""
    for group in ElementTree.fromstring(svg).iterfind(f".//*[@stroke='{colour}']"):
        data = "".join(element.get("d", "") for element in group.iter())
        at = 0j
        for command, text in re.findall("([A-Za-z])([^A-Za-z]*)", data):
            *rest, last = map(float, text.split())
            to = {"h": last, "v": last * 1j}[command] if command in "hv" else complex(rest[-1], last)
            to += at if command.islower() else 0
            if command == "A":
                turn = cmath.phase((to - middle) / (at - middle))
                assert rest[:5] == [pytest.approx(abs(to - middle), abs=1)] * 2 + [0, 0, turn > 0]
                yield from pairwise(middle + (at - middle) * cmath.rect(1, turn * n / 8) for n in range(9))
            elif command not in "Mm":
                yield at, to
            at = to


def distance(point, a, b):
    along = min(1, max(0, ((point - a) / (b - a)).real)) if a != b else 0
    return abs(point - a - (b - a) * along)


def cross(a, b, c, d):
    def side(p, q, r):
        return ((q - p).conjugate() * (r - p)).imag

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


class Measured:
    def __init__(self, maze, path=None):
        self.drawing, svg = drawing_of(maze), to_svg(maze, path)
        self.middle = self.at(maze.grid.middle)
        self.walls, self.line = (list(segments(svg, colour, self.middle)) for colour in (INK, SOLUTION))

    def at(self, point):
        return complex(*self.drawing.point(point))

    def is_near(self, point, pieces, share=0.1):
        return any(distance(point, *piece) < share * self.drawing.pitch for piece in pieces)

    def is_inked(self, side):
        point = (self.at(side.start) + self.at(side.end)) / 2
        if side.radius:
            point = self.middle + cmath.rect(
                abs(self.at(side.start) - self.middle), cmath.phase(point - self.middle)
            )
        return self.is_near(point, self.walls)

    def path_crosses_a_wall(self):
        touches = any(self.is_near(end, self.walls) for _, end in self.line)
        return touches or any(cross(*leg, *wall) for leg in self.line for wall in self.walls)


@settings(max_examples=50)
@given(any_mazes(max_side=6))
def test_the_drawn_path_visits_its_cells_and_crosses_no_drawn_wall(maze):
    path = max(nx.single_source_shortest_path(graph_of(maze), maze.start).values(), key=len)
    drawn = Measured(maze, path)
    assert not drawn.path_crosses_a_wall()
    if path[1:]:
        assert all(drawn.is_near(drawn.at(maze.grid.centre(cell)), drawn.line, 0.55) for cell in path)
    if maze.style == "walls":
        assert not any(drawn.is_near((a + b) / 2, drawn.walls, 0.2) for a, b in drawn.line)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_path_through_a_wall_would_be_noticed(shape):
    maze = generate(4, 4, seed=1, shape=shape)
    graph, cell = graph_of(maze), maze.size - 2
    beyond = next(other for other in maze.grid.neighbours(cell) if not graph.has_edge(cell, other))
    assert Measured(maze, [cell, beyond]).path_crosses_a_wall()


@settings(max_examples=50)
@given(any_mazes(max_side=5).filter(lambda maze: maze.style == "walls"))
def test_every_wall_is_drawn_and_no_other(maze):
    drawn, graph = Measured(replace(maze, start=None, goals=())), graph_of(maze)
    for cell in range(maze.size):
        for side in maze.grid.sides(cell):
            is_wall = (cell in graph or side.neighbour in graph) and not graph.has_edge(cell, side.neighbour)
            assert drawn.is_inked(side) == is_wall


@pytest.mark.parametrize("mask", [None, "heart"])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_outline_opens_once_beside_each_end_on_it(shape, mask):
    maze = generate(7, 11, seed=2, shape=shape, mask=mask)
    drawn, graph = Measured(maze), graph_of(maze)
    outline = [
        (cell, side) for cell in graph for side in maze.grid.sides(cell) if side.neighbour not in graph
    ]
    ends = {maze.start, *maze.goals} & {cell for cell, _ in outline}
    assert maze.start in ends
    assert sorted(cell for cell, side in outline if not drawn.is_inked(side)) == sorted(ends)


def test_a_hole_gets_no_opening():
    maze = Maze(5, 5, "walls", bytes(25), 7, (17,), ground=b"\1" * 12 + b"\0" + b"\1" * 12)
    assert all(map(Measured(maze).is_inked, maze.grid.sides(12)))


def test_diagonals_in_two_columns_are_told_from_moves_across():
    maze = Maze(3, 2, "blocks", bytes(6), diagonal=True)
    drawn = Measured(maze, [0, 1, 2, 3, 4])
    assert [b for _, b in drawn.line] == [drawn.at(maze.grid.centre(cell)) for cell in (1, 2, 3, 4)]


@pytest.mark.parametrize("shape", SHAPES)
def test_the_pixels_show_ends_costs_path_and_marks(shape):
    maze = generate(5, 6, seed=3, shape=shape)
    path = nx.shortest_path(graph_of(maze), maze.start, maze.goals[0])
    plain, cheap, dear = [cell for cell in range(maze.size) if cell not in path][:3]
    maze = replace(maze, ground=bytes({cheap: 2, dear: 9}.get(cell, 1) for cell in range(maze.size)))
    drawing = drawing_of(maze)
    image = Image.open(BytesIO(painted(to_svg(maze, path, marks=[path[2]]), drawing.size)))

    def colour(cell, right=0):
        x, y = ((at + drawing.margin) * image.width / drawing.extent[0] for at in drawing.centre(cell))
        return image.getpixel((x + right * drawing.pitch * image.width / drawing.extent[0], y))

    expected = {path[0]: START, path[-1]: GOAL, plain: PAPER}
    assert {cell: colour(cell) for cell in expected} == {c: ImageColor.getrgb(v) for c, v in expected.items()}
    assert ImageColor.getrgb(SOLUTION) in [each for _, each in image.getcolors(9999)]
    assert math.dist(colour(path[2], 0.62), ImageColor.getrgb(MARK)) < 30
    assert image.crop((image.width - 20, 0, *image.size)).getextrema() == ((255, 255),) * 3
    assert sum(colour(dear)) < sum(colour(cheap)) < 3 * 255


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("size", [(1, 1), (12, 15), (100, 100), (500, 500), (2, 9000)])
def test_a_png_is_fit_for_print_and_fits_a_canvas(shape, size):
    cells = grid_of(shape, *size).size
    width, height = png_size(Maze(*size, "walls", bytes(cells), shape=shape))
    assert 2400 <= max(width, height) < 2**15
    assert width * height < 16_000_000


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "round"])
def test_a_fault_picture_has_a_closed_border_and_shows_the_wall_at_fault(shape):
    maze = generate(4, 5, seed=1, shape=shape)
    drawing, sides = (
        drawing_of(maze),
        [(cell, side) for cell in range(maze.size) for side in maze.grid.sides(cell)],
    )
    walls = [
        (cell, side) for cell, side in sides if side.neighbour is None or maze.cells[side.owner] & side.bit
    ]
    cell, crossed = next(each for each in walls if each[1].neighbour is not None)
    image = Image.open(BytesIO(painted(fault_svg(maze, [], [cell, crossed.neighbour], True), drawing.extent)))
    for at, side in walls:
        middle = (complex(*side.start) + complex(*side.end)) / 2
        if side.radius:
            centre = complex(*maze.grid.middle)
            middle = centre + (middle - centre) / abs(middle - centre) * abs(side.radius)
        seen = image.convert("RGB").getpixel(
            [int(each + drawing.margin) for each in drawing.point((middle.real, middle.imag))]
        )
        expected = MARK if {at, side.neighbour} == {cell, crossed.neighbour} else INK
        assert math.dist(seen, ImageColor.getrgb(expected)) < 60
