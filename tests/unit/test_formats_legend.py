"""Any grid opens: its symbols get their roles from conventions and structure, or the user is asked."""

import json
import random
from contextlib import suppress
from dataclasses import replace

import pytest

from mazekit import ROOT
from mazesolver import generate, reshape
from mazesolver.api import files
from mazesolver.formats import Question, load, parse, read, write
from mazesolver.formats.legend import legend_of
from mazesolver.maze import MazeError
from mazesolver.solvers import solve

CASES = ROOT / "tests" / "cases" / "text"
EXPECTED = json.loads((CASES / "expected.json").read_text())


def ends_of(maze):
    return maze.start is not None and maze.position(maze.start), [maze.position(goal) for goal in maze.goals]


@pytest.mark.parametrize(
    "case", [case for case in EXPECTED if case["kind"] != "costs"], ids=lambda case: case["file"]
)
def test_cases(case):
    data = (CASES / case["file"]).read_bytes()
    if "error" in case or "answer" in case:
        with pytest.raises(MazeError, match=case.get("error", r"Add \w+=")):
            read(data)
    if "error" not in case:
        maze = read(data, **case.get("answer", {}))
        moves = solve(maze).moves if maze.has_ends else None
        assert (maze.rows, maze.cols, moves) == (case["rows"], case["cols"], case["moves"])


def test_random_symbols_give_the_same_maze_or_a_question():
    rng, opened = random.Random(15), 0
    signs = "hijklnqruyzHIJKLNQRUYZ45678~&^:=жщ墙路口门▒◆♣🐭🧀🌲🌊🟥🟩"
    for seed in range(450):
        maze = reshape.to_blocks(generate(rng.randint(2, 7), rng.randint(2, 7), seed=seed))
        if seed % 3 == 0:  # With no border, nothing shows which symbol is the wall.
            rows = [maze.cells[at : at + maze.cols][1:-1] for at in range(0, maze.size, maze.cols)][1:-1]
            maze = replace(
                maze, rows=len(rows), cols=len(rows[0]), cells=b"".join(rows), start=None, goals=()
            )
        ends = sorted(rng.sample([cell for cell in range(maze.size) if not maze.cells[cell]], 2))
        maze = maze.with_open_ends(ends[0], ends[1:])
        if seed % 3 == 0 and sum(rows[0] + rows[-1] + bytes(row[0] + row[-1] for row in rows[1:-1])) < 3:
            continue  # Its floor closes the border, as a wall would.
        floor, wall, start, goal = rng.sample(signs, 4)
        cells = [(floor, wall)[cell] for cell in maze.cells]
        cells[ends[0]], cells[ends[1]] = start, goal
        rows = [cells[at : at + maze.cols] for at in range(0, maze.size, maze.cols)]
        separator = rng.choice(["", "", " ", ",", ", ", ";", "\t", None])
        text = f"maze = {rows}" if separator is None else "\n".join(map(separator.join, rows))
        try:
            assert read(text) == maze, text
            opened += 1
        except Question:
            assert seed % 3 == 0 or (floor + wall).isdigit() or floor.isdigit(), text
        assert read(text, legend={floor: "floor", wall: "wall", start: "start", goal: "goal"}) == maze, text
    assert opened > 225


def wall_bits(maze, bits, are_walls):
    """The exits are UP, RIGHT, DOWN and LEFT, from the lowest bit."""
    numbers = [
        sum(bit for side, bit in enumerate(bits) if bool(exits >> side & 1) != are_walls)
        for exits in maze.exits
    ]
    return [numbers[at : at + maze.cols] for at in range(0, maze.size, maze.cols)]


def test_random_bit_orders_give_the_same_maze_or_none():
    rng, opened = random.Random(15), 0
    for seed in range(400):
        maze = generate(rng.randint(2, 9), rng.randint(3, 9), seed=seed)
        rows = wall_bits(maze, rng.sample([1, 2, 4, 8], 4), rng.random() < 0.5)
        cell, separator = rng.choice(
            [("{:X}", ""), ("{:x}", " "), ("{}", ","), ("{:2}", " "), ("0x{:02X}", ", ")]
        )
        text = "\n".join(separator.join(map(cell.format, row)) for row in rows)
        try:
            assert read(text).cells == maze.cells, text
            opened += 1
        except MazeError:
            assert maze.size < 12, text
    assert opened > 360


def test_a_micromouse_array_in_c_is_turned_upright():
    maze = generate(16, 16, seed=3)
    rows = wall_bits(maze, [1, 2, 4, 8], True)
    values = [f"0x{rows[15 - y][x]:02X}" for x in range(16) for y in range(16)]
    lines = ",\n".join(", ".join(values[at : at + 8]) for at in range(0, 256, 8))
    text = f"/*\n{write(maze, 'micromouse')}*/\nconst unsigned char maze[] = {{\n{lines},\n}};\n"
    assert read(text) == maze.with_open_ends(240, [119, 120, 135, 136])


