"""How the page's worker calls `api`: JSON each way, with the large arrays passed beside it."""

import json
from array import array
from collections.abc import Sequence
from typing import Any, Protocol

from . import api
from .maze import Maze, MazeError

Buffer = bytes | bytearray | array  # type: ignore[type-arg]  # array takes no parameter before 3.12


class TypedArray(Protocol):
    """A JavaScript typed array, as Pyodide presents it."""

    def to_bytes(self) -> bytes: ...


def call(name: str, request: str, arrays: Sequence[TypedArray]) -> tuple[str, Sequence[Buffer]]:
    """In both directions {"$buffer": n} stands for array n. Bad input is an answer, not an exception."""
    buffers: list[Buffer] = []

    def revive(fields: dict[str, Any]) -> Any:
        if "$buffer" in fields:
            return arrays[int(fields["$buffer"])].to_bytes()
        if "cells" in fields:
            fields["goals"] = tuple(fields["goals"])
            return Maze(**fields)
        return fields

    def flatten(value: Maze | Buffer) -> dict[str, Any]:
        if isinstance(value, Maze):
            return {key: getattr(value, key) for key in ("rows", "cols", "style", "cells", "start", "goals")}
        buffers.append(value)
        return {"$buffer": len(buffers) - 1}

    try:
        reply = {"value": getattr(api, name)(**json.loads(request, object_hook=revive))}
    except MazeError as error:
        reply = {"error": {"message": str(error), "line": error.line, "column": error.column}}
    return json.dumps(reply, default=flatten), buffers
