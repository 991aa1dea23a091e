"""Puts Pyodide and the editor beside the page, with bytecode for a quick start. The page works without.

The page shows the first maze at once, from `welcome.json`. Then it loads Pyodide and the `core` pack, which
has our modules and the library modules that they import. The folders in `ON_DEMAND`, and the rest of the
standard library, are packs that load on first use: when a call imports a module that is not there yet, the
worker downloads its pack and runs the call again. Set-up sorts the modules into packs by importing them, so
there is no list to keep.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from . import welcome
from .files import PACKAGE, VENDOR, browser_modules, fingerprint, module_groups

_HERE = Path(__file__).parent
_NPM_FILES = ("package.json", "package-lock.json")
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)

_BARE_IMPORT = re.compile(r"""^((?:import|export) .* from )['"]([^.'"][^'"]*)['"]""", re.MULTILINE)
_DEPENDENCIES: dict[str, str] = json.loads((_HERE / "package.json").read_bytes())["dependencies"]

VERSION = _DEPENDENCIES["pyodide"]
RECORD = VENDOR / "runtime.json"
"""Tells the page what is installed. It is written last, so an interrupted set-up counts as none."""


_RECIPE = [fingerprint(f"site/{name}") for name in ("package-lock.json", "runtime.py")]


def installed() -> dict[str, Any]:
    record: dict[str, Any] = json.loads(RECORD.read_bytes()) if RECORD.is_file() else {}
    return record if record.get("recipe") == _RECIPE else {}


def prepare() -> None:
    record = installed() or _install()
    sources = {name: fingerprint(name) for name in ("site/precompile.py", *browser_modules())}
    if record and record.get("compiled") != sources:
        record = {"version": VERSION, "recipe": _RECIPE}
        RECORD.write_text(json.dumps(record))  # Packs that are half written must not be used.
        groups = json.dumps(module_groups())
        if packs := _run("node", _HERE / "precompile.mjs", VENDOR, PACKAGE, given=groups):
            RECORD.write_text(json.dumps(record | {"compiled": sources, "packs": json.loads(packs)}))
    welcome.write()


def _install() -> dict[str, Any]:
    with TemporaryDirectory() as scratch:
        for name in _NPM_FILES:
            shutil.copy(_HERE / name, scratch)
        print(f"Installing Pyodide {VERSION} and the editor with npm (once)...", flush=True)
        if _run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=scratch) is None:
            print("The page will load Pyodide from its public CDN instead.", file=sys.stderr)
            return {}
        shutil.rmtree(VENDOR, ignore_errors=True)
        (VENDOR / "editor").mkdir(parents=True, exist_ok=True)
        for name in _PYODIDE_FILES:
            shutil.copyfile(Path(scratch, "node_modules", "pyodide", name), VENDOR / name)
        for name in _DEPENDENCIES.keys() - {"pyodide"}:
            _copy_module(Path(scratch, "node_modules"), name)
    RECORD.write_text(json.dumps({"version": VERSION, "recipe": _RECIPE}))
    return installed()


def _copy_module(packages: Path, name: str) -> str:
    """Copies a package's ES module, and those it imports, under names that a browser can resolve."""
    copy = VENDOR / "editor" / f"{name.removeprefix('@').replace('/', '-')}.js"
    if not copy.exists():
        copy.touch()  # Packages may import each other.
        entry = json.loads((packages / name / "package.json").read_bytes())["exports"]["import"]
        source = (packages / name / entry).read_bytes().decode()
        linked = _BARE_IMPORT.sub(lambda found: f'{found[1]}"./{_copy_module(packages, found[2])}"', source)
        copy.write_bytes(linked.encode())
    return copy.name


def _run(program: str, *arguments: str | Path, folder: str | None = None, given: str = "") -> str | None:
    """What the program printed, or None if it failed."""
    if not (path := shutil.which(program)):
        print(f"{program} is not installed.", file=sys.stderr)
        return None
    done = subprocess.run(
        [path, *arguments], cwd=folder, input=given, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        print(f"{program} failed:\n{done.stderr.strip()[-800:]}", file=sys.stderr)
    return None if done.returncode else done.stdout
