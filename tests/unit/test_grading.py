"""A teacher's whole job, through the command line."""

import csv
import io
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from classkit import JAVA, MISTAKES, C, program
from gradekit import CONFINED_IF_POSSIBLE, PYTHON, grade, outcomes, submit
from mazekit import ROOT, fewest_moves
from mazesolver.checking import student
from mazesolver.checking.cases.assignment import assignment
from mazesolver.checking.running.source import StudentCode
from mazesolver.cli import main
from mazesolver.formats import read
from mazesolver.grading import results
from mazesolver.grading.mains import mains_in, needing_junit
from mazesolver.grading.processes import Finished, Processes
from mazesolver.render.printouts import block_drawing, wall_drawing
from mazesolver.reshape import blank

RIGHT = program("walls")


@pytest.fixture(autouse=True)
def mazes(tmp_path, monkeypatch, capsys):
    """The whole set is in all/, and three of its mazes are in few/."""
    monkeypatch.chdir(tmp_path)
    assert main(["assignment", "all", "--seed", "Zoë"]) == 0
    os.mkdir("few")
    for name in ("07-dead-ends.txt", "08-loops.txt", "12-walled-in.txt"):
        shutil.copy(Path("all", name), "few")
    capsys.readouterr()


def test_the_teacher_is_told_to_name_each_student_and_the_command(capsys):
    for student_folder in Path("class/ann"), Path("class/bob"):
        student_folder.mkdir(parents=True)
        (student_folder / "solver.py").write_text(RIGHT)
    assert main(["grade", "few", "class", "--unconfined", "--run", f"{PYTHON} solver.py {{maze}}"]) == 1
    assert "as in class/*" in capsys.readouterr().err
    assert main(["grade", "few", "class/ann", "class/bob"]) == 1
    assert "give --run" in capsys.readouterr().err


@pytest.mark.parametrize("style", ["walls", "blocks"])
def test_each_usual_mistake_is_caught_for_every_seed(style):
    sources = {name: StudentCode(program(style, change)) for name, change in MISTAKES.items()}
    for seed in ("", "1", "Ada Lovelace", "学生"):
        mazes = [case.maze for case in assignment(style, seed)]
        assert [fewest_moves(maze) for maze in mazes].count(None) == 3
        right = StudentCode(program(style))
        assert {student.run(right, maze, steps=20_000).outcome for maze in mazes} == {"right"}
        for name, source in sources.items():
            assert any(student.run(source, maze, steps=20_000).outcome != "right" for maze in mazes), (
                name,
                seed,
            )


@pytest.mark.parametrize("format", ["wall-codes", "blocks"])
def test_a_seed_gives_one_set_and_its_printouts_are_right(format, capsys):
    for folder, seed in (("a", "x"), ("b", "x"), ("c", "y")):
        assert main(["assignment", folder, "--format", format, "--seed", seed]) == 0
    a, b, c = ([read(path.read_bytes()) for path in sorted(Path(each).glob("*.txt"))] for each in "abc")
    assert a == b != c and a == [case.maze for case in assignment(a[0].style, "x")]
    assert main(["assignment", "a", "--seed", "y"]) == 2
    capsys.readouterr()
    assert grade("a", "a/expected", "--order", "course")["expected"]["score"] == 15
    assert outcomes(grade("a", "a/expected", "--shortest")["expected"])[7] == "wrong"
    assert grade("a", "a/expected", "--order", "LRDU")["expected"]["score"] < 15


def test_saved_printouts_are_matched_by_name():
    shutil.copytree("few", "ann")
    Path("ann/Output_07-Dead-Ends.TXT").write_text(
        Path("all/expected/07-dead-ends.txt").read_text(), "utf-16"
    )
    Path("ann/08-loops.out").write_text("No solution")
    assert outcomes(grade("few", "ann")["ann"]) == ["right", "wrong", "unreadable"]
    submit("ann/12-walled-in", "No solution", "output.txt")
    shutil.make_archive("ann", "zip", "ann")
    assert outcomes(grade("few", "ann.zip")["ann.zip"]) == ["right", "wrong", "right"]


