"""Pictures that are no grid are solved on their pixels, and never by a believable wrong route."""

import math
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pytest
from PIL import Image, ImageDraw, ImageOps

import picturekit
from mazesolver.maze import BOTTOM_WALL, RIGHT_WALL, MazeError
from mazesolver.pictures import route
from mazesolver.pictures.raster.projection import corners_of
from mazesolver.solvers import solve
from picturekit import Sketch, clicked, noise, photographed, puzzle, traced, turned

read = partial(picturekit.read, find_grid=False)  # Most of these drawings are straight enough to be grids.
MAZE = puzzle(7, 8, seed=13)
WAY = list(solve(MAZE).cells)
PITCH = 30


def wavy(maze=MAZE, degrees=12, pitch=PITCH, **options):
    return Sketch(maze, pitch, 3 * pitch, smooth=pitch < 100, bend=turned(maze, degrees, 0.1), **options)


def shortcut():
    """The ends of the one wall whose loss would shorten the way most."""
    order = {cell: step for step, cell in enumerate(WAY)}
    pairs = [
        (cell, cell + offset)
        for cell in WAY
        for offset, wall in ((1, RIGHT_WALL), (MAZE.cols, BOTTOM_WALL))
        if MAZE.cells[cell] & wall and cell + offset in order and (cell + 1) % MAZE.cols
    ]
    cell, other = max(pairs, key=lambda pair: abs(order[pair[0]] - order[pair[1]]))
    y, x = MAZE.position(other)
    return (x, y), ((x, y + 1) if other == cell + 1 else (x + 1, y))


def along(start, stop, *shares):
    return [tuple(a + (b - a) * share for a, b in zip(start, stop, strict=True)) for share in shares]


def assert_solves(sketch, reading, maze=None):
    points, notes = traced(reading, maze)
    assert sketch.is_followed_by(points, WAY)
    assert notes == ()


@pytest.mark.parametrize("degrees", [4, 25, 45])
@pytest.mark.parametrize(("ink", "paper"), [("black", "white"), ("white", "#222"), ("#c02020", "white")])
def test_a_photograph_is_solved_between_its_gaps(ink, paper, degrees):
    sketch = wavy(degrees=degrees, paper=paper).walls(4, ink)
    reading = read(photographed(sketch.image))
    assert reading.summary == "Picture solved on its pixels; ends at the two gaps"
    assert reading.invert == (ink == "white")
    assert_solves(sketch, reading)


def test_corners_leave_out_the_table_round_the_page():
    sketch = wavy().walls(3)
    page = sketch.image.convert("RGB")
    table = Image.blend(Image.new("RGB", page.size, "#432"), noise(page.size).convert("RGB"), 0.2)
    table.paste(ImageOps.crop(page, 40), (40, 40))
    corners = [(45, 45), (page.width - 45, 45), (page.width - 45, page.height - 45), (45, page.height - 45)]
    assert_solves(sketch, read(photographed(table), corners=corners))


def test_the_route_is_a_walk_along_the_middle():
    sketch = Sketch(MAZE, PITCH).walls(gaps=False).marks()
    reading = read(sketch.image)
    maze, cells = reading.maze, route(reading.maze, reading.terrain).cells
    assert (cells[0], cells[-1]) == (maze.start, maze.goals[0])
    assert all(abs(a - b) in (1, maze.cols) and not maze.cells[b] for a, b in pairwise(cells))
    off_centre = [min(abs((v - 10) % PITCH - PITCH / 2) for v in reading.point_of(cell)) for cell in cells]
    assert max(off_centre) < PITCH / 5


def test_a_circular_maze_is_solved_to_its_centre():
    image = Image.new("RGB", (400, 400), "white")
    pen, doors = ImageDraw.Draw(image), {180: 0, 140: 170, 100: 20, 60: 200}
    for radius, angle in doors.items():
        half = math.degrees(18 / radius)
        pen.arc(
            (200 - radius, 200 - radius, 200 + radius, 200 + radius), angle + half, angle - half, "black", 3
        )
    pen.ellipse((192, 192, 208, 208), "red")
    reading = read(image)
    points, notes = traced(reading)
    assert (reading.summary, notes) == (
        "Picture solved on its pixels; ends at the gap and the coloured mark",
        (),
    )
    for radius, angle in list(doors.items())[1:]:
        door = 200 + radius * math.cos(math.radians(angle)), 200 + radius * math.sin(math.radians(angle))
        assert min(math.dist(door, point) for point in points) < 8


