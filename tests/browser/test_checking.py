import re

import pytest
from playwright.sync_api import expect

from mazesolver import read, solve
from mazesolver.render.printouts import printout
from pagekit import sample


@pytest.fixture
def app(app):
    app.open(sample("maze1.txt"))
    app.tab("Check")
    expect(app.page.locator("#code")).to_have_value(re.compile("def solve"))
    return app


def run(app, code, message):
    app.page.fill("#code", code)
    app.press("Run")
    expect(app.page.locator("#verdict")).to_contain_text(message)


def test_a_printout_is_checked_and_its_fault_marked(app):
    maze = read(sample("maze1.txt"))
    app.drop({"out.txt": printout(maze, solve(maze))})
    expect(app.page.locator("#verdict")).to_have_class("right")
    app.page.fill("#output", "(1, 1) (0, 1) (0, 2)")
    expect(app.page.locator("#verdict")).to_be_hidden()
    app.press("Check my printout")
    expect(app.page.locator("#verdict")).to_contain_text("wall")
    assert app.colour_at(0.5, 1.08) == app.colour("fault")
    app.drop({"next.txt": sample("maze2.txt")})
    app.solved_in(5)


def test_a_right_solver_passes_the_edge_cases_and_can_be_watched(app):
    app.press("Try edge cases")
    expect(app.page.locator("#verdict")).to_contain_text("Right on all")
    app.press("Run")
    app.press("Watch mine")
    expect(app.page.locator(".sentence")).to_contain_text("Solved: 4 moves")
    app.press("Compare")
    expect(app.page.locator("#comparison tr").last).to_contain_text("My solver4")
    assert len(app.page.workers) == 1


def test_a_wrong_solver_opens_the_first_case_that_fails(app):
    app.drop({"mine.py": "def solve(maze):\n    return [maze.start]\n"})
    expect(app.page.locator("#verdict")).to_contain_text("Press Run")
    app.press("Try edge cases")
    expect(app.page.locator("#verdict")).to_have_class("wrong")
    expect(app.page.locator("#name")).to_contain_text("Edge case")


def test_stopping_the_edge_cases_is_no_verdict(app):
    app.page.fill("#code", "while True: pass")
    app.press("Try edge cases")
    app.press("Stop")
    expect(app.page.locator("#verdict")).to_have_text("Stopped.")
    assert app.maze() == read(sample("maze1.txt"))


def test_errors_floods_and_crashes_end_in_a_plain_message(app):
    run(app, "def solve(maze):\n    print('<b>hi</b>')\n    return 1 / 0\n", "ZeroDivisionError")
    expect(app.page.locator("#console")).to_contain_text(re.compile(r"<b>hi</b>.*line 3", re.S))
    run(app, "while True:\n    print('flood')\n", "stopped after printing")
    run(app, "import os\nos._exit(1)\n", "Python crashed")
    app.solved_in(4)


def test_an_endless_loop_is_stopped_and_nothing_is_lost(app):
    code = "def solve(maze):\n    print('begun')\n    while True:\n        pass\n"
    run(app, code, "still running after 10 seconds")
    expect(app.page.locator("#console")).to_contain_text("begun")
    app.page.reload()
    app.solved_in(4)
    expect(app.page.locator("#code")).to_have_value(code)


def test_the_whole_standard_library_imports_but_the_page_is_not_offered(app):
    code = """import decimal, fractions, statistics, js
raise ValueError(f"{statistics.mean([1, 3])} {hasattr(js, 'fetch')}")"""
    run(app, code, "ValueError: 2 False")
