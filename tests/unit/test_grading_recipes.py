"""The recipes in docs/recipes, run as their services would run them, and the hiding of tests."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from classkit import JAVA, program
from gradekit import PYTHON, grade, submit
from mazekit import ROOT
from mazesolver.cli import main
from mazesolver.grading.confinement import other_user

RECIPES = ROOT / "docs/recipes"
needs_bash = pytest.mark.skipif(sys.platform == "win32", reason="needs bash")
needs_java = pytest.mark.skipif(
    not shutil.which("javac", path=os.defpath), reason="needs Java for every user"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def with_programs(**scripts):
    """An environment in which these scripts stand in for the programs of their names."""
    for name, text in scripts.items():
        submit("bin", f"#!/bin/sh\n{text}\n", name), os.chmod(f"bin/{name}", 0o755)
    return {"PATH": f"{Path('bin').resolve()}:{os.defpath}"}


@needs_bash
@pytest.mark.parametrize(("version", "added"), [((3, 10), ["python3.11"]), ((3, 12), [])])
def test_setup_adds_a_python_only_where_it_is_too_old(version, added):
    python = f'exec "{sys.executable}" -c "import sys; sys.version_info = {version}; $2"'
    variables = with_programs(**{"apt-get": 'echo "$@" >> asked', "python3": python})
    subprocess.run([RECIPES / "setup.sh"], env=variables, check=True)
    update, install = Path("asked").read_text().splitlines()
    assert (update, install.split()) == ("update", ["install", "-y", "default-jdk-headless", *added])


@needs_java
@pytest.mark.skipif(not other_user.is_possible(), reason="Gradescope runs it as root")
def test_the_autograder_grades_as_another_user_and_fails_when_it_cannot_grade():
    assert main(["assignment", "source/mazes", "--seed", "1"]) == 0
    for path in Path("source/mazes").glob("0*"):
        path.unlink()
    os.symlink(ROOT / "py/mazesolver", "source/mazesolver"), os.mkdir("results")
    submit(
        "submission/src",
        "package hw;\n" + JAVA.replace("if (n == 0)", "if (n == 0 && rows > 4)"),
        "Solver.java",
    )
    python = f'exec "{sys.executable}" "$@" --search=0'  # Other tests cover the search for a small maze.
    variables = with_programs(**{"bwrap": "exit 1", "python3.11": python})
    done = subprocess.run([RECIPES / "run_autograder"], env=variables, capture_output=True, text=True)
    assert done.returncode == 0 and "as another user" in done.stderr
    results = json.loads(Path("results/results.json").read_text())
    assert [test["name"] for test in results["tests"] if not test["score"]] == ["12-walled-in.txt"]
    assert [test["name"][:2] for test in results["tests"] if "visibility" in test] == ["13", "14", "15"]
    shutil.rmtree("source/mazes")
    assert subprocess.run([RECIPES / "run_autograder"], env=variables, capture_output=True).returncode


@needs_bash
@needs_java
def test_the_workflow_grades_a_repository(tmp_path):
    step = (RECIPES / "mazes.yml").read_text().split("run: |\n")[1].split("      - ")[0]
    variables = with_programs(mazesolver=f'PYTHONPATH="{ROOT}/py" exec "{sys.executable}" -m mazesolver "$@"')
    variables |= {"RUNNER_TEMP": str(tmp_path), "GITHUB_REPOSITORY": "course/ann"}
    submit("ann/src", JAVA, "Solver.java")
    subprocess.run(["bash", "-ec", textwrap.dedent(step)], cwd="ann", env=variables, check=True)
    assert "15 of 15 mazes right" in Path("feedback/ann.html").read_text()


def test_hidden_mazes_count_but_students_learn_nothing_of_them(capsys):
    assert main(["assignment", "set", "--seed", "1"]) == 0
    for path in Path("set").glob("0*"):
        path.unlink()
    submit("ann", program("walls").replace("    return stack", "    return stack if rows < 10 else []"))
    words = ["set", "ann", "--run", f"{PYTHON} {{maze}}", "--feedback=out", "--gradescope=out/results.json"]
    assert grade(*words, "--hide=14-two-digits", "--hide=15*")["ann"]["score"] == 4
    page, results = Path("out/ann.html").read_text(), json.loads(Path("out/results.json").read_text())
    assert "4 of 4 mazes right" in page and "2 hidden mazes" in page
    assert not any(sign in page for sign in ("two-digits", "long-path", "<svg", "smallest"))
    assert results["output"] == "4 of 4 mazes right. Not counted here: 2 hidden mazes."
    assert [test.get("visibility") for test in results["tests"]] == [None] * 4 + ["after_published"] * 2
    assert main(["grade", "set", "set/expected", "--hide=16*"]) == 2
    assert "matches no maze" in capsys.readouterr().err
