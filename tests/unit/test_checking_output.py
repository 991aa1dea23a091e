"""The shapes that a real program's output takes."""

import json
import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazekit import ROOT, mazes
from mazesolver.api.checking import is_output
from mazesolver.checking import check_output
from mazesolver.formats import read, write
from mazesolver.generators import generate
from mazesolver.render.printouts import block_drawing, printout, wall_drawing
from mazesolver.reshape import blank
from mazesolver.solvers import solve

FILE = "2 3\n1 1\n0 2\n__7\n*_7\n"
MAZE = read(FILE)
PATH = [(1, 1), (1, 0), (0, 0), (0, 1), (0, 2)]
SOLVED = printout(MAZE, solve(MAZE))
LINES, ARROWS = "\n".join(map(str, PATH)), " -> ".join(map(str, PATH))


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


def with_tab_stops(stop):
    def tabbed(line):
        pieces = [line[at : at + stop] for at in range(0, len(line), stop)]
        return "".join(re.sub("  +$", "\t", piece) if len(piece) == stop else piece for piece in pieces)

    return each_line(tabbed)


MESSES = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "powershell": lambda text: text.encode("utf-16"),
    "bom": lambda text: "\ufeff" + text,
    "stripped": each_line(str.rstrip),
    "padded": each_line(lambda line: line + "   "),
    "no final newline": lambda text: text.rstrip("\n"),
    "indented": lambda text: textwrap.indent(text, "    "),
    "indented by a tab": lambda text: textwrap.indent(text, "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "tab stops of 8": with_tab_stops(8),
    "tab stops of 4": with_tab_stops(4),
    "a tab for 4 blanks": lambda text: text.replace("    ", "\t"),
    "colours": lambda text: re.sub("[*@]", "\x1b[1;32m\\g<0>\x1b[0m", text),
    "prompts": lambda text: (
        f"$ java Maze unsolvable.txt\nStart: (0, 0)\nEnd: (9, 9)\n{text}Done in 3 ms.\n$ "
    ),
    "prompt on the first line": lambda text: f"Enter a file name: {text}",
    "banners": lambda text: f"**********\nSOLUTION\n**********\n\n{text}\n**********\n",
    "code fence": lambda text: f"```\n{text}```\n",
}


@pytest.mark.parametrize("mess", MESSES)
@pytest.mark.parametrize("style", ["walls", "blocks"])
def test_mess_changes_no_verdict(mess, style):
    for seed in range(4):
        maze = generate(4, 6, seed=seed, style=style, loops=0.5)
        right = printout(maze, solve(maze, "stack"))
        middle = [match.start() for match in re.finditer("@" if style == "blocks" else r"\*", right)][3]
        for text, status in ((right, "right"), (f"{right[:middle]} {right[middle + 1 :]}", "wrong")):
            assert check_output(maze, text).status == status
            assert check_output(maze, MESSES[mess](text)) == check_output(maze, text)


@settings(max_examples=300)
@given(
    mazes(),
    st.sampled_from(["", "\n", "\n\n", "Solved:\n"]),
    st.sampled_from(["stripped", "crlf", "prompts", "no final newline", "banners", "indented"]),
)
def test_the_maze_alone_and_then_solved(maze, between, mess):
    alone = (wall_drawing if maze.style == "walls" else block_drawing)(maze)
    solved = printout(maze, solve(maze, "stack"))
    verdict = check_output(maze, MESSES[mess](alone + between + solved))
    assert (verdict.status, verdict.path) == ("right", check_output(maze, solved).path)


def test_other_ways_to_draw():
    small = "+---+---+---+\n| o   o   F |\n+   +---+---+\n| o   S     |\n+---+---+---+\n"
    for text in (small, SOLVED.replace("\n", "\n\n"), FILE + SOLVED, SOLVED + wall_drawing(MAZE)):
        assert list(map(MAZE.position, check_output(MAZE, text).path)) == PATH
    maze = generate(3, 4, seed=1, style="blocks")
    text = printout(maze, solve(maze))
    for other in (
        each_line(" ".join)(text),
        text.replace("*", "#").replace(" ", "."),
        re.sub("[SE]", "@", text),
    ):
        assert check_output(maze, other) == check_output(maze, text)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("+-----+-----+-----+\n|", "+     +-----+-----+\n|", "a wall is missing above row 0, column 0"),
        ("+     +-----+", "+     +-- --+", "a wall is missing below row 0, column 1"),
        ("|  *     *     *  |", "|  *  |  *     *  |", "an extra wall to the right of row 0, column 0"),
        ("|  *     *     *  |", "   *     *     *  |", "a wall is missing to the left of row 0, column 0"),
    ],
)
def test_a_wall_drawn_in_part_or_left_out_of_the_border(old, new, message):
    assert message in check_output(MAZE, SOLVED.replace(old, new, 1)).message


