"""The ways in which one line of text can hold a row of cells."""

import re
from collections.abc import Callable, Iterator
from operator import methodcaller
from typing import NamedTuple
from zlib import crc32

TAB_READINGS: list[Callable[[str], str]] = [
    *(methodcaller("expandtabs", stop) for stop in (8, 4, 2)),
    *(methodcaller("replace", "\t", " " * blanks) for blanks in (4, 1, 2, 3, 5, 8)),
]
"""What a tab may stand for: the way to a tab stop, or some blanks that an editor replaced."""

PUNCTUATION = " ,;|'\"[](){}"
_ROW_NUMBER = re.compile(r" *\d+[ :|]+")
_WORD = re.compile(r"[^\s,;|'\"\[\]]+")
_DIGIT_AS_A_FLOAT = re.compile(r"(\d)\.0*(?:[eE]\+0+)?")
_PROMPT = re.compile(r" *[A-Za-z][^:?>]{3,200}[:?>]+ ?")
_LETTERS_IN_A_PROMPT = 4
_WIDEST_CELL, _DEEPEST_INDENT, _LONGEST_OPENING = 5, 8, 4
_LONGEST_ENDING = 2
_PRIVATE_USE = 0xF0000


class Columns(NamedTuple):
    """Cells of one width, as in `#.#`, `# . #`, `##  ##` or `[1, 0, 1]`."""

    margin: int
    width: int
    place: int
    """Where in its cell a symbol stands."""

    def cells(self, line: str, cols: int) -> str | None:
        """A character for each cell, or None if the line holds anything besides the row."""
        end = self.margin + self.width * cols
        before, body, after = line[: self.margin], line[self.margin : end], line[end:]
        row = body[self.place :: self.width].ljust(cols)
        if after.strip(PUNCTUATION):
            return None
        if before.strip(PUNCTUATION) and (not _ROW_NUMBER.fullmatch(before) or row[0].isdigit()):
            return None
        for place in range(self.width):
            beside = body[place :: self.width]
            if place == self.place or not beside.strip(PUNCTUATION):
                continue
            if any(char != own and char not in PUNCTUATION for char, own in zip(beside, row, strict=False)):
                return None
        return row

    def is_full(self, line: str, cols: int) -> bool:
        """Whether the line ends where the last cell does, or at a bracket after it."""
        last = self.margin + self.width * (cols - 1) + self.place
        return (
            last < len(line) <= last + self.width + _LONGEST_ENDING
            and len(line.rstrip(PUNCTUATION)) <= last + self.width
        )


class Words:
    """Cells of any length with separators between them, as in `0 -1 10`."""

    def cells(self, line: str, cols: int) -> str | None:
        words = _WORD.findall(line)
        return "".join(map(_one_character, words)) if len(words) == cols else None

    def is_full(self, line: str, cols: int) -> bool:
        return bool(line)


Layout = Columns | Words


def _one_character(word: str) -> str:
    if digit := _DIGIT_AS_A_FLOAT.fullmatch(word):
        return digit[1]
    return word if len(word) == 1 else chr(_PRIVATE_USE + crc32(word.encode(errors="replace")) % 0xFFFE)


def layouts(line: str, cols: int, least_cells: int) -> Iterator[Layout]:
    """The layouts that the length of `line` allows, if it shows so many cells. The plainest come first."""
    indent = len(line) - len(line.lstrip())
    # Some of the indentation may be open cells, and a bracket or a number may follow it.
    margins = sorted({*range(min(indent, _DEEPEST_INDENT)), *range(indent, indent + _LONGEST_OPENING + 1)})
    for width in range(1, _WIDEST_CELL + 1):
        for margin in margins:
            if width * (least_cells - 1) < len(line) - margin <= width * cols + _LONGEST_OPENING:
                yield Columns(margin, width, 0)
                if width > 1:
                    yield Columns(margin, width, width // 2)
    if len(line) >= 2 * cols - 1:
        yield Words()


def has_word(line: str) -> bool:
    return any(len(set(word)) > 3 for word in re.findall("[A-Za-z][a-z]{3,}", line))


def after_prompt(line: str) -> str:
    """A prompt that ends without a newline leaves the top of a drawing on its own line."""
    prompt = _PROMPT.match(line)
    if prompt and " " in prompt[0] and len(set(filter(str.isalpha, prompt[0]))) >= _LETTERS_IN_A_PROMPT:
        return line[prompt.end() :]
    return line
