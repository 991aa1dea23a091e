"""A program's output as plain lines, and its claim that there is no solution."""

import re
from collections.abc import Callable, Sequence
from operator import methodcaller

from ..formats import decode

TAB_READINGS: list[Callable[[str], str]] = [
    *(methodcaller("expandtabs", stop) for stop in (8, 4, 2)),
    *(methodcaller("replace", "\t", " " * blanks) for blanks in (4, 1, 2, 3, 5, 8)),
]
"""What a tab may stand for: the way to a tab stop, or some blanks that an editor replaced."""

_UNSEEN = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\ufeff\u200b]")  # Colour codes, and characters with no width.

_ANSWER = r"(?:solutions?|paths?|routes?|way (?:out|through|to))"
_NOT = r"(?:\bnot|n['’]?t|\bcannot|\bnever|\bunable to|\bfailed to|\bno way to)"
_WAYS_TO_SAY_IT = [
    rf"\bno[ _-](?:\w+ )?{_ANSWER}\b",
    rf"{_NOT} (?:\w+ ){{0,2}}(?:solve|solvable|reach|{_ANSWER}\b)",
    rf"{_NOT} find the (?:exit|end|finish|goal)",
    rf"\b{_ANSWER} (?:\w+ ){{0,2}}\w*{_NOT} (?:be )?(?:found|exist|possible)",
    r"\b(?:[ui]nsol[vu]e?a?ble|unreachable|impossible)\b",
    rf"\b(?:solved|solvable|found|{_ANSWER}) ?[:=?] ?(?:false|no|none|null|\[\])\W*$",
]
_NO_SOLUTION = re.compile("|".join(_WAYS_TO_SAY_IT))
# File names, conditions, denials and the running commentary of a search only sound like the claim.
_NO_CLAIM = re.compile(
    r"(?<!\S)\S+\.(?:txt|maze?|csv|dat|in)\b|\b(?:if|whether)\b.*|\bnot (?:unsolvable|impossible)"
    r"|\bunsolvable ?[:=?] *(?:false|no)\b|^.*\b(?:backtracking|backing up|this way|from here|yet)\b.*"
)
_WORD = re.compile("[A-Za-z]{2}")
_EMPTY_ANSWERS = {"none", "null", "false", "[]", "()", "-1"}
_LONGEST_SENTENCE = 300


def lines_of(output: bytes | str) -> list[str]:
    return _UNSEEN.sub("", decode(output)).replace("\xa0", " ").removesuffix("\n").split("\n")


def find_claim(lines: Sequence[str]) -> int | None:
    """The last line that says that there is no solution."""
    for at in reversed(range(len(lines))):
        if word := _WORD.search(lines[at]):
            sentence = " ".join(lines[at][word.start() :][:_LONGEST_SENTENCE].lower().split())
            if _NO_SOLUTION.search(sentence) and _NO_SOLUTION.search(_NO_CLAIM.sub("", sentence)):
                return at
    return None


def ends_with_empty_answer(lines: Sequence[str]) -> bool:
    """Whether the last thing printed is what a function returns when it has found nothing."""
    return next(filter(None, map(str.strip, reversed(lines))), "").lower() in _EMPTY_ANSWERS
