"""Our own JSON, SVG and PNG open as the maze that was saved, and a changed picture does not."""

import json
import random
import re
from dataclasses import replace
from io import BytesIO
from xml.dom import minidom
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import mazesolver
from mazekit import ROOT, any_mazes, fewest_moves, random_maze, random_shaped_maze
from mazesolver import saved
from mazesolver.api import exporting
from mazesolver.cli import main
from mazesolver.maze import Maze, MazeError
from mazesolver.render.record import to_json
from mazesolver.render.svg import to_svg
from mazesolver.reshape import blank
from mazesolver.solvers import solve

RELEASED, FROZEN = ROOT / "tests/cases/released", ROOT / "tests/frozen"
TWO_WALLS = (RELEASED / "two-walls.svg").read_text()
HEXAGONS = Maze(2, 3, "walls", bytes([1, 6, 2, 0, 1, 0]), 0, (5, 2), "hex", bytes([1, 1, 9, 0, 255, 1]))


def opened(data):
    found = saved.read(data)
    return found and found[1]


def reopened(svg):
    return opened(svg.encode())


def saved_again(svg):
    """As other programs leave a file that they have not changed."""
    root = ElementTree.fromstring(svg)
    for number, element in enumerate(root.iter()):
        element.attrib = dict(reversed(element.items()), id=f"part{number}")
        if "d" in element.attrib:
            element.set("d", re.sub("([A-Za-z])", r" \1 ", element.get("d").replace(" ", ",")))
    root.insert(0, ElementTree.Element("{http://www.w3.org/2000/svg}defs"))
    root.insert(0, ElementTree.Element("{urn:an-editor}view", zoom="2"))
    yield ElementTree.tostring(root, "utf-16")
    yield minidom.parseString(svg).toprettyxml("\t", "\r\n", "utf-8")
    yield b"\xef\xbb\xbf<!-- saved -->\n" + svg.replace("\n", "").encode()


@pytest.mark.parametrize(
    "case",
    [case for case in json.loads((RELEASED / "expected.json").read_text()) if case["file"].endswith("svg")],
    ids=lambda case: case["file"],
)
def test_released_drawings_open_and_are_drawn_the_same(case):
    text = (RELEASED / case["file"]).read_text()
    maze = reopened(text)
    assert (maze.rows, maze.cols, fewest_moves(maze)) == (case["rows"], case["cols"], case["moves"])
    assert list(maze.position(maze.start)) == case["start"]
    assert sorted(list(maze.position(goal)) for goal in maze.goals) == case["goals"]
    assert to_svg(maze) == text


def test_sparse_mazes_come_back():
    rng = random.Random(1)
    for number in range(200):
        size, style = (rng.randint(1, 25), rng.randint(1, 25)), rng.choice(["walls", "blocks"])
        maze = random_maze(rng, *size, style, rng.choice([0, 0.01, 0.05, 0.3]), rng.randint(1, 3))
        path = solve(maze).cells if number % 2 else None
        if number % 5 == 0:
            maze = replace(maze, start=None, goals=maze.goals[1:])
        assert (
            reopened(to_svg(maze, path, "<Maze> & 3 by 4" * (number % 3), marks=[0] * (number % 2))) == maze
        )


@pytest.mark.parametrize(("side", "style"), [(995, "walls"), (1990, "walls"), (1300, "blocks")])
def test_layouts_of_one_size_are_told_apart(side, style):
    maze = blank(side, side, style)
    assert reopened(to_svg(maze, title="Mine")) == maze
    bare = replace(maze, start=None, goals=())
    assert reopened(to_svg(bare)) == bare


@settings(max_examples=60)
@given(any_mazes())
def test_any_maze_comes_back(maze):
    assert opened(to_json(maze).encode()) == maze
    svg = to_svg(maze, [maze.start], "A title")
    assert [opened(data) for data in (svg.encode(), *saved_again(svg))] == [maze] * 4


def test_a_wall_changed_in_an_editor_counts():
    assert fewest_moves(reopened(TWO_WALLS)) == 22
    assert fewest_moves(reopened(TWO_WALLS.replace('<path d="M48 97.5h147"/>', ""))) == 12
    assert (
        fewest_moves(reopened(TWO_WALLS.replace("M48 97.5h147", "m 195,97.5 H 48 M 0,97.5 51,97.5"))) is None
    )


@pytest.mark.parametrize("svg", [TWO_WALLS, to_svg(HEXAGONS)], ids=["square", "hex"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("</g>\n<rect", '<line x2="90" y2="90"/></g>\n<rect'),
        ("</svg>", '<rect width="90" height="90" fill="#ffffff"/></svg>'),
        ("</svg>", "<style>path {display: none}</style></svg>"),
        ("<path ", '<path style="display:none" '),
        ("<path ", '<path transform="translate(0 24)" '),
        ("<g stroke", '<g transform="rotate(90)" stroke'),
        ('stroke="#111111"', 'stroke="#ffffff"'),
        ('viewBox="0 0', 'viewBox="50 0'),
        ('d="M', 'd="M1'),
        ('r="', 'r="1'),
        ("</svg>", ""),
        ("<svg", '<!DOCTYPE svg [<!ENTITY a "b">]><svg'),
    ],
)
def test_a_changed_drawing_is_not_taken_for_the_maze_it_was(svg, old, new):
    assert old in svg
    assert reopened(svg.replace(old, new, 1)) is None


