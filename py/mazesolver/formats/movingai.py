"""The maps of the Moving AI path-finding benchmarks."""

import re

from ..maze import MazeError
from . import blocks, header, margins
from .conventions import MOVING_AI
from .layout import Sheet
from .lines import skip_blank_lines, visible
from .pairs import Pair
from .reading import Reading
from .rectangle import rectangle
from .source import Source
from .table import of_characters
from .text import SAMPLE, Text

_HEADER = re.compile(
    rb"(?i)\b(height|width)[ \t]++(\d{1,18})\s++(?!\1)(?:height|width)[ \t]++(\d{1,18})\s++map[ \t]*+\n"
)
_REMARK = re.compile(rb"\n *+(?:```|\S*?[a-z]{2})")


def _find_header(text: Text) -> re.Match[bytes] | None:
    at = skip_blank_lines(text.data, 0, len(text.data)) if text.data[:1].isspace() else 0
    return (
        _HEADER.search(text.data, at, at + SAMPLE) if b"map" in text.data[at : at + SAMPLE].lower() else None
    )


def recognise(source: Source) -> bool:
    return bool(_find_header(source.text))


def read(source: Source) -> Reading:
    text, request = source.text, source.request
    found = _find_header(text)
    if not found:
        raise MazeError("A Moving AI map opens with the lines type, height, width and map. Add them.", 1)
    a, b = int(found[2]), int(found[3])
    size = Pair((a, b) if found[1].lower() == b"height" else (b, a), text.line_at(found.start()))
    end = visible(text.data, found.end(), len(text.data))[1]
    remark = _REMARK.search(text.data, max(found.end(), end - SAMPLE), end)
    body = text.cut(found.end(), visible(text.data, found.end(), remark.start())[1] if remark else end)
    sheet = Sheet(body, [size])
    header.check_declared_size(sheet)
    body, raster, _ = rectangle(sheet, margins.dedented(body), False, False, request)
    remedy = "Use ., G or S for open ground, and @, O, T or W for the rest."
    roles = blocks.by_convention(of_characters(body, raster), MOVING_AI, request, remedy)
    maze = blocks.maze_of(roles.table, roles.legend)
    return request.answer(maze, "movingai", "Moving AI map", legend=roles.entries)
