"""Tell titles, comments, fences and rules from the rows of a maze."""

import re
from collections import Counter

from .. import lanes
from ..maze import MazeError
from .conventions import ROLE_OF_WORD
from .lines import Span, line_at, skip_blank_lines, visible
from .named_ends import is_end
from .pairs import PAIR
from .reading import Request
from .symbols import FIRST_LETTER, UNDECODED
from .text import NOT_A_MAZE, SAMPLE, Text, place_of, sample_of

MAX_PROSE_LINES = 500
MAX_PROSE_WIDTH = 16 * SAMPLE
MAX_RULES = 8

_LETTERS = bytes(byte for byte in range(256) if bytes([byte]).isalpha() or FIRST_LETTER <= byte != UNDECODED)
_NOT_LETTERS = bytes(range(256)).translate(None, _LETTERS)
_KINDS = lanes.table(
    lambda byte: ord("a" if byte in _LETTERS + b"`~/" else "0" if byte in b"0123456789" else " ")
)
_LABELLED_ROW = re.compile(rb"[ \t]*+(?:[A-Za-z]++[-<> ]*+)?([-+|_ <>\x80-\x8f]*+)[A-Za-z]*+\s*+")
_FIRST_WORD = re.compile(rb"([A-Za-z_]{3,}+)[ :=(\[]++\d")
_HEX = re.compile(rb"[0-9A-F]++|[0-9a-f]++")
_RULE = re.compile(rb"[ \t]*+([-=~*#/%;_])\1*+[ \t]*+")


def prose_lines(data: bytes) -> list[Span]:
    """The lines of words near each end. Words deep inside a maze are left for its reader to refuse."""
    outer = data[:SAMPLE] + data[-SAMPLE:]
    kinds = outer.translate(_KINDS)
    if b"a" not in kinds or not (b"aa" in kinds or b"a0" in kinds or b"x" in outer):
        return []  # Most files are like this, and the pattern is slow.
    words = _words_pattern(data)
    spans: list[Span] = []
    at = 0
    for _ in range(MAX_PROSE_LINES):
        found = words.search(data, at, at + SAMPLE) or words.search(data, max(at, len(data) - SAMPLE))
        if not found:
            return spans
        start, at = line_at(data, found.start())
        if _is_like_its_peers(data, start, at):
            at = at if at < SAMPLE else max(at, len(data) - SAMPLE)  # A grid of letters may go on for long.
        elif not _is_row(data, start, at, words):
            spans.append((start, at))
    raise MazeError(NOT_A_MAZE)


def _words_pattern(data: bytes) -> re.Pattern[bytes]:
    """Matches what no row of this maze holds. Marks, and the letters it is built of, spell nothing."""
    lines = sample_of(data).split(b"\n")
    plain = b"".join(line for line in lines if len(set(line)) <= 4).translate(None, _NOT_LETTERS)
    bricks = bytes(letter for letter, count in Counter(plain).most_common(2) if count >= 6)
    letter = b"[%b]" % _LETTERS.translate(None, bricks)
    marks = rb"[XOABSEFG]{3}|(?=.{0,2}[XO])[XOabse]{3}"
    word = rb"(?!%b)(%b)(?!\1\1)%b{2}|(?=[\xc0-\xff]{2})(%b)(?!\2)%b" % (marks, *[letter] * 4)
    # After a comment sign two characters make a word, as in "# v2", unless both could be cells.
    word += rb"|(?m:^)[ \t]*+[#%%;] (?i:(?![abefgmopsx1-4]{2}))%b[^\W_](?![^\n]*[#%%;])" % letter
    # Fences, comment signs, a size such as 8x8, and the line that tells Excel the separator.
    return re.compile(word + rb"|```|~~~|//|(?:[1-9]|\d0) ?x ?\d{1,9}\b(?! ?x)|sep=")


