"""The lines that a student's code runs, with its variables, and which of them is to blame."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import CO_GENERATOR
from time import perf_counter
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from ...maze import Maze
from ..verdict import Verdict
from .source import StudentCode
from .stopping import Place
from .values import Value, fields_of, value_of

MAX_STEPS = 20_000
MAX_SECONDS = 1.5
"""Recording is slow, so a long run goes on without it."""
_STUCK = 200
"""After so many steps in a row that were all seen before, there is nothing more to show."""
_MOST_GENERATORS = 50
"""While lines are traced, each generator inside another takes C stack, and 200 of those kill Pyodide."""


class Step(NamedTuple):
    """The moment before a line runs."""

    file: str
    line: int
    function: str
    depth: int
    """How many of the student's calls are open."""
    requests: int
    """How often `maze.neighbours` has been called."""
    printed: int
    """How many characters have been printed."""
    variables: tuple[int, ...]
    """Places in `Recording.variables`. Those that changed last come first."""
    changed: int
    """How many of them have changed since the function's last step."""

    @property
    def place(self) -> Place:
        return self.file, self.line


def _is_shown(frame: FrameType) -> bool:
    """A comprehension or a lambda is part of its line."""
    return frame.f_code.co_name == "<module>" or frame.f_code.co_name[0] != "<"


class LineRecording:
    def __init__(self, source: StudentCode, counts: Callable[[], tuple[int, int]], hidden: type) -> None:
        self._last_lines = {file: source.last_line(file) for file in source.modules}
        self._counts, self._hidden = counts, hidden
        self._deadline, self._depth = perf_counter() + MAX_SECONDS, 0
        self.steps: list[Step] = []
        self.variables: dict[tuple[str, Value], int] = {}
        self.is_complete = True
        self._shown_in: dict[CodeType, tuple[int, ...]] = {}
        self._states: set[object] = set()
        self._repeats = self._generators = 0

    @contextmanager
    def running(self) -> Iterator[None]:
        before = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(before)

    def _on_call(self, frame: FrameType, _event: str, _value: object) -> Any:
        if frame.f_code.co_filename not in self._last_lines:
            return None
        self._count(frame, 1)
        frame.f_trace_lines = _is_shown(frame)
        return self._on_event

    def _count(self, frame: FrameType, change: int) -> None:
        self._depth += change * _is_shown(frame)
        self._generators += change * bool(frame.f_code.co_flags & CO_GENERATOR)

    def _on_event(self, frame: FrameType, event: str, _value: object) -> Any:
        if event == "return":
            self._count(frame, -1)
        elif (
            event == "line"
            and self.is_complete
            and frame.f_lineno <= self._last_lines[frame.f_code.co_filename]
        ):
            try:
                self._note(frame)
            except RecursionError:  # The student's own, a few calls early.
                self._deadline = 0
            is_full = len(self.steps) >= MAX_STEPS or perf_counter() > self._deadline
            if is_full or self._repeats > _STUCK or self._generators > _MOST_GENERATORS:
                self.is_complete = False
                sys.settrace(None)
        return self._on_event

    def _note(self, frame: FrameType) -> None:
        known, code = self.variables, frame.f_code
        lengths = {}
        for name, each in self._named(frame):
            value = value_of(each)
            lengths[known.setdefault((name, value), len(known))] = len(value.text)
        kept = [at for at in self._shown_in.get(code, ()) if at in lengths]
        # A grid that changes at every step must not push the short values out of view.
        changed = sorted((at for at in lengths if at not in kept), key=lengths.__getitem__)
        shown = self._shown_in[code] = (*changed, *kept)
        step = Step(
            code.co_filename, frame.f_lineno, code.co_name, self._depth, *self._counts(), shown, len(changed)
        )
        # A loop's checkpoint is on the loop's own line.
        if not self.steps or self.steps[-1]._replace(changed=0) != step:
            self.steps.append(step)
            state = step.place, step.depth, frozenset(shown)
            self._repeats = self._repeats + 1 if state in self._states else 0
            self._states.add(state)

    def _named(self, frame: FrameType) -> Iterator[tuple[str, object]]:
        """The function's variables, the globals that it uses, and the attributes of its `self`."""
        used = {name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals}
        for name, value in (dict(frame.f_locals) | used).items():
            if name == "self" and (fields := fields_of(value)):
                yield from ((f"self.{field}", each) for field, each in fields.items())
            elif not (name.startswith("__") or callable(value) or type(value) in (ModuleType, self._hidden)):
                yield name, value

    def last_step_on(self, place: Place | None) -> int | None:
        found = (at for at in reversed(range(len(self.steps))) if self.steps[at].place == place)
        return next(found, None) if self.is_complete else None

    def returning_step(self) -> int | None:
        """The last step of `solve` itself."""
        found = (at for at in reversed(range(len(self.steps))) if self.steps[at].function == "solve")
        return next(found, None) if self.is_complete else None

    def first_repeat_on(self, place: Place | None) -> int | None:
        """Where a loop first comes round with nothing changed."""
        repeats = range(len(self.steps) - self._repeats, len(self.steps)) if self._repeats > _STUCK else ()
        return next((at for at in repeats if self.steps[at].place == place), None)

    def step_that_built(self, maze: Maze, verdict: Verdict) -> int | None:
        """The step that put the wrong move on the path, if a variable ever held the path up to there."""
        if verdict.fault not in ("gap", "repeat", "through-wall"):
            return None
        path = tuple(map(maze.position, (*verdict.path, verdict.marks[-1])))
        holders = {
            at
            for (_, value), at in self.variables.items()
            if value.kind in ("list", "deque", "tuple", "linked")
            and len(value.positions) > 1
            and value.length in (len(path), None)
            and value.positions == path[-len(value.positions) :]
        }
        seen = next((at for at, step in enumerate(self.steps) if not holders.isdisjoint(step.variables)), 0)
        callers = (at for at in reversed(range(seen)) if self.steps[at].depth <= self.steps[seen].depth)
        return next(callers, None)
