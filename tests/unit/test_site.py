import errno
import gzip
import json
import re
import subprocess
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from chromium import running
from environment import npm_tool
from mazekit import ROOT
from mazesolver import MazeError, maze, read, solve
from mazesolver.site import build, files, runtime, server, welcome
from mazesolver.site.server import Server


@pytest.fixture(scope="module")
def get():
    with running(Server(0)) as address:

        def request(path, **headers):
            connection = HTTPConnection(urlsplit(address).netloc)
            connection.request("GET", path, headers=headers)
            return connection.getresponse()

        yield request


def test_the_site_is_served_with_the_right_types(get):
    assert get("/").getheader("Content-Type").startswith("text/html")
    assert get("/static/js/main.js?x=1").getheader("Content-Type").startswith("text/javascript")
    assert get("/py/mazesolver/maze.py").read() == (ROOT / "py/mazesolver/maze.py").read_bytes()


@pytest.mark.parametrize(
    "path", ["/.git/config", "/serve.py", "/static/", "/static/../pyproject.toml", "/%2e%2e/x"]
)
def test_nothing_else_is_served(get, path):
    assert get(path).status == 404


def test_an_edited_file_is_served_afresh(tmp_path):
    ours, path = Server(0), tmp_path / "a.js"
    ours.files["a.js"] = path
    with running(ours):
        connection, version, statuses = HTTPConnection(*ours.server_address), "", []
        for text in ("one", None, "three"):
            if text:
                path.write_text(text)
            connection.request("GET", "/a.js", headers={"If-None-Match": version})
            response = connection.getresponse()
            version = response.getheader("ETag")
            statuses.append((response.status, response.read(), response.getheader("Cache-Control")))
    assert statuses == [(200, b"one", "no-cache"), (304, b"", "no-cache"), (200, b"three", "no-cache")]


def test_the_module_list_is_current():
    assert (ROOT / files.MODULE_LIST).read_bytes() == files.module_list(), "serve.py refreshes it"


def test_what_javascript_repeats_agrees_with_python():
    limits = dict(re.findall(r"const (\w+) = ([\d_]+)", (ROOT / "static/js/core/limits.js").read_text()))
    assert {name: int(value) for name, value in limits.items()} == {
        "MAX_CELLS": maze.MAX_CELLS,
        "MAX_BYTES": maze.MAX_BYTES,
    }
    assert f"/v{runtime.VERSION}/full/" in (ROOT / "static/js/core/worker.js").read_text()


def test_without_npm_set_up_falls_back_to_the_cdn(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(runtime, "RECORD", tmp_path / "runtime.json")
    runtime.prepare()
    assert "CDN" in capsys.readouterr().err
    assert runtime.installed() == {}


@pytest.mark.parametrize("refusal", [errno.EADDRINUSE, errno.EACCES])
def test_ports_that_are_taken_or_reserved_are_passed_over(monkeypatch, refusal):
    def listen(port):
        if port:
            raise OSError(refusal, "refused")
        return "any free port"

    monkeypatch.setattr(server, "Server", listen)
    assert server._listen(None) == "any free port"
    with pytest.raises(MazeError, match="8123 is in use or reserved"):
        server._listen(8123)


def test_only_an_edited_module_is_sent_as_source():
    compiled = {name: files.fingerprint(name) for name in files.browser_modules()} | {"maze.py": "older"}
    groups = json.loads(files.module_list({"compiled": compiled}))["groups"]
    assert [name for names in groups.values() for name in names] == ["maze.py"]
    assert groups["core"]["maze.py"] == (files.PACKAGE / "maze.py").read_text(encoding="utf-8")


def test_the_welcome_answer_is_the_solvers():
    welcome.write()
    written = json.loads((files.VENDOR / "welcome.json").read_bytes())
    example = read((ROOT / "mazes/welcome.txt").read_bytes())
    assert written["maze"]["cells"] == list(example.cells)
    assert written["answer"]["path"] == list(solve(example).cells)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    runtime.prepare()
    build.build(folder := tmp_path_factory.mktemp("site"))
    return folder


def test_the_first_live_solve_needs_at_most_5_3_megabytes(built):
    first = [
        "index.html",
        "*/static/js/*.js",
        "*/static/js/core/**/*.js",
        "*/static/css/*",
        f"*/{files.MODULE_LIST}",
    ]
    first += [f"*/static/vendor/{name}" for name in ("pyodide*", "packs/core/*", "welcome.json")]
    assert all(any(built.glob(pattern)) for pattern in first)
    sizes = [len(gzip.compress(path.read_bytes(), 6)) for pattern in first for path in built.glob(pattern)]
    assert sum(sizes) <= 5_300_000


def test_every_module_of_the_first_screen_is_preloaded(built):
    page = (built / "index.html").read_text(encoding="utf-8")
    [entry] = re.findall(r'type="module" src="([^"]+)"', page)
    bundler = npm_tool("esbuild")
    subprocess.run(
        [
            bundler,
            entry,
            "--bundle",
            "--format=esm",
            "--metafile=graph",
            "--outfile=out",
            "--external:../../shared/*",
        ],
        cwd=built,
        check=True,
    )
    graph, needed = json.loads((built / "graph").read_bytes())["inputs"], [entry]
    for module in needed:
        found = {
            it["path"]
            for it in graph[module]["imports"]
            if it["kind"] == "import-statement" and "*" not in it["path"]
        }
        needed += found - {*needed}
    assert len(needed) > 3
    assert {*re.findall(r'modulepreload" href="([^"]+)"', page)} >= {*needed[1:]}
