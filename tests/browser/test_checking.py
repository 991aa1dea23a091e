import re

import pytest
from playwright.sync_api import expect

from mazekit import ROOT
from mazesolver import read, solve, write
from mazesolver.render.printouts import printout
from mazesolver.reshape import blank
from pagekit import SETTLED, sample

NO_POP = """def solve(maze):
    stack, seen = [maze.start], {maze.start}
    while stack and stack[-1] not in maze.goals:
        fresh = [cell for cell in maze.neighbours(stack[-1]) if cell not in seen]
        if fresh:
            seen.add(fresh[0])
            stack.append(fresh[0])
    return stack or None
"""


@pytest.fixture
def app(new_app):
    app = new_app(reduced_motion="reduce").visit()
    app.open(sample("maze1.txt"))
    app.tab("Check")
    app.says("Nothing checked")
    app.verdict = app.page.locator("#verdict")
    return app


def solved(name):
    maze = read(sample(name))
    return printout(maze, solve(maze))


def run(app, code, message):
    app.code(code)
    app.press("Run")
    expect(app.verdict).to_contain_text(message)


def choose_maze(app, data):
    app.drop({"next.txt": data})
    app.correct(app.press, "Open next.txt as the maze")


def test_a_printout_with_no_path_is_judged_and_never_taken_for_the_maze(app):
    choose_maze(app, sample("blocks.txt"))
    maze, right = app.maze(), solved("blocks.txt")
    pathless = right.replace("@", " ").replace("?", " ")
    app.drop({"ann.txt": pathless})
    expect(app.verdict).to_be_visible()
    app.drop({"ann.txt": pathless, "bo.txt": right, "cy.txt": pathless})
    expect(app.page.locator("#printout-totals")).to_have_text("3 printouts: 1 right")
    assert app.maze() == maze


def test_printouts_are_checked_and_their_faults_marked(app):
    app.drop({"out.txt": solved("maze1.txt")})
    expect(app.verdict).to_have_class("right")
    app.page.fill("#output", "(1, 1) (0, 1) (0, 2)")
    expect(app.verdict).to_be_hidden()
    app.press("Check my printout")
    expect(app.verdict).to_contain_text("wall")
    expect(app.status).to_contain_text("Wrong")
    expect(app.status).not_to_contain_text("Solved")
    assert app.colour_at(0.5, 1.08) == app.colour("fault")

    app.drop({"other.txt": solved("maze3.txt")})
    expect(app.verdict).to_contain_text("The drawing has 4 rows")
    assert app.maze() == read(sample("maze1.txt"))

    app.drop({"ann.txt": solved("maze1.txt"), "bo.txt": "No solution", "cy.txt": "Segmentation fault"})
    expect(app.page.locator("#printout-totals")).to_have_text("3 printouts: 1 right")
    app.page.get_by_role("button", name="bo.txt").click()
    expect(app.verdict).to_contain_text("there is one of 4 moves")
    app.press("Check my printout")
    app.page.fill("#output", "no path")
    app.press("Check my printout")
    expect(app.page.locator("#printout-list li")).to_contain_text(
        ["ann.txt", "bo.txt", "cy.txt", "Typed here"]
    )

    choose_maze(app, sample("maze2.txt"))
    expect(app.verdict).to_be_hidden()

    choose_maze(app, sample("maze1.txt"))
    app.page.fill("#output", "(2, 2) (2, 1) (1, 1) (1, 2)")
    app.press("Check my printout")
    expect(app.verdict).to_contain_text("counting from 1")
    expect(app.status).to_contain_text("if it were corrected")
    expect(app.status).not_to_contain_text("handed in")

    choose_maze(app, sample("unsolvable.txt"))
    app.page.fill("#output", "Kein Weg")
    app.press("Check my printout")
    app.page.fill("#no-solution", "Kein Weg")
    expect(app.verdict).to_have_class("right")

    # Any symbols draw a path, but the floor of the maze's own file does not.
    file = "#######\n#S,,,,#\n#####,#\n#E,,,,#\n#######\n"
    choose_maze(app, file.replace(",", "_"))
    app.page.fill("#output", file.replace(",", "_"))
    app.press("Check my printout")
    expect(app.verdict).to_contain_text("no path is marked")
    app.page.fill("#output", file.replace(",", "o").replace("#", "█"))
    app.press("Check my printout")
    expect(app.verdict).to_contain_text("a legal path of 10 moves")


