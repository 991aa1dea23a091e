"""Judge a drawing. The path is whichever mark covers a legal one; other marks are cells that were tried."""

from collections.abc import Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from ..answers.kinds import COURSE_MARKS, COURSE_SYMBOLS, FAMILIES, TRIED, Drawing, Hints, Standing
from ..answers.rows import PUNCTUATION
from ..verdict import DIAGONALLY, PRINT_THIS, Verdict, in_doubt, right, start_of, unreadable, wrong
from .finding import Finding
from .marks import Marks
from .orders import ORDERS, orders_for_path, orders_for_tried
from .steps import may_be_diagonal
from .views import turned_over
from .walls import other_ends, other_walls, walls_of

TURNED = wrong("swapped", "Rows and columns are swapped: each row of the maze is printed as a column.")
_USUAL_FLOORS = frozenset("._-0·")
"""These are never ruled out as a path, but they need more proof than other marks do."""
_MOST_OTHER_MARKS = 2
_FEW_WALLS = "But the maze has too few walls to be sure that the drawing was read rightly."
_OWN_STYLE = "But the program may draw that in a way of its own."


class _Mark(NamedTuple):
    symbols: str
    """One symbol, or several that draw one path, or none where the ends alone are the path."""
    cells: Set[int]

    def __str__(self) -> str:
        return f'the mark "{self.symbols}"' if self.symbols.isprintable() else "one mark"


def judge_drawing(drawing: Drawing, hints: Hints) -> Finding | None:
    """None for lines that may be no drawing, and that show no path."""
    return _Drawn(drawing, hints).finding()


def is_the_courses(drawing: Drawing) -> bool:
    """The course's printout is laid down exactly, so any flaw in it is a fault."""
    if drawing.maze.style == "walls":
        return drawing.is_placed and drawing.symbols.keys() <= {"*", *COURSE_SYMBOLS}
    is_marked = "@" in drawing.symbols or TRIED in drawing.symbols
    return drawing.is_placed and is_marked and drawing.symbols.keys() <= COURSE_SYMBOLS


