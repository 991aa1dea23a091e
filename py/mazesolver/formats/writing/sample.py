"""The dialect of a file that has been read: whatever stands round its cells, character for character."""

import re
from collections import Counter
from itertools import accumulate

from ...decoding import as_typed, decode
from ...maze import MazeError
from ..cells.table import Table
from ..dialect import CellKind, Dialect
from ..finding.lines import Span
from ..finding.named_ends import Ends
from ..legend import Legend
from ..text import quoted
from ..text.symbols import EMOJI_PARTS, one_character_a_symbol

_LABELLED_SIZE = re.compile(r"(?i)\b(?:(rows|height)|cols|columns|width)\b[\"']? *+[=: ] *+(\d++)")
_QUOTED_CELL = re.compile(r"""(["'])[^"'\n,;]*+\1""")
_BARE_CELL = re.compile(r""" (?=[,;\n]|$)|[^\s,;\]})"']*+""")
_SAMPLED_ROWS = 9
_NO_ENDS = Ends()


class _CellSpans:
    """Where a table's cells stand in its file."""

    def __init__(self, text: str, table: Table) -> None:
        self.text, self.table = text, table
        self.line_starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))

    def span(self, row: int, col: int) -> Span:
        """With its quotes, since only some cells may have them. Empty for a cell past the end of its line."""
        assert self.table.body.locate
        line, column = self.table.body.locate(row, col)
        line_end = self.line_starts[line + 1] - 1
        start = min(self.line_starts[line] + max(0, column), line_end)
        if not self.table.separator:
            return start, min(start + 1, line_end)
        cell = (start and _QUOTED_CELL.match(self.text, start - 1)) or _BARE_CELL.match(self.text, start)
        return cell.span() if cell else (start, start)

    def between(self, first: tuple[int, int], second: tuple[int, int]) -> str:
        return self.text[self.span(*first)[1] : self.span(*second)[0]]

    def spelling(self, symbol: str) -> str:
        """As the file has it, such as 1.0 or True for 1."""
        if symbol not in self.table.codes or not self.table.separator:
            return symbol
        return self.text[slice(*self.span(*self.table.first_of([symbol])))]


def dialect_of(
    data: bytes | str,
    table: Table,
    legend: Legend,
    ends: Ends = _NO_ENDS,
    column_first: bool | None = None,
    kind: CellKind = "blocks",
) -> Dialect:
    """`ends` are those that the file's numbers gave."""
    if not table.body.locate:
        raise MazeError("The layout of this sample cannot be copied. Use a text with a line for each row.")
    if table.is_numbered or len(ends.goals) > 1:
        extra = "numbers for its rows or columns" if table.is_numbered else "numbers for several goals"
        raise MazeError(f"This sample has {extra}, which cannot be written. Use one without them.")
    typed = as_typed(data)
    text = one_character_a_symbol(decode(typed))
    cells, (_, rows, cols) = _CellSpans(text, table), table.raster
    top, bottom = cells.span(0, 0)[0], cells.span(rows - 1, cols - 1)[1]
    fields = _fields(text, table, ends, column_first, (top, bottom))
    sampled = range(min(rows, _SAMPLED_ROWS))
    breaks = Counter(cells.between((row - 1, cols - 1), (row, 0)) for row in sampled[1:])
    separators = Counter(cells.between((row, 0), (row, 1)) for row in sampled if cols > 1)
    lines = table.body.data.split(b"\n")
    order = sorted(legend, key=lambda symbol: -table.count(symbol) if symbol in table.codes else 0)
    newline = re.search(r"\r\n?|\n", typed)
    dialect = Dialect(
        {_with_emoji_parts(cells.spelling(symbol), typed): legend[symbol] for symbol in order},
        kind,
        _template(text, 0, top, fields),
        _template(text, bottom, len(text), fields),
        max(separators, key=lambda each: (bool(each), separators[each]), default=table.separator.decode()),
        max(breaks, key=breaks.__getitem__, default="\n" + text[text.rfind("\n", 0, top) + 1 : top]),
        newline[0] if newline else "\n",
        is_stripped=table.is_padded and not table.separator and any(len(line) < cols for line in lines),
        counts_from=ends.first,
    )
    if dialect.row_break == dialect.separator or (rows == 1 and dialect.row_break.strip()):
        raise MazeError("This sample does not show where a row ends. Use one with a line for each row.")
    notes = _notes(table, ends, column_first, fields)
    for role in "wall", "floor":
        symbols = [symbol for symbol in order if legend[symbol] == role and symbol in table.codes]
        if len(symbols) > 1:
            notes.append(
                f"The sample has several symbols for {role}. All of it is written as {quoted(symbols[0])}."
            )
    return dialect._replace(notes=tuple(notes))


