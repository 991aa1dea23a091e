"""From file bytes to a shortest path: us and the JavaScript libraries, in turns, in one Chromium."""

import base64
import random
from collections import defaultdict
from itertools import product
from statistics import geometric_mean, median

from bench import inputs
from bench.report import table
from mazesolver import write
from mazesolver.site.files import module_groups

PEERS = ["PathFinding.js BFS", "PathFinding.js two-way BFS", "PathFinding.js A*", "EasyStar.js"]
ROUNDS = 7
ROUNDS_BY_SIDE = {301: 5, 1001: 3}
SEEDS = 3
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


def run(bench):
    page, rng = racing_page(bench), random.Random(bench.seed)
    duels = defaultdict(lambda: defaultdict(list))
    for (side, rounds), (name, make), _ in product(
        ROUNDS_BY_SIDE.items(), inputs.TARGETS.items(), range(SEEDS)
    ):
        maze = make(side, rng)
        for ends, each in (("corner", maze), ("random", inputs.random_ends(maze, rng))):
            outcome = duel(page, name, write(each, "blocks"), rounds=rounds)
            duels[f"{side} by {side}, {ends} ends"][name].append(outcome)
    ratios, times = [], []
    for label, by_class in duels.items():
        medians = [median(theirs / ours for ours, theirs, _ in seeds) for seeds in by_class.values()]
        ratios.append([label, *(f"{ratio:.1f}x" for ratio in [*medians, geometric_mean(medians)])])
        times.append([label, *(f"{median(ours for ours, *_ in seeds):.1f}" for seeds in by_class.values())])
    title = f"File to path against the best JavaScript peer: medians over {SEEDS} mazes, seed {bench.seed}"
    table(title, ["blocks", *inputs.TARGETS, "geometric mean"], ratios)
    table("Our times for those, in ms", ["blocks", *inputs.TARGETS], times)
