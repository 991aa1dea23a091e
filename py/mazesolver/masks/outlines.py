"""The built-in outlines, each as polygons within 1 of the origin, with y downwards."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from math import cos, pi, sin, tau

from ..maze import check_choice
from ..shapes import Point
from .mask import Mask

_PIXELS_A_UNIT = 512
_FINENESS = {"circle": 1.3, "flower": 1.3}  # A plain curve shows each step, and notches are soon lost.

Polygon = list[Point]


def _curve(
    point: Callable[[float], Point], first: float = 0, last: float = tau, pieces: int = 180
) -> Polygon:
    return [point(first + (last - first) * piece / pieces) for piece in range(pieces + 1)]


def _polar(radius: Callable[[float], float], pieces: int = 180) -> Polygon:
    return _curve(lambda angle: (radius(angle) * sin(angle), -radius(angle) * cos(angle)), pieces=pieces)


def _mirrored(*right_half: Point) -> Polygon:
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


def _heart() -> list[Polygon]:
    """A square on its corner, with a disc on each of its upper sides."""
    radius = 0.4 * 2**0.5
    lobe = _curve(lambda angle: (0.4 + radius * cos(angle), -0.3 + radius * sin(angle)), -3 * pi / 4, pi / 4)
    return [_mirrored(*lobe, (0, 0.9))]


def _moon() -> list[Polygon]:
    outer = _curve(lambda angle: (cos(angle), sin(angle)), pi / 4, 7 * pi / 4)
    tip = sin(pi / 4)
    return [outer + _curve(lambda angle: (tip - 0.85 * sin(angle), -tip * cos(angle)), 0, pi)]


OUTLINES: dict[str, Callable[[], list[Polygon]]] = {
    "circle": lambda: [_polar(lambda _: 1)],
    "heart": _heart,
    "star": lambda: [_polar(lambda angle: 0.75 + 0.25 * cos(5 * angle), pieces=10)],
    "diamond": lambda: [_polar(lambda _: 1, pieces=4)],
    "moon": _moon,
    "flower": lambda: [_polar(lambda angle: 0.6 + 0.4 * abs(cos(3 * angle)) ** 0.6, pieces=360)],
    "cross": lambda: [_mirrored((0.4, -1), (0.4, -0.4), (1, -0.4), (1, 0.4), (0.4, 0.4), (0.4, 1))],
    "house": lambda: [_mirrored((0, -1), (1, -0.05), (0.75, -0.05), (0.75, 1), (0.18, 1), (0.18, 0.45))],
    "tree": lambda: [
        _mirrored(
            (0, -1), (0.45, -0.45), (0.25, -0.45), (0.7, 0.1), (0.45, 0.1), (0.9, 0.7), (0.18, 0.7), (0.18, 1)
        )
    ],
    "fish": lambda: [
        _curve(lambda angle: (0.72 * cos(angle) - 0.28, 0.52 * sin(angle))),
        [(0.2, 0), (1, -0.5), (0.88, 0), (1, 0.5)],
    ],
}


def outline(name: str) -> Mask:
    check_choice("mask", name, OUTLINES)
    return _drawn(name)


@cache
def _drawn(name: str) -> Mask:
    # The margin is not whole, so that no corner lies on the very edge of a pixel.
    mask = Mask.filled(
        [((x + 1.0101) * _PIXELS_A_UNIT, (y + 1.0101) * _PIXELS_A_UNIT) for x, y in polygon]
        for polygon in OUTLINES[name]()
    )
    return replace(mask, fineness=_FINENESS.get(name, 1))
