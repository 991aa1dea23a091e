"""Prove that a `while` loop never ends: it comes round with all that it can reach just as it was.

That holds only if nothing else has a say. So there is no proof if the loop can reach anything whose state
is hidden, such as a clock, a file, an iterator or a random number.
"""

import builtins
import collections
import heapq
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass
from dis import opmap
from itertools import chain
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, MemberDescriptorType, MethodType
from typing import Any

from .tracebacks import FILENAME
from .values import fields_of, is_students

_PURE_NAMES = (
    "abs all any bool dict divmod enumerate filter float frozenset int isinstance iter len list map max min "
    "next print range reversed round set sorted str sum tuple zip"
)
_PURE = {
    id(each)
    for each in (
        *map(vars(builtins).get, _PURE_NAMES.split()),
        *(each for each in vars(builtins).values() if isinstance(each, type) and issubclass(each, Exception)),
        *(each for each in vars(math).values() if isinstance(each, BuiltinFunctionType)),
        *(math, heapq, heapq.heappush, heapq.heappop, collections.deque),
    )
}
_ATOMS = (int, bool, str, bytes, type(None))
_SEQUENCES = (list, tuple, set, frozenset, collections.deque)
_MAKERS = {"__init__", "__post_init__", "__new__"}
_CHECKPOINTS = ("__early__", "__pulse__", "__leaving__", "__hold__", "__loop")


class NoProof(Exception):
    """Something in reach may change unseen, or there is too much to look at."""


class State:
    """All that the code with these `names` can reach from `frame`. Equal states have equal `shape`s."""

    def __init__(self, frame: FrameType, names: Iterable[str], view: type, most: int) -> None:
        self._scopes: tuple[Mapping[str, object], ...] = (frame.f_locals, frame.f_globals, vars(builtins))
        self._view, self._names, self._has_set = view, set[str](), False
        self._uncalled: dict[str, list[object]] = collections.defaultdict(list)
        self._classes: set[type] = set()
        self._waiting = list(self._meanings(names))
        numbers: dict[int, tuple[int, object]] = {}  # An id is safe only while its object is kept.
        shape: list[object] = []
        while self._waiting:
            if len(shape) + len(self._waiting) > most:
                raise NoProof
            value = self._waiting.pop()
            if id(value) in numbers:
                shape.append(numbers[id(value)][0])
            else:
                numbers[id(value)] = len(numbers), value
                label, parts = self._opened(value)
                self._waiting += parts
                shape.append((type(value), label, len(self._waiting)))
        if self._has_set and "pop" in self._names:  # A set remembers where its last pop took from.
            raise NoProof
        self.shape = tuple(shape)

    def _meanings(self, names: Iterable[str]) -> Iterator[object]:
        """The variables and methods that these names may stand for, unless they have been met before."""
        for name in names:
            if name not in self._names and not name.startswith(_CHECKPOINTS):
                if name.startswith("__"):
                    raise NoProof
                self._names.add(name)
                yield from (each for scope in self._scopes if name in scope for each in (name, scope[name]))
                yield from self._uncalled.pop(name, ())

    def _opened(self, value: Any) -> tuple[object, Iterable[object]]:
        """What tells a value from others of its type, and the values that it holds."""
        kind = type(value)
        if kind in _ATOMS:
            return value, ()
        if kind in (float, range):
            return repr(value), ()
        if kind in _SEQUENCES:
            self._has_set |= kind is set
            return getattr(value, "maxlen", None), value
        if kind is dict:
            return None, chain(*value.items())
        if kind is collections.defaultdict:
            return None, chain([value.default_factory], *value.items())
        if id(value) in _PURE:
            return id(value), ()
        if kind is self._view:
            return None, chain(*(each for each in vars(value).items() if each[0] not in value.OURS))
        if kind is CodeType and opmap["IMPORT_NAME"] not in value.co_code[::2]:
            return id(value), chain(value.co_consts, self._meanings(value.co_names))
        if kind is FunctionType and value.__code__.co_filename == FILENAME:
            return None, (
                value.__code__,
                value.__defaults__,
                value.__kwdefaults__,
                vars(value),
                *_cells(value),
            )
        if kind is MethodType:
            return None, (value.__func__, value.__self__)
        if kind is property:
            return None, (value.fget, value.fset, value.fdel)
        if kind is type and is_students(value):
            return id(value), chain(self._members(value), _makers(value))
        if is_students(kind):
            return None, chain(self._members(kind), *fields_of(value).items())
        raise NoProof

    def _members(self, kind: type) -> Iterator[object]:
        """A class's variables, and those of its methods that may be called, by name or by an operator."""
        if kind in self._classes:
            return
        self._classes.add(kind)
        if type(kind) is not type or not all(map(is_students, kind.__mro__[:-1])):
            raise NoProof
        for name, member in _written(kind):
            if name in self._names or (name.startswith("__") and name not in _MAKERS):
                yield from (name, member)
            else:
                self._uncalled[name] += name, member


def _written(kind: type) -> Iterator[tuple[str, object]]:
    """The members of a class, without those that Python or `dataclass` adds."""
    for base in kind.__mro__[:-1]:
        for name, member in vars(base).items():
            is_generated = type(member) is FunctionType and member.__code__.co_filename != FILENAME
            is_added = name.startswith("__") and (is_generated or not callable(member))
            if not is_added and type(member) is not MemberDescriptorType:
                yield name, member


def _makers(kind: type) -> Iterator[object]:
    """What runs when the class is called."""
    yield from (member for name, member in _written(kind) if name in _MAKERS)
    for field in fields(kind) if is_dataclass(kind) else ():
        yield from (each for each in (field.default, field.default_factory) if each is not MISSING)


def _cells(function: FunctionType) -> list[object]:
    try:
        return [cell.cell_contents for cell in function.__closure__ or ()]
    except ValueError:  # One has no value yet.
        raise NoProof from None
