"""A student's files, gathered from what was dropped, and which of them start the program or hold mazes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from importlib.util import decode_source
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

from ... import formats
from ...decoding import as_typed, decode
from ...maze import MazeError

MOST_FILES, MOST_BYTES = 200, 5_000_000

_NOT_TEXT = b"\0"
_CLUTTER = re.compile(r"(?:^|/)(?:\.[^/]*|__MACOSX|__pycache__|venv|site-packages|node_modules)(?:/|$)")
_MEDIA = re.compile(r"(?i)\.(?:png|jpe?g|gif|bmp|svg|pdf|docx?|mp[34]|wav|ttf|exe|pyc|zip)$")
_IMPORT = re.compile(r"(?m)^[ \t]*(?:from +([\w.]+) +)?import +([\w., ]*)")
_COMMENT = re.compile(r"(?m)^[ \t]*#.*")
_MAIN_GUARD = re.compile(r"(?m)^if\W+__name__")
_TOP_LEVEL_CALL = re.compile(r"(?m)^(?!def |class )[A-Za-z_].*\(|^(?:while|for|try|with)\b")
_WINDOWS_AND_SERVERS = frozenset({"tkinter", "turtle", "pygame", "flask", "streamlit"})
_READS = re.compile(r"\b(?:open|input|argv|stdin|argparse)\b")
_LOGIC = re.compile(r"(?m)^\s*(?:def|class|for|while|import|from)\b")
_OUR_FUNCTION = re.compile(r"(?m)^def solve\([^,)]+\)")
_NO_MAZE = re.compile(r"(?i)\.(?:py|md|toml|ipynb)$|requirements|readme|licen[cs]e")
_SOLVED = re.compile(r"(?i)(?<!un)solved|solution|output|result")
_TEST_NAME = re.compile(r"(?:^|[/_])[Tt]est(?:s|er)?(?![a-z])|Test(?:s|er)?\.\w+$|conftest\.py$")
_TEST_LIBRARY = re.compile(r"(?m)^\s*(?:import|from)\s+(?:static\s+)?(?:org\.junit|junit|unittest|pytest)\b")


class Project(NamedTuple):
    files: dict[str, str]
    main: str
    mazes: list[str]


def gathered(dropped: Iterable[tuple[str, bytes]]) -> tuple[dict[str, bytes], list[str]]:
    """The text files by name, with zips unpacked; and the names of the rest.

    A top folder that they share is dropped from the names, unless it is a package that the code imports.
    """
    files: dict[str, bytes] = {}
    left_out, size = [], 0
    # If there is too much, the code comes first, and then the smaller files.
    for name, data in sorted(
        _unpacked(dropped), key=lambda file: (not file[0].endswith(".py"), len(file[1]))
    ):
        is_too_much = len(files) == MOST_FILES or size + len(data) > MOST_BYTES
        if is_too_much and name.endswith(".py"):
            raise MazeError(
                f"A project may have {MOST_FILES} text files, of {MOST_BYTES:,} bytes in all. "
                "Choose only the program's own."
            )
        if is_too_much or _MEDIA.search(name) or "\0" in as_typed(data[:1000]):
            left_out.append(name)
        else:
            files[name], size = data, size + len(data)
    imported = {word for name in files if name.endswith(".py") for word in _imports(text_of(files[name]))}
    while len(tops := {name.partition("/")[0] for name in files}) == 1 and not tops & {*imported, *files}:
        files = {name.partition("/")[2]: data for name, data in files.items()}
    return files, sorted(left_out)


def _imports(text: str) -> set[str]:
    return set(re.findall(r"\w+", " ".join(map(" ".join, _IMPORT.findall(text)))))


def _unpacked(dropped: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
    for name, data in dropped:
        if name.lower().endswith(".zip"):
            yield from _in_zip(name, data)
        elif not _CLUTTER.search(inside(name)):
            yield inside(name), data


def _in_zip(zip_name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    try:
        room = 10 * MOST_BYTES  # A small zip may unpack to more than memory holds.
        with ZipFile(BytesIO(data)) as archive:
            for entry in archive.infolist():
                name = inside(entry.filename)
                if not entry.is_dir() and not _CLUTTER.search(name):
                    is_read = not _MEDIA.search(name) and entry.file_size <= min(room, MOST_BYTES)
                    room -= entry.file_size if is_read else 0
                    yield name, archive.read(entry) if is_read else _NOT_TEXT
    except Exception:  # Each decompressor has errors of its own, and zipfile passes them all on.
        raise MazeError(f"{zip_name} is damaged, or has a password.") from None


def inside(name: str) -> str:
    """A file's name as a path that cannot lead out of the project's folder."""
    parts = name.replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", "..")) or "unnamed"


def text_of(data: bytes) -> str:
    """Python files may declare their encoding."""
    try:
        return decode_source(data)
    except (SyntaxError, ValueError):
        return as_typed(data)


def is_test(name: str, text: str) -> bool:
    """For Python and for Java."""
    return bool(_TEST_NAME.search(name) or _TEST_LIBRARY.search(text))


def likely_mains(sources: Mapping[str, str]) -> list[str]:
    """The Python files that could start the program, the likeliest first and tests last."""
    imported = set()
    for name, text in sources.items():
        if not is_test(name, text):
            imported |= _imports(text) - {PurePosixPath(name).stem}

    def rank(name: str) -> tuple[int, ...]:
        text, stem = sources[name], PurePosixPath(name).stem
        makes_mazes = "gen" in stem.lower() and "solv" not in stem.lower()
        return (
            is_test(name, text),
            stem in ("__init__", "setup"),
            not _MAIN_GUARD.search(text) and not _TOP_LEVEL_CALL.search(text),
            stem in imported,
            bool(_imports(text) & _WINDOWS_AND_SERVERS),
            stem.strip("_").lower() != "main",
            makes_mazes,
            not _READS.search(text),
            not _MAIN_GUARD.search(text),
            name.count("/"),
        )

    runnable = [
        name
        for name, text in sorted(sources.items())
        if PurePosixPath(name).stem not in imported or _MAIN_GUARD.search(text)
    ]
    return sorted(runnable or sources, key=rank)


def project_of(found: Mapping[str, bytes]) -> Project | None:
    """None if there is no code: a Python file may be only a maze, written as a list."""
    texts = {name: text_of(data) for name, data in found.items()}
    sources = {name: text for name, text in texts.items() if name.endswith(".py")}
    if all(not _LOGIC.search(text) and _is_maze(text) for text in sources.values()):
        return None
    main = likely_mains(sources)[0]
    names = sorted(texts, key=lambda name: (name != main, name not in sources, name))
    mazes = mazes_among({name: data for name, data in found.items() if not _NO_MAZE.search(name)})
    return Project({name: texts[name] for name in names}, main, mazes)


def mazes_among(found: Mapping[str, bytes]) -> list[str]:
    return [name for name in sorted(found) if not name.endswith(".md") and _is_maze(found[name])]


def _is_maze(data: bytes | str) -> bool:
    try:
        formats.load(data)
    except MazeError as error:
        return isinstance(error, formats.Question)
    return True


def maze_to_open(project: Project, open_file: bytes | None) -> list[str]:
    """The one file that the program is likeliest to be meant for. None, if the open maze will do."""
    if open_file and decode(open_file) in map(decode, project.files.values()):
        return []
    main = _COMMENT.sub("", project.files[project.main])
    code = "".join(_COMMENT.sub("", text) for name, text in project.files.items() if name.endswith(".py"))

    def rank(path: str) -> tuple[bool, ...]:
        file = PurePosixPath(path)
        # The code may add the extension itself.
        named = re.compile(rf"""{re.escape(file.name)}|["']{re.escape(file.stem)}["']""")
        return bool(_SOLVED.search(file.name)), not named.search(main), not named.search(code)

    if project.mazes:
        return [min(project.mazes, key=rank)]
    if not _READS.search(code) and not _OUR_FUNCTION.search(main) and _is_maze(project.files[project.main]):
        return [project.main]
    # A data file must be the maze, so its fault is shown. Else the code would be run on another format.
    data = [name for name in project.files if not _NO_MAZE.search(name)]
    meant = [name for name in data if not open_file or PurePosixPath(name).name in code]
    return [min(meant, key=rank)] if meant and _READS.search(code) else []
