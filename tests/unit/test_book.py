import os
import random
import re
import shlex
import shutil
import subprocess
import zlib
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageDraw

from environment import chromium_on_path
from mazekit import SHAPES, fewest_moves
from mazesolver import masks
from mazesolver.api import exporting
from mazesolver.cli import main
from mazesolver.facts import facts
from mazesolver.maze import MazeError
from mazesolver.render.book import BookRecipe, Design
from mazesolver.render.book.design import WORDING
from mazesolver.render.book.puzzles import puzzles
from mazesolver.render.book.style import style_sheet
from mazesolver.render.palette import GOAL, SOLUTION, START

MIXED = {"seed": 7, "count": 4, "shapes": list(SHAPES), "size": [6, 9]}
RANDOM_RECIPES = int(os.environ.get("BOOK_RECIPES", 6))


def pages_of(**settings):
    return ElementTree.fromstring(exporting.book(**settings)["body"]).findall("section")


def walls_on(pages):
    return [ElementTree.tostring(figure.find("svg/g")) for page in pages for figure in page.iter("figure")]


def text_on(pages):
    return " ".join(text for page in pages for text in page.itertext())


def test_puzzles_come_first_and_then_their_answers():
    pages = pages_of(**MIXED | {"count": 6}, per_page=4, key=4)
    assert [len(page.findall(".//figure")) for page in pages] == [4, 2, 4, 2]
    assert walls_on(pages[:2]) == walls_on(pages[2:])
    assert len(set(walls_on(pages))) == 6
    assert [len(page.findall(f".//*[@stroke='{SOLUTION}']")) for page in pages] == [0, 0, 4, 2]
    for number, page in enumerate(pages, 1):
        assert page.findtext("footer") == str(number)
        assert ("--seed=7" in text_on([page])) == (number == 4)
        for svg in page.iter("svg"):
            assert svg.find(f"path[@fill='{START}']") is not None
            assert svg.find(f"*[@fill='{GOAL}']") is not None


def test_the_key_gives_the_fewest_moves():
    recipe = MIXED | {"loops": 0.5}
    remarks = [caption.findtext("span") for caption in pages_of(**recipe)[4].iter("figcaption")]
    assert remarks == [f"{fewest_moves(maze)} moves" for maze, _ in puzzles(BookRecipe(**recipe))]


@pytest.mark.parametrize(
    ("recipe", "checksum"),
    [
        ({}, 2618209909),
        ({"per_page": 2, "difficulty": ("hard", "easy"), "size": (20, 6)}, 196720982),
        ({"per_page": 6, "algorithm": "eller", "loops": 0.3, "paper": "letter"}, 1679919864),
        ({"shapes": ["hex", "round", "triangle"], "outlines": ["none", "heart"], "paper": "6x9"}, 2374228626),
    ],
)
def test_a_recipe_keeps_its_mazes(recipe, checksum):
    """Or a new key would not fit old copies. The checksums of plain squares are from release 0.2.0."""
    made = puzzles(BookRecipe(7, count=5, **recipe))
    assert zlib.crc32(b"".join(maze.cells + level.encode() for maze, level in made)) == checksum


def likeness(maze, mask):
    """What the maze's floor and the silhouette share, of all that either covers, each cropped to its box."""
    floor = Image.new("1", [round(8 * side) + 1 for side in maze.grid.extent])
    for cell in range(maze.size):
        if not maze.is_solid(cell):
            ImageDraw.Draw(floor).polygon([(8 * x, 8 * y) for x, y in maze.grid.corners(cell)], 1)
    floor = floor.crop(floor.getbbox())
    drawn = Image.frombytes("L", (mask.width, mask.height), b"".join(mask.rows)).resize(floor.size, 0)
    drawn = drawn.point(lambda value: 255 * value).convert("1")
    both, either = ImageChops.logical_and(floor, drawn), ImageChops.logical_or(floor, drawn)
    return both.histogram()[-1] / either.histogram()[-1]


