"""Judge a printed list of cells or moves. It is right if some notation makes it a legal path."""

from dataclasses import replace
from itertools import pairwise
from math import dist

from ...maze import Maze
from ..answers.kinds import SHORTEST_LIST, Listing
from ..verdict import DIAGONALLY, Verdict, in_doubt
from .doubts import luck_of, may_be_diagonal
from .finding import Finding
from .notations import ON_BOTH_ENDS, Candidate, readings
from .steps import follow, with_orders

_CONTESTED_LUCK, _LUCK_WITHOUT_ENDS = 0.005, 0.2
"""The most that another notation may owe to luck, if the plain one fits too; and if the list lacks an end."""


def judge_list(maze: Maze, listing: Listing) -> Finding | None:
    """None for a list that is no path, and that nothing shows to be meant as one."""
    reading, verdict = _best_reading(maze, listing)
    notes = (f"The list was read {reading.notation}.",) if reading.notation else ()
    verdict = replace(
        verdict, answer="moves" if listing.kind == "moves" else "cells", line=listing.line + 1, notes=notes
    )
    stands_out, is_long = listing.is_headed or listing.is_bare, len(listing.items) >= SHORTEST_LIST
    if verdict.status == "right":
        is_implied = not is_long and not listing.is_headed
        return Finding(with_orders(maze, verdict), listing.line, stands_out, True, is_implied)
    is_whole = reading.fit == ON_BOTH_ENDS and is_long
    if listing.is_loose and not (is_whole and listing.is_headed and listing.kind != "moves"):
        return None
    is_in_maze = len(listing.items) > 1 and any(maze.contains(*at) for at in reading.positions)
    if not (listing.is_headed or is_whole or (listing.is_bare and is_in_maze)):
        return None
    if verdict.status == "wrong" and (doubt := _doubt(maze, listing, reading, verdict)):
        verdict = in_doubt(verdict, doubt)
    return Finding(verdict, listing.line, listing.is_headed, is_whole and stands_out)


def _best_reading(maze: Maze, listing: Listing) -> tuple[Candidate, Verdict]:
    """The first that is a legal path, or else the one that fits the ends best and then leads furthest."""
    tried: list[tuple[Candidate, Verdict]] = []
    for reading in readings(maze, listing):
        verdict = follow(maze, reading.positions)
        tried.append((reading, verdict))
        if verdict.status != "right":
            continue
        rivals = [each for each in tried if each[0].fit >= reading.fit and not each[0].notation]
        tolerable = 1 if reading.fit == ON_BOTH_ENDS else _LUCK_WITHOUT_ENDS
        if rivals or listing.kind == "moves":
            tolerable = _CONTESTED_LUCK
        if not reading.is_doubtful and (not reading.notation or luck_of(maze, verdict.path) <= tolerable):
            return reading, verdict
        plain, fault = (rivals or tried)[0]
        doubt = f"It would be a legal path if read {reading.notation}."
        return plain, in_doubt(replace(fault, corrected=verdict.path), doubt)
    return max(tried, key=lambda each: (each[0].fit, not each[0].is_doubtful, len(each[1].path)))


def _doubt(maze: Maze, listing: Listing, reading: Candidate, verdict: Verdict) -> str:
    """Why a list that is no legal path may still come from a right program."""
    if listing.is_cut and verdict.fault in ("wrong-start", "wrong-end", "repeat"):
        return "Other words may have cut the list in two."
    # To come back to the start first is the usual slip of not marking it as visited.
    comes_back = verdict.fault == "repeat" and verdict.marks != (maze.start,)
    if comes_back and set(maze.goals) & set(follow(maze, reading.positions, may_return=True).path):
        return "It may be the walk of a mouse, which some courses ask for."
    are_near = [dist(*step) < 2 for step in pairwise(reading.positions)]
    is_bad_move = verdict.fault in ("gap", "through-wall")
    if is_bad_move and all(are_near) and may_be_diagonal(maze, set(reading.positions)):
        return DIAGONALLY
    steps = [dist(*step) == 1 for step in pairwise(reading.positions)] if maze.is_plain else are_near
    is_mostly_jumps = len(steps) > 2 and 2 * sum(steps) <= len(steps)
    if not steps or is_mostly_jumps or not (listing.is_headed or listing.is_bare):
        return "This list may be something other than the path."
    return ""
