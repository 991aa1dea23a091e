"""Each dialect is written here by plain loops that share no code with the readers, and must read back."""

import json
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from mazekit import mazes
from mazesolver import generate, reshape
from mazesolver.formats import FORMATS, Question, load, read, write
from mazesolver.formats.readers import course
from mazesolver.formats.reading import Request
from mazesolver.maze import Maze, MazeError
from mazesolver.render.printouts import block_drawing, wall_drawing
from mazesolver.solvers import solve

thin = mazes("walls", max_side=6, max_goals=1).filter(lambda maze: maze.start not in maze.goals)
walled = thin.map(reshape.to_blocks)


def has_right(maze, row, col):
    return 0 <= row < maze.rows and (col < 0 or bool(maze.cells[row * maze.cols + col] & 1))


def has_bottom(maze, row, col):
    return 0 <= col < maze.cols and (row < 0 or bool(maze.cells[row * maze.cols + col] & 2))


def lines(rows):
    return "".join("".join(row) + "\n" for row in rows)


def pairs(*items):
    return "".join(f"{a} {b}\n" for a, b in items)


def numbers(maze):
    return (maze.rows, maze.cols), maze.position(maze.start), maze.position(maze.goals[0])


def flipped(items):
    return [item[::-1] for item in items]


def table(maze, cell):
    return [[cell(row, col) for col in range(maze.cols)] for row in range(maze.rows)]


def symbols(maze, legend):
    """`legend` is the floor, the wall and, if the ends are marked, the start and the goal."""
    marks = dict(zip((maze.start, maze.goals[0]), legend[2:], strict=False))
    return table(maze, lambda r, c: marks.get(maze.index(r, c), legend[maze.cells[maze.index(r, c)]]))


def sevens(maze):
    return lines(table(maze, lambda r, c: "*|_7"[has_right(maze, r, c) + 2 * has_bottom(maze, r - 1, c)]))


def ells(maze, empty):
    codes = empty + "|_L"
    return lines(table(maze, lambda r, c: codes[has_right(maze, r, c - 1) + 2 * has_bottom(maze, r, c)]))


def drawn(maze, wide, tall, post=lambda row, col: "+", strokes="-|"):
    marks = {maze.position(maze.start): "S", maze.position(maze.goals[0]): "E"}

    def char(y, x):
        (row, down), (col, along) = divmod(y, tall), divmod(x, wide)
        if not down:
            return (
                strokes[0] if along and has_bottom(maze, row - 1, col) else " " if along else post(row, col)
            )
        if not along:
            return strokes[1] if has_right(maze, row, col - 1) else " "
        return marks.get((row, col), " ") if (down, along) == (tall // 2, wide // 2) else " "

    return lines([char(y, x) for x in range(maze.cols * wide + 1)] for y in range(maze.rows * tall + 1))


def joint(maze, row, col):
    up, down = has_right(maze, row - 1, col - 1), has_right(maze, row, col - 1)
    left, right = has_bottom(maze, row - 1, col - 1), has_bottom(maze, row - 1, col)
    return " ╵╶└╷│┌├╴┘─┴┐┤┬┼"[up + 2 * right + 4 * down + 8 * left]


def sides(maze, row, col):
    """North, east, south and west, 1 for a wall."""
    north, south = has_bottom(maze, row - 1, col), has_bottom(maze, row, col)
    return [int(wall) for wall in (north, has_right(maze, row, col), south, has_right(maze, row, col - 1))]


def walls_of(maze):
    return replace(maze, start=None, goals=())


@given(thin)
def test_wall_codes_in_both_orders(maze):
    assert read(pairs(*numbers(maze)) + sevens(maze)) == maze
    assert read(pairs(*flipped(numbers(maze))) + sevens(maze), swap=maze.rows == maze.cols) == maze


@given(thin, st.sampled_from("-."))
def test_left_and_bottom_codes(maze, empty):
    assert read(pairs(*flipped(numbers(maze))) + ells(maze, empty)) == maze


@given(mazes("blocks", max_goals=1), st.booleans())
def test_course_blocks_with_or_without_trailing_blanks(maze, strip):
    size, *ends = numbers(maze)
    rows = ["".join(row).rstrip() if strip else row for row in symbols(maze, " *")]
    reading = load(pairs(size[::-1], *ends) + lines(rows))
    assert (reading.maze, reading.format, reading.solver) == (maze, "blocks", "recursive")


@given(mazes("blocks", max_side=9, max_goals=1))
def test_the_short_way_through_a_clean_file_gives_what_the_long_way_does(maze):
    text = write(maze, "blocks")
    assert course.read_clean(text.encode(), Request()) == load(text)


def test_a_notch_in_the_border_is_no_slip_if_its_blank_is_there():
    assert read("5 5\n1 1\n3 3\n*****\n*   *\n* ** \n*   *\n*****").cells[14] == 0


@given(walled)
def test_numbered_ends(maze):
    size, *ends = numbers(maze)
    spaced = lines(" ".join(row) for row in symbols(maze, "01"))
    assert read(pairs(*flipped(numbers(maze))) + spaced, swap=False) == maze
    assert read(pairs(size) + lines(symbols(maze, "01")) + pairs(*ends), swap=False) == maze
    assert read(pairs(size, *ends) + lines(symbols(maze, " *"))) == maze
    assert (
        read(json.dumps({"grid": symbols(maze, [0, 1]), "start": ends[0], "end": ends[1]}), swap=False)
        == maze
    )


@pytest.mark.parametrize(
    "legend", [" #AB", " █AB", ".#SE", " #se", "OXAB", " %P.", " xSF", "0123", "01SF", "⬜⬛SG", " +AB"]
)
@given(maze=walled)
def test_packed_grids(legend, maze):
    assume(maze.size - sum(maze.cells) > 2)
    assert read(lines(symbols(maze, legend))) == maze


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " "])
@given(maze=walled, legend=st.sampled_from(["0123", "01AB", ".#SE"]), ending=st.booleans())
def test_separated_grids(separator, maze, legend, ending):
    assert read(lines(separator.join(row) + separator * ending for row in symbols(maze, legend))) == maze


