"""A student's own project, run on the maze's own file."""

import builtins
import io
import os
import sys
from dataclasses import replace
from zipfile import ZipFile

import pytest

from mazesolver import read
from mazesolver.api import checking as api
from mazesolver.api import files
from mazesolver.generators import generate
from mazesolver.maze import MazeError

TEXT = "#######\r\n#A    #\r\n### # #\r\n#B  # #\r\n#######\r\n"
MAZE, FILE = read(TEXT), {"name": "maze1.txt", "data": TEXT.encode()}

SEARCH = """\
def search(text):
    rows = text.splitlines()
    start, end = ((r, row.index(x)) for x in "AB" for r, row in enumerate(rows) if x in row)
    trails, seen = [[start]], {start}
    for trail in trails:
        r, c = trail[-1]
        for step in (r - 1, c), (r + 1, c), (r, c + 1), (r, c - 1):
            if rows[step[0]][step[1]] != "#" and step not in seen:
                seen.add(step)
                trails.append(trail + [step])
    return next((trail for trail in trails if trail[-1] == end), "No solution")
"""
ANSWER = "print(search(open(sys.argv[1]).read()))\n"
MENU = """\
text = open(input("File: ")).read()
while True:
    try:
        choice = int(input("1 to solve, 2 to quit: "))
    except:
        print("Try again")
        continue
    if choice == 2:
        break
    print(search(text))
"""


OTHER = "#####\n#A B#\n#####\n"


def project(main, search=SEARCH, files=None):
    files = {"main.py": f"import sys\nfrom queue import search\n{main}", "queue.py": search, **(files or {})}
    mazes = [name for name, text in files.items() if text in (TEXT, OTHER)]
    listed = [{"name": name, "text": text} for name, text in files.items()]
    return {"files": listed, "main": "main.py", "mazes": mazes}


def run(main, maze=MAZE, search=SEARCH, files=None, **setup):
    return api.run_code(project(main, search, files), maze, {"file": FILE, **setup})


@pytest.mark.parametrize(
    "main",
    [
        ANSWER,
        "import os\nprint(search(open(os.path.join(os.path.dirname(__file__), 'in', 'x' + '.txt')).read()))",
        "from pathlib import Path\nprint(search((Path(__file__).parent / ('m' + '.txt')).read_text()))",
        "import os\nassert os.path.exists('big.maz')\nprint(search(open('big.maz').read()))",
        "import fileinput\nprint(search(''.join(fileinput.input())))",
        "print(search(open(0).read()))",
        "print(search(sys.stdin.buffer.read().decode()))",
        "print(search(''.join(sys.stdin)))",
        "input('Press Enter to begin')\nprint(search(open(input('File: ')).read()))",
        "text = open('m.txt').read()\nprint(text)\ninput('Press Enter')\ninput()\nprint(search(text))",
        "text = sys.stdin.read()\ninput('Press Enter')\nprint(search(text))",
        "sys.stdout.buffer.write(str(search(open(sys.argv[1]).read())).encode())",
        "import io\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\n" + ANSWER,
        "sys.stdout.reconfigure(encoding='utf-8')\n" + ANSWER,
        ANSWER + "def picture():\n    from no_pillow import Image\npicture()",
        "import no_plots as plt\n" + ANSWER + "plt.show()",
        "try:\n    import no_colours\nexcept ImportError:\n    " + ANSWER,
        ANSWER + "while input('Again? ') != 'n': pass",
        ANSWER + "int(input('Which next? '))",
        ANSWER + "exit()",
        "out = open('path.txt', 'w')\nout.write(str(search(open(sys.argv[1]).read())))",
        "import no_windows\nclass Window(no_windows.Frame):\n"
        "    def __init__(self, root):\n        super().__init__(root)\n        self.pack(root.title('A'))\n"
        "Window(no_windows.Tk())\n" + ANSWER,
        ANSWER + "import os\nos._exit(0)",
        "from no_colours import Fore\nprint(Fore.RED + str(search(open(sys.argv[1]).read())))",
        "import no_windows\nclass Window(no_windows.Frame): pass\n" + ANSWER,
        "import no_plots\nfigure, axes = no_plots.subplots()\nprint(f'{axes[0].size / 2:.1f}')\n" + ANSWER,
        "import os, subprocess\nos.system('cls')\nsubprocess.run(['clear'])\nos.get_terminal_size()\n"
        + ANSWER,
        "for frame in range(3000): print('-' * 999)\n" + ANSWER,
        "print(search(open(r'C:\\Users\\me\\MAZE1.TXT').read()))",
        "open('out/path.txt', 'w').write(str(search(open(sys.argv[1]).read())))",
        "print(search(open(sys.argv[1]).read()), file=open(sys.argv[2], 'w'))",
        "assert len(sys.argv) == 1\nprint(search(open('in.txt').read()))",
        "if sys.argv[2:] != ['bfs']: sys.exit('Usage: main.py <maze file> <algorithm> [delay]')\n" + ANSWER,
        "import argparse\nparser = argparse.ArgumentParser()\n"
        "parser.add_argument('-f', '--file', required=True)\n"
        "parser.add_argument('how', choices=['wide', 'deep'])\n"
        "print(search(open(parser.parse_args().file).read()))",
        "import argparse\nparser = argparse.ArgumentParser()\n"
        "for flag in '-o', '-i', '--delay': parser.add_argument(flag)\n"
        "args = parser.parse_args()\nprint(search(open(args.i).read()), file=open(args.o, 'a'))",
        "import argparse\nparser = argparse.ArgumentParser()\n"
        "parser.add_argument('--how', choices=['wide', 'deep'])\nparser.add_argument('file')\n"
        "args = parser.parse_args()\nprint(text := open(args.file).read())\n"
        "if args.how: print(search(text))\n# Usage: main.py --how wide maze.txt",
        "assert input('Solver (wide/deep): ') == 'wide'\n" + ANSWER,
        "assert input('1. Make one\\n2. Load a file\\n> ') == '2'\n"
        "print(search(open(input('Name: ')).read()))",
        MENU,
        "def solve(rows, neighbors=None):\n    return neighbors or search(rows)\n"
        "print(solve(open('m.txt').read()))",
    ],
)
def test_ordinary_python_works_and_leaves_the_interpreter_as_it_was(main):
    def state():
        return os.getcwd(), sys.path, sys.meta_path, sys.modules.get("queue"), io.open, builtins.open

    before, reply = state(), run(main)
    assert reply["outcome"] == "right", reply["message"]
    assert state() == before


