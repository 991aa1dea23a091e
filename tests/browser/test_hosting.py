import json
import shutil
import socket
import subprocess
import sys
import time
import venv
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import urlopen

import pytest

from chromium import running
from mazekit import ROOT
from mazesolver.cli import main
from mazesolver.generators import generate
from mazesolver.render.svg import to_svg
from mazesolver.site import build, files, runtime
from pagekit import sample
from sandboxkit import RIGHT, SPAWN

NGINX = shutil.which("nginx")


class Recorder(SimpleHTTPRequestHandler):
    def log_request(self, code="-", size="-"):
        self.server.sent[self.path] += code == 200


class PlainServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Recorder, directory=folder))
        self.sent = Counter()


def wait_until_offline_ready(app):
    app.page.evaluate("navigator.serviceWorker.ready")
    app.page.wait_for_function("() => navigator.serviceWorker.controller !== null")


def use_all_that_comes_later(app):
    maze = generate(5, 6, seed=1)
    app.open(to_svg(maze), "lazy.svg")
    assert app.maze().cells == maze.cells
    assert app.module("core/engine.js", "(await m.python.call('checking.starter')).includes('def solve')")
    assert app.page.evaluate(SPAWN) == "ready"
    assert app.page.evaluate("(code) => run(code)", RIGHT) == "right"
    editor = "m.createEditor(window.box = document.createElement('div'), { language: 'python', label: '' })"
    assert app.module("shared/editor.js", f"(await {editor}, box.firstChild.shadowRoot !== null)")


def test_the_built_site_works_under_a_sub_path_and_offline(new_app, tmp_path):
    subprocess.run([sys.executable, ROOT / "serve.py", "--build", tmp_path / "a/b"], check=True)
    app, requests, server = new_app(), [], PlainServer(tmp_path)
    app.page.context.on("request", lambda request: requests.append(request.url))
    with running(server) as origin:
        app.visit(f"{origin}a/b/").open(sample("maze1.txt"))
        app.solved_in(4)
        wait_until_offline_ready(app)
        session = app.page.context.new_cdp_session(app.page)
        errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        session.send("Network.clearBrowserCache")
    # A private window keeps no file as large as the interpreter in its own cache.
    assert [path for path, times in server.sent.items() if times > 1 and not path.endswith(".wasm")] == []
    app.page.context.set_offline(True)
    use_all_that_comes_later(app)
    app.page.reload()
    app.open(sample("maze2.txt"))
    app.solved_in(5)
    assert [url for url in requests if url.startswith("http") and not url.startswith(origin)] == []
    assert "https:" not in (tmp_path / "a/b/index.html").read_text(encoding="utf-8")
    licences = next(tmp_path.rglob("licences.txt")).read_text(encoding="utf-8")
    assert "Mozilla Public License" in licences and "CodeMirror" in licences


def test_a_cleared_offline_cache_is_filled_again(new_app, tmp_path):
    build.build(tmp_path)
    app = new_app()
    with running(PlainServer(tmp_path)) as origin:
        wait_until_offline_ready(app.visit(origin))
        stored = "(await (await caches.open((await caches.keys())[0])).keys()).length"
        whole = app.module("core/dom.js", stored)
        app.page.evaluate("async () => Promise.all((await caches.keys()).map((name) => caches.delete(name)))")
        app.visit(origin).until("core/dom.js", f"{stored} === {whole}")
        app.page.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    app.visit(origin).open(sample("maze2.txt"))
    app.solved_in(5)


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_the_built_site_works_on_stock_nginx(new_app, tmp_path):
    build.build(tmp_path / "site")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    scratch = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; error_log stderr; events {}"
        f"http {{ include /etc/nginx/mime.types; default_type application/octet-stream; {scratch}"
        f"access_log off; server {{ listen 127.0.0.1:{port}; root site; }} }}"
    )
    with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf"]) as nginx:
        try:
            any((tmp_path / "pid").exists() or time.sleep(0.05) for _ in range(200))
            app = new_app(service_workers="block").visit(f"http://127.0.0.1:{port}/")
            use_all_that_comes_later(app)
        finally:
            nginx.terminate()


def test_a_release_replaces_the_last_whole_or_not_at_all(new_app, tmp_path, monkeypatch):
    target = tmp_path / "site"
    build.build(target)
    changed = json.loads(files.module_list(runtime.installed()))
    changed["groups"]["core"]["api/novel.py"] = "def age(): return 'new'"
    age = "await m.python.call('novel.age').catch(() => 'old')"
    update = """async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      // The browser also looks for updates by itself, and may have got there first.
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((done) => worker.addEventListener("statechange", done, { once: true }));
      }
      return worker.state;
    }"""
    app = new_app()
    with running(PlainServer(target)) as origin:
        app.visit(origin).open(sample("maze1.txt"))
        drawn = app.maze()
        wait_until_offline_ready(app)

        monkeypatch.setattr(build, "module_list", lambda record: json.dumps(changed).encode())
        build.build(target)
        [uploaded] = target.glob(f"*/{files.MODULE_LIST}")
        uploaded.write_text("half uploaded")
        assert app.page.evaluate(update) == "redundant"
        app.page.reload()
        assert app.module("core/engine.js", age) == "old"

        build.build(target)
        (target / "service-worker.js").touch()
        assert app.page.evaluate(update) == "activated"
        # The old release is gone from the host, and still whole for this tab.
        assert "def solve" in app.module("core/engine.js", "await m.python.call('checking.starter')")
        app.page.reload()
        assert app.module("core/engine.js", age) == "new"
        app.solved_in(4)
        assert app.maze() == drawn


def test_a_build_never_overwrites_other_files(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert main(["serve", "--build", str(tmp_path)]) == 2
    assert (tmp_path / "index.html").read_text() == "mine"


def test_the_checkout_works_behind_a_plain_server_under_a_sub_path(new_app, tmp_path):
    for name in ("static", "py", "mazes"):
        shutil.copytree(ROOT / name, tmp_path / "x" / name)
    shutil.copy(ROOT / "index.html", tmp_path / "x")
    with running(PlainServer(tmp_path)) as origin:
        app = new_app().visit(f"{origin}x/")
        app.open(sample("maze1.txt"))
        app.solved_in(4)


@pytest.mark.skipif(sys.platform == "win32", reason="the paths of a virtual environment differ")
def test_the_installed_package_solves_and_serves_outside_the_checkout(new_app, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    venv.create("env")
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", "env/bin/python", "install", "-q", ROOT], check=True
    )
    solved = subprocess.run(["env/bin/mazesolver", "-"], input=sample("maze1.txt"), capture_output=True)
    assert (solved.returncode, solved.stdout.count(b"*")) == (0, 5)
    command = ["env/bin/mazesolver", "serve", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(word for line in server.stdout for word in line.split() if word.startswith("http"))
            assert (
                urlopen(f"{address}static/vendor/pyodide.asm.wasm").headers["Content-Type"]
                == "application/wasm"
            )
            use_all_that_comes_later(new_app().visit(address))
        finally:
            server.terminate()
