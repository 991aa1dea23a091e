"""Answers, and the steps that lead to them."""

from array import array

from .. import solvers
from ..maze import Maze
from ..solvers import SOLVERS, flood
from ..solvers.trace import Trace
from . import MAX_SURVEY_CELLS, Reply, refuse_past

MAX_PLAYBACK_CELLS = 2_000_000


def catalogue() -> Reply:
    rows = {name: row._asdict() | {"run": None} for name, row in SOLVERS.items()}
    return {"solvers": rows, "surveyLimit": MAX_SURVEY_CELLS}


def answer_of(result: solvers.Result) -> Reply:
    facts = {name: getattr(result, name) for name in ("headline", "solved", "moves", "turns", "visited")}
    return facts | {"gaveUp": result.gave_up, "seconds": result.seconds, "path": array("I", result.cells)}


def solve(maze: Maze, solver: str = "shortest", order: str | None = None, tried: bool = False) -> Reply:
    result = solvers.solve(maze, solver, order)
    return answer_of(result) | {"tried": result.reached if tried else None}


def steps_of(trace: Trace) -> Reply:
    arrays = {"cells": trace.cells, "kinds": trace.kinds, "origins": trace.origins}
    return arrays | trace.queue() | {"events": [event._asdict() for event in trace.events]}


def playback(maze: Maze, solver: str, order: str | None = None) -> Reply:
    refuse_past(MAX_PLAYBACK_CELLS, maze, "playback")
    trace = Trace()
    return answer_of(solvers.solve(maze, solver, order, trace=trace)) | {"steps": steps_of(trace)}


def blockage(maze: Maze) -> Reply:
    refuse_past(MAX_SURVEY_CELLS, maze, "search for walls to remove")
    return flood.blockage(maze, maze.start or 0)._asdict()


def heat(maze: Maze) -> Reply:
    """Distances from the start, scaled to run from 1 to 255, with 0 where there is no way."""
    refuse_past(MAX_SURVEY_CELLS, maze, "heat map")
    moves = flood.distances(maze, maze.start or 0)
    farthest = max(filter(flood.UNREACHED.__ne__, moves))
    shades = {far: 1 + 254 * far // max(farthest, 1) for far in range(farthest + 1)} | {flood.UNREACHED: 0}
    return {"shades": bytes(map(shades.__getitem__, moves)), "farthest": farthest}
