import re
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from mazesolver.api import exporting
from pagekit import sample


def printed(app, **paper):
    """The width and height of each page, in points, as the browser's own Print command gives them."""
    pdf = app.page.pdf(prefer_css_page_size=not paper, **paper)
    return [(round(float(x)), round(float(y))) for x, y in re.findall(rb"/MediaBox \[0 0 (\S+) (\S+)\]", pdf)]


def downloaded(app):
    with app.page.expect_download() as download:
        app.page.click("#download-book")
    return Path(download.value.path()).read_text(encoding="utf-8")


def test_a_book_is_previewed_printed_and_remembered(app):
    page = app.page
    # What release 0.2.0 left of a recipe with squares and rings.
    page.evaluate("localStorage.setItem('mazesolver.v1.book-seed', '7')")
    app.tab("Make")
    app.press("Puzzle book…")
    page.fill("#book-count", "3")
    page.fill("#book-title", "<b>Class 4</b> & friends")
    expect(page.locator("#book-changed")).to_be_visible()
    assert (
        downloaded(app)
        == exporting.book(seed=7, count=3, shapes=["square", "round"], title="<b>Class 4</b> & friends")[
            "html"
        ]
    )
    expect(page.locator("#book-preview h1").first).to_have_text("<b>Class 4</b> & friends")
    app.press("Other mazes")
    expect(page.locator("#book-changed")).to_be_hidden()
    page.fill("#book-largest", "500")
    expect(page.locator("#book-status")).to_contain_text("too small to draw in")
    expect(page.locator("#print-book")).to_be_disabled()
    page.fill("#book-largest", "14")

    page.select_option("#book-paper", "6x9")
    for part in ("Outlines", "Ink and ends", "Wording"):
        page.locator("#book-dialog summary", has_text=part).click()
    page.fill("#book-words", "Юг")
    page.fill("#book-say-start", "Старт")
    picture = Image.new("RGB", (60, 60), "white")
    ImageDraw.Draw(picture).ellipse((5, 5, 55, 55), "red")
    picture.save(file := BytesIO(), "PNG")
    for button in ("#book-silhouettes", "#book-start-picture"):
        with page.expect_file_chooser() as chooser:
            page.click(button)
        chooser.value.set_files({"name": "ball.png", "mimeType": "image/png", "buffer": file.getvalue()})
        expect(page.locator(button)).to_have_text("Remove ball.png")
    first = downloaded(app)
    assert all(part in first for part in ("--outlines=ball.png", "Юг", ">Старт<", 'href="data:image/png'))
    assert printed(app) == [(432, 648)] * 4
    page.reload()
    app.press("Puzzle book…")
    assert downloaded(app) == first
    app.press("Close")
    expect(page.locator("body.has-book")).to_have_count(0)  # A dialog reports its closing a moment later.
    assert len(printed(app)) == 1 and printed(app) != [(432, 648)]


def test_one_maze_prints_on_one_page_and_an_unsolvable_one_asks_first(app):
    page = app.page
    expect(page.locator("body > #paper")).to_be_attached()
    assert [len(printed(app, format=paper)) for paper in ("A4", "Letter", "A5")] == [1, 1, 1]
    page.evaluate("() => { window.print = () => {}; }")
    app.tab("Make")
    app.pick("outline", "word")
    for word, rows in (("Charlotte", 10), ("Ελένη", None)):
        before = app.maze()
        page.fill("#word", word)
        app.press("Generate a maze")
        app.until("core/document.js", f"m.doc.maze.cells.length !== {before.size}")
        assert 60 < app.maze().cols <= 84 and app.maze().rows == (rows or app.maze().rows)
    app.press("Print this maze")
    expect(page.locator("#paper img")).to_have_count(1)
    ((width, height),) = printed(app)
    assert width > height

    app.open(sample("unsolvable.txt"))
    for is_wanted in (False, True):
        with page.expect_event("dialog") as asked:
            page.evaluate("document.querySelector('#print').click()")
        assert "no solution" in asked.value.message
        asked.value.accept() if is_wanted else asked.value.dismiss()
        expect(page.locator("#paper img")).to_have_count(int(is_wanted))
