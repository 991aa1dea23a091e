"""What only Pyodide gets wrong, tried in the real one under node."""

import json
import shutil
import subprocess

import pytest

from mazekit import ROOT
from mazesolver.site.files import VENDOR

pytestmark = pytest.mark.skipif(
    not shutil.which("node") or not (VENDOR / "pyodide.mjs").exists(), reason="needs node and Pyodide"
)

# Node's stack is cut to half, which is about what a browser gives a worker.
NODE = ["node", "--stack-size=480", "--input-type=module", "--eval"]
HOST = """
const [vendor, address, source, script] = process.argv.slice(1);
const pyodide = await (await import(address)).loadPyodide({ indexURL: vendor });
pyodide.mountNodeFS("/app", source);
pyodide.runPython(script);
"""
SCRIPT = """
import json, sys
sys.dont_write_bytecode = True
sys.path.append("/app")
from mazesolver.api import checking
from mazesolver.checking.running import recording
from mazesolver.reshape import blank
checking.RUN_SECONDS = 600
for name, (code, moves) in json.loads({!r}).items():
    recording.MAX_STEPS = 3000 if name in ("any", "for and yield") else 100
    reply = checking.run_code(code, blank(1, moves + 1))
    print(json.dumps([name, reply["outcome"]]))
"""

WALK = """
from collections import namedtuple
from dataclasses import dataclass
class Slots:
    __slots__ = "cell", "rest"
    def __init__(self, cell, rest): self.cell, self.rest = cell, rest
@dataclass
class Data:
    cell: tuple
    rest: object
Named = namedtuple("Named", "cell rest")
def solve(maze):
    path, top = [(0, col) for col in range(maze.cols)], None
    for cell in path:
        top = {}
    {}
    return path
"""
DOWN = """
class Found(Exception): pass
def solve(maze):
    path = [(0, col) for col in range(maze.cols)]
    def down(n):
        {}
    try:
        {}
    except Found:
        pass
    return path
"""
PROJECT = {
    "main": "hw/main.py",
    "files": [
        {"name": "hw/queue.py", "text": "import numpy\nPATH = b'Path: (0, 0) (0, 1)'"},
        {
            "name": "hw/main.py",
            "text": "import pathlib, queue, sys\ninput('Press Enter')\n"
            "(pathlib.Path(__file__).parent / input('File: ')).read_text()\n"
            "sys.stdout.buffer.write(queue.PATH)\nfrom PIL import Image",
        },
    ],
}
LONG = 5000
CASES = {
    "the course's": ((ROOT / "tests/cases/linked-stack-solver.py.txt").read_text(), 100_000, "right"),
    "tuples, on return": (WALK.format("(cell, top)", ""), LONG, "right"),
    "lists, on assignment": (WALK.format("[cell, top]", "top = None"), LONG, "right"),
    "slots, on del": (WALK.format("Slots(cell, top)", "del top"), LONG, "right"),
    "dataclasses, in a global": (WALK.format("Data(cell, top)", "globals()['kept'] = top"), LONG, "right"),
    "named tuples, on an error": (WALK.format("Named(cell, top)", "1 / 0"), LONG, "crashed"),
    "dicts, returned": (WALK.format("{'rest': top}", "return top"), LONG, "unreadable"),
    "closures, collected": (
        WALK.format("lambda t=top: t", "a = [top]; a += [a]; del a, top; __import__('gc').collect()"),
        LONG,
        "right",
    ),
    "built while unwinding": (
        DOWN.format("return n and (n, down(n - 1))", "down(len(path))"),
        LONG,
        "right",
    ),
    "a caught exception": (
        DOWN.format("if not n: raise Found\n        down(n - 1)", "down(len(path))"),
        LONG,
        "right",
    ),
    "generators": (
        DOWN.format("yield from down(n - 1) if n else [0]", "next(down(len(path)))"),
        LONG,
        "right",
    ),
    "any": (DOWN.format("return not n or any(down(m) for m in [n - 1])", "down(len(path))"), LONG, "right"),
    "for and yield": (
        DOWN.format("for x in down(n - 1) if n else [0]: yield x", "next(down(len(path)))"),
        LONG,
        "right",
    ),
    "endless recursion": (DOWN.format("down(n)", "down(0)"), LONG, "crashed"),
    "a loop that repeats": (WALK.format("(cell, top)", "while top: pass"), 3000, "timed-out"),
    "a package": ("import numpy\nnumpy.loadtxt(input())", 1, "cannot-run"),
    "a project": (PROJECT, 1, "right"),
    "a thread": ("import threading\nthreading.Thread(target=print).start()", 1, "cannot-run"),
    "a program": ("open('maze1.txt').read()\nprint('Path: (0, 0) (0, 1)')", 1, "right"),
}


def test_long_chains_and_deep_calls_do_not_kill_the_interpreter():
    script = SCRIPT.format(json.dumps({name: case[:2] for name, case in CASES.items()}))
    places = [str(VENDOR.resolve()), (VENDOR / "pyodide.mjs").as_uri(), str(ROOT / "py")]
    done = subprocess.run([*NODE, HOST, *places, script], capture_output=True, text=True, timeout=200)
    outcomes = dict(json.loads(line) for line in done.stdout.splitlines() if line.startswith("["))
    assert outcomes == {name: case[2] for name, case in CASES.items()}, done.stderr[-1500:]
