"""How the page's worker calls `api`: JSON each way, with the large arrays passed beside it."""

import json
from array import array
from collections.abc import Sequence
from dataclasses import fields
from importlib import import_module
from typing import Any, Protocol

from .maze import Maze, MazeError

Buffer = bytes | bytearray | array  # type: ignore[type-arg]  # array takes no parameter before 3.12


class TypedArray(Protocol):
    """A JavaScript typed array, as Pyodide presents it."""

    def to_bytes(self) -> bytes: ...


def call(name: str, request: str, arrays: Sequence[TypedArray]) -> tuple[str, Sequence[Buffer]]:
    """In both directions {"$buffer": n} stands for array n. Bad input is an answer, not an exception."""
    buffers: list[Buffer] = []

    def revive(record: dict[str, Any]) -> Any:
        if "$buffer" in record:
            return arrays[int(record["$buffer"])].to_bytes()
        if "cells" in record:
            record["goals"] = tuple(record["goals"])
            return Maze(**record)
        return record

    def flatten(value: Maze | Buffer) -> dict[str, Any]:
        if isinstance(value, Maze):
            return {field.name: getattr(value, field.name) for field in fields(Maze)}
        buffers.append(value)
        return {"$buffer": len(buffers) - 1}

    feature, function = name.split(".")
    try:
        module = import_module(f".api.{feature}", __package__)
        arguments = json.loads(request, object_hook=revive)
        reply = {"value": getattr(module, function)(**arguments)}
    except MazeError as error:
        reply = {"error": {"message": str(error), "line": error.line, "column": error.column}}
    return json.dumps(reply, default=flatten), buffers
