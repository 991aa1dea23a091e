"""What a Python program may pass to `read`, and the names at the top of the package."""

import io
import subprocess
import sys
from pathlib import Path

import numpy
import pytest
from PIL import Image

import mazesolver
from mazekit import ROOT
from mazesolver import MazeError, generate, pictures, read, write
from mazesolver.api import files
from mazesolver.formats.readers.images import is_picture

TEXT = "..#.\n#.#.\n#...\n"
ROWS = [[int(cell == "#") for cell in row] for row in TEXT.split()]


@pytest.mark.parametrize(
    "given",
    [
        ROWS,
        tuple(map(tuple, ROWS)),
        [list(map(bool, row)) for row in ROWS],
        [list(map(float, row)) for row in ROWS],
        [list(row) for row in TEXT.split()],
        TEXT.split(),
        TEXT.splitlines(keepends=True),
        bytearray(TEXT.encode()),
        list(numpy.array(ROWS)),
        *(numpy.array(ROWS, dtype) for dtype in ("bool", "int8", ">i4", "uint64", "float32", "object")),
        numpy.array(ROWS, order="F"),
        numpy.array([list(row) for row in TEXT.split()]),
        numpy.array(TEXT.split()),
        memoryview(numpy.array(ROWS)),
    ],
    ids=lambda given: type(given).__name__,
)
def test_lists_and_arrays(given):
    assert read(given) == read(TEXT)


def test_in_an_array_one_is_wall_whatever_the_border():
    island = numpy.pad(numpy.ones((3, 3), int), 1)
    assert read(island).cells == island.astype("uint8").tobytes()
    assert (
        read(island, invert=True) == read(island, legend={True: "floor", False: "wall"}) == read(1 - island)
    )
    assert list(read(island * -1, legend={-1: 7}).ground) == list((1 + 6 * island).flat)
    assert list(read(island * 200, "costs").ground) == list(numpy.maximum(1, 200 * island).flat)


def test_paths_and_open_files(tmp_path):
    (path := tmp_path / "maze.txt").write_text(TEXT)
    with path.open() as text, path.open("rb") as binary:
        assert read(path) == read(text) == read(binary) == read(io.StringIO(TEXT)) == read(TEXT)
    with pytest.raises(MazeError, match=r"pass pathlib\.Path"):
        read(str(path))
    with pytest.raises(MazeError, match="closed file"):
        read(text)


@pytest.mark.parametrize(
    "given",
    [
        *(None, 3, {"maze": ROWS}, object(), [], [[]], [0, 1], [[0, 1], [0]], [[[0]]], [[0], "1"], "a\0b"),
        *(Path("absent.txt"), Path(), numpy.zeros(3), numpy.zeros((0, 3)), numpy.zeros((2, 2, 2))),
        numpy.linspace(0, 1, 400).reshape(20, 20),
    ],
    ids=lambda given: type(given).__name__,
)
def test_anything_else_is_a_maze_error(given):
    with pytest.raises(MazeError):
        read(given)


def test_pictures():
    maze = generate(6, 8, seed=1)
    png = write(maze, "png")
    assert files.read_own(png)["maze"] == read(png) == maze
    image = Image.open(io.BytesIO(png))
    image.thumbnail((300, 300))
    image.save(resaved := io.BytesIO(), "BMP")
    assert files.read_own(resaved.getvalue()) is None
    assert read(resaved.getvalue()).cells == read(image).cells == maze.cells


def test_a_picture_in_doubt_gives_no_maze(monkeypatch):
    image = Image.open(io.BytesIO(write(generate(3, 4, seed=1), "png")))
    image.thumbnail((150, 150))
    monkeypatch.setattr(
        pictures, "question_about", lambda reading: pictures.PictureQuestion("ink", "Is this a wall?")
    )
    with pytest.raises(MazeError, match=r"does not settle its maze\. Is this a wall"):
        read(image)


def test_only_formats_with_a_writer_are_offered_for_writing():
    with pytest.raises(MazeError, match="no format to write called 'gif'") as caught:
        write(read(TEXT), "gif")
    assert "pyamaze" not in str(caught.value)


def test_checking_and_pictures_are_imported_only_when_used():
    code = "import sys, mazesolver as m; m.read('S.E'); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT / "py", capture_output=True, text=True, check=True
    )
    assert {"mazesolver.checking", "mazesolver.pictures", "numpy", "PIL"}.isdisjoint(done.stdout.split())
    assert mazesolver.check_path(read("S.E"), [(0, 0), (0, 1), (0, 2)]).status == "right"
    assert mazesolver.check_output(read("S#E"), "No solution").status == "right"


@pytest.mark.parametrize(
    "kind", ["PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM", "XBM", "TGA", "PCX", "ICO", "JPEG2000"]
)
def test_whatever_pillow_opens_is_a_picture(kind):
    Image.new("1" if kind == "XBM" else "RGB", (16, 16)).save(file := io.BytesIO(), kind)
    assert is_picture(file.getvalue())


@pytest.mark.parametrize(
    "data", [b"#define maze_width 3\nint maze[] = {0};", "S.#\n..E".encode("utf-16"), b"BM..#\n"]
)
def test_text_is_no_picture(data):
    assert not is_picture(data)
