import math
import random
import zlib
from collections import Counter
from dataclasses import replace
from itertools import permutations, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazekit import SHAPES, fewest_moves, graph_of
from mazesolver import progress
from mazesolver.facts import facts
from mazesolver.generators import GENERATORS, generate
from mazesolver.maze import MazeError
from mazesolver.reshape import blank, to_blocks

every_algorithm = pytest.mark.parametrize("algorithm", GENERATORS)
recipes = st.fixed_dictionaries(
    {
        "rows": st.integers(1, 12),
        "cols": st.integers(1, 12),
        "algorithm": st.sampled_from(list(GENERATORS)),
        "seed": st.integers(0, 2**70),
    }
)

# Published seeds must keep their mazes: a change here breaks every worksheet already printed.
FROZEN = {
    "backtracker": 755116491,
    "prim": 315348649,
    "kruskal": 1602424851,
    "wilson": 3912794237,
    "eller": 4084771563,
    "hunt-and-kill": 978211545,
    "binary-tree": 1407051515,
    "sidewinder": 3215380927,
    "division": 2140361668,
}

# The release's mazes again, with every option together, on sizes from one cell to a strip either way.
FROZEN_WITH_EVERY_OPTION = {
    "backtracker": 4132016166,
    "prim": 494282128,
    "kruskal": 4165690982,
    "wilson": 841622429,
    "eller": 2649639785,
    "hunt-and-kill": 1053421863,
    "binary-tree": 3492739911,
    "sidewinder": 917077478,
    "division": 3780357201,
}

ON_ANY_GRID = ["backtracker", "prim", "kruskal", "wilson", "hunt-and-kill"]
shaped_recipes = st.fixed_dictionaries(
    {
        "rows": st.integers(4, 7),
        "cols": st.integers(5, 9),
        "algorithm": st.sampled_from(ON_ANY_GRID),
        "seed": st.integers(0, 2**70),
        "shape": st.sampled_from(SHAPES),
        "mask": st.sampled_from([None, None, "heart", "moon", "star"]),
    }
)


def fingerprint_of_every_option(algorithm):
    sizes = [(1, 2), (2, 1), (1, 20), (2, 2), (2, 30), (35, 3), (7, 9)]
    made = [
        generate(*size, algorithm, seed=seed, loops=loops, ends=ends, unsolvable=unsolvable, style=style)
        for seed, (size, loops, ends, unsolvable, style) in enumerate(
            product(sizes, (0, 0.4, 1), ("corners", "farthest"), (False, True), ("walls", "blocks"))
        )
    ]
    return zlib.crc32(repr([(maze.cells, maze.start, maze.goals) for maze in made]).encode())


def fingerprint(algorithm):
    options = [{}, {"loops": 0.3, "ends": "farthest"}, {"loops": 0.5, "unsolvable": True}]
    made = [
        generate(rows, cols, algorithm, seed=seed, **chosen)
        for (rows, cols, seed), chosen in product([(13, 17, 0), (40, 3, 2**53 - 1)], options)
    ]
    return zlib.crc32(repr([(maze.cells, maze.start, maze.goals) for maze in made]).encode())


def dead_ends(maze):
    return sum(degree == 1 for _, degree in graph_of(maze).degree)


@every_algorithm
def test_every_small_size_is_a_spanning_tree(algorithm):
    for rows, cols, seed in product(range(1, 9), range(1, 9), range(3)):
        maze = generate(rows, cols, algorithm, seed=seed)
        assert (maze.rows, maze.cols, maze.start, maze.goals) == (rows, cols, 0, (rows * cols - 1,))
        assert nx.is_tree(graph_of(maze))


@every_algorithm
@pytest.mark.parametrize("size", [(41, 37), (2, 300), (300, 3), (1, 500), (500, 1)])
def test_larger_mazes_and_strips_are_spanning_trees(algorithm, size):
    assert nx.is_tree(graph_of(generate(*size, algorithm, seed=5)))


def deviations_from_uniform(algorithm, shape, size):
    links = nx.to_numpy_array(graph_of(blank(*size, shape=shape)))
    trees = round(np.linalg.det((np.diag(links.sum(0)) - links)[1:, 1:]))  # By Kirchhoff's theorem.
    each = 30 if shape == "square" else 15
    seen = Counter(generate(*size, algorithm, seed=seed, shape=shape).cells for seed in range(each * trees))
    chi_squared = sum(count**2 / each for count in seen.values()) - each * trees
    return (chi_squared - trees + 1) / math.sqrt(2 * (trees - 1))


@pytest.mark.parametrize(
    ("shape", "size"),
    [("square", (3, 3)), ("square", (2, 4)), ("hex", (2, 3)), ("triangle", (3, 4)), ("round", (2, 1))],
)
def test_wilson_is_uniform(shape, size):
    assert abs(deviations_from_uniform("wilson", shape, size)) < 3.5