def test_a_program_whose_main_code_is_never_called_is_told_so():
    reply = run("def main():\n    print(open('maze1.txt').read())\n")
    assert reply["outcome"] == "unreadable" and "main code is called" in reply["message"]


def test_a_wrong_answer_is_judged_though_a_package_is_wanted_after_it():
    wrong = "open(sys.argv[1])\nprint('No solution')\n"
    assert run(wrong + "import no_pillow")["verdict"]["fault"] == "false-no-solution"
    assert run(f"import no_plots\n{wrong}no_plots.show()")["outcome"] == "wrong"
    early = run("import no_arrays\ntext = open(sys.argv[1]).read()\nprint(no_arrays.load() or 'No solution')")
    assert (early["verdict"], early["line"], early["met_the_maze"]) == (None, 3, False)
    assert "No module named 'no_arrays'" in early["error"]
    assert "no_turtle" in run("from no_turtle import *\nforward(9)")["message"]


@pytest.mark.parametrize(
    ("main", "name"),
    [
        ("import no_plots\nway = search(open(sys.argv[1]).read())\nno_plots.plot(way)", "way"),
        (
            "class Node:\n    def __init__(self, at): self.cost, self.at = 0, at\n"
            "def main():\n    result = 'found', [Node(at) for at in search(open(sys.argv[1]).read())]\n"
            "    print('Length:', len(result[1]))\nmain()",
            "result in main",
        ),
    ],
)
def test_a_path_that_is_not_printed_is_taken_from_a_variable_but_only_if_it_is_right(main, name):
    reply = run(main)
    assert reply["outcome"] == "right" and reply["verdict"]["notes"][0].endswith(f"variable {name}.")
    through_walls = "def search(text): return [(1, 1), (2, 1), (3, 1)]"
    assert run(main, search=through_walls)["outcome"] not in ("right", "wrong")


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "print('Length:', len(way) + 1)",
        "import no_plots\nshown = way[:3]\nno_plots.plot(shown)",
        "print('Path:', way[:2] + way[4:])\nprint(way, file=sys.stderr)",
        "print('No solution')\nprint(way, file=open('log.txt', 'w'))",
    ],
)
def test_a_legal_path_that_is_not_the_programs_answer_does_not_pass(ending):
    assert run(f"way = search(open(sys.argv[1]).read())\n{ending}")["outcome"] != "right"


