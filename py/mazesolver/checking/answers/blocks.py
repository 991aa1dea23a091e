"""Find drawings of blocks: runs of lines of the maze's size, in which walls and open cells share no symbol.

Nothing frames such a drawing. Its rows may be blank, and a prompt or another drawing may touch it. So every
line is tried as the row that has most to tell, then on a few more rows, and the best of the placings that
overlap is read in full.
"""

import re
from collections.abc import Container, Iterator, Sequence
from functools import cache
from heapq import nlargest
from itertools import islice, product
from typing import NamedTuple

from ... import lanes
from ...maze import Maze
from ..verdict import start_of
from .fit import WallFit, count_kinds, fit_of
from .kinds import COURSE_MARKS, Hints, Printout
from .rows import TAB_READINGS, Layout, after_prompt, has_word, layouts

_SAMPLED_ROWS = 6
_MOST_PLACINGS = 5000
"""So many are tried, besides some for each row. It bounds the time that a flood of short lines takes."""
_LAST_FITS = 100
TELLING_WALLS = 8
_MOST_MARKS = 3
"""A floor, a path and the cells that were tried. Where walls prove the fit, there may be more."""


class _Rank(NamedTuple):
    """How well a placing fits. The lower, the better. Few walls leave it to the later fields to decide."""

    misfits: int
    hidden_ends: int
    is_ragged: bool
    """Programs print whole rows, though an editor may strip their trailing blanks."""
    unknown_letters: int
    crossings: int
    overhangs: bool
    kinds: int
    spacing: int


class _Placing(NamedTuple):
    rank: _Rank
    rows: range
    """The line of each row."""
    layout: Layout
    lines: Sequence[str]


def find_block_drawings(lines: Sequence[str], maze: Maze, hints: Hints) -> Iterator[Printout]:
    """The last comes first."""
    search = _DrawingFinder(lines, maze, hints)
    for placing in search.best_placings():
        if drawing := search.read(placing):
            yield drawing


def hints_in(lines: Sequence[str], maze: Maze) -> Hints:
    """The symbols for the floor and the start in a maze's own file, which is a drawing like any other."""
    plain = Hints(" ", in_the_file=COURSE_MARKS["blocks"])
    drawing, has_blank_walls = next(find_block_drawings(lines, maze, plain), None), False
    if drawing is None or drawing.walls != maze.cells:
        filled = next(find_block_drawings(with_walls_filled(lines, maze), maze, plain), None)
        if filled and filled.walls == maze.cells:
            drawing, has_blank_walls = filled, True
    if drawing is None:
        return Hints(None if any("." in line for line in lines) else " ")
    start = start_of(maze)
    letter = next((symbol for symbol, cells in drawing.symbols.items() if cells == {start}), "S")
    sizes = {symbol: len(cells - {start, *maze.goals}) for symbol, cells in drawing.symbols.items()}
    commonest = max(sizes, key=sizes.__getitem__) if any(sizes.values()) else None
    symbols = frozenset[str]().union(*(lines[at] for at in drawing.lines))
    return Hints(" " if drawing.shows_floor else commonest, letter, symbols, has_blank_walls)


def with_walls_filled(lines: Sequence[str], maze: Maze) -> list[str]:
    """For a drawing whose walls are blanks."""
    return [line.rstrip().ljust(maze.cols).replace(" ", "█") for line in lines]


def drawing_of(maze: Maze, lines: range, cells: str, fit: WallFit, hints: Hints) -> Printout:
    """`cells` has a character for each cell of the maze."""
    on_ends = [cells[end] for end in {start_of(maze), *maze.goals}]
    shown = {symbol for symbol, times in fit.on_open_cells.items() if times > on_ends.count(symbol)}
    if fit.is_matrix:
        walls, floor = maze.floor.translate(lanes.IS_ZERO), "0"
    else:
        is_wall = {ord(symbol): symbol in fit.wall_symbols for symbol in set(cells)}
        walls = cells.translate(is_wall).encode()
        floor = _floor_among(shown, hints)
    symbols = {
        symbol: {match.start() for match in re.finditer(re.escape(symbol), cells)}
        for symbol in sorted(set(cells) - fit.wall_symbols - {" ", floor})
    }
    return Printout(maze, lines, maze.rows, maze.cols, walls, symbols, shows_floor=floor in shown)


