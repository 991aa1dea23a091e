import base64
import json
import random
import zlib

import pytest
from playwright.sync_api import expect

from mazekit import ROOT, random_maze
from mazesolver import read
from pagekit import sample

FROZEN_MAZE = read(sample("maze3.txt")).with_ends(goals=[(3, 4), (1, 4)])
FROZEN_LINK = (ROOT / "tests/frozen/link-v1.txt").read_text().strip()


def draw_something(app, rows=4):
    app.new(rows, 5)
    app.click(2, 2.5)
    app.stored(f"all.some((e) => e.edited && e.maze?.rows === {rows})")
    return app.maze()


def reloaded(app):
    app.stored("true")  # Sooner, the page would ask to stay.
    app.page.reload()
    app.says("Solved")
    return app.maze()


def assert_is_frozen_sample(app):
    expect(app.page.locator("#solver")).to_have_value("stack")
    expect(app.page.locator("#order")).to_have_value("RDLU")
    app.solved_in(5)
    assert app.maze() == FROZEN_MAZE


def test_a_reload_brings_back_the_maze_and_the_settings(app):
    app.page.select_option("#solver", "recursive")
    app.page.select_option("#order", "LDRU")
    app.more("#show-heat")
    drawn = draw_something(app)
    assert reloaded(app) == drawn
    expect(app.page.locator("#order")).to_have_value("LDRU")
    expect(app.page.locator("#heat-key")).to_be_visible()


def test_a_second_tab_and_a_link_leave_the_saved_work_alone(app, new_app):
    drawn = draw_something(app)
    second = new_app(app.page.context).visit()
    assert second.maze() == drawn
    second.click(1, 1.5)
    theirs = second.maze()
    second.stored("all[0].maze.cells[1] === 2")
    app.click(3, 0.5)
    drawn = app.maze()
    app.stored("all.length === 2")
    assert reloaded(app) == drawn != theirs
    assert reloaded(second) == theirs

    app.page.goto(app.site + FROZEN_LINK)
    assert_is_frozen_sample(app)
    app.click(1, 0.5)
    edited = app.maze()
    assert reloaded(app) == edited != FROZEN_MAZE
    app.press("Mazes")
    app.page.locator("#saved-list li > :first-child").nth(1).click()
    expect(app.page.locator("#name")).to_have_text("New maze")
    assert app.maze() == drawn


def test_undoing_in_one_tab_leaves_what_another_saved(app, new_app):
    drawn = draw_something(app)
    draw_something(app, rows=6)
    second = new_app(app.page.context).visit()
    second.press("Mazes")
    second.page.locator("#saved-list li", has_text="4 by 5").locator("> :first-child").click()
    second.until("core/document.js", "m.doc.maze.rows === 4")
    second.click(1, 1.5)
    theirs = second.maze()
    second.stored("all[0].maze.cells[1] === 2")
    app.press("Undo")
    app.press("Undo")
    app.click(3, 0.5)
    app.stored("all.length === 3")
    assert reloaded(second) == theirs != drawn


def test_an_undone_crop_survives_a_reload(app):
    drawn = draw_something(app)
    reloaded(app)
    app.tab("Make")
    app.press("Resize…")
    app.page.fill("#rows", "2")
    app.press("Resize")
    app.says("Choose the goal")
    app.press("Undo")
    assert reloaded(app) == drawn


def test_typed_text_and_code_are_kept(app, new_app):
    app.press("Mazes")
    app.press("Type or paste text")
    app.type_in("#text", sample("maze1.txt").decode())
    app.press("Read this text")
    app.solved_in(4)
    for rows in range(2, 12):
        app.new(rows, 3)
    assert "Typed text" in app.module("core/storage/store.js", "m.newestFirst().map((e) => e.name)")

    second = new_app(app.page.context).visit()
    second.code()
    app.code("# mine")
    expect(second.page.locator("#code .cm-content")).to_have_text("# mine")