def test_no_solution_does_not_pass_by_luck():
    shut = read(TEXT.replace("### #", "#####"))
    assert run("print('No solution')", shut)["outcome"] == "unreadable"
    claim = "print(no_arrays.load(open(sys.argv[1])) or 'No solution')"
    assert run(f"import no_arrays\n{claim}", shut)["verdict"] is None
    assert api.run_code("import no_arrays\ndef solve(maze): no_arrays.load()", shut)["verdict"] is None


@pytest.mark.parametrize("use", ["WALL == '#'", "range(WALL)"])
def test_a_dummy_for_a_constant_is_not_held_against_the_program(use):
    main = f"from no_symbols import WALL\nopen(sys.argv[1])\n{use}\nprint('No solution')"
    assert "no_symbols" in run(main)["message"]


@pytest.mark.parametrize(
    "main",
    [
        "import logging\nlogging.basicConfig(stream=sys.stdout)\nlogging.error(search(open('m').read()))",
        "import fileinput\nlines = fileinput.input()\nprint(search(''.join(next(lines) for _ in range(5))))",
    ],
)
def test_a_run_does_not_inherit_the_streams_of_the_last(main):
    assert [run(main)["outcome"] for _ in range(2)] == ["right", "right"]


@pytest.mark.parametrize("printed", ["'No solution'", "'Path:', way[:2] + way[4:]", "text"])
def test_a_wrong_printout_is_not_excused_by_a_variable(printed):
    assert run(f"way = search(text := open(sys.argv[1]).read())\nprint({printed})")["outcome"] == "wrong"


@pytest.mark.parametrize(
    "painter",
    [
        "from colorama import *\ninit(autoreset=True)\npaint = lambda symbol: Fore.GREEN + symbol",
        "import termcolor\npaint = lambda symbol: termcolor.colored(symbol, 'light_red')",
    ],
)
def test_a_path_may_be_shown_by_a_package_for_colours_alone(painter):
    drawing = (
        "text = open(sys.argv[1]).read()\n"
        "for r, row in enumerate(text.replace(' ', '.').split()):\n"
        "    for c, symbol in enumerate(row):\n"
        "        print(paint(symbol) if (r, c) in search(text) else symbol, end='')\n"
        "    print()"
    )
    assert run(f"{painter}\n{drawing}")["outcome"] == "right"
    assert not {"colorama", "termcolor"} & sys.modules.keys()


def unsettled(text, main, **setup):
    data = text.encode()
    setup["file"] = {"name": "m.txt", "data": data}
    return api.run_code(project(f"open('m.txt')\n{main}"), files.read(data)["maze"], setup)


def test_a_programs_answer_settles_which_symbol_is_the_wall():
    text = "1 1 0 0\n0 1 0 1\n0 1 1 0\n0 0 1 1\n"
    assert "question" in files.read(text.encode())
    reply = unsettled(text, "print('Path: (0, 0) (0, 1) (1, 1) (2, 1) (2, 2) (3, 2) (3, 3)')")
    maze = reply["reading"]["maze"]
    assert (reply["outcome"], maze.start, maze.goals) == ("right", 0, (15,))
    assert read(text, **reply["reading"]["options"]).cells == maze.cells and not maze.is_solid(0)

    for answer in "Path: (0, 0) (0, 1) (1, 1) (2, 1)", "Path: (0, 0) (0, 1) (0, 2) (0, 3)", "No solution":
        reply = unsettled(text, f"print({answer!r})")
        assert (reply["outcome"], reply["reading"]) == ("unreadable", None)
        assert "place the start and the goal" in reply["message"]
    assert unsettled(text, "1 / 0")["outcome"] == "crashed"


def test_an_open_file_excuses_no_wrong_answer():
    text, way = (
        "0 0 1 1\n1 0 1 0\n1 0 0 1\n1 1 0 0\n",
        [(0, 0), (0, 1), (1, 1), (2, 1), (2, 2), (3, 2), (3, 3)],
    )
    assert unsettled(text, f"way = {way}\nprint('Length: 6')")["outcome"] == "right"
    for main in (
        f"way = {way}\nprint('No solution after 6 moves')",
        f"way = {way}\nprint('Path:', way[:3], 'of 6 moves')",
        "down = (1, 0)\nright = (0, 1)\nprint('Path: (1, 0) (0, 0) (0, 1)')",
    ):
        assert unsettled(text.replace("\n1", "\n0", 1), main)["outcome"] == "unreadable"
    assert "No answer was found" in unsettled(text, "print('Done')")["message"]


