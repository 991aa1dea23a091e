"""The editor by itself, in the page and under its policy."""

import pytest
from playwright.sync_api import expect

from sandboxkit import bare_page

MOUNT = """async ([language, text]) => {
  const { createEditor } = await import("./static/js/shared/editor.js");
  document.body.innerHTML = '<div id="host"></div><button>After</button>';
  host.style.height = "200px";
  window.typed = text;
  const onchange = (text) => { window.typed = text; };
  window.editor = await createEditor(host, { language, label: "Box", onchange });
  editor.show(text, "first");
  editor.focus();
}"""


@pytest.fixture
def mount(new_app, site):
    def open_editor(language, text, missing=None):
        page = bare_page(new_app().page, site)
        if missing:
            page.route(missing, lambda route: route.fulfill(status=404))
        page.evaluate(MOUNT, [language, text])
        return page

    return open_editor


def test_python_is_indented_and_the_keyboard_can_leave(mount):
    page = mount("python", "")
    page.keyboard.type("def f():\nreturn 1\n")
    page.keyboard.press("Tab")
    assert page.evaluate("typed").startswith("def f():\n    return 1\n    ")
    colours = page.locator(".cm-line span").evaluate_all("(all) => all.map((e) => getComputedStyle(e).color)")
    assert len(set(colours)) >= 3
    hint = page.locator(".cm-editor").evaluate("(box) => getComputedStyle(box, '::after').content")
    assert "Esc, then Tab" in hint
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button")).to_be_focused()


def test_undo_reaches_back_only_within_one_subject(mount):
    page = mount("maze", "")
    page.keyboard.type("#S G#")
    expect(page.locator(".start")).to_have_text("S")
    page.evaluate("editor.show(typed, 'first')")
    page.keyboard.press("ControlOrMeta+z")
    assert page.evaluate("typed") == ""
    page.keyboard.type("mine")
    page.evaluate("editor.show('other', 'second')")
    page.keyboard.press("ControlOrMeta+z")
    expect(page.locator(".cm-content")).to_have_text("other")
    assert page.evaluate("typed") == "mine"


def test_a_mark_scrolls_into_view_and_counts_code_points(mount):
    page = mount("maze", "####\n" * 500 + "🧱" * 300 + "?#")
    page.evaluate("editor.mark(501, 301)")
    expect(page.locator(".marked-symbol")).to_have_text("?")
    expect(page.locator(".marked-symbol")).to_be_in_viewport()
    expect(page.locator(".cm-gutterElement").last).to_have_text("501")
    assert page.locator(".cm-editor").bounding_box()["height"] == 200
    page.evaluate("editor.mark(9999, 9999), editor.mark()")
    expect(page.locator(".marked-line")).to_have_count(0)


def test_a_dropped_file_goes_to_the_page(mount):
    page = mount("maze", "mine")
    dropped = page.evaluate_handle("new DataTransfer()")
    dropped.evaluate("(data) => data.items.add(new File(['x'], 'a'))")
    page.evaluate("() => { ondrop = (event) => { window.read = event.dataTransfer.files[0].text() } }")
    page.get_by_role("textbox").dispatch_event("drop", {"dataTransfer": dropped, "composed": True})
    assert page.evaluate("async () => [await read, typed]") == ["x", "mine"]


def test_without_npm_there_is_a_plain_box(mount):
    page = mount("python", "a", missing="**/vendor/**")
    page.get_by_role("textbox", name="Box").fill("b")
    assert page.evaluate("editor.mark(1), typed") == "b"
