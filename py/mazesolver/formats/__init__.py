"""Read and write maze files.

A file goes through four stages, a folder each: `text`, `finding` its block of rows, splitting them into
`cells`, and giving the symbols their `meaning`. The `readers` put the stages together, and note each doubt on
the way. `choosing` decides whether a doubt needs a question. A file's `dialect` is all that `writing` needs.
"""

from ..decoding import decode
from .dialect import Dialect
from .named import FORMATS, FormatName, writable
from .opening import load, load_own, read
from .questions import Question
from .reading import Reading
from .saving import Target, save, usual_format, write
from .writing.rows import parse

__all__ = [
    "FORMATS",
    "Dialect",
    "FormatName",
    "Question",
    "Reading",
    "Target",
    "decode",
    "load",
    "load_own",
    "parse",
    "read",
    "save",
    "usual_format",
    "writable",
    "write",
]