@pytest.mark.parametrize(
    ("pair", "between"),
    [
        ("({r}, {c})", ", "),
        ("({r},{c})", " -> "),
        ("[{r}, {c}]", ",\n  "),
        ("[{r} {c}]", "\n"),
        ("[{r}][{c}]", " "),
        ("<{r},{c}>", ""),
        ("{r},{c}", " "),
        ("{r}, {c}", "\n"),
        ("{r},{c}", "->"),
        ("{r} {c}", "\n"),
        ("{r}\t{c}", "\r\n"),
        ("{r};{c}", "\n"),
        ("{n}. ({r}, {c})", "\n"),
        ("{n}: {r} {c}", "\n"),
        ("Step {n}: ({r}, {c})", "\n"),
        ("Square at ({r}, {c})", "\n"),
        ("row {r}, column {c}", "\n"),
        ("Row: {r} Col: {c}", "\n"),
        ("Cell(row={r}, col={c})", ", "),
        ("Row: {r}\tCol: {c}", "\n"),
        ("Cell(row={r}, col={c}, visited=True)", ", "),
        ("Point[x={c},y={r}]", ", "),
        ('{{"col": {c}, "row": {r}}}', ", "),
        ("r{r}c{c}", " "),
        ('"{r}","{c}"', "\n"),
        ("({r}.0, {c}.0)", " "),
        ("{r:.18e} {c:.18e}", "\n"),
        ("(np.int64({r}), np.int64({c}))", ", "),
    ],
)
@pytest.mark.parametrize(
    "frame",
    [
        "{}",
        "Start: (1, 1)\nFinish: (0, 2)\nPath:\n{}\nLength: 5",
        "Start: (1, 1)\nFinish: (0, 2)\n{}",
        "Path from (1, 1) to (0, 2):\n{}",
        "Solution:\n{}\nVisited: (1, 1) (1, 2) (1, 0) (0, 0) (0, 1) (0, 2)",
        FILE + wall_drawing(MAZE) + "{}",
    ],
    ids=["bare", "labelled", "after the ends", "from and to", "before the visited", "after the maze"],
)
def test_spellings_of_a_list(pair, between, frame):
    for path, fault in ((PATH, None), (PATH[::-1], None), (PATH[:2] + PATH[3:], "gap")):
        text = frame.format(between.join(pair.format(r=r, c=c, n=n) for n, (r, c) in enumerate(path)))
        assert check_output(MAZE, text).fault == fault, text


@pytest.mark.parametrize(
    "text",
    [
        "Start: (1, 1)\n(1, 0)\n(0, 0)\n(0, 1)\nFinish: (0, 2)",
        "(1,1)->(1,0)\n(1,0)->(0,0)\n(0,0)->(0,1)\n(0,1)->(0,2)",
        "(1, 1) left (1, 0) up (0, 0) right (0, 1) right (0, 2)",
        f"Stack: {PATH[:3]}\nStack: {PATH[:4]}\nStack: {PATH}",
        f"{PATH[:3]}\n{PATH}",
        f"Start (1, 1), goal (0, 2)\n{PATH}",
        f"No path through (1, 2)\nPath: {PATH}",
        f"{PATH}\nUnsolvable: false",
        f"Size: (2, 3)\n{LINES}",
        f"Solving from (1, 1) to (0, 2)\n{LINES}",
        f"{LINES}\n{LINES}",
        f"{ARROWS}\n{' -> '.join(map(str, PATH[::-1]))}",
        f"{ARROWS}\nDead ends: (1, 2), (0, 0), (1, 0)",
        f"Visited 6 cells\n{LINES}",
        f"DEBUG at (1, 1)\nDEBUG at (1, 2)\nDEBUG at (1, 0)\n{LINES}",
        f"{LINES}\nDEBUG at (1, 1)\nDEBUG at (1, 2)\nDEBUG at (1, 0)",
        f"Path: {PATH}\nStack: {PATH[:4]}\nStack: {PATH[:3]}",
        f"+-------+\n| Maze! |\n+-------+\n{LINES}",
        f"{SOLVED}\n+------------+\n| * Solved * |\n+------------+",
        "+---+---+\n| r | c |\n+---+---+\n" + "".join(f"| {r} | {c} |\n" for r, c in PATH),
        SOLVED.replace("*", "\x1b[32m*\x1b(B\x1b[m"),
    ],
)
def test_lists_among_other_text(text):
    assert list(map(MAZE.position, check_output(MAZE, text).path)) == PATH


