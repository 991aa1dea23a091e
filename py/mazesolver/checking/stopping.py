"""End a student's run from inside, so that what it did is kept."""

import sys
from collections.abc import Callable
from itertools import cycle
from time import perf_counter
from types import FrameType
from typing import Any, Literal

from . import chains

Outcome = Literal["right", "wrong", "unreadable", "crashed", "timed-out", "cannot-run"]

STRIDE = 64
"""One checkpoint in so many is a pulse."""
_WATCHED = 3000
"""When time is up, so many more checkpoints show which loop it is that does not end."""


class Stop(BaseException):
    """Ends a run with a plain message. `except Exception` in the student's code does not catch it."""

    def __init__(self, outcome: Outcome, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.outcome, self.message, self.line = outcome, message, line


class Watchdog:
    """Serves the checkpoints that `source` puts in the code, which runs in `namespace`."""

    def __init__(
        self, namespace: dict[str, Any], seconds: float, steps: float, on_pulse: Callable[[], object]
    ) -> None:
        self._namespace, self._on_pulse = namespace, on_pulse
        self._deadline, self._steps_left = perf_counter() + seconds, steps
        self._depths: dict[FrameType, int] = {}
        self._passed: list[tuple[int, int]] = []
        self.stopped: Stop | None = None
        early = [True] * (STRIDE - 1) + [False]
        namespace.update(
            __early__=cycle(early).__next__,
            __pulse__=self._pulse,
            __leaving__=cycle(early).__next__,
            __hold__=chains.hold,
        )

    def _pulse(self) -> bool:
        chains.hold()
        self._on_pulse()
        self._steps_left -= STRIDE
        if self._steps_left < 0 or perf_counter() > self._deadline:
            self._namespace.update(__early__=bool, __pulse__=self._last_steps)
        return True

    def _last_steps(self) -> bool:
        """The loop that does not end is the outermost one that still goes round."""
        frame: FrameType | None = sys._getframe(1)
        assert frame
        chains.hold()
        line = frame.f_lineno
        if not self.stopped:
            self._passed.append((self._depths.get(frame, 1), line))
            while len(self._passed) == 1 and frame:
                self._depths[frame] = -len(self._depths)
                frame = frame.f_back
            if len(self._passed) < _WATCHED and perf_counter() < self._deadline + 0.25:
                return True
            line = min(self._passed)[1]
            message = f"The code was still going round at line {line}, so it was stopped."
            self.stopped = Stop(
                "timed-out", f"{message} Check that each turn brings it closer to an end.", line
            )
        raise self.stopped  # Again at every checkpoint, in case a bare `except` caught it.
