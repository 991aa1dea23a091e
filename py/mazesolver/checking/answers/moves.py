"""Find what may be a path given as moves: `RRDD`, `EESS`, words or arrows, or any four names."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import chain, groupby

from ...maze import Maze
from .kinds import ANSWER_WORDS, LIKELIEST, WORKINGS, Listing

_GAP = r"\s,;|'\"\[\](){}-"
_ALPHABETS = [
    (re.compile(move), re.compile(f"(?:[{gap}]*+(?:{move}))++[.{gap}]*+"))
    for move, gap in (
        ("up|down|left|right|north|south|west|east", f"=>→{_GAP}"),
        ("[udlr]", f"=>→{_GAP}"),
        ("[nswe]", f"=>→{_GAP}"),
        ("[<>^v←↑→↓⬅⬆➡⬇]", _GAP),
    )
]
"""For each way to write moves: one move, and a whole text of them. Arrows may part words and letters."""
_LABEL = re.compile(
    r"(?:(.{0,200})(?::|=(?!>)| is )|\s*\d+[.)])?\s*(?:(?:go|going|move|moved|moving)\s+)?(.*)"
)
_TRIMMINGS = re.compile(r"[,;] ?[a-z ]{1,20}[:=] ?[\d.]{1,20}\s*$|\b[a-z]{3,20}\.(?=[a-z])")
"""As in "RRDD, cost: 4" and "Direction.UP"."""
_MOVE_WORDS = ANSWER_WORDS | {"moves", "directions", "actions", "steps"}
_FEWEST_UNKNOWN_MOVES = 6


def find_moves(lines: Sequence[str], maze: Maze) -> list[Listing]:
    """The likeliest first."""
    if maze.shape != "square" or maze.diagonal:  # NE would be one move or two.
        return []
    return nlargest(LIKELIEST, _series(lines), lambda each: (each.is_headed, not each.is_loose, each.line))


def _series(lines: Sequence[str]) -> Iterator[Listing]:
    """Moves on lines that follow each other, in one alphabet and with one label, are one series."""
    parsed = list(map(lru_cache(_parse), lines))  # A flood repeats its lines.
    for (label, alphabet), run in groupby(range(len(lines)), lambda at: parsed[at][:2]):
        numbers = list(run)
        groups = [group for at in numbers for group in parsed[at][2]]
        if not groups:
            continue
        above = "".join(lines[max(0, numbers[0] - 2) : numbers[0]]).rstrip()
        heading = label or (_words(above) if above.endswith(":") else frozenset())
        if heading & WORKINGS:
            continue
        moves, is_headed = list(chain(*groups)), bool(heading & _MOVE_WORDS)
        # A lone letter, a column of one letter, the four directions and the prompt >>> are seldom paths.
        is_slight = len(moves) < 3 or len(set(moves)) == 1 or len(moves) == len(set(moves)) == 4
        is_loose = alphabet is None or is_slight or set(moves) <= set("<>")
        if len(groups) > 1 and len(groups[-1]) > 1:  # The groups may be several paths, or the parts of one.
            yield Listing("moves", numbers[0], groups[-1], is_headed, not label, is_loose=True)
        yield Listing("moves", numbers[0], moves, is_headed, not label, is_loose)


def _parse(line: str) -> tuple[frozenset[str], re.Pattern[str] | None, list[list[str]]]:
    """The words of a line's label, its alphabet if that is known, and its moves, word by word or together."""
    label, text = _LABEL.findall(_TRIMMINGS.sub("", line.lower()))[0]
    for move, whole in _ALPHABETS:
        if whole.fullmatch(text):
            words = [moves for word in re.split(r"[\s,]+", text) if (moves := move.findall(word))]
            return _words(label), move, words if min(map(len, words)) > 1 else [move.findall(text)]
    names = re.findall(r"\w" if text.strip().isalnum() else r"\w+", text)
    may_be_moves = len(names) >= _FEWEST_UNKNOWN_MOVES and 1 < len(set(names)) <= 4
    return (_words(label), None, [names]) if may_be_moves else (frozenset(), None, [])


def _words(label: str) -> frozenset[str]:
    return frozenset(re.findall("[a-z]+", label.lower())) - {"step", "move"}
