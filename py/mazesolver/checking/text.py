"""A program's output as plain lines."""

import re
from collections.abc import Iterator

from ..decoding import decode

_ESCAPE_CODE = re.compile(r"\x1b(?:\[[0-9;:?]*[A-Za-z]|\([AB0])")
_COLOURED = re.compile(r"(?P<codes>(?:\x1b\[[0;]*+[1-9][0-9;]*+m)++)(?P<text>[^\x1b]*+)")
_BACKGROUND = re.compile(r"[\[;](?:4\d|10\d|7)[;m]")
_PRIVATE_USE = 0x100000
_BETWEEN_ROWS = re.compile(r"(?<=\]), ?(?=\[)|(?<=[^']{2}'), (?='[^']{2})")
_LABEL = re.compile(r"(?m)^.{0,60}?[A-Za-z]{3}.{0,60}?(?:: | - )")
_PARTS_OF_WRITING = "\n\t\xa0\u202f\u3000\u200c\u200d"
"""They are not printable to Python, but people's names have these blanks and joiners."""
_LONGEST_QUOTE = 120


def lines_of(output: bytes | str) -> list[str]:
    """The lines as a terminal would show them, without their colours."""
    return _ESCAPE_CODE.sub("", decode(output)).replace("\xa0", " ").removesuffix("\n").split("\n")


def other_readings(output: bytes | str) -> Iterator[list[str]]:
    """A drawing may be told by its colours alone, be one list of rows, or have a label before each row."""
    text = decode(output)
    for other in _with_colours_as_symbols(text), _BETWEEN_ROWS.sub("\n ", text), _LABEL.sub("", text):
        if other != text:
            yield lines_of(other)


def _with_colours_as_symbols(text: str) -> str:
    """Each character in each colour gets a symbol of its own."""
    symbols: dict[tuple[str, str], str] = {}

    def recoloured(run: re.Match[str]) -> str:
        for char in set(run["text"]) - {"\n"}:
            if char != " " or _BACKGROUND.search(run["codes"]):
                symbols.setdefault((run["codes"], char), chr(_PRIVATE_USE + len(symbols) % 0xFFFE))
        return "".join(symbols.get((run["codes"], char), char) for char in run["text"])

    return _COLOURED.sub(recoloured, text)


def printable(text: str) -> str:
    """Without the control codes that a terminal would obey."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(char if char.isprintable() or char in _PARTS_OF_WRITING else "\ufffd" for char in text)


def excerpt(line: str) -> str:
    line = line.strip()
    return printable(line[:_LONGEST_QUOTE]) + "…" * (len(line) > _LONGEST_QUOTE)