@given(walled, st.sampled_from([None, 2]))
def test_arrays(maze, indent):
    assert read(json.dumps(symbols(maze, [0, 1, 2, 3]), indent=indent)) == maze
    assert read(json.dumps(["".join(row) for row in symbols(maze, " #SE")], indent=indent)) == maze
    assert read("maze = " + repr(symbols(maze, " #SE"))) == maze


@given(mazes("blocks"))
def test_moving_ai_maps(maze):
    head = f"type octile\nheight {maze.rows}\nwidth {maze.cols}\nmap\n"
    rows = table(maze, lambda r, c: "@OTW"[(r + c) % 4] if maze.cells[maze.index(r, c)] else ".GS"[c % 3])
    assert read(head + lines(rows)) == walls_of(maze)


@pytest.mark.parametrize(("wide", "tall"), [(2, 2), (3, 2), (4, 2), (6, 4)])
@given(maze=thin)
def test_drawings_at_any_pitch(wide, tall, maze):
    assert read(drawn(maze, wide, tall)) == maze


@given(thin)
def test_box_drawing(maze):
    assume(any(has_right(maze, row, 0) for row in range(maze.rows)) and 2 in maze.cells[: maze.cols])
    assert read(drawn(maze, 4, 2, lambda row, col: joint(maze, row, col), "─│")) == maze
    full = drawn(maze, 2, 2, lambda row, col: joint(maze, row, col), "─│")
    assert read("\n".join(full.splitlines()[::2])) == walls_of(maze)


@given(thin)
def test_underscores(maze):
    cells = table(maze, lambda r, c: " _"[has_bottom(maze, r, c)] + " |"[has_right(maze, r, c)])
    assert read(lines([" _" * maze.cols, *(["|", *row] for row in cells)])) == walls_of(maze)


@pytest.mark.parametrize("wide", [2, 3, 4])
def test_dashes_with_no_posts(wide):
    for seed in range(20):
        maze = generate(4, 5, seed=seed, loops=0.5)
        rows = drawn(maze, wide, 2).replace("+", " ").splitlines()
        assert read(lines(row.rstrip() for row in rows)) == maze


@pytest.mark.parametrize("strokes", ["*-|", "#-|", "·-|", ".-|", "+_|", "--|", "|-|"])
def test_any_sign_may_be_the_post(strokes):
    for seed in range(10):
        maze = generate(4, 5, seed=seed)
        assert read(drawn(maze, 4, 2).translate(str.maketrans("+-|", strokes))) == maze


def test_an_end_may_stand_in_the_outer_wall():
    assert read("+-S-+---+\n|   |   |\n+   +   +\n|       |\n+---+-E-+") == read(
        "+---+---+\n| S |   |\n+   +   +\n|     E |\n+---+---+"
    )


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("3\n4\n S *\n\n*  E\n", 3),
        ("1\n6\n######\n#S..E#\n######\n", 3),  # The number of the case, and then the width.
        ("xxxxxxx \n|  S  |\n|   E |\nxxxxxxx\n", 4),
        ("111x11\n100001\n1y1111\n", 3),  # Not a size of 111 by 11.
        ("1\n3\n1\n2\n", 4),
        ("A*\nfalse\nlast run\n20000\n00000\n00003\n", 3),
        ("3x3\n010\n000\n110\n", 3),
        ("2\n+-+-+\n    |\n+ + +\n| |\n+-+-+\n", 2),  # Not a row with a start.
    ],
)
def test_a_size_is_told_from_a_row(text, rows):
    assert read(text).rows == rows


