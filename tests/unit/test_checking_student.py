import math
import sys

import pytest

from classkit import MISTAKES, program
from mazekit import ROOT
from mazesolver.api import checking as api
from mazesolver.checking.running import view
from mazesolver.checking.running.console import MAX_OUTPUT
from mazesolver.checking.running.starters import EXAMPLE, STARTER
from mazesolver.checking.running.stopping import steps_for
from mazesolver.checking.student import run
from mazesolver.generators import generate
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


def edge_cases():
    return [(case["name"], case["maze"]) for case in api.edge_cases(EXAMPLE, blank(2, 2))]


@pytest.mark.parametrize("code", [EXAMPLE, RECURSIVE], ids=["example", "recursive"])
def test_honest_solvers_pass_every_edge_case(code):
    for name, maze in edge_cases():
        outcome = run(code, maze)
        assert (outcome.error, outcome.verdict.status) == ("", "right"), name


@pytest.mark.parametrize(
    ("old", "new", "case"),
    [
        ("cell in maze.goals", "cell in maze.goals and cell != maze.start", "The path is one cell"),
        ("cell in maze.goals", "cell == (maze.rows - 1, maze.cols - 1)", "A single row"),
        ("path.append(cell)", "path.append(cell[::-1])", "A single row"),
        ("    return None", "    return [maze.start]", "No solution"),
    ],
)
def test_the_edge_cases_catch_mistakes(old, new, case):
    code = EXAMPLE.replace(old, new)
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
        ("import sys\ndef solve(m): sys.exit(1)", ["line 2", "Return the path"]),
        ("def solve(m): input('File? ')", ["line 1", "no keyboard"]),
        ("import sys\ndef solve(m): list(sys.stdin)", ["line 2", "no keyboard"]),
        ("def solve(m): m.neighbours(0, 1)", ["one (row, col) pair"]),
        ("def solve(m): raise KeyboardInterrupt", ["KeyboardInterrupt"]),
        ("def solve(m):\n yield m.start\n 1 / 0", ["line 3", "ZeroDivisionError"]),
        ("def f(m): solve(m)\ndef solve(m): f(m)", ["more calls]", "RecursionError", "already visited"]),
        ("try: {}[1]\nexcept KeyError: oops", ["KeyError: 1", "another was raised", "NameError"]),
        ("class E(Exception):\n def __str__(e): 1 / 0\nraise E", ["line 3", "E:"]),
        ("def solve(m):\n while True: print('x' * 999)", ["stopped after printing"]),
        ("def solve(m):\n try: print('x' * 10**6)\n except: pass", ["stopped after printing"]),
    ],
)
def test_failures_end_with_a_short_message_and_leave_the_interpreter_as_it_was(code, expected):
    before = sys.stdin, sys.stdout, sys.stderr, sys.getrecursionlimit()
    outcome = run(code, blank(9, 9))
    assert all(text in outcome.error for text in expected), outcome.error
    assert "mazesolver" not in outcome.error and len(outcome.error) < 1500
    assert outcome.verdict is None and len(outcome.output) <= MAX_OUTPUT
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
    code = "import sys\nprint('a')\nsys.stderr.write('b\\n')\nsolve = print"
    outcome = run(code, blank(1, 1), echo=heard.append)
    assert heard[:2] == ["a\n", "b\n"]
    assert "".join(heard) == outcome.output


def test_requests_are_capped_but_still_answered(monkeypatch):
    monkeypatch.setattr(view, "MAX_REQUESTS", 3)
    outcome = run(EXAMPLE, blank(1, 9))
    assert (outcome.requests, outcome.verdict.status) == ((0, 1, 2), "right")


def test_a_maze_without_ends_is_not_the_students_fault():
    with pytest.raises(MazeError, match="a start and a goal"):
        run(EXAMPLE, Maze(1, 1, "walls", b"\0"))


STACK = """\
def solve(maze):
    path, visited = [maze.start], {maze.start}
    while path:
        if path[-1] in maze.goals:
            return path
        for cell in maze.neighbours(path[-1]):
            if cell not in visited:
                visited.add(cell)
                path.append(cell)
                break
        else:
            path.pop()
"""
LINKED = (ROOT / "tests/cases/linked-stack-solver.py.txt").read_text()


def variables_at(reply, step):
    lines = reply["lines"]
    return {
        each["name"]: each for each in map(lines["variables"].__getitem__, lines["steps"][step]["variables"])
    }


def test_the_starter_runs_but_solves_nothing():
    assert run(STARTER, blank(2, 2)).verdict.fault == "false-no-solution"


