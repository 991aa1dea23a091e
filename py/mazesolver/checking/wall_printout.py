"""Find the thin-wall printout in a program's output. Cells may have any size, not only 5 by 3.

It samples a lattice of posts as `formats` does. But a reader refuses a wall that is crooked or partly drawn
and closes the border, where a checker must say just what was drawn.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from .. import lanes
from ..formats.lattice import Lattice
from ..formats.raster import Raster
from ..maze import DOWN, LEFT, RIGHT, UP
from .drawing import MARK_SYMBOLS, PARTLY, Drawing
from .text import TAB_READINGS

# A prompt that ends without a newline leaves the top fence at the end of its own line.
_FENCE = re.compile(r"\+[-+ \t]{2,}+")
_SAMPLE_LINES = 200
_MOST_PADDING = 16
_SYMBOL = re.compile(r"[^ |]")
_IS_BLANK = lanes.table(lambda char: char == ord(" "))
_IS_NO_BAR = lanes.table(lambda char: char != ord("|"))


def find_wall_drawing(lines: Sequence[str]) -> Drawing | None:
    """The last drawing with a path in it, or else the last drawing."""
    last = None
    for fences, bodies in reversed(list(_outlines(lines))):
        drawing = _read(fences, bodies)
        if _is_boxed_text(drawing):
            continue
        if drawing.path:
            return drawing
        last = last or drawing
    return last


def _is_boxed_text(drawing: Drawing) -> bool:
    """A banner or a table has the same frame as a maze, but more kinds of letters and digits."""
    kinds = sum(map(str.isalnum, drawing.symbols.keys() - set(MARK_SYMBOLS)))
    return kinds > 1 and (drawing.rows == drawing.cols == 1 or not drawing.path)


def _outlines(lines: Sequence[str]) -> Iterator[tuple[list[str], list[list[str]]]]:
    """Each drawing's fences and the lines between each two fences, without indentation."""
    at = 0
    while at < len(lines):
        top, at = at, at + 1
        fences = [fence.rstrip() for fence in _FENCE.findall(lines[top])[-1:]]
        if not fences or fences[0].count("+") < 2 or "++" in fences[0]:
            continue
        bodies: list[list[str]] = [[]]
        while at < len(lines):
            line = lines[at].strip()
            if line.startswith("+") and bodies[-1]:
                fences.append(line)
                bodies.append([])
            elif line.startswith("|"):
                bodies[-1].append(line)
            elif line.endswith("|"):  # The left border is missing, so only the right one places the line.
                bodies[-1].append(line.rjust(len(fences[0])))
            elif line:
                break
            at += 1
        # Lines get padded to the top fence, and rows to the tallest. Unbounded, that would fill memory.
        height = len(bodies) * (max(map(len, bodies)) + 1)
        if bodies[0] and len(fences[0]) * height <= _MOST_PADDING * sum(map(len, lines[top:at])):
            yield [*fences, ""], [body for body in bodies if body]


def _read(fences: list[str], bodies: list[list[str]]) -> Drawing:
    top = fences[0].expandtabs()
    pitch = top.index("+", 1)
    cols = max(1, (len(top) - 1 + pitch // 2) // pitch)
    width = cols * pitch + 1

    readings = _tab_readings([text for body in bodies for text in body if "\t" in text], pitch, width)

    def fitted(text: str) -> str:
        if "\t" in text:  # Text edited by hand mixes several, but each line is as wide as the drawing.
            text = min((read(text) for read in readings), key=lambda each: abs(len(each) - width))
        return text[:width].ljust(width)

    # Rows of cells may differ in height. A line that is repeated changes no wall and no mark.
    tall, lines = max(map(len, bodies)), [fitted(fences[0])]
    for body, fence in zip(bodies, fences[1:], strict=False):
        lines += map(fitted, [*body, *body[-1:] * (tall - len(body)), fence])
    picture = Raster("".join(lines).encode("ascii", "replace"), len(lines), width)
    posts = Lattice(range(0, len(lines), tall + 1), range(0, width, pitch))
    down = [range(at, len(lines), tall + 1) for at in range(1, tall + 1)]
    along = [range(at, width - 1, pitch) for at in range(1, pitch)]

    above, below = (
        _openings([picture.take(rows, cols).data.translate(_IS_BLANK) for cols in along])
        for rows in (posts.rows[:-1], posts.rows[1:])
    )
    left, right = (
        _openings([picture.take(rows, cols).data.translate(_IS_NO_BAR) for rows in down])
        for cols in (posts.cols[:-1], posts.cols[1:])
    )
    symbols = defaultdict(list)
    for at in chain.from_iterable(down):
        for mark in _SYMBOL.finditer(lines[at], 0, width - 1):
            row, col = posts.cell_at(at, mark.start())
            symbols[mark[0]].append(row * cols + col)
    walls = lanes.unpack(above * UP | right * RIGHT | below * DOWN | left * LEFT, len(bodies) * cols)
    return Drawing("walls", len(bodies), cols, walls, dict(symbols))


def _tab_readings(tabbed: list[str], pitch: int, width: int) -> list[Callable[[str], str]]:
    """The readings of a tab, beginning with the one that best lines up the walls and the marks."""

    def misfit(read: Callable[[str], str]) -> tuple[int, int]:
        lines = list(map(read, tabbed[:_SAMPLE_LINES]))
        off_centre = (mark.start() % pitch != pitch // 2 for text in lines for mark in _SYMBOL.finditer(text))
        return sum(len(text) != width for text in lines), sum(off_centre)

    return sorted(TAB_READINGS, key=misfit)


def _openings(samples: list[bytes]) -> int:
    """A lane for each wall: 1 if every sample along it is open, PARTLY if only some are, and else 0."""
    every = some = lanes.pack(samples[0])
    for sample in map(lanes.pack, samples[1:]):
        every, some = every & sample, some | sample
    return every | (some ^ every) * PARTLY