def test_a_reading_without_walls_is_never_guessed():
    text = "qabb\nbaba\nbaab\nbbaz\n"
    assert unsettled(text, "print('Path: RDDRDR')")["outcome"] == "right"
    assert unsettled(text, "print('Path: RRRDDD')")["outcome"] == "unreadable"


def test_a_wall_is_not_taken_for_a_cost():
    text = "1 0 -1 -1\n-1 0 0 -1\n-1 -1 0 -1\n-1 -1 2 -1\n"
    reply = unsettled(text, "print('Path: (0, 0) (0, 1) (1, 1) (1, 2) (2, 2) (3, 2)')")
    assert reply["outcome"] == "right" and not reply["reading"]["maze"].ground


def test_ends_that_a_file_lacks_come_from_the_code_or_the_user_and_never_from_the_answer():
    text, answer = (
        "#######\n#     #\n# ### #\n#     #\n#######\n",
        "print('Path: (1, 3) (1, 4) (1, 5) (2, 5)')",
    )
    assert unsettled(text, answer)["outcome"] == "unreadable"
    assert unsettled(text, f"start, end = (1, 3), (2, 5)\n{answer}")["reading"]["maze"].start == 10
    assert unsettled(text, answer, arguments="3 1 5 2")["outcome"] == "right"
    assert unsettled(text, f"start = 1, 3\nend = 3, 3\n{answer}")["outcome"] == "unreadable"


def test_a_guessed_reply_never_makes_a_program_wrong():
    main = "m = open(input('File: ')).read()\nprint(search(m) if input('Limit: ') == '9' else 'No solution')"
    waiting = run(main)
    assert (waiting["outcome"], waiting["wants"], waiting["replies"]) == ("waiting", "reply", ("{maze}",))
    assert waiting["output"] == "File: maze1.txt\nLimit: " and '"Limit:"' in waiting["message"]
    assert run(main, replies="{maze}\n9")["outcome"] == "right"
    assert run(main, replies="{maze}\n2")["outcome"] == "wrong"
    assert "replied 1 for you" in run(MENU)["notes"][0]
    assert run("open(sys.argv[1])\nprint('No solution')\ninput('Again (y/n)?')")["outcome"] == "wrong"


def test_guessed_arguments_never_make_a_program_crash():
    reply = run("text = open(sys.argv[1]).read()\nlimit = int(sys.argv[2])\nprint(search(text))")
    assert (reply["outcome"], reply["wants"]) == ("waiting", "arguments") and "IndexError" in reply["error"]
    refused = run(
        "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('file', type=open)\n"
        "parser.add_argument('limit', type=int)\nparser.parse_args()"
    )
    assert refused["wants"] == "arguments"
    asking = run("assert len(sys.argv) == 1\nopen('maze1.txt')\nint(input('Limit: '))")
    assert asking["wants"] == "reply"
    assert run("int(sys.argv[2])", arguments="{maze}")["outcome"] == "crashed"


def test_a_program_finds_its_other_mazes_and_is_judged_on_the_open_one():
    files = {"data/a.txt": OTHER, "data/maze1.txt": TEXT, "data/z.txt": OTHER, "notes.txt": "Hello"}
    each = "import glob\nfor name in sorted(glob.glob('data/*')): print('Path:', search(open(name).read()))"
    reply = run(each, files=files)
    assert reply["outcome"] == "right" and reply["output"].count("Path: [(1, 1), (1, 2), (1, 3)]\n") == 2
    assert run(each, search=SEARCH.replace(", (r, c - 1)", ""), files=files)["outcome"] == "wrong"

    fixed = run("print(search(open('data/z.txt').read()))", files=files)
    assert fixed["outcome"] == "right" and "when it asked for z.txt" in fixed["notes"][0]
    menu = (
        "import os\nnames = sorted(os.listdir('data'))\n"
        "for n, name in enumerate(names): print(f'{n}) {name}')\n"
        "print(search(open('data/' + names[int(input())]).read()))"
    )
    assert "replied 1 for you" in run(menu, files=files)["notes"][0]
    assert run(menu, files=files, replies="2")["outcome"] == "right"
    misled = run("print(search(open('notes.txt').read()))", files=files)
    assert misled["outcome"] == "unreadable" and "read notes.txt, and never" in misled["message"]
    optional = "import json\ntry: json.load(open('best.json'))\nexcept FileNotFoundError: pass\n"
    assert run(optional + ANSWER)["outcome"] == "right"
    assert run(optional + "open(sys.argv[1])\nprint('No solution')")["outcome"] == "wrong"


