"""All that the page calls: mazes and plain data in and out, and nothing kept between calls.

Features that the first screen does not need are imported on first use, to keep start-up short.
"""

from array import array
from dataclasses import asdict, replace
from typing import Any

from . import formats, progress, reshape, solvers
from .generators import GENERATORS, generate
from .maze import Maze, MazeError
from .render import printouts
from .solvers import SOLVERS, flood
from .solvers.trace import Trace

MAX_PLAYBACK_CELLS = 2_000_000
MAX_SURVEY_CELLS = 4_100_000
"""Facts, the heat map and the walls to remove each flood the whole maze, which takes seconds past this."""
MAX_PRINTOUT_CELLS = 2_000_000
MAX_WORKSHEET_MAZES = 100
MAX_WORKSHEET_SIDE = 200

Reply = dict[str, Any]

blank = reshape.blank
resize = reshape.resize
decode = formats.decode
write = formats.write
losses = formats.losses
make = generate


def _refuse_past(limit: int, maze: Maze, what: str) -> None:
    if maze.size > limit:
        raise MazeError(f"There is no {what} for a maze of more than {limit:,} cells.")


def catalogue() -> Reply:
    """The tables that the page makes its menus from."""
    return {
        "solvers": {name: row._asdict() | {"run": None} for name, row in SOLVERS.items()},
        "formats": {
            name: {"label": row.label, "extension": row.extension, "writable": row.write is not None}
            for name, row in formats.FORMATS.items()
        },
        "generators": {name: {"label": row.label, "look": row.look} for name, row in GENERATORS.items()},
        "surveyLimit": MAX_SURVEY_CELLS,
    }


def read(data: bytes, format: str | None = None, swap: bool = False, invert: bool = False) -> Reply:
    reading = formats.load(data, format, swap=swap, invert=invert)
    return {name: getattr(reading, name) for name in ("maze", "summary", "notes", "alternatives")}


def accept(maze: Maze) -> Maze:
    """Check a maze from a link. Building it has checked the size and the ends."""
    if maze.cells.translate(None, b"\0\1" if maze.style == "blocks" else b"\0\1\2\3"):
        raise MazeError("Its cells do not make a maze.")
    return maze


def clear(maze: Maze) -> Maze:
    return replace(maze, cells=bytes(maze.size))


def convert(maze: Maze) -> Maze:
    return reshape.to_blocks(maze) if maze.style == "walls" else reshape.to_walls(maze)


def _answer(result: solvers.Result) -> Reply:
    facts = {name: getattr(result, name) for name in ("headline", "solved", "moves", "turns", "visited")}
    return facts | {"gaveUp": result.gave_up, "seconds": result.seconds, "path": array("I", result.cells)}


def solve(maze: Maze, solver: str = "shortest", order: str | None = None, tried: bool = False) -> Reply:
    result = solvers.solve(maze, solver, order)
    return _answer(result) | {"tried": result.reached if tried else None}


def printout(maze: Maze, solver: str, order: str | None) -> str:
    _refuse_past(MAX_PRINTOUT_CELLS, maze, "printout on the page")
    return printouts.printout(maze, solvers.solve(maze, solver, order))


def _steps(trace: Trace) -> Reply:
    arrays = {"cells": trace.cells, "kinds": trace.kinds, "origins": trace.origins}
    return arrays | trace.queue() | {"events": [event._asdict() for event in trace.events]}


def playback(maze: Maze, solver: str, order: str | None = None) -> Reply:
    _refuse_past(MAX_PLAYBACK_CELLS, maze, "playback")
    trace = Trace()
    return _answer(solvers.solve(maze, solver, order, trace=trace)) | {"steps": _steps(trace)}


def blockage(maze: Maze) -> Reply:
    _refuse_past(MAX_SURVEY_CELLS, maze, "search for walls to remove")
    return flood.blockage(maze, maze.start or 0)._asdict()


def heat(maze: Maze) -> Reply:
    """Distances from the start, scaled to run from 1 to 255, with 0 where there is no way."""
    _refuse_past(MAX_SURVEY_CELLS, maze, "heat map")
    moves = flood.distances(maze, maze.start or 0)
    farthest = max(filter(flood.UNREACHED.__ne__, moves))
    shades = {far: 1 + 254 * far // max(farthest, 1) for far in range(farthest + 1)} | {flood.UNREACHED: 0}
    return {"shades": bytes(map(shades.__getitem__, moves)), "farthest": farthest}


def facts(maze: Maze) -> Reply:
    from .facts import facts

    _refuse_past(MAX_SURVEY_CELLS, maze, "count of facts")
    return asdict(facts(maze))


def svg(maze: Maze, path: bytes | None = None) -> str:
    from .render.svg import to_svg

    return to_svg(maze, array("I", path) if path else None)


def worksheet(count: int, seed: int, **recipe: Any) -> list[Reply]:
    """Mazes with consecutive seeds, each as a puzzle and as its answer."""
    from .render.svg import to_svg

    if not 1 <= count <= MAX_WORKSHEET_MAZES or max(recipe["rows"], recipe["cols"]) > MAX_WORKSHEET_SIDE:
        raise MazeError(
            f"A worksheet holds 1 to {MAX_WORKSHEET_MAZES} mazes of at most {MAX_WORKSHEET_SIDE} rows and "
            "columns. Choose fewer or smaller mazes."
        )
    sheets = []
    for number in range(count):
        progress.report("Making the worksheet", number, count)
        maze = make(seed=seed + number, **recipe)
        result = solvers.solve(maze)
        pictures = {"puzzle": to_svg(maze), "answer": to_svg(maze, result.cells)}
        sheets.append(pictures | {"seed": seed + number, "headline": result.headline})
    return sheets


def check(maze: Maze, output: bytes) -> Reply:
    from .checking import check_output

    return asdict(check_output(maze, output))


def is_output(maze: Maze, data: bytes) -> bool:
    """Whether text that arrives during checking is a program's output, and not the next maze to open."""
    try:
        other = formats.load(data)
        if other.format not in ("drawing", "grid") or other.maze.size != maze.size:
            return False
    except MazeError:
        pass
    return bool(check(maze, data)["status"] != "unreadable")


def starter() -> str:
    from .checking import student

    return student.STARTER


def run_code(code: str, maze: Maze) -> Reply:
    """Run a user's solver. Only a worker that is thrown away afterwards may call this."""
    from .checking import student

    run = student.run(code, maze, echo=progress.say)
    verdict = run.verdict
    path = verdict.path if verdict and verdict.status == "right" else []
    trace, reached = Trace.of_requests(run.requests, maze.size)
    answer = _answer(solvers.Result(maze, solvers.Search(path, lambda: reached), run.seconds))
    if not verdict or verdict.status != "right":
        answer["headline"] = "Wrong answer" if verdict else "Stopped by an error"
    return answer | {"error": run.error, "verdict": verdict and asdict(verdict), "steps": _steps(trace)}


def edge_cases() -> list[Reply]:
    from .checking import student

    return [{"name": name, "maze": maze} for name, maze in student.edge_cases()]


def read_picture(width: int, height: int, rgba: bytes, **options: Any) -> Reply:
    from . import pictures

    reading = pictures.read_picture(width, height, rgba, **options)
    names = ("maze", "summary", "notes", "invert", "threshold", "frame", "terrain")
    return {name: getattr(reading, name) for name in names}


def route(maze: Maze, terrain: bytes) -> Reply:
    from . import pictures

    found = pictures.route(maze, terrain)
    return _answer(solvers.Result(maze, solvers.Search(found.cells, bytes))) | {"notes": found.notes}
