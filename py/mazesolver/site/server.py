"""A small server for the page, on loopback only."""

import errno
import os
import webbrowser
import zlib
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ..maze import MazeError
from . import runtime
from .files import MODULE_LIST, module_list, site_files

# Spelled out because `mimetypes` asks the Windows registry, which is often wrong about scripts.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
}

# Windows reserves ranges of ports, and refuses them with WSAEACCES, which Python may report as EACCES.
_TAKEN = {errno.EADDRINUSE, errno.EACCES, getattr(errno, "WSAEACCES", errno.EACCES)}


class Server(ThreadingHTTPServer):
    request_queue_size = 64
    allow_reuse_address = os.name != "nt"  # On Windows it would let two servers share a port.

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.files: dict[str, Path] = site_files()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # A closed tab or a stopped worker drops its downloads.
            super().handle()

    def do_GET(self) -> None:
        self.wfile.write(self.do_HEAD())

    def do_HEAD(self) -> bytes:
        address = unquote(urlsplit(self.path).path).removeprefix("/") or "index.html"
        if address not in self.server.files:
            self.server.files |= site_files()
        path = self.server.files.get(address)
        if path is None or not path.is_file():
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        content = module_list(runtime.installed()) if address == MODULE_LIST else path.read_bytes()
        version = f'"{len(content)}-{zlib.crc32(content)}"'
        unchanged = self.headers["If-None-Match"] == version
        body = b"" if unchanged else content
        self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK)
        self.send_header("Cache-Control", "no-cache")
        self.send_header("ETag", version)
        if not unchanged:
            self.send_header("Content-Type", _TYPES.get(path.suffix, "text/plain; charset=utf-8"))
            self.send_header("Content-Length", str(len(body)))
            self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        return body

    def log_message(self, format: str, *args: object) -> None:
        """A page load is dozens of requests, which would bury the address."""


def _listen(port: int | None) -> Server:
    if port is not None and not 0 <= port <= 65535:
        raise MazeError(f"{port} is not a port. Choose one from 1024 to 65535.")
    for candidate in [*range(8000, 8020), 0] if port is None else [port]:
        try:
            return Server(candidate)
        except OSError as error:
            if error.errno not in _TAKEN:
                raise
    raise MazeError(f"Port {candidate} is in use or reserved. Choose another with --port.")


def serve(port: int | None, open_browser: bool) -> None:
    with _listen(port) as server, suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"Maze Solver is at {address} (Ctrl+C stops it)", flush=True)
        if open_browser:
            webbrowser.open(address)
        server.serve_forever()
