"""A file at each stage on the way to a maze. A stage is worked out when a format first asks for it."""

from functools import cached_property

from ..maze import Maze
from . import causes, documents, own_json, own_svg, programs, table
from .documents import Document
from .layout import Sheet, lay_out
from .reading import Request
from .table import Table
from .text import Text, decode

_OWN = {"{": ("json", own_json.read), "<": ("svg", own_svg.read)}


class Source:
    def __init__(self, data: bytes | str, request: Request) -> None:
        self.data, self.request = data, request

    @classmethod
    def of_table(cls, cells: Table, request: Request) -> "Source":
        source = cls("", request)
        vars(source).update(text=cells.body, document=Document(), sheet=Sheet(cells.body), table=cells)
        return source

    @cached_property
    def own(self) -> tuple[str, Maze] | None:
        """The format and the maze, if this is a file of our own that no other program has changed."""
        data = self.data
        if isinstance(data, bytes) and data.startswith(b"\x89PNG"):
            from . import own_png  # It needs hashlib, which is slow to import.

            return ("png", maze) if (maze := own_png.read(data)) else None
        name, read = _OWN.get(decode(data[:256]).lstrip()[:1], ("", lambda data: None))
        maze = read(data.encode(errors="replace") if isinstance(data, str) else data)
        return (name, maze) if maze else None

    @cached_property
    def text(self) -> Text:
        text = Text.of(self.data)
        causes.check_is_text(text)
        return text

    @cached_property
    def document(self) -> Document | None:
        """What the file holds, if it is JSON."""
        return documents.parse(self.data, self.request) if documents.may_be_json(self.text) else None

    @cached_property
    def sheet(self) -> Sheet:
        if self.document:
            lines = Text.of(self.document.lines, is_file=False)
            sheet = Sheet(lines, ends=self.document.ends)
        else:
            sheet = programs.find_maze(self.text, self.request) or lay_out(self.text, self.request)
        sheet.body.check_is_decoded()
        return sheet

    @cached_property
    def table(self) -> Table:
        if self.document and self.document.rows:
            return table.of_values(self.document.rows)
        return table.of_sheet(self.sheet, self.request)
