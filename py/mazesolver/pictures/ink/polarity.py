"""Which of light and dark is wall. True stands for light walls."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from ... import lanes
from ..raster.planes import FULL, Box, Plane, at_least
from ..raster.projection import Point, corners_of
from ..raster.strokes import Strokes, quantile, scanlines
from .marks import find_marks
from .tones import extremes, without

# Walls are seldom wider than corridors, so the light share of a drawing says much.
_SURELY_DARK_WALLS, _MAYBE_LIGHT_WALLS, _LIKELY_LIGHT_WALLS, _SURELY_LIGHT_WALLS = 0.62, 0.48, 0.33, 0.16
_THINNER = 0.75  # Strokes this much narrower than the spaces between them are the walls.
_ENOUGH_CROSSINGS = 6  # A stretch with more is no surer to be the maze, and may be print.
_CLOSED = 0.85  # The share of an outer wall that its doors leave.
_MARGIN = 0.8  # Of the picture's edge.
_NEARBY = 10  # A click is compared with a square that reaches this many times less far than the picture.
_GRAIN = 400  # And is itself a square this many times smaller, since hedges and carpets are speckled.
_BARE = FULL / 16  # Surroundings with less contrast are bare paper, and say nothing.
_FINGER = 0.01  # Of the picture: by how much a click on a thin wall may miss it.
_LINES = 0.25  # A shade with less than this share of the surroundings is thin lines.


class Clicks(NamedTuple):
    walls: Sequence[Point] = ()
    floors: Sequence[Point] = ()
    ends: Sequence[Point] = ()
    """These stand on floor, or else on a letter or a disc that does."""


class Polarity(NamedTuple):
    choices: list[bool]
    """The likelier answer, then the other if it is worth a try."""
    is_guess: bool = False


def polarity_of(tone: Plane, hues: Plane | None, clicks: Clicks) -> Polarity:
    """The user's word comes first, then what the drawing shows beyond doubt, then what the ends stand on."""
    said = [
        *_are_light(tone, clicks.walls, _FINGER),
        *(not light for light in _are_light(tone, clicks.floors)),
    ]
    if 2 * sum(said) != len(said):
        return Polarity([2 * sum(said) > len(said)])
    share = _light_share(tone)
    if not _SURELY_LIGHT_WALLS <= share <= _SURELY_DARK_WALLS:
        return Polarity([share < _SURELY_LIGHT_WALLS])
    light = tone.through(at_least(sum(extremes(tone)) / 2))
    if len(under := _beside_round_marks(light, hues)) == 1:
        return Polarity([not under.pop()])
    invert = _likelier(light, hues, share)
    edge = light.ring(light.box)
    # A light edge is paper, but a dark one is as likely a table, a shadow or a hedge.
    if not invert and edge.count(1) > _MARGIN * len(edge):
        return Polarity([invert, not invert])
    plain_ends = [(x, y) for x, y in clicks.ends if not (hues and hues.rows_at([y]).columns_at([x]).data[0])]
    if len(under := set(_are_light(tone, plain_ends))) == 1:
        invert = not under.pop()
        return Polarity([invert, not invert])
    return Polarity([invert, not invert], is_guess=True)


def _are_light(tone: Plane, points: Iterable[Point], slip: float = 0) -> Iterable[bool]:
    """Each point is judged against its surroundings, since paper in shadow is darker than ink in the sun."""

    def square(x: float, y: float, reach: int) -> bytes:
        steps = range(-reach, reach + 1, 1 + reach // 32)
        return tone.rows_at([y + by for by in steps]).columns_at([x + by for by in steps]).data

    for x, y in points:
        if tone.box.holds(x, y):
            nearby = square(x, y, 2 + tone.box.extent // _NEARBY)
            low, high = quantile(nearby, 0.02), quantile(nearby, 0.98)
            is_light = at_least((low + high + 1) // 2)
            share = nearby.translate(is_light).count(1) / len(nearby)
            rarer = share < 0.5
            if high - low < _BARE:
                continue
            if (
                slip
                and min(share, 1 - share) < _LINES
                and rarer in square(x, y, ceil(slip * tone.box.extent)).translate(is_light)
            ):
                yield rarer
            else:
                yield bool(is_light[quantile(square(x, y, tone.box.extent // _GRAIN), 0.5)])


def _beside_round_marks(light: Plane, hues: Plane | None) -> set[int]:
    """The shades in the corners of their boxes. A square mark may fill its cell, and so shows no floor."""
    if hues is None:
        return set()
    boxes: list[Box] = [mark.box for mark in find_marks(hues, light.box.extent / 20).ends]
    corners = (corners_of(left, top, right - 1, bottom - 1) for left, top, right, bottom in boxes)
    pixels = [int(y * light.width + x) for four in corners for x, y in four]
    return (
        set()
        if any(hues.data[pixel] for pixel in pixels) or len(boxes) < 2
        else {light.data[pixel] for pixel in pixels}
    )


def _light_share(tone: Plane) -> float:
    """How much of the busy part of the picture is light. Each stretch is judged against its own range."""
    length = max(48, tone.box.extent // 4)
    stretches = [line[at : at + length] for line in scanlines(tone, 40) for at in range(0, len(line), length)]
    light = weights = 0.0
    for stretch in stretches:
        low, high = min(stretch), max(stretch)
        flags = stretch.translate(at_least((low + high + 1) // 2))
        crossings = min(flags.count(b"\0\1") + flags.count(b"\1\0"), _ENOUGH_CROSSINGS)
        light += (high - low) ** 2 * crossings * flags.count(1)
        weights += (high - low) ** 2 * crossings * len(flags)
    return light / weights if weights else 1.0


def _likelier(light: Plane, hues: Plane | None, share: float) -> bool:
    """The shade that has an outer wall, or else the thinner. Where they are alike, dark is the custom."""
    as_dark = _outer_wall(without(light.through(lanes.IS_ZERO), hues))
    strokes, box = Strokes.of(light), light.bounds() or light.box
    # A dark rim as thick as the dark strokes is one of them, and no margin round light walls.
    rim = (light.width - box.width + light.height - box.height) / 4
    is_rim_a_wall = abs(rim - strokes.corridor) < (1 - _THINNER) * strokes.corridor
    as_light = 0 if is_rim_a_wall else _outer_wall(without(light, hues))
    if as_dark or as_light:
        return as_light > as_dark
    return share < _LIKELY_LIGHT_WALLS or (
        share < _MAYBE_LIGHT_WALLS and strokes.wall < _THINNER * strokes.corridor
    )


def _outer_wall(ink: Plane) -> float:
    """How much of the ink's bounding box is drawn, if that is a wall with a door or two; else 0."""
    box = ink.bounds()
    if box is None:
        return 0
    ring = ink.ring(box, 1 + box.extent // 300)
    share = ring.count(1) / len(ring)
    return share if share > _CLOSED and 1 <= (ring + ring[:1]).count(b"\1\0") <= 2 else 0
