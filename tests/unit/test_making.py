"""What the page is sent, used here as the page uses it: with no knowledge of any grid."""

import cmath
import json
from dataclasses import replace
from itertools import pairwise

import networkx as nx
import pytest

from mazekit import SHAPES, graph_of
from mazesolver import bridge
from mazesolver.api import making
from mazesolver.generators import GENERATORS, generate
from mazesolver.maze import Maze

every_shape = pytest.mark.parametrize("shape", SHAPES)


class Board:
    """Points are complex numbers."""

    def __init__(self, maze):
        self.maze, self.mesh = maze, making.mesh(maze.shape, maze.rows, maze.cols)
        self.middle = complex(*self.mesh["middle"])

    def centre(self, cell):
        return complex(self.mesh["x"][cell], self.mesh["y"][cell])

    def sides(self, cell):
        first_side, kind = self.mesh["kinds"]["first_side"], self.mesh["kind"][cell]
        return range(first_side[kind], first_side[kind + 1])

    def point(self, cell, field, side):
        turn = cmath.rect(1, self.mesh["rotation"][cell] if self.mesh["rotation"] else 0)
        return self.centre(cell) + turn * complex(*self.mesh["sides"][field][2 * side : 2 * side + 2])

    def is_open(self, cell, side):
        step, owner, bit = (self.mesh["sides"][field][side] for field in ("step", "owner", "bit"))
        return step and not self.maze.cells[cell + owner] & bit

    def curve(self, a, b, radius):
        if not radius:
            return [a + (b - a) * piece / 40 for piece in range(41)]
        sweep = cmath.phase((b - self.middle) / (a - self.middle))
        assert abs(a - self.middle) == pytest.approx(abs(radius), abs=1e-4)
        return [self.middle + (a - self.middle) * cmath.rect(1, sweep * piece / 40) for piece in range(41)]

    def walls(self, cell):
        sides = self.sides(cell)
        for side, following in pairwise([*sides, sides[0]]):
            if not self.is_open(cell, side):
                a, b = self.point(cell, "corner", side), self.point(cell, "corner", following)
                yield from self.curve(a, b, self.mesh["sides"]["radius"][side])[::4]

    def gate(self, cell, other):
        (side,) = (side for side in self.sides(cell) if cell + self.mesh["sides"]["step"][side] == other)
        return self.point(cell, "gate", side)

    def line(self, path):
        for at, cell in enumerate(path):
            arrival = self.gate(cell, path[at - 1]) if at else self.centre(cell)
            departure = self.gate(cell, path[at + 1]) if at + 1 < len(path) else self.centre(cell)
            yield from self.curve(arrival, departure, self.mesh["kinds"]["track"][self.mesh["kind"][cell]])
            if at + 1 < len(path):
                yield from self.curve(departure, self.gate(path[at + 1], cell), 0)


@every_shape
def test_the_mesh_has_the_moves_and_the_corners_of_the_maze(shape):
    maze = generate(7, 6, seed=2, shape=shape, loops=0.5)
    board, graph = Board(maze), graph_of(maze)
    for cell in range(maze.size):
        sides = board.sides(cell)
        reached = {cell + board.mesh["sides"]["step"][side] for side in sides if board.is_open(cell, side)}
        assert reached == set(graph[cell])
        corners = [board.point(cell, "corner", side) for side in sides]
        assert corners == pytest.approx([complex(*corner) for corner in maze.grid.corners(cell)], abs=1e-4)
        assert all(abs(corner - board.centre(cell)) < board.mesh["reach"] + 1e-4 for corner in corners)
        row, col = maze.position(cell)
        assert board.mesh["row_starts"][row] + col == cell