@pytest.mark.parametrize(
    "claim",
    [
        "No solution.",
        "NO SOLUTION",
        "*** no path found ***",
        "This maze is unsolvable!",
        "maze4.txt is not solvable",
        "Sorry, the maze can't be solved.",
        "The maze cannot be solved",
        "There is no possible route from (0, 0) to (2, 2)",
        "Could not find a path",
        "Couldn’t find the exit",
        "Solution does not exist",
        "Path not found",
        "Not possible.",
        "no soln",
        "The maze doesn't have a solution",
        "There is no way out.",
        "Unable to solve the maze",
        "Can't solve lab",
        "Failed to solve: maze.txt",
        "No goal is reachable; 13",
        "The goal is unreachable",
        "Solvable: false",
        "Path: []",
        "Enter a file name: No solution",
        "No solution exists for this maze. The stack is empty.",
        "I couldn't find a way out (visited 14 cells)",
        "No path found after visiting 12 cells",
        "Maze 3: unsolvable",
        "There's no path between the start and the finish :(",
        "A path from start to finish does not exist.",
        "The end cannot be reached",
        "NO_SOLUTION",
        "Path found: false",
        "No solution: True",
        "NoSolution",
        "-- Path: []",
        "3. Solved: false",
        "0 paths found",
        "Number of solutions: 0",
        "Path length: -1",
        "No feasible path found in 3 ms using DFS",
        "The maze you entered does not contain a solution",
        "We were unable to solve the provided maze",
        "The finish cell is unreachable",
        "10:00:01 INFO No solutions were found",
        '{"solved": false, "path": []}',
        "Optional.empty",
        "None",
        "[]",
    ],
)
def test_ways_to_say_no_solution(claim):
    verdict = check_output(blank(3, 3, full=True), f"Reading the maze\n{claim}")
    assert (verdict.status, verdict.line, verdict.quote) == ("right", 2, claim)
    assert claim in verdict.message
    assert check_output(blank(3, 3), claim).fault == "false-no-solution"


@pytest.mark.parametrize(
    "text", ["", "Enter a file: unsolvable.txt", "Checking if there is no path", "Segmentation fault", FILE]
)
def test_output_without_an_answer_is_unreadable(text):
    assert check_output(MAZE, text).status == "unreadable"


@pytest.mark.parametrize("text", ["None\nTime: 0.01 s", "+-------------+\n| No solution |\n+-------------+"])
def test_a_claim_before_a_sign_off_or_in_a_box(text):
    assert check_output(blank(3, 3, full=True), text).status == "right"


@pytest.mark.parametrize("final", ["", "Path: ", "Result: "])
def test_a_right_debug_line_does_not_excuse_a_wrong_answer(final):
    assert check_output(MAZE, f"Stack: {PATH}\n{final}{PATH[:2] + PATH[3:]}").fault == "gap"


@pytest.mark.parametrize("before", ["Start: {0}\nEnd: {1}", "Solving from {0} to {1}", "Visiting {0}"])
@pytest.mark.parametrize("goal", [(1, 1), (0, 1), (1, 0)], ids=["on the start", "behind a wall", "one move"])
def test_ends_that_are_close_are_not_mixed_into_the_list(before, goal):
    maze = MAZE.with_ends(goals=[goal])
    lines = [before.format((1, 1), goal), *map(str, solve(maze).path)]
    assert check_output(maze, "\n".join(lines)).status == "right"


def test_a_table_may_number_its_steps():
    table = "".join(f"{step},{row},{col}\n" for step, (row, col) in enumerate(PATH))
    assert list(map(MAZE.position, check_output(MAZE, table).path)) == PATH
    assert check_output(blank(3, 1), "0,0,0\n1,0,0\n2,0,0").status == "unreadable"


def test_the_maze_alone_is_no_answer():
    assert check_output(MAZE, wall_drawing(MAZE)).fault == "no-path"
    sealed = blank(2, 2, full=True)
    assert check_output(sealed, wall_drawing(sealed)).status == "unreadable"


def test_what_a_failed_search_left_does_not_outrank_a_claim():
    cut = read("######\n#S.#E#\n######\n")
    assert check_output(cut, "[(1,1),(1,2),(1,3),(1,4)]\nNo solution").fault == "through-wall"
    for left in ("Stack: [(1,1),(1,2)]", "(1,1) -> (1,4)", "######\n#S@#E#\n######"):
        assert check_output(cut, f"{left}\nNo solution").status == "right"
    assert check_output(blank(1, 2, full=True), "No path from (0, 0) to (0, 1)").status == "right"
    assert check_output(MAZE, "No solution.\n" + wall_drawing(blank(2, 3))).fault == "walls-differ"


