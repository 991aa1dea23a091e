import random
import re

import pytest
from playwright.sync_api import expect

from mazekit import course_stacks
from mazesolver import read
from mazesolver.reshape import blank
from mazesolver.solvers import SOLVERS
from pagekit import sample


@pytest.fixture
def app(new_app):
    """With reduced motion, playback waits to be started."""
    return new_app(reduced_motion="reduce").visit()


def watch(app, solver):
    app.page.select_option("#solver", solver)
    app.press("Watch")
    app.says("Step 0 of")
    expect(app.page.locator("#transport")).to_be_visible()
    return int(app.page.get_attribute("#scrubber", "max"))


def step(app, key, times):
    app.page.evaluate(
        """([key, times]) => {
          while (times--) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        }""",
        [key, times],
    )


def test_step_k_looks_the_same_however_it_is_reached(app):
    app.open(sample("blocks.txt"))

    def view():
        return app.canvases(), app.page.inner_text("#stage")

    for solver in SOLVERS:
        length = watch(app, solver)
        k, start = length // 2, view()
        step(app, "ArrowRight", k)
        forwards = view()
        app.press("Last step")
        step(app, "ArrowLeft", length - k)
        assert view() == forwards != start, solver
        app.press("First step")
        assert view() == start, solver
        app.page.fill("#scrubber", str(k))
        assert view() == forwards, solver
        app.press("Done")


def test_the_stack_and_the_sentences_are_the_specifications(app):
    app.open(sample("maze1.txt"))
    watch(app, "stack")
    seen = []
    for _ in range(4):
        app.page.keyboard.press("ArrowRight")
        seen.append(
            (app.page.inner_text("#sentence-0"), app.page.locator("#structure-0 li").all_inner_texts())
        )
    start, right, left = "row 1, column 1", "row 1, column 2", "row 1, column 0"
    assert seen == [
        (f"Push {start} and mark it visited", ["(1, 1)"]),
        (f"Push {right} and mark it visited", ["(1, 2)", "(1, 1)"]),
        (f"Dead end at {right}: pop", ["(1, 1)"]),
        (f"Push {left} and mark it visited", ["(1, 0)", "(1, 1)"]),
    ]
    assert app.colour_at(1.2, 2.5) == app.colour("rejected")
    app.page.keyboard.press("Space")
    expect(app.page.locator("#sentence-0")).to_contain_text("Solved: 4 moves")


def test_the_shown_stack_is_the_references_at_every_step_in_any_order(app):
    maze = read(sample("blocks.txt"))
    app.open(maze)
    watch(app, "recursive")
    stacks, _ = course_stacks(maze, "URLD")
    steps = random.Random(1).sample(range(len(stacks)), len(stacks))
    shown = app.page.evaluate(
        """async (steps) => {
          const [scrubber, lists] = [document.getElementById("scrubber"), []];
          for (const step of steps) {
            scrubber.value = step + 1;
            await scrubber.dispatchEvent(new Event("input"));
            lists.push([...document.querySelectorAll("#structure-0 li")].map((item) => item.textContent));
          }
          return lists;
        }""",
        steps,
    )
    fitting = max(map(len, shown))
    for step, lines in zip(steps, shown, strict=True):
        assert lines == [str(maze.position(cell)) for cell in stacks[step][::-1][:fitting]]
    assert 8 < fitting < len(stacks[-1])
    app.press("Last step")
    app.page.locator("#entries-0").evaluate("(list) => { list.scrollTop = 1e6; }")
    expect(app.page.locator("#structure-0 li").last).to_have_text(str(maze.position(maze.start)))


def test_the_queue_and_the_heat_map(app):
    app.open(blank(3, 4))
    app.more("#show-heat")
    expect(app.page.locator("#farthest")).to_have_text("5 moves")
    assert app.colour_at(2.9, 3.5) == app.colour("far")
    app.page.uncheck("#show-heat")
    watch(app, "bfs")
    step(app, "ArrowRight", 6)
    expect(app.page.locator("#structure-0 li")).to_have_text(["(1, 0)", "(0, 2)"])
    assert [app.colour_at(1.8, 0.5), app.colour_at(0.8, 1.5)] == [
        app.colour("frontier"),
        app.colour("visited"),
    ]


