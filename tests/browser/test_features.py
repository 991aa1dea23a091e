"""The core stands by itself, and no feature leans on another's files."""

import re

from playwright.sync_api import expect

from mazekit import ROOT
from pagekit import sample

SCRIPTS = ROOT / "static/js"


def serve(app, name, body):
    app.page.route(f"**/{name}", lambda route: route.fulfill(body=body, content_type="text/javascript"))


def test_the_page_opens_draws_solves_and_keeps_with_every_feature_left_out(new_app):
    app, asked_for = new_app(), []
    serve(app, "main.js", 'import { start } from "./core/start.js"; start({});')
    app.page.on("request", lambda request: asked_for.append(request.url))
    app.visit().open(sample("maze1.txt"))
    app.solved_in(4)
    app.click(1, 1.5)
    app.solved_in(2)
    app.drop({"bad.txt": "2 3\n1 1\n0 2\n__7\n*x7\n"})
    expect(app.alert).to_contain_text("Line 5, column 2")
    app.press("Back to test.txt")
    app.stored("all[0].edited")
    app.page.reload()
    app.solved_in(2)
    expect(app.page.get_by_role("tab")).to_have_text(["Solve"])
    assert [url for url in asked_for if "/features/" in url] == []


def test_each_feature_has_a_row_and_nothing_outside_it_imports_its_files():
    rows = re.findall(r"^  (\w+): \{", (SCRIPTS / "main.js").read_text(encoding="utf-8"), re.MULTILINE)
    assert sorted(rows) == sorted(folder.name for folder in (SCRIPTS / "features").iterdir())
    for script in SCRIPTS.rglob("*.js"):
        for name in re.findall(r'(?:from |import[ (])"(\.[^"]+)"', script.read_text(encoding="utf-8")):
            target = (script.parent / name).resolve()
            assert "features" not in target.relative_to(SCRIPTS).parts or target.parent == script.parent, (
                script
            )


def press(app, key, code, **held):
    event = {"key": key, "code": code, "bubbles": True} | held
    app.page.locator("#canvas-0").dispatch_event("keydown", event)


def test_keys_work_on_any_keyboard_and_no_number_is_changed_in_silence(app):
    app.new(3, 3)
    blank = app.maze()
    for key, code in (("я", "KeyZ"), ("ζ", "KeyZ"), ("z", "KeyW")):  # Russian, Greek and AZERTY.
        app.click(1, 1.5)
        assert app.maze() != blank
        press(app, key, code, ctrlKey=True)
        assert app.maze() == blank

    app.tool("Terrain")
    for cost in ("-3", "300", "2.5"):
        app.page.fill("#cost", cost)
        app.click(1.5, 1.5)
        expect(app.alert).to_contain_text("A cost is a whole number")
        assert app.maze() == blank
        app.press("Dismiss the message")
    app.page.select_option("#solver", "astar")
    app.page.fill("#weight", "-1")
    expect(app.alert).to_contain_text("The weight must be")
    app.page.fill("#weight", "1")

    app.press("Watch")
    app.page.select_option("#rival-solver", "bfs")
    app.press("Watch")
    expect(app.page.locator("#stage strong")).to_contain_text(["A*", "Breadth-first"])

    app.tab("Play")
    for key, code in (("ы", "KeyS"), ("δ", "KeyD"), ("z", "KeyW")):
        press(app, key, code)
    assert app.module("core/document.js", "m.doc.game.trail") == [0, 3, 4, 1]


def test_the_feature_that_the_docs_add_works_even_after_a_failed_download(new_app):
    guide = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    markup, script, row = re.findall(r"```(?:html|js)\n(.*?)```", guide, re.DOTALL)
    app = new_app()
    serve(app, "main.js", f'import {{ start }} from "./core/start.js"; start({{ {row} }});')
    serve(app, "goals/markup.html", markup)
    serve(app, "goals/index.js", script)
    app.page.goto(app.site)
    app.says("Solved")
    app.page.route("**/goals/markup.html", lambda route: route.abort(), times=1)
    app.press("Count goals")
    expect(app.alert).to_contain_text("could not be downloaded")
    app.press("Count goals")
    expect(app.alert).to_be_hidden()
    expect(app.page.locator("#about #goal-count")).to_have_text("1 goal")
