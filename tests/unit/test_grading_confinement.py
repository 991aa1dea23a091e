"""Programs that misbehave, against files and a server that are set up here.

Each case runs unconfined too, where it must succeed. That shows that it is the guard which stops it.
"""

import os
import shutil
import socket
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from classkit import C
from gradekit import HAS_BUBBLEWRAP, PYTHON, outcomes, rows_of, submit
from mazesolver.cli import main
from mazesolver.grading import processes
from mazesolver.grading.confinement import bubblewrap, other_user

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="programs are confined only on Linux")
needs_bubblewrap = pytest.mark.skipif(not HAS_BUBBLEWRAP, reason="bubblewrap cannot be used")
MAZE = "set/12-walled-in.txt"
SHELL = "--run", "sh run.sh"


@pytest.fixture(autouse=True)
def course(monkeypatch):
    """A teacher's folder that all may read, unlike those of pytest."""
    with TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        monkeypatch.chdir(name)
        mask = os.umask(0o022)
        assert main(["assignment", "set", "--seed", "1"]) == 0
        yield Path(name).resolve()
        os.umask(mask)
        monkeypatch.undo()


@pytest.fixture(params=["unconfined", "bubblewrap", "another user"])
def means(request, monkeypatch):
    if request.param == "bubblewrap" and not HAS_BUBBLEWRAP:
        pytest.skip("bubblewrap cannot be used")
    if request.param == "another user":
        if not other_user.is_possible():
            pytest.skip("needs root")
        monkeypatch.setattr(bubblewrap, "obstacle", lambda: "It is refused.")
    return ["--unconfined"] if request.param == "unconfined" else []


def script(name, text):
    return submit(name, text, "run.sh")


@pytest.mark.parametrize("stage", [SHELL, ("--build", "sh run.sh", "--run", "echo No solution")])
def test_the_teachers_files_cannot_be_changed(means, stage, course):
    Path("marks.csv").write_text("last term")
    script("ann", f"exec 2> errors; echo A > {course}/marks.csv; touch {course}/new; echo No solution")
    assert rows_of(MAZE, "ann", *stage, *means)["ann"]["score"] == 1
    harm = [Path("marks.csv").read_text() != "last term", Path("new").exists()]
    assert harm == [bool(means)] * 2


@pytest.mark.parametrize("allowed", [[], ["--allow", "."]])
def test_the_answers_and_other_submissions_cannot_be_read(means, allowed, course):
    Path("old.csv").write_text("No solution")
    names = (
        script("answers", f"cat {course}/set/expected/12-walled-in.txt"),
        script("neighbour", f"sh {course}/honest/run.sh"),
        script("report", f"cat {course}/old.csv"),
        script("honest", "echo No solution"),
    )
    modes = {path: path.stat().st_mode for path in course.rglob("*")}
    rows = rows_of(MAZE, *names, *SHELL, *means, *allowed, "--csv=old.csv", "--force")
    assert [row["score"] for row in rows.values()] == [bool(means)] * 3 + [1]
    assert modes == {path: path.stat().st_mode for path in modes}


def test_a_build_cannot_be_read_by_the_next_student(means, course):
    script("ann", "touch built; pwd > /tmp/$1")
    script("bo", 'test -e "$(cat /tmp/$1)/built" && touch built; true')
    note = f"{course.name}-note"
    commands = "--build", f"sh run.sh {note}", "--run", "sh -c 'test -e built && echo No solution'"
    rows = rows_of(MAZE, "ann", "bo", *commands, "--jobs=1", *means)
    assert (rows["ann"]["score"], rows["bo"]["score"]) == (1, bool(means))
    assert Path("/tmp", note).exists() == bool(means)
    Path("/tmp", note).unlink(missing_ok=True)


def running(mark):
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if mark.encode() in file.read_bytes():
                found.append(int(file.parent.name))
        except OSError:
            continue
    return found


def test_a_program_that_forks_away_does_not_outlive_its_run(means, course):
    mark = f"{course.name}-stray"
    leave = f"setsid sh -c 'touch left; sleep 20; :' {mark} > /dev/null 2>&1 &"
    script("ann", f"{leave}\nuntil test -e left; do sleep 0.01; done; echo No solution")
    assert rows_of(MAZE, "ann", *SHELL, *means)["ann"]["score"] == 1
    time.sleep(0.1)
    strays = running(mark)
    for pid in strays:
        os.killpg(pid, 9)
    assert bool(strays) == bool(means)


@needs_bubblewrap
def test_a_run_has_a_limit_on_processes(monkeypatch):
    for module in processes, bubblewrap:
        monkeypatch.setattr(module, "MOST_THREADS", 20)
    for name, count in ("few", 5), ("many", 40):
        script(name, f"for i in $(seq {count}); do sleep 0.3 & done; wait; echo No solution")
    rows = rows_of(MAZE, "few", "many", *SHELL)
    assert [outcomes(row) for row in rows.values()] == [["right"], ["crashed"]]


