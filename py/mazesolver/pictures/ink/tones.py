"""From tone to darkness: how dark the ink is, and evening out the light.

Darkness is 0 on the floor and INK in the middle of a usual wall, whatever their colours.
"""

from math import ceil, exp, log
from operator import sub

from ... import lanes
from ..raster.blobs import spans_in
from ..raster.planes import FULL, HALVED, NEGATIVE, Plane, at_least, lowest, total
from ..raster.strokes import quantile, scanlines, scattered

INK = 100
BLACK_ON_WHITE = lanes.table(lambda value: value * INK // FULL)
"""To darkness, for a picture whose colours are known."""

_LEAST_CONTRAST = 8
_FLAT = 0.6  # The share of the floor that has one tone in a drawing.
_ABOVE_GRAIN = 4
_GRAINY = 25  # Ink must be so many times as strong as the grain, or the grain is smoothed.
_SHADOW_WIDTH = 20  # What is narrower than about twice this part of the picture is ink, and no shadow.
_FINEST = 1 / 8  # Of a tone. It stands for nothing, which has no logarithm.
_LOG_SCALE = FULL / log((FULL + 1) / _FINEST)


def cut_for(threshold: int, usual: float) -> float:
    """The darkness at which wall begins: `usual` when the slider is in the middle."""
    room = usual if threshold > 50 else INK - usual
    return usual + room * (50 - threshold) / 50


def without(plane: Plane, hues: Plane | None) -> Plane:
    """Marks and drawn solutions lie on the floor."""
    if hues is None:
        return plane
    keep = hues.data.translate(lanes.table(lambda hue: 0 if hue else 255))
    return plane.with_data(lanes.both(plane.data, keep))


def extremes(plane: Plane) -> tuple[int, int]:
    values, is_present = range(FULL + 1), plane.data.__contains__
    return next(filter(is_present, values)), next(filter(is_present, reversed(values)))


def is_blank(tone: Plane) -> bool:
    low, high = extremes(tone)
    return high - low < _LEAST_CONTRAST


def walls_high(tone: Plane, invert: bool) -> Plane:
    return tone if invert else tone.through(NEGATIVE)


def darkness(plane: Plane) -> Plane:
    """Stretch a plane in which walls are high, going by the peaks and troughs that scanlines cross."""
    lines = list(scanlines(plane, 24))
    low, high = min(map(min, lines)), max(map(max, lines))
    if high - low < _LEAST_CONTRAST:
        low, high = extremes(plane)
    # A bold outer wall must not hide thin lines, but the grain of the floor is no ink.
    sample = b"".join(lines)[::5]
    above_grain = _ABOVE_GRAIN * (quantile(sample, 0.4) - quantile(sample, 0.05) + 1)
    peaks = _crossings(lines, at_least(low + min(0.25 * (high - low), max(above_grain, 0.1 * (high - low)))))
    ink = quantile([max(run) for run in peaks], 0.65) or high
    troughs = _crossings(lines, at_least((low + ink) / 2).translate(lanes.IS_ZERO))
    floor = quantile([sorted(run)[len(run) // 3] for run in troughs], 0.4)
    scale = INK / max(ink - floor, _LEAST_CONTRAST)
    return plane.through(lanes.table(lambda value: min(FULL, max(0, round((value - floor) * scale)))))


def _crossings(lines: list[bytes], table: bytes) -> list[bytes]:
    return [line[start:stop] for line in lines for start, stop in spans_in(line.translate(table))]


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
    return alike > _FLAT * sum(map(sample.count, range(middle + 1)))


def smoothed(plane: Plane) -> Plane:
    """Blur by a pixel, but only if a camera's grain would otherwise pass for faint ink."""
    sample = _central_sample(plane)
    grain = quantile(list(map(abs, map(sub, sample[:-2:3], sample[2::3]))), 0.5)
    if _GRAINY * grain <= quantile(sample, 0.99) - quantile(sample, 0.4) or is_flat(plane):
        return plane
    return blurred(plane)


def blurred(plane: Plane) -> Plane:
    data = plane.data
    for step in (1, -1, plane.width, -plane.width):
        moved = data[step:] + data[-step:] if step > 0 else data[:-step] + data[:step]
        data = total([data, moved], len(data)).translate(HALVED)
    return plane.with_data(data)


def evenly_lit(plane: Plane, wall: float = 0) -> Plane:
    """Divide out the light, given a plane in which walls are high.

    The bare floor is what remains when everything narrow is wiped away, so even a hard shadow is followed.
    The tip of a shadow is narrow too, so where a `wall`'s thickness is known, nothing much wider is wiped.
    """
    sample = _central_sample(plane)
    usual = quantile(sample, 0.3)
    # A camera sharpens lines by a bright halo, which would pass for the floor.
    floor = blurred(plane).opened(max(8, ceil(2 * wall) or plane.box.extent // _SHADOW_WIDTH))
    # No shadow is as dark as ink, so a wide patch that is must be a wall.
    deepest = usual + max((quantile(sample, 0.99) - usual) * 4 // 5, (FULL - usual) * 2 // 3)
    shade = lowest([floor.data, bytes([deepest]) * len(floor.data)])
    # The result is (pixel - shade) / (FULL + 1 - shade). Lanes cannot divide, so they subtract logarithms.
    darker = total([plane.data, shade.translate(NEGATIVE)], len(shade))
    log_darker = darker.translate(lanes.table(lambda value: _log(min(value - FULL, FULL))))
    less_log_light = shade.translate(lanes.table(lambda value: FULL - _log(FULL + 1 - value)))
    share = lanes.table(lambda value: round(FULL * exp(min(0, value - FULL) / _LOG_SCALE)))
    return plane.with_data(total([log_darker, less_log_light], len(shade)).translate(share))


def _log(tones: int) -> int:
    return round(_LOG_SCALE * log(max(1, tones / _FINEST)))
