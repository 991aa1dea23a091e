"""A* on whole rows at once, for mazes with open space. A row is an integer with a bit for each cell.

A move either nears the goal or leaves it, so a path is its Manhattan distance plus two for each move
away. Layer k holds the cells that need k such moves: A*'s cells of equal estimate. One layer is one sweep
towards the goal's row, and within a row a single addition carries every bit along its corridor.

Carries only run upwards, so each row is folded at the goal's column, which appears in both halves:
from bit 0 come the columns from the left edge to the goal's, then those from the right edge to the goal's.

The work is a step for each row of each layer. So if the ends are farther apart in rows than in columns, the
maze's columns serve as the rows.
"""

from functools import partial
from itertools import pairwise

from ... import lanes, progress
from ...maze import BOTTOM_WALL, RIGHT_WALL, SOLID, Maze
from ..search import Search

# A sweep pays while each row gains this many cells. Short layers mean corridors, so each is charged extra.
_CELLS_A_ROW = 3
_ROWS_A_LAYER = 30
_TRIAL_PASSES = 2
_ROWS_AHEAD = 8
_WIDEST = 10_000

Layer = dict[int, int]
"""The bits of each row that has any."""


class _Folded:
    def __init__(self, maze: Maze, start: int, goal: int) -> None:
        self.maze = maze
        down, across = (abs(a - b) for a, b in zip(maze.position(start), maze.position(goal), strict=True))
        if down > across and maze.rows <= _WIDEST:
            self.rows, self.cols, self.row_step, self.col_step = maze.cols, maze.rows, 1, maze.cols
            self.wall_along, self.wall_below = BOTTOM_WALL, RIGHT_WALL
        else:
            self.rows, self.cols, self.row_step, self.col_step = maze.rows, maze.cols, maze.cols, 1
            self.wall_along, self.wall_below = RIGHT_WALL, BOTTOM_WALL
        self.goal_row, self.fold = self.position(goal)
        self.goal_bits = 1 << self.fold | 1 << self.cols
        self.inward = [0] * self.rows
        """The cells with an exit to the next bit."""
        self.below = [0] * self.rows
        """The cells with an exit to the next row. The last has none, so nothing leads up from the first."""
        self._top = self._end = self.goal_row

    def position(self, cell: int) -> tuple[int, int]:
        return cell // self.row_step % self.rows, cell // self.col_step % self.cols

    def cover(self, top: int, end: int) -> None:
        """Rows are folded when a search nears them, so one between close ends pays for few."""
        if max(0, top) < self._top:
            self._fold(top := max(0, top - _ROWS_AHEAD), self._top)
            self._top = top
        if end > self._end:
            self._fold(self._end, end := min(self.rows, end + _ROWS_AHEAD))
            self._end = end

    def _fold(self, top: int, end: int) -> None:
        cols, fold = self.cols, self.fold

        def lines(wall: int, end: int) -> list[bytes]:
            cells, table = self.maze.cells, lanes.digit_lacks(wall)
            return [cells[self._line(row)].translate(table) for row in range(top, min(end, self.rows))]

        def folded(wall: int, end: int) -> list[int]:
            return [int(line[fold:] + line[fold::-1], 2) for line in lines(wall, end)]

        if self.maze.style == "blocks":
            floor, off_goal = [*folded(SOLID, end + 1), 0], ~self.goal_bits & (2 << cols) - 1
            self.inward[top:end] = [row & row >> 1 & off_goal for row in floor[: end - top]]
            self.below[top:end] = map(int.__and__, floor, floor[1 : end - top + 1])
        else:
            digits = (line[fold:-1] + b"0" + line[:fold][::-1] for line in lines(self.wall_along, end))
            self.inward[top:end] = [int(line, 2) for line in digits]
            self.below[top:end] = folded(self.wall_below, end)

    def _line(self, row: int) -> slice:
        return slice(first := row * self.row_step, first + self.cols * self.col_step, self.col_step)

    def reached(self, layers: list[Layer]) -> bytearray:
        """A byte a cell of the maze: 1 for those in any layer."""
        cols, fold = self.cols, self.fold
        rows, mask = dict[int, int](), bytearray(self.maze.size)
        for layer in layers:
            for row, bits in layer.items():
                rows[row] = rows.get(row, 0) | bits
        for row, bits in rows.items():
            digits = f"{bits:0{cols + 1}b}".encode()
            mask[self._line(row)] = digits[: cols - fold - 1 : -1] + digits[1 : cols - fold]
        return mask.translate(lanes.has(1))


