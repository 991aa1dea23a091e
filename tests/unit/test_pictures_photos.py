"""Photographs become mazes, what cannot be known is asked, and the user's corrections add up."""

import json
import math
import re
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageOps

from mazesolver import bridge
from mazesolver.api.pictures import scan
from mazesolver.cli import main
from mazesolver.maze import BOTTOM_WALL, RIGHT_WALL, Maze
from mazesolver.pictures.raster.projection import Projection
from mazesolver.solvers import solve
from picturekit import (
    Sketch,
    barred,
    block_puzzle,
    legend_by,
    puzzle,
    read,
    synthetic_photo,
    turned,
    two_mazes,
)

CASES = Path(__file__).parent.parent / "cases" / "pictures"
MAZE = puzzle(7, 8, seed=13)
WAY = list(solve(MAZE).cells)


def scanned(image, corrections=None, size=None):
    return scan(image.width, image.height, image.convert("RGBA").tobytes(), corrections, size)


def answered(image, reply, label):
    choice = next(choice for choice in reply["question"]["choices"] if choice["label"] == label)
    return scanned(image, json.loads(json.dumps(choice["corrections"])))


@pytest.mark.parametrize(
    "case", json.loads((CASES / "expected.json").read_text()), ids=lambda case: case["file"]
)
def test_cases_need_no_click(case):
    reply = scanned(Image.open(CASES / case["file"]))
    maze = reply["maze"]
    assert (reply["status"], reply["question"]) == ("solved", None)
    if "moves" in case:
        assert (maze.rows, maze.cols, solve(maze).moves) == (case["rows"], case["cols"], case["moves"])


@pytest.mark.parametrize("seed", [3, 45, 71, 86, 5019, 5054, 5174, 7123])
def test_a_photograph_gives_its_maze_and_its_corners(seed):
    photo, maze, corners = synthetic_photo(seed)
    reply = scanned(photo)
    assert reply["maze"] == maze
    assert max(map(math.dist, reply["corners"], corners)) < 4  # A quarter of the smallest cell.
    assert Projection(reply["homography"])(maze.cols, 0) == pytest.approx(reply["corners"][1])
    assert Projection(reply["inverse"])(*reply["route"][:2]) == pytest.approx(
        (maze.start + 0.5, 0.5), abs=0.01
    )


def test_a_picture_that_was_corrected_reads_as_before_and_another_of_its_size_as_itself():
    """The stages of the last readings are remembered."""
    other = puzzle(7, 8, seed=14)
    image, other_image = (Sketch(maze, 20).walls().image for maze in (MAZE, other))
    first = scanned(image)
    stroke = {"wall": False, "points": [(30, 15), (30, 145)]}
    assert scanned(image, {"strokes": [stroke]})["maze"].cells != MAZE.cells
    assert scanned(image, {"start": (80, 80)})["maze"].start == MAZE.index(3, 3)
    assert scanned(other_image)["maze"] == other
    assert scanned(image) == first


def test_rough_corners_in_any_order_choose_among_two_mazes():
    reply = scanned(two_mazes(MAZE), {"corners": [(228, 222), (25, 55), (34, 234), (217, 64)]})
    assert (reply["maze"], reply["status"]) == (MAZE, "solved")


def test_corners_show_where_a_maze_with_no_border_ends():
    maze = Maze(4, 5, "blocks", bytes([0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0]), 0, (19,))
    image = Sketch(maze, 20, 33).blocks().marks().image
    assert scanned(image)["status"] != "solved"
    reply = scanned(image, {"corners": [(33, 33), (133, 33), (133, 113), (33, 113)]})
    assert (reply["maze"], reply["status"]) == (maze, "solved")


@pytest.mark.parametrize(
    "corners",
    [
        [(9, 9)] * 4,
        [(0, 0), (50, 50), (99, 99), (150, 150)],
        [(0, 0), (200, 0), (90, 20), (99, 200)],
        [(0, 0), (1e9, 0), (99, 99), (0, 99)],
        [(1, 1)],
    ],
)
def test_impossible_corners_are_refused_and_stay_on_screen(corners):
    reply = scanned(two_mazes(MAZE), {"corners": corners})
    assert (reply["status"], reply["maze"], reply["corners"]) == ("refused", None, corners)
    assert "corner" in reply["headline"]


def test_points_are_those_of_the_full_picture_when_a_smaller_one_is_sent():
    sketch = Sketch(MAZE, 60, 30).walls(6)
    small, size = sketch.image.reduce(3), sketch.image.size
    reply = scanned(small, {"start": sketch.centre(9)}, size)
    assert (reply["maze"].start, reply["wants_full_size"]) == (9, False)
    assert reply["start"] == pytest.approx(sketch.centre(9), abs=2)
    assert scanned(sketch.image.reduce(10), None, size)["wants_full_size"]


