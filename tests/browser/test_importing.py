"""The import view: the text, its rows and the legend, beside the maze as it is read."""

from playwright.sync_api import expect

from mazesolver import read


def test_a_doubtful_line_is_marked_and_settled_by_a_click(app):
    ticked = app.page.locator("#source-lines label:has(:checked) code")
    app.open("<b>Maze</b>\n.#E\n.#.\nS..\nEOF\n")
    app.says("One question first")
    expect(app.page.locator("#notes")).to_contain_text("Line 5: This line is as wide as the maze")
    expect(ticked).to_have_text([".#E", ".#.", "S.."])
    expect(app.page.locator("#source-lines code").first).to_have_text("<b>Maze</b>")
    app.press("It is not a row")
    app.solved_in(4)
    expect(app.page.locator("#summary")).to_contain_text("from S to E")

    app.page.get_by_label("Line 2 is a row").click()
    expect(ticked).to_have_text([".#.", "S.."])
    app.says("Choose the goal")
    for lines in "9:12", "2:4":
        app.page.get_by_label("Lines", exact=True).fill(lines)
        app.page.keyboard.press("Enter")
        expect(app.alert).to_contain_text("must rise from 1" if lines == "9:12" else "")
    app.solved_in(4)
    expect(app.alert).to_be_hidden()
    app.open("S.\n.E\n")
    expect(app.page.locator("#source")).to_be_hidden()


def test_a_change_of_legend_keeps_what_was_placed_by_hand(app):
    app.open("S.~~.\n.....\n.....\nE...#\n")
    app.solved_in(3)
    app.click(1.5, 0.5)
    app.tool("Goal")
    app.click(0.5, 4.5)
    app.solved_in(4)
    app.page.get_by_text("Read it another way").click()
    app.press("~ is wall")
    app.solved_in(6)
    assert app.maze() == read("S.##E\n#....\n.....\n....#")
    app.stored("all.length === 1")


def test_the_ends_are_exchanged_and_the_maze_is_saved_as_it_came(app):
    app.open("Level 1\r\n2 3\r\nA;X;X\r\nO;O;B\r\n", "level.dat")
    app.solved_in(3)
    app.correct(app.press, "Exchange start and goal")
    expect(app.page.locator("#summary")).not_to_contain_text("from A to B")
    assert app.save("like").read_bytes() == b"Level 1\r\n2 3\r\nB;X;X\r\nO;O;A\r\n"
    app.press("Undo")
    expect(app.page.locator("#summary")).to_contain_text("from A to B")


def test_labels_beside_the_rows_are_set_aside_or_one_click_away(app):
    rows = ["#######", "#S..#.#", "#.#...#", "#.#.#E#", "#######"]
    tagged = "".join(f"  <row>{row}</row>\n" for row in rows)
    app.open(f'<?xml version="1.0"?>\n<maze>\n{tagged}</maze>\n', "level.xml")
    app.solved_in(6)
    app.open("".join(f"{number}: {row}\n" for number, row in enumerate(rows)))
    app.says("One question first")
    app.press("They only stand beside the maze")
    app.solved_in(6)
    assert app.maze() == read("\n".join(rows))
