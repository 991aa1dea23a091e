"""Writes the site as a folder that any static host can serve, and that works offline.

What index.html loads goes in a folder named after its content, so no cache can mix two releases.
"""

import base64
import hashlib
import json
import posixpath
import re
import shutil
from pathlib import Path

from ..maze import MazeError
from . import runtime
from .files import MODULE_LIST, browser_modules, fingerprint, module_list, site_files

_SERVICE_WORKER = "service-worker.js"
_MANIFEST = "manifest.webmanifest"
_RELEASE = re.compile(r"release-[0-9a-f]{12}")
_CDN_IN_POLICY = re.compile(r" https://cdn\.[^ ;\"]+")
_ENTRY = re.compile(r'<script type="module" src="([^"]+)"')
_STATIC_IMPORT = re.compile(r'^(?:import|export)\s(?:[^";]*?\sfrom\s)?"(\.[^"]+)"', re.MULTILINE)


def build(target: Path) -> None:
    if not (record := runtime.installed()):
        raise MazeError("A static site needs Pyodide, which comes from npm. Install Node.js and retry.")
    if target.exists() and any(target.iterdir()) and not _releases(target):
        raise MazeError(f"{target} holds other files. Choose an empty folder, or one with an earlier build.")

    files = {address: path.read_bytes() for address, path in sorted(site_files().items())}
    files[MODULE_LIST] = module_list(record)
    del files["static/vendor/runtime.json"]
    if "packs" in record:
        del files["static/vendor/python_stdlib.zip"]
    for name in browser_modules():
        if record.get("compiled", {}).get(name) == fingerprint(name):
            del files[f"py/mazesolver/{name}"]
    digest = hashlib.sha256(b"".join(address.encode() + data for address, data in files.items()))
    release = f"release-{digest.hexdigest()[:12]}"

    page = _CDN_IN_POLICY.sub("", files.pop("index.html").decode())
    page = page.replace("</head>", f"{_preloads(page, files)}</head>")
    page = page.replace('="static/', f'="{release}/static/')
    page = page.replace("</head>", f'  <link rel="manifest" href="{_MANIFEST}">\n</head>')
    manifest = files.pop(f"static/app/{_MANIFEST}").replace(b'"static/', f'"{release}/static/'.encode())
    worker = files.pop(f"static/app/{_SERVICE_WORKER}")
    site = {f"{release}/{address}": data for address, data in files.items()}
    site |= {_MANIFEST: manifest, "index.html": page.encode()}
    # Hosts are known to rewrite HTML, so pages have no hash; they are checked by the release they name.
    hashes = {
        address: "" if address.endswith(".html") else _integrity(data) for address, data in site.items()
    }
    site[_SERVICE_WORKER] = (
        f"const RELEASE = {json.dumps({'name': release, 'files': hashes})};\n".encode() + worker
    )
    site[".nojekyll"] = b""  # Without it GitHub Pages hides __init__.py.

    for address, data in site.items():
        (target / address).parent.mkdir(parents=True, exist_ok=True)
        (target / address).write_bytes(data)
    for folder in _releases(target):
        if folder.name != release:
            shutil.rmtree(folder)


def _preloads(page: str, files: dict[str, bytes]) -> str:
    """Links for all that the first screen needs, which the browser would find one round trip at a time."""
    modules = _ENTRY.findall(page)
    for module in modules:
        for name in _STATIC_IMPORT.findall(files[module].decode()):
            if (address := posixpath.normpath(f"{module}/../{name}")) not in modules:
                modules.append(address)
    links = [f'rel="modulepreload" href="{module}"' for module in modules if f'"{module}"' not in page]
    links.append('rel="preload" href="static/vendor/welcome.json" as="fetch" crossorigin')
    return "".join(f"  <link {link}>\n" for link in links)


def _releases(target: Path) -> list[Path]:
    return [path for path in target.iterdir() if _RELEASE.fullmatch(path.name)]


def _integrity(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
