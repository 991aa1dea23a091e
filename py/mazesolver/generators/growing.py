"""Generators that grow one tree from a root: backtracker, hunt-and-kill, Prim and Wilson.

A cell with no neighbour in some direction has a step of 0 there, so no bounds check is needed.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, filterfalse, permutations, repeat
from math import floor

from .. import lanes
from .chance import Random, noise, take
from .plot import FREE, FRONTIER, OUTSIDE, TREE, Passage, Plot

# Wilson's walks keep within this many widths of the layer being finished. See `wilson`.
WALK_REACH = 8
_LARGEST_BATCH = 1 << 16


@cache
def _orders(directions: int) -> list[tuple[int, ...]]:
    """Every order of the directions, so that one draw shuffles them."""
    return list(permutations(range(directions)))


class Tree:
    def __init__(self, plot: Plot, root: int, random: Random) -> None:
        self.kinds, self.steps, self.states = plot.grid.kinds, plot.grid.steps, plot.states()
        self.orders, self.random = _orders(len(plot.grid.letters)), random
        self.count = float(len(self.orders))  # Python multiplies a float by a float faster than by an int.
        self.states[root] = TREE

    def attach(self, cell: int) -> Passage:
        """Join a cell to a random neighbour that is in the tree."""
        states, steps = self.states, self.steps[self.kinds[cell]]
        for way in self.orders[floor(self.random() * self.count)]:
            if states[parent := cell + steps[way]] == TREE:
                break
        states[cell] = TREE
        return parent, cell

    def wander(self, starts: Iterable[int], trail: "array[int] | None" = None) -> Iterator[Passage]:
        """From each start, grow a passage at random until it is boxed in. `trail` gets the cells left."""
        kinds, steps, states = self.kinds, self.steps, self.states
        orders, random, count = self.orders, self.random, self.count
        for cell in starts:
            if not states[cell]:
                yield self.attach(cell)
            while True:
                around = steps[kinds[cell]]
                for way in orders[floor(random() * count)]:
                    if not states[ahead := cell + around[way]]:
                        break
                else:
                    break
                yield cell, ahead
                if trail is not None:
                    trail.append(cell)
                states[cell := ahead] = TREE


def backtracker(plot: Plot, random: Random) -> Iterator[Passage]:
    """Wander; when boxed in, back up to the last cell with a free neighbour."""
    root = plot.any_cell(random)
    tree, stack = Tree(plot, root, random), array("I", [root])

    def backed_up() -> Iterator[int]:
        kinds, steps, states = tree.kinds, tree.steps, tree.states
        while stack:
            cell = stack.pop()
            for step in steps[kinds[cell]]:
                if not states[cell + step]:
                    yield cell
                    break

    return tree.wander(backed_up(), stack)


def hunt_and_kill(plot: Plot, random: Random) -> Iterator[Passage]:
    """Wander; when boxed in, go on from the first free cell, which always touches the tree."""
    cells = chain.from_iterable(plot.layers())
    tree = Tree(plot, root := next(cells), random)
    return tree.wander(chain([root], filterfalse(tree.states.__getitem__, cells)))


def prim(plot: Plot, random: Random) -> Iterator[Passage]:
    """Join a random cell of the frontier to the tree, until there is none."""
    tree = Tree(plot, cell := plot.any_cell(random), random)
    kinds, steps, states, frontier = tree.kinds, tree.steps, tree.states, array("I")
    while True:
        for step in steps[kinds[cell]]:
            if not states[cell + step]:
                states[cell + step] = FRONTIER
                frontier.append(cell + step)
        if not frontier:
            return
        cell = take(random, frontier)
        yield tree.attach(cell)


def wilson(plot: Plot, random: Random) -> Iterator[Passage]:
    """From each free cell, walk at random to the tree, and add the walk with its loops erased.

    On a long strip, walks that stray along it make the time quadratic, yet they come back as loops and are
    erased. So layers are let in as they come within WALK_REACH widths. That changes nothing in a maze of
    ordinary shape; in a strip, the chance that it changes a walk falls exponentially with the reach.
    """
    grid = plot.grid
    steps = list(map(grid.steps.__getitem__, grid.kinds))
    states, left_by = [OUTSIDE] * grid.size, bytearray(grid.size)
    sideways = plot.is_rectangle and grid.rows < grid.cols
    layers = plot.layers(downwards=not sideways)
    width = max(map(len, layers))
    reach = WALK_REACH * width
    for cell in chain.from_iterable(layers[:reach]):
        states[cell] = FREE
    middle = layers[min(width, len(layers)) // 2]
    states[middle[len(middle) // 2]] = TREE  # A root in the middle is the quickest for walks to find.
    directions = range(len(grid.letters))[:: -1 if sideways else 1]  # A wide maze is a tall one, mirrored.
    ways = _random_choices(random, directions, min(_LARGEST_BATCH, 8 * len(layers) * (width + 1)))

    for layer, let_in in zip(layers, chain(layers[reach:], repeat(())), strict=False):
        for cell in let_in:
            states[cell] = FREE
        for first in layer:
            if states[cell := first]:
                continue
            for way in ways:  # Keeping only the last way that the walk left each cell by erases its loops.
                left_by[cell] = way
                if not states[ahead := cell + steps[cell][way]]:
                    cell = ahead
                elif states[ahead] == TREE:
                    break
            cell = first
            while not states[cell]:
                states[cell], ahead = TREE, cell + steps[cell][left_by[cell]]
                yield cell, ahead
                cell = ahead


def _random_choices(random: Random, choices: Sequence[int], batch: int) -> Iterator[int]:
    """Fair choices, made a batch at a time."""
    table, unfair = lanes.table(lambda value: choices[value % len(choices)]), bytes(range(256 % len(choices)))
    return chain.from_iterable(noise(random, count).translate(table, unfair) for count in repeat(batch))
