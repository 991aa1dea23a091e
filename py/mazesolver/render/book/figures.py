"""A maze as it stands in a book: cut close, with its way in and its way out marked."""

from cmath import rect
from collections.abc import Iterable, Sequence
from math import pi
from typing import NamedTuple
from unicodedata import east_asian_width

from ... import lanes
from ...masks.fitting import SMALLEST_PASSAGE, Room
from ...maze import Maze
from ...shapes import Point
from ..doors import Opening, doors
from ..drawing import number
from ..palette import GOAL, INK, START
from ..svg import as_text, drawing_of

# Points are complex numbers. An arrow goes from its tail to its tip, which is 1 away.
_ARROW = 0.11j, 0.48 + 0.11j, 0.48 + 0.33j, 1, 0.48 - 0.33j, 0.48 - 0.11j, -0.11j
_ARROW_SHARE, _ARROW_GAP = 1 / 19, 0.2
_STAR = [rect(0.45 if corner % 2 else 1, corner * pi / 5) * -1j for corner in range(10)]

_SMALLEST_TYPE, _LARGEST_TYPE = 2.8, 4.6  # In millimetres.
_ICON_SIZES = 3, 2.5, 2, 1.5, 1.2  # Times the size of the type, best first.
_EDGE = 0.3  # Cells round a figure, which is room for half of the thickest wall.
_WORTH_TURNING = 1.25  # How many times as large a maze must become, to be put on its side.


