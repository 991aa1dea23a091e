"""Drives parts of the page directly, above all the sandbox for a student's code, in any browser."""

import json
import re

from mazekit import ROOT

SPAWN = """async () => {
  const base = document.querySelector("script[type=module]").src;
  const { spawnSandbox } = await import(new URL("features/check/sandbox.js", base));
  const maze = { rows: 1, cols: 2, style: "blocks", cells: new Uint8Array(2), start: 0, goals: [1] };
  const reply = () => new Promise((done) => {
    window.heard = [];
    sandbox.onmessage = ({ data }) => heard.push(data) && !data.progress && !data.printed && done(data);
  });
  window.sandbox = spawnSandbox();
  window.run = async (code) => {
    sandbox.postMessage({ name: "checking.run_code", args: { code, maze } });
    const { value, ...trouble } = await reply();
    return value?.verdict?.status ?? value?.error ?? trouble;
  };
  return (await reply()).crash ?? "ready";
}"""
MAKE_DATABASE = """() => new Promise((done) => {
  indexedDB.open("mine").onsuccess = ({ target }) => done(target.result.close());
})"""
HAS_DATABASE = """() => new Promise((done) => {
  const opening = indexedDB.open("mine");
  opening.onupgradeneeded = () => done(false);
  opening.onsuccess = () => done(true, opening.result.close());
})"""
DELETES_DATABASE = """
import pyodide_js
pyodide_js.FS.filesystems.IDBFS.indexedDB().deleteDatabase("mine")
"""
RIGHT = "def solve(maze): return [(0, 0), (0, 1)]\n"


def bare_page(page, site):
    """The page with its policy and styles, but without its own modules."""
    [entry] = re.findall(r'type="module" src="([^"]+)"', (ROOT / "index.html").read_text(encoding="utf-8"))
    page.route(f"**/{entry}", lambda route: route.fulfill(content_type="text/javascript"))
    page.goto(site)
    return page


def check_the_boundary(evaluate):
    """`evaluate` awaits a JavaScript expression in the page."""
    evaluate(f"({MAKE_DATABASE})()")
    assert evaluate(f"({SPAWN})()") == "ready"
    assert evaluate(f"run({json.dumps(DELETES_DATABASE + RIGHT)})") != "right"
    assert evaluate(f"({HAS_DATABASE})()")
    assert evaluate(f"run({json.dumps('import fractions, unittest' + chr(10) + RIGHT)})") == "right"
