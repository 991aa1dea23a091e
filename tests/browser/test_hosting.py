import shutil
import subprocess
import sys
import venv
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from chromium import running
from mazekit import ROOT
from mazesolver.cli import main
from mazesolver.generators import generate
from mazesolver.render.svg import to_svg
from mazesolver.site import build, files
from pagekit import sample


class PlainServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))


def wait_until_offline_ready(app):
    app.page.evaluate("navigator.serviceWorker.ready")
    app.until("dom.js", "navigator.serviceWorker.controller !== null")


def test_the_built_site_works_under_a_sub_path_and_offline(new_app, tmp_path):
    subprocess.run([sys.executable, ROOT / "serve.py", "--build", tmp_path / "a/b"], check=True)
    app, requests = new_app(), []
    app.page.context.on("request", lambda request: requests.append(request.url))
    with running(PlainServer(tmp_path)) as origin:
        app.visit(f"{origin}a/b/").open(sample("maze1.txt"))
        app.solved_in(4)
        wait_until_offline_ready(app)
        session = app.page.context.new_cdp_session(app.page)
        errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        session.send("Network.clearBrowserCache")
    app.page.context.set_offline(True)
    app.page.reload()
    app.solved_in(4)
    app.open(sample("maze2.txt"))
    app.solved_in(5)

    maze = generate(5, 6, seed=1)
    app.open(to_svg(maze), "lazy.svg")
    assert app.maze() == maze
    app.tab("Check")
    expect(app.page.locator("#code")).not_to_have_value("")
    app.press("Run")
    expect(app.page.locator("#verdict")).to_have_class("right")
    assert [url for url in requests if not url.removeprefix("blob:").startswith(origin)] == []
    assert "https:" not in (tmp_path / "a/b/index.html").read_text()
    assert "Mozilla Public License" in next(tmp_path.rglob("licences.txt")).read_text(encoding="utf-8")


def test_a_release_replaces_the_last_whole_or_not_at_all(new_app, tmp_path, monkeypatch):
    target = tmp_path / "site"
    build.build(target)
    changed = files.module_list(with_sources=True).replace(b'"Solved: ', b'"Solved anew: ')
    update = """async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing;
      while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((done) => worker.addEventListener("statechange", done, { once: true }));
      }
      return worker.state;
    }"""
    app = new_app()
    with running(PlainServer(target)) as origin:
        app.visit(origin).new(4, 5)
        app.click(2, 2.5)
        drawn = app.maze()
        wait_until_offline_ready(app)

        monkeypatch.setattr(build, "module_list", lambda with_sources: changed)
        build.build(target)
        [uploaded] = target.glob(f"*/{files.MODULE_LIST}")
        uploaded.write_text("half uploaded")
        assert app.page.evaluate(update) == "redundant"
        app.page.reload()
        app.says("Solved: ")

        build.build(target)
        (target / "service-worker.js").touch()
        assert app.page.evaluate(update) == "activated"
        app.tab("Check")  # The old release is gone from the host, and still whole for this tab.
        expect(app.page.locator("#code")).not_to_have_value("")
        app.page.reload()
        app.says("Solved anew: ")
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
        new_app().visit(f"{origin}x/").says("Solved")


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
            new_app().visit(address)
        finally:
            server.terminate()
