import base64
import io
import json
import math
import random
import zlib

import pytest
from PIL import Image
from playwright.sync_api import expect

from mazekit import ROOT, fewest_moves
from mazesolver import Maze, solve, write
from mazesolver.reshape import blank
from picturekit import Sketch, barred, block_puzzle, puzzle, two_mazes

CASES, FROZEN = ROOT / "tests/cases", ROOT / "tests/frozen"
MAZE = puzzle(7, 9, seed=4)
NOISY = "rgba.map((value, at) => value ^ (at % 4 < 3 && at % 7 < 3))"  # As Brave does.
BLOCKS = block_puzzle(5, 6)


def encoded(image, format, **options):
    image.convert("RGB").save(buffer := io.BytesIO(), format, **options)
    return buffer.getvalue()


def wavy(x, y):
    return x + 0.45 * math.sin(y), y + 0.45 * math.sin(x)


def test_every_picture_type_becomes_an_editable_maze(app):
    requests = []
    app.page.context.on("request", lambda request: requests.append((request.method, request.url)))
    upright = Sketch(MAZE, pitch=24).walls().canvas
    exif = Image.Exif()
    exif[0x0112] = 6
    files = [encoded(upright, format) for format in ("PNG", "JPEG", "GIF", "BMP", "WEBP")]
    for data in [*files, encoded(upright.rotate(90, expand=True), "JPEG", exif=exif)]:
        app.open(data, "misnamed.txt")
        assert app.maze() == MAZE
        app.solved_in(fewest_moves(MAZE))
    assert any("/pictures/" in url for _, url in requests), "recognition is loaded on demand"
    assert {method for method, _ in requests} == {"GET"}
    app.click(1, 1.5)
    assert app.maze() != MAZE


def test_the_cases_open_with_no_click(app):
    for folder in (CASES / "pictures", CASES / "released"):
        for case in json.loads((folder / "expected.json").read_text()):
            if case["file"] in ("borderless.png", "sheet-on-table.jpg") or folder.name == "released":
                app.open((folder / case["file"]).read_bytes(), case["file"])
                app.solved_in(case["moves"])
                assert (app.maze().rows, app.maze().cols) == (case["rows"], case["cols"])


def test_a_drawing_is_solved_on_its_pixels_and_corrections_add_up(app):
    sketch = Sketch(MAZE, pitch=30, margin=30, bend=wavy).walls(3, gaps=False)
    app.open(encoded(sketch.canvas, "PNG"), "drawing.png")
    for cell, prompt in ((MAZE.start, "start"), (MAZE.goals[0], "goal")):
        app.says(f"Choose the {prompt}")
        app.click(*sketch.centre(cell)[::-1])
    app.says("Solved: the route is drawn on the picture")
    with Image.open(app.save()) as saved:
        assert saved.width / saved.height == pytest.approx(sketch.size[0] / sketch.size[1], 0.01)
        assert tuple(bytes.fromhex(app.colour("path")[1:])) in {c[:3] for _, c in saved.getcolors(10**6)}

    app.tool("Wall")
    app.correct(app.drag, (135, 10), (135, 320))
    app.says("No solution")
    app.page.get_by_text("Correct the reading").click()
    app.correct(app.page.fill, "#threshold", "60")
    app.says("No solution")
    app.press("Undo")
    expect(app.page.locator("#threshold")).to_have_value("50")
    app.press("Undo")
    app.says("Solved")
    app.tab("Play")
    app.says("no grid to walk on")
    app.tab("Solve")
    app.until("core/storage/store.js", "m.unwritten.size === 0")  # Sooner, the page would ask to stay.
    app.page.reload()
    app.says("Solved: the route is drawn on the picture")


