"""From one of our SVG drawings back to its maze.

A plain square maze is read from its strokes, so a wall that was added or erased in an editor counts. Each
element and attribute must be one that we write, since any other could change what the picture shows.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser, fromstring

from .. import lanes, progress
from ..maze import DOWN, LEFT, MAX_CELLS, RIGHT, UP, Maze
from ..render import seal
from ..render.doors import closed_sides
from ..render.palette import EDGE, GOAL, INK, MARK, PAPER, SOLUTION, START
from ..render.path_data import polylines
from ..render.seal import SVG, visible_attributes, visible_children
from ..render.squares import PITCHES, SquareDrawing, square_drawing
from . import record

_DEEPEST, _LINES_A_REPORT = 32, 128
_HINTS = "shape-rendering", "stroke-linecap", "stroke-linejoin"
_AS_WRITTEN = re.compile(r"M\d+ ([\d.]+)h\d+(?:M\d+ \1h\d+)*+|M([\d.]+) \d+v\d+(?:M\2 \d+v\d+)*+")


class _Foreign(ValueError):
    """The drawing is not as we would make it."""


class _ShallowTree(TreeBuilder):
    """Freeing a tree some thousands deep would end Python in a browser."""

    depth = 0

    def start(self, tag: Any, attributes: dict[Any, Any]) -> Element:
        self.depth += 1
        _require(self.depth <= _DEEPEST)
        return super().start(tag, attributes)

    def end(self, tag: Any) -> Element:
        self.depth -= 1
        return super().end(tag)


def maze_drawn_in(text: str) -> Maze | None:
    if INK not in text:
        return None
    # These declarations can make a small file expand without bound. Our drawings have none.
    if "<!ENTITY" in text or "<!ATTLIST" in text or "<?xml-stylesheet" in text:
        return None
    try:
        root = fromstring(text.lstrip(), XMLParser(target=_ShallowTree()))
    except (ParseError, ValueError):
        return None
    if root.tag != f"{SVG}svg":
        return None
    if (found := seal.find(root)) is not None:
        return record.read(seal.unsealed(root, found) or "")
    try:
        return _square_maze(root)
    except (ValueError, OverflowError):
        return None


def _require(condition: object) -> None:
    if not condition:
        raise _Foreign


def _numbers(text: str) -> list[float]:
    return list(map(float, text.replace(",", " ").split()))


def _measure(element: Element, tag: str, names: str, **paint: str) -> list[float]:
    """The numbers in the attributes `names`. The element must be a `tag` with `paint` and nothing else."""
    attributes = {name: value for name, value in visible_attributes(element).items() if name not in _HINTS}
    numbers = [float(attributes.pop(name, "0")) for name in names.split()]
    attributes.pop("d" if tag == "path" else "transform" if tag == "g" else "", None)
    _require(element.tag == SVG + tag and (tag == "g" or not visible_children(element)))
    _require({name: value.strip().lower() for name, value in attributes.items()} == paint)
    return numbers


def _square_maze(root: Element) -> Maze | None:
    paper, drawing = visible_children(root)
    width, height = _measure(paper, "rect", "width height", fill=PAPER)
    _require(visible_attributes(root).keys() == {"viewBox"})
    _require(_numbers(root.get("viewBox", "")) == [0, 0, width, height])
    _measure(drawing, "g", "", fill="none")
    shift = drawing.get("transform", "").strip().removeprefix("translate(").removesuffix(")")
    margin, same = _numbers(shift)
    parts = visible_children(drawing)
    if parts and parts[0].get("stroke", "").lower() == EDGE:
        edge = _measure(parts.pop(0), "rect", "x y width height", stroke=EDGE)
        _require(edge == [-0.5, -0.5, width - 2 * margin + 1, height - 2 * margin + 1])
    walls, *marks = parts
    (thickness,) = _measure(walls, "g", "stroke-width", stroke=INK)
    _require(
        margin == same and visible_attributes(walls).keys() <= {"stroke", "stroke-width", "shape-rendering"}
    )

    # A vast maze has such small cells that several layouts give its size. The strokes and the ends rule
    # out the wrong ones, unless they look just the same; then the title that we gave it decides.
    layouts = list(_layouts(int(width), int(height), margin, thickness))
    title = root.findtext(f"{SVG}title", "").strip()
    for layout in sorted(layouts, key=lambda each: title != f"Maze, {each.maze.dimensions}"):
        try:
            return _read(layout, walls, marks)
        except (ValueError, KeyError):
            continue
    return None


def _layouts(width: int, height: int, margin: float, thickness: float) -> Iterator[SquareDrawing]:
    for style, pitches in PITCHES.items():
        for pitch in pitches:
            one = SquareDrawing(Maze(1, 1, style, b"\0"), pitch)
            cols, rows = ((side - one.size[0]) // pitch + 1 for side in (width, height))
            is_possible = rows > 0 and cols > 0 and rows * cols <= MAX_CELLS
            if is_possible and (one.margin, one.wall or pitch) == (margin, thickness):
                layout = square_drawing(Maze(rows, cols, style, bytes(rows * cols)))
                if (layout.pitch, layout.size) == (pitch, (width, height)):
                    yield layout


def _read(layout: SquareDrawing, walls: Element, marks: list[Element]) -> Maze:
    rows, cols = layout.maze.rows, layout.maze.cols
    start, goals = _ends(layout, marks)
    across, down = _strokes(layout, walls)
    if not layout.wall:
        solid = lanes.unpack(lanes.pack(across) | lanes.pack(down), rows * cols)
        return Maze(rows, cols, "blocks", solid, start, goals)
    border = across[:cols], across[-cols:], down[:: cols + 1], down[cols :: cols + 1]
    del down[:: cols + 1]
    cells = lanes.unpack(lanes.pack(down) | lanes.pack(across[cols:]) << 1, rows * cols)
    maze = Maze(rows, cols, "walls", cells, start, goals)
    closed = closed_sides(maze)
    edges = (
        (closed[:cols], UP),
        (closed[-cols:], DOWN),
        (closed[::cols], LEFT),
        (closed[cols - 1 :: cols], RIGHT),
    )
    _require(tuple(map(bytes, border)) == tuple(edge.translate(lanes.has(side)) for edge, side in edges))
    return maze


def _strokes(layout: SquareDrawing, walls: Element) -> tuple[bytearray, bytearray]:
    """Two grids, row by row, with a 1 wherever a level or an upright stroke passes."""
    rows, cols, pitch, post = layout.maze.rows, layout.maze.cols, layout.pitch, layout.wall
    extra, half = int(post > 0), (post or pitch) / 2
    across, down = bytearray((rows + extra) * cols), bytearray(rows * (cols + extra))
    ink = 2 * (len(across) + len(down))  # Going over the same walls again and again would take too long.
    posts: dict[float, int] = {count * pitch: count for count in range(max(rows, cols) + 1)}
    for count, path in enumerate(visible_children(walls)):
        if not count % _LINES_A_REPORT:
            progress.report("Reading the drawing", count, len(walls))
        _measure(path, "path", "")
        data = path.get("d", "")
        _require(visible_attributes(path).keys() == {"d"} and "a" not in data.lower())
        for is_level, middle, spans in _stretches(data):
            grid, lines, room = (across, rows + extra, cols) if is_level else (down, cols + extra, rows)
            line_step, step = (cols, 1) if is_level else (1, cols + extra)
            line, rest = divmod(middle - half, pitch)
            _require(0 <= line < lines and not rest)
            origin = int(line) * line_step
            for begin, span in spans:
                first, length = posts[begin], posts[span - post]
                ink -= length
                if not length or first + length > room or ink < 0:
                    raise _Foreign
                at = origin + first * step
                grid[at : at + length * step : step] = b"\1" * length
    return across, down


def _stretches(data: str) -> Iterator[tuple[bool, float, Iterable[tuple[float, float]]]]:
    """Strokes on one line: whether it is level, where it lies, and each stroke's beginning and length."""
    if found := _AS_WRITTEN.fullmatch(data):  # Most are as we wrote them, and can be taken apart at once.
        level, upright = found.groups()
        words = (
            data.replace(f" {level}h", "M") if level else data.replace(f"{upright} ", "").replace("v", "M")
        )
        numbers = map(int, words.split("M")[1:])
        yield bool(level), float(level or upright), zip(numbers, numbers, strict=True)
        return
    for line in polylines(data):
        a, b = line
        if a.imag == b.imag:
            yield True, a.imag, [(min(a.real, b.real), abs(b - a))]
        else:
            _require(a.real == b.real)
            yield False, a.real, [(min(a.imag, b.imag), abs(b - a))]


def _ends(layout: SquareDrawing, marks: list[Element]) -> tuple[int | None, tuple[int, ...]]:
    def cell_at(x: float, y: float) -> int:
        row, col = int(y // layout.pitch), int(x // layout.pitch)
        _require(layout.maze.contains(row, col))
        return layout.maze.index(row, col)

    starts: list[int] = []
    goals = []
    for mark in marks:
        if mark.tag == f"{SVG}rect":
            x, y, width, height = _measure(mark, "rect", "x y width height", fill=GOAL)
            _require(width == height == layout.across(0.7))
            goals.append(cell_at(x + width / 2, y + height / 2))
        elif mark.get("stroke") == MARK:
            _measure(mark, "circle", "cx cy r stroke-width", stroke=MARK)
        elif mark.tag == f"{SVG}circle":
            x, y, radius = _measure(mark, "circle", "cx cy r", fill=START)
            _require(not starts and 2 * radius in (layout.across(0.5), layout.across(0.8)))
            starts.append(cell_at(x, y))
        else:
            (width,) = _measure(mark, "path", "stroke-width", stroke=SOLUTION)
            _require(width == layout.across(0.25))
    return next(iter(starts), None), tuple(dict.fromkeys(goals))
