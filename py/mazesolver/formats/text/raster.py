"""Rectangles of bytes, sliced in C whatever their shape: a loop here runs along the shorter side."""

from collections.abc import Callable
from itertools import repeat
from typing import NamedTuple

from ... import lanes
from ...maze import check_size


class Raster(NamedTuple):
    data: bytes
    rows: int
    cols: int

    @classmethod
    def of(cls, lines: bytes, check: Callable[[int, int], None] = check_size) -> "Raster":
        """Lines padded with blanks to the width of the widest, whose own trailing blanks do not count."""
        if not lines:
            return cls(b"", 0, 0)
        cols = lines.find(b"\n") if b"\n" in lines else len(lines)
        rows, extra = divmod(len(lines) + 1, cols + 1)
        if cols and not extra and lines[cols :: cols + 1] == b"\n" * (rows - 1):
            check(rows, cols)
            data = lines.replace(b"\n", b"")
            if len(data) == rows * cols and data[cols - 1 :: cols].strip():
                return cls(data, rows, cols)
        check(lines.count(b"\n") + 1, len(lines[:cols].rstrip()) or 1)
        stripped = list(map(bytes.rstrip, lines.split(b"\n")))
        rows, cols = len(stripped), max(map(len, stripped))
        check(rows, cols or 1)
        return cls(b"".join(map(bytes.ljust, stripped, repeat(cols))), rows, cols)

    def row(self, row: int) -> bytes:
        return self.data[row * self.cols : (row + 1) * self.cols]

    def column(self, col: int) -> bytes:
        return self.data[col :: self.cols]

    def sides(self) -> list[bytes]:
        """The top, the left, the right and the bottom."""
        return [self.row(0), self.column(0), self.column(self.cols - 1), self.row(self.rows - 1)]

    def border(self) -> bytes:
        top, left, right, bottom = self.sides()
        return top + bottom + left[1:-1] + right[1:-1]

    def take(self, rows: range, cols: range) -> "Raster":
        """The bytes where `rows` cross `cols`."""
        starts = range(rows.start * self.cols, rows.stop * self.cols, rows.step * self.cols)
        if len(rows) <= len(cols):
            data = b"".join([self.data[at + cols.start : at + cols.stop : cols.step] for at in starts])
            return Raster(data, len(rows), len(cols))
        taken = bytearray(len(rows) * len(cols))
        for index, col in enumerate(cols):
            taken[index :: len(cols)] = self.data[starts.start + col : starts.stop : starts.step]
        return Raster(bytes(taken), len(rows), len(cols))

    def inside(self) -> "Raster":
        """Without the border."""
        return self.take(range(1, self.rows - 1), range(1, self.cols - 1))

    def paste(self, target: bytearray, width: int, rows: range, cols: range) -> None:
        """The inverse of `take`, into a `target` whose rows are `width` long."""
        if self.data:
            lanes.scatter(
                target, self.data, self.cols, rows[0] * width + cols[0], rows.step * width, cols.step
            )

    def widened(self, cols: int) -> "Raster":
        """With blanks on the right."""
        if cols == self.cols:
            return self
        target = bytearray(b" ") * (self.rows * cols)
        self.paste(target, cols, range(self.rows), range(self.cols))
        return Raster(bytes(target), self.rows, cols)

    def turned(self) -> "Raster":
        """Upright, from a line for each column, bottom first."""
        return Raster(b"".join(map(self.column, reversed(range(self.cols)))), self.cols, self.rows)
