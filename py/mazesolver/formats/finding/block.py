"""Find the block of lines that holds the maze: lines of one width or of the same few symbols."""

import re
from bisect import bisect_right
from itertools import pairwise

from ..reading import Ask, Choice, Doubt, Request, as_option
from . import edges
from .lines import Line, height
from .style import MARKS, PROSE, STROKES, Style, are_word_cells, is_made_of, variety

Block = list[Line]
"""Lines that show something. Any that are missing between them are blank."""

_SPACED_NUMBERS = re.compile(rb"[ \t]*+[-\d.]++(?: ++[-\d.]++)++ *+")
_SAMPLED, _LEAST_LABELLED_WIDTH = 64, 8


def find_block(lines: list[Line], request: Request) -> Block:
    """The lines of the maze. Empty if the text is blank."""
    shown = [line for line in lines if not line.is_blank]
    # Some pastes and some programs put an empty line after every line.
    is_double_spaced = all(below.number > above.last + 1 for above, below in pairwise(shown))
    blocks = [part for block in _blocks(shown) for part in _parts(block, lines, 1 + is_double_spaced)]
    if not blocks:
        return []
    block = blocks[0] if len(blocks) == 1 else max(blocks, key=_score)
    mazes = [each for each in blocks if each is block or _is_like(each, block)]
    block = next(each for each in mazes if each is block or height(each) > 2)
    block = edges.trimmed(block, request)
    later = [each for each in mazes if each[0].number > block[-1].number and _is_like(each, block)]
    _doubt_if_cut(block, later, request)
    if sum(height(each) > 2 for each in mazes) > 1:
        request.note_other_mazes(f"line {block[0].number}")
    return block


def _shape(line: bytes) -> tuple[bytes, int]:
    """What two rows of one maze have in common, before their separator is known."""
    for separator in b",", b";":
        if separator in line:
            return separator, line.count(separator)
    if b"\t" in line.strip() or _SPACED_NUMBERS.fullmatch(line) or are_word_cells(line.split()):
        return b" ", len(line.split())
    return b"", len(line.rstrip())


def _seed_rank(line: bytes) -> float:
    """Blocks grow from the lines of lowest rank first.

    A line of one symbol, or of an end alone, says little about the maze, so it ranks just before prose.
    """
    head = line[: 8 * _SAMPLED]
    return variety(line) if len(set(head)) > 1 and head.translate(None, MARKS + b" ") else PROSE


def _blocks(lines: list[Line]) -> list[Block]:
    """A block grows from its least varied line, so that a maze takes its rows before a comment can."""
    is_taken = [False] * len(lines)
    blocks = []
    order = [_seed_rank(line.text) for line in lines]
    for seed in sorted(range(len(lines)), key=order.__getitem__):
        if is_taken[seed]:
            continue
        known = bytes(set(lines[seed].text[: 8 * _SAMPLED])) + (b"#." if order[seed] < PROSE else b"")
        if set(known) & set(STROKES):  # A drawing that uses one kind of stroke may use the others.
            known += STROKES
        ends = {-1: seed, 1: seed}
        for step in 1, -1, 1:  # Going up may bring the symbol that the next line down needs.
            while 0 <= (at := ends[step] + step) < len(lines) and not is_taken[at]:
                line, beside = lines[at].text, lines[ends[step]].text
                is_alike = len(line) in (len(beside), len(lines[seed].text)) or _shape(line) == _shape(beside)
                # A label may stand to the right of a row.
                within = line[: len(beside)] if len(beside) >= _LEAST_LABELLED_WIDTH else line
                if not (is_alike or is_made_of(line, known) or not within.translate(None, known + b" ")):
                    break
                new = set(line.translate(None, known)[:_SAMPLED])
                if len(new) <= 3:  # A line with more new symbols is a title that is as wide by chance.
                    known += bytes(new)
                ends[step] = at
        first, stop = ends[-1], ends[1] + 1
        is_taken[first:stop] = [True] * (stop - first)
        blocks.append(lines[first:stop])
    return sorted(blocks)


def _parts(block: Block, lines: list[Line], spacing: int) -> list[Block]:
    """A block, split at each empty line below which another maze or other text begins."""
    pieces = [[block[0]]]
    for previous, line in pairwise(block):
        if line.number > previous.last + spacing and not _is_blank_row(lines, previous):
            pieces.append([])
        pieces[-1].append(line)
    if len(pieces) == 1:
        return pieces
    style, parts = Style.of([line.text for line in block]), pieces[:1]
    for piece in pieces[1:]:
        above = parts[-1][-_SAMPLED:]
        is_other_width = style.width(above[-1].text) != style.width(piece[0].text)
        is_twin = height(above) == height(piece) > 2  # Such as a maze and its solution.
        if _are_two_mazes(above, piece) or (not style.is_ragged and (is_other_width or is_twin)):
            parts.append(piece)
        else:
            parts[-1] += piece
    return parts


def _is_blank_row(lines: list[Line], above: Line) -> bool:
    """Whether the blank line below a row is as wide as it."""
    return len(lines[bisect_right(lines, above)].text) == len(above.text)


def _are_two_mazes(above: Block, below: Block) -> bool:
    """Whether each block has its own start, or its own outer wall where the two meet."""
    texts = [b"".join(line.text for line in block[:_SAMPLED]) for block in (above, below)]
    if any(texts[0].count(start) == texts[1].count(start) == 1 for start in b"SAP"):
        return True
    is_boxed = (
        height(above) > 2 and edges.is_wall(above[0].text) and len(above[0].text) == len(above[-1].text)
    )
    return is_boxed and edges.is_wall(above[-1].text) and edges.is_wall(below[0].text)


def _score(block: Block) -> float:
    """How much a block looks like a maze. Ruled lines and pairs of numbers score low."""
    rows = edges.likely_rows(block[:_SAMPLED])
    if len(rows) <= 3 and sum(len(line.numbers()) == 2 for line in rows) >= min(2, len(rows)):
        return 0
    varied = [line.text for line in rows if len(set(line.text[:_SAMPLED])) > 1]
    if not varied:
        return len(block) / 100
    weight = height(block) / len(block[:_SAMPLED]) if len(rows) > 1 else 1 / 8
    return weight / variety(b"".join(varied))


def _is_like(block: Block, maze: Block) -> bool:
    ours, theirs = (b"".join(line.text[:_SAMPLED] for line in each[:_SAMPLED]) for each in (block, maze))
    is_header = len(block) <= 3 and all(len(line.numbers()) > 1 for line in block)
    return len(set(ours) - set(theirs)) <= 2 and is_made_of(ours, theirs) and not is_header


def _doubt_if_cut(block: Block, later: list[Block], request: Request) -> None:
    """Rows like these follow some other lines. They may be the rest of this maze, or another one."""
    if not later or _are_two_mazes(block, later[0]):
        return
    style = Style.of([line.text for line in block])
    if style.has_blank_floor or style.width(block[-1].text) == style.width(later[0][0].text):
        first, second = (range(each[0].number, each[-1].last + 1) for each in (block, later[0]))
        words = f"The rows stop here, and rows like them go on at line {second[0]}."
        alone = Choice("Those are not part of the maze", {"lines": as_option([first])})
        joined = Choice("They are its other rows", {"lines": as_option([first, second])})
        request.doubts.append(Doubt(words, Ask.ALWAYS, alone, joined, first.stop))
