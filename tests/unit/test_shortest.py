"""Each tuned method against its plain version, on mazes small enough to try thousands."""

import random
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazekit import SHAPES, assert_legal, graph_of, mazes, random_maze, random_shaped_maze
from mazesolver.checking.paths.marks import Marks
from mazesolver.checking.paths.orders import ORDERS
from mazesolver.generators import generate
from mazesolver.maze import Maze
from mazesolver.reshape import to_blocks
from mazesolver.solvers import Result, fast, solve
from mazesolver.solvers.fast import bands, buckets, clutter, corridors, jumps, meeting, pruning, sweep
from mazesolver.solvers.search import Problem


def assert_exact(maze, search):
    result = Result(maze, search)
    assert result.cost == pytest.approx(solve(maze, "dijkstra" if maze.has_costs else "bfs").cost)
    assert len(result.reached) == maze.size
    assert all(result.reached[cell] for cell in [maze.start, *result.cells])
    assert not any(result.reached[cell] and maze.is_solid(cell) for cell in range(maze.size))
    if result.solved:
        assert_legal(maze, result.cells)


def tuned(maze):
    return fast.shortest(Problem(maze, maze.start, frozenset(maze.goals)))


def small_mazes(count, shapes=("square",), most_goals=1, **kinds):
    rng = random.Random(count)
    for _ in range(count):
        shape, size = rng.choice(shapes), (rng.randint(1, 14), rng.randint(1, 14))
        style = rng.choice(["walls", "blocks"]) if shape == "square" else "walls"
        density, goals = rng.choice([0, 0.05, 0.1, 0.2, 0.35]), rng.randint(1, most_goals)
        maze = random_shaped_maze(
            rng, *size, shape, density, goals, style=style, holes=rng.choice([0, 0.1]), **kinds
        )
        if maze.start not in maze.goals:
            yield maze


def diagonal_routes(count):
    """Three pairs of ends in each of `count` mazes."""
    rng = random.Random(1)
    for maze in small_mazes(count, diagonal=True):
        floor = list(graph_of(maze))
        for _ in range(3):
            yield maze, *rng.sample(floor, 2)


def test_jumps_and_those_kept_from_earlier_searches():
    for maze, start, goal in diagonal_routes(200):
        moved = maze.with_ends(start, [goal])
        assert_exact(moved, jumps.jump_search(jumps.jumps_of(moved), start, goal))


def test_diagonal_steps_from_every_bearing():
    for maze, start, goal in diagonal_routes(300):
        assert_exact(maze.with_ends(start, [goal]), clutter.step_search(maze, start, goal))


def test_kept_jumps_change_no_answer():
    maze = random_shaped_maze(random.Random(1), 60, 60, "square", 0.02, style="blocks", diagonal=True)
    jumps._kept.cache_clear()
    first = solve(maze)
    solve(maze.with_ends(maze.goals[0], [maze.start]))
    assert (solve(maze).cells, solve(maze).visited) == (first.cells, first.visited)


@pytest.mark.parametrize("prices", [[1, 1, 1, 1, 2, 9], [3, 3, 3, 4, 255], [1, 2, 3, 4, 5], [255]])
def test_buckets(prices):
    rng = random.Random(1)
    for maze in small_mazes(120, ("square",) * 5 + SHAPES, most_goals=2):
        ground = bytes(present and rng.choice(prices) for present in maze.ground or b"\1" * maze.size)
        maze = replace(maze, ground=ground)
        assert_exact(maze, buckets.from_both_ends(maze, ground, maze.start, maze.goals))
        if maze.shape == "square":
            maze = replace(maze, goals=maze.goals[:1])
            assert_exact(maze, buckets.bucket_astar(maze, ground, maze.start, maze.goals[0]))


def test_bands_of_any_widths_with_loops_and_without():
    rng, widened = random.Random(1), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fast, "has_bands", bool)
        patch.setattr(
            bands.Bands, "widened", lambda *given, real=bands.Bands.widened: widened.append(1) or real(*given)
        )
        for turn in range(500):
            size = rng.randint(1, 5), rng.randint(1, 5)
            narrow = to_blocks(
                random_maze(rng, *size, "walls" if turn % 3 else "blocks", rng.choice([0.2, 0.4]))
            )
            rows, cols = (
                [at for at in range(n) for _ in range(rng.randint(1, 3))] for n in (narrow.rows, narrow.cols)
            )
            cells = bytes(narrow.cells[narrow.index(row, col)] for row in rows for col in cols)
            if len(floor := [cell for cell, solid in enumerate(cells) if not solid]) > 1:
                start, goal = rng.sample(floor, 2)
                assert_exact(maze := Maze(len(rows), len(cols), "blocks", cells, start, (goal,)), tuned(maze))
    assert 100 < len(widened) < 450


