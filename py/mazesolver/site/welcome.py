"""The first maze and its answer, worked out ahead so that the page can show them while Python loads."""

import json
from dataclasses import asdict

from ..api import solving
from ..formats import read
from .files import PAGE, VENDOR


def write() -> None:
    """The page gets what a call would give it, with lists for arrays."""
    maze = read(PAGE / "mazes" / "welcome.txt")
    # No time was spent on the visitor's machine, and equal sources must give an equal release.
    welcome = {"maze": asdict(maze), "answer": solving.solve(maze) | {"seconds": 0}}
    content, path = json.dumps(welcome, default=list).encode(), VENDOR / "welcome.json"
    if not path.is_file() or path.read_bytes() != content:
        VENDOR.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