@pytest.mark.parametrize(
    ("code", "line"),
    [
        (STACK.replace("path.pop()", "pass"), 3),
        ("def solve(m):\n for i in [1]:\n  while True:\n   for j in range(9): m.neighbours(m.start)", 3),
        ("def f(): pass\ndef solve(m):\n while True:\n  try: f()\n  except: pass", 3),
        ("import itertools\ndef solve(m):\n return [x for x in itertools.count() if x < 0]", 3),
        ("import time\nwhile True: time.sleep(60)", 2),
    ],
)
def test_an_endless_loop_is_stopped_from_inside_and_named(code, line, monkeypatch):
    monkeypatch.setattr(api, "RUN_SECONDS", 0.05)
    reply = api.run_code(code, blank(3, 3, full=True))
    assert (reply["outcome"], reply["line"], reply["verdict"]) == ("timed-out", line, None)
    assert line in [step["line"] for step in reply["lines"]["steps"]]


@pytest.mark.parametrize(
    ("code", "line"),
    [
        (STACK.replace("path.pop()", "pass"), 3),
        (LINKED.replace("top=top.n", "pass"), 5),
        (program("walls", MISTAKES["no pop"]), 20),
        (STACK.replace("path.pop()", "visited.add(object())"), 3),
        ("def solve(m):\n at = m.start\n while at not in m.goals:\n  at = m.neighbours(at)[0]", 3),
        ("def solve(m):\n while True:\n  i = 0\n  while i < 3: i += 1", 2),
        (
            "class S:\n def __init__(s): s.a = [open]; s.a = [1]\n def top(s): return s.a[-1]\n"
            " def pop(s): s.a.pop()\ndef solve(m):\n s, seen = S(), set()\n while s.top(): seen.add(1)",
            7,
        ),
    ],
    ids=["list", "linked", "program", "growing", "to and fro", "nested", "class"],
)
def test_an_endless_loop_runs_out_of_steps_with_no_clock(code, line):
    outcome = run(code, generate(5, 6, "prim", seed=1))
    assert (outcome.outcome, outcome.line) == ("timed-out", line)
    assert ("2,018,000 steps" if outcome.kind == "program" else "201,800 steps") in outcome.message


def test_the_steps_grow_with_the_maze_so_that_a_slow_right_solver_finishes():
    code = """
def solve(maze):
    paths, done = {maze.start: [maze.start]}, set()
    while waiting := [cell for cell in paths if cell not in done]:
        cell = min(waiting, key=lambda each: len(paths[each]))
        done.add(cell)
        for other in maze.neighbours(cell):
            paths.setdefault(other, [*paths[cell], other])
    return paths.get(maze.goals[0])
"""
    maze = blank(30, 30)
    assert run(code, maze).outcome == "right"
    assert run(code, maze, steps=steps_for(blank(1, 1))).outcome == "timed-out"


@pytest.mark.parametrize(
    ("code", "met_the_maze"),
    [
        ("def solve(m)", False),
        ("x = 1", False),
        ("import nothing\ndef solve(m): nothing.search(m)", False),
        ("def solve(m): 1 / 0", True),
    ],
)
def test_a_run_says_whether_the_maze_had_any_part_in_its_failure(code, met_the_maze):
    assert api.run_code(code, blank(3, 3))["met_the_maze"] is met_the_maze


def test_a_program_may_raise_its_claim():
    code = "open('maze.txt')\nraise Exception({!r})"
    assert run(code.format("no solution"), blank(2, 2, full=True)).outcome == "right"
    assert run(code.format("no solution"), blank(2, 2)).verdict.fault == "false-no-solution"
    assert run(code.format("empty frontier"), blank(2, 2, full=True)).outcome == "crashed"


def test_printing_is_batched_and_all_is_passed_on_while_a_silent_loop_runs():
    heard = []

    def echo(text):
        heard.append(text)
        if text.endswith("last\n"):
            raise KeyboardInterrupt  # As the page ends the worker.

    code = "for i in range(9000): print(i)\nprint('last')\nwhile True: i += 1"
    outcome = run(code, blank(1, 1), echo, seconds=9, steps=math.inf)
    assert (outcome.outcome, outcome.line) == ("crashed", 3)
    assert "".join(heard) == outcome.output and len(heard) < 400


def test_each_step_has_its_line_and_variables():
    reply = api.run_code(STACK, blank(1, 3))
    steps = reply["lines"]["steps"]
    assert [step["line"] for step in steps[:11]] == [1, 2, 3, 4, 6, 7, 8, 9, 10, 3, 4]
    assert (steps[-1]["line"], steps[-1]["requests"], reply["lines"]["complete"]) == (5, 2, True)
    assert variables_at(reply, 7)["path"]["text"] == "[(0, 0)]"
    assert variables_at(reply, 8)["path"]["text"] == "[(0, 0), (0, 1)]"
    assert variables_at(reply, -1)["path"]["text"] == "[(0, 0), (0, 1), (0, 2)]"