def test_corners_move_by_mouse_and_keys_and_edits_outlive_them(app):
    corners = [(60, 30), (60, 246), (228, 246), (228, 30)]  # Those of MAZE.
    app.open(encoded(two_mazes(MAZE), "PNG"), "page.png")
    assert app.maze().rows == 12
    app.press("Picture")
    found = app.corners()
    for index in (0, 3, 1, 2):  # With no pause, so that each overtakes the reading before it.
        app.drag(found[index], corners[index])
    app.until("core/document.js", f"m.doc.maze.rows === {MAZE.rows} && m.doc.maze.cols === {MAZE.cols}")
    assert app.maze() == MAZE

    app.press("Picture")
    app.click(1, 1.5)
    app.click(2.5, 3)
    app.drag([at + 0.5 for at in MAZE.position(MAZE.start)], (3.5, 4.5))
    edited = app.maze()
    assert edited.cells != MAZE.cells and edited.start != MAZE.start
    app.press("Picture")
    app.page.get_by_role("button", name="Top left corner").focus()
    before = app.corners()[0]
    app.page.keyboard.press("Shift+ArrowDown")
    app.page.keyboard.press("Control+z")  # It takes back the move that is on its way, and no edit.
    app.correct(app.page.keyboard.press, "ArrowRight")
    assert app.module("core/document.js", "m.doc.picture.corrections.corners[0][0]") > before[1]
    assert app.maze() == edited
    app.tab("Play")
    app.says("Find the way")


def test_a_finger_gets_a_magnifier_and_a_pinch_corrects_nothing(new_app):
    app = new_app(viewport={"width": 390, "height": 780}, has_touch=True, is_mobile=True).visit()
    app.open(encoded(two_mazes(MAZE), "PNG"), "page.png")
    app.press("Picture")
    app.until("features/photo/scanning.js", "Boolean(m.shownImage().value)")
    (x, y), above = app.point(*app.corners()[3]), (app.corners()[3][0] - 160, app.corners()[3][1])
    touch = app.page.context.new_cdp_session(app.page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    assert app.colour_at(*above) == app.colour("fault"), "the middle of the magnifier"
    touch.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    app.touch([(x, y)], [(x + 20, y)], [(x + 20, y), (x + 60, y)], [(x + 20, y), (x + 70, y)])
    assert app.module("features/photo/scanning.js", "m.pending()") is None
    x, y = app.point(*app.corners()[3])
    app.correct(app.touch, [(x, y)], [(x - 20, y + 5)])
    assert list(app.module("core/document.js", "m.doc.picture.corrections")) == ["corners"]


def test_an_answer_that_hangs_on_faint_ink_is_a_question(app):
    faint, (col, row) = barred(MAZE, "#d8d8d8")
    app.drop({"a.png": encoded(faint, "PNG"), "b.png": encoded(barred(MAZE, "black")[0], "PNG")})
    app.says("Unsure")
    expect(app.page.locator("#batch-totals")).to_have_text("2 files: 1 to settle, 1 without a solution")
    radius = app.module("core/document.js", "m.doc.picture.question.radius")
    assert app.colour_at(row, col + radius) == app.colour("overlay")
    app.press("Wall")
    app.says("No solution")
    app.press("Undo")
    app.says("Unsure")
    expect(app.page.locator("#batch-list")).to_contain_text("Unsure")
    app.press("Floor")
    app.solved_in(fewest_moves(MAZE))
    assert app.maze() == MAZE
    expect(app.page.locator("#batch-totals")).to_contain_text("1 solved")


def test_the_legend_settles_a_photograph_whose_route_is_saved_as_a_png(app):
    app.page.set_input_files("#file", CASES / "pictures/pencil-letters.jpg")
    app.says("Choose the start")
    rows = app.page.locator("#colour-list li")
    colours = [swatch.get_attribute("title") for swatch in rows.locator(".swatch").all()]
    for colour in colours:
        app.press(f"{colour} is {'wall' if colour == min(colours) else 'floor'}")
    app.solved_in(8)
    expect(app.page.get_by_role("button", name=f"{min(colours)} is wall")).to_have_attribute(
        "aria-pressed", "true"
    )
    with Image.open(app.save("photo-png")) as saved:
        assert (saved.format, saved.size) == ("PNG", (1200, 900))


def test_noise_of_one_from_a_canvas_changes_nothing(new_app):
    app = new_app()
    app.page.context.route(  # Pixels are read in the worker, which no script of the page's reaches.
        "**/core/pixels.js",
        lambda route: route.fulfill(
            content_type="text/javascript",
            body=(ROOT / "static/js/core/pixels.js").read_text().replace("return rgba;", f"return {NOISY};"),
        ),
    )
    app.visit().open((CASES / "pictures/unsized.svg").read_bytes(), "unsized.svg")
    assert (app.maze().rows, app.maze().cols) == (6, 14)
    app.solved_in(51)


def test_a_refused_picture_stays_on_screen_and_an_unreadable_one_gets_a_message(app):
    before = app.maze()
    Image.new("1", (8000, 8000)).save(huge := io.BytesIO(), "PNG")
    for data, message in [
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "cannot decode"),
        (huge.getvalue(), "past the limit"),
    ]:
        app.page.set_input_files("#file", {"name": "x.png", "mimeType": "image/png", "buffer": data})
        expect(app.alert).to_contain_text(message)
    app.press("Back to Welcome")
    assert app.maze() == before
    noise = Image.frombytes("L", (200, 100), random.Random(1).randbytes(20_000)).convert("RGB")
    noise.paste("red", (0, 0, 8, 8))
    exif = Image.Exif()
    exif[0x0112] = 6
    app.open(encoded(noise, "JPEG", exif=exif, quality=100, subsampling=0), "noise.jpg")
    app.says("Not read")
    app.until("features/photo/scanning.js", "Boolean(m.shownImage().value)")
    assert app.camera()["bounds"] == {"x": 0, "y": 0, "width": 100, "height": 200}
    assert app.colour_at(3, 97) == "#fe0000"
    app.correct(app.drag, app.corners()[2], (150, 70))
    app.says("Choose the start")
    app.press("Undo")
    app.press("Undo")
    assert app.maze() == before


