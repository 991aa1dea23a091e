"""The `mazesolver` command. With no command name, it solves the files it is given."""

import argparse
import errno
import gc
import glob
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import NoReturn

from .. import __version__
from ..maze import MazeError
from . import commands

SOLVED, UNSOLVED, BAD_INPUT = 0, 1, 2


def printable(text: str) -> str:
    """A file's name, or other text from outside, made safe for a terminal: control codes are spelled out."""
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def complain(message: str) -> None:
    print(f"mazesolver: {printable(message)}", file=sys.stderr)


def show_progress(text: str) -> None:
    """On a terminal, in place of the text that was shown last."""
    if sys.stderr.isatty():
        print(f"\r{text:50}\r", end="", file=sys.stderr, flush=True)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """The usual list of every option would bury the fault."""
        complain(f"{message.removesuffix('.')}. See {self.prog} --help.")
        sys.exit(BAD_INPUT)


def _expand_wildcards(args: argparse.Namespace) -> argparse.Namespace:
    """The shells of Windows leave `*.txt` to the program."""

    def matches(name: str) -> list[str]:
        return [name] if os.path.lexists(name) else sorted(glob.glob(name.replace("[", "[[]"))) or [name]

    if isinstance(getattr(args, "files", None), list):
        args.files = [match for name in args.files for match in matches(name)]
    elif isinstance(getattr(args, "file", None), str):
        args.file, *others = matches(args.file)
        if others:
            raise MazeError(f"This command takes one file, and {len(others) + 1} match. Name one of them.")
    return args


def _refuse_to_read_twice(args: argparse.Namespace) -> None:
    if [*vars(args).values(), *getattr(args, "files", ())].count("-") > 1:
        raise MazeError("Only one file can be standard input. Give the other by its name.")


def _is_closed_pipe(error: OSError) -> bool:
    is_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_pipe


def _meant_command(word: str, names: Sequence[str]) -> str | None:
    """A misspelt command would be taken for a file to solve, and its options would get the blame."""
    if not word.isalpha() or word in names or os.path.lexists(word):
        return None
    from difflib import get_close_matches  # Only here, since it would slow every other run.

    return next(iter(get_close_matches(word, names, cutoff=0.75)), None)


def _command(name: str) -> ModuleType:
    return import_module(f".{name}", commands.__name__)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["help"] and not os.path.lexists("help"):
        words = [*words[1:], "--help"]
    parser = _Parser("mazesolver", formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--version", action="version", version=f"mazesolver {__version__}")
    names = [module.name for module in iter_modules(commands.__path__)]
    if words and (meant := _meant_command(words[0], names)):
        parser.error(f"There is no command or file called {words[0]}. Perhaps you mean {meant}")
    name = words.pop(0) if words and words[0] in names else "solve"
    command = _command(name)
    if argv is None:  # Collecting the imported modules at exit would take a tenth of a short run.
        gc.freeze()
    parser.description = command.__doc__
    if name != "solve":
        parser.prog += f" {name}"
    elif {"-h", "--help"} & set(words):  # Importing every command would slow each run.
        parser.epilog = "commands:\n" + "".join(f"  {each:14}{_command(each).__doc__}\n" for each in names)
    command.configure(parser)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = _expand_wildcards(parser.parse_intermixed_args(words))
        _refuse_to_read_twice(args)
        status: int = command.run(args)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        complain("There is not enough memory for this maze. Try the shortest solver, or a smaller maze.")
    except MazeError as error:
        complain(str(error))
    except OSError as error:
        if _is_closed_pipe(error):
            # Python flushes again on the way out, and would report the closed pipe then.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        complain(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
    return BAD_INPUT
