"""Find the program in what a student handed in, however it was packed."""

import errno
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from glob import glob
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from ..checking.text import excerpt
from ..maze import MazeError

SEVERAL_FOLDERS = "There are several folders"

_LEFT_OUT = ".git", "__MACOSX"
_MOST_UNPACKED, MOST_IN_A_DOWNLOAD = 1_000_000_000, 20_000_000_000
_FILE_NAME = re.compile(r"(?![-/])[^{}=:]*\.[A-Za-z]\w*")


def unpack(submission: Path, to: Path) -> None:
    """Copy a folder or a file, or extract a zip."""
    if submission.is_dir():
        shutil.copytree(submission, to, symlinks=True, ignore=shutil.ignore_patterns(*_LEFT_OUT))
        to.chmod(0o700)
    else:
        to.mkdir()
        (extract if submission.suffix.lower() == ".zip" else shutil.copy)(submission, to)


def assemble(parts: Sequence[tuple[str, Path]], to: Path) -> None:
    """Put together a student's part of a download, and unpack the zips in it."""
    to.mkdir(mode=0o700)
    for name, path in parts:
        for file in listed(path) if path.is_dir() else [path]:
            add(file, file.name if path.is_dir() else name, to)
    archives = [file for file in listed(to) if file.suffix.lower() == ".zip" and is_own_file(file, to)]
    for archive in archives:
        # Each goes into a new folder, so that nothing is overwritten.
        with TemporaryDirectory(dir=to.parent) as name:
            packed = archive.rename(Path(name, archive.name))
            extract(packed, archive, _MOST_UNPACKED // len(archives))
    # A lone zip is the whole submission, and commands may name the folders in it.
    if len(archives) == 1 and archives[0].is_dir():
        inside = list(archives[0].iterdir())
        if not any(os.path.lexists(to / each.name) for each in inside):
            for each in inside:
                each.rename(to / each.name)
            archives[0].rmdir()


def add(source: Path, name: str | Path, folder: Path, follow_links: bool = False) -> None:
    """Copy a file or a folder into a submission, in place of any files of the same names."""
    if source.is_dir() and (follow_links or not source.is_symlink()):
        for inner in source.iterdir():
            if inner.name not in _LEFT_OUT:
                add(inner, Path(name, inner.name), folder, follow_links)
    else:
        shutil.copy(source, room_for(name, folder), follow_symlinks=follow_links)


def listed(folder: Path) -> list[Path]:
    """What it holds, without what archivers and file managers add."""
    inside = sorted(folder.iterdir())
    return [path for path in inside if path.name not in _LEFT_OUT and not path.name.startswith(".")]


def extract(file: Path, to: Path, most_bytes: int = _MOST_UNPACKED) -> None:
    try:
        with ZipFile(file) as archive:
            kept = [each for each in archive.infolist() if each.filename.split("/")[0] not in _LEFT_OUT]
            if sum(each.file_size for each in kept) > most_bytes:
                raise MazeError(f"The zip file holds more than {most_bytes:,} bytes.")
            archive.extractall(to, kept)
    except MazeError:
        raise
    except Exception as error:  # Each decompressor has errors of its own, and zipfile passes them all on.
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise
        raise MazeError("The zip file is damaged, or has a password.") from None


def room_for(name: str | Path, folder: Path) -> Path:
    """Clear the way for a new file. A student's link on that way could lead to the teacher's files."""
    if ".." in Path(name).parts or not Path(name).name:
        raise MazeError(f"A file cannot be called {excerpt(str(name))}.")
    file = folder / name
    for parent in reversed(Path(name).parents[:-1]):
        if (folder / parent).is_symlink():
            (folder / parent).unlink()
        (folder / parent).mkdir(exist_ok=True)
    file.unlink(missing_ok=True)
    return file


def is_own_file(file: Path, folder: Path) -> bool:
    """A link may lead out of the submission, to the answers."""
    return file.is_file() and file.resolve().is_relative_to(folder.resolve())


def paths_in(words: Iterable[str]) -> list[str]:
    """What may be paths in words such as `a:b`, `-Ia` and `--jar=a`."""
    return [re.sub("^-[A-Za-z]", "", part) for word in words for part in re.split("[:=]", word)]


def files_named(words: Sequence[str]) -> list[str]:
    """The words of a command that look like the names of a submission's files."""
    return [word for word in words if _FILE_NAME.fullmatch(word)]


def folder_with(root: Path, patterns: Sequence[str]) -> Path | None:
    """The folder nearest the top that has a file for one of `patterns`. Two as near are an error."""
    level = [root]
    while level:
        found = [each for each in level if any(matches(pattern, each) for pattern in patterns)]
        if len(found) > 1:
            raise MazeError(f"{SEVERAL_FOLDERS} with {' or '.join(patterns)}: {_names(found, root)}.")
        if found:
            return found[0]
        level = [inner for each in level for inner in _folders(each)]
    return None


def unwrapped(root: Path, paths: Sequence[str]) -> Path:
    """Of the lone folders that wrap a submission, the outermost that has the most of `paths`.

    A pattern with `**/` matches in all of them, and a lone folder may as well be a Java package.
    """
    nested = [root]
    while len(inside := listed(nested[-1])) == 1 and inside == list(_folders(nested[-1])):
        nested += inside
    own = [path for path in paths if ".." not in Path(path).parts]
    return max(nested, key=lambda folder: sum(os.path.lexists(folder / path) for path in own))


def matches(pattern: str, folder: Path) -> list[str]:
    return sorted(glob(pattern, root_dir=folder, recursive=True))


def _folders(parent: Path) -> Iterator[Path]:
    for each in sorted(parent.iterdir()):
        if each.is_dir() and not each.is_symlink() and not each.name.startswith("."):
            yield each


def _names(paths: Sequence[Path], root: Path) -> str:
    return excerpt(", ".join(path.relative_to(root).as_posix() for path in paths))