class _Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Sequence[complex]) -> "_Bounds":
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def holding(cls, boxes: Iterable["_Bounds"]) -> "_Bounds":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def middle(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.bottom - self.top


def ems(text: str) -> float:
    """About how wide a line is, erring on the wide side, in multiples of the size of its type."""
    return sum(
        1 if east_asian_width(letter) in "WF" else 0.75 if letter.isupper() else 0.58 for letter in text
    )


class Figure:
    def __init__(self, maze: Maze, slot: Room, wall: float | None = None, is_turned: bool = False) -> None:
        self.maze, self.slot, self.drawing = maze, slot, drawing_of(maze, wall)
        self.turn = 1j if is_turned else 1
        self.walls = "".join(self.drawing.walls())
        self.doors = {door.cell: door for door in doors(maze)}
        rim = lanes.find_all(maze.grid.rim(maze.ground), b"\1")
        self.rim = [_Bounds.around(list(map(self._at, maze.grid.corners(cell)))) for cell in rim]
        self.body = _Bounds.holding(self.rim)
        length = max(self.body.size) * _ARROW_SHARE
        self.arrows = {cell: self._arrow(door, length) for cell, door in self.doors.items()}
        self.ends = {"start": maze.start or 0, "finish": maze.goals[0]}

    def puzzle(self, name: str, words: dict[str, str], icons: Sequence[str]) -> tuple[str, bool]:
        """The SVG, and whether a pencil fits its passages.

        `words` stand by the "start" and the "finish". So do the pictures of those that are in `icons`.
        """
        passage = self.drawing.pitch / self.maze.grid.look.unit
        for icon_size in _ICON_SIZES:  # On a crowded page the pictures give way, so that a pencil still fits.
            parts, taken = self._marks_and_labels(words, dict.fromkeys(icons, icon_size))
            fits_a_pencil = passage / self._units_a_millimetre(taken) >= SMALLEST_PASSAGE
            if fits_a_pencil or not icons:
                break
        return self._svg(name, parts, taken), fits_a_pencil

    def _marks_and_labels(
        self, words: dict[str, str], icon_sizes: dict[str, float]
    ) -> tuple[list[str], list[_Bounds]]:
        """Their elements, and the boxes of all that is then drawn."""
        parts, taken = [], [*self.rim, *map(_Bounds.around, self.arrows.values())]
        millimetres = min(max(_SMALLEST_TYPE, min(self.slot) / 32), _LARGEST_TYPE)
        type_size = millimetres * self._units_a_millimetre(taken)
        mark_size = self.drawing.across(0.7 * self.maze.grid.look.boldness)
        for end, cell in self.ends.items():
            if end in icon_sizes and cell not in self.doors:
                parts.append(_icon(end, self._centre(cell), self.drawing.across(1.7)))
            else:
                parts.append(_mark(end, self._centre(cell), mark_size))
            if words[end] or end in icon_sizes:
                label, box = self._label(end, words[end], icon_sizes.get(end), type_size, taken)
                parts.append(label)
                taken.append(box)
        return parts, taken

    def _view(self, taken: list[_Bounds]) -> _Bounds:
        (left, top, right, bottom), edge = _Bounds.holding(taken), self.drawing.pitch * _EDGE
        return _Bounds(left - edge, top - edge, right + edge, bottom + edge)

    def _units_a_millimetre(self, taken: list[_Bounds]) -> float:
        width, height = self._view(taken).size
        return max(width / self.slot[0], height / self.slot[1])

    def answer(self, name: str, path: Sequence[int], share: float = 0.5) -> str:
        data = self.drawing.line(path)
        for door in self.doors.values():
            inside, gap = self.drawing.centre(door.cell), self.drawing.point(door.middle)
            data += f"M{_pair(complex(*inside))}L{_pair(complex(*gap))}"
        parts = [self._turned(self.drawing.solution(data, share * self.maze.grid.look.boldness))]
        if (goal := self.ends["finish"]) not in self.doors:
            parts.append(_mark("finish", self._centre(goal), self.drawing.across(1.2)))
        return self._svg(name, parts, [self.body, *map(_Bounds.around, self.arrows.values())])

    def _svg(self, name: str, parts: list[str], taken: list[_Bounds]) -> str:
        for cell, arrow in self.arrows.items():
            parts.append(_polygon(arrow, START if self.doors[cell].is_entrance else GOAL))
        view = self._view(taken)
        box = " ".join(map(number, (view.left, view.top, *view.size)))
        return (
            f'<svg viewBox="{box}" role="img" aria-label="{as_text(name)}" fill="none">'
            f"{self._turned(self.walls)}{''.join(parts)}</svg>"
        )

    def _turned(self, elements: str) -> str:
        return elements if self.turn == 1 else f'<g transform="rotate(90)">{elements}</g>'

    def _label(
        self, end: str, word: str, icon_size: float | None, type_size: float, taken: list[_Bounds]
    ) -> tuple[str, _Bounds]:
        """The end's mark or picture, and then its word."""
        sign = type_size * (icon_size or 1)
        lead = sign + type_size * 0.25
        width, height = lead + ems(word) * type_size, sign + type_size * 0.2
        box = self._place_for_label(self.ends[end], width, height, taken)
        centre = complex(box.left + sign / 2, box.middle.imag)
        text = (
            f'<text x="{number(box.left + lead)}" y="{number(centre.imag + type_size * 0.36)}" '
            f'font-size="{number(type_size)}" fill="{INK}">{as_text(word)}</text>'
        )
        return (_icon(end, centre, sign) if icon_size else _mark(end, centre, sign * 0.8)) + text, box

    def _place_for_label(self, cell: int, width: float, height: float, taken: list[_Bounds]) -> _Bounds:
        """The clear place nearest to an end's arrow, of those that make the figure no wider."""
        gap, middle = self.drawing.pitch * 0.15 + height * 0.15, self.body.middle
        if cell not in self.doors:  # The goal in the middle of a round maze is explained beneath it.
            left, top = middle.real - width / 2, self.body.bottom + gap
            return _Bounds(left, top, left + width, top + height)
        arrow, whole = _Bounds.around(self.arrows[cell]), _Bounds.holding(taken)
        level = arrow.middle.imag - height / 2
        spots = []
        for wanted in (arrow.right + gap, arrow.left - gap - width, arrow.middle.real - width / 2):
            left = max(whole.left, min(wanted, whole.right - width))
            right = left + width
            in_line = [box for box in taken if box.right > left - gap / 2 and box.left < right + gap / 2]
            above = min([level, *(box.top - gap - height for box in in_line)])
            below = max([level, *(box.bottom + gap for box in in_line)])
            spots += [_Bounds(left, top, right, top + height) for top in (above, below)]
        return min(spots, key=lambda spot: abs(spot.top - level))

    def _arrow(self, door: Opening, length: float) -> list[complex]:
        outward = door.outward * self.turn * length
        near = self._at(door.middle) + outward * _ARROW_GAP
        tail, way = (near + outward, -outward) if door.is_entrance else (near, outward)
        return [tail + way * point for point in _ARROW]

    def _at(self, point: Point) -> complex:
        return complex(*self.drawing.point(point)) * self.turn

    def _centre(self, cell: int) -> complex:
        return self._at(self.maze.grid.centre(cell))


def is_better_on_its_side(maze: Maze, slot: Room) -> bool:
    """A wide outline, such as a fish or a word, would fill only a strip of an upright page."""
    (width, height), (across, down) = maze.grid.extent, slot
    upright, turned = min(across / width, down / height), min(across / height, down / width)
    return bool(maze.ground) and width > height and turned > _WORTH_TURNING * upright


def _mark(end: str, centre: complex, size: float) -> str:
    """A disc or a star, so that shape tells the ends apart where there is no colour."""
    if end == "finish":
        return _polygon([centre + corner * size * 0.58 for corner in _STAR], GOAL)
    x, y = number(centre.real), number(centre.imag)
    return f'<circle cx="{x}" cy="{y}" r="{number(size * 0.45)}" fill="{START}"/>'


def _icon(end: str, centre: complex, size: float) -> str:
    corner = centre - size / 2 * (1 + 1j)
    return f'<use href="#book-{end}" transform="translate({_pair(corner)}) scale({size / 100:.3f})"/>'


def _polygon(points: Iterable[complex], colour: str) -> str:
    return f'<path d="M{"L".join(map(_pair, points))}z" fill="{colour}"/>'


def _pair(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"
