"""Runs every check and test, installing what they need. Arguments go to pytest."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import PYTHON, TESTS, apt_install, npm_tool, prepare, run

prepare(TESTS / "requirements.txt")
if not (shutil.which("firefox-esr") or shutil.which("firefox")):
    apt_install("firefox-esr")  # Without it, the one Firefox test is skipped.
if not shutil.which("bwrap"):
    apt_install("bubblewrap")  # Without it, or the right to use it, its tests are skipped.
if not shutil.which("pdftoppm"):
    apt_install("poppler-utils")  # Without it, the test of a book's PDF is skipped.

checks = [
    (PYTHON, "-m", "pytest", "-q", "-n", "2", "--dist", "worksteal", *sys.argv[1:]),
    (PYTHON, "-m", "ruff", "check"),
    (PYTHON, "-m", "ruff", "format", "--check"),
    (PYTHON, "-m", "mypy"),
    (PYTHON.with_stem("lint-imports"), "--no-cache"),
    (npm_tool("biome"), "ci", "--error-on-warnings", "--colors=off"),
    (npm_tool("tsc"), "-p", "tests/tsconfig.json"),
    (npm_tool("tsc"), "-p", "tests/tsconfig.node.json"),
]
# The linters run beside the tests, in the time that those spend waiting for a browser.
with ThreadPoolExecutor(2) as pool:
    statuses = list(pool.map(lambda check: run(*check), checks))
failed = [check for check, status in zip(checks, statuses, strict=True) if status]
for check in failed:
    print("FAILED:", *check)
sys.exit(bool(failed))