def svg_of(size, pitch, paper):
    blocks = "".join(
        f'<rect x="{pitch * (col + 1)}" y="{pitch * (row + 1)}" width="{pitch}" height="{pitch}"/>'
        for row, col in map(BLOCKS.position, range(BLOCKS.size))
        if BLOCKS.cells[BLOCKS.index(row, col)]
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} shape-rendering="crispEdges">{paper}{blocks}</svg>'
    )


def test_an_svg_with_no_size_of_its_own_is_not_cropped(app):
    paper = '<rect width="100%" height="100%" fill="#ffe"/>'
    for svg in (
        svg_of('width="100%" height="100%"', 40, paper),
        svg_of('width="100%"', 300, ""),
        svg_of("", 6, ""),
    ):
        app.open(svg, "drawing.svg")
        assert app.maze() == BLOCKS


def sparse_maze(rng):
    rows, cols, style = rng.randint(2, 25), rng.randint(2, 25), rng.choice(["walls", "blocks"])
    cells, ends = bytearray(blank(rows, cols, style).cells), rng.sample(range(rows * cols), 2)
    for cell in rng.choices(range(rows * cols), k=rng.choice([0, 1, 3, 10, 40])):
        cells[cell] |= rng.choice([1, 2]) if style == "walls" else cell not in ends
    return Maze(rows, cols, style, bytes(cells), ends[0], (ends[1],))


def test_sparse_mazes_come_back_from_the_pictures_that_the_page_saves(app, count=3):
    for maze in map(sparse_maze, map(random.Random, range(count))):
        app.open(write(maze, "json"))
        for format in ("png", "svg"):
            app.open(app.save(format).read_bytes(), f"back.{format}")
            assert app.maze() == maze


