"""Who handed in what: in folders, zips and files of their own, or in a course system's download."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count, filterfalse
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from zipfile import ZipFile

from ..maze import MazeError
from . import layout
from .course_systems import Upload, entry_of, without_number


@dataclass(frozen=True)
class Submission:
    name: str
    """No two of a class have the same."""
    path: Path | None = None
    """The folder, zip or file, if it is not from a download."""
    parts: Sequence[tuple[str, Path]] = ()
    """Otherwise its files, each with the name that the student gave it, or "" for a folder of them."""
    id: str = ""
    is_late: bool = False

    def unpack(self, to: Path) -> None:
        if self.path:
            layout.unpack(self.path, to)
        else:
            layout.assemble(self.parts, to)


@contextmanager
def collected(
    paths: Sequence[Path], expected_names: Collection[str], tell: Callable[[str], None]
) -> Iterator[list[Submission]]:
    """The downloads stay unpacked until this is left. A file with an expected name is never renamed."""
    if missing := [path for path in paths if not path.exists()]:
        raise MazeError(f"There is no submission at {missing[0]}.")
    with TemporaryDirectory(prefix="mazesolver-", ignore_cleanup_errors=True) as scratch:
        given = list(dict.fromkeys(Path(os.path.abspath(path)) for path in paths))
        downloads = _downloads(given, Path(scratch))
        entries: list[Upload] = []
        for path, inside in downloads.items():
            entries += filter(None, map(entry_of, inside))
            for stray in filterfalse(entry_of, inside):
                tell(f"{path.name}: {stray.name} has no student's name, so it is left out.")
        plain = [path for path in given if path not in downloads]
        found = [Submission(name, path) for name, path in _named(plain).items()]
        # The folder is part of the key, so that no student can hand in a file in another's name.
        by_student: defaultdict[tuple[Path, str], list[Upload]] = defaultdict(list)
        for entry in dict.fromkeys(entries):
            by_student[entry.path.parent, entry.student].append(entry)
        found += [_of_entries(own, expected_names, tell) for own in by_student.values()]
        yield _told_apart(found)


def _downloads(given: Sequence[Path], scratch: Path) -> dict[Path, list[Path]]:
    """The paths that come from a course system, each with the files and folders that it stands for."""
    found = {}
    for path in given:
        if entry_of(path):
            found[path] = [path]
        elif folder := _download(path, scratch):
            found[path] = layout.listed(folder)
    if 2 * len(found) >= len(given):
        return found
    # Among ordinary submissions, a lone hw_3_2026_final.py only happens to look like a file of Canvas.
    return {path: inside for path, inside in found.items() if len(_students(inside)) > 1}


def _students(paths: Sequence[Path]) -> set[str]:
    return {entry.student for entry in map(entry_of, paths) if entry}


def _download(path: Path, scratch: Path) -> Path | None:
    """The folder that has a download's entries, if `path` is a download, packed or not."""
    if path.is_dir():
        return _folder_of_entries(path)
    if path.suffix.lower() != ".zip":
        return None
    try:
        with ZipFile(path) as archive:
            names = {part for name in archive.namelist() for part in name.split("/")[:2] if part}
    except Exception:  # Taken for one student's, it is reported as damaged.
        return None
    if not any(entry_of(scratch / name) for name in names):
        return None
    folder = Path(mkdtemp(dir=scratch))
    try:
        layout.extract(path, folder, layout.MOST_IN_A_DOWNLOAD)
    except MazeError as error:
        raise MazeError(f"{path.name}: {error}") from None
    return _folder_of_entries(folder)


def _folder_of_entries(folder: Path) -> Path | None:
    """At least half of what it holds is named by a course system. Zipping it again adds a folder."""
    for _ in range(2):
        inside = layout.listed(folder)
        entries = list(filter(None, map(entry_of, inside)))
        if entries and 2 * len(entries) >= len(inside):
            return folder
        if len(inside) != 1 or not inside[0].is_dir():
            break
        folder = inside[0]
    return None


def _of_entries(
    entries: list[Upload], expected_names: Collection[str], tell: Callable[[str], None]
) -> Submission:
    last = max(entries, key=lambda entry: entry.attempt)
    if any(entry.attempt != last.attempt for entry in entries):
        tell(f"{last.name} has several attempts. The last is graded, of {last.attempt}.")
    files = [
        (entry.file, entry.path)
        for entry in entries
        if entry.attempt == last.attempt and entry.file is not None
    ]
    if last.may_be_renumbered:
        # part-1.c and part-2.c are two files, and keep their names.
        takers = Counter(without_number(file) for file, _ in files)
        for at, (file, path) in enumerate(files):
            if takers[without_number(file)] == 1 and file not in expected_names:
                files[at] = without_number(file), path
    name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", last.name).strip(". ")  # It names the student's reports.
    return Submission(name or "_", parts=files, id=last.id, is_late=last.is_late)


def _named(paths: Sequence[Path]) -> Mapping[str, Path]:
    """The last part of each path or, if those do not tell them apart, as much more as it takes."""
    for parts in range(1, max((len(path.parts) for path in paths), default=0)):
        names = {"/".join(path.parts[1:][-parts:]): path for path in paths}
        if len(names) == len(paths):
            return names
    return {str(path): path for path in paths}


def _told_apart(submissions: Sequence[Submission]) -> list[Submission]:
    """Namesakes get their ids. Case is no help, since many file systems ignore it."""
    bearers = Counter(each.name.casefold() for each in submissions)
    taken = {each.name.casefold() for each in submissions if each.path}
    renamed = []
    for each in submissions:
        name = each.name
        if not each.path:
            if bearers[name.casefold()] > 1 and each.id:
                name = f"{name} ({each.id})"
            stem, numbers = name, count(2)
            while name.casefold() in taken:
                name = f"{stem} {next(numbers)}"
            taken.add(name.casefold())
        renamed.append(replace(each, name=name))
    return renamed
