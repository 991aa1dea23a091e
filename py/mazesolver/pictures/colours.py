"""Split RGBA into a tone, in which walls and floor differ most, and the hue of whatever is neither.

Colours here have 7 bits a channel. A colour's tint is its red and its blue, each less its green.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from colorsys import rgb_to_hsv
from math import gcd, sqrt
from operator import itemgetter, sub
from typing import NamedTuple

from .. import lanes, progress
from .planes import FULL, HALVED, NEGATIVE, Plane, highest, lowest
from .strokes import quantile

NEUTRAL, RED, YELLOW, GREEN, BLUE = range(5)

Colour = tuple[float, ...]

_VIVID = 28  # Between the highest and lowest channel. JPEG fringes and yellowed paper stay below it.
_TILES = 10
_SAMPLES = 12_000
_BAND = 1 << 17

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
    while gcd(stride, width) != 1:  # Otherwise some columns would never be sampled.
        stride += 1
    sample = [rgba[channel :: 4 * stride].translate(HALVED) for channel in range(4)]
    on_black = _is_light_on_clear(sample)
    colours: list[Colour] = list(zip(*_flattened(sample, on_black), strict=True))
    paper, inks = _palette(colours, stride, width)
    tone_of = _tone_rule(paper, inks, _mean(colours))
    hue_table = _hue_table(paper, inks[0])
    tones, hues = [], []
    for red, green, blue in _bands(rgba, on_black):
        is_grey = red == green == blue
        tones.append(green if is_grey else tone_of([red, green, blue]))
        is_plain = is_grey or len(inks) > 1
        hues.append(bytes(len(red)) if is_plain else _tints(red, green, blue).translate(hue_table))
    coloured = [number for number, band in enumerate(hues) if band != bytes(len(band))]
    if tone_of is highest:
        for number, band in zip(
            coloured, _without_stained_ink([(tones[n], hues[n]) for n in coloured]), strict=True
        ):
            hues[number] = band
    tone = Plane(width, height, b"".join(tones))
    return Separation(tone, tone.with_data(b"".join(hues)) if coloured else None)


def _without_stained_ink(bands: list[tuple[bytes, bytes]]) -> list[bytes]:
    """JPEG smears a mark's colour over the wall beside it. That wall stays much darker than the mark."""
    quarter = lanes.table(lambda tone: tone >> 2)
    codes = [
        lanes.unpack(lanes.pack(hues) << 5 | lanes.pack(tone.translate(quarter)), len(tone))
        for tone, hues in bands
    ]
    coloured = b"".join(band.translate(None, bytes(range(32))) for band in codes)
    sample = coloured[:: 1 + len(coloured) // _SAMPLES]
    usual = [quantile([code & 31 for code in sample if code >> 5 == hue], 0.4) for hue in range(8)]
    table = lanes.table(lambda code: code >> 5 if code & 31 >= 0.66 * usual[code >> 5] else NEUTRAL)
    return [band.translate(table) for band in codes]


def _tone_rule(paper: Colour, inks: list[Colour], average: Colour) -> Callable[[list[bytes]], bytes]:
    """How to make one tone of three channels."""
    is_dark = max(average) < FULL / 3
    if len(inks) > 1:  # Every colour is wall.
        return lowest if sum(paper) > 1.5 * FULL else highest
    if max(_chroma(paper), _chroma(inks[0]) / 2) < 3:  # No colour is wall, nor is the pale fringe of one.
        return lowest if is_dark else highest
    contrast = [abs(a - b) for a, b in zip(paper, inks[0], strict=True)]
    # JPEG keeps green sharpest.
    return itemgetter(1 if contrast[1] > 0.8 * max(contrast) else contrast.index(max(contrast)))


def _bands(rgba: bytes, on_black: bool) -> Iterator[list[bytes]]:
    for at in range(0, len(rgba), 4 * _BAND):
        progress.report("Reading the picture", at, len(rgba))
        band = rgba[at : at + 4 * _BAND].translate(HALVED)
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
    degrees = 360 * rgb_to_hsv(*(channel - min(colour) for channel in colour))[0]
    return (
        RED if degrees < 28 or degrees > 285 else YELLOW if degrees < 75 else GREEN if degrees < 170 else BLUE
    )


def _palette(sample: list[Colour], stride: int, width: int) -> tuple[Colour, list[Colour]]:
    """The commonest colour, and the colour or colours that the maze is drawn in against it."""
    coarse = [(red // 16, green // 16, blue // 16) for red, green, blue in sample]
    commonest = Counter(coarse).most_common(1)[0][0]
    paper = _mean([colour for colour, rough in zip(sample, coarse, strict=True) if rough == commonest])
    contrast = {colour: max(map(abs, map(sub, colour, paper))) for colour in set(sample)}
    # Ink stands out from what lies on both sides of it. A shadow or a table does not.
    step, own = max(2, width // stride // 12), [contrast[colour] for colour in sample]
    sides = map(max, own[-step:] + own[:-step], own[step:] + own[:step])
    rises = list(map(sub, own, sides))
    grain = sorted(map(abs, map(sub, own, own[1:])))[len(own) // 4]
    enough = max(6, max(rises) / 8, 10 * grain)
    places = defaultdict(list)
    for place, rise in enumerate(rises):
        if rise > enough:
            colour = sample[place]
            # A colour in shadow has little chroma, but is no less coloured.
            is_vivid = _chroma(colour) >= min(_VIVID, max(_VIVID / 2, max(colour) / 2))
            places[_hue(colour) if is_vivid else NEUTRAL].append(place)
    if not places:
        return paper, [max(contrast, key=contrast.__getitem__)]
    weight = {hue: sum(rises[place] ** 2 for place in places[hue]) for hue in places}

    def likeness_to_walls(hue: int) -> float:
        """Walls are plentiful, more widespread than marks, captions or a solution, and often black."""
        tiles = {
            (_TILES * place // len(sample), _TILES * (place * stride % width) // width)
            for place in places[hue]
        }
        return sqrt(weight[hue]) * len(tiles) * (2.5 if hue == NEUTRAL else 1)

    def typical(hue: int) -> Colour:
        strong = max(rises[place] for place in places[hue]) / 2
        return _mean([sample[place] for place in places[hue] if rises[place] > strong])

    main = max(places, key=likeness_to_walls)
    others = [hue for hue in places if hue not in (main, NEUTRAL) and weight[hue] > weight[main] / 6]
    return paper, list(map(typical, [main, *others] if main != NEUTRAL and len(others) > 1 else [main]))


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
        for strength in range(11 if _chroma(colour) > _VIVID / 4 else 5)
    ]
    shift = list(map(sub, ink, paper))
    if _chroma(shift) > _VIVID / 4:  # The sample may have met only the pale edges of a thin line.
        usual += [[a + b * strength / 4 for a, b in zip(paper, shift, strict=True)] for strength in range(13)]

    def hue(tint: int) -> int:
        colour = (((tint >> 4) - 7) * _TINT_STEP, 0, ((tint & 15) - 7) * _TINT_STEP)
        distance = min(_chroma([a - b for a, b in zip(colour, other, strict=True)]) for other in usual)
        return _hue(colour) if distance >= _VIVID + max(_chroma(paper), _chroma(ink)) / 4 else NEUTRAL

    return lanes.table(hue)
