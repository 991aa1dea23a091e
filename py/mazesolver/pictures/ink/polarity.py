"""Which of light and dark is wall. True stands for light walls."""

from typing import NamedTuple

from ... import lanes
from ..raster.planes import Plane, at_least
from ..raster.projection import corners_of
from ..raster.strokes import Strokes, scanlines
from .marks import find_marks
from .tones import extremes, without

# Walls are seldom wider than corridors, so the light share of a drawing says much.
_SURELY_DARK_WALLS, _MAYBE_LIGHT_WALLS, _LIKELY_LIGHT_WALLS, _SURELY_LIGHT_WALLS = 0.62, 0.48, 0.33, 0.16
_THINNER = 0.75  # Strokes this much narrower than the spaces between them are the walls.
_ENOUGH_CROSSINGS = 6  # A stretch with more is no surer to be the maze, and may be print.
_CLOSED = 0.85  # The share of an outer wall that its doors leave.
_MARGIN = 0.8  # Of the picture's edge.


class Polarity(NamedTuple):
    choices: list[bool]
    """The likelier answer, then the other if it is worth a try."""
    is_guess: bool = False


def polarity_of(tone: Plane, hues: Plane | None) -> Polarity:
    share = _light_share(tone)
    if not _SURELY_LIGHT_WALLS <= share <= _SURELY_DARK_WALLS:
        return Polarity([share < _SURELY_LIGHT_WALLS])
    light = tone.thresholded(sum(extremes(tone)) / 2)
    if len(under := _beside_round_marks(light, hues)) == 1:
        return Polarity([not under.pop()])
    invert = _likelier(light, hues, share)
    edge = light.ring(light.box)
    # A light edge is paper, but a dark one is as likely a table, a shadow or a hedge.
    is_on_paper = not invert and edge.count(1) > _MARGIN * len(edge)
    return Polarity([invert, not invert], is_guess=not is_on_paper)


def _likelier(light: Plane, hues: Plane | None, share: float) -> bool:
    """The shade that has an outer wall, or else the thinner. Where they are alike, dark is the custom."""
    as_dark = _outer_wall(without(light.through(lanes.IS_ZERO), hues))
    strokes, box = Strokes(light), light.bounds() or light.box
    # A dark rim as thick as the dark strokes is one of them, and no margin round light walls.
    rim = (light.width - box.width + light.height - box.height) / 4
    is_rim_a_wall = abs(rim - strokes.corridor) < (1 - _THINNER) * strokes.corridor
    as_light = 0 if is_rim_a_wall else _outer_wall(without(light, hues))
    if as_light or as_dark:
        return as_light > as_dark
    is_thinner = strokes.wall < _THINNER * strokes.corridor
    return share < (_MAYBE_LIGHT_WALLS if is_thinner else _LIKELY_LIGHT_WALLS)


def _beside_round_marks(light: Plane, hues: Plane | None) -> set[int]:
    """The shades in the corners of their boxes. A square mark may fill its cell, and so shows no floor."""
    boxes = [mark.box for mark in find_marks(hues, light.box.extent / 20).ends]
    corners = (corners_of(left, top, right - 1, bottom - 1) for left, top, right, bottom in boxes)
    pixels = [int(y * light.width + x) for four in corners for x, y in four]
    if hues is None or len(boxes) < 2 or any(hues.data[pixel] for pixel in pixels):
        return set()
    return {light.data[pixel] for pixel in pixels}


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


def _outer_wall(ink: Plane) -> float:
    """How much of the ink's bounding box is drawn, if that is a wall with a door or two; else 0."""
    box = ink.bounds()
    if box is None:
        return 0
    ring = ink.ring(box, 1 + box.extent // 300)
    share, doors = ring.count(1) / len(ring), (ring + ring[:1]).count(b"\1\0")
    return share if share > _CLOSED and 1 <= doors <= 2 else 0