@given(thin)
def test_cell_records(maze):
    places = [(row, col) for col in range(maze.cols) for row in reversed(range(maze.rows))]
    num = lines(" ".join(map(str, [c, maze.rows - 1 - r, *sides(maze, r, c)])) for r, c in places)
    reading = load(num)
    assert (walls_of(reading.maze), reading.maze.start) == (walls_of(maze), maze.size - maze.cols)
    flags = {place: ",".join(str(1 - sides(maze, *place)[at]) for at in (1, 3, 0, 2)) for place in places}
    csv = "  cell  ,E,W,N,S\n" + lines(f'"({r + 1}, {c + 1})",{flags[r, c]}' for r, c in places)
    assert read(csv) == replace(maze, start=maze.size - 1, goals=(0,))


@given(st.binary(min_size=256, max_size=256))
def test_micromouse_binary(cells):
    maze = Maze(16, 16, "walls", bytes(cell & 3 for cell in cells), 240, (119, 120, 135, 136))
    walls = (sides(maze, 15 - y, x) for x in range(16) for y in range(16))
    assert read(bytes(n + 2 * e + 4 * s + 8 * w for n, e, s, w in walls)) == maze


@given(thin)
def test_our_own_printouts(maze):
    blocks = reshape.to_blocks(maze)
    assert read(wall_drawing(maze)) == maze
    assert walls_of(read(wall_drawing(maze, solve(maze)))) == walls_of(maze)
    assert read(block_drawing(blocks, solve(blocks, "recursive"))) == blocks


@pytest.mark.parametrize(
    ("text", "start", "goals", "is_assumed"),
    [
        ("+--+--+\n|     |\n+--+  +\n       \n+--+--+", 2, (3,), True),
        ("+--+  +\n|     |\n+  +--+", 1, (0,), True),
        ("+--+--+\n|S     \n+--+--+", 0, (1,), True),
        ("+--+--+\n|     |\n+--+--+", None, (), False),
        ("┌─┬─┐\n│ │ ⇦\n│ │ │\n⇦   │\n└───┘", 1, (2,), False),
        ("     v\n+--+  +\n|     |\n+  +--+\n v", 1, (0,), False),
        ("    +--+--+\n<--         <--\n    +--+--+", 1, (0,), False),
        ("      _____Exit\n     |  |  |\nStart|_____|", 0, (1,), False),
        ("o---o---o---o\n|           |\no---o---o---o", 0, (1,), True),
        ("+---+---+---+\n|         S |\n+---+---+---+", 2, (1,), True),
        ("-@-\n---", 0, (5,), True),
        ("# ###\n#   #\n### #", 1, (13,), True),
        ("%%%%%%\n%P.Go%\n%1. .%\n%%%%%%", 7, (8, 14, 16), False),
        ("5 3\n0 3\nxxx x\nx   x\nxxxxx", None, (3,), True),
        ("Start: 1 1\nEnd: 1 3\n#####\n#...#\n#####", 6, (8,), False),
    ],
)
def test_ends_come_from_marks_gaps_or_convention(text, start, goals, is_assumed):
    reading = load(text)
    assert (reading.maze.start, reading.maze.goals, bool(reading.notes)) == (start, goals, is_assumed)


def test_a_square_file_offers_the_other_order_and_the_way_back():
    text = "2 2\n0 1\n1 1\n_7\n*|\n"
    first, other = load(text), load(text, swap=True)
    assert (first.maze.start, first.summary, first.solver) == (1, "Wall codes, row first, 2 by 2", "stack")
    assert (first.alternatives, len(first.notes)) == ({"swap": "Read column first"}, 1)
    assert (other.maze.start, other.alternatives, other.notes) == (2, {"swap": "Read row first"}, [])


@pytest.mark.parametrize(
    "text",
    ["2 2\n0 0\n1 1\n_7\n*|", "2 3\n1 1\n0 2\n__7\n*_7", "2 2\n0 1\n1 1\n* \n  ", "1111\n1201\n1031\n1111"],
)
def test_a_file_with_one_reading_offers_no_other(text):
    assert (load(text).notes, load(text).alternatives) == ([], {})


