"""Split RGBA into a tone, in which walls and floor differ most, and the hue of whatever is neither.

Colours here have 7 bits a channel. A colour's tint is its red and its blue, each less its green.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import takewhile
from math import gcd
from operator import itemgetter, sub
from typing import NamedTuple

from ... import lanes, progress
from ..raster.planes import FULL, HALVED, NEGATIVE, Plane, highest, lowest
from ..raster.strokes import quantile
from ..raster.views import View
from .palette import NEUTRAL, VIVID, Colour, chroma, hue_of, ink_of, mean, paper_of

_SAMPLES = 12_000
_BAND = 1 << 17
_GREY = 3  # Chroma.
_STAIN = 0.66  # Of a mark's usual tone: what is darker is a wall that the mark has stained.
_GREEN_WILL_DO = 0.8  # Of the best channel's contrast.

# A tint has to fit a byte: each difference becomes one of 15 steps, with no tint in the middle of step 7.
_TINT_STEP = 16 * FULL / 112
_PLUS = lanes.table(lambda value: round(min(value, FULL) * 112 / FULL) + 8)
_MINUS = lanes.table(lambda value: 112 - round(min(value, FULL) * 112 / FULL))


class Separation(NamedTuple):
    tone: Plane
    """Higher is lighter."""
    hues: Plane | None
    """The hue of each pixel that is coloured unlike both walls and floor; None if there is no such pixel."""
    unlike_paper: Callable[[], Plane] | None
    """Works out how far each pixel is from the paper in any channel; None if the picture is grey."""


def separate(view: View) -> Separation:
    width, height, rgba = view.width, view.height, view.rgba
    stride = 1 + width * height // _SAMPLES
    while gcd(stride, 6 * width) != 1:  # Otherwise the sample could fall in step with the grid.
        stride += 1
    sample = [rgba[channel :: 4 * stride].translate(HALVED) for channel in range(4)]
    on_black = _is_light_on_clear(sample)
    greys = [band[1] for band in takewhile(lambda rgb: rgb[0] == rgb[1] == rgb[2], _bands(rgba, on_black))]
    if sum(map(len, greys)) == width * height:
        return Separation(Plane(width, height, b"".join(greys)), None, None)

    colours: list[Colour] = list(zip(*_flattened(sample, on_black), strict=True))
    paper = paper_of(colours)
    ink = ink_of(colours, paper, stride, width)
    tone_of, hue_table = _tone_rule(paper, ink, mean(colours)), _hue_table(paper, ink)
    tones, hues = [], []
    for red, green, blue in _bands(rgba, on_black):
        is_grey = red == green == blue
        tones.append(green if is_grey else tone_of([red, green, blue]))
        hues.append(bytes(len(red)) if is_grey else _tints(red, green, blue).translate(hue_table))
    coloured = [number for number, band in enumerate(hues) if band != bytes(len(band))]
    if tone_of is highest:
        _clear_stains(tones, hues, coloured)
    tone = Plane(width, height, b"".join(tones))

    @cache
    def unlike_paper() -> Plane:
        tables = [bytes(round(abs(min(value, FULL) - usual)) for value in range(256)) for usual in paper]
        bands = (highest(map(bytes.translate, band, tables)) for band in _bands(rgba, on_black))
        return tone.with_data(b"".join(bands))

    return Separation(tone, tone.with_data(b"".join(hues)) if coloured else None, unlike_paper)


def _clear_stains(tones: list[bytes], hues: list[bytes], coloured: list[int]) -> None:
    """JPEG smears a mark's colour over the wall beside it. That wall stays much darker than the mark."""
    quarter = lanes.table(lambda tone: tone >> 2)
    for band in coloured:  # The hue goes in the top three bits, and the tone in the other five.
        both = lanes.pack(hues[band]) << 5 | lanes.pack(tones[band].translate(quarter))
        hues[band] = lanes.unpack(both, len(tones[band]))
    codes = b"".join(hues[band].translate(None, bytes(range(32))) for band in coloured)
    sample = codes[:: 1 + len(codes) // _SAMPLES]
    usual = [quantile([code & 31 for code in sample if code >> 5 == hue], 0.4) for hue in range(8)]
    table = lanes.table(lambda code: code >> 5 if code & 31 >= _STAIN * usual[code >> 5] else NEUTRAL)
    for band in coloured:
        hues[band] = hues[band].translate(table)


def _tone_rule(paper: Colour, ink: Colour, average: Colour) -> Callable[[list[bytes]], bytes]:
    """How to make one tone of three channels."""
    is_dark = max(average) < FULL / 3
    if max(chroma(paper), chroma(ink) / 2) < _GREY:  # No colour is wall, nor is the pale fringe of one.
        return lowest if is_dark else highest
    contrast = [abs(a - b) for a, b in zip(paper, ink, strict=True)]
    # JPEG keeps green sharpest.
    return itemgetter(1 if contrast[1] > _GREEN_WILL_DO * max(contrast) else contrast.index(max(contrast)))


def _bands(rgba: bytes, on_black: bool) -> Iterator[list[bytes]]:
    for at in range(0, len(rgba), 4 * _BAND):
        progress.report("Reading the picture", at, len(rgba))
        band = rgba[at : at + 4 * _BAND].translate(HALVED)
        yield _flattened([band[channel::4] for channel in range(4)], on_black)


def _is_light_on_clear(sample: list[bytes]) -> bool:
    """Whether the drawing would vanish against white."""
    if min(sample[3]) > FULL // 2:
        return False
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


def _tints(red: bytes, green: bytes, blue: bytes) -> bytes:
    """A byte a pixel: its step of redness in the high four bits, and of blueness in the low."""
    less_green, high = lanes.pack(green.translate(_MINUS)), lanes.pack(b"\xf0" * len(red))
    redness = lanes.pack(red.translate(_PLUS)) + less_green & high
    blueness = lanes.pack(blue.translate(_PLUS)) + less_green & high
    return lanes.unpack(redness | blueness >> 4, len(red))


def _hue_table(paper: Colour, ink: Colour) -> bytes:
    """For each tint, its hue if it is far from grey and from every strength of the paper and the ink."""
    usual = [
        [channel * strength / 4 for channel in colour]
        for colour in (paper, ink)
        for strength in range(11 if chroma(colour) > VIVID / 4 else 5)
    ]
    shift = list(map(sub, ink, paper))
    if chroma(shift) > VIVID / 4:  # The sample may have met only the pale edges of a thin line.
        usual += [[a + b * strength / 4 for a, b in zip(paper, shift, strict=True)] for strength in range(13)]

    tints = {(red - green, blue - green) for red, green, blue in usual}
    far = VIVID + max(chroma(paper), chroma(ink)) / 4

    def hue(tint: int) -> int:
        red, blue = ((tint >> 4) - 7) * _TINT_STEP, ((tint & 15) - 7) * _TINT_STEP
        for other_red, other_blue in tints:
            redder, bluer = red - other_red, blue - other_blue
            if abs(redder) < far and abs(bluer) < far and abs(redder - bluer) < far:
                return NEUTRAL
        return hue_of((red, 0, blue))

    return lanes.table(hue)