@pytest.mark.parametrize("importing", ["from .search import search", "from solver.search import search"])
def test_a_package_runs_as_a_module(importing):
    files = {"hw/solver/cli.py": f"import sys\n{importing}\n{ANSWER}", "hw/solver/search.py": SEARCH}
    dropped = api.project([{"name": name, "data": text.encode()} for name, text in files.items()])
    assert api.run_code(dropped["project"], MAZE, {"file": FILE})["outcome"] == "right"


def test_a_program_for_another_format_is_told_so():
    edges = {"run.py": "int(open(input()).readline())", "a.txt": "Rooms: hall, attic", "b.txt": "Rooms: none"}
    dropped = api.project([{"name": name, "data": text.encode()} for name, text in edges.items()])
    assert [file["name"] for file in dropped["to_open"]] == ["a.txt"]
    main = "int(open('m.txt').readline())"
    assert "course's format" in run(main, file=None)["notes"][-1]
    assert "course's format" not in run(main)["notes"][-1]


def test_python_2_is_not_called_wrong():
    assert run("print open(sys.argv[1]).read()")["outcome"] == "cannot-run"


def test_arguments_and_a_wording_can_be_set():
    main = "assert sys.argv[1] == 'a star'\nopen(sys.argv[2])\nprint('Ei tietä')"
    shut = read(TEXT.replace("### #", "#####"))
    assert run(main, shut, arguments="'a star' {maze}")["outcome"] == "unreadable"
    assert run(main, shut, arguments="'a star' {maze}", no_solution="ei tietä")["outcome"] == "right"
    assert api.check(shut, "Ei tietä".encode(), no_solution="ei tietä")["status"] == "right"
    with pytest.raises(MazeError, match="closing quotation"):
        run(main, arguments="'")


def test_a_program_that_never_reads_the_maze_is_not_blamed():
    reply = run("print(search('####\\n#AB#\\n####'))")
    assert (reply["outcome"], reply["met_the_maze"]) == ("unreadable", False)
    assert "never read" in reply["message"]
    maker = f"open('maze1.txt', 'w').write({OTHER!r})\nprint(search(open('maze1.txt').read()))"
    assert run(maker)["outcome"] == "unreadable"
    assert "Usage: two files" in run("raise SystemExit('Usage: two files')")["message"]


def test_a_fault_in_another_file_is_placed_there():
    crash = run(ANSWER, search=SEARCH.replace("trail[-1]\n", "trail[9]\n"))
    assert (crash["outcome"], crash["file"], crash["line"]) == ("crashed", "queue.py", 6)
    assert crash["lines"]["steps"][crash["step"]]["file"] == "queue.py"
    assert 'File "main.py", line 3' in crash["error"]
    loop = api.run_code(
        project(ANSWER, SEARCH.replace("seen.add(step)", "pass").replace("trail + [step]", "[step]")),
        MAZE,
        {"file": FILE},
        record=False,
    )
    assert (loop["outcome"], loop["file"], loop["line"]) == ("timed-out", "queue.py", 5)
    typo = run(ANSWER, search="\ndef search(")
    assert (typo["file"], typo["line"], typo["met_the_maze"]) == ("queue.py", 2, False)


def test_the_maze_comes_as_its_file_did_or_in_its_dialect_or_the_courses():
    def given(maze, file=FILE):
        return api.given(project(ANSWER), maze, {"file": file})

    assert repr(TEXT.encode()) in run("print(open(sys.argv[1], 'rb').read())")["output"]
    assert given(MAZE)["form"] == given(replace(MAZE, diagonal=True))["form"] == "file"
    moved = MAZE.with_ends(goals=[(3, 5)])
    assert given(moved)["text"] == "#######\n#A    #\n### # #\n#   #B#\n#######\n"
    assert run(ANSWER, moved)["outcome"] == "right"
    assert given(MAZE, None)["text"].startswith("7 5\n1 1\n3 1\n*******\n")
    assert api.given("def solve(maze): pass", MAZE, {"file": FILE}) is None

    drawing = b"+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+\n"
    file = {"name": "a.txt", "data": drawing}
    assert given(read(drawing), file)["text"] == drawing.decode()
    with pytest.raises(MazeError, match="course's format"):
        given(generate(2, 3, seed=1), file)


