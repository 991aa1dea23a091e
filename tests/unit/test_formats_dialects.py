"""Files in random dialects, written by plain loops, give their maze or a question, and are written back."""

import json
import random
from collections import Counter
from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple

import pytest

import mazesolver
from mazekit import ROOT, fewest_moves, random_maze
from mazesolver import Maze, MazeError, generate, reshape
from mazesolver.api import files
from mazesolver.cli import main
from mazesolver.formats import Question, load, parse, write
from mazesolver.solvers import reverse

# The floor, the wall, the start and the goal.
LEGENDS = [
    " #SE",
    ".#SE",
    " *SE",
    "0123",
    "01SF",
    " XAB",
    "-%PG",
    "_@RC",
    " █se",
    "⬜⬛🐭🧀",
    "qzkj",
    "10SG",
    "=#MX",
]
ABOVE = [
    "Maze number 2",
    "// test case 2",
    "# drawn for week 3",
    "0",
    "1",
    "TEST CASE",
    "2024-10-05",
    "====",
    "",
]
BELOW = ["0 0", "EOF", "*", "-1", "The answer is 12.", "end", "----------", ""]


class File(NamedTuple):
    text: str
    maze: Maze
    answers: dict
    """All the options that a user who knows the file could give."""
    is_stripped: bool


