"""Other people's pictures give the answers that come with them."""

import json
import math

import pytest

from mazesolver.pictures import read_picture
from mazesolver.pictures.files import open_picture
from mazesolver.solvers import solve
from picturekit import clicked, traced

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
    if case["class"] in GRIDS:
        return len(points) - 1 in [case["shortest_moves"], *case.get("also_accept_moves", [])]
    # The answers hug the walls, where a route keeps to the middle: allow for half a wide corridor.
    slack = max(case["width"], case["height"]) / 14
    places = [case["start"], case["goal"], *case.get("route_waypoints", [])]
    if "approx_route_px" in case:
        length = len(points) * reading.frame[2] / reading.maze.cols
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


def test_other_pictures_give_their_route_with_two_clicks_at_most(corpus):
    right, silently_wrong = [], []
    for case, reading in cases(corpus, lambda kind: kind not in GRIDS):
        maze = reading.maze if reading.maze.has_ends else clicked(reading, case["start"], case["goal"])
        assert reading.maze.has_ends or case["ends_shown"] != "coloured marks", case["file"]
        points, notes = outcome(reading, maze)
        right.append(is_expected(case, reading, points))
        if points and not right[-1] and not notes:
            silently_wrong.append(case["file"])
    assert silently_wrong == []
    assert 9 * sum(right) >= 7 * len(right) > 0
