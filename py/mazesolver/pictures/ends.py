"""Choosing the ends from marks and gaps, for grids and for pixels alike."""

from typing import NamedTuple

from .marks import Marks

BY_MARKS, NOT_FOUND = "ends at the coloured marks", "no ends found"


class Ends(NamedTuple):
    cells: list[int]
    """The start and then the goals."""
    summary: str
    notes: tuple[str, ...] = ()

    @property
    def start(self) -> int | None:
        return self.cells[0] if self.cells else None

    @property
    def goals(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(self.cells[1:]))


def choose_ends(marks: Marks, marked: list[int], gaps: list[int]) -> Ends:
    """`marked` holds the cells of `marks.ends`; `gaps` a cell in each opening of the outer wall."""
    if len(set(marked)) > 1:
        return Ends(marked, BY_MARKS)
    if len(gaps) == 2:
        unused = ("The coloured marks do not show two ends, so the gaps were used. Check the ends.",)
        return Ends(sorted(gaps), "ends at the two gaps", unused if marks.spots else ())
    if len(gaps) == len(marked) == 1 and gaps != marked:
        return Ends(gaps + marked, "ends at the gap and the coloured mark")
    return Ends([], NOT_FOUND)
