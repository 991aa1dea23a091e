"""The share of `grade`'s time that a class of 40 spends outside the students' programs.

The programs' time is that of the same builds and runs, started directly, as many at once. The rest counts
as outside: starting Python, unpacking, copying, each start of the sandbox, judging and the reports.
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from threading import Timer
from time import perf_counter

from bench.report import table
from classkit import JAVA, MISTAKES, C, program
from mazesolver.grading.programs import BUILD_SECONDS, MAX_OUTPUT

STUDENTS, TIMEOUT = 40, 1
LANGUAGES = {
    "Java": ("Solver.java", JAVA, "javac Solver.java", "java Solver {maze}"),
    "Python": ("solver.py", program("walls"), "", f"{shlex.quote(sys.executable)} solver.py {{maze}}"),
    "C": ("solver.c", C, "gcc -O2 -o solver solver.c", "./solver {maze}"),
}
FAULTS = {
    "wrong": MISTAKES["upright walls ignored"],
    "crashed": MISTAKES["no test for an empty stack"],
    "timed-out": MISTAKES["no pop"],
    "unreadable": ("stack.pop()", "print(stack)"),  # It floods.
}
"""For each outcome, a mistake that leads to it. One student in Python makes each."""
CLASSES = {
    "mixed, with faults": (list(LANGUAGES), FAULTS),
    "mixed": (list(LANGUAGES), {}),
    **{name: ([name], {}) for name in LANGUAGES},
}
MAZESOLVER = [sys.executable, "-m", "mazesolver"]


def directly(students, mazes):
    """With the same limits on time and output as `grade` has."""

    def start(job):
        folder, command, seconds = job
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(shlex.split(command), cwd=folder, **pipes) as process:
            (timer := Timer(seconds, process.kill)).start()
            if len(process.stdout.read(MAX_OUTPUT)) == MAX_OUTPUT:
                process.kill()
        timer.cancel()

    builds = [(folder, build, BUILD_SECONDS) for folder, (_, _, build, _) in students.items() if build]
    runs = [
        (folder, run.format(maze=maze), TIMEOUT) for folder, (*_, run) in students.items() for maze in mazes
    ]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(start, builds))
        list(pool.map(start, runs))


def measure(languages, faults, seed, scratch):
    quietly = {"cwd": scratch, "stdout": subprocess.PIPE}
    subprocess.run([*MAZESOLVER, "assignment", "mazes", f"--seed={seed}"], check=True, **quietly)
    copies, mistakes = {}, list(faults.values())
    for number in range(STUDENTS):
        name = languages[number % len(languages)]
        file, code, *_ = LANGUAGES[name]
        if name == "Python" and mistakes:
            code = program("walls", mistakes.pop())
        (folder := scratch / "class" / f"student{number}").mkdir(parents=True)
        (folder / file).write_text(code)
        copies[copytree(folder, scratch / "copies" / folder.name)] = LANGUAGES[name]
    grade = [*MAZESOLVER, "grade", "mazes", *(scratch / "class").iterdir(), "--csv=grades.csv", "--json"]
    for file, _, build, command in map(LANGUAGES.get, languages):
        grade += ["--language", file, build, command]
    mazes = sorted(scratch.glob("mazes/*.txt"))

    began = perf_counter()
    graded = subprocess.run([*grade, f"--timeout={TIMEOUT}"], check=False, **quietly)
    whole = perf_counter() - began
    directly(copies, mazes)
    programs = perf_counter() - began - whole

    grades = list(map(json.loads, graded.stdout.splitlines()))
    assert {result["outcome"] for each in grades for result in each["results"]} == {"right", *faults}
    assert sum(each["score"] == len(mazes) for each in grades) == STUDENTS - len(faults)
    each = 1000 * (whole - programs) / (STUDENTS * len(mazes))
    return f"{whole:.1f}", f"{programs:.1f}", f"{1 - programs / whole:.0%}", f"{each:.1f}"


def report(classes, seed):
    rows = []
    for name in classes:
        with TemporaryDirectory() as scratch:
            rows.append([name, *measure(*CLASSES[name], seed, Path(scratch))])
    table(
        f"Grading a class of {STUDENTS}",
        ["class", "grade, s", "programs alone, s", "outside", "ms a run"],
        rows,
    )


def run(bench):
    report(CLASSES, bench.seed)


if __name__ == "__main__":
    report(sys.argv[1:] or CLASSES, seed=1)
