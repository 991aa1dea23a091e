"""Loading Python, and carrying on when it fails."""

import json

import pytest
from playwright.sync_api import expect

from mazekit import ROOT
from mazesolver.site.files import MODULE_LIST, module_list
from mazesolver.site.runtime import VERSION, installed
from pagekit import sample
from sandboxkit import RIGHT, SPAWN, bare_page

CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
WORKER = """async () => {
  const worker = new Worker("static/js/core/worker.js", { type: "module" });
  const reply = () => new Promise((done) => {
    worker.onmessage = ({ data }) => data.progress || done(data);
  });
  window.call = (name, args = {}) => (worker.postMessage({ name, args }), reply());
  return reply();
}"""


@pytest.fixture
def bare(new_app, site):
    return bare_page(new_app().page, site)


def serve_list(page, **reply):
    page.context.route(f"**/{MODULE_LIST}", lambda route: route.fulfill(**reply))


def serve_with(page, module, source):
    listing = json.loads(module_list(installed()))
    listing["groups"]["core"][module] = source
    serve_list(page, json=listing)


@pytest.mark.parametrize("names", [["maze1.txt"], ["maze1.txt", "maze2.txt"]])
def test_files_dropped_while_python_loads_are_solved(new_app, names):
    app, held = new_app(), []
    app.page.context.route("**/*.wasm", lambda route: held.append(route))
    with app.page.context.expect_event("request", lambda request: request.url.endswith(".wasm")):
        app.page.goto(app.site)
    expect(app.page.locator("#busy")).to_contain_text("Getting the solver ready")
    app.drop({name: sample(name) for name in names})
    held[0].continue_()
    app.solved_in(4)


@pytest.mark.parametrize("reply", [{"status": 404}, {"body": "not wasm", "content_type": "application/wasm"}])
def test_a_failed_load_says_why_and_can_be_retried(new_app, reply):
    app = new_app()
    app.page.context.route("**/*.wasm", lambda route: route.fulfill(**reply), times=1)
    app.page.goto(app.site)
    expect(app.alert).to_contain_text("HTTP 404" if "status" in reply else "WebAssembly")
    app.press("Retry")
    app.open(sample("maze1.txt"))
    app.solved_in(4)


def test_without_npm_the_same_version_comes_from_the_cdn(bare):
    fetched = set()

    def stand_in(route):
        fetched.add(name := route.request.url.removeprefix(CDN))
        route.fulfill(path=ROOT / "static/vendor" / name, headers={"Access-Control-Allow-Origin": "*"})

    serve_list(bare, body=module_list({}))
    bare.context.route("**/static/vendor/**", lambda route: route.fulfill(status=404))
    bare.context.route(f"{CDN}*", stand_in)
    assert bare.evaluate(WORKER) == {}
    assert {"pyodide.mjs", "pyodide.asm.wasm", "python_stdlib.zip"} <= fetched
    assert "def solve" in bare.evaluate("call('checking.starter')")["value"]
    assert bare.evaluate(SPAWN) == "ready"
    assert bare.evaluate("(code) => run(code)", RIGHT) == "right"


@pytest.mark.parametrize("status", [404, 503])
def test_only_a_record_that_is_not_there_leads_to_the_cdn(bare, status):
    serve_list(bare, path=ROOT / MODULE_LIST)
    bare.context.route("**/runtime.json", lambda route: route.fulfill(status=status))
    bare.context.route(
        f"{CDN}*", lambda route: route.fulfill(status=418, headers={"Access-Control-Allow-Origin": "*"})
    )
    assert bare.evaluate(WORKER)["crash"].endswith(
        "HTTP 418" if status == 404 else "runtime.json gave HTTP 503"
    )


def test_any_module_is_fetched_when_it_is_imported_and_a_failed_fetch_can_be_repeated(bare):
    source = """
def late(text):
    try:
        import fractions, wsgiref.util, encodings.cp737
    except ImportError:
        return "worked around"
    return str(fractions.Fraction(text))
"""
    serve_with(bare, "api/novel.py", source)
    packs = []
    bare.context.on("request", lambda request: "/packs/" in request.url and packs.append(request.url))
    bare.evaluate(WORKER)
    assert [url.split("/")[-2] for url in packs] == ["core"]
    bare.context.route("**/packs/library/*", lambda route: route.abort(), times=1)
    late = "call('novel.late', { text: '2/4' })"
    assert "library/modules.bin is out of reach" in bare.evaluate(late)["error"]["message"]
    assert bare.evaluate(late) == {"value": "1/2"}


def test_stop_ends_a_long_run_and_the_page_carries_on(app):
    app.page.select_option("#solver", "fewest-turns")
    app.new(3000, 3000)
    expect(app.page.locator("#busy-label")).to_have_text("Searching")
    app.press("Stop")
    app.says("Stopped")
    app.page.select_option("#solver", "astar")
    app.solved_in(5998)


def test_a_long_run_makes_way_for_a_dropped_file_and_for_another_solver(app):
    def begin_endless_solve():
        app.page.workers[0].evaluate("() => { self.onmessage = null; }")
        app.page.select_option("#solver", "fewest-turns")
        app.says("Solving")

    begin_endless_solve()
    app.page.select_option("#solver", "bfs")
    app.says("Solved")
    begin_endless_solve()
    app.drop({"maze1.txt": sample("maze1.txt")})
    app.solved_in(4)


def test_the_page_outlives_a_crash_of_the_worker(app):
    before = app.maze()
    app.page.workers[0].evaluate("() => { self.onmessage = () => { throw new Error('out of stack'); }; }")
    app.page.select_option("#solver", "bfs")
    expect(app.alert).to_contain_text("Python crashed")
    app.page.select_option("#solver", "astar")
    app.says("Solved")
    assert app.maze() == before


def test_an_edited_module_wins_over_its_bytecode(bare):
    serve_with(bare, "api/making.py", "def catalogue(): return 'edited'")
    bare.evaluate(WORKER)
    assert bare.evaluate("call('making.catalogue')") == {"value": "edited"}


def test_a_missing_module_is_named(new_app):
    app = new_app()
    app.page.route("**/engine.js", lambda route: route.fulfill(status=404))
    app.page.goto(app.site)
    expect(app.page.get_by_role("alert")).to_contain_text("static/js/core/engine.js")
    expect(app.status).to_be_hidden()


@pytest.mark.parametrize(
    ("lacking", "words"), [("WebAssembly", "needs WebAssembly"), ("DecompressionStream", "too old")]
)
def test_a_browser_that_cannot_run_python_is_told(new_app, lacking, words):
    app = new_app()
    app.page.add_init_script(f"delete window.{lacking}")
    app.page.goto(app.site)
    expect(app.page.get_by_role("alert")).to_contain_text(words)


def test_without_javascript_it_says_so(new_app):
    app = new_app(java_script_enabled=False)
    app.page.goto(app.site)
    expect(app.page.locator("noscript p")).to_be_visible()


def test_opened_from_disk_it_says_what_to_do(new_app):
    app = new_app()
    app.page.goto((ROOT / "index.html").as_uri())
    expect(app.page.get_by_role("alert")).to_contain_text("python serve.py")
