"""A rectangle of symbols, from characters or from values. What the symbols mean is settled later."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ... import lanes
from ...maze import MazeError, Position, check_size
from ..finding.frame import Size
from ..finding.named_ends import Ends
from ..finding.sheet import Sheet
from ..legend import symbol_of
from ..reading import Request, as_option
from ..text import SAMPLE, Text
from ..text.raster import Raster
from ..text.symbols import alphabet_of
from .widths import check_widths

NO_TEXT = Text.of("", is_file=False)
NO_SHEET = Sheet(NO_TEXT, NO_TEXT)


@dataclass(frozen=True)
class Table:
    raster: Raster
    codes: dict[str, int]
    """Each symbol in use, and its byte in the raster."""
    body: Text
    """For placing a fault, by row and column of the table."""
    sheet: Sheet = NO_SHEET
    columns: range | None = None
    """Those of the sheet that hold the cells, where that had to be chosen."""
    size: Size | None = None
    """The numbers above the rows that give their size, if any do."""
    separator: bytes = b""
    is_padded: bool = False
    """Whether the floor is blank, so that the rows need not have been of one length."""
    is_numbered: bool = False
    """Whether the rows or the columns were numbered."""
    from_one: bool | None = None
    """Whether positions count from 1, if the user has said."""

    @cached_property
    def given_ends(self) -> Ends:
        """The ends that numbers beside the rows would give. They may not fit."""
        bare = self.size.ends if self.size else self.sheet.frame.ends_alone()
        given = bare if bare.pairs else self.sheet.named
        from_one, shape = self.from_one, self.raster[1:]
        if from_one is None:
            from_one = not given.are_inside(*shape) and given.counted_from_one().are_inside(*shape)
        return given.counted_from_one() if from_one else given

    @property
    def window(self) -> dict[str, str]:
        return {"lines": self.sheet.option, "columns": as_option([self.columns or range(0)])}

    def note_set_aside(self, ends: Ends, request: Request) -> None:
        self.sheet.note_set_aside([*(self.size[:2] if self.size else ()), *ends.numbers], request)

    @cached_property
    def commonest(self) -> list[str]:
        sample = self.raster.data[:: len(self.raster.data) // SAMPLE | 1]
        return sorted(self.codes, key=lambda symbol: -sample.count(self.codes[symbol]))

    @cached_property
    def border(self) -> bytes:
        return self.raster.border()

    def count(self, symbol: str) -> int:
        return self.raster.data.count(self.codes[symbol])

    def cells(self, symbol: str, most: int | None = None) -> list[int]:
        return list(islice(lanes.find_all(self.raster.data, bytes([self.codes[symbol]])), most))

    def first_of(self, symbols: Iterable[str]) -> Position:
        return divmod(min(self.raster.data.find(self.codes[symbol]) for symbol in symbols), self.raster.cols)

    @cached_property
    def lone(self) -> set[str]:
        """The symbols that occur once."""
        return {symbol for symbol in self.codes if len(self.cells(symbol, 2)) == 1}

    def at(self, row: int, col: int) -> str | None:
        if not (0 <= row < self.raster.rows and 0 <= col < self.raster.cols):
            return None
        code = self.raster.data[row * self.raster.cols + col]
        return next(symbol for symbol in self.codes if self.codes[symbol] == code)

    def mapped(self, value_of: Callable[[str], int]) -> bytes:
        """A byte a cell, from its symbol."""
        values = bytearray(256)
        for symbol, code in self.codes.items():
            values[code] = value_of(symbol)
        return self.raster.data.translate(values)


class _SymbolBytes(dict[Hashable, int]):
    """A byte for each cell's value. Values that spell one symbol share a byte."""

    def __init__(self, spell: Callable[[Hashable], str]) -> None:
        self.spell = spell
        self.by_symbol: dict[str, int] = {}

    def __missing__(self, value: Hashable) -> int:
        self[value] = self.by_symbol.setdefault(self.spell(value), len(self.by_symbol))
        if self[value] > 255:
            raise MazeError("These rows hold more than 256 different values, too many for a maze's symbols.")
        return self[value]


def of_rows(
    rows: Iterable[Sequence[Hashable]],
    body: Text = NO_TEXT,
    spell: Callable[[Hashable], str] = symbol_of,
) -> Table:
    """From cells of any length or type."""
    codes = _SymbolBytes(spell)
    lines = [bytes(map(codes.__getitem__, row)) for row in rows]
    widths = list(map(len, lines))
    check_size(len(lines), max(widths, default=0))
    check_widths(body, widths)
    return Table(Raster(b"".join(lines), len(lines), widths[0]), codes.by_symbol, body)


def of_characters(body: Text, raster: Raster) -> Table:
    if b"\t" in body.alphabet and b"\t" in raster.data:
        raise body.stray_symbol(*divmod(raster.data.find(b"\t"), raster.cols), "Use a blank for open floor.")
    alphabet = body.alphabet.translate(None, b" \t") + b" " * (b" " in raster.data)
    return Table(raster, {body.names.get(code, chr(code)): code for code in alphabet}, body)


def of_values(rows: Sequence[Sequence[object]]) -> Table:
    """From nested lists. Small whole numbers, which most hold, are bytes already."""
    try:
        if len(set(map(len, rows))) == 1:
            return of_numbers(Raster(b"".join(map(bytes, rows)), len(rows), len(rows[0])))  # type: ignore[arg-type]
    except (TypeError, ValueError):
        pass
    try:
        return of_rows(rows)
    except TypeError:
        raise MazeError("A cell of a maze is a number or a symbol, and these rows hold more.") from None


def of_numbers(cells: Raster) -> Table:
    check_size(cells.rows, cells.cols)
    return Table(cells, {str(code): code for code in alphabet_of(cells.data)}, NO_TEXT)
