import math
import random
from dataclasses import replace
from itertools import pairwise, permutations, product

import networkx as nx
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mazekit import (
    any_mazes,
    assert_legal,
    cheapest_cost,
    cost_of,
    costed_graph_of,
    course_stacks,
    fewest_moves,
    graph_of,
    mazes,
    random_shaped_maze,
    wall_places,
)
from mazesolver.api import solving
from mazesolver.maze import Maze, MazeError
from mazesolver.reshape import blank
from mazesolver.solvers import HEURISTICS, SOLVERS, flood, solve, solvers_for
from mazesolver.solvers.best_first import costs_from
from mazesolver.solvers.linked_stack import LinkedStack
from mazesolver.solvers.trace import NO_STEP, Trace

ORDERS = st.sampled_from(["".join(order) for order in permutations("UDRL")])
FOLLOWERS = ["left-hand", "right-hand"]


def mazes_for(name):
    row = SOLVERS[name]
    costs = False if row.costs == "refuses" else None
    return st.sampled_from(row.shapes).flatmap(lambda shape: any_mazes(shape, costs=costs))


def swamp():
    """Straight across costs 10, and round the swamp 4."""
    return Maze(2, 3, "blocks", bytes(6), 0, (2,), ground=bytes([1, 9, 1, 1, 1, 1]))


@pytest.mark.parametrize("name", SOLVERS)
@settings(max_examples=120)
@given(st.data())
def test_every_solver_keeps_its_guarantee(name, data):
    maze = data.draw(mazes_for(name))
    result, best = solve(maze, name), fewest_moves(maze)
    if result.gave_up:
        assert name in FOLLOWERS
        assert not result
        return
    assert bool(result) == (best is not None)
    if result:
        assert_legal(maze, result.cells)
        assert result.cost == pytest.approx(cost_of(maze, result.cells))
        assert bool(result.notes) == (maze.has_costs and SOLVERS[name].optimal != "cost")
        assert name == "jps" or all(result.reached[cell] for cell in result.cells)
    if SOLVERS[name].optimal == "moves":
        assert result.moves == best
    if SOLVERS[name].optimal == "cost":
        assert result.cost == pytest.approx(cheapest_cost(maze))


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "round"])
def test_many_goals(shape):
    for seed in range(10):
        maze = random_shaped_maze(random.Random(seed), 14, 40, shape, goals=20, costs=seed % 2)
        assert solve(maze, "astar").cost == pytest.approx(cheapest_cost(maze))


@settings(max_examples=200)
@given(
    any_mazes("square", max_side=10), st.sampled_from(list(HEURISTICS)), st.sampled_from([0, 0.5, 1, 1.5, 4])
)
def test_astar_says_just_when_its_guarantee_is_lost_and_keeps_the_bound(maze, heuristic, weight):
    result = solve(maze, "astar", heuristic=heuristic, weight=weight)
    assume(result)
    excess = weight * (
        0 if heuristic == "zero" else math.sqrt(2) if heuristic == "manhattan" and maze.diagonal else 1
    )
    assert bool(result.notes) == (excess > 1)
    bound = float(result.notes[0].split("at most ")[1].split()[0]) if result.notes else 1
    assert result.cost <= bound * cheapest_cost(maze) + 1e-9


def test_a_weight_trades_cost_for_cells():
    exact, hasty = (solve(swamp(), "astar", weight=weight) for weight in (1, 9))
    assert (exact.cost, hasty.cost) == (4, 10)
    assert hasty.visited < exact.visited
    assert hasty.headline == "Solved: 2 moves, cost 10"


def heading(maze, a, b):
    if maze.shape == "round":
        (ring, index), (next_ring, next_index) = maze.position(a), maze.position(b)
        return next_ring - ring, ring == next_ring and (next_index - index) % maze.grid.row_length(ring) == 1
    return tuple(round(to - at, 6) for at, to in zip(maze.grid.centre(a), maze.grid.centre(b), strict=True))


