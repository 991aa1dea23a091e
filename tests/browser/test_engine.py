"""Loading Python, and carrying on when it fails."""

import pytest
from playwright.sync_api import expect

from mazekit import ROOT
from mazesolver.site.files import MODULE_LIST
from mazesolver.site.runtime import VERSION
from pagekit import sample

CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"


@pytest.mark.parametrize("names", [["maze1.txt"], ["maze1.txt", "maze2.txt"]])
def test_files_dropped_while_python_loads_are_solved(new_app, names):
    app, held = new_app(), []
    app.page.context.route("**/*.wasm", lambda route: held.append(route))
    app.page.goto(app.site)
    expect(app.page.locator("#busy-label")).to_contain_text("MB")
    app.drop({name: sample(name) for name in names})
    app.says("Loading Python")
    while not held:
        app.page.wait_for_timeout(20)
    held[0].continue_()
    app.solved_in(4)


@pytest.mark.parametrize("reply", [{"status": 404}, {"body": "not wasm", "content_type": "application/wasm"}])
def test_a_failed_load_says_why_and_can_be_retried(new_app, reply):
    app = new_app()
    app.page.context.route("**/*.wasm", lambda route: route.fulfill(**reply), times=1)
    app.page.goto(app.site)
    expect(app.alert).to_contain_text("HTTP 404" if "status" in reply else "WebAssembly")
    app.press("Retry")
    app.says("Solved")


def test_without_npm_the_same_version_comes_from_the_cdn(new_app):
    app, fetched = new_app(), set()

    def stand_in(route):
        fetched.add(name := route.request.url.removeprefix(CDN))
        route.fulfill(path=ROOT / "static/vendor" / name, headers={"Access-Control-Allow-Origin": "*"})

    app.page.context.route("**/static/vendor/**", lambda route: route.fulfill(status=404))
    app.page.context.route(f"{CDN}*", stand_in)
    app.visit()
    assert {"pyodide.mjs", "pyodide.asm.wasm", "python_stdlib.zip"} <= fetched
    app.tab("Check")
    expect(app.page.locator("#code")).not_to_have_value("")
    app.press("Run")
    expect(app.page.locator("#verdict")).to_have_class("right")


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


def test_an_edited_module_wins_over_its_bytecode(new_app):
    app = new_app()
    source = (ROOT / "py/mazesolver/solvers/__init__.py").read_text().replace('f"Solved: ', 'f"Solved anew: ')
    app.page.context.route(f"**/{MODULE_LIST}", lambda route: route.fulfill(path=ROOT / MODULE_LIST))
    app.page.context.route("**/solvers/__init__.py", lambda route: route.fulfill(body=source))
    app.visit().says("Solved anew")


def test_opened_from_disk_it_says_what_to_do(new_app):
    app = new_app()
    app.page.goto((ROOT / "index.html").as_uri())
    expect(app.alert).to_contain_text("python serve.py")
