"""Paths, printouts and their faults. The course solver and networkx are the oracles."""

import json
import random
from dataclasses import asdict, replace
from itertools import permutations

import networkx as nx
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mazekit import assert_legal, fewest_moves, graph_of, mazes
from mazesolver.checking import check_output, check_path
from mazesolver.checking.paths import marks
from mazesolver.generators import generate
from mazesolver.maze import Maze, MazeError
from mazesolver.render.printouts import block_drawing, printout, wall_drawing
from mazesolver.reshape import blank, to_blocks
from mazesolver.solvers import SOLVERS, solve

ORDERS = ["".join(order) for order in permutations("UDRL")]
STYLES = ["walls", "blocks"]
trees = st.builds(
    generate,
    st.integers(3, 7),
    st.integers(3, 7),
    st.sampled_from(["backtracker", "prim"]),
    seed=st.integers(0, 999),
    style=st.sampled_from(STYLES),
)


def drawn(maze, cells):
    """The maze with its ends lettered and marks on `cells`, wherever they are."""
    thin = maze.style == "walls"
    lines = [list(line) for line in (wall_drawing if thin else block_drawing)(maze).split("\n")]
    for row, col in map(maze.position, set(cells) - {maze.start, *maze.goals}):
        lines[4 * row + 2 if thin else row][6 * col + 3 if thin else col] = "*" if thin else "@"
    return "\n".join(map("".join, lines))


def random_path(maze, rng):
    """The path of a depth-first search that shuffles the neighbours at every cell."""
    graph, path, seen = graph_of(maze), [maze.start], {maze.start}
    while path[-1] not in maze.goals:
        if onward := sorted(set(graph[path[-1]]) - seen):
            path.append(rng.choice(onward))
            seen.add(path[-1])
        else:
            path.pop()
    return path


@settings(max_examples=120)
@given(mazes(max_side=7))
def test_our_printouts_pass_for_all_24_orders_and_name_exactly_the_orders_that_give_them(maze):
    printed = {order: printout(maze, solve(maze, "stack", order)) for order in ORDERS}
    for text in set(printed.values()):
        verdict = check_output(maze, text)
        assert verdict.status == "right", verdict.message
        assert set(verdict.orders) == {order for order in ORDERS if printed[order] == text}
        if fewest_moves(maze) is not None:
            assert_legal(maze, verdict.path)
            assert verdict.shortest == (len(verdict.path) - 1 == fewest_moves(maze))


@given(mazes(), st.sampled_from(list(SOLVERS)))
def test_the_printout_of_every_solver_passes(maze, solver):
    result = solve(maze, solver)
    assume(not result.gave_up)
    assert check_output(maze, printout(maze, result)).status == "right"


@given(mazes(), st.randoms(use_true_random=True))
def test_any_legal_path_passes_drawn_listed_or_reversed(maze, rng):
    assume(fewest_moves(maze) is not None)
    path = random_path(maze, rng)
    pairs = list(map(maze.position, path))
    assert_legal(maze, check_output(maze, drawn(maze, path)).path)
    for verdict in (check_path(maze, pairs), check_path(maze, pairs[::-1]), check_output(maze, str(pairs))):
        assert (verdict.status, list(verdict.path)) == ("right", path)
        assert verdict.shortest == (len(path) - 1 == fewest_moves(maze))
        assert set(verdict.orders) == {order for order in ORDERS if solve(maze, "stack", order).path == pairs}


@pytest.mark.parametrize("seed", range(6))
def test_a_path_that_winds_through_an_open_room_is_settled(seed):
    maze = blank(30, 30, STYLES[seed % 2])
    path = random_path(maze, random.Random(seed))
    verdict = check_output(maze, drawn(maze, path))
    assert_legal(maze, verdict.path)
    assert sorted(verdict.path) == sorted(path)


@settings(max_examples=400)
@given(mazes(max_side=4, max_goals=2), st.randoms(use_true_random=True))
def test_any_marks_pass_just_when_some_path_has_exactly_those_cells(maze, rng):
    ends = {maze.start, *maze.goals}
    cells = {cell for cell in range(maze.size) if rng.random() < 0.85} - ends
    graph = graph_of(maze)
    assume(cells and (len(cells) < 4 or not cells.isdisjoint(graph)))  # Or else @ is the symbol for a wall.
    paths = (
        path
        for goal in set(maze.goals) - {maze.start}
        for path in nx.all_simple_paths(graph.subgraph({maze.start, goal, *cells}), maze.start, goal)
    )
    exists = any(set(path[1:-1]) == cells for path in paths)
    status = check_output(maze, drawn(maze, cells)).status
    assert (status == "right") == exists
    assert status != "unreadable" or fewest_moves(maze) is None  # There the marks may be a search's trail.


