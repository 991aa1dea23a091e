"""The few colours that a picture is made of, and the picture redrawn by the role that each is given.

The colours are found by k-means on a sample of pixels, after the light has been evened out.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from math import ceil, dist
from statistics import median
from typing import Literal, cast, get_args

from ... import lanes
from ...maze import MazeError
from ..corrections import is_wall_at
from ..raster.blobs import blobs_of
from ..raster.planes import Plane
from ..raster.projection import Point, Projection, size_of
from ..raster.views import View
from ..reading import PictureReading
from .palette import Colour, mean

ColourRole = Literal["wall", "floor", "start", "goal"]
ColourLegend = dict[str, ColourRole]
"""Its keys are written #rrggbb. A pixel takes the role of the nearest."""

_SAMPLES = 3000
_STEPS = 0.7548776662, 0.5698402910  # Multiples of these fill a square evenly, in step with no grid.
_EDGE = 5  # A pixel that is this much lighter than one neighbour, and darker than the other, is a blend.
_MOST_COLOURS = 8
_DISTINCT = 24  # Colours that are nearer than this are one colour with grain.
_RAREST = 3  # Samples.
_ROUNDS = 3
_COLOURFUL = 1.5  # Hue counts so much more than lightness, which every shadow changes.
_SAME_SURFACE = 1.5  # Light makes a surface at most so many times lighter or darker.
_TILES = 12  # Along a side. The light is taken to be even within each.
_MOSTLY = 0.7  # The share of a colour that must lie on walls. Half of the floor may be near a thin one.
_SURE = 0.25  # Of the way from a floor's colour to a wall's. A pixel this near to either is wholly that.
_WHITE, _START, _GOAL = 253, 254, 255  # Shades. The two that mark ends are as good as white.
_FIVE_BITS = lanes.table(lambda value: value & 0xF8 | value >> 5)
_SIX_BITS = lanes.table(lambda value: value & 0xFC | value >> 6)


def checked_legend(legend: Mapping[str, object]) -> ColourLegend:
    for name, role in legend.items():
        if not re.fullmatch("#?[0-9a-fA-F]{6}", name) or role not in get_args(ColourRole):
            advice = "Give a colour and wall, floor, start or goal, as in #803090=wall."
            raise MazeError(f"{name}={role} does not fit a picture. {advice}")
    return {f"#{name[-6:].lower()}": cast(ColourRole, role) for name, role in legend.items()}


