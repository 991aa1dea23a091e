"""Find drawings of blocks: windows on the output in which walls and open cells share no symbol.

Nothing frames such a drawing. Its rows may be blank, and numbers, a prompt or another drawing may touch it.
So each line proposes the windows in which it could be a certain row, a few more rows rank them, and the
best of those that overlap is read in full.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nlargest
from itertools import compress, islice, product
from typing import NamedTuple

from ... import lanes
from ...maze import Maze
from ..verdict import start_of
from .kinds import COURSE_SYMBOLS, LINE_PIECES, Drawing, Hints, count_kinds
from .rows import PUNCTUATION, Layout, has_word, layouts, screens

TELLING_WALLS = 8
"""Fewer walls cannot prove that some lines are a drawing."""
_ANCHORS, _ANCHOR_WIDTH = 4, 60
_MOST_WINDOWS = 5000
"""So many are tried, besides some for each row. It bounds the time that a flood of short lines takes."""
_WALLS_A_SYMBOL, _MOST_WALL_SYMBOLS = 4, 4
_MOST_MARKS = 3
"""A floor, a path and the cells that were tried. Where walls prove the fit, there may be more."""
_LOST_BORDER = 3
"""So many misfits, or more, in a border show that it was not drawn. Fewer are walls that differ."""


class _Window(NamedTuple):
    screen: int
    rows: range
    """The line of each row."""
    layout: Layout


class _Fit(NamedTuple):
    cells: str
    wall_symbols: set[str]
    """Empty for a matrix, which is all 0s but for the path."""
    misfits: int
    """The walls that show some other symbol, and the open cells that show a wall's."""
    lacks_border: bool = False


class _Rank(NamedTuple):
    """How well a window fits. The lower, the better. Few walls leave it to the later fields to decide."""

    misfits: int
    has_spacers_for_walls: bool
    """The blanks, commas or quotes beside a column of marks fit the walls of a narrow maze."""
    proven_kinds: int
    """Minus the kinds of mark, if the walls fit exactly: only one column of a wide cell may show its mark."""
    has_marks_on_walls: bool
    """They are no misfits, so half of a row of doubled cells would fit as well as the whole."""
    has_other_text: bool
    hidden_ends: int
    is_ragged: bool
    """Programs print whole rows, though an editor may strip their trailing blanks."""
    unknown_letters: int
    has_long_cells: bool
    """A ruled line is one word, and so passes for a cell of a maze that is one cell wide."""
    kinds: int


def find_block_drawings(lines: Sequence[str], maze: Maze, hints: Hints) -> Iterator[Drawing]:
    """The last comes first."""
    finder = _Finder(lines, maze, hints)
    best, taken = [], set[int]()
    for rank, window in sorted(finder.ranked(), key=lambda each: (each[0], each[1].rows.step)):
        lost = rank.misfits == _LOST_BORDER  # Two drawings that lack their borders may touch.
        if taken.isdisjoint(span := range(window.rows[0] + lost, window.rows[-1] + 1 - lost)):
            taken.update(span)
            best.append((span, rank, window))
    for span, rank, window in sorted(best, key=lambda each: -each[0].start):
        if drawing := finder.read(window, rank):
            yield drawing._replace(lines=range(max(0, span.start), min(len(lines), span.stop)))


def hints_in(lines: Sequence[str], maze: Maze) -> Hints:
    """The symbols of a maze's own file, which is a drawing like any other."""
    drawings = find_block_drawings(lines, maze, Hints(" ", COURSE_SYMBOLS)) if maze.style == "blocks" else ()
    drawing = next(iter(drawings), None)
    if drawing is None:
        return Hints(None if any("." in line for line in lines) else " ")
    ends = {start_of(maze), *maze.goals}
    sizes = {symbol: len(cells - ends) for symbol, cells in drawing.symbols.items() if cells - ends}
    floor = " " if drawing.shows_floor else max(sizes, key=sizes.__getitem__, default=None)
    return Hints(floor, frozenset[str]().union(*(lines[at] for at in drawing.lines)))


def _walls_tell(rows: Sequence[bytes]) -> bool:
    """One straight wall tells nothing, since any ruled line fits it."""
    counts = [row.count(1) for row in rows if 1 in row]
    return sum(counts) >= TELLING_WALLS and len(counts) > 1 and max(counts) > 1


