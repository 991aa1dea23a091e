"""Words in bold capitals, drawn with a round pen so that they suit any grid at any size."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import atan2, cos, pi, sin

from ..maze import MazeError
from ..shapes import Point
from .mask import Mask

MAX_LETTERS = 60

# Strokes are parted by spaces. Each pair of digits is a point: x from the left, y from 0 at the top to 6.
_LETTERS = {
    "A": "060110304146 0434 3444", "B": "003041423303 334445360600", "C": "4130100105163645",
    "D": "00204244260600", "E": "40000646 0333", "F": "400006 0333", "G": "4010010516464333",
    "H": "0006 4046 0343", "I": "0020 1016 0626", "J": "204045361605", "K": "0006 401346 0313",
    "L": "000646", "M": "0600346066", "N": "06004640", "O": "100105163645413010", "P": "06003041423303",
    "Q": "100105163645413010 3557", "R": "06003041423303 2346", "S": "40100102133344453606",
    "T": "0040 2026", "U": "000516364540", "V": "002640", "W": "0016325660", "X": "0046 4006",
    "Y": "002340 2326", "Z": "00400646",
    "0": "100105162635312010", "1": "012026 0646", "2": "01103041420646", "3": "003041423323 3344453606",
    "4": "000444 3236", "5": "4000033344453606", "6": "301001051636454433 0333", "7": "004016",
    "8": "1302011030414233130405163645 454433", "9": "163645413010010213 1343",
    "!": "0003 0606", "?": "011030414223 2626", ".": "0606", ",": "1607", "'": "0001", "’": "0001",
    "-": "0323", "+": "0343 2125", "♥": "36030110203140506163360233 621235 5234", " ": "",
    "Æ": "0602204070 404676 0464", "Œ": "701001051676 4046 4363", "Ø": "201115265665615020 7006",
    "Ł": "101656 0432", "Đ": "10305254361610 0323", "Þ": "0006 0131423505", "Ħ": "1016 5056 1454 0161",
    "Ŧ": "0040 2026 1333", "Ŋ": "06004540 454738", "Ə": "011030414536160503 0343", "Ʒ": "004022334445361605",
    "Ɛ": "41301001021333 1304051636 3645", "Ɔ": "0110304145361605", "Ɓ": "01105061625323 536465562620",
    "Ɗ": "0110406264462620", "Ƙ": "0006 51401346 0313", "Ƴ": "0023405061 2326", "·": "0303",
}  # fmt: skip
_LOOK_ALIKES = str.maketrans(
    {"❤": "♥", "\ufe0f": "", "Ð": "Đ", "Ɖ": "Đ", "ẞ": "SS", "ĸ": "K", "ʼ": "'", "ʻ": "'"}
)

# Accents stand 4 above the letter.
_ACCENTS = {
    "\u0300": "1132", "\u0301": "1231", "\u0302": "122132", "\u0303": "02113241", "\u0308": "0202 4242",
    "\u030a": "2222", "\u030c": "112231", "\u0304": "0242", "\u0306": "01123241", "\u0307": "2222",
    "\u0309": "103122", "\u030b": "0211 4251", "\u030f": "0112 4152", "\u0311": "02113142",
    "\u031b": "446362",
}  # fmt: skip
# These stand at its foot, and are not lifted.
_FOOT_MARKS = {
    "\u0327": "262718", "\u0328": "463748", "\u0326": "2819", "\u0323": "2929", "\u0324": "0909 4949",
    "\u0325": "2929", "\u032d": "192839", "\u032e": "08193948", "\u0330": "09183948", "\u0331": "0949",
}  # fmt: skip
_WITH_A_FLOURISH = re.compile("LATIN (?:CAPITAL|SMALL) LETTER ([A-Z])(?: WITH .*| BAR)")

_PEN, _GAP, _SPACE, _LINE = 0.8, 1.6, 3, 9
_PIXELS_A_UNIT = 24
_LEAST_CELLS_A_UNIT = 1.25  # Strokes are then two cells thick.

PenStroke = list[Point]


def word(text: str) -> Mask:
    """A line break begins a new line."""
    if not isinstance(text, str) or not 0 < len("".join(text.strip().splitlines())) <= MAX_LETTERS:
        raise MazeError(f"Type a word of 1 to {MAX_LETTERS} letters.")
    lines = [_typeset(" ".join(line.split())) for line in text.strip().splitlines()]
    widest, pitch = max(width for _, width in lines), _LINE + 3 * (not text.isascii())
    return Mask.filled(
        (
            _pen_outline(a, b, 1 + (widest - width) / 2, 4 + number * pitch)
            for number, (strokes, width) in enumerate(lines)
            for stroke in strokes
            for a, b in pairwise(stroke)
        ),
        _LEAST_CELLS_A_UNIT / _PIXELS_A_UNIT,
    )


def lettering(drawn: Mask) -> Mask:
    """Words that another font has drawn. They need enough cells to make their strokes two cells thick."""
    return replace(drawn, least_scale=2.2 / drawn.thickness)


def can_spell(text: str) -> bool:
    return set(_spelled("".join(text.split()))) <= {*_LETTERS, *_ACCENTS, *_FOOT_MARKS}


def _spelled(line: str) -> Iterator[str]:
    """Capitals, each followed by its marks. A rare hook or bar that we do not draw leaves the bare letter."""
    for letter in unicodedata.normalize("NFKD", line.upper()).translate(_LOOK_ALIKES):
        bare = _WITH_A_FLOURISH.fullmatch(unicodedata.name(letter, ""))
        yield bare[1] if bare and letter not in _LETTERS else letter


def _typeset(line: str) -> tuple[list[PenStroke], float]:
    """The strokes of a line, and its width."""
    strokes: list[PenStroke] = []
    left = following = 0.0
    for letter in _spelled(line):
        if letter in _ACCENTS:
            strokes += _strokes(_ACCENTS[letter], left, -4)
        elif letter in _FOOT_MARKS:
            strokes += _strokes(_FOOT_MARKS[letter], left, 0)
        elif letter in _LETTERS:
            left, own = following, list(_strokes(_LETTERS[letter], following, 0))
            strokes += own
            following = (
                max(x for stroke in own for x, _ in stroke) + 2 * _PEN + _GAP if own else left + _SPACE
            )
        else:
            raise MazeError(
                f"The font has no {letter!r}. Use Latin letters, digits and ! ? . , ' - + ♥, or make the "
                "mask from a picture of the word."
            )
    return strokes, following


def _strokes(code: str, left: float, top: float) -> Iterator[PenStroke]:
    for stroke in code.split():
        yield [(left + int(x), top + int(y)) for x, y in zip(stroke[::2], stroke[1::2], strict=True)]


def _pen_outline(a: Point, b: Point, left: float, top: float) -> list[Point]:
    """The outline, in pixels, of what the pen covers from a to b."""
    heading = atan2(b[1] - a[1], b[0] - a[0])
    return [
        (
            (left + x + _PEN * cos(angle)) * _PIXELS_A_UNIT,
            (top + y + _PEN * sin(angle)) * _PIXELS_A_UNIT + 0.01,
        )
        for (x, y), first in ((b, heading - pi / 2), (a, heading + pi / 2))
        for angle in (first + pi * piece / 8 for piece in range(9))
    ]
