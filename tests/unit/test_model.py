from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazekit import fewest_moves, graph_of, mazes
from mazesolver.maze import Maze, MazeError
from mazesolver.reshape import blank, resize, to_blocks, to_walls


@given(mazes())
def test_exits_are_the_edges_of_the_graph(maze):
    graph, offsets = graph_of(maze), maze.offsets()
    for cell in range(maze.size):
        assert {cell + offset for offset in offsets[maze.exits[cell]]} == set(graph.adj.get(cell, ()))


@given(mazes("walls"))
def test_blocks_double_the_moves_and_convert_back(maze):
    blocks, moves = to_blocks(maze), fewest_moves(maze)
    assert fewest_moves(blocks) == (None if moves is None else 2 * moves)
    assert to_walls(blocks) == maze


def test_an_end_in_a_border_gap_moves_to_its_room():
    cells = bytes([1, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1])
    assert to_walls(Maze(3, 5, "blocks", cells, 1, (9,))) == blank(1, 2)


def test_blocks_that_are_no_lattice_are_not_converted():
    with pytest.raises(MazeError, match="lattice"):
        to_walls(blank(5, 5, "blocks"))


@given(mazes(), st.integers(0, 3), st.integers(0, 3))
def test_growing_and_cropping_back_loses_nothing(maze, more_rows, more_cols):
    assert resize(resize(maze, maze.rows + more_rows, maze.cols + more_cols), maze.rows, maze.cols) == maze


def test_growing_opens_the_old_border_and_cropping_drops_ends():
    assert fewest_moves(resize(blank(2, 2), 3, 3).with_ends(goals=[(2, 2)])) == 4
    assert resize(blank(3, 3), 2, 2).goals == ()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"start": 4}, r"start \(row 1, column 1\) is on a wall"),
        ({"goals": (9,)}, r"goal \(row 3, column 0\) is outside"),
        ({"rows": 0}, "at least 1 row"),
        ({"rows": 10**9}, "past the limit"),
        ({"cells": b"\0"}, "do not make"),
    ],
)
def test_impossible_mazes_are_refused(change, message):
    with pytest.raises(MazeError, match=message):
        replace(blank(3, 3, "blocks", full=True), **change)
