"""A text, parted into the maze's rows and the lines beside them."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...maze import MazeError
from ..questions import listed
from ..reading import Request, as_option, ranges_of
from ..text import NOT_A_MAZE, SAMPLE, Text
from . import named_ends
from .block import find_block
from .frame import Frame
from .headers import rows_under_header
from .lines import Line, Number, Span, add_lines, lines_of
from .named_ends import Ends

_NAMES_REACH = 32 * SAMPLE


@dataclass(frozen=True)
class Sheet:
    body: Text
    """The rows of the maze."""
    text: Text
    rows: list[range] = field(default_factory=list)
    """Their lines in `text`. None are given for an array in JSON or in a program."""
    lines: list[Line] = field(default_factory=list)
    named: Ends = Ends()  # noqa: RUF009 (a tuple)
    """Ends that are given by name, anywhere beside the maze."""
    is_in_program: bool = False

    @cached_property
    def above(self) -> list[Line]:
        return [line for line in self.lines if line.last < self.rows[0].start]

    @cached_property
    def below(self) -> list[Line]:
        return [line for line in self.lines if line.number >= self.rows[-1].stop]

    @cached_property
    def frame(self) -> Frame:
        return Frame.of(self.text, self.above, self.below)

    @property
    def option(self) -> str:
        """The `lines` that would pick these rows."""
        return "" if self.is_in_program else as_option(self.rows)

    def with_rows(self, rows: list[range]) -> "Sheet":
        spans = [(_span(self.lines, each[0])[0], _span(self.lines, each[-1])[1]) for each in rows if each]
        return replace(self, body=self.text.pick(spans, rows), rows=rows)

    def beside(self) -> list[Span]:
        """The text above and below the rows, as far as it is worth searching."""
        top = self.above[-1].end if self.above else 0
        bottom = self.below[0].start if self.below else len(self.text.data)
        return [(max(0, top - _NAMES_REACH), top), (bottom, bottom + _NAMES_REACH)]

    def set_aside(self, used: Iterable[Number]) -> list[Line]:
        """The lines that show something, and are neither rows nor hold a number that was used."""
        used_lines = {number.line for number in used}
        starts = [each.start for each in self.rows]
        return [
            line
            for line in self.lines
            if not line.is_blank and line.number not in used_lines
            if line.number not in self.rows[bisect_right(starts, line.number) - 1]
        ]

    def note_set_aside(self, used: Iterable[Number], request: Request) -> None:
        if self.is_in_program or not (lines := self.set_aside(used)):
            return
        runs: list[range] = []
        for line in lines:
            add_lines(runs, line.number, line.last)
        names = listed([as_option([run]).replace(":", " to ") for run in runs])
        first = self.text.spelled(lines[0].text.strip()[:40])
        if len(lines) == 1 and lines[0].lines == 1:
            request.notes.append(f"Line {names} was set aside: {first!r}.")
        else:
            request.notes.append(f"Lines {names} were set aside, from {first!r} on.")


def _span(lines: list[Line], number: int) -> Span:
    line = lines[bisect_right(lines, number, key=lambda line: line.number) - 1]
    start = line.start + (number - line.number) * (len(line.text) + 1)
    return start, start + len(line.text)


def find_sheet(text: Text, request: Request) -> Sheet:
    lines = lines_of(text.data)
    if not lines:
        raise MazeError(NOT_A_MAZE)
    if request.lines:
        rows = ranges_of(request.lines, "lines", lines[-1].last)
    elif (under_header := rows_under_header(text, lines)) is not None:
        rows = [under_header]
    elif block := find_block(lines, request):
        rows = [range(block[0].number, block[-1].last + 1)]
    else:
        raise MazeError(NOT_A_MAZE)
    sheet = Sheet(text, text, lines=lines).with_rows(rows)
    return replace(
        sheet, named=named_ends.ends_of(named_ends.settings_in(text, sheet.beside()), request.notes)
    )
