"""How some lines part their cells, and whether they need be of one width."""

import re
from collections import Counter
from typing import NamedTuple

from ..conventions import MARKS as END_MARKS
from ..text.symbols import BOX_GLYPHS

SEPARATORS = {b",": "commas", b";": "semicolons", b"\t": "tabs", b" ": "blanks"}
WRAPPING = b"\"'[]{}()"
STROKES = b"+-|_" + BOX_GLYPHS
MARKS = END_MARKS + b"^v<>@?"
"""What may stand on a line of its own, and still be part of a maze."""
PROSE = 5
"""Lines of words have a `variety` above this."""

_SAMPLED_LINES, _SAMPLED_WIDTH = 24, 160
_NUMBER = re.compile(rb"-?\d{1,3}(?:\.\d*+(?:[eE][-+]?\d++)?)?|(?:0[xX])?[0-9A-Fa-f]{1,2}")
_SHOWN_FLOORS = b".-0Oo_"


class Style(NamedTuple):
    separator: bytes
    """Empty where each character is a cell."""
    has_blank_floor: bool
    """If so, a short row is open to the right. Otherwise it is a fault."""
    is_drawn: bool

    @classmethod
    def of(cls, lines: list[bytes]) -> "Style":
        step = len(lines) // _SAMPLED_LINES + 1
        lines = [line[:_SAMPLED_WIDTH] for line in lines[::step] if line.strip()]
        separator, sample = _separator_of(lines), b"".join(lines)
        has_strokes = b"|" in sample and (b"-" in sample or b"_" in sample)
        is_drawn = not separator and (has_strokes or sample.translate(None, BOX_GLYPHS) != sample)
        return cls(separator, _has_blank_floor(lines, separator), is_drawn)

    @property
    def is_ragged(self) -> bool:
        return self.has_blank_floor or self.is_drawn

    def cells(self, line: bytes) -> list[bytes]:
        """The first cells of a line that show something."""
        if not self.separator:
            return re.findall(rb"\S", line[:_SAMPLED_WIDTH])
        cells = line[:_SAMPLED_WIDTH].translate(None, WRAPPING).split(self.separator.strip(b" ") or None)
        return list(filter(None, map(bytes.strip, cells)))

    def width(self, line: bytes) -> int:
        """How many cells a line has, from the first that shows to the last."""
        if self.separator == b" ":
            return len(line.translate(None, WRAPPING).split())
        if self.separator:
            return line.rstrip(self.separator + b" \t").count(self.separator) + 1
        return len(line.rstrip() if self.has_blank_floor else line.strip())


def _separator_of(lines: list[bytes]) -> bytes:
    for separator in b",", b";", b"\t":
        # Tabs round a line may be its indentation.
        parted = sum(separator in line.strip() for line in lines)
        if 2 * parted > len(lines):
            return separator
    return b" " if _is_parted_by_blanks(lines) else b""


def _is_parted_by_blanks(lines: list[bytes]) -> bool:
    """Blanks may be floor. They separate if most lines have as many cells, each one symbol or a number."""
    rows = [line.translate(None, WRAPPING).split() for line in lines]
    widths = Counter(map(len, rows)).most_common(1)
    if not widths or widths[0][0] < 2 or 2 * widths[0][1] < len(rows):
        return False
    cells = Counter(cell for row in rows for cell in row)
    lengths = set(map(len, cells))
    are_equally_long = len(cells) > 2 and len(lengths) == 1 and lengths != {1}
    if are_equally_long and set(b"".join(cells)) == set(b"01"):
        return True  # Groups of bits, as in "0110 1010".
    if widths[0][1] == len(rows) > 2 and (are_equally_long or are_word_cells(list(cells.elements()))):
        return True
    numbers = {cell for cell in cells if _NUMBER.fullmatch(cell) and not cell.isalpha()}
    if len(set(b"".join(numbers))) < 2:  # As in "111 1", where 1 is a wall and the blank a cell.
        numbers.clear()
    long = sum(count * len(cell) for cell, count in cells.items() if len(cell) > 1 and cell not in numbers)
    repeated = [cell for cell, count in cells.items() if count > 1]
    shows_floor = len(repeated) > 1 or any(cell in _SHOWN_FLOORS + b"1" for cell in cells)
    has_wide_gaps = any(b"  " in line.strip() for line in lines) and len(repeated) < 2
    return 7 * long < cells.total() and bool(numbers or (shows_floor and not has_wide_gaps))


def _has_blank_floor(lines: list[bytes], separator: bytes) -> bool:
    if separator == b" ":
        return False
    sample = b"".join(lines).translate(None, b" \t" + separator + (WRAPPING if separator else b""))
    shows_floor = 8 * len(sample.translate(None, _SHOWN_FLOORS)) < 7 * len(sample)
    if separator:
        empty_cell = re.compile(rb"""(?:^|%b)[ "']*+%b""" % (separator, separator))
        has_one_symbol = len(set(sample) - set(MARKS)) < 2
        return not shows_floor and (has_one_symbol or any(map(empty_cell.search, lines)))
    indent = min((len(line) - len(line.lstrip()) for line in lines[1:]), default=0)
    with_blanks = sum(b" " in line[indent:].rstrip() for line in lines)
    if shows_floor:
        return 3 * with_blanks > len(lines)
    # No symbol looks like floor, so the floor is blank unless a second common symbol could be it.
    repeated = [symbol for symbol in set(sample) - set(MARKS) if sample.count(symbol) > 1]
    return with_blanks > 0 or len(repeated) < 2


def variety(data: bytes) -> float:
    """Low for a maze, which is a few symbols that are each used often, and high for prose."""
    return len(set(data[: 2 * _SAMPLED_WIDTH])) ** 2 / len(data)


def is_made_of(line: bytes, known: bytes) -> bool:
    """Whether a line is mostly of the known symbols, or shows only an end or two."""
    shown = line.translate(None, b" \t")
    unknown = shown.translate(None, known)
    return 2 * len(unknown) <= len(shown) or (len(unknown) <= 2 and not unknown.translate(None, MARKS))


def are_word_cells(cells: list[bytes]) -> bool:
    """As in "wall path wall wall": a few words, again and again. A run of wall has too few letters."""
    words = set(cells)
    return 0 < 2 * len(words) <= len(cells) and all(word.isalpha() and len(set(word)) > 2 for word in words)


def are_numbers(cells: list[bytes]) -> bool:
    return all(map(_NUMBER.fullmatch, cells))
