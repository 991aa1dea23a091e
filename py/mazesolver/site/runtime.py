"""Puts Pyodide beside the page, with bytecode that makes it start sooner. The page works without either."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from .files import PACKAGE, VENDOR, browser_modules

_HERE = Path(__file__).parent
_NPM_FILES = ("package.json", "package-lock.json")
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)

VERSION: str = json.loads((_HERE / "package.json").read_bytes())["dependencies"]["pyodide"]
RECORD = VENDOR / "runtime.json"
"""Tells the page what is installed. It is written last, so an interrupted set-up counts as none."""


def installed() -> dict[str, str]:
    record: dict[str, str] = json.loads(RECORD.read_bytes()) if RECORD.is_file() else {}
    return record if record.get("version") == VERSION else {}


def prepare() -> None:
    record = installed() or _install()
    inputs = [_HERE / "precompile.py", *(PACKAGE / name for name in browser_modules())]
    sources = hashlib.sha256(b"".join(map(Path.read_bytes, inputs))).hexdigest()
    if (
        record
        and record.get("compiled") != sources
        and _run("node", _HERE / "precompile.mjs", VENDOR, PACKAGE)
    ):
        RECORD.write_text(json.dumps(record | {"compiled": sources}))


def _install() -> dict[str, str]:
    with TemporaryDirectory() as scratch:
        for name in _NPM_FILES:
            shutil.copy(_HERE / name, scratch)
        print(f"Installing Pyodide {VERSION} with npm (once)...", flush=True)
        if not _run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=scratch):
            print("The page will load Pyodide from its public CDN instead.", file=sys.stderr)
            return {}
        VENDOR.mkdir(parents=True, exist_ok=True)
        for name in _PYODIDE_FILES:
            shutil.copyfile(Path(scratch, "node_modules", "pyodide", name), VENDOR / name)
    RECORD.write_text(json.dumps({"version": VERSION}))
    return installed()


def _run(program: str, *arguments: str | Path, folder: str | None = None) -> bool:
    if not (path := shutil.which(program)):
        print(f"{program} is not installed.", file=sys.stderr)
        return False
    done = subprocess.run([path, *arguments], cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        print(f"{program} failed:\n{done.stderr.strip()[-800:]}", file=sys.stderr)
    return done.returncode == 0
