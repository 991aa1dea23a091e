"""Each recipe of "Adding things" in docs/architecture.md, followed to the letter."""

import sys
from dataclasses import replace
from io import BytesIO

import networkx as nx
import pytest
from PIL import Image, ImageColor

from mazesolver import Maze, check_path, generate, read, solve, write
from mazesolver.api import files, making, solving
from mazesolver.cli import commands, main
from mazesolver.formats import FORMATS, load
from mazesolver.formats.named import Format
from mazesolver.generators import GENERATORS, Generator
from mazesolver.render.book import BookRecipe
from mazesolver.render.book.figures import Figure
from mazesolver.render.book.puzzles import puzzles
from mazesolver.render.palette import INK, PAPER
from mazesolver.render.terminal import text_view
from mazesolver.shapes import SHAPES
from mazesolver.shapes.lattices import Tiling
from mazesolver.solvers import SOLVERS, Search, Solver, solvers_for
from mazesolver.solvers.search import path_to


def graph_of(maze):
    return nx.Graph((a, b) for a, b, _ in maze.edges())


class Herringbone(Tiling):
    """Parallelograms, which lean the other way in every second row."""

    lines = (0, 1, 0, 1)

    def _extent(self):
        return self.cols + 0.5, self.rows

    @staticmethod
    def moves(row, col):
        return (-1, 0), (0, 1), (1, 0), (0, -1)

    def centre(self, cell):
        row, col = self.position(cell)
        return col + 0.75, row + 0.5

    def outline(self, cell):
        row, col = self.position(cell)
        top, bottom = (col + 0.5, col) if row % 2 else (col, col + 0.5)
        corners = (top, row), (top + 1, row), (bottom + 1, row + 1), (bottom, row + 1)
        return [(way, corner, 0) for way, corner in enumerate(corners)]

    def estimate(self, a, b):
        (row, col), (to_row, to_col) = self.position(a), self.position(b)
        return abs(row - to_row) + abs(col - to_col)


@pytest.fixture
def herringbone(monkeypatch):
    monkeypatch.setitem(SHAPES, "herringbone", Herringbone)
    return generate(7, 9, shape="herringbone", seed=1, loops=0.3)


def test_a_new_shape_is_solved_and_checked(herringbone):
    large = generate(70, shape="herringbone", mask="heart", seed=1, loops=0.3)  # For the tuned methods.
    assert set(SOLVERS) - set(solvers_for(herringbone)) == {"jps"}
    for maze, names in ((herringbone, solvers_for(herringbone)), (large, ["shortest"])):
        graph = graph_of(maze)
        fewest = nx.shortest_path_length(graph, maze.position(maze.start), maze.position(maze.goals[0]))
        for name in names:
            result = solve(maze, name)
            assert result.solved
            assert nx.is_path(graph, result.path)
            assert result.moves == fewest or SOLVERS[name].optimal not in ("cost", "moves")
    assert check_path(herringbone, solve(herringbone).path)


@pytest.mark.parametrize("format", ["json", "svg", "png"])
def test_a_new_shape_is_saved_and_opened(herringbone, format):
    maze = herringbone.with_cells({(2, 2): 5})
    assert read(write(maze, format)) == maze


def test_a_new_shape_is_drawn_with_each_of_its_walls(herringbone):
    opened = herringbone.with_walls({((3, 3), (3, 4)): False})
    built = herringbone.with_walls({((3, 3), (3, 4)): True})
    for maze, colour in ((built, INK), (opened, PAPER)):
        picture = Image.open(BytesIO(write(maze, "png")))
        pixels_a_cell = picture.width / 11.5  # With a margin of one cell on each side.
        on_the_wall = (1 + 4.25) * pixels_a_cell, (1 + 3.5) * pixels_a_cell  # It joins (4.5, 3) to (4, 4).
        assert picture.getpixel(on_the_wall) == ImageColor.getrgb(colour)
    for colour in (False, True):
        assert text_view(built, colour=colour) != text_view(opened, colour=colour)


