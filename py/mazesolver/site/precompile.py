"""Run inside Pyodide by precompile.mjs. Sorts all Python files into packs, by how soon the page needs them.

core      our modules' bytecode, and that of the library modules which starting up and importing them load
(a group) the bytecode of one of our on-demand folders
more      the bytecode of all other library modules that our code names, inside functions too
library   the rest of the standard library, as source

The sorting decides only speed: the worker fetches any pack whose module is imported. A pack is a line of JSON
with each file's path and length, and then the files, all gzipped. Bytecode lies where its source would,
and Python prefers a source, so an edit wins.
"""

import ast
import codecs
import importlib.util
import json
import marshal
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress

PACKAGE, VENDOR, LIBRARY = "/app/mazesolver", "/vendor", "/library"
_WITHOUT_DOCSTRINGS = 2


def bytecode(source: bytes, filename: str, optimize: int = 0) -> bytes:
    code = compile(source, filename, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER.ljust(16, b"\0") + marshal.dumps(code)  # The header of PEP 552.


def module_name(file: str) -> str:
    return file.removesuffix(".py").replace("/", ".").removesuffix(".__init__")


def source_of(file: str) -> bytes:
    with open(f"{PACKAGE}/{file}", "rb") as stream:
        return stream.read()


def syntax_of(files: list[str]) -> Iterator[ast.AST]:
    return (node for file in files for node in ast.walk(ast.parse(source_of(file))))


def library_in_use() -> set[str]:
    """The files that have been imported. Frozen modules, which are inside the interpreter, are left out."""
    origins = (getattr(getattr(module, "__spec__", None), "origin", "") for module in [*sys.modules.values()])
    return {str(origin).partition(".zip/")[2] for origin in origins}


def import_core(groups: dict[str, list[str]]) -> None:
    barred = dict.fromkeys(f"mazesolver.{group}" for group in groups)
    sys.modules.update(barred)  # type: ignore[arg-type]  # None makes an import fail.
    for file in groups["core"]:
        try:
            importlib.import_module(module_name(f"mazesolver/{file}"))
        except ModuleNotFoundError:
            traceback.format_exc()  # As the worker does at this point, which has imports of its own.
    for name in barred:
        del sys.modules[name]
    for node in syntax_of(groups["core"]):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and len(node.value) < 20:
            with suppress(LookupError, ValueError):
                codecs.lookup(node.value)  # A codec is imported when its name is first used.


def import_all_that_is_named(files: list[str]) -> None:
    for node in syntax_of(files):
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level):
            with suppress(ImportError):
                exec(ast.unparse(node), {})


def main(groups: dict[str, list[str]]) -> str:
    """Writes the packs. Returns, as JSON, the library modules of each that is not loaded at the start."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, "/app")
    import_core(groups)
    core = library_in_use()
    import_all_that_is_named([file for files in groups.values() for file in files])
    more = library_in_use()

    import gzip  # Only now, so that they do not count as used.
    from zipfile import ZipFile

    packs: dict[str, dict[str, bytes]] = {name: {} for name in (*groups, "more", "library")}
    modules: dict[str, list[str]] = {name: [] for name in packs}
    for group, files in groups.items():
        for file in files:
            path = f"{PACKAGE}/{file}"
            packs[group][f"{path}c"] = bytecode(source_of(file), path)
    with ZipFile(f"{VENDOR}/python_stdlib.zip") as stock:
        for file in (entry.filename for entry in stock.infolist() if not entry.is_dir()):
            pack = "core" if file in core else "more" if file in more else "library"
            path, source = f"{LIBRARY}/{file}", stock.read(file)
            if pack == "library":
                packs[pack][path] = source
            else:
                packs[pack][f"{path}c"] = bytecode(source, path, _WITHOUT_DOCSTRINGS)
            if pack != "core":
                modules[pack].append(module_name(file))
    for name, contents in packs.items():
        lengths = json.dumps({path: len(data) for path, data in contents.items()})
        os.makedirs(f"{VENDOR}/packs/{name}", exist_ok=True)
        with open(f"{VENDOR}/packs/{name}/modules.bin", "wb") as stream:
            stream.write(gzip.compress(b"".join([f"{lengths}\n".encode(), *contents.values()]), mtime=0))
    return json.dumps(modules)
