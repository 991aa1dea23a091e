"""Jump point search with diagonals, where a straight jump is one `bytes.find`.

Only the ends of straight runs are queued: a diagonal run is walked on the spot. Jumps take no notice of the
goal, so those that one search finds serve the next on the same map. The search ends at the first jump point
with a clear way to the goal, since its estimate is then exact.
"""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from itertools import chain

from ... import lanes, progress
from ...maze import Maze
from ..flood import mask_of
from ..jump_points import AT_REST, BITS, WAYS, Direction, filled_in, forced, ways_on
from ..search import Search, path_to

STRAIGHT, SLANT = 33461, 47321
"""Whole lengths, in a ratio within a billionth of the root of 2, so that equal routes share a bucket."""

_CLUTTERED_SHARE = 0.15
_MOST_KEPT = 200_000
_ARRIVALS = *WAYS[:4], AT_REST

Jump = tuple[int, int, int, int, int]
"""The cell where it lands, its length, that row and column, and the key to the jumps that follow."""

_Straight = tuple[bytes, bytes, int, int]
"""A straight way: where its runs stop, laid out along them; its jump points by exits; its bit; its number."""


@cache
def _turns(way: Direction) -> bytes:
    """By exits: whether a straight run is at a jump point."""
    return lanes.table(lambda exits: bool(forced(way, exits)))


@cache
def _stops(way: Direction) -> bytes:
    return lanes.table(lambda exits: _turns(way)[exits] or not exits & BITS[way])


@cache
def _corners() -> bytes:
    """By exits: whether a run can arrive, and be at a jump point."""
    return lanes.table(lambda exits: any(exits & BITS[-a, -b] and _turns((a, b))[exits] for a, b in WAYS[:4]))


@cache
def _ways_on(arrival: int, exits: int) -> list[int]:
    return list(map(WAYS.index, ways_on(_ARRIVALS[arrival], exits, True)))


class Jumps(dict[int, tuple[Jump, ...]]):
    """The jumps from a cell, found when first needed. A key is 8 times the cell, plus how it was entered."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        sample = lanes.sample(maze.exits).translate(_corners(), b"\0")
        self.are_short = sample.count(1) > _CLUTTERED_SHARE * len(sample)
        """A guess from a sample, which can cost time and never the answer."""

    @cached_property
    def _plans(self) -> list[tuple[int, int, int, _Straight, _Straight]]:
        """For each way: its rows and columns, its bit if it is diagonal, and its two straight runs."""
        exits, cols = self.maze.exits, self.maze.cols
        by_columns = b"".join([exits[col::cols] for col in range(cols)])
        runs = {AT_REST: (b"", b"", 0, 0)} | {
            way: ((by_columns if way[0] else exits).translate(_stops(way)), _turns(way), BITS[way], number)
            for number, way in enumerate(WAYS[:4])
        }
        return [
            (down, right, BITS[down, right] * abs(down * right), runs[down, 0], runs[0, right])
            for down, right in WAYS
        ]

    def __missing__(self, key: int) -> tuple[Jump, ...]:
        exits, rows, cols, source = self.maze.exits, self.maze.rows, self.maze.cols, key >> 3
        jumps, place, plans = [], divmod(source, cols), self._plans
        for way in _ways_on(key & 7, exits[source]):
            down, right, slant, column_runs, row_runs = plans[way]
            column_stops, column_turns, column_bit, column_way = column_runs
            row_stops, row_turns, row_bit, row_way = row_runs
            cell, length, (row, col) = source, 0, place
            while True:  # Once for a straight way, and once for each cell of a diagonal.
                if slant:
                    row, col = row + down, col + right
                    cell, length = row * cols + col, length + SLANT
                here = exits[cell]
                if here & column_bit:
                    at = col * rows + row
                    far = (column_stops.find(1, at + 1) if down > 0 else column_stops.rfind(1, 0, at)) - at
                    if column_turns[exits[end := cell + far * cols]]:
                        total = length + far * down * STRAIGHT
                        jumps.append((end, total, row + far, col, end * 8 + column_way))
                if here & row_bit:
                    end = row_stops.find(1, cell + 1) if right > 0 else row_stops.rfind(1, 0, cell)
                    if row_turns[exits[end]]:
                        total = length + (end - cell) * right * STRAIGHT
                        jumps.append((end, total, row, col + end - cell, end * 8 + row_way))
                if not here & slant:
                    break
        found = self[key] = tuple(jumps)
        return found

    @cached_property
    def ramps(self) -> tuple[list[int], list[int]]:
        """What a gap adds to the distance as the longer one, and as the shorter. They fall to 0 and rise."""
        gaps = list(map(abs, range(-(most := max(self.maze.rows, self.maze.cols)), most)))
        return [gap * STRAIGHT for gap in gaps], [gap * (SLANT - STRAIGHT) for gap in gaps]


_kept = lru_cache(maxsize=1)(Jumps)


def jumps_of(maze: Maze) -> Jumps:
    """The last map's jumps are kept, for a maze that differs from it only in its ends."""
    return _kept(maze.with_open_ends(None, ()))