@pytest.mark.parametrize(("colour", "find_grid"), [("#d8d8d8", True), ("#b8b8b8", False), ("#909090", False)])
def test_an_answer_that_hangs_on_faint_ink_is_a_question_which_one_click_settles(colour, find_grid):
    image, place = barred(MAZE, colour)
    reply = scanned(image, {"find_grid": find_grid})
    assert reply["status"] == "unsure"
    assert "Solved" not in reply["headline"]
    assert math.dist(reply["question"]["points"][0], place) < 15
    assert [answered(image, reply, label)["status"] for label in ("Wall", "Floor")] == [
        "no solution",
        "solved",
    ]


def test_an_answer_about_the_walls_holds_only_for_those_walls():
    image, _ = barred(MAZE, "black", turned(MAZE, 10), gaps=True)
    reply = scanned(image, {"find_grid": False})
    assert (reply["status"], reply["question"]["kind"], len(reply["route"])) == ("unsure", "walls", 0)
    said = reply["question"]["choices"][0]["corrections"]
    assert [scanned(image, said | more)["status"] for more in ({}, {"threshold": 55})] == [
        "no solution",
        "unsure",
    ]


@pytest.mark.parametrize(("colour", "find_grid"), [("#d8d8d8", True), ("#b8b8b8", False)])
def test_doubtful_places_are_shown_at_once_and_settled_together_or_one_by_one(colour, find_grid):
    sketch, places = Sketch(MAZE, 30, 30).walls(3, gaps=False).marks(), []
    dead_end = next((a, a + 1) for a in range(9, 40) if not MAZE.cells[a] & RIGHT_WALL and a not in WAY)
    for first, second in (sorted(WAY[3:5]), sorted(WAY[-6:-4]), dead_end):
        (y, x), (right, down) = MAZE.position(second), (0, 1) if second == first + 1 else (1, 0)
        sketch.line((x + 0.1 * right, y + 0.1 * down), (x + 0.9 * right, y + 0.9 * down), 2, colour)
        places.append(sketch.point(x + right / 2, y + down / 2))
    reply = scanned(sketch.image, {"find_grid": find_grid})
    rings = reply["question"]["points"]
    assert len(rings) == 3
    assert all(min(math.dist(place, ring) for ring in rings) < 10 for place in places)
    together = [answered(sketch.image, reply, f"All are {role}") for role in ("wall", "floor")]
    assert [(each["status"], each["question"]) for each in together] == [
        ("no solution", None),
        ("solved", None),
    ]
    dabs = [{"wall": False, "points": [place]} for place in places[:2]]
    assert (
        len(scanned(sketch.image, {"find_grid": find_grid, "strokes": dabs[:1]})["question"]["points"]) == 2
    )
    assert scanned(sketch.image, {"find_grid": find_grid, "strokes": dabs})["status"] == "solved"


@pytest.mark.parametrize("find_grid", [True, False])
def test_corrections_outlive_a_new_threshold_and_another_way_of_reading(find_grid):
    image, place = barred(MAZE, "black")
    ends = {"start": (75, 75), "goals": [(285, 255)], "find_grid": find_grid}
    strokes = [{"wall": False, "points": [place], "radius": 9}]
    assert not scanned(image, {"find_grid": find_grid})["route"]
    for threshold in (40, 60):
        assert (
            scanned(image, {"strokes": strokes, "threshold": threshold, "find_grid": find_grid})["status"]
            == "solved"
        )
        reply = scanned(image, ends | {"strokes": strokes, "threshold": threshold})
        assert [*reply["start"], *reply["goals"][0]] == pytest.approx([75, 75, 285, 255], abs=1)


