"""A number a cell, whose bits are its walls or its openings.

Which bit is which side is found, not looked up: neighbours agree about the wall between them, and the
border is closed.
"""

import re
from functools import cache
from itertools import product
from typing import NamedTuple

from ... import lanes
from ...maze import BOTTOM_WALL, DOWN, LEFT, RIGHT, RIGHT_WALL, UP, Maze, MazeError, counted
from ..cells.table import Table
from ..finding.named_ends import Ends
from ..meaning import ends
from ..reading import Ask, Choice, Doubt, Reading, Request
from ..text.raster import Raster
from ..text.symbols import alphabet_of
from .source import SourceFile

_DISPUTED = "disputed"
"""In a legend, it stands for the walls that only one neighbour has."""
_MOUSE_ORDER = LEFT, UP, RIGHT, DOWN
"""Where a line is a column from the bottom up, the bits for north, east, south and west lie like this."""


class BitOrder(NamedTuple):
    """A way to read the numbers. The better of two is the lesser."""

    disputes: int
    gaps: int
    bits: tuple[int, ...]
    """For the top, the right, the bottom and the left, as the file lies."""
    are_walls: bool

    def applied(self, numbers: Raster) -> Raster:
        def walls(number: int) -> int:
            return sum(
                1 << side for side, bit in enumerate(self.bits) if bool(number & bit) == self.are_walls
            )

        return numbers._replace(data=numbers.data.translate(lanes.table(walls)))


