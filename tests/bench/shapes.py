"""Each shape beside a square maze of as many cells, in the page."""

from statistics import median

from bench.report import table
from mazesolver.shapes import SHAPES, grid_of

CELLS = 250_000
KINDS = {"backtracker": {}, "Prim": {"algorithm": "prim"}, "loops": {"loops": 0.3}}
NEAR_PIXELS = 24
CALLS = """async (recipe) => {
  const { python } = await import("./static/js/core/engine.js");
  const timed = async (name, args) => {
    const began = performance.now();
    const reply = await python.call(name, args);
    return [performance.now() - began, reply];
  };
  const [generating, maze] = await timed("making.make", recipe);
  const [solving] = await timed("solving.solve", { maze });
  const [drawing] = await timed("exporting.svg", { maze });
  return [generating, solving, drawing];
}"""
# A canvas only notes what to draw. Reading a pixel of a copy makes it do the work.
FRAMES = """async (scale) => {
  const { camera, canvases, fit, redraw, zoom } = await import("./static/js/core/view/stage.js");
  const frame = () => new Promise(requestAnimationFrame);
  const copy = new OffscreenCanvas(1, 1).getContext("2d");
  fit();
  if (scale) zoom(scale / camera.scale);
  const times = [];
  for (let count = 0; count < 30; count++) {
    await frame();
    const before = frame().then(() => performance.now());
    camera.x += 7;
    camera.y += 3;
    redraw();
    await frame();
    copy.drawImage(canvases[0], 0, 0);
    copy.getImageData(0, 0, 1, 1);
    times.push(performance.now() - (await before));
  }
  return times;
}"""


def size_of(shape):
    if shape == "round":
        return next(rings for rings in range(1, CELLS) if grid_of(shape, rings, 1).size >= CELLS), 1
    return round(CELLS**0.5), round(CELLS**0.5)


def milliseconds(bench, shape):
    app, (rows, cols), times = bench.new_app().visit(), size_of(shape), {}
    for kind, options in KINDS.items():
        recipe = {"rows": rows, "cols": cols, "shape": shape, **options}
        runs = [app.page.evaluate(CALLS, recipe | {"seed": bench.seed + turn}) for turn in range(3)]
        for job, each in zip(("generate", "solve", "SVG"), zip(*runs, strict=True), strict=True):
            times[f"{job}, {kind}"] = median(each)
    app.new(rows, cols, shape=shape, button="Generate")
    app.says("Solved")
    for label, scale in (("far", None), ("near", NEAR_PIXELS)):
        times[f"a frame while panning, {label}"] = median(app.page.evaluate(FRAMES, scale))
    app.page.context.close()
    return times


def run(bench):
    times = {shape: milliseconds(bench, shape) for shape in SHAPES}
    square = times.pop("square")
    rows = [
        [job, f"{ms:.1f}", *(f"{each[job]:.1f} ({each[job] / ms:.1f}x)" for each in times.values())]
        for job, ms in sorted(square.items())
    ]
    table(f"{CELLS:,} cells in the page, in ms, seed {bench.seed}", ["job", "square", *times], rows)
