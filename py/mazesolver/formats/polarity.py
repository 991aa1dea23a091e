"""Which of two symbols is the wall, where custom does not say. Of digits it is 1, unless the border is 0."""

from . import header
from .layout import Sheet
from .legend import Legend
from .raster import Raster
from .reading import Request
from .text import Text


def is_walled_by(raster: Raster, wall: bytes, floor: bytes) -> bool:
    """Whether `wall` closes the border but for a few gaps, around enough `floor` to be a maze."""
    border = raster.border()
    if min(raster.rows, raster.cols) < 4 or len(border.replace(wall, b"")) > max(2, len(border) // 25):
        return False
    corners = raster.row(0)[:: raster.cols - 1] + raster.row(raster.rows - 1)[:: raster.cols - 1]
    return corners == wall * 4 and 3 * raster.data.count(floor) >= len(raster.data) - len(border)


def settle(sheet: Sheet, body: Text, raster: Raster, legend: Legend, request: Request) -> Legend:
    floor = body.present(legend.floor)[:1]
    if not legend.wall or not floor:
        return legend
    other = legend._replace(wall=floor, floor=legend.wall)
    is_in_doubt = legend.guessed or legend.wall + legend.floor == b"10"
    if is_in_doubt and header.end_pairs(sheet):
        is_other = _are_ends_on(legend.wall, sheet, raster) and is_walled_by(raster, floor, legend.wall)
        is_in_doubt = False  # The ends stand on floor, which leaves one reading.
    else:
        is_in_doubt = is_in_doubt and not is_walled_by(raster, legend.wall, floor)
        is_other = is_in_doubt and is_walled_by(raster, floor, legend.wall)
    taken = other if is_other != request.invert else legend
    if is_in_doubt or request.invert:
        request.alternatives["invert"] = f"Read {body.name(taken.floor[0])} as wall"
    if is_in_doubt and not request.invert:
        reason = "since it runs round the border" if is_other else "though the file does not say so"
        request.notes.append(f"{body.name(taken.wall[0])} was read as wall, {reason}.")
    return taken


def _are_ends_on(symbol: bytes, sheet: Sheet, raster: Raster) -> bool:
    """Whether the numbered ends, in one order or the other, all stand on `symbol`."""
    ends = [pair.numbers for pair in header.end_pairs(sheet)]
    return any(
        all(raster.row(row)[col : col + 1] == symbol for row, col in places)
        for places in (ends, [end[::-1] for end in ends])
    )
