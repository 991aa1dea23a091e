"""Which colours a picture's paper and ink are, judged from a sample. A channel has 7 bits."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from colorsys import rgb_to_hsv
from math import sqrt
from operator import sub

NEUTRAL, RED, YELLOW, GREEN, BLUE = range(5)
VIVID = 28  # The chroma of a real colour. JPEG fringes and yellowed paper stay below it.

Colour = tuple[float, ...]

_HUE_ENDS = ((28, RED), (75, YELLOW), (170, GREEN), (285, BLUE), (360, RED))
_TILES = 10
_BLACK_IS_USUAL = 2.5  # How many times as much coloured ink it takes to outweigh black.


def mean(colours: Sequence[Colour]) -> Colour:
    return tuple(sum(channel) / len(colours) for channel in zip(*colours, strict=True))


def chroma(colour: Sequence[float]) -> float:
    return max(colour) - min(colour)


def hue_of(colour: Colour) -> int:
    degrees = 360 * rgb_to_hsv(*(channel - min(colour) for channel in colour))[0]
    return next(hue for end, hue in _HUE_ENDS if degrees <= end)


def paper_of(sample: list[Colour]) -> Colour:
    """The commonest colour. If that is the walls', nothing is lost: which is which is settled later."""
    coarse = [(red // 16, green // 16, blue // 16) for red, green, blue in sample]
    commonest = Counter(coarse).most_common(1)[0][0]
    return mean([colour for colour, rough in zip(sample, coarse, strict=True) if rough == commonest])


def ink_of(sample: list[Colour], paper: Colour, stride: int, width: int) -> Colour:
    """The colour that the maze is drawn in. The sample holds every `stride`th pixel."""
    contrast = {colour: max(map(abs, map(sub, colour, paper))) for colour in set(sample)}
    rises = _rises([contrast[colour] for colour in sample], width // stride)
    if not rises:
        return max(contrast, key=contrast.__getitem__)
    places = defaultdict(list)
    for place in rises:
        colour = sample[place]
        # A colour in shadow has little chroma, but is no less coloured.
        is_vivid = chroma(colour) >= min(VIVID, max(VIVID / 2, max(colour) / 2))
        places[hue_of(colour) if is_vivid else NEUTRAL].append(place)
    weight = {hue: sum(rises[place] ** 2 for place in places[hue]) for hue in places}

    def likeness_to_walls(hue: int) -> float:
        """Walls are plentiful, more widespread than marks, captions or a solution, and often black."""
        tiles = {(_TILES * at // len(sample), _TILES * (at * stride % width) // width) for at in places[hue]}
        return sqrt(weight[hue]) * len(tiles) * (_BLACK_IS_USUAL if hue == NEUTRAL else 1)

    inked = places[max(places, key=likeness_to_walls)]
    strong = max(rises[place] for place in inked) / 2
    return mean([sample[place] for place in inked if rises[place] > strong])


def _rises(contrast: list[float], per_row: int) -> dict[int, float]:
    """The places that stand out from both sides, and by how much. Ink does; a shadow or a table does not."""

    def sides(step: int) -> Iterator[float]:
        return map(max, contrast[-step:] + contrast[:-step], contrast[step:] + contrast[:step])

    grain = sorted(map(abs, map(sub, contrast, contrast[1:])))[len(contrast) // 4]
    near = max(2, per_row // 12)
    far = near if grain else max(3, per_row // 5)  # A drawing has no shadows, and may have very thick walls.
    rises = list(map(sub, contrast, map(min, sides(near), sides(far))))
    enough = max(6, max(rises) / 8, 10 * grain)
    return {place: rise for place, rise in enumerate(rises) if rise > enough}
