"""A student's own project on the Check tab, and the room that it gets."""

import io
import zipfile

from playwright.sync_api import expect

MAZE = "#####\n#A..#\n#.#B#\n#####\n"
MAIN = """import sys
from search import route

if input("Password: ") == "1":
    rows = open(sys.argv[1]).read().splitlines()
    print(route(rows))
"""
SEARCH = """def route(rows):
    grid = [list(row) for row in rows]
    path = [(1, 1), (1, 2), (1, 3), (2, 3)]
    return path if rows[1][1] == "A" else None
"""
DROP_FOLDER = """(files) => {
  const entry = ([name, text]) =>
    ({ name, fullPath: `/work/${name}`, file: (give) => give(new File([text], name)) });
  const batches = [Object.entries(files).map(entry), []];
  const createReader = () => ({ readEntries: (give) => give(batches.shift()) });
  const items = [{ webkitGetAsEntry: () => ({ isDirectory: true, fullPath: "/work", createReader }) }];
  const dataTransfer = { types: ["Files"], files: [], getData: () => "", items };
  document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
}"""


def test_a_zipped_project_gets_its_own_maze_its_replies_and_the_room(new_app):
    app = new_app(viewport={"width": 1366, "height": 650}, reduced_motion="reduce").visit()
    verdict, tabs = app.page.locator("#verdict"), app.page.locator("#code-files button")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in {
            "search.py": SEARCH,
            "run.py": MAIN,
            "level.txt": MAZE,
            "z.txt": MAZE[:-6],
        }.items():
            archive.writestr(f"work/{name}", text)
    app.drop({"work.zip": packed.getvalue()})
    expect(tabs).to_have_text(["run.py main", "search.py"])
    expect(app.page.locator("#given-summary")).to_have_text("Your program gets level.txt, as it came")
    app.press("Run")
    expect(verdict).to_contain_text('asks "Password:"')
    expect(app.page.locator("#reply")).to_be_focused()
    app.page.keyboard.type("1\n")
    expect(verdict).to_have_class("right")
    expect(app.page.locator("#given-summary")).to_contain_text("your replies")
    for part in ("#canvas-0", "#run", "#code", "#console", "#verdict"):
        expect(app.page.locator(part)).to_be_in_viewport(ratio=1)

    app.press("Watch mine")
    app.says("Step 0 of")
    app.page.fill("#scrubber", str(int(app.page.get_attribute("#scrubber", "max")) - 1))
    expect(tabs.nth(1)).to_have_attribute("aria-pressed", "true")
    expect(app.page.locator("#variables dt").first).to_have_text("path")
    app.page.set_viewport_size({"width": 390, "height": 760})
    for part in ("#canvas-0", "#variables .changed >> nth=0"):
        expect(app.page.locator(part)).to_be_in_viewport(ratio=1)
    app.press("Step back")
    expect(app.page.locator("#code .marked-line")).to_be_in_viewport()
    app.page.set_viewport_size({"width": 1366, "height": 650})
    app.press("Done")

    app.click(2.5, 1.5)
    expect(app.page.locator("#given-text")).to_have_text(MAZE.replace("#.#B", "###B"))
    app.page.click("#given-summary")
    app.page.select_option("#given-form", "course")
    expect(app.page.locator("#given-summary")).to_contain_text("in the course's format")

    app.type_in("#code", "#" * 80)
    overflow = app.page.locator("#code .cm-scroller").evaluate("(box) => box.scrollWidth - box.clientWidth")
    assert overflow == 0
    before = app.page.locator("#code").bounding_box()["width"]
    app.page.drag_and_drop("#divider", "#canvas-0")
    assert app.page.locator("#code").bounding_box()["width"] > before + 200

    app.page.select_option("#project-maze", "z.txt")
    expect(app.page.locator("#name")).to_have_text("z.txt")
    app.drop({"next.txt": MAZE})
    expect(app.page.locator("#given-summary")).to_be_visible()
    expect(app.page.locator("#name")).to_have_text("next.txt")

    app.page.evaluate(DROP_FOLDER, {"b.py": "import a", "a.py": "", ".hidden.py": ""})
    expect(tabs).to_have_text(["b.py main", "a.py"])

    rat = "open('rat.txt')\nprint('Path: (0, 0) (0, 1) (1, 1) (2, 1) (2, 2) (3, 2) (3, 3)')"
    app.drop({"rat.py": rat, "rat.txt": "1 1 0 0\n0 1 0 1\n0 1 1 0\n0 0 1 1\n"})
    app.says("One question first")
    app.page.select_option("#given-form", "own")
    app.press("Run")
    expect(verdict).to_contain_text("the reading that the answer fits")
    assert (app.maze().start, app.maze().goals, app.maze().cells[:4]) == (0, (15,), b"\0\0\1\1")


def test_each_showcase_opens_ready_to_use_and_a_phone_shows_what_a_tab_holds(new_app):
    app = new_app(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True).visit()
    app.press("Mazes")
    expect(app.page.locator(".gallery :is(canvas, img)")).to_have_count(14)
    for name, shown, text in [
        ("A round maze", "#status", "Solved"),
        ("A word", "#status", "Solved"),
        ("A swamp", "#label-1", "Dijkstra"),
        ("A photo", "#show-picture[aria-pressed=true]", "Picture"),
        ("A puzzle", "#status", "Find the way"),
        ("A solver with a bug", "#verdict", "Press Run"),
    ]:
        app.correct(app.page.locator("#showcases button", has_text=name).click)
        expect(app.page.locator(shown)).to_contain_text(text)
        app.press("Mazes")
    app.press("Close")

    for tab, first in (("Make", "#make-shape"), ("Play", "#puzzle-shape"), ("Solve", "#solver")):
        app.tab(tab)
        expect(app.page.locator(first)).to_be_in_viewport(ratio=1)
        expect(app.page.locator("#canvas-0")).to_be_in_viewport(ratio=1)
    height = app.camera()["height"]
    app.tab("Solve")
    expect(app.page.locator("#solver")).to_be_hidden()
    assert app.camera()["height"] > height + 150

    app.drop({f"{number}.txt": MAZE if number else "No maze" for number in range(10)})
    rows = app.page.locator("#batch-list button")
    expect(rows.last).to_contain_text("Solved")
    place = rows.last.bounding_box()
    rows.last.click()
    app.says("Solved")
    assert rows.last.bounding_box() == place
    for row in rows.all():
        expect(row).to_be_in_viewport(ratio=0.99)
