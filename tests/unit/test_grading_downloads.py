"""Submissions as they arrive, and what the reports say of them."""

import csv
import io
import json
import os
import shlex
import shutil
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from classkit import JAVA, program
from gradekit import CONFINED_IF_POSSIBLE, PYTHON, grade, outcomes, submit
from mazesolver.cli import main

RIGHT, WRONG = program("walls"), "print('No solution')"
MAZE = "all/08-loops.txt"
RUN = "--run", f"{PYTHON} {{maze}}"
RUN_MAIN = "--run", f"{PYTHON} {{maze}}".replace("solver.py", "{main}")
SPLIT = {"solver.py": "import sys, walk; print(walk.solve(open(sys.argv[1]).read()))", "walk.py": RIGHT}


@pytest.fixture(autouse=True)
def mazes(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["assignment", "all", "--seed", "1"]) == 0
    capsys.readouterr()


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def receipt(name, user, *files):
    listed = "".join(f"\tOriginal filename: {old}\r\n\tFilename: {new}\r\n\r\n" for old, new in files)
    return f"Name: {name} ({user})\r\nAssignment: HW_3\r\n\r\nFiles:\r\n{listed}"


PACKED = zipped({"hw 3/solver.py": RIGHT, "__MACOSX/hw 3/._solver.py": ""})
FIRST, SECOND = "attempt_2026-10-01-09-15-00", "attempt_2026-10-02-23-59-07"
DOWNLOADS = {
    "canvas": (
        {
            "leeann_4101_880001_solver-2.py": SPLIT["solver.py"],
            "leeann_4101_880002_walk-1.py": SPLIT["walk.py"],
            "leeann_LATE_4102_880003_hw_3_2026_final.zip": PACKED,
            "muñozjosé_4103_880004_solver.py": WRONG,
            "ngbo_4104_text.html": "<p>Sorry</p>",
            "LATE_anon_a1B2c_880005_solver.py": RIGHT,
        },
        {
            "leeann (4101)": ("4101", 1, False),
            "leeann (4102)": ("4102", 1, True),
            "muñozjosé": ("4103", 0, False),
            "ngbo": ("4104", 0, False),
            "anon_a1B2c": ("anon_a1B2c", 1, True),
        },
    ),
    "blackboard": (
        {
            f"HW_3_a_lee_{FIRST}.txt": receipt("Ann Lee", "a_lee"),
            f"HW_3_a_lee_{FIRST}_solver.py": WRONG,
            f"HW_3_a_lee_{SECOND}.txt": receipt("Ann Lee", "a_lee", ("walk.py", f"HW_3_a_lee_{SECOND}_w.py")),
            f"HW_3_a_lee_{SECOND}_solver.py": SPLIT["solver.py"],
            f"HW_3_a_lee_{SECOND}_w.py": SPLIT["walk.py"],
            f"HW_3_b_lee_{FIRST}.txt": receipt("../Bo Lee", "b_lee"),
            f"HW_3_cng_{FIRST}_hw.zip": PACKED,
        },
        {"Ann Lee": ("a_lee", 1, False), "_Bo Lee": ("b_lee", 0, False), "cng": ("cng", 1, False)},
    ),
    "moodle": (
        {
            "Ann Lee_71_assignsubmission_file/hw.zip": PACKED,
            "Ann Lee_71_assignsubmission_onlinetext/onlinetext.html": "Done",
            "Bo Ng_72_assignsubmission_file_/src/solver.py": SPLIT["solver.py"],
            "Bo Ng_72_assignsubmission_file_/src/walk.py": SPLIT["walk.py"],
            "Cy Oz_73_assignsubmission_file_solver.py": RIGHT,
            "Di Wu_74_assignsubmission_file/hw.zip": PACKED[:40],
        },
        {
            "Ann Lee": ("71", 1, False),
            "Bo Ng": ("72", 1, False),
            "Cy Oz": ("73", 1, False),
            "Di Wu": ("74", 0, False),
        },
    ),
}


