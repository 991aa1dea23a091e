"""How a camera sees a flat page: straight lines stay straight, and four corners settle the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist
from operator import mul

Point = tuple[float, float]
"""An x and a y. The top left pixel covers 0 to 1 in both."""


def corners_of(left: float, top: float, right: float, bottom: float) -> list[Point]:
    """Clockwise from the top left, as all corners here are."""
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def sides_of(corners: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


def turn(a: Point, b: Point, c: Point) -> float:
    """Twice the area of a triangle: positive if its corners run clockwise on the screen."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def size_of(corners: Sequence[Point]) -> tuple[float, float]:
    """The longer of the top and the bottom, and of the two sides."""
    top, right, bottom, left = (dist(*side) for side in sides_of(corners))
    return max(top, bottom), max(left, right)


@dataclass(frozen=True)
class Projection:
    """A homography: a 3 by 3 matrix, row by row, that acts on (x, y, 1)."""

    matrix: tuple[float, ...]

    @staticmethod
    def scaling(across: float, down: float, left: float = 0, top: float = 0) -> "Projection":
        return Projection((across, 0, left, 0, down, top, 0, 0, 1))

    @staticmethod
    def onto(corners: Sequence[Point]) -> "Projection":
        """From the unit square."""
        first, second, third, fourth = corners
        area = turn(second, third, fourth)
        # The weights that make the third corner the sum of its neighbours less the first.
        along, down = turn(first, third, fourth) / area, turn(first, second, third) / area
        rows = zip((*first, 1), (*second, 1), (*fourth, 1), strict=True)
        return Projection(
            tuple(v for at, right, below in rows for v in (along * right - at, down * below - at, at))
        )

    def __call__(self, x: float, y: float) -> Point:
        a, b, c, d, e, f, g, h, i = self.matrix
        depth = g * x + h * y + i
        return (a * x + b * y + c) / depth, (d * x + e * y + f) / depth

    def covers(self, point: Point, margin: float) -> bool:
        """Whether the point comes from the unit square, or from so near it."""
        return all(-margin < share < 1 + margin for share in self.inverse(*point))

    def __matmul__(self, first: "Projection") -> "Projection":
        """`first`, and then this."""
        rows = [self.matrix[at : at + 3] for at in (0, 3, 6)]
        columns = [first.matrix[at::3] for at in range(3)]
        return Projection(tuple(sum(map(mul, row, column)) for row in rows for column in columns))

    @cached_property
    def inverse(self) -> "Projection":
        def cofactor(row: int, col: int) -> float:
            a, b, c, d = (self.matrix[(row + y) % 3 * 3 + (col + x) % 3] for y in (1, 2) for x in (1, 2))
            return a * d - b * c

        determinant = sum(self.matrix[col] * cofactor(0, col) for col in range(3))
        return Projection(tuple(cofactor(col, row) / determinant for row in range(3) for col in range(3)))
