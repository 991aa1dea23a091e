"""Moving AI scenario files."""

import json
import math

import pytest

from mazesolver import MazeError, solve
from mazesolver.api import scenarios as api
from mazesolver.cli import main

MAP = "type octile\nheight 3\nwidth 5\nmap\n.WWW.\n.WW..\n..S.T\n"
ROUND_THE_LAKE = "0\tmaps/lake.map\t5\t3\t0\t0\t4\t0\t8"
ACROSS_THE_LAKE = "0\tmaps/lake.map\t5\t3\t1\t1\t3\t0\t2.41421"
SCEN = f"version 1\n{ROUND_THE_LAKE}\n{ACROSS_THE_LAKE}\n"


def table(scenarios, name="lake.map", map=MAP, **settings):
    return api.table(map.encode(), scenarios.encode(), name, **settings)


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, scenarios=SCEN):
        (tmp_path / "lake.map").write_text(MAP)
        (tmp_path / "lake.scen").write_text(scenarios)
        return main(words), *capsys.readouterr()

    return run


@pytest.mark.parametrize("solver", ["shortest", "astar", "jps", "dijkstra"])
def test_x_comes_first_and_water_is_crossed_only_from_water(solver):
    reply = table(SCEN, solver=solver)
    assert [row["length"] for row in reply["rows"]] == pytest.approx([8, 1 + math.sqrt(2)])
    assert [(row["start"], row["goal"]) for row in reply["rows"]] == [((0, 0), (4, 0)), ((1, 1), (3, 0))]
    assert reply["allMatch"]


def test_no_path_leads_into_water_and_files_write_that_as_0():
    rows = table("0 lake.map 5 3 0 0 1 0 1\n0 lake.map 5 3 0 0 1 0 0\n0 lake.map 5 3 0 0 0 0 0")["rows"]
    assert [(row["length"], row["matches"]) for row in rows] == [(None, False), (None, True), (0, True)]


def test_a_row_gives_the_maze_of_its_run():
    for row, length in enumerate([8, 1 + math.sqrt(2)]):
        assert solve(api.show(MAP.encode(), SCEN.encode(), row)["maze"]).cost == pytest.approx(length)


@pytest.mark.parametrize(
    "text",
    [
        SCEN.replace("\n", "\r\n\r\n"),
        "\ufeff" + SCEN.replace("\t", "  ").upper(),
        SCEN.removeprefix("version 1\n").replace("maps/", "my maps\\").replace("2.41421", "2.41"),
    ],
)
def test_files_as_people_save_them(text):
    assert table(text, map=MAP.replace("\n", "\r\n"))["headline"].startswith("2 of 2 scenarios matched")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0 other.map 3 5 0 0 0 1 1", "Line 1: .* another map, other.map: it is 3 wide and 5 high"),
        (
            "\n0 other.map 5 3 0 0 4 2 6",
            r"Line 2: .* another map, other.map: its goal \(x 4, y 2\) is on a wall",
        ),
        ("0 other.map 5 3 0 0 4 0 4", "another map, other.map: its length is not the shortest on lake.map"),
        ("0 lake.map 5 3 0 3 0 0 3", r"The start \(x 0, y 3\) is outside"),
        (SCEN + "0 lake.map 5 3 0 0 4 0", "Line 4: This is not a scenario"),
        ("0 lake.map 5 3 0 0 4 0 nan", "not a scenario"),
        ("version 1\n", "no scenarios"),
        (MAP, "Give the .map first"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(MazeError, match=message):
        table(text)


def test_a_renamed_map_is_taken_even_when_a_solver_misses_the_shortest():
    assert table(SCEN, "copy.map")["allMatch"]
    assert not table(SCEN, "copy.map", solver="stack")["allMatch"]


def test_the_exit_status_says_whether_all_matched(command):
    status, out, _ = command("scenarios", "lake.map", "lake.scen")
    assert status == 0
    assert out.splitlines()[1].split()[:5] == ["2", "0,0", "4,0", "8.00", "8.00"]
    status, out, _ = command(
        "scenarios", "lake.map", "lake.scen", "--json", scenarios=SCEN.replace("2.41", "2.43")
    )
    assert (status, [json.loads(line)["matches"] for line in out.splitlines()]) == (1, [True, False])
    status, out, err = command("scenarios", "lake.map", "lake.scen", scenarios=SCEN.replace("\t5\t", "\t6\t"))
    assert (status, out) == (2, "")
    assert "lake.scen: Line 2: This scenario is for another map" in err


def test_every_published_length_in_the_corpus(corpus):
    files = sorted((corpus / "scenarios").glob("*.map"))
    assert files
    for file in files:
        reply = api.table(file.read_bytes(), file.with_suffix(".map.scen").read_bytes(), file.name)
        assert reply["allMatch"], file.name
