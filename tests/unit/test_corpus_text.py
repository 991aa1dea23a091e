"""Real files that other people made, against answers computed with networkx."""

import json
from itertools import product

import pytest

from mazesolver.formats import load, read
from mazesolver.maze import MazeError
from mazesolver.solvers import solve

ANSWERS = {
    "blocks/csv-1wall-2.csv": {"legend": "1=wall"},
    "blocks/csv-1wall-3.csv": {"legend": "1=wall"},
    "blocks/01-packed-trailer-1.txt": {"from_one": False},
}
"""For the files that ask a question."""
GAPS = {"blocks/csv-1wall-4.csv": [[1, 13], [6, 0]]}
"""For the files whose entries list no openings."""


@pytest.fixture
def entries(corpus):
    listed = json.loads((corpus / "text" / "expected.json").read_text())
    return [entry | {"data": (corpus / "text" / entry["file"]).read_bytes()} for entry in listed]


def ends_of(maze):
    start = None if maze.start is None else list(maze.position(maze.start))
    return start, sorted(list(maze.position(goal)) for goal in maze.goals) or None


def moves_of(maze):
    result = solve(maze)
    return result.moves if result.solved else None


def complaint(entry):
    """How the reading of one file differs from its answer, if it does."""
    try:
        reading = load(entry["data"], **ANSWERS.get(entry["file"], {}))
    except MazeError as error:
        if entry["status"] == "broken":
            return None if error.line else f"the fault has no line: {error}"
        return f"refused: {error}" if entry["required"] else None
    if entry["status"] == "broken":
        return "the fault was not found"
    if "moves_if_other_order" in entry:
        other = load(entry["data"], swap=True)
        if entry["dialect"] == "7-colfirst":
            reading, other = other, reading
        if moves_of(other.maze) != entry["moves_if_other_order"]:
            return "the other order gives the wrong answer"
    maze, (start, goals) = reading.maze, ends_of(reading.maze)
    if (maze.rows, maze.cols) != (entry["rows"], entry["cols"]):
        return f"the size is {maze.rows} by {maze.cols}"
    if not maze.has_ends and not entry["required"]:
        return None  # The user is asked for the ends.
    if entry["goals"] is None and maze.has_ends:
        return complaint_about_unmarked_ends(maze, entry)
    is_reversed = reading.direction and ([start], goals) == (entry["goals"], [entry["start"]])
    if not is_reversed and (start, goals) != (entry["start"], entry["goals"] and sorted(entry["goals"])):
        return f"the ends are {start} and {goals}"
    # Our routes never wrap round the border, so a file for a game that wraps is held to its plain answer.
    moves = entry.get("shortest_moves_no_wrap", entry["shortest_moves"])
    return f"it takes {moves_of(maze)} moves" if maze.has_ends and moves_of(maze) != moves else None


def complaint_about_unmarked_ends(maze, entry):
    """They must be the maze's two gaps or, for a micromouse, its corner and its centre."""
    start, goals = ends_of(maze)
    if "openings" in entry:
        is_right = sorted([start, *goals]) == entry["openings"]
        is_right &= moves_of(maze) == entry["moves_between_openings"]
    elif entry["file"].startswith("micromouse/"):
        middle = [range((count - 1) // 2, count // 2 + 1) for count in (maze.rows, maze.cols)]
        is_right = (start, goals) == ([maze.rows - 1, 0], [list(cell) for cell in product(*middle)])
    else:
        is_right = sorted([start, *goals]) == GAPS.get(entry["file"])
    return None if is_right else f"the ends were taken to be {start} and {goals}"


@pytest.mark.parametrize("required", [True, False])
def test_each_file_gives_its_answer_or_its_fault(entries, required):
    complaints = {entry["file"]: complaint(entry) for entry in entries if entry["required"] == required}
    assert complaints
    assert {file: text for file, text in complaints.items() if text} == {}


def test_published_path_lengths(corpus):
    folder = corpus / "text" / "movingai"
    maze = read((folder / "maze512-1-0.map").read_bytes())
    routes = [line.split()[4:] for line in (folder / "maze512-1-0.map.scen").read_text().splitlines()[1:]]
    routes = [[int(number) for number in route] for route in routes if route]
    found = [moves_of(maze.with_ends((y, x), [(goal_y, goal_x)])) for x, y, goal_x, goal_y, _ in routes]
    assert len(routes) == 199
    assert found == [route[-1] for route in routes]
