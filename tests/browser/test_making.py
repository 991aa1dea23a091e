import re

from PIL import Image
from playwright.sync_api import expect

from mazesolver.facts import facts
from mazesolver.generators import GENERATORS, generate
from mazesolver.shapes import SHAPES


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
    expect(app.page.locator("#facts")).to_contain_text(re.compile("(Easy|Medium|Hard), for its size"))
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
    app.open(generate(5, 5, seed=3))
    app.press("Save")
    app.page.select_option("#save-format", "png")
    app.page.fill("#save-wall", "50")
    app.page.fill("#save-width", "624")
    with app.page.expect_download() as download:
        app.press("Download")
    picture = Image.open(download.value.path())
    assert picture.size == (624, 624) and round(picture.info["dpi"][0]) == 300
    assert sum(picture.convert("L").histogram()[:60]) > 0.3 * 624**2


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


def test_the_page_has_a_tile_for_each_shape(app):
    tiles = app.module("shared/thumbnails.js", "m.SHAPES")
    has_rings = {name: tile.get("hasRings", False) for name, tile in tiles.items()}
    assert has_rings == {name: shape.is_disc for name, shape in SHAPES.items()}
