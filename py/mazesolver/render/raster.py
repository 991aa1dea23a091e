"""Our own drawings as pixels, by Pillow. The page leaves this to the browser."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import pairwise
from math import isqrt
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, fromstring

from ..maze import Maze, MazeError, Place
from ..shapes import Point
from .path_data import polylines
from .seal import SVG, visible_children
from .stamp import USUAL_DPI, stamp
from .svg import png_size, route_svg, to_svg

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

MAX_PIXELS = 250_000_000

# Pillow does not smooth edges, so we draw larger and shrink, while that takes no more pixels than this.
_WORKING_PIXELS, _MOST_ENLARGEMENT = 40_000_000, 3


def to_png(
    maze: Maze,
    path: Iterable[Place] | None = None,
    *,
    wall: float | None = None,
    width: int | None = None,
    dpi: int = USUAL_DPI,
) -> bytes:
    """The SVG drawing, `width` pixels wide, with the maze inside so that it opens again exactly."""
    return stamp(painted(to_svg(maze, path, wall=wall), png_size(maze, wall, width)), maze, dpi)


def over_picture(width: int, height: int, rgba: bytes, route: Sequence[Point]) -> bytes:
    """A PNG of a picture, with a line through each x and y of `route`."""
    return painted(route_svg(width, height, route), (width, height), rgba)


def painted(svg: str, size: tuple[int, int], backdrop: bytes | None = None) -> bytes:
    """A PNG of one of our SVG drawings at `size`, over `backdrop`, which is RGBA pixels of that size."""
    try:
        from PIL import Image, ImageDraw
    except ImportError:
        raise MazeError("Writing a PNG needs Pillow. Install it with: pip install pillow") from None
    width, height = size
    if width * height > MAX_PIXELS:
        raise MazeError(f"This maze needs a PNG of {width:,} by {height:,} pixels. Save it as SVG.")
    image = Image.new("RGB", size, "white")
    if backdrop:
        photo = Image.frombytes("RGBA", size, backdrop)
        image.paste(photo, mask=photo)
    enlargement = max(1, min(_MOST_ENLARGEMENT, isqrt(_WORKING_PIXELS // (width * height))))
    image = image.resize((width * enlargement, height * enlargement), Image.Resampling.NEAREST)
    root = fromstring(svg)
    scale = image.width / float(root.attrib["viewBox"].split()[2])
    _Painter(ImageDraw.Draw(image), scale).paint(root, {}, 0j)
    file = BytesIO()
    image.reduce(enlargement).save(file, "PNG", compress_level=3)
    return file.getvalue()


class _Painter:
    def __init__(self, pen: "ImageDraw", scale: float) -> None:
        self.pen, self.scale = pen, scale

    def paint(self, element: Element, inherited: dict[str, str], origin: complex) -> None:
        style, kind = inherited | element.attrib, element.tag.removeprefix(SVG)
        fill, stroke = (
            None if style.get(key, "none") == "none" else style[key] for key in ("fill", "stroke")
        )
        thickness = float(style.get("stroke-width", 1)) * self.scale

        def number(name: str) -> float:
            return float(element.get(name, 0))

        if kind == "circle":
            centre = (origin + complex(number("cx"), number("cy"))) * self.scale
            radius = number("r") * self.scale + (thickness / 2 if stroke else 0)
            self.pen.ellipse(_box_around(centre, radius), fill, stroke, round(thickness))
        elif kind == "rect":
            corner = origin + complex(number("x"), number("y"))
            edge = (1 + 1j) * thickness / 2 if stroke else 0
            far = corner + complex(number("width"), number("height"))
            box = _box(corner * self.scale - edge, far * self.scale + edge)
            self.pen.rectangle(box, fill, stroke, round(thickness))
        elif kind == "path":
            for line in polylines(style["d"]):
                points = [(origin + point) * self.scale for point in line]
                if fill:
                    self._polygon(points, fill)
                if stroke:
                    self._stroke(points, stroke, thickness / 2, style.get("stroke-linecap", "butt"))
        else:
            shift = element.get("transform", "translate(0 0)").removeprefix("translate(").removesuffix(")")
            for child in visible_children(element):
                self.paint(child, style, origin + complex(*map(float, shift.split())))

    def _polygon(self, points: list[complex], colour: str) -> None:
        self.pen.polygon([(point.real, point.imag) for point in points], colour)

    def _stroke(self, points: list[complex], colour: str, half: float, cap: str) -> None:
        for a, b in pairwise(points):
            aside = (b - a) / (abs(b - a) or 1) * half * 1j
            if a.real == b.real or a.imag == b.imag:  # Exact, where a polygon would spill by a pixel.
                self.pen.rectangle(_box(a - aside, b + aside), colour)
            else:
                self._polygon([a - aside, a + aside, b + aside, b - aside], colour)
        if cap == "round":
            for point in points:
                self.pen.ellipse(_box_around(point, half), colour)


def _box(a: complex, b: complex) -> tuple[int, int, int, int]:
    """The first and last pixels between two opposite corners."""
    (left, right), (top, bottom) = (sorted(map(round, pair)) for pair in ((a.real, b.real), (a.imag, b.imag)))
    return left, top, max(left, right - 1), max(top, bottom - 1)


def _box_around(centre: complex, radius: float) -> tuple[int, int, int, int]:
    return _box(centre - (1 + 1j) * radius, centre + (1 + 1j) * radius)
