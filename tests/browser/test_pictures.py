import io
import json
import math
import random

from PIL import Image
from playwright.sync_api import expect

from mazekit import fewest_moves
from picturekit import Sketch, puzzle

MAZE = puzzle(7, 9, seed=4)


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


def test_a_drawing_is_solved_on_its_pixels_and_can_be_corrected(app):
    sketch = Sketch(MAZE, pitch=60, margin=50, bend=wavy).walls(5, gaps=False)

    def place(cell):
        bounds = app.module("document.js", "m.doc.picture.bounds")
        x, y = sketch.centre(cell)
        scale = bounds["width"] / sketch.size[0]
        return bounds["y"] + y * scale, bounds["x"] + x * scale

    app.open(encoded(sketch.canvas, "JPEG"), "photo.jpg")
    for cell, prompt in ((MAZE.start, "start"), (MAZE.goals[0], "goal")):
        app.says(f"Choose the {prompt}")
        app.click(*place(cell))
    app.says("Solved")
    with Image.open(app.save()) as saved:
        colours = {colour[:3] for _, colour in saved.getcolors(10**6)}
    assert tuple(bytes.fromhex(app.colour("path")[1:])) in colours

    app.page.reload()
    app.says("Solved: the route is drawn on the picture")
    app.tool("Wall")
    expect(app.page.locator("#show-walls")).to_be_checked()
    (row, _), maze = place(MAZE.index(3, 4)), app.maze()
    app.drag((row, maze.cols / 2), (row, 0.5), (row, maze.cols - 0.5))
    app.says("No solution")
    app.press("Undo")
    app.says("Solved")

    app.page.get_by_text("Correct the reading").click()
    app.page.fill("#threshold", "70")
    app.until("document.js", "m.doc.picture.threshold === 70")
    app.says("Solved")


def test_bad_pictures_get_a_message_and_the_maze_stays(app):
    before = app.maze()
    noise = Image.frombytes("L", (300, 300), random.Random(1).randbytes(90_000))
    Image.new("1", (8000, 8000)).save(huge := io.BytesIO(), "PNG")
    for data, message in [
        (encoded(noise, "PNG"), "maze"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "cannot decode"),
        (huge.getvalue(), "past the limit"),
    ]:
        app.page.set_input_files("#file", {"name": "x.png", "mimeType": "image/png", "buffer": data})
        expect(app.alert).to_contain_text(message)
    assert app.maze() == before
    app.drop({"noise.png": encoded(noise, "PNG")})
    app.press("Read it anyway")
    expect(app.page.locator("#name")).to_have_text("noise.png")


def test_the_corpus_of_grids_as_the_browser_decodes_it(app, corpus):
    for case in json.loads((corpus / "pictures/expected.json").read_text()):
        if case["class"] in ("pixel", "lineart", "scaled") and case["start"]:
            app.open((corpus / "pictures" / case["file"]).read_bytes(), case["file"])
            app.solved_in(case["shortest_moves"])
