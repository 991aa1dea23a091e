"""The share of `grade`'s time that a class of 40 spends outside the students' programs.

The programs' time is that of the same builds and runs, started directly, as many at once. The rest counts
as outside: starting Python, unpacking, copying, each start of the sandbox, judging and the reports.
"""

import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from time import perf_counter

from bench.report import table
from classkit import JAVA, C, program

STUDENTS = 40
LANGUAGES = {
    "Java": ("Solver.java", JAVA, "javac Solver.java", "java Solver {maze}"),
    "Python": ("solver.py", program("walls"), "", f"{shlex.quote(sys.executable)} solver.py {{maze}}"),
    "C": ("solver.c", C, "gcc -O2 -o solver solver.c", "./solver {maze}"),
}
CLASSES = {"mixed": list(LANGUAGES), **{name: [name] for name in LANGUAGES}}
MAZESOLVER = [sys.executable, "-m", "mazesolver"]


def timed(work, *args, **options):
    began = perf_counter()
    work(*args, **options)
    return perf_counter() - began


def directly(students, mazes):
    def start(job):
        folder, command = job
        subprocess.run(shlex.split(command), cwd=folder, capture_output=True, check=False)

    builds = [(folder, build) for folder, (_, _, build, _) in students.items() if build]
    runs = [(folder, run.format(maze=maze)) for folder, (*_, run) in students.items() for maze in mazes]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(start, builds))
        list(pool.map(start, runs))


def measure(languages, seed, scratch):
    quietly = {"cwd": scratch, "stdout": subprocess.DEVNULL, "check": True}
    subprocess.run([*MAZESOLVER, "assignment", "mazes", f"--seed={seed}"], **quietly)
    copies = {}
    for number in range(STUDENTS):
        file, code, *_ = language = LANGUAGES[languages[number % len(languages)]]
        (folder := scratch / "class" / f"student{number}").mkdir(parents=True)
        (folder / file).write_text(code)
        copies[copytree(folder, scratch / "copies" / folder.name)] = language
    grade = [*MAZESOLVER, "grade", "mazes", *(scratch / "class").iterdir(), "--csv=grades.csv", "--force"]
    for file, _, build, command in map(LANGUAGES.get, languages):
        grade += ["--language", file, build, command]
    mazes = sorted(scratch.glob("mazes/*.txt"))
    # `check` makes sure that every run was right.
    whole, programs = timed(subprocess.run, grade, **quietly), timed(directly, copies, mazes)
    each = 1000 * (whole - programs) / (STUDENTS * len(mazes))
    return f"{whole:.1f}", f"{programs:.1f}", f"{1 - programs / whole:.0%}", f"{each:.1f}"


def report(classes, seed):
    rows = []
    for name in classes:
        with TemporaryDirectory() as scratch:
            rows.append([name, *measure(CLASSES[name], seed, Path(scratch))])
    table(
        f"Grading a class of {STUDENTS}",
        ["class", "grade, s", "programs alone, s", "outside", "ms a run"],
        rows,
    )


def run(bench):
    report(CLASSES, bench.seed)


if __name__ == "__main__":
    report(sys.argv[1:] or CLASSES, seed=1)