def test_a_stroke_along_a_line_of_a_grid_draws_its_walls_and_no_others():
    sketch = Sketch(MAZE, 20).walls()
    stroke = {"wall": True, "points": [sketch.point(0, 3.1), sketch.point(8, 2.9)], "radius": 2}
    cells = bytes(walls | BOTTOM_WALL * (cell // 8 == 2) for cell, walls in enumerate(MAZE.cells))
    assert scanned(sketch.image, {"strokes": [stroke]})["maze"].cells == cells


@pytest.mark.parametrize("is_negative", [False, True])
def test_a_click_tells_which_shade_is_floor(is_negative):
    """Wall and floor are alike, and the picture is cropped so that no margin tells."""
    maze = block_puzzle(9, 9)
    sketch = Sketch(maze, 14, 0, bend=None).blocks()
    image = sketch.image.convert("RGB").rotate(20, Image.Resampling.BICUBIC).crop((45, 45, 221, 221))
    image = ImageOps.invert(image) if is_negative else image
    floor, wall = (
        next(
            (x, 88)
            for x in range(60, 170)
            if {image.getpixel((x + by, 88))[0] for by in (-3, 0, 3)} == {shade}
        )
        for shade in ((0, 255) if is_negative else (255, 0))
    )
    assert "Either shade could be the floor." in scanned(image)["notes"]
    for click in ({"floors": [floor]}, {"walls": [wall]}):
        assert scanned(image, click)["invert"] == is_negative


@pytest.mark.parametrize(("ink", "ruling"), [("black", "#bbb"), ("#203090", "#b8cce0"), ("#333", "#a8c8f0")])
def test_the_legend_makes_ruling_floor(ink, ruling):
    sketch = Sketch(MAZE, 40, 90, bend=turned(MAZE, 8, 0.1))
    for y in range(7, sketch.canvas.height, 23):
        sketch.pen.line((0, y, sketch.canvas.width, y), ruling)
    image = sketch.walls(3, ink).image
    legend = legend_by(scanned(image), {"white": "floor", ruling: "floor", ink: "wall"})
    reply = scanned(image, {"find_grid": False, "legend": legend})
    assert (reply["status"], reply["notes"]) == ("solved", ())


def test_one_gap_leads_to_the_room_in_the_middle_of_a_grid():
    maze = puzzle(9, 9)
    sketch = Sketch(maze, 20).walls(gaps=False).line((2.1, 0), (2.9, 0), 2, "white")
    assert not read(sketch.image).maze.has_ends
    ImageDraw.Draw(sketch.canvas).rectangle([sketch.point(3.06, 3.06), sketch.point(5.93, 5.93)], "white")
    found = read(sketch.image).maze
    assert (found.start, found.goals) == (2, (40,))


def test_the_reply_crosses_the_bridge():
    class Pixels(bytes):
        to_bytes = bytes.__bytes__

    image, _ = barred(MAZE, "#d8d8d8")
    request = {
        "width": image.width,
        "height": image.height,
        "rgba": {"$buffer": 0},
        "corrections": {"goals": []},
    }
    reply, _ = bridge.call("pictures.scan", json.dumps(request), [Pixels(image.tobytes())])
    assert [choice["label"] for choice in json.loads(reply)["value"]["question"]["choices"]] == [
        "Wall",
        "Floor",
    ]


@pytest.fixture
def command(tmp_path, capsys):
    def run(image, *options, kind="PNG"):
        image.save(tmp_path / "picture", kind)
        return main([str(tmp_path / "picture"), *options]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("TIFF", "RGB"),
        ("TIFF", "CMYK"),
        ("TIFF", "F"),
        ("PPM", "RGB"),
        ("PPM", "L"),
        ("PPM", "1"),
        ("TGA", "RGB"),
        ("PCX", "RGB"),
        ("SGI", "RGB"),
        ("XBM", "1"),
    ],
)
def test_the_command_line_opens_what_pillow_opens(command, kind, mode):
    status, out, _ = command(Sketch(MAZE).walls().image.convert("RGB").convert(mode), "--json", kind=kind)
    assert (status, json.loads(out)["moves"]) == (0, len(WAY) - 1)


def test_the_command_line_takes_corners_row_first(command):
    status, out, _ = command(two_mazes(MAZE), "--json", "--corners", "60,30 60,222 228,222 228,30")
    assert (status, json.loads(out)["moves"]) == (0, len(WAY) - 1)


def test_the_command_line_asks_and_takes_the_answer(command):
    image, _ = barred(MAZE, "#d8d8d8")
    status, out, err = command(image)
    assert (status, "Solved" in out, "No solution" in out) == (2, False, False)
    place = err.split("--paint ")[1].split()[0]
    assert [command(image, option, place)[0] for option in ("--paint", "--erase")] == [1, 0]


def test_the_command_line_settles_faint_ink_together(command):
    image, _ = barred(MAZE, "#d8d8d8")
    assert [command(image, "--faint", role)[0] for role in ("wall", "floor")] == [1, 0]


def test_the_command_line_asks_about_the_walls_until_they_are_accepted(command):
    image, _ = barred(MAZE, "black", turned(MAZE, 10, 0.3), gaps=True)
    status, _, err = command(image)
    assert (status, "Do the walls as read match" in err) == (2, True)
    assert command(image, "--accept")[0] == 1


def test_the_command_line_prints_a_legend_that_can_be_edited(command):
    image = Image.open(CASES / "large-discs.jpg").reduce(2)
    paper, wall, red, green = re.findall("#[0-9a-f]{6}", command(image)[2].split("--legend")[1])
    for legend in (f"{paper}=floor,{wall}=wall,{green}=start,{red}=goal", f"{green}=start,{red}=goal"):
        status, out, _ = command(image, "--json", "--legend", legend)
        assert status == 0
        assert math.dist(json.loads(out)["start"], (328, 38)) < 5


def test_the_command_line_names_heic(tmp_path, capsys):
    (tmp_path / "photo").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(200))
    assert main([str(tmp_path / "photo")]) == 2
    assert "HEIC picture, which Pillow cannot decode. Convert it to JPEG" in capsys.readouterr().err
