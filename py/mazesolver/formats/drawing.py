"""Line drawings with posts at a regular pitch: +--+, micromouse text, underscores and box drawing."""

import re
from itertools import islice

from ..lanes import find_all
from ..maze import MAX_BYTES, Maze, MazeError
from . import ends, header, lattice, margins
from .ends import Place
from .lattice import BOX_GLYPHS, FLOOR, STROKES, Lattice
from .layout import Sheet
from .raster import Raster
from .reading import Reading, Request
from .text import NOT_A_MAZE, Text, place_of

STARTS, GOALS = b"SsAa", b"GgFfEeBbX"
ARROWS = {ord("^"): (-1, 0), ord("v"): (1, 0), ord("V"): (1, 0), ord("<"): (0, -1), ord(">"): (0, 1)}
CONTEST_SIZES = (16, 16), (32, 32)

_START_WORDS = b"start", b"in", b"begin", b"enter", b"entry", b"entrance"
_LABEL = re.compile(rb"(?<![A-Za-z])[A-Za-z]{2,}+(?<![ovV]{2})")
_ARROW_TAIL = re.compile(rb"(?<![-+o])--?(?=>)|(?<=<)--?(?![-+o])")

Marks = dict[Place, bytes]


def recognise(sheet: Sheet) -> bool:
    body = sheet.body
    top = body.data[:1024].translate(None, bytes(ARROWS) + STARTS + GOALS).split()[:1]
    if not top or top[0][0] not in STROKES + b"." or top[0].translate(None, STROKES + b".") == top[0]:
        return False
    if body.present(BOX_GLYPHS):
        return True
    # With dots for floor, every character is a cell.
    is_dotted = b"." in body.alphabet and not re.search(rb"\S ++\S", body.sample)
    has_uprights = b"|" in body.alphabet or (b"+--" in top[0] and b" " in body.alphabet)
    return has_uprights and bool(body.present(b"-_=")) and not is_dotted


def read(sheet: Sheet, request: Request) -> Reading:
    body = _with_shared_walls(
        margins.dedented(_with_top_aligned(margins.with_first_line_aligned(sheet.body)))
    )
    picture, marks = _lift_marks(body, Raster.of(body.data, _check_area))
    if not picture.data.strip():
        raise MazeError(NOT_A_MAZE)
    posts = lattice.survey(body, picture)
    if b"." in body.alphabet and (filled := lattice.with_dots_as_walls(picture, posts)):
        request.notes.append(
            "Each '.' between two posts, a wall that is not yet known, was counted as a wall."
        )
        picture = filled
    maze = _with_marks(body, lattice.walls(body, picture, posts), posts, marks)
    maze, order = _with_header(sheet, maze, picture, request)
    gaps = ends.border_gaps(maze, lattice.sides(picture, posts))
    if request.format == "micromouse" or (not request.format and _is_micromouse(maze, picture, posts, gaps)):
        return request.answer(ends.as_micromouse(maze, request), "micromouse", "Micromouse text", order)
    return request.answer(ends.from_gaps(maze, gaps, request), "drawing", "Line drawing", order)


def _check_area(rows: int, cols: int) -> None:
    if rows * cols > MAX_BYTES:
        raise MazeError(f"This drawing covers more than {MAX_BYTES:,} characters. Use a smaller maze.")


def _with_top_aligned(body: Text) -> Text:
    """A top line of underscores opens with a blank, which a paste often drops."""
    if not body.data.startswith(b"_ _"):
        return body
    second = body.data.partition(b"\n")[2][:256]
    indent = second[: len(second) - len(second.lstrip())] + b" "
    return body.reshaped(indent + body.data, lambda row, col: (row, col - (0 if row else len(indent))))


def _with_shared_walls(body: Text) -> Text:
    """Where every cell draws four walls of its own, keep one of each two that touch, if they agree."""
    first_cell = re.match(rb"(\+[- ]++\+)\+[- ]", body.data)
    if not first_cell:
        return body
    picture, wide = Raster.of(body.data, _check_area), len(first_cell[1])
    tall = picture.column(0).find(b"+", 1) + 1 or picture.rows
    if any(picture.row(row) != picture.row(row - 1) for row in range(tall, picture.rows, tall)) or any(
        picture.column(col) != picture.column(col - 1) for col in range(wide, picture.cols, wide)
    ):
        return body
    rows = [row for row in range(picture.rows) if row % tall or not row]
    cols = [col for col in range(picture.cols) if col % wide or not col]
    lines = (bytes(map(picture.row(row).__getitem__, cols)) for row in rows)
    return body.reshaped(b"\n".join(lines), lambda row, col: (rows[row], cols[col]))


