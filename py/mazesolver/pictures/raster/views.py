"""A picture in colour, cropped, halved or straightened, that knows where it lies in the original."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor
from operator import itemgetter

from ... import lanes
from .planes import Box
from .projection import Point, Projection, corners_of

_UNMOVED = Projection.scaling(1, 1)
_ROWS_AT_ONCE = 32  # Integers of so many rows stay in the processor's cache.
_KEY_ROWS = 16  # Over so few rows, perspective bends the steps by much less than a pixel.
_FRACTION = 8  # Bits of a place that are below the pixel.


@dataclass(frozen=True, repr=False)
class View:
    width: int
    height: int
    rgba: bytes
    to_original: Projection = _UNMOVED

    def row(self, y: int) -> bytes:
        return self.rgba[4 * y * self.width : 4 * (y + 1) * self.width]

    def box_of(self, corners: Sequence[Point]) -> Box:
        """Where four corners of the original are, in a view that was straightened by them."""
        return Box(*(round(at) for corner in corners[::2] for at in self.to_original.inverse(*corner)))

    def around(self, points: Iterable[Point]) -> "View":
        """The part that holds these points of the original. Beyond the edge, the edge is repeated."""
        xs, ys = zip(*(self.to_original.inverse(*point) for point in points), strict=True)
        box = Box(floor(min(xs)), floor(min(ys)), ceil(max(xs)), ceil(max(ys))).grown(1)
        before, after = max(0, -box.left), max(0, box.right - self.width)
        first = 4 * (box.left + before)
        rows = (self.row(min(max(y, 0), self.height - 1)) for y in range(box.top, box.bottom))
        padded = (row[:4] * before + row + row[-4:] * after for row in rows)
        rgba = b"".join(row[first : first + 4 * box.width] for row in padded)
        moved = Projection.scaling(1, 1, box.left, box.top)
        return View(box.width, box.height, rgba, self.to_original @ moved)

    @cached_property
    def halved(self) -> "View":
        """Each square of four pixels averaged, so a thin line grows pale but is never lost."""
        width, height, bands = self.width // 2, self.height // 2, []
        for top in range(0, height, _ROWS_AT_ONCE):
            ys = range(top, min(top + _ROWS_AT_ONCE, height))
            upper, lower = (b"".join(self.row(2 * y + down)[: 8 * width] for y in ys) for down in (0, 1))
            pixels = array("I", _mean(upper, lower))
            bands.append(_mean(pixels[::2].tobytes(), pixels[1::2].tobytes()))
        return View(width, height, b"".join(bands), self.to_original @ Projection.scaling(2, 2))

    def within(self, pixels: float) -> "View":
        """Halved until it has no more pixels than this."""
        is_small = self.width * self.height <= pixels or min(self.width, self.height) < 2 * _ROWS_AT_ONCE
        return self if is_small else self.halved.within(pixels)

    def resampled(self, width: int, height: int, to_original: Projection) -> "View":
        """A new view, each pixel of which is the nearest of this one.

        The places of a whole row are the lanes of two integers, so that one addition steps to the next row.
        """
        source = self.around(to_original(*corner) for corner in corners_of(0, 0, width, height + _KEY_ROWS))
        to_source, pixels = source.to_original.inverse @ to_original, array("I", source.rgba)

        a, b, c, d, e, f, g, h, i = to_source.matrix
        centres = [x + 0.5 for x in range(width)]

        def places(row: int) -> list[int]:
            """What `to_source` gives for a whole row, in fixed point."""
            y = row + 0.5
            depths = [(g * x + h * y + i) / 2**_FRACTION for x in centres]
            xs = [int((a * x + b * y + c) / depth) for x, depth in zip(centres, depths, strict=True)]
            ys = [int((d * x + e * y + f) / depth) for x, depth in zip(centres, depths, strict=True)]
            return [lanes.pack(array("I", axis).tobytes()) for axis in (xs, ys)]

        shift, out = _FRACTION + _KEY_ROWS.bit_length() - 1, array("I")
        whole = lanes.pack(array("I", [2 ** (32 - shift) - 1] * width).tobytes())
        below = places(0)
        for top in range(0, height, _KEY_ROWS):
            (xs, ys), below = below, places(top + _KEY_ROWS)
            step_x, step_y = below[0] - xs, below[1] - ys
            xs, ys = xs * _KEY_ROWS, ys * _KEY_ROWS
            for _ in range(min(_KEY_ROWS, height - top)):
                at = (ys >> shift & whole) * source.width + (xs >> shift & whole)
                out += array("I", itemgetter(*array("I", lanes.unpack(at, 4 * width)))(pixels))
                xs, ys = xs + step_x, ys + step_y
        return View(width, height, out.tobytes(), to_original)


def _mean(first: bytes, second: bytes) -> bytes:
    """The bits that both have, and half of those that one has, so that no lane overflows."""
    a, b = lanes.pack(first), lanes.pack(second)
    return lanes.unpack((a & b) + ((a ^ b) >> 1 & lanes.pack(b"\x7f" * len(first))), len(first))
