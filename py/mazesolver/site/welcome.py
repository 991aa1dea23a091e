"""The first maze and its answer, worked out ahead so that the page can show them while Python loads."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .. import bridge
from .files import PAGE, VENDOR


@dataclass
class _PlainArray:
    buffer: bridge.Buffer

    def to_bytes(self) -> bytes:
        return bytes(self.buffer)


def write() -> None:
    """Goes through the bridge, so that the page gets what a call would give it, with lists for arrays."""
    text = (PAGE / "mazes" / "welcome.txt").read_bytes()
    reading, arrays = bridge.call("files.read", json.dumps({"data": {"$buffer": 0}}), [_PlainArray(text)])
    request = json.dumps({"maze": json.loads(reading)["value"]["maze"]})
    answer = bridge.call("solving.solve", request, [*map(_PlainArray, arrays)])
    # No time was spent on the visitor's machine, and equal sources must give an equal release.
    welcome = {"maze": _value(reading, arrays)["maze"], "answer": _value(*answer) | {"seconds": 0}}
    content, path = json.dumps(welcome).encode(), VENDOR / "welcome.json"
    if not path.is_file() or path.read_bytes() != content:
        VENDOR.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _value(reply: str, arrays: Sequence[bridge.Buffer]) -> Any:
    return json.loads(reply, object_hook=lambda it: list(arrays[it["$buffer"]]) if "$buffer" in it else it)[
        "value"
    ]
