"""The verdict on one answer, with what is needed to weigh it against the others in an output."""

from collections.abc import Set
from dataclasses import dataclass

from ..answers.kinds import Standing
from ..verdict import Verdict


@dataclass
class Finding:
    verdict: Verdict
    line: int
    """Where the answer begins, from 0."""
    standing: Standing
    cells: Set[int] = frozenset()
    """All that a broken answer marks or names."""
    is_whole: bool = False
    """Whether it is more than a failed search leaves behind: a path from end to end, or other walls."""
    is_implied: bool = False
    """Whether it shows only the ends, which make a path because they touch or coincide."""

    @property
    def is_right(self) -> bool:
        return self.verdict.status == "right"
