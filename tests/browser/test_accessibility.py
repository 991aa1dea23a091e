import pytest
from playwright.sync_api import expect

from mazekit import ROOT

AXE = (ROOT / "tests/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1440), ("dark", 390)])
def test_axe_finds_nothing_and_nothing_overflows(new_app, scheme, width):
    app = new_app(
        color_scheme=scheme, viewport={"width": width, "height": 850}, reduced_motion="reduce"
    ).visit()
    app.page.evaluate(AXE)

    def audit(shown):
        expect(app.page.locator(shown)).to_be_visible()
        violations = app.page.evaluate("axe.run()")["violations"]
        assert [(each["id"], [node["target"] for node in each["nodes"]]) for each in violations] == []
        assert app.page.evaluate("document.documentElement.scrollWidth") <= width

    audit("#solve-panel")
    for button in ("New", "Examples", "Save", "Share", "Compare"):
        app.press(button)
        audit("dialog[open]")
        app.page.keyboard.press("Escape")
    app.page.keyboard.press("?")
    audit("#help-dialog")
    app.press("Close")
    app.press("Watch")
    audit("#playback")
    app.tab("Make")
    app.page.get_by_text("Options", exact=True).click()
    audit("#facts")
    app.drop({"faulty.txt": "2 3\n1 1\n0 2\n__7\n*x7\n"})
    app.tab("Check")
    audit("mark")
