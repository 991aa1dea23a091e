"""Split RGBA into a tone, in which walls and floor differ most, and the hue of whatever is neither.

Colours here have 7 bits a channel. A colour's tint is its red and its blue, each less its green.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from colorsys import rgb_to_hsv
from math import gcd, sqrt
from typing import NamedTuple

from .. import lanes, progress
from .planes import FULL, NEGATIVE, Plane, highest, lowest

NEUTRAL, RED, YELLOW, GREEN, BLUE = range(5)

Colour = tuple[float, ...]

_VIVID = 28  # Between the highest and lowest channel. JPEG fringes and yellowed paper stay below it.
_SAMPLES = 12_000
_BAND = 1 << 17
_HALVED = lanes.table(lambda value: value >> 1)

# A tint has to fit a byte: each difference becomes one of 15 steps, with no tint in the middle of step 7.
_TINT_STEP = 16 * FULL / 112
_PLUS = lanes.table(lambda value: round(min(value, FULL) * 112 / FULL) + 8)
_MINUS = lanes.table(lambda value: 112 - round(min(value, FULL) * 112 / FULL))


class Separation(NamedTuple):
    tone: Plane
    """Higher is lighter."""
    hues: Plane | None
    """The hue of each pixel that is coloured unlike both walls and floor; None if there is no such pixel."""


def separate(width: int, height: int, rgba: bytes) -> Separation:
    stride = 1 + width * height // _SAMPLES
    while gcd(stride, width) != 1 and stride > 1:  # Otherwise some columns would never be sampled.
        stride += 1
    sample = [rgba[channel :: 4 * stride].translate(_HALVED) for channel in range(4)]
    on_black = _is_light_on_clear(sample)
    paper, inks = _palette(list(zip(*_flattened(sample, on_black), strict=True)), stride, width)
    weights = [abs(a - b) for a, b in zip(paper, inks[0], strict=True)]
    channel = 1 if weights[1] > 0.8 * max(weights) else weights.index(max(weights))
    hue_table = _hue_table(paper, inks[0])
    tones, hues = [], []
    for channels in _bands(rgba, on_black):
        red, green, blue = channels
        if len(inks) > 1:
            tones.append((lowest if sum(paper) > 1.5 * FULL else highest)(channels))
        else:
            tones.append(channels[channel])
        is_plain = len(inks) > 1 or red == green == blue
        hues.append(bytes(len(red)) if is_plain else _tints(red, green, blue).translate(hue_table))
    coloured = any(band.count(NEUTRAL) < len(band) for band in hues)
    tone = Plane(width, height, b"".join(tones))
    return Separation(tone, tone.with_data(b"".join(hues)) if coloured else None)


def _bands(rgba: bytes, on_black: bool) -> Iterator[list[bytes]]:
    for at in range(0, len(rgba), 4 * _BAND):
        progress.report("Reading the picture", at, len(rgba))
        band = rgba[at : at + 4 * _BAND].translate(_HALVED)
        yield _flattened([band[channel::4] for channel in range(4)], on_black)


def _is_light_on_clear(sample: list[bytes]) -> bool:
    """Whether the drawing would vanish against white."""
    drawn = [min(colour) for *colour, alpha in zip(*sample, strict=True) if alpha > FULL // 2]
    dark = sum(value < 0.75 * FULL for value in drawn)
    return len(drawn) < 0.9 * len(sample[0]) and 500 * dark < len(drawn)


def _flattened(channels: list[bytes], on_black: bool) -> list[bytes]:
    """Lay the picture on a backdrop. This is exact for black or white ink, and near enough for the rest."""
    *colours, alpha = channels
    if alpha == bytes([FULL]) * len(alpha):
        return colours
    choose, limit = (lowest, alpha) if on_black else (highest, alpha.translate(NEGATIVE))
    return [choose([colour, limit]) for colour in colours]


def _mean(colours: Sequence[Colour]) -> Colour:
    return tuple(sum(channel) / len(colours) for channel in zip(*colours, strict=True))


def _chroma(colour: Sequence[float]) -> float:
    return max(colour) - min(colour)


def _hue(colour: Colour) -> int:
    if _chroma(colour) < _VIVID:
        return NEUTRAL
    degrees = 360 * rgb_to_hsv(*(channel - min(colour) for channel in colour))[0]
    return (
        RED if degrees < 28 or degrees > 285 else YELLOW if degrees < 75 else GREEN if degrees < 170 else BLUE
    )


def _palette(sample: list[Colour], stride: int, width: int) -> tuple[Colour, list[Colour]]:
    """The commonest colour, and the colour or colours that the maze is drawn in against it."""
    coarse = [(red // 16, green // 16, blue // 16) for red, green, blue in sample]
    commonest = Counter(coarse).most_common(1)[0][0]
    paper = _mean([colour for colour, rough in zip(sample, coarse, strict=True) if rough == commonest])
    contrast = {colour: max(abs(a - b) for a, b in zip(colour, paper, strict=True)) for colour in set(sample)}
    enough = max(contrast.values()) / 3
    hue_of = {colour: _hue(colour) for colour in contrast if contrast[colour] > enough}
    places = defaultdict(list)
    for place, colour in enumerate(sample):
        if colour in hue_of:
            places[hue_of[colour]].append(place)
    weight = {hue: sum(contrast[sample[place]] ** 2 for place in places[hue]) for hue in places}

    def likeness_to_walls(hue: int) -> float:
        """Walls are plentiful, surround the marks and any solution, and are more often black than not."""
        ys, xs = zip(*(divmod(place * stride, width) for place in places[hue]), strict=True)
        area = (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1)
        return sqrt(weight[hue]) * area * (2.5 if hue == NEUTRAL else 1)

    if not places:
        return paper, [paper]
    main = max(places, key=likeness_to_walls)
    others = [hue for hue in places if hue not in (main, NEUTRAL) and weight[hue] > weight[main] / 6]
    hues = [main, *others] if main != NEUTRAL and len(others) > 1 else [main]
    return paper, [_mean([sample[place] for place in places[hue]]) for hue in hues]


def _tints(red: bytes, green: bytes, blue: bytes) -> bytes:
    less_green, high = lanes.pack(green.translate(_MINUS)), lanes.pack(b"\xf0" * len(red))
    redness = lanes.pack(red.translate(_PLUS)) + less_green & high
    blueness = lanes.pack(blue.translate(_PLUS)) + less_green & high
    return lanes.unpack(redness | blueness >> 4, len(red))


def _hue_table(paper: Colour, ink: Colour) -> bytes:
    """For each tint, its hue if it is far from grey and from every strength of the paper and the ink."""
    usual = [
        [channel * strength / 4 for channel in colour]
        for colour in (paper, ink)
        for strength in range(11 if _chroma(colour) > _VIVID / 2 else 5)
    ]

    def hue(tint: int) -> int:
        colour = (((tint >> 4) - 7) * _TINT_STEP, 0, ((tint & 15) - 7) * _TINT_STEP)
        distance = min(_chroma([a - b for a, b in zip(colour, other, strict=True)]) for other in usual)
        return _hue(colour) if distance >= _VIVID else NEUTRAL

    return lanes.table(hue)
