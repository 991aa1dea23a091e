"""The files that a student's program finds: its own, with the open maze in its place among them."""

import builtins
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple
from weakref import WeakSet

from ...decoding import decode
from .console import Console
from .given import Given
from .source import StudentCode
from .surroundings import replaced, write


class Access(NamedTuple):
    moment: int
    kind: Literal["maze", "other maze", "missing", "other", "written"]
    path: Path


class Disk:
    """It notes what the program opens, so that its output can be matched to the maze that it is about.

    With `stands_in`, the open maze is also given in place of the project's other mazes, and of missing files.
    """

    def __init__(self, source: StudentCode, given: Given, console: Console, stands_in: bool) -> None:
        self._source, self._data, self._console, self._stands_in = source, given.data, console, stands_in
        self.name = "maze.txt" if given.name in source.modules else given.name
        self.accesses: list[Access] = []
        self.written: list[tuple[Access, str]] = []
        """What the program left in each text file that it wrote."""
        self._writing: WeakSet[IO[Any]] = WeakSet()
        self._maze_text = decode(given.data)
        # The maze may have been opened from the program's own text.
        self.has_read_maze = self._maze_text in map(decode, source.modules.values())

    def names(self, *kinds: str) -> list[str]:
        return list(dict.fromkeys(access.path.name for access in self.accesses if access.kind in kinds))

    def read_maze(self) -> bytes:
        self._note("maze", Path(self.name))
        return self._data

    def _note(self, kind: Any, path: Path) -> None:
        sys.stdout.flush()
        self.accesses.append(Access(self._console.now, kind, path))
        self.has_read_maze |= kind == "maze"

    @contextmanager
    def serving(self, root: Path, built_ins: dict[str, Any]) -> Iterator[None]:
        """The project is in `root`, and the current folder is its main file's."""
        files = self._source.files
        copies = [root / name for name in files if name.rpartition("/")[2] == self.name]
        self._copies = copies or [Path.cwd() / self.name]
        for path in self._copies:
            write(path, self._data)
        self._copies += [root / name for name in self._source.mazes if files[name] == self._maze_text]
        self._root, self._other_mazes = root, {root / name for name in self._source.mazes}
        self._by_name = {path.name.lower(): path for path in (*root.rglob("*"), *self._copies)}
        self._real_open, self._real_stat = io.open, os.stat
        built_ins["open"] = self._open
        looking = {name: self._looking(getattr(os, name)) for name in ("stat", "listdir", "scandir")}
        try:
            # The library opens files for the program too, as pathlib and fileinput do.
            with replaced(builtins, open=self._open), replaced(io, open=self._open), replaced(os, **looking):
                yield
        finally:
            self._flush()
            for access in {each.path: each for each in self.accesses if each.kind == "written"}.values():
                with suppress(OSError):
                    if "\0" not in (text := decode(access.path.read_bytes())):
                        self.written.append((access, text))

    def _flush(self) -> None:
        """A file that is never closed is written when it is freed, which here may be after the run."""
        for file in list(self._writing):
            with suppress(OSError, ValueError):  # It is closed.
                file.flush()

    def _exists(self, path: Path) -> bool:
        with suppress(OSError, ValueError):
            return bool(self._real_stat(path))
        return False

    def _find(self, name: Any) -> Path:
        """A path that was right only on its author's computer leads to the project's file of that name."""
        path = Path(os.path.abspath(os.fsdecode(name).replace("\\", "/")))
        return path if self._exists(path) else self._by_name.get(path.name.lower(), path)

    def _looking(self, real: Callable[..., Any]) -> Callable[..., Any]:
        def look(path: Any = ".", **options: Any) -> Any:
            try:
                return real(path, **options)
            except FileNotFoundError:
                found = self._find(path)
                # The library looks for files of its own, elsewhere.
                is_data = found.suffix not in ("", ".py") and found.is_relative_to(self._root.parent)
                if is_data and not self._exists(found):
                    self._note("missing", found)
                    if self._stands_in and not self.has_read_maze:
                        found = self._copies[0]
                return real(found, **options)

        return look

    def _open(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if file in (0, "/dev/stdin"):
            return sys.stdin.buffer if "b" in mode else sys.stdin
        if not isinstance(file, int):
            file = self._to_read(self._find(file)) if "r" in mode else self._to_write(file)
        self._flush()
        opened = self._real_open(file, mode, *args, **options)
        if opened.writable():
            self._writing.add(opened)
        return opened

    def _to_read(self, path: Path) -> Path:
        if any(access.path == path and access.kind == "written" for access in self.accesses):
            self._note("other", path)  # It may have made a maze of its own, over the open one.
        elif path not in self._copies and (path in self._other_mazes or not self._exists(path)):
            if self._stands_in:
                self._note("maze", path)
                return self._copies[0]
            self._note("other maze" if path in self._other_mazes else "missing", path)
        elif path.is_relative_to(self._root):
            self._note("maze" if path in self._copies else "other", path)
        return path

    def _to_write(self, name: Any) -> Path:
        """A folder that was empty did not come with the project, and one on another computer is not here."""
        path = Path(os.path.abspath(os.fsdecode(name)))
        if not self._exists(path.parent):
            path = self._root / path.name
        self._note("written", path)
        return path
