"""What is changed by hand in a maze outlives a new reading of its picture."""

import random
from dataclasses import replace

import pytest

from mazesolver.api.pictures import edits, scan
from picturekit import Sketch, block_puzzle, puzzle, turned


@pytest.mark.parametrize("seed", range(4))
def test_edits_become_corrections_that_give_the_same_maze(seed):
    rng, maze = random.Random(seed), puzzle(7, 9, seed) if seed % 2 else block_puzzle(5, 6, seed)
    sketch = Sketch(maze, 18, 60, bend=turned(maze, 6))
    image = (sketch.walls() if seed % 2 else sketch.blocks()).image.convert("RGBA")
    picture = *image.size, image.tobytes()
    first = scan(*picture)
    assert first["maze"] == maze
    assert edits(maze, maze, first["homography"]) == {"strokes": []}

    inner = [maze.index(row, col) for row in range(maze.rows - 1) for col in range(maze.cols - 1)]
    cells, (start, *goals) = bytearray(maze.cells), rng.sample(inner, 3)
    for cell in rng.sample(inner, 25):
        cells[cell] ^= rng.randint(1, 3) if seed % 2 else 1
    for end in (start, *goals):
        cells[end] = 0
    edited = replace(maze, cells=bytes(cells), start=start, goals=tuple(goals))
    assert scan(*picture, edits(edited, maze, first["homography"]) | {"threshold": 55})["maze"] == edited
