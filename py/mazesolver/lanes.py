"""Whole-grid arithmetic at C speed: bytes go through lookup tables, or become the lanes of one integer."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache


def table(function: Callable[[int], int]) -> bytes:
    """A table for `bytes.translate` that applies `function` to every byte."""
    return bytes(map(function, range(256)))


@cache
def has(bits: int) -> bytes:
    """A table that gives 1 for a byte with any of `bits`, and else 0."""
    return table(lambda value: value & bits != 0)


@cache
def lacks(bits: int) -> bytes:
    """A table that gives 1 for a byte with none of `bits`, and else 0."""
    return table(lambda value: value & bits == 0)


@cache
def adds(bits: int) -> bytes:
    """A table that sets `bits` in every byte."""
    return table(lambda value: value | bits)


@cache
def digit_lacks(bits: int) -> bytes:
    """As `lacks`, but giving the digits "1" and "0", which `int(digits, 2)` packs into a bit each."""
    return table(lambda value: ord("0" if value & bits else "1"))


def from_digits(digits: bytes) -> bytes:
    return digits.translate(has(1))


IS_ZERO = lacks(255)
BIT_COUNT = table(int.bit_count)


def pack(data: bytes | bytearray) -> int:
    """Byte n becomes lane n, so `>> 8` brings each lane the value of the next."""
    return int.from_bytes(data, "little")


def unpack(lanes: int, count: int) -> bytes:
    return lanes.to_bytes(count, "little")


def both(one: bytes, other: bytes) -> bytes:
    """For each cell, the bits that it has in both grids."""
    return unpack(pack(one) & pack(other), len(one))


def sample(data: bytes, count: int = 4001) -> bytes:
    """About `count` bytes, evenly spaced. The gap is odd, so it does not keep to every second column."""
    return data[:: len(data) // count | 1]


def truths(items: Iterable[object]) -> bytearray:
    """1 for each item that is true. In Pyodide, `map(bool, ...)` takes three times as long."""
    return bytearray([1 if item else 0 for item in items])


def scatter(target: bytearray, grid: bytes, cols: int, first: int, row_step: int, col_step: int) -> None:
    """Copy a grid into spaced places of `target`, a slice at a time along its longer side."""
    rows = len(grid) // cols
    if rows <= cols:
        for row in range(rows):
            at = first + row * row_step
            target[at : at + cols * col_step : col_step] = grid[row * cols : (row + 1) * cols]
    else:
        for col in range(cols):
            at = first + col * col_step
            target[at : at + rows * row_step : row_step] = grid[col::cols]


def find_all(data: bytes, symbols: bytes) -> Iterator[int]:
    """Where each of `symbols` is, one symbol after the other. Far quicker than a regular expression."""
    for symbol in symbols:
        at = -1
        while (at := data.find(symbol, at + 1)) >= 0:
            yield at