@settings(max_examples=150)
@given(mazes_for("fewest-turns"))
def test_fewest_turns_matches_dijkstra_on_the_line_graph(maze):
    graph, moves = graph_of(maze).to_directed(), nx.DiGraph()
    ways = {(a, b): heading(maze, a, b) for a, b in graph.edges}
    moves.add_nodes_from(["start", "goal"])
    for a, b in graph.edges:
        moves.add_weighted_edges_from(
            ((a, b), (b, c), 1 + 1000 * (ways[a, b] != ways[b, c])) for c in graph[b]
        )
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
@given(any_mazes(), st.randoms(use_true_random=False))
def test_a_wall_follower_never_gives_up_without_loops(name, maze, rng):
    if maze.style == "walls":
        graph = graph_of(replace(maze, diagonal=False))
        nx.set_edge_attributes(graph, {edge: rng.random() for edge in graph.edges}, "weight")
        forest, cells = nx.minimum_spanning_tree(graph), bytearray(maze.cells)
        for cell, other, bit in wall_places(maze.shape, maze.rows, maze.cols):
            cells[cell] |= bit * (not forest.has_edge(cell, other))
        maze = replace(maze, cells=bytes(cells))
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
@settings(max_examples=40)
@given(st.data())
def test_a_trace_is_of_the_search_that_gave_the_answer(name, data):
    maze = data.draw(mazes_for(name))
    result, trace, steps = traced(maze, name)
    assert list(result.cells) == list(solve(maze, name).cells)
    assert {cell for _, cell in steps} == {cell for cell in range(maze.size) if result.reached[cell]}
    graph = graph_of(maze)
    for (event, cell), origin in zip(steps, trace.origins, strict=True):
        if event.effect and origin != NO_STEP and name == "jps":
            down, right = (
                abs(a - b) for a, b in zip(*map(maze.position, (cell, trace.cells[origin])), strict=True)
            )
            assert down == right or not down * right
        elif event.effect and origin != NO_STEP:
            assert graph.has_edge(cell, trace.cells[origin])


@given(any_mazes("square", max_goals=1, diagonal=False))
def test_each_entry_of_the_queue_has_the_cost_of_its_route_and_its_guess(maze):
    steps, (goal_row, goal_col) = solving.playback(maze, "astar")["steps"], maze.position(maze.goals[0])
    lowest = min(filter(None, maze.ground or [1]))
    for entry, step in enumerate(steps["entered"]):
        route = []
        while step != NO_STEP:
            route.insert(0, steps["cells"][step])
            step = steps["origins"][step]
        row, col = maze.position(route[-1])
        g, h = sum(map(maze.cost, route, route[1:])), lowest * (abs(row - goal_row) + abs(col - goal_col))
        assert (steps["g"][entry], steps["h"][entry], steps["scores"][entry]) == (g, h, g + h)


@pytest.mark.parametrize("name", ["bfs", "astar", "dijkstra", "jps", "greedy", "dead-end", "fewest-turns"])
@settings(max_examples=40)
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


@given(any_mazes())
def test_distances_and_costs(maze):
    moves = nx.single_source_shortest_path_length(graph_of(maze), maze.start)
    assert list(flood.distances(maze, maze.start)) == [
        moves.get(c, flood.UNREACHED) for c in range(maze.size)
    ]
    costs = nx.single_source_dijkstra_path_length(costed_graph_of(maze), maze.start)
    assert list(costs_from(maze, maze.start)) == pytest.approx(
        [costs.get(c, math.inf) for c in range(maze.size)]
    )
    heat = solving.heat(maze)
    assert heat["farthest"] == pytest.approx(max(costs.values()), abs=0.006)
    assert [bool(shade) for shade in heat["shades"]] == [cell in costs for cell in range(maze.size)]


def test_the_heat_map_follows_costs():
    assert list(solving.heat(swamp())["shades"]) == [1, 255, 113, 29, 57, 85]


