"""The route through a picture that is solved on its pixels, and the reasons to doubt it."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from math import ceil
from typing import NamedTuple

from ... import progress
from ...maze import Maze, MazeError
from ..raster.blobs import RUN, Blob, blobs_of
from ..raster.masks import Mask
from ..raster.planes import Plane, total
from ..raster.strokes import Strokes
from .costs import FAINT, OUTSIDE, Costs, costs_of
from .digging import way_out
from .terrain import Ground, ground_of

# In corridors: how far a route may go outside on its way, or in all to and from the doors, or in the open.
_STRAYING, _TO_THE_DOORS, _IN_THE_OPEN = 3, 8, 10
_POCKET = 1.5  # Corridors. An end in no more room than this is inside a letter.
_WEAK_PRICE = 200  # Steps, for each cell of weak ink: the way that crosses least of it is the likeliest.


class Snag(NamedTuple):
    """A reason to doubt a route, or that there is none."""

    text: str
    cell: int
    is_ink: bool = False
    """Whether it is settled by saying if that place is wall or floor."""


@dataclass(frozen=True)
class Route:
    cells: list[int]
    """Adjacent cells from the start to the nearest goal; empty if there is no way."""
    snags: tuple[Snag, ...] = ()

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(snag.text for snag in self.snags)


def route(maze: Maze, terrain: bytes) -> Route:
    """The way along the middle of the corridors. `maze` may have been edited since `terrain` was read."""
    if maze.start is None or not maze.goals:
        raise MazeError("The maze needs a start and a goal. Choose them on the picture.")
    ground = ground_of(maze, terrain)
    strokes = Strokes.of(ground.own.plane())
    corridor = strokes.corridor_or_guess
    ends = (maze.start, *maze.goals)
    tunnels = {end: tunnel for end in ends if (tunnel := way_out(ground, end, corridor, strokes.wall))}
    dug = Mask(maze.cols, maze.rows, 0)
    for tunnel in tunnels.values():
        dug |= tunnel.cells
    ground = ground._replace(walls=ground.walls - dug)
    costs = costs_of(ground, corridor)
    cells = _cheapest(costs.kinds, costs.prices, maze.start, maze.goals)
    on_a_wall = "An end is in the middle of a wall. Move it to the side you mean."
    snags = [Snag(on_a_wall, end) for end, tunnel in tunnels.items() if tunnel.is_close_call][:1]
    snags += _snags(cells, ground, costs, dug, corridor) if cells else _why_not(ground, ends, corridor)
    return Route(cells, tuple(snags))


def _cheapest(kinds: Plane, prices: list[int], start: int, goals: tuple[int, ...]) -> list[int]:
    """Dijkstra's search. The cost is the cell's own, so the first way found into a cell is its best."""
    width = kinds.width + 1  # A wall after each row, and a row of wall below, spare all bounds checks.
    ahead = bytearray(b"\0".join(map(kinds.row, range(kinds.height))) + bytes(width + 1))
    source, targets = start + start // kinds.width, {goal + goal // kinds.width for goal in goals}
    parent = array("i", [-1]) * len(ahead)
    ahead[source], parent[source] = 0, source
    waiting: defaultdict[int, list[int]] = defaultdict(list, {0: [source]})
    totals, done = [0], 0
    while totals:
        so_far = heappop(totals)
        cells = waiting.pop(so_far)
        if not targets.isdisjoint(cells):
            path = [min(targets.intersection(cells))]
            while path[-1] != source:
                path.append(parent[path[-1]])
            return [cell - cell // width for cell in reversed(path)]
        for cell in cells:
            for beside in (cell - width, cell + 1, cell + width, cell - 1):
                if kind := ahead[beside]:
                    ahead[beside], parent[beside] = 0, cell
                    bucket = waiting[so_far + prices[kind]]
                    if not bucket:
                        heappush(totals, so_far + prices[kind])
                    bucket.append(beside)
        if (done + len(cells)) // progress.STRIDE > done // progress.STRIDE:
            progress.report("Solving", done, len(ahead))
        done += len(cells)
    return []


def _snags(cells: list[int], ground: Ground, costs: Costs, dug: Mask, corridor: float) -> Iterator[Snag]:
    def along(mask: Mask) -> bytes:
        return bytes(map(mask.plane().data.__getitem__, cells))

    near = ceil(corridor)
    outside = along(ground.outside)
    inner = outside.strip(b"\1")
    to_doors = len(outside) - len(inner)
    if inner.count(1) > _STRAYING * corridor or to_doors > min(_TO_THE_DOORS * corridor, 2 * len(inner)):
        text = "No way was found inside the maze, so this route goes round the outside."
        yield Snag(text, _middle(cells, outside))
    else:
        bare = along((~ground.walls.grown(near)).grown(near) - ground.outside)
        if bare.count(1) > _IN_THE_OPEN * corridor:
            yield Snag(
                "The route crosses a wide open space. Check that it is not the margin.", _middle(cells, bare)
            )
    # Near its ends, a route has no choice of where to be.
    excused = along(dug.grown(near // 2) | ground.settled.grown(near // 4))
    kinds = [
        costs.kinds.data[cell] % OUTSIDE if near <= step < len(cells) - near and not excused[step] else 0
        for step, cell in enumerate(cells)
    ]
    if FAINT in kinds:
        text = "The route crosses faint ink that may be a wall, so it depends on the threshold."
        yield Snag(text, _middle(cells, bytes(kind == FAINT for kind in kinds)), is_ink=True)
    elif any(cracks := bytes(kind in costs.cracks for kind in kinds)):
        text = "The route squeezes through a very narrow gap, which may be a break in a wall."
        yield Snag(text, _middle(cells, cracks), is_ink=True)


def _middle(cells: Sequence[int], flags: bytes) -> int:
    """The cell in the middle of the longest stretch that is flagged."""
    return cells[sum(max(RUN.finditer(flags), key=lambda run: len(run[0])).span()) // 2]


def _why_not(ground: Ground, ends: tuple[int, ...], corridor: float) -> Iterator[Snag]:
    def region_of(cell: int) -> Blob | None:
        y, x = divmod(cell, ground.walls.width)
        return next((region for region in regions if region.holds(x, y)), None)

    passable = (~(ground.walls - ground.weak)).plane()
    regions = blobs_of(passable, diagonal=False)
    first, *others = found = list(map(region_of, ends))
    if first and first in others:
        weak = ground.weak.plane().data
        # Cross it in the middle, where one click will settle it all.
        aside = ground.weak & (ground.walls - ground.weak).grown(int(corridor / 3))
        kinds = passable.with_data(total([passable.data, weak, aside.plane().data], len(weak)))
        way = _cheapest(kinds, [0, 1, _WEAK_PRICE, 2 * _WEAK_PRICE], ends[0], ends[1:])
        text = "Faint ink blocks the way. If it is not a wall, lower the threshold or rub it out."
        yield Snag(text, _middle(way, bytes(map(weak.__getitem__, way))), is_ink=True)
        return
    for end, region in zip(ends, found, strict=True):
        if region and region.box.extent < _POCKET * corridor:
            yield Snag(
                "An end is shut in. If it is inside a letter or a ring, move it into the corridor.", end
            )
            return
