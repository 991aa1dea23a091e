"""Find what a program's output holds. The maze is known, so no list of symbols is needed."""

from collections.abc import Sequence

from ...maze import Maze
from .cells import find_cells
from .claims import find_claim
from .crashes import find_crash
from .drawings import find_drawings
from .kinds import Answers, Hints
from .moves import find_moves
from .rows import has_word

_DRAWN = "#"
"""It stands for a line of a drawing, so that no row is read as a list, and no heading reaches past it."""


def find(lines: Sequence[str], maze: Maze, hints: Hints) -> Answers:
    drawings, unread = find_drawings(lines, maze, hints)
    text = list(lines)
    for drawing in drawings:
        for at in drawing.lines if drawing.is_certain else ():
            # A prompt or a claim may share the first line.
            if at != drawing.lines.start or not has_word(text[at]):
                text[at] = _DRAWN
    claim, crash = find_claim(text, maze, hints.no_solution), find_crash(text, hints.no_solution)
    if claim:
        text[claim.line] = "no"  # The cells that it names are no list.
    return Answers(drawings, unread, find_cells(text, maze), find_moves(text, maze), claim, crash)