def _lift_marks(body: Text, picture: Raster) -> tuple[Raster, Marks]:
    """The strokes alone, and the letters, arrows and labels that were among them."""
    signs = body.present(STARTS + GOALS + bytes(ARROWS))
    has_words = any(chr(glyph).isalpha() for glyph in body.alphabet.translate(None, signs + FLOOR + STROKES))
    if not signs and not has_words:
        return picture, {}
    data, marks = bytearray(picture.data), {}
    if body.present(b"<>"):
        data = bytearray(_ARROW_TAIL.sub(lambda tail: b" " * len(tail[0]), picture.data))
    labels = list(islice(_LABEL.finditer(body.data), 5)) if has_words else []
    if len(labels) > 4:
        raise MazeError(NOT_A_MAZE)
    for label in labels:
        row, col = place_of(body.data, label.start())
        at = row * picture.cols + col
        data[at : at + len(label[0])] = b" " * len(label[0])
        marks[row, col + len(label[0]) // 2] = label[0]
    for at in list(find_all(bytes(data), signs)):
        marks[divmod(at, picture.cols)], data[at] = bytes([data[at]]), ord(" ")
    return picture._replace(data=bytes(data)), marks


def _with_marks(body: Text, maze: Maze, posts: Lattice, marks: Marks) -> Maze:
    starts: list[Place] = []
    goals: list[Place] = []
    entrances: list[Place] = []
    exits: list[Place] = []
    for (row, col), mark in sorted(marks.items()):
        outward = (
            (row >= posts.rows[-1]) - (row <= posts.rows[0]),
            (col >= posts.cols[-1]) - (col <= posts.cols[0]),
        )
        is_on_wall = posts.rows.step > 1 and (row in posts.rows or col in posts.cols)
        if outward == (0, 0) and (len(mark) > 1 or (is_on_wall and mark[0] not in ARROWS)):
            raise body.misfit(row, col, "Mark the ends S and G, each in a cell, and keep words outside.")
        if len(mark) > 1 or mark[0] not in ARROWS:
            is_start = mark.lower() in _START_WORDS or mark in STARTS
            (starts if is_start else goals).append((row, col))
        elif outward != (0, 0):  # Inside the maze an arrow is part of a trail.
            (exits if ARROWS[mark[0]] == outward else entrances).append((row, col))
    if len(entrances) == 2 and not starts + goals + exits:
        exits.append(entrances.pop())
    start = ends.only_start(body, starts or entrances)
    for row, col in goals:
        is_inside = posts.rows[0] < row < posts.rows[-1] and posts.cols[0] < col < posts.cols[-1]
        if starts and is_inside and posts.cell_at(row, col) == posts.cell_at(*starts[0]):
            raise body.fault(
                "This goal is in the start's cell. Draw a post at every corner of a cell.", row, col
            )
    cells = (maze.index(*posts.cell_at(*goal)) for goal in goals or exits)
    return maze.with_open_ends(start and maze.index(*posts.cell_at(*start)), cells)


def _with_header(sheet: Sheet, maze: Maze, picture: Raster, request: Request) -> tuple[Maze, str]:
    """A header may count cells or characters. Only one that counts cells can give the ends."""
    if not sheet.header or sorted(sheet.header[0].numbers) == sorted(picture[1:]):
        return maze, ""
    size = header.declared_size(sheet, Raster(maze.cells, maze.rows, maze.cols), column_first=False)
    if size.cols != maze.cols:
        message = f"The header says {size.cols:,} columns, but the drawing has {maze.cols:,}. Correct it."
        raise MazeError(message, sheet.header[0].line)
    if not header.end_pairs(sheet):
        return maze, ""
    return header.with_ends(maze, sheet, size.column_first, request, sure=maze.rows != maze.cols)


def _is_micromouse(maze: Maze, picture: Raster, posts: Lattice, gaps: list[int]) -> bool:
    """Round posts say so. Other drawings have + posts too, but mark their ends or leave gaps for them."""
    if (posts.cols.step, posts.rows.step) != (4, 2):
        return False
    corner = picture.row(posts.rows.start)[posts.cols.start]
    is_contest = not maze.has_ends or (maze.rows, maze.cols) in CONTEST_SIZES
    return corner == ord("o") or (corner == ord("+") and not gaps and is_contest)
