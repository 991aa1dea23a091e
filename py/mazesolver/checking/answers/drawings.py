"""Find the last drawings in an output: of the maze, of the maze in its other style, or of something else."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice

from ...maze import Maze
from .blocks import find_block_drawings, with_walls_filled
from .fit import count_kinds
from .kinds import Hints, Printout
from .rows import after_prompt, has_word
from .thin_walls import find_thin_drawings
from .views import in_other_style, rooms_of, turned_over, with_margin

_LAST_FRAMES = 20
"""An animation has thousands of drawings, and its answer is among the last."""
_FEWEST_LINES, _MOST_SYMBOLS = 3, 8
_PAIRS = re.compile(r"\d\W{1,3}-?\d+[)>]|\d\.\d|^\D*+(?:\d++\D*+){2,3}$")
"""A list of cells repeats its few symbols just as a drawing does."""


def find_drawings(lines: Sequence[str], maze: Maze, hints: Hints) -> tuple[list[Printout], range | None]:
    """The last comes first. With them come the lines of the last drawing that could not be read."""
    if maze.shape != "square":
        return [], None
    drawings = list(islice(_in_style_of(lines, maze, hints), _LAST_FRAMES))
    unread = _unread(lines, maze, drawings)
    if unread or (hints.has_blank_walls and not any(each.is_certain for each in drawings)):
        for others in _in_other_views(lines, maze, hints):
            drawings += [each for each in islice(others, _LAST_FRAMES) if _is_news(each, drawings)]
            if not (unread := _unread(lines, maze, drawings)):
                break
    drawings.sort(key=lambda each: -each.lines.start)
    return [rooms_of(drawing) or drawing for drawing in drawings], unread


def _in_style_of(lines: Sequence[str], maze: Maze, hints: Hints) -> Iterator[Printout]:
    if maze.style == "walls":
        return find_thin_drawings(lines, maze)
    return find_block_drawings(lines, maze, hints)


def _in_other_views(lines: Sequence[str], maze: Maze, hints: Hints) -> Iterator[Iterator[Printout]]:
    """The drawings of each other way to show the maze, the likeliest way first."""
    other = in_other_style(maze)
    if hints.has_blank_walls:
        yield find_block_drawings(with_walls_filled(lines, maze), maze, hints)
    if other:
        yield _in_style_of(lines, other, hints)
    if blocks := maze if maze.style == "blocks" else other:
        yield from (with_margin(lines, blocks, hints, margin) for margin in (1, -1))
        yield turned_over(lines, blocks, hints)


def _is_news(drawing: Printout, known: Sequence[Printout]) -> bool:
    """Whether a drawing that was found in a second search is of this maze, and was not read already."""
    has_its_size = drawing.rows * drawing.cols == drawing.maze.size
    return has_its_size and not any(each.is_certain and drawing.lines.start in each.lines for each in known)


def _unread(lines: Sequence[str], maze: Maze, drawings: Sequence[Printout]) -> range | None:
    """The last run of lines with few symbols, each used again and again, that is none of `drawings`."""
    taken = {at for drawing in drawings if drawing.is_certain for at in drawing.lines}
    # With so many frames read, what comes before them is more of the same.
    first = min(taken) if sum(each.is_certain for each in drawings) >= _LAST_FRAMES else 0
    looks_drawn = lru_cache(_looks_drawn)  # A flood repeats its lines.
    backwards = reversed(range(first, len(lines)))
    for is_run, group in groupby(backwards, lambda at: at not in taken and looks_drawn(lines[at])):
        run = list(group)
        if not is_run or len(run) < _FEWEST_LINES:
            continue
        span = range(run[-1], run[0] + 1)
        is_the_file = maze.style == "walls" and (len(span), len(lines[span.start])) == (maze.rows, maze.cols)
        if not is_the_file and len({lines[at] for at in span}) > 1:
            return span
    return None


def _looks_drawn(line: str) -> bool:
    line = after_prompt(line)
    symbols = set(line) - {" "}
    if len(line) < 3 or not symbols or len(symbols) > 2 * _MOST_SYMBOLS:
        return False
    kinds = count_kinds(symbols)
    return (
        kinds <= _MOST_SYMBOLS
        and 3 * kinds <= 2 * len(line)
        and not _PAIRS.search(line)
        and not has_word(line)
    )
