"""Masks from a drawing in text and from the pixels of a picture."""

import re
from collections import Counter
from math import ceil

from .. import lanes
from ..maze import MazeError
from .mask import Mask

MAX_TEXT = 4_000_000

_BLANK = " .0"
_SEPARATOR = re.compile("[,;\t]")
_SPACED_DIGITS = re.compile(r"(?:\s*[01](?!\S))*+\s*")

_LONGEST_SIDE = 2000  # Pixels. A larger picture is sampled, since a maze shows no more.
_CONTRAST = 48  # Of 255 in any channel. Paper, shadows and JPEG noise stay below it.


def from_text(text: str) -> Mask:
    """A symbol a cell, or a table of them. Spaces, dots and zeros are outside; one other symbol is inside."""
    if len(text) > MAX_TEXT:
        raise MazeError(f"A mask in text may have up to {MAX_TEXT:,} characters.")
    lines = text.replace("\xa0", " ").splitlines()
    if is_table := bool(_SEPARATOR.search("\n".join(line.strip() for line in lines))):
        lines = ["".join(cell.strip(' "')[:1] or " " for cell in _SEPARATOR.split(line)) for line in lines]
    elif is_table := bool(_SPACED_DIGITS.fullmatch(text)):
        lines = ["".join(line.split()) for line in lines]
    lines = [line.rstrip().expandtabs() for line in lines]
    symbols = Counter(symbol for line in lines for symbol in line if symbol not in _BLANK)
    ink = max(symbols, key=symbols.__getitem__, default="#")
    for number, line in enumerate(lines, 1):
        if stray := re.search(f"[^{re.escape(_BLANK + ink)}]", line):
            raise MazeError(
                f"This mask is drawn with {ink!r}, so what is {stray[0]!r}? Use one symbol for the inside, "
                "and spaces, dots or zeros for the outside.",
                number,
                None if is_table else stray.start() + 1,
            )
    if any("." in line or "0" in line for line in lines):  # Then a gap is written out, and is no empty line.
        lines = list(filter(None, lines))
    if len(lines) * max(map(len, lines), default=0) > MAX_TEXT:
        raise MazeError(f"A mask in text may have up to {MAX_TEXT:,} cells.")
    return Mask.cropped([bytes(map(ink.__eq__, line)) for line in lines])


def from_pixels(width: int, height: int, rgba: bytes) -> Mask:
    """All that is not background: clear if a corner is clear, and else the colour of the lightest corner."""
    if width < 1 or height < 1 or len(rgba) != 4 * width * height:
        raise MazeError(f"These pixels do not make a picture of {width} by {height}.")
    corners = [rgba[4 * at : 4 * at + 4] for at in (0, width - 1, (height - 1) * width, height * width - 1)]
    is_cut_out = any(corner[3] < 128 for corner in corners)
    opaque = lanes.table(lambda alpha: alpha >= 128)
    differs = [_differs_from(level) for level in max(corners, key=sum)[:3]]
    stride, rows = ceil(max(width, height) / _LONGEST_SIDE), []
    for first in range(0, len(rgba), 4 * width * stride):
        red, green, blue, alpha = (rgba[first + band : first + 4 * width : 4 * stride] for band in range(4))
        inside = lanes.pack(alpha.translate(opaque))
        if not is_cut_out:
            red_ink, green_ink, blue_ink = map(lanes.pack, map(bytes.translate, (red, green, blue), differs))
            inside &= red_ink | green_ink | blue_ink
        rows.append(lanes.unpack(inside, len(alpha)))
    return Mask.cropped(rows)


def _differs_from(level: int) -> bytes:
    return lanes.table(lambda value: abs(value - level) > _CONTRAST)
