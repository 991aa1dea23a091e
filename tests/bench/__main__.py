"""`python tests/bench` installs what the benchmark needs, and runs it."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from environment import PYTHON, TESTS, prepare, run

prepare(TESTS / "requirements.txt", TESTS / "bench" / "requirements.txt")
sys.exit(run(PYTHON, "-m", "bench.suite", *sys.argv[1:]))