def _is_like_its_peers(data: bytes, start: int, end: int) -> bool:
    """Whether the lines of its width near a line use the same few symbols, as a grid of letters does."""
    line = data[start:end].strip()
    separator = next((each for each in (b",", b";", b"\t") if each in line), None)
    if len(line) > MAX_PROSE_WIDTH or (not separator and b" " in line):
        return False
    if (word := _FIRST_WORD.match(line)) and is_end(word[1].decode()):  # Start: 1,1 is much like Goal: 3,1.
        return False

    def cells(row: bytes) -> list[bytes]:
        return (
            [cell.strip() for cell in row.split(separator)] if separator else re.findall(rb".", row.strip())
        )

    reach, own = 4 * (end - start + 1), cells(line)
    near = data[max(0, start - reach) : start].splitlines() + data[end : end + reach].splitlines()
    peers = [cell for row in map(cells, near) if len(row) == len(own) for cell in row]
    is_numbers = (
        2 * sum(map(bytes.isdigit, own)) > len(own) if separator else _HEX.fullmatch(b"".join(own + peers))
    )
    if peers and is_numbers:
        return True
    shared = set(peers) - {b""}
    is_few = len(shared.union(own)) <= max(6, (len(peers) + len(own)) // 3)
    return is_few and 2 * sum(cell in shared for cell in own) >= len(own)


def _is_row(data: bytes, start: int, end: int, words: re.Pattern[bytes]) -> bool:
    """Whether a line with a word in it is still a row, which must be read or refused but never dropped."""
    if end - start > MAX_PROSE_WIDTH:
        return True
    line = data[start:end].rstrip()
    if (labelled := _LABELLED_ROW.fullmatch(line)) and len(labelled[1].translate(None, b"-<> ")) >= 2:
        return True
    beside = [
        data[slice(*line_at(data, at))][:MAX_PROSE_WIDTH].rstrip()
        for at in (start - 1, end)
        if 0 <= at < len(data)
    ]
    if _is_spelled_out(line) and any(map(_is_spelled_out, beside)):
        return True
    rows = (
        row
        for row in beside
        if row.strip(b",;\t") and len(set(row)) <= 10 and not PAIR.match(row) and not words.search(row)
    )
    return any(_resembles(line, row) for row in rows)


def _is_spelled_out(line: bytes) -> bool:
    """Whether three of a line's cells, or half of them, are words such as `wall` and `path`."""
    cells = [cell.strip(' "') for cell in re.split("[,;\t]", line.decode("latin-1").lower().strip(",;\t "))]
    return len(cells) > 2 and sum(cell in ROLE_OF_WORD for cell in cells) >= min(3, len(cells) / 2)


def _resembles(line: bytes, row: bytes) -> bool:
    """Whether `line` is like `row` but for a slip, a remark at its end, or a word in one of its cells."""
    separator = rb"[,;\t] *+" if re.search(rb"\S[,;\t]", row) else rb" ++"
    cells, row_cells = (re.split(separator, each.strip()) for each in (line, row))
    familiar = {b"0", b"1", *row_cells}
    if len(cells) == len(row_cells) > 2 and 2 * sum(cell in familiar for cell in cells) > len(cells):
        return True
    head = line[: len(row)]
    strays = head.translate(None, row + b" ")
    if len(set(row)) > 7 or len(head) < len(row):
        return False
    if len(line) == len(row):
        return 2 * len(strays) < len(row.strip())
    return len(head.replace(b" ", b"")) > 3 and len(strays) < 2 and not strays.strip(b"SEABFG")


def main_passage(text: Text, passages: list[Span], request: Request) -> Span:
    """The stretch between lines of words that holds the maze.

    Rows in another stretch are a second maze if they stand apart or have the same top. If not, words have
    cut the maze in two, and reading one half would be wrong.
    """
    if len(passages) == 1:
        return passages[0]
    rows = {span: _rows_in(text.data, span) for span in passages}
    patterned = {span: sum(not _RULE.fullmatch(row) for row in rows[span]) for span in passages}
    main = max(passages, key=lambda span: (patterned[span], bool(rows[span]), span[1] - span[0]))
    first = rows[main][0] if rows[main] else b""
    for span in passages:
        alike = [row for row in rows[span] if len(row) == len(first) > 2 and set(row) & set(first)]
        if span == main or not (alike or patterned[span] > 1):
            continue
        between = text.data[min(span[1], main[1]) - 2 : max(span[0], main[0]) + 1]
        if b"\n\n" not in between and b"```" not in between and rows[span][0] != first:
            if not alike:
                raise MazeError(NOT_A_MAZE)
            row, _ = place_of(text.data, min(span[1], main[1]))
            raise text.fault("These words interrupt the rows of the maze. Remove them.", row)
        if patterned[span] > 1:
            request.note_other_mazes(f"line {text.line_at(visible(text.data, *main)[0])}")
            break
    return main


def _rows_in(data: bytes, span: Span) -> list[bytes]:
    """The first few lines of a passage that could be rows of a maze."""
    lines = data[span[0] : min(span[1], span[0] + 8 * SAMPLE)].split(b"\n", 64)[:64]
    return [line.rstrip() for line in lines if line.strip(b" \t,;") and not PAIR.match(line)]


def past_rules(data: bytes, start: int, end: int) -> int:
    """Where a passage starts without the underline, or the bare comment signs, of any words above it."""
    for _ in range(MAX_RULES if start else 0):
        first, after = line_at(data, skip_blank_lines(data, start, end))
        rest = data[after : min(end, after + SAMPLE)]
        if after >= end or not _is_rule(data[first:after], rest.split(b"\n"), bool(PAIR.match(rest))):
            break
        start = after
    return start


def before_rules(data: bytes, start: int, end: int) -> int:
    """Where a passage ends without the rules that belong to any words below it."""
    for _ in range(MAX_RULES if end < len(data) else 0):
        before, last = line_at(data, max(start, visible(data, start, end)[1] - 1))
        rest = data[max(start, before - SAMPLE) : max(start, before - 1)]
        if b"*" in data[before:last] or not _is_rule(data[before:last], rest.split(b"\n")[::-1], False):
            break
        end = before
    return end


def _is_rule(line: bytes, beside: list[bytes], tops_header: bool) -> bool:
    """Whether a line of one repeated sign is no row of the maze whose lines, nearest first, are `beside`."""
    sign, width, rest = line.strip()[:1], len(line.rstrip()), b"".join(beside)
    if width > 200 or not _RULE.fullmatch(line.rstrip()) or not rest.strip():
        return False
    if tops_header or not beside[0] or (sign in b"-=~/;" and sign not in rest):
        return True
    widest = max(len(row.rstrip()) for row in beside)
    if sign == b"-":
        return width != widest
    return sign in b"#%" and (len(line.strip()) == 1 < widest - width or width > 2 * widest)
