"""Find the lists of numbers in a program's output that may name cells. The maze will tell which do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from heapq import nlargest
from itertools import pairwise
from math import dist

from ...maze import Maze, Position
from ..verdict import start_of
from .kinds import ANSWER_WORDS, LIKELIEST, SHORTEST_LIST, WORKINGS, Listing

_ROW, _COL = r"(?P<row>-?\d{1,9})", r"(?P<col>-?\d{1,9})"
_IS, _AND = " ?[:=]? ?", r"[,;| \t]{0,4}"
_OTHER_FIELDS = r"(?:, ?(?!(?:row|ring|r|y|column|col|c|x)\b)[a-z_]+ ?[:=] ?[\w.-]+(?=[,)\]}]))*+\]?"
_ROW_WORD, _COL_WORD = "(?:row|ring|r|y)", "(?:column|col|index|cell|c|x)"
_SPELLINGS = [
    rf"[(\[{{<]\s*+{_ROW}(?:\s*+[,;]\s*+|\s++|\]\[){_COL}\s*+[)\]}}>]",
    rf"\[?\b{_ROW_WORD}{_IS}{_ROW}{_AND}{_COL_WORD}{_IS}{_COL}{_OTHER_FIELDS}",
    rf"\[?\b{_COL_WORD}{_IS}{_COL}{_AND}{_ROW_WORD}{_IS}{_ROW}{_OTHER_FIELDS}",
    rf"(?<![\w.-])(?<!\w,){_ROW} ?, ?{_COL}(?![.,]?\w)",
    rf"(?<![\w.:])(?!0\d){_ROW}:(?!0\d){_COL}(?![.:]?\w)",
    rf"(?m)^[ \t|]*+(?:(?:step )?\d+[.:)][ \t]++)?{_ROW}[ \t;|]++{_COL}[ \t|]*+$",
]
"""The surest comes first."""
_TWO_NUMBERS = r"(?<!\d)(?P<row>\d{1,9})[^\d\n]{1,20}(?P<col>\d{1,9})"
_ONE_NUMBER = r"(?<![\w.])(?P<row>)(?P<col>\d{1,9})(?!\.?\w)"
_LOOSE_SPELLINGS = [
    rf"[(\[] ?{_ROW}, ?{_COL},[^()\[\]\n]{{1,30}}[)\]]",
    rf"(?m){_TWO_NUMBERS}(?=[^\d\n]*+$)",
    _TWO_NUMBERS,
    _ONE_NUMBER,
]
"""Pairs with more fields, the last two numbers of each line, any two numbers, and the numbers of cells."""
_LONGEST_LOOSE_TEXT = 100_000
_RUN_OF_NUMBERS = re.compile(r"(?<!\d)\d++(?:, \d++){3,}")
"""Nothing shows that these go in pairs."""
_NUMPY_INTEGER = re.compile(r"np\.int\d+\((-?\d+)\)")
_DECIMAL = re.compile(r"(?<![\d.])\d{1,9}(?:\.\d++(?:e[+-]?\d\d?)?|e[+-]\d\d?)")
_TOKEN = re.compile(r"[a-z]+|[:\[\]]")
_CONNECTING = frozenset(
    {"to", "then", "and", "move", "go", "step", "u", "d", "l", "r", "up", "down", "left", "right"}
    | {"north", "south", "east", "west"}
)
_ENDS = frozenset({"start", "starting", "finish", "goal", "end", "ending", "exit"})
_ASIDES = frozenset({"from", "between", "through"})
_PROGRESS = frozenset({"searching", "finding", "solving", "looking", "trying", "current", "partial", "far"})
_COMPLETE = re.compile(r"(?:\b\d+ \w+|\d[)\]]?)\.?$")


@dataclass
class _Pairs:
    positions: list[Position]
    heading: frozenset[str]
    """The words before them."""
    offset: int
    """Where they begin in the output."""
    is_cut: bool = False
    has_one_line: bool = True

    @property
    def is_headed(self) -> bool:
        return bool(self.heading & ANSWER_WORDS) and not self.heading & (_PROGRESS | WORKINGS)

    @property
    def is_bare(self) -> bool:
        return self.heading <= set(":[]")

    @property
    def is_chatter(self) -> bool:
        """As in "Solving from A to B", "Start: A" or "Visited: A B C"."""
        if self.heading & WORKINGS:
            return not self.heading & ANSWER_WORDS
        is_an_aside = self.heading & _ASIDES and (self.has_one_line or ":" not in self.heading)
        return len(self.positions) <= 2 and bool(is_an_aside or (self.heading & _ENDS and not self.is_headed))

    def ends_before(self, position: Position) -> bool:
        """Whether `position`, on a new line, begins something else."""
        first, last, count = self.positions[0], self.positions[-1], len(self.positions)
        if self.has_one_line and self.is_chatter and not self.heading & WORKINGS:
            return count == 2 or not self.heading & _ASIDES
        # A whole path may be followed by another, in either direction.
        turns_back = position == last and self.has_one_line and (count > 2 or self.is_chatter)
        return turns_back or (position == first and dist(position, last) > 1)


def find_cells(lines: Sequence[str], maze: Maze) -> Iterator[Listing]:
    """The likeliest first."""
    text = _with_plain_numbers("\n".join(lines).lower())
    if not re.search(r"\d", text):
        return
    found: list[Listing] = []
    paired = _RUN_OF_NUMBERS.sub("numbers", text)
    for spelling in _SPELLINGS:
        if all(len(each.items) < SHORTEST_LIST for each in found):
            found += _likeliest(paired, spelling, maze)
    yield from sorted(found, key=lambda each: (len(each.items) < SHORTEST_LIST, not each.is_headed))
    for spelling in _LOOSE_SPELLINGS if len(text) < _LONGEST_LOOSE_TEXT else ():
        for each in _likeliest(text, spelling, maze):
            # Steps, rows and columns are often numbered, and 0 1 2 3 would be a path along the top.
            counts = (all(a + 1 == b for a, b in pairwise(axis)) for axis in zip(*each.items, strict=True))
            if len(set(each.items)) > SHORTEST_LIST and not any(counts):
                yield replace(each, is_loose=True, kind="numbers" if spelling == _ONE_NUMBER else "pairs")


def _likeliest(text: str, spelling: str, maze: Maze) -> Iterator[Listing]:
    def likelihood(pairs: _Pairs) -> tuple[int, ...]:
        return min(len(pairs.positions), SHORTEST_LIST), pairs.is_headed, pairs.is_bare, pairs.offset

    lists = (pairs for pairs in _lists(text, spelling) if not pairs.is_chatter)
    for pairs in nlargest(LIKELIEST, lists, likelihood):
        if positions := _without_header(pairs.positions, maze):
            line = text.count("\n", 0, pairs.offset)
            yield Listing("pairs", line, positions, pairs.is_headed, pairs.is_bare, is_cut=pairs.is_cut)


def _with_plain_numbers(text: str) -> str:
    """Without the quotes of CSV and JSON, or NumPy's ways of printing a whole number."""
    text = _NUMPY_INTEGER.sub(r"\1", text.replace('"', "").replace("'", ""))
    return _DECIMAL.sub(lambda match: str(float(match[0])).removesuffix(".0"), text)


