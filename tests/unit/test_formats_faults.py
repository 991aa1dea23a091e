"""Files as people save them read as clean ones do; faulty ones are refused at their fault."""

import re
import textwrap
import time
import tracemalloc
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazekit import ROOT
from mazesolver import formats, reshape
from mazesolver.formats import FORMATS, Question, decode, load, read, write
from mazesolver.maze import MazeError

CLEAN = {
    "wall codes": "3 4\n2 0\n0 3\n_7_7\n|*7|\n*_*7\n",
    "left and bottom": "4 3\n0 2\n3 0\n|_L.\n|.|_\nL_L_\n",
    "blocks": "5 4\n1 0\n2 4\n** **\n   * \n *   \n*****\n",
    "grid": "######\n#S   #\n#### E\n######\n",
    "ragged grid": "A ##\n#   #\n# #\n#B###\n",
    "dotted grid": "S..#.\n##.#.\n....E\n",
    "letters": "XXXXX\nXAOOX\nXXXOX\nXBOOX\nXXXXX\n",
    "dashes": "-----\n-@@@-\n---@-\n",
    "csv": "2,0,1,0\n1,0,1,0\n1,0,0,3\n",
    "spaced": "4 3\n0 0\n3 2\n0 0 1 0\n1 0 1 0\n1 0 0 0\n",
    "trailer": "3 4\n0010\n1010\n1000\n0 0\n2 3\n",
    "drawing": "+--+--+--+\n      |  |\n+--+  +  +\n|         \n+--+--+--+\n",
    "box": "┌───┬─┐\n│S  │ │\n├─╴ ╵ │\n│E    │\n└─────┘\n",
    "underscores": " _ _ _\n|_  | |\n|_ _ _|\n",
    "num": "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0\n",
    "pyamaze": '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0\n',
    "map": "type octile\nheight 2\nwidth 4\nmap\n..@.\nT...\n",
}

HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "bom in text": lambda text: "\ufeff" + text,
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no final newline": lambda text: text[:-1],
    "blank lines": lambda text: f"\n\n{text}\n\n",
    "double spaced": lambda text: "\n" + text.replace("\n", "\n\n"),
    "title": lambda text: f"Maze number 2\n=============\n\n{text}",
    "foreign title": lambda text: f"迷路\n{text}",
    "comments": lambda text: f"# Drawn for week 3\n#\n// by the class\n{text}",
    "terse comments": lambda text: f"# v2\n# by me\nMy maze\n{text}",
    "remark below": lambda text: f"{text}\nThe answer is 12.\n",
    "stripped": lambda text: re.sub(" +\n", "\n", text),
    "trailing blanks": lambda text: text.replace("\n", "  \n"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "fence": lambda text: f"```text\n{text}```\n",
    "indented": lambda text: textwrap.indent(text, "    "),
    "tabbed": lambda text: textwrap.indent(text, "\t"),
    "lower-case marks": lambda text: text.translate(str.maketrans("SEAB", "seab")),
    "commas in the header": lambda text: re.sub(r"(?m)^(\d) (\d)$", r"\1, \2", text),
    "tabs in the header": lambda text: re.sub(r"(?m)^(\d) (\d)$", "\\1\t\\2", text),
}


@pytest.mark.parametrize("habit", HABITS)
def test_habits_of_saving_change_nothing(habit):
    messy = {name: read(HABITS[habit](text)) for name, text in CLEAN.items()}
    assert messy == {name: read(text) for name, text in CLEAN.items()}


@pytest.mark.parametrize(
    "text",
    [
        "3\nS.#\n.#.\n..E",
        "3\n3\nS.#\n.#.\n..E",
        "3 3 0 0 2 2\n..#\n.#.\n...",
        "3 3  rows, columns\n0 0  start\n2 2  end\n..#\n.#.\n...",
        "#########\n# Title #\n#########\n\nS.#\n.#.\n..E",
        '"2","0","1"\n"0","1","0"\n"0","0","3"',
        "2.0 0.0 1.0e+00\n0.0 1.0 0.0\n0.0 0.0 3.0",
        "S,,#\n,#,\n,,E\n\n",
        "left,middle,right\n2,0,1\n0,1,0\n0,0,3",
        ",0,1,2\n0,2,0,1\n1,0,1,0\n2,0,0,3",
        '"S.#",\n".#.",\n"..E"',
        "[[2 0 1]\n [0 1 0]\n [0 0 3]]",
        "int maze[3][3] = {{2,0,1},\n{0,1,0},\n{0,0,3}};",
        "S.#\n    .#.\n    ..E",
    ],
)
def test_other_ways_to_type_one_grid(text):
    assert read(text) == read("S.#\n.#.\n..E")


