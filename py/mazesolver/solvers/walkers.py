"""Solvers that a person inside the maze could follow, one step at a time."""

from dataclasses import replace

from .. import lanes, progress
from .moves import directions
from .search import Problem, Search
from .trace import Event

START = Event("Start at {cell}", "path", "push")
WALK = Event("Walk to {cell}", "path", "push")
RETRACE = Event("Back on the route: cross {cell} off it", "rejected", "pop")
BACK_OUT = Event("No unmarked passage at {cell}: go back the way we came", "rejected", "pop")
TURN_ROUND = Event("Been at {cell} before: mark this passage twice and turn round")
ARRIVE = Event("Arrived at the goal, {cell}")
CIRCLE = Event("At {cell} and facing the same way as before: this wall leads round in a circle")

_LOWEST_CLEAR_BIT = lanes.table(lambda bits: (~bits & bits + 1).bit_length() - 1)


def left_hand(problem: Problem) -> Search:
    return _follow_wall(problem, hand=1)


def right_hand(problem: Problem) -> Search:
    return _follow_wall(problem, hand=-1)


def _follow_wall(problem: Problem, hand: int) -> Search:
    """Leave each cell by the next exit round from the one behind: clockwise, for a `hand` of 1.

    The path is the walk with its detours and loops crossed out.
    """
    maze, cell, goals, trace = problem[:4]
    if maze.diagonal:  # A diagonal move would take the hand off the wall.
        maze = replace(maze, diagonal=False)
    exits, clockwise = maze.exits, [list(ways) for ways in directions(maze)]
    onward = [{-back: ways[(at + hand) % len(ways)] for at, back in enumerate(ways)} for ways in clockwise]
    reached, on_route = bytearray(maze.size), bytearray(maze.size)
    route: list[int] = []

    def arrive(cell: int) -> None:
        if on_route[cell]:
            while route[-1] != cell:
                on_route[detour := route.pop()] = 0
                if trace:
                    trace.note(RETRACE, detour)
        else:
            if trace:
                trace.note(WALK if route else START, cell)
            reached[cell] = on_route[cell] = 1
            route.append(cell)

    def around(cell: int) -> list[int]:
        """Clockwise, the step through each side, or 0 for a wall."""
        steps = (0 if side.neighbour is None else side.neighbour - cell for side in maze.grid.sides(cell))
        return [step if step in clockwise[exits[cell]] else 0 for step in steps]

    arrive(cell)
    while all(sides := around(cell)) and cell not in goals:  # In the open there is no wall to follow yet.
        arrive(cell := cell + sides[0])
    wall = sides.index(0) if 0 in sides else 0
    step = next(filter(None, (sides[(wall + hand * turn) % len(sides)] for turn in range(len(sides)))), 0)
    first_cell, first_step, walked = cell, step, 0
    while cell not in goals:
        if not step or (cell == first_cell and step == first_step and walked):
            if trace:
                trace.note(CIRCLE, cell)
            # If no passage leads to a cell that it has not been in, it has shown that there is no path.
            seen = lanes.find_all(bytes(reached), b"\1")
            beside = (at + way for at in seen for way in clockwise[exits[at]])
            return Search([], lambda: reached, gave_up=not all(map(reached.__getitem__, beside)))
        arrive(cell := cell + step)
        step = onward[exits[cell]][step]
        if not (walked := walked + 1) % progress.STRIDE:
            progress.report("Walking", walked, 2 * maze.size)
    if trace:
        trace.note(ARRIVE, cell)
    return Search(route, lambda: reached)


def tremaux(problem: Problem) -> Search:
    """Mark each passage when walking it. The passages marked once are the route."""
    maze, start, goals, trace = problem[:4]
    exits, offsets = maze.exits, maze.offsets("LDRU")
    marks = bytearray(maze.size)  # Bit n stands for the nth of a cell's passages.
    reached, route = bytearray(maze.size), [start]
    reached[start] = 1
    if trace:
        trace.note(START, start)
    walked = 0
    while route and (cell := route[-1]) not in goals:
        passages, unmarked = offsets[exits[cell]], _LOWEST_CLEAR_BIT[marks[cell]]
        if unmarked == len(passages):
            route.pop()
            if trace:
                trace.note(BACK_OUT, cell)
            continue
        onward = cell + passages[unmarked]
        marks[cell] |= 1 << unmarked
        marks[onward] |= 1 << offsets[exits[onward]].index(cell - onward)
        if trace:
            trace.note(TURN_ROUND if reached[onward] else WALK, onward)
        if not reached[onward]:
            reached[onward] = 1
            route.append(onward)
        if not (walked := walked + 1) % progress.STRIDE:
            progress.report("Walking", walked, 2 * maze.size)
    if trace and route:
        trace.note(ARRIVE, route[-1])
    return Search(route, lambda: reached)
