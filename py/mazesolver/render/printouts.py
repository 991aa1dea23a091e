"""The two course printouts, exact to the character."""

from .. import lanes
from ..maze import BOTTOM_WALL, RIGHT_WALL, Maze
from ..solvers import Result

_RIGHT_SIDE = lanes.table(lambda cell: ord("|" if cell & RIGHT_WALL else " "))
_BOTTOM_SIDE = lanes.table(lambda cell: ord("-" if cell & BOTTOM_WALL else " "))
_BLOCK = bytes.maketrans(b"\0\1\2\3", b" *?*")  # 1 for solid, plus 2 for tried


def printout(maze: Maze, result: Result) -> str:
    """What the course program for this kind of maze prints. For any other, the headline and the path."""
    if not maze.is_plain:
        pairs = "".join("({}, {})\n".format(*maze.position(cell)) for cell in result.cells)
        return f"{result.headline}\n{pairs}"
    if maze.style == "blocks":
        return block_drawing(maze, result) if result.solved else result.headline + "\n"
    return wall_drawing(maze, result) if result.solved else f"{result.headline}\n{wall_drawing(maze)}"


def wall_drawing(maze: Maze, result: Result | None = None) -> str:
    """Cells of 5 by 3 characters, with `*` along the path or, without one, S and F on the ends."""
    fence = b"+-----" * maze.cols + b"+\n"
    width = len(fence)
    text = bytearray(fence + ((b"|".ljust(width - 1) + b"\n") * 3 + fence) * maze.rows)

    def paint(grid: bytes, line: int, column: int) -> None:
        lanes.scatter(text, grid, maze.cols, line * width + column, 4 * width, 6)

    right, bottom = maze.cells.translate(_RIGHT_SIDE), maze.cells.translate(_BOTTOM_SIDE)
    for line in (1, 2, 3):
        paint(right, line, 6)
    for column in (1, 2, 3, 4, 5):
        paint(bottom, 4, column)

    marks = bytearray(b" " * maze.size)
    _mark_ends(marks, maze, "F")
    for cell in result.cells if result else ():
        marks[cell] = ord("*")
    paint(bytes(marks), 2, 3)
    return text.decode()


def block_drawing(maze: Maze, result: Result | None = None) -> str:
    """One character a block, with `@` along the path and `?` where the solver tried in vain."""
    cells = maze.cells
    if result:
        cells = lanes.unpack(lanes.pack(cells) | lanes.pack(result.reached) << 1, maze.size)
    marks = bytearray(cells.translate(_BLOCK))
    for cell in result.cells if result else ():
        marks[cell] = ord("@")
    _mark_ends(marks, maze, "E")
    text = bytearray(b"\n" * (maze.size + maze.rows))
    lanes.scatter(text, bytes(marks), maze.cols, 0, maze.cols + 1, 1)
    return text.decode()


def _mark_ends(marks: bytearray, maze: Maze, goal_letter: str) -> None:
    for goal in maze.goals:
        marks[goal] = ord(goal_letter)
    if maze.start is not None:
        marks[maze.start] = ord("S")
