"""Kruskal's algorithm: visit the walls in random order, and remove each one that parts two trees."""

from array import array
from collections.abc import Iterator
from math import floor

from .chance import Random
from .plot import Passage, Plot


def kruskal(plot: Plot, random: Random) -> Iterator[Passage]:
    """The trees are joined by Rem's method, which climbs from both cells at once and stops when they meet."""
    earlier, later = (cells[:] for cells in plot.walls)
    leader = array("I", range(plot.grid.size))  # Never a later cell than the one that it leads.
    for left in range(len(earlier), 0, -1):
        at = floor(random() * left)
        one = a = earlier[at]
        other = b = later[at]
        earlier[at], later[at] = earlier[left - 1], later[left - 1]
        above_a, above_b = leader[a], leader[b]
        while above_a != above_b:
            if above_a < above_b:
                a, b = b, a
                above_a, above_b = above_b, above_a
            leader[a] = above_b
            if a == above_a:
                yield one, other
                break
            a, above_a = above_a, leader[above_a]
