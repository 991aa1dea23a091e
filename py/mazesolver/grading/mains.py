"""Find what may start a program: a Java class with a main method, or a Python file."""

import re
from pathlib import Path
from typing import NamedTuple

from ..checking.running.project import is_test, likely_mains
from ..maze import MazeError
from . import layout

_JAVA_ASIDE = re.compile(r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"')
_JAVA_MAIN, _JAVA_PACKAGE = re.compile(r"\bvoid\s+main\s*\("), re.compile(r"\bpackage\s+([\w.]+)\s*;")


class Main(NamedTuple):
    word: str
    """What stands for {main}."""
    is_test: bool


def mains_in(folder: Path) -> list[Main]:
    """The likeliest first, and tests last."""
    if sources := _sources(folder, "**/*.java"):
        code = {name: _JAVA_ASIDE.sub("", text) for name, text in sources.items()}
        found = [
            Main(
                ".".join([*_JAVA_PACKAGE.findall(text)[:1], Path(name).stem]),
                is_test(Path(name).as_posix(), text),
            )
            for name, text in code.items()
            if _JAVA_MAIN.search(text)
        ]
    else:
        sources = _sources(folder, "*.py")
        found = [Main(f"./{name}", is_test(name, sources[name])) for name in likely_mains(sources)]
    if not found:
        raise MazeError("One Java class or Python file must start the program. None was found.")
    return sorted(found, key=lambda main: main.is_test)


def needing_junit(folder: Path) -> set[Path]:
    """The Java files that use JUnit, or use a class that does, and so cannot compile without it.

    A file that starts the program is never among them, so that the compiler gives the true reason for it.
    """
    names_in = {}
    for name, text in _sources(folder, "**/*.java").items():
        code = _JAVA_ASIDE.sub("", text)
        if not _JAVA_MAIN.search(code) or is_test(Path(name).as_posix(), "") or "@Test" in code:
            names_in[Path(name)] = set(re.findall(r"\w+", code))
    needy, missing = set[Path](), {"junit"}
    while found := {file for file in names_in.keys() - needy if names_in[file] & missing}:
        needy |= found
        missing = {file.stem for file in found}
    return needy


def _sources(folder: Path, pattern: str) -> dict[str, str]:
    names = [name for name in layout.matches(pattern, folder) if layout.is_own_file(folder / name, folder)]
    return {name: (folder / name).read_text("utf-8", "replace") for name in names}
