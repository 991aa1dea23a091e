"""Hard pictures are right after at most three steps: the corners, the legend and the ends."""

import math
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from mazesolver.api.pictures import scan
from mazesolver.solvers import solve
from picturekit import Sketch, legend_by, photographed, puzzle, read

CASES = Path(__file__).parent.parent / "cases" / "pictures"
MAZE = puzzle(7, 8, seed=13)


def scanned(name, **corrections):
    image = Image.open(CASES / name).convert("RGBA")
    return scan(*image.size, image.tobytes(), corrections)


def with_legend(name, roles, **corrections):
    return scanned(name, legend=legend_by(scanned(name), roles), **corrections)


def size_and_moves(reply):
    assert reply["status"] == "solved"
    return reply["maze"].rows, reply["maze"].cols, solve(reply["maze"]).moves


def test_a_notch_in_the_outer_wall_is_no_end():
    assert scanned("sprite-in-the-door.png")["status"] == "needs start"
    assert size_and_moves(scanned("sprite-in-the-door.png", start=(8, 248), goals=[(392, 24)])) == (
        17,
        25,
        62,
    )


@pytest.mark.parametrize("lines", ["wall", "floor"])
def test_coloured_blocks_under_grid_lines(lines):
    roles = {
        "purple": "wall",
        "white": "floor",
        "black": lines,
        "olive": "floor",
        "lime": "start",
        "red": "goal",
    }
    reply = with_legend("blocks-under-grid-lines.png", roles)
    assert size_and_moves(reply) == (9, 13, 34)
    assert [reply["maze"].position(end) for end in (reply["maze"].start, *reply["maze"].goals)] == [
        (0, 1),
        (7, 12),
    ]


def test_pencil_in_the_corridors():
    assert size_and_moves(with_legend("pencil-letters.jpg", {"#333": "wall", "#555": "floor"})) == (6, 6, 8)


@pytest.mark.parametrize("name", ["large-discs.jpg", "sparse-board.jpg"])
def test_discs_on_a_board_with_few_walls(name):
    reply = with_legend(name, {"#ddd": "floor", "#111": "wall", "#153": "start", "red": "goal"})
    assert reply["status"] == "solved"
    assert math.dist(reply["route"][:2], (77, 657)) < 5
    assert math.dist(reply["route"][-2:], (662, 67)) < 5


def test_lined_paper():
    maze = with_legend("lined-paper.png", {"white": "floor", "navy": "wall"})["maze"]
    assert (maze.rows, maze.cols, solve(maze).moves) == (9, 11, 38)


def test_a_route_keeps_within_an_outer_wall_that_fades():
    reply = scanned("faint-pen.jpg", start=(350, 350), goals=[(1230, 400)])
    xs, ys = reply["route"][::2], reply["route"][1::2]
    assert 190 < min(xs) < max(xs) < 1400
    assert 200 < min(ys) < 230 < 970 < max(ys) < 1015  # By the narrow gaps at the ends of three walls.
    assert len(reply["question"]["points"]) == 3


def test_the_legend_of_a_drawing_is_its_colours_without_their_blends():
    image = Sketch(MAZE, 30, smooth=True).walls(4, gaps=False).marks("#00ff00", "#ff0000").image
    assert read(image).legend() == {
        "#ffffff": "floor",
        "#000000": "wall",
        "#00ff00": "start",
        "#ff0000": "goal",
    }


def test_a_legend_holds_in_uneven_light():
    sketch = Sketch(MAZE, 30, 30).walls(4, "#c02020")
    ImageDraw.Draw(sketch.canvas).line((20, 20, 280, 250), "#203080", 5)
    photo = photographed(sketch.image, darkest=0.6, shadow=0.8, grain=0.04)
    reply = scan(*photo.size, photo.convert("RGBA").tobytes())
    legend = legend_by(reply, {"#baa": "floor", "#226": "floor", "#922": "wall"})
    assert read(photo, legend=legend).maze == MAZE


def test_a_legend_with_no_wall_is_refused_and_stays_on_screen():
    reply = with_legend("large-discs.jpg", {"white": "floor"})
    assert (reply["status"], len(reply["legend"])) == ("refused", 4)
    assert "one colour wall" in reply["headline"]


def test_a_colour_takes_its_role_from_the_maze_and_not_from_its_surroundings():
    page = Image.new("RGB", (400, 400), "black")
    page.paste(Sketch(puzzle(4, 4), 50, 15).walls(5).image, (80, 80))
    assert read(page).legend() == {"#000000": "wall", "#ffffff": "floor"}