def test_the_border_shows_which_digit_is_wall():
    text = lines(["0000000", "0211110", "0000010", "0311010", "0001010", "0111110", "0000000"])
    first, other = load(text), load(text, invert=True)
    assert (solve(first.maze).moves, first.alternatives) == (14, {"invert": "Read '1' as wall"})
    assert (solve(other.maze).moves, other.alternatives) == (2, {"invert": "Read '0' as wall"})
    with pytest.raises(Question):  # So small a maze may be an open field.
        read("0,0,0,0,0\n0,2,1,1,0\n0,0,0,1,0\n0,3,1,1,0\n0,0,0,0,0\n")


@pytest.mark.parametrize(("text", "moves"), [("A\n### \nB   \n", 8), (" A#\n ##\n   \n #B\n", 6)])
def test_blanks_at_the_edge_are_asked_about_where_the_route_needs_them(text, moves):
    with pytest.raises(Question, match="open floor, or only a margin") as asked:
        read(text)
    found = {choice.label: solve(read(text, **choice.options)).moves for choice in asked.value.choices}
    assert found == {"They are floor": moves, "They are a margin": None}


def test_blanks_that_fill_an_open_maze_to_a_rectangle_are_floor():
    assert solve(read("A   \n### \nB   \n")).moves == 8


@pytest.mark.parametrize(
    "text",
    ["______\n|S|  |\n|  E_|\n|_|__|", "+-+--+\n|S|  |\n|   E|\n+--+-+", "||||||\n|S_|_|\n|___E|\n||||||"],
)
def test_strokes_that_make_no_drawing_open_as_blocks_after_one_answer_at_most(text):
    try:
        maze = read(text)
    except Question as asked:
        maze = read(text, **asked.choices[0].options)
    assert (maze.style, maze.rows, solve(maze).solved) == ("blocks", 4, True)


def test_blanks_round_a_closed_maze_are_a_margin():
    assert read(" ##### \n #A B# \n ##### \n").cols == 5


def test_at_signs_with_no_outer_wall_may_be_a_path():
    with pytest.raises(Question, match="whether '@' or a blank is the wall"):
        read("S@@  \n  @  \n  @@E")
    assert sum(read("@@@@@\n@S E@\n@@@@@").cells) == 12


def test_unseen_walls_of_a_mouse_count_as_walls():
    reading = load("+---+---+\n| S . G |\n+ . +   +\n|       |\n+---+---+")
    assert reading.maze.cells == bytes([3, 1, 2, 3])
    assert "not yet known" in reading.notes[0]


def test_a_wall_that_only_one_cell_has_is_kept_where_it_changes_nothing():
    reading = load("0 0 1 0 1 1\n1 0 1 1 1 1\n")
    assert reading.maze.cells == b"\3\3"
    assert "disagree about 1 wall" in reading.notes[-1]


def test_a_wall_that_only_one_cell_has_is_asked_about_where_the_route_needs_it():
    text = 'cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,0,0,0\n'
    with pytest.raises(Question, match="disagree about 1 wall") as asked:
        read(text)
    assert [solve(read(text, **choice.options)).moves for choice in asked.value.choices] == [None, 1]


@given(mazes("blocks", max_side=6, max_goals=3))
def test_wall_rectangles(maze):
    def pair(cell):
        return "({1},{0})".format(*maze.position(cell))

    walls = [pair(cell).replace(")", ",1,1)") for cell in range(maze.size) if maze.cells[cell]]
    head = [f"[{maze.rows},{maze.cols}]", pair(maze.start), " | ".join(map(pair, maze.goals))]
    assert read(lines(head + walls)) == maze


def test_a_rectangle_of_wall_has_a_width_and_then_a_height():
    text = "[3,4]\r\n(0,0)\r\n(3, 0)\r\n\r\n(1,0,1,2)\r\n(2, 2, 9, 9)"
    assert read(text) == read("S#.E\n.#..\n..##")
    with pytest.raises(MazeError, match="Line 5: This line is not a wall"):
        read(text.replace("1,0,1,2", "1,0,1"))


@given(walled)
def test_strokes_parted_by_blanks_are_blocks(maze):
    assume(maze.size - sum(maze.cells) > 3)
    maze = replace(maze, cells=bytes(cell and at != 1 for at, cell in enumerate(maze.cells)))
    assert read(lines(" ".join(row) for row in symbols(maze, "_|SE")), legend="|=wall") == maze


def test_a_format_can_be_forced():
    text = "+-+-+\n|S E|\n+-+-+\n"
    assert (read(text).style, read(text, "grid").style) == ("walls", "blocks")
    assert read("+--+--+--+\n|        |\n+--+--+--+", "micromouse").goals == (1,)
    for name in set(FORMATS) - {"drawing", "micromouse", "grid", "csv"}:
        with pytest.raises(MazeError):
            read(text, name)
    with pytest.raises(MazeError, match="no format called 'gif'"):
        read(text, "gif")
