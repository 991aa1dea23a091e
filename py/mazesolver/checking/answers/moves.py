"""Find a path that is given as moves: `RRDD`, `EESS`, words or arrows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from ...maze import Maze, Position
from ..verdict import start_of
from .cells import ANSWER_WORDS, WORKINGS
from .kinds import Moves

_STEPS = {
    name: step
    for names, step in (
        ("up north u n ^ ↑ ⬆", (-1, 0)),
        ("down south d s v ↓ ⬇", (1, 0)),
        ("left west l w < ← ⬅", (0, -1)),
        ("right east r e > → ➡", (0, 1)),
    )
    for name in names.split()
}
_GAP = r"\s,;|'\"\[\](){}-"
_ARROWS = re.compile("[<>^v←↑→↓⬅⬆➡⬇]")
_ALPHABETS = [
    (move, re.compile(f"(?:[{gap}]*+(?:{move.pattern}))++[.{gap}]*+"))
    for move, gap in (
        (re.compile("up|down|left|right|north|south|west|east"), f"=>→{_GAP}"),
        (re.compile("[udlr]"), f"=>→{_GAP}"),
        (re.compile("[nswe]"), f"=>→{_GAP}"),
        (_ARROWS, _GAP),
    )
]
"""For each way to write moves: one move, and a whole text of them. Arrows may part words and letters."""
_LABEL = re.compile(
    r"(?:(?P<label>.{0,200})(?::|=(?!>)| is )|\s*\d+[.)])?\s*(?:(?:go|going|move|moved|moving)\s+)?"
)
_FURTHER_FIELD = re.compile(r"[,;] ?[a-z ]{1,20}[:=] ?[\d.]{1,20}\s*$")
"""As in "RRDD, cost: 4"."""
_MOVE_WORDS = ANSWER_WORDS | {"moves", "directions", "actions", "steps"}
_NUMBERING = frozenset({"step", "move"})


@dataclass
class _Series:
    """Moves on lines that follow each other."""

    line: int
    heading: frozenset[str]
    label: frozenset[str]
    alphabet: re.Pattern[str]
    groups: list[list[str]]
    """The moves of each line or, where letters are run together, of each word."""

    def moves(self, maze: Maze) -> list[str]:
        """The groups may be several paths, or the parts of one."""
        last = self.groups[-1]
        if len(last) > 1 and _reaches_goal(maze, _walk(maze, last)):
            return last
        return list(chain(*self.groups))


def find_moves(lines: Sequence[str], maze: Maze) -> Moves | None:
    """The last series that is headed as the answer, or else the last that may be one."""
    if maze.shape != "square" or maze.diagonal:  # NE would be one move or two.
        return None
    found = None
    for series in reversed(list(_all_series(lines))):
        moves = series.moves(maze)
        positions = _walk(maze, moves)
        arrives = _reaches_goal(maze, positions)
        if not series.heading.isdisjoint(WORKINGS) or (not arrives and _may_be_chance(series, moves)):
            continue
        if not series.heading.isdisjoint(_MOVE_WORDS):
            return Moves(series.line, positions, is_headed=True, is_bare=False)
        if found is None and (not series.label or (arrives and len(moves) > 1)):
            found = Moves(series.line, positions, is_headed=False, is_bare=not series.label)
    return found


def _may_be_chance(series: _Series, moves: Sequence[str]) -> bool:
    """As with a lone letter, a column of one letter, the four directions, or the prompt >>>."""
    is_ornament = series.alphabet is _ARROWS and set(moves) <= set("<>") and not series.label
    return len(moves) < 3 or len(set(moves)) == 1 or len(moves) == len(set(moves)) == 4 or is_ornament


def _all_series(lines: Sequence[str]) -> Iterator[_Series]:
    series, above = None, ""
    parse = lru_cache(_parse)  # A flood repeats its lines.
    for at, line in enumerate(lines):
        label, alphabet, text = parse(line)
        if series and (alphabet is not series.alphabet or label not in (series.label, frozenset())):
            yield series
            series = None
        if alphabet is None:
            above = line if line.strip() else above
            continue
        if series is None:
            heading = label or (_words(above) if above.rstrip().endswith(":") else frozenset())
            series = _Series(at, heading, label, alphabet, [])
        words = [moves for word in re.split(r"[\s,]+", text) if (moves := alphabet.findall(word))]
        series.groups += words if all(len(moves) > 1 for moves in words) else [alphabet.findall(text)]
    if series:
        yield series


def _parse(line: str) -> tuple[frozenset[str], re.Pattern[str] | None, str]:
    """The words of a line's label, the way in which the rest is moves, if it is, and that rest."""
    line = _FURTHER_FIELD.sub("", line.lower())
    opening = _LABEL.match(line)
    assert opening
    text = line[opening.end() :]
    alphabet = next((move for move, whole in _ALPHABETS if whole.fullmatch(text)), None)
    return _words(opening["label"] or "") if alphabet else frozenset(), alphabet, text


def _words(label: str) -> frozenset[str]:
    return frozenset(re.findall("[a-z]+", label.lower())) - _NUMBERING


def _walk(maze: Maze, moves: Sequence[str]) -> list[Position]:
    row, col = maze.position(start_of(maze))
    positions = [(row, col)]
    for down, across in map(_STEPS.__getitem__, moves):
        row, col = row + down, col + across
        positions.append((row, col))
    return positions


def _reaches_goal(maze: Maze, positions: Sequence[Position]) -> bool:
    return maze.contains(*positions[-1]) and maze.index(*positions[-1]) in maze.goals
