"""The order in which a picture is tried: as our own, as a grid, as a grid once straightened, as pixels."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist

from ..maze import MazeError
from .freeform.plausibility import UNLIKE_A_MAZE, is_noise
from .freeform.reader import read_pixels
from .grid.reader import OuterWall, read_grid
from .grid.released import read_released
from .ink import tones
from .ink.colours import Separation, separate
from .ink.polarity import Polarity, polarity_of
from .outline.finding import Outline, outlines
from .outline.straightening import straightened, widened
from .raster.planes import HALVED, Plane
from .raster.projection import Point, corners_of, size_of
from .raster.strokes import scattered
from .raster.views import View
from .reading import PictureReading, WallsInDoubt

_LARGE_PHOTOGRAPH = 1_000_000  # Pixels. It is never square enough to be a grid as it is, and slow to try.
_FOR_AN_OUTLINE = 1_000_000  # Pixels. Half will do between corners, where the maze fills the view.
_SLIP = 0.08  # Of the maze's side: how far from its corner a hand may leave a handle.
_MARGIN, _BULGE = 0.02, 0.05  # Of the same: what is kept beyond the corners of a grid, and of a bent page.
_BY_CHANCE = 100  # Cells. A sheet on a table can look like a grid of so few.
_GRAIN, _MANY = 5, 200  # So many corridors of so few pixels are a carpet, in which a grid is slow to fail.
_THE_SAME = 3  # Pixels. Outlines that differ by less are not worth a second reading.
_CORRIDOR, _WALL = 12, 2  # Pixels that they keep when the picture is straightened.
_EITHER_SHADE = WallsInDoubt("Either shade could be the floor.")


@dataclass(frozen=True)
class UserHints:
    """What is known of a picture before it is read. Points are its own pixels."""

    invert: bool | None
    level: int
    corners: tuple[Point, ...] | None
    find_grid: bool
    is_photograph: bool

    @property
    def side(self) -> float:
        return max(size_of(self.corners)) if self.corners else 0


@dataclass
class _Look:
    """One view of the picture. Each step is taken when it is first needed."""

    view: View
    hints: UserHints

    @cached_property
    def colours(self) -> Separation:
        colours = separate(self.view)
        if tones.is_blank(colours.tone):
            raise MazeError("This picture is blank. Choose one that shows a maze.")
        return colours

    @cached_property
    def polarity(self) -> Polarity:
        if self.hints.invert is not None:
            return Polarity([self.hints.invert])
        return polarity_of(self.colours.tone, self.colours.hues)

    @property
    def is_large_photograph(self) -> bool:
        return self.hints.is_photograph and self.view.width * self.view.height > _LARGE_PHOTOGRAPH

    def as_grid(self, outer: OuterWall | None = None) -> PictureReading | None:
        reading = read_grid(self.colours, self.polarity.choices, self.hints.level, outer)
        return reading and reading.seen_through(self.view.to_original)

    def as_pixels(self) -> PictureReading:
        invert, corners = self.polarity.choices[0], self.hints.corners
        plane = tones.walls_high(self.colours.tone, invert)
        # Millions of specks would take minutes.
        if not corners and is_noise(tones.darkness(plane).thresholded(tones.INK / 2)):
            raise MazeError("This picture looks like noise. If it shows a maze, mark its four corners.")
        bounds = self.view.box_of(corners) if corners else None
        reading = read_pixels(plane, self.colours.hues, self.hints.level, bounds)
        notes = reading.notes + (_EITHER_SHADE,) * self.polarity.is_guess
        return replace(reading, invert=invert, notes=notes).seen_through(self.view.to_original)

    def outlines(self) -> Iterator[Outline]:
        """In the original's pixels."""
        out = self.view.to_original
        scale = dist(out(0, 0), out(1, 0))
        for invert in self.polarity.choices:
            for corners, corridor, wall in outlines(tones.walls_high(self.colours.tone, invert)):
                yield Outline([out(*corner) for corner in corners], scale * corridor, scale * wall)