def test_the_printouts_that_were_handed_out_are_not_the_students_work():
    shutil.copytree("all", "idle/hw")
    shutil.copytree("all", "keen")
    for file in Path("all/expected").iterdir():
        Path("keen", f"{file.stem}.out").write_text(f"My answer:\n{file.read_text()}")
    assert [row["score"] for row in grade("all", "idle", "keen").values()] == [0, 15]


@pytest.mark.parametrize("before", ["Solving from {start} to {goal}", "{maze}"])
@pytest.mark.parametrize("goal", [(0, 0), (0, 1)], ids=["one cell", "touching"])
@pytest.mark.parametrize("style", ["walls", "blocks"])
def test_no_solution_earns_nothing_where_the_ends_touch(before, goal, style):
    maze = blank(2, 3, style).with_ends((0, 0), [goal])
    bare = (wall_drawing if style == "walls" else block_drawing)(maze)
    printed = before.format(start=(0, 0), goal=goal, maze=bare) + "\nNo solution."
    result = results.Rules().judge_printout(results.Test("", b"", maze), printed.encode())
    assert result.failure == ("wrong", "false-no-solution")


@pytest.mark.skipif(not shutil.which("make") or not shutil.which("gcc"), reason="needs make and gcc")
def test_a_tidy_makefile_cleans_only_its_own_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("PWD", str(tmp_path))
    Path("marks.csv").write_text("last term")
    shutil.copytree(ROOT / "tests/cases/grading/tidy-makefile", "ann")
    row = grade("few/12-walled-in.txt", "ann", "--build", "make", "--run", "./solver")["ann"]
    assert Path("marks.csv").read_text() == "last term" and not Path("solver").exists()
    assert row["build_error"] is None and outcomes(row) != ["crashed"]


