"""Judge a drawing. The path is whichever mark covers a legal one; other marks are cells that were tried."""

from dataclasses import replace

from ..answers.kinds import Hints, Printout
from ..verdict import DIAGONALLY, PRINT_THIS, Verdict, in_doubt, right, unreadable, wrong
from .doubts import may_be_diagonal
from .finding import Finding
from .marks import Marks
from .orders import ORDERS, orders_for_path, orders_for_tried
from .symbols import TRIED, Mark, Symbols
from .walls import other_ends, other_size, other_walls

_MOST_OTHER_MARKS = 2
_FEW_WALLS = "But the maze has too few walls to be sure that the drawing was read rightly."


def judge_drawing(drawing: Printout, hints: Hints) -> Finding | None:
    """None for lines that may be no drawing, and that show no path."""
    if mismatch := other_size(drawing):
        return _misdrawn(drawing, mismatch)
    symbols = Symbols(drawing, hints)
    if legal := _legal_path(symbols):
        return legal
    candidates = [mark for mark in symbols.candidates() if not symbols.is_floor(mark)]
    marked = set[int]().union(*(mark.cells for mark in candidates))
    if mismatch := other_walls(drawing, marked):
        return _misdrawn(drawing, mismatch)
    ends_alone = symbols.ends_alone()
    if not symbols.has_course_mark and (path := symbols.as_path(ends_alone)).walks:
        return _right(symbols, ends_alone, path, path.judge()) if drawing.is_certain else None
    if not drawing.is_certain:
        return None
    if mismatch := other_ends(drawing):
        return _misdrawn(drawing, mismatch)
    if candidates:
        return _fault(symbols, candidates)
    message = f"The output shows the maze, but no path is marked in it. {PRINT_THIS}"
    return Finding(_if_placed(drawing, wrong("no-path", message)), drawing.lines.start, is_meant=False)


def _if_placed(drawing: Printout, fault: Verdict) -> Verdict:
    return fault if drawing.is_placed else in_doubt(fault, _FEW_WALLS)


def _misdrawn(drawing: Printout, mismatch: Verdict) -> Finding | None:
    finding = Finding(_if_placed(drawing, mismatch), drawing.lines.start, is_whole=True)
    return finding if drawing.is_certain else None


def _unclear(drawing: Printout, why: str) -> Finding:
    advice = "Mark the path with @, or print it as (row, column) pairs."
    return Finding(unreadable("unclear-mark", f"{why} {advice}"), drawing.lines.start, drawing.is_certain)


def _legal_path(symbols: Symbols) -> Finding | None:
    doubtful = None
    for mark in symbols.candidates() + symbols.all_together():
        if symbols.ends_touched(mark) < 2:
            continue
        path = symbols.as_path(mark)
        verdict = path.judge()
        if verdict.status != "right":
            continue
        if not symbols.is_in_doubt(mark, path):
            return _right(symbols, mark, path, verdict)
        if len(mark.cells) > 1 or symbols.drawing.is_certain:
            doubtful = doubtful or mark
    why = f"The path may be {doubtful}, but that could be the floor or a ruled line."
    return _unclear(symbols.drawing, why) if doubtful else None


def _right(symbols: Symbols, mark: Mark, path: Marks, verdict: Verdict) -> Finding | None:
    drawing = symbols.drawing
    mismatch = other_walls(drawing, set())
    if mismatch is None and symbols.is_the_courses(mark):  # Only then are S and E surely ends.
        mismatch = other_ends(drawing)
    if mismatch:
        return _misdrawn(drawing, mismatch)
    verdict = replace(_with_orders(drawing, mark, path, verdict), mark=mark.symbols)
    return Finding(verdict, drawing.lines.start, is_whole=True, is_implied=not mark.cells)


def _with_orders(drawing: Printout, mark: Mark, path: Marks, verdict: Verdict) -> Verdict:
    """Marks that touch can be walked in several ways, and each way has its own neighbour orders."""
    maze = drawing.maze
    tried = drawing.symbols.get(TRIED) if mark.symbols != TRIED else None
    if tried is None and maze.style == "blocks" and drawing.symbols.keys() <= set("SEF@"):
        tried = set()  # The course's printout shows every tried cell, so there were none.
    exact: list[str] = []
    path_only: list[str] = []
    for walk in dict.fromkeys(map(tuple, path.walks.values())):
        orders = orders_for_path(maze, walk)
        path_only += orders
        if tried is not None:
            orders = orders_for_tried(maze, walk, orders, tried)
        if orders and not exact:
            verdict = right(walk)
        exact += orders
    return replace(
        verdict,
        orders=tuple(sorted(exact, key=ORDERS.index)),
        path_orders=tuple(sorted(path_only, key=ORDERS.index)),
    )


def _fault(symbols: Symbols, candidates: list[Mark]) -> Finding | None:
    """No mark is a legal path, so the fault is that of the likeliest."""

    def likelihood(mark: Mark) -> tuple[int, ...]:
        is_path_like = mark.symbols != TRIED and not symbols.may_be_floor(mark)
        touched = symbols.ends_touched(mark)
        return symbols.is_known(mark), touched > 0, is_path_like, touched, len(mark.cells)

    drawing, mark = symbols.drawing, max(candidates, key=likelihood)
    is_known = symbols.is_known(mark)
    rivals = [] if is_known else [each for each in candidates if set(each.symbols).isdisjoint(mark.symbols)]
    if len(rivals) > _MOST_OTHER_MARKS:  # Such as the distances that a search has found.
        several = _unclear(drawing, "The drawing has several marks, and no one of them covers a path.")
        return replace(several, is_meant=False)
    if mismatch := other_walls(drawing, mark.cells):
        return _misdrawn(drawing, mismatch)
    verdict = _swapped(symbols, mark) or symbols.as_path(mark).judge()
    if verdict.status == "wrong" and (doubt := _doubt(symbols, mark)):
        verdict = in_doubt(verdict, doubt)
    notes = (f"The path was taken to be {mark}.",) if rivals else ()
    # Beyond a thin wall, an unknown mark may be a floor. On a block it can only be a crossing.
    goes_on = verdict.fault == "through-wall" and verdict.marks[-1] in mark.cells
    return Finding(
        replace(verdict, mark=mark.symbols, notes=notes),
        drawing.lines.start,
        is_whole=goes_on and (is_known or drawing.maze.style == "blocks"),
        maybe_tried=frozenset() if is_known else mark.cells,
    )


def _doubt(symbols: Symbols, mark: Mark) -> str:
    """Why marks that are no legal path may still come from a right program."""
    path = Marks(symbols.maze, mark.cells | {symbols.start}, symbols.ends)
    if path.walks:
        return "It may stop short, or only leave an end unmarked. Mark both."
    if not symbols.drawing.is_placed:
        return _FEW_WALLS
    is_open_question = symbols.maze.diagonal or not (symbols.is_the_courses(mark) or path.reaches_goal)
    if is_open_question and may_be_diagonal(symbols.maze, set(map(symbols.maze.position, path.graph))):
        return DIAGONALLY
    return ""


def _swapped(symbols: Symbols, mark: Mark) -> Verdict | None:
    maze = symbols.maze
    turned = {maze.index(col, row) for row, col in map(maze.position, mark.cells) if maze.contains(col, row)}
    if len(turned) < len(mark.cells) or not (walks := symbols.as_path(Mark(mark.symbols, turned)).walks):
        return None
    message = "Rows and columns are swapped: the marks form a path when read as (column, row)."
    return replace(wrong("swapped", message, sorted(mark.cells)), corrected=tuple(next(iter(walks.values()))))
