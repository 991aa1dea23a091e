"""The boundary around a student's code."""

import pytest

from sandboxkit import DELETES_DATABASE, HAS_DATABASE, MAKE_DATABASE, RIGHT, SPAWN, bare_page

FLOOD = """
from mazesolver import progress
while True:
    progress.printer("x" * 50)
    progress.listener("busy", 0.5)
"""
# Python is not given the worker's globals, but the boundary must hold for code that gets them.
REACH = """async (address) => {
  const attempts = {
    database: () => indexedDB.open("mine"),
    caches: () => caches.keys(),
    files: () => navigator.storage.getDirectory(),
    fetch: () => fetch(address, { mode: "no-cors" }),
    script: () => import(address),
    worker: () => new Promise((done, fail) => {
      const source = `fetch("${address}", { mode: "no-cors" }).then(() => 1, () => 0).then(postMessage)`;
      new Worker(`data:text/javascript,${source}`).onmessage = ({ data }) => (data ? done() : fail());
    }),
  };
  const reached = [];
  for (const [name, attempt] of Object.entries(attempts)) {
    try { await attempt(); reached.push(name); } catch {}
  }
  return reached;
}"""


@pytest.fixture
def page(browser, site):
    """Refusals are logged as errors, which `new_app` would not allow."""
    yield (page := bare_page(browser.new_page(), site))
    page.context.close()


def python_worker(page):
    return next(worker for worker in page.workers if "Pyodide" in worker.url)


def test_code_reaches_neither_storage_nor_the_network(page, site):
    page.evaluate(MAKE_DATABASE)
    assert page.evaluate(SPAWN) == "ready"
    assert "SecurityError" in page.evaluate("(code) => run(code)", DELETES_DATABASE + RIGHT)
    assert page.evaluate(HAS_DATABASE)
    assert python_worker(page).evaluate(REACH, f"{site}static/js/core/pixels.js") == []
    assert page.evaluate("(code) => run(code)", "import fractions, queue, unittest\n" + RIGHT) == "right"

    with page.expect_worker() as ordinary:
        page.evaluate("new Worker('static/js/core/pixels.js', { type: 'module' })")
    assert len(ordinary.value.evaluate(REACH, f"{site}static/js/core/pixels.js")) >= 5, (
        "the attempts are real ones"
    )


def test_only_well_formed_messages_and_one_reply_get_through(page):
    page.evaluate(SPAWN)
    python_worker(page).evaluate("""() => { onmessage = () => [
      null, 7, { printed: {} }, { progress: { label: [], fraction: "x", stop: 1 } },
      { error: { message: "no", line: "1", name: "Other" } }, { value: 2 }, { printed: "late" },
    ].forEach((message) => postMessage(message)); }""")
    page.evaluate("run('')")
    page.wait_for_timeout(200)
    assert page.evaluate("heard") == [
        {"progress": {"label": "", "fraction": 0}},
        {"error": {"message": "no", "line": None, "column": None}},
    ]


def test_a_flood_is_thinned_and_terminate_ends_the_endless_loop(page):
    page.evaluate(SPAWN)
    worker = python_worker(page)
    page.evaluate("(code) => { window.began = performance.now(); run(code); }", FLOOD)
    page.wait_for_function("() => heard.length > 20")
    count, ms, printed = page.evaluate(
        "[heard.length, performance.now() - began, heard.map((message) => message.printed).join('').length]"
    )
    assert count <= 2 * (ms / 50 + 2) and 0 < printed <= 200_000
    with worker.expect_event("close"):
        page.evaluate("sandbox.terminate()")


def test_without_its_policy_nothing_runs(page):
    page.route("**/sandbox.html", lambda route: route.fulfill(status=404, body="Not found"))
    assert "sandbox.html" in page.evaluate(SPAWN)
    assert page.workers == []
