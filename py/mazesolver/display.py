"""How a maze and a result appear to `print`, to a notebook and to NumPy.

Python looks for these methods on the classes. They need the renderers, which need those classes, so they are
written here, above both, and the package attaches them. The renderers are slow to import, so each is imported
when it is first wanted.
"""

from importlib import import_module
from typing import Any

from . import lanes
from .maze import Maze
from .reshape import block_of, to_blocks
from .solvers import Result


def attach() -> None:
    for kind, as_array in (Maze, _maze_as_array), (Result, _result_as_array):
        for name, method in ("__str__", _as_text), ("_repr_svg_", _as_svg), ("__array__", as_array):
            setattr(kind, name, method)


def _as_text(shown: Maze | Result) -> str:
    from .render.terminal import text_view

    if isinstance(shown, Maze):
        return text_view(shown).rstrip("\n")
    return f"{shown.headline}\n{text_view(shown.maze, shown.cells)}".rstrip("\n")


def _as_svg(shown: Maze | Result) -> str:
    from .render.svg import to_svg

    return to_svg(shown) if isinstance(shown, Maze) else to_svg(shown.maze, shown.cells)


def _maze_as_array(maze: Maze, dtype: Any = None, copy: bool | None = None) -> Any:
    """The grid of blocks, 1 for wall. Only NumPy calls this, so it is there to be imported."""
    if copy is False:
        raise ValueError("A maze becomes an array only as a copy.")
    blocks = to_blocks(maze)
    solid = import_module("numpy").frombuffer(blocks.floor.translate(lanes.IS_ZERO), "uint8")
    return solid.reshape(blocks.rows, blocks.cols).astype("uint8" if dtype is None else dtype)


def _result_as_array(result: Result, dtype: Any = None, copy: bool | None = None) -> Any:
    """1 on the path, in the shape of the maze's array. Thin walls are blocks there, with doorways."""
    maze, numpy = result.maze, import_module("numpy")
    marks, blocks = numpy.zeros_like(_maze_as_array(maze, dtype, copy)), numpy.array(result.cells, int)
    if maze.style == "walls":
        blocks = block_of(maze, blocks)
        rows, cols = divmod(blocks, marks.shape[1])
        halfway_rows, halfway_cols = (rows[:-1] + rows[1:]) // 2, (cols[:-1] + cols[1:]) // 2
        # Halfway along a diagonal stands a post, so that move takes the two doorways beside it.
        marks[rows[:-1], halfway_cols] = marks[halfway_rows, cols[1:]] = 1
    marks.flat[blocks] = 1
    return marks
