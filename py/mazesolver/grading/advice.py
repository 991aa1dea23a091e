"""What the results of a class suggest about the teacher's own command."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Sequence

from ..checking.answers.claims import is_declared
from ..checking.text import excerpt
from ..maze import counted
from ..solvers import solve
from .layout import SEVERAL_FOLDERS
from .results import Attempt, Grade

_SMALLEST_CLASS = 3
_LONGEST_WORDING = 100


def advice(grades: Sequence[Grade], has_run: bool) -> list[str]:
    if not has_run and not any(each.verdict for grade in grades for each in grade.results):
        return ["No saved printout was found. To run programs, give --run or --language."]
    if len(grades) == 1 and grades[0].build_error.startswith(SEVERAL_FOLDERS):
        return ["If those are several students' folders, unpack any zip and name each, as in class/*"]
    is_solvable = {each.test.name: solve(each.test.maze).solved for each in grades[0].results}
    speakers: defaultdict[str, list[str]] = defaultdict(list)
    for grade in grades:
        if wording := _wording(grade.results, is_solvable):
            speakers[wording].append(grade.submission)
    notes = [
        f"{excerpt(', '.join(names))}: one line is printed on the unsolvable mazes and on no others. "
        f"If it says that there is no solution, add {shlex.quote(f'--no-solution={wording}')}"
        for wording, names in speakers.items()
    ]
    return notes + _on_the_set_up(grades)


def _wording(results: Sequence[Attempt], is_solvable: dict[str, bool]) -> str | None:
    unsolvable = [each for each in results if not is_solvable[each.test.name]]
    solvable = [each for each in results if is_solvable[each.test.name]]
    if not solvable or not any(each.outcome == "unreadable" for each in unsolvable):
        return None
    everywhere = set.intersection(*(set(_lines(each)) for each in unsolvable))
    elsewhere = {line for each in solvable for line in _lines(each)}
    # A declared wording counts inside a longer line too, so that must not happen on a solvable maze.
    found = [
        line
        for line in everywhere - elsewhere
        if len(line) <= _LONGEST_WORDING
        and line.isprintable()
        and not _is_row_of_a_maze(line, unsolvable)
        and not any(is_declared(other, [line]) for other in elsewhere)
    ]
    return found[0] if len(found) == 1 else None


def _lines(result: Attempt) -> list[str]:
    return [line.strip() for line in result.output.splitlines() if line.strip()]


def _is_row_of_a_maze(line: str, results: Sequence[Attempt]) -> bool:
    return any(line.encode() in map(bytes.strip, each.test.data.splitlines()) for each in results)


def _on_the_set_up(grades: Sequence[Grade]) -> list[str]:
    """Students make different mistakes. One failure that most of them share is likelier the teacher's."""
    alike: defaultdict[tuple[str, str], list[Attempt]] = defaultdict(list)
    for grade in grades:
        kinds = Counter(map(_kind, grade.failures))
        for kind, times in kinds.items():
            if 2 * times > len(grade.results):
                alike[kind].append(next(each for each in grade.failures if _kind(each) == kind))
    return [
        f"{len(shared)} of {counted(len(grades), 'submission')} fail alike, so the likely cause is "
        "the set-up: the commands, the compiler or the mazes' format. "
        f"{shared[0].outcome.capitalize()}: {shared[0].reason}"
        for shared in alike.values()
        if len(grades) >= _SMALLEST_CLASS and 2 * len(shared) > len(grades)
    ]


def _kind(result: Attempt) -> tuple[str, str]:
    fault = result.verdict.fault if result.verdict else None
    return result.outcome, fault or result.reason
