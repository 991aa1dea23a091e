"""A program's output as plain lines."""

import re
from collections.abc import Callable
from operator import methodcaller

from ..formats import decode

TAB_READINGS: list[Callable[[str], str]] = [
    *(methodcaller("expandtabs", stop) for stop in (8, 4, 2)),
    *(methodcaller("replace", "\t", " " * blanks) for blanks in (4, 1, 2, 3, 5, 8)),
]
"""What a tab may stand for: the way to a tab stop, or some blanks that an editor replaced."""

_UNSEEN = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\ufeff\u200b]")  # Colour codes, and characters with no width.
_LONGEST_QUOTE = 120


def lines_of(output: bytes | str) -> list[str]:
    return _UNSEEN.sub("", decode(output)).replace("\xa0", " ").removesuffix("\n").split("\n")


def printable(text: str) -> str:
    """Without the control codes that a terminal would obey."""
    return "".join(char if char.isprintable() or char in "\n\t" else "\ufffd" for char in text)


def excerpt(line: str) -> str:
    line = line.strip()
    return printable(line[:_LONGEST_QUOTE]) + "…" * (len(line) > _LONGEST_QUOTE)
