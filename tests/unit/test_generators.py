import math
import random
import zlib
from collections import Counter
from itertools import product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazekit import fewest_moves, graph_of
from mazesolver import progress
from mazesolver.generators import GENERATORS, generate
from mazesolver.maze import MazeError
from mazesolver.reshape import to_blocks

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


@pytest.mark.parametrize("size", [(3, 3), (2, 4)])
def test_wilson_is_uniform(size):
    trees = sum(1 for _ in nx.SpanningTreeIterator(nx.grid_2d_graph(*size)))

    def deviations_from_uniform(algorithm):
        seen = Counter(generate(*size, algorithm, seed=seed).cells for seed in range(30 * trees))
        chi_squared = sum(count**2 / 30 for count in seen.values()) - 30 * trees
        return (chi_squared - trees + 1) / math.sqrt(2 * (trees - 1))

    assert abs(deviations_from_uniform("wilson")) < 3.5
    assert deviations_from_uniform("prim") > 10  # The test can tell.


def test_wilson_is_uniform_along_a_strip():
    """A rung of a long ladder is in a uniform tree with its effective resistance, 1 / sqrt(3), as chance."""
    maze = generate(2, 40_000, "wilson", seed=1)
    rungs = sum(not cell & 2 for cell in maze.cells[: maze.cols])
    assert rungs / maze.cols == pytest.approx(1 / math.sqrt(3), abs=0.007)


@every_algorithm
def test_a_seed_keeps_its_maze(algorithm):
    assert fingerprint(algorithm) == FROZEN[algorithm]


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


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rows": 0}, "at least 1 row"),
        ({"rows": 2.5}, "whole numbers"),
        ({"rows": 10**9}, "past the limit"),
        ({"rows": 5000, "cols": 5000, "style": "blocks"}, "10,001 by 10,001 is past the limit"),
        ({"algorithm": "dfs"}, "Choose from: backtracker"),
        ({"style": "hex"}, "no style"),
        ({"ends": "middle"}, "corners, farthest"),
        ({"seed": -1}, "seed"),
        ({"seed": None}, "seed"),
        ({"loops": 25}, "from 0 to 1"),
        ({"loops": math.nan}, "from 0 to 1"),
        ({"rows": 1, "cols": 1, "unsolvable": True}, "one cell"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(MazeError, match=cause):
        generate(**{"rows": 4, "cols": 4, "seed": 1} | options)
