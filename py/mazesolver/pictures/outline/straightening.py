"""Four corners to a square-on view of what lies between them."""

from collections.abc import Sequence
from math import atan2, dist, isfinite

from ...maze import MazeError
from ..raster.projection import Point, Projection, corners_of, sides_of, size_of, turn
from ..raster.views import View

_SHORTEST_SIDE = 8  # Pixels.
_OVERHANG = 0.25  # Of the picture. A corner may lie beyond its edge, where the camera cut it off.
_STEEPEST = 4  # How many times as far away one corner may be as another.
_WIDEST_MARGIN = 0.12  # Of the page. A steep page has its horizon not much further off.
_MOST_PIXELS = 3_200_000  # A 12-megapixel photograph, halved.


def in_order(points: Sequence[Point]) -> list[Point]:
    """Clockwise from the top left."""
    x, y = (sum(axis) / len(points) for axis in zip(*points, strict=True))
    ring = sorted(points, key=lambda point: atan2(point[1] - y, point[0] - x))
    tilts = [abs(atan2(stop[1] - start[1], stop[0] - start[0])) for start, stop in sides_of(ring)]
    first = tilts.index(min(tilts))  # The top is the side that runs most nearly to the right.
    return ring[first:] + ring[:first]


def is_a_page(corners: Sequence[Point]) -> bool:
    """Whether a camera could see a rectangle so."""
    turns = [turn(corners[at - 2], corners[at - 1], corners[at]) for at in range(4)]
    is_large = all(dist(corners[at - 1], corners[at]) >= _SHORTEST_SIDE for at in range(4))
    return is_large and 0 < max(turns) < _STEEPEST * min(turns)


def checked(points: Sequence[Point], width: int, height: int) -> list[Point]:
    """The user's corners, given in any order."""
    if len(points) != 4 or not all(isfinite(value) for point in points for value in point):
        raise MazeError("A maze has four corners. Give all four.")
    if any(max(abs(x / width - 0.5), abs(y / height - 0.5)) > 0.5 + _OVERHANG for x, y in points):
        raise MazeError("A corner is far outside the picture. Put it on a corner of the maze.")
    corners = in_order([(x, y) for x, y in points])
    if not is_a_page(corners):
        raise MazeError("These four corners do not enclose a maze. Put one on each corner of its outer wall.")
    return corners


def widened(corners: Sequence[Point], margin: float) -> list[Point]:
    """With a margin of about so many pixels on each side."""
    onto = Projection.onto(corners)
    across, down = (min(margin / side, _WIDEST_MARGIN) for side in size_of(corners))
    return [onto(*corner) for corner in corners_of(-across, -down, 1 + across, 1 + down)]


def straightened(original: View, corners: Sequence[Point], zoom: float = 1) -> View:
    """`zoom` is the most pixels wanted for each of the original's. Only halving shrinks: it loses no line."""
    width, height = size_of(corners)
    view, scale = original, max(1.0, zoom)
    while scale >= 2 * zoom or width * height * scale**2 > _MOST_PIXELS:
        if min(width, height) * scale <= 2 * _SHORTEST_SIDE:
            break
        view, scale = view.halved if scale <= 1 else view, scale / 2
    across, down = round(width * scale), round(height * scale)
    return view.resampled(across, down, Projection.onto(corners) @ Projection.scaling(1 / across, 1 / down))
