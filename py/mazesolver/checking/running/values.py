"""A student's variables as short text. It calls none of the student's code, not even a `__repr__`."""

import sys
from collections import deque
from collections.abc import Iterable
from itertools import islice
from types import MemberDescriptorType
from typing import Any, NamedTuple

from ...maze import Position
from .surroundings import Loader

MOST_ITEMS = 16
_LONGEST_TEXT = 80
_DEEPEST = 2
_BRACKETS: dict[type, str] = {list: "[]", tuple: "()", deque: "[]", dict: "{}", set: "{}", frozenset: "{}"}
_PLAIN = (bool, float, type(None), range)


class Value(NamedTuple):
    text: str
    kind: str = ""
    """The type of a collection, or "linked" for a chain of nodes. Empty for anything else."""
    length: int | None = None
    """None for a chain that is longer than MOST_ITEMS."""
    positions: tuple[Position, ...] = ()
    """The newest items, if all are cells, with a chain's head last. The value itself, if it is a cell."""


def value_of(value: object) -> Value:
    if position := _position(value):
        return Value(_brief(value), positions=(position,))
    length: int | None
    if (chain := _chain(value)) is not None:
        kind, newest = "linked", chain[:MOST_ITEMS][::-1]
        length = len(chain) if len(chain) <= MOST_ITEMS else None
    elif base := _collection(value):
        kind, newest, length = base.__name__, _newest(value, base), base.__len__(value)
    else:
        held = [each for each in fields_of(value).values() if _collection(each) and not _position(each)]
        # A stack class that wraps one list stands for that list.
        return value_of(held[0]) if len(held) == 1 and len(fields_of(value)) <= 2 else Value(_brief(value))
    cells = tuple(map(_position, (key for key, _ in newest) if kind == "dict" else newest))
    items = tuple(map(_entry if kind == "dict" else _brief, newest))
    opening, closing = "{}" if kind in ("dict", "set", "frozenset") else "()" if kind == "tuple" else "[]"
    text = f"{opening}{'…, ' * (length != len(items))}{', '.join(items)}{closing}"
    return Value(text, kind, length, tuple(filter(None, cells)) if all(cells) else ())


def is_students(kind: type) -> bool:
    return type(getattr(sys.modules.get(kind.__module__), "__loader__", None)) is Loader


def fields_of(value: object) -> dict[str, Any]:
    """The attributes of an object of one of the student's classes."""
    if not is_students(type(value)):
        return {}
    fields = {}
    for base in (base for base in type(value).__mro__ if "__slots__" in vars(base)):
        for name in (*vars(base)["__slots__"], *vars(base)):  # In the order written, and then mangled ones.
            if isinstance(slot := vars(base).get(name), MemberDescriptorType):
                try:
                    fields[name] = slot.__get__(value)
                except AttributeError:
                    continue
    return fields | object.__getattribute__(value, "__dict__") if type(value).__dictoffset__ else fields


def _collection(value: object) -> Any:
    return next((base for base in type(value).__mro__ if base in _BRACKETS), None)


def _newest(value: Any, base: Any) -> list[Any]:
    if base in (set, frozenset):
        return list(islice(base.__iter__(value), MOST_ITEMS))
    if base is tuple:
        return list(tuple.__getitem__(value, slice(-MOST_ITEMS, None)))
    backwards = reversed(dict.items(value)) if base is dict else base.__reversed__(value)
    return list(islice(backwards, MOST_ITEMS))[::-1]


def _position(value: Any) -> Position | None:
    if type(value) is not tuple:
        fields = fields_of(value)
        if issubclass(type(value), tuple):
            value = tuple.__getitem__(value, slice(3))
        elif len(fields) == 2 or not _links(value, fields):
            value = fields.get("row"), fields.get("col")
        else:
            return None
    return value if len(value) == 2 and type(value[0]) is type(value[1]) is int else None


def _links(node: object, fields: dict[str, Any]) -> list[str]:
    return [name for name, field in fields.items() if type(field) is type(node)]


def _chain(value: Any) -> list[Any] | None:
    """What the first nodes of a linked list hold, head first. `value` is a node, or a stack that has one."""
    items: list[Any] = []
    if type(value) is tuple:  # As in (cell, rest).
        while type(value) is tuple and len(value) == 2 and _position(value[0]) and len(items) <= MOST_ITEMS:
            item, value = value
            items.append(item)
        return items if items and (value is None or value == () or len(items) > MOST_ITEMS) else None
    for node in (value, *fields_of(value).values()):
        if link := _link_of(node):
            kind = type(node)
            while type(node) is kind and len(items) <= MOST_ITEMS:
                fields = fields_of(node)
                node = fields.pop(link, None)
                held = tuple(
                    field for field in fields.values() if type(field) is not kind and field is not None
                )
                items.append(held[0] if len(held) == 1 else held)
            return items
    return None


def _link_of(node: object) -> str | None:
    """The field that leads on: one of the node's own type or, in a last node, the only one that is None."""
    fields = fields_of(node)
    empty = [name for name, field in fields.items() if field is None]
    is_last = len(empty) == 1 and any(map(_position, (*fields.values(), tuple(fields.values())[:2])))
    return next(iter(_links(node, fields) or empty * is_last), None)


def _entry(entry: tuple[object, object], depth: int = 0) -> str:
    return f"{_brief(entry[0], depth)}: {_brief(entry[1], depth)}"


def _brief(value: Any, depth: int = 0) -> str:
    kind = type(value)
    if kind is int:
        return str(value) if value.bit_length() < 256 else "a huge int"
    if kind is tuple and _position(value) and abs(value[0]) + abs(value[1]) < 1 << 256:
        return str(value)
    if kind in _PLAIN:
        return repr(value)
    if kind in (str, bytes, bytearray):
        return repr(value[:_LONGEST_TEXT]) + "…" * (len(value) > _LONGEST_TEXT)
    base, fields = _collection(value), fields_of(value)
    if not base and not fields:
        return f"<{kind.__name__}>"
    if depth == _DEEPEST:
        return "…"
    parts: Iterable[str]
    if base is dict:
        parts = (_entry(entry, depth + 1) for entry in dict.items(value))
    elif base:
        parts = (_brief(item, depth + 1) for item in base.__iter__(value))
    else:
        parts = (f"{name}={_brief(field, depth + 1)}" for name, field in fields.items())
    text = ""
    for part in parts:
        if len(text) > _LONGEST_TEXT:
            text += ", …"
            break
        text += f", {part}"
    opening, closing = tuple(_BRACKETS[base]) if base else (f"{kind.__name__}(", ")")
    return f"{opening}{text[2:]}{closing}"
