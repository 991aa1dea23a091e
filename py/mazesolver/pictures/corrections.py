"""The user's strokes and ends. They are kept as points of the picture, so they outlive any one reading."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from math import ceil, dist, sqrt
from typing import NamedTuple

from ..maze import BOTTOM_WALL, RIGHT_WALL, SOLID, Maze
from .raster.projection import Point, Projection
from .reading import PictureReading, Slot
from .terrain import Brush

_ON_A_WALL = 0.25  # Cells. A stroke this near to a line of the grid is on it.
_HALF_A_STROKE = 0.15  # Cells. A stroke this wide covers a thin wall.
# Radii in corridors. A dab reaches far enough to close a doorway with its faint ink, but opens no wall by it.
_WALL_DAB, _FLOOR_DAB = {Brush.FAINT_IS_WALL: 0.8, Brush.WALL: 0.25}, {Brush.FAINT_IS_FLOOR: 0.4}


class Stroke(NamedTuple):
    wall: bool
    """False rubs out."""
    points: Sequence[Point]
    radius: float | None = None
    """None makes a dab, which settles the doubtful ink near a point and leaves clear ink alone."""


def corrected(
    reading: PictureReading, strokes: Sequence[Stroke], start: Point | None, goals: Sequence[Point]
) -> PictureReading:
    """A later stroke overrules an earlier one, and an end clears its own cell."""
    if not (strokes or start or goals):
        return reading
    maze = reading.maze
    cells, terrain = bytearray(maze.cells), bytearray(reading.terrain or b"")
    unsure = dict.fromkeys(reading.unsure)
    for stroke in strokes:
        if terrain:
            for brush, radius in _brushes(reading, stroke):
                for span in _spans(reading, stroke.points, radius):
                    brush.paint(cells, terrain, span)
        else:
            for cell, bit in slots_under(reading, stroke.points):
                cells[cell] = cells[cell] | bit if stroke.wall else cells[cell] & ~bit
                unsure.pop((cell, bit), None)
    first = maze.index(*reading.cell_at(*start)) if start else maze.start
    last = tuple(dict.fromkeys(maze.index(*reading.cell_at(*goal)) for goal in goals)) or maze.goals
    for end in (first, *last):
        if end is not None and maze.style == "blocks":
            cells[end] = 0
            unsure.pop((end, SOLID), None)
    summary = f"{reading.summary.partition(';')[0]}; ends as chosen" if start or goals else reading.summary
    maze = replace(maze, cells=bytes(cells), start=first, goals=last)
    return replace(reading, maze=maze, summary=summary, terrain=bytes(terrain) or None, unsure=tuple(unsure))


def _brushes(reading: PictureReading, stroke: Stroke) -> list[tuple[Brush, float]]:
    """With their radii in cells."""
    if stroke.radius is not None:
        return [(Brush.WALL if stroke.wall else Brush.FLOOR, stroke.radius / reading.cell_size)]
    dab = _WALL_DAB if stroke.wall else _FLOOR_DAB
    return [(brush, share * reading.corridor) for brush, share in dab.items()]


def _along(reading: PictureReading, points: Sequence[Point], step: float) -> Iterator[Point]:
    """Columns and rows on a line through points of the picture, at most `step` apart."""
    back, longest = reading.projection.inverse, 4 * (reading.maze.rows + reading.maze.cols)
    places = [back(*point) for point in points]
    yield from places[:1]
    for (x, y), stop in pairwise(places):
        count = ceil(min(dist((x, y), stop), longest) / step)
        for number in range(1, count + 1):
            yield x + (stop[0] - x) * number / count, y + (stop[1] - y) * number / count


def _spans(reading: PictureReading, points: Sequence[Point], radius: float) -> Iterator[slice]:
    """The cells under a round brush, a row at a time."""
    maze, radius = reading.maze, max(radius, 1)
    for x, y in _along(reading, points, radius / 2):
        for row in range(max(0, ceil(y - radius - 0.5)), min(maze.rows, int(y + radius + 0.5))):
            half = sqrt(max(0, radius**2 - (row + 0.5 - y) ** 2))
            left, right = max(0, round(x - half)), min(maze.cols, round(x + half))
            if left < right:
                yield slice(maze.index(row, left), maze.index(row, right))


def slots_under(reading: PictureReading, points: Sequence[Point]) -> Iterator[Slot]:
    """The blocks or walls under a stroke. A single point means the nearest wall."""
    maze = reading.maze
    for x, y in _along(reading, points, _ON_A_WALL):
        off_x, off_y = abs(x - round(x)), abs(y - round(y))
        if maze.style == "blocks":
            row, col, bit = int(y // 1), int(x // 1), SOLID
        elif len(points) > 1 and (off_x < _ON_A_WALL) == (off_y < _ON_A_WALL):
            continue  # On a post, or in the open.
        elif off_x < off_y:
            row, col, bit = int(y // 1), round(x) - 1, RIGHT_WALL
        else:
            row, col, bit = round(y) - 1, int(x // 1), BOTTOM_WALL
        if maze.contains(row, col):
            yield maze.index(row, col), bit


def is_wall_at(reading: PictureReading, point: Point) -> bool:
    maze, (col, row) = reading.maze, reading.projection.inverse(*point)
    is_near = maze.style == "blocks" or min(abs(col - round(col)), abs(row - round(row))) < _ON_A_WALL
    if maze.style == "walls" and abs(min(col, row)) < _ON_A_WALL:  # No cell holds the top or the left wall.
        return True
    return is_near and any(maze.cells[cell] & bit for cell, bit in slots_under(reading, [point]))


def strokes_between(before: Maze, after: Maze, projection: Projection) -> Iterator[Stroke]:
    """Strokes on the picture that turn the walls of one maze into those of another of its size."""

    def stroke(is_wall: int, x: float, y: float, right: float, down: float, radius: float) -> Stroke:
        first = projection(x, y)
        points = [first, projection(x + right, y + down)]
        return Stroke(bool(is_wall), points, dist(first, projection(x + radius, y)))

    for row in range(after.rows):
        old, new = (maze.cells[row * maze.cols : (row + 1) * maze.cols] for maze in (before, after))
        if old == new:
            continue
        if after.style == "blocks":
            col = 0
            for (was_wall, is_wall), run in groupby(zip(old, new, strict=True)):
                count = len(list(run))
                if was_wall != is_wall:
                    yield stroke(is_wall, col + 0.5, row + 0.5, count - 1, 0, 0.5)
                col += count
            continue
        inset, length = _HALF_A_STROKE, 1 - 2 * _HALF_A_STROKE
        for col, (was, now) in enumerate(zip(old, new, strict=True)):
            if (was ^ now) & RIGHT_WALL:
                yield stroke(now & RIGHT_WALL, col + 1, row + inset, 0, length, inset)
            if (was ^ now) & BOTTOM_WALL:
                yield stroke(now & BOTTOM_WALL, col + inset, row + 1, length, 0, inset)


def with_slots(maze: Maze, slots: Sequence[Slot], as_wall: bool) -> Maze:
    """The ends stay open."""
    cells = bytearray(maze.cells)
    for cell, bit in slots:
        if maze.style == "walls" or cell not in (maze.start, *maze.goals):
            cells[cell] = cells[cell] | bit if as_wall else cells[cell] & ~bit
    return replace(maze, cells=bytes(cells))
