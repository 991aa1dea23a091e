"""A* on whole rows at once, for mazes with open space. A row is an integer with a bit for each cell.

A move either nears the goal or leaves it, so a path is its Manhattan distance plus two for each move
away. Layer k holds the cells that need k such moves: A*'s cells of equal estimate. One layer is one sweep
towards the goal's row, and within a row a single addition carries every bit along its corridor.

Carries only run upwards, so each row is folded at the goal's column, which appears in both halves:
from bit 0 come the columns from the left edge to the goal's, then those from the right edge to the goal's.
"""

from ... import lanes, progress
from ...maze import BOTTOM_WALL, RIGHT_WALL, SOLID, Maze
from ..search import Search

# A sweep pays while each row gains this many cells. Short layers mean corridors, so each is charged extra.
_CELLS_A_ROW = 3
_ROWS_A_LAYER = 30
_TRIAL_PASSES = 2
_FLOOD_PASSES = 16
_ROWS_AHEAD = 8

Layer = dict[int, int]
"""The bits of each row that has any."""


class _Folded:
    def __init__(self, maze: Maze, goal: int) -> None:
        self.maze = maze
        self.goal_row, self.fold = maze.position(goal)
        self.spine = 1 << self.fold | 1 << maze.cols
        self.inward = [0] * maze.rows
        """The cells with an exit to the next bit."""
        self.below = [0] * maze.rows
        """The cells with an exit to the next row. The last has none, so nothing leads up from the first."""
        self._top = self._end = self.goal_row

    def cover(self, top: int, end: int) -> None:
        """Rows are folded when a search nears them, so one between close ends pays for few."""
        if max(0, top) < self._top:
            self._fold(top := max(0, top - _ROWS_AHEAD), self._top)
            self._top = top
        if end > self._end:
            self._fold(self._end, end := min(self.maze.rows, end + _ROWS_AHEAD))
            self._end = end

    def _fold(self, top: int, end: int) -> None:
        cols, fold = self.maze.cols, self.fold

        def digits_of(wall: int, end: int) -> tuple[bytes, range]:
            digits = self.maze.cells[top * cols : end * cols].translate(lanes.digit_lacks(wall))
            return digits, range(0, len(digits), cols)

        def rows_of(digits: bytes, firsts: range) -> list[int]:
            return [int(digits[at + fold : at + cols] + digits[at : at + fold + 1][::-1], 2) for at in firsts]

        if self.maze.style == "blocks":
            floor, off_spine = [*rows_of(*digits_of(SOLID, end + 1)), 0], ~self.spine & (2 << cols) - 1
            self.inward[top:end] = [row & row >> 1 & off_spine for row in floor[: end - top]]
            self.below[top:end] = map(int.__and__, floor, floor[1 : end - top + 1])
        else:
            digits, firsts = digits_of(RIGHT_WALL, end)
            halves = ((digits[at + fold : at + cols - 1], digits[at : at + fold][::-1]) for at in firsts)
            self.inward[top:end] = [int(b"0".join(pair), 2) for pair in halves]
            self.below[top:end] = rows_of(*digits_of(BOTTOM_WALL, end))

    def bit(self, col: int) -> int:
        return col if col <= self.fold else self.maze.cols + self.fold - col

    def unfold(self, bits: int) -> bytes:
        cols, fold = self.maze.cols, self.fold
        digits = f"{bits:0{cols + 1}b}".encode()
        return lanes.from_digits(digits[: cols - fold - 1 : -1] + digits[1 : cols - fold])


def sweep(maze: Maze, start: int, goal: int) -> Search | None:
    """A shortest path, or None as soon as the rows gain too little for their cost."""
    grid = _Folded(maze, goal)
    row, col = maze.position(start)
    seeds = {row: 1 << grid.bit(col)}
    unseen = [(2 << maze.cols) - 1] * maze.rows
    layers: list[Layer] = []
    work = gained = 0
    flooded = False
    while seeds and unseen[grid.goal_row] & grid.spine:
        if (work + _ROWS_A_LAYER * len(layers) - _TRIAL_PASSES * maze.rows) * _CELLS_A_ROW > gained:
            return None
        if not flooded and work > _TRIAL_PASSES * maze.rows:
            flooded = True
            if sealed := _sealed_region(grid, layers[0]):
                return _search(grid, [sealed], [])
        layer, seeds = _grow(grid, seeds, unseen)
        layers.append(layer)
        work += len(layer)
        gained += sum(map(int.bit_count, layer.values()))
        if len(layers) % 16 == 0:
            progress.report("Searching", gained, maze.size)
    found = not unseen[grid.goal_row] & grid.spine
    return _search(grid, layers, _walk_back(grid, layers, start) if found else [])