@pytest.mark.parametrize(
    "names",
    ["north east south west", "top right bottom left", "n e s w", "upWall rightWall downWall leftWall"],
)
@pytest.mark.parametrize("values", [(True, False), (0, 1), ("wall", "open")])
@pytest.mark.parametrize("layout", ["rows", "nested", "shuffled"])
def test_an_object_a_cell(names, values, layout):
    maze = generate(4, 5, seed=1)
    cells = [
        {name: values[exits >> side & 1] for side, name in enumerate(names.split())} for exits in maze.exits
    ]
    if layout != "rows":
        cells = [{"x": at % 5, "y": at // 5, "walls": cell} for at, cell in enumerate(cells)]
    grid = cells[::-1] if layout == "shuffled" else [cells[at : at + 5] for at in range(0, 20, 5)]
    text = json.dumps({"exit": {"x": 4, "y": 1}, "grid": grid, "start": {"y": 3, "x": 0}})
    assert read(text) == maze.with_ends((3, 0), [(1, 4)])


ROWS = "{0,0,1,0}, // top\n{1,0,1,0},\n{1,0,0,0}"
PADDING = "\nvoid walk() { for (int i = 0; i < 4; i++) { visit(row + dr[i], col + dc[i]); } }\n" * 4


@pytest.mark.parametrize(
    "program",
    [
        f"int[][] moves = {{{{0,1}},{{1,0}},{{0,-1}},{{-1,0}}}};\n"
        f"int[][] maze = {{{ROWS}}};\nint[] start = {{0, 1}};\nint[] end = {{0, 3}};",
        f"int maze[3][4] = {{\n{ROWS}\n}};\nint startX = 1, startY = 0;\nint endRow = 0;\nint endCol = 3;",
        f"Point start = new Point(0, 1);\nPoint goal = new Point(0, 3);\nint[][] m = {{{ROWS}}};",
        "const maze = ['..#.',\n'#.#.',\n'#...'];\nconst start = {x: 1, y: 0}, exit = {x: 3, y: 0};",
        "maze = np.array([[0,0,1,0],  # top\n[1,0,1,0],\n[1,0,0,0]])\nstart, goal = (0, 1), (0, 3)",
        'MAZE = """\n.S#E\n#.#.\n#...\n"""',
        "char m[3][4] = {{' ','S','#','E'},{'#',' ','#',' '},{'#',' ',' ',' '}};",
        "int map[] = {\n0,0,1,0,\n1,0,1,0,\n1,0,0,0\n};\nint start[] = {0, 1}, end[] = {0, 3};",
        "maze = ((False, False, True, False), (True, False, True, False), (True, False, False, False))"
        "\nstart_pos = (0, 1)\ngoals = [(0, 3)]",
    ],
    ids=range(9),
)
def test_an_array_in_a_program(program):
    assert read(f"// Finds the way out\n{program}{PADDING}") == read(".S#E\n#.#.\n#...")


@pytest.mark.parametrize(
    "document",
    [
        {
            "level": {"name": "The first one", "tiles": ["..#.", "#.#.", "#..."]},
            "start": "0,1",
            "goals": [{"row": 0, "col": 3}],
        },
        {
            "width": 4,
            "height": 3,
            "data": [0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 0],
            "startX": 1,
            "startY": 0,
            "end": [0, 3],
        },
        {"solution": [[0, 1], [1, 1], [2, 1], [2, 2], [2, 3], [1, 3], [0, 3]], "maze": ".S#E\n#.#.\n#..."},
        [
            ["path", "start", "wall", "end"],
            ["wall", "path", "wall", "path"],
            ["wall", "path", "path", "path"],
        ],
    ],
    ids=range(4),
)
@pytest.mark.parametrize("indent", [None, 1])
def test_json_in_any_layout(document, indent):
    assert read(json.dumps(document, indent=indent)) == read(".S#E\n#.#.\n#...")


@pytest.mark.parametrize(
    "maze",
    [
        "#####\n#...#\n#...#\n#####",
        "+--+--+--+--+\n" + "|           |\n+  +  +  +  +\n" * 2 + "|           |\n+--+--+--+--+",
    ],
)
def test_every_named_end_is_taken(maze):
    assert ends_of(read(f"Start: 1 1\n{maze}\nGoal: 1 2\nGoal: (2, 3)", from_one=False)) == (
        (1, 1),
        [(1, 2), (2, 3)],
    )
    assert ends_of(read(f"{maze}\nThe exit is at row 2, column 3", from_one=False)) == (False, [(2, 3)])


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("cols", [3, 4, 5, 12])
@pytest.mark.parametrize("index", [False, True])
def test_a_data_frames_numbering_is_no_row(separator, cols, index):
    rows = [[*[""] * index, *range(cols)], *([*[row] * index, 1, *[0] * (cols - 1)] for row in range(12))]
    lines = "2:" if cols < 5 and not index else None  # These could be a row of our own digits.
    maze = read("\n".join(separator.join(map(str, row)) for row in rows), lines=lines, legend="1=wall")
    assert (maze.rows, maze.cols, maze.start, sum(maze.cells)) == (12, cols, None, 12)


@pytest.mark.parametrize(
    "text", ["0,1,2,3\n2,0,0,3", "0, 1, 2, 3\nS, ., ., E", ", 0, 1, 2, 3\n0, 2, 0, 0, 3"]
)
def test_numbering_above_another_start_has_one_reading(text):
    assert (read(text).rows, "swap" in load(text).alternatives) == (1, False)


@pytest.mark.parametrize("format", ["blocks", "blank floor"])
def test_a_dropped_or_doubled_character_is_refused_at_its_line(format):
    maze = reshape.to_blocks(generate(4, 5, seed=2))
    if format != "blocks":  # With its ends in the border.
        maze = replace(maze, cells=bytes(cell and at not in (11, 87) for at, cell in enumerate(maze.cells)))
        maze = maze.with_ends(11, [87])
    text = write(maze, "blocks") if format == "blocks" else write(maze, "grid").replace(".", " ")
    lines = text.splitlines()
    for row in range(len(lines) - maze.rows, len(lines)):
        for col, times in ((col, times) for col in range(maze.cols) for times in (0, 2)):
            slipped = lines[row][:col] + lines[row][col] * times + lines[row][col + 1 :]
            with pytest.raises(MazeError, match=f"Line {row + 1}\\b"):
                read("\n".join([*lines[:row], slipped, *lines[row + 1 :]]))


def test_an_exit_whose_blanks_were_stripped_still_opens():
    assert solve(read("#######\n#S  # #\n### # #\n#\n#######")).moves == 7


DOOR = "#######\n#S.D.E#\n#.###.#\n#..k..#\n#######"


def test_a_symbol_is_asked_about_only_if_the_answer_depends_on_it():
    reading = load(DOOR.replace("D", ".").replace("..k", ".kk"))
    assert (solve(reading.maze).moves, "same answer" in reading.notes[0]) == (4, True)
    with pytest.raises(
        MazeError, match=r"Line 2, column 4: .* 'D' \(1\) and 'k' \(1\).* legend=\{'D': 'ROLE', 'k': 'ROLE'\}"
    ):
        read(DOOR)
    assert solve(read(DOOR, legend={"D": "wall", "k": "floor", "absent": "goal"})).moves == 8


def test_the_page_gets_the_legend_and_the_doubtful_cells():
    reply = files.read(DOOR.encode(), legend={"k": "floor"})
    assert [tuple(entry.values()) for entry in reply["legend"] if entry["symbol"] in "#Dk"] == [
        ("#", 23, "wall", True),
        ("D", 1, "floor", False),
        ("k", 1, "floor", True),
    ]
    assert ("'D'" in reply["question"], reply["doubtful"]) == (True, bytes(cell == 10 for cell in range(35)))
    answered = files.read(DOOR.encode(), legend={entry["symbol"]: entry["role"] for entry in reply["legend"]})
    assert ("question" in answered, answered["maze"]) == (False, reply["maze"])


def test_a_lone_symbol_is_no_goal_where_a_gap_could_be():
    with pytest.raises(Question):
        read("#####\n#S.k#\n#....\n#####")


def test_a_legend_names_the_marks_of_a_drawing():
    text = "+--+--+--+\n|D  F  S |\n+--+--+--+"
    with pytest.raises(Question):
        read(text)
    maze = read(text, legend="D=start,S=goal,F=7")
    assert (maze.start, maze.goals, maze.ground) == (0, (2,), bytes([1, 7, 1]))


def test_the_course_formats_take_no_legend_but_can_be_read_as_a_grid():
    text = "3 2\n0 0\n0 2\n * \n*k*\n"
    with pytest.raises(Question, match="Line 5, column 2: 'k' does not belong") as asked:
        read(text, legend={"k": "floor"})
    assert read(text, legend={"k": "floor"}, **asked.value.choices[0].options) == read("S#E\n#.#")


@pytest.mark.parametrize(
    ("legend", "cells"),
    [(",=wall, blank=floor", [0, 1, 0, 0]), ("==wall", [0, 0, 1, 0]), ({"": "wall"}, [0, 0, 0, 1])],
)
def test_a_legend_can_name_any_symbol(legend, cells):
    base = dict.fromkeys(".,= ", "floor")
    assert list(read([[".", ",", "=", " "]], legend=base | legend_of(legend)).cells) == cells


@pytest.mark.parametrize("legend", ["D", "D=door", "~=256", {"~": 1.5}, {"~": True}, ["D"]])
def test_a_bad_legend_is_refused(legend):
    with pytest.raises(MazeError, match=r"legend|Choose wall"):
        read("S.E", legend=legend)


def test_costs_come_from_the_legend_or_the_format():
    assert read("S~E\n...", legend="~=5").ground == bytes([1, 5, 1, 1, 1, 1])
    data = (CASES / "costs.csv").read_bytes()
    with pytest.raises(Question, match="format='costs'"):
        read(data)
    assert list(read(data, "costs").ground) == [1, 9, 9, 1, 1, 9, 9, 1, 1, 2, 1, 1]
    with pytest.raises(MazeError, match="Line 2, column 3: '256' is not a cost"):
        read("1,2,3\n4,256,6", "costs")
    with pytest.raises(MazeError, match="Line 1, column 1: 'NaN' is not a cost"):
        read("NaN,5,3\n9,5,6\n12,5,7", "costs")
    marked = read("S 5 #\n2 9 G", "costs")
    assert (marked.cells, marked.ground, marked.start, marked.goals) == (
        b"\0\0\1\0\0\0",
        b"\1\5\1\2\x09\1",
        0,
        (5,),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 1\n1 2\n2 5\n5 4\n4 3\n3 6\n", "graph's edges"),
        ("from,to,weight\nA,B,3\nB,C,1\nC,D,4\nA,E,2\nE,D,7\n", "graph's edges"),
        ("(0,0) -> (0,1)\n(0,1) -> (1,1)\n(1,1) -> (1,0)\n(1,1) -> (2,1)\n", "graph's edges"),
        ("0: 1 3\n1: 0 2\n2: 1 5\n3: 0 4\n4: 3\n", "graph's edges"),
        ("{\\rtf1\\ansi\n\\f0 #####\\\n#S.E#\\\n#####}", "RTF"),
        ("<!DOCTYPE html>\n<html><body>maze</body></html>", "web page"),
        ('{"maze": [[0, 1, 0],\n[0, 0, 0],\n[1, 1', "Line 3.* not valid JSON"),
        ('{"v": [[1, 0, 1], [1, 1, 1]], "h": [[1, 1, 0], [0, 1, 1]]}', "separate arrays"),
        ('{"name": "maze", "size": 3}', "holds no grid"),
    ],
    ids=range(9),
)
def test_what_is_no_grid_is_refused_as_what_it_is(text, cause):
    with pytest.raises(MazeError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "0 1\n0 3\n..#.\n#.#.\n#...",
        "..#.\n#.#.\n#...\nEntry: ['0', '1']\nExit: ['0', '3']",
        ".   S   W   E\nW   .   W   .\nW   .   .   .",
    ],
)
def test_other_ways_to_give_the_ends(text):
    assert read(text) == read(".S#E\n#.#.\n#...")


