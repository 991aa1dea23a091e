"""The geometry of a line drawing: where its posts stand, and which walls run between them."""

from itertools import pairwise
from math import gcd
from typing import NamedTuple

from ... import lanes
from ...lanes import find_all
from ...maze import BOTTOM_WALL, DOWN, LEFT, RIGHT_WALL, UP, Maze, MazeError, check_size
from ..text import NOT_A_MAZE, Text
from ..text.raster import Raster
from ..text.symbols import BOX, BOX_GLYPHS, alphabet_of

MAX_PITCH = 24
_SAMPLED_LINES = 40


def _glyphs(arms: int) -> bytes:
    return bytes(BOX | each for each in range(16) if each & arms)


POSTS = b"+o"
ACROSS = b"-_=" + _glyphs(LEFT)
UPRIGHT = b"|" + _glyphs(UP)
STROKES = POSTS + b"-_=|" + BOX_GLYPHS
GAP = b" .*"
"""Blank, or the trail that a solver's printout leaves."""
IN_CELL = bytes(range(256)).translate(None, STROKES + b"\t") + b"o"

_IS_ACROSS = lanes.table(lambda glyph: BOTTOM_WALL * (glyph in ACROSS))
_IS_UPRIGHT = lanes.table(lambda glyph: RIGHT_WALL * (glyph in UPRIGHT))
_BLANK_FOR_FLOOR = bytes.maketrans(b".o", b"  ")
_CROOKED = "Keep the posts evenly spaced, and each wall in line with them."


class Posts(NamedTuple):
    """The rows and the columns of characters on which posts stand."""

    rows: range
    cols: range

    def cell_at(self, row: int, col: int) -> tuple[int, int]:
        """The nearest cell to a character. One on a wall counts for the cell above it or to its left."""
        return _between(self.rows, row), _between(self.cols, col)