@settings(max_examples=300)
@given(any_mazes())
def test_blockage_names_the_fewest_walls_that_open_a_way(maze):
    graph, grid = graph_of(maze), graph_of(replace(maze, cells=bytes(maze.size), diagonal=False))

    def cost(a, b, _):
        return b not in graph if maze.style == "blocks" else not graph.has_edge(a, b)

    costs = nx.single_source_dijkstra_path_length(grid, maze.start, weight=cost)
    reachable, walls = flood.blockage(maze, maze.start)
    assert {c for c in range(maze.size) if reachable[c]} == nx.node_connected_component(graph, maze.start)
    fewest = min((costs[goal] for goal in maze.goals if goal in costs), default=None)
    assert (None if walls is None else len(walls)) == fewest
    cells = bytearray(maze.cells)
    for a, b in walls or ():
        owner, bit = (a, 1) if a == b else maze.grid.wall(a, b)
        cells[owner] ^= bit
    assert (fewest_moves(replace(maze, cells=bytes(cells))) is None) == (walls is None)


def test_blockage_reads_the_goals_once_however_many_layers_it_breaks():
    class Counted(tuple):
        readings = 0

        def __iter__(self):
            Counted.readings += 1
            return super().__iter__()

    maze = blank(200, 5, full=True)
    vars(maze)["goals"] = Counted(range(995, 1000))
    assert len(flood.blockage(maze, 0).walls) == 199
    assert Counted.readings == 1


def test_turns_are_counted():
    result = solve(blank(3, 3), "stack", "RDLU")
    assert result.turns == 1
    assert [b - a for a, b in pairwise(result.cells)] == [1, 1, 3, 3]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"solver": "dfs"}, "no solver"),
        ({"solver": ["bfs"]}, "no solver"),
        ({"solver": "stack", "order": "UDRR"}, "not a neighbour order"),
        ({"solver": "bfs", "weight": 2}, "takes no weight. Leave it out, or choose astar."),
        ({"solver": "astar", "heuristic": "taxi"}, "no heuristic"),
        *(
            ({"solver": "astar", "weight": weight}, "from 0 to 100")
            for weight in (-1, math.nan, "2", 10**400)
        ),
    ],
)
def test_bad_choices_are_refused(choices, message):
    with pytest.raises(MazeError, match=message):
        solve(blank(2, 2), **choices)


def test_a_solver_is_refused_with_the_reason_just_where_the_catalogue_says():
    catalogue = solving.catalogue()
    for shape, costs in product(["square", "hex", "triangle", "round"], [False, True]):
        maze = random_shaped_maze(random.Random(1), 5, 5, shape, costs=costs)
        rows = catalogue["solvers"].items()
        offered = [
            n for n, row in rows if shape in row["shapes"] and not (costs and row["costs"] == "refuses")
        ]
        assert solvers_for(maze) == offered
        for name in {"dfs", *SOLVERS} - set(offered):
            with pytest.raises(MazeError, match="no solver" if name == "dfs" else "needs") as refusal:
                solve(maze, name)
            assert str(refusal.value).endswith(f"Choose one of: {', '.join(offered)}.")
        if shape != "square":
            assert shape not in catalogue["heuristics"]["octile"]["shapes"]
            with pytest.raises(MazeError, match=r"Choose from: auto, zero\.$"):
                solve(maze, "astar", heuristic="octile")


def test_a_result_is_true_if_solved_and_shows_itself():
    solved, walled = solve(blank(1, 3, "blocks")), solve(blank(2, 2, full=True))
    assert (bool(solved), bool(walled), walled.cost) == (True, False, None)
    assert solve(blank(1, 1))  # A path of no moves is still a path.
    assert str(solved) == "Solved: 2 moves\nS*G"
    assert str(walled).startswith("No solution.\n")
    assert solved._repr_svg_().startswith("<svg")
    assert solved._repr_svg_() != solved.maze._repr_svg_()


def test_linked_stack():
    stack = LinkedStack()
    stack.push(1)
    stack.push(2)
    assert [stack.peek(), stack.pop(), stack.pop(), stack.is_empty()] == [2, 2, 1, True]
    for method in (stack.pop, stack.peek):
        with pytest.raises(IndexError):
            method()
