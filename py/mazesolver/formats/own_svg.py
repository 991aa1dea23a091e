"""Our own SVG, read from its XML. See docs/exporting.md."""

import re

from ..maze import Maze
from .text import decode

_ROOT = re.compile(r"\s*<.*?\bsvg\b", re.S)
_HEAD = 4096


def read(data: bytes) -> Maze | None:
    """The maze that the file shows, or None if it is not one of our drawings, or no longer."""
    if not _ROOT.match(decode(data[:_HEAD])):
        return None
    # Other files are spared the import of an XML parser.
    from ..render.reopening import maze_drawn_in

    return maze_drawn_in(decode(data))
