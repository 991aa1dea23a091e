"""Pictures of grids read back as the mazes that were drawn."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from mazesolver.api.pictures import scan
from mazesolver.generators import GENERATORS
from mazesolver.maze import Maze
from mazesolver.reshape import to_blocks
from mazesolver.solvers import solve
from picturekit import Sketch, block_puzzle, blurred, jpeg, puzzle, read, synthetic_photo

CLEAR = (0, 0, 0, 0)
MAZE, BLOCKS = puzzle(12, 15), block_puzzle(9, 11)

SPOILERS = {
    "sharp": lambda image: image,
    "jpeg": lambda image: jpeg(image, 45),
    "blurred": lambda image: blurred(image, 1.2),
    "shrunk": lambda image: ImageOps.scale(image, 0.57, Image.Resampling.LANCZOS),
    "enlarged": lambda image: ImageOps.scale(image, 1.83, Image.Resampling.BICUBIC),
    "stretched": lambda image: image.resize((image.width * 3 // 2, image.height), Image.Resampling.BILINEAR),
    "negative": lambda image: ImageOps.invert(image.convert("RGB")),
    "framed": lambda image: ImageOps.expand(ImageOps.expand(image, 3, "black"), 7, "white"),
    "all": lambda image: jpeg(blurred(ImageOps.scale(image, 0.8), 0.7), 60),
}


@pytest.mark.parametrize("spoil", SPOILERS)
@pytest.mark.parametrize("maze", [MAZE, BLOCKS], ids=["walls", "blocks"])
def test_a_spoiled_picture_gives_the_same_maze(maze, spoil):
    sketch = Sketch(maze, 14, 19)
    reading = read(SPOILERS[spoil]((sketch.walls() if maze is MAZE else sketch.blocks()).image))
    assert (reading.maze, reading.terrain, reading.notes) == (maze, None, ())
    assert reading.invert == (spoil == "negative")


@settings(max_examples=30)
@given(
    st.builds(
        puzzle, st.integers(3, 20), st.integers(3, 20), st.integers(0, 99), st.sampled_from(list(GENERATORS))
    ),
    st.floats(7, 25),
    st.floats(0.02, 0.3),
    st.integers(0, 30),
    st.booleans(),
)
def test_thin_walls_at_any_pitch(maze, pitch, share, margin, smooth):
    width = max(1, round(share * pitch))
    assert read(Sketch(maze, pitch, margin + width / 2, smooth=smooth).walls(width).image).maze == maze


@pytest.mark.parametrize("margin", [0, 1, 9])
@pytest.mark.parametrize("pitch", [1, 2, 3, 4.4, 10])
def test_blocks_at_any_pitch(pitch, margin):
    reading = read(Sketch(BLOCKS, pitch, margin).blocks().image)
    assert reading.maze == BLOCKS
    assert reading.summary == "Picture of blocks, 19 by 23; ends at the two gaps"


def test_two_pixel_blocks_are_not_taken_for_a_neighbouring_count():
    maze = block_puzzle(6, 5, seed=699, loops=0.5)
    assert read(Sketch(maze, 2, 15).blocks().image).maze == maze


@pytest.mark.parametrize(
    ("ink", "paper"),
    [
        ("black", CLEAR),
        ("white", CLEAR),
        ("blue", "white"),
        ("yellow", "navy"),
        ("#c01080", "#fffbe0"),
        ("#bbb", "white"),
        ("red", "#00a000"),
    ],
)
def test_walls_of_any_colour(ink, paper):
    assert read(Sketch(MAZE, 13.3, paper=paper, smooth=True).walls(2, ink).image).maze == MAZE


def test_walls_of_many_colours():
    mask = Sketch(MAZE).walls().image.convert("L")
    hues = Image.linear_gradient("L").resize(mask.size)
    rainbow = Image.merge("HSV", [hues, *[Image.new("L", mask.size, 230)] * 2]).convert("RGB")
    image = Image.composite(Image.new("RGB", mask.size, "white"), rainbow, mask)
    unaided = read(image)
    assert unaided.maze == MAZE or unaided.doubts
    assert read(image, legend=dict.fromkeys(unaided.legend(), "wall") | {"#ffffff": "floor"}).maze == MAZE


SECOND_INK = {
    "a few": lambda x, y: (x, y) in ((3, 4), (9, 7)),
    "scattered": lambda x, y: (7 * x + 3 * y) % 4 == 0,
    "half": lambda x, y: x > 7,
    "border": lambda x, y: x in (0, MAZE.cols) or y in (0, MAZE.rows),
}


@pytest.mark.parametrize("where", SECOND_INK)
@pytest.mark.parametrize("colour", ["red", "#08f", "pink", "#ccc"])
def test_walls_in_a_second_colour_are_walls_but_marks_and_a_solution_are_not(colour, where):
    sketch = Sketch(MAZE, 20).walls(2, lambda x, y: colour if SECOND_INK[where](x, y) else "black")
    assert read(sketch.image).maze == MAZE
    assert read(sketch.solution(solve(MAZE).cells, "red").disc(MAZE.start, "green").image).maze == MAZE


def test_the_ruling_of_squared_paper_is_not_wall():
    sketch = Sketch(Maze(MAZE.rows, MAZE.cols, "walls", b"\3" * MAZE.size), 20).walls(1, "#9cf", gaps=False)
    sketch.maze = MAZE
    assert read(sketch.walls().image).maze == MAZE


def test_blocks_in_a_second_colour_are_not_dropped_in_silence():
    sketch = Sketch(BLOCKS, 12).blocks().solution(solve(BLOCKS).cells, "blue", 0.5)
    assert read(sketch.image).notes == ()
    sketch.pen.rectangle([sketch.point(4, 4), sketch.point(8.9, 4.9)], "red")
    assert "coloured blocks were read as floor" in read(sketch.image).notes[-1]


@pytest.mark.parametrize("filling", ["black", "white", "#6c4"])
def test_a_page_with_arrows_and_rounded_walls_of_one_line_or_two(filling):
    sketch = Sketch(MAZE, 30, 110, bend=lambda x, y: (x, y)).walls(12).walls(8, filling).captions()
    reading = read(sketch.image)
    assert (reading.maze, reading.notes) == (MAZE, ())


@pytest.mark.parametrize("blur", [0.7, 1.2])
@pytest.mark.parametrize("pitch", [2.4, 3.3, 4.3, 5.3])
@pytest.mark.parametrize("maze", [BLOCKS, block_puzzle(4, 4)], ids=["large", "small"])
def test_blurred_blocks_give_their_count_or_a_warning(maze, pitch, blur):
    reading = read(blurred(Sketch(maze, pitch, 0, smooth=True).blocks().image, blur), invert=False)
    assert reading.maze == maze or reading.notes


@pytest.mark.parametrize("width", [1, 1.5, 2])
def test_a_clear_grid_at_five_pixels_a_cell_needs_no_question(width):
    maze = puzzle(30, 24)
    reading = read(jpeg(Sketch(maze, 5, 1, smooth=True).walls(width).image, 85))
    assert (reading.maze, reading.notes) == (maze, ())


@pytest.mark.parametrize("maze", [MAZE, BLOCKS], ids=["walls", "blocks"])
@pytest.mark.parametrize(("ink", "paper"), [("black", "white"), ("black", CLEAR), ("#c01080", "#fffbe0")])
def test_noise_of_one_changes_nothing(maze, ink, paper):
    """Brave flips the lowest bit of what a page reads from a canvas."""
    sketch = Sketch(maze, 9, paper=paper)
    image = (sketch.walls(2, ink) if maze is MAZE else sketch.blocks(ink)).marks().image
    rng = random.Random(1)
    noisy = Image.frombytes(
        "RGBA", image.size, bytes(value ^ rng.getrandbits(1) for value in image.tobytes())
    )
    reading = read(noisy)
    assert (reading.maze, reading.notes, reading.may_have_false_walls) == (maze, (), False)


def test_dots_in_a_tenth_of_the_cells_do_not_make_the_grid_finer():
    maze = puzzle(10, 10)
    sketch = Sketch(maze, 36).walls(3)
    for cell in range(12, 90, 9):
        sketch.disc(cell, "black", 0.33)
    assert read(sketch.image).maze == maze


def test_one_mark_and_two_gaps_are_no_answer():
    assert not read(Sketch(MAZE).walls().disc(50, "blue").image).maze.has_ends


def test_a_faint_wall_is_still_a_wall():
    sketch = Sketch(MAZE).walls()
    sketch.pen.rectangle((60, 60, 140, 140), "white")
    pale = Image.blend(Sketch(MAZE).walls().image, sketch.image, 0.55)
    assert read(pale).maze == MAZE
    assert read(pale, threshold=10).maze != MAZE


def test_a_caption_and_letters_are_not_walls():
    sketch = Sketch(MAZE, 24, 60).walls().text(7, -1.3, "Help the mouse to find its cheese", 24)
    reading = read(sketch.text(MAZE.start + 0.5, 0.5, "X", 18).image)
    assert reading.maze == MAZE
    assert "does not lie on the grid" in reading.notes[0]


@pytest.mark.parametrize("colours", [("#00c000", "red"), ("red", "blue"), ("green", "orange")])
def test_marks_are_the_ends(colours):
    maze = MAZE.with_ends((7, 9), [(2, 3)])
    reading = read(jpeg(Sketch(maze, 20).walls(gaps=False).marks(*colours).image, 70))
    assert reading.maze == maze
    assert reading.summary == "Picture of thin walls, 12 by 15; ends at the coloured marks"


def test_jpeg_does_not_smear_a_mark_over_the_hairline_beside_it():
    maze = MAZE.with_ends((7, 9), [(2, 3)])
    sketch = Sketch(maze, 30, 3)
    for cell, colour in ((maze.start, "red"), (maze.goals[0], "blue")):
        row, col = maze.position(cell)
        sketch.pen.rectangle([sketch.point(col, row), sketch.point(col + 1, row + 1)], colour)
    assert read(jpeg(sketch.walls(1, gaps=False).image, 60)).maze == maze


def test_shrinking_does_not_join_two_marks_across_a_hairline():
    sketch = Sketch(Maze(3, 3, "walls", b"\3" * 9, 3, (4,)), 11, 4.5)
    for col, colour in enumerate(("red", "blue")):
        sketch.pen.rectangle([sketch.point(col, 1), sketch.point(col + 1, 2)], colour)
    reading = read(ImageOps.scale(sketch.walls(1, gaps=False).image, 0.75, Image.Resampling.LANCZOS))
    assert reading.maze.has_ends
    assert not solve(reading.maze).solved


def test_a_mark_outside_an_entrance_means_that_entrance():
    sketch = Sketch(MAZE, 20, 40).walls()
    sketch.disc(MAZE.start - MAZE.cols, "red").disc(MAZE.goals[0] + MAZE.cols, "green")
    assert read(sketch.image).maze == replace(MAZE, start=MAZE.goals[0], goals=(MAZE.start,))


def test_three_marks_are_no_answer():
    reading = read(Sketch(MAZE).walls(gaps=False).disc(3, "blue").disc(50, "blue").disc(99, "blue").image)
    assert reading.maze == replace(MAZE, start=None, goals=())


@pytest.mark.parametrize("colour", ["red", "blue", "#0a0"])
def test_a_drawn_solution_is_not_a_wall(colour):
    assert read(jpeg(Sketch(MAZE, 20).walls().solution(solve(MAZE).cells, colour).image, 80)).maze == MAZE


@pytest.mark.parametrize("maze", [BLOCKS, block_puzzle(40, 40)], ids=["small", "large"])
def test_a_solution_that_shades_from_blue_to_red_is_not_a_wall(maze):
    image, cells = Sketch(maze, 1, 0).blocks().image, solve(maze).cells
    for step, cell in enumerate(cells):
        red = 255 * step // len(cells)
        image.putpixel(maze.position(cell)[::-1], (red, 0, 255 - red))
    assert read(image).maze == maze


def test_marks_among_very_large_blocks():
    maze = block_puzzle(2, 2)
    reading = read(Sketch(maze, 60, 0).blocks().marks(size=0.4).image)
    assert (reading.maze, reading.summary) == (maze, "Picture of blocks, 5 by 5; ends at the coloured marks")


@pytest.mark.parametrize("side", [60, 70, 80, 90, 100])
def test_the_colour_sample_does_not_fall_in_step_with_the_grid(side):
    maze = block_puzzle(side, side, algorithm="sidewinder")
    image = Sketch(maze, 1, 0).blocks().image
    for cell in solve(maze).cells:
        image.putpixel(maze.position(cell)[::-1], (59, 130, 246))
    assert read(image).maze == maze


@pytest.mark.parametrize("margin", [0, 3, 20])
def test_light_blocks_with_marks_in_their_doors(margin):
    assert read(jpeg(Sketch(BLOCKS, 8, margin, "black").blocks("white").marks().image, 85)).maze == BLOCKS


def test_a_maze_with_a_corner_cut_away_is_not_a_grid():
    sketch = Sketch(MAZE).walls()
    sketch.pen.rectangle([sketch.point(-1, -1), sketch.point(4.9, 4.9)], "white")
    assert read(sketch.line((0, 5), (5, 5), 2, "black").line((5, 0), (5, 5), 2, "black").image).terrain


@pytest.mark.parametrize("margin", range(16, 40, 4))
def test_a_frame_is_not_the_outer_wall(margin):
    sketch = Sketch(MAZE, 16, margin).walls()
    sketch.pen.rectangle([sketch.point(-0.5, -0.5), sketch.point(4.9, 4.9)], "white")
    sketch.line((0, 5), (5, 5), 2, "black").line((5, 0), (5, 5), 2, "black")
    assert read(ImageOps.expand(sketch.image, 48, "black")).terrain


def test_the_edge_of_a_sheet_in_shadow_is_not_the_outer_wall():
    photo, maze, _ = synthetic_photo(7176)
    assert read(photo).maze == maze


def test_coloured_walls_between_black_captions():
    sketch = Sketch(MAZE, 20, 50).walls(2, "#0033cc")
    for y in (-1.3, MAZE.rows + 1.3):
        sketch.text(7, y, "Help the mouse to find its cheese", 24)
    assert read(sketch.image).maze == MAZE


@pytest.mark.parametrize("colour", ["#ccc", "black"])
def test_ruling_between_blocks_is_not_wall(colour):
    sketch = Sketch(BLOCKS, 20)
    for x in range(1, BLOCKS.cols):
        sketch.line((x, 0), (x, BLOCKS.rows), 1, colour)
    for y in range(1, BLOCKS.rows):
        sketch.line((0, y), (BLOCKS.cols, y), 1, colour)
    assert read(sketch.blocks().image).maze == BLOCKS


def test_a_thin_wall_among_blocks_is_not_lost():
    sketch = Sketch(BLOCKS, 20).blocks()
    y, x = BLOCKS.position(BLOCKS.start)
    reading = read(sketch.line((x, y + 1), (x + 1, y + 1), 2, "black").image)
    assert not reading.maze.has_ends or reading.notes


def test_cells_have_places_on_the_picture():
    reading = read(Sketch(MAZE, 16, 10).walls().image)
    assert [*reading.corners[0], *reading.corners[2]] == pytest.approx([10, 10, 250, 202], abs=0.1)
    assert reading.point_of(MAZE.index(2, 3)) == pytest.approx((66, 50), abs=0.1)
    assert [reading.cell_at(*point) for point in ((66, 50), (-5, 999))] == [(2, 3), (11, 0)]


def test_the_values_that_were_used_give_the_same_reading():
    image = SPOILERS["negative"](Sketch(BLOCKS, 5).blocks().image)
    reading = read(image)
    assert read(image, invert=reading.invert, threshold=reading.threshold) == reading
    assert read(image, invert=False).maze != BLOCKS


def test_thin_walls_of_the_size_of_an_export_are_not_an_empty_room():
    maze = puzzle(6, 4, algorithm="prim")
    assert read(jpeg(Sketch(maze, 16, 15.8, smooth=True).walls(1.6).image, 90)).maze == maze


def borderless(seed, cols=None):
    """Blocks with open cells all along the top and the left, as a game's map has."""
    rng = random.Random(seed)
    whole = to_blocks(puzzle(rng.randint(3, 9), cols or rng.randint(4, 9), seed, loops=0.2))
    rows, cols = whole.rows - rng.randint(1, 2), whole.cols - rng.randint(1, 2)
    cells = bytes(
        row and col and whole.cells[whole.index(row + 1, col + 1)]
        for row in range(rows)
        for col in range(cols)
    )
    last = rng.choice([cell for cell in range(cols + 2, rows * cols) if not cells[cell]])
    return Maze(rows, cols, "blocks", cells, 0, (last,))


@pytest.mark.parametrize("seed", range(30))
def test_blocks_with_no_border_keep_their_open_rows(seed):
    maze = borderless(seed)
    reading = read(Sketch(maze, 8 + seed % 13, 0).blocks().marks(size=0.8).image)
    assert (reading.maze, reading.notes) == (maze, ())


@pytest.mark.parametrize("seed", range(20))
def test_a_few_blocks_with_no_border_are_right_or_in_question(seed):
    maze = borderless(seed, cols=3)
    image = Sketch(maze, 12, 0).blocks().marks(size=0.8).image
    reply = scan(*image.size, image.tobytes())
    assert reply["maze"] == maze or reply["question"] or reply["status"] == "refused"


@pytest.mark.parametrize("margin", [5, 12, 30])
def test_blocks_with_no_border_in_a_margin_are_not_cropped_in_silence(margin):
    reading = read(Sketch(borderless(1), 12, margin).blocks().marks(size=0.8).image)
    assert any("no outer wall" in note for note in reading.notes)
