"""Our own JSON, which holds any maze whole. See docs/exporting.md."""

import json
from collections.abc import Iterable

from .. import lanes
from ..maze import MAX_BYTES, Maze, MazeError

NAME, VERSION = "mazesolver", 1

_TO_DIGIT = lanes.table(lambda value: ord("0") + value % 8)


def to_json(maze: Maze) -> str:
    def listed(lines: Iterable[str]) -> str:
        return "[\n    " + ",\n    ".join(lines) + "\n  ]"

    head = {
        "format": NAME,
        "version": VERSION,
        "shape": maze.shape,
        "style": maze.style,
        "rows": maze.rows,
        "cols": maze.cols,
        "diagonal": maze.diagonal,
        "start": None if maze.start is None else maze.position(maze.start),
        "goals": list(map(maze.position, maze.goals)),
    }
    fields = {key: json.dumps(value) for key, value in head.items()}
    meaning = lanes.has(255) if maze.style == "blocks" else lanes.table(maze.grid.every_wall.__and__)
    digits = maze.cells.translate(meaning.translate(_TO_DIGIT))
    fields["cells"] = listed(f'"{row.decode()}"' for row in maze.grid.split(digits))
    if maze.ground:
        numbers = list(map(str, range(256)))
        rows = (",".join([numbers[cost] for cost in row]) for row in maze.grid.split(maze.ground))
        fields["ground"] = listed(f"[{row}]" for row in rows)
    text = "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in fields.items()) + "\n}\n"
    if len(text) > MAX_BYTES:
        raise MazeError(f"This maze needs a file past the limit of {MAX_BYTES // 10**6} MB. Make it smaller.")
    return text
