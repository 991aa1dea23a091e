"""The ways in: what a program printed, what a function returned, and a file that may be either's output."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from ..formats import read
from ..maze import MAX_BYTES, Maze, MazeError, Position
from .answers.blocks import hints_in
from .answers.claims import find_claim
from .answers.drawings import find_drawings
from .answers.kinds import COURSE_MARKS, Hints
from .judge import judge
from .paths.measures import judge_claim, measured
from .paths.steps import as_position, judge_steps, may_be_path
from .text import lines_of, other_readings
from .verdict import Verdict, start_of, unreadable

_RETURN_THIS = "Return a list of (row, col) pairs from the start to a goal, or None if there is no solution."


def check_output(
    maze: Maze,
    output: bytes | str,
    *,
    no_solution: str | Iterable[str] = (),
    maze_file: bytes | str | None = None,
    path_marks: Iterable[str] = (),
) -> Verdict:
    """Judge what a program printed: a drawing, pairs, moves, or a claim that there is no solution.

    `no_solution` declares further wordings of that claim. `maze_file` is what the program read, whose floor
    is never a mark. `path_marks` are symbols that the program is known to draw its paths with.
    """
    start_of(maze)
    wordings = declared_wordings(no_solution)
    if len(output) > MAX_BYTES:
        return unreadable("too-large", f"The output is past the limit of {MAX_BYTES:,} bytes. Print less.")
    hints = hints_in(lines_of(maze_file), maze) if maze_file else Hints()
    hints = hints._replace(path_marks=frozenset(path_marks), no_solution=wordings)
    verdict = judge(maze, lines_of(output), hints)
    is_settled = verdict.status == "right" or (verdict.status == "wrong" and verdict.answer != "drawing")
    if is_settled or verdict.other_line or verdict.fault == "crash-report":
        return verdict
    for lines in other_readings(output):
        again = judge(maze, lines, hints)
        if again.answer == "drawing" and again.mark and (again.status == "right" or not verdict.mark):
            return again if again.mark.isprintable() else replace(again, mark="")
    return verdict


def declared_wordings(no_solution: str | Iterable[str]) -> tuple[str, ...]:
    wordings = (no_solution,) if isinstance(no_solution, str) else tuple(no_solution)
    for wording in wordings:
        if not isinstance(wording, str) or len(wording.strip().splitlines()) != 1:
            raise MazeError(f"A wording for no solution must be one line of text, not {wording!r}.")
    return wordings


def check_path(maze: Maze, path: object) -> Verdict:
    """Judge what a solver returned. None, False or an empty list claims that there is no solution."""
    start_of(maze)
    if path is None or path is False:
        return judge_claim(maze)
    if not may_be_path(path):
        return unreadable("not-a-path", f"The answer is of type {type(path).__name__}. {_RETURN_THIS}")
    positions: list[Position] = []
    for item in islice(path, maze.size + 1):  # Any more must repeat a cell, and there may be no end.
        if (position := as_position(item)) is None:
            what = f"Item {len(positions)} of the answer, of type {type(item).__name__},"
            return unreadable("not-a-path", f"{what} is not a pair of ints. {_RETURN_THIS}")
        positions.append(position)
    if not positions:
        return judge_claim(maze)
    verdict = replace(judge_steps(maze, positions), answer="cells")
    return measured(maze, verdict) if verdict.status == "right" else verdict


def is_output(maze: Maze, data: bytes) -> bool:
    """Whether a text is a program's output for `maze`, right or wrong, and not another maze to open."""
    verdict = check_output(maze, data)
    try:
        other = read(data)
    except MazeError:
        is_unmarked = verdict.answer == "drawing" and not verdict.mark
        is_a_bare_maze = is_unmarked and not _has_marks_or_claim(maze, data)
        return not is_a_bare_maze and verdict.fault not in ("nothing-found", "unread-drawing", "too-large")
    # A printout opens as a maze too. It is told by the answer that it carries, whatever its size.
    if verdict.fault == "wrong-size" and b"*" in data:
        return True
    if verdict.mark or (verdict.status == "right" and verdict.answer != "drawing"):
        return True
    return _has_marks_or_claim(maze, data) or (other.has_ends and _has_marks_or_claim(other, data))


def _has_marks_or_claim(maze: Maze, data: bytes) -> bool:
    lines = lines_of(data)
    claim = find_claim(lines, maze, ())
    drawings = find_drawings(lines, maze, Hints()) if maze.grid.is_square else []
    marked = (each.symbols.get(mark, ()) for each in drawings for mark in COURSE_MARKS[maze.style])
    return bool(claim and claim.is_plain) or any(len(cells) > 1 for cells in marked)
