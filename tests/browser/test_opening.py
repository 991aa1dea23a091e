import json
import re

import pytest
from playwright.sync_api import expect

from mazekit import ROOT, fewest_moves
from mazesolver import read
from mazesolver.reshape import blank
from pagekit import sample


def test_every_sample_dropped_anywhere_gets_the_oracles_answer(app):
    files = sorted((ROOT / "mazes").iterdir())
    for path, target in zip(files, ["canvas", "header", "aside", "body"] * 3, strict=False):
        app.drop({path.name: path.read_bytes()}, on=target)
        expect(app.page.locator("#name")).to_have_text(path.name)
        maze = read(path.read_bytes())
        app.says("cost 23") if maze.ground else app.solved_in(fewest_moves(maze))
    app.press("Mazes")
    expect(app.page.locator("#library-dialog")).to_be_visible()
    listed = app.page.locator("#example-list button").evaluate_all("(all) => all.map((b) => b.value)")
    assert sorted([*listed, "photo.jpg", "swamp.json"]) == [path.name for path in files]


def test_the_corpus_in_pyodide(app, corpus):
    for entry in json.loads((corpus / "text/expected.json").read_text()):
        if entry["required"] and entry["status"] == "ok" and entry["solvable"] is not None:
            app.open((corpus / "text" / entry["file"]).read_bytes())
            if entry["dialect"] == "7-colfirst" and "moves_if_other_order" in entry:
                app.solved_in(entry["moves_if_other_order"])
                app.page.locator("#alternatives button").click()
            if entry["file"] in ("blocks/csv-1wall-2.csv", "blocks/csv-1wall-3.csv"):
                app.press("The wall is '1'")
            if entry["file"] == "blocks/01-packed-trailer-1.txt":
                app.press("They count from 0")
            app.solved_in(entry["shortest_moves"])


@pytest.mark.parametrize(("ratio", "scheme"), [(1, "light"), (1.25, "dark"), (2, "light")])
def test_the_canvas_shows_walls_ends_and_path(new_app, ratio, scheme):
    app = new_app(device_scale_factor=ratio, color_scheme=scheme).visit()
    app.open(sample("maze1.txt"))
    app.solved_in(4)
    places = {
        "wall": (1, 1.5),
        "path": (1, 0.5),
        "floor": (1.5, 2.5),
        "start": (1.5, 1.78),
        "goal": (0.5, 2.78),
    }
    for name, place in places.items():
        assert app.colour_at(*place) == app.colour(name), name
    across_a_wall = {app.colour_at(0.9 + step / 200, 2.25) for step in range(40)}
    assert across_a_wall == {app.colour("wall"), app.colour("floor")}


def test_open_paste_and_examples(app):
    app.page.set_input_files("input[type=file]", ROOT / "mazes/maze2.txt")
    app.solved_in(5)
    app.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    app.page.evaluate("(text) => navigator.clipboard.writeText(text)", sample("maze1.txt").decode())
    app.page.keyboard.press("Control+v")
    app.solved_in(4)
    app.press("Mazes")
    app.page.get_by_role("button", name="Unsolvable blocks").click()
    app.solved_in(None)


def test_course_solver_order_tried_cells_and_printout(app):
    app.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    app.open("7 5\n1 1\n3 5\n*******\n*   * *\n* *   *\n* *** *\n*******\n")
    app.page.select_option("#solver", "recursive")
    expect(app.page.locator("#order")).to_have_value("URLD")
    app.page.select_option("#order", "DURL")
    app.more("#show-tried")
    app.says("9 cells visited")
    assert app.colour_at(3.5, 1.5) == app.colour("rejected")
    app.press("Printout")
    app.press("Copy")
    expect(app.page.locator("#copy")).to_have_text("Copied")
    assert (
        app.page.evaluate("navigator.clipboard.readText()") == "*******\n*S@@* *\n*?*@@@*\n*?***E*\n*******\n"
    )


def test_a_corridor_of_a_million_cells_in_pyodide(app):
    app.open(blank(1, 1_000_000, "blocks"))
    for solver in ("shortest", "stack", "recursive"):
        app.page.select_option("#solver", solver)
        app.solved_in(999_999)
    app.open(sample("maze1.txt"))
    app.solved_in(4)


def test_bad_input_keeps_the_maze_and_can_be_mended(app):
    name = "<img src=x onerror=alert(1)>.txt"
    for data, message in [
        (b"", "empty"),
        (bytes(range(256)) * 3, "binary"),
        ("9000 9000\n0 0\n1 1\n__7\n", "limit"),
    ]:
        app.drop({name: data})
        expect(app.alert).to_contain_text(re.compile(f"{re.escape(name)}.*{message}"))
    app.drop({name: "2 3\n1 1\n0 2\n__7\n*<7\n"})
    expect(app.alert).to_contain_text("Line 5, column 2")
    expect(app.page.locator(".marked-symbol")).to_have_text("<")
    assert app.module("core/document.js", "m.previous().name") == "Welcome"
    app.type_in("#text", sample("maze1.txt").decode())
    app.press("Read this text")
    app.solved_in(4)
    expect(app.page.locator("#name")).to_have_text(name)
    expect(app.alert).to_be_hidden()


def test_an_oversized_file_and_a_dragged_link_are_refused(app, tmp_path):
    with open(tmp_path / "huge.txt", "wb") as file:
        file.truncate(128_000_001)
    app.page.set_input_files("input[type=file]", tmp_path / "huge.txt")
    expect(app.alert).to_contain_text("128 MB")
    app.page.evaluate("""() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.setData("text/uri-list", location.href);
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }""")
    expect(app.alert).to_contain_text("no file in it")


def test_the_other_reading_is_one_click_away(app):
    app.open("2 2\n0 0\n0 1\n_7\n77\n")
    app.solved_in(1)
    expect(app.page.locator("#summary")).to_have_text("Wall codes, row first, 2 by 2")
    app.page.locator("#alternatives button").click()
    app.solved_in(None)
    expect(app.page.locator("#summary")).to_contain_text("column first")


def test_a_maze_without_ends_asks_for_them(app):
    app.open("+--+--+--+\n|        |\n+--+--+  +\n|        |\n+--+--+--+\n")
    app.says("Choose the start")
    app.click(0.5, 0.5)
    app.says("Choose the goal")
    app.click(1.5, 0.5)
    app.solved_in(5)
    expect(app.page.get_by_role("radio", name="Wall")).to_be_checked()


def test_several_files_give_a_list(app):
    app.drop({"b.txt": sample("unsolvable.txt"), "a.txt": sample("maze1.txt"), "c.txt": ""})
    rows = app.page.locator("#batch-list button")
    expect(rows).to_contain_text(["Solved: 4 moves", "No solution", "empty"])
    app.solved_in(4)
    rows.nth(1).click()
    app.solved_in(None)
