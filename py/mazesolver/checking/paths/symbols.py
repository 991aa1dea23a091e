"""What each symbol in a drawing may stand for: the letter of an end, the floor, or a mark."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from ..answers.kinds import COURSE_MARKS, DIRECTION_MARKS, Hints, Printout
from ..answers.rows import PUNCTUATION
from ..verdict import start_of
from .marks import Marks

TRIED = "?"
"""The course's mark for a cell that was tried in vain."""

_USUAL_FLOORS = frozenset("._-0·")
"""These are never ruled out as a path, but they need more proof than other marks do."""
_FEWEST_UNCERTAIN_CELLS = 3


class Mark(NamedTuple):
    symbols: str
    """One symbol, or several arrows, or none where the ends alone are the path."""
    cells: Set[int]

    def __str__(self) -> str:
        return f'the mark "{self.symbols}"' if self.symbols.isprintable() else "one mark"


class Symbols:
    def __init__(self, drawing: Printout, hints: Hints) -> None:
        self.drawing, self.maze, self.hints = drawing, drawing.maze, hints
        self.known = hints.known_marks(self.maze)
        self.start = start_of(self.maze)
        self.ends = {self.start, *self.maze.goals}
        # A symbol that stands only on the ends is their letter, and no mark.
        self.singles = [Mark(symbol, cells) for symbol, cells in drawing.symbols.items() if cells - self.ends]
        self.singles.sort(key=lambda mark: (not self.is_known(mark), len(mark.cells)))
        self.has_course_mark = any(map(self.is_the_courses, self.singles))

    def candidates(self) -> list[Mark]:
        """All that may be the path: each symbol alone, and each set of arrows."""
        found = [mark for mark in self.singles if not (mark.symbols == TRIED and self.has_course_mark)]
        for directions in DIRECTION_MARKS:
            arrows = [mark for mark in self.singles if mark.symbols in directions]
            if len(arrows) > 1:
                found.append(self.together(arrows))
        return found

    def all_together(self) -> list[Mark]:
        """The steps of a path may be numbered or lettered."""
        parts = [mark for mark in self.singles if not self.may_be_floor(mark)]
        return [self.together(parts)] if len(parts) > 1 and not any(map(self.is_known, parts)) else []

    def together(self, parts: Sequence[Mark]) -> Mark:
        cells = set[int]().union(*(mark.cells for mark in parts))
        return Mark("".join(sorted(mark.symbols for mark in parts)), cells - self.ends)

    def ends_alone(self) -> Mark:
        """It has cells only if a known mark is on the ends."""
        marked = (self.drawing.symbols.get(symbol, set()) for symbol in sorted(self.known))
        return Mark("", next((cells for cells in marked if self.start in cells), set()))

    def as_path(self, mark: Mark) -> Marks:
        """An end belongs to the path if it shows anything that cannot be the floor."""
        shown = set[int]()
        for symbol, cells in self.drawing.symbols.items():
            # The S and the E of the ends may also be moves to the south and the east.
            is_letter = cells <= self.ends or symbol in "SE"
            if is_letter or symbol in mark.symbols or self.drawing.shows_floor:
                shown |= cells & self.ends
        if self.start not in shown and self.drawing.is_certain and self.drawing.is_placed and mark.cells:
            shown = self.ends  # Many programs mark only what lies between the ends.
        return Marks(self.maze, mark.cells | (shown & {self.start}), shown)

    def ends_touched(self, mark: Mark) -> int:
        """Of the start and the finish, how many have the mark beside them."""
        exits, offsets = self.maze.exits, self.maze.offsets()

        def is_touched(end: int) -> bool:
            return any(end + step in mark.cells for step in offsets[exits[end]])

        return is_touched(self.start) + any(map(is_touched, self.maze.goals))

    def is_known(self, mark: Mark) -> bool:
        return bool(mark.symbols) and self.known.issuperset(mark.symbols)

    def is_the_courses(self, mark: Mark) -> bool:
        return self.is_known(mark) and mark.symbols in COURSE_MARKS[self.maze.style]

    def fills(self, mark: Mark) -> bool:
        """Whether one symbol is on every open cell between the ends, and on no wall."""
        between_ends = self.maze.floor.count(1) - len(self.ends)
        if len(mark.symbols) != 1 or len(mark.cells - self.ends) != between_ends:
            return False
        return not any(map(self.maze.is_solid, mark.cells))

    def is_floor(self, mark: Mark) -> bool:
        """For a mark that is no legal path."""
        return not self.is_known(mark) and (mark.symbols == self.hints.floor or self.fills(mark))

    def may_be_floor(self, mark: Mark) -> bool:
        if self.drawing.shows_floor or self.is_known(mark):
            return False
        return all(len(mark.cells) >= len(other.cells) for other in self.singles)

    def is_in_doubt(self, mark: Mark, path: Marks) -> bool:
        """Whether a mark that covers a legal path may do so by chance."""
        if self.is_known(mark):
            return False
        if len(mark.symbols) > 1 and not any(each.issuperset(mark.symbols) for each in DIRECTION_MARKS):
            # Two symbols may be a broken path and the cells that were tried.
            return len(mark.symbols) == 2 or not (self.drawing.is_certain and path.walks)
        if mark.symbols == self.hints.floor and self.drawing.shows_floor:
            return True
        if not self.drawing.is_placed and mark.symbols in PUNCTUATION:  # The brackets of a printed list.
            return True
        has_letters = mark.cells.isdisjoint(self.ends)
        # Only a corridor between two letters is likelier a path than the bare maze.
        if self.fills(mark) and not (has_letters and path.is_corridor and mark.symbols not in _USUAL_FLOORS):
            return True
        # Some path winds through many a leftover floor, but seldom one that always takes the first way on.
        if self.may_be_floor(mark) and (mark.symbols in _USUAL_FLOORS or not path.walks):
            return True
        starts = (self.drawing.symbols.get(letter) for letter in ("S", self.hints.start_letter))
        if self.drawing.is_certain or (has_letters and {self.start} in starts):
            return False
        # What is left may be a short word, a ruled line or a progress bar.
        is_straight = self.maze.cols == 1 or len({cell // self.maze.cols for cell in mark.cells}) == 1
        is_ruled_line = is_straight and (len(self.drawing.symbols) == 1 or len(mark.cells) == self.maze.cols)
        return len(mark.cells) < _FEWEST_UNCERTAIN_CELLS or self.fills(mark) or is_ruled_line
