"""The ways in which one line of text can hold a row of cells."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width
from zlib import crc32

PUNCTUATION = " ,;|'\"[](){}"
_ROW_NUMBER = re.compile(r"^ *\d+[ :|]+$")
_WORD = re.compile(r"(?<=') (?='[,\]])|[^\s,;|'\"\[\]]+")
"""A blank in quotes is a word too."""
_PROMPT = re.compile(r"^ *(?=[A-Za-z][^:?>]*[a-z]{3})[^:?>]{1,240}[:?>]+ ?")
_WIDEST_CELL, _WIDEST_MARGIN = 6, 8
_PRIVATE_USE = 0xF0000


class Layout(NamedTuple):
    """Where the cells are, as in `#.#`, `# . #`, `##  ##` or `3: [1, 0, 1]`."""

    left: int
    """The column of the first. It is negative if the line lacks that cell."""
    pitch: int
    """The columns from one to the next. With 0, each word is a cell, and `left` counts words."""

    def cells(self, line: str, cols: int) -> str:
        """A character for each cell."""
        text, step = (line, self.pitch) if self.pitch else (_words_as_characters(line), 1)
        if self.left < 0:
            return " " + text[self.left + step :: step][: cols - 1].ljust(cols - 1)
        return text[self.left : self.left + step * cols : step].ljust(cols)

    def is_whole(self, line: str, cols: int) -> bool:
        """Whether the line holds nothing but the row, its number and punctuation."""
        if not self.pitch or self.left < 0:
            return self.left == 0 and len(_words_as_characters(line)) == cols
        end = self.left + self.pitch * cols
        if line[end:].strip(PUNCTUATION) or _ROW_NUMBER.sub("", line[: self.left]).strip(PUNCTUATION):
            return False
        cells, *between = (line[self.left + at : end : self.pitch].rstrip() for at in range(self.pitch))
        return all(each == cells or not each.strip(PUNCTUATION) for each in between)

    def is_full(self, line: str, cols: int) -> bool:
        """Whether the line ends with the last cell, or at a bracket after it."""
        last = self.left + self.pitch * (cols - 1)
        return not self.pitch or last < len(line) <= last + self.pitch + 2


def layouts(line: str, least_cells: int) -> Iterator[Layout]:
    """Those in which `line` is long enough for so many cells. The plainest come first."""
    indent = len(line) - len(line.lstrip())
    # Some of the indentation may be open cells, and a border, a bracket or a number may follow it.
    lefts = sorted({*range(min(indent, _WIDEST_MARGIN)), *range(indent, indent + _WIDEST_MARGIN)})
    for pitch in range(1, _WIDEST_CELL + 1):
        for left in (*lefts, *range(-pitch, 0)):
            if left + pitch * (least_cells - 1) < len(line):
                yield Layout(left, pitch)
    if len(_words_as_characters(line)) >= least_cells:
        yield from (Layout(left, 0) for left in (0, 1, 2, -1))


@lru_cache(maxsize=64)
def _words_as_characters(line: str) -> str:
    words = _WORD.findall(re.sub(r"(?<=\d)\.0*(?:[eE]\+0+)?(?!\d)", "", line))  # NumPy prints 1 as "1.".
    return "".join(
        word if len(word) == 1 else chr(_PRIVATE_USE + crc32(word.encode(errors="replace")) % 0xFFFE)
        for word in words
    )


def screens(lines: Sequence[str]) -> list[list[str]]:
    """The lines as they are, or once for each width that a tab or a symbol may have had."""
    # A prompt that ends without a newline leaves the top of a drawing on its own line.
    plain = [_PROMPT.sub("", line).replace("\ufe0f", "") for line in lines]
    symbols = set("".join(plain))
    if "\t" in symbols:
        stops = [[line.expandtabs(stop) for line in plain] for stop in (8, 4, 2)]
        return stops + [[line.replace("\t", " " * blanks) for line in plain] for blanks in (4, 1)]
    wide = (each for each in symbols if each.isprintable() and east_asian_width(each) in ("W", "F", "A"))
    doubled = {ord(symbol): symbol * 2 for symbol in wide}
    return [plain, [line.translate(doubled) for line in plain]] if doubled else [plain]


def has_word(line: str) -> bool:
    return any(len(set(word)) > 3 for word in re.findall("[A-Za-z][a-z]{3,}", line))
