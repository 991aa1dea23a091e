"""Find the last drawings in an output: of the maze, of the maze in its other style, or of something else."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, islice

from ...maze import MAX_CELLS, Maze, MazeError
from ...reshape import to_blocks, to_walls
from ..verdict import start_of
from .blocks import TELLING_WALLS, find_block_drawings
from .fit import count_kinds
from .kinds import Drawing, Hints, UnreadDrawing
from .rows import after_prompt, has_word
from .thin_walls import find_thin_drawings

_LAST_FRAMES = 6
"""An animation has thousands of drawings, and its answer is among the last."""
_FEWEST_LINES, _MOST_SYMBOLS = 3, 8
_PAIRS = re.compile(r"\d\W{1,3}-?\d+[)>]|\d\.\d|^\D*+(?:\d++\D*+){2,3}$")
"""A list of cells repeats its few symbols just as a drawing does."""


def find_drawings(lines: Sequence[str], maze: Maze, hints: Hints) -> list[Drawing | UnreadDrawing]:
    """In the order of their printing."""
    if maze.shape != "square":
        return []
    drawings = _last(_in_style_of(lines, maze, hints))
    unread = _unread(lines, maze, drawings)
    if unread and (other := _in_other_style(maze)):
        drawings += (each for each in _last(_in_style_of(lines, other, hints)) if _is_news(each, drawings))
        unread = _unread(lines, maze, drawings)
    if unread and maze.style == "blocks":
        drawings += (each for each in _in_a_frame(lines, maze, hints) if _is_news(each, drawings))
        unread = _unread(lines, maze, drawings)
    if unread and maze.style == "blocks" and (turned := _turned_over(lines, maze, hints)):
        drawings, unread = [*drawings, turned], None
    found: list[Drawing | UnreadDrawing] = [*drawings, unread] if unread else [*drawings]
    return sorted(found, key=lambda each: each.lines.start)


def _last(drawings: Iterable[Drawing]) -> list[Drawing]:
    """Lines of text may pass for uncertain drawings, and must not crowd out a real one."""
    found: list[Drawing] = []
    for drawing in islice(drawings, _LAST_FRAMES * _LAST_FRAMES):
        found.append(drawing)
        if sum(each.is_certain for each in found) == _LAST_FRAMES:
            break
    return found


def _in_style_of(lines: Sequence[str], maze: Maze, hints: Hints) -> Iterator[Drawing]:
    if maze.style == "walls":
        return find_thin_drawings(lines, maze)
    return find_block_drawings(lines, maze, hints)


def _in_other_style(maze: Maze) -> Maze | None:
    with suppress(MazeError):  # Not every maze converts.
        if not maze.has_costs:
            return to_walls(maze) if maze.style == "blocks" else to_blocks(maze)
    return None


def _in_a_frame(lines: Sequence[str], maze: Maze, hints: Hints) -> Iterator[Drawing]:
    """A program may put walls all round the maze, to spare itself the checks of the bounds."""
    if maze.ground or (maze.rows + 2) * (maze.cols + 2) > MAX_CELLS:
        return
    width = maze.cols + 2
    rows = (maze.cells[at : at + maze.cols] for at in range(0, maze.size, maze.cols))
    cells = b"\1" * (width + 1) + b"\1\1".join(rows) + b"\1" * (width + 1)
    start, *goals = (
        (row + 1) * width + col + 1 for row, col in map(maze.position, (start_of(maze), *maze.goals))
    )
    framed = Maze(maze.rows + 2, width, "blocks", cells, start, tuple(goals))

    def unframed(cell: int) -> int:
        return maze.index(cell // width - 1, cell % width - 1)

    for drawing in _last(find_block_drawings(lines, framed, hints)):
        if drawing.walls == cells:
            symbols = {symbol: set(map(unframed, shown)) for symbol, shown in drawing.symbols.items()}
            yield replace(
                drawing, maze=maze, rows=maze.rows, cols=maze.cols, walls=maze.cells, symbols=symbols
            )


def _is_news(drawing: Drawing, known: Sequence[Drawing]) -> bool:
    """Whether a drawing that was found in a second search is of this maze, and was not read already."""
    has_its_size = (drawing.rows, drawing.cols) == (drawing.maze.rows, drawing.maze.cols)
    return has_its_size and not any(each.is_certain and drawing.lines.start in each.lines for each in known)


def _unread(lines: Sequence[str], maze: Maze, drawings: Sequence[Drawing]) -> UnreadDrawing | None:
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
            return UnreadDrawing(span)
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


def _turned_over(lines: Sequence[str], maze: Maze, hints: Hints) -> Drawing | None:
    """A drawing that has each row of the maze as a column."""
    if maze.is_plain and maze.cells.count(1) >= TELLING_WALLS:
        for drawing in islice(find_block_drawings(lines, _transposed(maze), hints), 1):
            if drawing.is_certain and drawing.walls == drawing.maze.cells:
                return replace(drawing, maze=maze)
    return None


def _transposed(maze: Maze) -> Maze:
    def turned(cell: int) -> int:
        row, col = maze.position(cell)
        return col * maze.rows + row

    cells = b"".join(maze.cells[col :: maze.cols] for col in range(maze.cols))
    return Maze(maze.cols, maze.rows, "blocks", cells, turned(start_of(maze)), tuple(map(turned, maze.goals)))