@pytest.mark.parametrize("given", ["class.zip", "class", "class/*", "again.zip"])
@pytest.mark.parametrize("system", DOWNLOADS)
def test_a_download_is_graded_by_student(system, given):
    files, expected = DOWNLOADS[system]
    Path("class.zip").write_bytes(zipped(files))
    shutil.unpack_archive("class.zip", "class")
    shutil.make_archive("again", "zip", ".", "class")
    rows = grade(MAZE, given, *RUN, "--csv=sheet.csv", "--feedback=pages", "--search=0")
    assert {name: (row["id"], row["score"], row["late"]) for name, row in rows.items()} == expected
    with open("sheet.csv", encoding="utf-8-sig", newline="") as sheet:
        marks = {row["id"]: (int(row["score"]), row["late"] == "late") for row in csv.DictReader(sheet)}
    assert marks == {number: (score, late) for number, score, late in expected.values()}
    assert sorted(os.listdir("pages")) == sorted(f"{name}.html" for name in expected)


def test_a_file_of_no_student_is_named_and_left_out(capsys):
    submit("class", RIGHT, "leeann_1_880001_solver.py"), submit("class", "", "marks.csv")
    assert list(grade(MAZE, "class", *RUN)) == ["leeann"]
    assert "marks.csv has no student's name" in capsys.readouterr().err


def test_numbers_that_belong_to_a_name_stay():
    submit("class", "exec(open('a-1.py').read() + open('a-2.py').read())", "leeann_1_880001_hw-3.py")
    (
        submit("class", RIGHT[:99], "leeann_1_880002_a-1.py"),
        submit("class", RIGHT[99:], "leeann_1_880003_a-2.py"),
    )
    submit("own", RIGHT, "hw-3.py"), submit("own", "", "maze_10_10_a.txt")
    rows = grade(MAZE, "class", "own", "--run", RUN[1].replace("solver", "hw-3"))
    assert {name: row["score"] for name, row in rows.items()} == {"own": 1, "leeann": 1}


def test_a_name_that_only_looks_like_one_of_canvas_changes_nothing():
    names = submit("ann", RIGHT, "hw_3_2026_final.py"), submit("bo", RIGHT), submit("cy", RIGHT)
    rows = grade(MAZE, *names, *RUN_MAIN)
    assert list(rows) == list(names) and rows["ann"]["main"] == "hw_3_2026_final.py"


def test_a_student_cannot_add_a_file_to_anothers_work():
    forged = zipped({"leeann_1_880009_solver.py": WRONG})
    files = {"leeann_1_880001_solver.py": RIGHT, "ngbo_2_880002_hw.zip": forged}
    Path("class.zip").write_bytes(zipped(files))
    assert [row["score"] for row in grade(MAZE, "class.zip", *RUN).values()] == [1, 0]


def test_the_teachers_files_join_each_submission_and_replace_its_own():
    submit("course", SPLIT["solver.py"]), submit("course/data", "", "empty.txt")
    submit("ann/hw", RIGHT + "\nopen('data/empty.txt')", "walk.py")
    submit("bo", "def solve(text): return []", "walk.py"), submit("bo", RIGHT)
    submit("cy", RIGHT, "walk.py"), submit("kept", "mine", "empty.txt")
    if sys.platform != "win32":
        os.symlink(os.path.abspath("kept"), "cy/data")
    rows = grade(MAZE, "ann", "bo", "cy", *RUN, "--with=course/solver.py", "--with=course/data")
    assert [outcomes(row) for row in rows.values()] == [["right"], ["wrong"], ["right"]]
    assert Path("kept/empty.txt").read_text() == "mine"


def test_a_folder_round_a_submission_is_entered_if_the_commands_name_what_is_in_it():
    for top in "ann", "bo/hw", "cy/hw/final":
        submit(f"{top}/src", RIGHT), submit(f"{top}/docs", "", "notes.md")
    run = f"{PYTHON} {{maze}}".replace("solver.py", "src/solver.py")
    rows = grade(MAZE, "ann", "bo", "cy", "--language", "**/*.py", "", run)
    assert [row["score"] for row in rows.values()] == [1, 1, 1]


def test_each_input_is_a_line():
    submit("ann", program("walls", reading="input() == '2' and input() == '' and open(input()).read()"))
    assert grade(MAZE, "ann", "--run", PYTHON, "--input=2", "--input=", "--input={maze}")["ann"]["score"] == 1


