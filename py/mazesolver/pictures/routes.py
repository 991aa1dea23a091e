"""The route through a picture that is solved on its pixels, and the reasons to doubt it."""

from array import array
from collections import defaultdict
from dataclasses import dataclass
from heapq import heappop, heappush
from math import ceil

from .. import progress
from ..maze import Maze, MazeError
from .blobs import Blob, blobs_of
from .costs import FAINT, OUTSIDE, Costs, costs_of
from .digging import way_out
from .masks import Mask
from .planes import Plane
from .strokes import Strokes
from .terrain import Ground, ground_of


@dataclass(frozen=True)
class Route:
    cells: list[int]
    """Adjacent cells from the start to the nearest goal; empty if there is no way."""
    notes: tuple[str, ...] = ()


def route(maze: Maze, terrain: bytes) -> Route:
    """The way along the middle of the corridors. `maze` may have been edited since `terrain` was read."""
    if maze.start is None or not maze.goals:
        raise MazeError("The maze needs a start and a goal. Choose them on the picture.")
    ground = ground_of(maze, terrain)
    strokes = Strokes.of(ground.own.plane())
    corridor = strokes.corridor_or_guess
    tunnels = list(
        filter(None, (way_out(ground, end, corridor, strokes.wall) for end in (maze.start, *maze.goals)))
    )
    dug = Mask(maze.cols, maze.rows, 0)
    for tunnel in tunnels:
        dug |= tunnel.cells
    ground = ground._replace(walls=ground.walls - dug)
    costs = costs_of(ground, corridor)
    cells = _cheapest(costs.kinds, costs.prices, maze.start, maze.goals)
    if cells:
        notes = _doubts(cells, ground, costs, dug, corridor)
    else:
        notes = _why_not(ground, maze.start, maze.goals, corridor)
    if any(tunnel.is_close_call for tunnel in tunnels):
        notes.insert(0, "An end is in the middle of a wall. Move it to the side you mean.")
    return Route(cells, tuple(notes))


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


def _doubts(cells: list[int], ground: Ground, costs: Costs, dug: Mask, corridor: float) -> list[str]:
    def along(mask: Mask) -> bytes:
        return bytes(map(mask.plane().data.__getitem__, cells))

    notes, porch = [], ceil(corridor)
    outside = along(ground.outside)
    inner = outside.strip(b"\1")
    if inner.count(1) > 3 * corridor or len(outside) - len(inner) > min(8 * corridor, 2 * len(inner)):
        notes.append("No way was found inside the maze, so this route goes round the outside.")
    elif along((~ground.walls.grown(porch)).grown(porch) - ground.outside).count(1) > 10 * corridor:
        notes.append("The route crosses a wide open space. Check that it is not the margin.")
    # Near its ends, a route has no choice of where to be.
    steps = zip(cells[porch:-porch], along(dug.grown(porch // 2))[porch:-porch], strict=True)
    kinds = bytes(costs.kinds.data[cell] % OUTSIDE for cell, is_dug in steps if not is_dug)
    if FAINT in kinds:
        notes.append("The route crosses faint ink that may be a wall, so it depends on the threshold.")
    elif any(kind in costs.cracks for kind in kinds):
        notes.append("The route squeezes through a very narrow gap, which may be a break in a wall.")
    return notes


def _why_not(ground: Ground, start: int, goals: tuple[int, ...], corridor: float) -> list[str]:
    def region_of(cell: int, regions: list[Blob]) -> Blob | None:
        y, x = divmod(cell, ground.walls.width)
        return next((region for region in regions if region.holds(x, y)), None)

    regions = blobs_of((~(ground.walls - ground.weak)).plane(), diagonal=False)
    first, *others = (region_of(end, regions) for end in (start, *goals))
    if first and first in others:
        return ["Faint ink blocks the way. If it is not a wall, lower the threshold or rub it out."]
    if any(region and region.box.extent < 1.5 * corridor for region in (first, *others)):
        return ["An end is shut in. If it is inside a letter or a ring, move it into the corridor."]
    return []