@pytest.mark.parametrize("seed", range(RANDOM_RECIPES))
def test_no_maze_of_a_mixed_book_is_too_small_or_out_of_order(seed):
    rng = random.Random(seed)
    outline = rng.choice(list(masks.OUTLINES))
    recipe = BookRecipe(
        seed,
        count=rng.randint(3, 12),
        shapes=rng.sample(SHAPES, rng.randint(1, 4)),
        outlines=[outline, *["none"] * rng.randint(0, 2)],
        size=sorted(rng.choices(range(6, 18), k=2)),
        difficulty=rng.choice([("easy", "hard"), ("easy", "medium"), ("easy", "easy"), ("hard", "hard")]),
        algorithm=rng.choice(["backtracker", "prim", "kruskal"]),
        per_page=rng.choice([1, 1, 2, 4]),
        paper=rng.choice(["a4", "letter", "6x9", "8.5x8.5"]),
    )
    try:
        made = puzzles(recipe)
    except MazeError as refusal:
        assert f"{outline!r} needs more cells" in str(refusal)
        assert recipe.per_page > 1 or "square" not in recipe.shapes
        return
    scores = [facts(maze).difficulty for maze, _ in made]
    levels = [("easy", "medium", "hard").index(level) for _, level in made]
    assert scores == sorted(scores) and levels == sorted(levels)
    for maze, _ in made:
        assert maze.shape in recipe.shapes
        assert maze.floor.count(1) >= (100 if maze.ground else 36)
        assert not maze.ground or likeness(maze, masks.outline(outline)) > 0.8


def test_a_mixed_book_of_one_level_stays_within_it():
    def scores(level):
        recipe = BookRecipe(1, count=4, shapes=["hex", "square"], difficulty=(level, level))
        return [facts(maze).difficulty for maze, _ in puzzles(recipe)]

    easy = scores("easy")
    assert max(easy) < 1.6 * min(easy) and max(easy) < min(scores("medium"))


@pytest.mark.parametrize(("outline", "is_turned"), [("fish", True), ({"word": "Max"}, True), ("star", False)])
def test_a_wide_outline_lies_along_the_page(outline, is_turned):
    for page in pages_of(seed=1, count=1, outlines=[outline]):
        *_, width, height = map(float, page.find(".//svg").get("viewBox").split())
        assert (height > 1.3 * width) == is_turned


def test_pictures_at_the_ends_leave_a_crowded_page_its_passages():
    [page] = pages_of(seed=1, count=6, paper="a5", per_page=6, start_icon="A", finish_icon="B")[:1]
    *_, width, height = map(float, page.findall(".//svg")[-1].get("viewBox").split())
    assert 24 * min(57 / width, 46 / height) >= 3  # A cell is 24 units. A browser gives it 57 by 46 mm.


@pytest.mark.parametrize(("paper", "pages"), [("a4", 1), ("a5", 2)])
def test_the_recipe_leaves_a_page_that_it_would_cramp(paper, pages):
    made = pages_of(seed=1, count=6, paper=paper, per_page=6, key=0, start_icon="A", finish_icon="B")
    assert len(made) == pages and "--seed=1" in text_on(made[-1:])


def test_the_printed_recipe_alone_decides_the_mazes(tmp_path):
    recipe = {"seed": 7, "count": 2, "shapes": ["hex"], "outlines": ["none", {"word": "I'm"}], "loops": 0.1}
    pages = pages_of(**recipe, key=0)
    _, *words = shlex.split("".join(pages[-1].find("small").itertext()))
    assert main([*words, "--paper=letter", "--only=key", "--title=Later", "-o", f"{tmp_path}/key.html"]) == 0
    later = re.search('<div class="book">.*</div>', (tmp_path / "key.html").read_text("utf-8"), re.S)[0]
    assert walls_on([ElementTree.fromstring(later)]) == walls_on(pages)
    assert not set(walls_on(pages)) & set(walls_on(pages_of(**recipe | {"seed": 8})))


def test_every_printed_word_can_be_changed():
    wording = dict.fromkeys(WORDING, "ж") | {"maze": "第#问"}
    book = exporting.book(**MIXED, title="я", author="ю", name_line=True, show_recipe=False, wording=wording)
    text = text_on([ElementTree.fromstring(book["body"])])
    assert "第4问" in text and not re.search("[A-Za-z]", text)
    assert "--seed=7" in book["html"]


def test_backs_can_be_blank_and_the_gutter_grows_with_the_pages():
    pages = pages_of(**MIXED, title_page=True, blank_backs=True, only="puzzles")
    assert [len(page) > 0 for page in pages] == [True, False] * 5
    for count, inches in ((150, 0.375), (300, 0.5), (502, 0.75)):
        style = style_sheet("6x9", Design(), count)
        _, outer, _, inner = map(float, re.findall(r"[\d.]+", re.search("padding: .*", style)[0]))
        assert inner >= inches * 25.4 and outer >= 6.35


