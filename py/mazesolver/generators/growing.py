"""Generators that grow one tree from a root: backtracker, hunt-and-kill, Prim and Wilson."""

from array import array
from collections.abc import Iterator
from itertools import chain, permutations, repeat

from .. import lanes, progress
from ..maze import BOTTOM_WALL, DOWN, LEFT, RIGHT, RIGHT_WALL, UP
from .chance import Random, noise, take

# A cell of the tree holds the side that faces its parent, or ROOT. Other cells hold one of the rest.
FREE, ROOT, FRONTIER, OUTSIDE = 0, 16, 32, 64

_SIDE_OF_NOISE = lanes.table(lambda value: (UP, RIGHT, DOWN, LEFT)[value % 4])
_TRANSPOSED = lanes.table(lambda cell: bool(cell & RIGHT_WALL) * BOTTOM_WALL + bool(cell & BOTTOM_WALL))

# Wilson's walks keep within this many widths of the row being finished. See `wilson`.
WALK_REACH = 8


class Tree:
    """A growing tree on a grid with a spare column and a spare row, which take the place of bounds checks.

    A step up from the first row gives a negative index, and so lands in the spare row too.
    """

    def __init__(self, rows: int, cols: int, random: Random) -> None:
        self.rows, self.cols, self.random = rows, cols, random
        self.stride = stride = cols + 1
        self.links = bytearray((bytes(cols) + bytes([OUTSIDE])) * rows + bytes([OUTSIDE]) * stride)
        self.step = {UP: -stride, RIGHT: 1, DOWN: stride, LEFT: -1}
        # A move is a step, the side that it leaves by, and the side that it enters by.
        moves = [(-stride, UP, DOWN), (1, RIGHT, LEFT), (stride, DOWN, UP), (-1, LEFT, RIGHT)]
        self.orders = list(permutations(moves))
        self.size = 0

    def plant(self, row: int, col: int) -> int:
        root = row * self.stride + col
        self.links[root] = ROOT
        self.grew(1)
        return root

    def plant_anywhere(self) -> int:
        return self.plant(int(self.random() * self.rows), int(self.random() * self.cols))

    def grew(self, cells: int) -> None:
        self.size += cells
        if self.size % progress.STRIDE < cells:
            progress.report("Generating", self.size, self.rows * self.cols)

    def attach(self, cell: int) -> None:
        """Join a cell to a random neighbour that is in the tree."""
        links = self.links
        for step, side, _ in self.orders[int(self.random() * 24)]:
            if FREE < links[cell + step] <= ROOT:
                links[cell] = side
                self.grew(1)
                return

    def wander(self, cell: int) -> int:
        """Grow a passage at random from `cell` until it is boxed in, and return its last cell."""
        links, orders, random = self.links, self.orders, self.random
        length = 0
        while True:
            for step, _, back in orders[int(random() * 24)]:
                if not links[cell + step]:
                    cell += step
                    links[cell] = back
                    length += 1
                    break
            else:
                self.grew(length)
                return cell

    def walls(self) -> bytes:
        """The tree as the cells of a thin-wall maze."""
        links = self.links[: -self.stride]
        del links[self.cols :: self.stride]
        up, right, down, left = (
            lanes.pack(links.translate(lanes.has(side))) for side in (UP, RIGHT, DOWN, LEFT)
        )
        openings = (right | left >> 8) * RIGHT_WALL | (down | up >> 8 * self.cols) * BOTTOM_WALL
        every_wall = lanes.pack(bytes([RIGHT_WALL | BOTTOM_WALL]) * len(links))
        return lanes.unpack(every_wall ^ openings, len(links))


def backtracker(rows: int, cols: int, random: Random) -> bytes:
    """Wander; when boxed in, back up to the last cell with a free neighbour. The links are the stack."""
    tree = Tree(rows, cols, random)
    links, stride, cell = tree.links, tree.stride, tree.plant_anywhere()
    while tree.size < rows * cols:
        while links[cell - 1] and links[cell + 1] and links[cell - stride] and links[cell + stride]:
            cell += tree.step[links[cell]]
        cell = tree.wander(cell)
    return tree.walls()


def hunt_and_kill(rows: int, cols: int, random: Random) -> bytes:
    """Wander; when boxed in, go on from the first free cell, which always has the tree above or left."""
    tree = Tree(rows, cols, random)
    cell = tree.plant(0, 0)
    tree.wander(cell)
    while (cell := tree.links.find(FREE, cell)) >= 0:
        tree.attach(cell)
        tree.wander(cell)
    return tree.walls()


def prim(rows: int, cols: int, random: Random) -> bytes:
    """Join a random cell of the frontier to the tree, until there is none."""
    tree = Tree(rows, cols, random)
    links, steps, frontier = tree.links, tuple(tree.step.values()), array("I")
    cell = tree.plant_anywhere()
    while True:
        for step in steps:
            if not links[cell + step]:
                links[cell + step] = FRONTIER
                frontier.append(cell + step)
        if not frontier:
            return tree.walls()
        cell = take(random, frontier)
        tree.attach(cell)


def wilson(rows: int, cols: int, random: Random) -> bytes:
    """From each free cell, walk at random to the tree, and add the walk with its loops erased.

    On a long strip, walks that stray along it make the time quadratic, yet they come back as loops and are
    erased. So rows are let in as they come within WALK_REACH widths. That changes nothing in a maze of
    ordinary shape; in a strip, the chance that it changes a walk falls exponentially with the reach.
    """
    if rows >= cols:
        return _wilson_downwards(Tree(rows, cols, random))
    tall = _wilson_downwards(Tree(cols, rows, random)).translate(_TRANSPOSED)
    return b"".join(tall[row::rows] for row in range(rows))


def _wilson_downwards(tree: Tree) -> bytes:
    links, cols, stride = tree.links, tree.cols, tree.stride
    end, reach = tree.rows * stride, WALK_REACH * cols * stride
    links[reach:] = bytes([OUTSIDE]) * len(links[reach:])
    tree.plant(cols // 2, cols // 2)  # Walks find a root in the middle soonest.
    batches = (noise(tree.random, count) for count in repeat(min(progress.STRIDE, 8 * end)))
    sides = chain.from_iterable(batch.translate(_SIDE_OF_NOISE) for batch in batches)
    left_by = bytearray(end)
    for row in range(0, end, stride):
        if row + reach < end:
            links[row + reach : row + reach + cols] = bytes(cols)
        while (cell := links.find(FREE, row, row + cols)) >= 0:
            _add_walk(tree, cell, sides, left_by)
    return tree.walls()


def _add_walk(tree: Tree, first: int, sides: Iterator[int], left_by: bytearray) -> None:
    """Keeping only the last side that the walk left each cell by is what erases its loops."""
    links, step, cell = tree.links, tree.step, first
    for side in sides:
        ahead = cell + step[side]
        if not links[ahead]:
            left_by[cell] = side
            cell = ahead
        elif links[ahead] != OUTSIDE:
            left_by[cell] = side
            break
    cell, length = first, 0
    while not links[cell]:
        links[cell] = left_by[cell]
        cell += step[links[cell]]
        length += 1
    tree.grew(length)
