"""A stack kept as a singly linked list, as the course asks."""

from typing import Generic, TypeVar

T = TypeVar("T")


class _Link(Generic[T]):
    __slots__ = ("below", "value")

    def __init__(self, value: T, below: "_Link[T] | None") -> None:
        self.value = value
        self.below = below


class LinkedStack(Generic[T]):
    def __init__(self) -> None:
        self._top: _Link[T] | None = None

    def is_empty(self) -> bool:
        return self._top is None

    def push(self, value: T) -> None:
        self._top = _Link(value, self._top)

    def peek(self) -> T:
        if self._top is None:
            raise IndexError("peek at an empty stack")
        return self._top.value

    def pop(self) -> T:
        top = self._top
        if top is None:
            raise IndexError("pop from an empty stack")
        self._top = top.below
        return top.value

    def __del__(self) -> None:
        # Freeing a chain all at once recurses in C, and a few thousand nodes of that kill Pyodide.
        while not self.is_empty():
            self.pop()