@pytest.mark.parametrize("name", ["wall codes", "left and bottom", "blocks"])
@pytest.mark.parametrize("title", ["2024-10-05", "Q1", "1", "* * *"])
def test_a_title_above_three_pairs_need_spell_nothing(name, title):
    assert read(f"{title}\n{CLEAN[name]}") == read(CLEAN[name])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("3 3\n0 0\n2 2\n\n***\n\n", ["000", "111", "000"]),
        ("4 2\n0 0\n1 0\n *\n *\n", ["0100", "0100"]),
        ("3 3 size\n1 0 start\n2 0 end\n***\n\n **\n\n", ["111", "000", "011"]),
        ("3 2\n 0 0\n 1 0\n **\n  *\n", ["011", "001"]),
        ("3, 2\n0, 0\n0, 1\n   \n   \n", ["000", "000"]),
        ("  #\n  E\n  .\n  S\n", ["1", "0", "0", "0"]),
        ("XXXXX\nXOabX\nXXXXX\n", ["11111", "10001", "11111"]),
    ],
)
def test_rows_that_could_pass_for_something_else_are_read_without_a_note(text, rows):
    reading = load(text)
    assert (reading.maze.rows, reading.notes) == (len(rows), [])
    assert list(reading.maze.cells) == list(map(int, "".join(rows)))


def test_a_header_that_may_be_a_slip_gets_a_note():
    assert "They were read column first" in load("3 2\n0 1\n1 1\n__7\n*_7\n").notes[0]


@pytest.mark.parametrize("row", ["..#..", ".,.,#,.,.", "S.#.E"])
def test_one_row_may_have_a_title(row):
    assert read(f"A corridor\n{row}\n").cells == bytes([0, 0, 1, 0, 0])


def test_wall_codes_may_have_their_header_on_one_line():
    assert read(CLEAN["wall codes"].replace("\n", " ", 2)) == read(CLEAN["wall codes"])


def test_a_symbol_outside_ascii_means_the_same_all_through_a_long_file():
    text = write(reshape.to_blocks(reshape.blank(60, 60, full=True)), "grid")
    assert read("Café maze\n" + text.replace("#", "▓")) == read(text)


