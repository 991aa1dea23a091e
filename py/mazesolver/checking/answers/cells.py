"""Find a list of (row, column) pairs in a program's output, among other pairs and other text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import dist
from string import digits

from ...maze import DIAGONAL, Maze, Position
from ..verdict import start_of
from .kinds import Cells

_ROW, _COL = r"(?P<row>-?\d{1,9})", r"(?P<col>-?\d{1,9})"
_IS, _AND = " ?[:=]? ?", r"[,;| \t]{0,4}"
_OTHER_FIELDS = r"(?:, ?(?!(?:row|ring|r|y|column|col|c|x)\b)[a-z_]+ ?[:=] ?[\w.-]+(?=[,)\]}]))*+\]?"
_ROW_WORD, _COL_WORD = "(?:row|ring|r|y)", "(?:column|col|index|cell|c|x)"

# The surest spelling comes first.
_SPELLINGS = [
    rf"[(\[{{<]\s*+{_ROW}(?:\s*+[,;]\s*+|\s++){_COL}\s*+[)\]}}>]",
    rf"\[{_ROW}\]\[{_COL}\]",
    rf"\[?\b{_ROW_WORD}{_IS}{_ROW}{_AND}{_COL_WORD}{_IS}{_COL}{_OTHER_FIELDS}",
    rf"\[?\b{_COL_WORD}{_IS}{_COL}{_AND}{_ROW_WORD}{_IS}{_ROW}{_OTHER_FIELDS}",
    rf"(?<![\w.-])(?<!\w,){_ROW} ?, ?{_COL}(?![.,]?\w)",
    rf"(?<![\w.:])(?!0\d){_ROW}:(?!0\d){_COL}(?![.:]?\w)",
    rf"(?m)^[ \t]*+(?:(?:step )?\d+[.:)][ \t]++)?{_ROW}[ \t;]++{_COL}[ \t]*+$",
    rf"(?m)^[ \t]*+\| *+{_ROW} *+\| *+{_COL} *+\|[ \t]*+$",
]
_CLEARLY_A_LIST = 3
_RUN_OF_NUMBERS = re.compile(r"(?<!\d)\d++(?:, \d++){3,}")
"""Nothing shows that these go in pairs. They may be the numbers of cells."""
_NUMPY_INTEGER = re.compile(r"np\.int\d+\((-?\d+)\)")
_DECIMAL = re.compile(r"(?<![\d.])\d{1,9}(?:\.\d++(?:e[+-]?\d\d?)?|e[+-]\d\d?)")
_TOKEN = re.compile(r"[a-z]+|[:\[\]]")
_PUNCTUATION = frozenset(":[]")
_CONNECTING = frozenset(
    {"to", "then", "and", "move", "go", "step", "u", "d", "l", "r", "up", "down", "left", "right"}
    | {"north", "south", "east", "west"}
)
_ENDS = frozenset({"start", "starting", "finish", "goal", "end", "ending", "exit"})
ANSWER_WORDS = frozenset({"path", "solution", "route", "result", "answer"})
_ASIDES = frozenset({"from", "between", "through"})
WORKINGS = frozenset({"visited", "visiting", "explored", "tried", "seen", "frontier", "queue", "walls"})
_PROGRESS = frozenset({"searching", "finding", "solving", "looking", "trying", "current", "partial", "far"})
_COUNT = re.compile(r"(?:\b\d+ \w+|: ?\d+)\.?$")


@dataclass
class PairList:
    positions: list[Position]
    heading: frozenset[str]
    """The words before it."""
    offset: int
    """Where it begins in the output."""
    separators: set[str] = field(default_factory=set)

    @property
    def is_called_answer(self) -> bool:
        return not self.heading.isdisjoint(ANSWER_WORDS | {"stack"})

    @property
    def names_the_ends(self) -> bool:
        """As in "Solving from A to B", or "Start: A" and "Goal: B"."""
        if len(self.positions) > 2:
            return False
        if self.heading & _ASIDES and (":" not in self.heading or self.separators & {"to", "and"}):
            return True
        return bool(self.heading & _ENDS) and not self.heading & ANSWER_WORDS

    def likelihood(self, maze: Maze) -> tuple[int, int]:
        """A list under some other heading counts for less, unless it runs from one end to the other."""
        if self.heading & ANSWER_WORDS:
            rank = 3
        elif self.heading <= _PUNCTUATION or joins_ends(maze, self.positions):
            rank = 2
        else:
            rank = self.is_called_answer
        return min(len(self.positions), _CLEARLY_A_LIST), rank

    def ends_before(self, maze: Maze, position: Position) -> bool:
        """Whether `position`, on a new line, begins something else."""
        if self.heading & _ASIDES and self.separators == {"to"} and len(self.positions) == 2:
            return True
        if self.heading & WORKINGS and self.positions == [position]:
            return True
        # A whole path may be followed by another, in either direction.
        turns_back = position == self.positions[-1] and not any("\n" in gap for gap in self.separators)
        return (position == self.positions[0] or turns_back) and joins_ends(maze, self.positions)

    def may_be_answer(self, maze: Maze) -> bool:
        if not self.positions or (self.heading & WORKINGS and not self.is_called_answer):
            return False
        if self.names_the_ends:
            return False
        return len(self.positions) > 1 or self.is_called_answer or maze.start in maze.goals


def joins_ends(maze: Maze, positions: Sequence[Position]) -> bool:
    """Whether the first and the last are the start and a goal, either way round."""
    others = {positions[0], positions[-1]} - {maze.position(start_of(maze))}
    return (
        len(others) == 1 and positions[0] != positions[-1] and others <= set(map(maze.position, maze.goals))
    )


def find_cells(lines: Sequence[str], maze: Maze) -> Cells | None:
    """The list most likely to be the answer. Among equals, it is the last."""
    text = "\n".join(lines)
    if not any(digit in text for digit in digits):
        return None
    text = _RUN_OF_NUMBERS.sub("numbers", _with_plain_numbers(text.lower()))
    best, all_pairs = None, []
    for spelling in _SPELLINGS:
        lists = list(_lists(text, spelling, maze))
        pairs = [position for found in lists for position in found.positions]
        for found in reversed(lists):
            found.positions = _without_header(found.positions, maze)
            # With one separator throughout, a cell that comes twice is a repeat.
            if len(found.separators) > 1:
                found.positions = _without_links(found.positions)
            if found.may_be_answer(maze) and (best is None or found.likelihood(maze) > best.likelihood(maze)):
                best, all_pairs = found, pairs
        if best and len(best.positions) >= _CLEARLY_A_LIST:
            break
    if best is None:
        return None
    is_headed = bool(best.heading & ANSWER_WORDS) and not best.heading & (_PROGRESS | WORKINGS)
    line = text.count("\n", 0, best.offset)
    return Cells(line, best.positions, is_headed, best.heading <= _PUNCTUATION, all_pairs)


def _with_plain_numbers(text: str) -> str:
    """Without the quotes of CSV and JSON, or NumPy's ways of printing a whole number."""
    text = _NUMPY_INTEGER.sub(r"\1", text.replace('"', "").replace("'", ""))
    return _DECIMAL.sub(lambda match: str(float(match[0])).removesuffix(".0"), text)


