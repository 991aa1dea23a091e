"""The paths among a program's variables, for one that only draws a picture or prints a length."""

import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from types import CodeType
from typing import Any

from ...maze import Position
from .values import fields_of

_DEEPEST = 2
"""As in `maze.solution[1]`."""
_FEWEST_CELLS, _MOST_PARTS = 3, 5
_SEQUENCES = list, tuple, deque


class Variables:
    """The main file's globals, and each function's variables when it last returned."""

    def __init__(self) -> None:
        self._last: dict[CodeType, dict[str, object]] = {}
        self.paths: dict[tuple[Position, ...], str] = {}
        """After the run, the name of each list of cells that touch in turn."""

    @contextmanager
    def keeping(self, built_ins: dict[str, Any]) -> Iterator[None]:
        self._leaving, built_ins["__leaving__"] = built_ins["__leaving__"], self._keep
        try:
            yield
        finally:
            self._find_paths()

    def _keep(self) -> object:
        frame = sys._getframe(1)
        self._last.pop(frame.f_code, None)  # So that the last to return is last.
        self._last[frame.f_code] = dict(frame.f_locals)
        return self._leaving()

    def _find_paths(self) -> None:
        """Only in the outermost scope that has any: a caller may spoil the path that its search found."""
        scopes = [(f" in {code.co_name}", variables) for code, variables in self._last.items()]
        scopes.append(("", getattr(sys.modules.get("__main__"), "__dict__", {})))
        while scopes and not self.paths:
            where, variables = scopes.pop()
            for name, value in variables.items():
                for path in _paths_in(value, _DEEPEST):
                    self.paths.setdefault(path, name + where)


def _paths_in(value: Any, depth: int) -> Iterator[tuple[Position, ...]]:
    is_sequence = type(value) in _SEQUENCES
    if is_sequence and len(value) >= _FEWEST_CELLS and all(map(_cell, value)):
        cells = tuple(filter(None, map(_cell, value)))
        if all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in pairwise(cells)):
            yield cells
    elif depth:
        # A long list is a frontier or a grid, and not a result with its parts.
        parts = value if is_sequence and len(value) <= _MOST_PARTS else fields_of(value).values()
        for part in parts:
            yield from _paths_in(part, depth - 1)


def _cell(value: Any) -> Position | None:
    """A pair of numbers, or a node whose first two numbers are one, or which has one as a field."""
    if isinstance(value, tuple | list):
        return _pair(value)
    fields = list(fields_of(value).values())
    pairs = (_pair(field) for field in fields if type(field) in _SEQUENCES)
    return next(filter(None, pairs), None) or _pair([field for field in fields if type(field) is int][:2])


def _pair(items: Any) -> Position | None:
    """One with a negative number is a direction."""
    is_pair = len(items) == 2 and all(type(item) is int and item >= 0 for item in items)
    return (items[0], items[1]) if is_pair else None