@pytest.mark.parametrize(
    "stroke", ["M0 nanh3", "M0 49.5h1e999", "M0 49.5h9999", "M0 49.5c1 2", "M0 49.5h195" * 999]
)
def test_strange_strokes_are_refused(stroke):
    assert reopened(TWO_WALLS.replace("M0 49.5h147", stroke)) is None


def test_a_changed_record_is_not_believed():
    assert reopened(to_svg(HEXAGONS).replace("[1,1,9]", "[1,1,1]")) is None


def png_of(image, **options):
    file = BytesIO()
    image.save(file, "PNG", **options)
    return file.getvalue()


def test_a_stamp_holds_while_the_pixels_do():
    white, black = (png_of(Image.new("L", (9, 9), shade)) for shade in (255, 0))
    stamped = exporting.stamp(exporting.stamp(white, blank(2, 2)), HEXAGONS)
    assert opened(stamped) == HEXAGONS
    assert Image.open(BytesIO(stamped)).getextrema() == (255, 255)
    chunk = stamped[len(white) - 12 : -12]
    turned = Image.Exif()
    turned[0x0112] = 6
    for changed in (black, png_of(Image.new("L", (9, 9), 255), exif=turned)):
        assert opened(changed[:-12] + chunk + changed[-12:]) is None
    assert opened(white) is opened(stamped[:-30]) is None
    with pytest.raises(MazeError, match="not a whole PNG"):
        exporting.stamp(white[:-1], HEXAGONS)


@pytest.mark.parametrize("name", ["json", "svg", "png"])
def test_frozen_samples_open(name):
    assert saved.read((FROZEN / f"maze-v1.{name}").read_bytes()) == (name, HEXAGONS)


@given(st.binary() | st.sampled_from([b'{"maze": [[0, 1]]}', b'{"a": {"format": "mazesolver"}}', b"<svg/>"]))
def test_other_files_are_left_to_other_readers(data):
    assert opened(data) is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_opens_in_any_layout(encoding):
    maze = random_shaped_maze(random.Random(2), 4, 0, "round", costs=True)
    text = json.dumps(json.loads(to_json(maze), parse_int=float), sort_keys=True, indent="\t").replace(
        "\n", "\r\n"
    )
    assert opened(text.encode(encoding)) == maze


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2, "portals": []}, "has version 2"),
        ({"version": "1"}, '"version" must be a whole number'),
        ({"goal": [0, 1]}, "'goal' is not one of its keys"),
        ({"shape": ["hex"]}, "no shape called"),
        ({"style": "blocks"}, "row 0, column 1 of .cells. must be a digit from 0 to 1"),
        ({"rows": 10**9}, "past the limit"),
        ({"rows": 3}, "3 in all"),
        ({"cells": ["162", "01"]}, "row 1 of .cells. must be a string of length 3"),
        ({"cells": ["162", "01é"]}, "row 1, column 2"),
        ({"ground": [[1, 1, 256], [1, 1, 1]]}, "from 0 to 255"),
        ({"ground": [[1, 1, 1.5], [1, 1, 1]]}, "from 0 to 255"),
        ({"start": [1, 0]}, "outside the maze's outline"),
        ({"start": 4}, "pair of whole numbers"),
        ({"goals": [0, 1]}, "pair of whole numbers"),
        ({"diagonal": "no"}, "true or false"),
    ],
)
def test_damaged_json_says_what_is_wrong(change, message):
    with pytest.raises(MazeError, match=message):
        opened(json.dumps(json.loads(to_json(HEXAGONS)) | change).encode())


def test_deep_nesting_is_refused_before_it_is_built():
    with pytest.raises(MazeError, match="too deep"):
        opened(b'{"format": "mazesolver", "goals": ' + b'["]",' * 99)
    assert reopened(TWO_WALLS.replace("<title>", "<desc>" * 99 + "</desc>" * 99 + "<title>")) is None


def test_json_that_is_cut_short_names_the_line():
    with pytest.raises(MazeError, match=r"Line 4.*damaged"):
        opened(to_json(HEXAGONS).encode()[:55])


@pytest.mark.parametrize(
    "key", ['"format": "mazesolver2"', '"fromat": "mazesolver"', '"format": 1', '"a": 1']
)
def test_a_damaged_format_key_is_named_and_the_cells_are_not_read_as_a_grid(key):
    with pytest.raises(MazeError, match='damaged: "format" must be'):
        mazesolver.read(to_json(HEXAGONS).replace('"format": "mazesolver"', key))


@pytest.mark.parametrize("shape", ["square", "hex"])
def test_walls_take_a_thickness_and_a_png_a_size(shape, tmp_path):
    def written(wall, ending):
        file = tmp_path / f"{wall}.{ending}"
        words = (
            f"generate --rows 6 --cols 6 --seed 1 --shape {shape} --thickness {wall}% --width 2in --dpi 150"
        )
        assert main([*words.split(), "-o", str(file)]) == 0
        assert mazesolver.read(file.read_bytes()) == mazesolver.generate(6, 6, seed=1, shape=shape)
        return file

    written(25, "svg")
    thick, thin = (Image.open(written(wall, "png")) for wall in (25, 12.5))
    assert thick.width == 300 and list(map(round, thick.info["dpi"])) == [150, 150]
    thick_ink, thin_ink = (sum(picture.convert("L").histogram()[:60]) for picture in (thick, thin))
    assert 1.7 < thick_ink / thin_ink < 2.4
    assert main(["generate", "--rows=6", "--cols=6", "--width=9", "-o", str(tmp_path / "small.png")]) == 2
