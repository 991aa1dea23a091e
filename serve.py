"""Serve Maze Solver and open it in the browser. `python serve.py --help` lists the options."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is how an older Python finds out)
        sys.exit("Maze Solver needs Python 3.11 or newer.")
    sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))
    from mazesolver.cli import main

    sys.exit(main(["serve", *sys.argv[1:]]))