def _with_emoji_parts(spelling: str, typed: str) -> str:
    if spelling.isascii():
        return spelling
    symbol = spelling.strip("\"'")
    found = re.search(f"{re.escape(symbol)}(?:[\ufe0f{EMOJI_PARTS}]|\u200d.)*+", typed)
    return spelling.replace(symbol, found[0]) if found else spelling


def _fields(text: str, table: Table, ends: Ends, column_first: bool | None, rows: Span) -> dict[Span, str]:
    """The name of each number that tells the size or an end."""
    counts = {"rows": table.raster.rows, "cols": table.raster.cols}
    fields = {}
    for start, end in (0, rows[0]), (rows[1], len(text)):
        for found in _LABELLED_SIZE.finditer(text, start, end):
            name = "rows" if found[1] else "cols"
            if int(found[2][:18]) == counts[name]:
                fields[found.span(2)] = name
    named = {}
    if (size := table.size) and size.rows == size.cols:
        named["side"] = size.rows
    elif size:
        # A square's size cannot show its order. Wall codes keep all their pairs in one order.
        is_turned = counts["rows"] == counts["cols"] and column_first and not size.is_column_first
        named["rows"], named["cols"] = size[1::-1] if is_turned else size[:2]
    elif (header := table.sheet.frame.above) and [number.value for number in header[-1]] == [counts["rows"]]:
        named["rows"] = header[-1][0]
    for name, pair in ("start", ends.start), ("goal", ends.goals[0] if ends.goals else None):
        if pair:
            named[f"{name}_row"], named[f"{name}_col"] = pair.row_and_column(bool(column_first))
    return {number.span: name for name, number in named.items() if number.span} | fields


def _template(text: str, start: int, end: int, fields: dict[Span, str]) -> str:
    template = ""
    for (first, last), name in sorted(fields.items()):
        if start <= first < end:
            template += _literal(text[start:first]) + f"{{{name}}}"
            start = last
    return template + _literal(text[start:end])


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _notes(table: Table, ends: Ends, column_first: bool | None, fields: dict[Span, str]) -> list[str]:
    notes, size = [], table.size
    if size and size.rows != size.cols and table.raster.rows == table.raster.cols:
        order = [name for _, name in sorted(fields.items()) if name in ("rows", "cols")]
        notes.append(
            "The sample is square, so it cannot show the order of its pairs. The size is written with the "
            f"{'rows' if order[0] == 'rows' else 'columns'} first"
            f"{f', and a position with the {_first(column_first)} first' if ends.pairs else ''}. "
            "To settle it, use a sample that is not square."
        )
    elif ends.pairs and all(
        pair.position(True) == pair.position(False) and not pair.is_row_first for pair in ends.pairs
    ):
        notes.append(
            f"The sample's positions do not show their order. The {_first(column_first)} is written first."
        )
    filled = {table.sheet.text.line_at(first) for first, _ in fields}
    copied = [line for line in table.sheet.set_aside([]) if line.number not in filled]
    if stale := [line for line in copied if re.search(rb"\d", line.text) or line.lines > 1]:
        notes.append(
            f"Line {stale[0].number} of the sample is copied as it stands, though it may not suit this maze."
        )
    return notes


def _first(column_first: bool | None) -> str:
    return "column" if column_first else "row"
