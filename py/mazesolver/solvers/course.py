"""The two course algorithms. With the same neighbour order they try the same cells."""

import sys

from .. import progress
from .linked_stack import LinkedStack
from .search import Problem, Search
from .trace import Event

PUSH = Event("Push {cell} and mark it visited", "path", "push")
POP = Event("Dead end at {cell}: pop", "rejected", "pop")
FINISH_ON_TOP = Event("The finish is on top, at {cell}: the stack holds the path")
CALL = Event("Call on {cell}: put it on the path", "path", "push")
FAIL = Event("Dead end at {cell}: reject it and return", "rejected", "pop")
SUCCEED = Event("The end is at {cell}: every call returns success")


def stack(problem: Problem) -> Search:
    maze, start, goals, trace, order = problem[:5]
    exits, offsets = maze.exits, maze.offsets(order)
    visited = bytearray(maze.size)
    cells: LinkedStack[int] = LinkedStack()
    pushes = 0

    def push(cell: int) -> None:
        nonlocal pushes
        cells.push(cell)
        visited[cell] = 1
        if trace:
            trace.note(PUSH, cell)
        if not (pushes := pushes + 1) % progress.STRIDE:
            progress.report("Searching", pushes, maze.size)

    push(start)
    while not cells.is_empty() and (top := cells.peek()) not in goals:
        for offset in offsets[exits[top]]:
            if not visited[top + offset]:
                push(top + offset)
                break
        else:
            cells.pop()
            if trace:
                trace.note(POP, top)

    path = []
    while not cells.is_empty():
        path.append(cells.pop())
    if trace and path:
        trace.note(FINISH_ON_TOP, path[0])
    return Search(path[::-1], lambda: visited)


def recursive(problem: Problem) -> Search:
    maze, start, goals, trace, order = problem[:5]
    exits, offsets = maze.exits, maze.offsets(order)
    tried = bytearray(maze.size)
    path: list[int] = []
    calls = 0

    # It answers with a value: an exception through thousands of frames kills Pyodide.
    def explore(cell: int) -> bool:
        nonlocal calls
        if tried[cell]:
            return False
        tried[cell] = 1
        path.append(cell)
        if trace:
            trace.note(CALL, cell)
        if not (calls := calls + 1) % progress.STRIDE:
            progress.report("Searching", calls, maze.size)
        if cell in goals:
            return True
        for offset in offsets[exits[cell]]:
            if explore(cell + offset):  # noqa: F821 (deleted only after the last call)
                return True
        path.pop()
        if trace:
            trace.note(FAIL, cell)
        return False

    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + maze.size)
    try:
        if explore(start) and trace:
            trace.note(SUCCEED, path[-1])
    finally:
        sys.setrecursionlimit(limit)
        del explore  # It refers to itself, which would keep the arrays alive until a full collection.
    return Search(path, lambda: tried)
