"""The `mazesolver` command. With no command name, it solves the files it is given."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from ..maze import MazeError
from . import commands

SOLVED, UNSOLVED, BAD_INPUT = 0, 1, 2


def complain(message: str) -> None:
    print(f"mazesolver: {message}", file=sys.stderr)


def _command(name: str) -> ModuleType:
    return import_module(f".{name}", commands.__name__)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser("mazesolver", formatter_class=argparse.RawDescriptionHelpFormatter)
    others = [module.name for module in iter_modules(commands.__path__) if module.name != "solve"]
    name = words.pop(0) if words and words[0] in others else "solve"
    command = _command(name)
    parser.description = command.__doc__
    if name != "solve":
        parser.prog += f" {name}"
    elif {"-h", "--help"} & set(words):  # Importing every command would slow each run.
        parser.epilog = "other commands:\n" + "".join(
            f"  {each:14}{_command(each).__doc__}\n" for each in others
        )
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