def random_file(seed):
    rng = random.Random(seed)
    maze = reshape.to_blocks(generate(rng.randint(2, 6), rng.randint(2, 6), seed=seed, loops=0.2))
    grid = [list(maze.cells[at : at + maze.cols]) for at in range(0, maze.size, maze.cols)]
    if seed % 3 == 1:
        grid = [row[1:-1] for row in grid[1:-1]]
    elif seed % 3 == 2:
        noise = random_maze(rng, rng.randint(4, 9), rng.randint(4, 9), "blocks", 0.3)
        grid = [list(noise.cells[at : at + noise.cols]) for at in range(0, noise.size, noise.cols)]
    rows, cols = len(grid), len(grid[0])
    if sum(grid[0] + grid[-1] + [row[0] + row[-1] for row in grid[1:-1]]) < 3:
        grid[0][:3] = 1, 1, 1  # Else the floor would close the border, as only a wall may.
    cells = bytes(cell for row in grid for cell in row)
    start, goal = rng.sample([cell for cell in range(rows * cols) if not cells[cell]], 2)
    maze = Maze(rows, cols, "blocks", cells, start, (goal,))

    legend, separator = rng.choice(LEGENDS), rng.choice(["", "", "", ",", ", ", ";", "\t", " "])
    legend = "01SG" if legend == "10SG" and seed % 3 else legend  # Only a closed border makes 0 the wall.
    separator = "" if legend[0] == " " and separator not in ",;" else separator
    frame = rng.choice(["none", "none", "size", "ends above", "ends below", "named"])
    symbols = [[legend[cell] for cell in row] for row in grid]
    if frame in ("none", "size"):
        symbols[start // cols][start % cols], symbols[goal // cols][goal % cols] = legend[2:]
    lines = [separator.join(cell.strip() if separator else cell for cell in row) for row in symbols]
    is_stripped = not separator and rng.random() < 0.3
    lines = [line.rstrip() for line in lines] if is_stripped else lines

    order = rng.choice([1, -1])
    order = 1 if (legend, frame) == (" *SE", "ends above") else order  # The course's ends are row first.
    first = int(seed % 5 == 0 and (legend, frame) != (" *SE", "ends above"))
    places = [[number + first for number in maze.position(cell)] for cell in (start, goal)]
    size, *ends = (" ".join(map(str, pair[::order])) for pair in ((rows, cols), *places))
    above = {"size": [size], "ends above": [size, *ends], "ends below": [size]}.get(frame, [])
    below = {"ends below": ends, "named": [f"Start: {ends[0]}", f"Goal: {ends[1]}"]}.get(frame, [])
    above = rng.sample(ABOVE, rng.choice([0, 0, 1, 2])) + above
    below = below + rng.sample(BELOW, rng.choice([0, 0, 1]))
    newline = rng.choice(["\n", "\n", "\r\n"])
    text = newline.join(above + lines + below) + newline
    answers = {
        "lines": f"{len(above) + 1}:{len(above) + rows}",
        "legend": dict(zip(legend, ["floor", "wall", "start", "goal"], strict=True)),
        "from_one": bool(first),
    }
    return File(text, maze, answers, is_stripped)


def is_same(read, maze):
    """The same route reversed is right, since the ends are named and can be exchanged."""
    has_same_ends = {read.start, *read.goals} == {maze.start, *maze.goals}
    return (read.dimensions, read.cells) == (maze.dimensions, maze.cells) and has_same_ends


def outcome(file):
    try:
        reading = load(file.text)
    except Question:
        return "question"
    except MazeError as error:
        raise AssertionError(f"refused: {error}") from None
    if not is_same(reading.maze, file.maze):
        # An edge of blanks may be trimmed, or may have been stripped, if the answer is the same without it.
        assert file.answers["legend"].get(" ") and reading.maze.has_ends, f"misread: {reading}"
        assert sum(reading.maze.cells) == sum(file.maze.cells), f"walls lost: {reading}"
        assert file.is_stripped or fewest_moves(reading.maze) == fewest_moves(file.maze), "answer"
        return "trimmed"
    dialect = reading.dialect()
    assert write(reading.maze, dialect) == file.text, f"written back: {write(reading.maze, dialect)!r}"
    assert parse(file.text, dialect) == reading.maze, "parsed"
    return "same"


def test_a_random_file_gives_its_maze_or_a_question_and_is_written_back_unchanged():
    outcomes = Counter(outcome(random_file(seed)) for seed in range(1200))
    assert outcomes["same"] > 850


def test_a_question_about_a_random_file_is_settled_by_one_answer():
    asked = [file for file in map(random_file, range(600)) if outcome(file) == "question"]
    asked = [file for file in asked if not file.is_stripped]
    assert len(asked) > 40
    for file in asked:
        columns = {"columns": f"1:{file.maze.cols}"}
        readings = []
        for swap in False, True:
            with suppress(MazeError):
                readings.append(load(file.text, swap=swap, **file.answers, **columns).maze)
        assert file.maze in readings, file.text


CASES = ROOT / "tests/cases/reading"


@pytest.mark.parametrize("case", json.loads((CASES / "expected.json").read_text()), ids=itemgetter("file"))
def test_cases(case):
    path = CASES / case["file"]
    try:
        mazes = [load(path).maze]
        assert "right" in case["want"]
    except Question as asked:
        assert "a question" in case["want"]
        answers = [case["answer"]] if "answer" in case else [choice.options for choice in asked.choices]
        mazes = []
        for options in answers:
            with suppress(Question):  # A wrong answer may lead to another question.
                mazes.append(load(path, **options).maze)
    except MazeError as error:
        assert (case["want"], "no grid" in str(error)) == ("refused", True)
    if "rows" in case:
        found = [(maze.rows, maze.cols, fewest_moves(maze)) for maze in mazes if maze.has_ends]
        assert (case["rows"], case["cols"], case["moves"]) in found


OTHER = Maze(2, 4, "blocks", bytes([0, 1, 0, 0, 0, 0, 0, 1]), 0, (3,))


@pytest.mark.parametrize(
    ("sample", "written"),
    [
        ("3 2\r\n0 0\r\n2 1\r\n0 1 1\r\n0 0 0\r\n", "4 2\r\n0 0\r\n3 0\r\n0 1 0 0\r\n0 0 0 1\r\n"),
        ("Maze {a}\n2x3\nA##\n  B", "Maze {a}\n2x4\nA# B\n   #"),
        ("A##\n \n#B#\n", "A# B\n   #\n"),
        ('"2","1","1",\n"0","0","3",\n', '"2","1","0","3",\n"0","0","0","1",\n'),
        ("2.0;1.0;0.0\n0.0;0.0;3.0\n", "2.0;1.0;0.0;3.0\n0.0;0.0;0.0;1.0\n"),
        ("rows: 2\ncols: 3\n.##\n...\nstart = (0, 0)\nend = (1, 2)\n",
         "rows: 2\ncols: 4\n.#..\n...#\nstart = (0, 0)\nend = (0, 3)\n"),
        ('{"maze": [[0, 1, 1, 0], [0, 0, 0, 0], [0, 0, 0, 0]], "start": [0, 0], "end": {"x": 2, "y": 1}}',
         '{"maze": [[0, 1, 0, 0], [0, 0, 0, 1]], "start": [0, 0], "end": {"x": 3, "y": 0}}'),
        ("m = [\n  ['S', '#', '#'],\n  [' ', ' ', 'E'],\n]\n",
         "m = [\n  ['S', '#', ' ', 'E'],\n  [' ', ' ', ' ', '#'],\n]\n"),
        ("🐭⬛\ufe0f⬛\ufe0f\n⬜⬜🏁\n", "🐭⬛\ufe0f⬜🏁\n⬜⬜⬜⬛\ufe0f\n"),
    ],
    ids=range(9),
)  # fmt: skip
def test_another_maze_is_written_like_a_sample(sample, written):
    assert mazesolver.write(OTHER, like=sample) == written
    assert parse(written, load(sample).dialect()) == OTHER


@pytest.mark.parametrize(
    "sample", ["2 3\n1 1\n0 2\n__7\n*_7", "3 2\n0 0\n2 0\nL-|\nL__\n", "3 2\n1 1\n2 0\n__7\n*_7\n"]
)
def test_wall_codes_are_written_like_their_sample(sample):
    assert mazesolver.write(load(sample).maze, like=sample) == sample
    maze = generate(4, 6, seed=1, ends="random")
    text = mazesolver.write(maze, like=sample)
    assert (load(text).maze, text.split()[:2]) == (maze, ["4", "6"] if sample[0] == "2" else ["6", "4"])


@pytest.mark.parametrize(
    "sample", ['X," ",X\nS," ",E\nX,X,X\n', '"X","O","X"\n"S","O","E"\n', '"1,0,1"\n"2,0,3"\n']
)
def test_quotes_are_kept_on_just_the_cells_that_have_them(sample):
    assert mazesolver.write(load(sample).maze, like=sample) == sample


def test_a_square_sample_says_that_it_cannot_show_its_order():
    with pytest.warns(UserWarning, match="cannot show the order of its pairs"):
        assert mazesolver.write(OTHER, like="3 3\nS.#\n.#.\n..E\n") == "2 4\nS#.E\n...#\n"


@pytest.mark.parametrize(("sample", "more_moves"), [("# ###\n#   #\n### #\n", 2), ("-@-\n---\n", 0)])
def test_a_sample_that_marks_no_ends_gets_mazes_that_show_theirs(sample, more_moves):
    maze = generate(4, 6, seed=1)
    assert fewest_moves(load(mazesolver.write(maze, like=sample)).maze) == 2 * fewest_moves(maze) + more_moves


@pytest.mark.parametrize(
    ("sample", "cause"),
    [
        ("+--+--+\n|S   E|\n+--+--+", "Only a grid"),
        ("S..\n..E", "no symbol for wall"),
        ("3\nS.#\n.#.\n..E", "one number for its size"),
        (",0,1,2\n0,2,0,1\n1,0,0,3", "numbers for its rows or columns"),
    ],
)
def test_a_sample_that_cannot_hold_the_maze_says_why(sample, cause):
    with pytest.raises(MazeError, match=cause):
        mazesolver.write(OTHER, like=sample)


def test_the_command_line_picks_lines_reverses_and_writes_like_a_sample(tmp_path, capsys):
    (path := tmp_path / "maze.txt").write_text(".#E\n.#.\nS..\nEOF\n")
    assert main([str(path)]) == 2
    assert "It is not a row? Add --lines 1:3." in capsys.readouterr().err
    assert main([str(path), "--lines", "1:3"]) == 0
    assert "from S to E. To go the other way, add --reverse" in capsys.readouterr().err
    assert main([str(path), "--lines", "1:3", "--reverse", "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert (record["start"], record["goals"]) == ([0, 2], [[2, 0]])
    assert "Line 4 was set aside: 'EOF'." in record["notes"]

    (sample := tmp_path / "sample.dat").write_text("3 2\nA;X;X\nO;O;B\n")
    assert main(["convert", str(path), "--lines", "1:3", "--like", str(sample)]) == 0
    assert capsys.readouterr().out == "3 3\nO;X;B\nO;X;O\nA;O;O\n"
    command = ["generate", "--rows", "2", "--cols", "3", "--seed", "1", "--like", str(sample)]
    assert main([*command, "-o", str(tmp_path / "new.dat")]) == 0
    assert (tmp_path / "new.dat").read_text().startswith("7 5\nX;X;X;X;X;X;X\nX;A;")
    assert load(tmp_path / "new.dat").maze == generate(2, 3, seed=1, style="blocks")


@pytest.mark.parametrize("lines", ["0:2", "3:2", "9", "2,1", "a", "1:2,"])
def test_lines_that_pick_nothing_are_refused(lines):
    with pytest.raises(MazeError, match="lines"):
        load("S.#\n..E\n", lines=lines)


def test_of_several_goals_the_nearest_becomes_the_start():
    turned = reverse(load("E...S.E").maze)
    assert (turned.start, turned.goals) == (6, (4,))


def test_parsing_holds_a_file_to_its_size():
    with pytest.raises(MazeError, match="not that of the rows, 2 by 3"):
        parse("9 9\nS.#\n..E\n", load("2 3\nS.#\n..E\n").dialect())


@pytest.mark.parametrize(
    ("text", "is_writable"),
    [
        ("S.#\n..E\n", True),
        ("2 3\n1 1\n0 2\n__7\n*_7", True),
        ("+--+--+\n|S   E|\n+--+--+", False),
        (",0,1,2\n0,2,0,1\n1,0,0,3", False),
    ],
)
def test_the_page_is_told_whether_it_can_write_like_a_file(text, is_writable):
    assert files.read(text.encode())["writable"] is is_writable
