"""Grades as a table, CSV, JSON and Gradescope's results.json."""

import csv
import io
import json
from collections import Counter
from collections.abc import Sequence

from ..checking.text import printable
from ..maze import counted
from .results import Attempt, Grade

_SIGNS = {
    "right": ".",
    "wrong": "W",
    "unreadable": "U",
    "crashed": "C",
    "timed-out": "T",
    "build-failed": "B",
}
_HIDDEN = {"visibility": "after_published"}
"""Gradescope's "hidden" is for tests without points, and leaves the total in view."""
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def table(grades: Sequence[Grade]) -> str:
    """A line a maze for one submission, and a line a submission for a class."""
    if len(grades) == 1:
        (grade,) = grades
        rows = [[each.test.name, each.outcome, each.reason] for each in grade.results]
        lines = [grade.build_error.rstrip() or _aligned(rows)]
        if grade.main:
            lines.append(f"It was started from {_one_line(grade.main)}.")
        lines.append(f"{_one_line(grade.submission)}: {_score(grade)}")
        if grade.needs_a_look:
            lines[-1] += f", and {grade.needs_a_look} to look at"
        return "\n".join(lines)
    columns = {
        "submission": [grade.submission for grade in grades],
        "id": [grade.id for grade in grades],
        "late": ["late" if grade.is_late else "" for grade in grades],
        "score": [_score(grade) for grade in grades],
        "to look at": [str(grade.needs_a_look or "") for grade in grades],
        "mazes": ["".join(_SIGNS[each.outcome] for each in grade.results) for grade in grades],
        "ran": [grade.main for grade in grades],
        "first fault": [_first_fault(grade) for grade in grades],
    }
    filled = [[title, *cells] for title, cells in columns.items() if any(cells)]
    rows = [list(row) for row in zip(*filled, strict=True)]
    counts = Counter[str](each.outcome for grade in grades for each in grade.results)
    totals = ", ".join(
        f"{counts[outcome]:,} {outcome} ({sign})" for outcome, sign in _SIGNS.items() if counts[outcome]
    )
    lines = [_aligned(rows), f"{counted(len(grades), 'submission')}: {totals}"]
    if unread := sum(1 for grade in grades if grade.needs_a_look):
        lines.append(
            f"Unreadable is not wrong: look at {counted(unread, 'submission')} before you give marks."
        )
    return "\n".join(lines)


def summary(whole: Grade) -> str:
    """For the student, so it tells nothing of how the hidden mazes went."""
    grade = whole.for_the_student()
    sentences = [f"{grade.score} of {counted(len(grade.results), 'maze')} right."]
    if grade.needs_a_look:
        sentences.append(
            f"The output for {counted(grade.needs_a_look, 'maze')} could not be read. "
            "It may be right, and needs a look from your teacher."
        )
    if hidden := len(whole.results) - len(grade.results):
        sentences.append(f"Not counted here: {counted(hidden, 'hidden maze')}.")
    if grade.main:
        sentences.append(f"The program was started from {grade.main}.")
    return " ".join(sentences)


def _score(grade: Grade) -> str:
    return f"{grade.score}/{len(grade.results)}"


def _first_fault(grade: Grade) -> str:
    faults = (
        each.reason if grade.build_error else f"{each.test.name}: {each.reason}" for each in grade.failures
    )
    return next(faults, "")


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _aligned(rows: list[list[str]]) -> str:
    rows = [list(map(_one_line, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def as_csv(grades: Sequence[Grade]) -> bytes:
    def text(cell: str) -> str:
        cell = _one_line(cell)
        return f"'{cell}" if cell.startswith(_FORMULA_SIGNS) else cell

    sheet = io.StringIO()
    # Quotes keep a cell whole in a spreadsheet that splits at semicolons too.
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    names = [text(each.test.name) for each in grades[0].results]
    writer.writerow(
        ["submission", "score", "out_of", *names, "first_fault", "needs_a_look", "id", "late", "main"]
    )
    for grade in grades:
        outcomes = [each.outcome for each in grade.results]
        marks = [text(grade.submission), grade.score, len(outcomes), *outcomes, text(_first_fault(grade))]
        late = "late" if grade.is_late else ""
        writer.writerow([*marks, grade.needs_a_look, text(grade.id), late, text(grade.main)])
    # Without a byte order mark, Excel garbles names that are not ASCII.
    return sheet.getvalue().encode("utf-8" if sheet.getvalue().isascii() else "utf-8-sig")


def as_json(grade: Grade) -> str:
    results = [
        {
            "maze": each.test.name,
            "outcome": each.outcome,
            "reason": each.reason,
            "fault": each.verdict and each.verdict.fault,
            "seconds": round(each.seconds, 4),
        }
        for each in grade.results
    ]
    score = {"submission": grade.submission, "score": grade.score, "out_of": len(results)}
    build = {"build_error": grade.build_error or None, "build_seconds": round(grade.build_seconds, 4)}
    about = {
        "needs_a_look": grade.needs_a_look,
        "id": grade.id or None,
        "late": grade.is_late,
        "main": grade.main or None,
    }
    return json.dumps(score | about | build | {"results": results})


def for_gradescope(grade: Grade) -> bytes:
    parts = [summary(grade), grade.build_error]
    if grade.smallest:
        maze = grade.smallest.test.data.decode(errors="replace")
        parts += [f"The smallest maze found that it fails:\n{maze}", _account(grade.smallest)]
    tests = [
        {
            "name": each.test.name,
            "score": int(each.outcome == "right"),
            "max_score": 1,
            "status": "passed" if each.outcome == "right" else "failed",
            "output": _account(each),
            **(_HIDDEN if each.test.is_hidden else {}),
        }
        for each in grade.results
    ]
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    whole = {"score": grade.score, "output": "\n\n".join(filter(None, parts)), **formats, "tests": tests}
    return json.dumps(whole, indent=2).encode()


def _account(result: Attempt) -> str:
    is_shown = result.output and result.outcome != "right"
    reason = f"Needs a look. {result.reason}" if result.outcome == "unreadable" else result.reason
    return reason + (f"\n\nYour program printed:\n{result.output}" if is_shown else "")
