"""Find the lists in an output that may name cells or moves. The maze will tell which do.

A list is a run of items in one spelling, with the same words between each and the next. It need not have
its ends, so a first or last item with words of its own can be left out.
"""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from heapq import nlargest
from itertools import chain, pairwise
from math import dist
from typing import Any

from .kinds import SHORTEST_LIST, Listing, Standing

_SEARCHED = "visited visiting explored searched expanded traversed traversal checked tried seen"
WORKINGS = frozenset({*_SEARCHED.split(), "frontier", "queue", "walls"})
_ANSWERS = frozenset(
    {"path", "solution", "route", "trail", "result", "answer", "moves", "directions", "actions"}
)
_PROGRESS = frozenset({"searching", "finding", "solving", "looking", "trying", "current", "partial", "far"})
_DIRECTIONS = "up|down|left|right|north|south|west|east"
_CONNECTING = frozenset({"to", "then", "and", "move", "go", "step", *_DIRECTIONS.split("|"), *"udlrnswe"})

_ROW, _COL = r"(?P<row>-?\d{1,9})", r"(?P<col>-?\d{1,9})"
_ROW_IS, _COL_IS = r"(?:row|ring|r|y) ?[:=]? ?", r"(?:column|col|index|cell|c|x) ?[:=]? ?"
_AND, _MORE = r"[,;| \t]{0,4}", r"(?:, ?\w+ ?[:=] ?[\w.-]+(?=[^()\[\]{}\n]*[)\]}]))*+"
_PAIRS = [
    rf"[(\[{{<]\s*+{_ROW}(?:\s*+[,;]\s*+|\s++|\]\[){_COL}\s*+[)\]}}>]",
    rf"\b{_ROW_IS}{_ROW}{_AND}{_COL_IS}{_COL}{_MORE}",
    rf"\b{_COL_IS}{_COL}{_AND}{_ROW_IS}{_ROW}{_MORE}",
    rf"(?<![\w.-])(?<!\d,)(?<!\d, ){_ROW} ?, ?{_COL}(?![.,]?\w|, \d)",
    rf"(?<![\w.:])(?!0\d){_ROW}:(?!0\d){_COL}(?![.:]?\w)",
    rf"(?m)^[ \t|]*+(?:(?:step )?\d+[.:)][ \t]++)?{_ROW}[ \t;|]++{_COL}[ \t|]*+$",
]
"""The surest comes first."""
_TWO_NUMBERS = r"(?<!\d)(?P<row>\d{1,9})[^\d\n]{1,20}(?P<col>\d{1,9})"
_ONE_NUMBER = r"(?<![\w.])(?P<row>)(?P<col>\d{1,9})(?!\.?\w)"
_LOOSE_PAIRS = [
    rf"[(\[] ?{_ROW}, ?{_COL},[^()\[\]\n]{{1,30}}[)\]]",
    rf"(?m){_TWO_NUMBERS}(?=[^\d\n]*+$)",
    _TWO_NUMBERS,
    _ONE_NUMBER,
]
"""Pairs with more fields, the last two numbers of each line, any two numbers, and the numbers of cells."""
_APART = r"(?<![^\s,;:=|'\"\[({{>→-])(?:{})++(?![^\s,;|'\"\])}}=→.-])"
_MOVES = [
    rf"(?<![a-z])(?:{_DIRECTIONS})++(?![a-z])",
    _APART.format("[udlr]"),
    _APART.format("[nswe]"),
    "(?<![=-])" + _APART.format("[<>^v←↑→↓⬅⬆➡⬇]"),
]
_MOVE, _TIMES = rf"(?<![a-z])(?P<move>{_DIRECTIONS}|[udlrnswe])(?![a-z])", r"(?<!\d)(?P<times>[1-9]\d?)(?!\d)"
_COUNTED_MOVES = [rf"{_TIMES} ?(?:steps? )?{_MOVE}", rf"{_MOVE}[ x(]*(?:for )?{_TIMES}"]
_TURNS = re.compile(r"(?:\d{0,2}[flr][ ,]*+)++")
_LIKELIEST = 6
"""So many lists of one spelling are tried on the maze."""
_LONGEST_LOOSE_TEXT = 100_000
_FEWEST_UNKNOWN_MOVES = 6


