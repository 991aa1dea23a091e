"""Find the block printout in a program's output.

Nothing frames it: its rows may be blank, and a prompt or another drawing may touch it. So each likely
placing is read, and the one that agrees best with the maze is taken.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from heapq import nsmallest

from .. import lanes
from ..maze import Maze
from .drawing import Drawing
from .text import TAB_READINGS
from .verdict import start_of

_WALLS = "*#█"
_ROW_CHARACTERS = _WALLS + "@?SEF. \t"
_DEEPEST_INDENT = 9
_FAR_LARGER = 16
_SYMBOL = re.compile("[@?SEF]")
_IS_WALL = lanes.table(lambda char: char == ord("*"))
_ONE_WALL_CHARACTER = str.maketrans(dict.fromkeys(_WALLS, "*"))


def find_anchor(lines: Sequence[str]) -> int | None:
    """A line of the last drawing with a path in it, or else of the last drawing."""
    rows = [at for at in reversed(range(len(lines))) if _SYMBOL.search(lines[at]) and _is_row(lines[at])]
    return next((at for at in rows if "@" in lines[at]), rows[0] if rows else None)


def read_block_drawing(lines: Sequence[str], anchor: int, maze: Maze) -> Drawing | None:
    """The drawing that line `anchor` is part of, or None if that line is only a stray letter."""
    top, bottom = _extent(lines, anchor, lambda line: bool(line.strip()) and _is_row(line))
    best = None
    for drawing in _placings(lines, anchor, (top, bottom), maze):
        misfit = _misfit(drawing, maze)
        if not any(misfit):
            return drawing
        if best is None or misfit < best[0]:
            best = misfit, drawing

    # With no exact fit, the lines may have a size of their own.
    plain = min(_readings(lines[top:bottom]), key=lambda window: _size_error(window, maze))
    width = max(map(len, plain))
    if len(plain) * width > _FAR_LARGER * maze.size:  # Only its size will be looked at.
        return Drawing("blocks", len(plain), width, b"")
    whole = _drawing(plain, width)
    if not whole.path and 1 not in whole.walls:
        return None
    if best is None or whole.is_transpose_of(maze):
        return whole
    # Walled sides show the size, where blank rows and stripped blanks would hide it.
    is_walled = 0 not in maze.cells[:: maze.cols] + maze.cells[maze.cols - 1 :: maze.cols]
    has_other_size = whole.rows % maze.rows or whole.cols != maze.cols
    return whole if is_walled and has_other_size and best[1].differing_cells(maze) else best[1]


def _placings(lines: Sequence[str], anchor: int, paragraph: tuple[int, int], maze: Maze) -> Iterator[Drawing]:
    first, end = _extent(lines, anchor, _is_row)
    rows = dict(enumerate(lines[first:end], first))
    if first and (tail := _after_prompt(lines[first - 1])):
        rows[first - 1] = tail
    for top in _tops(rows, anchor, paragraph, maze):
        for window in _readings([rows.get(at, "") for at in range(top, top + maze.rows)]):
            if max(map(len, window)) <= maze.cols:
                yield _drawing(window, maze.cols)


def _is_row(line: str) -> bool:
    return not line.strip(_ROW_CHARACTERS)


def _after_prompt(line: str) -> str:
    """The top row of a drawing, where it follows a prompt that ended without a newline."""
    tail = line[len(line.rstrip(_ROW_CHARACTERS)) :]
    return tail.lstrip(".?").removeprefix(" ").rstrip()


def _extent(lines: Sequence[str], anchor: int, belongs: Callable[[str], bool]) -> tuple[int, int]:
    first = next((at + 1 for at in range(anchor, -1, -1) if not belongs(lines[at])), 0)
    return first, next((at for at in range(anchor, len(lines)) if not belongs(lines[at])), len(lines))


def _tops(rows: dict[int, str], anchor: int, paragraph: tuple[int, int], maze: Maze) -> list[int]:
    """Where the drawing may begin, going by its S and by the edges of the text around the anchor."""
    extents = (paragraph, (min(rows), max(rows) + 1))
    tops = [first for first, end in extents if end - first == maze.rows]
    with_start = [at for at in range(anchor - maze.rows + 1, anchor + maze.rows) if "S" in rows.get(at, "")]
    tops += [at - start_of(maze) // maze.cols for at in nsmallest(2, with_start, lambda at: abs(at - anchor))]
    for first, end in extents:
        tops += [end - maze.rows, first, first - 1, first + 1, end - maze.rows - 1]
    return [top for top in dict.fromkeys([*tops, anchor]) if top <= anchor < top + maze.rows]


def _readings(window: Sequence[str]) -> Iterator[list[str]]:
    """The lines with tabs expanded, less any indentation, and also packed if the cells are spaced out."""
    for expand in TAB_READINGS if any("\t" in line for line in window) else [str]:
        expanded = [expand(line).rstrip() for line in window]
        margin = min((len(line) - len(line.lstrip()) for line in expanded if line), default=0)
        # Some of the margin may be open cells.
        for indent in dict.fromkeys([*range(min(margin, _DEEPEST_INDENT)), margin]):
            lines = [line[indent:] for line in expanded]
            yield lines
            if not any(line[1::2].strip() for line in lines):
                yield [line[::2] for line in lines]


def _drawing(window: list[str], cols: int) -> Drawing:
    text = "".join(row.ljust(cols) for row in window).translate(_ONE_WALL_CHARACTER)
    symbols = defaultdict(list)
    for match in _SYMBOL.finditer(text):
        symbols[match[0]].append(match.start())
    return Drawing("blocks", len(window), cols, text.encode().translate(_IS_WALL), dict(symbols))


def _misfit(drawing: Drawing, maze: Maze) -> tuple[int, bool]:
    """How many walls differ, and whether an end is out of place or not shown."""
    letters, ends = drawing.showing("SEF"), {start_of(maze), *maze.goals}
    shown = letters | drawing.path
    astray = not letters <= ends or maze.start not in shown or shown.isdisjoint(maze.goals)
    return len(drawing.differing_cells(maze)), astray


def _size_error(window: list[str], maze: Maze) -> int:
    width = max(map(len, window))
    return min(abs(width - maze.cols), abs(width - maze.rows))
