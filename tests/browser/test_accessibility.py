import pytest
from playwright.sync_api import expect

from mazekit import ROOT

AXE = (ROOT / "tests/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 390)])
def test_axe_finds_nothing_and_nothing_overflows(new_app, scheme, width):
    app = new_app(
        color_scheme=scheme, viewport={"width": width, "height": 650}, reduced_motion="reduce"
    ).visit()
    app.page.evaluate(AXE)

    def audit(shown):
        expect(app.page.locator(shown)).to_be_visible()
        violations = app.page.evaluate("axe.run({ iframes: false })")["violations"]
        assert [(each["id"], [node["target"] for node in each["nodes"]]) for each in violations] == []
        assert app.page.evaluate("document.documentElement.scrollWidth") <= width

    audit("#solve-panel")
    for button in ("New", "Mazes", "Save", "Share", "Compare"):
        app.press(button)
        audit("dialog[open]")
        app.page.keyboard.press("Escape")
    app.page.keyboard.press("?")
    audit("#help-dialog")
    app.press("Close")
    app.tool("Terrain")
    audit("#grounds")
    app.press("Watch")
    audit("#structure-0")
    expect(app.page.locator("#structure-0")).to_be_in_viewport(ratio=1)
    app.tab("Make")
    app.page.get_by_text("Options", exact=True).click()
    audit("#facts")
    app.press("Puzzle book…")
    expect(app.page.locator("#print-book")).to_be_enabled()
    audit("#book-dialog")
    app.press("Close")
    app.tab("Play")
    audit("#game")
    app.code("def solve(maze):\n    return [maze.start]")
    app.press("Run")
    app.press("Watch mine")
    audit("#variables")
    if width > 1000:
        for part in ("#run", "#verdict", "#code"):
            expect(app.page.locator(part)).to_be_in_viewport(ratio=1)
    app.tab("Solve")
    app.drop({"french.txt": (ROOT / "tests/cases/text/french-d-s.txt").read_bytes()})
    audit("#symbols")
    app.drop({"faulty.txt": "2 3\n1 1\n0 2\n__7\n*x7\n"})
    audit(".marked-symbol")


def test_a_narrow_phone_has_two_rows_above_the_maze_and_no_clipped_label(new_app):
    app = new_app(viewport={"width": 320, "height": 568}, has_touch=True, is_mobile=True).visit()
    for tab in ("Make", "Play", "Check", "Solve"):
        app.tab(tab)
        stage = app.page.locator("#stage").bounding_box()
        assert stage["y"] < 2 * 56 and stage["height"] > 100
        clipped = """(all) => all
          .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.getBoundingClientRect().right > 320)
          .map((e) => e.textContent)"""
        assert app.page.locator("button, .button, #tools label").evaluate_all(clipped) == []
    app.press("Help and keys")
    expect(app.page.locator("#help-title")).to_be_in_viewport()


def test_the_first_screen_has_no_more_controls_than_in_the_first_release(new_app):
    app = new_app(viewport={"width": 1366, "height": 650}).visit()
    app.page.locator("#paper").wait_for(state="attached")
    controls = app.page.locator("button, input, select, summary, textarea")
    assert 20 < controls.evaluate_all("(all) => all.filter((e) => e.checkVisibility()).length") <= 26
