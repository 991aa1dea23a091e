"""Answers, and the steps that lead to them."""

from array import array
from dataclasses import asdict
from math import inf
from typing import Any

from .. import solvers
from ..maze import Maze
from ..shapes import SHAPES
from ..solvers import HEURISTICS, MAX_WEIGHT, SOLVERS, SolverName, best_first, flood
from ..solvers.trace import Trace
from . import MAX_FLOODED_CELLS, Reply, refuse_past

MAX_PLAYBACK_CELLS = 2_000_000


def catalogue() -> Reply:
    squares = [name for name, shape in SHAPES.items() if shape.is_square]
    return {
        "solvers": {
            name: row._asdict() | {"run": None, "suits": None, "shapes": row.shapes}
            for name, row in SOLVERS.items()
        },
        "heuristics": {
            name: {"label": row.label, "shapes": squares if row.distance else list(SHAPES)}
            for name, row in HEURISTICS.items()
        },
        "maxWeight": MAX_WEIGHT,
    }


def answer_of(result: solvers.Result) -> Reply:
    names = "headline", "solved", "moves", "cost", "turns", "visited", "seconds", "notes"
    facts = {name: getattr(result, name) for name in names}
    return facts | {"gaveUp": result.gave_up, "path": array("I", result.cells)}


def solve(
    maze: Maze,
    solver: SolverName = "shortest",
    order: str | None = None,
    tried: bool = False,
    **settings: Any,
) -> Reply:
    """The settings are `heuristic` and `weight`, here and in `playback`."""
    result = solvers.solve(maze, solver, order, **settings)
    return answer_of(result) | {"tried": result.reached if tried else None}


def steps_of(trace: Trace) -> Reply:
    arrays = {"cells": trace.cells, "kinds": trace.kinds, "origins": trace.origins}
    return arrays | trace.queue() | {"events": list(map(asdict, trace.events))}


def playback(maze: Maze, solver: SolverName, order: str | None = None, **settings: Any) -> Reply:
    refuse_past(MAX_PLAYBACK_CELLS, maze, "playback")
    trace = Trace()
    return answer_of(solvers.solve(maze, solver, order, trace=trace, **settings)) | {"steps": steps_of(trace)}


def blockage(maze: Maze) -> Reply:
    refuse_past(MAX_FLOODED_CELLS, maze, "search for walls to remove")
    return flood.blockage(maze, maze.start or 0)._asdict()


def heat(maze: Maze) -> Reply:
    """What it costs to reach each cell, scaled to run from 1 to 255, with 0 where there is no way."""
    refuse_past(MAX_FLOODED_CELLS, maze, "heat map")
    costs, unreached = (
        (best_first.costs_from(maze, maze.start or 0), inf)
        if maze.has_costs
        else (flood.distances(maze, maze.start or 0), flood.UNREACHED)
    )
    values = set(costs) - {unreached}
    farthest = max(values)
    shades = {cost: 1 + int(254 * cost // (farthest or 1)) for cost in values} | {unreached: 0}
    return {"shades": bytes(map(shades.__getitem__, costs)), "farthest": round(farthest, 2)}
