"""Pick the answer out of what a program printed or returned, and have it judged."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise

from ..maze import MAX_BYTES, Maze, Position
from ..reshape import lattice_origin, to_blocks, to_walls
from ..solvers import Result, solve
from .block_printout import find_anchor, read_block_drawing
from .drawing import Drawing
from .judging import PRINT_THIS, judge_claim, judge_drawing, judge_list
from .pairs import find_pairs
from .steps import as_position, may_be_path
from .text import ends_with_empty_answer, find_claim, lines_of
from .verdict import Verdict, unreadable, wrong
from .wall_printout import find_wall_drawing

_RETURN_THIS = "Return a list of (row, col) pairs from the start to a goal, or None if there is no solution."


def check_path(maze: Maze, path: object) -> Verdict:
    """Judge what a solver returned. None, False or an empty list claims that there is no solution."""
    best = solve(maze)
    if path is None or path is False:
        return judge_claim(maze, best)
    if not may_be_path(path):
        return unreadable("not-a-path", f"The answer is of type {type(path).__name__}. {_RETURN_THIS}")
    positions: list[Position] = []
    for item in islice(path, maze.size + 1):  # Any more must repeat a cell, and there may be no end.
        if (position := as_position(item)) is None:
            message = (
                f"Item {len(positions)} of the answer, of type {type(item).__name__}, is not a pair of ints."
            )
            return unreadable("not-a-path", f"{message} {_RETURN_THIS}")
        positions.append(position)
    return judge_list(maze, best, positions) if positions else judge_claim(maze, best)


def check_output(maze: Maze, output: bytes | str) -> Verdict:
    """Judge what a program printed: a drawing, a list of pairs or a claim that there is no solution."""
    best = solve(maze)
    if len(output) > MAX_BYTES:
        return unreadable("too-large", f"The output is past the limit of {MAX_BYTES:,} bytes. Print less.")
    lines = lines_of(output)
    drawing, anchor = find_wall_drawing(lines), find_anchor(lines)
    if anchor is not None and not (drawing and (drawing.path or maze.style == "walls")):
        drawing = read_block_drawing(lines, anchor, to_blocks(maze)) or drawing
    if not drawing or drawing.style == maze.style:
        return _judge_output(maze, best, lines, drawing)
    origin = lattice_origin(to_blocks(maze))
    if origin is None:
        return wrong("walls-differ", "The output draws thin walls, but this maze is made of blocks.")
    redrawn = to_blocks(maze) if drawing.style == "blocks" else to_walls(maze)
    return _moved(_judge_output(redrawn, solve(redrawn), lines, drawing), redrawn, maze, origin)


def _judge_output(maze: Maze, best: Result, lines: Sequence[str], drawing: Drawing | None) -> Verdict:
    if drawing and (mismatch := drawing.mismatch(maze)):
        return mismatch
    verdict, line = None, -1  # An unmarked maze has no line: one follows a claim as a matter of course.
    if drawing and drawing.path:
        verdict, line = judge_drawing(maze, best, drawing), drawing.line
    elif pairs := find_pairs("\n".join(lines), maze):
        verdict, line = judge_list(maze, best, pairs[0]), pairs[1]
    elif drawing:
        verdict = judge_drawing(maze, best, drawing)
    # A claim stands unless a right path comes after it.
    claim = find_claim(lines)
    if claim is not None and not (verdict and verdict.status == "right" and claim < line):
        return judge_claim(maze, best, drawing)
    if (verdict is None or verdict.fault == "no-path") and ends_with_empty_answer(lines):
        return judge_claim(maze, best, drawing)
    return verdict or unreadable("nothing-found", f"No answer was found in this output. {PRINT_THIS}")


def _moved(verdict: Verdict, drawn: Maze, maze: Maze, origin: Position) -> Verdict:
    """Carry a verdict on a maze that was printed in the other style back to the maze's own cells."""
    top, left = origin

    def own(cell: int) -> int:
        row, col = drawn.position(cell)
        if maze.style == "blocks":
            return maze.index(2 * row + top, 2 * col + left)
        return maze.index(max(0, (row - top) // 2), max(0, (col - left) // 2))

    path = list(dict.fromkeys(map(own, verdict.path)))
    if maze.style == "blocks":  # The doorways between rooms are cells too.
        path[1:] = [cell for one, other in pairwise(path) for cell in ((one + other) // 2, other)]
    note = f"The output draws the maze as {drawn.style}, so positions and moves here count its cells."
    marks = dict.fromkeys(map(own, verdict.marks))
    return replace(verdict, marks=tuple(marks), path=tuple(path), notes=(*verdict.notes, note))
