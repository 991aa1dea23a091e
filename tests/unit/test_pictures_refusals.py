"""What is not a maze, or cannot be decoded, gets a clear message or a doubt."""

import random
import struct
import sys
import zlib
from io import BytesIO
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

from mazesolver.maze import MazeError
from mazesolver.pictures import read_picture
from mazesolver.pictures.files import open_picture
from picturekit import Sketch, blurred, clicked, noise, photographed, puzzle, read, traced

MAZE = puzzle(5, 8)
PICTURE = Sketch(MAZE).walls().image.convert("RGB")


def page_of_text():
    rng, page = random.Random(1), Image.new("RGB", (500, 400), "white")
    lines = ("".join(rng.choices("etaoin shrdlu ", k=55)) for _ in range(17))
    ImageDraw.Draw(page).text((20, 10), "\n".join(lines), "black", font_size=18)
    return page


def clouds():
    """Detail at every scale, as in a landscape."""
    image = noise((4, 3)).resize((400, 300), Image.Resampling.BICUBIC)
    for seed, side in enumerate((12, 40, 130, 400)):
        image = Image.blend(
            image, noise((side, side), seed).resize(image.size, Image.Resampling.BICUBIC), 0.22
        )
    return ImageOps.autocontrast(image)


def disc():
    image = Image.new("L", (300, 300), 255)
    ImageDraw.Draw(image).ellipse((50, 50, 250, 250), 0)
    return blurred(image, 1)


NOT_MAZES = {
    "white": lambda: Image.new("RGB", (50, 50), "white"),
    "transparent": lambda: Image.new("RGBA", (50, 50)),
    "grey noise": lambda: noise((200, 200)),
    "black and white noise": lambda: noise((60, 60)).point(lambda value: 255 * (value > 127)),
    "coloured noise": lambda: Image.merge("RGB", [noise((200, 200), seed) for seed in range(3)]),
}


@pytest.mark.parametrize("name", NOT_MAZES)
def test_what_is_no_maze_is_refused(name):
    with pytest.raises(MazeError, match=r"is blank|looks like noise"):
        read(NOT_MAZES[name]())


def tiles(shift, is_filled, degrees):
    image = Image.new("L", (320, 320), 255)
    for row, col in product(range(8), repeat=2):
        x, y = 40 + 30 * col + shift * (row % 2), 40 + 30 * row
        ImageDraw.Draw(image).rectangle(
            (x, y, x + 30, y + 30), 0 if is_filled and (row + col) % 2 else None, 0
        )
    return image.rotate(degrees, Image.Resampling.BICUBIC, fillcolor=255)


NEARLY_MAZES = {
    "gradient": lambda: Image.linear_gradient("L"),
    "text": page_of_text,
    "photographed text": lambda: photographed(page_of_text()),
    "clouds": clouds,
    "disc": disc,
    "table": lambda: tiles(0, False, 0),
    "brickwork": lambda: tiles(15, False, 0),
    "tilted brickwork": lambda: tiles(15, False, 8),
    "chessboard": lambda: tiles(0, True, 0),
    "tilted chessboard": lambda: tiles(0, True, 8),
    "blurred noise": lambda: ImageOps.autocontrast(blurred(noise((300, 300)), 2)),
}


@pytest.mark.parametrize("name", NEARLY_MAZES)
def test_what_may_be_a_maze_is_shown_with_a_doubt(name):
    assert read(NEARLY_MAZES[name]()).doubts


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        ((8000, 7000), {}, "past the limit of 50,000,000 pixels"),
        ((1, 25), {}, "too small"),
        ((6, 6), {}, "not a picture of 6 by 6"),
        ((5, 5), {"threshold": 0}, "from 1 to 99"),
        ((5, 5), {"faint": "both"}, "wall or floor"),
        ((5, 5), {"legend": {"purple": "wall"}}, "as in #803090=wall"),
        ((5, 5), {"legend": {"#803090": 5}}, "as in #803090=wall"),
        ((5, 5), {"legend": {"#000000": "floor"}}, "blank"),
    ],
)
def test_bad_arguments(size, options, message):
    with pytest.raises(MazeError, match=message):
        read_picture(*size, bytes(100), **options)


@settings(max_examples=80)
@given(st.integers(0, 10**6), st.sampled_from([None, 1, 50, 99]), st.sampled_from([None, True, False]))
def test_any_scribble_is_read_or_refused(seed, threshold, invert):
    rng = random.Random(seed)
    size = rng.randint(3, 60), rng.randint(3, 60)
    colours = ["white", "black", "red", "green", "grey", (0, 0, 0, 0)]
    image = Image.new("RGBA", size, rng.choice(colours))

    def point():
        return rng.randrange(size[0]), rng.randrange(size[1])

    for _ in range(rng.randrange(12)):
        (x, y), stop = point(), point()
        line = [(x, y), rng.choice([stop, (x, stop[1]), (stop[0], y)])]
        ImageDraw.Draw(image).line(line, rng.choice(colours), rng.randint(1, 5))
    try:
        reading = read(image, threshold=threshold, invert=invert)
    except MazeError as error:
        assert "blank" in str(error) or "noise" in str(error)
        return
    maze = clicked(reading, point(), point())
    if reading.terrain and (points := traced(reading, maze)[0]):
        assert (points[0], points[-1]) == (reading.point_of(maze.start), reading.point_of(maze.goals[0]))


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP"])
def test_each_kind_of_file_is_decoded(kind):
    assert read_picture(*open_picture(saved(PICTURE, kind))).maze == MAZE


def test_sixteen_bit_grey_is_scaled():
    deep = PICTURE.convert("L").convert("I").point(lambda value: 200 * value + 3000).convert("I;16")
    assert read_picture(*open_picture(saved(deep, "PNG"))).maze == MAZE


def test_a_photograph_is_turned_by_its_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    data = saved(PICTURE.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)
    assert read_picture(*open_picture(data)).maze == MAZE


@pytest.mark.parametrize("side", [8000, 60_000])
def test_the_limit_is_checked_before_decoding(side):
    data = saved(PICTURE, "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(MazeError, match="past the limit"):
        open_picture(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "cannot be decoded"),
        (saved(PICTURE, "PNG")[:200], "cannot be decoded"),
        (b'<?xml version="1.0"?>\n<svg/>', "cannot draw an SVG"),
    ],
    ids=["empty", "cut short", "svg"],
)
def test_files_that_cannot_be_decoded(data, message):
    with pytest.raises(MazeError, match=message):
        open_picture(data)


def test_missing_pillow_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(MazeError, match="needs Pillow"):
        open_picture(b"GIF89a")
