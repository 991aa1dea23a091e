"""The four corners of a maze's outer wall, among a page's captions, print and surroundings.

The busiest pieces of ink are taken for the maze. A line is fitted to each of its four sides, ignoring doors,
arrows and words, and the corners are where those lines cross.
"""

from collections.abc import Iterator
from itertools import combinations
from math import ceil, dist, inf
from statistics import linear_regression
from typing import NamedTuple

from ..ink import tones
from ..raster.blobs import Blob, PixelRun, blobs_of, drawn
from ..raster.masks import Bitmap
from ..raster.planes import Box, Plane, around
from ..raster.projection import Point, sides_of, turn
from ..raster.strokes import Strokes
from .straightening import in_order, is_a_page

_INK = 0.3 * tones.INK  # Low, since a wall that breaks up matters more here than a smudge.
_SMALLEST = 0.1  # Of the picture's side: a smaller drawing has too few pixels to read.
_DRAWINGS = 3  # How many to try. A newspaper may print a crossword beside its maze.
_TABLE = 10  # How many times as busy a piece must be to come first, if it may be the table.
_BROAD, _LONG = 0.3, 0.45  # Of the main piece.
_REACH = 0.7  # Corridors. Walls that a door parts meet when both grow by this much.
_STICKING_OUT = 1.2  # Corridors: half the width of an arrow or a word that touches the outer wall.
_HULL_CORNERS = 48  # Only a curve has more.
_PROBES = 48  # Along each side.
_STRAIGHT = 0.5  # The share of probes that must meet one line. The rest may meet doors and arrows.
_WOBBLE = 0.15  # Corridors that an outer wall may stray from that line.


class Outline(NamedTuple):
    corners: list[Point]
    corridor: float
    wall: float


def outlines(plane: Plane) -> Iterator[Outline]:
    """Each large drawing that has four straight sides, the busiest first. Walls are high in `plane`."""
    smooth = tones.smoothed(plane)
    yield from _outlines_in(tones.darkness(tones.evenly_lit(smooth)).thresholded(_INK))
    # Very thick walls pass for shadows.
    yield from _outlines_in(tones.darkness(smooth).thresholded(tones.INK / 2))


def _outlines_in(ink: Plane) -> Iterator[Outline]:
    large = [piece for piece in blobs_of(ink) if piece.box.extent > _BROAD * _SMALLEST * ink.box.extent]
    seeds = [piece for piece in large if min(piece.box.width, piece.box.height) > _SMALLEST * ink.box.extent]

    def busiest_first(piece: Blob) -> float:
        """What reaches the edge of the picture is the table, unless the picture is cropped that closely."""
        return -len(piece.runs) / (_TABLE if piece.box.touches_edge_of(ink.box) else 1)

    seeds.sort(key=busiest_first)
    for _ in range(_DRAWINGS):
        if not seeds:
            return
        seed = seeds[0]
        parts = [piece for piece in large if _is_part(piece.box, seed.box)]
        joined = _joined(seed, sorted(parts, key=busiest_first), ink)
        # Two doors cut the walls in two. Any third piece is an island, more of the outer wall, or the table.
        attempts = [joined[:count] for count in dict.fromkeys([min(2, len(joined)), len(joined), 1])]
        if outline := next(filter(None, (_outline_of(pieces, ink) for pieces in attempts)), None):
            yield outline
        seeds = [piece for piece in seeds if piece not in joined]


def _is_part(piece: Box, main: Box) -> bool:
    """A part is broad, or is a long stretch of outer wall. A word is neither."""
    thinnest, main_thinnest = (min(box.width, box.height) for box in (piece, main))
    return thinnest > _BROAD * main_thinnest or piece.extent > _LONG * main.extent


def _joined(seed: Blob, pieces: list[Blob], ink: Plane) -> list[Blob]:
    """The pieces of one drawing."""
    corridor = Strokes(drawn([seed], ink)).corridor
    groups = blobs_of(Bitmap.of(drawn(pieces, ink)).grown(ceil(_REACH * corridor)))
    y, x, _ = seed.runs[0]
    group = drawn((group for group in groups if group.holds(x, y)), ink)
    return [piece for piece in pieces if piece.count_in(group)]


