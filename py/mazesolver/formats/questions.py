"""A question says what is known and what is missing. It never offers a guess as the cure."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..maze import MazeError
from .legend import ROLES, Legend, LegendEntry
from .reading import Choice, Doubt, Reading
from .text import quoted

MAX_LISTED = 12
PLACEHOLDER = "ROLE"
"""Stands in a legend for what the user is to fill in."""


class Question(MazeError):
    """The answer depends on something that the file does not settle."""

    def __init__(self, reading: Reading, doubts: Sequence[Doubt], given: Legend) -> None:
        doubts = sorted(doubts, key=lambda doubt: doubt.line is None)  # The message opens with a place.
        self.reading = reading
        """One of the readings, to be shown but not solved."""
        self.doubtful = next((doubt.cells for doubt in doubts if doubt.cells), b"")
        """A byte a cell, 1 where the symbol is in doubt. Empty if no symbol is."""
        entries = reading.legend()
        choices = [choice for doubt in doubts for choice in _choices_of(doubt)]
        self.choices = [choice for at, choice in enumerate(choices) if choice not in choices[:at]]
        offered = {symbol for choice in self.choices for symbol in choice.options.get("legend", ())}
        disputed = offered - given.keys()
        self.legend: Legend = {
            each.symbol: each.role for each in entries if each.settled and each.symbol not in disputed
        }
        """The roles that are settled."""
        self.unknown = [entry.symbol for entry in entries if self.doubtful and not entry.settled]
        sentences: list[str] = []
        for doubt in doubts:
            place = f"Line {doubt.line}: " if sentences and doubt.line else ""  # MazeError places the first.
            sentences.append(place + (doubt.words or _about_symbols(entries, reading)))
        self.question = " ".join(sentences)
        self._given = given
        super().__init__(self.asked_with(_as_keywords), doubts[0].line, doubts[0].column)

    def asked_with(self, spell: Callable[[Mapping[str, Any]], str]) -> str:
        """The question and how to answer it. `spell` writes options as the user would give them."""
        ways = [f"{choice.label}? Add {spell(choice.options)}." for choice in self.choices]
        if self.unknown:
            legend = spell({"legend": self._given | dict.fromkeys(self.unknown[:MAX_LISTED], PLACEHOLDER)})
            roles = f"{', '.join(ROLES)} or a cost"
            ways.insert(0, f"Add {legend}, where {PLACEHOLDER} is {roles}. Any symbol may be named.")
        return " ".join([self.question, *ways])


def _choices_of(doubt: Doubt) -> list[Choice]:
    return [choice for choice in (doubt.taken, doubt.other) if choice and choice.label]


def _as_keywords(options: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def _about_symbols(entries: list[LegendEntry], reading: Reading) -> str:
    known = [entry for entry in entries if entry.settled]
    unknown = [f"{quoted(entry.symbol)} ({entry.cells:,})" for entry in entries if not entry.settled]
    words = f"The file does not show the meaning of {listed(unknown)}."
    if known:
        roles = [f"{quoted(entry.symbol)} ({entry.cells:,}) as {_named(entry)}" for entry in known]
        words += f" It is read with {listed(roles)}."
    maze = reading.maze
    has = {entry.role for entry in known}
    if maze.style == "walls":
        has |= {"wall", "floor"}
    has.update(end for end in ("start", "goal") if end not in maze.missing_ends)
    if missing := [f"no {role}" for role in ROLES if role not in has]:
        words += f" So far there is {listed(missing)}."
    return words


def _named(entry: LegendEntry) -> str:
    return f"a cost of {entry.role}" if isinstance(entry.role, int) else entry.role


def listed(words: list[str]) -> str:
    if len(words) > MAX_LISTED:
        words = [*words[: MAX_LISTED - 1], f"{len(words) - MAX_LISTED + 1} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)
