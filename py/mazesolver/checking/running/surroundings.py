"""What a student's code finds round it: its own files, and a maze file wherever it looks for one."""

import builtins
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, chdir, contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType, ModuleType
from typing import Any

from .console import MazeFile
from .source import StudentCode

_FILE_NAME = re.compile(r"(?:\./)?(?:\w[\w-]{0,60}/){0,4}\w[\w-]{0,60}\.[A-Za-z]{1,4}")


class Loader(SourceFileLoader):
    """Loads one of the student's files with its checkpoints, and with the built-ins that serve them."""

    def __init__(self, name: str, path: str, code: CodeType, built_ins: dict[str, Any]) -> None:
        super().__init__(name, path)
        self._code, self._built_ins = code, built_ins

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(__builtins__=self._built_ins, __loader__=self, __file__=self.path)
        exec(self._code, vars(module))


class Folder:
    """The project on disk. It finds the project's modules for `import`."""

    def __init__(self, path: Path, source: StudentCode, built_ins: dict[str, Any]) -> None:
        self.path, self._source, self._built_ins = path, source, built_ins

    def loader(self, module: str, file: str) -> Loader:
        return Loader(module, str(self.path / file), self._source.compiled(file), self._built_ins)

    def find_spec(self, name: str, path: Sequence[str] | None, _target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if (
            not spec
            or not spec.origin
            or not (origin := Path(spec.origin).resolve()).is_relative_to(self.path)
        ):
            return None
        file = origin.relative_to(self.path).as_posix()
        if file in self._source.modules:
            spec.loader = self.loader(name, file)
        return spec


@contextmanager
def replaced(owner: object, **values: object) -> Iterator[None]:
    before = {name: getattr(owner, name) for name in values}
    vars(owner).update(values)
    try:
        yield
    finally:
        vars(owner).update(before)


@contextmanager
def project_folder(source: StudentCode, built_ins: dict[str, Any]) -> Iterator[Folder]:
    """As in a terminal, the code runs beside its main file, and its modules hide any of the same names."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as name, ExitStack() as stack:
        folder = Folder(Path(name).resolve(), source, built_ins)
        for file, text in source.files.items():
            _write(folder.path / file, text.encode(errors="replace"))
        home = (folder.path / source.main).parent
        own_names = {path.stem for path in home.glob("*.py")} | {"__main__"}
        hidden = {name: sys.modules.pop(name) for name in own_names if name in sys.modules}
        stack.enter_context(chdir(home))
        stack.enter_context(
            replaced(
                sys,
                path=[str(home), str(folder.path), *sys.path],
                meta_path=[*sys.meta_path],
                path_importer_cache=dict(sys.path_importer_cache),
            )
        )
        finders: list[Any] = sys.meta_path
        finders.insert(finders.index(PathFinder), folder)
        known = set(sys.modules)
        try:
            yield folder
        finally:
            for name in sys.modules.keys() - known:
                if _is_inside(sys.modules[name], folder.path):
                    del sys.modules[name]
            sys.modules.update(hidden)


def _is_inside(module: object, folder: Path) -> bool:
    """A package without __init__.py has no file, only its folders."""
    fields = getattr(module, "__dict__", {})
    return str(folder) in f"{fields.get('__file__')} {fields.get('__path__')}"


@contextmanager
def maze_everywhere(maze: MazeFile, mentioned: Iterable[str], built_ins: dict[str, Any]) -> Iterator[None]:
    """The maze is in every file that the program mentions or opens, unless the project has that file."""
    _write(Path(maze.name), maze.data)
    copies = {os.path.abspath(maze.name)}
    for name in filter(_FILE_NAME.fullmatch, mentioned):
        if not name.endswith(".py") and not os.path.exists(name):
            _write(Path(name), maze.data)
            copies.add(os.path.abspath(name))
    own_file, real_open = os.path.abspath(maze.name), io.open

    def open_file(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if file in (0, "/dev/stdin"):
            return sys.stdin.buffer if "b" in mode else sys.stdin
        if "r" in mode and not isinstance(file, int):
            if not os.path.exists(file):
                file = own_file
            maze.is_read |= os.path.abspath(file) in copies
        return real_open(file, mode, *args, **options)

    built_ins["open"] = open_file
    # The library opens files for the program too, as pathlib and fileinput do.
    with replaced(builtins, open=open_file), replaced(io, open=open_file):
        yield


def _write(path: Path, data: bytes) -> None:
    with suppress(OSError):  # A file may have the name of a folder.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
