"""Installs what the tests and the benchmark need: Python packages into .venv, npm packages, and Chromium."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

TESTS = Path(__file__).resolve().parent
ROOT = TESTS.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def chromium_on_path():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def npm_tool(name):
    """On Windows the file without an extension is a shell script, which cannot be run."""
    return TESTS / "node_modules" / ".bin" / (f"{name}.cmd" if os.name == "nt" else name)


def run(*command, folder=ROOT):
    print("$", *command, flush=True)
    paths = os.pathsep.join([str(ROOT / "py"), str(TESTS)])
    program = shutil.which(str(command[0])) or sys.exit(f"{command[0]} is not installed.")
    return subprocess.run(
        [program, *command[1:]], cwd=folder, env=os.environ | {"PYTHONPATH": paths}
    ).returncode


def require(*command, folder=ROOT):
    if run(*command, folder=folder):
        sys.exit("Set-up failed at the command above.")


def apt_install(*packages):
    """Only where that needs no password. Returns whether it worked."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    return not (run("apt-get", "update", "-qq") or run("apt-get", "install", "-y", "-qq", *packages))


def prepare(*requirement_files):
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    require(PYTHON, "-m", "pip", "install", "-q", *(f"--requirement={file}" for file in requirement_files))
    if not (shutil.which("npm") or apt_install("npm")):
        sys.exit("The checks need Node.js 20 or newer, with npm.")
    require("npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts", folder=TESTS)
    if not (chromium_on_path() or apt_install("chromium")):
        require(PYTHON, "-m", "playwright", "install", "chromium")
    require(PYTHON, "-c", "from mazesolver.site import runtime; runtime.prepare()")