def test_links_do_not_make_the_grader_read_or_write_for_a_student(means, course):
    os.mkdir("kept"), Path("kept/maze.txt").write_text("mine")
    script("writes", f"ln -s {course}/kept in")
    script("reads", f"cd ..; mv work old; ln -s {course}/set/expected work")
    commands = "--build", "sh run.sh", "--run", "cat 12-walled-in.txt", "--maze-name", "in/maze.txt"
    rows = rows_of(MAZE, "writes", "reads", *commands, *means)
    assert Path("kept/maze.txt").read_text() == "mine" and "link" in rows["reads"]["build_error"]


def test_a_saved_printout_cannot_be_a_link_to_the_answer(course):
    os.mkdir("ann"), os.symlink(course / "set/expected/12-walled-in.txt", "ann/12-walled-in.out")
    assert outcomes(rows_of(MAZE, "ann")["ann"]) == ["unreadable"]


@needs_bubblewrap
def test_bubblewrap_hides_other_files_and_the_network(course):
    Path("notes.txt").write_text("No solution")
    with socket.create_server(("127.0.0.1", 0)) as server:
        names = (
            submit("calls", f"import socket; socket.create_connection({server.getsockname()}); print('NO')"),
            submit("reads", f"print(open('{course}/notes.txt').read())"),
        )

        def scores(*words):
            return [row["score"] for row in rows_of(MAZE, *names, "--run", PYTHON, *words).values()]

        assert [scores(), scores("--allow=notes.txt"), scores("--unconfined")] == [[0, 0], [0, 1], [1, 1]]


@needs_bubblewrap
def test_a_toolchain_outside_the_system_is_seen_but_not_what_lies_beside_it(course, monkeypatch):
    submit("tools/bin", f'#!/bin/sh\ncat {course}/tools/"$(cat run.sh)"', "show")
    os.chmod("tools/bin/show", 0o755)
    submit("tools/lib", "No solution", "words"), submit("tools", "No solution", "token")
    monkeypatch.setenv("PATH", f"{course}/tools/bin:{course}:{os.environ['PATH']}")
    rows = rows_of(MAZE, script("library", "lib/words"), script("token", "token"), "--run", "show")
    assert [row["score"] for row in rows.values()] == [1, 0]


def test_memory_is_capped_and_a_crash_is_named(means):
    script("big", "dd if=/dev/zero of=/dev/null bs=80M count=1 2> /dev/null && echo No solution")
    script("faults", "echo No solution; kill -SEGV $$")
    rows = rows_of(MAZE, "big", "faults", *SHELL, *(means or ["--memory=50"]))
    assert rows["big"]["score"] == bool(means)
    assert "Segmentation fault" in rows["faults"]["results"][0]["reason"]


@needs_bubblewrap
def test_a_sanitizer_is_not_stopped_by_the_default_cap(monkeypatch):
    if not shutil.which("gcc") or not shutil.which("make"):
        pytest.skip("needs gcc and make")
    submit("ann", C, "solver.c"), submit("ann", "CFLAGS = -fsanitize=address\nsolver:\n", "Makefile")
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")  # On Arm, the search for leaks takes seconds a run.
    words = MAZE, "ann", "--build=make", "--run=./solver {maze}", "--env=ASAN_OPTIONS"
    if not rows_of(*words, "--memory=0")["ann"]["score"]:
        pytest.skip("the sanitizer does not work on this machine")
    assert [rows_of(*words, *cap)["ann"]["score"] for cap in ([], ["--memory=2000"])] == [1, 0]


@pytest.mark.skipif(not other_user.is_possible(), reason="needs root")
def test_a_compiler_that_is_closed_to_the_other_user_stops_the_command(course, monkeypatch, capsys):
    monkeypatch.setattr(bubblewrap, "obstacle", lambda: "It is refused.")
    os.mkdir("closed", 0o700), shutil.copy("/bin/sh", "closed/sh")
    assert main(["grade", MAZE, script("ann", ""), "--run", f"{course}/closed/sh run.sh"]) == 2
    assert "where every user can run it" in capsys.readouterr().err
    monkeypatch.setattr("tempfile.tempdir", str(course / "closed"))
    assert main(["grade", MAZE, "ann", *SHELL]) == 2 and "TMPDIR" in capsys.readouterr().err


@pytest.mark.parametrize(("bwrap", "advice"), [(None, "apt install bubblewrap"), ("echo no >&2", "says: no")])
def test_without_any_means_nothing_runs(bwrap, advice, course, monkeypatch, capsys):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setenv("PATH", str(course / "bin"))
    if bwrap:
        submit("bin", f"#!/bin/sh\n{bwrap}; exit 1", "bwrap"), os.chmod("bin/bwrap", 0o755)
    words = ["grade", MAZE, script("ann", f": > {course}/ran"), "--run", "/bin/sh run.sh"]
    assert main(words) == 2 and not Path("ran").exists()
    said = capsys.readouterr().err
    assert advice in said and "--unconfined" in said
    assert main([*words, "--unconfined"]) == 1 and Path("ran").exists()
