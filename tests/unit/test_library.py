"""What a game asks of the library: changed maps, neighbours, arrays, and the way to the nearest cell."""

import pickle
import random
from dataclasses import replace
from math import dist

import networkx as nx
import numpy as np
import pytest

from mazekit import SHAPES, costed_graph_of, graph_of, random_shaped_maze, wall_places
from mazesolver import Maze, MazeError, check_path, generate, read, solve, write
from mazesolver.render.svg import to_svg
from mazesolver.render.terminal import text_view
from mazesolver.reshape import blank


def varied_mazes(count, shapes=("square",) * 3 + SHAPES, rows=(1, 7), density=0.3):
    rng = random.Random(count)
    for _ in range(count):
        shape = rng.choice(shapes)
        kinds = {"holes": rng.choice([0, 0.1]), "costs": rng.random() < 0.3}
        if shape == "square":
            kinds |= {"style": rng.choice(["walls", "blocks"]), "diagonal": rng.random() < 0.4}
        size = rng.randint(*rows), rng.randint(1, 6)
        yield rng, random_shaped_maze(rng, *size, shape, density, rng.randint(1, 2), **kinds)


def assert_neighbours_are_the_oracles(maze):
    graph = graph_of(maze)
    for cell in range(maze.size):
        expected = sorted(map(maze.position, graph[cell])) if cell in graph else []
        assert sorted(maze.neighbours(maze.position(cell))) == expected


def test_changed_cells_and_the_exits_that_are_carried_over():
    for rng, maze in [*varied_mazes(30), *varied_mazes(50, ["square"], (21, 24), 0.1)]:
        solve(maze)
        free = sorted(set(range(maze.size)) - {maze.start, *maze.goals})
        changes = {cell: rng.choice(["wall", "floor", 0, 7]) for cell in rng.sample(free, min(2, len(free)))}
        before = replace(maze)
        changed = maze.with_cells({maze.position(cell): role for cell, role in changes.items()})
        for cell in range(maze.size):
            was = 0 if maze.is_solid(cell) else maze.cost(cell, cell)
            cost = {"wall": 0, "floor": 1}.get(role := changes.get(cell, was), role)
            assert (0 if changed.is_solid(cell) else changed.cost(cell, cell)) == cost
        assert_neighbours_are_the_oracles(changed)
        assert (maze, maze.exits) == (before, before.exits)


def test_changed_walls_on_every_shape():
    for rng, maze in [*varied_mazes(40), *varied_mazes(40, ["square"], (11, 14), 0.1)]:
        if maze.style == "walls" and (places := list(wall_places(maze.shape, maze.rows, maze.cols))):
            solve(maze)
            (owner, other, bit), is_built = rng.choice(places), rng.random() < 0.5
            pair = tuple(map(maze.position, rng.sample([owner, other], 2)))
            cells = bytearray(maze.cells)
            cells[owner] = cells[owner] & ~bit | bit * is_built
            changed = maze.with_walls({pair: is_built})
            assert changed == replace(maze, cells=bytes(cells))
            assert_neighbours_are_the_oracles(changed)


