"""Judge a list of cells, or a series of moves, that was found in an output."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from math import dist

from ...maze import Maze, Position
from ..answers.cells import are_neighbours, joins_ends
from ..answers.kinds import Cells, Moves
from ..verdict import DIAGONALLY, Verdict, in_doubt, start_of
from .finding import Finding
from .steps import follow, judge_moves, judge_steps


def judge_list(maze: Maze, answer: Cells) -> Finding | None:
    """None for a list that is no path, and that nothing shows to be meant as one."""
    positions, is_moves = answer.positions, isinstance(answer, Moves)
    verdict = judge_moves(maze, positions) if is_moves else judge_steps(maze, positions)
    verdict = replace(verdict, answer="moves" if is_moves else "cells", line=answer.line + 1)
    stands_out = answer.is_headed or answer.is_bare
    if verdict.status == "right":
        is_implied = len(positions) <= 2 and not answer.is_headed
        return Finding(verdict, answer.line, stands_out, is_whole=True, is_implied=is_implied)
    is_whole = joins_ends(maze, positions) and len(positions) > 2
    is_in_maze = len(positions) > 1 and any(maze.contains(*position) for position in positions)
    if not (answer.is_headed or is_whole or len(verdict.corrected) > 1 or (answer.is_bare and is_in_maze)):
        return None
    if doubt := _doubt(maze, answer, verdict):
        verdict = in_doubt(verdict, doubt)
    return Finding(verdict, answer.line, answer.is_headed, is_whole and stands_out)


def _doubt(maze: Maze, answer: Cells, verdict: Verdict) -> str:
    """Why a list that is no legal path may still come from a right program."""
    if verdict.corrected:
        return "Some courses count that way."
    for doubt, positions in _other_readings(maze, answer):
        if positions and follow(maze, positions).status == "right":
            return doubt
    is_open = all(maze.contains(*at) and not maze.is_solid(maze.index(*at)) for at in answer.positions)
    is_unbroken = all(0 < dist(*step) < 2 for step in pairwise(answer.positions))
    if maze.style == "blocks" and verdict.fault in ("gap", "through-wall") and is_open and is_unbroken:
        return DIAGONALLY
    steps = [are_neighbours(maze, *step) for step in pairwise(answer.positions)]
    is_mostly_jumps = len(steps) > 2 and 2 * sum(steps) <= len(steps)
    if not steps or is_mostly_jumps or not (answer.is_headed or answer.is_bare):
        return "This list may be something other than the path."
    return ""


def _other_readings(maze: Maze, answer: Cells) -> Iterator[tuple[str, Sequence[Position]]]:
    start, goals = maze.position(start_of(maze)), [maze.position(goal) for goal in maze.goals]
    if isinstance(answer, Moves):
        (start_row, start_col), (end_row, end_col) = start, answer.positions[-1]
        backwards = answer.positions[::-1]
        last_first = [(start_row + end_row - row, start_col + end_col - col) for row, col in backwards]
        from_goal = [(start_row - end_row + row, start_col - end_col + col) for row, col in backwards]
        yield "The moves make a legal path if the last comes first.", last_first
        yield "The moves make a legal path from the finish to the start.", from_goal
        return
    for positions in answer.positions, answer.positions[::-1]:
        inner = positions if positions[0] == start else [start, *positions]
        goal = next((goal for goal in goals if are_neighbours(maze, inner[-1], goal)), goals[0])
        yield "With its ends it would be a legal path.", inner if inner[-1] in goals else [*inner, goal]
        upwards = [(maze.rows - 1 - up, across) for across, up in positions]
        yield "It is a legal path as (x, y), with y counted upwards.", upwards
    if answer.all_pairs != answer.positions:
        # Other words, or other pairs, may have cut the path in two or run on into it.
        pairs = [position for position, _ in groupby(answer.all_pairs)]
        for each in pairs, pairs[::-1]:
            yield (
                "Yet some of the output's pairs, in order, make a legal path.",
                _last_run(each, start, goals),
            )


def _last_run(pairs: list[Position], start: Position, goals: Sequence[Position]) -> list[Position]:
    """The pairs from a start to the next goal, with more than those two."""
    found: list[Position] = []
    first = None
    for at, pair in enumerate(pairs):
        if pair == start:
            first = at
        elif pair in goals and first is not None:
            found = pairs[first : at + 1] if at > first + 1 else found
            first = None
    return found