class _DrawingFinder:
    def __init__(self, lines: Sequence[str], maze: Maze, hints: Hints) -> None:
        self.maze, self.hints, self.known_marks = maze, hints, hints.known_marks(maze)
        plain = list(map(after_prompt, lines))
        has_tabs = any("\t" in line for line in plain)
        self.readings = [list(map(read, plain)) for read in TAB_READINGS] if has_tabs else [plain]

        self.solid = maze.floor.translate(lanes.IS_ZERO)
        self.solid_rows = [self.solid[at : at + maze.cols] for at in range(0, maze.size, maze.cols)]
        self.walls = self.solid.count(1)
        self.tolerance = max(1, min(self.walls, maze.size - self.walls) // 4)
        walled_rows = [row for row in self.solid_rows if 1 in row]
        # One straight wall tells nothing, since any ruled line fits it.
        is_straight = len(walled_rows) < 2 or self.walls <= len(walled_rows)
        self.walls_tell = self.walls >= TELLING_WALLS and not is_straight

        self.ends = [maze.position(cell) for cell in (start_of(maze), *maze.goals[:_SAMPLED_ROWS])]
        telling = nlargest(_SAMPLED_ROWS, range(maze.rows), lambda row: self.solid_rows[row].count(b"\0\1"))
        self.anchor = telling[0] if self.walls_tell else self.ends[0][0]
        self.sampled = sorted({0, maze.rows - 1, *telling, *(row for row, _ in self.ends)})
        self.sampled_solid = b"".join(self.solid_rows[row] for row in self.sampled)
        self.layouts_of = cache(self._layouts_of)  # A flood repeats its lines.
        self.tries_left = _MOST_PLACINGS + 4 * maze.rows

    def best_placings(self) -> list[_Placing]:
        """Each placing that no better one overlaps. The last comes first."""
        best, taken = [], set[int]()
        placings = islice(self._placings(), _LAST_FITS if self.walls_tell else None)
        for placing in sorted(placings, key=lambda each: each.rank):
            if taken.isdisjoint(span := range(placing.rows[0], placing.rows[-1] + 1)):
                taken.update(span)
                best.append(placing)
        return sorted(best, key=lambda each: -each.rows[0])

    def _placings(self) -> Iterator[_Placing]:
        """Each line is tried as the anchor row, from the end of the output."""
        for at, lines in product(reversed(range(len(self.readings[0]))), self.readings):
            if self.tries_left <= 0:
                return
            for layout, spacing in product(self.layouts_of(lines[at].rstrip()), (1, 2)):
                top = at - spacing * self.anchor
                rows = range(top, top + spacing * self.maze.rows, spacing)
                if rank := self._rank(lines, rows, layout):
                    yield _Placing(rank, rows, layout, lines)

    def _layouts_of(self, line: str) -> list[Layout]:
        """The layouts in which `line` could be the anchor row."""
        solid, (_, start_col) = self.solid_rows[self.anchor], self.ends[0]
        allowed = min(self.tolerance, self.maze.cols // 3 + 1)
        least_cells = solid.rfind(1) - allowed if self.walls_tell else start_col + 1
        found = []
        for layout in layouts(line, self.maze.cols, max(1, least_cells)):
            row = layout.cells(line, self.maze.cols)
            if row is None or (not self.walls_tell and row[start_col] == " "):
                continue
            is_matrix = not row.strip("01")
            has_course_start = not self.walls_tell and row[start_col] in {"S", *self.known_marks}
            if is_matrix or has_course_start or fit_of(row, solid, "", self.known_marks).misfits <= allowed:
                found.append(layout)
        return found

    def _rank(self, lines: Sequence[str], rows: range, layout: Layout) -> _Rank | None:
        """How well the sampled rows fit, or None if they do not."""
        if rows.step > 1 and any(_line(lines, rows[row] - 1).strip(" +-") for row in self.sampled[1:]):
            return None  # Only blank or ruled lines may part the rows.
        self.tries_left -= 1
        sample = {}
        for row in self.sampled:
            if (cells := layout.cells(_line(lines, rows[row]), self.maze.cols)) is None:
                return None
            sample[row] = cells
        start, *goals = (sample[row][col] for row, col in self.ends)
        text = "".join(sample.values())
        fit = fit_of(text, self.sampled_solid, start, self.known_marks)
        kinds = count_kinds(fit.on_open_cells.keys() - fit.wall_symbols - {start, *goals})
        if kinds > _MOST_MARKS + self.walls // TELLING_WALLS and (fit.misfits or not self.walls_tell):
            return None
        if fit.misfits > min(self.tolerance, max(1, len(text) // 6)):
            return None
        floors = (" ", _floor_among(text, self.hints))
        are_full = (layout.is_full(_line(lines, rows[row]), self.maze.cols) for row in self.sampled)
        return _Rank(
            misfits=fit.misfits,
            hidden_ends=(start in floors) + all(goal in floors for goal in goals),
            is_ragged=not all(are_full),
            unknown_letters=(start not in ("S", self.hints.start_letter)) + (goals[0] not in "EF"),
            crossings=fit.crossings,
            overhangs=rows[0] < 0 or rows[-1] >= len(lines),
            kinds=kinds,
            spacing=rows.step,
        )

    def read(self, placing: _Placing) -> Printout | None:
        rows = [placing.layout.cells(_line(placing.lines, at), self.maze.cols) for at in placing.rows]
        cells = "".join(row for row in rows if row is not None)
        if len(cells) < self.maze.size:
            return None
        start = cells[start_of(self.maze)]
        fit = fit_of(cells, self.solid, start, self.known_marks)
        if fit.misfits > self.tolerance:
            return None
        lines = range(max(0, placing.rows[0]), min(len(placing.lines), placing.rows[-1] + 1))
        drawing = drawing_of(self.maze, lines, cells, fit, self.hints)
        if self.walls_tell:
            return drawing
        if any(has_word(placing.lines[at]) for at in lines):
            return None
        # Where the walls cannot show that these lines are a drawing, its symbols must.
        ends = {start_of(self.maze), *self.maze.goals}
        letters = {symbol for symbol, shown in drawing.symbols.items() if shown <= ends}
        has_letters = letters.issuperset(cells[end] for end in ends)
        is_an_area = not placing.rank.is_ragged and min(self.maze.rows, self.maze.cols) > 1
        is_as_in_the_file = drawing.symbols.keys() <= {*"SEF?@", *self.hints.in_the_file}
        has_known_start = start in ("S", self.hints.start_letter) and len(drawing.symbols.get(start, ())) == 1
        drawing.is_placed = has_letters and has_known_start and (is_an_area or is_as_in_the_file)
        drawing.is_certain = drawing.is_placed or not self.known_marks.isdisjoint(drawing.symbols)
        return drawing


def _line(lines: Sequence[str], at: int) -> str:
    """Blank rows at either end of the output may have been stripped."""
    return lines[at] if 0 <= at < len(lines) else ""


def _floor_among(symbols: Container[str], hints: Hints) -> str:
    """Where the maze's file is not known, a dot is the floor of a drawing that has no blanks."""
    return " " if " " in symbols else hints.floor or "."
