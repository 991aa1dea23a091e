"""A file at each stage on the way to a maze. A stage is worked out when a format first asks for it."""

from functools import cached_property

from . import json_grids, non_mazes, programs, splitting, table
from .json_grids import Document
from .layout import Sheet, lay_out
from .reading import Request
from .table import Table
from .text import Text


class Source:
    def __init__(self, data: bytes | str, request: Request) -> None:
        self.data, self.request = json_grids.unwrapped(data), request

    @classmethod
    def of_table(cls, cells: Table, request: Request) -> "Source":
        source = cls("", request)
        vars(source).update(text=cells.body, document=Document(), sheet=Sheet(cells.body), table=cells)
        return source

    @cached_property
    def text(self) -> Text:
        text = Text.of(self.data)
        non_mazes.check_is_text(text)
        return text

    @cached_property
    def document(self) -> Document | None:
        """What the file holds, if it is JSON."""
        return json_grids.parse(self.data, self.request) if json_grids.may_be_json(self.text) else None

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
        return splitting.table_of(self.sheet, self.request)
