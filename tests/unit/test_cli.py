import json
import math
import os
import shlex
import subprocess
import sys
from io import BytesIO, TextIOWrapper

import pytest

from mazekit import ROOT
from mazesolver import __version__, read, reshape, solve, write
from mazesolver.cli import main
from mazesolver.generators import generate
from mazesolver.solvers import SOLVERS
from picturekit import Sketch, puzzle

MAZE1, UNSOLVABLE = str(ROOT / "mazes/maze1.txt"), str(ROOT / "mazes/unsolvable.txt")
BLOCKS = "7 5\n1 1\n3 5\n*******\n*   * *\n* *   *\n* *** *\n*******\n"
SOLVED = """\
+-----+-----+-----+
|                 |
|  *     *     *  |
|                 |
+     +-----+-----+
|                 |
|  *     *        |
|                 |
+-----+-----+-----+
"""
SEALED = """\
No solution.
+-----+-----+
|     |     |
|  S  |  F  |
|     |     |
+-----+-----+
"""
COMMAND = [sys.executable, "-m", "mazesolver"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT / "py")}


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, text=None):
        if text is not None:
            (tmp_path / "in.txt").write_text(text)
        return main(words), *capsys.readouterr()

    return run


def test_the_printouts_are_exact(cli):
    assert cli(MAZE1) == (0, SOLVED, "")
    assert cli("in.txt", text="1 2\n0 0\n0 1\n77\n") == (1, SEALED, "")
    assert cli("in.txt", "--order", "DURL", text=BLOCKS) == (
        0,
        "*******\n*S@@* *\n*?*@@@*\n*?***E*\n*******\n",
        "",
    )
    assert cli("in.txt", text=BLOCKS)[1] == "*******\n*S@@*?*\n* *@@@*\n* ***E*\n*******\n"
    assert cli("in.txt", text="3 1\n0 0\n0 2\n * \n") == (1, "No solution.\n", "")


def test_the_default_command_can_be_named_and_the_version_asked(cli, capsys):
    assert cli("solve", MAZE1) == (0, SOLVED, "")
    with pytest.raises(SystemExit):
        cli("--version")
    assert capsys.readouterr().out == f"mazesolver {__version__}\n"


def test_a_misspelt_command_is_named_unless_it_is_a_file(cli, capsys, tmp_path):
    for words, said in (["genrate", "--rows=3"], "you mean generate"), (["help", "book"], "--per-page"):
        with pytest.raises(SystemExit):
            cli(*words)
        assert said in "".join(capsys.readouterr())
    (tmp_path / "books").write_text(BLOCKS)
    assert cli("books")[0] == 0


def test_standard_input_is_read_only_once(cli, monkeypatch):
    for words in (["-", "-"], ["convert", "-", "--like", "-"], ["check", "-", "-"]):
        assert "Only one file can be standard input" in cli(*words)[2]
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(BLOCKS.encode())))
    assert cli("assignment", "tests", "--like", "-")[0] == 0


def test_the_output_may_be_a_dash_or_in_a_new_folder(cli, tmp_path):
    size = "generate", "--rows=2", "--cols=3", "--seed=1"
    assert cli(*size, "-o", "-") == cli(*size)
    assert cli(*size, "-o", "a/")[0] == 0
    assert cli("convert", MAZE1, "-o", "b/maze.svg")[0] == 0
    assert cli("book", "--count=1", "-o", "c/book.html")[0] == 0
    assert sorted(path.name for path in tmp_path.glob("*/*")) == ["book.html", "maze.svg", "maze.txt"]
    assert "is a folder" in cli("convert", MAZE1, "--to=svg", "-o", "a")[2]
    assert "Name them with -o" in cli(*size, "--count=2", "--to=svg")[2]
    assert "--to costs" in cli("convert", str(ROOT / "mazes/swamp.json"), "-o", "swamp.csv")[2]


@pytest.mark.parametrize("options", [["--style=blocks"], ["--to=csv"], ["--to=grid"]])
def test_in_a_grid_of_symbols_all_outside_a_mask_is_wall(cli, options):
    text = cli("generate", "--rows=8", "--mask=heart", "--seed=1", *options)[1]
    written, heart = read(text), generate(8, mask="heart", seed=1, style="blocks")
    assert (written.floor, written.ground, solve(written).path) == (heart.floor, None, solve(heart).path)


