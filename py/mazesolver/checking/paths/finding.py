"""The verdict on one answer, with what is needed to weigh it against the others in an output."""

from collections.abc import Set
from dataclasses import dataclass

from ..verdict import Verdict


@dataclass
class Finding:
    verdict: Verdict
    line: int
    """Where the answer begins, from 0."""
    is_meant: bool = True
    """Whether it is surely the program's answer. If not, it may be debugging output."""
    is_whole: bool = False
    """Whether it is more than a failed search leaves behind: a path from end to end, or other walls."""
    is_implied: bool = False
    """Whether it shows only the ends, which make a path because they touch or coincide."""
    maybe_tried: Set[int] = frozenset()
    """The marked cells, if the mark could as well stand for the cells that were tried."""

    @property
    def is_right(self) -> bool:
        return self.verdict.status == "right"

    @property
    def stops_short(self) -> bool:
        return self.verdict.fault in ("wrong-start", "wrong-end") and not self.is_whole

    def contradicts(self, right: "Finding") -> bool:
        if self.verdict.status != "wrong" or not self.is_meant or self.stops_short:
            return False
        between_ends = set(right.verdict.path[1:-1])
        if self.maybe_tried:
            return not (between_ends <= self.maybe_tried or between_ends.isdisjoint(self.maybe_tried))
        return True