@pytest.mark.parametrize("name", ["wall codes", "left and bottom", "blocks", "drawing", "map"])
@pytest.mark.parametrize("habit", ["crlf", "title", "indented", "double spaced"])
def test_a_stray_character_is_found_where_it_is(name, habit):
    clean = CLEAN[name].split("\n")
    row = -4 if name == "trailer" else -2
    clean[row] = clean[row][:2] + "§" + clean[row][3:]
    data = HABITS[habit]("\n".join(clean))
    with pytest.raises(MazeError, match="'§' does not belong") as caught:
        read(data)
    assert decode(data).split("\n")[caught.value.line - 1][caught.value.column - 1] == "§"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "2 3\n0 0\n1 1\n____7\n____|\n*___7",
            "Line 1: The header says 2 rows of 3 columns, but .* 3 rows of 5",
        ),
        ("2 3\n0 0\n1 1\n__7\n*7", "Line 5: This row has 2 cells, but the header says 3"),
        ("2 3\n1 x\n0 2\n__7\n*_7", "two whole numbers.* only line 1 and line 3"),
        ("__7\n*_7", "Line 1: Wall codes open with three lines"),
        ("2 3\n2 0\n1 1\n__7\n*_7", r"Line 2: The start \(row 2, column 0\) is outside"),
        ("3 2\n0 0\n1 1\n * \n **", r"Line 3: The goal \(row 1, column 1\) is on a wall"),
        ("3 3\n0 0\n1 0\n * \n **\n", "Line 1: The header says 3 rows"),
        ("3 2\n0 0\n1 0\n * \n ***", "Line 5: This row has 4 cells"),
        ("3 2\n0 0\n * \n **", "Line 3: Blocks open with three lines"),
        ("3 3\n0 0\n1 1\n", "Line 1: .* has 0 rows"),
        ("3 4\n0 0\n1 0\n **\n **\n** \n", "Line 1: The header says 4 rows of 3 .* still needs a line"),
        ("2 3\n0 2\n__7\n*_7", "Line 3: Wall codes open .* only line 1 and line 2"),
        ("2 3\n0 0\n1 1\n__7\n*+7", r"Line 5, column 2: '\+' does not belong"),
        ("4 2\n0 0\n0 1\n  **\n*\t *", "Line 5, column 2: A tab does not belong"),
        ("3 2\n0 0\n1 2\n__7\n*_7", "Line 3: The goal as read column first .* is outside"),
        ("#####\n#S?.#\n##.E#", r"Line 2, column 3: The file does not show the meaning of '\?'"),
        ("+--+--+\n|S x E|\n+--+--+", "Line 2, column 4: 'x' does not belong"),
        ("+--+--+\n|S E  |\n+--+--+", "Line 2, column 4: .* each in a cell"),
        ("┌───────┐\n│ S   G │\n└───────┘", "Line 2, column 7: This goal is in the start's cell"),
        ("#####\n#S.S#\n#..E#", "Line 2, column 2: .* meaning of 'S'"),
        ("#####\n#S.#\n#..E#", "Line 2: This row has 4 cells, but other rows have 5"),
        ("0,1,1,0\n2,NaN,1,0\n1,0,0,3", "Line 2, column 3: .* meaning of 'NaN'"),
        ("0,1,1,0\n2,about 1,1,0\n1,0,0,3", "Line 2, column 3: .* meaning of 'about 1'"),
        ("about 13,5,3\n9,5,6\n12,5,7", "Line 1, column 1: .* 'about 13'"),
        ("0,1,1,0\n2,,1,0\n1,0,0,3", "Line 2, column 3: .* meaning of a blank"),
        ("########\n#S.....#\n#.####.#\n#.....E#\n######## end", "Line 5: This line has 12 cells"),
        ("#####\n#S..#\noops, wrong\n#..E#\n#####", "Line 3: The rows stop here"),
        ("[[0,1,0],\n [0,0],\n [1,1,0]]", "At row 1, .* 2 cells"),
        ("maze = [[0,1,0],\n [0,0],\n [1,1,0]]", "Line 2: .* 2 cells"),
        ("+--+--+\n|S    |\n+--+  +\n|E   |\n+--+--+", "Line 4, column 6: .* evenly spaced"),
        ("+--+--+\n|S    |\n+- +  +\n|E    |\n+--+--+", "Line 3, column 3: This wall is only partly"),
        ("+--+--+\n|S    |\n+--+  +\n|E    |", "Line 4: .* Add its bottom wall"),
        ("2 3\n+-+-+-+\n|S   E|\n+-+-+-+", "Line 1: The header says 2 rows"),
        ('cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 1)",0,1,0,0', "Line 3: This cell is listed twice"),
        ('cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(2, 2)",0,1,0,0', "2 cells of a 2 by 2 maze missing"),
        (
            'cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0\n"(1, 3)",0,1,0,0',
            "Line 3: This line is not a cell",
        ),
        ("type octile\nheight 3\nwidth 4\nmap\n....\n....", "Line 2: The header says 3 rows"),
        (b"#####\n#S\xa0E#\n#   #\n#####", "Line 2, column 3: A byte that is not UTF-8"),
        (" \n\n", "empty"),
        (b"PK\3\4\0\0\1\2", "binary"),
        ("version 1\n0\tmaps/a.map\t8\t8\t1\t1\t2\t2\t2\n", "scenario"),
        ("9000 9000\n0 0\n1 1\n  \n", "Line 1: 9,000 by 9,000 is past the limit"),
        ("#" * 9000 + "\n#" * 9000, "past the limit"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_faults_are_named_and_placed(text, message):
    with pytest.raises(MazeError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "hello",
        "a",
        "42",
        "Dear class,\n\nThe maze is due on Friday.\n\n***\n\nThanks",
        "name,age\nann,3\nbob,2",
        "1,2,3\n4,5,6\n7,8,9",
        "0.5,0.25\n0.75,1.5\n0.1,0.2",
        "x y\n1 2\n2 4\n3 6\n4 8",
        "[[1,2,3],[4,5,6],[7,8,9]]",
        '{"name": "maze", "tags": ["a", "b"]}',
        "+----+------+\n| id | name |\n+----+------+\n|  1 | ann  |\n+----+------+",
        "| a | b |\n|---|---|\n| 1 | 2 |",
        "########\n# setup\n########\nimport os\n\nprint(os.name)\n",
        "import os\nNAMES = ['north', 'east', 'south', 'west']\n\n\ndef main():\n    print(NAMES, os.name)\n",
        "{}",
        "int main() {\n  return 0;\n}\n",
    ],
)
def test_other_text_is_refused(text):
    with pytest.raises(MazeError):
        read(text)