def test_tests_are_passed_over_and_the_reports_say_what_ran(capsys):
    submit("ann", RIGHT), submit("ann", f"import unittest, solver\n{WRONG}", "checks.py")
    submit("bo", "1 / 0"), submit("bo", f"import solver\n{WRONG}", "test_solver.py")
    submit("cy", RIGHT, "maze_tester.py"), submit("cy", "print('pushed')", "pile.py")
    submit("di", RIGHT), submit("di", WRONG, "a_demo.py")
    words = ["grade", MAZE, "ann", "bo", "cy", "di", *RUN_MAIN, *CONFINED_IF_POSSIBLE, "--search=0"]
    main([*words, "--csv=sheet.csv", "--feedback=out", "--gradescope=out"])
    with open("sheet.csv", encoding="utf-8-sig", newline="") as sheet:
        ran = [(row["main"], row["score"]) for row in csv.DictReader(sheet)]
    assert ran == [("solver.py", "1"), ("solver.py", "0"), ("maze_tester.py", "1"), ("solver.py", "1")]
    for report in (
        capsys.readouterr().out,
        Path("out/cy.html").read_text(),
        Path("out/cy/results.json").read_text(),
    ):
        assert "maze_tester.py" in report


@pytest.mark.skipif(not shutil.which("javac"), reason="needs Java")
def test_a_java_stack_with_a_main_of_its_own_and_all_that_needs_junit_are_passed_over():
    submit("class", JAVA, "leeann_1_880001_Solver-1.java")
    pile = 'public class Pile { public static void main(String[] a) { System.out.println("3 2 1"); } }'
    submit("class", pile, "leeann_1_880002_Pile.java")
    submit("class", "import org.junit.*;\nclass Pops { @Test void once() {} }", "leeann_1_880003_Pops.java")
    submit("class", "import static org.junit.Assert.*;\nclass Checks {}", "leeann_1_880004_Checks.java")
    submit("class", "class All { Pops first; }", "leeann_1_880005_All.java")
    row = grade(MAZE, "class", "--build=javac *.java", "--run=java {main} {maze}")["leeann"]
    assert (row["main"], row["score"]) == ("Solver", 1)


def test_an_unread_claim_needs_a_look_and_is_offered_as_an_option(capsys):
    for name in ("08-loops.txt", "09-open-room.txt", "12-walled-in.txt", "13-cut-off.txt"):
        submit("few", Path("all", name).read_text(), name)
    submit("ann", "print('Labyrinth')\n" + RIGHT.replace("No solution.", "C'est $bloqué"))
    submit("bo", RIGHT.replace('"No solution."', "sys.argv").replace("Path: {path}", "{sys.argv}\\n{path}"))
    words = ["few", "ann", "bo", *RUN]
    main(
        [
            "grade",
            *words,
            *CONFINED_IF_POSSIBLE,
            "--csv=sheet.csv",
            "--feedback=out",
            "--gradescope=out",
            "--search=0",
        ]
    )
    printed = capsys.readouterr()
    assert "look at 2 submissions" in printed.out and "needs a look" in Path("out/ann.html").read_text(
        "utf-8"
    )
    assert "needs a look" in json.loads(Path("out/ann/results.json").read_text())["output"]
    with open("sheet.csv", encoding="utf-8-sig", newline="") as sheet:
        assert [(row["score"], row["needs_a_look"]) for row in csv.DictReader(sheet)] == [("2", "2")] * 2
    (offer,) = [line.split(", add ")[1] for line in printed.err.splitlines() if "--no-solution" in line]
    rows = grade(*words, *shlex.split(offer))
    assert [(row["score"], row["needs_a_look"]) for row in rows.values()] == [(4, 0), (2, 2)]


def test_a_class_that_fails_alike_points_to_the_set_up(capsys):
    names = [submit(name, code) for name, code in {"ann": RIGHT, "bo": "1 / 0", "cy": WRONG}.items()]
    grade(MAZE, *names, *RUN)
    assert "set-up" not in capsys.readouterr().err
    stub = f"{shlex.quote(sys.executable)} -c 'exit(\"Unable to locate a Java Runtime.\")'"
    grade(MAZE, *names, "--build", stub, *RUN)
    said = capsys.readouterr().err
    assert "3 of 3 submissions fail alike" in said and "set-up" in said and "Java Runtime" in said
