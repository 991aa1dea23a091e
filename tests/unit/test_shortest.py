"""Each method that `shortest` can choose, against the oracle, on mazes small enough to try thousands."""

import random
from dataclasses import replace
from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazekit import assert_legal, fewest_moves, graph_of, mazes, random_maze
from mazesolver.maze import Maze
from mazesolver.reshape import to_blocks
from mazesolver.solvers import Result, breadth_first, solve, sweep, two_way
from mazesolver.solvers.trace import Trace

shortest = import_module("mazesolver.solvers.shortest")


def assert_exact(maze, result):
    assert result.moves == fewest_moves(maze)
    assert len(result.reached) == maze.size
    assert all(result.reached[cell] for cell in [maze.start, *result.cells])
    assert not any(result.reached[cell] and maze.is_solid(cell) for cell in range(maze.size))
    if result.solved:
        assert_legal(maze, result.cells)


@settings(max_examples=1500)
@given(mazes(max_side=14, max_goals=2), st.integers(1, 12))
def test_hurried_two_way_search(maze, turn):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(two_way, "_LONG_TURN", turn)
        assert_exact(maze, Result(maze, two_way.meet(maze, [maze.start], maze.goals, Trace(), hurry=True)))


@pytest.mark.parametrize("trial_passes", [0, 10**6], ids=["with a flood", "layers alone"])
@settings(max_examples=500)
@given(mazes(max_side=14, max_goals=1))
def test_sweep(trial_passes, maze):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sweep, "_CELLS_A_ROW", 0)
        patch.setattr(sweep, "_TRIAL_PASSES", trial_passes)
        result = Result(maze, sweep.sweep(maze, maze.start, maze.goals[0], trace := Trace()))
    assert_exact(maze, result)
    assert sorted(trace.cells) == [cell for cell in range(maze.size) if result.reached[cell]]


@settings(max_examples=600)
@given(mazes("walls"), st.randoms(use_true_random=False))
def test_lattices_of_any_offset_with_ends_in_doorways_and_solid_rooms(thin, rng):
    whole = to_blocks(thin)
    top, left, bottom, right = (rng.randrange(2) for _ in range(4))
    places = [
        (row, col) for row in range(top, whole.rows - bottom) for col in range(left, whole.cols - right)
    ]
    cells = [whole.cells[whole.index(r, c)] ^ ((r % 2 or c % 2) and rng.random() < 0.1) for r, c in places]
    maze = Maze(whole.rows - top - bottom, whole.cols - left - right, "blocks", bytes(cells))
    if floor := list(graph_of(maze)):
        maze = replace(maze, start=rng.choice(floor), goals=tuple({rng.choice(floor) for _ in thin.goals}))
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(shortest, "SMALL", 0)
            patch.setattr(shortest, "_SWEPT_WIDTHS", range(100))
            result = solve(maze, trace=(trace := Trace()))
        assert_exact(maze, result)
        assert all(result.reached[cell] for cell in trace.cells)


def test_the_choice_of_method_at_full_size():
    rng, events = random.Random(1), set()
    for style in ("walls", "blocks"):
        for density in (0.0, 0.1, 0.25, 0.38, 0.5) * 3:
            maze = random_maze(rng, 60, 70, style, density)
            assert_exact(maze, solve(maze, trace=(trace := Trace())))
            events |= trace.events.keys()
    assert {sweep.SWEEP, two_way.MEET, breadth_first.FILL} <= events
