"""The maps of robot navigation assignments: a size, the ends, and a line for each rectangle of wall."""

import re

from ...maze import SOLID, Maze, MazeError, check_size
from ..reading import Reading
from .source import SourceFile

_PAIR = rb" *+\d++ *+, *+\d++ *+"
_OPENING = re.compile(rb"\s*+\[%b\]\s++\(%b\)\s++\(%b\)" % (_PAIR, _PAIR, _PAIR))


def recognise(source: SourceFile) -> bool:
    return bool(_OPENING.match(source.text.data))


def read(source: SourceFile) -> Reading:
    if not recognise(source):
        raise MazeError("A list of wall rectangles opens with lines such as [5,11], (0,1) and (7,0).")
    lines = [
        (number, [int(digits) for digits in re.findall(rb"-?\d{1,9}", line)])
        for number, line in enumerate(source.text.data.split(b"\n"), 1)
        if line.strip()
    ]
    if len(lines) < 3 or len(lines[0][1]) != 2 or len(lines[1][1]) != 2 or len(lines[2][1]) % 2:
        raise MazeError("The size, the start and the goals each need a line of their own, of pairs.")
    (size_line, (rows, cols)), (start_line, (start_x, start_y)), (goal_line, goals), *walls = lines
    check_size(rows, cols, size_line)
    maze = Maze(rows, cols, "blocks", _cells(rows, cols, walls))
    start = maze.end_at("start", (start_y, start_x), start_line)
    places = zip(goals[1::2], goals[::2], strict=True)
    maze = maze.with_open_ends(start, [maze.end_at("goal", place, goal_line) for place in places])
    return source.request.answer(maze, "wall-rectangles", "Wall rectangles", "column first")


def _cells(rows: int, cols: int, walls: list[tuple[int, list[int]]]) -> bytes:
    """A rectangle that overhangs the map is cut off at its edge."""
    cells = bytearray(rows * cols)
    for line, numbers in walls:
        if len(numbers) != 4 or min(numbers) < 0:
            raise MazeError("This line is not a wall. Write it as (x, y, width, height).", line)
        left, top, width, height = numbers
        wall = bytes([SOLID]) * min(width, cols - left)
        for row in range(top, min(top + height, rows)):
            cells[row * cols + left : row * cols + left + len(wall)] = wall
    return bytes(cells)
