"""A program's output as plain lines."""

import re

from ..decoding import decode

_ESCAPE_CODE = re.compile(r"\x1b(?:\[[0-9;:?]*[A-Za-z]|\([AB0])")
_COLOURED = re.compile(r"(?P<codes>(?:\x1b\[[0;]*+[1-9][0-9;]*+m)++)(?P<text>[^\x1b]*+)")
_BACKGROUND = re.compile(r"[\[;](?:4\d|10\d|7)[;m]")
_PRIVATE_USE = 0x100000
_PARTS_OF_WRITING = "\n\t\xa0\u202f\u3000\u200c\u200d"
"""They are not printable to Python, but people's names have these blanks and joiners."""
_LONGEST_QUOTE = 120


def lines_of(output: bytes | str) -> list[str]:
    """The lines as a terminal would show them, without their colours."""
    return _ESCAPE_CODE.sub("", decode(output)).replace("\xa0", " ").removesuffix("\n").split("\n")


def with_colours_as_symbols(output: bytes | str) -> list[str] | None:
    """The lines with a symbol of its own for each character in each colour. None if there are no colours."""
    symbols: dict[tuple[str, str], str] = {}

    def recoloured(run: re.Match[str]) -> str:
        for char in set(run["text"]) - {"\n"}:
            if char != " " or _BACKGROUND.search(run["codes"]):
                symbols.setdefault((run["codes"], char), chr(_PRIVATE_USE + len(symbols) % 0xFFFE))
        return "".join(symbols.get((run["codes"], char), char) for char in run["text"])

    text = _COLOURED.sub(recoloured, decode(output))
    return lines_of(text) if symbols else None


def printable(text: str) -> str:
    """Without the control codes that a terminal would obey."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(char if char.isprintable() or char in _PARTS_OF_WRITING else "\ufffd" for char in text)


def excerpt(line: str) -> str:
    line = line.strip()
    return printable(line[:_LONGEST_QUOTE]) + "…" * (len(line) > _LONGEST_QUOTE)
