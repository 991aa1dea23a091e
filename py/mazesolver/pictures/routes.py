"""The route through a picture that is solved on its pixels.

It is the cheapest path, where a step costs more the nearer it is to a wall. A step outside the maze, through
a crack or over faint ink costs more than any honest detour, so it is taken only as a last resort, and noted.
"""

from array import array
from collections import defaultdict
from dataclasses import dataclass
from heapq import heappop, heappush
from math import ceil

from .. import lanes, progress
from ..maze import Maze, MazeError
from .blobs import Blob, blobs_of
from .digging import way_out
from .planes import Plane, total
from .strokes import Strokes
from .terrain import Ground, ground_of

_LEVELS = 12
_OUTSIDE = 16  # Added to the kind of a cell that is outside the maze.
_DETOUR = 50_000


@dataclass(frozen=True)
class Route:
    cells: list[int]
    notes: tuple[str, ...] = ()


def route(maze: Maze, terrain: bytes) -> Route:
    if maze.start is None or not maze.goals:
        raise MazeError("The maze needs a start and a goal. Choose them on the picture.")
    ground = ground_of(maze, terrain)
    strokes = Strokes.of(ground.ink.plane())
    corridor = strokes.corridor or max(maze.rows, maze.cols) / 10
    notes = []
    for end in (maze.start, *maze.goals):
        if dug := way_out(ground, end, corridor, strokes.wall):
            ground = ground._replace(walls=ground.walls - dug[0])
            if dug[1]:
                notes.append("An end is in the middle of a wall. Move it to the side you mean.")
    kinds, costs, crack = _kinds(ground, corridor)
    cells = _cheapest(kinds, costs, maze.start, maze.goals)
    notes += (
        _doubts(cells, kinds, crack, corridor)
        if cells
        else _why_not(ground, maze.start, maze.goals, corridor)
    )
    return Route(cells, tuple(dict.fromkeys(notes)))


def _kinds(ground: Ground, corridor: float) -> tuple[Plane, list[int], int]:
    """Each cell's kind, the cost of a step onto each kind, and the last kind that counts as a crack.

    Kind 0 is wall and 1 is faint ink. From 2 up, the cell is ever further from both.
    """
    half = max(1.0, 0.6 * corridor)
    radii = sorted({round(half * (level / (_LEVELS - 1)) ** 1.4) for level in range(_LEVELS)})
    near, layers = ground.walls | ground.faint, [~ground.walls]
    for step in range(radii[-1] + 1):
        near = near.rounded(step) if step else near
        if step in radii:
            layers.append(~near)
    outside = ground.outside.plane().data.translate(lanes.table(lambda flag: flag and _OUTSIDE))
    kinds = total([*(layer.plane().data for layer in layers), outside], len(outside))
    honest = [round(2 * ((half + 1) / (radius + 1)) ** 1.5) for radius in radii]
    cracks = [ceil(2 * corridor) * _DETOUR >> 2 * radius for radius in radii if radius < int(corridor / 8)]
    inside = [0, ceil(3 * corridor) * _DETOUR, *map(max, cracks, honest), *honest[len(cracks) :]]
    costs = inside + [0] * (_OUTSIDE - len(inside))
    costs += [cost + min(cost, 8) * _DETOUR // 2 for cost in inside]
    return Plane(near.width, near.height, kinds), costs, 1 + len(cracks)


def _cheapest(kinds: Plane, costs: list[int], start: int, goals: tuple[int, ...]) -> list[int]:
    """Dijkstra's search. The cost is the cell's own, so the first way found into a cell is its best."""
    width = kinds.width + 1  # A wall after each row, and a row of wall below, spare all bounds checks.
    ahead = bytearray(b"\0".join(map(kinds.row, range(kinds.height))) + bytes(width + 1))
    source, *targets = (cell + cell // kinds.width for cell in (start, *goals))
    parent = array("i", [-1]) * len(ahead)
    ahead[source], parent[source] = 0, source
    waiting: defaultdict[int, list[int]] = defaultdict(list, {0: [source]})
    totals, done = [0], 0
    while totals:
        if (found := next((target for target in targets if parent[target] >= 0), None)) is not None:
            path = [found]
            while path[-1] != source:
                path.append(parent[path[-1]])
            return [cell - cell // width for cell in reversed(path)]
        so_far = heappop(totals)
        cells = waiting.pop(so_far)
        for cell in cells:
            for beside in (cell - width, cell + 1, cell + width, cell - 1):
                if kind := ahead[beside]:
                    ahead[beside], parent[beside] = 0, cell
                    bucket = waiting[so_far + costs[kind]]
                    if not bucket:
                        heappush(totals, so_far + costs[kind])
                    bucket.append(beside)
        if (done + len(cells)) // progress.STRIDE > done // progress.STRIDE:
            progress.report("Solving", done, len(ahead))
        done += len(cells)
    return []


def _doubts(cells: list[int], kinds: Plane, crack: int, corridor: float) -> list[str]:
    outside = bytes(kinds.data[cell] // _OUTSIDE for cell in cells)
    # Near its ends, a route has no choice of where to be.
    steps = bytes(kinds.data[cell] % _OUTSIDE for cell in cells)[ceil(corridor) : -ceil(corridor)]
    inner = outside.strip(b"\1")
    notes = []
    if inner.count(1) > 3 * corridor or len(outside) - len(inner) > min(8 * corridor, 2 * len(inner)):
        notes.append("No way was found inside the maze, so this route goes round the outside.")
    if 1 in steps:
        notes.append("The route crosses faint ink that may be a wall, so it depends on the threshold.")
    elif min(steps.strip(bytes(range(crack + 1))), default=crack + 1) <= crack:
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