def with_colours_as_read(
    given: ColourLegend, colours: Mapping[str, list[Point]], reading: PictureReading
) -> ColourLegend:
    """Complete a legend: each colour that it leaves out takes the role that it mostly has in a reading."""
    maze, page = reading.maze, Projection.onto(reading.corners)
    marks: dict[int | None, ColourRole] = {**dict.fromkeys(maze.goals[:8], "goal"), maze.start: "start"}

    def role_of(places: list[Point]) -> ColourRole:
        inside = [place for place in places[:: 1 + len(places) // 200] if page.covers(place, 0.01)]
        if sum(is_wall_at(reading, place) for place in inside) > _MOSTLY * len(inside):
            return "wall"
        if "mark" in reading.summary and len(places) < _SAMPLES / 20:
            for cell, role in marks.items():
                apart = [dist(place, reading.point_of(cell or 0)) for place in places]
                if median(apart) < reading.corridor * reading.cell_size:
                    return role
        return "floor"

    named = [_as_seen(bytes.fromhex(name[1:])) for name in given]
    others = (name for name in colours if _is_new(bytes.fromhex(name[1:]), named))
    return {name: role_of(colours[name]) for name in others} | given


def evenly_lit(view: View, corners: Sequence[Point]) -> View:
    """A photograph with each tile brightened or darkened, so that the commonest surface has one colour."""
    samples = {place: sum(pixel[:3]) + 1 for place, pixel in _plain_pixels(view, corners)}
    usual, tile = median(samples.values()), ceil(max(size_of(corners)) / _TILES)
    gains = defaultdict(list)
    for (x, y), light in samples.items():
        if 1 / _SAME_SURFACE < usual / light < _SAME_SURFACE:
            gains[x // tile, y // tile].append(usual / light)
    times = cache(lambda gain: lanes.table(lambda value: min(255, round(value * gain))))
    tables = {at: times(round(median(each), 2)) for at, each in gains.items() if len(each) >= _RAREST}
    rgba = bytearray()
    for y, row in enumerate(map(view.row, range(view.height))):
        for x in range(0, view.width, tile):
            rgba += row[4 * x : 4 * (x + tile)].translate(tables.get((x // tile, y // tile)))
    rgba[3::4] = view.rgba[3::4]
    return View(view.width, view.height, bytes(rgba))


def colours_of(view: View, corners: Sequence[Point]) -> dict[str, list[Point]]:
    """Each colour between the corners and some places that have it, the commonest first."""
    places = defaultdict(list)
    for place, pixel in _plain_pixels(view, corners):
        places[_opaque(pixel.translate(_FIVE_BITS))].append(place)
    groups = _k_means(Counter({colour: len(each) for colour, each in places.items()}))
    return {
        f"#{bytes(map(round, mean(group))).hex()}": [place for each in set(group) for place in places[each]]
        for group in groups
    }


def repainted(
    view: View, legend: ColourLegend, corners: Sequence[Point]
) -> tuple[View, list[Point], list[Point]]:
    """The picture as black walls on a white floor, and the middles of its marks of the start and the goal."""
    pixels = array("I", view.rgba.translate(_SIX_BITS))  # With fewer bits, there are few colours to work out.
    shades = bytes(map(cache(_shading(legend)), pixels))
    rgba = bytearray(b"\xff" * len(view.rgba))
    rgba[0::4] = rgba[1::4] = rgba[2::4] = shades
    page = Projection.onto(corners)

    def marks(shade: int) -> list[Point]:
        """Large patches count, and specks of the same colour do not."""
        if shade not in shades:
            return []
        patches = blobs_of(Plane(view.width, view.height, shades).through(lanes.table(shade.__eq__)))
        patches = [patch for patch in patches if page.covers(patch.box.centre, 0.1)]
        patches.sort(key=lambda patch: -patch.area)
        return [patch.box.centre for patch in patches if 2 * patch.area > patches[0].area]

    return View(view.width, view.height, bytes(rgba)), marks(_START), marks(_GOAL)


def _opaque(pixel: bytes) -> Colour:
    """On a grey backdrop, against which both black and white ink show."""
    *colour, alpha = pixel
    return tuple((value * alpha + 160 * (255 - alpha)) / 255 for value in colour)


def _plain_pixels(view: View, corners: Sequence[Point]) -> Iterator[tuple[Point, bytes]]:
    """A sample that leaves out the edges of things, where two colours blend into a third."""
    onto, reach = Projection.onto(corners), 1 + max(view.width, view.height) // 1000

    def pixel(x: int, y: int) -> bytes:
        at = 4 * (min(max(y, 0), view.height - 1) * view.width + min(max(x, 0), view.width - 1))
        return view.rgba[at : at + 4]

    def is_blend(x: int, y: int, right: int, down: int) -> bool:
        before, after = sum(pixel(x - right, y - down)), sum(pixel(x + right, y + down))
        return min(before, after) + 3 * _EDGE < sum(pixel(x, y)) < max(before, after) - 3 * _EDGE

    for number in range(_SAMPLES):
        x, y = map(int, onto(*((0.5 + number * step) % 1 for step in _STEPS)))
        if number == 0 or not (is_blend(x, y, reach, 0) or is_blend(x, y, 0, reach)):
            yield (x + 0.5, y + 0.5), pixel(x, y)


def _as_seen(colour: Sequence[float]) -> Colour:
    """Lightness, redness and blueness, between which distances can be measured."""
    red, green, blue = colour
    light = 0.3 * red + 0.59 * green + 0.11 * blue
    return light, _COLOURFUL * 0.71 * (red - light), _COLOURFUL * 0.56 * (blue - light)


def _k_means(counts: Counter[Colour]) -> list[list[Colour]]:
    """Groups of like colours, the largest first. Each starts at a common colour far from the rest."""
    seen = {colour: _as_seen(colour) for colour in counts}
    centres: list[Colour] = []
    apart = dict.fromkeys(counts, 255.0)
    while apart and len(centres) < _MOST_COLOURS:
        centres.append(seen[max(apart, key=lambda colour: apart[colour] * counts[colour] ** 0.3)])
        nearer = {colour: min(apart[colour], dist(seen[colour], centres[-1])) for colour in apart}
        apart = {colour: distance for colour, distance in nearer.items() if distance > _DISTINCT}
    for _ in range(_ROUNDS):
        nearest: dict[Colour, list[Colour]] = defaultdict(list)
        for colour, count in counts.items():
            nearest[min(centres, key=partial(dist, seen[colour]))] += [colour] * count
        groups, centres = sorted(nearest.values(), key=len, reverse=True), []
        for group in groups:
            if not centres or (len(group) >= _RAREST and _is_new(mean(group), centres)):
                centres.append(_as_seen(mean(group)))
    return [group for group in groups if _as_seen(mean(group)) in centres]


def _is_new(colour: Sequence[float], seen: Iterable[Colour]) -> bool:
    return all(dist(_as_seen(colour), other) > _DISTINCT for other in seen)


def _shading(legend: ColourLegend) -> Callable[[int], int]:
    """From a pixel to a shade of grey, by where it lies between the nearest wall and the nearest floor."""
    roles = {_as_seen(bytes.fromhex(name[1:])): role for name, role in legend.items()}
    walls = [colour for colour in roles if roles[colour] == "wall"]
    floors = [colour for colour in roles if roles[colour] != "wall"]
    if not walls or "floor" not in legend.values():
        raise MazeError("Call at least one colour wall, and one floor.")

    def shade_of(pixel: int) -> int:
        seen = _as_seen(_opaque(pixel.to_bytes(4, "little")))
        to_wall, wall = min((dist(seen, each), each) for each in walls)
        to_floor, floor = min((dist(seen, each), each) for each in floors)
        if roles[floor] != "floor" and 2 * to_floor < to_wall:
            return _START if roles[floor] == "start" else _GOAL
        towards_floor = 0.5 + (to_wall**2 - to_floor**2) / (2 * dist(wall, floor) ** 2)
        return round(_WHITE * min(max((towards_floor - _SURE) / (1 - 2 * _SURE), 0), 1))

    return shade_of
