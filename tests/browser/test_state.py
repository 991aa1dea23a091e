"""What is on screen follows from the document and the mode, whatever came before."""

from playwright.sync_api import expect

from mazekit import ROOT
from mazesolver import write
from mazesolver.reshape import blank
from pagekit import sample

TWO_READINGS = "2 2\n0 0\n0 1\n_7\n77\n"
FAULTY = "2 3\n1 1\n0 2\n__7\n*x7\n"
FRENCH = (ROOT / "tests/cases/text/french-d-s.txt").read_text()


def test_no_answer_shows_under_an_error_or_while_it_is_hidden(app):
    long = write(blank(80, 30), "wall-codes").splitlines()
    long[50] = long[50][:20] + "x" + long[50][21:]
    for data in (b"\0\1" * 99, "\n".join(long)):
        app.drop({"bad.txt": data})
        expect(app.status).to_contain_text("Not opened")
        expect(app.page.locator("#name")).to_have_text("bad.txt")
        expect(app.page.locator("#stage")).to_be_hidden()
    expect(app.alert).to_contain_text("Line 51, column 21")
    expect(app.page.locator(".marked-line")).to_have_text(long[50])
    expect(app.page.locator(".marked-symbol")).to_be_in_viewport()
    app.press("Back to Welcome")
    app.says("Solved")
    app.page.uncheck("#show-path")
    expect(app.status).to_have_text("The solution is hidden.")


def test_the_other_reading_outlives_an_edit_a_reload_and_the_text_editor(app):
    other = app.page.locator("#alternatives button")
    app.open(TWO_READINGS)
    other.click()
    app.solved_in(None)
    app.page.get_by_text("Read it another way").click()
    app.press("Edit as text")
    app.press("Read this text")
    app.solved_in(None)
    expect(app.page.locator("#summary")).to_contain_text("column first")
    app.click(1, 0.5)
    app.solved_in(1)
    app.stored("all.some((entry) => entry.edited)")
    app.page.reload()
    expect(other).to_have_text("Read row first")
    app.page.get_by_text("Read it another way").click()
    app.page.select_option("#format", "movingai")
    expect(app.alert).to_contain_text("A Moving AI map opens with")
    expect(app.page.locator("#format")).to_have_value("")


def test_the_list_of_files_follows_mends_readings_and_legends(app):
    rows, totals = app.page.locator("#batch-list button"), app.page.locator("#batch-totals")
    app.drop({"a.txt": TWO_READINGS, "b.txt": FAULTY, "c.txt": FRENCH, "d.txt": FRENCH})
    expect(totals).to_have_text("4 files: 1 solved, 1 not opened, 2 to settle")
    app.page.locator("#alternatives button").click()
    expect(rows.first).to_contain_text("No solution")
    rows.nth(1).click()
    expect(rows.nth(1)).to_have_attribute("aria-current", "true")
    expect(rows.first).to_have_attribute("aria-current", "false")
    app.type_in("#text", sample("maze1.txt").decode())
    app.press("Read this text")
    expect(rows.nth(1)).to_contain_text("Solved: 4 moves")
    app.click(1, 1.5)
    expect(rows.nth(1)).to_contain_text("Solved: 2 moves")
    rows.first.click()
    app.solved_in(None)

    rows.nth(2).click()
    app.says("One question first")
    doubtful = FRENCH.replace("\n", "").index("D")
    row, col = divmod(doubtful, 7)
    assert app.colour("doubtful") in {app.colour_at(cell // 7 + 0.06, cell % 7 + 0.5) for cell in range(35)}
    expect(app.page.locator("#save")).to_be_disabled()
    app.tab("Make")
    expect(app.page.locator("#resize")).to_be_hidden()
    app.tab("Solve")
    for choice in ("D is start", "S is goal", "F is floor"):
        revision = app.module("core/document.js", "m.revision")
        app.press(choice)
        app.until("core/document.js", f"m.revision > {revision}")
    app.solved_in(8)
    assert app.maze().position(app.maze().start) == (row, col)
    app.press("Use this legend for the other files")
    expect(totals).to_have_text("4 files: 1 without a solution, 3 solved")
    app.open(sample("maze2.txt"))
    expect(totals).to_be_hidden()


def test_a_stopped_list_says_so_and_can_go_on(app):
    app.page.workers[0].evaluate("""() => {
      const answer = self.onmessage;
      self.onmessage = (event) => event.data.args.data?.length > 100 || answer(event);
    }""")
    app.drop({"a.txt": sample("maze1.txt"), "b.txt": sample("welcome.txt"), "c.txt": sample("maze2.txt")})
    rows = app.page.locator("#batch-list button")
    expect(rows.first).to_contain_text("Solved")
    app.press("Stop")
    expect(rows).to_contain_text(["Solved", "Stopped", "Stopped"])
    app.press("Solve the rest")
    expect(app.page.locator("#batch-totals")).to_have_text("3 files: 3 solved")


def test_tools_do_what_they_say(app):
    app.open("+--+--+--+\n|        |\n+--+--+  +\n|        |\n+--+--+--+\n")
    app.page.mouse.dblclick(*app.point(0.5, 0.5))
    app.click(1.5, 0.5)
    app.solved_in(5)
    app.press("Undo")
    app.says("Choose the goal")
    expect(app.page.get_by_role("radio", name="Goal")).to_be_checked()

    app.new(5, 6)
    app.drag((2.5, 1.5), (2.5, 4.5))
    app.tool("Pan")
    before = app.camera()["x"]
    app.drag((0.5, 0.5), (0.5, 1.5))
    assert app.camera()["x"] > before
    assert app.maze() == blank(5, 6)


def test_save_offers_only_what_will_work(app):
    app.open("#####\n#...#\n#####\n")
    app.press("Save")
    app.page.select_option("#save-format", "blocks")
    expect(app.page.locator("#losses")).to_contain_text("needs a start and a goal")
    expect(app.page.locator("#download")).to_be_disabled()
    app.page.select_option("#save-format", "svg")
    expect(app.page.locator("#save-path")).to_be_hidden()
    app.press("Cancel")
    assert b"<svg" in app.save("svg").read_bytes()


def test_the_welcome_and_edits_show_before_python_has_loaded(new_app):
    app, held = new_app(), []
    app.page.context.route("**/*.wasm", lambda route: held.append(route))
    with app.page.context.expect_event("request", lambda request: request.url.endswith(".wasm")):
        app.page.goto(app.site)
    app.says("Solved")
    app.drag((0.5, 0.5), (14.5, 18.5))
    app.says("Loading Python")
    held[0].continue_()
    app.says("Solved")
