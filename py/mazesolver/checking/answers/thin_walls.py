"""Find drawings of a maze with thin walls. Cells may have any size, not only 5 by 3.

A drawing in `+`, `-` and `|` shows its own size, so it is read even if it is of another maze. One in other
symbols is found by the size of the maze, and put into those three first.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import product
from operator import and_, ne, or_
from typing import NamedTuple

from ... import lanes
from ...maze import DOWN, LEFT, RIGHT, UP, Maze
from ..verdict import start_of
from .fit import count_kinds
from .kinds import Printout
from .rows import TAB_READINGS, after_prompt

PARTLY = 16
"""A side times this is a wall that is drawn along only part of its length."""

# A prompt may come before the top fence on its line, and the letter of an end may stand in it.
_FENCE = re.compile(r"\+(?:[-+ \t]|[A-Za-z*](?=[- ]{0,9}\+)){2,}+")
_MOST_PADDING = 16
_TALLEST_CELL, _MOST_BORDER_SYMBOLS, _MOST_MARKS = 5, 4, 5
_SYMBOL = re.compile(r"[^ |]")
_IS_NO_DASH = lanes.table(lambda char: char != ord("-"))
_IS_NO_BAR = lanes.table(lambda char: char != ord("|"))


class _DrawnLines(NamedTuple):
    """A drawing's lines, without indentation."""

    lines: range
    fences: list[str]
    bodies: list[list[str]]
    """The lines between each two fences."""


def find_thin_drawings(lines: Sequence[str], maze: Maze) -> Iterator[Printout]:
    """The last comes first."""
    fenced = list(_fenced_outlines(lines))
    for outline in reversed(fenced):
        drawing = _read(outline, maze)
        if not _is_boxed_text(drawing):
            yield drawing
    taken = {at for outline in fenced if len(outline.bodies) > 1 for at in outline.lines}
    for outline in _other_outlines(["" if at in taken else line for at, line in enumerate(lines)], maze):
        drawing = _read(outline, maze)
        differing = sum(map(ne, drawing.walls, maze.exit_bits))
        # Any box fits a maze without inner walls.
        drawing.is_certain = maze.cells.count(0) < (maze.rows - 1) * (maze.cols - 1) - 1
        if differing <= maze.size // 5 and count_kinds(drawing.symbols.keys()) <= _MOST_MARKS:
            yield drawing


def _is_boxed_text(drawing: Printout) -> bool:
    """A banner or a table has the same frame as a maze, but other walls and more letters and digits."""
    if drawing.walls == drawing.maze.exit_bits and drawing.maze.size > 1:
        return False
    kinds = sum(map(str.isalnum, drawing.symbols.keys() - set("SFE")))
    return kinds > 1 and (drawing.rows == drawing.cols == 1 or "*" not in drawing.symbols)


def _fenced_outlines(lines: Sequence[str]) -> Iterator[_DrawnLines]:
    at = 0
    while at < len(lines):
        top, at = at, at + 1
        fences = [fence.rstrip() for fence in _FENCE.findall(lines[top])[-1:]]
        if not fences or fences[0].count("+") < 2 or "++" in fences[0]:
            continue
        bodies: list[list[str]] = [[]]
        while at < len(lines):
            line = lines[at].strip()
            if line.startswith("+") and bodies[-1]:
                fences.append(line)
                bodies.append([])
            elif line.startswith("|"):
                bodies[-1].append(line)
            elif line.endswith("|"):  # The left border is missing, so only the right one places the line.
                bodies[-1].append(line.rjust(len(fences[0])))
            elif line:
                break
            at += 1
        # Lines get padded to the top fence, and rows to the tallest. Unbounded, that would fill memory.
        height = len(bodies) * (max(map(len, bodies)) + 1)
        if bodies[0] and len(fences[0]) * height <= _MOST_PADDING * sum(map(len, lines[top:at])):
            yield _DrawnLines(range(top, at), [*fences, ""], [body for body in bodies if body])


