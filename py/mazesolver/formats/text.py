"""A file as text, and that text as one byte a character, which is what the readers work on."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from ..maze import DOWN, LEFT, RIGHT, UP, MazeError

# The bytes that stand in for characters outside ASCII. A box-drawing glyph is BOX plus its arms.
BOX, DARK, LIGHT, _FIRST_SPARE, LETTER = 0x80, 0x90, 0x91, 0x92, 0xFF

_GLYPHS = {
    "│┃║╎┆┊": BOX | UP | DOWN,
    "─━═╌┄┈": BOX | LEFT | RIGHT,
    "┌┍┎┏╒╓╔╭": BOX | DOWN | RIGHT,
    "┐┑┒┓╕╖╗╮": BOX | DOWN | LEFT,
    "└┕┖┗╘╙╚╰": BOX | UP | RIGHT,
    "┘┙┚┛╛╜╝╯": BOX | UP | LEFT,
    "├┝┠┣╞╟╠": BOX | UP | DOWN | RIGHT,
    "┤┥┨┫╡╢╣": BOX | UP | DOWN | LEFT,
    "┬┯┰┳╤╥╦": BOX | DOWN | LEFT | RIGHT,
    "┴┷┸┻╧╨╩": BOX | UP | LEFT | RIGHT,
    "┼┿╂╋╪╫╬": BOX | UP | DOWN | LEFT | RIGHT,
    "╵╹": BOX | UP,
    "╶╺": BOX | RIGHT,
    "╷╻": BOX | DOWN,
    "╴╸": BOX | LEFT,
    "█■◼⬛": DARK,
    "░□◻⬜": LIGHT,
    "↑⇧⇑⬆▲": ord("^"),
    "→⇨⇒➡►▶": ord(">"),
    "↓⇩⇓⬇▼": ord("v"),
    "←⇦⇐⬅◄◀": ord("<"),
    "·•∙": ord("."),
    "‐‑–—−": ord("-"),
    "“”‘’": ord('"'),
    "¦": ord("|"),
}

SAMPLE = 2048
"""Recognition looks at about this many characters, however long the file."""

NOT_A_MAZE = (
    "This text does not look like a maze. Use a grid of wall and floor characters, "
    "a line drawing such as +--+, or a file of wall codes."
)


def decode(data: bytes | str) -> str:
    """The text whose lines and columns a MazeError counts. Every line ends with a line feed alone."""
    text = data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for widthless in "\ufeff\ufe0f\u200b":
        text = text.replace(widthless, "")
    return text


class _StandIns(dict[int, int]):
    """A table for `str.translate` that gives each symbol it has not met a spare byte of its own."""

    def __init__(self) -> None:
        super().__init__({ord(glyph): byte for glyphs, byte in _GLYPHS.items() for glyph in glyphs})
        self.update({code: code for code in range(128)})
        self.spare = iter(range(_FIRST_SPARE, LETTER))

    def __missing__(self, code: int) -> int:
        char = chr(code)
        self[code] = ord(" ") if char.isspace() else LETTER if char.isalpha() else next(self.spare, LETTER)
        return self[code]


def _one_byte_each(text: str) -> bytes:
    """Translating is slow outside ASCII, so it is done in pieces: an accent in a title slows only its own."""
    if text.isascii():
        return text.encode()
    text, stand_ins = text.replace("\xa0", " "), _StandIns()
    pieces = (text[at : at + SAMPLE] for at in range(0, len(text), SAMPLE))
    return b"".join(
        (each if each.isascii() else each.translate(stand_ins)).encode("latin-1") for each in pieces
    )


def sample_of(data: bytes) -> bytes:
    """All of a short text, or the middle of a long one, which is clear of titles and trailers."""
    at = max(0, (len(data) - SAMPLE) // 2)
    return data[at : at + SAMPLE]


def place_of(data: bytes, offset: int) -> tuple[int, int]:
    """The row and the column, from 0, of an offset into lines of text."""
    return data.count(b"\n", 0, offset), offset - data.rfind(b"\n", 0, offset) - 1


Locator = Callable[[int, int], tuple[int, int]]


@dataclass(frozen=True)
class Text:
    """Lines cut from a file. However they are reshaped, a fault in them can be placed in the file."""

    data: bytes
    file: bytes | str
    locate: Locator
    """From a row and a column of `data` to those of the file, all from 0."""

    @classmethod
    def of(cls, file: bytes | str) -> "Text":
        return cls(_one_byte_each(decode(file)), file, lambda row, col: (row, col))

    def reshaped(self, data: bytes, origin: Locator = lambda row, col: (row, col)) -> "Text":
        """`data` made from this text, where `origin` says which of our places each of its places was."""
        locate = self.locate
        return replace(self, data=data, locate=lambda row, col: locate(*origin(row, col)))

    def cut(self, start: int, end: int) -> "Text":
        """The lines from the one that begins at `start`."""
        skipped = self.data.count(b"\n", 0, start)
        return self.reshaped(self.data[start:end], lambda row, col: (row + skipped, col))

    @cached_property
    def sample(self) -> bytes:
        return sample_of(self.data)

    @cached_property
    def alphabet(self) -> bytes:
        """The characters in use. Each pass drops the commonest that are left, so only the first is long."""
        found, rest = {ord("\n")}, self.data
        while rest:
            found.update(rest[:: len(rest) // 256 | 1])
            rest = rest.translate(None, bytes(found))
        return bytes(sorted(found - {ord("\n")}))

    def present(self, symbols: bytes) -> bytes:
        """Those of `symbols` that are in use, in the order given."""
        return bytes(symbol for symbol in symbols if symbol in self.alphabet)

    def line(self, row: int) -> int:
        return self.locate(row, 0)[0] + 1

    def fault(self, message: str, row: int, col: int | None = None) -> MazeError:
        line, column = self.locate(row, col or 0)
        return MazeError(message, line + 1, None if col is None else column + 1)

    def quote(self, row: int, col: int) -> str:
        """The character at a place as the file has it, for a message."""
        line, column = self.locate(row, col)
        char = decode(self.file).split("\n", line + 1)[line][column : column + 1]
        if char == "\ufffd":
            return "a byte that is not UTF-8"
        if self.data.split(b"\n", row + 1)[row][col : col + 1] == b" ":
            return "a blank" if char.isspace() else "an empty cell"
        return "a tab" if char == "\t" else repr(char)

    def name(self, symbol: int) -> str:
        return repr(chr(symbol)) if symbol < BOX else self.quote(*place_of(self.data, self.data.find(symbol)))

    def misfit(self, row: int, col: int, remedy: str) -> MazeError:
        found = self.quote(row, col)
        return self.fault(f"{found[0].upper()}{found[1:]} does not belong here. {remedy}", row, col)

    def allow_only(self, symbols: bytes, remedy: str) -> None:
        """Refuse the first character that is not one of `symbols`. Blanks may end a line."""
        strays = self.alphabet.translate(None, symbols + b" \t")
        offsets = [self.data.find(stray) for stray in strays]
        for blank in self.present(b" \t").translate(None, symbols):
            if inner := re.search(rb" \S" if blank == ord(" ") else rb"\t *+\S", self.data):
                offsets.append(inner.start())
        if offsets:
            raise self.misfit(*place_of(self.data, min(offsets)), remedy)
