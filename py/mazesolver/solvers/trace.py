"""A solver's steps as flat arrays, which the page can replay in either direction."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from operator import sub
from typing import Any, Literal

State = Literal["frontier", "visited", "path", "rejected"]
Effect = Literal["push", "pop", "enqueue", "take"]

NO_STEP = 0xFFFFFFFF


@dataclass(frozen=True, eq=False)  # Hashed by identity, since every step looks its event up.
class Event:
    sentence: str
    """What to tell the viewer; {cell} stands for "row 2, column 4"."""
    state: State | None = None
    """What the cell becomes, if it changes."""
    effect: Effect | None = None
    """What happens to the stack or the queue."""


FOUND = Event("The goal is at {cell}: stop")
ENQUEUE = Event("Add {cell} to the queue", "frontier", "enqueue")
TAKE = Event("Take {cell} from the queue and look around", "visited", "take")
REQUEST = Event("Your code asks for the neighbours of {cell}", "visited")


class Trace:
    """Entry n of `cells`, `kinds` and `origins` describes step n."""

    def __init__(self) -> None:
        self.count = 0
        self._steps: list[Any] = []
        """The cell, event and origin of each step, end to end: one list grows faster than three arrays."""
        self.is_scored = False
        """Whether each key of the queue begins with an f and an h."""
        self._last_take = NO_STEP
        self._entered: dict[Any, int] = {}
        self._left: dict[Any, int] = {}

    @classmethod
    def of_requests(cls, requests: Iterable[int], size: int) -> tuple["Trace", bytearray]:
        """All that can be seen of a user's solver is which cells it asked about: as steps, and as a mask."""
        trace, reached = cls(), bytearray(size)
        for cell in requests:
            trace.note(REQUEST, cell)
            reached[cell] = 1
        return trace, reached

    @property
    def cells(self) -> "array[int]":
        return array("I", self._steps[0::3])

    @property
    def events(self) -> list[Event]:
        return list(dict.fromkeys(self._steps[1::3]))

    @property
    def kinds(self) -> bytearray:
        """Places in `events`."""
        places = {event: place for place, event in enumerate(self.events)}
        return bytearray(map(places.__getitem__, self._steps[1::3]))

    @property
    def origins(self) -> "array[int]":
        """For a queue's steps, the step that took the cell before this one on its route."""
        return array("I", self._steps[2::3])

    def note(self, event: Event, cell: int, origin: int = NO_STEP) -> None:
        self._steps += cell, event, origin
        self.count += 1

    def enqueue(self, cell: int, key: object, event: Event = ENQUEUE) -> None:
        """`key` names the entry and ranks it: the lowest leaves the queue first."""
        self._entered[key] = self.count
        self._steps += cell, event, self._last_take
        self.count += 1

    def take(self, cell: int, key: object, event: Event = TAKE) -> None:
        self._last_take = self._left[key] = self.count
        self._steps += cell, event, self._steps[3 * self._entered[key] + 2]
        self.count += 1

    def found(self, cell: int) -> None:
        """End the trace on the route of the entry that was taken last."""
        self.note(FOUND, cell, self._last_take)

    def queue(self) -> dict[str, "array[Any]"]:
        """Every entry that the queue ever held, front first: when it entered and left, and its g, h and f."""
        keys = sorted(self._entered)
        f, h = ([key[at] for key in keys] if self.is_scored else [] for at in (0, 1))
        return {
            "entered": array("I", [self._entered[key] for key in keys]),
            "left": array("I", [self._left.get(key, NO_STEP) for key in keys]),
            "g": array("f", map(sub, f, h)),
            "h": array("f", h),
            "scores": array("f", f),
        }
