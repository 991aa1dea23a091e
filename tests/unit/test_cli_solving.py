"""What `solve` and `compare` say about costs, guesses, shapes and dead ends."""

import json

import pytest

from mazesolver.cli import main

SWAMP = "1,9,1\n1,1,1\n"
ON_THE_SWAMP = "--format", "costs", "--start", "0,0", "--goal", "0,2"


@pytest.fixture
def command(tmp_path, capsys):
    def run(text, *words):
        (file := tmp_path / "maze.txt").write_text(text)
        return main([*words, str(file)]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("words", "moves", "cost", "note"),
    [
        ([], 4, 4, None),
        (["--diagonal"], 2, 2 * 2**0.5, None),
        (["--solver", "bfs"], 2, 10, "Breadth-first ignores costs"),
        (["--solver", "astar", "--weight", "9"], 2, 10, "at most 9 times the cheapest"),
        (
            ["--solver", "astar", "--heuristic", "manhattan", "--diagonal"],
            2,
            2 * 2**0.5,
            "at most 1.42 times",
        ),
    ],
)
def test_cost_and_caveats(command, words, moves, cost, note):
    record = json.loads(command(SWAMP, *ON_THE_SWAMP, "--json", *words)[1])
    assert (record["moves"], record["cost"]) == (moves, pytest.approx(cost))
    assert [note in each for each in record["notes"] if "cheaper" in each] == [True] * bool(note)


def test_compare_shows_what_each_paid_and_leaves_out_what_cannot_run(command):
    _, out, err = command(SWAMP, "compare", *ON_THE_SWAMP, "--weight", "9")
    rows = {line.split()[0]: line for line in out.splitlines()}
    assert [rows[name].split()[2] for name in ("solver", "dijkstra", "bfs", "astar")] == [
        "cost",
        "4",
        "10",
        "10",
    ]
    assert [rows[name].endswith("ignores costs") for name in ("dijkstra", "bfs")] == [False, True]
    assert "jps" not in rows
    assert "The weight is 9" in err


def test_show_draws_the_path_or_what_the_start_reaches(command):
    assert command("#####\n#S.E#\n#####\n", "--show")[1] == "Solved: 2 moves\n#####\n#S*G#\n#####\n"
    status, out, _ = command("#######\n#S.#.E#\n#######\n", "--show")
    assert (status, out) == (1, "No solution.\n#######\n#S.# G#\n#######\n")


def test_an_unsolved_maze_keeps_its_figures_in_json(command):
    record = json.loads(command("#####\n#S#E#\n#####\n", "--json")[1])
    assert [record[name] for name in ("solved", "gave_up", "cost", "visited")] == [False, False, None, 2]


def test_nearest_gives_a_way_and_stays_unsolved(command):
    walled = "#######\n#S.#.E#\n#######\n"
    status, out, _ = command(walled, "--nearest")
    assert (status, out.splitlines()[0]) == (1, "No solution. The nearest cell is at row 1, column 2: 1 move")
    assert "#S*# G#" in out
    record = json.loads(command(walled, "--nearest", "--json")[1])
    assert [record[name] for name in ("solved", "moves", "path")] == [False, 1, [[1, 1], [1, 2]]]