def _lists(text: str, spelling: str, maze: Maze) -> Iterator[PairList]:
    """Pairs are of one list while only punctuation, connecting words or one repeated label part them."""
    current, end, label, gap_words = None, 0, frozenset[str](), frozenset[str]()
    announced: set[Position] = set()
    start = maze.position(start_of(maze))
    for match in re.finditer(spelling, text):
        position, gap = (int(match["row"]), int(match["col"])), text[end : match.start()]
        words = _words(gap)
        joins = words in (frozenset(), label, gap_words) and words.isdisjoint("[]")
        if current and ((words | label) & _ENDS) and (words or "\n" in gap):
            # "Start: (0, 0)" may announce an end, or be the end of the list that it is next to.
            is_next = are_neighbours(maze, current.positions[-1], position)
            joins = is_next and words <= _ENDS | {":", "at"} and not (words & _ENDS and label & _ENDS)
            begins_anew = position in announced or position == start
            joins = joins and (bool(words) or not begins_anew or len(current.positions) > 1)
        elif current and "\n" in gap:
            drops_label = not words and label and label == gap_words and len(current.positions) > 1
            joins = joins and not drops_label and not current.ends_before(maze, position)
        if current and joins:
            current.positions.append(position)
            if len(current.positions) <= 4:
                current.separators.add(gap.strip(" ()[]"))
        else:
            if current:
                yield current
            current = PairList([position], _heading(gap), match.start())
        if words & _ENDS:
            announced.add(position)
        end, label, gap_words = match.end(), _words(gap.rpartition("\n")[2]) - {"["}, words
    if current:
        yield current


def _heading(before: str) -> frozenset[str]:
    """A line such as "Visited 14 cells" is a count of its own, and says nothing about what follows."""
    line = before.rstrip(" \t\n[").rpartition("\n")[2]
    return _words(line) - WORKINGS if _COUNT.search(line) else _words(line)


def are_neighbours(maze: Maze, one: Position, other: Position) -> bool:
    if maze.shape == "square":
        return dist(one, other) in ((1, DIAGONAL) if maze.diagonal else (1,))
    inside = maze.contains(*one) and maze.contains(*other)
    return inside and maze.index(*other) in maze.grid.neighbours(maze.index(*one))


@lru_cache(maxsize=64)  # A long list repeats one separator.
def _words(text: str) -> frozenset[str]:
    return frozenset(_TOKEN.findall(text)) - _CONNECTING


def _without_header(positions: list[Position], maze: Maze) -> list[Position]:
    """A program may echo the size, or all three lines of its input that look like pairs."""
    sizes, start = ((maze.rows, maze.cols), (maze.cols, maze.rows)), maze.position(start_of(maze))
    if positions[0] not in sizes or len(positions) < 2:
        return positions
    if positions[1] == start and set(positions[2:3]) <= set(map(maze.position, maze.goals)):
        return positions[3:]
    return positions[1:] if positions[1] == start or joins_ends(maze, positions[1:]) else positions


def _without_links(positions: list[Position]) -> list[Position]:
    """Moves printed as "a -> b", "b -> c" name each inner cell twice."""
    is_moves = len(positions) > 2 and positions[1:-1:2] == positions[2::2] and len(positions) % 2 == 0
    return positions[:1] + positions[1::2] if is_moves else positions