def _grow(grid: _Folded, seeds: Layer, unseen: list[int]) -> tuple[Layer, Layer]:
    """All that the seeds reach by nearing the goal, and the new cells that are one move away from that."""
    inward, below, spine, goal_row = grid.inward, grid.below, grid.spine, grid.goal_row
    layer: Layer = {}
    away: Layer = {}
    order = sorted(seeds)
    grid.cover(min(order[0], goal_row) - 1, max(order[-1], goal_row) + 1)
    above, under = [row for row in order if row < goal_row], [row for row in order[::-1] if row > goal_row]
    for rows, step in ((above, 1), (under, -1), ([goal_row], 0)):
        for row in rows:
            bits = seeds.pop(row, 0) & unseen[row]
            while bits:
                exits = inward[row]
                bits |= (bits & exits) + exits ^ exits
                if bits & spine:
                    bits |= spine
                layer[row] = bits = bits & unseen[row]
                unseen[row] ^= bits
                if outward := bits >> 1 & exits & unseen[row]:
                    away[row] = away[row] | outward if row in away else outward
                if step >= 0 and (outward := bits & below[row - 1] & unseen[row - 1]):
                    away[row - 1] = away.get(row - 1, 0) | outward
                if step <= 0 and (outward := bits & below[row]) and (outward := outward & unseen[row + 1]):
                    away[row + 1] = away.get(row + 1, 0) | outward
                if not step:
                    break
                bits &= below[row if step > 0 else row - 1]
                row += step
                if row in seeds:
                    bits |= seeds.pop(row)
                bits &= unseen[row]
                if row == goal_row:  # It waits for what comes from the other side.
                    seeds[row] = bits
                    break
    return layer, away


def _sealed_region(grid: _Folded, seeds: Layer) -> Layer | None:
    """All that the seeds can reach, if a quick flood shows that the goal is not in it.

    Layers would take long to find that out, since they keep distances apart and a flood need not.
    """
    inward, below, spine = grid.inward, grid.below, grid.spine
    wet, rising = [0] * grid.maze.rows, dict(seeds)
    work, step = _FLOOD_PASSES * grid.maze.rows, 1 if min(seeds) < grid.goal_row else -1
    while rising:
        for row in range(len(wet))[::step]:
            if row not in rising:
                continue
            grid.cover(row - 1, row + 1)
            bits, exits = rising.pop(row), inward[row]
            bits |= (bits & exits) + exits ^ exits
            if bits & spine:
                if row == grid.goal_row:
                    return None
                bits |= spine
            reach = 1
            while (more := bits | bits >> reach & exits) != bits:
                bits, exits, reach = more, exits & exits >> reach, 2 * reach
            wet[row] |= bits
            for other, passing in ((row - 1, bits & below[row - 1]), (row + 1, bits & below[row])):
                if passing and (fresh := passing & ~wet[other]):
                    rising[other] = rising.get(other, 0) | fresh
            if (work := work - 1) < 0:
                return None
        step = -step
    return {row: bits for row, bits in enumerate(wet) if bits}


def _walk_back(grid: _Folded, layers: list[Layer], start: int) -> list[int]:
    """From the goal, to a farther neighbour in the same layer, or a nearer one in the layer before."""
    maze, goal_row, fold = grid.maze, grid.goal_row, grid.fold
    cols, cells, thin = maze.cols, maze.cells, maze.style == "walls"
    masks = [1 << bit for bit in (*range(fold + 1), *range(cols - 1, fold, -1))]
    row, col, depth, cell = goal_row, fold, len(layers) - 1, goal_row * cols + fold
    path = [cell]
    moves = [(0, 1, RIGHT_WALL), (0, -1, RIGHT_WALL), (1, 0, BOTTOM_WALL), (-1, 0, BOTTOM_WALL)]
    while cell != start:
        for move in moves:
            down, right, wall = move
            before = depth - ((row - goal_row) * down + (col - fold) * right < 0)
            if (
                before >= 0
                and 0 <= col + right < cols
                and layers[before].get(row + down, 0) & masks[col + right]
            ):
                onward = cell + down * cols + right
                if not (thin and cells[min(cell, onward)] & wall):
                    break
        row, col, depth, cell = row + down, col + right, before, onward
        path.append(cell)
        if move is not moves[0]:  # Straight on is tried first, which makes for few turns.
            moves.remove(move)
            moves.insert(0, move)
    return path[::-1]


def _search(grid: _Folded, layers: list[Layer], path: list[int]) -> Search:
    def reached() -> bytes:
        rows = [0] * grid.maze.rows
        for layer in layers:
            for row, bits in layer.items():
                rows[row] |= bits
        return b"".join(map(grid.unfold, rows))

    return Search(path, reached)
