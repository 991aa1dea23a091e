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
from .digging import way_out
from .planes import Plane, total
from .strokes import Strokes
from .terrain import Ground, ground_of

_LEVELS = 12
_OUTSIDE, _GOAL = _LEVELS + 2, _LEVELS + 3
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
    if cells:
        notes += _doubts(cells, ground, kinds, crack, corridor)
    return Route(cells, tuple(dict.fromkeys(notes)))


def _kinds(ground: Ground, corridor: float) -> tuple[Plane, list[int], int]:
    """Each cell's kind, the cost of a step onto each kind, and the last kind that counts as a crack."""
    half = max(1.0, 0.6 * corridor)
    radii = sorted({round(half * (level / (_LEVELS - 1)) ** 1.4) for level in range(_LEVELS)})
    near, layers = ground.walls | ground.faint, [~ground.walls]
    for step in range(radii[-1] + 1):
        near = near.rounded(step) if step else near
        if step in radii:
            layers.append(~near)
    outside = ground.outside & layers[min(2, len(layers) - 1)] if corridor > 6 else ground.outside & layers[1]
    count = near.width * near.height
    flags = [(layer - outside).plane().data for layer in layers]
    kinds = total(
        [*flags, outside.plane().data.translate(lanes.table(lambda flag: flag and _OUTSIDE))], count
    )
    narrow = int(corridor / 8)
    costs = [0] * (_GOAL + 1)
    costs[_OUTSIDE] = _DETOUR
    costs[1] = ceil(8 * corridor) * _DETOUR
    for kind, radius in enumerate(radii, 2):
        honest = round(2 * ((half + 1) / (radius + 1)) ** 1.5)
        costs[kind] = max(honest, ceil(2 * corridor) * _DETOUR >> 3 * radius) if radius < narrow else honest
    crack = 1 + sum(radius < narrow for radius in radii)
    return Plane(near.width, near.height, kinds), costs, crack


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


def _doubts(cells: list[int], ground: Ground, kinds: Plane, crack: int, corridor: float) -> list[str]:
    steps = bytes(kinds.data[cell] for cell in cells)
    porch = ceil(corridor)
    middle = steps[porch:-porch]
    notes = []
    outside = ground.outside.plane().data
    away = bytes(outside[cell] for cell in cells)
    inner = away.strip(b"\1")
    if inner.count(1) > 3 * corridor or away.count(0) < away.count(1) / 2:
        notes.append("No way was found inside the maze, so this route goes round the outside.")
    if 1 in middle:
        notes.append("The route crosses faint ink that may be a wall. It depends on the threshold.")
    elif any(kind <= crack for kind in middle):
        notes.append(
            "The route squeezes through a gap much narrower than the corridors: it may be a broken wall."
        )
    return notes
