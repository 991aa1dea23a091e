"""The first stage: a file as one byte a character, so that every later pass over it runs in C."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, islice

from ...decoding import decode
from ...maze import MazeError, describe
from .symbols import OVERFLOW, UNDECODED, Encoder, alphabet_of

SAMPLE = 2048
"""Recognition looks at about this many characters, however long the file."""

NOT_A_MAZE = (
    "This text does not look like a maze. Use a grid of symbols for wall and floor, "
    "a line drawing such as +--+, or a file of wall codes."
)


def place_of(data: bytes, offset: int) -> tuple[int, int]:
    """The row and the column, from 0, of an offset into lines of text."""
    return data.count(b"\n", 0, offset), offset - data.rfind(b"\n", 0, offset) - 1


Locator = Callable[[int, int], tuple[int, int]]


def quoted(symbol: str) -> str:
    return {" ": "a blank", "\t": "a tab"}.get(symbol) or repr(symbol)


@dataclass(frozen=True)
class Text:
    """Lines cut from a file. However they are reshaped, a fault in them can be placed in the file."""

    data: bytes
    names: Mapping[int, str]
    """The characters outside ASCII, by the byte that stands for each."""
    locate: Locator | None
    """From a row and a column of `data` to those of the file, all from 0. None for what a parser gave."""
    offset: int = 0
    """For a text that `cut` gave, where it begins in the file."""

    @classmethod
    def of(cls, file: bytes | str, is_file: bool = True) -> "Text":
        encoder = Encoder()
        is_plain = isinstance(file, bytes) and file.isascii() and b"\r" not in file and b"\0" not in file[:4]
        data = file if isinstance(file, bytes) and is_plain else encoder.encode(decode(file))
        return cls(data, encoder.names, (lambda row, col: (row, col)) if is_file else None)

    def reshaped(self, data: bytes, origin: Locator = lambda row, col: (row, col)) -> "Text":
        """`data` made from this text, where `origin` says which of our places each of its places was."""
        locate = self.locate
        return Text(data, self.names, locate and (lambda row, col: locate(*origin(row, col))))

    def cut(self, start: int, end: int) -> "Text":
        """The lines from the one that begins at `start`."""
        first = self.data.count(b"\n", 0, start)
        part = self.reshaped(self.data[start:end], lambda row, col: (first + row, col))
        return replace(part, offset=self.offset + start)

    def pick(self, spans: list[tuple[int, int]], lines: list[range]) -> "Text":
        """Runs of whole lines, given both as offsets and by their numbers from 1."""
        firsts = list(accumulate(map(len, lines[:-1]), initial=0))

        def origin(row: int, col: int) -> tuple[int, int]:
            run = bisect_right(firsts, row) - 1
            return lines[run].start - 1 + row - firsts[run], col

        return self.reshaped(b"\n".join([self.data[start:end] for start, end in spans]), origin)

    def indent(self) -> bytes:
        """The blanks and tabs that open every line that shows something."""
        indent = None
        while found := re.search(
            rb"(?m)^%b([ \t]*+)\S" % (rb"(?!%b)" % indent if indent else b""), self.data
        ):
            indent = found[1] if indent is None else indent[: min(len(indent) - 1, len(found[1]))]
            if not indent:
                break
        return indent or b""

    def dedented(self) -> "Text":
        if not (indent := self.indent()):
            return self
        data = self.data.replace(b"\n" + indent, b"\n").removeprefix(indent)
        return self.reshaped(data, lambda row, col: (row, col + len(indent)))

    def cropped(self, columns: range) -> "Text":
        """Just these characters of each line, counted from 1."""
        lines = (line[columns.start - 1 : columns.stop - 1] for line in self.data.split(b"\n"))
        return self.reshaped(b"\n".join(lines), lambda row, col: (row, col + columns.start - 1))

    def without_empty_lines(self) -> "Text":
        """For formats in which every cell shows, so that an empty line cannot be a row."""
        first, last = self.data[:SAMPLE].partition(b"\n")[0], self.data[-SAMPLE:].rpartition(b"\n")[2]
        if first.strip() and last.strip() and not re.search(rb"\n[ \t]*+\n", self.data):
            return self

        def origin(row: int, col: int) -> tuple[int, int]:
            line = next(islice(re.finditer(rb"\S[^\n]*+", self.data), row, None), None)
            return self.data.count(b"\n", 0, line.start() if line else 0), col

        return self.reshaped(b"\n".join(line for line in self.data.split(b"\n") if line.strip()), origin)

    @cached_property
    def sample(self) -> bytes:
        """All of a short text, or the middle of a long one."""
        at = max(0, (len(self.data) - SAMPLE) // 2)
        return self.data[at : at + SAMPLE]

    def sampled_lines(self) -> list[bytes]:
        """All the lines of a short text, and some from all through a long one."""
        data = self.data
        if len(data) <= SAMPLE:
            return data.split(b"\n")
        starts = {data.rfind(b"\n", 0, at) + 1 for at in range(0, len(data), len(data) // 20)}
        return [data[start : start + SAMPLE].partition(b"\n")[0] for start in sorted(starts)]

    @cached_property
    def alphabet(self) -> bytes:
        return alphabet_of(self.data).replace(b"\n", b"")

    def present(self, symbols: bytes) -> bytes:
        """Those of `symbols` that are in use, in the order given."""
        return symbols.translate(None, symbols.translate(None, self.alphabet))

    def spelled(self, data: bytes) -> str:
        """Some of this text, as the file has it."""
        return data.decode("latin-1").translate(self.names)

    def line(self, row: int) -> int | None:
        return self.locate(row, 0)[0] + 1 if self.locate else None

    def line_at(self, offset: int) -> int | None:
        return self.line(self.data.count(b"\n", 0, offset))

    def fault(self, message: str, row: int, col: int | None = None) -> MazeError:
        if not self.locate:
            return MazeError(f"At {describe((row, col or 0))} of the maze: {message}")
        line, column = self.locate(row, col or 0)
        return MazeError(message, line + 1, None if col is None else column + 1)

    def check_is_decoded(self) -> None:
        """Refuse characters that could not be told apart, since one might be wall and another floor."""
        if (at := self.data.find(UNDECODED)) >= 0:
            message = "A byte that is not UTF-8 is among the cells. Save the file as UTF-8."
            raise self.fault(message, *place_of(self.data, at))
        if OVERFLOW in self.data:
            raise MazeError(NOT_A_MAZE)

    def stray_symbol(self, row: int, col: int, remedy: str) -> MazeError:
        found = quoted(self.spelled(self.data.split(b"\n", row + 1)[row][col : col + 1]))
        return self.fault(f"{found[0].upper()}{found[1:]} does not belong here. {remedy}", row, col)