def test_a_biased_generator_would_be_told_from_a_uniform_one():
    assert deviations_from_uniform("prim", "square", (2, 4)) > 10


def test_wilson_is_uniform_along_a_strip():
    """A rung of a long ladder is in a uniform tree with its effective resistance, 1 / sqrt(3), as chance."""
    maze = generate(2, 40_000, "wilson", seed=1)
    rungs = sum(not cell & 2 for cell in maze.cells[: maze.cols])
    assert rungs / maze.cols == pytest.approx(1 / math.sqrt(3), abs=0.007)


@every_algorithm
def test_a_seed_keeps_its_maze(algorithm):
    assert fingerprint(algorithm) == FROZEN[algorithm]
    assert fingerprint_of_every_option(algorithm) == FROZEN_WITH_EVERY_OPTION[algorithm]


@every_algorithm
def test_seeds_differ_and_leave_the_shared_generator_alone(algorithm):
    state = random.getstate()
    assert len({generate(8, 8, algorithm, seed=seed).cells for seed in range(20)}) == 20
    assert random.getstate() == state


@every_algorithm
def test_progress_rises(algorithm, monkeypatch):
    shares = []
    monkeypatch.setattr(progress, "STRIDE", 256)
    monkeypatch.setattr(progress, "listener", lambda stage, share: shares.append(share))
    generate(60, 60, algorithm, seed=1)
    assert shares == sorted(shares)
    assert shares[0] < 0.5 and shares[-1] > 0.8


@given(recipes)
def test_blocks_draw_the_same_maze(recipe):
    assert generate(**recipe, style="blocks") == to_blocks(generate(**recipe))


@given(recipes, st.floats(0.001, 1))
def test_loops_open_their_share_of_the_dead_ends(recipe, share):
    tree, looped = generate(**recipe), generate(**recipe, loops=share)
    assert set(graph_of(tree).edges) <= set(graph_of(looped).edges)
    if min(tree.rows, tree.cols) > 1:
        assert dead_ends(tree) - dead_ends(looped) - math.ceil(share * dead_ends(tree)) in (0, 1)


@given(recipes)
def test_farthest_ends_span_the_diameter_of_a_tree(recipe):
    maze = generate(**recipe, ends="farthest")
    assert fewest_moves(maze) == nx.diameter(graph_of(maze), usebounds=True)


@given(recipes)
def test_farthest_ends_among_loops_are_farthest_from_each_other(recipe):
    maze = generate(**recipe, ends="farthest", loops=0.6)
    assert set(nx.eccentricity(graph_of(maze), [maze.start, *maze.goals]).values()) == {fewest_moves(maze)}


@given(recipes, st.sampled_from([0, 0.3, 1]), st.sampled_from(["corners", "farthest"]))
def test_unsolvable_mazes_are_two_regions_with_an_end_in_each(recipe, loops, ends):
    maze = generate(**recipe | {"cols": recipe["cols"] + 1}, loops=loops, ends=ends, unsolvable=True)
    assert fewest_moves(maze) is None
    assert nx.number_connected_components(graph_of(maze)) == 2


def test_unsolvable_mazes_still_get_their_loops():
    assert len(nx.cycle_basis(graph_of(generate(15, 15, seed=1, loops=1, unsolvable=True)))) > 10


def test_the_table_says_which_generators_take_any_shape():
    assert {name for name, row in GENERATORS.items() if row.shapes == SHAPES} == set(ON_ANY_GRID)


@pytest.mark.parametrize("shape", SHAPES[1:])
@pytest.mark.parametrize("algorithm", ON_ANY_GRID)
def test_every_shape_gets_a_spanning_tree(algorithm, shape):
    strips = [] if shape == "round" else [(1, 300), (300, 2), (3, 200)]
    for seed, size in enumerate([(1, 1), (2, 1), *product(range(1, 6), range(2, 6)), (14, 15), *strips]):
        assert nx.is_tree(graph_of(generate(*size, algorithm, seed=seed, shape=shape)))


def test_a_round_maze_leads_from_the_rim_to_the_middle():
    maze = generate(5, seed=1, shape="round")
    assert (maze.describe(maze.start), maze.describe(*maze.goals)) == ("ring 4, cell 0", "ring 0, cell 0")


