"""From whatever a caller has to a reading."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from ..maze import Maze, MazeError, check_choice, check_flag
from .cells import values
from .cells.table import Table
from .cells.values import Readable
from .choosing import choose
from .legend import Legend, legend_of
from .named import FORMATS, FormatName, find_saved, recognised
from .questions import Question
from .readers import course
from .readers.source import SourceFile
from .reading import Reading, Request
from .text import non_mazes

GivenLegend = Mapping[Any, Any] | str | None


def load(
    data: Readable,
    format: str | None = None,
    *,
    swap: bool | None = None,
    invert: bool = False,
    legend: GivenLegend = None,
    lines: str | None = None,
    columns: str | None = None,
    from_one: bool | None = None,
    diagonal: bool = False,
    needs_ends: bool = True,
) -> Reading:
    """Read a maze, and tell how. Where the answer depends on something in doubt, it raises a `Question`."""
    if format is not None:
        check_choice("format", format, FORMATS)
    check_flag("diagonal", diagonal)
    request = Request(format, swap, invert, legend_of(legend), lines, columns, diagonal, from_one, needs_ends)
    contents = values.unpacked(data)
    if isinstance(contents, Table):
        return choose(partial(_read_array, contents), request)
    has_options = format or swap or invert or lines or columns
    if isinstance(contents, bytes) and not has_options and (clean := course.read_clean(contents, request)):
        return clean
    if not format and (ours := find_saved(SourceFile(contents, request))):
        return ours
    try:
        return choose(lambda request: _read(SourceFile(contents, request)), request)
    except MazeError as error:
        if format or lines or (isinstance(error, Question) and not error.unknown):
            raise
        raise non_mazes.what_else_it_is(contents) or error from None


def read(
    data: Readable,
    format: FormatName | None = None,
    *,
    swap: bool | None = None,
    invert: bool = False,
    legend: GivenLegend = None,
    lines: str | None = None,
    columns: str | None = None,
    from_one: bool | None = None,
    diagonal: bool = False,
) -> Maze:
    """The maze in text, bytes, a Path, an open file, nested lists, an array or a picture."""
    return load(
        data,
        format,
        swap=swap,
        invert=invert,
        legend=legend,
        lines=lines,
        columns=columns,
        from_one=from_one,
        diagonal=diagonal,
    ).maze


def load_own(data: bytes, diagonal: bool = False) -> Reading | None:
    """Our own JSON, SVG or PNG, exactly. None for any other file, or one that another program has changed."""
    return find_saved(SourceFile(data, Request(diagonal=diagonal)))


def _read(source: SourceFile) -> Reading:
    format = source.request.format
    return (FORMATS[format] if format else recognised(source)).read(source)


def _read_array(cells: Table, request: Request) -> Reading:
    """In a program 1 is wall, whatever the border looks like."""
    if cells.codes.keys() <= {*"0123"} and not request.format and not {"0", "1"} & request.legend.keys():
        usual: Legend = {"0": "wall", "1": "floor"} if request.invert else {"0": "floor", "1": "wall"}
        request.legend = request.legend | usual
    return _read(SourceFile.of_table(cells, request))
