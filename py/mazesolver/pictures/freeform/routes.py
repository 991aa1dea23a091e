"""The route through a picture that is solved on its pixels, and the reasons to doubt it.

It is the cheapest path by `costs`, so in a maze with loops it need not be the very shortest.
"""

from array import array
from collections.abc import Iterator, Sequence
from functools import reduce
from heapq import heappop, heappush
from math import ceil, dist
from operator import and_, or_
from typing import NamedTuple

from ... import progress
from ...maze import Maze, MazeError
from ..ink.tones import without
from ..raster.blobs import blobs_of, drawn, spans_in
from ..raster.masks import Bitmap
from ..raster.planes import Plane
from ..raster.strokes import Strokes
from ..reading import FaintInk
from ..terrain import Ground, ground_of
from .costs import costs_of
from .digging import way_out

# In corridors: how far a route may go outside on its way, or in all to and from the doors.
_STRAYING, _TO_THE_DOORS = 1, 8
_MOST_STRETCHES = 40  # Of floor, between which doubtful places are looked for.


class Snag(NamedTuple):
    """A reason to doubt a route, or that there is none."""

    text: str
    cell: int
    is_ink: bool = False
    """Whether it is settled by saying if that place is wall or floor."""


class Route(NamedTuple):
    cells: list[int]
    """Adjacent cells from the start to the nearest goal; empty if there is no way."""
    snags: tuple[Snag, ...] = ()


def route(maze: Maze, terrain: bytes, faint: FaintInk | None = None) -> Route:
    """The way along the middle of the corridors. `maze` may have been edited since `terrain` was read."""
    if maze.start is None or not maze.goals:
        raise MazeError("The maze needs a start and a goal. Choose them on the picture.")
    ground = ground_of(maze, terrain)
    strokes = Strokes(ground.own.plane())
    corridor = strokes.corridor_or_guess
    ends = (maze.start, *maze.goals)
    tunnels = {end: tunnel for end in ends if (tunnel := way_out(ground, end, corridor, strokes.wall))}
    dug = reduce(or_, (tunnel.cells for tunnel in tunnels.values()), Bitmap(maze.cols, maze.rows, 0))
    # The patch of colour that an end stands on is its mark.
    marks = reduce(or_, map(dug.only, ends)).spread(ground.faint, ceil(corridor))
    ground = ground._replace(walls=ground.walls - dug, weak=ground.weak - dug, faint=ground.faint - marks)
    costs = costs_of(ground, corridor)
    # At its ends, a route has no choice of where to be.
    nearby = ceil(corridor / 4)
    excused = (marks | ground.settled | dug.grown(nearby)).grown(nearby) - ground.walls
    doubtful = costs.doubtful - excused
    barred = reduce(and_, (~_way_in(end, ground, corridor) for end in ends), ground.beyond)
    if faint == "wall":
        barred |= doubtful
    cells = _cheapest(without(costs.kinds, barred.plane()), costs.prices, maze.start, maze.goals)

    on_a_wall = "An end is in the middle of a wall. Move it to the side you mean."
    snags = [
        Snag(on_a_wall, end)
        for end, tunnel in tunnels.items()
        if tunnel.is_close_call or len(tunnel.cells) > 2 * corridor
    ]
    snags += _strays(cells, ground, corridor)
    if faint is None and 1 in (crossings := _along(cells, doubtful)):
        crossed = [cells[(start + stop) // 2] for start, stop in spans_in(crossings)]
        sure = ~(ground.walls | doubtful | barred)
        places = _doubtful_places(crossed, sure, doubtful - barred, ceil(corridor / 2 + strokes.wall))
        snags += [Snag("The answer hangs on faint or broken ink.", cell, is_ink=True) for cell in places]
        if 1 in _along(cells, ground.walls):
            cells = []
    return Route(cells, tuple(snags))


def _way_in(end: int, ground: Ground, corridor: float) -> Bitmap:
    """Where an end that stands beyond the corners, as on an arrow, may look for its door."""
    near, inside = ground.walls.only(end), ~(ground.walls | ground.outside)
    if not inside or not near & ground.beyond:
        return near
    while not near & inside:
        near = near.grown(ceil(corridor / 2))
    return near.grown(ceil(corridor))


def _along(cells: Sequence[int], mask: Bitmap) -> bytes:
    return bytes(map(mask.plane().data.__getitem__, cells))


def _doubtful_places(crossed: list[int], sure: Bitmap, doubtful: Bitmap, reach: int) -> list[int]:
    """A cell in each place that the route crosses, and in any other that parts two stretches of floor."""
    stretches = sorted(blobs_of(sure, diagonal=False), key=lambda stretch: -stretch.area)
    reached = shared = sure - sure
    for stretch in stretches[:_MOST_STRETCHES]:
        if stretch.area > reach**2:
            near = Bitmap.of(drawn([stretch], sure)).spread(doubtful, reach)
            reached, shared = reached | near, shared | reached & near
    places = [divmod(cell, sure.width)[::-1] for cell in crossed]
    places += [place.middle_pixel() for place in blobs_of(shared)]
    apart: list[tuple[int, ...]] = []
    for place in places:
        if all(dist(place, other) > reach for other in apart):
            apart.append(place)
    return [y * sure.width + x for x, y in apart]


def _cheapest(kinds: Plane, prices: list[int], start: int, goals: tuple[int, ...]) -> list[int]:
    """Dijkstra's search. The cost is the cell's own, so the first way found into a cell is its best.

    The prices are too far apart for the ring of buckets in `solvers.fast`, so their sums wait in a heap.
    """
    width = kinds.width + 1  # A wall after each row, and a row of wall below, spare all bounds checks.
    ahead = bytearray(b"\0".join(map(kinds.row, range(kinds.height))) + bytes(width + 1))
    source, targets = start + start // kinds.width, {goal + goal // kinds.width for goal in goals}
    parent = array("i", [-1]) * len(ahead)
    ahead[source], parent[source] = 0, source
    waiting, totals, done = {0: [source]}, [0], 0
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
                if ahead[beside]:
                    paid = so_far + prices[ahead[beside]]
                    ahead[beside], parent[beside] = 0, cell
                    if paid in waiting:
                        waiting[paid].append(beside)
                    else:
                        waiting[paid] = [beside]
                        heappush(totals, paid)
        if (done + len(cells)) // progress.STRIDE > done // progress.STRIDE:
            progress.report("Solving", done, len(ahead))
        done += len(cells)
    return []


def _strays(cells: list[int], ground: Ground, corridor: float) -> Iterator[Snag]:
    """A route may be outside on its way to and from the doors, but not for long, nor in between."""
    outside = _along(cells, ground.outside)
    inner = outside.strip(b"\1")
    to_doors = len(outside) - len(inner)
    if inner.count(1) > _STRAYING * corridor or to_doors > min(_TO_THE_DOORS * corridor, 2 * len(inner)):
        middle = sum(max(spans_in(outside), key=lambda span: span[1] - span[0])) // 2
        yield Snag("No way was found inside the maze, so this route goes round the outside.", cells[middle])
