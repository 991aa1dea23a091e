"""Run inside Pyodide by precompile.mjs. Writes two archives that spare the page from compiling at each start.

stdlib-compiled.zip is the whole standard library, with the modules that we use as bytecode.
bytecode.bin is our own `__pycache__` files, after a line of their paths and lengths; a zip takes longer to
unpack than they take to import. Python checks each against its source, so an edit wins.
"""

import importlib.util
import json
import marshal
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

APP, VENDOR = Path("/app"), Path("/vendor")
_CHECKED_HASH, _UNCHECKED_HASH = 0b11, 0b01  # PEP 552


def bytecode(source: bytes, filename: str, flags: int) -> bytes:
    code = compile(source, filename, "exec", dont_inherit=True)
    header = importlib.util.MAGIC_NUMBER + flags.to_bytes(4, "little") + importlib.util.source_hash(source)
    return header + marshal.dumps(code)


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(APP))
    from mazesolver.site.files import browser_modules

    ours = {}
    for name in browser_modules():
        path = APP / "mazesolver" / name
        importlib.import_module(f"mazesolver.{name[:-3].replace('/', '.')}".removesuffix(".__init__"))
        ours[importlib.util.cache_from_source(path)] = bytecode(path.read_bytes(), str(path), _CHECKED_HASH)
    lengths = json.dumps({path: len(data) for path, data in ours.items()})
    (VENDOR / "bytecode.bin").write_bytes(f"{lengths}\n".encode() + b"".join(ours.values()))

    in_use = {
        str(getattr(module, "__file__", "")).partition(".zip/")[2] for module in list(sys.modules.values())
    }
    with (
        ZipFile(VENDOR / "python_stdlib.zip") as stock,
        ZipFile(VENDOR / "stdlib-compiled.zip", "w") as archive,
    ):
        for name in stock.namelist():
            if name in in_use:
                archive.writestr(
                    ZipInfo(f"{name}c"), bytecode(stock.read(name), name, _UNCHECKED_HASH), ZIP_STORED
                )
            else:
                archive.writestr(ZipInfo(name), stock.read(name), ZIP_DEFLATED)


if __name__ == "__main__":
    main()