@settings(max_examples=300)
@given(mazes(max_side=3), st.data())
def test_damaged_output_always_gets_a_verdict(maze, data):
    text = printout(maze, solve(maze))
    for _ in range(3):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(st.text("+-|*@?SEF \t\n(1,)é", max_size=4)) + text[at + 2 :]
    verdict = check_output(maze, text)
    assert (verdict.status == "right") == (verdict.fault is None)
    assert all(0 <= cell < maze.size for cell in verdict.marks + verdict.path)


def test_real_printouts_pass(corpus):
    printouts = sorted(corpus.glob("text/drawn/carleton-print-*.txt"))
    assert printouts
    for file in printouts:
        verdict = check_output(read(file.read_bytes()), file.read_bytes())
        assert (verdict.status, verdict.shortest) == ("right", True)


@pytest.mark.parametrize("case", json.loads((ROOT / "tests/cases/verdicts.json").read_text()))
def test_known_verdicts(case):
    verdict = check_output(read(case["maze"]), case["output"])
    assert verdict.status == case["status"]
    assert case.get("message_names", "") in verdict.message


@pytest.mark.parametrize(
    "text",
    [
        "Unreachable cells: 0",
        "Unreachable: 0",
        "No solution: False",
        "Unsolvable? no",
        "Diagonal moves are impossible",
        "There is no shorter path.",
        "No path from (1, 2)",
        "No path to (1, 2)",
        "No path, backtracking",
        "No solution yet",
        "No solution? Let's see",
        "Moving left is not possible",
        "Path not found: maze.txt",
        "Usage: solver FILE (prints No solution if there is none)",
        "File found: false",
        "No path given",
        "No path goes through a wall",
        "No valid input path",
        "Unreachable cell",
        "No way\nMaze solved!",
        "This maze is not unsolvable",
    ],
)
def test_words_that_only_sound_like_a_claim(text):
    assert check_output(blank(3, 3, full=True), text).status != "right"


@pytest.mark.parametrize(
    ("report", "line"),
    [
        (
            'Exception in thread "main" java.lang.Error: No path (a.txt)\n\tat Maze.go(Maze.java:5)',
            1,
        ),
        ('Traceback (most recent call last):\n  File "a.py", line 3\nValueError: no size', 3),
        (
            'Traceback (most recent call last):\n  File "a.py", line 3\n    raise E("no path")\n_queue.Empty',
            4,
        ),
        ("No solution\nfree(): double free detected in tcache 2", 2),
        ("Error: could not open file\nNo solution", 1),
        ("Index 5 out of bounds for length 5\nNo solution", 1),
        ("m.c: In function main:\nm.c:12:5: error: expected expression", 2),
        ("maze.c:12:5: error: expected expression", 1),
        ("No solution\nSegmentation fault (core dumped)", 2),
        ("\x1b]0;title\x07 KeyError: (0, 1)", 1),
    ],
)
def test_a_crash_report_is_no_answer_and_hides_no_right_path(report, line):
    verdict = check_output(blank(3, 3, full=True), report)
    assert (verdict.status, verdict.fault, verdict.line) == ("unreadable", "crash-report", line)
    assert verdict.message.replace("\t", "").isprintable()
    verdict = check_output(MAZE, f"{report}\n{SOLVED}")
    assert verdict.status == "right" and "reports an error" in verdict.notes[-1]


@pytest.mark.parametrize("style", ["walls", "blocks"])
@pytest.mark.parametrize("size", [(4, 5), (3, 5), (6, 7)])
def test_a_printout_of_any_size_is_output_and_a_maze_file_is_not(style, size):
    maze, other = generate(4, 5, seed=1, style=style), generate(*size, seed=2, style=style)
    sealed = generate(*size, seed=2, style=style, unsolvable=True)
    for each in (maze, other, sealed):
        assert is_output(maze, printout(each, solve(each, "stack")).encode())
    for format in ("wall-codes", "blocks", "grid", "csv", "drawing", "micromouse"):
        assert not is_output(maze, write(other, format).encode()), format
    assert not is_output(maze, (wall_drawing if style == "walls" else block_drawing)(other).encode())
    for pair in ("{} {}\n", "{},{}\n", "({}, {}) "):
        assert is_output(maze, "".join(pair.format(*cell) for cell in solve(maze).path).encode())
        assert is_output(maze, "".join(pair.format(*cell) for cell in solve(maze).path[:-2]).encode())