def test_a_ring_that_hangs_from_the_path_is_a_branch():
    maze = blank(5, 5, "blocks").with_ends((0, 0), [(0, 4)])
    verdict = check_output(maze, "S@@@E\n  @\n @@@\n @ @\n @@@\n")
    assert (verdict.fault, verdict.marks[0]) == ("branch", 7)


def test_work_is_bounded_and_says_so(monkeypatch):
    maze = blank(30, 30)
    monkeypatch.setattr(marks, "Budget", lambda work, real=marks.Budget: real(100))
    verdict = check_output(maze, drawn(maze, random_path(maze, random.Random(0))))
    assert (verdict.status, verdict.fault) == ("unreadable", "unsettled")


@given(trees, st.data())
def test_a_missing_mark_is_a_gap(maze, data):
    path = list(solve(maze).cells)
    at = data.draw(st.integers(1, len(path) - 3))
    verdict = check_output(maze, drawn(maze, path[:at] + path[at + 1 :]))
    assert (verdict.fault, verdict.marks) == ("gap", (path[at - 1], path[at + 1]))
    assert list(verdict.path) == path[:at]
    assert check_path(maze, map(maze.position, path[:at] + path[at + 1 :])).marks == verdict.marks


@given(trees, st.data())
def test_an_extra_mark_is_a_stray_or_a_branch(maze, data):
    path, graph = list(solve(maze).cells), graph_of(maze)
    assume(len(path) < len(graph))
    extra = data.draw(st.sampled_from(sorted(set(graph) - set(path))))
    verdict = check_output(maze, drawn(maze, [*path, extra]))
    assert verdict.fault == ("branch" if set(graph[extra]) & set(path) else "stray")
    assert (verdict.marks, list(verdict.path)) == ((extra,), path)


@given(trees, st.data())
def test_a_wall_across_the_path_is_found(maze, data):
    path = list(solve(maze).cells)
    at = data.draw(st.integers(1, len(path) - 2))
    cells, pair = bytearray(maze.cells), path[at - 1 : at + 1]
    if maze.style == "walls":
        cells[min(pair)] |= 1 if abs(pair[0] - pair[1]) == 1 else 2
    else:
        cells[path[at]] = 1
    walled = replace(maze, cells=bytes(cells))
    for verdict in (check_output(walled, drawn(walled, path)), check_path(walled, map(maze.position, path))):
        assert (verdict.fault, verdict.marks[-1], list(verdict.path)) == ("through-wall", path[at], path[:at])


def test_one_crossing_that_explains_every_mark_is_named():
    for seed in range(150):
        rng, maze = random.Random(seed), generate(5, 6, seed=seed, loops=seed % 3 / 2)
        cells = bytearray(maze.cells)
        cells[rng.randrange(maze.size)] &= rng.choice([1, 2])
        path = random_path(replace(maze, cells=bytes(cells)), rng)
        verdict = check_output(maze, drawn(maze, path))
        if verdict.status != "right":
            assert verdict.fault == "through-wall"
            bridged = graph_of(maze).subgraph(path).copy()
            bridged.add_edge(*verdict.marks)
            assert len(path) in map(len, nx.all_simple_paths(bridged, maze.start, maze.goals[0]))


@given(trees)
def test_a_path_that_stops_short_has_a_wrong_end(maze):
    path = list(solve(maze).cells)[:-2]
    for verdict in (check_output(maze, drawn(maze, path)), check_path(maze, map(maze.position, path))):
        assert (verdict.fault, verdict.marks) == ("wrong-end", (path[-1],))


@given(trees, st.data())
def test_a_changed_wall_is_found(maze, data):
    path = solve(maze).cells
    inner = [cell for cell in range(maze.size - maze.cols) if cell not in path]
    assume(inner)
    cell, cells = data.draw(st.sampled_from(inner)), bytearray(maze.cells)
    cells[cell] ^= 2 if maze.style == "walls" else 1
    verdict = check_output(maze, drawn(replace(maze, cells=bytes(cells)), path))
    assert (verdict.fault, verdict.marks[0]) == ("walls-differ", cell)
    assert ("extra wall" in verdict.message) == (cells[cell] > maze.cells[cell])