@pytest.mark.parametrize(
    "build",
    [
        "top = (cell, top)",
        "top = Slots(cell, top)",
        "top = Data(cell, top)",
        "top = top or Stack(); top.head = Data(cell, top.head)",
    ],
)
def test_a_linked_stack_is_shown_as_its_items(build):
    code = f"""
from dataclasses import dataclass
class Slots:
    __slots__ = "cell", "rest"
    def __init__(self, cell, rest): self.cell, self.rest = cell, rest
    def __repr__(self): 1 / 0
@dataclass
class Data:
    cell: tuple
    rest: object
class Stack:
    def __init__(self): self.head, self.size = None, 0
def solve(maze):
    top = None
    for cell in [(0, 0), (0, 1), (0, 2)]:
        {build}
    raise ValueError
"""
    reply = api.run_code(code, blank(1, 3))
    assert (reply["outcome"], reply["line"]) == ("crashed", 17)
    top = variables_at(reply, reply["step"])["top"]
    assert top["text"] == "[(0, 0), (0, 1), (0, 2)]"


@pytest.mark.parametrize("style", ["walls", "blocks"])
@pytest.mark.parametrize(
    ("code", "outcome", "text"),
    [
        (STACK.replace("path.pop()", "pass"), "timed-out", "while path:"),
        (RECURSIVE.replace("path.pop()", "pass"), "wrong", "path.append(cell)"),
        (LINKED.replace("top=top.n", "pass"), "timed-out", "while top and top.v not in maze.goals:"),
        (STACK.replace("path.pop()", "path.pop(9)"), "crashed", "path.pop(9)"),
        (STACK.replace("path.pop()", "return None"), "wrong", "return None"),
    ],
    ids=["loop", "recursion", "linked", "raises", "gives up"],
)
def test_a_forgotten_pop_leads_to_a_tiny_maze_and_a_line(code, outcome, text, style, monkeypatch):
    monkeypatch.setattr(api, "RUN_SECONDS", 0.1)
    maze = generate(15, 20, "prim", seed=1, style=style)
    found = api.smallest(code, maze, api.run_code(code, maze, record=False)["failure"])
    small = found["run"]
    assert found["maze"].size <= 12 and small["outcome"] == outcome
    assert code.split("\n")[small["line"] - 1].strip() == text
    assert small["lines"]["steps"][small["step"]]["line"] == small["line"]


def test_a_fault_that_needs_a_large_maze_is_cut_down_to_what_it_needs():
    code = STACK.replace("while path:", "while 0 < len(path) < 14:")
    found = api.smallest(code, blank(12, 12), "false-no-solution")["maze"]
    assert 14 <= found.size <= 36 and run(code, found).outcome == "wrong"


@pytest.mark.parametrize("style", ["walls", "blocks"])
@pytest.mark.parametrize(
    "reading",
    [
        "open(sys.argv[1]).read()",
        "open(input('Enter a file name: ')).read()",
        "open('/home/me/hw3/' + 'maze1.txt').read()",
        "__import__('pathlib').Path('mazes/maze2.txt').read_text()",
        "sys.stdin.read()",
    ],
)
def test_a_course_program_runs_unchanged(reading, style):
    maze, before = generate(4, 6, seed=1, style=style), (sys.argv, sys.modules["__main__"])
    outcome = run(program(style, reading=reading) + "sys.exit(0)", maze)
    assert (outcome.kind, outcome.outcome) == ("program", "right"), outcome.error
    assert (sys.argv, sys.modules["__main__"]) == before


def test_a_program_may_write_a_file_and_wait_for_enter():
    code = "open('log.txt', 'w').close()\n" + program("walls", reading="sys.stdin.read()")
    assert run(code + "input('Press Enter')", blank(2, 2)).outcome == "right"
    assert run("while True: input()", blank(2, 2)).outcome == "waiting"


def test_a_program_is_shrunk_and_gets_edge_cases_in_its_own_format():
    code, maze = (
        program("blocks", MISTAKES["dead ends left on the path"]),
        generate(9, 9, seed=1, style="blocks"),
    )
    assert api.smallest(code, maze, api.run_code(code, maze)["failure"])["maze"].size <= 12
    assert {case["maze"].style for case in api.edge_cases(code, maze)} == {"blocks"}
    with pytest.raises(MazeError, match="one goal"):
        run(code, blank(2, 2).with_ends(goals=[(0, 1), (1, 0)]))
