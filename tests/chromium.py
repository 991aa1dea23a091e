"""Starts Chromium and our server, for the browser tests and the benchmark."""

import threading
from contextlib import contextmanager

from environment import chromium_on_path
from mazesolver.site import runtime, welcome
from mazesolver.site.server import Server


def launch(playwright, *args):
    """Without one on PATH, this is the build that Playwright installed."""
    return playwright.chromium.launch(executable_path=chromium_on_path(), args=["--disable-quic", *args])


@contextmanager
def running(server):
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/"
    finally:
        server.shutdown()
        server.server_close()


def our_site():
    if not runtime.installed():
        runtime.prepare()
    welcome.write()
    return running(Server(0))
