"""The race to a shortest path: against JavaScript libraries in one Chromium, and compiled ones natively."""

import base64
import random
from collections import defaultdict
from itertools import product
from statistics import geometric_mean, median

from bench import compiled, inputs
from bench.report import table
from mazesolver import write
from mazesolver.site.files import module_groups

PEERS = ["PathFinding.js BFS", "PathFinding.js two-way BFS", "PathFinding.js A*", "EasyStar.js"]
ROUNDS = 7
ROUNDS_BY_SIDE = {1001: 3, 301: 5}
SEEDS = 5
STEADY_MS = 30
SET_UP = """(modules) => {
  const ours = new Worker("/bench/ours.js", { type: "module" });
  const peers = new Worker("/bench/peers.js");
  window.files = {};
  window.run = (name, file, task, routes) => new Promise((resolve, reject) => {
    const worker = name.startsWith("ours") ? ours : peers;
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => reject(new Error(event.message));
    worker.postMessage({ modules, name, task, routes, bytes: files[file] });
  });
}"""


def racing_page(bench):
    page = bench.blank_page()
    page.evaluate(SET_UP, module_groups()["core"])
    return page


def race(page, files, runners, task="moves", routes=None, rounds=ROUNDS):
    """Median milliseconds for each runner, given as name: file. The first round only warms up."""
    for name, text in files.items():
        data = base64.b64encode(text.encode()).decode()
        page.evaluate("([name, data]) => { files[name] = Uint8Array.fromBase64(data); }", [name, data])
    times, answers = {name: [] for name in runners}, {}
    for turn in range(rounds + 1):
        for name in times:
            outcome = page.evaluate("(given) => run(...given)", [name, runners[name], task, routes])
            times[name].append(outcome["ms"])
            answers[name] = tuple(length and round(length, 4) for length in outcome["lengths"])
        peers = {name: min(ms) for name, ms in times.items() if not name.startswith("ours")}
        for name, ms in peers.items():
            # A peer at twice another's time is not the one to beat, but a short first run may only be cold.
            if ms > 2 * min(peers.values()) and (turn or ms > STEADY_MS):
                del times[name]
    return {name: median(ms[1:]) for name, ms in times.items()}, answers


def duel(page, name, text, peers=PEERS, task="moves", routes=None, rounds=ROUNDS):
    """Our milliseconds, the best peer's, and its name."""
    runners = dict.fromkeys(["ours", *peers], "file")
    times, answers = race(page, {"file": text}, runners, task, routes, rounds)
    if len(set(answers.values())) != 1:
        raise SystemExit(f"The answers for {name} differ: {answers}")
    ours = times.pop("ours")
    return ours, min(times.values()), min(times, key=times.get)


def against_peers(page, title, files, peers=PEERS, task="moves", routes=None, rounds=ROUNDS):
    rows, ratios = [], []
    for name, text in files.items():
        ours, theirs, best = duel(page, name, text, peers, task, routes and routes[name], rounds)
        ratios.append(theirs / ours)
        rows.append([name, f"{ours:.1f}", f"{theirs:.1f}", best, f"{ratios[-1]:.1f}x"])
    rows.append(["geometric mean", "", "", "", f"{geometric_mean(ratios):.1f}x"])
    table(title, ["input", "ours, ms", "best peer, ms", "best peer", "ratio"], rows)


def spread(ratios):
    return f"{median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"


def report(title, duels):
    """`duels` holds, by column and by kind of maze, the outcome of each seed's duel."""
    rows, means = defaultdict(list), []
    for by_kind in duels.values():
        ratios = {kind: [theirs / ours for ours, theirs, _ in seeds] for kind, seeds in by_kind.items()}
        for kind, seeds in by_kind.items():
            rows[kind].append(f"{spread(ratios[kind])}; {median(ours for ours, *_ in seeds):.1f} ms")
        ratios.pop("empty", None)  # Our lead there is so long that it would flatter the mean.
        means.append(spread(list(map(geometric_mean, zip(*ratios.values(), strict=True)))))
    mean = "geometric mean" + ", without empty" * ("empty" in rows)
    table(title, ["maze", *duels], [*([kind, *cells] for kind, cells in rows.items()), [mean, *means]])


def run(bench):
    page, rng = racing_page(bench), random.Random(bench.seed)
    browser, native, costs = (defaultdict(lambda: defaultdict(list)) for _ in range(3))
    for (side, rounds), (kind, make), _ in product(
        ROUNDS_BY_SIDE.items(), inputs.TARGETS.items(), range(SEEDS)
    ):
        maze = make(side, rng)
        for ends, each in (("corner", maze), ("random", inputs.random_ends(maze, rng))):
            column = f"{side}, {ends} ends"
            browser[column][kind].append(duel(page, kind, write(each, "blocks"), rounds=rounds))
            native[column][kind].append(compiled.duel(kind, each, rounds))
    for side, (kind, make), _ in product((500, 100), inputs.TERRAINS.items(), range(SEEDS)):
        text = "".join(",".join(map(str, row)) + "\n" for row in make(side, rng))
        costs[f"{side}, corner ends"][kind].append(duel(page, kind, text, ["EasyStar.js"], "costs", rounds=5))
    print(f"\nSeed {bench.seed}, {SEEDS} mazes each. Best peer's time over ours: median (range); our time.")
    report("In the browser, from a file's bytes", browser)
    report("Natively, from a NumPy array", native)
    report("With costs, in the browser, against EasyStar.js", costs)