class _Drawn:
    def __init__(self, drawing: Drawing, hints: Hints) -> None:
        self.drawing, self.maze, self.hints = drawing, drawing.maze, hints
        self.known = hints.known_marks(self.maze)
        self.start = start_of(self.maze)
        self.ends = {self.start, *self.maze.goals}
        self.has_known_mark = not self.known.isdisjoint(drawing.symbols)
        # A symbol that stands only on the ends is their letter, and no mark.
        self.singles = [_Mark(*each) for each in drawing.symbols.items() if each[1] - self.ends]
        if self.has_known_mark and is_the_courses(drawing):
            self.singles = [mark for mark in self.singles if mark.symbols != TRIED]
        self.singles.sort(key=lambda mark: (mark.symbols not in self.known, len(mark.cells)))
        families = ([mark for mark in self.singles if mark.symbols in family] for family in FAMILIES)
        self.marks = self.singles + [self._together(parts) for parts in families if len(parts) > 1]

    def _together(self, parts: Sequence[_Mark]) -> _Mark:
        cells = set[int]().union(*(mark.cells for mark in parts))
        return _Mark("".join(sorted(mark.symbols for mark in parts)), cells - self.ends)

    def finding(self) -> Finding | None:
        steps = [mark for mark in self.singles if not self._may_be_floor(mark)]  # They may be numbered.
        series = [self._together(steps)] if len(steps) > 1 and not self.has_known_mark else []
        doubtful = None
        for mark in filter(self._is_at_both_ends, self.marks + series):
            path = Marks(self.maze, mark.cells)
            if (verdict := path.judge()).status == "right":
                if not self._may_be_chance(mark, path):
                    return self._right(mark, path, verdict)
                doubtful = doubtful or mark
        if doubtful and (self.drawing.is_placed or len(doubtful.cells) > 1):
            why = f"The path may be {doubtful}, but that could be the floor or a ruled line."
            return self._unclear(why, Standing.BARE if self.drawing.is_placed else Standing.ASIDE)
        if not self.drawing.is_placed and not self.has_known_mark:
            return None
        marks = [mark for mark in self.marks if not self._is_floor(mark)]
        if self.known.isdisjoint(mark.symbols for mark in marks):
            # The ends may touch. A mark on them shows which of several goals is meant.
            on_ends = (_Mark(*each) for each in self.drawing.symbols.items() if each[0] in self.known)
            mark = next((each for each in on_ends if self.start in each.cells), _Mark("", set()))
            if (path := Marks(self.maze, mark.cells)).walks:
                return self._right(mark, path, path.judge())
        if marks:
            return self._broken(marks)
        verdict = wrong("no-path", f"The output shows the maze, but no path is marked in it. {PRINT_THIS}")
        if self.singles and not self._fills(self.singles[0]):
            verdict = in_doubt(verdict, "Part of the floor is blank, but a blank is never taken for a mark.")
        return self._misdrawn(set()) or self._found(verdict, Standing.ASIDE)

    def _found(self, verdict: Verdict, standing: Standing) -> Finding:
        if verdict.status == "wrong" and not self.drawing.is_placed:
            verdict = in_doubt(verdict, _FEW_WALLS)
        return Finding(verdict, self.drawing.lines.start, standing)

    def _unclear(self, why: str, standing: Standing) -> Finding:
        advice = "Mark the path with @, or print it as (row, column) pairs."
        return self._found(unreadable("unclear-mark", f"{why} {advice}"), standing)

    def _misdrawn(self, marked: Set[int]) -> Finding | None:
        drawing, is_exact = self.drawing, is_the_courses(self.drawing)
        flaw = other_walls(drawing, marked)
        if flaw and drawing.walls == walls_of(turned_over(self.maze)):
            flaw = TURNED
        if not (flaw := flaw or (other_ends(drawing) if is_exact else None)):
            return None
        if is_exact:
            return replace(self._found(flaw, Standing.NAMED), is_whole=True)
        return self._found(in_doubt(flaw, _OWN_STYLE), Standing.ASIDE)

    def _is_at_both_ends(self, mark: _Mark) -> bool:
        """Where nothing else places the drawing, both ends must also be shown."""
        shown = set[int]().union(*(cells & self.ends for cells in self.drawing.symbols.values()))
        if not self.drawing.is_placed and (self.start not in shown or shown.isdisjoint(self.maze.goals)):
            return False
        return self._ends_touched(mark) == 2

    def _ends_touched(self, mark: _Mark) -> int:
        exits, offsets = self.maze.exits, self.maze.offsets()
        touched = {end for end in self.ends for step in offsets[exits[end]] if end + step in mark.cells}
        return (self.start in touched) + (not touched.isdisjoint(self.maze.goals))

    def _fills(self, mark: _Mark) -> bool:
        """Whether one symbol is on every open cell between the ends, and on no wall."""
        between_ends = self.maze.floor.count(1) - len(self.ends)
        if len(mark.symbols) != 1 or len(mark.cells - self.ends) != between_ends:
            return False
        return not any(map(self.maze.is_solid, mark.cells))

    def _is_the_files_floor(self, mark: _Mark) -> bool:
        """A matrix has 1 for its path, whatever the file has for its floor."""
        return mark.symbols == self.hints.floor != "1"

    def _is_floor(self, mark: _Mark) -> bool:
        """For a mark that is no legal path."""
        return mark.symbols not in self.known and (self._is_the_files_floor(mark) or self._fills(mark))

    def _may_be_floor(self, mark: _Mark) -> bool:
        if self.drawing.shows_floor or mark.symbols in self.known:
            return False
        return len(mark.cells) >= len(self.singles[-1].cells)

    def _may_be_chance(self, mark: _Mark, path: Marks) -> bool:
        """Whether a mark that covers a legal path may not be meant as one."""
        if self.known.issuperset(mark.symbols):
            return False
        if len(mark.symbols) > 1 and not any(each.issuperset(mark.symbols) for each in FAMILIES):
            # Two symbols may be a broken path and the cells that were tried.
            is_two_marks = len(mark.symbols) == 2 and len(mark.cells) > 2 and not self._has_a_head(mark)
            return is_two_marks or not (self.drawing.is_placed and path.walks)
        if self._is_the_files_floor(mark) and not (self.drawing.is_placed and path.is_corridor):
            return True
        # Only a corridor between two letters is likelier a path than the bare maze.
        has_letters, is_like_floor = mark.cells.isdisjoint(self.ends), mark.symbols in _USUAL_FLOORS
        if self._fills(mark) and (is_like_floor or not has_letters or not path.is_corridor):
            return True
        # Some path winds through many a leftover floor, but seldom one that always takes the first way on.
        if self._may_be_floor(mark) and (is_like_floor or not path.walks):
            return True
        if self.drawing.is_placed or (has_letters and self.drawing.symbols.get("S") == {self.start}):
            return False
        # What is left may be a short word, a ruled line or the brackets of a list.
        rows, cols = map(set, zip(*map(self.maze.position, mark.cells | self.ends), strict=True))
        return min(len(rows), len(cols)) == 1 or self._fills(mark) or mark.symbols in PUNCTUATION

    def _has_a_head(self, mark: _Mark) -> bool:
        """Whether one of the symbols is an end's letter, which has moved to the other end of its trail."""
        letters = self.hints.in_the_file.intersection(mark.symbols) - {self.hints.floor}
        return any(len(self.drawing.symbols[letter]) == 1 for letter in letters)

    def _right(self, mark: _Mark, path: Marks, verdict: Verdict) -> Finding:
        """Marks that touch can be walked in several ways, and each way has its own neighbour orders."""
        maze, symbols = self.maze, self.drawing.symbols
        if misdrawn := self._misdrawn(set()):
            return misdrawn
        tried = symbols.get(TRIED) if mark.symbols != TRIED else None
        if tried is None and maze.style == "blocks" and symbols.keys() <= COURSE_SYMBOLS - {TRIED}:
            tried = set()  # The course's printout shows every tried cell, so there were none.
        exact: list[str] = []
        path_only: list[str] = []
        for walk in dict.fromkeys(map(tuple, path.walks.values())):
            orders = orders_for_path(maze, walk)
            path_only += orders
            if tried is not None:
                orders = orders_for_tried(maze, walk, orders, tried)
            if orders and not exact:
                verdict = right(walk)
            exact += orders
        verdict = replace(
            verdict,
            mark=mark.symbols,
            orders=tuple(sorted(exact, key=ORDERS.index)),
            path_orders=tuple(sorted(path_only, key=ORDERS.index)),
        )
        return replace(self._found(verdict, Standing.NAMED), is_implied=not mark.symbols)

    def _broken(self, marks: Sequence[_Mark]) -> Finding:
        """No mark is a legal path, so the fault is that of the likeliest."""

        def likelihood(mark: _Mark) -> tuple[int, ...]:
            is_path_like = mark.symbols != TRIED and (len(mark.symbols) > 1 or not self._may_be_floor(mark))
            touched = self._ends_touched(mark)
            return mark.symbols in self.known, touched > 0, is_path_like, touched, len(mark.cells)

        maze, mark = self.maze, max(marks, key=likelihood)
        is_the_course_mark = mark.symbols in COURSE_MARKS[maze.style] & self.known
        rivals = [each for each in marks if set(each.symbols).isdisjoint(mark.symbols)]
        if len(rivals) > _MOST_OTHER_MARKS and not is_the_course_mark:  # Such as a search's distances.
            why = "The drawing has several marks, and no one of them covers a path."
            return self._unclear(why, Standing.ASIDE)
        if misdrawn := self._misdrawn(mark.cells):
            return misdrawn
        path = Marks(maze, mark.cells)
        verdict = self._swapped(mark) or path.judge()
        is_open_question = maze.diagonal or not (is_the_course_mark or path.reaches_goal)
        if is_open_question and may_be_diagonal(maze, set(map(maze.position, path.graph))):
            verdict = in_doubt(verdict, DIAGONALLY)
        elif mark.symbols not in self.known and verdict.fault != "swapped" and not self._ends_touched(mark):
            verdict = in_doubt(verdict, f"But {mark} touches neither end, so it may be no path.")
        notes = (f"The path was taken to be {mark}.",) if rivals and not is_the_course_mark else ()
        verdict = replace(verdict, mark=mark.symbols, notes=notes)
        # Beyond a thin wall, an unknown mark may be a floor. On a block it can only be a crossing.
        goes_on = verdict.fault == "through-wall" and verdict.marks[-1] in mark.cells
        finding = self._found(verdict, Standing.NAMED if is_the_course_mark else Standing.BARE)
        is_whole = goes_on and (is_the_course_mark or maze.style == "blocks")
        return replace(finding, cells=mark.cells, is_whole=is_whole)

    def _swapped(self, mark: _Mark) -> Verdict | None:
        maze, turned = self.maze, [(col, row) for row, col in map(self.maze.position, mark.cells)]
        if not all(maze.contains(*at) for at in turned):
            return None
        if not (walks := Marks(maze, {maze.index(*at) for at in turned}).walks):
            return None
        message = "Rows and columns are swapped: the marks form a path when read as (column, row)."
        corrected = tuple(next(iter(walks.values())))
        return replace(wrong("swapped", message, sorted(mark.cells)), corrected=corrected)
