import random
import re

import pytest
from playwright.sync_api import expect

from mazekit import course_stacks
from mazesolver import read
from mazesolver.maze import describe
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
    expect(app.page.locator("#step")).to_contain_text("Step 0 of")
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
        return app.canvases(), app.page.inner_text("#playback")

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
        seen.append((app.page.inner_text(".sentence"), app.page.locator("#structures li").all_inner_texts()))
    start, right, left = "row 1, column 1", "row 1, column 2", "row 1, column 0"
    assert seen == [
        (f"Push {start} and mark it visited", [start]),
        (f"Push {right} and mark it visited", [right, start]),
        (f"Dead end at {right}: pop", [start]),
        (f"Push {left} and mark it visited", [left, start]),
    ]
    assert app.colour_at(1.2, 2.5) == app.colour("rejected")
    app.page.keyboard.press("Space")
    expect(app.page.locator(".sentence")).to_contain_text("Solved: 4 moves")


def test_the_shown_stack_is_the_references_at_every_step_in_any_order(app):
    maze = read(sample("blocks.txt"))
    app.open(maze)
    watch(app, "recursive")
    stacks, _ = course_stacks(maze, "URLD")
    steps = random.Random(1).sample(range(len(stacks)), len(stacks))
    shown = app.page.evaluate(
        """(steps) => steps.map((step) => {
          const scrubber = document.getElementById("scrubber");
          scrubber.value = step + 1;
          scrubber.dispatchEvent(new Event("input"));
          return [...document.querySelectorAll("#structures li")].map((item) => item.textContent);
        })""",
        steps,
    )
    for step, lines in zip(steps, shown, strict=True):
        top = [describe(maze.position(cell)) for cell in stacks[step][:-9:-1]]
        hidden = len(stacks[step]) - len(top)
        assert lines == top + [f"and {hidden} more"] * (hidden > 0)


def test_the_queue_and_the_heat_map(app):
    app.open(blank(3, 4))
    app.page.check("#show-heat")
    expect(app.page.locator("#farthest")).to_have_text("5 moves")
    assert app.colour_at(2.9, 3.5) == app.colour("far")
    app.page.uncheck("#show-heat")
    watch(app, "bfs")
    step(app, "ArrowRight", 6)
    expect(app.page.locator("#structures li")).to_have_text(["row 1, column 0", "row 0, column 2"])
    assert [app.colour_at(1.8, 0.5), app.colour_at(0.8, 1.5)] == [
        app.colour("frontier"),
        app.colour("visited"),
    ]


def test_compare_side_by_side_until_an_edit(app):
    app.open(read(sample("maze3.txt")))
    app.press("Compare")
    expect(app.page.locator("#comparison tr")).to_have_count(len(SOLVERS))
    expect(app.page.locator("#comparison tr").first).to_contain_text(
        re.compile(r"Shortest path7\d+[\d.]+ ms")
    )
    app.press("Stack (course)")
    expect(app.page.locator("#stage figcaption")).to_have_text(["Shortest path", "Stack (course)"])
    first, second = app.canvases()
    assert first == second
    app.press("Last step")
    first, second = app.canvases()
    assert first != second
    app.click(2.5, 2)
    expect(app.page.locator("#transport")).to_be_hidden()
    expect(app.page.locator("#second")).to_be_hidden()
    assert app.maze() != read(sample("maze3.txt"))


def test_giving_up_and_the_size_limit_are_said_plainly(app):
    app.open(blank(3, 4).with_ends(goals=[(1, 1)]))
    app.page.select_option("#solver", "left-hand")
    app.says("Gave up")
    app.page.select_option("#solver", "astar")
    app.new(1500, 1500)
    app.press("Watch")
    expect(app.alert).to_contain_text("no playback")
    app.solved_in(2998)
