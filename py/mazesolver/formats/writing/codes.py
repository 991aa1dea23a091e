"""Between wall codes and the model, which stores each cell's right and bottom walls."""

from ... import lanes
from ...maze import BOTTOM_WALL, RIGHT_WALL, Maze
from ..cells.table import Table
from ..dialect import ACROSS, UPRIGHT, CellKind
from ..legend import Legend


def maze_of(table: Table, legend: Legend, kind: CellKind) -> Maze:
    """A cell's top wall is stored in the cell above it, and its left wall in the cell to its left."""
    _, rows, cols = table.raster
    walls = table.mapped(lambda code: int(legend[code]))
    uprights, acrosses = walls.translate(lanes.has(UPRIGHT)), walls.translate(lanes.has(ACROSS))
    rights, bottoms = (uprights, acrosses[cols:]) if kind == "top-right" else (uprights[1:], acrosses)
    cells = lanes.pack(rights) * RIGHT_WALL | lanes.pack(bottoms) * BOTTOM_WALL
    return Maze(rows, cols, "walls", lanes.unpack(cells, len(walls)))


def codes_of(maze: Maze, kind: CellKind) -> bytes:
    """For each cell, a sum of UPRIGHT and ACROSS. The border is written as wall."""
    uprights = maze.cells.translate(lanes.has(RIGHT_WALL))
    acrosses = maze.cells.translate(lanes.has(BOTTOM_WALL))
    if kind == "top-right":
        acrosses = b"\1" * maze.cols + acrosses[: -maze.cols]
    else:  # The wall that ends one row stands for the border that opens the next.
        uprights = b"\1" + uprights[:-1]
    return lanes.unpack(lanes.pack(uprights) * UPRIGHT | lanes.pack(acrosses) * ACROSS, maze.size)