def recognise(original: View, hints: UserHints) -> PictureReading:
    if hints.corners:
        return _between_corners(original, hints.corners, hints)
    whole = _Look(original, hints)
    return (_any_grid(whole) if hints.find_grid else None) or whole.as_pixels()


def _any_grid(whole: _Look) -> PictureReading | None:
    view, hints = whole.view, whole.hints
    if not hints.invert and (saved := read_released(view, lambda: whole.colours, hints.level)):
        return saved
    if whole.is_large_photograph:
        return _best(_straightened_grids(whole, []))
    direct = whole.as_grid()
    is_likely = direct and (direct.maze.has_ends or direct.maze.size > _BY_CHANCE)
    if direct and is_likely and not direct.doubts and not direct.unsure:
        return direct
    straight = _best(_straightened_grids(whole, [corners_of(0, 0, view.width, view.height)]))
    grids = filter(None, (direct, straight))
    return min(grids, key=lambda it: (len(it.doubts), not it.maze.has_ends, len(it.unsure)), default=None)


def _between_corners(original: View, corners: Sequence[Point], hints: UserHints) -> PictureReading:
    """The corners snap to an outer wall near them. There may be none to find, or print may touch it."""
    part = original.around(widened(corners, _SLIP * hints.side))

    def with_margin(share: float) -> _Look:
        return _Look(straightened(part, widened(corners, share * hints.side)), hints)

    grid = None
    if hints.find_grid and not (grid := _best(_straightened_grids(_Look(part, hints), []))):
        cropped = with_margin(_MARGIN)
        grid = None if cropped.is_large_photograph else cropped.as_grid()
        if (not grid or grid.doubts) and is_a_drawing(cropped.view):  # Blocks may end at the very corners.
            grid = _best(filter(None, (with_margin(0).as_grid(), grid)))
    return grid or replace(with_margin(_BULGE).as_pixels(), outline=tuple(corners))


def _best(readings: Iterable[PictureReading]) -> PictureReading | None:
    """The first that is in no doubt as a whole, or else the least doubtful."""
    doubtful = []
    for reading in readings:
        if not reading.doubts:
            return reading
        doubtful.append(reading)
    return min(doubtful, key=lambda reading: len(reading.doubts), default=None)


def _straightened_grids(whole: _Look, tried: list[Sequence[Point]]) -> Iterator[PictureReading]:
    """The grid within each outline that has not been `tried`. The user's corners snap to one near them."""
    original, hints = whole.view, whole.hints
    small = original.within(_FOR_AN_OUTLINE / 2 if hints.corners else _FOR_AN_OUTLINE)
    for outline in (whole if small is original else _Look(small, hints)).outlines():
        if hints.corners and _apart(outline.corners, hints.corners) > _SLIP * hints.side:
            continue
        if not hints.corners and outline.corridor < min(_GRAIN, max(size_of(outline.corners)) / _MANY):
            continue
        if all(_apart(outline.corners, corners) > _THE_SAME for corners in tried):
            tried.append(outline.corners)
            reading = _within(outline, original, hints)
            if reading and (hints.corners or UNLIKE_A_MAZE not in reading.notes):  # It may be a crossword.
                yield reading


def _apart(corners: Sequence[Point], others: Sequence[Point]) -> float:
    return max(map(dist, corners, others))


def _within(outline: Outline, original: View, hints: UserHints) -> PictureReading | None:
    zoom = min(2, max(_CORRIDOR / outline.corridor, min(1, _WALL / outline.wall)))
    look = _Look(straightened(original, widened(outline.corners, outline.corridor), zoom), hints)
    box = look.view.box_of(outline.corners)
    return look.as_grid(OuterWall(box, outline.wall * box.width / size_of(outline.corners)[0]))


def is_a_drawing(view: View) -> bool:
    rows = [view.row(y)[1::4] for y in sorted(scattered(view.height, 64))]
    green = Plane(view.width, len(rows), b"".join(rows)).through(HALVED)
    return any(tones.is_flat(tones.walls_high(green, invert)) for invert in (False, True))
