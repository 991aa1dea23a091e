"""Find the compilers and libraries that are installed outside the system's folders, as under a home."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import gettempdir

from ..layout import paths_in

_VARIABLES = (
    *("JAVA_HOME", "CLASSPATH", "GOROOT", "DOTNET_ROOT", "RUSTUP_HOME", "ASDF_DATA_DIR"),
    *("CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"),
)
_BESIDE_PROGRAMS = (
    *("bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"),
    *("versions", "version", "plugins", "pyenv.d"),  # Of pyenv and its like.
)
"""The parts of an installation. The rest of the folder above a `bin` may be the teacher's own."""


def paths(commands: Sequence[Sequence[str]], variables: Mapping[str, str]) -> list[Path]:
    """What the search path, the toolchains' variables and the commands point to."""
    found = _absolute(variables.get(name, "") for name in _VARIABLES)
    found += [base / "lib" for base in _absolute([variables.get("PYTHONUSERBASE", "")])]
    found += _absolute(word for words in commands for word in words)
    folders = _absolute([variables.get("PATH", "")])
    for program in _absolute(shutil.which(words[0]) or "" for words in commands):
        found.append(program)
        folders += [each.parent for each in (program, program.resolve()) if each.parent.name == "bin"]
    for folder in folders:
        found += _installation(folder)
    # These hold the teacher's own files, even if they are on the search path.
    own = _home(), Path.cwd(), Path(gettempdir()).resolve()
    found = [path for path in found if not any(each.is_relative_to(path.resolve()) for each in own)]
    return with_targets(found)


def with_targets(found: Iterable[Path]) -> list[Path]:
    """Those that exist, under their own names and under those that their links lead to."""
    both = (each for path in found for each in (Path(os.path.abspath(path)), path.resolve()))
    return [path for path in both if os.path.exists(path) and path.parts[1:2] not in (("dev",), ("proc",))]


def _home() -> Path:
    return Path(os.path.expanduser("~")).resolve()


def _absolute(texts: Iterable[str]) -> list[Path]:
    """The paths in texts such as `/a:/b`, `-I/a`, `--jar=/a` and `/lib/*`."""
    parts = (part.removesuffix("*") for part in paths_in(texts))
    return [Path(part) for part in parts if os.path.isabs(part) and os.path.exists(part)]


def _installation(programs: Path) -> Iterator[Path]:
    yield programs
    if programs.name in ("bin", "shims") and programs.parent.resolve() != _home():
        yield from (programs.parent / name for name in _BESIDE_PROGRAMS)
    settings = programs.parent / "pyvenv.cfg"
    if os.path.isfile(settings):  # A virtual environment uses the library of the Python that made it.
        for home in re.findall(r"(?m)^home *= *(/.*)", settings.read_text("utf-8", "replace")):
            yield from (Path(home).parent / name for name in _BESIDE_PROGRAMS)
