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
    app.until("storage/autosave.js", f"(await m.savedMazes()).some((e) => e.edited && e.rows === {rows})")
    return app.maze()


def reloaded(app):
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
    app.page.check("#show-heat")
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
    assert reloaded(app) == drawn != theirs
    assert reloaded(second) == theirs

    app.page.goto(app.site + FROZEN_LINK)
    assert_is_frozen_sample(app)
    app.click(1, 0.5)
    edited = app.maze()
    assert reloaded(app) == edited != FROZEN_MAZE
    app.press("Examples")
    app.page.locator("#recent-list li > :first-child").last.click()
    expect(app.page.locator("#name")).to_have_text("New maze")
    assert app.maze() == drawn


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
    app.press("Examples")
    app.press("Type or paste text")
    app.page.fill("#text", sample("maze1.txt").decode())
    app.press("Read this text")
    app.solved_in(4)
    for rows in range(2, 12):
        app.new(rows, 3)
    assert "Typed text" in app.module("storage/autosave.js", "(await m.savedMazes()).map((e) => e.name)")

    second = new_app(app.page.context).visit()
    app.tab("Check")
    app.page.fill("#code", "# mine")
    expect(second.page.locator("#code")).to_have_value("# mine")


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
    expect(app.alert).to_contain_text("Autosave is off")
    app.solved_in(4)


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
        (link(bytes(4), start=9), "outside the maze"),
        (link(b"\0\0\7\0"), "do not make"),
        (FROZEN_LINK.replace("v=1", "v=2"), "newer"),
    ]:
        app.page.goto(app.site + fragment)
        expect(app.alert).to_contain_text(message)
        app.press("Dismiss the message")
    assert app.maze() == before
