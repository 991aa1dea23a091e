"""Every feature on a small and a large maze: through the page, the command line and the Python API."""

import base64
import io
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from time import perf_counter

from PIL import Image

from bench.page import heap_mb, seconds_to_open, spied_app
from bench.report import table
from mazesolver import read, solve, write
from mazesolver.formats import FORMATS
from mazesolver.generators import GENERATORS, generate
from mazesolver.maze import Maze
from mazesolver.render.printouts import printout
from mazesolver.reshape import to_blocks
from mazesolver.solvers import SOLVERS

SIDES = (50, 500)
IN_PAGE = """async ([name, json]) => {
  const { python } = await import("./static/js/core/engine.js");
  const args = Object.fromEntries(Object.entries(json).map(([key, value]) => {
    if (value.base64) return [key, Uint8Array.fromBase64(value.base64)];
    return [key, value.cells ? { ...value, cells: Uint8Array.fromBase64(value.cells.base64) } : value];
  }));
  const began = performance.now();
  await python.call(name, args);
  return performance.now() - began;
}"""


def as_json(value):
    if isinstance(value, Maze):
        return {
            key: as_json(getattr(value, key)) for key in ("rows", "cols", "style", "cells", "start", "goals")
        }
    return {"base64": base64.b64encode(value).decode()} if isinstance(value, bytes) else value


def jobs(side, seed, scratch):
    """Each is a label, an api function with its arguments, and the nearest command."""

    def saved(name, text):
        (scratch / name).write_text(text)
        return str(scratch / name)

    maze = generate(side, side + 1, seed=seed, loops=0.1)
    file = saved("maze", write(maze, "wall-codes"))
    for name in SOLVERS:
        yield (
            f"solve: {name}",
            "solving.solve",
            {"maze": maze, "solver": name},
            [file, "--json", "--solver", name],
        )
    for name in (name for name, row in FORMATS.items() if row.write):
        text = write(maze, name)
        back = read(text, name)
        ends = [] if back.goals else ["--start=1,1", f"--goal={back.rows - 2},{back.cols - 2}"]
        yield (
            f"read: {name}",
            "files.read",
            {"data": text.encode(), "format": name},
            [saved(name, text), "--json", "--solver", "shortest", "--format", name, *ends],
        )
        yield f"write: {name}", "files.write", {"maze": maze, "format": name}, ["convert", file, "--to", name]
    for each in (maze, to_blocks(maze)):
        args, course = {"maze": each, "solver": "stack", "order": "UDRL"}, write(each, "blocks")
        yield (
            f"printout: {each.style}",
            "exporting.printout",
            args,
            [file if each is maze else saved("course", course)],
        )
    yield "SVG", "exporting.svg", {"maze": maze}, ["convert", file, "--to", "svg"]
    output = printout(maze, solve(maze, "stack"))
    yield (
        "check",
        "checking.check",
        {"maze": maze, "output": output.encode()},
        ["check", file, saved("out", output)],
    )
    yield "playback: bfs", "solving.playback", {"maze": maze, "solver": "bfs"}, None
    for feature, name in (("making", "facts"), ("solving", "heat")):
        yield name, f"{feature}.{name}", {"maze": maze}, None
    for label, option, value in (("hard maze", "difficulty", "hard"), ("heart", "mask", "heart")):
        recipe = {"rows": side, "cols": side, "seed": seed, option: value}
        yield label, "making.make", recipe, ["generate", *(f"--{key}={each}" for key, each in recipe.items())]
    yield "generation's steps", "making.record", {"rows": side, "cols": side, "seed": seed}, None
    count = side // 10
    recipe = {"seed": seed, "count": count, "shapes": ["square", "round", "hex", "triangle"]}
    yield "book of 5 and 50", "exporting.book", recipe, ["book", f"--count={count}", f"--seed={seed}"]
    for name in GENERATORS:
        recipe = {"rows": side, "cols": side, "algorithm": name, "seed": seed, "style": "walls"}
        yield (
            f"generate: {name}",
            "making.make",
            recipe,
            ["generate", f"--rows={side}", f"--cols={side}", f"--algorithm={name}"],
        )


def milliseconds(function, *args, **options):
    began = perf_counter()
    function(*args, **options)
    return (perf_counter() - began) * 1000


def command(words, scratch):
    """With bytecode cached, as it is in an installed package."""
    cached = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    subprocess.run([sys.executable, "-m", "mazesolver", *words], capture_output=True, check=True, env=cached)


def pictures(bench):
    drawn = to_blocks(generate(30, 30, seed=bench.seed))
    cells = bytearray(drawn.cells)
    cells[1] = cells[-2] = 0
    image = Image.frombytes("L", (61, 61), bytes(cells)).point(lambda wall: 255 - 255 * wall)
    image.resize((900, 900), Image.NEAREST).save(buffer := io.BytesIO(), "JPEG")
    (usual := bench.scratch / "drawn-900px.jpg").write_bytes(buffer.getvalue())
    paths = [usual]
    if corpus := os.environ.get("MAZE_CORPUS"):
        names = [
            "lineart/mazegen20.png",
            "freeform/hexagon.jpg",
            "photo/print_angled.jpg",
            "pixel/combo6k.png",
        ]
        paths += [Path(corpus, "pictures", name) for name in names]
    rows = []
    for path in paths:
        app = spied_app(bench)
        rows.append([path.name, f"{seconds_to_open(app, path):.1f}", heap_mb(app)])
        app.page.context.close()
        best = min(milliseconds(command, [str(path), "--json"], bench.scratch) for _ in range(2))
        rows[-1].append(f"{best / 1000:.1f}")
    table("Pictures, from the file to the route", ["picture", "page, s", "heap, MB", "command line, s"], rows)


def run(bench):
    page, rows = bench.new_app().visit().page, {}
    for side in SIDES:
        for label, name, args, words in jobs(side, bench.seed, bench.scratch):
            request = [name, {key: as_json(value) for key, value in args.items()}]
            times = [
                min(page.evaluate(IN_PAGE, request) for _ in range(2)),
                words and min(milliseconds(command, words, bench.scratch) for _ in range(2)),
                min(
                    milliseconds(
                        getattr(import_module("mazesolver.api." + name.split(".")[0]), name.split(".")[1]),
                        **args,
                    )
                    for _ in range(2)
                ),
            ]
            rows.setdefault(label, []).append(" / ".join("–" if ms is None else f"{ms:.0f}" for ms in times))
    heads = ["feature", *(f"{side} by {side}" for side in SIDES)]
    table("Every feature, in ms: page / command line / Python", heads, [[k, *v] for k, v in rows.items()])
    pictures(bench)
