"""Maze files, in and out."""

from .. import formats
from . import Reply

decode = formats.decode
write = formats.write
losses = formats.losses


def catalogue() -> Reply:
    rows = {
        name: {"label": row.label, "extension": row.extension, "writable": row.write is not None}
        for name, row in formats.FORMATS.items()
    }
    return {"formats": rows}


def read(data: bytes, format: str | None = None, swap: bool = False, invert: bool = False) -> Reply:
    reading = formats.load(data, format, swap=swap, invert=invert)
    return {name: getattr(reading, name) for name in ("maze", "summary", "notes", "alternatives")}
