import io
import random
from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given
from PIL import Image, ImageDraw

from mazekit import SHAPES, any_mazes, graph_of
from mazesolver import masks, read
from mazesolver.api import making
from mazesolver.cli import main
from mazesolver.generators import generate
from mazesolver.masks import fitting
from mazesolver.masks.joining import joined
from mazesolver.maze import MazeError
from mazesolver.reshape import blank

ELL = (b"\1\0\0", b"\1\0\0", b"\1\1\1")


def beyond_sides(maze, cell):
    return {-1 if side.neighbour is None else side.neighbour for side in maze.grid.sides(cell)}


def outside_of(maze):
    """The cells with no floor that lead to the border, and -1 for what lies beyond it."""
    graph = nx.Graph()
    graph.add_node(-1)
    for cell in filter(maze.is_solid, range(maze.size)):
        beyond = beyond_sides(maze, cell)
        graph.add_edges_from((cell, other) for other in beyond if other < 0 or maze.is_solid(other))
    return nx.node_connected_component(graph, -1)


@pytest.mark.parametrize("shape", SHAPES)
def test_outlines_and_words_hold_one_tree_with_its_ends_on_the_outer_edge(shape):
    word = generate(22 if shape == "round" else 13, seed=1, shape=shape, mask=masks.word("Oh"))
    for maze in [word, *(generate(10, seed=1, shape=shape, mask=name) for name in masks.OUTLINES)]:
        assert nx.is_tree(graph_of(maze))
        outside, ends = outside_of(maze), (maze.start, *maze.goals)
        if maze.ground:
            assert all(outside & beyond_sides(maze, end) for end in ends)
            apart = complex(*maze.grid.centre(ends[0])) - complex(*maze.grid.centre(ends[1]))
            assert abs(apart) > 0.65 * max(maze.grid.extent)


@pytest.mark.parametrize("shape", SHAPES[:3])
def test_a_circle_is_round_on_every_lattice(shape):
    maze = generate(30, seed=0, shape=shape, mask="circle")
    radius = min(maze.grid.extent) / 2
    assert max(maze.grid.extent) < 2 * radius + 1
    for cell in range(maze.size):
        beyond = abs(complex(*maze.grid.centre(cell)) - complex(*maze.grid.middle)) - radius
        assert abs(beyond) < 0.1 or maze.is_solid(cell) == (beyond > 0)


@given(any_mazes(holes=True))
def test_a_new_maze_keeps_a_painted_ground_and_joins_its_pieces(old):
    if old.shape != "triangle" or old.cols > 1:
        rng = random.Random(old.cells)
        ground = bytes(rng.choice([0, 0, 1, 7]) if cell else 3 for cell in range(old.size))
        maze = generate(old.rows, old.cols, "hunt-and-kill", seed=1, shape=old.shape, ground=ground)
        assert nx.is_tree(graph_of(maze))
        assert all(new == was or (was, new) == (0, 1) for was, new in zip(ground, maze.ground, strict=True))


def test_bridges_are_short():
    islands = b"\1\0\0\1\0\0\0\1" + bytes(8 * 5)
    assert joined(replace(blank(6, 8).with_open_ends(None, ()), ground=islands)).ground.count(1) == 8


def test_every_letter_has_its_own_drawing_with_its_holes():
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!?+-♥ÉÈÊÑÜÅČÇŁØȘŐÆŒÞĐĦŊƏĄĀĞŻƯỌ"
    assert len({masks.word(letter).rows for letter in letters}) == len(letters)
    assert masks.word(" hello  you ") == masks.word("HELLO YOU")
    for letter, holes in zip("BEO8", (2, 0, 1, 2), strict=True):
        maze = generate(10, seed=0, mask=masks.word(letter))
        inside = set(filter(maze.is_solid, range(maze.size))) - outside_of(maze)
        assert nx.number_connected_components(graph_of(blank(10, maze.cols)).subgraph(inside)) == holes


@pytest.mark.parametrize("shape", SHAPES)
def test_a_maze_too_small_for_its_word_names_a_size_that_works(shape):
    with pytest.raises(MazeError, match="too small") as refusal:
        generate(6, 6, seed=0, shape=shape, mask=masks.word("HI"))
    size = [int(word) for word in str(refusal.value).split() if word.isdigit()]
    assert generate(*size, seed=0, shape=shape, mask=masks.word("HI")).ground


def test_the_letters_of_latin_alphabets_can_be_spelled():
    blocks = [
        *range(0xC0, 0x180),
        *range(0x1CD, 0x1DD),
        *range(0x200, 0x21C),
        *range(0x1E00, 0x1E9A),
        *range(0x1EA0, 0x1EFA),
    ]
    unknown = {letter for letter in map(chr, blocks) if letter.isalpha() and not masks.can_spell(letter)}
    assert unknown == set()
    assert not masks.can_spell("Оля")


