import re
from pathlib import Path

from playwright.sync_api import expect

from mazesolver.facts import facts
from mazesolver.generators import GENERATORS, generate


def make(app, **fields):
    for name, value in fields.items():
        app.page.fill(f"#{name.replace('_', '-')}", str(value))
    before = app.module("core/document.js", "m.revision")
    app.press("Generate a maze")
    app.until("core/document.js", f"m.revision > {before}")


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
        app.page.set_checked("#show-path", solution)
        app.open(app.save(format).read_bytes(), f"back.{format}")
        assert app.maze() == maze


def test_printing_gives_the_right_pages(app):
    def pages():
        return {len(re.findall(rb"/Type /Page\b", app.page.pdf(format=paper))) for paper in ("A4", "Letter")}

    assert pages() == {1}
    app.page.evaluate("() => { window.print = () => {}; }")
    app.new(5, 0, shape="round", button="Generate")
    app.tab("Make")
    app.press("Print this maze")
    expect(app.page.locator("#paper img")).to_have_count(1)
    assert pages() == {1}


def test_a_book_is_previewed_and_keeps_its_whole_recipe(app):
    def book():
        app.tab("Make")
        app.press("Puzzle book…")
        with app.page.expect_download() as download:
            app.press("Download")
        return Path(download.value.path()).read_text(encoding="utf-8")

    app.tab("Make")
    app.press("Puzzle book…")
    app.page.fill("#book-title", "<b>Class 4</b> & friends")
    app.page.fill("#book-count", "5")
    preview = app.page.frame_locator("#book-preview")
    expect(preview.locator("section")).to_have_count(6)
    expect(preview.locator("h1").first).to_have_text("<b>Class 4</b> & friends")
    app.page.fill("#book-largest", "500")
    expect(app.page.locator("#book-status")).to_contain_text("too small to draw in")
    expect(app.page.locator("#print-book")).to_be_disabled()
    app.page.fill("#book-largest", "14")
    app.press("Close")
    first = book()
    app.page.reload()
    assert book() == first


def test_a_faulty_field_that_is_hidden_is_shown(app):
    app.tab("Make")
    options = app.page.get_by_text("Options", exact=True)
    options.click()
    app.page.fill("#make-loops", "500")
    options.click()
    app.press("Generate a maze")
    expect(app.page.locator("#make-loops")).to_be_focused()


def test_new_offers_a_generated_maze_of_the_size_shown(app):
    app.new(6, 9, button="Generate")
    seed = int(re.search(r"seed (\d+)", app.page.inner_text("#summary"))[1])
    assert app.maze() == generate(6, 9, seed=seed)
