from io import BytesIO, TextIOWrapper

import pytest
from PIL import Image, ImageColor, ImageDraw

from mazekit import ROOT
from mazesolver import formats, saved
from mazesolver.cli import main
from mazesolver.generators import generate
from mazesolver.render.palette import SOLUTION
from mazesolver.render.raster import painted
from mazesolver.render.svg import to_svg
from mazesolver.solvers import solve

SAMPLE = ROOT / "mazes/maze2.txt"
BLUE = ImageColor.getrgb(SOLUTION)


def convert(source, target, *options):
    return main(["convert", str(source), "-o", str(target), *options])


@pytest.mark.parametrize("options", [[], ["--solution"]])
def test_a_png_is_fit_for_print_and_opens_again(tmp_path, options):
    assert convert(SAMPLE, tmp_path / "maze.PNG", *options) == 0
    data = (tmp_path / "maze.PNG").read_bytes()
    image = Image.open(BytesIO(data))
    assert max(image.size) >= 2400
    assert (BLUE in [colour for _, colour in image.getcolors(9999)]) == bool(options)
    assert saved.read(data) == ("png", formats.read(SAMPLE.read_bytes()))


@pytest.mark.parametrize(("name", "format"), [("maze.svg", "svg"), ("maze.txt", "wall-codes")])
def test_the_ending_chooses_the_format(tmp_path, name, format):
    assert convert(SAMPLE, tmp_path / name) == 0
    reading = formats.load(tmp_path / name)
    assert (reading.format, reading.maze) == (format, formats.read(SAMPLE))


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("maze.jpg", [], "Name the file .png or .svg"),
        ("maze.png", ["--to", "svg"], "does not make a .png file"),
        ("maze.xyz", [], "Say what to write"),
    ],
)
def test_no_file_is_written_that_is_not_what_was_asked(tmp_path, capsys, name, options, message):
    assert convert(SAMPLE, tmp_path / name, *options) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / name).exists()


def test_a_format_says_which_options_it_cannot_follow(tmp_path, capsys):
    assert convert(SAMPLE, tmp_path / "maze.txt", "--solution", "--title=A", "--thickness=20") == 0
    said = capsys.readouterr().err
    assert "holds no solution" in said and "--title applies only to SVG." in said and "SVG and PNG" in said


def test_the_route_over_a_picture_of_a_grid_keeps_off_its_walls(tmp_path):
    maze = generate(8, 10, seed=1)
    picture = Image.open(BytesIO(painted(to_svg(maze), (582, 486))))
    picture.save(tmp_path / "scan.png")
    assert convert(tmp_path / "scan.png", tmp_path / "route.png", "--solution") == 0
    drawn = Image.open(tmp_path / "route.png")
    route = [(x, y) for x in range(582) for y in range(486) if drawn.getpixel((x, y)) == BLUE]
    assert drawn.size == picture.size
    assert {maze.index(y // 48 - 1, x // 48 - 1) for x, y in route} == set(solve(maze).cells)


def test_the_route_is_drawn_over_a_picture_with_no_grid(tmp_path):
    photo = Image.new("RGB", (400, 300), (250, 245, 230))
    pen = ImageDraw.Draw(photo)
    pen.ellipse((10, 10, 390, 290), outline="black", width=6)
    pen.line([(150, 15), (170, 120), (140, 220)], "black", 6)
    pen.line([(270, 275), (240, 170), (265, 80)], "black", 6)
    photo.save(tmp_path / "photo.png")
    ends = ["--start", "150,60", "--goal", "150,340"]
    assert convert(tmp_path / "photo.png", tmp_path / "route.png", "--solution", *ends) == 0
    drawn = Image.open(tmp_path / "route.png")
    route = [(x, y) for x in range(400) for y in range(300) if drawn.getpixel((x, y)) == BLUE]
    assert (drawn.size, drawn.getpixel((1, 1))) == (photo.size, (250, 245, 230))
    assert all(photo.getpixel(pixel) != (0, 0, 0) for pixel in route)
    assert min(y for _, y in route) < 80 and max(y for _, y in route) > 220


def test_generate_writes_no_maze_under_an_ending_that_it_does_not_know(tmp_path, capsys):
    command = ["generate", "--rows", "3", "--cols", "4", "-o", str(tmp_path / "m.stl")]
    assert main(command) == 2
    assert "ends in .stl. Say what to write" in capsys.readouterr().err
    assert not (tmp_path / "m.stl").exists()
    assert main([*command, "--to", "drawing"]) == 0


def test_the_sample_may_come_from_standard_input(tmp_path, monkeypatch, capsys):
    (path := tmp_path / "maze.txt").write_text("S#E\n...\n")
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(b"A;X;X\nO;O;B\n")))
    assert main(["convert", str(path), "--like", "-"]) == 0
    assert capsys.readouterr().out == "A;X;B\nO;O;O\n"