def test_the_first_autosave_format_still_opens(new_app):
    app = new_app()
    app.page.goto(app.site + "mazes/maze1.txt")
    app.page.evaluate(
        """(saved) => new Promise((resolve) => {
          Object.assign(localStorage, saved.localStorage);
          saved.mazes.maze.cells = Uint8Array.from(saved.mazes.maze.cells);
          const request = indexedDB.open("mazesolver", 1);
          request.onupgradeneeded = () => {
            for (const name of ["entries", "mazes"]) {
              request.result.createObjectStore(name, { keyPath: "id" }).put(saved[name]);
            }
          };
          request.onsuccess = () => resolve(request.result.close());
        })""",
        json.loads((ROOT / "tests/frozen/autosave-v1.json").read_text()),
    )
    assert_is_frozen_sample(app.visit())


@pytest.mark.parametrize(
    "fault",
    [
        "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }",
        """for (const name of ['indexedDB', 'localStorage', 'sessionStorage'])
             Object.defineProperty(window, name, { get() { throw new DOMException('blocked'); } })""",
    ],
    ids=["full", "blocked"],
)
def test_without_storage_it_says_so_and_carries_on(new_app, fault):
    app = new_app()
    app.page.add_init_script(fault)
    app.visit().open(sample("maze1.txt"))
    notice = app.page.get_by_text("Autosave is off")
    expect(notice).to_be_visible()
    app.solved_in(4)
    app.new(4, 5)
    app.click(2, 2.5)
    expect(notice).to_be_visible()
    with app.page.expect_event("dialog") as leaving:
        app.page.close(run_before_unload=True)
    assert leaving.value.type == "beforeunload"
    # Chromium can crash, and take the later tests with it, if a context closes on a page that asked to stay.
    with app.page.expect_event("close"):
        leaving.value.accept()


def test_a_link_carries_the_maze_the_solver_and_the_order(new_app):
    app = new_app()
    app.visit(app.site + FROZEN_LINK)
    app.press("Share")
    expect(app.page.locator("#copy-dialog")).to_be_visible()
    assert_is_frozen_sample(new_app().visit(app.page.input_value("#copy-text")))
    app.press("Close")
    app.open(random_maze(random.Random(1), 600, 600, "walls", 0.5))
    app.press("Share")
    expect(app.alert).to_contain_text("too large for a link")


def test_damaged_links_get_a_message_and_change_nothing(app):
    def link(cells, rows=2, start=0):
        packed = base64.urlsafe_b64encode(zlib.compress(cells)).decode()
        return f"#v=1&rows={rows}&cols=2&style=blocks&start={start}&goals=1&cells={packed}"

    before = app.maze()
    for fragment, message in [
        (FROZEN_LINK[:-6], "cut short"),
        (link(bytes(40_000_000)), "damaged"),
        (link(bytes(4), rows=10**9), "past the limit"),
        (link(bytes(4)) + "A" * 1_300_000, "past the limit"),
        (link(bytes(4), start=9), "damaged"),
        (link(b"\0\0\7\0"), "damaged"),
        (FROZEN_LINK.replace("v=1", "v=3"), "newer"),
    ]:
        app.page.goto(app.site + fragment)
        expect(app.alert).to_contain_text(message)
        app.says("Not opened")
        assert "#" not in app.page.url
        app.press("Back to Welcome")
    assert app.maze() == before


def saved_names(app):
    return app.module(
        "core/storage/store.js", "m.newestFirst().filter((e) => !e.deletedAt).map((e) => e.name)"
    )


def test_a_links_solver_belongs_to_its_maze_and_the_address_follows(app):
    own = draw_something(app)
    app.page.goto(app.site + FROZEN_LINK)
    assert_is_frozen_sample(app)
    app.press("Undo")
    expect(app.page.locator("#solver")).to_have_value("shortest")
    assert (app.maze(), app.page.url) == (own, app.site)
    app.press("Redo")
    app.page.reload()
    assert_is_frozen_sample(app)
    app.page.go_back()
    expect(app.page.locator("#name")).to_have_text("New maze")
    assert app.maze() == own
    app.page.go_forward()
    assert_is_frozen_sample(app)
    app.click(1, 0.5)
    app.stored("all.length === 2")
    reloaded(app)
    expect(app.page.locator("#solver")).to_have_value("stack")