def test_the_example_passes_and_is_watched_beside_its_code_until_that_changes(app):
    app.code()
    app.press("Example")
    expect(app.verdict).to_contain_text("worked example")
    app.press("Edge cases")
    expect(app.verdict).to_contain_text("Right on all")
    app.press("Run")
    app.press("Watch mine")
    expect(app.page.locator("#label-0")).to_have_text("My solver:")
    app.page.fill("#scrubber", "8")
    expect(app.page.locator("#code .marked-line")).to_have_count(1)
    expect(app.page.locator("#variables")).to_contain_text("(1, 1)")
    expect(app.verdict).to_have_class("right")
    app.tab("Solve")
    app.press("Compare")
    expect(app.page.locator("#comparison tr").last).to_contain_text("My solver4")
    app.press("Close")
    app.code("# Something else")
    expect(app.verdict).to_be_hidden()
    expect(app.page.locator("#watch-mine")).to_be_hidden()


def test_a_forgotten_pop_leads_to_a_tiny_maze_and_its_line(app):
    choose_maze(app, sample("welcome.txt"))
    app.drop({"mine.py": NO_POP})
    expect(app.verdict).to_contain_text("Press Run")
    app.press("Run")
    app.page.locator("#smallest").click()
    expect(app.page.locator("#name")).to_contain_text("smaller")
    assert app.maze().size <= 12
    expect(app.page.locator("#code .marked-line")).to_contain_text("while stack")
    app.press("Watch mine")
    expect(app.page.locator("#sentence-0")).to_contain_text("It goes wrong at line 3")
    app.press("Edge cases")
    expect(app.page.locator("#name")).to_contain_text("Edge case")
    expect(app.verdict).to_have_class("wrong")


def test_errors_floods_crashes_and_stop_end_in_a_plain_message(app):
    run(app, "def solve(maze):\n    print('<b>hi</b>')\n    return 1 / 0\n", "ZeroDivisionError")
    expect(app.page.locator("#console")).to_contain_text(re.compile(r"<b>hi</b>.*line 3", re.S))
    run(app, "def solve(maze)\n", "SyntaxError")
    expect(app.page.locator("#run")).to_be_enabled()
    expect(app.page.locator("#smallest")).to_be_hidden()
    expect(app.page.locator("#watch-mine")).to_be_hidden()
    run(app, "while True:\n    print('.' * 9999)\n", "stopped after printing")
    run(app, "import os\nos.abort()\n", "no fault in your solver")
    expect(app.verdict).not_to_have_class("wrong")
    app.code("sum(range(10**13))")
    app.press("Edge cases")
    app.press("Stop")
    expect(app.verdict).to_have_text("Stopped.")
    assert app.maze() == read(sample("maze1.txt"))


def test_a_run_that_python_cannot_interrupt_is_ended_and_nothing_is_lost(app):
    run(app, "print('begun')\nsum(range(10**13))", "still running after 10 seconds")
    expect(app.page.locator("#console")).to_contain_text("begun")
    app.page.reload()
    app.tab("Solve")
    app.solved_in(4)
    app.code()
    editor = app.page.locator("#code .cm-content")
    expect(editor).to_contain_text("begun")
    app.press("Example")
    expect(editor).not_to_contain_text("begun")
    app.page.get_by_label("Your code", exact=True).select_option("My code")
    expect(editor).to_contain_text("begun")


def test_no_code_is_lost_however_often_it_is_replaced(app, new_app):
    def every_code(app):
        seen = []
        for option in app.page.locator("#code-document option").all():
            app.page.select_option("#code-document", option.get_attribute("value"))
            app.page.evaluate(SETTLED)
            seen.append(app.page.inner_text("#code .cm-content"))
        return sorted(seen)

    app.code("# first")
    for text in ("# second", "# third"):
        file = {"name": "solver.py", "mimeType": "text/plain", "buffer": text.encode()}
        app.page.set_input_files("#file", file)
        expect(app.page.locator("#code .cm-content")).to_have_text(text)
    assert every_code(app) == ["# first", "# second", "# third"]
    app.tab("Solve")
    app.click(1, 1.5)
    app.press("Mazes")
    with app.page.expect_download() as download:
        app.press("Download all")

    elsewhere = new_app().visit()
    elsewhere.code("# fourth")
    elsewhere.page.set_input_files("#file", download.value.path())
    expect(elsewhere.page.locator("#library-dialog")).to_be_visible()
    elsewhere.page.keyboard.press("Escape")
    assert every_code(elsewhere) == ["# first", "# fourth", "# second", "# third"]


def test_a_linked_stack_passes_at_100_000_moves(app):
    choose_maze(app, write(blank(1, 100_001), "wall-codes"))
    run(app, (ROOT / "tests/cases/linked-stack-solver.py.txt").read_text(), "a legal path of 100,000 moves")