@pytest.mark.parametrize("distance", [0.1, 0.6, 2])
@pytest.mark.parametrize("framed", [False, True])
def test_clicks_outside_the_entrances_do_not_go_round(distance, framed):
    sketch = wavy().walls(3)
    if framed:
        sketch.pen.rectangle((30, 30, sketch.canvas.width - 30, sketch.canvas.height - 30), None, "black", 9)
    reading = read(sketch.image)
    start = sketch.point(MAZE.start + 0.5, -distance)
    goal = sketch.point(MAZE.goals[0] % MAZE.cols + 0.5, MAZE.rows + distance)
    assert_solves(sketch, reading, clicked(reading, start, goal))


def sealed(sketch, width=3, colour="black"):
    """Draw a wall across the middle of the way."""
    first, second = sorted(WAY[len(WAY) // 2 :][:2])
    y, x = MAZE.position(second)
    return sketch.line((x, y), (x, y + 1) if second == first + 1 else (x + 1, y), width, colour)


@pytest.mark.parametrize("slip", [None, -0.1, 0, 0.2])
def test_a_route_cannot_leave_the_corners_to_go_round_the_outside(slip):
    sketch = sealed(wavy().walls(3)).marks()
    places = [] if slip is None else corners_of(-slip, -slip, MAZE.cols + slip, MAZE.rows + slip)
    assert traced(read(sketch.image, corners=[sketch.point(*place) for place in places] or None))[0] == []


def test_a_way_outside_a_round_maze_but_within_its_corners_is_in_doubt():
    image = Image.new("RGB", (300, 300), "white")
    pen = ImageDraw.Draw(image)
    for radius in (140, 120, 100):
        pen.ellipse((150 - radius, 150 - radius, 150 + radius, 150 + radius), None, "black", 2)
    for first, last in ((21, 29), (61, 69)):
        pen.arc((8, 8, 292, 292), first, last, "white", 6)
    pen.line((220, 220, 249, 249), "black", 2)
    pen.line((80, 80, 51, 51), "black", 2)
    points, notes = traced(read(image, start=(280, 150), goals=[(150, 280)]))
    assert points
    assert "round the outside" in notes[0]


def test_no_way_is_no_route():
    assert traced(read(sealed(wavy().walls(3, gaps=False)).marks().image)) == ([], ())


def test_a_route_does_not_slip_between_diagonal_pixels():
    image = Image.new("RGB", (200, 200), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 199, 199), None, "black")
    pen.line((0, 0, 199, 199), "black")
    pen.ellipse((140, 40, 150, 50), "green")
    pen.ellipse((40, 140, 50, 150), "red")
    assert traced(read(image, threshold=50))[0] == []


def test_a_crack_in_a_wall_is_not_a_door():
    sketch = wavy().walls(3, gaps=False).marks()
    x, y = (value * sketch.scale for value in sketch.point(*along(*shortcut(), 0.5)[0]))
    sketch.pen.ellipse((x - 8, y - 8, x + 8, y + 8), "white")
    assert_solves(sketch, read(sketch.image))
    points, notes = traced(read(sealed(sketch).image))
    assert points
    assert "faint or broken" in notes[0]


def test_a_faint_wall_is_not_a_door():
    sketch = wavy().walls(3, gaps=False).marks().line(*along(*shortcut(), 0.1, 0.9), 4, "#b8b8b8")
    assert_solves(sketch, read(sketch.image))


def test_coloured_walls_are_not_doors_and_are_marks_only_with_a_warning():
    y, x = MAZE.position(next(c for c in range(2 * MAZE.cols + 2, MAZE.size) if MAZE.cells[c] & BOTTOM_WALL))
    sketch = wavy().walls(3).line(*shortcut(), 3, "red")
    reading = read(sketch.image)
    assert_solves(sketch, reading, clicked(reading, sketch.centre(WAY[0]), sketch.centre(WAY[-1])))
    assert "taken for an end" in read(sketch.line((x, y + 1), (x + 1, y + 1), 3, "blue").image).notes[-1]


def test_a_photograph_of_double_lines_is_solved_between_its_gaps():
    sketch = wavy(degrees=3, pitch=34).walls(12).walls(8, "white")
    assert_solves(sketch, read(photographed(sketch.image)))


def test_a_route_that_depends_on_the_threshold_says_so():
    image = sealed(wavy().walls(3, gaps=False), 3, "#b8b8b8").marks().image
    points, notes = traced(read(image))
    assert points
    assert "faint or broken" in notes[0]
    points, notes = traced(read(image, threshold=65))
    assert not points
    assert "faint or broken" in notes[0]


def test_shrinking_keeps_hairlines():
    sketch = wavy(pitch=170).walls(1)
    reading = read(sketch.image)
    assert reading.maze.size <= 1_000_000
    assert_solves(sketch, reading)


def test_shrinking_keeps_narrow_corridors():
    maze = puzzle(30, 30)
    sketch = Sketch(maze, 7, 1000, bend=turned(maze, 20)).walls(2)
    reading = read(sketch.image)
    points, _ = traced(reading, clicked(reading, sketch.centre(maze.start), sketch.centre(maze.goals[0])))
    assert len(points) > 0.7 * 7 * solve(maze).moves / reading.cell_size


@pytest.mark.parametrize("click", [(0.5, 0.5), (0.2, 0.5), (0.8, 0.5), (0.5, 0.2), (0.5, 0.8)])
def test_an_end_on_a_black_disc_is_dug_out_on_its_own_side(click):
    sketch = wavy(pitch=50).walls(4, gaps=False)
    points = []
    for cell in (MAZE.start, MAZE.goals[0]):
        y, x = MAZE.position(cell)
        sketch.disc(cell, "black", 0.85)
        place = [value * sketch.scale for value in sketch.centre(cell)]
        sketch.pen.text(place, "G", "white", anchor="mm", font_size=90)
        points.append(sketch.point(x + click[0], y + click[1]))
    reading = read(sketch.image)
    assert_solves(sketch, reading, clicked(reading, *points))


def test_a_click_on_a_wall_leaves_by_the_nearer_side():
    sketch = Sketch(MAZE, 40).walls(12, gaps=False)
    reading, (start, stop) = read(sketch.image), shortcut()
    (x, y), across = sketch.point(*along(start, stop, 0.5)[0]), (stop[1] - start[1], stop[0] - start[0])
    goal = sketch.centre(MAZE.goals[0])
    for side in (-1, 1):
        on_wall, on_floor = ((x + side * by * across[0], y + side * by * across[1]) for by in (3.5, 10))
        lengths = [len(traced(reading, clicked(reading, point, goal))[0]) for point in (on_wall, on_floor)]
        assert lengths[0] == pytest.approx(lengths[1], abs=15)
    assert "middle of a wall" in traced(reading, clicked(reading, (x, y), goal))[1][0]


def repainted(reading, line, value, width):
    maze = reading.maze
    image = Image.frombytes("L", (maze.cols, maze.rows), maze.cells)
    ImageDraw.Draw(image).line(line, value, width)
    return replace(maze, cells=image.tobytes())


def test_the_users_paint_wins():
    sketch = wavy().walls(3, gaps=False).marks()
    reading = read(sketch.image)
    door = [sketch.point(*place) for place in along(*shortcut(), 0.2, 0.8)]
    points, notes = traced(reading, repainted(reading, door, 0, 9))
    assert 0 < len(points) < len(traced(reading)[0]) - 2 * PITCH
    assert notes == ()
    _, y = sketch.centre(MAZE.index(3, 3))
    assert traced(reading, repainted(reading, [(0, y), (999, y)], 1, 1))[0] == []


def test_paint_round_an_end_is_not_dug_through():
    reading = read(wavy().walls(3, gaps=False).marks().image)
    x, y = reading.point_of(reading.maze.start)
    ring = [(x - 4, y - 4), (x + 4, y - 4), (x + 4, y + 4), (x - 4, y + 4), (x - 4, y - 4)]
    assert traced(reading, repainted(reading, ring, 1, 1))[0] == []


def test_the_nearest_goal_is_reached():
    sketch = wavy().walls(3, gaps=False).marks().disc(WAY[5], "red")
    reading = read(sketch.image)
    assert len(reading.maze.goals) == 2
    assert math.dist(traced(reading)[0][-1], sketch.centre(WAY[5])) < 3


def test_a_start_on_the_goal_is_a_route_of_one_cell():
    sketch = wavy().walls(3)
    reading = read(sketch.image)
    assert len(traced(reading, clicked(reading, sketch.centre(9), sketch.centre(9)))[0]) == 1


def test_a_drawn_solution_is_floor():
    sketch = wavy().walls(3).solution(WAY, "blue", 0.2)
    assert_solves(sketch, read(sketch.image))


def test_a_route_needs_ends_and_the_pictures_own_shape():
    reading = read(ImageOps.grayscale(wavy().walls(3, gaps=False).image))
    with pytest.raises(MazeError, match="needs a start and a goal"):
        route(reading.maze, reading.terrain)
    with pytest.raises(MazeError, match="no longer has the shape"):
        route(clicked(reading, (1, 1), (9, 9)), reading.terrain[1:])