@given(trees)
def test_a_false_no_solution_is_shown_a_solution(maze):
    for verdict in (check_output(maze, "No solution.\n" + drawn(maze, [])), check_path(maze, None)):
        assert verdict.fault == "false-no-solution"
        assert_legal(maze, verdict.marks)


@given(trees)
def test_swapped_rows_and_columns_are_recognised(maze):
    def turned(cell):
        return cell % maze.cols * maze.rows + cell // maze.cols

    cells = bytes(maze.cells[cell] for cell in sorted(range(maze.size), key=turned))
    if maze.style == "walls":
        cells = bytes((0, 2, 1, 3)[cell] for cell in cells)
    other = Maze(maze.cols, maze.rows, maze.style, cells, turned(maze.start), (turned(maze.goals[0]),))
    assume(other != maze)
    assert check_output(maze, printout(other, solve(other))).fault == "swapped"
    assert check_path(maze, solve(other).path).fault == "swapped"
    if maze.rows == maze.cols and set(solve(other).cells) != set(solve(maze).cells):
        assert check_output(maze, drawn(maze, solve(other).cells)).fault == "swapped"


@pytest.mark.parametrize("style", STYLES)
def test_misplaced_ends(style):
    maze = generate(4, 4, seed=1, style=style).with_ends((1, 3), [(3, 1)])
    for ends, fault in [
        (((3, 3), [(3, 1)]), "wrong-start"),
        (((1, 3), [(3, 3)]), "wrong-end"),
    ]:
        other = maze.with_ends(*ends)
        assert check_output(maze, drawn(other, solve(other).cells)).fault == fault
    other = maze.with_ends((3, 1), [(1, 1)])
    assert check_output(maze.with_ends(goals=[(1, 1)]), drawn(other, solve(other).cells)).fault == "swapped"


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("size", [(3, 5), (5, 5), (4, 4), (4, 6)])
def test_the_printout_of_another_maze_does_not_fit(style, size):
    other = generate(*size, seed=2, style=style)
    verdict = check_output(generate(4, 5, seed=1, style=style), printout(other, solve(other)))
    assert verdict.fault == ("wrong-size" if style == "walls" else "unread-drawing")


def test_question_marks_decide_the_orders_but_not_the_verdict():
    maze = Maze(1, 5, "blocks", bytes(5), 2, (4,))
    assert set(check_output(maze, "??S@E").orders) == {o for o in ORDERS if o.index("L") < o.index("R")}
    verdict = check_output(maze, " ?S@E")
    assert (verdict.status, verdict.orders) == ("right", ())
    assert "different ? marks" in verdict.notes[1]


def test_a_maze_may_be_printed_in_the_other_style():
    thin = generate(4, 5, seed=3)
    blocks = to_blocks(thin)
    for maze, other in ((thin, blocks), (blocks, thin)):
        verdict = check_output(maze, printout(other, solve(other)))
        assert list(verdict.path) == list(solve(maze).cells)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ([(0, 1), (1, 1)], "wrong-start"),
        ([(0, 0), (1, 1)], "gap"),
        ([(0, 0), (-1, 0)], "outside"),
        ([(0, 0), (0, 1), (0, 2), (1, 1)], "outside"),
        ([(0, 0), (0, 1), (0, 0), (1, 0), (1, 1)], "repeat"),
        ([(1, 1), (1, 2), (2, 2)], "counted-from-one"),
        (iter(lambda: (0, 0), None), "repeat"),
        ([], "false-no-solution"),
        (False, "false-no-solution"),
        ([[0, 0], [0, 1], [1, 1]], None),
        *((odd, "not-a-path") for odd in (True, 3, "RD", {(0, 0)}, {(0, 0): None}, [0, 1, 3], [(0, 0, 0)])),
        *(([item], "not-a-path") for item in ((0.0, 0.0), "00", None, {0, 1}, (0, 10**5000))),
    ],
    ids=lambda value: type(value).__name__,
)
def test_returned_values(answer, fault):
    verdict = check_path(blank(2, 2), answer)
    assert verdict.fault == fault
    assert json.dumps(asdict(verdict))


def test_a_maze_without_ends_is_refused():
    with pytest.raises(MazeError, match="start"):
        check_output(Maze(1, 1, "walls", b"\0"), "No solution")