def test_with_no_route_a_strange_symbol_may_be_the_goal():
    with pytest.raises(Question):
        read("1111111\n1204131\n1000111\n1111111")


def test_an_open_field_is_no_wall_though_it_runs_round_the_border():
    text = "qqqqqqq\nqSqTqqq\nqqqTqEq\nqqqqqTq\nqqqqqqq"
    assert read(text.replace("T", "#")) == read(text.replace("T", "X")) == read(text, legend="T=wall")
    assert sum(read(text, legend="T=wall").cells) == 3
    with pytest.raises(Question, match="'q' or 'T'"):
        read(text)


def test_a_convention_holds_beside_a_strange_symbol():
    reading = load("%%%%%%%\n%P.GZZ%\n%%%%%%%")
    assert (reading.maze.goals, "'Z'" in reading.notes[0]) == ((9,), True)


def test_only_the_cells_need_be_utf_8():
    assert read("Café maze\n#S.E#\n#####".encode("latin-1")) == read("#S.E#\n#####")


def test_symbols_with_the_same_low_byte_stay_apart():
    text = write(reshape.to_blocks(generate(40, 40, seed=1)), "grid")
    assert read(text.replace("#", "■").replace(".", "⚠\ufe0f")) == read(text)  # U+25A0 and U+26A0


