"""PNGs that version 1 saved open whole, and as they now look if they have been changed since."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import ImageDraw, ImageOps

from mazesolver.maze import RIGHT_WALL, Maze
from mazesolver.pictures import read_picture
from mazesolver.pictures.files import open_picture
from mazesolver.solvers import solve
from picturekit import block_puzzle, jpeg, puzzle, read, released

CASES = Path(__file__).parent.parent / "cases" / "released"
SAVED = [case for case in json.loads((CASES / "expected.json").read_text()) if case["file"].endswith(".png")]


@pytest.mark.parametrize("case", SAVED, ids=lambda case: case["file"])
def test_real_files(case):
    maze = read_picture(*open_picture((CASES / case["file"]).read_bytes())).maze
    start, *goals = (list(maze.position(end)) for end in (maze.start, *maze.goals))
    found = {"rows": maze.rows, "cols": maze.cols, "start": start, "goals": goals, "moves": solve(maze).moves}
    assert found | {"file": case["file"]} == case


def sparse(seed):
    """Empty, a few strokes of a hand, scattered walls or nearly solid; with or without ends."""
    rng = random.Random(seed)
    rows, cols, style = rng.randint(1, 20), rng.randint(1, 25), rng.choice(["walls", "blocks"])
    share, kinds = rng.choice([0, 0, 0.02, 0.1, 0.4, 0.95]), [1, 2, 3] if style == "walls" else [1]
    cells = bytearray(rng.choice(kinds) * (rng.random() < share) for _ in range(rows * cols))
    for _ in range(rng.choice([0, 0, 2, 6])):
        first, step, kind = rng.randrange(len(cells)), rng.choice([1, cols]), rng.choice(kinds)
        for cell in range(first, len(cells), step)[: rng.randint(2, 9)]:
            cells[cell] |= kind
    start, *goals = ends = rng.choices(range(len(cells)), k=rng.choice([1, 2, 2, 2, 5]))
    for end in ends if style == "blocks" else []:
        cells[end] = 0
    return Maze(
        rows, cols, style, bytes(cells), start if rng.random() < 0.9 else None, tuple(sorted({*goals}))
    )


def test_200_sparse_mazes_come_back_the_same():
    for seed in range(200):
        maze = sparse(seed)
        reading = read(released(maze, solve(maze).cells if maze.has_ends and seed % 2 else ()))
        assert (reading.maze, reading.notes) == (maze, ()), seed


@pytest.mark.parametrize(("style", "side", "pitch"), [("walls", 1000, 3), ("blocks", 2001, 1)])
def test_the_largest_come_back(style, side, pitch):
    cells = bytearray(side * side)
    cells[7777::10007] = b"\1" * len(cells[7777::10007])
    maze = Maze(side, side, style, bytes(cells), 0, (side * side - 1,))
    assert read(released(maze, range(side), pitch)).maze == maze


@pytest.mark.parametrize("colour", ["black", "#111111", "#555", "blue"])
@pytest.mark.parametrize("slip", [0, 2])
def test_a_wall_drawn_in_afterwards_is_a_wall(colour, slip):
    room = Maze(15, 20, "walls", bytes(300), 0, (299,))
    image, x = released(room), 24 + 5 * 24 + 1 + slip
    ImageDraw.Draw(image).line((x, 24, x, 24 + 15 * 24), colour, 3)
    assert read(image).maze == replace(
        room, cells=bytes(RIGHT_WALL * (cell % 20 == 4) for cell in range(300))
    )


@pytest.mark.parametrize("colour", ["black", "#111111", "#444"])
def test_blocks_painted_in_and_out_afterwards(colour):
    maze = Maze(9, 9, "blocks", bytes(cell == 30 for cell in range(81)), 0, (80,))
    image = released(maze)
    ImageDraw.Draw(image).rectangle((63, 63, 81, 81), "white")
    ImageDraw.Draw(image).rectangle((97, 31, 112, 47), colour)
    assert read(image).maze == replace(maze, cells=bytes(cell == 14 for cell in range(81)))


def test_a_wall_rubbed_out_afterwards_is_gone():
    maze = Maze(6, 6, "walls", bytes(cell in (8, 14) for cell in range(36)), 0, (35,))
    image = released(maze)
    ImageDraw.Draw(image).rectangle((92, 52, 102, 70), "white")
    assert read(image).maze == replace(maze, cells=bytes(cell == 14 for cell in range(36)))


@pytest.mark.parametrize("maze", [puzzle(12, 15), block_puzzle(9, 11)], ids=["walls", "blocks"])
def test_one_that_was_resized(maze):
    assert read(jpeg(ImageOps.scale(released(maze, solve(maze).cells), 0.83), 85)).maze == maze