def test_undoing_a_change_gives_an_equal_maze():
    maze = blank(3, 3, "blocks")
    assert maze.with_cells({(1, 1): 9}).with_cells({(1, 1): "wall"}).with_cells({(1, 1): "floor"}) == maze


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda maze: maze.with_cells({(0, 0): "wall"}), "start .* Move it"),
        (lambda maze: maze.with_cells({(-1, 0): "wall"}), "outside the maze"),
        (lambda maze: maze.with_cells({(0, 1): True}), "cannot be True"),
        (lambda maze: maze.with_cells({(0, 1): 256}), "from 1 to 255"),
        (lambda maze: maze.with_cells({(0, 1): 1.5}), "cannot be 1.5"),
        (lambda maze: maze.with_cells([(0, 1)]), "as a dict"),
        (lambda maze: maze.with_walls({(0, 1): True}), "two positions"),
        (lambda maze: maze.with_walls({((0, 2), (1, 0)): True}), "share no side"),
        (lambda maze: maze.with_walls({((0, 0), (0, 1)): "open"}), "True or False"),
        (lambda _: blank(2, 2, "blocks").with_walls({}), "with_cells"),
        (lambda maze: maze.neighbours((0, 3)), "outside the maze"),
        (lambda maze: maze.neighbours("ab"), "must be a position"),
        (lambda maze: maze.with_ends([0, 0], [2, 2]), r"as a list, such as \[\(2, 2\)\]"),
        (lambda maze: maze.with_ends(goals=np.array([2, 2])), "as a list"),
        (lambda maze: to_svg(maze, solve(maze)), "such as result.path"),
        (lambda maze: to_svg(maze, "out.svg"), "such as result.path, not 'out.svg'"),
        (lambda maze: to_svg(solve(maze)), "not Result.*result.maze"),
        (lambda maze: text_view(solve(maze)), "not Result"),
        (lambda maze: write(solve(maze), "svg"), "not Result"),
        (lambda maze: maze.cost((0, 0), (0, 3)), "outside the maze"),
        (lambda maze: to_svg(maze, [0, 9]), "outside the maze"),
        (lambda maze: text_view(maze, [(0, 3)]), "outside the maze"),
        (lambda _: generate(2, 2, unsolvable="no"), "True or False"),
        (lambda maze: solve(maze, nearest="no"), "True or False"),
        (lambda maze: replace(maze, diagonal="never"), "True or False"),
        (lambda _: read("S.\n.E", diagonal="always"), "True or False, not 'always'"),
        (lambda _: read([[0, 0]], diagonal=2), "True or False"),
        (lambda _: np.asarray(solve(blank(2, 2, shape="hex"))), "Only a square"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(MazeError, match=message):
        call(blank(3, 3))


@pytest.mark.parametrize("draw", [to_svg, text_view])
def test_a_path_is_drawn_from_positions_or_from_numbers(draw):
    for shape in SHAPES:
        result = solve(maze := generate(3, 4, seed=1, shape=shape))
        paths = result.path, result.cells, np.array(result.path), np.array(result.cells), iter(result.path)
        [drawn] = {draw(maze, path) for path in paths}
        assert drawn != draw(maze)


def test_a_search_of_ones_own_can_work_in_positions():
    maze = blank(3, 3, "blocks").with_cells({(0, 1): 4, (1, 1): "wall"})
    assert {near: maze.cost((0, 0), near) for near in maze.neighbours((0, 0))} == {(0, 1): 4, (1, 0): 1}
    assert (maze.is_solid((1, 1)), maze.is_solid((0, 1)), maze.estimate((0, 1), (2, 2))) == (True, False, 3)
    assert maze.describe((2, 1)) == "row 2, column 1"


def test_an_array_can_be_the_ground_of_a_new_maze():
    assert generate(2, 2, ground=np.array([[True, True], [False, True]])).floor == bytes([1, 1, 0, 1])


def test_a_result_can_come_back_from_another_process():
    result = solve(generate(30, 30, seed=1, style="blocks"))
    again = pickle.loads(pickle.dumps(result))
    assert (again.path, again.visited) == (result.path, result.visited)


def test_the_array_of_a_result_lies_on_the_floor_of_the_mazes():
    for _, maze in varied_mazes(120, ["square"], density=0.15):
        result = solve(maze)
        marks, walls = np.asarray(result), np.asarray(maze)
        assert marks.shape == walls.shape
        assert not (marks & walls).any()
        rooms = marks if maze.style == "blocks" else marks[1::2, 1::2]
        assert sorted(map(tuple, np.argwhere(rooms))) == sorted(result.path)
        if result and not maze.diagonal:  # The marks alone lead from the start to the goal.
            ends = [np.array(result.path[at]) for at in (0, -1)]
            start, goal = ends if maze.style == "blocks" else [2 * end + 1 for end in ends]
            assert solve(read(1 - marks).with_ends(start, [goal])).moves == marks.sum() - 1


def test_the_nearest_cell_is_reached_by_a_cheapest_way():
    unsolved = 0
    for rng, maze in varied_mazes(250, density=0.5):
        result = solve(maze, rng.choice(["shortest", "stack", "left-hand"]), nearest=True)
        graph, centre = costed_graph_of(maze), maze.grid.centre
        costs = nx.single_source_dijkstra_path_length(graph, maze.start)
        if costs.keys() & maze.goals:
            assert result.solved or (result.gave_up and not result.path)
            continue
        gaps = {cell: round(min(dist(centre(cell), centre(g)) for g in maze.goals), 6) for cell in costs}
        gap, cost = min((gaps[cell], costs[cell]) for cell in costs)
        assert (bool(result), result.cells[0], gaps[result.cells[-1]]) == (False, maze.start, gap)
        assert result.cost == pytest.approx(cost) == nx.path_weight(graph, list(result.cells), "weight")
        unsolved += 1
    assert unsolved > 50


@pytest.mark.parametrize("number", [np.uint8, np.int64])
def test_numpys_integers_are_whole_numbers(number):
    maze = generate(number(20), number(20), seed=number(3), loops=np.float32(0.5))
    assert maze == generate(20, 20, seed=3, loops=0.5)
    built = Maze(number(20), number(20), "walls", maze.cells, number(0), (number(255),), diagonal=np.False_)
    assert solve(built).path == solve(maze.with_ends(goals=[255])).path
    place = number(19), number(18)
    assert maze.with_cells({place: number(9)}).ground[398] == 9
    assert maze.neighbours(np.array(place)) == maze.neighbours((19, 18))
    assert check_path(maze, np.array(solve(maze).path, number)).status == "right"