@dataclass
class _Run:
    items: list[Any]
    offset: int
    """Where it begins in the output."""
    heading: str
    """What stands before it on its line, or else the line above."""
    tail: str = ""
    """What stands after it on its line."""
    is_cut: bool = False
    """Whether the list before or after it would join on to it."""

    @property
    def standing(self) -> Standing:
        words = words_of(self.heading) - {":"}
        if words & _ANSWERS and not words & (_PROGRESS | WORKINGS):
            return Standing.NAMED
        return Standing.ASIDE if words else Standing.BARE

    @property
    def is_chatter(self) -> bool:
        """As in "Visited: A B C", or "A path from A to B"."""
        words = words_of(self.heading)
        is_an_aside = len(self.items) <= 2 and not words.isdisjoint({"from", "between", "through"})
        return is_an_aside or bool(words & WORKINGS and not words & _ANSWERS)


def find_cells(lines: Sequence[str]) -> Iterator[Listing]:
    """The likeliest first."""
    text = _with_plain_numbers("\n".join(lines).lower())
    found: list[Listing] = []
    for spelling in _PAIRS:
        if all(len(each.items) < SHORTEST_LIST for each in found):
            found += (_listing(text, run) for run in _likeliest(text, spelling))
    yield from sorted(found, key=lambda each: (len(each.items) < SHORTEST_LIST, -each.standing))
    if len(text) > _LONGEST_LOOSE_TEXT:
        return
    for spelling in _PAIRS:
        # Whatever stands between them, all the cells of an output may be its path.
        if len(runs := list(_runs(text, spelling))) > 1 and not any(run.is_chatter for run in runs):
            whole = replace(runs[0], items=_joined(runs))
            if len(whole.items) > SHORTEST_LIST:
                yield _listing(text, whole, is_loose=True)
    for spelling in _LOOSE_PAIRS:
        for run in _likeliest(text, spelling):
            # Steps, rows and columns are often numbered, and 0 1 2 3 would be a path along the top.
            counts = (all(a + 1 == b for a, b in pairwise(axis)) for axis in zip(*run.items, strict=True))
            if len(set(run.items)) > SHORTEST_LIST and not any(counts):
                kind = "numbers" if spelling == _ONE_NUMBER else "pairs"
                yield _listing(text, run, kind, is_loose=True)


def _joined(runs: list[_Run]) -> list[Any]:
    """An end may be named apart from the list, and again in it."""
    cells = [cell for run in runs for cell in run.items]
    is_start_named = len(runs[0].items) == 1 and cells[0] == cells[1]
    is_goal_named = len(runs[-1].items) == 1 and cells[-1] == cells[-2]
    return cells[is_start_named : len(cells) - is_goal_named]


def find_workings(lines: Sequence[str]) -> list[Listing]:
    """The last lists of cells whose heading says that they are no answer."""
    text = _with_plain_numbers("\n".join(lines).lower())
    runs = (run for run in _runs(text, _PAIRS[0]) if run.is_chatter and len(run.items) >= SHORTEST_LIST)
    return [_listing(text, run, is_loose=True) for run in deque(runs, _LIKELIEST)]


def find_moves(lines: Sequence[str]) -> list[Listing]:
    """The likeliest first."""
    text, found = "\n".join(lines).lower(), []
    for spelling in _MOVES:
        for run in _likeliest(text, spelling):
            groups = [re.findall(f"{_DIRECTIONS}|.", item) for item in run.items]
            if len(groups) > 1 and len(groups[-1]) > 1:  # They may be several paths, or the parts of one.
                last = _Run(groups[-1], run.offset, run.heading)
                found.append(_listing(text, last, "moves", is_loose=True))
            run.items = list(chain.from_iterable(groups))
            # A lone letter, a column of one letter and the four directions are seldom paths.
            kinds = len(set(run.items))
            is_slight = len(run.items) < SHORTEST_LIST or kinds == 1 or len(run.items) == kinds == 4
            found.append(_listing(text, run, "moves", is_slight or bool(words_of(run.tail))))
    found.sort(key=lambda each: (-each.standing, -each.line))
    if len(text) > _LONGEST_LOOSE_TEXT:
        return found
    for spelling in _COUNTED_MOVES:
        if len(matches := list(re.finditer(spelling, text))) > 1:
            moves = [match["move"] for match in matches for _ in range(int(match["times"]))]
            found.append(_listing(text, _Run(moves, matches[0].start(), ""), "moves", is_loose=True))
    return found + list(_as_turns(lines))[-_LIKELIEST:] + list(_in_other_names(lines))[-_LIKELIEST:]


