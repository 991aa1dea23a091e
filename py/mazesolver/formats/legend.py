"""What the characters of a grid mean. The wall is settled first, since the other meanings follow from it."""

import re
from typing import NamedTuple

from .text import DARK, LIGHT, Text

WALLS = bytes([*b"#", DARK, *b"%*Xx@W1"])
FLOORS = bytes([*b".-0Oo_", LIGHT])
TRAILS = b"@?*+o"
"""What a solver's printout leaves on the floor."""
LINES = b"+-|"

# A start, and the goals that go with it, likeliest first.
_MARKS = (b"Ss", b"EFGDTX$"), (b"Aa", b"B"), (b"2", b"39"), (b"PpMm", b"EFG$")
_LONE_GOALS = b"EeFfGgBb3"


class Legend(NamedTuple):
    wall: bytes
    floor: bytes
    start: bytes = b""
    goal: bytes = b""
    trail: bytes = b""
    guessed: bool = False
    """Whether custom does not say which of the two symbols is the wall."""

    @property
    def symbols(self) -> bytes:
        return self.wall + self.floor + self.start + self.goal + self.trail


COURSE = Legend(b"*", b" .")


def legend_of(body: Text) -> Legend:
    if _is_pacman(body):
        return Legend(b"%", b" -Gog1234", b"Pp", b".")
    start, goal = _marks(body)
    symbols = body.alphabet.translate(None, start + goal + b" \t")
    if b"|" in symbols and b"-" in symbols and not body.present(WALLS):
        return Legend(LINES, b" .", start, goal)
    has_blanks = b" " in body.alphabet and re.search(rb" \S", body.data) is not None
    may_be_solved = bool(start and goal) and not body.present(b"-01")
    if may_be_solved and _is_bare_printout(body):
        return Legend(b"", b" ", start, goal, body.present(b"@?"))
    wall = _usual_wall(body, symbols, may_be_solved) or _unusual_wall(body, symbols, has_blanks)
    others = symbols.replace(wall, b"")
    floor = _commonest(body, others, b"." if has_blanks and wall not in b"1" else FLOORS)
    guessed = not floor and not has_blanks and _is_common(body, others) and others not in TRAILS
    floor = others if guessed else floor
    if not floor or (floor == b"." and has_blanks):
        floor += b" "
    trail = _trail(body, others.translate(None, floor), wall) if may_be_solved else b""
    return Legend(wall, floor, start, goal, trail, guessed)


def _usual_wall(body: Text, symbols: bytes, may_be_solved: bool) -> bytes:
    """`@` is the wall on a floor of dashes, but beside another wall it is a printout's path."""
    if b"@" in symbols and b"-" in symbols:
        return b"@"
    wall = _commonest(body, symbols, WALLS.replace(b"@", b"") if may_be_solved else WALLS)
    return wall or body.present(b"@")


def _unusual_wall(body: Text, symbols: bytes, has_blanks: bool) -> bytes:
    """The commonest symbol that is not floor. Among blanks, an O can be the wall."""
    candidates = symbols.translate(None, FLOORS) or (symbols.translate(None, b".0") if has_blanks else b"")
    return _commonest(body, candidates, candidates)


def _trail(body: Text, symbols: bytes, wall: bytes) -> bytes:
    """The course printout may have one `@` or `?`. Elsewhere a lone sign is a slip."""
    usual = b"@?" if wall == COURSE.wall else b""
    return bytes(sign for sign in symbols if sign in usual or (sign in TRAILS and body.data.count(sign) > 1))


def _is_pacman(body: Text) -> bool:
    """Dots are food here, not floor."""
    if b"%" not in body.alphabet or body.present(b"#SsAaEe"):
        return False
    return bool(body.present(b"Pp")) or body.present(b" .") == b" ."


def _is_bare_printout(body: Text) -> bool:
    """Whether `@` is the course printout's path through a maze with no walls. Walls would enclose blanks."""
    if body.alphabet.translate(None, b" @?") != b"ES" or not body.present(b"@?"):
        return False
    return b"?" in body.alphabet or not re.search(rb"@ ++@", body.data)


def _marks(body: Text) -> tuple[bytes, bytes]:
    def rare(symbols: bytes) -> bytes:
        """Without the letters that could be building material, if there are many of them."""
        found = body.present(symbols)
        return bytes(one for one in found if one not in b"XxTtPpMmDd$" or body.data.count(one) == 1)

    for starts, goals in _MARKS:
        if start := rare(starts):
            for goal in goals:
                found = rare(bytes({goal, *bytes([goal]).lower()}))
                if found and (found not in WALLS or body.present(WALLS) != found):
                    return start, found
            return start, b""
    return b"", body.present(_LONE_GOALS)[:1]


def _commonest(body: Text, symbols: bytes, among: bytes) -> bytes:
    found = bytes(symbol for symbol in among if symbol in symbols)
    return bytes([max(found, key=body.data.count)]) if len(found) > 1 else found


def _is_common(body: Text, symbols: bytes) -> bool:
    return len(symbols) == 1 and body.sample.count(symbols) > max(2, len(body.sample) // 8)
