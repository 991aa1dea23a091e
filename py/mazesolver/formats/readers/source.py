"""A file at each stage on the way to a maze. A stage is worked out when a reader first asks for it."""

from dataclasses import replace
from functools import cached_property

from ..cells import rectangle, table
from ..cells.table import Table
from ..finding import json_grids, programs
from ..finding.json_grids import Document
from ..finding.sheet import Sheet, find_sheet
from ..reading import Request
from ..text import Text, non_mazes


class SourceFile:
    def __init__(self, data: bytes | str, request: Request, parses_json: bool = True) -> None:
        self.data, self.request, self.parses_json = json_grids.unwrapped(data), request, parses_json

    @classmethod
    def of_table(cls, cells: Table, request: Request) -> "SourceFile":
        source = cls("", request)
        vars(source).update(text=cells.body, document=Document(), sheet=cells.sheet, table=cells)
        return source

    @cached_property
    def text(self) -> Text:
        text = Text.of(self.data)
        non_mazes.check_is_text(text)
        return text

    @cached_property
    def document(self) -> Document | None:
        """What the file holds, if it is JSON."""
        if self.parses_json and not self.request.lines and json_grids.may_be_json(self.text):
            return json_grids.parse(self.data, self.request)
        return None

    @cached_property
    def sheet(self) -> Sheet:
        if self.document:
            lines = Text.of(self.document.lines, is_file=False)
            sheet = Sheet(lines, lines, named=self.document.ends)
        else:
            sheet = programs.find_maze(self.text, self.request) or find_sheet(self.text, self.request)
        sheet.body.check_is_decoded()
        return sheet

    @cached_property
    def table(self) -> Table:
        if self.document and self.document.rows:
            found = replace(table.of_values(self.document.rows), sheet=self.sheet)
        else:
            found = rectangle.table_of(self.sheet, self.request)
        return replace(found, from_one=self.request.from_one)