@given(shaped_recipes)
def test_options_work_on_every_shape_and_in_masks(recipe):
    tree = graph_of(generate(**recipe))
    assert nx.is_tree(tree)
    assert fewest_moves(generate(**recipe, ends="farthest")) == nx.diameter(tree, usebounds=True)

    looped = generate(**recipe, loops=1)
    room = graph_of(replace(looped, cells=bytes(looped.size))).degree
    assert set(tree.edges) <= set(graph_of(looped).edges)
    assert all(degree > 1 or room[cell] == 1 for cell, degree in graph_of(looped).degree)

    cut = generate(**recipe, loops=0.5, unsolvable=True, ends="random")
    assert fewest_moves(cut) is None
    assert nx.number_connected_components(graph_of(cut)) == 2


def test_random_ends_are_any_two_different_cells():
    made = [generate(2, 2, seed=seed, ends="random") for seed in range(100)]
    assert {(maze.start, *maze.goals) for maze in made} == set(permutations(range(4), 2))
    assert all(maze.cells == generate(2, 2, seed=seed).cells for seed, maze in enumerate(made))


@pytest.mark.parametrize(
    "options",
    [{"algorithm": name} for name in GENERATORS]
    + [{"shape": "hex"}, {"shape": "triangle"}, {"shape": "round", "rows": 8}, {"mask": "heart", "rows": 18}]
    + [{"loops": 0.5}, {"ends": "random"}, {"ends": "farthest"}],
    ids=str,
)
def test_difficulties_do_not_overlap(options):
    easy, medium, hard = (
        [generate(**{"rows": 14, "cols": 18} | options, seed=seed, difficulty=level) for seed in range(6)]
        for level in ("easy", "medium", "hard")
    )
    assert max(map(fewest_moves, easy)) < min(map(fewest_moves, hard))
    scores = [[facts(maze).difficulty for maze in level] for level in (easy, medium, hard)]
    assert max(scores[0]) < min(scores[1]) and max(scores[1]) < min(scores[2])


@given(shaped_recipes, st.sampled_from(["easy", "hard"]))
def test_a_difficulty_leaves_a_tree_and_loops_leave_its_solution(recipe, level):
    tree = generate(**recipe, difficulty=level)
    assert nx.is_tree(graph_of(tree))
    assert fewest_moves(generate(**recipe, difficulty=level, loops=1)) == fewest_moves(tree)
    assert fewest_moves(generate(**recipe, difficulty=level, unsolvable=True)) is None


@pytest.mark.parametrize("size", [(1, 1), (1, 2), (1, 9), (2, 2)])
def test_a_maze_with_no_room_for_a_difficulty_is_still_made(size):
    assert nx.is_tree(graph_of(generate(*size, seed=0, difficulty="hard", ends="random")))


def test_seeds_keep_their_shaped_mazes():
    options = [{}, {"difficulty": "hard", "loops": 0.3}, {"mask": "heart"}, {"ends": "random"}]
    made = [
        generate(9, 11, algorithm, seed=4, shape=shape, **chosen)
        for algorithm, shape, chosen in product(ON_ANY_GRID, SHAPES, options)
    ]
    assert zlib.crc32(repr([(m.cells, m.ground, m.start, m.goals) for m in made]).encode()) == 23442760


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rows": 0}, "at least 1 row"),
        ({"rows": 2.5}, "whole number"),
        ({"rows": 10**9}, "past the limit"),
        ({"rows": 5000, "cols": 5000, "style": "blocks"}, "10,001 by 10,001 is past the limit"),
        ({"algorithm": "dfs"}, "Choose from: backtracker"),
        ({"style": "hex"}, "no style"),
        ({"ends": "middle"}, "corners, farthest"),
        ({"seed": -1}, "seed"),
        ({"seed": "7"}, "seed"),
        ({"loops": 25}, "from 0 to 1"),
        ({"loops": math.nan}, "from 0 to 1"),
        ({"rows": 1, "cols": 1, "unsolvable": True}, "one cell"),
        ({"shape": "oval"}, "square, hex, triangle, round"),
        ({"shape": "hex", "algorithm": "division"}, "cuts rectangles in two.*wilson, hunt-and-kill.$"),
        ({"mask": "heart", "algorithm": "eller"}, "with no mask"),
        ({"shape": "round", "algorithm": "dfs"}, "from: backtracker, prim, kruskal, wilson, hunt-and-kill.$"),
        ({"shape": "hex", "style": "blocks"}, "Only a square"),
        ({"shape": "round", "rows": 10**9}, "rings"),
        ({"shape": "triangle", "cols": 1}, "2 columns or more"),
        ({"cols": None}, "number of columns"),
        ({"mask": "cat"}, "circle, heart"),
        ({"mask": "heart", "rows": 10**12, "cols": None}, "past the limit"),
        ({"ground": bytes(16)}, "No cell is left"),
        ({"ground": b"\1"}, "does not fit"),
        ({"difficulty": "brutal"}, "easy, medium, hard"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(MazeError, match=cause):
        generate(**{"rows": 4, "cols": 4, "seed": 1} | options)
