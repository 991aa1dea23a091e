"""A label that opens every row: a tag, a word with or without a number, or the dash of a list."""

import re

LABEL = re.compile(
    rb"(?m)^[ \t]*+(?:<(\w++)[^<>\n]*+>|(?:\d++ )?([A-Za-z]{2,12}+)(?: ?\d*+ ?[=:] ?|[ \t]++)|(-) )"
)


def labels_of(rows: bytes) -> list[bytes]:
    """Empty unless every row's label has the same name, and no cell has that name."""
    first = LABEL.match(rows)
    name = first[first.lastindex or 0] if first else b""
    if not first or (len(name) > 1 and len(set(name)) == 1):  # A run of one letter is a wall.
        return []
    found, count = list(LABEL.finditer(rows)), rows.count(b"\n") + 1
    is_on_every_row = len(found) == count > 2 and all(name in each.groups() for each in found)
    is_also_a_cell = rows.count(name) > count + rows.count(b"</%b>" % name)
    return [each[0] for each in found] if is_on_every_row and not is_also_a_cell else []
