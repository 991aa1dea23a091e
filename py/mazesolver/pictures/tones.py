"""From tone to darkness: which of light and dark is wall, how dark the ink is, and evening out the light.

Darkness is 0 on the floor and INK in the middle of a usual wall, whatever their colours.
"""

from math import exp, log
from operator import sub

from .. import lanes
from .blobs import RUN
from .planes import FULL, HALVED, NEGATIVE, Plane, at_least, lowest, total
from .strokes import Strokes, quantile, scanlines, scattered

INK = 100

_LEAST_CONTRAST = 8
_LOG_SCALE = FULL / log(FULL + 1)
_LOG_LIGHT = lanes.table(lambda dark: round(_LOG_SCALE * log(max(1, FULL + 1 - dark))))


def cut_for(threshold: int, usual: float) -> float:
    """The darkness at which wall begins: `usual` when the slider is in the middle."""
    return usual * (100 - threshold) / 50 if threshold > 50 else usual + (INK - usual) * (50 - threshold) / 50


def without(plane: Plane, hues: Plane | None) -> Plane:
    """Marks and drawn solutions lie on the floor."""
    if hues is None:
        return plane
    keep = hues.data.translate(lanes.table(lambda hue: 0 if hue else 255))
    return plane.with_data(lanes.unpack(lanes.pack(plane.data) & lanes.pack(keep), len(keep)))


def extremes(plane: Plane) -> tuple[int, int]:
    present = [value for value in range(FULL + 1) if value in plane.data]
    return present[0], present[-1]


def is_blank(tone: Plane) -> bool:
    low, high = extremes(tone)
    return high - low < _LEAST_CONTRAST


def light_share(tone: Plane) -> float:
    """How much of the busy part of the picture is light. Each stretch is judged against its own range."""
    length = max(48, max(tone.width, tone.height) // 4)
    stretches = [line[at : at + length] for line in scanlines(tone, 40) for at in range(0, len(line), length)]
    tables = [b""] * (FULL + 2)
    light = weights = 0.0
    for stretch in stretches:
        low, high = min(stretch), max(stretch)
        middle = (low + high + 1) // 2
        tables[middle] = tables[middle] or at_least(middle)
        flags = stretch.translate(tables[middle])
        weight = (high - low) ** 2 * min(flags.count(b"\0\1") + flags.count(b"\1\0"), 6) * len(flags)
        light, weights = light + weight * flags.count(1) / len(flags), weights + weight
    return light / weights if weights else 1.0


def polarities(tone: Plane, hues: Plane | None) -> list[bool]:
    """Whether the walls are the light part: the likelier answer, then the other if it is worth a try.

    Walls are seldom wider than corridors. Where the two are alike, dark walls are the custom.
    """
    share = light_share(tone)
    if share > 0.62:
        return [False]
    if share < 0.16:
        return [True]
    light = tone.through(at_least(sum(extremes(tone)) / 2))
    as_dark = _outer_wall(without(light.through(lanes.IS_ZERO), hues))
    strokes, box = Strokes.of(light), light.bounds() or light.box
    # A dark rim as thick as the dark strokes is one of them, and no margin round light walls.
    rim = (light.width - box.width + light.height - box.height) / 4
    is_rim_a_wall = abs(rim - strokes.corridor) < 0.3 * strokes.corridor
    as_light = 0 if is_rim_a_wall else _outer_wall(without(light, hues))
    if as_dark or as_light:
        return [True, False] if as_light > as_dark else [False, True]
    is_light = share < 0.33 or (share < 0.48 and strokes.wall < 0.75 * strokes.corridor)
    return [True, False] if is_light else [False, True]


def _outer_wall(ink: Plane) -> float:
    """How much of the ink's bounding box is drawn, if that is a wall with a door or two; else 0."""
    box = ink.bounds()
    if box is None:
        return 0
    ring = ink.ring(box, 1 + box.extent // 300)
    share = ring.count(1) / len(ring)
    return share if share > 0.85 and 1 <= (ring + ring[:1]).count(b"\1\0") <= 2 else 0


def walls_high(tone: Plane, invert: bool) -> Plane:
    return tone if invert else tone.through(NEGATIVE)


def darkness(plane: Plane) -> Plane:
    """Stretch a plane in which walls are high, going by the peaks and troughs that scanlines cross."""
    lines = list(scanlines(plane, 24))
    low, high = min(map(min, lines)), max(map(max, lines))
    if high - low < _LEAST_CONTRAST:
        low, high = extremes(plane)
    peaks = _crossings(lines, at_least(low + 0.25 * (high - low)))
    ink = quantile([max(run) for run in peaks], 0.65) or high
    troughs = _crossings(lines, at_least((low + ink) / 2).translate(lanes.IS_ZERO))
    floor = quantile([sorted(run)[len(run) // 3] for run in troughs], 0.4)
    scale = INK / max(ink - floor, _LEAST_CONTRAST)
    return plane.through(lanes.table(lambda value: min(FULL, max(0, round((value - floor) * scale)))))


def _crossings(lines: list[bytes], table: bytes) -> list[bytes]:
    return [line[run.start() : run.end()] for line in lines for run in RUN.finditer(line.translate(table))]


def _central_sample(plane: Plane) -> bytes:
    """Pixels away from the edge, where a photograph may have a plain border."""
    top, left = plane.height // 7, plane.width // 7
    rows = (plane.row(top + y)[left : plane.width - left] for y in scattered(plane.height - 2 * top, 32))
    return b"".join(rows)


def is_flat(plane: Plane) -> bool:
    """Whether the floor has one tone all over, as in a drawing and never in a photograph."""
    sample = _central_sample(plane)
    low, high = min(sample), max(sample)
    floor, middle, slack = quantile(sample, 0.15), (low + high) // 2, max(1, (high - low) // 32)
    alike = sum(map(sample.count, range(max(0, floor - slack), floor + slack + 1)))
    return alike > 0.6 * sum(map(sample.count, range(middle + 1)))


def smoothed(plane: Plane) -> Plane:
    """Blur by a pixel, but only if a camera's grain would otherwise pass for faint ink."""
    sample = _central_sample(plane)
    grain = quantile(list(map(abs, map(sub, sample[:-2:3], sample[2::3]))), 0.5)
    if 25 * grain <= quantile(sample, 0.99) - quantile(sample, 0.4) or is_flat(plane):
        return plane
    data = plane.data
    for step in (1, -1, plane.width, -plane.width):
        moved = data[step:] + data[-step:] if step > 0 else data[:-step] + data[:step]
        data = total([data, moved], len(data)).translate(HALVED)
    return plane.with_data(data)


def evenly_lit(plane: Plane) -> Plane:
    """Divide out the light, given a plane in which walls are high.

    The bare floor is what remains when everything narrow is wiped away, so even a hard shadow is followed.
    """
    if is_flat(plane):
        return plane
    sample = _central_sample(plane)
    usual = quantile(sample, 0.3)
    floor = plane.opened(max(8, max(plane.width, plane.height) // 20))
    # No shadow is as dark as ink, so a wide patch that is must be a wall.
    deepest = usual + max((quantile(sample, 0.99) - usual) * 4 // 5, (FULL - usual) * 2 // 3)
    shade = lowest([floor.data, bytes([deepest]) * len(floor.data)])
    ratio = total(
        [plane.data.translate(_LOG_LIGHT), shade.translate(_LOG_LIGHT).translate(NEGATIVE)], len(shade)
    )
    lost = lanes.table(lambda value: round(FULL * (1 - exp(min(0, value - FULL) / _LOG_SCALE))))
    return plane.with_data(ratio.translate(lost))