def test_a_program_has_its_own_folders_and_only_the_variables_that_it_is_given(monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    monkeypatch.setenv("COURSE_TERM", "autumn")
    code = (
        "import glob, json, os\n"
        "near = [os.path.basename(path) for path in glob.glob('../../**/*.py', recursive=True)]\n"
        "print(json.dumps([dict(os.environ), os.getcwd(), near]))"
    )
    names = submit("ann", code, "ann.py"), submit("bo", code, "bo.py")
    run = PYTHON.replace("solver.py", "{main}")
    grade("few/08-loops.txt", *names, "--run", run, "--env=COURSE_TERM", "--gradescope=out", "--search=0")
    for name in names:
        shown = json.loads(Path("out", name, "results.json").read_text())["tests"][0]["output"]
        variables, folder, near = json.loads(shown.splitlines()[-1])
        assert "secret" not in shown and variables["COURSE_TERM"] == "autumn"
        pwd, home, temporary = (Path(variables[each]).resolve() for each in ("PWD", "HOME", "TMPDIR"))
        assert pwd == Path(folder) and home.parent == temporary.parent == pwd.parent
        assert set(near) == {f"{name}.py"}


def test_no_damage_to_a_zip_stops_the_class():
    shutil.copy(ROOT / "tests/cases/grading/damaged.zip", "given.zip")
    rng = random.Random(0)
    for method in (zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
        with zipfile.ZipFile(whole := io.BytesIO(), "w", method) as archive:
            archive.writestr("12-walled-in.out", "No solution.")
        Path(f"{method}-whole.zip").write_bytes(whole.getvalue())
        for at in range(20):
            data = bytearray(whole.getvalue())
            data[rng.randrange(len(data))] ^= 255
            Path(f"{method}-{at}.zip").write_bytes(data)
    rows = grade("few/12-walled-in.txt", "*.zip")
    assert len(rows) == 64 and "damaged" in rows["given.zip"]["build_error"]
    assert [row["score"] for name, row in rows.items() if "whole" in name] == [1, 1, 1]


def test_a_fault_in_the_grader_does_not_exit_as_if_the_class_were_graded(monkeypatch, capsys):
    monkeypatch.setattr(results.Rules, "judge_printout", lambda *_: 1 / 0)
    assert main(["grade", "few", "all/expected"]) == 2
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_a_file_that_appears_during_grading_is_kept_and_so_is_the_report():
    submit("ann", f"open({os.path.abspath('sheet.csv')!r}, 'w').write('mine')")
    grade("few/08-loops.txt", "ann", "--run", PYTHON, "--csv", "sheet.csv", "--unconfined")
    assert Path("sheet.csv").read_text() == "mine" and '"ann",0,1' in Path("sheet-2.csv").read_text()


def test_a_mark_from_other_mazes_settles_a_bare_corridor():
    submit("set", "5 1\n0 0\n0 4\n     \n", "row.txt")
    Path("set/bend.txt").write_text("5 4\n1 1\n2 3\n*****\n*   *\n* * *\n*****\n")
    for name in ("draws", "banner"):
        submit(name, "=====\n", "row.out")
    Path("draws/bend.out").write_text("#####\n#===#\n# #=#\n#####\n")
    rows = grade("set", "draws", "banner")
    assert [outcomes(row) for row in rows.values()] == [["right", "right"], ["unreadable", "unreadable"]]


def test_a_mark_from_other_mazes_is_astray_where_the_start_is_the_finish():
    submit("set", "5 4\n1 1\n2 3\n*****\n*   *\n* * *\n*****\n", "bend.txt")
    Path("set/there.txt").write_text("5 4\n1 1\n1 1\n*****\n*   *\n* * *\n*****\n")
    for name, mark in ("strays", "X"), ("tries", "~"):
        submit(name, "#####\n#SXX#\n# #E#\n#####\n", "bend.out")
        Path(name, "there.out").write_text(f"#####\n#E{mark}{mark}#\n# # #\n#####\n")
    rows = grade("set", "strays", "tries")
    assert [outcomes(row) for row in rows.values()] == [["right", "wrong"], ["right", "right"]]


def test_a_claim_may_be_declared_or_raised_and_a_crash_gives_its_own_line():
    names = (
        submit("declares", "print('Keine Lösung')"),
        submit("raises", "print('Path: (1, 1)'); raise Exception('no solution')"),
        submit("fails", "import queue; queue.Queue().get(False)"),
    )
    rows = grade("few/12-walled-in.txt", *names, "--run", PYTHON, "--no-solution", "keine lösung")
    assert [outcomes(row) for row in rows.values()] == [["right"], ["right"], ["crashed"]]
    assert rows["fails"]["results"][0]["reason"].endswith("Empty")


def test_words_of_its_own_with_an_exit_status_need_a_look_where_there_is_no_solution():
    name = submit("exits", "raise SystemExit('Ei ratkaisua')")
    assert outcomes(grade("few/12-walled-in.txt", name, "--run", PYTHON)[name]) == ["unreadable"]


def test_a_class_with_every_outcome():
    before = {path: path.read_bytes() for path in Path("few").iterdir()}
    expected = {
        submit("vandal", "open('maze.txt', 'w'); open('solver.py', 'w')"): ["unreadable"] * 3,
        submit("right", RIGHT): ["right"] * 3,
        submit("exits-1", RIGHT + "sys.exit(1)"): ["right"] * 3,
        submit("waits", RIGHT + "input('Press Enter')"): ["right"] * 3,
        submit("asks", "input('File? ')"): ["crashed"] * 3,
        submit("stderr", "import sys; sys.exit('No solution')"): ["wrong", "wrong", "right"],
        submit("raises", "print('No solution'); [].pop()"): ["crashed"] * 3,
        submit("aborts", "import os; os.kill(os.getpid(), 9)"): ["crashed"] * 3,
        submit("floods", "while True: print('x' * 9999)"): ["unreadable"] * 3,
        submit("misnamed", RIGHT, "maze.py"): ["crashed"] * 3,
    }
    rows = grade("few", *expected, "--run", f"{PYTHON} {{maze}}")
    assert {name: outcomes(row) for name, row in rows.items()} == expected
    assert "IndexError: pop from empty list" in rows["raises"]["results"][0]["reason"]
    assert "more input" in rows["asks"]["results"][0]["reason"]
    assert before == {path: path.read_bytes() for path in before} and os.listdir("vandal") == ["solver.py"]


@pytest.mark.skipif(sys.platform == "win32", reason="uses a named pipe")
def test_a_timeout_ends_the_whole_tree():
    os.mkfifo("alive")
    pipe = os.open("alive", os.O_RDONLY | os.O_NONBLOCK)
    code = f"import os, sys, time\nos.write(os.open({os.path.abspath('alive')!r}, os.O_WRONLY), b'!')\n"
    rows = grade(
        "few/08-loops.txt",
        submit("hangs", code + "os.fork() or (sys.platform == 'linux' and os.setsid()); time.sleep(60)"),
        "--run",
        PYTHON,
        "--timeout=1",
        "--unconfined",
    )
    assert outcomes(rows["hangs"]) == ["timed-out"]
    time.sleep(0.1)
    assert [os.read(pipe, 9), os.read(pipe, 9)] == [b"!", b""]  # The end comes once no process has it open.
    os.close(pipe)


@pytest.mark.parametrize(
    ("reading", "options"),
    [
        ("sys.stdin.read()", []),
        ("open(input('File? ')).read()", ["--input", "{maze}"]),
        ("open('in/m.dat').read()", ["--maze-name", "in/m.dat"]),
    ],
)
def test_ways_to_hand_over_the_maze(reading, options):
    assert (
        grade("few", submit("a", program("walls", reading=reading)), "--run", PYTHON, *options)["a"]["score"]
        == 3
    )


@pytest.mark.parametrize(
    ("compiler", "file", "source", "run"),
    [
        ("gcc -o solver", "solver.c", C, "./solver {maze}"),
        ("javac", "Solver.java", JAVA, "java Solver {maze}"),
    ],
    ids=["c", "java"],
)
def test_compiled_languages(compiler, file, source, run):
    if not shutil.which(compiler.split()[0]):
        pytest.skip("the compiler is not installed")
    files = f"*{Path(file).suffix}"
    names = (
        submit("good", source, file),
        submit("bad", source.replace("n--;", "n--"), file),
        submit("py", RIGHT),
    )
    rows = grade(
        "few",
        *names,
        "--language",
        files,
        f"{compiler} {files}",
        run,
        "--run",
        f"{PYTHON} {{maze}}",
        "--order=course",
    )
    assert [outcomes(rows[name]) for name in names] == [["right"] * 3, ["build-failed"] * 3, ["right"] * 3]
    assert "error" in rows["bad"]["results"][0]["reason"] and os.listdir("good") == [file]


def test_a_program_is_found_however_it_was_packed():
    submit("Ann Lee/hw 3/src", RIGHT)
    submit("Ann Lee/__MACOSX/hw 3", "junk")
    shutil.make_archive("bo", "zip", "Ann Lee")
    Path("cy.zip").write_text("cut short")
    submit("di/old", RIGHT), submit("di/new", RIGHT)
    rows = grade("few/08-loops.txt", "Ann Lee", "*.zip", "di", "--run", f"{PYTHON} {{maze}}")
    assert [row["score"] for row in rows.values()] == [1, 1, 0, 0]
    assert "damaged" in rows["cy.zip"]["build_error"] and "new, old" in rows["di"]["build_error"]


def test_the_main_file_or_class_is_found():
    submit("ann/hw", "import walk\nprint(walk.solve(open('maze.txt').read()))", "my maze.py")
    Path("ann/hw/walk.py").write_text(RIGHT)
    submit("bo", program("walls", reading="sys.stdin.read()"))
    Path("bo/other.py").write_text("print(1)")
    rows = grade("few/08-loops.txt", "ann", "bo", "--run", PYTHON.replace("solver.py", "{main}"))
    assert [(row["score"], row["main"]) for row in rows.values()] == [(1, "my maze.py"), (1, "solver.py")]
    submit("cy/src/hw", f"// package old;\npackage cs.hw;\n{JAVA}", "Solver.java")
    Path("cy/src/Stack.java").write_text("class Stack { /* void main(String[] a) {} */ }")
    assert [main.word for main in mains_in(Path("cy"))] == ["cs.hw.Solver"]


def test_a_program_that_itself_needs_junit_is_left_for_the_compiler_to_refuse():
    submit("ann", "import org.junit.*;\nclass Solver { public static void main() {} }", "Solver.java")
    submit("ann", "import org.junit.*;\nclass RunTests { public static void main() {} }", "RunTests.java")
    submit("ann", "// Tested with junit, by RunTests.\nclass Stack {}", "Stack.java")
    assert needing_junit(Path("ann")) == {Path("RunTests.java")}


def test_a_flood_has_one_outcome_whether_the_cap_or_the_clock_ends_it():
    test = results.Test("", b"", blank(2, 2))

    def outcome(printed, cut):
        return results.Rules().judge_run(test, Finished(b"x\n" * printed, b"", -9, 1, cut), 1).outcome

    assert outcome(2_000_000, "printed too much") == outcome(100_000, "timed out") == "unreadable"
    assert outcome(100, "timed out") == "timed-out"


@pytest.mark.parametrize(
    ("report", "outcome", "reason"),
    [
        ("java.util.NoSuchElementException: No line found", "right", "legal path"),
        ("java.util.NoSuchElementException\n\tat java.base/java.util.Scanner.next", "right", "legal path"),
        (
            "java.util.NoSuchElementException\n\tat java.util.ArrayDeque.pop",
            "crashed",
            "before that is right",
        ),
    ],
)
def test_waiting_for_enter_after_an_answer_is_no_crash(report, outcome, reason):
    run = Finished(b"(0, 0) (0, 1)", report.encode(), 1, 1, None)
    result = results.Rules().judge_run(results.Test("", b"", blank(1, 2)), run, 1)
    assert result.outcome == outcome and reason in result.reason


@pytest.mark.skipif(sys.platform == "win32", reason="uses a named pipe")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interruption_keeps_the_finished_grades_and_leaves_nothing_else(name):
    os.mkfifo("alive"), os.mkdir("scratch")
    submit("hangs", f"import time\nalive = open({os.path.abspath('alive')!r}, 'w')\ntime.sleep(60)")
    start = (
        "import signal as s; s.signal(2, s.default_int_handler); import mazesolver.cli as c; exit(c.main())"
    )
    words = [sys.executable, "-c", start, "grade", "few/08-loops.txt", submit("done", RIGHT), "hangs"]
    words += [
        "--run",
        f"{PYTHON} {{maze}}",
        "--timeout=60",
        "--jobs=1",
        "--csv=sheet.csv",
        "--force",
        "--unconfined",
    ]
    Path("sheet.csv").write_text("the whole class")
    places = {"PYTHONPATH": str(ROOT / "py"), "TMPDIR": os.path.abspath("scratch")}
    with subprocess.Popen(words, env=os.environ | places) as grader, open("alive") as alive:
        grader.send_signal(signal.Signals[name])
        assert (alive.read(), grader.wait(20), os.listdir("scratch")) == ("", 130, [])
    assert Path("sheet.csv").read_text() == "the whole class"
    assert Path("sheet-2.csv").read_text().splitlines()[1:] == ['"done",1,1,"right","",0,"","",""']


@pytest.mark.skipif(sys.platform == "win32", reason="signals one thread")
def test_an_interruption_that_lands_on_another_thread_does_not_wait_for_the_run(monkeypatch, capsys):
    def run_after_a_signal(*given, run=Processes.run):
        time.sleep(0.1)  # The main thread is waiting by then.
        signal.raise_signal(signal.SIGTERM)
        return run(*given)

    monkeypatch.setattr(Processes, "run", run_after_a_signal)
    words = "few/08-loops.txt", submit("hangs", "import time; time.sleep(60)"), "--run", PYTHON
    assert main(["grade", *words, "--timeout=5", "--unconfined"]) == 130
    assert "with 0 of 1 submission" in capsys.readouterr().err


def test_names_keep_their_own_blanks_and_joiners(capsys):
    names = [submit(name, "") for name in ("山田\u3000太郎", "علی\u200cرضا")]
    main(["grade", "few", *names, "--csv", "sheet.csv"])
    assert "山田 太郎" in capsys.readouterr().out and names[1] in Path("sheet.csv").read_text("utf-8")


def test_reports_keep_students_text_as_text(capsys):
    names = (
        submit("=1+1 Zoë", "raise ValueError('<script>\\x1b[2J\\x07')"),
        submit("b", program("walls", MISTAKES["dead ends left on the path"])),
    )
    reports = [
        "--csv",
        "out/sheet.csv",
        "--feedback",
        "out",
        "--gradescope",
        "scope",
        "--search",
        "1",
        *CONFINED_IF_POSSIBLE,
    ]
    assert main(["grade", "few", *names, "--run", f"{PYTHON} {{maze}}", *reports]) == 1
    table = capsys.readouterr().out
    assert "CCC" in table and table.replace("\n", "").isprintable()
    with open("out/sheet.csv", encoding="utf-8-sig", newline="") as sheet:
        rows = list(csv.DictReader(sheet))
    assert [(row["submission"], row["07-dead-ends.txt"]) for row in rows] == [
        ("'=1+1 Zoë", "crashed"),
        ("b", "wrong"),
    ]
    assert (
        "&lt;script&gt;" in (page := Path("out/=1+1 Zoë.html").read_text("utf-8")) and "<script" not in page
    )
    assert all(part in Path("out/b.html").read_text() for part in ("Start here", "<svg", "in purple"))
    scope = json.loads(Path("scope/b/results.json").read_text())
    assert scope["score"] == sum(test["score"] for test in scope["tests"]) == int(rows[1]["score"])
    assert [test["max_score"] for test in scope["tests"]] == [1, 1, 1]


def test_submissions_of_one_name_are_told_apart():
    assert list(grade("few", submit("ann/src", ""), submit("bo/src", ""))) == ["ann/src", "bo/src"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["few", "all", "--run", "jaav Solver"], "no program called 'jaav'"),
        (["few", "all", "--run", f"{PYTHON} < {{maze}}"], "without a shell"),
        (["few", "all", "--run", os.path.abspath("/no/javac")], "no program called"),
        (["few", "all", "--run", "'"], "cannot be read"),
        (["few", "all", "--run", ""], "empty"),
        (["few", "all", "--build", "make"], "needs --run"),
        (["few", "all", "--timeout", "nan"], "seconds"),
        (["few", "all", "--order", "UP"], "once each"),
        (["few", "all", "--maze-name", "../maze.txt"], "inside the submission"),
        (["few", "all", "--csv", "few/08-loops.txt"], "exists"),
        (["few", "all", "--csv", "out", "--gradescope", "few/../out"], "Two reports"),
        (["few", "all", "--csv", "out", "--feedback", "out"], "Two reports"),
        (["few", "all", "--env", "NOT_SET_ANYWHERE"], "a variable that is set"),
        (["few", "all", "--run", PYTHON, "--with", "."], "every program"),
        (["few", "all", "--run", PYTHON, "--with", "Stack.java"], "nothing at"),
        (["few", "nobody"], "no submission at nobody"),
        ([".", "all"], "no maze in"),
    ],
)
def test_the_teachers_slips_cost_no_student_a_mark(words, message, capsys):
    assert main(["grade", *words]) == 2
    printed = capsys.readouterr()
    assert message in printed.err and not printed.out