@pytest.mark.parametrize(
    ("text", "shape", "lines"),
    [
        ("Charlotte", "square", 1),
        ("Charlotte", "hex", 2),
        ("Łucja", "square", 1),
        ("Happy birthday", "square", 2),
    ],
)
def test_a_word_with_no_size_fills_a_page_with_passages_of_3_mm(text, shape, lines):
    maze = making.make(mask={"word": text}, shape=shape, seed=1)
    across, down = (side + 2 for side in maze.grid.extent)  # A drawing has a margin of one cell.
    assert 3 <= min(259 / across, 190 / down) < 4  # What both A4 and Letter leave within 10 mm of the edge.
    assert fitting.on_a_sheet(fitting.wrappings(text), shape)[0].height // masks.word("H").height == lines


@pytest.mark.parametrize(("text", "cause"), [("", "1 to 60"), ("A" * 61, "1 to 60"), ("迷路", "no '迷'")])
def test_words_that_cannot_be_drawn_are_refused(text, cause):
    with pytest.raises(MazeError, match=cause):
        masks.word(text)


@pytest.mark.parametrize(
    "text",
    [
        "#\n#\n###",
        "\n\n  X..\r\n  X..\r\n  XXX  \r\n\r\n",
        "100\n100\n111\n",
        "1 0 0\n1 0 0\n1 1 1\n",
        "1,0,0\n1,0,0\n1,1,1\n",
        "1,0,0\n,,\n1,0,0\n  \n1,1,1\n",
        'x;;\n"x";;\nx;x;x\n',
        "█\t\t\n█\t\t\n█\t█\t█\n",
    ],
)
def test_a_drawing_in_text_reads_the_same_however_it_is_saved(text):
    assert masks.from_text(text).rows == ELL


def test_a_stray_symbol_in_a_drawing_is_named():
    with pytest.raises(MazeError, match=r"Line 1, column 1: .*'#'.*'M'"):
        masks.from_text("My mask\n###\n###")
    with pytest.raises(MazeError, match="empty"):
        masks.from_text("...\n...")


def picture_of_an_ell(ink, paper):
    picture = Image.new("RGBA", (50, 50), paper)
    ImageDraw.Draw(picture).polygon([(5, 5), (14, 5), (14, 25), (34, 25), (34, 34), (5, 34)], ink)
    return picture


@pytest.mark.parametrize(
    ("ink", "paper"), [("black", "white"), ("white", "black"), ("yellow", "white"), ("white", (0, 0, 0, 0))]
)
def test_a_silhouette_is_what_is_not_background(ink, paper):
    mask = masks.from_pixels(50, 50, picture_of_an_ell(ink, paper).tobytes())
    assert generate(3, seed=0, mask=mask).ground == b"".join(ELL)


def test_the_command_line_takes_names_words_text_and_pictures(tmp_path, capsysbinary):
    def made(*words):
        assert main(["generate", "--seed", "1", *map(str, words)]) == 0
        return read(capsysbinary.readouterr().out)

    (tmp_path / "ell.txt").write_text("#\n#\n###", "utf-16")
    picture_of_an_ell("black", "white").convert("RGB").save(photo := io.BytesIO(), "JPEG")
    (tmp_path / "ell.jpg").write_bytes(photo.getvalue())
    assert made("--mask", tmp_path / "ell.txt").ground == b"".join(ELL)
    assert made("--mask", tmp_path / "ell.jpg", "--rows", 3, "--cols", 3).ground == b"".join(ELL)
    assert made("--word", "hi", "--rows", 12) == generate(12, seed=1, mask=masks.word("hi"))
    assert made("--word", "hi") == making.make(mask={"word": "hi"}, seed=1)
    options = "--mask", "star", "--shape", "round", "--rows", 9, "--difficulty", "hard", "--ends", "random"
    assert made(*options) == generate(9, seed=1, shape="round", mask="star", difficulty="hard", ends="random")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--rows 5", "--rows R and --cols C"),
        ("--mask heart", "with --rows R."),
        ("--rows 5 --mask hart", "circle, heart"),
        ("--rows 5 --mask missing.png", "No such file"),
        ("--rows 5 --shape round --algorithm eller", "needs a square grid"),
    ],
)
def test_the_command_line_says_what_is_wrong(words, cause, capsys):
    assert main(["generate", *words.split()]) == 2
    assert cause in capsys.readouterr().err