def _line_of_sight(maze: Maze, goal: int) -> tuple[Callable[[int, int], bool], int, int]:
    """Whether a diagonal run and then a straight one lead from a row and column to the goal.

    Then the longest that the straight run can be: along the goal's column, and along its row.
    """
    exits, cols, (goal_row, goal_col) = maze.exits, maze.cols, maze.position(goal)
    across, column = exits[goal - goal_col : goal - goal_col + cols], exits[goal_col::cols]
    lines = column[goal_row::-1], across[goal_col:], column[goal_row:], across[goal_col::-1]
    above, right_of, below, left_of = (
        line.translate(lanes.has(1 << way)).index(0) for way, line in enumerate(lines)
    )

    def is_clear(row: int, col: int) -> bool:
        down, right = 1 if row < goal_row else -1, 1 if col < goal_col else -1
        rows_left, cols_left, bit = (goal_row - row) * down, (goal_col - col) * right, BITS[down, right]
        if rows_left - cols_left > (above if down > 0 else below):
            return False
        if cols_left - rows_left > (left_of if right > 0 else right_of):
            return False
        cell, step = row * cols + col, down * cols + right
        count = min(rows_left, cols_left)
        return not count or 0 not in exits[cell : cell + count * step : step].translate(lanes.has(bit))

    return is_clear, max(above, below), max(left_of, right_of)


def jump_search(jumps: Jumps, start: int, goal: int) -> Search:
    maze = jumps.maze
    (row, col), middle = maze.position(goal), len(jumps.ramps[0]) // 2
    down, down_extra = (ramp[middle - row : middle - row + maze.rows] for ramp in jumps.ramps)
    across, across_extra = (ramp[middle - col : middle - col + maze.cols] for ramp in jumps.ramps)
    is_clear, column_view, row_view = _line_of_sight(maze, goal)
    least_lead, most_lead = -STRAIGHT * row_view, STRAIGHT * column_view
    best_g, parents = {start: 0}, {start: start}
    # The queue is a bucket for each value of f, and a heap of those values.
    scores, buckets = [0], {0: [(start, 0, *maze.position(start), start * 8 + _ARRIVALS.index(AT_REST))]}
    path: list[int] = []
    next_report = progress.STRIDE
    while scores and not path:
        bucket = buckets[score := heappop(scores)]
        while bucket:
            cell, _, row, col, key = bucket.pop()
            if (so_far := best_g[cell]) < 0:
                continue
            best_g[cell] = -1  # Visited, and nothing can beat it.
            if least_lead <= down[row] - across[col] <= most_lead and is_clear(row, col):
                path = filled_in([*path_to(cell, parents), goal], maze.cols)
                break
            for jump in jumps[key]:
                end, f, row, col, _ = jump
                f += so_far
                if end not in best_g or f < best_g[end]:
                    best_g[end], parents[end] = f, cell
                    if down[row] > across[col]:
                        f += down[row] + across_extra[col]
                    else:
                        f += across[col] + down_extra[row]
                    if f in buckets:
                        buckets[f].append(jump)
                    else:
                        buckets[f] = [jump]
                        heappush(scores, f)
        del buckets[score]
        if len(best_g) > next_report:
            next_report += progress.STRIDE
            progress.report("Searching", len(best_g), maze.size)
    if len(jumps) > _MOST_KEPT:
        jumps.clear()
    return Search(path, lambda: mask_of(chain(best_g, path), maze.size))