def test_json_is_one_object_a_file_and_the_worst_status_wins(cli):
    status, out, err = cli(MAZE1, "--json", UNSOLVABLE, "missing.txt")
    first, second, third = map(json.loads, out.splitlines())
    assert status == 2
    assert (
        first.items()
        >= {"format": "wall-codes", "rows": 2, "cols": 3, "start": [1, 1], "goals": [[0, 2]]}.items()
    )
    assert first.items() >= {"solved": True, "moves": 4, "visited": 6, "notes": [], "solver": "stack"}.items()
    assert first["path"] == [[1, 1], [1, 0], [0, 0], [0, 1], [0, 2]]
    assert (second["solved"], second["moves"], second["path"]) == (False, None, [])
    assert third["error"] in err


def test_a_maze_without_ends_asks_for_them(cli):
    status, out, err = cli("in.txt", "--json", text="#####\n#...#\n#.#.#\n#####\n")
    assert (status, json.loads(out)["solved"], json.loads(out)["rows"]) == (2, None, 4)
    assert "--start ROW,COL" in err
    assert json.loads(cli("in.txt", "--json", "--start", "2,1", "--goal", "2,3")[1])["moves"] == 4
    assert "start (row 0, column 0) is on a wall" in cli("in.txt", "--start", "0,0", "--goal", "2,3")[2]


def test_ends_that_the_user_gives_settle_all_doubt_about_the_files(cli):
    assert "may give the ends" in cli("in.txt", text="4\n5\n#.###\n#....\n#.#.#\n#####\n6\n13\n")[2]
    status, out, err = cli("in.txt", "--json", "--start", "1,1", "--goal", "2,3")
    assert (status, json.loads(out)["moves"]) == (0, 3)
    assert "gaps" not in out + err


def test_an_assumption_is_told_with_the_flag_that_changes_it(cli):
    status, out, err = cli("in.txt", "--json", text="2 2\n0 0\n0 1\n_7\n77\n")
    assert status == 0
    assert "--swap" in err
    assert "row first" in json.loads(out)["notes"][0]
    assert cli("in.txt", "--swap")[0] == 1


def test_a_picture_without_a_grid_takes_pixels_and_never_goes_round_the_outside(cli):
    maze = puzzle(6, 6, seed=2)
    sketch = Sketch(
        maze, pitch=50, margin=60, bend=lambda x, y: (x + 0.4 * math.sin(y), y + 0.4 * math.sin(x))
    )
    sketch.walls(5).canvas.save("bent.png")
    (x0, y0), (x1, y1) = (map(round, sketch.centre(end)) for end in (maze.start, maze.goals[0]))
    words = ["bent.png", "--json", f"--start={y0},{x0}", f"--goal={y1},{x1}"]
    path = json.loads(cli(*words)[1])["path"]
    for x, y in map(sketch.centre, solve(maze).cells):
        assert min(math.dist((y, x), pixel) for pixel in path) < 25
    assert json.loads(cli(*words, "--solver=shortest")[1])["path"] == path
    assert "no grid" in cli(*words, "--solver=bfs")[2]


def test_compare_lists_every_solver(cli):
    status, out, _ = cli("compare", MAZE1)
    assert status == 0
    assert [line.split()[:3] for line in out.splitlines()[1:]] == [[name, "4", "2"] for name in SOLVERS]


def test_generate_convert_and_never_overwrite(cli, tmp_path):
    size = ("generate", "--rows", "4", "--cols", "6")
    _, out, err = cli(*size)
    assert read(out) == generate(4, 6, seed=int(err.split()[-1]))
    assert cli(*size, "--seed", "7", "--count", "2", "-o", "set/m.txt")[0] == 0
    assert read((tmp_path / "set/m-2.txt").read_bytes()) == generate(4, 6, seed=8)
    assert (
        cli(*size, "-o", "set/m-2.txt")[0]
        == cli("convert", MAZE1, "--to", "csv", "-o", "set/m-2.txt")[0]
        == 2
    )
    assert read(cli("convert", "set/m-2.txt", "--to", "drawing")[1]) == generate(4, 6, seed=8)
    assert cli("convert", MAZE1, "-o", "m.svg", "--solution")[0] == 0
    assert cli(*size, "-o", "m.jpg")[0] == 2
    assert "absent.txt" in cli("check", MAZE1, "absent.txt")[2]
    assert "<svg" in (tmp_path / "m.svg").read_text()


