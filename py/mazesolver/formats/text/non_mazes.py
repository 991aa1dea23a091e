"""Say what a file is, when it is no maze."""

import json
import re

from ...decoding import decode, is_deep
from ...maze import MazeError
from . import SAMPLE, Text

_AS_TEXT = "Save the maze as plain text"
_KINDS = {
    rb"\s*+\{\\rtf": f"This is an RTF document, as TextEdit and WordPad save by default. {_AS_TEXT}.",
    rb"%PDF-": "This is a PDF. Open a screenshot of the maze in it.",
    rb"PK\x03\x04": f"This is a binary file, a ZIP archive or an office document. {_AS_TEXT} or as CSV.",
    rb"(?i)\s*+<(?:!doctype html|html)": "This is a web page. Download the raw file, or paste the maze.",
    rb"version https://git-lfs": "This is a Git LFS pointer. Download the file that it stands for.",
    rb"version [\d.]++\s++\d++\s++\S+\.map\s": (
        "This is a Moving AI scenario, a list of routes. Open the .map file that it names."
    ),
    rb"[^\0-\x08\x0e-\x19]*+.": f"This is a binary file, not a maze. {_AS_TEXT}, or as a picture.",
}
_NODE = rb"""(?:\( ?\d++, ?\d++ ?\)|\d++,\d++(?= *+(?:[-<=]|\d++,))|["']?\w{1,16}+["']?)"""
_EDGE = rb"[ \t(\[]{0,40}(%b)(?:[ \t,;]++| *+<?[-=:]{1,2}>? *+)(%b)(?:[ \t,;:]++[\d.]++)?[ \t,;)\]]*+" % (
    _NODE,
    _NODE,
)
_NEIGHBOURS = rb"[ \t]*+(%b) *+(?::|->)[ \t\[]*+(%b)(?:[ ,]++%b)*+[ \t,\]]*+" % (_NODE, _NODE, _NODE)


def check_is_text(text: Text) -> None:
    if not text.data or text.data.isspace():
        raise MazeError("This file is empty. Choose a file that holds a maze.")
    head = text.data[:SAMPLE]
    for opening, message in _KINDS.items():
        if re.match(opening, head):
            raise MazeError(message)


def what_else_it_is(data: bytes | str) -> MazeError | None:
    """For a text that did not read as a maze: what it is instead, if that shows."""
    head = decode(data[:SAMPLE]).encode(errors="replace")
    lines = [line for line in head.split(b"\n")[:64] if line.strip()]
    edges = [edge for line in lines if (edge := re.fullmatch(_EDGE, line) or re.fullmatch(_NEIGHBOURS, line))]
    nodes = [node for edge in edges for node in edge.groups()]
    repeats = len(edges) - len({edge.groups() for edge in edges})  # A size may be the goal's position too.
    is_linked = 3 < len(set(nodes)) < len(nodes) and 8 * repeats < len(edges)
    is_one_list = len({line.lstrip()[:1] == b"[" for line in lines}) == 1  # Wall rectangles have a [size].
    has_walls = 3 * sum(bool(re.search(rb"(\w)\1\1", line)) for line in lines) > len(lines)
    if len(edges) > 3 and 5 * len(edges) >= 4 * len(lines) and is_linked and is_one_list and not has_walls:
        return MazeError(
            "This is a list of a graph's edges, or of positions, and not a grid. "
            "Give the maze as rows of symbols, or as a drawing."
        )
    if re.match(rb'\s*+\{\s*+"', head) and not is_deep(words := decode(data)):
        try:
            json.loads(words)
        except json.JSONDecodeError as error:
            return MazeError(f"This is not valid JSON: {error.msg}. Correct it.", error.lineno, error.colno)
        except ValueError:
            pass
    return None
