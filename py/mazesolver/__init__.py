"""Open, solve, generate and check mazes."""

import warnings
from importlib import import_module
from typing import TYPE_CHECKING, Literal, overload

from . import display, formats
from .formats import read
from .formats.cells.values import Readable
from .formats.opening import GivenLegend
from .maze import Maze, MazeError, check_choice, check_maze
from .solvers import Result, solve

__all__ = ["Maze", "MazeError", "Result", "check_output", "check_path", "generate", "read", "solve", "write"]
__version__ = "0.2.0"

display.attach()


@overload
def write(maze: Maze, format: Literal["png"]) -> bytes: ...  # type: ignore[overload-overlap]
@overload
def write(maze: Maze, format: formats.FormatName) -> str: ...
@overload
def write(maze: Maze, *, like: Readable, legend: GivenLegend = None) -> str: ...
def write(
    maze: Maze, format: str | None = None, *, like: Readable | None = None, legend: GivenLegend = None
) -> str | bytes:
    """A file's contents, in a format or `like` a sample. The maze is redrawn in thin walls or blocks to suit.

    `legend` is the sample's. What it cannot show, such as the order of a square's pairs, is a warning.
    """
    check_maze(maze)
    if like is not None:
        if format:
            raise MazeError("Give a format or a sample to write like, and not both.")
        dialect = formats.load(like, legend=legend).dialect()
        for note in dialect.notes:
            warnings.warn(note, stacklevel=2)
        return formats.write(maze, dialect)
    check_choice("format to write", format, [*formats.writable(), "png"])
    assert format
    if format == "png":
        from .render.raster import to_png

        return to_png(maze)
    return formats.write(maze, format)


# The page downloads these packages late, so they are imported on first use.
_PACKAGES = {"check_output": ".checking", "check_path": ".checking", "generate": ".generators"}

if TYPE_CHECKING:
    from .checking import check_output, check_path
    from .generators import generate
else:

    def __getattr__(name: str) -> object:
        if name not in _PACKAGES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_PACKAGES[name], __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
