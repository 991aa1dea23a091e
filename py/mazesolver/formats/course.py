"""The two course formats: three pairs of numbers, then wall codes or blocks."""

from .. import lanes, reshape
from ..maze import Maze, MazeError, check_size
from .reading import Reading


def read(text: str, swap: bool) -> Reading:
    lines = text.split("\n")
    try:
        (rows, cols), start, goal = ((int(a), int(b)) for a, b in map(str.split, lines[:3]))
    except ValueError:
        raise MazeError("This is not a maze: it should open with three lines of two numbers.", 1) from None
    check_size(rows, cols, 1)
    body = [line.encode() for line in lines[3:]]
    if any(b" " in line.rstrip() for line in body) or not set(b"".join(body)) & set(b"7_|"):
        rows, cols = cols, rows
        cells = b"".join(line.ljust(cols) for line in body[:rows]).ljust(rows * cols)
        maze = Maze(rows, cols, "blocks", cells.translate(lanes.table(lambda code: code == ord("*"))))
        summary = f"Blocks, {rows} by {cols}"
        return Reading(maze.with_ends(start, [goal]), "blocks", summary, solver="recursive")
    if swap:
        rows, cols, start, goal = cols, rows, start[::-1], goal[::-1]
    tops = b"".join(body).translate(lanes.table(lambda code: 2 * (code in b"7_")))
    rights = b"".join(body).translate(lanes.table(lambda code: code in b"7|"))
    cells = lanes.unpack(lanes.pack(tops[cols:]) | lanes.pack(rights), len(rights))
    maze = Maze(rows, cols, "walls", cells).with_ends(start, [goal])
    return Reading(maze, "wall-codes", f"Wall codes, row first, {rows} by {cols}", solver="stack")


def _with_header(maze: Maze, size: tuple[int, int], body: bytes) -> str:
    if maze.start is None or not maze.goals:
        raise MazeError("This format needs a start and a goal. Set both, then save again.")
    pairs = size, maze.position(maze.start), maze.position(maze.goals[0])
    rows = (body[at : at + maze.cols].decode() for at in range(0, maze.size, maze.cols))
    return "\n".join([*(f"{a} {b}" for a, b in pairs), *rows, ""])


def write_codes(maze: Maze) -> str:
    maze = reshape.to_walls(maze)
    tops = (b"\2" * maze.cols + maze.cells[: -maze.cols]).translate(lanes.has(2))
    codes = lanes.unpack(lanes.pack(tops) << 1 | lanes.pack(maze.cells.translate(lanes.has(1))), maze.size)
    return _with_header(maze, (maze.rows, maze.cols), codes.translate(b"*|_7".ljust(256)))


def write_blocks(maze: Maze) -> str:
    maze = reshape.to_blocks(maze)
    return _with_header(maze, (maze.cols, maze.rows), maze.cells.translate(b" *".ljust(256)))
