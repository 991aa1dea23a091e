"""The `mazesolver` command. With no command name, it solves the files it is given."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..maze import MazeError

SOLVED, UNSOLVED, BAD_INPUT = 0, 1, 2

COMMANDS = {
    "compare": "run every solver on one maze and print a table",
    "convert": "write a maze in another format, or as SVG",
    "generate": "make mazes",
    "check": "check a program's printout against a maze",
    "serve": "serve the page, or build it for a static host",
}


def complain(message: str) -> None:
    print(f"mazesolver: {message}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser("mazesolver", formatter_class=argparse.RawDescriptionHelpFormatter)
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        parser.prog += f" {name}"
        parser.description = COMMANDS[name]
    else:
        name = "solve"
        parser.description = "Solve maze files and print the course printout."
        parser.epilog = "other commands:\n" + "".join(f"  {key:14}{text}\n" for key, text in COMMANDS.items())
    # Each command is a module with `configure` and `run`, imported only when it is the one wanted.
    command = import_module(f".{name}", __name__)
    command.configure(parser)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int = command.run(parser.parse_intermixed_args(words))
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # Python flushes again on the way out, and would report the closed pipe then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        complain("There is not enough memory for this maze. Try the shortest solver, or a smaller maze.")
    except MazeError as error:
        complain(str(error))
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
    return BAD_INPUT
