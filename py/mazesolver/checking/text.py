"""A program's output as plain lines."""

import re

from ..decoding import decode

_ESCAPE_CODE = re.compile(r"\x1b(?:\[[0-9;:?]*[A-Za-z]|\([AB0])")
_PARTS_OF_WRITING = "\n\t\xa0\u202f\u3000\u200c\u200d"
"""They are not printable to Python, but people's names have these blanks and joiners."""
_LONGEST_QUOTE = 120


def lines_of(output: bytes | str) -> list[str]:
    """The lines as a terminal would show them, without their colours."""
    return _ESCAPE_CODE.sub("", decode(output)).replace("\xa0", " ").removesuffix("\n").split("\n")


def printable(text: str) -> str:
    """Without the control codes that a terminal would obey."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(char if char.isprintable() or char in _PARTS_OF_WRITING else "\ufffd" for char in text)


def excerpt(line: str) -> str:
    line = line.strip()
    return printable(line[:_LONGEST_QUOTE]) + "…" * (len(line) > _LONGEST_QUOTE)