def test_compare_side_by_side_and_a_click_changes_nothing(app):
    app.open(read(sample("maze3.txt")))
    app.press("Compare")
    expect(app.page.locator("#comparison tr")).to_have_count(len(SOLVERS))
    expect(app.page.locator("#comparison tr").first).to_contain_text(
        re.compile(r"Shortest path7\d+[\d.]+ ms")
    )
    app.press("Stack (course), order UDRL")
    expect(app.page.locator("#stage strong")).to_have_text(["Shortest path:", "Stack (course), order UDRL:"])
    first, second = app.canvases()
    assert first == second
    app.press("Last step")
    first, second = app.canvases()
    assert first != second
    app.click(2.5, 2)
    expect(app.status).not_to_contain_text("Solved")
    app.page.select_option("#speed", "4")
    app.page.focus("#speed")
    app.page.keyboard.press("Home")
    app.page.keyboard.press("ArrowRight")
    app.says("Step 1 of")
    app.page.keyboard.press("Escape")
    expect(app.page.locator("#transport")).to_be_hidden()
    expect(app.page.locator("#second")).to_be_hidden()
    assert app.maze() == read(sample("maze3.txt"))


def test_giving_up_and_the_size_limit_are_said_plainly(app):
    app.open(blank(3, 4).with_ends(goals=[(1, 1)]))
    app.page.select_option("#solver", "left-hand")
    app.says("Gave up")
    app.page.select_option("#solver", "astar")
    app.new(1500, 1500)
    app.press("Watch")
    expect(app.alert).to_contain_text("no playback")
    app.solved_in(2998)


def test_a_swamp_is_painted_and_dijkstra_watched_beside_a_star(app):
    app.new(4, 6)
    app.tool("Terrain")
    app.drag((0.5, 3.5), (3.5, 3.5))
    assert app.maze().ground == bytes([1, 1, 1, 5, 1, 1]) * 4
    app.says("8 moves, cost 12")
    assert "jps" not in app.page.locator("#solver option").evaluate_all("(all) => all.map((o) => o.value)")
    watch(app, "astar")
    app.page.select_option("#rival-solver", "dijkstra")
    expect(app.page.locator("#stage strong")).to_have_text(["A*:", "Dijkstra:"])
    step(app, "ArrowRight", 1)
    expect(app.page.locator(".structure li")).to_have_text(["(0, 0)g 0h 8f 8", "(0, 0)g 0"])
    app.page.select_option("#rival-solver", "astar")
    app.page.fill("#rival-weight", "3")
    expect(app.page.locator("#stage strong")).to_have_text(["A*:", "A*, weight 3:"])
    app.press("Done")
    app.page.fill("#weight", "3")
    expect(app.page.locator("#solver-notes")).to_contain_text("cheapest")
    app.page.select_option("#solver", "shortest")
    app.more("#diagonal")
    app.says("5 moves, cost 10.24")
    app.press("Compare")
    expect(app.page.locator("#comparison tr", has_text="Breadth-first (ignores costs)").first).to_be_visible()
    app.press("Close")
    app.press("Undo")
    app.press("Undo")
    assert app.maze() == blank(4, 6)

    app.press("Cut out")
    app.click(0.5, 3.5)
    app.press("Grass 2")
    app.drag((0.5, 3.5), (1.5, 3.5))
    assert app.maze().ground[3:10:6] == bytes([0, 2]), "paint must not bring a cut-out cell back"


def test_scenarios_are_run_on_their_map(app):
    routes = "version 1\n0\tm.map\t4\t2\t0\t0\t3\t1\t3.41421356\n0\tm.map\t4\t2\t0\t1\t1\t1\t5\n"
    app.drop({"m.map.scen": routes})
    expect(app.alert).to_contain_text("together with the .map")
    app.drop({"m.map.scen": routes, "m.map": "type octile\nheight 2\nwidth 4\nmap\n....\n....\n"})
    expect(app.page.locator("#scenario-rows tr")).to_contain_text(["3.41 ✓", "1 differs"])
    app.press("(1, 0) to (1, 1)")
    app.solved_in(1)
    expect(app.page.locator("#scenarios")).to_be_visible()

    app.press("All scenarios…")
    for _ in range(8):
        app.correct(app.press, "(0, 0) to (1, 3)")
        app.press("All scenarios…")
    assert app.module("core/storage/store.js", "m.newestFirst().length") == 1

    split = "type octile\nheight 1\nwidth 3\nmap\n.@.\n"
    app.drop({"n.map.scen": "version 1\n0\tn.map\t3\t1\t0\t0\t2\t0\t0\n", "n.map": split})
    expect(app.page.locator("#scenario-rows td")).to_contain_text(["none", "none ✓"])
    expect(app.page.locator("#summary")).to_have_text("Scenario 1, published as having no path")
    app.press("Close")
    app.press("Undo")
    app.press("All scenarios…")
    expect(app.page.locator("#scenario-rows tr")).to_contain_text(["3.41 ✓", "1 differs"])