def test_joined_emoji_are_one_symbol():
    assert read("🚶🏽‍♂️⬜⬛\n⬛⬜🏁") == read("S.#\n#.E")


def test_a_stated_wall_makes_no_other_symbol_a_wall():
    with pytest.raises(Question, match=r"'\*'"):
        read("Legend: # = wall, * = coin\n\n#######\n#S.*.E#\n#..*..#\n#######")


LINES = ["#####", "#S..#", "#.#.#", "#..E#", "#...#", "#####"]
STATEMENTS = {
    "joined": [f'{"m =" if not at else "  +"} "{line}\\n"' for at, line in enumerate(LINES)],
    "added": ['m = "";', *(f'm += "{line}\\n";' for line in LINES)],
    "appended": ["m = []", *(f"m.append({list(line)})" for line in LINES)],
    "assigned": ["m = []", *(f"m[{at}] = {list(line)};" for at, line in enumerate(LINES))],
}


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_maze_built_a_row_at_a_time_is_read_whole_or_not_at_all(name):
    lines = STATEMENTS[name]
    assert read(PADDING + "\n".join(lines)) == read("\n".join(LINES))
    with pytest.raises(MazeError):
        read(PADDING + "\n".join([*lines[:-2], "pause();", *lines[-2:]]))


def test_a_programs_ends_may_be_pixels():
    reading = load(f"maze = [[0,1,1],[0,0,0],[1,0,1]]\nstart = (40, 40){PADDING}")
    assert (reading.maze.start, "left out" in reading.notes[0]) == (None, True)


def test_digits_are_no_ends_where_the_ends_are_named_elsewhere():
    with pytest.raises(Question, match=r"'2' .* and '3'") as asked:
        read("0,0,0,0\n0,2,1,3\nstart = (0, 0)\ngoal = (0, 3)")
    assert ends_of(asked.value.reading.maze) == ((0, 0), [(0, 3)])


def test_a_drawing_with_no_regular_pitch_is_blocks():
    reading = load("+--+---+\n|p |  g|\n+  + + +\n|      |\n+--+---+")
    assert reading.maze == read("########\n#S.#..E#\n#..#.#.#\n#......#\n########")


