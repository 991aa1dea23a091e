from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazekit import SHAPES, any_mazes, fewest_moves, graph_of, mazes
from mazesolver.maze import Maze, MazeError
from mazesolver.reshape import blank, clear, resize, to_blocks, to_walls


def test_offsets_come_in_the_order_asked_for():
    maze = blank(3, 3)
    assert maze.offsets("LDRU")[maze.exits[4]] == (-1, 3, 1, -3)
    maze = replace(maze, diagonal=True)
    assert maze.offsets()[maze.exits[4]] == (-3, 1, 3, -1, -2, 4, 2, -4)


@given(any_mazes("square", diagonal=False))
def test_blocks_keep_the_outline_and_the_costs(maze):
    if maze.style == "walls":
        blocks, moves = to_blocks(maze), fewest_moves(maze)
        assert fewest_moves(blocks) == (None if moves is None else 2 * moves)
        back = to_walls(blocks)
        assert (back.ground, back.start, back.goals) == (maze.ground, maze.start, maze.goals)
        assert list(back.edges()) == list(maze.edges())


@pytest.mark.parametrize("shape", SHAPES)
def test_blank_mazes_are_open_or_sealed(shape):
    sealed = blank(4, 5, shape=shape, full=True)
    assert not graph_of(sealed).edges
    assert clear(sealed) == blank(4, 5, shape=shape)
    assert nx.is_connected(graph_of(clear(sealed)))
    grown = resize(clear(sealed), 6, 8)
    assert grown.cells == blank(6, 8, shape=shape).cells


def test_ends_are_positions_or_cell_numbers():
    maze = blank(3, 4).with_ends(5, [(2, 1), 3])
    assert (maze.start, maze.goals) == (5, (9, 3))
    assert maze.with_ends(maze.goals[0], [maze.start]).goals == (5,)
    for start, goals in [(12, ()), (-1, ()), ("ab", ()), ((1, 2, 3), ()), (1.5, ()), (None, 3)]:
        with pytest.raises(MazeError):
            maze.with_ends(start, goals)


def test_a_lone_position_is_not_taken_for_two_cell_numbers():
    with pytest.raises(MazeError, match=r"\[\(2, 1\)\]"):
        blank(3, 4).with_ends((0, 0), (2, 1))


def test_a_maze_becomes_an_array_of_blocks():
    numpy = pytest.importorskip("numpy")
    maze = Maze(1, 2, "walls", bytes(2))
    assert numpy.asarray(maze).tolist() == [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]]
    holed = Maze(1, 3, "blocks", b"\0\1\0", ground=b"\0\1\5")
    assert numpy.asarray(holed, dtype=bool).tolist() == [[True, True, False]]
    assert numpy.asarray(holed, dtype=numpy.dtype(float)).dtype == float
    with pytest.raises(MazeError, match="Only a square"):
        numpy.asarray(blank(2, 2, shape="hex"))


def test_a_maze_prints_and_draws_itself():
    for maze in (blank(3, 3, shape=shape) for shape in SHAPES):
        assert str(maze).count("S") == str(maze).count("G") == 1
        assert "<svg" in maze._repr_svg_()


@given(mazes("walls"))
def test_blocks_double_the_moves_and_convert_back(maze):
    blocks, moves = to_blocks(maze), fewest_moves(maze)
    assert fewest_moves(blocks) == (None if moves is None else 2 * moves)
    assert to_walls(blocks) == maze


def test_an_end_in_a_border_gap_moves_to_its_room():
    cells = bytes([1, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1])
    assert to_walls(Maze(3, 5, "blocks", cells, 1, (9,))) == blank(1, 2)


def test_the_cost_of_a_doorway_is_never_dropped():
    blocks = to_blocks(blank(2, 2))
    for doorway in (1, 2), (2, 1), (2, 3), (3, 2):
        with pytest.raises(MazeError, match="doorways"):
            to_walls(blocks.with_cells({doorway: 9}))
    assert to_walls(blocks.with_cells({(1, 3): 9})).ground == bytes([1, 9, 1, 1])


def test_blocks_that_are_no_lattice_are_not_converted():
    with pytest.raises(MazeError, match="lattice"):
        to_walls(blank(5, 5, "blocks"))


@given(any_mazes(), st.integers(0, 3), st.integers(0, 3))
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
