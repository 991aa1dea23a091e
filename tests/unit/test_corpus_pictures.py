"""Other people's pictures give the answers that come with them."""

import json
import math

import pytest
from PIL import Image

from mazesolver.api.pictures import scan
from mazesolver.pictures import question_about, read_picture, route
from mazesolver.pictures.files import open_picture
from mazesolver.solvers import solve
from picturekit import legend_by, traced

GRIDS = ("pixel", "lineart", "scaled")


def cases(corpus, wanted):
    """Each picture's answers and its reading. SVG needs a browser."""
    for case in json.loads((corpus / "pictures/expected.json").read_text()):
        if wanted(case["class"]) and not case["file"].endswith(".svg"):
            yield case, read_picture(*open_picture((corpus / "pictures" / case["file"]).read_bytes()))


def outcome(reading, maze):
    """The route as points of the picture, and every warning."""
    if reading.terrain is None:
        return list(map(reading.point_of, solve(maze).cells)), reading.notes
    points, notes = traced(reading, maze)
    return points, reading.notes + notes


def is_expected(case, reading, points):
    if not points or not case["solvable"]:
        return bool(points) == case["solvable"]
    if case["shortest_moves"] is not None:
        return len(points) - 1 in [case["shortest_moves"], *case.get("also_accept_moves", [])]
    # The answers hug the walls, where a route keeps to the middle: allow for half a wide corridor.
    slack = max(case["width"], case["height"]) / 14
    if reading.terrain is None:  # A route through a grid has a point only in the middle of each cell.
        slack = max(slack, reading.cell_size)
    places = [case["start"], case["goal"], *case.get("route_waypoints", [])]
    if "approx_route_px" in case:
        length = sum(map(math.dist, points, points[1:]))
        if not 0.8 < length / case["approx_route_px"] < 1.45:
            return False
    return all(min(math.dist(place, point) for point in points) < slack for place in places)


@pytest.mark.parametrize("kind", GRIDS)
def test_grids_give_their_moves_with_no_click(corpus, kind):
    wrong = []
    for case, reading in cases(corpus, kind.__eq__):
        maze = reading.maze
        is_right = case["rows"] is None or (maze.rows, maze.cols) == (case["rows"], case["cols"])
        if maze.has_ends:
            is_right &= is_expected(case, reading, outcome(reading, maze)[0])
        if not is_right or maze.has_ends != bool(case["start"]):
            wrong.append((case["file"], reading.summary))
    assert wrong == []


# Whether it needs its two ends clicked, and what the page then says. Each route must be the right one,
# unless it is listed in ONLY_ASKS.
OTHERS = {
    "freeform/spirals.png": (False, "unsure"),
    "freeform/mouse_drawn.png": (False, "unsure"),
    "freeform/circle_dots.png": (False, "unsure"),
    "freeform/hexagon.jpg": (False, "solved"),
    "photo/hand_drawn_12mp.jpg": (True, "unsure"),
    "photo/biro_red_corners.jpg": (False, "unsure"),
    "photo/print_angled.jpg": (False, "solved"),
    "photo/picam_circle.jpg": (True, "solved"),
    "photo/white_walls.jpg": (False, "solved"),
}
ONLY_ASKS = {"freeform/mouse_drawn.png", "photo/hand_drawn_12mp.jpg"}


@pytest.mark.parametrize("name", OTHERS)
def test_other_pictures_give_their_route_with_two_clicks_at_most(corpus, name):
    case = next(
        case for case in json.loads((corpus / "pictures/expected.json").read_text()) if case["file"] == name
    )
    picture, (needs_clicks, status) = open_picture((corpus / "pictures" / name).read_bytes()), OTHERS[name]
    ends = {"start": case["start"], "goals": [case["goal"]]} if needs_clicks else {}
    reading = read_picture(*picture, **ends)
    found = route(reading.maze, reading.terrain) if reading.terrain else None
    question = question_about(reading, found)
    assert bool(question and question.matters) == (status == "unsure")
    points = list(map(reading.point_of, (found or solve(reading.maze)).cells))
    assert name in ONLY_ASKS or is_expected(case, reading, points)


def test_a_disc_that_fills_a_doorway_is_asked_about(corpus):
    picture = open_picture((corpus / "pictures/photo/hand_drawn_12mp.jpg").read_bytes())
    _, floor = scan(*picture, {"start": (1765, 410), "goals": [(2180, 1380)]})["question"]["choices"]
    (accept,) = scan(*picture, floor["corrections"])["question"]["choices"]  # A stroke strays into a cell.
    reply = scan(*picture, accept["corrections"])
    assert reply["status"] == "solved"
    assert math.dist(reply["route"][-2:], (2180, 1380)) < 90


def hard(corpus, name, **corrections):
    return scan(*open_picture((corpus / "hard-pictures" / name).read_bytes()), corrections)


def test_hedges_are_not_walked_on(corpus):
    legend = legend_by(
        hard(corpus, "hedges.jpg"),
        {"#c0a080": "floor", "#584840": "floor", "#404000": "wall", "#909000": "wall"},
    )
    reply = hard(corpus, "hedges.jpg", legend=legend, start=(285, 330), goals=[(372, 300)])
    image = Image.open(corpus / "hard-pictures/hedges.jpg").convert("RGB")
    turns = list(zip(reply["route"][::2], reply["route"][1::2], strict=True))
    assert len(turns) > 5
    assert all(image.getpixel(turn)[2] > 30 for turn in turns)  # Hedges have hardly any blue.


def test_a_curved_page_is_solved_between_its_faint_walls_once_they_are_accepted(corpus):
    unaided = hard(corpus, "curved-page.jpg")
    assert (unaided["status"], unaided["question"]["kind"]) == ("unsure", "walls")
    reply = hard(corpus, "curved-page.jpg", **unaided["question"]["choices"][0]["corrections"])
    turns = list(zip(reply["route"][::2], reply["route"][1::2], strict=True))
    assert reply["status"] == "solved"
    # Model-labelled: the far end of each long detour that crossing a faint wall would save.
    for place in ((405, 455), (75, 417), (73, 119), (381, 240), (455, 306), (371, 270)):
        assert min(math.dist(place, turn) for turn in turns) < 10


def test_questions_end(corpus):
    picture = open_picture((corpus / "pictures/freeform/circle_dots.png").read_bytes())
    wall, _ = scan(*picture)["question"]["choices"]
    reply = scan(*picture, wall["corrections"])
    assert (reply["status"], reply["question"]) == ("no solution", None)


def test_hexagons_are_solved_to_their_room(corpus):
    reply = hard(corpus, "hexagons-central-room.png")
    assert reply["status"] == "solved"
    assert math.dist(reply["goals"][0], (272, 233)) < 30


def test_tape_on_a_carpet_is_wall(corpus):
    reply = hard(corpus, "tape-on-carpet.jpg", start=(500, 320), goals=[(100, 100)])
    assert reply["invert"]
    assert max(reply["route"][2::2]) > 480  # Round the end of the long strip.
