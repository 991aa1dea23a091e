"""A legend gives symbols their roles: wall, floor, start, goal, or the cost of entering."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, cast

from ..decoding import decode
from ..maze import MAX_COST, MazeError
from .text import quoted

Role = Literal["wall", "floor", "start", "goal"] | int
Legend = dict[str, Role]

ROLES = "wall", "floor", "start", "goal"

_TRUTHS = {"true": "1", "false": "0", "": " "}
_BLANK = "blank"


class LegendEntry(NamedTuple):
    symbol: str
    cells: int
    role: Role
    settled: bool


def symbol_of(cell: object) -> str:
    """One spelling for a cell, however it is written: 1, 1.0, "1", " 1" and True are all "1"."""
    text = "" if cell is None else decode(str(cell)).strip()
    if re.fullmatch(r"-?[0-9]{1,9}(?:\.[0-9]*+)?(?:[eE][-+]?[0-9]{1,2})?", text) and float(text).is_integer():
        return str(int(float(text)))
    return _TRUTHS.get(text.lower(), text)


def legend_of(given: Mapping[Any, Any] | str | None) -> Legend:
    """A user's legend, checked. As text it is written `D=start,S=goal,~=5`."""
    if given is None:
        return {}
    if isinstance(given, str):
        if not re.fullmatch(r"(?:.+?= *+\w++ *+(?:,|\Z))++", given):
            raise MazeError(
                f"{given!r} is not a legend. Write SYMBOL=ROLE with commas, as in D=start,S=goal."
            )
        given = dict(re.findall(r"(.+?)= *+(\w++) *+(?:,|\Z)", given))
    if not isinstance(given, Mapping):
        raise MazeError("A legend is a dict from symbols to roles, such as {'#': 'wall', '~': 5}.")
    symbols = ((symbol_of(symbol), role) for symbol, role in given.items())
    return {" " if symbol == _BLANK else symbol: _role(symbol, role) for symbol, role in symbols}


def _role(symbol: str, given: object) -> Role:
    word = symbol_of(given).lower()
    if word in ROLES:
        return cast(Role, word)
    if re.fullmatch("[0-9]{1,3}", word) and int(word) <= MAX_COST and not isinstance(given, bool):
        return int(word) or "wall"
    raise MazeError(
        f"{quoted(symbol).capitalize() if symbol.isspace() else repr(symbol)} cannot be {given!r}. "
        f"Choose {', '.join(ROLES)} or a cost from 1 to {MAX_COST}."
    )


def as_text(legend: Mapping[str, object]) -> str:
    return ",".join(f"{_BLANK if symbol == ' ' else symbol}={role}" for symbol, role in legend.items())
