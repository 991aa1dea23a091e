"""A solver's steps as flat arrays, which the page can replay in either direction."""

from array import array
from collections.abc import Iterable
from typing import Literal, NamedTuple

State = Literal["frontier", "visited", "path", "rejected"]
Effect = Literal["push", "pop", "enqueue", "take"]

NO_STEP = 0xFFFFFFFF


class Event(NamedTuple):
    sentence: str
    """What to tell the viewer; {cell} stands for "row 2, column 4"."""
    state: State | None = None
    """What the cell becomes, if it changes."""
    effect: Effect | None = None
    """What happens to the stack or the queue."""


FOUND = Event("The goal is at {cell}: stop")
ENQUEUE = Event("Add {cell} to the queue", "frontier", "enqueue")
ENQUEUE_AGAIN = Event("Add {cell} to the queue again, by another route", None, "enqueue")
TAKE = Event("Take {cell} from the queue and look around", "visited", "take")
DISCARD = Event("Take {cell} from the queue: it was already visited", None, "take")
REQUEST = Event("Your code asks for the neighbours of {cell}", "visited")


class Trace:
    """Entry n of `cells`, `kinds` and `origins` describes step n."""

    def __init__(self) -> None:
        self.events: dict[Event, int] = {}
        self.cells = array("I")
        self.kinds = bytearray()
        self.origins = array("I")
        """For a queue's steps, the step that took the cell before this one on its route."""
        self._last_take = NO_STEP
        self._waiting: dict[int, int] = {}
        self._keys: list[int] = []
        self._scores = array("I")
        self._entered = array("I")
        self._left = array("I")

    @classmethod
    def of_requests(cls, requests: Iterable[int], size: int) -> tuple["Trace", bytearray]:
        """All that can be seen of a user's solver is which cells it asked about: as steps, and as a mask."""
        trace, reached = cls(), bytearray(size)
        for cell in requests:
            trace.note(REQUEST, cell)
            reached[cell] = 1
        return trace, reached

    def note(self, event: Event, cell: int, origin: int = NO_STEP) -> None:
        self.cells.append(cell)
        self.kinds.append(self.events.setdefault(event, len(self.events)))
        self.origins.append(origin)

    def enqueue(self, cell: int, key: int, score: int = 0, event: Event = ENQUEUE) -> None:
        """`key` names the entry and ranks it: the lowest leaves the queue first. `score` is for show."""
        self._waiting[key] = len(self._keys)
        self._keys.append(key)
        self._scores.append(score)
        self._entered.append(len(self.cells))
        self._left.append(NO_STEP)
        self.note(event, cell, self._last_take)

    def take(self, cell: int, key: int, event: Event = TAKE) -> None:
        entry = self._waiting.pop(key)
        self._last_take = self._left[entry] = len(self.cells)
        self.note(event, cell, self.origins[self._entered[entry]])

    def found(self, cell: int) -> None:
        """End the trace on the route of the entry that was taken last."""
        self.note(FOUND, cell, self._last_take)

    def relocate(self, cells: Iterable[int]) -> None:
        """Give each step another cell, after a search of a smaller maze that stood for the real one."""
        self.cells = array("I", cells)

    def queue(self) -> dict[str, "array[int]"]:
        """Every entry that the queue ever held, front first: when it entered, when it left, its score."""
        ranked = sorted(range(len(self._keys)), key=self._keys.__getitem__)
        columns = {"entered": self._entered, "left": self._left, "scores": self._scores}
        return {name: array("I", map(column.__getitem__, ranked)) for name, column in columns.items()}
