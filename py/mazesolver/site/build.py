"""Writes the site as a folder that any static host can serve, and that works offline.

All but the front door goes in a folder named after its content, so no cache can mix two releases.
"""

import base64
import hashlib
import json
import re
import shutil
from pathlib import Path

from ..maze import MazeError
from . import runtime
from .files import MODULE_LIST, module_list, site_files

_SERVICE_WORKER = "service-worker.js"
_MANIFEST = "manifest.webmanifest"
_RELEASE = re.compile(r"release-[0-9a-f]{12}")
_CDN_IN_POLICY = re.compile(r" https://cdn\.[^ ;\"]+")


def build(target: Path) -> None:
    if not (record := runtime.installed()):
        raise MazeError(
            "A self-contained site needs Pyodide, which comes from npm. Install Node.js and retry."
        )
    if target.exists() and any(target.iterdir()) and not _releases(target):
        raise MazeError(f"{target} holds other files. Choose an empty folder, or one with an earlier build.")

    files = {address: path.read_bytes() for address, path in sorted(site_files().items())}
    files[MODULE_LIST] = module_list(with_sources=True)
    if "compiled" in record:
        del files["static/vendor/python_stdlib.zip"]
    digest = hashlib.sha256(b"".join(address.encode() + data for address, data in files.items()))
    release = f"release-{digest.hexdigest()[:12]}"

    page = _CDN_IN_POLICY.sub("", files.pop("index.html").decode())
    page = page.replace('="static/', f'="{release}/static/')
    page = page.replace("</head>", f'  <link rel="manifest" href="{_MANIFEST}">\n</head>')
    manifest = files.pop(f"static/app/{_MANIFEST}").replace(b'"static/', f'"{release}/static/'.encode())
    worker = files.pop(f"static/app/{_SERVICE_WORKER}")
    site = {f"{release}/{address}": data for address, data in files.items()}
    site |= {_MANIFEST: manifest, "index.html": page.encode()}
    # Hosts are known to rewrite HTML, so the page alone has no hash; it is checked by the release it names.
    hashes = {address: "" if address == "index.html" else _integrity(data) for address, data in site.items()}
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


def _releases(target: Path) -> list[Path]:
    return [path for path in target.iterdir() if _RELEASE.fullmatch(path.name)]


def _integrity(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
