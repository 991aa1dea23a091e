"""Judge a printed list of cells or moves. It is right if some notation makes it a legal route.

The maze tells the notations apart: read in the wrong way, a list seldom leads from the start to a goal.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, permutations, starmap
from math import dist
from typing import NamedTuple

from ...maze import Maze, Position
from ..answers.kinds import SHORTEST_LIST, Listing, Standing
from ..verdict import DIAGONALLY, Verdict, in_doubt, start_of
from .finding import Finding
from .marks import Marks
from .steps import follow, may_be_diagonal, with_orders

_ON_BOTH_ENDS = 4
_MOST_LUCK = 1 / 3
"""Far more programs print (x, y) than walk through walls, so this much is still good evidence."""
_SAMPLED_CELLS = 10_000
_MAY_BE_OTHER = "This list may be something other than the path."
_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_NAMES = ("up north u n ^ ↑ ⬆", "down south d s v ↓ ⬇", "left west l w < ← ⬅", "right east r e > → ➡")
_MOVES = {name: step for names, step in zip(_NAMES, _STEPS.values(), strict=True) for name in names.split()}


class _Reading(NamedTuple):
    positions: list[Position]
    """From the start."""
    notation: str
    """Empty for (row, column) from 0."""
    fit: int
    """For each end, 2 if the list has it, and 1 if the list only comes next to it."""
    most_luck: float = _MOST_LUCK
    """How much it may owe to luck, unless it is the plainest. 0 if a wrong program could well mean it."""


def judge_list(maze: Maze, listing: Listing) -> Finding | None:
    """None for a list that is no path, and that nothing shows to be meant as one."""
    is_long = len(listing.items) >= SHORTEST_LIST
    if not is_long and listing.standing == Standing.ASIDE:
        return None
    reading, verdict = _best_reading(maze, listing)
    notes = (f"The list was read {reading.notation}.",) if reading.notation else ()
    verdict = replace(
        verdict,
        answer="moves" if listing.kind in ("moves", "turns") else "cells",
        line=listing.line + 1,
        notes=(*verdict.notes, *notes),
    )
    if verdict.status == "right":
        is_implied = not is_long and listing.standing != Standing.NAMED
        return Finding(verdict, listing.line, listing.standing, is_implied=is_implied)
    is_whole = reading.fit == _ON_BOTH_ENDS and is_long
    is_named = listing.standing == Standing.NAMED
    is_offered = listing.kind == "turns" or (is_named and listing.kind != "moves")
    if listing.is_loose and not (is_whole and is_offered):
        return None
    if not (is_named or is_whole or (listing.standing == Standing.BARE and verdict.path and is_long)):
        return None
    if verdict.status == "wrong" and (doubt := _doubt(maze, listing, reading, verdict)):
        verdict = in_doubt(verdict, doubt)
    cells = {maze.index(*at) for at in reading.positions if maze.contains(*at)}
    return Finding(verdict, listing.line, listing.standing, cells, is_whole)


def _best_reading(maze: Maze, listing: Listing) -> tuple[_Reading, Verdict]:
    """The first that is a legal route, or else the one that fits the ends best and then leads furthest."""
    if listing.kind == "turns":
        readings = _of_turns(maze, listing.items)
    elif listing.kind == "moves":
        readings = _of_moves(maze, listing.items)
    else:
        readings = _of_cells(maze, listing)
    tried: list[tuple[_Reading, Verdict]] = []
    for reading in sorted(readings, key=lambda each: (not each.most_luck, -each.fit)):
        verdict = follow(maze, reading.positions)
        if verdict.status == "right":
            is_first_choice = not tried and (not reading.notation or reading.fit == _ON_BOTH_ENDS)
            is_sure = is_first_choice and reading.most_luck == _MOST_LUCK
            if is_sure or _luck(maze, verdict) < reading.most_luck:
                return reading, with_orders(maze, verdict)
            plain, fault = tried[0] if tried else (reading, follow(maze, [maze.position(start_of(maze))]))
            doubt = f"It would be a legal path if read {reading.notation or 'with the ends that it lacks'}."
            return plain, in_doubt(replace(fault, corrected=verdict.path), doubt)
        tried.append((reading, verdict))
    return max(tried, key=lambda each: (each[0].most_luck, each[0].fit, len(each[1].path)))


def _luck(maze: Maze, verdict: Verdict) -> float:
    """The chance that a path of this length, made without a look at the walls, misses them all."""
    cells = [cell for cell in range(0, maze.size, 1 + maze.size // _SAMPLED_CELLS) if not maze.is_solid(cell)]
    sides = [(cell, other) for cell in cells for other in maze.grid.neighbours(cell)]
    offsets = maze.offsets()
    passages = sum(other - cell in offsets[maze.exits[cell]] for cell, other in sides)
    return (passages / max(1, len(sides))) ** max(0, len(set(verdict.path)) - 2)


def _doubt(maze: Maze, listing: Listing, reading: _Reading, verdict: Verdict) -> str:
    """Why a list that is no legal route may still come from a right program."""
    positions, onward = reading.positions, reading.positions[1:]
    if listing.standing == Standing.ASIDE:
        return _MAY_BE_OTHER
    # To come back to the start, and to no other cell, is the usual slip of not marking it as visited.
    is_a_walk = verdict.fault == "repeat" and len(set(onward)) < len(onward)
    if is_a_walk and set(maze.goals) & set(follow(maze, positions, may_return=True).path):
        return "It may be the walk of a mouse, which some courses ask for."
    if len(onward) > 1 and follow(maze, onward).status == "right":
        return "Its first pair may be a header, such as the start or the maze's size."
    if verdict.fault == "outside" and verdict.path[-1] in maze.goals and len(verdict.path) == len(onward):
        return "That last move may be meant as the way out."
    lengths = list(starmap(dist, pairwise(positions)))
    is_bad_move = verdict.fault in ("gap", "through-wall")
    if is_bad_move and max(lengths) < 2 and may_be_diagonal(maze, set(positions)):
        return DIAGONALLY
    if listing.kind == "moves":
        always_turns = all(one != other for one, other in pairwise(listing.items))
        return "It may name only the turns." if always_turns else ""
    inside = {maze.index(*at) for at in positions if maze.contains(*at)}
    if verdict.fault in ("gap", "wrong-start") and Marks(maze, inside).walks:
        return "It may list the cells of its path in another order."
    jumps = sum(length > (1 if maze.is_plain else 1.5) for length in lengths)
    is_often_jumps = len(lengths) > 2 and jumps > 1 and 3 * jumps >= len(lengths)
    is_off_the_maze = not reading.fit or len(set(positions)) - len(inside) > max(2, len(lengths) // 4)
    if is_often_jumps or is_off_the_maze or len(listing.items) < SHORTEST_LIST:
        return _MAY_BE_OTHER
    return ""


def _of_cells(maze: Maze, listing: Listing) -> Iterator[_Reading]:
    """The plainest comes first."""
    printed = listing.items
    if len(printed) > 4 and len(printed) % 2 == 0 and printed[1:-1:2] == printed[2::2]:
        printed = [printed[0], *printed[1::2]]  # Moves as "a -> b", "b -> c" name each inner cell twice.
    is_too_short = len(printed) + (listing.standing == Standing.NAMED) < SHORTEST_LIST
    for rank, (notation, read) in enumerate(_notations(maze, listing.kind == "numbers")):
        for ordered in printed, printed[::-1]:  # A stack pops the finish first.
            start, start_fit = _nearest(maze, read(*ordered[0]), [start_of(maze)])
            goal, goal_fit = _nearest(maze, read(*ordered[-1]), maze.goals)
            fit, is_plainest = start_fit + goal_fit, rank == 0 and ordered is printed
            if is_too_short and (is_plainest or (rank == 0 and fit == _ON_BOTH_ENDS)):
                yield _Reading(list(starmap(read, ordered)), notation, fit)
            elif not is_too_short and (is_plainest or fit):
                yield _Reading([*start, *starmap(read, ordered), *goal], notation, fit)


def _notations(maze: Maze, are_numbers: bool) -> list[tuple[str, Callable[[int, int], Position]]]:
    """What to call each, and how it turns the printed numbers into a position."""
    if are_numbers:
        return [
            ("as the numbers of cells", lambda _, number: divmod(number, maze.cols)),
            ("as the numbers of cells, from 1", lambda _, number: divmod(number - 1, maze.cols)),
        ]
    return [
        ("", lambda row, col: (row, col)),
        ("counting from 1", lambda row, col: (row - 1, col - 1)),
        ("as (column, row)", lambda col, row: (row, col)),
        ("as (column, row), counting from 1", lambda col, row: (row - 1, col - 1)),
        ("as (x, y), with y upwards", lambda x, y: (maze.rows - 1 - y, x)),
        ("as (x, y), with y upwards, counting from 1", lambda x, y: (maze.rows - y, x - 1)),
    ]


def _nearest(maze: Maze, position: Position, ends: Sequence[int]) -> tuple[list[Position], int]:
    """The end that a list leaves out beside `position`, if any, and how well the list fits there."""
    if not maze.contains(*position):
        return [], 0
    if maze.index(*position) in ends:
        return [], 2
    beside = [cell for cell in maze.neighbours(position) if maze.index(*cell) in ends][:1]
    return beside, len(beside)


def _walk(maze: Maze, steps: Iterable[Position], notation: str, most_luck: float) -> _Reading:
    positions = [maze.position(start_of(maze))]
    for down, across in steps:
        positions.append((positions[-1][0] + down, positions[-1][1] + across))
    arrives = positions[-1] in map(maze.position, maze.goals)
    return _Reading(positions, notation, _ON_BOTH_ENDS * arrives, most_luck)


def _of_turns(maze: Maze, names: Sequence[str]) -> Iterator[_Reading]:
    for word, (down, across) in _STEPS.items():
        steps = []
        for name in names:
            if name == "f":
                steps.append((down, across))
            else:
                down, across = (across, -down) if name == "r" else (-across, down)
        yield _walk(maze, steps, f"as steps and turns, facing {word} at first", _MOST_LUCK)


def _of_moves(maze: Maze, names: Sequence[str]) -> Iterator[_Reading]:
    kinds = sorted(set(names))
    if all(name in _MOVES for name in kinds):
        steps = [_MOVES[name] for name in names]
        yield _walk(maze, steps, "", _MOST_LUCK)
        yield _walk(maze, steps[::-1], "from the last move to the first", 0)
        yield _walk(maze, [(-down, -across) for down, across in steps[::-1]], "from the finish", 0)
        yield _walk(maze, [(-down, across) for down, across in steps], "with up and down swapped", 0)
        yield _walk(maze, [(across, down) for down, across in steps], "with rows and columns swapped", 0)
        return
    for words in permutations(_STEPS, len(kinds)):
        meaning = dict(zip(kinds, words, strict=True))
        key = ", ".join(f'"{name}" for {word}' for name, word in meaning.items())
        yield _walk(maze, (_STEPS[meaning[name]] for name in names), f"with {key}", _MOST_LUCK / 50)
