import io
import re
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings

from mazekit import SHAPES, any_mazes
from mazesolver.generators import generate
from mazesolver.maze import Maze
from mazesolver.render.printouts import printout
from mazesolver.render.terminal import terminal_view, text_view
from mazesolver.solvers import solve

SQUARES = Maze(2, 3, "walls", bytes([0, 2, 2, 0, 1, 0]), 4, (2,))
HEXAGONS = Maze(2, 2, "walls", bytes([1, 2, 0, 0]), 0, (3,), "hex", bytes([1, 7, 1, 1]))


def test_squares_as_letters():
    assert text_view(SQUARES, [4, 3, 0, 1, 2]).splitlines() == [
        "##### #",
        "#****G#",
        "#*#####",
        "#**S# #",
        "### ###",
    ]
    assert text_view(SQUARES, reached=b"\1\1\0\1\1\0").splitlines()[1::2] == ["#. . G#", "#. S# #"]


def test_hexagons_as_letters():
    assert text_view(HEXAGONS, [0, 2, 3]).splitlines() == [
        r"   \ / \ ".rstrip(),
        r"| S | 7 |",
        r" \     / \ ".rstrip(),
        r"  | *   G |",
        r"   \ / \ ".rstrip(),
    ]


@settings(max_examples=60)
@given(any_mazes(max_goals=1))
def test_any_maze_shows_its_ends_in_ascii(maze):
    text = text_view(maze, [maze.start], b"\1" * maze.size)
    assert text.isascii()
    assert (text.count("S"), text.count("G")) == (1, maze.start not in maze.goals)
    assert re.search(r"5;34[;m]", text_view(maze, colour=True))


@pytest.mark.parametrize("colour", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_wide_maze_is_shown_in_outline(shape, colour):
    maze = generate(40, 90, seed=1, shape=shape)
    *lines, note = text_view(maze, solve(maze).cells, colour=colour, width=70).splitlines()
    assert 60 < max(len(re.sub("\x1b.*?m", "", line)) for line in lines) <= 70
    assert "outline" in note


@pytest.mark.parametrize(
    ("is_terminal", "encoding", "no_color", "coloured"),
    [
        (True, "utf-8", "", True),
        (True, "utf-8", "1", False),
        (False, "utf-8", "", False),
        (True, "ascii", "", False),
    ],
)
def test_colour_is_for_terminals_that_want_it(monkeypatch, is_terminal, encoding, no_color, coloured):
    output = io.TextIOWrapper(io.BytesIO(), encoding)
    output.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stdout", output)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    assert ("\x1b" in terminal_view(SQUARES)) == coloured


def test_other_mazes_are_printed_as_pairs():
    headline, *pairs = printout(HEXAGONS, solve(HEXAGONS)).splitlines()
    assert headline.startswith("Solved: 2 moves")
    assert pairs == ["(0, 0)", "(1, 0)", "(1, 1)"]
    shut = replace(HEXAGONS, cells=b"\7" * 4)
    assert printout(shut, solve(shut)) == "No solution.\n"