def test_ends_that_the_file_cannot_tell_are_said_to_be_untold():
    file = {"name": "m.csv", "data": b"0,0,0,0\n0,1,1,0\n0,0,1,0\n", "options": {"legend": {"1": "wall"}}}
    maze = read(file["data"], **file["options"]).with_ends((1, 0), [(2, 3)])
    given = api.given(project(ANSWER), maze, {"file": file})
    assert given["text"] == file["data"].decode() and "does not mark" in given["note"]
    corner_to_corner = "open('m.csv')\nprint('Path: (0, 2) (0, 3) (1, 3) (2, 3)')"
    assert api.run_code(project(corner_to_corner), maze, {"file": file})["outcome"] == "unreadable"
    with pytest.raises(MazeError, match="does not say where its ends are"):
        api.edge_cases(project(ANSWER), maze, {"file": file})
    assert len(api.edge_cases(project(ANSWER), maze.with_ends(0, [11]), {"file": file})) > 9


def test_edge_cases_and_the_smallest_maze_keep_the_dialect_and_the_border():
    cases = api.edge_cases(project(ANSWER), MAZE, {"file": FILE})
    outcomes = [
        api.run_code(project(ANSWER), case["maze"], {"file": FILE}, False)["outcome"] for case in cases
    ]
    assert outcomes == ["right"] * 14
    code, large = project(ANSWER, SEARCH.replace(", (r, c - 1)", "")), cases[-1]["maze"]
    failure = api.run_code(code, large, {"file": FILE}, False)["failure"]
    found = api.smallest(code, large, failure, {"file": FILE})
    assert found["maze"].size <= 25 and read(found["run"]["given"]["text"]) == found["maze"]
    assert set(found["run"]["given"]["text"]) <= set("#AB \n")


def test_the_variables_that_just_changed_come_first():
    code = "def solve(maze):\n grid = [[0] * 9] * 9\n a = b = 0\n a = 1\n b = grid[0][0] = 2\n pass"
    lines = api.run_code(code, MAZE)["lines"]
    shown = [
        ([lines["variables"][at]["name"] for at in step["variables"]], step["changed"])
        for step in lines["steps"]
    ]
    assert shown[-2:] == [(["a", "b", "grid"], 1), (["b", "grid", "a"], 2)]


def test_dropped_files_become_a_project_and_its_mazes():
    files = {
        "hw/a.txt": TEXT,
        "hw/maze1.txt": TEXT,
        "hw/notes.txt": "Run it.",
        "hw/maze.png": "\0",
        "hw/helpers.py": SEARCH,
        "hw/test_run.py": "import run",
        "hw/run.py": "import helpers\nopen('maze1.txt')",
        "hw/venv/lib.py": "",
        "__MACOSX/hw/._run.py": "",
    }
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    reply = api.project([{"name": "hw.zip", "data": packed.getvalue()}])
    assert reply == api.project([{"name": name, "data": text.encode()} for name, text in files.items()])
    assert reply["project"]["main"] == "run.py" and reply["left_out"] == ["hw/maze.png"]
    names = [file["name"] for file in reply["project"]["files"]]
    assert names == ["run.py", "helpers.py", "test_run.py", "a.txt", "maze1.txt", "notes.txt"]
    assert reply["project"]["mazes"] == ["a.txt", "maze1.txt"] and reply["to_open"] == [FILE]
    assert api.project([{"name": "hw.zip", "data": packed.getvalue()}], FILE["data"])["to_open"] == []

    by_stem = {"a.txt": OTHER, "maze1.txt": TEXT, "run.py": "# n = 'a'\nn = 'maze1'\nopen(n + '.txt')"}
    dropped = [{"name": name, "data": text.encode()} for name, text in by_stem.items()]
    assert api.project(dropped)["to_open"] == [FILE]

    grid = b"MAZE = ['#####', '#S E#', '#####']\n"
    assert api.project([{"name": "level.py", "data": grid}])["project"] is None
    inside = api.project([{"name": "all.py", "data": grid + b"for row in MAZE: print(row)"}])
    assert inside["project"]["main"] == inside["to_open"][0]["name"] == "all.py"
    large = api.project(
        [{"name": "a.py", "data": b"import b"}, {"name": "log.txt", "data": b"x" * 6_000_000}]
    )
    assert large["left_out"] == ["log.txt"]
    assert api.project([FILE])["project"] is None
    assert api.project([{"name": "../../up.py", "data": b""}])["project"]["main"] == "up.py"
    with pytest.raises(MazeError, match="damaged"):
        api.project([{"name": "hw.zip", "data": packed.getvalue()[:99]}])
    with pytest.raises(MazeError, match="200 text files"):
        api.project([{"name": f"{number}.py", "data": b""} for number in range(201)])
