"""The tuned methods behind `shortest`. Each gives a path as cheap as its plain version's, which tests it.

The first case that fits is taken. The choice affects the time, the cells visited and which of several
cheapest paths is returned, but never the cost. Small mazes and playback do not come here at all.

- Close ends, on squares without diagonals: a window round them is solved as below. Its path stands if no
  way out of the window could be cheaper, and otherwise the window grows.
- Diagonals, with one goal and no costs: jump point search (`jumps`), or where the jumps are short, A* on
  the moves that it would try (`clutter`). Other mazes with room for a diagonal get plain A*.
- Costs: A* or a two-way Dijkstra's algorithm, with a bucket for each sum (`buckets`).
- Rings and hexagons: a two-way search.
- Triangles and outlines: redrawn as squares with more walls, and then as below.
- Blocks in wide corridors without loops: equal rows and columns are merged, and the one way through is
  pulled taut (`bands`).
- Blocks that draw thin walls: reduced to their rooms, a quarter of the cells (`rooms`), and then as below.
- Open space, with one goal: A* on whole rows or columns as big integers (`sweep`). It hands over to the
  cases below if they gain too few cells.
- Other blocks: a two-way search that skips moves which another route makes as soon (`meeting`).
- Other thin walls: short dead ends are filled in bulk (`pruning`). Then comes Dijkstra's algorithm on the
  junctions if they are few (`corridors`), and otherwise a two-way search.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace

from ... import lanes
from ...maze import BOTTOM_WALL, DOWN, RIGHT, RIGHT_WALL, Maze
from ...reshape import lattice_origin
from ...shapes.lattices import Tiling
from ..best_first import astar
from ..breadth_first import bidirectional
from ..result import cost_of
from ..search import Problem, Search
from . import corridors, sweep
from .bands import Bands, has_bands
from .buckets import cheapest
from .clutter import step_search
from .jumps import jump_search, jumps_of
from .meeting import meet
from .pruning import ExitTable, without_short_dead_ends
from .rooms import Method, Rooms

_SWEPT_WIDTHS = range(32, 10_001)
_LEAST_MARGIN, _WINDOW_SHARE = 12, 0.15
_CELLS_A_JUNCTION = 40  # With more junctions than this, their queue costs more than walking saves.
_ALL_EIGHT, _WITHOUT_DIAGONALS = 255, bytes(range(16))
_WALLS_OF_EXITS = lanes.table(lambda ways: RIGHT_WALL * (not ways & RIGHT) | BOTTOM_WALL * (not ways & DOWN))


def shortest(problem: Problem) -> Search:
    """Most methods begin with passes over the whole grid, so close ends are first tried in a window."""
    maze, start, goals = problem[:3]
    if not maze.grid.is_square or maze.diagonal or len(goals) > 1:
        return _in_whole_maze(problem)
    (top, bottom), (left, right) = map(sorted, zip(*map(maze.position, (start, *goals)), strict=True))
    distance = bottom - top + right - left
    margin = distance // 2 + _LEAST_MARGIN
    while True:
        rows = range(max(0, top - margin), min(maze.rows, bottom + margin + 1))
        cols = range(max(0, left - margin), min(maze.cols, right + margin + 1))
        if len(rows) * len(cols) > _WINDOW_SHARE * maze.size:
            return _in_whole_maze(problem)
        found = _in_window(problem, rows, cols)
        # A path that leaves the window crosses the margin twice.
        if found.path and cost_of(maze, found.path) <= distance + 2 * (margin + 1):
            return found
        margin *= 3


def _in_window(problem: Problem, rows: range, cols: range) -> Search:
    maze, window = problem.maze, problem.maze.cropped(rows, cols)
    places = map(maze.position, (problem.start, *problem.goals))
    start, goal = (window.index(row - rows.start, col - cols.start) for row, col in places)
    found = _in_whole_maze(Problem(window, start, frozenset([goal])))
    corner, skipped = maze.index(rows.start, cols.start), maze.cols - window.cols

    def reached() -> bytearray:
        lanes.scatter(mask := bytearray(maze.size), bytes(found.reached()), window.cols, corner, maze.cols, 1)
        return mask

    return Search([corner + cell + cell // window.cols * skipped for cell in found.path], reached)


def _in_whole_maze(problem: Problem) -> Search:
    maze, start, goals = problem[:3]
    if maze.diagonal:
        jumps = jumps_of(maze) if len(goals) == 1 and not maze.has_cell_costs else None
        exits = jumps.maze.exits if jumps is not None else maze.exits
        # Either shows that some cell has a diagonal move, and the first is far quicker to find.
        if _ALL_EIGHT in exits or exits.lstrip(_WITHOUT_DIAGONALS):
            if jumps is None:
                return astar(problem)
            if jumps.are_short:
                return step_search(jumps.maze, start, min(goals))
            return jump_search(jumps, start, min(goals))
        maze = replace(maze, diagonal=False)  # Its corridors leave no room for one.
    if maze.ground and maze.has_costs:
        return cheapest(maze, maze.ground, start, goals)
    if not isinstance(maze.grid, Tiling):  # It has too many kinds of exits for `meet` to table.
        return bidirectional(problem)
    if len(maze.grid.letters) > 4:  # The methods below know only the four moves of a square.
        return meet(_graph_of(maze), [start], goals)
    if not maze.is_plain:  # An outline is only more walls, and so is the side that a triangle lacks.
        maze = Maze(maze.rows, maze.cols, "walls", maze.exits.translate(_WALLS_OF_EXITS))
    if maze.style == "blocks" and len(goals) == 1 and has_bands(maze):
        bands, goal = Bands(maze), min(goals)
        with suppress(corridors.Loops):
            found = _by_rooms(bands.merged, bands.merged_cell(start), [bands.merged_cell(goal)], _only_way)
            return bands.widened(found, start, goal)
    return _by_rooms(maze, start, goals, _search)


def _by_rooms(maze: Maze, start: int, goals: Collection[int], method: Method) -> Search:
    if maze.style == "blocks" and start not in goals and (origin := lattice_origin(maze)):
        rooms = Rooms(maze, origin)
        # A goal in a doorway is one move past its rooms, so the two kinds cannot be searched for together.
        if len({rooms.is_room(goal) for goal in goals}) == 1:
            return rooms.search(start, goals, method)
    return method(maze, [start], goals)


def _search(maze: Maze, starts: Collection[int], goals: Collection[int]) -> Search:
    sweepable = len(starts) == len(goals) == 1 and maze.cols in _SWEPT_WIDTHS and _has_open_space(maze)
    if sweepable and (swept := sweep.sweep(maze, min(starts), min(goals))):
        return swept
    if maze.style == "blocks":
        return meet(_graph_of(maze), starts, goals, among_blocks=True)
    graph, filled = without_short_dead_ends(maze, [*starts, *goals])
    counts = lanes.sample(graph.exits).translate(lanes.BIT_COUNT, b"\0")
    has_few_junctions = _CELLS_A_JUNCTION * (len(counts) - counts.count(2)) < len(counts)
    found = (corridors.follow if has_few_junctions else meet)(graph, starts, goals)
    return _with_filled(found, filled, maze.size)


def _only_way(maze: Maze, starts: Collection[int], goals: Collection[int]) -> Search:
    if maze.style == "walls":
        graph, filled = without_short_dead_ends(maze, [*starts, *goals])
    else:
        graph, filled = _graph_of(maze), lambda: 0
    # A tree has fewer passages than cells, which rules out most mazes with loops at once.
    if lanes.pack(graph.exits).bit_count() >= 2 * max(1, maze.size - graph.exits.count(0)):
        raise corridors.Loops
    return _with_filled(corridors.follow(graph, starts, goals, only_way=True), filled, maze.size)


def _graph_of(maze: Maze) -> ExitTable:
    return ExitTable(maze.exits, tuple(maze.offsets()))


def _with_filled(found: Search, filled: Callable[[], int], size: int) -> Search:
    """Dead ends that were filled count as visited."""
    return found._replace(reached=lambda: lanes.unpack(lanes.pack(found.reached()) | filled(), size))


def _has_open_space(maze: Maze) -> bool:
    """A guess from a sample, which can cost time and never the answer. Most corridor cells have a wall."""
    sample = lanes.sample(maze.cells)
    return 2 * sample.count(0) > len(sample)
