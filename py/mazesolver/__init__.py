"""Open, solve, generate and check mazes."""

from importlib import import_module
from typing import TYPE_CHECKING, Literal, get_args, overload

from . import formats
from .formats import read
from .maze import Maze, MazeError, check_choice
from .solvers import Result, solve

__all__ = ["Maze", "MazeError", "Result", "check_output", "check_path", "generate", "read", "solve", "write"]


@overload
def write(maze: Maze, format: formats.TextFormat) -> str: ...
@overload
def write(maze: Maze, format: Literal["png"]) -> bytes: ...
def write(maze: Maze, format: str) -> str | bytes:
    """A file's contents, with the maze redrawn in thin walls or in blocks if the format needs that."""
    check_choice("format to write", format, [*get_args(formats.TextFormat), "png"])
    if not isinstance(maze, Maze):
        raise MazeError(f"Only a Maze can be written, not {type(maze).__name__}. Pass it to read() first.")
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
