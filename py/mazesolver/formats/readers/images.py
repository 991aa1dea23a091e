"""Picture files, which `pictures` reads."""

import re
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from ...maze import MazeError
from ..reading import Reading
from .source import SourceFile

_IN_BROWSER = sys.platform == "emscripten"  # There the page decodes pictures, and sends only what it cannot.

# These are pictures even if damaged, or if Pillow is missing. Netpbm, XPM and XBM may be plain text.
_OPENING = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|II[*+]\0|MM\0[*+]"
    rb"|\s*+(<\?xml.*?)?<(\w++:)?svg"
    rb"|P[1-6](\s|#[^\n]*+)++[1-9]\d*+\s|/\* XPM \*/|#define \w+_width \d+\s++#define \w+_height \d+\s++"
    rb"(#define \w+_hot \d+\s++)*+[^{]{0,80}_bits\[\]",
    re.S,
)


def is_picture(data: bytes) -> bool:
    """Whether the file is an SVG, or of any kind that Pillow opens."""
    if _OPENING.match(data):
        return True
    if _IN_BROWSER or b"\0" not in data[:1024] or data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return False
    from ...pictures.files import is_known_to_pillow

    return is_known_to_pillow(data)


def recognise(source: SourceFile) -> bool:
    return isinstance(source.data, bytes) and is_picture(source.data)


def read(source: SourceFile) -> Reading:
    if _IN_BROWSER:
        raise MazeError("This browser cannot decode the picture. Save it again as PNG or JPEG.")
    from ... import pictures
    from ...pictures.files import open_picture

    if isinstance(source.data, str):
        raise MazeError("This is text, not a picture. Pass a picture as bytes or as a Path.")
    pixels, request = open_picture(source.data), source.request
    found = pictures.read_picture(*pixels)
    if request.invert:
        found = pictures.read_picture(*pixels, invert=not found.invert)
    if found.terrain is not None:  # The solvers know nothing of margins and faint walls.
        raise MazeError(
            "This picture shows no grid, so it gives no Maze. Solve it with the mazesolver command."
        )
    if (question := pictures.question_about(found)) and question.matters:
        raise MazeError(
            f"This picture does not settle its maze. {question.text} "
            "Open it on the page, or with the mazesolver command."
        )
    request.notes += found.notes
    return request.answer(found.maze, "picture", "Picture")
