"""Starts Chromium and our server, for the browser tests and the benchmark."""

import threading
from contextlib import contextmanager

from environment import chromium_on_path
from mazesolver.site import runtime, welcome
from mazesolver.site.server import Server

# The address bar's pop-up is a page of its own, which costs each new context a second of CPU. This switch
# replaces Playwright's, so it also names the features that would use the network or disturb a test.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,PreconnectToSearch,OptimizationHints,MediaRouter,"
    "NetworkTimeServiceQuerying,HttpsUpgrades,PaintHolding,AvoidUnnecessaryBeforeUnloadCheckSync"
)


def launch(playwright, *switches):
    """Without one on PATH, this is the build that Playwright installed."""
    args = ["--disable-quic", f"--disable-features={UNWANTED}", *switches]
    return playwright.chromium.launch(executable_path=chromium_on_path(), args=args)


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
