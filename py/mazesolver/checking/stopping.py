"""End a student's run from inside, so that what it did is kept."""

import sys
from collections.abc import Callable
from itertools import cycle
from time import perf_counter
from types import FrameType
from typing import Any, Literal, NoReturn

from . import chains
from .repeats import NoProof, State

Outcome = Literal["right", "wrong", "unreadable", "crashed", "timed-out", "cannot-run"]

STRIDE = 64
"""One checkpoint in so many is a pulse."""
_WATCHED = 3000
"""When time is up, so many more checkpoints show which loop it is that does not end."""
_FIRST_LOOK, _STEPS_A_VALUE, _CHECKPOINT_EFFORT = 4096, 32, 2
"""Looks for a repeated state come ever further apart, and each may see a share of the steps so far."""

_STILL_GOING = "The code was still going round at line {}, so it was stopped."
_NEVER_ENDS = "The loop at line {} came round with nothing changed, so it would never end."


class Stop(BaseException):
    """Ends a run with a plain message. `except Exception` in the student's code does not catch it."""

    def __init__(self, outcome: Outcome, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.outcome, self.message, self.line = outcome, message, line


class Watchdog:
    """Serves the checkpoints that `source` puts in the code, which runs in `namespace`."""

    def __init__(
        self,
        namespace: dict[str, Any],
        seconds: float,
        steps: float,
        on_pulse: Callable[[], object],
        printed: Callable[[], int],
        view: type,
    ) -> None:
        self._namespace, self._on_pulse, self._printed, self._view = namespace, on_pulse, printed, view
        self._deadline, self._most_steps = perf_counter() + seconds, steps
        self._steps, self._next_look, self._effort = 0, _FIRST_LOOK, 0
        self._states: dict[object, object] = {}
        self._depths: dict[FrameType, int] = {}
        self._passed: list[tuple[int, int]] = []
        self.stopped: Stop | None = None
        early = [True] * (STRIDE - 1) + [False]
        self._usual = {"__early__": cycle(early).__next__, "__pulse__": self._pulse}
        namespace.update(self._usual, __leaving__=cycle(early).__next__, __hold__=chains.hold)

    def _pulse(self, _loop: object = None) -> bool:
        chains.hold()
        self._on_pulse()
        self._steps += STRIDE
        if self._steps > self._most_steps or perf_counter() > self._deadline:
            self._namespace.update(__early__=bool, __pulse__=self._last_steps)
        elif self._steps >= self._next_look:
            self._next_look, self._effort = 2 * self._steps, self._steps // _STEPS_A_VALUE
            self._namespace.update(__early__=bool, __pulse__=self._look_for_repeat)
        return True

    def _look_for_repeat(self, loop: list[tuple[str, ...]] | None = None) -> bool:
        """Compare the turns of each `while` loop, until the effort that this look may take is spent."""
        chains.hold()
        self._effort -= _CHECKPOINT_EFFORT
        if loop:
            frame = sys._getframe(1)
            try:
                shape = State(frame, loop[0], self._view, self._effort).shape
            except NoProof:
                self._effort = 0
            else:
                self._effort -= len(shape)
                if (state := (id(loop), self._printed(), shape)) in self._states:
                    self._stop(frame.f_lineno, _NEVER_ENDS)
                self._states[state] = loop  # While it is kept, no later entry to the loop has its id.
        if self._effort <= 0 or perf_counter() > self._deadline:
            self._states.clear()
            self._namespace.update(self._usual)
        return True

    def _last_steps(self, _loop: object = None) -> bool:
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
            self._stop(min(self._passed)[1], _STILL_GOING)
        raise self.stopped

    def _stop(self, line: int, message: str) -> NoReturn:
        """Every later checkpoint raises it again, in case a bare `except` caught it."""
        advice = "Check that each turn brings it closer to an end."
        self.stopped = Stop("timed-out", f"{message.format(line)} {advice}", line)
        self._namespace.update(__early__=bool, __pulse__=self._last_steps)
        raise self.stopped