def _between(posts: range, at: int) -> int:
    return min(max(0, (at - posts.start - 1) // posts.step), len(posts) - 2)


def _shifted(posts: range, by: int) -> range:
    """The places `by` characters after each post but the last."""
    return range(posts.start + by, posts[-2] + by + 1, posts.step)


def find_posts(body: Text, picture: Raster) -> Posts:
    """Find the posts from the first lines. `walls` then holds every character to them."""
    top = (len(picture.data) - len(picture.data.lstrip())) // picture.cols
    bottom = (len(picture.data.rstrip()) - 1) // picture.cols
    lines = [picture.row(row) for row in range(top, min(bottom + 1, top + _SAMPLED_LINES))]
    if b"_" in lines[0] and b"+" not in lines[0]:
        cols, step = _underscore_pitch(lines, bottom - top)
    elif body.present(BOX_GLYPHS):
        cols, step = _box_pitch(lines, bottom - top)
    else:
        cols, step = _post_pitch(lines)
    if not 0 < step <= bottom - top or len(cols) < 2 or max(step, cols.step) > MAX_PITCH:
        raise MazeError(NOT_A_MAZE)
    return Posts(range(top, bottom + 1, step), cols)


def _post_pitch(lines: list[bytes]) -> tuple[range, int]:
    """The columns of the posts, and the lines from one row of them to the next."""
    posts = next((kind for kind in (b"+", b"o", b".:'") if kind[:1] in lines[0]), b"+")
    if _has_any(b"".join(lines), posts):
        # Between two uprights, a dot or an o is no post but lies in a cell.
        without_floor = [line.translate(_BLANK_FOR_FLOOR) if b"|" in line else line for line in lines]
        cols = _post_columns(without_floor, b"|" + posts, quorum=2)
        levels = [at for at, line in enumerate(lines) if line[cols.start] in posts or _has_any(line, b"-=+")]
    else:
        cols = _columns_without_posts(lines, b"-")
        levels = [at for at, line in enumerate(lines) if _has_any(line, b"-=") or line.isspace()]
    return cols, gcd(*levels) if gcd(*levels) > 1 else max([2, *levels[1:2]])


def _box_pitch(lines: list[bytes], height: int) -> tuple[range, int]:
    cols = _post_columns(lines, _glyphs(UP | DOWN), quorum=2, least=1)
    joints = BOX_GLYPHS.replace(bytes([BOX | UP | DOWN]), b"")
    step = gcd(height, *(at for at, line in enumerate(lines) if _has_any(line, joints)))
    # No one draws a cell with more lines than columns: some rows of posts just have no wall across.
    return cols, gcd(step, cols.step) if step > cols.step else step


def _underscore_pitch(lines: list[bytes], height: int) -> tuple[range, int]:
    cols = _columns_without_posts(lines, b"_")
    return cols, 1 if cols.step == 2 else gcd(height, *(at for at, line in enumerate(lines) if b"_" in line))


def _columns_without_posts(lines: list[bytes], stroke: bytes) -> range:
    """Few uprights can make the pitch look wider than it is. At the true one, all level walls look alike."""
    cols = _post_columns(lines, b"|", quorum=1)
    for pitch in range(min(cols.step, MAX_PITCH), 1, -1):
        posts = range(cols.start, cols.stop, pitch)
        spans = {line[post + 1 : post + pitch] for line in lines for post in posts[:-1][:_SAMPLED_LINES]}
        level_walls = {span for span in spans if span.strip() and not span.strip(stroke + b" ")}
        if cols.step % pitch == 0 and len(level_walls) <= 1 and not _has_gap(level_walls):
            return posts
    return cols


def _has_gap(walls: set[bytes]) -> bool:
    return any(b" " in wall.strip() for wall in walls)


def _has_any(line: bytes, symbols: bytes) -> bool:
    return len(line.translate(None, symbols)) < len(line)


def _post_columns(lines: list[bytes], symbols: bytes, quorum: int, least: int = 2) -> range:
    """A column counts once `quorum` lines use it, so that one crooked line cannot set the pitch."""
    is_symbol = lanes.table(lambda glyph: glyph in symbols)
    uses = lanes.unpack(sum(lanes.pack(line.translate(is_symbol)) for line in lines), len(lines[0]))
    used = uses.translate(lanes.table(lambda times: times >= quorum))
    left, right = used.find(1), used.rfind(1)
    if left == right:
        raise MazeError(NOT_A_MAZE)
    first = list(find_all(used[left : left + 1024], b"\1"))
    gaps = sorted(after - before for before, after in pairwise(first)) or [right - left]
    pitch = gcd(*gaps)
    return range(left, right + 1, pitch if pitch >= least else max(least, gaps[len(gaps) // 2]))


def walls(body: Text, picture: Raster, lattice: Posts) -> Maze:
    """The maze that the strokes draw. Any character that is out of its place is a fault."""
    rows, cols = lattice
    check_size(max(1, len(rows) - 1), max(1, len(cols) - 1))
    _check_frame(body, picture, lattice)
    inner_rows = [_shifted(rows, by) for by in range(1, rows.step)]
    inner_cols = [_shifted(cols, by) for by in range(1, cols.step)]
    _allow(body, picture, rows, cols, STROKES + b" .:'*")
    inside = (_allow(body, picture, down, along, IN_CELL) for down in inner_rows for along in inner_cols)
    # What lies in the cells may lie between them too.
    gap = GAP + b"".join(alphabet_of(each) for each in inside)
    across = _whole_walls(body, picture, [(rows, along) for along in inner_cols], ACROSS + gap, _IS_ACROSS)
    upright = _whole_walls(body, picture, [(down, cols) for down in inner_rows], UPRIGHT + gap, _IS_UPRIGHT)
    # With no character between two posts, the wall is an arm of the second post.
    across = across or picture.take(rows, _shifted(cols, 1)).data.translate(_IS_ACROSS)
    upright = upright or picture.take(_shifted(rows, 1), cols).data.translate(_IS_UPRIGHT)
    rights = bytearray(upright)
    del rights[:: len(cols)]
    cells = lanes.pack(rights) | lanes.pack(across[len(cols) - 1 :])
    return Maze(len(rows) - 1, len(cols) - 1, "walls", lanes.unpack(cells, len(rights)))


def sides(picture: Raster, lattice: Posts) -> list[bytes]:
    """The top, left, right and bottom of the border, with a 0 for each gap."""
    middles = (_shifted(posts, max(1, posts.step // 2)) for posts in (lattice.cols, lattice.rows))
    along, down = (slice(middle.start, middle.stop, middle.step) for middle in middles)
    top, bottom = (picture.row(lattice.rows[end])[along].translate(_IS_ACROSS) for end in (0, -1))
    left, right = (picture.column(lattice.cols[end])[down].translate(_IS_UPRIGHT) for end in (0, -1))
    return [top, left, right, bottom]


def hole_in_a_wall(picture: Raster, lattice: Posts) -> tuple[int, int] | None:
    """Where one of a few posts is missing from a straight wall, if each character could be a block."""
    if (lattice.rows.step, lattice.cols.step) != (2, 2) or min(map(len, lattice)) < 3:
        return None
    rows, cols = lattice.rows[1:-1], lattice.cols[1:-1]
    posts = picture.take(rows, cols).data
    if 2 * posts.count(b"+") < len(posts):  # Then leaving them out is the style.
        return None
    for at in lanes.find_all(posts, b" "):
        row, col = rows[at // len(cols)], cols[at % len(cols)]
        above, line, below = (picture.row(row + down) for down in (-1, 0, 1))
        if line[col - 1 : col + 2] == b"- -" or above[col] == below[col] == ord("|"):
            return row, col
    return None


def with_dots_as_walls(picture: Raster, lattice: Posts) -> Raster | None:
    """Dots between posts, but in no cell, are not a trail: they are walls that a mouse has not seen yet."""
    rows, cols = lattice
    if min(rows.step, cols.step, len(rows), len(cols)) < 2 or b"_" in picture.row(rows.start):
        return None
    down, along = _shifted(rows, rows.step // 2), _shifted(cols, cols.step // 2)
    upright, across = picture.take(down, cols), picture.take(rows, along)
    if b"." in picture.take(down, along).data or b"." not in upright.data + across.data:
        return None
    data = bytearray(picture.data)
    upright._replace(data=upright.data.replace(b".", b"|")).paste(data, picture.cols, down, cols)
    for by in range(1, cols.step):
        filled = across._replace(data=across.data.replace(b".", b"-"))
        filled.paste(data, picture.cols, rows, _shifted(cols, by))
    return picture._replace(data=bytes(data))


def _check_frame(body: Text, picture: Raster, lattice: Posts) -> None:
    rows, cols = lattice
    for margin in range(cols.start), range(cols[-1] + 1, picture.cols):
        _allow(body, picture, range(picture.rows), margin, b" ")
    if rows[-1] != rows.stop - 1:
        _allow(body, picture, rows, _shifted(cols, 1), ACROSS + GAP)
        raise body.fault(
            "The drawing stops in the middle of a row of cells. Add its bottom wall.", rows.stop - 1
        )


def _allow(body: Text, picture: Raster, rows: range, cols: range, symbols: bytes) -> bytes:
    data = picture.take(rows, cols).data
    if strays := data.translate(None, symbols):
        row, col = divmod(data.find(strays[0]), len(cols))
        remedy = _CROOKED if strays[0] in STROKES else "Keep marks inside the cells."
        raise body.stray_symbol(rows[row], cols[col], remedy)
    return data


def _whole_walls(
    body: Text, picture: Raster, parts: list[tuple[range, range]], symbols: bytes, is_wall: bytes
) -> bytes:
    """A byte for each wall, all of whose characters must agree. `parts` says where they stand."""
    found = [_allow(body, picture, rows, cols, symbols).translate(is_wall) for rows, cols in parts]
    drawn = [part for part in found if RIGHT_WALL in part or BOTTOM_WALL in part] or found  # As in + - +.
    for (rows, cols), part in zip(parts, found, strict=True):
        if part in drawn and part != drawn[0]:
            differing = lanes.pack(part) ^ lanes.pack(drawn[0])
            row, col = divmod(((differing & -differing).bit_length() - 1) // 8, len(cols))
            message = "This wall is only partly drawn. Draw it from post to post, or leave it out."
            raise body.fault(message, rows[row], cols[col])
    return drawn[0] if drawn else b""
