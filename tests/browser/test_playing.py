import math
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from mazesolver import solve, write
from mazesolver.generators import generate
from pagekit import sample

ARROWS = {"ArrowUp": (0, -1), "ArrowRight": (1, 0), "ArrowDown": (0, 1), "ArrowLeft": (-1, 0)}
HAS_COLOUR_AT_LOWER_RIGHT = """(colour) => {
  const canvas = document.querySelector("#canvas-0");
  const [x, y] = [canvas.width / 2, canvas.height / 2];
  return canvas.getContext("2d").getImageData(x, y, x, y).data.join().includes(`,${colour},255`);
}"""


def trail(app):
    return app.module("core/document.js", "m.doc.game?.trail ?? [m.doc.maze.start]")


def arrow_towards(grid, one, other):
    (x, y), (to_x, to_y) = grid.centre(one), grid.centre(other)
    return min(ARROWS, key=lambda key: math.dist((x + ARROWS[key][0], y + ARROWS[key][1]), (to_x, to_y)))


def puzzle_link(app, maze):
    app.open(write(maze, "json"))
    app.press("Share")
    app.page.check("#puzzle")
    expect(app.page.locator("#copy-note")).to_contain_text("ready to play")
    return app.page.input_value("#copy-text")


@pytest.mark.parametrize("shape", ["square", "round"])
def test_a_puzzle_link_is_played_to_the_end_by_keyboard_and_by_touch(app, new_app, shape):
    maze = generate(4, 5, seed=2, shape=shape)
    path, grid = list(solve(maze).cells), maze.grid
    player, held = new_app(viewport={"width": 390, "height": 750}, has_touch=True, is_mobile=True), []
    if shape == "square":
        player.page.context.route("**/*.wasm", lambda route: held.append(route), times=1)
    player.page.goto(puzzle_link(app, maze))
    player.says("Find the way")
    assert player.colour("path") not in {player.colour_at(*grid.centre(cell)[::-1]) for cell in path}

    if shape == "square":
        player.press("Hint")
        player.says("Python is still loading")

    player.touch(*([player.point(*grid.centre(cell)[::-1])] for cell in path))
    player.says(f"Finished in {len(path) - 1} moves")
    for route in held:
        route.continue_()
    player.says("best possible!")

    player.press("Restart")
    for one, other in pairwise(path):
        player.page.keyboard.press(arrow_towards(grid, one, other))
        if (here := trail(player)[-1]) != other:  # Two ways were as well aimed, and they take turns.
            player.page.keyboard.press(arrow_towards(grid, here, one))
            player.page.keyboard.press(arrow_towards(grid, one, other))
    player.says("Finished")
    assert (trail(player), player.maze()) == (path, maze)
    player.press("A harder one")
    player.says("Find the way")
    assert (player.maze().shape, player.maze().rows) == (shape, 5)


def test_walls_stop_the_token_and_a_reload_keeps_the_game(new_app):
    app = new_app(has_touch=True).visit()
    app.open(sample("maze1.txt"))
    app.tab("Play")
    app.says("Find the way")
    app.page.keyboard.press("ArrowUp")
    expect(app.page.locator("#announcer")).to_have_text("A wall is in the way")
    for key in "daa":
        app.page.keyboard.press(key)
    assert trail(app) == [4, 3]
    app.press("Hint")
    expect(app.page.locator("#announcer")).to_have_text("Go up, right, right")
    app.page.check("#fog")
    assert app.colour_at(0.1, 2.9) != app.colour("floor")
    app.stored("true")
    app.page.reload()
    app.says("Find the way")
    app.touch([app.point(1.8, 2.8)], [app.point(1, 2.8)])
    app.says("Finished in 6 moves")
    app.says("The best possible is 4")
    assert write(app.maze(), "wall-codes") == sample("maze1.txt").decode()

    app.open(sample("maze2.txt"))
    app.stored("all.length === 2")
    app.page.reload()  # With no move made, a reload must not give the way away either.
    app.says("Find the way")

    app.open(sample("unsolvable.txt"))
    app.says("no solution")
    app.open(generate(120, 120, seed=1))
    app.says("Find the way")
    assert app.camera()["scale"] >= 15
    assert app.colour_at(0.5, 0.5) == app.colour("token")
    # The goal is far off to the lower right, so the pointer is in that quarter.
    assert app.page.evaluate(HAS_COLOUR_AT_LOWER_RIGHT, list(bytes.fromhex(app.colour("goal")[1:])))


def test_a_child_who_comes_back_finds_the_game_and_not_the_solution(app, new_app):
    maze = generate(6, 6, seed=2, shape="hex")
    path = solve(maze).cells
    link = puzzle_link(app, maze)
    app.page.keyboard.press("Escape")
    app.page.goto(link)
    app.says("Find the way")
    app.click(*maze.grid.centre(path[1])[::-1])  # A tap on the cell beside the token.
    assert trail(app) == list(path[:2])
    expect(app.page.locator("#clock")).not_to_have_text(re.compile("0:0[01]"))
    app.tab("Make")
    app.says("The solution is hidden")

    for address in (app.site, link):
        child = new_app(app.page.context)
        child.page.goto(address)
        child.says("Find the way")
        assert trail(child) == list(path[:2])
        assert child.module("features/play/clock.js", "m.elapsed()") >= 2000
    child.tab("Solve")
    child.page.check("#show-path")
    child.solved_in(len(path) - 1)
