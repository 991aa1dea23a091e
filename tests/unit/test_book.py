import re
from xml.etree import ElementTree

import pytest

from mazekit import SHAPES, fewest_moves
from mazesolver.api import exporting
from mazesolver.cli import main
from mazesolver.maze import MazeError
from mazesolver.render.book import Recipe
from mazesolver.render.palette import GOAL, SOLUTION, START

MIXED = {"seed": 7, "count": 12, "shapes": list(SHAPES), "size": [6, 14]}


def pages_of(**recipe):
    return list(ElementTree.fromstring(exporting.book(**recipe)["body"]))


def walls_on(pages):
    return [ElementTree.tostring(svg[0]) for page in pages for svg in page.iter("svg")]


def test_puzzles_come_first_and_then_their_answers():
    pages = pages_of(**MIXED, per_page=4, key=9)
    assert [len(page.findall(".//figure")) for page in pages] == [4, 4, 4, 9, 3]
    assert walls_on(pages[:3]) == walls_on(pages[3:])
    assert len(set(walls_on(pages))) == 12
    assert [len(page.findall(f".//*[@stroke='{SOLUTION}']")) for page in pages] == [0, 0, 0, 9, 3]
    for number, page in enumerate(pages, 1):
        assert [*page.find("footer").itertext()][-1] == str(number)
        assert ("seed 7" in "".join(page.itertext())) == (number == 5)
        for svg in page.iter("svg"):
            assert svg.find(f"path[@fill='{START}']") is not None
            assert svg.find(f"*[@fill='{GOAL}']") is not None


def test_the_key_gives_the_fewest_moves():
    recipe = MIXED | {"loops": 0.5, "outlines": ["heart"], "size": [14, 16]}
    remarks = [span.text for page in pages_of(**recipe)[12:] for span in page.iter("span")]
    assert remarks == [f"{fewest_moves(maze)} moves" for maze, _ in Recipe(**recipe).puzzles()]


def test_shapes_take_turns_while_size_and_difficulty_rise():
    mazes, levels = zip(*Recipe(**MIXED).puzzles(), strict=True)
    assert [maze.shape for maze in mazes] == [*SHAPES] * 3
    assert levels == ("easy",) * 4 + ("medium",) * 4 + ("hard",) * 4
    assert all(earlier.size < later.size for earlier, later in zip(mazes, mazes[4:], strict=False))


def test_the_printed_recipe_alone_decides_the_mazes():
    first = walls_on(pages_of(**MIXED, key=0))
    assert walls_on(pages_of(**MIXED, key=4, paper="letter", title="Later"))[12:] == first
    assert not set(first) & set(walls_on(pages_of(**MIXED | {"seed": 8})))


def test_a_title_stays_text_and_the_body_needs_no_inline_style():
    title = "</title><script>alert('&')</script>"
    book = exporting.book(seed=1, count=1, title=title)
    assert ElementTree.fromstring(book["body"]).findtext(".//h1") == title
    assert "style" not in book["body"]
    assert book["body"] in book["html"] and book["style"] in book["html"]
    assert not re.search("<script|src=|href=|url\\(", book["html"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"size": [10, 55]}, "too small to draw in. Choose a size of at most 54"),
        ({"size": [27, 10], "per_page": 4}, "at most 26, or fewer mazes a page"),
        ({"size": [None, 9]}, "whole number of cells"),
        ({"count": 201}, "from 1 to 200"),
        ({"count": None}, "from 1 to 200"),
        ({"shapes": []}, "at least one shape"),
        ({"shapes": ["oval"]}, "no shape called 'oval'"),
        ({"difficulty": ["easy", "fiendish"]}, "no difficulty called"),
        ({"title": "x" * 101}, "Shorten it"),
        ({"key": 5}, "4, 6 or 9"),
        ({"unsolvable": True}, "no setting called 'unsolvable'"),
    ],
)
def test_a_bad_recipe_is_refused(change, message):
    with pytest.raises(MazeError, match=message):
        exporting.book(**MIXED | change)


def test_the_command_writes_the_same_book(tmp_path, capsys):
    file = tmp_path / "book.html"
    words = ["book", "--seed", "7", "--shapes", ",".join(SHAPES), "--size", "6-14", "-o", str(file)]
    assert main(words) == 0
    assert file.read_text("utf-8") == exporting.book(**MIXED)["html"]
    assert "14 pages" in capsys.readouterr().err
    assert main(words) == 2
    assert main(["book", "-o", str(tmp_path / "book.pdf")]) == 2
    assert "A book is HTML" in capsys.readouterr().err