def test_pictures_that_version_1_saved_open_whole(new_app):
    def inflated(record):
        return list(zlib.decompress(base64.b64decode(record["deflated"]))) if "deflated" in record else record

    saved = json.loads((FROZEN / "autosave-v1-pictures.json").read_text(), object_hook=inflated)
    app = new_app()
    app.page.goto(app.site + "mazes/maze1.txt")
    app.page.evaluate(
        """(saved) => new Promise((resolve) => {
          for (const { maze, picture } of saved.mazes) {
            maze.cells = Uint8Array.from(maze.cells);
            picture.terrain &&= Uint8Array.from(picture.terrain);
            picture.file = new Blob([Uint8Array.fromBase64(picture.file.blob)]);
          }
          const request = indexedDB.open("mazesolver", 1);
          request.onupgradeneeded = () => {
            for (const name of ["entries", "mazes"]) {
              const store = request.result.createObjectStore(name, { keyPath: "id" });
              for (const record of saved[name]) store.put(record);
            }
          };
          request.onsuccess = () => resolve(request.result.close());
        })""",
        saved,
    )
    stored = {record["name"]: record["maze"] for record in saved["mazes"]}
    app.page.goto(app.site)
    app.says("No solution")  # A painted line bars the way.
    maze, old = app.maze(), stored["drawing.png"]
    assert (maze.start, list(maze.goals)) == (old["start"], old["goals"])
    assert sum(a != b for a, b in zip(maze.cells, old["cells"], strict=True)) < maze.size / 500

    app.press("Mazes")
    app.correct(app.page.locator("#saved-list").get_by_text("grid.png").click)
    assert list(app.maze().cells) == stored["grid.png"]["cells"]
    app.press("Picture")
    app.correct(app.drag, app.corners()[2], [at + 3 for at in app.corners()[2]])
    assert list(app.maze().cells) == stored["grid.png"]["cells"]


def test_a_picture_saved_with_its_corrections_opens_whole(app):
    app.drop({"saved-mazes.json": (FROZEN / "saved-mazes-v1-picture-v2.json").read_bytes()})
    app.page.locator("#saved-list").get_by_text("faint.png").click()
    app.says("No solution")
    app.press("Picture")
    app.correct(app.drag, app.corners()[2], [at + 5 for at in app.corners()[2]])
    app.says("No solution")


def test_a_stored_legend_and_a_question_as_an_earlier_release_stored_it_open_whole(app):
    app.drop({"saved-mazes.json": (FROZEN / "saved-mazes-v2-picture-legend.json").read_bytes()})
    app.page.locator("#saved-list").get_by_text("legend.png").click()
    app.solved_in(fewest_moves(MAZE))
    app.press("Picture")
    app.correct(app.drag, app.corners()[2], [at + 3 for at in app.corners()[2]])
    app.solved_in(fewest_moves(MAZE))

    saved = json.loads((FROZEN / "saved-mazes-v1-picture-v2.json").read_text())
    picture = saved["mazes"][0]["picture"]
    choice = {"label": "Floor", "corrections": {"strokes": [{"wall": False, "points": [[150.5, 195.5]]}]}}
    question = {"text": "Is it wall?", "point": [150.5, 195.5], "radius": 15, "choices": [choice]}
    picture |= {"status": "unsure", "question": question, "corrections": {}}
    app.drop({"saved-mazes.json": json.dumps(saved)})
    app.page.locator("#saved-list").get_by_text("faint.png").click()
    app.says("Is it wall?")
    app.press("Floor")
    app.says("Solved")


def test_the_corpus_of_grids_as_the_browser_decodes_it(app, corpus):
    asked = []
    for case in json.loads((corpus / "pictures/expected.json").read_text()):
        if case["class"] in ("pixel", "lineart", "scaled") and case["start"]:
            app.open((corpus / "pictures" / case["file"]).read_bytes(), case["file"])
            if app.module("features/photo/showing.js", "m.isInDoubt()"):
                asked.append(case["file"])
                assert solve(app.maze()).moves == case["shortest_moves"]
            else:
                app.solved_in(case["shortest_moves"])
    assert sorted(asked) == ["scaled/so_close.png", "scaled/three_marks.png"]