def test_what_users_type_stays_text_and_the_body_needs_no_inline_style():
    typed = "</title><script>'&\""
    texts = dict.fromkeys(["title", "author", "text"], typed)
    wording = dict.fromkeys(WORDING, typed)
    book = exporting.book(seed=1, count=1, name_line=True, start_icon="<b>", wording=wording, **texts)
    body = ElementTree.fromstring(book["body"])
    assert {body.findtext(f".//{tag}") for tag in ("h1", "h2", "p", "header/span", "text")} == {typed}
    assert body.findtext(".//defs/text") == "<b>"
    assert "style" not in book["body"]
    assert not re.search('<script|src=|href="[^#]|url\\(', book["html"])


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
        ({"shapes": ["round"], "outlines": ["star"], "per_page": 2}, "'star' needs more cells.*squares"),
        ({"difficulty": ["easy", "fiendish"]}, "no difficulty called"),
        ({"paper": "148x210"}, "in inches unless"),
        ({"paper": "folio"}, "such as 6x9"),
        ({"paper": "4x4", "per_page": 6}, "no room for 6"),
        ({"title": "x" * 101}, "Shorten it"),
        ({"text": "x\n" * 40}, "has room for"),
        ({"wording": {"begin": "Go"}}, "no printed word called 'begin'"),
        ({"start_icon": "https://example.org/cat.png"}, "one emoji, or a picture"),
        ({"finish_icon": "cheese"}, "one emoji, or a picture"),
        ({"wall": 80}, "from 4 to 50"),
        ({"key": 5}, "4, 6 or 9"),
        ({"key": 0, "only": "key"}, "only the key"),
        ({"unsolvable": True}, "no setting called 'unsolvable'"),
    ],
)
def test_a_bad_recipe_is_refused(change, message):
    with pytest.raises(MazeError, match=message):
        exporting.book(**MIXED | change)


def test_the_command_writes_the_same_book(tmp_path, capsys):
    file = tmp_path / "book.html"
    words = ["book", "--seed=7", "--count=4", "--shapes", ",".join(SHAPES), "--size=6-9", "-o", str(file)]
    assert main(words) == 0
    assert file.read_text("utf-8") == exporting.book(**MIXED)["html"]
    assert "5 pages" in capsys.readouterr().err
    assert main(words) == 2
    assert main(["book", "--text", str(tmp_path / "missing.txt")]) == 2
    assert main(["book", "--only=key"]) == 2
    assert "with its --seed" in capsys.readouterr().err


def test_the_command_takes_a_silhouette_and_a_picture(tmp_path, capsys):
    Image.new("RGB", (9, 9), "red").save(tmp_path / "Dot.png")
    (tmp_path / "Ell.txt").write_text("#\n#\n###")
    files = ["--outlines", f"{tmp_path}/Ell.txt", "--finish-icon", f"{tmp_path}/Dot.png"]
    assert main(["book", "--count=1", *files]) == 0
    html = capsys.readouterr().out
    assert 'id="book-finish" href="data:image/png;base64,' in html and 'href="#book-finish"' in html


def test_a_pdf_without_a_browser_says_what_to_do(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert main(["book", "-o", str(tmp_path / "book.pdf")]) == 2
    assert re.search("needs Chrome, Edge or Chromium.*--browser.*html", capsys.readouterr().err)


@pytest.mark.skipif(
    not (chromium_on_path() and shutil.which("pdftoppm")), reason="needs Chromium and Poppler"
)
def test_a_pdf_for_print_on_demand_has_its_size_margins_and_fonts(tmp_path):
    def told(*command):
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    recipe = (
        "--count=50 --paper=6x9 --size=8-12 --shapes=square,hex,round,triangle --outlines=none,none,heart"
    )
    words = f"book {recipe} --seed=1 --black --author=Zoë --no-recipe".split()
    assert main([*words, "-o", str(tmp_path / "book.pdf")]) == 0
    assert sorted(file.name for file in tmp_path.iterdir()) == ["book.pdf", "book.recipe.txt"]
    assert "--seed=1" in (tmp_path / "book.recipe.txt").read_text()
    assert told("pdfinfo", "-l", "99", "book.pdf").count("size:  432 x 648 pts") == 60
    fonts = told("pdffonts", "book.pdf").splitlines()[2:]
    assert fonts and all(font.split()[-5] == "yes" for font in fonts)

    dpi = 32
    told("pdftoppm", "-r", str(dpi), "book.pdf", "page")
    for number in range(1, 61):
        red, green, blue = Image.open(tmp_path / f"page-{number:02}.ppm").split()
        assert red.tobytes() == green.tobytes() == blue.tobytes()
        left, top, right, bottom = (side / dpi for side in ImageChops.invert(red).getbbox())
        inner, outer = (left, 6 - right) if number % 2 else (6 - right, left)
        assert inner >= 0.5 and min(outer, top, 9 - bottom) >= 0.25
