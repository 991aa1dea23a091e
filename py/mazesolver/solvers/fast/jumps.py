"""Jump point search with diagonals, where a straight jump is one `bytes.find`.

Only the ends of straight runs are queued: a diagonal run is walked on the spot. Jumps take no notice of the
goal, so those that one search finds serve the next on the same map. The search ends at the first jump point
with a clear way to the goal, since its estimate is then exact.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache, partial
from heapq import heappop, heappush
from itertools import chain

from ... import lanes, progress
from ...maze import Maze
from ..estimates import gaps
from ..flood import mask_of
from ..jump_points import AT_REST, BITS, WAYS, Way, filled_in, forced, legs, ways_on
from ..search import Search, path_to

STRAIGHT, SLANT = 33461, 47321
"""Whole lengths, in a ratio within a billionth of the root of 2, so that equal routes share a bucket."""

_DIAGONALS = sum(BITS[way] for way in WAYS[4:])
_SAMPLE_CELLS = 4001
_MOST_KEPT = 200_000
_ARRIVALS = *WAYS[:4], AT_REST

Jump = tuple[int, int, int, int, int]
"""The cell where it lands, its length, that row and column, and the key to the jumps that follow."""


@cache
def _turns(way: Way) -> bytes:
    """By exits: whether a straight run is at a jump point."""
    return lanes.table(lambda exits: bool(forced(way, exits)))


@cache
def _stops(way: Way) -> bytes:
    return lanes.table(lambda exits: _turns(way)[exits] or not exits & BITS[way])


@cache
def _ways_on() -> list[list[list[int]]]:
    """By arrival and exits, the numbers of the ways to try."""
    return [[list(map(WAYS.index, ways_on(way, exits, True))) for exits in range(256)] for way in _ARRIVALS]


class Jumps(dict[int, tuple[Jump, ...]]):
    """The jumps from a cell, found when first needed. A key is 8 times the cell, plus how it was entered."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        sample = maze.exits[:: maze.size // _SAMPLE_CELLS | 1].translate(lanes.has(_DIAGONALS), b"\0")
        self.have_room = 3 * sample.count(1) > len(sample)
        """A guess from a sample. In corridors one cell wide, plain A* is quicker."""
        by_columns = b"".join([maze.exits[col :: maze.cols] for col in range(maze.cols)])
        # For each straight way: where runs stop, laid out along them; its jump points; its bit; its number.
        runs = {AT_REST: (b"", b"", 0, 0)} | {
            way: (
                (by_columns if way[0] else maze.exits).translate(_stops(way)),
                _turns(way),
                BITS[way],
                number,
            )
            for number, way in enumerate(WAYS[:4])
        }
        self._ways_on = _ways_on()
        self._plans = [
            (down, right, BITS[down, right] * abs(down * right), runs[down, 0], runs[0, right])
            for down, right in WAYS
        ]

    def __missing__(self, key: int) -> tuple[Jump, ...]:
        exits, rows, cols, source = self.maze.exits, self.maze.rows, self.maze.cols, key >> 3
        jumps, place = [], divmod(source, cols)
        for way in self._ways_on[key & 7][exits[source]]:
            down, right, slant, column_runs, row_runs = self._plans[way]
            column_stops, column_turns, column_bit, column_way = column_runs
            row_stops, row_turns, row_bit, row_way = row_runs
            cell, length, (row, col) = source, 0, place
            while True:  # Once for a straight way, and once for each cell of a diagonal.
                if slant:
                    row, col, cell, length = (
                        row + down,
                        col + right,
                        cell + down * cols + right,
                        length + SLANT,
                    )
                here = exits[cell]
                if here & column_bit:
                    at = col * rows + row
                    far = (column_stops.find(1, at + 1) if down > 0 else column_stops.rfind(1, 0, at)) - at
                    if column_turns[exits[end := cell + far * cols]]:
                        jumps.append(
                            (end, length + far * down * STRAIGHT, row + far, col, end << 3 | column_way)
                        )
                if here & row_bit:
                    far = (row_stops.find(1, cell + 1) if right > 0 else row_stops.rfind(1, 0, cell)) - cell
                    if row_turns[exits[end := cell + far]]:
                        jumps.append(
                            (end, length + far * right * STRAIGHT, row, col + far, end << 3 | row_way)
                        )
                if not here & slant:
                    break
        found = self[key] = tuple(jumps)
        return found

    def is_clear(self, cell: int, goal: int) -> bool:
        """Whether a diagonal run and then a straight one lead to the goal."""
        for way, count in legs(cell, goal, self.maze.cols):
            step = way[0] * self.maze.cols + way[1]
            if 0 in self.maze.exits[cell : cell + count * step : step].translate(lanes.has(BITS[way])):
                return False
            cell += count * step
        return True

    def farthest_view(self, cell: int) -> int:
        """The most moves in a straight line from `cell`."""
        exits, cols, (row, col) = self.maze.exits, self.maze.cols, self.maze.position(cell)
        across, column = exits[cell - col : cell - col + cols], exits[col::cols]
        lines = column[row::-1], across[col:], column[row:], across[col::-1]
        return max(line.translate(lanes.has(1 << way)).index(0) for way, line in enumerate(lines))


_kept = lru_cache(maxsize=1)(Jumps)


def jumps_of(maze: Maze) -> Jumps:
    """The last map's jumps are kept, for a maze that differs from it only in its ends."""
    return _kept(replace(maze, cells=bytes(maze.cells), start=None, goals=()))


def jump_search(jumps: Jumps, start: int, goal: int) -> Search:
    maze = jumps.maze
    (row, col), extra = maze.position(goal), SLANT - STRAIGHT
    down, down_extra = gaps(maze.rows, row, row, STRAIGHT), gaps(maze.rows, row, row, extra)
    across, across_extra = gaps(maze.cols, col, col, STRAIGHT), gaps(maze.cols, col, col, extra)
    # A clear way ends in a straight run, which can be no longer than the view from the goal.
    view = STRAIGHT * jumps.farthest_view(goal)
    paid, parents = {start: 0}, {start: start}
    # The queue is a bucket for each value of f, and a heap of those values.
    scores, buckets = [0], {0: [(start, 0, *maze.position(start), start << 3 | _ARRIVALS.index(AT_REST))]}
    path: list[int] = []
    next_report = progress.STRIDE
    while scores and not path:
        bucket = buckets[score := heappop(scores)]
        while bucket:
            cell, _, row, col, key = bucket.pop()
            if (so_far := paid[cell]) < 0:
                continue
            paid[cell] = -1  # Visited, and nothing can beat it.
            if -view <= down[row] - across[col] <= view and jumps.is_clear(cell, goal):
                path = filled_in([*path_to(cell, parents), goal], maze.cols)
                break
            for jump in jumps[key]:
                end, f, row, col, _ = jump
                f += so_far
                if end not in paid or f < paid[end]:
                    paid[end], parents[end] = f, cell
                    f += (
                        down[row] + across_extra[col]
                        if down[row] > across[col]
                        else across[col] + down_extra[row]
                    )
                    if f in buckets:
                        buckets[f].append(jump)
                    else:
                        buckets[f] = [jump]
                        heappush(scores, f)
        del buckets[score]
        if len(paid) > next_report:
            next_report += progress.STRIDE
            progress.report("Searching", len(paid), maze.size)
    if len(jumps) > _MOST_KEPT:
        jumps.clear()
    return Search(path, partial(_reached, maze.size, paid, path))


def _reached(size: int, *cells: Iterable[int]) -> bytes:
    return mask_of(chain(*cells), size)
