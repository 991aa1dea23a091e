"""The real page: how soon it starts, and how it bears very large mazes and long use."""

import random
from statistics import median

from bench import inputs
from bench.report import table
from mazekit import ROOT
from mazesolver import write
from mazesolver.generators import generate

STARTS = 5
# Put in front of the worker's script, to get at Python's heap.
HEAP_SPY = """{
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const result = await instantiate(source, imports);
    self.heap = result.instance.exports.memory ?? imports.env.memory;
    return result;
  };
}"""
STOCK = """async () => {
  const began = performance.now();
  const script = `import { loadPyodide } from "${location.origin}/static/vendor/pyodide.mjs";
                  await loadPyodide(); postMessage(0);`;
  const file = new Blob([script], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(file), { type: "module" });
  await new Promise((done) => { worker.onmessage = done; });
  return performance.now() - began;
}"""
LIVE_AT = """new Promise((done) => new PerformanceObserver((list) => done(list.getEntries()[0].startTime))
  .observe({ type: "mark", buffered: true }))"""
OPENING = """() => {
  window.opening = new Promise((done) => document.getElementById("file").addEventListener("input", () => {
    const began = performance.now();
    new MutationObserver((_, observer) => {
      if (/^(Solved|No solution)/.test(document.getElementById("status").textContent)) {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
      }
    }).observe(document.getElementById("headline"), { childList: true });
  }, { once: true }));
}"""
LONG_TASKS = """() => {
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask" });
}"""


EDIT = """async (cell) => {
  const { doc, edit, endStroke } = await import("./static/js/core/document.js");
  const status = document.getElementById("status");
  const began = performance.now();
  edit({ cells: [[cell, doc.maze.cells[cell] ^ 1]] });
  const isAnswered = () => /^(Solved|No solution)/.test(status.textContent);
  await new Promise((done) => {
    new MutationObserver(() => isAnswered() && done()).observe(status, { childList: true, subtree: true });
  });
  const ms = performance.now() - began;
  endStroke();
  return ms;
}"""


def milliseconds_an_edit(app, side):
    app.open(generate(side, side, seed=1, loops=0.3))
    app.says("Solved")
    return median(app.page.evaluate(EDIT, side * side // 2 + cell) for cell in range(1, 10))


def spied_app(bench):
    app, source = bench.new_app(), HEAP_SPY + (ROOT / "static/js/core/worker.js").read_text()
    app.page.context.route(
        "**/worker.js", lambda route: route.fulfill(body=source, content_type="text/javascript")
    )
    return app.visit()


def heap_mb(app):
    return round(app.page.workers[-1].evaluate("heap.buffer.byteLength") / 1e6)


def seconds_to_open(app, path):
    app.page.evaluate(OPENING)
    app.page.set_input_files("#file", path)
    return app.page.evaluate("opening") / 1000


def start_up(bench):
    ours, stock = [], []
    for _ in range(STARTS):
        app = bench.new_app()
        app.page.goto(bench.site)
        ours.append(app.page.evaluate(LIVE_AT))
        app.page.context.close()
        page = bench.blank_page()
        stock.append(page.evaluate(STOCK))
        page.context.close()
    return f"{median(ours):.0f} ms against {median(stock):.0f} ms: {median(ours) / median(stock):.2f}x"


def file_of(bench, side):
    path = bench.scratch / f"{side}.txt"
    path.write_text(write(inputs.perfect(side, random.Random(1)), "blocks"))
    return path


def long_tasks(app, action):
    app.page.wait_for_timeout(1500)
    app.page.evaluate(LONG_TASKS)
    action()
    app.page.wait_for_timeout(1500)
    tasks = app.page.evaluate("longTasks")
    return f"{len(tasks)}, the longest {max(tasks):.0f} ms" if tasks else "none"


def pan_zoom_and_draw(app):
    mouse = app.page.mouse
    for _ in range(8):
        for button in ("right", "left"):
            mouse.move(500, 400)
            mouse.down(button=button)
            mouse.move(560, 430, steps=8)
            mouse.up(button=button)
        mouse.wheel(0, -300)


def scrub(app):
    length = int(app.page.get_attribute("#scrubber", "max"))
    for step in [*range(0, length, length // 20), 0, length]:
        app.page.fill("#scrubber", str(step))


def run(bench):
    rows = [["Navigation to the first live solve, against bare stock Pyodide", start_up(bench)]]

    app = spied_app(bench)
    seconds = seconds_to_open(app, file_of(bench, 6001))
    rows.append(
        ["6001 by 6001 backtracker, opened, solved and drawn", f"{seconds:.1f} s, heap {heap_mb(app)} MB"]
    )
    seconds_to_open(app, file_of(bench, 4001))
    rows.append(
        [
            "Tasks over 50 ms: pan, zoom and draw at 4001 by 4001",
            long_tasks(app, lambda: pan_zoom_and_draw(app)),
        ]
    )
    app.page.context.close()

    app, path, heaps = spied_app(bench), file_of(bench, 1001), []
    times = []
    for count in range(1, 101):
        times.append(seconds_to_open(app, path))
        if count in (10, 50, 100):
            heaps.append(str(heap_mb(app)))
    rows.append(["1001 by 1001 backtracker, opened, solved and drawn", f"{median(times) * 1000:.0f} ms"])
    rows.append(["Heap after 10, 50 and 100 of those", f"{', '.join(heaps)} MB"])

    app.page.context.close()

    app = bench.new_app().visit()
    edits = " and ".join(f"{milliseconds_an_edit(app, side):.0f} ms" for side in (100, 1000))
    rows.append(["From an edit to the new path, at 100 by 100 and 1000 by 1000 thin walls", edits])

    app.new(1000, 1000, "blocks")
    app.page.select_option("#solver", "bfs")
    app.press("Watch")
    app.press("Pause")
    rows.append(
        ["Tasks over 50 ms: scrubbing a search of a million cells", long_tasks(app, lambda: scrub(app))]
    )
    table("The page", ["measure", "result"], rows)