def test_outlines_and_other_shapes():
    for maze in small_mazes(300, SHAPES, most_goals=3):
        assert_exact(maze, tuned(maze))
    for maze in small_mazes(100, SHAPES, most_goals=2, costs=True):
        assert_exact(maze, tuned(maze))


def test_two_way_searches_by_cells_and_by_corridors():
    for maze in small_mazes(400, ("square", "square", "square", "hex"), most_goals=4):
        graph, ends = pruning.ExitTable(maze.exits, tuple(maze.offsets())), ([maze.start], maze.goals)
        assert_exact(maze, meeting.meet(graph, *ends, among_blocks=maze.style == "blocks"))
        if maze.shape == "square":
            assert_exact(maze, corridors.follow(graph, *ends))


@pytest.mark.parametrize("cells_a_junction", [0, 10**6], ids=["by corridors", "by cells"])
def test_generated_mazes_with_ends_anywhere(monkeypatch, cells_a_junction):
    monkeypatch.setattr(fast, "_CELLS_A_JUNCTION", cells_a_junction)
    rng = random.Random(1)
    for seed in range(100):
        options = {"loops": rng.choice([0, 0.3, 1]), "style": rng.choice(["walls", "blocks"])}
        maze = generate(rng.randint(2, 9), rng.randint(2, 9), seed=seed, unsolvable=seed % 5 == 0, **options)
        start, *goals = rng.sample(list(graph_of(maze)), rng.randint(2, 3))
        assert_exact(maze := maze.with_ends(start, goals), tuned(maze))


def test_a_window_is_trusted_only_if_no_way_round_it_is_cheaper(monkeypatch):
    monkeypatch.setattr(fast, "_LEAST_MARGIN", 1)
    monkeypatch.setattr(fast, "_WINDOW_SHARE", 0.99)
    rng = random.Random(1)
    for maze in [*small_mazes(200), *small_mazes(200, costs=True)]:
        near = [cell for cell in graph_of(maze) if 0 < maze.estimate(maze.start, cell) < 5]
        assert_exact(maze := maze.with_ends(goals=rng.sample(near, min(1, len(near)))), tuned(maze))
    # Over the ridge costs 9. The way round it costs 8, and is one row outside the first window.
    ridge = Maze(5, 3, "blocks", bytes(15), 0, (2,), ground=bytes([1, 8, 1] * 3 + [1] * 6))
    assert Result(ridge, tuned(ridge)).cost == 8


@pytest.mark.parametrize("passes", [0, 10**6], ids=["with a trial from the goal", "without"])
@settings(max_examples=400)
@given(mazes(max_side=14, max_goals=1))
def test_sweep(passes, maze):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sweep, "_CELLS_A_ROW", 0)
        patch.setattr(sweep, "_ROWS_AHEAD", 0)
        patch.setattr(sweep, "_TRIAL_PASSES", passes)
        assert_exact(maze, sweep.sweep(maze, maze.start, maze.goals[0]))


@settings(max_examples=300)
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
            patch.setattr(fast, "_SWEPT_WIDTHS", range(100))
            if maze.start not in maze.goals:
                assert_exact(maze, tuned(maze))


def test_numbered_exits_of_a_round_maze_with_common_and_rare_kinds():
    maze = random_shaped_maze(random.Random(1), 70, 1, "round", 0.4, holes=0.05)
    grid, offsets = maze.grid, maze.offsets()
    for cell, (number, bits) in enumerate(zip(maze.exits, maze.exit_bits, strict=True)):
        steps = grid.steps[grid.kinds[cell]]
        assert sorted(offsets[number]) == sorted(step for way, step in enumerate(steps) if bits >> way & 1)
        assert bool(number) == bool(bits)


def plain_walk(maze, cells, order):
    path, offsets = [maze.start], maze.offsets(order)
    while (wanted := cells - {*path}) or path[-1] not in maze.goals:
        near = (path[-1] + step for step in offsets[maze.exits[path[-1]]])
        if (onward := next(filter((wanted or {*maze.goals} - cells).__contains__, near), None)) is None:
            return None
        path.append(onward)
    return path


def test_walks_through_marks_that_are_shared_or_cut_short():
    rng, walked = random.Random(1), 0
    for maze in small_mazes(200, most_goals=2):
        if path := solve(maze, "stack", rng.choice(ORDERS)).cells:
            cells = {*path[: rng.choice([-1, None])]}
            plain = {order: walk for order in ORDERS if (walk := plain_walk(maze, cells, order))}
            assert Marks(maze, cells).walks == plain
            walked += 0 < len(plain) < len(ORDERS)
    assert walked > 30


def test_the_choice_of_method_at_full_size():
    rng = random.Random(1)
    for style, density, diagonal in product(("walls", "blocks"), (0.0, 0.1, 0.25, 0.38, 0.5), (False, True)):
        maze = replace(random_maze(rng, 60, 70, style, density), diagonal=diagonal)
        assert_exact(maze, tuned(maze))
