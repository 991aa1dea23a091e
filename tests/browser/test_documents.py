"""Lists, mends, tables and code are documents, so a reload or a look elsewhere loses none."""

import json

from playwright.sync_api import expect

from mazekit import ROOT
from pagekit import PASTE, sample

FAULTY = "2 3\n1 1\n0 2\n__7\n*x7\n"
FRENCH = (ROOT / "tests/cases/text/french-d-s.txt").read_text()
FROZEN = ROOT / "tests/frozen"
RELEASED_STORAGE = """async ({ mazes }) => {
  localStorage["mazesolver.v1.code"] = "# in the editor";
  localStorage["mazesolver.v1.other-code"] = '["# put aside"]';
  const request = indexedDB.open("mazesolver", 1);
  request.onupgradeneeded = () => {
    const [entries, records] = ["entries", "mazes"].map((name) =>
      request.result.createObjectStore(name, { keyPath: "id" }));
    const bytes = ({ base64 }) => Uint8Array.fromBase64(base64, { alphabet: "base64url" });
    const draft = { id: "draft", version: 2, text: "#S", options: {} };
    for (const [at, record] of [...mazes, draft].entries()) {
      const cells = record.maze && bytes(record.maze.cells);
      if (cells) record.maze.cells = at ? cells : new Blob([cells]);
      if (record.maze?.ground) record.maze.ground = bytes(record.maze.ground);
      if (record.source) record.source.file = bytes(record.source.file);
      records.put(record);
      const deletedAt = at === 1 ? Date.now() : undefined;
      entries.put({ id: record.id, name: `Renamed ${at}`, savedAt: 1000 - at, deletedAt });
    }
  };
  // It stays open, as it does in a tab that still runs the release.
  window.database = await new Promise((done) => { request.onsuccess = () => done(request.result); });
}"""


def reload(app):
    app.stored("true")
    app.page.reload()


def test_a_list_and_its_half_finished_mend_outlive_going_back_and_a_reload(app):
    rows, text = app.page.locator("#batch-list button"), app.page.locator("#text .cm-content")
    app.drop({"a.txt": FAULTY, "b.txt": FAULTY.replace("x", "y"), "c.txt": sample("maze1.txt")})
    app.press("Back to Welcome")
    expect(rows).to_contain_text(["'x'", "'y'", "Solved: 4 moves"])

    rows.first.click()
    expect(text).to_contain_text("*x7")
    app.type_in("#text", "half mended")
    app.tab("Solve")
    expect(text).to_have_text("half mended")
    rows.nth(1).click()
    expect(text).to_contain_text("*y7")
    app.page.keyboard.press("Control+z")
    expect(text).to_contain_text("*y7")

    app.press("Back to Welcome")
    reload(app)
    expect(rows).to_contain_text(["Being mended", "'y'", "Solved: 4 moves"])
    rows.first.click()
    expect(text).to_have_text("half mended")

    app.page.locator("h1").evaluate(PASTE, FAULTY)
    expect(app.alert).to_contain_text("Pasted text: Line 5")
    reload(app)
    expect(text).to_contain_text("*x7")
    expect(app.page.locator(".marked-symbol")).to_have_text("x")
    app.stored("all[0].name === 'Pasted text' && !all[0].isSpare")


def test_a_shared_legend_undoes_no_other_legend_and_no_pictures_ends(app):
    rows = app.page.locator("#batch-list button")
    tilde = "S~E\n.#.\n...\n"
    picture = (ROOT / "tests/cases/pictures/borderless.png").read_bytes()
    app.drop({"a.png": picture, "b.txt": tilde, "c.txt": tilde, "d.txt": tilde})
    app.says("Solved")
    app.press("Picture")
    app.tool("Start")
    width, height = app.module("core/document.js", "m.doc.picture.size")
    app.correct(app.click, height * 0.45, width * 0.45)
    moved = app.maze()
    for row, role, moves in ((1, "wall", 6), (2, "floor", 2)):
        app.correct(rows.nth(row).click)
        app.press(f"~ is {role}")
        app.solved_in(moves)
    app.press("Use this legend for the other files")
    expect(rows).to_contain_text(["a.png", "6 moves", "2 moves", "2 moves"])
    app.correct(rows.first.click)
    assert app.maze() == moved


def test_a_table_of_scenarios_is_kept_and_takes_a_second_file(app):
    route = "version 1\n0\tm.map\t4\t2\t0\t0\t{}\t0\t{}\n"
    found = app.page.locator("#scenario-rows tr")
    app.drop({"a.scen": route.format(3, 3), "m.map": "type octile\nheight 2\nwidth 4\nmap\n....\n....\n"})
    expect(found).to_contain_text("3 ✓")
    app.drop({"b.scen": route.format(2, 2)})
    expect(found).to_contain_text("2 ✓")
    reload(app)
    app.press("All scenarios…")
    expect(found).to_contain_text("2 ✓")


def test_a_download_keeps_its_dates_and_a_deleted_maze_its_picture(app):
    frozen = FROZEN / "saved-mazes-v2-autosave-v3.json"
    dates = {each["name"]: each["savedAt"] for each in json.loads(frozen.read_text())["documents"]}
    app.drop({"saved-mazes.json": frozen.read_bytes()})
    app.press("Delete Level 1.5")
    app.press("Close")
    stored = app.module("core/storage/store.js", "m.newestFirst().map((each) => [each.name, each.savedAt])")
    assert dict(stored) == dates
    app.press("Mazes")
    expect(app.page.locator("#saved-list li", has_text="is deleted").locator("canvas")).to_be_visible()
    app.press("Undo deleting Level 1.5")

    def open_saved(name):
        app.page.locator("#saved-list li > :first-child", has_text=name).click()

    open_saved("Level 1.5")
    app.solved_in(4)
    app.press("Save")
    with app.page.expect_download() as download:
        app.press("Download")
    assert download.value.suggested_filename == "Level 1.5.txt"
    app.press("Mazes")
    open_saved("With 1 more file")
    expect(app.page.locator("#batch-list button")).to_contain_text(["Solved: 5 moves", "'x'"])
    app.press("Mazes")
    open_saved("main.py")
    expect(app.page.locator("#code-files button")).to_have_text(["main.py main", "helper.py"])


def test_all_that_the_release_stored_moves_over_once_while_its_tab_is_open(new_app):
    old = new_app()
    old.page.goto(old.site + "mazes/maze1.txt")
    old.page.evaluate(RELEASED_STORAGE, json.loads((FROZEN / "saved-mazes-v1-autosave-v2.json").read_text()))
    app = new_app(old.page.context).visit()
    expect(app.page.locator("#name")).to_have_text("Renamed 0")
    reload(app)
    expect(app.page.locator("#symbols li")).to_have_count(5)
    kept = app.module(
        "core/storage/store.js",
        "m.newestFirst().map((each) => [each.kind, each.text ?? each.files?.[0].text, !!each.deletedAt])",
    )
    assert kept == [
        ["code", "# in the editor", False],
        ["code", "# put aside", False],
        ["maze", None, False],
        ["maze", None, True],
        ["unread", "#S", False],
    ]