def test_saved_mazes_are_told_apart_renamed_deleted_and_carried_to_another_browser(app, new_app):
    drawn = draw_something(app)
    visitor = new_app(app.page.context).visit()
    visitor.click(1, 1.5)
    visitor.click(1, 1.5)
    visitor.press("Mazes")
    expect(visitor.page.locator("#saved-list li canvas")).to_have_count(1)
    expect(visitor.page.locator("#saved-note")).to_be_visible()
    visitor.press("Rename New maze")
    visitor.page.get_by_label("Name", exact=True).fill("<i>Mine</i>")
    visitor.press("Rename")
    visitor.page.get_by_role("button", name="Delete <i>Mine</i>").dblclick()
    expect(visitor.page.locator("#saved-list")).to_contain_text("<i>Mine</i> is deleted")
    assert saved_names(visitor) == []
    visitor.press("Undo deleting <i>Mine</i>")
    expect(visitor.page.locator("#saved-list")).to_contain_text("4 by 5")
    with visitor.page.expect_download() as download:
        visitor.press("Download all")

    elsewhere = new_app().visit()
    for _ in range(2):
        elsewhere.page.set_input_files("#file", download.value.path())
        elsewhere.page.locator("#saved-list li > :first-child").click()
        expect(elsewhere.page.locator("#name")).to_have_text("<i>Mine</i>")
    assert (elsewhere.maze(), saved_names(elsewhere)) == (drawn, ["<i>Mine</i>"])


def test_typed_text_outlives_a_reload_and_a_dropped_file(app):
    app.drop({"faulty.txt": "2 3\n1 1\n0 2\n__7\n*x7\n"})
    app.press("Back to Welcome")
    app.press("Mazes")
    app.press("Type or paste text")
    app.type_in("#text", "#####\n#S..")
    app.stored("all[0].name === 'Typed text'")
    app.page.reload()
    expect(app.page.locator("#text .cm-content")).to_have_text("######S..")
    app.open(sample("maze1.txt"))
    app.press("Mazes")
    app.page.get_by_role("button", name="Typed text Text, not read yet").click()
    app.type_in("#text", "#####\n#S.E#\n#####")
    app.press("Read this text")
    app.solved_in(2)
    expect(app.page.locator("#name")).to_have_text("Typed text")
    app.stored("all.filter((each) => each.name === 'Typed text').every((each) => each.maze)")


def test_a_damaged_autosave_gets_a_plain_message_and_the_page_opens(app):
    draw_something(app)
    app.page.evaluate("""() => new Promise((done) => {
      indexedDB.open("mazesolver.documents").onsuccess = ({ target }) => {
        const store = target.result.transaction("documents", "readwrite").objectStore("documents");
        store.getAll().onsuccess = ({ target }) => {
          store.put({ ...target.result[0], maze: { rows: 4 } }).onsuccess = done;
        };
      };
    }).then(() => {})""")
    reloaded(app)
    expect(app.alert).to_contain_text('The saved maze "New maze" is damaged')
    expect(app.page.locator("#name")).to_have_text("Welcome")


def test_a_browser_that_refuses_blobs_still_saves(new_app):
    app = new_app()
    app.page.add_init_script("""{
      const put = IDBObjectStore.prototype.put;
      const hasBlob = (part) =>
        part instanceof Blob || (part?.constructor === Object && Object.values(part).some(hasBlob));
      IDBObjectStore.prototype.put = function (record) {
        if (hasBlob(record)) throw new DOMException("", "UnknownError");
        return put.call(this, record);
      };
    }""")
    app.visit().open("2 2\n0 0\n0 1\n_7\n77\n")
    app.stored("all.length")
    app.page.reload()
    app.page.locator("#alternatives button").click()
    app.solved_in(None)
    expect(app.page.get_by_text("Autosave is off")).to_be_hidden()


def test_the_second_formats_still_open(app):
    maze = read((ROOT / "tests/frozen/link-v2.json").read_bytes())
    app.page.goto(app.site + (ROOT / "tests/frozen/link-v2.txt").read_text().strip())
    expect(app.page.locator("#weight")).to_have_value("2")
    assert app.maze() == maze
    app.page.set_input_files("#file", ROOT / "tests/frozen/saved-mazes-v1-autosave-v2.json")
    for name in ("Round", "legend.txt"):
        app.page.locator("#saved-list li > :first-child", has_text=name).click()
        expect(app.page.locator("#name")).to_have_text(name)
        app.says("Solved")
        assert name != "Round" or app.maze() == maze
        app.press("Mazes")
    expect(app.page.locator("#symbols li")).to_have_count(5)


