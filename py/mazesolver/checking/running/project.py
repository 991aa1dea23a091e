"""A student's files, gathered from what was dropped, and which of them starts the program."""

import re
from collections.abc import Iterable, Iterator, Mapping
from importlib.util import decode_source
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile

from ...decoding import as_typed
from ...maze import MazeError

MOST_FILES, MOST_BYTES = 200, 5_000_000

_CLUTTER = re.compile(r"(?:^|/)(?:\.[^/]*|__MACOSX|__pycache__|venv|site-packages|node_modules)(?:/|$)")
_MEDIA = re.compile(r"(?i)\.(?:png|jpe?g|gif|bmp|svg|pdf|docx?|mp[34]|wav|ttf|exe|pyc|zip)$")
_IMPORT = re.compile(r"(?m)^[ \t]*(?:from +([\w.]+) +)?import +([\w., ]*)")
_MAIN_GUARD = re.compile(r"(?m)^if\W+__name__")
_READS = re.compile(r"\b(?:open|input|argv|stdin|argparse)\b")
_TEST_NAME = re.compile(r"(?:^|[/_])[Tt]est(?:s|er)?(?![a-z])|Test(?:s|er)?\.\w+$|conftest\.py$")
_TEST_LIBRARY = re.compile(r"(?m)^\s*(?:import|from)\s+(?:static\s+)?(?:org\.junit|junit|unittest|pytest)\b")


def gathered(dropped: Iterable[tuple[str, bytes]]) -> tuple[dict[str, bytes], list[str]]:
    """The text files by name, with zips unpacked and no shared top folder; and the names of the rest."""
    files, left_out, size = {}, [], 0
    for name, data in _unpacked(dropped):
        if _MEDIA.search(name) or "\0" in as_typed(data[:1000]):
            left_out.append(name)
            continue
        files[name], size = data, size + len(data)
        if len(files) > MOST_FILES or size > MOST_BYTES:
            raise MazeError(
                f"A project may have {MOST_FILES} text files, of {MOST_BYTES:,} bytes in all. "
                "Choose only the program's own."
            )
    while len({name.partition("/")[0] for name in files}) == 1 and all("/" in name for name in files):
        files = {name.partition("/")[2]: data for name, data in files.items()}
    return files, left_out


def _unpacked(dropped: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
    for name, data in dropped:
        if name.lower().endswith(".zip"):
            yield from _in_zip(name, data)
        elif not _CLUTTER.search(inside(name)):
            yield inside(name), data


def _in_zip(zip_name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            for entry in archive.infolist():
                name = inside(entry.filename)
                if not entry.is_dir() and not _CLUTTER.search(name):
                    with archive.open(entry) as file:
                        yield name, b"" if _MEDIA.search(name) else file.read(MOST_BYTES + 1)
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
            words = re.findall(r"\w+", " ".join(map(" ".join, _IMPORT.findall(text))))
            imported |= set(words) - {PurePosixPath(name).stem}

    def rank(name: str) -> tuple[int, ...]:
        text, stem = sources[name], PurePosixPath(name).stem
        makes_mazes = "gen" in stem.lower() and "solv" not in stem.lower()
        return (
            is_test(name, text),
            stem in ("__init__", "setup"),
            stem in imported,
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
