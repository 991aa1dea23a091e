"""What Python programs pass to `read`, besides text: paths, open files, nested lists and arrays."""

import os
from collections.abc import Sequence
from io import BytesIO
from typing import IO, Any, Protocol

from ...maze import MAX_BYTES, MazeError, check_size
from ..text.raster import Raster
from . import table
from .table import Table


class Array(Protocol):
    def __array__(self) -> Any: ...


Readable = bytes | bytearray | memoryview | str | os.PathLike[str] | IO[Any] | Sequence[Any] | Array

_TOO_LARGE = f"This file is past the limit of {MAX_BYTES // 10**6} MB. Use a smaller maze."


def contents(file: str | os.PathLike[str] | IO[Any]) -> bytes | str:
    try:
        if isinstance(file, str | os.PathLike):
            check_length(os.stat(file).st_size)
            with open(file, "rb") as opened:
                return contents(opened)
        data: bytes | str = file.read(MAX_BYTES + 1)
    except UnicodeError:
        raise MazeError(
            "This file is not text in the encoding it was opened with. Open it with 'rb'."
        ) from None
    except (OSError, ValueError) as error:
        if isinstance(error, MazeError):
            raise
        raise MazeError(
            f"Cannot read the file: {getattr(error, 'strerror', None) or error}. Check its name."
        ) from None
    check_length(len(data))
    return data


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise MazeError(_TOO_LARGE)


def unpacked(given: Any) -> bytes | str | Table:
    """A file's contents, or the cells of an array."""
    if isinstance(given, str) and len(given) < 4096 and "\n" not in given and os.path.isfile(given):
        raise MazeError(f"{given!r} is the name of a file. To open it, pass pathlib.Path({given!r}).")
    if isinstance(given, bytes | str):
        check_length(len(given))
        return given
    if isinstance(given, bytearray) or (isinstance(given, memoryview) and given.ndim == 1):
        return unpacked(bytes(given))
    if callable(getattr(given, "getpixel", None)):  # One of Pillow's images.
        given.convert("RGBA").save(file := BytesIO(), "PNG", compress_level=0)
        return file.getvalue()
    if isinstance(given, os.PathLike) or callable(getattr(given, "read", None)):
        return contents(given)
    if isinstance(given, memoryview):
        return unpacked(given.tolist())
    if hasattr(given, "__array__"):
        return _of_array(given.__array__())
    if isinstance(given, list | tuple):
        if given and all(isinstance(row, str) for row in given):
            return unpacked("".join(row.removesuffix("\n") + "\n" for row in given))
        rows = [row.tolist() if hasattr(row, "tolist") else row for row in given]
        if rows and all(isinstance(row, list | tuple | bytes) for row in rows):
            return table.of_values(rows)
        raise MazeError("A maze in a list is a list of rows, each a string or a list of cells.")
    raise MazeError(
        f"A maze cannot be read from {type(given).__name__}. "
        "Pass text, bytes, a Path, an open file, nested lists, an array or an image."
    )


def _of_array(array: Any) -> bytes | str | Table:
    if array.ndim != 2:
        if array.ndim == 1 and array.dtype.kind in "UO":
            return unpacked(array.tolist())
        raise MazeError(
            f"A maze is an array of 2 dimensions, rows and columns, and this one has {array.ndim}."
        )
    check_size(*array.shape)
    if array.dtype.kind in "biuf" and 0 <= array.min() <= array.max() <= 255:
        small = array.astype("uint8")
        if array.dtype.kind != "f" or (small == array).all():
            return table.of_numbers(Raster(small.tobytes(), *array.shape))
    return table.of_values((array.astype("U") if array.dtype.kind == "S" else array).tolist())