def _as_turns(lines: Sequence[str]) -> Iterator[Listing]:
    """As in "FFRF" or "2F R F": a step forward, or a turn on the spot."""
    for at, line in enumerate(lines):
        text = line.rpartition(":")[2].strip().lower()
        if _TURNS.fullmatch(text):
            moves = [
                name for times, name in re.findall(r"(\d*)([flr])", text) for _ in range(int(times or 1))
            ]
            if moves.count("f") >= SHORTEST_LIST:
                yield Listing("turns", at, moves, Standing.BARE, is_loose=True)


def _in_other_names(lines: Sequence[str]) -> Iterator[Listing]:
    """A line of up to four names, again and again, may be moves in any language."""
    for at, line in enumerate(lines):
        text = line.rpartition(":")[2].strip()
        names = re.findall(r"\w" if text.isalnum() else r"\w+", text)
        if len(names) >= _FEWEST_UNKNOWN_MOVES and 1 < len(set(names)) <= 4:
            yield Listing("moves", at, names, Standing.BARE, is_loose=True)


def _listing(text: str, run: _Run, kind: Any = "pairs", is_loose: bool = False) -> Listing:
    return Listing(kind, text.count("\n", 0, run.offset), run.items, run.standing, is_loose or run.is_cut)


def _likeliest(text: str, spelling: str) -> list[_Run]:
    def likelihood(run: _Run) -> tuple[int, ...]:
        return len(run.items) >= SHORTEST_LIST or isinstance(run.items[0], str), run.standing, run.offset

    return nlargest(_LIKELIEST, (run for run in _runs(text, spelling) if not run.is_chatter), likelihood)


def _runs(text: str, spelling: str) -> Iterator[_Run]:
    run, end, label, on_line = None, 0, frozenset[str](), 0
    for match in re.finditer(spelling, text):
        item = (int(match["row"] or 0), int(match["col"])) if match.re.groupindex else match[0]
        gap = text[end : match.start()]
        above, is_new_line, before = gap.rpartition("\n")
        tail, _, between = above.partition("\n")
        words = words_of(before)
        if not run or words_of(between) or (not words and re.search(r"\w", between)):
            joins = False
        elif not is_new_line:
            joins = words == label or words <= label - {":"}
        elif on_line <= 2:  # A line for each cell, or for each move from one cell to the next.
            joins = words == label and (item != run.items[0] or (on_line == 1 and _follows(run, item)))
        else:
            joins = not words and _follows(run, item)
        if run and joins:
            run.items.append(item)
        else:
            is_next = bool(run and len(run.items) > 2 and match.re.groupindex and _follows(run, item))
            if run:
                run.tail = tail if is_new_line else gap
                run.is_cut |= is_next
                yield run
            run = _Run([item], match.start(), _heading(gap), is_cut=is_next)
        if is_new_line or not joins:
            label, on_line = words, 0
        end, on_line = match.end(), on_line + 1
    if run:
        run.tail = text[end:].partition("\n")[0]
        yield run


def _follows(run: _Run, item: Any) -> bool:
    """Any move may follow another, but a cell only follows its neighbour."""
    return isinstance(item, str) or dist(run.items[-1], item) == 1


def _heading(gap: str) -> str:
    """A line such as "Visited 14 cells" or "Goal: 2, 3" is complete, and says nothing about what follows."""
    above, _, before = gap.rpartition("\n")
    line = above.rstrip(" \t\n[").rpartition("\n")[2]
    is_complete = re.search(r"\d[^:]*$", line)
    return before if is_complete or words_of(before) - {":"} else line.replace("from", "")


@lru_cache(maxsize=64)  # A long list repeats one separator.
def words_of(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]+|:", text)) - _CONNECTING


def _with_plain_numbers(text: str) -> str:
    """Without the quotes of CSV and JSON, or NumPy's ways of printing a whole number."""
    text = re.sub(r"np\.int\d+\((-?\d+)\)", r"\1", text.replace('"', "").replace("'", ""))
    decimal = r"(?<![\d.])\d{1,9}(?:\.\d++(?:e[+-]?\d\d?)?|e[+-]\d\d?)"
    return re.sub(decimal, lambda match: str(float(match[0])).removesuffix(".0"), text)