class _Finder:
    def __init__(self, lines: Sequence[str], maze: Maze, hints: Hints) -> None:
        self.maze, self.hints, self.screens = maze, hints, screens(lines)
        self.known_marks = hints.known_marks(maze)
        solid = maze.floor.translate(lanes.IS_ZERO)
        self.solid = [solid[at : at + maze.cols] for at in range(0, maze.size, maze.cols)]
        self.tolerance = max(1, min(solid.count(0), solid.count(1)) // 4)
        self.walls_tell = _walls_tell(self.solid)
        inside = [row[1:-1] for row in self.solid[1:-1]]
        doors = solid.count(0) - sum(row.count(0) for row in inside)
        self.may_lack_border = doors <= 1 + len(maze.goals) and _walls_tell(inside)

        self.ends = [maze.position(cell) for cell in (start_of(maze), *maze.goals[:_ANCHORS])]
        edge = int(self.may_lack_border)
        self.telling = slice(edge, min(maze.cols - edge, _ANCHOR_WIDTH))
        changes = {row: self.solid[row][self.telling].count(b"\0\1") for row in range(maze.rows)}
        self.anchors = nlargest(_ANCHORS, changes, changes.__getitem__) if self.walls_tell else []
        self.sample = sorted({0, maze.rows - 1, *self.anchors, *(row for row, _ in self.ends)})
        self.sampled_solid = b"".join(self.solid[row] for row in self.sample)

    def ranked(self) -> Iterator[tuple[_Rank, _Window]]:
        for window in islice(self._windows(), _MOST_WINDOWS + 4 * self.maze.rows):
            if rank := self._rank(window):
                yield rank, window

    def _windows(self) -> Iterator[_Window]:
        """From the end of the output."""
        places_of, seen = cache(self._places_of), set()  # A flood repeats its lines.
        count, rows = len(self.screens[0]), self.maze.rows
        for at, (screen, lines) in product(reversed(range(count)), enumerate(self.screens)):
            for (row, layout), spacing in product(places_of(lines[at].rstrip()), (1, 2)):
                top = at - spacing * row
                window = _Window(screen, range(top, top + spacing * rows, spacing), layout)
                if window not in seen and self._has_room(window):
                    seen.add(window)
                    yield window

    def _places_of(self, line: str) -> list[tuple[int, Layout]]:
        """The rows that `line` could be, and in which layouts: the start's, or one that its walls match."""
        places, (start_row, start_col) = [], self.ends[0]
        last_wall = self.solid[start_row].rfind(1)
        for layout in layouts(line, max(start_col + 1, last_wall // 2)):
            if layout.is_whole(line, self.maze.cols) and layout.cells(line, start_col + 1)[-1] != " ":
                places.append((start_row, layout))
        for layout in layouts(line, self.telling.stop // 2) if self.anchors else ():
            cells = layout.cells(line, self.telling.stop)[self.telling]
            for row in self.anchors:
                solid = self.solid[row][self.telling]
                symbols = set(compress(cells, solid))
                is_one_kind = len(symbols) == 1 or symbols.issubset(LINE_PIECES)
                if is_one_kind and sum(map(cells.count, symbols)) == solid.count(1):
                    places.append((row, layout))
        return places

    def _has_room(self, window: _Window) -> bool:
        """Only rows that may be blank can be beyond the output, and only ruled lines between the rows."""
        count = len(self.screens[0])
        if any(not 0 <= window.rows[row] < count for row in self.anchors[:2]):
            return False
        between = (self._line(window, window.rows[row] - 1) for row in self.sample[1:])
        return window.rows.step == 1 or all(set(line) - {" "} <= LINE_PIECES for line in between)

    def _line(self, window: _Window, at: int) -> str:
        """Blank rows at either end of the output may have been stripped."""
        lines = self.screens[window.screen]
        return lines[at] if 0 <= at < len(lines) else ""

    def _rank(self, window: _Window) -> _Rank | None:
        """How well the sampled rows fit, or None if they do not."""
        cols, lines = self.maze.cols, [self._line(window, window.rows[row]) for row in self.sample]
        is_whole = all(window.layout.is_whole(line, cols) for line in lines)
        if not is_whole and not self.walls_tell:
            return None
        fit = self._fit(window, self.sample)
        if fit.misfits > (min(self.tolerance, max(1, len(fit.cells) // 6)) if is_whole else 0):
            return None
        start, *goals = (fit.cells[self.sample.index(row) * cols + col] for row, col in self.ends)
        kinds = count_kinds(set(fit.cells) - fit.wall_symbols - {start, *goals})
        is_proven = self.walls_tell and not fit.misfits
        if kinds > _MOST_MARKS + self.tolerance // 2 and not is_proven:
            return None
        floors = (" ", self._floor(fit))
        on_walls = set(compress(fit.cells, self.sampled_solid))
        return _Rank(
            misfits=_LOST_BORDER if fit.lacks_border else fit.misfits + (fit.misfits >= _LOST_BORDER),
            has_spacers_for_walls=not fit.wall_symbols.isdisjoint(" ,;'\""),
            proven_kinds=-kinds if is_proven else 0,
            has_marks_on_walls=is_proven and not self.known_marks.isdisjoint(on_walls - fit.wall_symbols),
            has_other_text=not is_whole and not is_proven,
            hidden_ends=(start in floors) + all(goal in floors for goal in goals),
            is_ragged=not is_proven and not all(window.layout.is_full(line, cols) for line in lines),
            unknown_letters=(start not in {"S", *self.hints.in_the_file}) + (goals[0] not in "EF"),
            has_long_cells=not set(fit.cells) <= {" ", *"".join(lines)},
            kinds=kinds,
        )

    def _fit(self, window: _Window, rows: Sequence[int]) -> _Fit:
        """The best reading of these rows: as they are, as a matrix, or with a border that they lack."""
        cols, solid = self.maze.cols, b"".join(self.solid[row] for row in rows)
        cells = "".join(window.layout.cells(self._line(window, window.rows[row]), cols) for row in rows)
        fit = self._fit_of(cells, solid)
        start = cells[rows.index(self.ends[0][0]) * cols + self.ends[0][1]]
        is_binary = not cells.strip("01")
        if start != "0" and (is_binary or ("0" in cells and fit.misfits > self.tolerance)):
            crossings = solid.count(1) - "".join(compress(cells, solid)).count("0")
            if crossings <= (fit.misfits if is_binary else 0):
                return _Fit(cells, set(), crossings)
        if self.may_lack_border and fit.misfits >= _LOST_BORDER:
            mended, size = list(cells), len(cells)
            sides = range(cols), range(size - cols, size), range(0, size, cols), range(cols - 1, size, cols)
            for at in filter(solid.__getitem__, set[int]().union(*sides)):
                mended[at] = "▒"
            if not (bordered := self._fit_of("".join(mended), solid)).misfits:
                return bordered._replace(lacks_border=True)
        return fit

    def _fit_of(self, cells: str, solid: bytes) -> _Fit:
        on_walls = Counter(compress(cells, solid))
        on_open = {symbol: cells.count(symbol) - times for symbol, times in on_walls.items()}
        # Only a few symbols can be walls, since otherwise any text without a repeated letter would fit.
        room = min(_MOST_WALL_SYMBOLS, on_walls.total() // _WALLS_A_SYMBOL)
        walls: set[str] = set()
        for symbol, times in on_walls.most_common():
            if symbol == " " or symbol in self.known_marks:
                is_wall = times >= _WALLS_A_SYMBOL and not on_open[symbol]
            else:  # A path that crosses walls must not be taken for a second kind of wall.
                is_wall = times > on_open[symbol] * (3 if walls else 1)
            if is_wall and (len(walls) < max(1, room) or {symbol, *walls}.issubset(LINE_PIECES)):
                walls.add(symbol)
        # A known mark on a wall is the fault of the path, and not of the window.
        missing = sum(on_walls[symbol] for symbol in on_walls.keys() - walls - self.known_marks)
        return _Fit(cells, walls, missing + sum(on_open[symbol] for symbol in walls))

    def _floor(self, fit: _Fit) -> str:
        """Where the maze's file is not known, a dot is the floor of a drawing that has no blanks."""
        if not fit.wall_symbols and "0" in fit.cells:
            return "0"
        on_ends = 1 + len(self.maze.goals)
        has_blanks = fit.cells.count(" ") > on_ends and " " not in fit.wall_symbols
        return " " if has_blanks else self.hints.floor or "."

    def read(self, window: _Window, rank: _Rank) -> Drawing | None:
        maze, lines = self.maze, [self._line(window, at) for at in window.rows]
        fit = self._fit(window, range(maze.rows))
        if fit.misfits > self.tolerance:
            return None
        floor, ends = self._floor(fit), {start_of(maze), *maze.goals}
        symbols = {
            symbol: {match.start() for match in re.finditer(re.escape(symbol), fit.cells)}
            for symbol in sorted(set(fit.cells) - fit.wall_symbols - {" ", floor})
        }
        walls = fit.cells.translate({ord(each): each in fit.wall_symbols for each in set(fit.cells)}).encode()
        if not fit.wall_symbols and floor == "0":
            walls = b"".join(self.solid)
        marked = len(ends.union(*symbols.values()))
        drawing = Drawing(maze, window.rows, walls, symbols, marked + walls.count(1) < maze.size, True)
        if self.walls_tell:
            return drawing
        if any(has_word(line) or not window.layout.is_whole(line, maze.cols) for line in lines):
            return None
        # Where the walls cannot show that these lines are a drawing, its letters must.
        usual = COURSE_SYMBOLS | self.hints.in_the_file.difference(PUNCTUATION)
        has_letters = all(symbols.get(fit.cells[end], {-1}) <= ends for end in ends)
        start = fit.cells[start_of(maze)]
        has_usual_start = start in usual and len(symbols.get(start, ())) == 1
        is_an_area = not rank.is_ragged and min(maze.rows, maze.cols) > 1
        is_placed = has_letters and has_usual_start and (is_an_area or symbols.keys() <= usual)
        is_a_matrix = is_an_area and floor == "0" and symbols.keys() == {"1"} and maze.size > 6
        return drawing._replace(is_placed=is_placed or is_a_matrix)