def fits(numbers: Raster) -> list[BitOrder]:
    """Each order of bits that all but closes the border, and on which nearly all neighbours agree."""
    data, rows, cols = numbers
    used = [
        bit for bit in (1 << n for n in range(8)) if 0 < data.translate(lanes.has(bit)).count(1) < len(data)
    ]
    inner = lanes.pack((b"\1" * (cols - 1) + b"\0") * rows)

    @cache
    def plane(bit: int) -> int:
        return lanes.pack(data.translate(lanes.has(bit)))

    @cache
    def differing(own: int, theirs: int, is_across: bool) -> int:
        if is_across:
            return ((plane(own) ^ plane(theirs) >> 8) & inner).bit_count()
        return ((plane(own) ^ plane(theirs) >> 8 * cols) & (1 << 8 * (len(data) - cols)) - 1).bit_count()

    edges = [numbers.sides()[side] for side in (0, 2, 3, 1)]  # Clockwise.
    found, most_gaps = [], max(2, (rows + cols) // 12)
    for are_walls in True, False:
        gaps = [{bit: edge.translate(lanes.has(bit)).count(not are_walls) for bit in used} for edge in edges]
        for bits in product(*([bit for bit in used if side[bit] <= most_gaps] for side in gaps)):
            top, right, bottom, left = bits
            if len(set(bits)) == 4 and (open_ := sum(map(dict.__getitem__, gaps, bits))) <= most_gaps:
                count = differing(right, left, True) + differing(bottom, top, False)
                if 25 * count < len(data):
                    found.append(BitOrder(count, open_, bits, are_walls))
    return sorted(found)


def fitted(numbers: Raster) -> tuple[Raster, BitOrder]:
    """Each cell's walls as a sum of UP, RIGHT, DOWN and LEFT."""
    found = fits(numbers)
    if not found:
        raise MazeError(
            "No order of bits makes these numbers the walls of a maze: neighbours must agree about the wall "
            "between them, and the border must be closed."
        )
    walls = found[0].applied(numbers)
    if any(other[:2] == found[0][:2] and other.applied(numbers) != walls for other in found[1:]):
        raise MazeError(
            "These numbers fit more than one order of wall bits, with a different maze for each. "
            "Save the maze as a drawing."
        )
    return walls, found[0]


def _numbers(table: Table) -> Raster | None:
    if not all(re.fullmatch(r"(?:0[xX])?[0-9A-Fa-f]{1,4}", symbol) for symbol in table.codes):
        return None
    digits = "".join(table.codes)
    base = 2 if set(digits) <= {"0", "1"} else 10 if digits.isdigit() else 16
    values = {symbol: int(symbol, base) for symbol in table.codes}
    if max(values.values()) > 255:
        return None
    return table.raster._replace(data=table.mapped(values.__getitem__))


def recognise(source: SourceFile) -> bool:
    table = source.table
    if len(table.codes) < 3 or table.codes.keys() <= {*"0123", *source.request.legend}:
        return False
    numbers = _numbers(table)
    return bool(numbers and min(numbers.rows, numbers.cols) > 1 and fits(numbers))


def read(source: SourceFile) -> Reading:
    table, request, given = source.table, source.request, source.table.given_ends
    if not (numbers := _numbers(table)):
        raise MazeError("Wall bits are a number from 0 to 255 for each cell, in decimal, hex or binary.")
    walls, fit = fitted(numbers)
    is_mouse = fit.bits == _MOUSE_ORDER and not given.pairs and _is_contest(table, walls)
    if is_mouse:
        fit = fit._replace(bits=(UP, RIGHT, DOWN, LEFT))
        walls = fit.applied(numbers.turned())
    if any(number & ~sum(fit.bits) for number in alphabet_of(numbers.data)):
        request.notes.append("Some cells have other bits than those of the walls. They were set aside.")
    maze = maze_of(walls, request)
    order: bool | None
    if given.are_bare and not table.separator and not table.size and ends.fits(maze, given, True):
        # Packed hex digits with the ends below them are 42's A-Maze-ing, which gives x and then y.
        maze, order = ends.in_order(maze, given, request, column_first=True)
    else:
        maze, order = ends.from_numbers(maze, table, request)
    table.note_set_aside(Ends() if order is None else given, request)
    maze = ends.as_micromouse(maze, request) if is_mouse else ends.from_gaps(maze, gaps(maze, walls), request)
    sides = " ".join(f"{side}{bit}" for side, bit in zip("NESW", fit.bits, strict=True))
    kind = f"{'Wall' if fit.are_walls else 'Opening'} bits {sides}"
    how = "a line a column" if is_mouse else "", ends.order_in_words(given, order)
    return request.answer(maze, "wall-bits", kind, *how, **table.window)


def _is_contest(table: Table, walls: Raster) -> bool:
    """Agreement cannot tell a maze from the same one turned. A micromouse maze shows itself by its start."""
    has_size = walls[1:] in ends.CONTEST_SIZES
    if has_size and table.commonest[0].lower().startswith("0x"):
        return True
    has_start = walls.data[0] == UP | DOWN | LEFT
    return has_start and walls.rows == walls.cols and (has_size or bool(table.size))


def gaps(maze: Maze, walls: Raster) -> list[int]:
    sides = zip(walls.sides(), (UP, LEFT, RIGHT, DOWN), strict=True)
    return ends.border_gaps(maze, [side.translate(lanes.has(bit)) for side, bit in sides])


def _from_both_sides(walls: Raster) -> tuple[int, int]:
    """The maze's cells as each cell has them, and as its neighbours to the right and below do."""

    def stored(right: bytes, right_bit: int, below: bytes, below_bit: int) -> int:
        cells = lanes.pack(right.translate(lanes.has(right_bit))) * RIGHT_WALL
        cells |= lanes.pack(below.translate(lanes.has(below_bit))) * BOTTOM_WALL
        return lanes.pack(Maze(walls.rows, walls.cols, "walls", lanes.unpack(cells, len(walls.data))).cells)

    ours = stored(walls.data, RIGHT, walls.data, DOWN)
    theirs = stored(walls.data[1:], LEFT, walls.data[walls.cols :], UP)
    return ours, theirs


def disputes(walls: Raster) -> int:
    ours, theirs = _from_both_sides(walls)
    return (ours ^ theirs).bit_count()


def maze_of(walls: Raster, request: Request) -> Maze:
    """From each cell's four walls. Where only one of two neighbours has a wall, the legend decides."""
    ours, theirs = _from_both_sides(walls)
    role = request.legend.get(_DISPUTED)
    if ours != theirs and not role:
        words = f"Neighbouring cells disagree about {counted((ours ^ theirs).bit_count(), 'wall')}."
        kept = Choice("One side makes a wall", {"legend": request.legend | {_DISPUTED: "wall"}})
        opened = Choice("A wall needs both sides", {"legend": request.legend | {_DISPUTED: "floor"}})
        request.doubts.append(
            Doubt(words, Ask.IF_THE_OTHER_DIFFERS, kept, opened, note=f"{words} Each was kept.")
        )
    cells = ours & theirs if role == "floor" else ours | theirs
    return Maze(walls.rows, walls.cols, "walls", lanes.unpack(cells, len(walls.data)))
