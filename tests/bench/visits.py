"""The built site over a slow line: a first visit, and a second."""

import gzip
import mimetypes
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import median

from bench.report import table
from chromium import running
from environment import chromium_on_path
from mazesolver.site import build

BYTES_A_SECOND, ROUND_TRIP = 10e6 / 8, 0.040
CHUNK = 8192
ROUNDS = 3
WATCH = """
window.shown = new Promise((done) => new MutationObserver(() => {
  if (!document.getElementById("status")?.textContent.startsWith("Solved")) return;
  requestAnimationFrame(() => done(performance.now()));
}).observe(document, { childList: true, subtree: true, characterData: true }));
window.live = new Promise((done) => new PerformanceObserver((marks) => {
  for (const mark of marks.getEntriesByName("python-ready")) done(mark.startTime);
}).observe({ type: "mark" }));
"""


class SlowLine(ThreadingHTTPServer):
    """A gzipping host behind one line, which the page and all its workers share."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        paths = filter(lambda path: path.is_file(), folder.rglob("*"))
        self.files = {
            path.relative_to(folder).as_posix(): gzip.compress(path.read_bytes(), 6) for path in paths
        }
        self.lock, self.free_at, self.sent = threading.Lock(), 0.0, 0

    def wait_for_turn(self, size):
        with self.lock:
            self.free_at = due = max(self.free_at, time.monotonic() - 0.005) + size / BYTES_A_SECOND
            self.sent += size
        time.sleep(max(0, due - time.monotonic()))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        time.sleep(ROUND_TRIP)  # The handshake.
        super().setup()

    def do_GET(self):
        time.sleep(ROUND_TRIP)
        name = self.path[1:] or "index.html"
        if (body := self.server.files.get(name)) is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", len(body))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        for at in range(0, len(body), CHUNK):
            self.server.wait_for_turn(len(chunk := body[at : at + CHUNK]))
            self.wfile.write(chunk)
        return None

    def log_message(self, *_):
        pass


def visit(context, line, site):
    page, before = context.new_page(), line.sent
    page.add_init_script(WATCH)
    page.goto(site, wait_until="commit")
    live = page.evaluate("live")
    sent_by_then = line.sent - before
    shown = page.evaluate("shown")
    offline = page.evaluate("navigator.serviceWorker.ready.then(() => performance.now())")
    page.close()
    return shown / 1e3, live / 1e3, sent_by_then / 1e6, offline / 1e3, (line.sent - before) / 1e6


def run(bench):
    build.build(bench.scratch / "site")
    line, rounds = SlowLine(bench.scratch / "site"), []
    with running(line) as site:
        for count in range(ROUNDS):
            # A profile on disk, since a private window's cache refuses large files.
            with bench.browser.browser_type.launch_persistent_context(
                bench.scratch / f"profile-{count}", executable_path=chromium_on_path()
            ) as context:
                rounds.append([visit(context, line, site), visit(context, line, site)])
    table(
        f"Visits at 10 Mbit/s and 40 ms, gzipped, over HTTP/1.1 (medians of {ROUNDS})",
        [
            "visit",
            '"Solved" on screen, s',
            "first live solve, s",
            "MB by then",
            "ready offline, s",
            "MB in all",
        ],
        [
            [name, *(f"{median(figures):.2f}" for figures in zip(*visits, strict=True))]
            for name, visits in zip(("first", "second"), zip(*rounds, strict=True), strict=True)
        ],
    )