@pytest.mark.parametrize(("last", "cells"), [("#######", "111111"), ("#####", "111110")])
def test_a_last_row_that_is_one_cell_off_opens_after_one_answer(last, cells):
    text = f"######\n#S...#\n####.#\n#E...#\n{last}\n"
    with pytest.raises(Question) as asked:
        read(text)
    assert list(read(text, **asked.value.choices[1].options).cells[-6:]) == list(map(int, cells))


def test_our_own_source_is_refused():
    for path in (ROOT / "py").rglob("*.py"):
        with pytest.raises(MazeError):
            read(path.read_bytes())


def test_one_line_of_a_drawing_is_no_maze():
    with pytest.raises(MazeError, match="does not look like a maze"):
        read(" _ _ _\n|_  *| |\n|_ _ _|", "drawing", lines="2")


def test_too_many_bytes_are_refused(monkeypatch):
    monkeypatch.setattr(formats.cells.values, "MAX_BYTES", 10)
    with pytest.raises(MazeError, match="past the limit"):
        read(CLEAN["grid"])


SCRAPS = [*' \n\t,;"[]{}#*7_|L-+o.SEG0123@%v>─│é', "word", "\n\n", "```\n", "1 1\n", ""]
edits = st.lists(
    st.tuples(st.integers(0, 60), st.sampled_from([0, 1, 7, 60]), st.sampled_from(SCRAPS)), max_size=5
)


@settings(max_examples=500)
@given(st.sampled_from([*CLEAN.values()]), edits, st.none() | st.sampled_from([*FORMATS]), st.booleans())
def test_a_mangled_file_gives_a_maze_or_a_fault_within_the_text(text, edits, name, flag):
    for at, removed, scrap in edits:
        text = text[:at] + scrap + text[at + removed :]
    try:
        maze = read(text, name, swap=flag, invert=flag)
    except MazeError as error:
        assert 1 <= (error.line or 1) <= text.count("\n") + 1
    else:
        assert replace(maze) == maze  # Making a copy checks the cells and the ends.


@pytest.mark.parametrize(
    "unit",
    [
        " ",
        "\n",
        "[",
        '["',
        "] ",
        "ab",
        "-",
        "+-",
        "1",
        "1 ",
        ",",
        "0.",
        "a b c\n",
        "#[\n",
        "(",
        "'''\n",
        "end ",
    ],
)
def test_long_runs_take_linear_time(unit):
    began = time.process_time()
    for opening in "", "[[", "3 3\n", "+--+\n|":
        with suppress(MazeError):
            read(opening + unit * 100_000 + "|")
    assert time.process_time() - began < 5  # A quadratic step would take far longer.


@pytest.mark.parametrize("name", ["blocks", "grid", "dotted grid", "wall codes", "drawing", "map"])
@pytest.mark.parametrize("blank", [b"\n", b"  \n"])
def test_empty_lines_round_a_maze_cost_only_their_bytes(name, blank):
    clean = CLEAN[name].encode()
    for data in clean + blank * 500_000, blank * 500_000 + clean:
        tracemalloc.start()
        maze = read(data)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert (maze, peak < 4 * len(data)) == (read(clean), True)


@pytest.mark.parametrize("name", ["blocks", "grid", "csv", "drawing"])
def test_reading_needs_only_a_few_copies_of_the_file(name):
    data = write(reshape.blank(500, 500, full=True), name).encode()
    tracemalloc.start()
    read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * len(data)


def test_the_examples_in_the_manual_read_as_it_says():
    manual = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?s)```text\n(.*?)```\n\nReads as \"(.*?)\"\.", manual)
    assert len(examples) == manual.count("```text") > 0
    assert [load(text).summary for text, _ in examples] == [summary for _, summary in examples]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Level 1\n#####\n#S..#\n###.#\n#.E.#\n#####", "Line 1 was set aside: 'Level 1'"),
        ("# # # # #\n# S     #\n# # #   #\n#   E   #\n# # # # #", "spacing"),
        ("#####\n#S..#\n###.#\n#.E.#\n#####\n\nAnother one\n\n####\n#SE#\n#.##\n####", "more than one maze"),
        ("#####\n#S..#\n###.#\n#.E.#\n#####\nstart = (1, 1)\nstart = (1, 2)", "more than one start"),
    ],
    ids=range(4),
)
def test_what_is_passed_over_is_told(text, note):
    reading = load(text)
    assert reading.maze == read("#####\n#S..#\n###.#\n#.E.#\n#####")
    assert note in reading.notes[0]