@pytest.mark.parametrize(("output", "status"), [(SOLVED, 0), ("No solution", 1), ("hello", 2)])
def test_a_program_can_be_piped_into_check(cli, monkeypatch, output, status):
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(output.encode())))
    given, out, _ = cli("check", MAZE1, "-", "--json")
    assert (given, json.loads(out)["status"]) == (status, ["right", "wrong", "unreadable"][status])


@pytest.mark.parametrize(("flags", "status"), [([], 2), (["--swap"], 0), (["--no-swap"], 1)])
def test_an_answer_is_not_called_wrong_on_an_assumed_order_of_positions(cli, tmp_path, flags, status):
    (tmp_path / "printed.txt").write_text(cli("in.txt", "--swap", text="3 3\n0 2\n1 1\n__7\n*7|\n_*|\n")[1])
    assert cli("check", "in.txt", "printed.txt", *flags)[0] == status


def test_a_closed_pipe_leaves_no_traceback():
    command = [*COMMAND, str(ROOT / "mazes/showpiece.txt")]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=ENVIRONMENT
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("symbol", "D$-,")
def test_a_question_gives_the_option_that_answers_it(cli, symbol):
    status, out, err = cli("in.txt", text=f"#######\n#S.{symbol}.E#\n#.....#\n#######")
    assert (status, out) == (2, "")
    option = shlex.split(err.partition(" Add ")[2].partition(", where")[0].replace("ROLE", "floor"))
    assert json.loads(cli("in.txt", "--json", *option)[1])["moves"] == 4
    assert json.loads(cli("in.txt", "--json", f"--legend={symbol}=wall")[1])["moves"] == 6


def test_costs_and_diagonals_reach_the_maze(cli):
    assert "--format costs" in cli("in.txt", text="1,9,9\n1,5,1\n")[2]
    maze = read(cli("convert", "in.txt", "--format", "costs", "--diagonal", "--to", "json")[1])
    assert (list(maze.ground), maze.diagonal) == ([1, 9, 9, 1, 5, 1], True)


@pytest.mark.parametrize("format", ["svg", "png"])
def test_our_own_pictures_open_without_pillow(cli, tmp_path, monkeypatch, format):
    maze = reshape.blank(15, 20)
    saved = write(maze, format)
    (tmp_path / "own").write_bytes(saved if format == "png" else saved.encode())
    monkeypatch.setitem(sys.modules, "PIL", None)
    assert read(cli("convert", "own", "--to", "json")[1]) == maze


def test_escape_codes_in_a_name_do_not_reach_the_terminal(cli, capsys):
    assert "\\x1b[2J\\x9b\\né.txt: Cannot read" in cli("\x1b[2J\x9b\né.txt")[2]
    with pytest.raises(SystemExit):
        cli(MAZE1, "--\x1b[2J")
    assert "--\\x1b[2J" in capsys.readouterr().err


def test_wildcards_that_the_shell_left_are_expanded(cli, tmp_path):
    for name in "b[1].txt", "a.txt":
        (tmp_path / name).write_text(BLOCKS)
    assert [json.loads(line)["file"] for line in cli("*.txt", "--json")[1].splitlines()] == [
        "a.txt",
        "b[1].txt",
    ]
    assert cli("compare", "b[1].*")[0] == 0
    assert "2 match" in cli("compare", "*.txt")[2]
    assert "*.csv: Cannot read" in cli("*.csv")[2]


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 2)])
def test_on_windows_a_closed_pipe_is_an_invalid_argument(platform, status):
    code = (
        "import errno, sys; from mazesolver.cli import main; from mazesolver.cli.commands import solve\n"
        # The platform changes only as the error is raised, or the library would look for Windows's modules.
        f"def run(args): sys.platform = {platform!r}; raise OSError(errno.EINVAL, 'Invalid argument')\n"
        "solve.run = run; sys.exit(main(['maze.txt']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, env=ENVIRONMENT)
    assert (done.returncode, bool(done.stderr)) == (status, status == 2)
