"""What is saved opens as the same maze, or the user is told first."""

from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazekit import ROOT, fewest_moves, mazes
from mazesolver import reshape, write
from mazesolver.api.files import check_save
from mazesolver.formats import FORMATS, load, read, save
from mazesolver.maze import Maze, MazeError


def losses(maze, name):
    return save(maze, name)[1]


WRITABLE = [name for name, row in FORMATS.items() if row.write and row.style and name != "costs"]
COURSE = ["wall-codes", "blocks"]
EXAMPLE = Maze(2, 3, "walls", bytes([0, 2, 3, 2, 2, 3]), 4, (2,))
BLOCKS = Maze(2, 3, "blocks", bytes([0, 1, 0, 0, 0, 0]), 0, (2,))


@pytest.mark.parametrize(
    ("maze", "name", "text"),
    [
        (EXAMPLE, "wall-codes", "2 3\n1 1\n0 2\n__7\n*_7\n"),
        (EXAMPLE, "drawing", "+--+--+--+\n|      F |\n+  +--+--+\n|   S    |\n+--+--+--+\n"),
        (
            EXAMPLE,
            "micromouse",
            "o---o---o---o\n|         G |\no   o---o---o\n|     S     |\no---o---o---o\n",
        ),
        (BLOCKS, "blocks", "3 2\n0 0\n0 2\n * \n   \n"),
        (BLOCKS, "grid", "S#E\n...\n"),
        (BLOCKS, "csv", "2,1,3\n0,0,0\n"),
    ],
)
def test_exact_text(maze, name, text):
    assert write(maze, name) == text


@pytest.mark.parametrize("name", WRITABLE)
@given(data=st.data())
def test_a_saved_maze_opens_the_same(name, data):
    maze = data.draw(mazes(FORMATS[name].style, max_side=data.draw(st.sampled_from([2, 4, 9]))))
    kept = maze.goals[:1] if name in COURSE else tuple(sorted(set(maze.goals) - {maze.start}))
    opened = read(write(maze, name))
    assert opened == replace(maze, goals=kept or opened.goals)
    assert bool(losses(maze, name)) == (set(opened.goals) != set(maze.goals))


@pytest.mark.parametrize("name", WRITABLE)
@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (1, 2), (2, 1), (2, 2), (3, 2), (1, 7), (7, 1), (4, 6)])
@pytest.mark.parametrize("fill", [0, 1])
def test_empty_and_solid_mazes_without_ends(name, rows, cols, fill):
    style = FORMATS[name].style
    maze = Maze(rows, cols, style, bytes([fill * (3 if style == "walls" else 1)]) * (rows * cols))
    if name in COURSE:
        with pytest.raises(MazeError, match="needs a start and a goal"):
            write(maze, name)
    else:
        assert replace(read(write(maze, name)), start=None, goals=()) == maze
        assert bool(losses(maze, name)) == (name == "micromouse")


@pytest.mark.parametrize(
    "grid", [".....\n.S##.\n...#.\n.E##.\n.....", ".#S\n..E", ".#SE\n....", "ES\n..\n#.\n.."]
)
def test_csv_is_not_taken_for_zero_walls_column_numbers_or_a_header(grid):
    maze = read(grid)
    assert read(write(maze, "csv")) == maze


@given(mazes("walls", max_goals=1))
def test_a_change_of_style_keeps_the_routes_and_is_announced(maze):
    blocks, moves = read(write(maze, "blocks")), fewest_moves(maze)
    assert fewest_moves(blocks) == (moves and 2 * moves)
    assert read(write(blocks, "wall-codes")) == maze
    assert f"{blocks.rows} by {blocks.cols}" in losses(maze, "blocks")[0]


@pytest.mark.parametrize(
    ("maze", "name", "phrase"),
    [
        (replace(EXAMPLE, goals=(2, 0)), "wall-codes", "holds one goal"),
        (replace(EXAMPLE, goals=(2, 4)), "drawing", "goal that is on the start"),
        (replace(EXAMPLE, goals=()), "micromouse", "not marked"),
        (replace(BLOCKS, diagonal=True), "grid", "Diagonal moves"),
        (BLOCKS, "costs", "set the ends again"),
    ],
)
def test_losses_name_their_cause(maze, name, phrase):
    [loss] = losses(maze, name)
    assert phrase in loss
    assert check_save(maze, name) == {"refusal": None, "losses": [loss]}


SWAMP = bytes([1, 1, 1, 1, 9, 1])
HEXAGONS = Maze(2, 3, "walls", bytes(6), shape="hex")


@pytest.mark.parametrize(
    ("maze", "name", "phrase"),
    [
        (reshape.blank(3, 3, "blocks"), "drawing", "do not form a lattice"),
        (replace(EXAMPLE, start=None), "wall-codes", "needs a start and a goal"),
        (HEXAGONS, "drawing", "cannot hold a hex maze"),
        (replace(BLOCKS, ground=SWAMP), "csv", "cannot hold this maze's costs"),
        (replace(EXAMPLE, ground=SWAMP), "costs", "thin walls and costs"),
        (replace(EXAMPLE, ground=bytes([0, 1, 1, 1, 1, 1])), "wall-codes", "outline"),
    ],
)
def test_a_format_that_cannot_hold_a_maze_says_why(maze, name, phrase):
    with pytest.raises(MazeError, match=phrase) as refusal:
        write(maze, name)
    assert check_save(maze, name) == {"refusal": str(refusal.value), "losses": []}


@pytest.mark.parametrize("name", ["json", "svg", "png"])
@pytest.mark.parametrize("maze", [EXAMPLE, HEXAGONS, replace(BLOCKS, ground=SWAMP, diagonal=True)])
def test_our_own_formats_hold_any_maze(maze, name):
    assert read(write(maze, name)) == maze
    assert losses(maze, "json") == []


@given(st.integers(1, 6), st.integers(1, 6), st.data())
def test_costs_open_the_same(rows, cols, data):
    numbers = st.integers(0, 4) | st.integers(0, 255)
    costs = data.draw(
        st.lists(numbers, min_size=rows * cols, max_size=rows * cols) | st.just(range(rows * cols))
    )
    maze = Maze(
        rows, cols, "blocks", bytes(not cost for cost in costs), ground=bytes(cost or 1 for cost in costs)
    )
    assert replace(read(write(maze, "costs")), start=None, goals=()) == maze


@pytest.mark.parametrize("name", WRITABLE)
@pytest.mark.parametrize("size", [(1, 300_000), (300_000, 1)])
def test_long_corridors(name, size):
    maze = reshape.blank(*size, FORMATS[name].style)
    assert read(write(maze, name)) == maze


@pytest.mark.parametrize("top", [".#S", ".#SE"])
def test_no_saved_csv_opens_with_a_row_that_could_be_numbering(top):
    for row in product(".#E", repeat=len(top)):
        maze = read(f"{top}\n{''.join(row)}")
        reading = load(write(maze, "csv"))
        assert (reading.maze, reading.alternatives) == (maze, {})


def test_the_frozen_matrix_of_costs_with_its_title_opens():
    assert read(ROOT / "tests/frozen/costs-v2.csv") == replace(BLOCKS, start=None, goals=())
