"""How a maze is laid out in its file: labels, rules, lines of numbers, and walls as two matrices."""

import json
import random
from dataclasses import replace

import pytest

from mazesolver import generate
from mazesolver.formats import Question, load, read, write
from mazesolver.maze import MazeError
from mazesolver.solvers import solve

WALLED = ["#######", "#S..#.#", "#.#...#", "#.#.#E#", "#######"]


@pytest.mark.parametrize("row", ["{number}: {row}", "{row}<br>", "{row} r{number}"])
def test_what_stands_beside_every_row_is_one_choice_away(row):
    text = "\n".join(row.format(number=number, row=cells) for number, cells in enumerate(WALLED))
    with pytest.raises(Question) as asked:
        read(text)
    (beside,) = asked.value.choices
    assert read(text, **beside.options) == read("\n".join(WALLED))


@pytest.mark.parametrize(
    "text", ["5\n7\n1\n1\n3\n5\n{rows}", "5 7\n{rows}\n1\n1\n3\n5\n", "5\n7\n1\n1\n3\n5\n{cells}"]
)
def test_numbers_may_have_a_line_each(text):
    digits = [row.translate(str.maketrans("#.SE", "1000")) for row in WALLED]
    text = text.format(rows="\n".join(map(" ".join, digits)), cells="\n".join("".join(digits)))
    assert read(text) == read("\n".join(WALLED))


def wall_matrices(maze, before, after):
    """The upright and the level walls, with the border `before` the cells, `after` them, or both."""

    def wall(one, other):
        return int(not (maze.contains(*one) and maze.contains(*other) and other in maze.neighbours(one)))

    rows, cols = range(maze.rows), range(maze.cols)
    upright = [[wall((r, c - 1), (r, c)) for c in range(1 - before, maze.cols + after)] for r in rows]
    level = [[wall((r - 1, c), (r, c)) for c in cols] for r in range(1 - before, maze.rows + after)]
    return ["\n".join(" ".join(map(str, row)) for row in matrix) for matrix in (upright, level)]


@pytest.mark.parametrize(("before", "after"), [(0, 1), (1, 0), (1, 1)])
def test_walls_may_come_as_two_matrices(before, after):
    for seed in range(40):
        chance = random.Random(seed)
        maze = generate(chance.randint(5, 12), chance.randint(5, 12), seed=seed)
        matrices = wall_matrices(maze, before, after)
        chance.shuffle(matrices)
        size = chance.choice([f"{maze.rows} {maze.cols}", f"{maze.cols} {maze.rows}"])
        text = chance.choice(["", "Level 1\n"]) + size + "\n" + chance.choice(["\n", "\n\n"]).join(matrices)
        assert read(text) == replace(maze, start=None, goals=()), text


def test_two_walled_mazes_of_blocks_are_no_wall_matrices():
    rows = "\n".join(" ".join(row.translate(str.maketrans("#.SE", "1000"))) for row in WALLED)
    assert load(f"5 7\n{rows}\n\n{rows}\n").format == "grid"


@pytest.mark.parametrize("rule", "-|:/")
def test_wall_bits_may_be_parted_by_a_rule(rule):
    text = "1001,1010,1100\n0001,1100,0101\n0111,0011,0110\n"
    assert read(text.replace(",", rule)) == read(text, "wall-bits")


def test_a_line_end_among_the_cells_of_json_is_no_column():
    assert read(json.dumps([[*row, "\n"] for row in WALLED])) == read("\n".join(WALLED))


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize(
    "row",
    ["  <row>{row}</row>", "row{number}={row}", "Row {number}: {row}", "{number}0 DATA {row}", "- {row}"],
)
def test_a_label_on_every_row_is_set_aside(row, separator):
    rows = [row.format(number=at, row=separator.join(cells)) for at, cells in enumerate(WALLED, 8)]
    reading = load("\n".join(rows))
    assert reading.maze == read("\n".join(WALLED))
    assert "label was set aside" in reading.notes[0]


def test_tags_are_written_back_but_numbered_labels_are_not():
    text = '<?xml version="1.0"?>\n<maze>\n' + "".join(f" <row>{row}</row>\n" for row in WALLED) + "</maze>\n"
    assert write(read(text), load(text.encode()).dialect()) == text
    with pytest.raises(MazeError, match="numbers for its rows"):
        load("\n".join(f"row{at}={row}" for at, row in enumerate(WALLED))).dialect()


def test_words_may_be_parted_by_blanks():
    words = {"#": "wall", ".": "path", "S": "start", "E": "end"}
    rows = [row[:-1] + "####" for row in WALLED]
    assert read("\n".join(" ".join(map(words.get, row)) for row in rows)) == read("\n".join(rows))


@pytest.mark.parametrize("sign", ["/", "\\n"])
def test_rows_may_share_a_line(sign):
    assert read(sign.join(WALLED)) == read("\n".join(WALLED))


def test_passages_in_brackets_are_told_from_a_grid():
    text = "\n".join(f"({at // 3}, {at % 3}), ({(at + 1) // 3}, {(at + 1) % 3})" for at in range(20))
    with pytest.raises(MazeError, match="graph's edges"):
        read(text)


@pytest.mark.parametrize("step", [1, -1])
def test_a_narrow_wing_of_several_rows_is_asked_about_whole(step):
    rows = ["#####", "#...#", "#.#.#", "#.#.#######", "#S#.......#", "#.#.#####.#", "#...#E....#", "#" * 11]
    text = "\n".join(rows[::step])
    with pytest.raises(Question) as asked:
        read(text)
    (whole,) = (choice for choice in asked.value.choices if "open to the right" in choice.label)
    assert read(text, **whole.options) == read("\n".join(row.ljust(11, ".") for row in rows[::step]))


def test_cells_of_two_signs_are_parted_by_blanks():
    text = "3 4 0 0 2 3\n+1 NA NA /2\n*3 +1 *3 NA\nNA NA +1 /2\n"
    assert solve(read(text, legend="NA=wall,+1=floor,*3=floor,/2=floor")).moves == 5


def test_a_symbol_that_occurs_twice_is_not_offered_for_both_ends_beside_a_lone_mark():
    with pytest.raises(Question) as asked:
        read("@***@@*X\n@*@****1\n1**@*@**\n****@***\n")
    assert not [choice for choice in asked.value.choices if "both ends" in choice.label]


def test_a_post_that_is_missing_from_a_wall_may_be_a_way_through():
    text = "+-+-+-+-+\n  |     |\n+ + + + +\n|   |   |\n+-+- -+ +\n|        \n+-+-+-+-+\n"
    with pytest.raises(Question, match="Line 5, column 5: A post is missing") as asked:
        read(text)
    whole, as_blocks = (read(text, **choice.options) for choice in asked.value.choices)
    assert whole == read(text.replace("- -", "-+-"))
    assert not as_blocks.is_solid((4, 4)) and as_blocks.is_solid((4, 3))
