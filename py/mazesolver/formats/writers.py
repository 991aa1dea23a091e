"""A maze as text. Each writer is given a maze that is already in its format's style."""

from .. import lanes
from ..maze import BOTTOM_WALL, MAX_BYTES, RIGHT_WALL, Maze, MazeError
from .borders import walls_in
from .raster import Raster
from .splitting import is_numbering
from .table import Table
from .text import Text


def _glyphs(maze: Maze, bits: int, absent: bytes, present: bytes) -> Raster:
    table = lanes.table(lambda cell: ord(present if cell & bits else absent))
    return Raster(maze.cells.translate(table), maze.rows, maze.cols)


def _marked(maze: Maze, floor: Raster, start: bytes, goal: bytes) -> Raster:
    data = bytearray(floor.data)
    for cell in maze.goals:
        data[cell] = ord(goal)
    if maze.start is not None:
        data[maze.start] = ord(start)
    return floor._replace(data=bytes(data))


def _with_header(maze: Maze, size: tuple[int, int], body: Raster) -> str:
    if maze.start is None or not maze.goals:
        raise MazeError("This format needs a start and a goal. Set both, or choose another format.")
    pairs = size, maze.position(maze.start), maze.position(maze.goals[0])
    return "".join(f"{first} {second}\n" for first, second in pairs) + body.text()


def wall_codes(maze: Maze) -> str:
    above = bytes([BOTTOM_WALL]) * maze.cols + maze.cells[: -maze.cols]
    tops = lanes.pack(above.translate(lanes.has(BOTTOM_WALL)))
    rights = lanes.pack(maze.cells.translate(lanes.has(RIGHT_WALL)))
    codes = lanes.unpack(tops << 1 | rights, maze.size).translate(b"*|_7".ljust(256))
    return _with_header(maze, (maze.rows, maze.cols), Raster(codes, maze.rows, maze.cols))


def blocks(maze: Maze) -> str:
    return _with_header(maze, (maze.cols, maze.rows), _glyphs(maze, 255, b" ", b"*"))


def grid(maze: Maze) -> str:
    """The floor is dots, because editors and mail strip blanks."""
    return _marked(maze, _glyphs(maze, 255, b".", b"#"), b"S", b"E").text()


def csv(maze: Maze) -> str:
    """Digits, unless an open border would make a reader take 0 for the wall, or a row for a header."""
    cells = _marked(maze, _glyphs(maze, 255, b"0", b"1"), b"2", b"3")
    digits = Table(cells, {"0": ord("0"), "1": ord("1")}, Text.of(""))
    if walls_in(digits, "0", "1") or (maze.cols in (3, 4) and b"0123".startswith(cells.row(0))):
        cells = cells._replace(data=cells.data.translate(bytes.maketrans(b"0123", b".#SE")))
    text, width = bytearray(b",") * (2 * maze.size), 2 * maze.cols
    text[::2] = cells.data
    text[width - 1 :: width] = b"\n" * maze.rows
    return text.decode()


def costs(maze: Maze) -> str:
    entering = lanes.pack(maze.ground or b"\1" * maze.size) & lanes.pack(maze.floor) * 255
    cells, names = (
        Raster(lanes.unpack(entering, maze.size), maze.rows, maze.cols),
        [b"%d" % n for n in range(256)],
    )
    ending = b"\n" if maze.cols > 1 else b",\n"  # A lone 12 would be read as a 1 and a 2.
    lines = [b",".join(map(names.__getitem__, cells.row(row))) + ending for row in range(maze.rows)]
    if maze.cols > 2 and is_numbering(lines[0].rstrip().split(b",")):  # It would be dropped as a header.
        lines.insert(0, lines[0])
    return b"".join(lines).decode()


def svg(maze: Maze) -> str:
    from ..render.svg import to_svg

    return to_svg(maze)


def _drawn(maze: Maze, post: bytes, pitch: int, goal: bytes) -> str:
    width, height = pitch * maze.cols + 2, 2 * maze.rows + 1
    if width * height > MAX_BYTES:
        raise MazeError(f"This drawing would be over {MAX_BYTES:,} bytes. Save the maze as wall codes.")
    level = (post + b"-" * (pitch - 1)) * maze.cols + post + b"\n"
    text = bytearray(level + b"|".ljust(width - 1) + b"\n") * maze.rows
    text += level

    def paste(glyphs: Raster, row: int, col: int) -> None:
        glyphs.paste(text, width, range(row, height, 2), range(col, width - 1, pitch))

    paste(_marked(maze, _glyphs(maze, 0, b" ", b" "), b"S", goal), 1, pitch // 2)
    paste(_glyphs(maze, RIGHT_WALL, b" ", b"|"), 1, pitch)
    bottoms = _glyphs(maze, BOTTOM_WALL, b" ", b"-")
    for col in range(1, pitch):
        paste(bottoms, 2, col)
    return text.decode()


def drawing(maze: Maze) -> str:
    return _drawn(maze, b"+", 3, b"F")


def micromouse(maze: Maze) -> str:
    return _drawn(maze, b"o", 4, b"G")