def sweep(maze: Maze, start: int, goal: int, is_trial: bool = False) -> Search | None:
    """A shortest path, or None as soon as the rows gain too little for their cost or a trial is over."""
    grid = _Folded(maze, start, goal)
    row, col = grid.position(start)
    seeds = {row: 1 << (col if col <= grid.fold else grid.cols + grid.fold - col)}
    unseen = [(2 << grid.cols) - 1] * grid.rows
    layers: list[Layer] = []
    work = gained = 0
    next_check = 8 * _TRIAL_PASSES * grid.rows
    while seeds and unseen[grid.goal_row] & grid.goal_bits:
        excess = work + _ROWS_A_LAYER * len(layers) - _TRIAL_PASSES * grid.rows
        if excess * _CELLS_A_ROW > gained or (is_trial and excess > 0):
            return None
        if work > next_check:  # A goal in a small pocket is shown to be cut off far faster from inside it.
            next_check = maze.size
            if (back := sweep(maze, goal, start, is_trial=True)) and not back.path:
                break
        layer, seeds = _grow(grid, seeds, unseen)
        layers.append(layer)
        work += len(layer)
        gained += sum(map(int.bit_count, layer.values()))
        if len(layers) % 16 == 0:
            progress.report("Searching", gained, maze.size)
    found = not unseen[grid.goal_row] & grid.goal_bits
    return Search(_walk_back(grid, layers, start) if found else [], partial(grid.reached, layers))


def _grow(grid: _Folded, seeds: Layer, unseen: list[int]) -> tuple[Layer, Layer]:
    """All that the seeds reach by nearing the goal, and the new cells that are one move away from that."""
    inward, below, goal_bits, goal_row = grid.inward, grid.below, grid.goal_bits, grid.goal_row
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
                if bits & goal_bits:
                    bits |= goal_bits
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


def _walk_back(grid: _Folded, layers: list[Layer], start: int) -> list[int]:
    """From the goal, to a farther neighbour in the same layer, or a nearer one in the layer before."""
    goal_row, fold, cols, cells = grid.goal_row, grid.fold, grid.cols, grid.maze.cells
    masks = [1 << bit for bit in (*range(fold + 1), *range(cols - 1, fold, -1))]
    masks.append(0)  # For a column off either side: -1 finds it too.
    along, below = (grid.wall_along, grid.wall_below) if grid.maze.style == "walls" else (0, 0)
    moves = [(0, way, way * grid.col_step, along) for way in (1, -1)]
    moves += [(way, 0, way * grid.row_step, below) for way in (1, -1)]
    row, col, cell = goal_row, fold, goal_row * grid.row_step + fold * grid.col_step
    path = [cell]
    for layer, earlier in pairwise([*reversed(layers), {}]):
        while cell != start:
            for down, right, step, wall in moves:
                nears = (row - goal_row) * down < 0 or (col - fold) * right < 0
                is_marked = (earlier if nears else layer).get(row + down, 0) & masks[col + right]
                if is_marked and not (wall and cells[min(cell, cell + step)] & wall):
                    break
            row, col, cell = row + down, col + right, cell + step
            path.append(cell)
            if step != moves[0][2]:  # Straight on is tried first, which makes for few turns.
                moves.remove(move := (down, right, step, wall))
                moves.insert(0, move)
            if nears:
                break
    return path[::-1]