@every_shape
@pytest.mark.parametrize("seed", range(3))
def test_a_drawn_path_keeps_clear_of_every_wall(shape, seed):
    maze = generate(5, 6, seed=seed, shape=shape, ends="farthest")
    board, path = Board(maze), nx.shortest_path(graph_of(maze), maze.start, maze.goals[0])
    walls = {complex(round(p.real, 2), round(p.imag, 2)) for cell in path for p in board.walls(cell)}
    legs = [(complex(*leg.end), leg.radius) for leg in maze.grid.line(path)]
    from_the_grid = [point for (a, _), (b, radius) in pairwise(legs) for point in board.curve(a, b, radius)]
    for (a, _), (b, radius) in pairwise(legs):
        assert not radius or cmath.phase((b - board.middle) / (a - board.middle)) * radius > 0
    for line in (list(board.line(path)), from_the_grid):
        assert [line[0], line[-1]] == pytest.approx([board.centre(path[0]), board.centre(path[-1])], abs=1e-4)
        assert max(abs(a - b) for a, b in pairwise(line)) < 0.2
        assert min(abs(point - wall) for point in line[::4] for wall in walls) > 0.25


@pytest.mark.parametrize(
    "recipe",
    [{"algorithm": name, "style": style} for name in GENERATORS for style in ("walls", "blocks")]
    + [{"shape": shape, "algorithm": "wilson", "mask": "moon"} for shape in SHAPES]
    + [{"shape": "round", "loops": 0.5, "difficulty": "hard", "unsolvable": True}],
    ids=str,
)
def test_a_recording_plays_to_the_maze_and_back(recipe):
    recipe = {"rows": 6, "cols": 7, "seed": 3} | recipe
    reply = making.record(**recipe)
    maze, cells = reply["maze"], bytearray(reply["first_cells"])
    assert maze == making.make(**recipe)
    steps = list(zip(reply["changed"], reply["bits"], reply["origin"], reply["focus"], strict=True))
    for cell, bits, origin, focus in steps:
        before = graph_of(replace(maze, cells=bytes(cells)))
        cells[cell] ^= bits
        toggled = nx.Graph(list(before.edges ^ graph_of(replace(maze, cells=bytes(cells))).edges))
        assert nx.has_path(toggled, origin, focus)
        assert len(toggled.edges) == (2 if maze.style == "blocks" else 1)
    assert cells == maze.cells
    is_open_at_first = nx.is_connected(graph_of(replace(maze, cells=reply["first_cells"])))
    assert is_open_at_first == (recipe.get("algorithm") == "division")


def test_a_backtracker_is_recorded_in_the_order_that_it_went():
    reply = making.record(rows=6, shape="round", seed=1)
    visited = {reply["origin"][0]}
    for origin, focus in zip(reply["origin"], reply["focus"], strict=True):
        assert origin in visited and focus not in visited
        visited.add(focus)


@pytest.mark.parametrize("style", ["walls", "blocks"])
def test_a_maze_is_made_again_inside_its_outline(style):
    old = replace(generate(9, 11, seed=1, mask="heart", style=style), diagonal=True)
    new = making.make(inside=old, seed=2)
    assert (new.rows, new.cols, new.style, new.ground, new.diagonal) == (
        old.rows,
        old.cols,
        style,
        old.ground,
        True,
    )
    assert new.cells != old.cells


def test_a_maze_is_made_again_inside_blocks_that_are_no_lattice():
    old = Maze(7, 9, "blocks", bytes(63), ground=b"\0" * 18 + b"\5" * 45)
    new = making.make(inside=old, seed=2)
    assert (new.rows, new.cols, new.style) == (7, 9, "blocks")
    assert all(map(new.is_solid, range(18)))
    assert nx.is_tree(graph_of(new))


def test_replies_cross_the_bridge():
    def call(name, **request):
        reply, buffers = bridge.call(f"making.{name}", json.dumps(request), [])
        return json.loads(reply), buffers

    reply, buffers = call("make", rows=12, shape="hex", seed=1, mask={"word": "A"})
    assert reply["value"]["shape"] == "hex"
    assert 0 in buffers[reply["value"]["ground"]["$buffer"]]
    assert call("catalogue")[0]["value"]["generators"]["eller"]["shapes"] == ["square"]
    assert "rings" in call("mesh", shape="round", rows=10**6)[0]["error"]["message"]
    assert "too large to watch" in call("record", rows=1001, cols=1000, seed=1)[0]["error"]["message"]
