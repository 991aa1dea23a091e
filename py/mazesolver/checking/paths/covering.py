"""Find one path through every marked cell, when the marks touch and do not show their order.

That is the Hamiltonian path problem, so the work is bounded. The method: give each cell two links and each
end one, which on a grid is a bipartite matching; the links then form the path and perhaps some rings.
Splice each ring into what runs beside it. If a ring will not splice, try again without each link of it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product

Graph = dict[int, list[int]]
Link = frozenset[int]


class OutOfWork(Exception):
    pass


class Budget:
    """Counts cells handled, not seconds, so that a verdict is the same on every machine."""

    def __init__(self, work: int) -> None:
        self.left = work

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OutOfWork


def covering_path(graph: Graph, cols: int, start: int, end: int, budget: Budget) -> list[int] | None:
    """A path from `start` to `end` through all of `graph`, or None if there is none."""
    budget.spend(len(graph))
    first = _Cover(graph, cols, (start, end), budget, {cell: [] for cell in graph})
    attempts, tried = [iter([first])], set()
    while attempts:
        if (cover := next(attempts[-1], None)) is None:
            attempts.pop()
        elif cover.banned not in tried:
            tried.add(cover.banned)
            if cover.link_every_cell():
                if not (ring := cover.splice_rings()):
                    return cover.follow(start)
                attempts.append(cover.without_each_link(ring))
    return None


@dataclass
class _Cover:
    graph: Graph
    cols: int
    ends: tuple[int, int]
    budget: Budget
    links: Graph
    banned: frozenset[Link] = frozenset()

    def lacking(self, cell: int) -> int:
        return 2 - self.ends.count(cell) - len(self.links[cell])

    def unlinked(self, cell: int) -> list[int]:
        others = [other for other in self.graph[cell] if other not in self.links[cell]]
        if not self.banned:
            return others
        return [other for other in others if Link((cell, other)) not in self.banned]

    def toggle(self, one: int, other: int) -> None:
        change = list.remove if other in self.links[one] else list.append
        change(self.links[one], other)
        change(self.links[other], one)

    def link_every_cell(self) -> bool:
        # Every link joins the two colours of a chessboard, so both must lack the same number.
        short = [cell for cell in self.graph if self.lacking(cell)]
        black = [cell for cell in short if sum(divmod(cell, self.cols)) % 2]
        if 2 * sum(map(self.lacking, black)) != sum(map(self.lacking, short)):
            return False
        return all(self.augment(cell) for cell in black for _ in range(self.lacking(cell)))

    def augment(self, source: int) -> bool:
        """Give `source` one more link, by trading links along a chain that ends at another cell in want."""
        parents, frontier = {source: source}, [source]
        for black in frontier:
            self.budget.spend(1)
            for white in self.unlinked(black):
                if white in parents:
                    continue
                parents[white] = black
                if self.lacking(white):
                    cell = white
                    while cell != source:
                        self.toggle(cell, parents[cell])
                        cell = parents[cell]
                    return True
                rivals = [rival for rival in self.links[white] if rival not in parents]
                parents.update(dict.fromkeys(rivals, white))
                frontier += rivals
        return False

    def follow(self, first: int) -> list[int]:
        """The path that begins at `first`, or the ring that it is on."""
        cells, behind = [first], first
        while onward := [cell for cell in self.links[cells[-1]] if cell not in (behind, first)]:
            behind = cells[-1]
            cells.append(onward[0])
        return cells

    def splice_rings(self) -> list[int]:
        """Splice all that can be, and return the smallest ring left, if any."""
        while True:
            self.budget.spend(len(self.graph))
            piece_of: Graph = {}
            rings = []
            for cell in (self.ends[0], *self.graph):
                if cell not in piece_of:
                    rings.append(self.follow(cell))
                    piece_of.update(dict.fromkeys(rings[-1], rings[-1]))
            rings = sorted(rings[1:], key=len)  # The first piece is the path.
            if not sum(self.splice(ring, piece_of) for ring in rings):
                return rings[0] if rings else []

    def splice(self, ring: list[int], piece_of: Graph) -> bool:
        """Where a link of the ring runs beside a link of another piece, swap the two for crossings."""
        self.budget.spend(len(ring))
        for one in ring:
            for beside, other in product(self.unlinked(one), self.links[one]):
                piece, across = piece_of[beside], beside + other - one
                if piece is not ring and across in self.links[beside] and across in self.unlinked(other):
                    for link in pairwise((one, other, across, beside, one)):
                        self.toggle(*link)
                    piece += ring
                    piece_of.update(dict.fromkeys(ring, piece))
                    return True
        return False

    def without_each_link(self, ring: list[int]) -> Iterator["_Cover"]:
        for one, other in pairwise([*ring, ring[0]]):
            self.budget.spend(len(self.graph))
            links = {cell: linked[:] for cell, linked in self.links.items()}
            cover = replace(self, links=links, banned=self.banned | {Link((one, other))})
            cover.toggle(one, other)
            yield cover
