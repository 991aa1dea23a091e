import re

import pytest
from playwright.sync_api import expect

from mazesolver.facts import facts
from mazesolver.generators import GENERATORS, generate


def make(app, **fields):
    for name, value in fields.items():
        app.page.fill(f"#{name.replace('_', '-')}", str(value))
    before = app.module("document.js", "m.revision")
    app.press("Generate a maze")
    app.until("document.js", f"m.revision > {before}")


def test_a_seed_gives_the_same_maze_as_native_python(app):
    welcome = app.maze()
    app.tab("Make")
    make(app)
    seed = int(re.search(r"seed (\d+)", app.page.inner_text("#summary"))[1])
    assert app.maze() == generate(20, 20, seed=seed)
    expect(app.page.locator("#facts")).to_contain_text(f"Dead ends{facts(app.maze()).dead_ends}Junctions")
    app.press("Undo")
    assert app.maze() == welcome
    app.page.get_by_text("Options", exact=True).click()
    for name in GENERATORS:
        app.page.select_option("#algorithm", name)
        make(app, make_rows=9, make_cols=14, make_loops=25, seed=42)
        assert app.maze() == generate(9, 14, name, seed=42, loops=0.25)


def test_exported_pictures_read_back_as_the_same_maze(app):
    for style, format, solution in [
        ("walls", "svg", True),
        ("walls", "png", False),
        ("blocks", "png", True),
        ("blocks", "svg", False),
    ]:
        maze = generate(12, 17, seed=3, style=style, loops=0.2, ends="farthest")
        app.open(maze)
        app.says("Solved")
        app.page.set_checked("#show-path", solution)
        app.open(app.save(format).read_bytes(), f"back.{format}")
        assert app.maze() == maze


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_printing_gives_the_right_pages(app, paper):
    def pages():
        return len(re.findall(rb"/Type /Page\b", app.page.pdf(format=paper)))

    assert pages() == 1
    app.page.evaluate("() => { window.print = () => {}; }")
    app.tab("Make")
    app.press("Worksheet…")
    app.page.fill("#sheet-title", "<b>Class 4</b> & friends")
    app.page.fill("#sheet-count", "5")
    app.press("Print")
    expect(app.page.locator("#paper img")).to_have_count(10)
    expect(app.page.locator("#paper h2").first).to_have_text("<b>Class 4</b> & friends")
    assert pages() == 4
