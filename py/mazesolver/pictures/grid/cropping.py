"""Where in a picture a rectangular maze may be, among margins, captions and frames."""

from collections.abc import Callable, Iterator

from ... import lanes
from ..raster.blobs import spans_in
from ..raster.planes import Box, Plane, lowest

_LONG_STROKES = 0.28  # Of an outer wall, even one with wide doors. No line of print has so many.
_SOLID_LINE = 0.7  # A line with more ink than this is a margin or a frame, and no row of wall ends.
_WIDE_MARGIN = 8  # Pixels, both sides together.


def boxes_within(ink: Plane, outline: Box) -> Iterator[Box]:
    """An outline is the maze's own, or that of a frame. No other guess may cut a row off, or add one."""
    if (inner := _inside_frame(ink, outline)) and (framed := _between_long_lines(ink, inner)):
        yield framed
    yield outline


def boxes(ink: Plane, pale_ink: Callable[[], Plane]) -> Iterator[Box]:
    """Where the maze may be: between the outermost long lines, inside a frame, or wherever there is ink.

    Later guesses cost more, and are made only when asked for. One may come twice.
    """
    everything = ink.bounds()
    if everything is None:
        return
    if everything.touches_edge_of(ink.box):  # With no margin, there is no caption to leave out.
        yield everything
    if box := _between_long_lines(ink, everything):
        yield from boxes_within(ink, box)
    yield everything
    # A margin in the colour of the walls makes the outer wall seem very thick.
    if (floor := ink.through(lanes.IS_ZERO).bounds()) and floor.extent < ink.box.extent - _WIDE_MARGIN:
        yield floor.grown(2).within(ink.box)
    # Part of the outer wall may be pale, or of a second colour.
    if box := _between_long_lines(pale_ink(), ink.box):
        yield box


def _between_long_lines(ink: Plane, box: Box) -> Box | None:
    """Letters and arrows have no long straight strokes; an outer wall is little else."""

    def outermost(lines: Iterator[tuple[int, bytes]], length: int) -> int | None:
        stroke = b"\1" * max(2, length // 10)
        long = (at for at, line in lines if line.count(stroke) * len(stroke) > _LONG_STROKES * length)
        return next(long, None)

    xs, ys = range(box.left, box.right), range(box.top, box.bottom)
    across = slice(box.left, box.right)
    top, bottom = (outermost(((y, ink.row(y)[across]) for y in way), box.width) for way in (ys, ys[::-1]))
    if top is None or bottom is None:
        return None
    down, height = slice(top, bottom + 1), bottom + 1 - top
    left, right = (outermost(((x, ink.column(x)[down]) for x in way), height) for way in (xs, xs[::-1]))
    return None if left is None or right is None else Box(left, top, right + 1, bottom + 1)


def _inside_frame(ink: Plane, box: Box) -> Box | None:
    """What lies within a closed line that nothing touches from inside."""
    if 0 in ink.ring(box, 2):
        return None
    for depth in range(1, min(box.width, box.height) // 6):
        inner = box.grown(-depth)
        ring = ink.ring(inner)
        if 1 not in ring:
            return inner
        if ring.count(1) < len(ring) / 5 and depth > 2 + box.extent // 20:
            break
    return None


def walls_leaving(ink: Plane, box: Box, length: int) -> int:
    """How many strokes run on this far beyond the box. Part of a maze looks like a maze but for these."""
    left, top, right, bottom = box
    above, below = range(top - length, top), range(bottom, bottom + length)
    before, after = range(left - length, left), range(right, right + length)
    sides = [
        [ink.row(y)[left:right] for y in ys] for ys in (above, below) if 0 <= ys[0] <= ys[-1] < ink.height
    ]
    sides += [
        [ink.column(x)[top:bottom] for x in xs] for xs in (before, after) if 0 <= xs[0] <= xs[-1] < ink.width
    ]
    lines = (line for line in map(lowest, sides) if line.count(1) < _SOLID_LINE * len(line))
    return sum(len(spans_in(line)) for line in lines)
