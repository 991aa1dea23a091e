"""Ends that are given by name: `Start: 1 1`, `goals = [(4, 5), (0, 2)]`, `startX = 3`, `"end": {...}`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .pairs import Pair
from .text import Text

_STARTS = r"start(?:ing)?|source|src|entrance|entry|begin|origin|init(?:ial)?"
_GOALS = r"end(?:ing)?|goal|finish|exit|target|dest(?:ination)?|dst"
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
_DASHED = re.compile(r"(?m)(: *+\d{1,9})-(\d{1,9}) *+$")  # As in "Start: 7-3". Elsewhere a dash subtracts.


class Ends(NamedTuple):
    """A start and goals as a file's numbers give them."""

    start: Pair | None = None
    goals: Sequence[Pair] = ()

    @property
    def pairs(self) -> list[Pair]:
        return [self.start, *self.goals] if self.start else [*self.goals]


class Setting(NamedTuple):
    """A name for an end, and its numbers, each with the name of its axis or with ""."""

    name: str
    numbers: list[tuple[str, int]]
    line: int | None = None


def is_end(name: str) -> bool:
    return bool(re.fullmatch(_NAME, name, re.I))


def is_axis(name: str) -> bool:
    return name.lower() in _AXES


def position(numbers: Sequence[tuple[str, int]], line: int | None = None) -> Pair:
    (first_axis, first), (second_axis, second) = numbers
    axes = _AXES.get(first_axis.lower()), _AXES.get(second_axis.lower())
    return Pair((second, first) if axes == (1, 0) else (first, second), line, b"", axes in ((0, 1), (1, 0)))


def ends_of(settings: Iterable[Setting], notes: list[str]) -> Ends:
    found: dict[bool, dict[tuple[int, int], Pair]] = {True: {}, False: {}}
    halves: dict[bool, list[tuple[str, int]]] = {True: [], False: []}
    for name, numbers, line in settings:
        parts = re.fullmatch(_NAME, name, re.I)
        is_start, axis = bool(parts and parts[1]), parts and parts[2]
        if axis:  # One half of a position, such as startX.
            halves[is_start] += [(axis, number) for _, number in numbers[:1]]
            if len(halves[is_start]) < 2:
                continue
            numbers, halves[is_start] = halves[is_start], []
        if len(numbers) % 2:
            notes += [f"{name!r} does not give whole positions, so it was left out."] * (
                len(numbers) > 1 or not line
            )
            continue
        for at in range(0, len(numbers), 2):
            pair = position(numbers[at : at + 2], line)
            found[is_start].setdefault(pair.numbers, pair)
    if len(found[True]) > 1:
        notes.append("The text names more than one start, so none of the ends that it names was taken.")
        return Ends()
    return Ends(next(iter(found[True].values()), None), list(found[False].values()))


def settings_in(text: Text, spans: Iterable[tuple[int, int]]) -> Iterator[Setting]:
    for start, end in spans:
        words = _DASHED.sub(r"\1 \2", text.data[start:end].decode("latin-1"))
        line, counted_to = None, 0
        for found in re.finditer(_SETTING, words, re.I):
            line = line + words.count("\n", counted_to, found.start()) if line else None
            line, counted_to = line or text.line_at(start + found.start()), found.start()
            name = re.match(_NAME + r"\b", found[0], re.I)
            numbers = [(axis, int(number)) for axis, number in re.findall(_NUMBER, found[3], re.I)]
            other = re.search(r"([\w.]++) *+, *+\Z", words[max(0, found.start() - 32) : found.start()])
            if other and is_end(other[1]):  # As in: start, goal = (0, 0), (4, 4)
                yield Setting(other[1], numbers[: len(numbers) // 2], line)
                numbers = numbers[len(numbers) // 2 :]
            yield Setting(name[0] if name else "", numbers, line)