@pytest.mark.parametrize("header", ["3\n0 0\n2 2\n", "3 3\n0 0 2 2\n"])
def test_a_header_need_not_have_two_numbers_a_line(header):
    assert read(header + "0 0 1\n0 1 0\n0 0 0\n") == read("S.#\n.#.\n..E")


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```\n", "// Week 3\n{}"])
def test_json_may_be_fenced_or_have_a_comment(wrapping):
    maze = generate(3, 4, seed=1)
    assert read(wrapping.format(write(maze, "json"))) == maze


@pytest.mark.parametrize(
    "text", ['S,N,W,E,cell\n0,0,0,1,"(1, 1)"\n0,0,1,0,"(1, 2)"', 'cell,E,W,N\n"(1, 1)",1,0,0\n"(1, 2)",0,1,0']
)
def test_a_rearranged_pyamaze_file_is_no_grid(text):
    with pytest.raises(MazeError, match="This line is not a cell"):
        read(text)


@pytest.mark.parametrize("as_names", [True, False])
def test_a_cell_may_list_its_walls(as_names):
    maze = generate(3, 4, seed=1)
    flags = [[not exits >> side & 1 for side in range(4)] for exits in maze.exits]
    walls = (
        [[name for name, flag in zip("NESW", each, strict=True) if flag] for each in flags]
        if as_names
        else flags
    )
    rows = [[{"walls": each} for each in walls[at : at + 4]] for at in range(0, 12, 4)]
    assert read(json.dumps(rows)).cells == maze.cells


def test_pairs_above_a_drawing_count_its_cells():
    assert ends_of(read("2 3\n1 0\n0 2\n+-+-+-+\n|     |\n+ +-+ +\n|     |\n+-+-+-+")) == ((1, 0), [(0, 2)])


def test_marks_outrank_names_but_not_the_courses_header():
    reading = load("S..\n.#E\nGoal: 0 2")
    assert (reading.maze.goals, "marked ones were taken" in reading.notes[0]) == ((5,), True)
    with pytest.raises(MazeError, match="put the ends elsewhere"):
        read("3 2\n0 0\n0 2\nS  \n *E")


@pytest.mark.parametrize("names", ["start = (0, 1)\nend = (2, 1)", "Start: 0,1\nGoal: 2,1"])
def test_named_ends_that_share_a_number_are_no_rows(names):
    assert read(f"#.##\n#..#\n#.##\n{names}") == read("#S##\n#..#\n#E##")


def test_an_open_margin_with_two_obstacles_gives_no_verdict():
    text = "0,1,0,0,0\n0,1,0,1,0\n0,0,0,0,0\n0,1,1,1,0\n0,0,1,0,0"
    with pytest.raises(Question, match="'1' or '0'"):
        read(text)
    assert read(text, legend="1=wall") == read(text.translate({48: ".", 49: "#"}))


@pytest.mark.parametrize(
    "text",
    [
        "game = Game([[EMPTY, PLAYER, BLOCK, OBJECTIVE],\n[BLOCK, EMPTY, BLOCK, EMPTY],\n"
        "[BLOCK, EMPTY, EMPTY, EMPTY]])" + PADDING,
        "Tile m[3][4] = {{Tile::Open, Tile::Start, Tile::Wall, Tile::Exit},\n"
        "{Tile::Wall, Tile::Open, Tile::Wall, Tile::Open},\n"
        "{Tile::Wall, Tile::Open, Tile::Open, Tile::Open}};" + PADDING,
        "Path,Start,Wall,Goal\nWall,Path,Wall,Path\nWall,Path,Path,Path",
        "m = ['..#X',\n'#.#.',\n'#...']\nstart_x = 1\nstart_y = 0" + PADDING,
        "goal: 0 3\n.R#.\n#.#.\n#...",
        "3 4\n.S#E\n#.#.\n#...\n0 0\n",
    ],
    ids=range(6),
)
def test_more_ways_to_say_what_the_cells_are(text):
    assert read(text) == read(".S#E\n#.#.\n#...")


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_of_a_contests_several_mazes_the_first_is_read_and_that_is_said(gap):
    reading = load(gap.join(["3 4\n.S#E\n#.#.\n#...", "3 3\nS..\n##.\nE..", "0 0\n"]))
    assert reading.maze == read(".S#E\n#.#.\n#...")
    assert "were set aside, from '3 3' on" in reading.notes[0]


def test_a_subtraction_is_no_position():
    assert not read("m = ['.S#.',\n'#.#.',\n'#...']\nend = 2-1\n" + PADDING).goals


def test_costs_among_walls_of_minus_1_are_asked_about():
    text = "ASTAR\n4\n1,1\n2,2\n-1, -1, -1, -1\n-1, 1, 7, -1\n-1, 4, 2, -1\n-1, -1, -1, -1"
    with pytest.raises(Question, match="format='costs'"):
        read(text)
    assert solve(read(text, "costs")).cost == 6


CLOSED = "#####\n#S  #\n### #\n#E  #\n#####"


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("drr\n40\n" + CLOSED, CLOSED),
        ("5\n5\n     \n #S# \n # # \n  E# \n     \n", ".....\n.#S#.\n.#.#.\n..E#.\n....."),
        ("Path,Start,Wall,Goal,\nWall,Path,Wall,Path,\nWall,Path,Path,Path,", ".S#E\n#.#.\n#..."),
        ("3 4\n2 0\n.#.E\n.#..\n...#", ".#.E\n.#..\nS..#"),
        ("3 4\n0 3\n.#.E\n.#..\n...#", ".#.E\n.#..\n...#"),
    ],
    ids=range(5),
)
def test_other_layouts_give_the_clean_files_maze(text, clean):
    assert read(text) == read(clean)


def test_a_square_may_be_all_on_one_line():
    assert read("3 3\n2,0,0,1,1,0,3,0,0") == read("S..\n##.\nE..")
    maze = generate(4, 4, seed=1, style="blocks")
    assert read(write(maze, "grid").replace("\n", "")) == maze
    with pytest.raises(MazeError, match="which of its numbers is the width"):
        read("2 4\n2,0,0,1,1,0,3,0")


LAYOUTS = {
    "a cell a line": lambda rows: ["9 7", *"".join(rows)],
    "rows in one line": lambda rows: [";".join(rows)],
    "rows parted by blanks": lambda rows: [" ".join(rows)],
    "closed by semicolons": lambda rows: [" ".join(row) + ";" for row in rows],
    "closed by commas": lambda rows: [row + "," for row in rows],
    "round brackets": lambda rows: [f"({' '.join(row)})" for row in rows],
    "square brackets": lambda rows: [f"[{']['.join(row)}]" for row in rows],
    "dashes": lambda rows: ["-".join(row) for row in rows],
    "a Markdown table": lambda rows: [f"| {' | '.join(row)} |" for row in rows],
    "numbered columns": lambda rows: ["012345678", *rows],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("symbols", [".#SE", "0123"])
def test_what_stands_between_the_cells_is_no_part_of_the_maze(layout, symbols):
    maze = generate(3, 4, seed=1, style="blocks")
    rows = write(maze, "grid").translate(str.maketrans(".#SE", symbols)).split()
    assert read("\n".join(LAYOUTS[layout](rows))) == maze


@pytest.mark.parametrize(
    "text",
    [
        "0: 20000\n1: 01110\n2: 01000\n3: 01011\n4: 00003",
        "+---+---+---+\n| S | # | . |\n+---+---+---+\n| . | . | E |\n+---+---+---+",
    ],
)
def test_labels_and_rules_are_not_taken_for_cells_or_walls(text):
    with pytest.raises(Question):
        read(text)


def test_one_symbol_may_mark_both_ends():
    text = "11111\n1X001\n11101\n1X001\n11111"
    with pytest.raises(Question, match="'X' marks both ends") as asked:
        read(text)
    assert read(text, **asked.value.choices[0].options) == read("#####\n#S..#\n###.#\n#E..#\n#####")


def test_a_gap_may_be_an_end_in_place_of_an_unusual_mark():
    with pytest.raises(Question, match="meaning of"):
        read("XXXX XX\nXo    X\nXXX XXX\nX0    X\nXXXXXXX")


def test_ghosts_beside_a_player_are_not_taken_for_goals():
    with pytest.raises(Question, match="meaning of 'G'"):
        read("#######\n#P..G.#\n#.###.#\n#..G..#\n#######")


def test_a_symbol_that_links_the_ends_may_be_the_only_floor():
    with pytest.raises(Question, match="meaning of '\\*'"):
        read("#######\n#S*** #\n#   * #\n#E*** #\n#######")


@pytest.mark.parametrize("last_row", ["", " #####"])
def test_one_track_to_a_mark_may_be_the_path(last_row):
    text = "".join(row.ljust(10) + "\n" for row in ["", " ########", " #   #  #", " #   ###$", last_row])
    with pytest.raises(Question, match="whether '#' or a blank is the wall"):
        read(text)


def test_several_short_rows_may_be_open_to_the_right():
    text = "########\n#S.....#\n#.####\n#....#\n####...#\n#E.....#\n########"
    with pytest.raises(Question, match="Line 3: This row has 6 cells") as asked:
        read(text)
    assert solve(read(text, **asked.value.choices[0].options)).moves == 10


def test_a_box_round_a_grid_is_no_drawing():
    maze = read("+-----+\n|S.#..|\n|..#.E|\n|.....|\n+-----+".replace(".", " "))
    assert (maze.style, solve(maze).moves) == ("blocks", 7)


def test_a_crowd_of_goals_and_no_floor_is_asked_about_and_not_called_unsolvable():
    text = "11111\n33331\n11111\n13333\n13333\n11211"
    with pytest.raises(Question):
        read(text)
    assert read(text, legend="1=floor,3=wall").cells.count(1) == 12
    assert len(read(text, legend="3=goal").goals) == 12


def test_a_faulty_row_of_words_is_named_and_not_dropped():
    with pytest.raises(MazeError, match=r"Line 2.* has 5 cells"):
        read("Path,Start,Wall,Goal\nWall,Path,Wall,Path,Path" + "\nWall,Path,Path,Path" * 2)


@pytest.mark.parametrize("format", ["grid", "csv"])
def test_a_saved_maze_with_a_goal_on_every_open_cell_reopens(format):
    maze = read("S..#\n....\n#...").with_open_ends(0, [1, 2, 4, 5, 6, 7, 9, 10, 11])
    assert read(write(maze, format)) == maze


def test_a_word_that_only_folds_to_a_role_is_an_unknown_symbol():
    rows = [["wall", "start", "path"], ["wall", "wall", "EXİT"]]
    with pytest.raises(Question, match="meaning of 'EXİT'"):
        read(rows)
    assert read("// # = wall, E = EXİT\n.S#E\n#.#.\n#...") == read(".S#E\n#.#.\n#...")


@pytest.mark.parametrize("text", ["0,1,2,3\n0,0,0,0", "0;1;2\n0;0;0", "0,1,2,3\n3,0,0,0"])
def test_a_first_row_that_could_be_numbering_is_asked_about(text):
    with pytest.raises(Question, match=r"Line 1: .* columns' numbers") as asked:
        read(text)
    assert [read(text, **choice.options).rows for choice in asked.value.choices] == [2, 1]


@pytest.mark.parametrize(
    ("text", "wall"),
    [
        ("1011101\n1000001\n0011101\n1000000\n1110111", "1"),
        ("00010\n11010\n00000\n01011\n01000", "1"),
        ("0*****\n00*00*\n*000**\n*0*000\n****00", "*"),
        (" 00000\n     0\n0 0  0\n0 0000", "0"),
        (".. ....\n.  .  .\n. ... .\n.     .\n..... .", "."),
        ("11111\n1W..1\n1.1.1\n11111", "1"),
    ],
    ids=["several gaps", "no border", "open corners", "zeros on blanks", "dots on blanks", "one mark"],
)
def test_structure_shows_the_wall(text, wall):
    assert list(read(text).cells) == [cell == wall for cell in text.replace("\n", "")]


@pytest.mark.parametrize(
    "text",
    [
        "4\n1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1",
        "0000000\n0000000\n1110000\n0010000\n0000000\n0000000",
        "*****\n*S***\n**BBB\n**BFB\n*****",
        "**X*X\n*XX**\n*X*X*\nX****",
        "S 1 1\n1 0 1\n0 0 F",
        "oo#oo\nS##oo\noo##E\noo#oo",
        "S 1 1\n0 0 1\n0 0 F",
        "111111\n110111\n111101\n101111\n111111",
        "01000\n01110\n00010\n00010",
        "0000000\n0111110\n0100000\n0101110\n0100010\n0111010\n0000000",
        "11111011111\n10001010001\n11101110101\n00100000100\n10111011111\n10001010001\n11111S1011G",
        "11111\n10001\n10101\n10101\n11101\n00001\n11111\n00001\n11111",
    ],
    ids=[
        "corner to corner",
        "an entrance",
        "no solution",
        "two usual walls",
        "only the other solves",
        "a path of #",
        "both solve",
        "a field of 1s",
        "a path of 1s from top to bottom",
        "a wall within a margin",
        "a path of 1s along an open border",
        "two gaps that no floor links",
    ],
)
def test_a_wall_that_may_be_the_floor_is_asked_about(text):
    with pytest.raises(Question, match="is the wall"):
        read(text)


@pytest.mark.parametrize("pair", ["ex", "EX", "IO", "DA", "OX", "12", "RC"])
def test_two_symbols_that_occur_once_are_the_ends_and_are_named(pair):
    reading = load(f"###{pair[1]}#\n#   #\n#{pair[0]}###")
    symbols = {3: pair[1], 11: pair[0]}
    assert reading.direction == f"from {symbols[reading.maze.start]} to {symbols[reading.maze.goals[0]]}"


@pytest.mark.parametrize("text", ["....#\n#..9.\n....#", "111111\n1P0CE1\n1M0001\n111111"])
def test_a_symbol_that_occurs_once_is_never_left_unused(text):
    with pytest.raises(Question, match=r"meaning of '[9M]' \(1\)"):
        read(text)


def test_json_may_wrap_each_row_in_an_object():
    rows = [".S#E.....", "#.#......", "#........"]
    assert read(json.dumps({"maze": [{"row": list(row)} for row in rows]})) == read(rows)


def test_gaps_are_not_taken_for_the_ends_beside_numbers_that_may_give_them():
    text = "3 5\n#.###\n#...#\n###.#\n7\n8\n"
    with pytest.raises(Question, match="Line 5: These numbers may give the ends") as asked:
        read(text)
    assert ends_of(read(text, **asked.value.choices[0].options)) == ((0, 1), [(2, 3)])


def test_numbered_ends_in_the_gaps_confirm_an_outer_wall_of_zeros():
    rows = "0100000\n0101110\n0100010\n0111011\n0001010\n0001110\n0000000\n"
    assert solve(read("7 7\n0 1\n3 6\n" + rows)).moves == 12


@pytest.mark.parametrize(("mark", "direction"), [("$", "to $"), ("k", "from k")])
def test_a_mark_with_no_partner_is_one_end(mark, direction):
    assert load(f"..#..\n.{mark}#..\n...#.").direction == direction


def test_a_row_with_a_label_beside_it_is_not_set_aside():
    rows = ["xxxxxxxxx", "x   x    ", "x x x x x", "x x x x x", "xSx   x x", "xxxxxxxxx"]
    text = "\n".join(rows).replace("x    \n", "x     $ EXIT $\n")
    assert read(text) == read(rows)


def test_labels_on_both_sides_of_a_maze_are_no_cells():
    reading = load("     #######\nIN ->  #   #\n     # # # #\n     #   #   <- OUT\n     #######\n")
    assert reading.maze == read("#######\nS.#...#\n#.#.#.#\n#...#.E\n#######")
    assert "words beside the outer wall" in reading.notes[0]


def test_a_title_that_gives_the_size_is_no_row_though_it_is_as_wide():
    assert read("4x6*12\n*1****\n*    *\n* ** *\n****2*").rows == 4


@pytest.mark.parametrize(
    "cell",
    [
        {".": {"wall": False}, "#": {"wall": True}, "S": {"startPoint": True}, "E": {"exitPoint": True}},
        {".": {"isWall": False}, "#": {"isWall": True}, "S": {"isStart": True}, "E": {"is_finish": True}},
        {".": {"walkable": True}, "#": {"walkable": False}, "S": {"start": True}, "E": {"end": True}},
        {".": {"type": "empty"}, "#": {"type": "Wall"}, "S": {"type": "start"}, "E": {"type": "goal"}},
    ],
    ids=range(4),
)
def test_json_may_have_an_object_a_block(cell):
    rows = [".S#E", "#.#.", "#..."]
    grid = [[cell[each] | {"row": y, "col": x} for x, each in enumerate(row)] for y, row in enumerate(rows)]
    assert read(json.dumps(grid)) == read(rows)


def test_groups_of_four_bits_are_walls_or_a_question_and_never_blocks():
    maze = generate(4, 5, seed=1)
    rows = wall_bits(maze, [8, 4, 2, 1], True)
    assert read("\n".join(" ".join(f"{cell:04b}" for cell in row) for row in rows)).cells == maze.cells
    with pytest.raises(Question):
        read("0101 0100 0000\n1100 0000 0000\n1100 0000 1100\n1101 0001 0000")


def test_two_starts_are_asked_about_and_no_stray_symbol_stands_in_for_them():
    with pytest.raises(Question, match=r"'S' \(2\)"):
        read("S..#.S\n.#.#..\n.#,...\nG..##.")


def test_beside_a_floor_of_zeros_the_one_other_common_digit_is_the_wall():
    assert read("10002\n02220\n00003") == read("S...#\n.###.\n....E")


OPEN = "0 0 0 1 0\n0 1 0 0 0\n0 0 0 1 0\n1 0 0 0 0\n0 0 0 0 0\n0 1 0 0 0\n"


def test_ends_that_lie_inside_only_if_they_count_from_1_are_read_and_written_so():
    reading = load(text := f"6 5\n{OPEN}1 1\n6 5\n")
    assert (ends_of(reading.maze), "count from 1" in reading.notes[0]) == (((0, 0), [(5, 4)]), True)
    dialect = reading.dialect()
    assert (write(reading.maze, dialect), parse(text, dialect)) == (text, reading.maze)


@pytest.mark.parametrize(
    ("pairs", "starts"),
    [("1 3\n3 2", [(1, 3), (0, 2)]), ("1 1\n3 3", [(0, 0)])],
    ids=["both fit", "on a wall"],
)
def test_ends_that_may_count_from_1_are_asked_about(pairs, starts):
    with pytest.raises(Question, match="count from 0 or from 1") as asked:
        read(text := f"6 5\n{OPEN}{pairs}\n")
    answers = [choice.options for choice in asked.value.choices if "from_one" in choice.options]
    assert [ends_of(read(text, **options))[0] for options in answers] == starts


@pytest.mark.parametrize("comment", ["# 0 = wall, 1 = path", "// walls: '0'", "Note that 0 is an obstacle"])
def test_a_comment_that_calls_the_floor_a_wall_brings_a_question(comment):
    with pytest.raises(Question, match="whether '1' or '0' is the wall"):
        read(f"{comment}\n{OPEN}")
    agreeing = comment.translate({48: "1", 49: "0"})
    assert read(f"{agreeing}\n{OPEN}") == read(OPEN)


def test_a_path_round_the_edge_is_no_outer_wall_if_its_gaps_are_not_the_ends():
    rows = ["-------", "-*****-", "-*---*-", "-*-*-*-", "-*-***-", "---*-E-", "-*-****", "-***S*-", "-------"]
    with pytest.raises(Question, match="is the wall"):
        read(rows)


def test_a_route_is_never_drawn_over_a_symbol_that_may_be_wall():
    for text in "S~~.\n.##.\n...E", "S...\n~##.\n~..E":  # Both ways round are as long.
        with suppress(Question):
            assert all(text.split()[row][col] != "~" for row, col in solve(read(text)).path)


@pytest.mark.parametrize(
    "text",
    [
        "2,1,0,0\n0,1,1,0\n0,0,1,0\n1,0,1,3",
        "S+...\n.+++.\n...+.\n.+.+E",
        "Sx...\n.xxx.\n...x.\n.x.xE",
        "5 9\n" + "*" * 9 + "\n**#******\n" + "*" * 9 + "\n******$**\n" + "*" * 9,
    ],
)
def test_what_looks_like_wall_may_be_the_path(text):
    with pytest.raises(Question, match="does not settle whether"):
        read(text)


def test_wall_bits_under_a_size_ask_for_the_order_of_their_ends():
    with pytest.raises(Question, match="the row or the column first"):
        read("3 3\n0 1\n2 1\n9 5 3\n10 13 2\n12 5 6\n")


def test_one_hash_is_a_wall_unless_another_symbol_is():
    assert sum(read("S....\n.....\n#~~.E").cells) == 1
    assert load("XXXXX\nX#.$X\nX...X\nXXXXX").direction == "from # to $"


def test_exits_in_the_border_need_no_start():
    assert ends_of(read("XXXXX\nX   X\nX X E\nXXEXX")) == (False, [(2, 4), (3, 2)])
    assert ends_of(read("XX^XX\nX   X\nX X E\nXXEXX")) == ((0, 2), [(2, 4), (3, 2)])


def test_a_comma_that_ends_every_row_is_no_cell():
    text = "S, ,#, ,\n#, , ,#,\n , ,#,E,\n"
    assert read(text) == read("S.#.\n#..#\n..#E")
    assert write(read(text), load(text).dialect()) == text
    padded = "S, , #, #\n#, , , #\n#, , #, E\n"
    assert write(read(padded), load(padded).dialect()) == padded


def test_dotted_blocks_ask_for_the_order_of_their_ends_and_the_courses_own_do_not():
    text = "5 5\n1 1\n3 1\n*****\n*...*\n*.*.*\n*...*\n*****\n"
    with pytest.raises(Question, match="the row or the column first"):
        read(text)
    assert ends_of(read(text, swap=True)) == ((1, 1), [(1, 3)])
    assert read(text, swap=False) == read(text, "blocks") == read(text.replace(".", " "))


def test_one_position_on_the_marked_start_is_not_the_goal():
    assert ends_of(read("4 5\n0 1\n#S###\n#....\n#.#.#\n#.#.#\n")) == ((0, 1), [])


def test_several_unknown_numbers_may_be_costs():
    with pytest.raises(Question, match="The numbers are costs"):
        read("# 2 S 3\n1 # 2 1\nE 2 3 #\n1 3 # #")


@pytest.mark.parametrize("blanks", [1, 3, 5, 7])
def test_a_line_of_blanks_of_any_length_may_be_the_only_way_round(blanks):
    rows = ["S # E", "  #"]
    for lines in [*rows, " " * blanks], [" " * blanks, *rows]:
        with pytest.raises(Question, match="open floor, or only a margin"):
            read("\n".join(lines))


def test_bits_that_are_no_walls_are_reported():
    assert "other bits" in load("9 5 3\n10 29 2\n12 5 38\n").notes[0]


def test_a_long_last_row_is_not_cut_if_another_row_is_as_long():
    text = "++++++++\n+S    +\n+ +++ +\n+   +E+\n+ + + +\n+ + + +\n++++++++"
    with pytest.raises(Question) as asked:
        read(text)
    (whole,) = (choice for choice in asked.value.choices if "short ones" in choice.label)
    maze = read(text, **whole.options | {"legend": "+=wall,blank=floor"})
    assert (maze.rows, maze.cols, solve(maze).moves) == (7, 8, 6)


def test_a_letter_that_is_commoner_than_the_walls_is_no_goal():
    text = "BBBBBBB\nBOOOBOX\nBOBBBOB\nBOOSOOB\nBBBBBBB"
    assert read(text) == read(text.translate(str.maketrans("BOX", "#.E")))


def test_a_size_with_a_third_number_is_no_row_though_it_has_only_the_rows_digits():
    rows, legend = "1111111111\n2222122222\n" * 4 + "1111111111\n1110111113\n", "1=floor,2=wall,0=start"
    assert read("10 10 1\n" + rows, legend=legend) == read(rows, legend=legend)