def _lists(text: str, spelling: str) -> Iterator[_Pairs]:
    """Pairs are of one list while only punctuation, connecting words or one repeated label part them."""
    current, end, label, gap_words = None, 0, frozenset[str](), frozenset[str]()
    for match in re.finditer(spelling, text):
        position, gap = (int(match["row"] or 0), int(match["col"])), text[end : match.start()]
        words = _words(gap)
        joins = words in (frozenset(), label, gap_words) and words.isdisjoint("[]")
        is_next = bool(current and dist(current.positions[-1], position) == 1 and not current.is_chatter)
        if words & _ENDS:  # "Goal: (2, 3)" may be the end of the list that it is next to.
            joins = is_next and words <= _ENDS | {":", "at"}
        elif current and "\n" in gap:
            drops_label = not words and label and label == gap_words and len(current.positions) > 1
            joins = joins and not drops_label and not current.ends_before(position)
        if current and joins:
            current.positions.append(position)
            current.has_one_line &= "\n" not in gap
        else:
            if current:
                current.is_cut |= is_next
                yield current
            current = _Pairs([position], _heading(gap), match.start(), is_cut=is_next)
        end, label, gap_words = match.end(), _words(gap.rpartition("\n")[2]) - {"["}, words
    if current:
        yield current


def _heading(before: str) -> frozenset[str]:
    """A line such as "Visited 14 cells" or "Goal: 2, 3" is complete, and says nothing about what follows."""
    text = before.rstrip(" \t\n[")
    line, is_above = text.rpartition("\n")[2], "\n" in before[len(text) :]
    return _words(line) - (WORKINGS | _ENDS | _ASIDES if is_above and _COMPLETE.search(line) else set())


@lru_cache(maxsize=64)  # A long list repeats one separator.
def _words(text: str) -> frozenset[str]:
    return frozenset(_TOKEN.findall(text)) - _CONNECTING


def _without_header(positions: list[Position], maze: Maze) -> list[Position]:
    """A program may echo the size, or all three lines of its input that look like pairs."""
    ends = [maze.position(start_of(maze)), maze.position(maze.goals[0])]
    if positions[0] not in ((maze.rows, maze.cols), (maze.cols, maze.rows)) or len(positions) < 2:
        return positions
    return positions[3:] if positions[1:3] == ends else positions[positions[1] in ends :]
