"""Find the last drawings in an output, and the lines that look like one but fit no view of the maze."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, islice

from ...maze import Maze
from .blocks import find_block_drawings
from .kinds import Drawing, Hints, count_kinds
from .rows import has_word
from .thin_walls import find_thin_drawings

LAST_FRAMES = 20
"""An animation has thousands of drawings, and its answer is among the last."""
_FEWEST_LINES, _MOST_SYMBOLS = 3, 8
_PAIRS = re.compile(r"\d\W{1,3}-?\d+[)>]|\d\.\d|^\D*+(?:\d++\D*+){2,3}$")
"""A list of cells repeats its few symbols just as a drawing does."""


def find_drawings(lines: Sequence[str], maze: Maze, hints: Hints) -> list[Drawing]:
    """The last comes first."""
    if maze.style == "walls":
        return list(islice(find_thin_drawings(lines, maze), LAST_FRAMES))
    return list(islice(find_block_drawings(lines, maze, hints), LAST_FRAMES))


def has_a_row_too_many(drawing: Drawing, mark: str, lines: Sequence[str], hints: Hints) -> bool:
    """Whether the path goes on above or below the drawing, which is then only a part of a larger one."""
    rows = [lines[at] for at in drawing.lines]
    symbols = set("".join(rows)) | hints.in_the_file
    widths = {len(row.rstrip()) + spare for row in rows for spare in range(-2, 3)}  # A door may be blank.

    def is_a_row(at: int) -> bool:
        line = lines[at] if 0 <= at < len(lines) else ""
        return bool(line.strip()) and set(line) <= symbols and len(line.rstrip()) in widths

    for at, outward in (drawing.lines[0] - 1, -1), (drawing.lines[-1] + 1, 1):
        if not is_a_row(at) or set(mark).isdisjoint(lines[at]):
            continue
        if [lines[at]] == rows:  # A maze of one row was printed twice.
            continue
        # Beside walls that fit, a ruled line or an earlier frame is likelier.
        if not drawing.is_placed or (len(set(lines[at]) - {" "}) > 1 and not is_a_row(at + outward)):
            return True
    return False


def find_unread(lines: Sequence[str], maze: Maze) -> range | None:
    """The last run of lines with few symbols, each used again and again."""
    looks_drawn = lru_cache(_looks_drawn)  # A flood repeats its lines.
    for is_run, group in groupby(reversed(range(len(lines))), lambda at: looks_drawn(lines[at])):
        run = list(group)
        if not is_run or len(run) < _FEWEST_LINES:
            continue
        span = range(run[-1], run[0] + 1)
        is_the_file = maze.style == "walls" and (len(span), len(lines[span.start])) == (maze.rows, maze.cols)
        is_a_banner = len(span) == _FEWEST_LINES < maze.rows and lines[span[0]] == lines[span[-1]]
        if not is_the_file and not is_a_banner and len({lines[at] for at in span}) > 1:
            return span
    return None


def _looks_drawn(line: str) -> bool:
    kinds = count_kinds(set(line))
    is_repetitive = len(line) >= 3 and 0 < kinds <= min(_MOST_SYMBOLS, 2 * len(line) / 3)
    return is_repetitive and not _PAIRS.search(line) and not has_word(line)
