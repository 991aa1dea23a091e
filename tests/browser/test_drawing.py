import json
import random

import pytest
from playwright.sync_api import expect

from mazekit import fewest_moves
from mazesolver import read
from mazesolver.cli import main
from mazesolver.reshape import blank, to_blocks
from pagekit import sample

# Two walls across an empty 4 by 5 maze, which force a zigzag of 15 moves.
ZIGZAG = read("4 5\n0 0\n3 4\n____7\n____|\n*___7\n****|\n")


def draw_by_mouse(app):
    app.drag((1.05, 0.3), (1.3, 2), (0.9, 3.9))
    app.drag((2, 4.8), (2, 2.1))
    app.click(2.1, 1.5)


def draw_by_touch(app):
    app.touch([app.point(1, 0.4)], [app.point(1, 3.7)])
    app.touch([app.point(2, 4.6)], [app.point(2.2, 2.2)])
    app.touch([app.point(1.9, 1.5)])


def draw_by_keyboard(app):
    app.page.focus("#canvas-0")
    keys = ["Shift+ArrowDown", "ArrowRight"] * 4 + ["ArrowDown"] + ["Shift+ArrowDown", "ArrowLeft"] * 4
    for key in keys:
        app.page.keyboard.press(key)
    expect(app.page.locator("#announcer")).to_have_text("row 1, column 0; walls up, left")


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
def test_a_drawn_and_saved_maze_gets_the_same_answer_on_the_command_line(new_app, capsys, ratio):
    app = new_app(device_scale_factor=ratio, has_touch=True).visit()
    for draw in (draw_by_mouse, draw_by_touch, draw_by_keyboard):
        for zoomed in (False, True):
            app.new(4, 5)
            if zoomed:
                scale = app.camera()["scale"]
                app.page.mouse.move(*app.point(1.3, 1.1))
                app.page.mouse.wheel(0, -90)
                app.until("core/view/stage.js", f"m.camera.scale > {scale}")
            draw(app)
            app.solved_in(15)
            saved = app.save()
            assert read(saved.read_bytes()) == ZIGZAG, (draw, zoomed)
            assert main([str(saved), "--json", "--solver", "shortest"]) == 0
            assert json.loads(capsys.readouterr().out)["moves"] == 15


def test_carving_erasing_and_blocks(app):
    app.new(3, 4, full=True)
    app.drag((0.5, 3.5), (0.5, 0.5))
    app.drag((0.5, 3.5), (2.5, 3.5))
    app.solved_in(5)
    app.open(ZIGZAG)
    app.drag((1, 3.8), (1, 0.2))
    app.drag((2, 1.2), (2, 4.9))
    assert app.maze() == blank(4, 5)

    app.new(9, 9, "blocks")
    app.drag((0.5, 8.5), (8.5, 0.5))
    app.solved_in(None)
    assert sum(app.maze().cells) == 17
    app.page.keyboard.press("Control+z")
    app.solved_in(16)
    app.page.keyboard.press("Control+Shift+z")
    app.solved_in(None)


def test_hover_ends_and_further_goals(app):
    app.new(5, 6)
    app.page.mouse.move(*app.point(2.5, 3.9))
    expect(app.page.locator("#position")).to_have_text("row 2, column 3")
    assert app.colour_at(2.5, 4.05) != app.colour("floor") == app.colour_at(3.5, 3.05)
    app.drag((0.5, 0.5), (1.5, 1.5))
    app.solved_in(7)
    app.tool("Goal")
    app.click(4.5, 1.5)
    app.solved_in(3)
    app.page.check("#several-goals")
    app.click(1.5, 2.5)
    app.solved_in(1)
    app.press("Save")
    expect(app.page.locator("#save-format")).to_have_value("micromouse")
    app.page.select_option("#save-format", "wall-codes")
    expect(app.page.locator("#losses")).to_contain_text("goal")
    app.press("Cancel")
    app.click(1.5, 2.5)
    assert app.maze() == blank(5, 6).with_ends((1, 1), [(4, 1)])


def test_two_fingers_zoom_and_leave_no_mark(new_app):
    app = new_app(has_touch=True).visit()
    app.new(9, 9, "blocks")
    before, (x, y) = app.camera()["scale"], app.point(4.5, 3.5)
    app.touch([(x, y)], [(x, y), (x + 100, y)], [(x - 50, y), (x + 150, y)])
    assert app.camera()["scale"] == pytest.approx(2 * before)
    assert app.maze() == blank(9, 9, "blocks")
    app.press("Fit")
    assert app.camera()["scale"] == before


def test_no_solution_shades_the_reach_and_marks_a_wall_that_opens_a_way(app):
    app.open("1 3\n0 0\n0 2\n_77\n")
    app.says("Removing the marked wall")
    assert [app.colour_at(0.5, 1.5), app.colour_at(0.5, 2)] == [app.colour("reachable"), app.colour("fault")]
    app.click(0.5, 2)
    app.solved_in(2)


def test_the_wall_shows_before_python_answers_and_the_old_path_does_not(app):
    app.open(sample("maze1.txt"))
    app.solved_in(4)
    app.page.workers[0].evaluate("() => { self.onmessage = null; }")
    app.click(0.5, 2)
    app.page.mouse.move(0, 0)
    app.says("Solving")
    assert app.colour_at(0.2, 2) == app.colour("wall")
    assert app.colour_at(0.5, 0.5) != app.colour("path")


def test_loading_resizing_converting_and_clearing_can_be_undone(app):
    states = [app.maze()]
    app.open(ZIGZAG)
    app.tab("Make")
    states.append(app.maze())
    app.press("Resize…")
    app.page.fill("#cols", "6")
    app.press("Resize")
    expect(app.page.locator("#summary")).to_have_text("4 by 6")
    states.append(app.maze())
    app.press("To blocks")
    expect(app.page.locator("#summary")).to_have_text("9 by 13")
    states.append(app.maze())
    assert states[-1] == to_blocks(states[-2])
    app.press("Clear")
    app.solved_in(14)
    for state in reversed(states):
        app.press("Undo")
        assert app.maze() == state
    expect(app.page.locator("#undo")).to_be_disabled()


@pytest.mark.parametrize("style", ["walls", "blocks"])
def test_random_edits_undos_and_redos_leave_a_maze_that_python_accepts(app, style):
    rng = random.Random(7)
    app.new(6, 7, style)
    first = app.maze()
    app.click(3, 3.5)  # So that no undo below goes back past the new maze.
    left, top = app.point(0, 0)
    scale = app.camera()["scale"]
    for _ in range(70):
        if rng.random() < 0.3:
            app.page.keyboard.press(rng.choice(["Control+z", "Control+Shift+z"]))
            if app.maze().rows != 6:
                app.press("Redo")
        else:
            app.tool(rng.choice(["Wall", "Wall", "Wall", "Start", "Goal", "Terrain"]))
            points = [(left + rng.uniform(0, 7) * scale, top + rng.uniform(0, 6) * scale) for _ in range(3)]
            app.page.mouse.move(*points[0])
            app.page.mouse.down()
            for point in points[1 : rng.randint(1, 3)]:
                app.page.mouse.move(*point)
            app.page.mouse.up()
        if (maze := app.maze()).has_ends:
            app.says("No solution" if fewest_moves(maze) is None else "Solved")
            if not maze.ground:
                app.solved_in(fewest_moves(maze))
    while app.maze().rows == 6:
        app.page.keyboard.press("Control+z")
    app.press("Redo")
    assert app.maze() == first
