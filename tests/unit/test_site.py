import json
import re
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from chromium import running
from mazekit import ROOT
from mazesolver import maze
from mazesolver.site import files, runtime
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
    server, path = Server(0), tmp_path / "a.js"
    server.files["a.js"] = path
    with running(server):
        connection, version, statuses = HTTPConnection(*server.server_address), "", []
        for text in ("one", None, "three"):
            if text:
                path.write_text(text)
            connection.request("GET", "/a.js", headers={"If-None-Match": version})
            response = connection.getresponse()
            version = response.getheader("ETag")
            statuses.append((response.status, response.read(), response.getheader("Cache-Control")))
    assert statuses == [(200, b"one", "no-cache"), (304, b"", "no-cache"), (200, b"three", "no-cache")]


def test_the_module_list_is_current():
    assert list(json.loads((ROOT / files.MODULE_LIST).read_bytes())) == files.browser_modules(), (
        "serve.py refreshes it"
    )


def test_what_javascript_repeats_agrees_with_python():
    limits = dict(re.findall(r"const (\w+) = ([\d_]+)", (ROOT / "static/js/limits.js").read_text()))
    assert {name: int(value) for name, value in limits.items()} == {
        "MAX_CELLS": maze.MAX_CELLS,
        "MAX_BYTES": maze.MAX_BYTES,
    }
    assert f"/v{runtime.VERSION}/full/" in (ROOT / "static/js/worker.js").read_text()


def test_without_npm_set_up_falls_back_to_the_cdn(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(runtime, "RECORD", tmp_path / "runtime.json")
    runtime.prepare()
    assert "CDN" in capsys.readouterr().err
    assert runtime.installed() == {}