def _outline_of(pieces: list[Blob], picture: Plane) -> Outline | None:
    own = drawn(pieces, picture)
    strokes, box = Strokes(own), around(piece.box for piece in pieces)
    reach = ceil(min(_STICKING_OUT * strokes.corridor, min(box.width, box.height) / 8))
    by_rows, by_columns = (drawn([Blob(_spans(ink))], ink) for ink in (own, own.transposed()))
    filled = Bitmap.of(by_rows) | Bitmap.of(by_columns.transposed())
    body = filled.shrunk(reach).grown(reach)  # Without what sticks out.
    rough = _quadrilateral_round(_hull(body.plane()))
    if not strokes.corridor or len(rough) < 4 or not is_a_page(rough):
        return None
    own = (Bitmap.of(own) & body.grown(1 + reach // 2)).plane()
    slack = 1 + _WOBBLE * strokes.corridor
    lines = [line for side in sides_of(in_order(rough)) if (line := _outer_edge(own, *side, slack))]
    if len(lines) < 4:
        return None
    corners = [_crossing(lines[at - 1], lines[at]) for at in range(4)]
    is_near = all(min(dist(corner, other) for other in rough) < own.box.extent / 4 for corner in corners)
    return Outline(corners, strokes.corridor, strokes.wall) if is_near and is_a_page(corners) else None


def _spans(ink: Plane) -> list[PixelRun]:
    """From the first ink of each row to its last."""
    rows = enumerate(map(ink.row, range(ink.height)))
    return [(y, row.find(1), row.rfind(1) + 1) for y, row in rows if 1 in row]


def _hull(ink: Plane) -> list[Point]:
    """The convex hull, clockwise: down the last pixel of each row, and up the first."""
    spans = _spans(ink)
    hull: list[Point] = []
    for side in ([(x, y + 0.5) for y, _, x in spans], [(x, y + 0.5) for y, x, _ in spans[::-1]]):
        first = len(hull)
        for point in side:
            while len(hull) > first + 1 and turn(hull[-2], hull[-1], point) <= 0:
                hull.pop()
            hull.append(point)
    return hull


def _quadrilateral_round(hull: list[Point]) -> list[Point]:
    """Drop the side whose neighbours add least area by running on to meet, until four are left."""

    def without(side: int) -> tuple[float, Point]:
        a, b, c, d = hull[side - 2], hull[side - 1], hull[side], hull[(side + 1) % len(hull)]
        corner = _crossing((a, b), (c, d))
        return (turn(b, corner, c) if turn(a, b, d) > turn(a, b, c) else inf), corner

    hull = hull[:: 1 + len(hull) // _HULL_CORNERS]
    while len(hull) > 4:
        side = min(range(len(hull)), key=without)
        hull[side] = without(side)[1]
        del hull[side - 1]
    return hull


def _outer_edge(ink: Plane, start: Point, stop: Point, slack: float) -> tuple[Point, Point] | None:
    """The line on which most probes first meet ink, as they come in across a rough side."""
    length = dist(start, stop)
    along_x, along_y = (stop[0] - start[0]) / length, (stop[1] - start[1]) / length

    def point(along: float, inwards: float) -> Point:
        return start[0] + along * along_x - inwards * along_y, start[1] + along * along_y + inwards * along_x

    hits, reach = [], ceil(length / 6)
    for along in ((probe + 0.5) * length / _PROBES for probe in range(_PROBES)):
        left, top = point(along, 0)
        for depth in range(-reach, reach):
            x, y = left - depth * along_y, top + depth * along_x
            if 0 <= x < ink.width and 0 <= y < ink.height and ink.data[int(y) * ink.width + int(x)]:
                hits.append((along, depth - 0.5))
                break

    def near(a: Point, b: Point) -> list[Point]:
        slope = (b[1] - a[1]) / (b[0] - a[0])
        return [(x, y) for x, y in hits if abs(a[1] + slope * (x - a[0]) - y) <= slack]

    best = max((near(*pair) for pair in combinations(hits[::3], 2)), key=len, default=[])
    if len(best) < _STRAIGHT * _PROBES:
        return None
    slope, depth_at_start = linear_regression([hit[0] for hit in best], [hit[1] for hit in best])
    return point(0, depth_at_start), point(length, depth_at_start + slope * length)


def _crossing(first: tuple[Point, Point], second: tuple[Point, Point]) -> Point:
    a, b = first
    from_a, from_b = turn(*second, a), turn(*second, b)
    share = from_a / ((from_a - from_b) or 1)
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])
