import re

import pytest
from playwright.sync_api import expect

from mazekit import fewest_moves
from mazesolver import read
from mazesolver.generators import generate
from mazesolver.reshape import blank


def at(point):
    """A point of Python's geometry as the page's tests name places."""
    return point[1], point[0]


def middle(side):
    return at([(a + b) / 2 for a, b in zip(side.start, side.end, strict=True)])


def shared(app):
    app.press("Share")
    expect(app.page.locator("#copy-dialog")).to_be_visible()
    link = app.page.input_value("#copy-text")
    app.press("Close")
    return link


def test_every_shape_is_drawn_on_by_mouse_touch_and_keyboard(new_app):
    app = new_app(has_touch=True).visit()
    for shape in ("hex", "triangle", "round"):
        empty = blank(5, 7, shape=shape)
        grid, cell = empty.grid, empty.index(2, 3)
        sides = grid.sides(cell)

        def walled(grid=grid, cell=cell):
            cells = app.maze().cells
            return [bool(cells[side.owner] & side.bit) for side in grid.sides(cell)]

        app.new(5, 7, shape=shape)
        for side in sides:
            app.click(*middle(side))
        assert all(walled()), shape
        app.solved_in(fewest_moves(app.maze()))
        app.page.mouse.move(0, 0)
        straight = next(side for side in sides if not side.radius)
        assert app.colour_at(*middle(straight)) == app.colour("wall")
        app.touch([app.point(*at(grid.centre(cell)))], [app.point(*at(grid.centre(sides[1].neighbour)))])
        assert walled() == [side != sides[1] for side in sides], shape

        app.new(5, 7, shape=shape)
        app.drag(*(at(side.start) for side in sides), at(sides[0].start))
        assert all(walled()), shape
        assert sum(map(int.bit_count, app.maze().cells)) == sum(map(int.bit_count, empty.cells)) + len(sides)
        app.press("Undo")
        assert app.maze() == empty

        app.drag(at(grid.centre(empty.start)), at(grid.centre(cell)))
        assert app.maze().start == cell
        app.open(app.save().read_bytes(), "again.json")
        app.page.focus("#canvas-0")
        for _ in sides:
            app.page.keyboard.press("w")
            app.page.keyboard.press("Enter")
        assert all(walled()), shape
        app.says("Removing the marked wall")


@pytest.mark.parametrize("kind", ["round", "word"])
def test_a_maze_is_made_changed_shared_saved_and_printed(app, kind):
    app.page.evaluate("() => { window.print = () => {}; }")
    app.tab("Make")
    app.page.fill("#make-rows", "12")
    if kind == "round":
        app.pick("make-shape", "round")
    else:
        app.pick("outline", "word")
        app.page.fill("#word", "Hi")
    app.press("Generate a maze")
    expect(app.page.locator("#name")).to_contain_text(re.compile(r"Maze \d"))
    made = app.maze()
    assert made.shape == "round" or 0 in made.ground
    inner = (cell for cell in range(made.size // 2, made.size) if not made.is_solid(cell))
    side = next(
        side
        for cell in inner
        for side in made.grid.sides(cell)
        if side.neighbour and not made.is_solid(side.neighbour) and made.cells[side.owner] & side.bit
    )
    app.click(*middle(side))
    changed = app.maze()
    assert changed.cells[side.owner] == made.cells[side.owner] ^ side.bit
    app.solved_in(fewest_moves(changed))
    app.press("Print this maze")
    expect(app.page.locator("#paper img")).to_have_count(1)
    for format in (None, "svg", "png"):
        saved = app.save(format).read_bytes()
        assert read(saved) == changed
    link = shared(app)
    app.open(saved, "back.png")
    assert app.maze() == changed
    app.page.goto(link)
    expect(app.page.locator("#name")).to_have_text("Shared maze")
    assert app.maze() == changed


def test_a_generation_plays_both_ways(new_app):
    app = new_app(reduced_motion="reduce").visit()
    app.tab("Make")
    app.page.get_by_text("Options", exact=True).click()
    app.pick("make-shape", "hex")
    for name, value in (("make-rows", "4"), ("make-cols", "5"), ("seed", "3")):
        app.page.fill(f"#{name}", value)
    app.press("Watch it being made")
    app.says("Step 0 of 19")
    first = app.canvases()
    app.page.fill("#scrubber", "7")
    expect(app.page.locator("#sentence-0")).to_contain_text("Remove the wall between")
    assert app.canvases() != first
    app.press("First step")
    assert app.canvases() == first
    app.press("Done")
    assert app.maze() == generate(4, 5, seed=3, shape="hex")
    assert "eller" not in app.page.locator("#algorithm option").evaluate_all(
        "(all) => all.map((o) => o.value)"
    )