def rename(app, old, new):
    app.press("Mazes")
    app.press(f"Rename {old}")
    app.page.get_by_label("Name", exact=True).fill(new)
    app.press("Rename")
    expect(app.page.get_by_role("button", name=f"Rename {new}")).to_be_visible()
    app.press("Close")


def play_a_move(app):
    app.tab("Play")
    app.page.locator("#canvas-0").focus()
    for key in ("ArrowRight", "ArrowDown"):
        app.page.keyboard.press(key)
    app.until("core/document.js", "m.doc.game")
    app.tab("Solve")


def test_only_files_that_were_only_opened_make_room(app):
    app.new(4, 5, button="Generate")
    rename(app, app.page.inner_text("#name"), "Named")
    play_a_move(app)
    app.new(5, 5, button="Generate")
    generated = app.page.inner_text("#name")
    app.open("S.\n.E\n", "played.txt")
    play_a_move(app)
    app.open("S~E\n...\n", "settled.txt")
    app.press("~ is floor")
    app.solved_in(2)
    app.open(sample("maze1.txt"), "deleted.txt")
    app.open(sample("maze1.txt"), "opened.txt")
    app.press("Mazes")
    app.press("Delete deleted.txt")
    app.press("Close")
    files = [f"{number}.txt" for number in range(8)]
    for name in files:
        app.open(sample("maze2.txt"), name)
    app.stored("all.every((e) => e.name !== 'opened.txt')")
    assert sorted(saved_names(app)) == sorted([*files, "Named", generated, "played.txt", "settled.txt"])
    app.press("Mazes")
    expect(app.page.locator("#saved-list li", has_text="only opened")).to_have_count(8)
    expect(app.page.get_by_text("Of the files that you only opened, the latest 8 stay")).to_be_visible()
    app.press("Undo deleting deleted.txt")
    expect(app.page.get_by_role("button", name="Rename deleted.txt")).to_be_visible()


def test_a_rename_outlives_another_tabs_edit_and_undo(app, new_app):
    draw_something(app)
    second = new_app(app.page.context).visit()
    app.open(sample("maze1.txt"))
    rename(app, "New maze", "First name")
    app.press("Undo")
    expect(app.page.locator("#name")).to_have_text("First name")
    app.click(3, 0.5)
    app.stored("all[0].maze?.rows === 4")
    assert saved_names(app) == ["First name", "test.txt"]

    reloaded(second)
    rename(app, "First name", "Second name")
    second.click(1, 1.5)
    second.stored("all[0].maze.cells[1] === 2")
    expect(second.page.locator("#name")).to_have_text("Second name")
    assert saved_names(second) == ["Second name", "test.txt"]


def test_download_all_has_the_work_that_autosave_could_not_keep(app, new_app):
    def download_all():
        app.press("Mazes")
        with app.page.expect_download() as download:
            app.press("Download all")
        app.press("Close")
        return download.value.path().read_bytes()

    first = draw_something(app)
    before = download_all()
    app.page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new DOMException('') } }")
    app.click(1, 1.5)
    expect(app.page.get_by_text("Autosave is off")).to_be_visible()
    changed = app.maze()
    app.new(6, 5, button="Generate")
    never_stored = app.maze()
    after = download_all()
    assert len(json.loads(after)["documents"]) == 2

    elsewhere = new_app().visit()
    elsewhere.drop({"before.json": before, "cut.json": after[:99], "after.json": after})
    expect(elsewhere.alert).to_contain_text("cut.json: This file of saved mazes is damaged")
    restored = []
    for row in range(3):
        elsewhere.press("Mazes")
        revision = elsewhere.module("core/document.js", "m.revision")
        elsewhere.page.locator("#saved-list li > :first-child").nth(row).click()
        elsewhere.until("core/document.js", f"m.revision > {revision}")
        restored.append(elsewhere.maze())
    assert set(restored) == {first, changed, never_stored}
