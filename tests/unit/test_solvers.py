import random
from itertools import pairwise, permutations

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazekit import assert_legal, course_stacks, fewest_moves, graph_of, mazes, random_maze
from mazesolver.maze import Maze, MazeError
from mazesolver.reshape import blank
from mazesolver.solvers import SOLVERS, flood, solve
from mazesolver.solvers.linked_stack import LinkedStack
from mazesolver.solvers.trace import NO_STEP, Trace

ORDERS = st.sampled_from(["".join(order) for order in permutations("UDRL")])
FOLLOWERS = ["left-hand", "right-hand"]


@pytest.mark.parametrize("name", SOLVERS)
@settings(max_examples=200)
@given(mazes())
def test_every_solver_keeps_its_guarantee(name, maze):
    result, best = solve(maze, name), fewest_moves(maze)
    if result.gave_up:
        assert name in FOLLOWERS
        assert not result.solved
        return
    assert result.solved == (best is not None)
    if result.solved:
        assert_legal(maze, result.cells)
        assert result.path == [divmod(cell, maze.cols) for cell in result.cells]
        assert all(result.reached[cell] for cell in result.cells)
    if SOLVERS[name].guarantee.startswith("Always a shortest"):
        assert result.moves == best


@pytest.mark.parametrize("name", ["astar", "shortest"])
def test_many_goals(name):
    for seed in range(30):
        maze = random_maze(random.Random(seed), 25, 30, "walls", 0.3, goals=20)
        assert solve(maze, name).moves == fewest_moves(maze)


@settings(max_examples=200)
@given(mazes())
def test_fewest_turns_matches_dijkstra_on_the_line_graph(maze):
    graph, moves = graph_of(maze).to_directed(), nx.DiGraph()
    moves.add_nodes_from(["start", "goal"])
    for a, b in graph.edges:
        moves.add_weighted_edges_from(((a, b), (b, c), 1 + 1000 * (b - a != c - b)) for c in graph[b])
        if a == maze.start:
            moves.add_edge("start", (a, b), weight=1)
        if b in maze.goals:
            moves.add_edge((a, b), "goal", weight=0)
    if maze.start in maze.goals:
        moves.add_edge("start", "goal", weight=0)
    cost = nx.single_source_dijkstra_path_length(moves, "start").get("goal")
    result = solve(maze, "fewest-turns")
    assert (result.turns, result.moves) == ((None, None) if cost is None else divmod(cost, 1000))


@pytest.mark.parametrize("name", FOLLOWERS)
@given(mazes())
def test_a_wall_follower_never_gives_up_without_loops(name, maze):
    assert not (nx.is_forest(graph_of(maze)) and solve(maze, name).gave_up)


def test_wall_followers_go_opposite_ways_and_give_up_on_an_island():
    room = blank(3, 3)
    assert solve(room, "left-hand").path[1] == (0, 1)
    assert solve(room, "right-hand").path[1] == (1, 0)
    result = solve(room.with_ends(goals=[(1, 1)]), "left-hand")
    assert result.headline.startswith("Gave up")


def traced(maze, name, order=None):
    trace = Trace()
    result = solve(maze, name, order, trace=trace)
    events = list(trace.events)
    return result, trace, [(events[kind], cell) for kind, cell in zip(trace.kinds, trace.cells, strict=True)]


@pytest.mark.parametrize("name", ["stack", "recursive"])
@given(mazes(), ORDERS)
def test_course_solvers_push_and_pop_as_specified(name, maze, order):
    expected, visited = course_stacks(maze, order)
    result, _, steps = traced(maze, name, order)
    stack, shown = [], []
    for event, cell in steps:
        if event.effect == "push":
            stack.append(cell)
        if event.effect == "pop":
            assert stack.pop() == cell
        if event.effect:
            shown.append(stack[:])
    assert shown == expected
    assert list(result.cells) == expected[-1]
    assert {cell for cell in range(maze.size) if result.reached[cell]} == visited


@pytest.mark.parametrize("name", SOLVERS)
@given(mazes())
def test_a_trace_is_of_the_search_that_gave_the_answer(name, maze):
    result, trace, steps = traced(maze, name)
    assert list(result.cells) == list(solve(maze, name).cells)
    assert {cell for _, cell in steps} == {cell for cell in range(maze.size) if result.reached[cell]}
    graph = graph_of(maze)
    for (event, cell), origin in zip(steps, trace.origins, strict=True):
        assert not event.effect or origin == NO_STEP or graph.has_edge(cell, trace.cells[origin])


@pytest.mark.parametrize("name", ["bfs", "astar", "greedy", "dead-end", "fewest-turns"])
@given(mazes())
def test_the_front_of_the_shown_queue_is_what_is_taken_next(name, maze):
    _, trace, steps = traced(maze, name)
    queue = trace.queue()
    for step, (event, _) in enumerate(steps):
        if event.effect == "take":
            waiting = [
                left
                for entered, left in zip(queue["entered"], queue["left"], strict=True)
                if entered < step <= left
            ]
            assert waiting[0] == step


@pytest.mark.parametrize("name", ["stack", "recursive", "shortest"])
def test_a_corridor_of_a_million_cells(name):
    assert solve(blank(1, 1_000_000, "blocks"), name).moves == 999_999


@given(mazes())
def test_distances(maze):
    expected = nx.single_source_shortest_path_length(graph_of(maze), maze.start)
    assert list(flood.distances(maze, maze.start)) == [
        expected.get(c, flood.UNREACHED) for c in range(maze.size)
    ]


@settings(max_examples=300)
@given(mazes())
def test_blockage_names_the_fewest_walls_that_open_a_way(maze):
    graph, grid = graph_of(maze), graph_of(blank(maze.rows, maze.cols))

    def cost(a, b, _):
        return b not in graph if maze.style == "blocks" else not graph.has_edge(a, b)

    costs = nx.single_source_dijkstra_path_length(grid, maze.start, weight=cost)
    reachable, walls = flood.blockage(maze, maze.start)
    assert len(walls) == min(costs[goal] for goal in maze.goals)
    assert {c for c in range(maze.size) if reachable[c]} == nx.node_connected_component(graph, maze.start)
    cells = bytearray(maze.cells)
    for a, b in walls:
        cells[min(a, b)] &= ~2 if abs(a - b) == maze.cols else ~1
    assert (
        fewest_moves(Maze(maze.rows, maze.cols, maze.style, bytes(cells), maze.start, maze.goals)) is not None
    )


def test_turns_are_counted():
    result = solve(blank(3, 3), "stack", "RDLU")
    assert result.turns == 1
    assert [b - a for a, b in pairwise(result.cells)] == [1, 1, 3, 3]


@pytest.mark.parametrize(
    ("solver", "order", "message"),
    [("dfs", None, "no solver"), ("stack", "UDRR", "not a neighbour order")],
)
def test_bad_choices_are_refused(solver, order, message):
    with pytest.raises(MazeError, match=message):
        solve(blank(2, 2), solver, order)


def test_linked_stack():
    stack = LinkedStack()
    stack.push(1)
    stack.push(2)
    assert [stack.peek(), stack.pop(), stack.pop(), stack.is_empty()] == [2, 2, 1, True]
    for method in (stack.pop, stack.peek):
        with pytest.raises(IndexError):
            method()
