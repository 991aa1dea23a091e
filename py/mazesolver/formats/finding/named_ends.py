"""Ends that are given by name: `Start: 1 1`, `goals = [(4, 5), (0, 2)]`, `startX = 3`, `"end": {...}`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..conventions import WORDS
from ..text import Text
from .lines import Number

# A word as short as "in" is part of too many programs to be a name.
_STARTS, _GOALS = ("|".join(re.findall(r"\w{3,}", WORDS[role])) for role in ("start", "goal"))
_AXES = {"row": 0, "r": 0, "y": 0, "i": 0, "col": 1, "column": 1, "c": 1, "x": 1, "j": 1}
_AXIS = "|".join(_AXES)
_NAME = (
    rf"(?:(?:maze|player)[_ ]?)?(?:({_STARTS})|{_GOALS})s?"
    r"(?:[_ ]?(?:pos(?:ition)?|point|pt|node|cell|state|coord(?:inate)?|loc(?:ation)?)s?)?"
    rf"(?:[_ .]?({_AXIS}))?"
)
_NUMBER = rf"""(?:["']?({_AXIS})["']? ?[:=]? ?)?(\d{{1,9}})(?![.\w])"""
# `end = 3` or `end = (3, 4)`, with any of a type's name, brackets, quotes and the axes' names.
_SETTING = (
    rf"\b{_NAME}\b(?:\[\d?\])?[\"']? *+(?:[:=]|(?:is )?at\b|is\b)?"
    r"(?:\s*+(?:new )?[\w.]{2,20}(?:\[\] ?)?(?=[({]))?"
    rf"((?:[^\w\n;]{{0,8}}|[\s(\[{{]{{1,80}}){_NUMBER}(?:(?:[\s,'\"()\[\]{{}}]{{1,80}}){_NUMBER})*+)"
)


class Pair(NamedTuple):
    """Two numbers that give a position."""

    first: Number
    second: Number
    is_row_first: bool = False
    """Whether the file names the axes, as in `{"x": 3, "y": 1}`. If so, `first` is the row."""

    def row_and_column(self, column_first: bool) -> tuple[Number, Number]:
        return (self.second, self.first) if column_first and not self.is_row_first else self[:2]

    def position(self, column_first: bool = False) -> tuple[int, int]:
        row, col = self.row_and_column(column_first)
        return row.value, col.value


class Ends(NamedTuple):
    """A start and goals as a file's numbers give them."""

    start: Pair | None = None
    goals: Sequence[Pair] = ()
    are_bare: bool = False
    """Whether they are lines of numbers, with no names."""
    first: int = 0
    """What the file counts from. The pairs here always count from 0."""

    @property
    def pairs(self) -> list[Pair]:
        return [self.start, *self.goals] if self.start else [*self.goals]

    @property
    def numbers(self) -> list[Number]:
        return [number for pair in self.pairs for number in pair[:2]]

    def counted_from_one(self) -> "Ends":
        def moved(pair: Pair) -> Pair:
            first, second = (number._replace(value=number.value - 1) for number in pair[:2])
            return Pair(first, second, pair.is_row_first)

        return Ends(self.start and moved(self.start), list(map(moved, self.goals)), self.are_bare, first=1)

    def are_inside(self, rows: int, cols: int) -> bool:
        """Whether they are in either order."""
        orders = ([pair.position(order) for pair in self.pairs] for order in (False, True))
        return any(all(0 <= row < rows and 0 <= col < cols for row, col in places) for places in orders)


Coordinate = tuple[str, Number]
"""With the name of its axis, or with ""."""


class Setting(NamedTuple):
    """A name for an end, and its numbers."""

    name: str
    numbers: list[Coordinate]


def role_of(name: str) -> str:
    """Either "start" or "goal", or "" for a name of something else."""
    if not (parts := re.fullmatch(_NAME, name, re.I)):
        return ""
    return "start" if parts[1] else "goal"


def is_end(name: str) -> bool:
    return bool(role_of(name))


def is_axis(name: str) -> bool:
    return name.lower() in _AXES


def pair_of(numbers: Sequence[Coordinate]) -> Pair:
    (first_axis, first), (second_axis, second) = numbers
    axes = _AXES.get(first_axis.lower()), _AXES.get(second_axis.lower())
    return Pair(second, first, True) if axes == (1, 0) else Pair(first, second, axes == (0, 1))


def ends_of(settings: Iterable[Setting], notes: list[str]) -> Ends:
    found: dict[bool, dict[tuple[int, int], Pair]] = {True: {}, False: {}}
    halves: dict[bool, list[Coordinate]] = {True: [], False: []}
    for name, numbers in settings:
        parts = re.fullmatch(_NAME, name, re.I)
        is_start, axis = bool(parts and parts[1]), parts and parts[2]
        if axis:  # One half of a position, such as startX.
            halves[is_start] += [(axis, number) for _, number in numbers[:1]]
            if len(halves[is_start]) < 2:
                continue
            numbers, halves[is_start] = halves[is_start], []
        if len(numbers) % 2:
            if len(numbers) > 1:
                notes.append(f"{name!r} does not give whole positions, so it was left out.")
            continue
        for at in range(0, len(numbers), 2):
            pair = pair_of(numbers[at : at + 2])
            found[is_start].setdefault(pair.position(), pair)
    if len(found[True]) > 1:
        notes.append("The text names more than one start, so none of the ends that it names was taken.")
        return Ends()
    return Ends(next(iter(found[True].values()), None), list(found[False].values()))


def settings_in(text: Text, spans: Iterable[tuple[int, int]]) -> Iterator[Setting]:
    for start, end in spans:
        if not re.search(rb"[A-Za-z]", text.data[start:end]):
            continue  # Most files are spared the compiling of a long pattern.
        words = text.data[start:end].decode("latin-1")
        line, counted_to, offset = text.line_at(start), 0, text.offset + start
        for found in re.finditer(_SETTING, words, re.I):
            numbers = []
            # Only in brackets do the numbers run on past the end of a line.
            own = re.match(r"\s*+.*+", found[3]) if not re.search(r"[(\[{]", found[3]) else None
            stop = found.start(3) + own.end() if own else found.end(3)
            for each in re.compile(_NUMBER, re.I).finditer(words, found.start(3), stop):
                line, counted_to = line and line + words.count("\n", counted_to, each.end()), each.end()
                span = offset + each.start(2), offset + each.end(2)
                numbers.append((each[1] or "", Number(int(each[2]), line, span)))
            name = re.match(_NAME + r"\b", found[0], re.I)
            other = re.search(r"([\w.]++) *+, *+\Z", words[max(0, found.start() - 32) : found.start()])
            if other and is_end(other[1]):  # As in: start, goal = (0, 0), (4, 4)
                yield Setting(other[1], numbers[: len(numbers) // 2])
                numbers = numbers[len(numbers) // 2 :]
            yield Setting(name[0] if name else "", numbers)
