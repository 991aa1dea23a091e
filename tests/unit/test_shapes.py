import math
import random
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given

from mazekit import (
    SHAPES,
    any_mazes,
    costed_graph_of,
    graph_of,
    positions_of,
    random_shaped_maze,
    wall_places,
)
from mazesolver.maze import Maze, MazeError
from mazesolver.shapes import grid_of

every_grid = pytest.mark.parametrize(
    ("shape", "rows", "cols"),
    [(shape, *size) for shape in SHAPES for size in [(1, 1), (2, 1), (1, 4), (3, 2), (4, 5), (7, 6)]],
)


@given(any_mazes())
def test_exits_and_edges_are_the_moves_of_the_graph(maze):
    graph, offsets = costed_graph_of(maze), maze.offsets("LDRU")
    for cell in range(maze.size):
        assert sorted(cell + step for step in offsets[maze.exits[cell]]) == sorted(graph.adj.get(cell, ()))
        assert bool(maze.exits[cell]) == bool(graph.adj.get(cell))
        assert maze.is_solid(cell) == (cell not in graph) == (not maze.floor[cell])
    at = positions_of(maze.shape, maze.rows, maze.cols)
    assert sorted(maze.edges()) == sorted((at[a], at[b], cost) for a, b, cost in graph.edges(data="weight"))


def test_a_large_round_maze_has_the_moves_of_the_graph():
    maze = random_shaped_maze(random.Random(1), 45, 0, "round", holes=0.1)
    offsets = maze.offsets()
    assert len(offsets) > 256
    moves = {(cell, cell + step) for cell in range(maze.size) for step in offsets[maze.exits[cell]]}
    assert moves == set(costed_graph_of(maze).edges)


@given(any_mazes())
def test_estimates_are_never_too_high_and_change_no_faster_than_costs(maze):
    goal = maze.goals[0]
    assert maze.estimate(goal, goal) == 0
    for a, b, cost in costed_graph_of(maze).edges(data="weight"):
        assert maze.estimate(a, goal) <= cost + maze.estimate(b, goal) + 1e-9


@pytest.mark.parametrize("shape", ["square", "hex", "triangle"])
def test_estimates_are_exact_in_the_open(shape):
    maze = Maze(9, 15, "walls", bytes(135), shape=shape)
    for source in (67, 52):
        moves = nx.single_source_shortest_path_length(graph_of(maze), source)
        assert moves == {cell: maze.estimate(source, cell) for cell in range(135)}


@every_grid
def test_positions_and_numbers_agree(shape, rows, cols):
    grid, positions = grid_of(shape, rows, cols), positions_of(shape, rows, cols)
    assert [grid.position(cell) for cell in range(grid.size)] == positions
    assert [grid.index(*position) for position in positions] == list(range(grid.size))
    around = {
        (row + down, col + right) for row, col in positions for down in (-1, 0, 1) for right in (-1, 0, 1)
    }
    assert {position for position in around if grid.contains(*position)} == set(positions)


@every_grid
def test_neighbours_share_a_side_and_its_bit(shape, rows, cols):
    grid = grid_of(shape, rows, cols)
    sides = {
        (cell, side.neighbour): side for cell in range(grid.size) for side in grid.sides(cell) if side.bit
    }
    walls = list(wall_places(shape, rows, cols))
    assert len(sides) == 2 * len(walls)
    for owner, other, bit in walls:
        ours, theirs = sides[owner, other], sides[other, owner]
        assert (ours.owner, ours.bit) == (theirs.owner, theirs.bit) == grid.wall(other, owner) == (owner, bit)
        assert (*ours.start, *ours.end, ours.radius) == pytest.approx(
            (*theirs.end, *theirs.start, -theirs.radius)
        )
        assert 0.75 < math.dist(grid.centre(owner), grid.centre(other)) < 1.7


@every_grid
def test_cells_run_clockwise_round_their_centres_within_the_extent(shape, rows, cols):
    grid = grid_of(shape, rows, cols)
    for cell in range(grid.size):
        (x, y), corners = grid.centre(cell), grid.corners(cell)
        for (ax, ay), (bx, by) in pairwise([*corners, corners[0]]):
            assert (ax - x) * (by - y) - (ay - y) * (bx - x) > 0
            assert 0 <= ax <= grid.extent[0] and 0 <= ay <= grid.extent[1]
        assert grid.rim()[cell] == any(side.neighbour is None for side in grid.sides(cell))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"shape": "oval"}, "Choose from: square, hex, triangle, round"),
        ({"shape": "hex", "style": "blocks"}, "Only a square maze"),
        ({"shape": "hex", "diagonal": True}, "need a square maze"),
        ({"shape": "hex", "rows": 10**6}, "limit of 1,000,000"),
        ({"shape": "round", "rows": 10**12}, "from 1 to 5.. rings"),
        ({"shape": "round", "rows": 2, "cells": bytes(7), "start": 7}, r"ring 1, cell 6.*cell from 0 to 5"),
        ({"ground": b"\1"}, "does not fit"),
        ({"ground": b"\0\1\1\1", "start": 0}, "outside the maze's outline"),
    ],
)
def test_impossible_mazes_are_refused(options, message):
    with pytest.raises(MazeError, match=message):
        Maze(**{"rows": 2, "cols": 2, "style": "walls", "cells": bytes(4)} | options)
