"""A mask is a set of pixels, one bit each in a big integer, so growing or shrinking it takes a few shifts."""

from dataclasses import dataclass
from functools import lru_cache

from ... import lanes
from .planes import Box, Plane, at_least

_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")


@lru_cache(maxsize=16)
def _low_bits(width: int, height: int, count: int) -> int:
    """The lowest `count` bits of every row."""
    bits, rows = (1 << max(count, 0)) - 1, 1
    while rows < height:
        bits, rows = bits | bits << rows * width, 2 * rows
    return bits & (1 << width * height) - 1


@dataclass(frozen=True, repr=False)
class Bitmap:
    """The first pixel is the highest bit."""

    width: int
    height: int
    bits: int

    @staticmethod
    def of(plane: Plane, level: float = 1) -> "Bitmap":
        """The pixels of `level` or more."""
        digits = plane.data.translate(at_least(level).translate(_TO_DIGITS))
        return Bitmap(plane.width, plane.height, int(digits, 2))

    def plane(self) -> Plane:
        digits = format(self.bits, f"0{self.width * self.height}b").encode()
        return Plane(self.width, self.height, lanes.from_digits(digits))

    def _with(self, bits: int) -> "Bitmap":
        return Bitmap(self.width, self.height, bits)

    def only(self, pixel: int) -> "Bitmap":
        """A mask of the same size that holds one pixel."""
        return self._with(1 << self.width * self.height - 1 - pixel)

    def rectangle(self, box: Box) -> "Bitmap":
        """A mask of the same size that holds a box."""
        return Bitmap.of(Plane(self.width, self.height, b"\1" * self.width * self.height).cleared_beyond(box))

    def first(self) -> int:
        """The index of the first pixel in the mask."""
        return self.width * self.height - self.bits.bit_length()

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __bool__(self) -> bool:
        return self.bits != 0

    def __and__(self, other: "Bitmap") -> "Bitmap":
        return self._with(self.bits & other.bits)

    def __or__(self, other: "Bitmap") -> "Bitmap":
        return self._with(self.bits | other.bits)

    def __sub__(self, other: "Bitmap") -> "Bitmap":
        return self._with(self.bits ^ self.bits & other.bits)

    def __invert__(self) -> "Bitmap":
        return self._with(self.bits ^ _low_bits(self.width, self.height, self.width))

    def _sideways(self, bits: int, step: int) -> int:
        stay = _low_bits(self.width, self.height, self.width - step)
        return bits | (bits & stay) << step | bits >> step & stay

    def _up_and_down(self, bits: int, step: int) -> int:
        whole = _low_bits(self.width, self.height, self.width)
        return bits | bits << step * self.width & whole | bits >> step * self.width

    def with_neighbours(self) -> "Bitmap":
        """One step further, up, down, left and right."""
        return self._with(self._sideways(self.bits, 1) | self._up_and_down(self.bits, 1))

    def grown(self, reach: int) -> "Bitmap":
        """A square that reaches this far round each pixel."""
        bits, covered = self.bits, 0
        while covered < reach:
            step = min(reach - covered, covered + 1)
            bits, covered = self._up_and_down(self._sideways(bits, step), step), covered + step
        return self._with(bits)

    def rounded(self, step: int) -> "Bitmap":
        """One pixel further. Steps 1, 2, 3 and so on grow an octagon, which is nearly a disc."""
        return self.with_neighbours() if step % 2 == 0 else self.grown(1)

    def shrunk(self, reach: int) -> "Bitmap":
        return ~(~self).grown(reach)

    def core(self, among: "Bitmap | None" = None) -> tuple["Bitmap", int]:
        """Those of the pixels `among` that are deepest within the mask, and how deep that is."""
        core, depth = self if among is None else self & among, 1
        shallow = (~self).rounded(depth)
        while shallow and core - shallow:
            core, depth = core - shallow, depth + 1
            shallow = shallow.rounded(depth)
        return core, depth

    def outline(self) -> "Bitmap":
        return self & (~self).with_neighbours()

    def forks(self) -> "Bitmap":
        """The pixels with three or four of their neighbours in the mask. A single line has none."""
        bits, stay = self.bits, _low_bits(self.width, self.height, self.width - 1)
        left, right, up, down = bits >> 1 & stay, (bits & stay) << 1, bits >> self.width, bits << self.width
        return self._with(bits & (left & right & (up | down) | up & down & (left | right)))

    def spread(self, within: "Bitmap", steps: int) -> "Bitmap":
        """What can be reached in so many steps without leaving `within`."""
        reached = self
        for _ in range(steps):
            reached, before = reached | reached.with_neighbours() & within, reached
            if reached == before:
                break
        return reached