def test_a_new_shape_is_in_the_menus_and_in_books(herringbone, capsys):
    assert "herringbone" in making.catalogue()["generators"]["prim"]["shapes"]
    assert "herringbone" in solving.catalogue()["solvers"]["fewest-turns"]["shapes"]
    assert making.mesh("herringbone", 7, 9)["extent"] == (9.5, 7)
    assert main(["generate", "--shape=herringbone", "--rows=3", "--cols=4"]) == 0
    assert read(capsys.readouterr().out).shape == "herringbone"
    [puzzle] = puzzles(BookRecipe(count=1, seed=1, shapes=["herringbone"], outlines=["heart"]))
    assert puzzle.maze.shape == "herringbone"
    svg, _ = Figure(puzzle.maze, (90, 90)).puzzle("1", {"start": "Begin", "finish": "End"}, [])
    assert "Begin" in svg


def test_a_new_solver(monkeypatch, tmp_path, capsys):
    def flood(problem):
        maze, parents, waiting = problem.maze, {problem.start: problem.start}, [problem.start]

        def reached():
            return bytes(cell in parents for cell in range(maze.size))

        for cell in waiting:
            if cell in problem.goals:
                return Search(path_to(cell, parents), reached)
            for step in maze.offsets()[maze.exits[cell]]:
                if cell + step not in parents:
                    parents[cell + step] = cell
                    waiting.append(cell + step)
        return Search([], reached)

    monkeypatch.setitem(SOLVERS, "flood", Solver(flood, "Flood", "Always the fewest moves.", "Queue"))
    maze = generate(5, 6, shape="hex", seed=1)
    assert solve(maze, "flood").path == solve(maze).path
    assert solving.catalogue()["solvers"]["flood"]["label"] == "Flood"
    (tmp_path / "maze.json").write_text(write(maze, "json"))
    assert main([str(tmp_path / "maze.json"), "--solver=flood"]) == 0
    assert f"{solve(maze).moves} moves" in capsys.readouterr().out


@pytest.mark.parametrize("shape", SHAPES)
def test_a_new_generator(monkeypatch, capsys, shape):
    def comb(plot, random):
        first, *others = (cell for layer in plot.layers() for cell in layer)
        joined = {first}
        for cell in others:
            choices = [other for other in plot.grid.neighbours(cell) if other in joined]
            yield choices[int(random() * len(choices))], cell
            joined.add(cell)

    monkeypatch.setitem(GENERATORS, "comb", Generator("Comb", "Each cell joins an earlier one.", comb))
    assert main(["generate", "--algorithm=comb", f"--shape={shape}", "--rows=4", "--cols=5"]) == 0
    maze = read(capsys.readouterr().out)
    assert nx.is_tree(graph_of(maze))
    assert len(graph_of(maze)) == maze.size
    assert shape in making.catalogue()["generators"]["comb"]["shapes"]


def test_a_new_format(monkeypatch):
    def read_packed(source):
        _, cols, digits = source.text.data.split()
        cells = bytes.fromhex(digits.decode())
        return source.request.answer(Maze(len(cells) // int(cols), int(cols), "walls", cells), "packed")

    row = Format(
        "Packed",
        ".pack",
        "walls",
        read_packed,
        recognise=lambda source: source.text.data.startswith(b"packed "),
        write=lambda maze: f"packed {maze.cols} {maze.cells.hex()}\n",
    )
    monkeypatch.setitem(FORMATS, "packed", row)
    maze = replace(generate(3, 4, seed=1), start=None, goals=())
    reading = load(write(maze, "packed"))
    assert (reading.format, reading.maze) == ("packed", maze)
    assert files.catalogue()["formats"]["packed"]["writable"]
    assert load(write(maze, "png")).maze == maze  # The new test does not trip over other files.


COUNT_COMMAND = '''
"""Count the cells of a maze."""

from .. import inputs


def configure(parser):
    parser.add_argument("file")
    inputs.add_options(parser)


def run(args):
    print(inputs.open_and_tell(args.file, args).maze.size)
    return 0
'''


def test_a_new_command(monkeypatch, tmp_path, capsys):
    (tmp_path / "count.py").write_text(COUNT_COMMAND)
    (tmp_path / "maze.txt").write_text("S.#\n..E\n")
    monkeypatch.setattr(commands, "__path__", [*commands.__path__, str(tmp_path)])
    assert main(["count", str(tmp_path / "maze.txt")]) == 0
    assert capsys.readouterr().out == "6\n"
    with pytest.raises(SystemExit):
        main(["--help"])
    assert "Count the cells of a maze." in capsys.readouterr().out
    del sys.modules[f"{commands.__name__}.count"]
