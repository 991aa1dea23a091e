"""Solvers that a person inside the maze could follow, one step at a time."""

from .. import lanes, progress
from ..maze import Maze
from .search import Problem, Search
from .trace import Event

START = Event("Start at {cell}", "path", "push")
WALK = Event("Walk to {cell}", "path", "push")
RETRACE = Event("Back on the route: cross {cell} off it", "rejected", "pop")
BACK_OUT = Event("No unmarked passage at {cell}: go back the way we came", "rejected", "pop")
TURN_ROUND = Event("Been at {cell} before: mark this passage twice and turn round")
ARRIVE = Event("Arrived at the goal, {cell}")
CIRCLE = Event("At {cell} and facing the same way as before: this wall leads round in a circle")

# Heading h is 0 to 3, clockwise from up, and leaves a cell by the exit 1 << h.
_ALL_EXITS = 15


def _steps(maze: Maze) -> tuple[int, ...]:
    return maze.offsets("URDL")[_ALL_EXITS]


def left_hand(problem: Problem) -> Search:
    return _follow_wall(problem, hand=-1)


def right_hand(problem: Problem) -> Search:
    return _follow_wall(problem, hand=1)


def _follow_wall(problem: Problem, hand: int) -> Search:
    """The path is the walk with its detours and loops crossed out."""
    maze, cell, goals, _, trace = problem
    exits, steps = maze.exits, _steps(maze)
    reached, on_route, departures = bytearray(maze.size), bytearray(maze.size), bytearray(maze.size)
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

    arrive(cell)
    while exits[cell] == _ALL_EXITS and cell not in goals:  # In the open there is no wall to follow yet.
        arrive(cell := cell + steps[0])
    heading = next(((wall - hand) % 4 for wall in range(4) if not exits[cell] >> wall & 1), 0)
    # For each heading and set of exits: the first way that is open, turning away from the hand.
    ways = [[(facing + turn * hand) % 4 for turn in (1, 0, -1, 2)] for facing in range(4)]
    choices = [[next((way for way in each if sides >> way & 1), 0) for sides in range(16)] for each in ways]
    walked = 0
    while cell not in goals:
        heading = choices[heading][exits[cell]]
        if not exits[cell] or departures[cell] >> heading & 1:
            if trace:
                trace.note(CIRCLE, cell)
            return Search([], lambda: reached, gave_up=_leads_out(maze, reached))
        departures[cell] |= 1 << heading
        arrive(cell := cell + steps[heading])
        if not (walked := walked + 1) % progress.STRIDE:
            progress.report("Walking", walked, 2 * maze.size)
    if trace:
        trace.note(ARRIVE, cell)
    return Search(route, lambda: reached)


def _leads_out(maze: Maze, region: bytearray) -> bool:
    """Whether any passage joins the region to a cell outside it. If none does, there is no solution."""
    inside, exits = lanes.pack(region), lanes.pack(maze.exits)
    right, down = exits >> 1, exits >> 2
    return bool((inside ^ inside >> 8) & right or (inside ^ inside >> 8 * maze.cols) & down)


def tremaux(problem: Problem) -> Search:
    """Mark each passage when walking it. The passages marked once are the route."""
    maze, start, goals, _, trace = problem
    steps, unmarked = _steps(maze), bytearray(maze.exits)
    reached, route = bytearray(maze.size), [start]
    reached[start] = 1
    if trace:
        trace.note(START, start)
    walked = 0
    while route and (cell := route[-1]) not in goals:
        if not unmarked[cell]:
            route.pop()
            if trace:
                trace.note(BACK_OUT, cell)
            continue
        heading = unmarked[cell].bit_length() - 1
        onward = cell + steps[heading]
        unmarked[cell] ^= 1 << heading
        unmarked[onward] ^= 1 << (heading + 2) % 4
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
