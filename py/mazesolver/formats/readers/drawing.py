"""Line drawings with posts at a regular pitch: +--+, micromouse text, underscores and box drawing."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import gcd

from ...lanes import find_all, table
from ...maze import BOTTOM_WALL, MAX_BYTES, RIGHT_WALL, Maze, MazeError, Position
from ..cells import rectangle, widths, wrapping
from ..cells.table import Table
from ..conventions import MARKS, ROLE_OF_WORD
from ..finding.named_ends import Ends
from ..meaning import ends
from ..meaning import roles as steps
from ..meaning.ends import CONTEST_SIZES
from ..meaning.roles import Roles
from ..reading import Ask, Choice, Doubt, Reading, Request
from ..text import NOT_A_MAZE, SAMPLE, Text, place_of
from ..text.raster import Raster
from ..text.symbols import BOX_GLYPHS
from . import lattice
from .lattice import STROKES, Posts
from .source import SourceFile

ARROWS = {ord("^"): (-1, 0), ord("v"): (1, 0), ord("V"): (1, 0), ord("<"): (0, -1), ord(">"): (0, 1)}

_AS_GRID = Choice("Each character is a block", {"format": "grid"})
_MOST_GRID_SYMBOLS = 12
"""With more, it is a table of words and no maze."""
_LABEL = re.compile(rb"(?<![A-Za-z])(?=([A-Za-z])\1*+[A-Za-z])[A-Za-z]++(?<![ovV]{2})")
_IS_LETTER = table(lambda byte: bytes([byte]).isalpha())
_ARROW_TAIL = re.compile(rb"(?<![-+o])--?(?=>)|(?<=<)--?(?![-+o])")

Marks = dict[Position, bytes]
"""An arrow or a label as it is written, and any other mark as START or GOAL."""
START, GOAL = b"S", b"G"


def recognise(source: SourceFile) -> bool:
    body = source.sheet.body
    if b"," in body.sample:  # Characters in the cells of a spreadsheet are blocks.
        return False
    body = _with_usual_posts(body)
    top = body.data[:1024].translate(None, bytes(ARROWS) + MARKS + b"X").split()[:1]
    if not top or top[0][0] not in STROKES + b"." or top[0].translate(None, STROKES + b".") == top[0]:
        return False
    if body.present(BOX_GLYPHS):
        return True
    if _is_freehand(body) or _is_spaced_grid(body) or _is_frame(body):
        return False
    # With dots for floor, every character is a cell.
    is_dotted = b"." in body.alphabet and not re.search(rb"\S ++\S", body.sample)
    has_uprights = b"|" in body.alphabet or (b"+--" in top[0] and b" " in body.alphabet)
    return has_uprights and bool(body.present(b"-_=")) and not is_dotted


def _with_usual_posts(body: Text) -> Text:
    """Any sign that parts the dashes of the top wall, as in *--*--*, stands for the posts of its lines."""
    top = body.data[:1024].partition(b"\n")[0].strip()
    post = top[:1]
    parts_dashes = (
        b"-" + post in top and post * 2 not in top and not top.translate(None, post + b"- " + MARKS)
    )
    if not parts_dashes or post in STROKES + MARKS + b".:'" or b"|" not in body.alphabet:
        return body
    lines = body.data.split(b"\n")
    posted = (line.replace(post, b"+") if line.lstrip().startswith(post) else line for line in lines)
    return body.reshaped(b"\n".join(posted), lambda row, col: (row, col))


def _is_spaced_grid(body: Text) -> bool:
    """Whether strokes and blanks take turns in each line. In a drawing, strokes touch or have posts."""
    lines = [line.strip() for line in body.sampled_lines() if line.strip()]
    is_spaced = all(b" " not in line[::2] and not line[1::2].strip() for line in lines)
    return is_spaced and b"+" not in body.alphabet and len(set(map(len, lines))) == 1


def _is_frame(body: Text) -> bool:
    """Whether the strokes are just one box, round rows of other symbols."""
    top, *rows = body.data[:SAMPLE].split(b"\n")
    inside = b"".join(row.strip().removeprefix(b"|").removesuffix(b"|") for row in rows[:-1])
    is_unbroken = bool(re.fullmatch(rb".(?:-{4,}|_{4,}).", top.strip()))
    return is_unbroken and len(rows) > 2 and inside.translate(None, b"+|_") == inside


def _is_freehand(body: Text) -> bool:
    """Whether the posts are unevenly spaced in both the top and the bottom line, and so on purpose."""
    top, bottom = body.data[:1024].partition(b"\n")[0].strip(), body.data[-1024:].rpartition(b"\n")[2].strip()
    pitches = [gcd(*find_all(line, b"+")) for line in (top, bottom) if re.fullmatch(rb"[+|]-.*-[+|]", line)]
    return pitches == [1, 1] and b"++" not in top and len(top) == len(bottom)


def read(source: SourceFile) -> Reading:
    sheet, request = source.sheet, source.request
    columns = rectangle.columns_of(sheet, request)
    body = wrapping.unwrapped(sheet.body)
    body = _with_usual_posts(body.cropped(columns) if columns else body)
    single_spaced = body.without_empty_lines()
    if single_spaced is not body:
        # A blank line is spacing, except that between dashes with no posts it is a row with no walls.
        has_no_posts = b"-" in body.alphabet and not body.present(lattice.POSTS)
        likelier, body = (body, single_spaced) if has_no_posts else (single_spaced, body)
        with suppress(MazeError):
            return _read(likelier, source)
    try:
        return _read(body, source)
    except MazeError:
        if len(body.alphabet) <= _MOST_GRID_SYMBOLS:
            request.doubts.insert(0, Doubt("", Ask.ALWAYS, other=_AS_GRID))
        raise


def _read(body: Text, source: SourceFile) -> Reading:
    sheet, request = source.sheet, source.request
    body = _with_top_aligned(body).dedented()
    picture, marks = _lift_signs(body, Raster.of(body.data, _check_area))
    if not picture.data.strip():
        raise MazeError(NOT_A_MAZE)
    posts = lattice.find_posts(body, picture)
    sides = lattice.sides(picture, posts)
    roles = _roles(body, picture, request, gaps=sum(side.count(0) for side in sides), has_ends=bool(marks))
    picture = _lift_ends(roles, marks)
    if b"." in body.alphabet and (filled := lattice.with_dots_as_walls(picture, posts)):
        request.notes.append(
            "Each '.' between two posts, a wall that is not yet known, was counted as a wall."
        )
        picture = filled
    maze = _with_marks(body, lattice.walls(body, picture, posts), posts, marks)
    if maze.size > 4 and set(maze.cells) == {RIGHT_WALL | BOTTOM_WALL} and roles.having("floor"):
        raise MazeError("This is a ruled table, with no opening between its cells. Remove the level rules.")
    if not request.format and (hole := lattice.hole_in_a_wall(picture, posts)):
        words, place = "A post is missing from this wall, and a path may lead through.", body.fault("", *hole)
        thin = Choice("The wall is whole", {"format": "drawing"})
        request.doubts.append(Doubt(words, Ask.ALWAYS, thin, _AS_GRID, place.line, place.column))
    maze = _with_ground(maze, posts, roles)
    # A header may count cells or characters. Only one that counts cells can give the ends.
    counts_characters = any(size.shape == picture[1:] for size in sheet.frame.sizes())
    size = None if counts_characters else widths.size_that_fits(sheet, maze.rows, maze.cols, request)
    cells, columns = Raster(maze.cells, maze.rows, maze.cols), rectangle.columns_of(sheet, request)
    framed = Table(cells, {}, body, sheet, columns, size, from_one=request.from_one)
    maze, order = ends.from_numbers(maze, framed, request)
    used = Ends() if order is None else framed.given_ends
    framed.note_set_aside(used, request)
    gaps = ends.border_gaps(maze, sides)
    if request.format == "micromouse" or (not request.format and _is_micromouse(maze, picture, posts, gaps)):
        maze, format, label = ends.as_micromouse(maze, request), "micromouse", "Micromouse text"
    else:
        maze, format, label = ends.from_gaps(maze, gaps, request), "drawing", "Line drawing"
    if roles.left:
        doubtful = _by_cell(maze, posts, roles, dict.fromkeys(roles.left, 1), 0)
        request.doubts.append(steps.doubt_about_the_rest(roles, doubtful))
    details = {"direction": roles.direction(), "legend": roles.entries}
    return request.answer(maze, format, label, ends.order_in_words(used, order), **details, **framed.window)


def _check_area(rows: int, cols: int) -> None:
    if rows * cols > MAX_BYTES:
        raise MazeError(f"This drawing covers more than {MAX_BYTES:,} characters. Use a smaller maze.")


def _with_top_aligned(body: Text) -> Text:
    """A top line of underscores opens with a blank, which a paste often drops."""
    if not body.data.startswith(b"_ _"):
        return body
    second = body.data.partition(b"\n")[2][:256]
    return wrapping.with_first_line_indented(body, second[: len(second) - len(second.lstrip())] + b" ")


def _lift_signs(body: Text, picture: Raster) -> tuple[Raster, Marks]:
    """The picture without its arrows and labels, and where they were."""
    signs, has_words = body.present(bytes(ARROWS)), bool(re.search(rb"[A-Za-np-z]", body.alphabet))
    if not signs and not has_words:
        return picture, {}
    data, marks = bytearray(picture.data), {}
    if body.present(b"<>"):
        data = bytearray(_ARROW_TAIL.sub(lambda tail: b" " * len(tail[0]), picture.data))
    has_words = has_words and b"\1\1" in body.data.translate(_IS_LETTER)  # Far quicker than the pattern.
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


def _roles(body: Text, picture: Raster, request: Request, gaps: int, has_ends: bool) -> Roles:
    """The roles of the symbols that are not strokes."""
    shown = (code for code in body.alphabet.translate(None, STROKES + b" \t") if code in picture.data)
    symbols = Table(picture, {body.names.get(code, chr(code)): code for code in shown}, body)
    return steps.of_drawing(Roles.given(symbols, request.legend), gaps, has_ends)


def _lift_ends(roles: Roles, marks: Marks) -> Raster:
    picture = roles.table.raster
    ending = dict.fromkeys(roles.having("start"), START) | dict.fromkeys(roles.having("goal"), GOAL)
    data = bytearray(picture.data)
    for symbol, mark in ending.items():
        for at in roles.table.cells(symbol):
            marks[divmod(at, picture.cols)] = mark
            is_in_wall = b"-" in picture.data[max(0, at - 1) : at + 2]  # As in +-S-+.
            data[at] = ord("-" if is_in_wall else " ")
    return picture._replace(data=bytes(data))


def _by_cell(maze: Maze, posts: Posts, roles: Roles, values: dict[str, int], other: int) -> bytes:
    """A byte a cell, from the symbol that lies in it."""
    cells, cols = bytearray([other]) * maze.size, roles.table.raster.cols
    for symbol, value in values.items():
        for row, col in (divmod(at, cols) for at in roles.table.cells(symbol)):
            if row not in posts.rows and col not in posts.cols:
                cells[maze.index(*posts.cell_at(row, col))] = value
    return bytes(cells)


def _with_ground(maze: Maze, posts: Posts, roles: Roles) -> Maze:
    """A cell that the legend calls wall is no part of the maze."""
    costs = {symbol: role for symbol, role in roles.legend.items() if isinstance(role, int)}
    costs |= dict.fromkeys(roles.having("wall"), 0)
    return replace(maze, ground=_by_cell(maze, posts, roles, costs, 1)) if costs else maze


def _with_marks(body: Text, maze: Maze, posts: Posts, marks: Marks) -> Maze:
    starts: list[Position] = []
    goals: list[Position] = []
    entrances: list[Position] = []
    exits: list[Position] = []
    for (row, col), mark in sorted(marks.items()):
        outward = (
            (row >= posts.rows[-1]) - (row <= posts.rows[0]),
            (col >= posts.cols[-1]) - (col <= posts.cols[0]),
        )
        is_on_wall = posts.rows.step > 1 and (row in posts.rows or col in posts.cols)
        if outward == (0, 0) and (len(mark) > 1 or (is_on_wall and mark[0] not in ARROWS)):
            raise body.stray_symbol(
                row, col, "Mark the ends S and G, each in a cell, and keep words outside."
            )
        if len(mark) > 1 or mark[0] not in ARROWS:
            is_start = ROLE_OF_WORD.get(mark.decode().lower()) == "start" or mark == START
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


def _is_micromouse(maze: Maze, picture: Raster, posts: Posts, gaps: list[int]) -> bool:
    """Only micromouse files draw posts as o. With + posts, other drawings mark their ends or leave gaps."""
    if (posts.cols.step, posts.rows.step) != (4, 2):
        return False
    corner = picture.row(posts.rows.start)[posts.cols.start]
    is_contest = not maze.has_ends or (maze.rows, maze.cols) in CONTEST_SIZES
    return corner == ord("o") or (corner == ord("+") and not gaps and is_contest)
