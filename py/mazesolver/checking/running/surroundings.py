"""The interpreter as a student's code finds it: its own modules, and a terminal that makes nobody wait."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, chdir, contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType, ModuleType
from typing import Any

from . import colours
from .console import Console
from .source import StudentCode
from .stopping import Stop

_SCREEN_COMMAND = re.compile(r"(?i)\W*(?:cmd\W+c\W+)?(?:clear|cls|pause|color|title|chcp)\b")
_USES = "getattr call getitem setitem contains enter sub rsub mul truediv floordiv eq ne lt le gt ge"
_MADE_ANEW = frozenset({"__main__", "logging", "fileinput"})
"""Each run has its own, since they keep hold of its streams and files."""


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
        origin = Path(spec.origin).resolve() if spec and spec.origin else None
        if not spec or not origin or not origin.is_relative_to(self.path):
            return None
        file = origin.relative_to(self.path).as_posix()
        if file in self._source.modules:
            spec.loader = self.loader(name, file)
        return spec


class Dummies:
    """Stands in for missing packages, which often only add colour or draw a picture after the answer."""

    def __init__(self, packages: Sequence[str], console: Console) -> None:
        self.packages, self._console = packages, console
        self.first_used: int | None = None
        """What was printed from this moment on may not be what the real packages would give."""

        def use(*_args: object, **_options: object) -> str:
            self.note_use()
            return self._dummy

        def attribute(dummy: str, name: str) -> object:
            """The methods of str are hidden: `window.title("Maze")` must not call str.title."""
            return str.__getattribute__(dummy, name) if name.startswith("__") else use()

        # For a class that extends one of the package's, as a window does.
        base = type("Missing", (), {"__init__": self.note_use, "__getattr__": use})
        # An empty text, as a colour's code may be. Whatever is done with it gives it back.
        methods = {f"__{name}__": use for name in _USES.split()} | {
            "__iter__": lambda _: iter([use(), use()]),  # As in `figure, axes = subplots()`.
            "__getattribute__": attribute,
            "__hash__": str.__hash__,
            "__format__": lambda *_: "",
            "__exit__": lambda *_: False,
            "__mro_entries__": lambda *_: (base,),
        }
        self._dummy: str = type("Missing", (str,), methods)()

    def note_use(self, *_args: object, **_options: object) -> None:
        if self.first_used is None:
            sys.stdout.flush()
            self.first_used = self._console.now

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if name.partition(".")[0] in self.packages else None

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        def attribute(name: str) -> object:
            if name != "__all__":
                return self._dummy
            self.note_use()  # After `import *` its names are missing, which is no fault of the program's.
            return []

        vars(module).update(__file__="", __getattr__=attribute)


@contextmanager
def replaced(owner: object, **values: object) -> Iterator[None]:
    before = {name: getattr(owner, name) for name in values}
    vars(owner).update(values)
    try:
        yield
    finally:
        vars(owner).update(before)


def write(path: Path, data: bytes) -> None:
    with suppress(OSError):  # A file may have the name of a folder.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


@contextmanager
def project_folder(source: StudentCode, built_ins: dict[str, Any], dummies: Dummies) -> Iterator[Folder]:
    """As in a terminal, the code runs beside its main file, and its modules hide any of the same names."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, ExitStack() as stack:
        folder = Folder(Path(scratch).resolve() / "project", source, built_ins)
        for file in sorted(source.files, key=str.lower):  # A menu of files lists them in this order.
            write(folder.path / file, source.files[file].encode(errors="replace"))
        home = (folder.path / source.main).parent
        own_names = {path.stem for path in home.glob("*.py")} | _MADE_ANEW
        hidden = {name: sys.modules.pop(name) for name in [*sys.modules] if name.split(".")[0] in own_names}
        # An editor may have put any of the project's folders on the path.
        others = sorted({folder.path / parent for file in source.modules for parent in Path(file).parents})
        search_path = [*map(str, (home, folder.path, *sys.path, *others, folder.path.parent))]
        finders: list[Any] = [*sys.meta_path, dummies]
        finders.insert(finders.index(PathFinder), folder)
        stack.enter_context(chdir(home))
        stack.enter_context(
            replaced(
                sys, path=search_path, meta_path=finders, path_importer_cache=dict(sys.path_importer_cache)
            )
        )
        known = set(sys.modules)
        sys.modules.update(dict.fromkeys(colours.PACKAGES - own_names - known, colours))
        try:
            yield folder
        finally:
            added = sys.modules.keys() - known
            for name in [name for name in added if _is_of_this_run(name, folder, dummies)]:
                del sys.modules[name]
            sys.modules.update(hidden)


def _is_of_this_run(module: str, folder: Folder, dummies: Dummies) -> bool:
    """A package without __init__.py has no file, only its folders."""
    fields = getattr(sys.modules[module], "__dict__", {})
    places = f"{fields.get('__file__')} {fields.get('__path__')}"
    is_lent = fields.get("__loader__") is dummies or module.split(".")[0] in colours.PACKAGES | _MADE_ANEW
    return is_lent or str(folder.path) in places


@contextmanager
def terminal(console: Console, keyboard: object, extra_depth: int) -> Iterator[None]:
    """Sleeping takes no time, and a command such as `clear` starts no process."""

    def without_the_screen(real: Any, result: object) -> Any:
        def run(command: object, *args: Any, **options: Any) -> Any:
            if not _SCREEN_COMMAND.match(str(command)):
                return real(command, *args, **options)
            print()  # It keeps one frame of an animation apart from the next.
            return result

        return run

    depth, stdout, stderr = sys.getrecursionlimit(), console.file("stdout"), console.file("stderr")
    sys.setrecursionlimit(depth + extra_depth)
    with (
        replaced(sys, stdin=keyboard, stdout=stdout, stderr=stderr, __stdout__=stdout),
        replaced(time, sleep=lambda _: None),
        replaced(
            os,
            system=without_the_screen(os.system, 0),
            get_terminal_size=lambda *_: os.terminal_size((200, 200)),
            _exit=sys.exit,
        ),
        replaced(
            subprocess,
            call=without_the_screen(subprocess.call, 0),
            run=without_the_screen(subprocess.run, subprocess.CompletedProcess("", 0)),
        ),
    ):
        try:
            yield
        finally:
            sys.setrecursionlimit(depth)
            for stream in (stdout, sys.stdout, stderr):  # The program may have wrapped it in one of its own.
                with suppress(Exception, Stop):
                    stream.flush()
