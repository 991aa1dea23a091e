"""End a student's run from inside, so that what it did is kept."""

import sys
from collections.abc import Callable
from itertools import cycle
from time import perf_counter
from types import FrameType
from typing import Any, Literal

from ...maze import Maze
from . import chains

Outcome = Literal["right", "wrong", "unreadable", "crashed", "timed-out", "cannot-run", "waiting"]
Place = tuple[str, int]
"""A file of the student's, and a line in it."""

STRIDE = 64
"""One checkpoint in so many is a pulse."""
_WATCHED = 3000
"""When the budget is spent, so many more checkpoints show which loop it is that does not end."""
_FREE_STEPS, _MOST_STEPS_A_CELL = 200_000, 2_000


def steps_for(maze: Maze) -> int:
    """The turns of loops and the calls that a run may take.

    A plain search takes under ten for each cell. There is room for one that scans every cell at each step.
    """
    return _FREE_STEPS + maze.size * min(2 * maze.size, _MOST_STEPS_A_CELL)


class Stop(BaseException):
    """Ends a run with a plain message. `except Exception` in the student's code does not catch it."""

    def __init__(self, outcome: Outcome, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.outcome, self.message, self.place = outcome, message, place


class Watchdog:
    """Serves the checkpoints that `source` puts in the code, whose built-ins are `namespace`."""

    def __init__(
        self, namespace: dict[str, Any], seconds: float, steps: float, on_pulse: Callable[[], object]
    ) -> None:
        self._namespace, self._on_pulse = namespace, on_pulse
        self._deadline, self._most_steps = perf_counter() + seconds, steps
        self._steps = 0
        self._depths: dict[FrameType, int] = {}
        self._passed: list[tuple[int, Place]] = []
        self.stopped: Stop | None = None
        early = [True] * (STRIDE - 1) + [False]
        namespace.update(__early__=cycle(early).__next__, __pulse__=self._pulse)
        namespace.update(__leaving__=cycle(early).__next__, __hold__=chains.hold)

    def _pulse(self) -> bool:
        chains.hold()
        self._on_pulse()
        self._steps += STRIDE
        if self._steps > self._most_steps or perf_counter() > self._deadline:
            self._namespace.update(__early__=bool, __pulse__=self._last_steps)
        return True

    def _last_steps(self) -> bool:
        """The loop that does not end is the outermost one that still goes round.

        Every later checkpoint raises the stop again, in case a bare `except` caught it.
        """
        frame: FrameType | None = sys._getframe(1)
        assert frame
        chains.hold()
        if not self.stopped:
            self._passed.append((self._depths.get(frame, 1), (frame.f_code.co_filename, frame.f_lineno)))
            while len(self._passed) == 1 and frame:
                self._depths[frame] = -len(self._depths)
                frame = frame.f_back
            if len(self._passed) < _WATCHED and perf_counter() < self._deadline + 0.25:
                return True
            _, place = min(self._passed)
            self.stopped = Stop("timed-out", self._reason(place[1]), place)
        raise self.stopped

    def _reason(self, line: int) -> str:
        after = f" after {self._most_steps:,.0f} steps" if self._steps > self._most_steps else ""
        return (
            f"The code was still going round at line {line}{after}, so it was stopped. "
            "Check that each turn brings it closer to an end."
        )
