import sys

import pytest

from mazekit import fewest_moves
from mazesolver.checking import student
from mazesolver.checking.student import STARTER, edge_cases, run
from mazesolver.maze import Maze, MazeError
from mazesolver.reshape import blank

RECURSIVE = """
def solve(maze):
    seen, path = set(), []
    def explore(cell):
        seen.add(cell)
        path.append(cell)
        if cell in maze.goals or any(explore(n) for n in maze.neighbors(cell) if n not in seen):
            return True
        path.pop()
    return path if explore(maze.start) else None
"""


@pytest.mark.parametrize("code", [STARTER, RECURSIVE], ids=["starter", "recursive"])
def test_honest_solvers_pass_every_edge_case(code):
    for name, maze in edge_cases():
        outcome = run(code, maze)
        assert (outcome.error, outcome.verdict.status) == ("", "right"), name


def test_the_edge_cases_are_what_they_say():
    moves = {name: fewest_moves(maze) for name, maze in edge_cases()}
    assert [name for name in moves if moves[name] is None] == ["Unsolvable", "The start is walled in"]
    assert moves["A long corridor"] > 1000


@pytest.mark.parametrize(
    ("old", "new", "case"),
    [
        ("cell in maze.goals", "cell in maze.goals and cell != maze.start", "One cell"),
        ("cell in maze.goals", "cell == (maze.rows - 1, maze.cols - 1)", "One column"),
        ("cell in maze.goals", "cell == maze.goals[0]", "Two goals"),
        ("path.append(cell)", "path.append(cell[::-1])", "One row"),
        ("    return None", "    return [maze.start]", "Unsolvable"),
    ],
)
def test_the_edge_cases_catch_mistakes(old, new, case):
    code = STARTER.replace(old, new)
    assert next(name for name, maze in edge_cases() if run(code, maze).verdict.fault).startswith(case)


def test_the_interface_and_the_trace():
    code = (
        "def solve(m):\n print(m.start, m.goals, m.rows, m.cols, m.neighbours([1, 1]), m.neighbors(m.start))"
    )
    outcome = run(code, blank(3, 4))
    assert outcome.output == "(0, 0) ((2, 3),) 3 4 [(0, 1), (1, 2), (2, 1), (1, 0)] [(0, 1), (1, 0)]\n"
    assert (outcome.requests, outcome.verdict.fault) == ((5, 0), "false-no-solution")


def test_a_traceback_has_only_the_students_frames():
    code = (
        "def ask(m):\r\n    return m.neighbours((7, 0))\r\n\r\ndef solve(m):\r\n    print('hi')\r\n    ask(m)"
    )
    outcome = run(code, blank(2, 2))
    assert (outcome.output, outcome.verdict) == ("hi\n", None)
    assert outcome.error.splitlines() == [
        "Traceback (most recent call last):",
        '  File "solver.py", line 6, in solve',
        "    ask(m)",
        '  File "solver.py", line 2, in ask',
        "    return m.neighbours((7, 0))",
        "ValueError: (7, 0) is outside the maze, whose last cell is (1, 1)",
    ]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("def solve(m)\n    pass", ["line 1", "def solve(m)", "SyntaxError"]),
        ("x = 1\0", ["null bytes"]),
        ("", ["no function called solve"]),
        ("solve = 3", ["no function called solve"]),
        ("def solve(): pass", ["takes 0 positional arguments"]),
        ("import sys\nsys.exit(1)", ["line 2", "Return the path"]),
        ("name = input('File? ')", ["line 1", "no keyboard"]),
        ("import sys\nfor line in sys.stdin: pass", ["line 2", "no keyboard"]),
        ("def solve(m): m.neighbours(0, 1)", ["one (row, col) pair"]),
        ("def solve(m): raise KeyboardInterrupt", ["KeyboardInterrupt"]),
        ("def solve(m):\n yield m.start\n 1 / 0", ["line 3", "ZeroDivisionError"]),
        ("def f(m): solve(m)\ndef solve(m): f(m)", ["more calls]", "RecursionError", "already visited"]),
        ("try: {}[1]\nexcept KeyError: oops", ["KeyError: 1", "another was raised", "NameError"]),
        ("class E(Exception):\n def __str__(e): 1 / 0\nraise E", ["line 3", "E:"]),
        ("while True: print('x' * 999)", ["stopped after printing"]),
        ("def solve(m):\n try: print('x' * 10**6)\n except: pass", ["stopped after printing"]),
    ],
)
def test_failures_end_with_a_short_message_and_leave_the_interpreter_as_it_was(code, expected):
    before = sys.stdin, sys.stdout, sys.stderr, sys.getrecursionlimit()
    outcome = run(code, blank(9, 9))
    assert all(text in outcome.error for text in expected), outcome.error
    assert "mazesolver" not in outcome.error and len(outcome.error) < 1500
    assert outcome.verdict is None and len(outcome.output) <= student.MAX_OUTPUT
    assert (sys.stdin, sys.stdout, sys.stderr, sys.getrecursionlimit()) == before


def test_ordinary_module_code_works():
    code = """\ufefffrom __future__ import annotations
from dataclasses import dataclass
@dataclass
class Square:
    row: int
    col: int
def solve(maze):
    yield from (Square(0, 0), Square(0, 1))
if __name__ == "__main__":
    input()
"""
    assert run(code, blank(1, 2)).verdict.status == "right"


def test_output_is_echoed_as_it_is_printed():
    heard = []
    code = "import sys\nprint('a', end='')\nsys.stderr.write('b')\nsolve = print"
    outcome = run(code, blank(1, 1), echo=heard.append)
    assert heard[:2] == ["a", "b"]
    assert "".join(heard) == outcome.output


def test_requests_are_capped_but_still_answered(monkeypatch):
    monkeypatch.setattr(student, "MAX_REQUESTS", 3)
    outcome = run(STARTER, blank(1, 9))
    assert (outcome.requests, outcome.verdict.status) == ((0, 1, 2), "right")


def test_a_maze_without_ends_is_not_the_students_fault():
    with pytest.raises(MazeError, match="a start and a goal"):
        run(STARTER, Maze(1, 1, "walls", b"\0"))
