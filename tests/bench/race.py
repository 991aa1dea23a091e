"""From file bytes to a shortest path: us and the JavaScript libraries, in turns, in one Chromium."""

import base64
import random
import tracemalloc
from statistics import geometric_mean, median

from bench import inputs
from bench.report import table
from mazesolver import read, solve, write
from mazesolver.reshape import to_walls

PEERS = ["PathFinding.js BFS", "PathFinding.js two-way BFS", "PathFinding.js A*", "EasyStar.js"]
ROUNDS = 7
SET_UP = """() => {
  const ours = new Worker("/bench/ours.js", { type: "module" });
  const peers = new Worker("/bench/peers.js");
  window.files = {};
  window.run = (name, file, task, routes) => new Promise((resolve, reject) => {
    const worker = name.startsWith("ours") ? ours : peers;
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => reject(new Error(event.message));
    worker.postMessage({ name, task, routes, bytes: files[file] });
  });
}"""


def racing_page(bench):
    page = bench.blank_page()
    page.evaluate(SET_UP)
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
        if turn == 1 and (peers := [min(times[name]) for name in times if not name.startswith("ours")]):
            # A peer that is three times behind another cannot be the one to beat.
            times = {
                name: ms for name, ms in times.items() if name.startswith("ours") or min(ms) < 3 * min(peers)
            }
    return {name: median(ms[1:]) for name, ms in times.items()}, answers


def against_peers(page, title, files, peers=PEERS, task="moves", routes=None, rounds=ROUNDS):
    rows, ratios = [], []
    for name, text in files.items():
        runners = dict.fromkeys(["ours", *peers], "file")
        times, answers = race(page, {"file": text}, runners, task, routes and routes[name], rounds)
        if len(set(answers.values())) != 1:
            raise SystemExit(f"The answers for {name} differ: {answers}")
        ours = times.pop("ours")
        best = min(times, key=times.get)
        ratios.append(times[best] / ours)
        rows.append([name, f"{ours:.1f}", f"{times[best]:.1f}", best, f"{ratios[-1]:.1f}x"])
    rows.append(["geometric mean", "", "", "", f"{geometric_mean(ratios):.1f}x"])
    table(title, ["input", "ours, ms", "best peer, ms", "best peer", "ratio"], rows)


def as_blocks(mazes):
    return {name: write(maze, "blocks") for name, maze in mazes.items()}


def run(bench):
    page, rng = racing_page(bench), random.Random(bench.seed)
    for side in (301, 1001):
        targets = {name: make(side, rng) for name, make in inputs.TARGETS.items()}
        moved = {name: inputs.random_ends(maze, rng) for name, maze in targets.items()}
        for ends, mazes in (("corner", targets), ("random", moved)):
            title = f"File to path, {side} by {side} blocks, {ends} ends, seed {bench.seed}"
            against_peers(page, title, as_blocks(mazes))
    unsolvable = {
        f"{name}, {side}": make(side, rng) for side in (301, 1001) for name, make in inputs.UNSOLVABLE.items()
    }
    against_peers(page, f"No solution, seed {bench.seed}", as_blocks(unsolvable))
    rows = []
    for name in ("backtracker", "Prim", "loops"):
        files = {
            "blocks": write(targets[name], "blocks"),
            "walls": write(to_walls(targets[name]), "wall-codes"),
        }
        times, _ = race(page, files, {f"ours, {style}": style for style in files})
        rows.append([name, *(f"{ms:.1f}" for ms in times.values())])
    table("The same maze as blocks and as thin walls", ["input", "blocks, ms", "wall codes, ms"], rows)
    scaling(page)


def peak_memory(text):
    data = text.encode()
    tracemalloc.start()
    solve(read(data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def scaling(page):
    rows = []
    for name in ("loops", "25% noise", "empty"):
        files = {side: write(inputs.TARGETS[name](side, random.Random(1)), "blocks") for side in (1001, 3165)}
        times, _ = race(page, files, {f"ours, {side}": side for side in files})
        (small, large), (light, heavy) = times.values(), map(peak_memory, files.values())
        rows.append([name, f"{large / small:.1f}x", f"{heavy / light:.1f}x"])
    table("Ten times the cells: 3165 by 3165 against 1001 by 1001", ["input", "time", "peak memory"], rows)