def _other_outlines(lines: Sequence[str], maze: Maze) -> Iterator[_DrawnLines]:
    """Frames with room for the maze's cells, in any symbols. The last comes first."""
    lines = [after_prompt(line).strip() for line in lines]
    bottom = len(lines) - 1
    while bottom >= 2 * maze.rows:
        width = len(lines[bottom])
        if width > 2 * maze.cols and (width - 1) % maze.cols == 0 and _is_border(lines[bottom]):
            for height in range(2, _TALLEST_CELL + 2):
                top = bottom - height * maze.rows
                if top < 0 or any(len(lines[at]) != width for at in range(top, bottom)):
                    break
                if _is_border(lines[top]) and not _is_border(lines[top + 1]):
                    yield _in_usual_symbols(lines, range(top, bottom + 1), height, (width - 1) // maze.cols)
                    bottom = top
                    break
        bottom -= 1


def _is_border(line: str) -> bool:
    return " " not in line and len(set(line)) <= _MOST_BORDER_SYMBOLS and line[1] == line[-2]


def _in_usual_symbols(lines: Sequence[str], span: range, height: int, pitch: int) -> _DrawnLines:
    """The border shows which symbols are walls."""
    dash, bar = lines[span.start][1], lines[span.start + 1][0]
    fences = [lines[at].replace(dash, "-") for at in span[::height]]
    fences[0] = ("+" + "-" * (pitch - 1)) * (len(fences[0]) // pitch) + "+"
    bodies = [[line.replace(bar, "|") for line in lines[at + 1 : at + height]] for at in span[:-1:height]]
    return _DrawnLines(span, fences, bodies)


def _read(outline: _DrawnLines, maze: Maze) -> Printout:
    _, fences, bodies = outline
    top = fences[0].expandtabs()
    pitch = top.index("+", 1)
    rows, cols = len(bodies), max(1, (len(top) - 1 + pitch // 2) // pitch)
    width = cols * pitch + 1

    def misfit(text: str) -> tuple[int, int]:
        off_centre = sum(mark.start() % pitch != pitch // 2 for mark in _SYMBOL.finditer(text))
        return abs(len(text) - width), off_centre

    def fitted(text: str) -> str:
        if "\t" in text:  # Each line is as wide as the drawing, and has its marks in the middle of cells.
            text = min((read(text) for read in TAB_READINGS), key=misfit)
        return text[:width].ljust(width)

    fences = list(map(fitted, fences[: rows + 1]))
    bodies = [list(map(fitted, body)) for body in bodies]
    # Rows of cells may differ in height. A line that is repeated changes no wall.
    levels = [[body[min(at, len(body) - 1)] for body in bodies] for at in range(max(map(len, bodies)))]

    def openings(samples: Iterable[tuple[Sequence[str], int]], is_open: bytes) -> int:
        """A lane for each wall: 1 if every sample along it is open, PARTLY if only some are, and else 0."""
        texts = ("".join(line[at : at + cols * pitch : pitch] for line in lines) for lines, at in samples)
        along = [lanes.pack(text.encode("ascii", "replace").translate(is_open)) for text in texts]
        every, some = reduce(and_, along), reduce(or_, along)
        return every | (some ^ every) * PARTLY

    above = openings(product([fences[:-1]], range(1, pitch)), _IS_NO_DASH)
    below = openings(product([fences[1:]], range(1, pitch)), _IS_NO_DASH)
    left, right = (openings(product(levels, [at]), _IS_NO_BAR) for at in (0, pitch))
    walls = bytearray(lanes.unpack(above * UP | right * RIGHT | below * DOWN | left * LEFT, rows * cols))
    for end in (start_of(maze), *maze.goals) if (rows, cols) == (maze.rows, maze.cols) else ():
        row, col = maze.position(end)  # The border may be open there, as the way in or out.
        border = UP * (row == 0) | DOWN * (row == rows - 1) | LEFT * (col == 0) | RIGHT * (col == cols - 1)
        walls[end] &= ~(border | border * PARTLY)

    symbols = defaultdict(set)
    for row, body in enumerate(bodies):
        for line in body:
            for mark in _SYMBOL.finditer(line, 1, width - 1):
                symbols[mark[0]].add(row * cols + (mark.start() - 1) // pitch)
    shows_floor = len(set().union(*symbols.values())) < rows * cols
    return Printout(maze, outline.lines, rows, cols, bytes(walls), dict(symbols), shows_floor)
