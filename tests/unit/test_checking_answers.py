"""Drawings in any symbols, moves, and outputs with several answers. networkx is the oracle."""

import json
import random
from functools import partial
from itertools import pairwise, product

import networkx as nx
import pytest

from mazekit import ROOT, assert_legal, graph_of
from mazesolver import Maze, MazeError, check_output, check_path, generate, read, solve
from mazesolver.checking.cases.assignment import assignment
from mazesolver.checking.paths.views import bordered
from mazesolver.checking.verdict import DIAGONALLY
from mazesolver.cli import main
from mazesolver.render.printouts import printout
from mazesolver.reshape import blank

FILE = "#######\n#S..#.#\n#.#...#\n#.###E#\n#######\n"
MAZE = read(FILE)
SOLVED = "#######\n#S**#.#\n#.#***#\n#.###E#\n#######\n"
PAIRS = "(1,1) (1,2) (1,3) (2,3) (2,4) (2,5) (3,5)"
SEALED = read("#####\n#S#E#\n#####\n")
SYMBOLS = "#*@?.+-=~%&$!:/^<>_0123456789ABSEFXOPWxovpw█░·●★🧱🐭"
ROW_STYLES = {
    "packed": "".join,
    "spaced": " ".join,
    "tabs": "\t".join,
    "commas": ",".join,
    "list": lambda row: f"[{', '.join(row)}]",
    "quoted": str,
    "doubled": lambda row: "".join(symbol * 2 for symbol in row),
    "right-aligned": lambda row: "".join(f"{symbol:>3}" for symbol in row),
    "double-spaced": lambda row: "".join(row) + "\n",
}


@pytest.mark.parametrize(
    "case", json.loads((ROOT / "tests/cases/answers.json").read_text("utf-8")), ids=lambda case: case["name"]
)
def test_each_kind_of_answer(case, tmp_path, capsys):
    declared = [case["no_solution"]] if "no_solution" in case else []
    assert check_output(read(case["maze"]), case["output"], no_solution=declared).status == case["status"]
    for name in ("maze", "output"):
        (tmp_path / name).write_text(case[name], "utf-8")
    options = [f"--no-solution={text}" for text in declared]
    main(["check", str(tmp_path / "maze"), str(tmp_path / "output"), "--json", *options])
    assert json.loads(capsys.readouterr().out)["status"] == case["status"]


def block_picture(maze, shown, wall, floor, style):
    cells = [shown.get(cell, wall if maze.cells[cell] else floor) for cell in range(maze.size)]
    return "".join(style(cells[at : at + maze.cols]) + "\n" for at in range(0, maze.size, maze.cols))


def thin_picture(maze, shown, wall_symbols, width):
    post, dash, bar = wall_symbols
    lines = [post + (dash * width + post) * maze.cols]
    graph = graph_of(maze)
    for first in range(0, maze.size, maze.cols):
        body, fence = bar, post
        for cell in range(first, first + maze.cols):
            body += shown.get(cell, " ").center(width) + (" " if graph.has_edge(cell, cell + 1) else bar)
            fence += (" " if graph.has_edge(cell, cell + maze.cols) else dash) * width + post
        lines += [body, fence]
    return "\n".join(lines)


def right_and_broken(maze, rng):
    """Sets of cells to mark, each with its fault. The maze is a tree, so it has one path."""
    graph = graph_of(maze)
    path = nx.shortest_path(graph, maze.start, maze.goals[0])
    gap = rng.randrange(2, len(path) - 3)
    yield None, path
    yield "gap", path[:gap] + path[gap + 1 :]
    yield "wrong-end", path[:-3]
    beside = sorted(nx.node_boundary(graph, path))
    yield "branch", [*path, rng.choice(beside)]
    if apart := sorted(set(graph) - {*path, *beside}):
        yield "stray", [*path, rng.choice(apart)]


@pytest.mark.parametrize("style", ROW_STYLES)
def test_right_and_broken_paths_in_random_symbols(style):
    for seed in range(12):
        rng = random.Random(f"{style} {seed}")
        maze = generate(rng.randint(4, 6), rng.randint(4, 6), "prim", seed=seed, style="blocks")
        wall, floor, mark, start, goal = rng.sample(SYMBOLS, 5)
        floor = rng.choice([floor, " "])
        ends = {maze.start: start, maze.goals[0]: goal} if rng.random() < 0.5 else {}
        file = block_picture(maze, {}, wall, floor, "".join)

        def check(shown, maze=maze, wall=wall, floor=floor, file=file):
            picture = block_picture(maze, shown, wall, floor, ROW_STYLES[style])
            return check_output(maze, f"Here is the maze:\n{picture}Done.", maze_file=file), picture

        for fault, cells in right_and_broken(maze, rng):
            verdict, picture = check(dict.fromkeys(cells, mark) | ends)
            assert (verdict.fault, verdict.mark) == (fault, mark), picture
        path = list(solve(maze).cells)
        shown = dict.fromkeys(path, mark) | ends
        assert list(check(shown)[0].path) == path
        block = rng.choice([cell for cell in range(maze.cols, maze.size - maze.cols) if maze.cells[cell]])
        verdict, picture = check(shown | {block: " "})
        assert (verdict.fault, verdict.marks) == ("walls-differ", (block,)), picture
        verdict, picture = check(ends)
        assert verdict.fault == "no-path", picture


def test_a_floor_of_the_programs_own_and_tried_cells_change_no_status():
    doubts = 0
    for seed in range(40):
        rng = random.Random(seed)
        maze = generate(5, 6, "prim", seed=seed, style="blocks")
        wall, floor, mark, tried = rng.sample(SYMBOLS, 4)
        graph = graph_of(maze)
        for fault, cells in right_and_broken(maze, rng):
            dead_ends = [cell for cell in graph if graph.degree(cell) == 1 and cell not in maze.goals]
            shown = dict.fromkeys(dead_ends, tried) | dict.fromkeys(cells, mark)
            picture = block_picture(maze, shown, wall, floor, " ".join)
            verdict = check_output(maze, picture)
            # Without the maze's file, what is left of the floor may pass for a path with diagonal moves.
            expected = "unreadable" if DIAGONALLY in verdict.message else "wrong" if fault else "right"
            assert verdict.status == expected, picture
            doubts += expected == "unreadable"
    assert doubts < 5


@pytest.mark.parametrize("walls", ["+-|", "###", "*-!", "┼─│", "o=H"])
def test_thin_walls_in_random_symbols(walls):
    for seed in range(10):
        rng, maze = random.Random(seed), generate(5, 6, "prim", seed=seed)
        mark, start, goal = rng.sample(sorted(set(SYMBOLS) - set(walls)), 3)
        ends = {maze.start: start, maze.goals[0]: goal} if seed % 2 else {}
        for fault, cells in right_and_broken(maze, rng):
            picture = thin_picture(maze, dict.fromkeys(cells, mark) | ends, walls, rng.choice([1, 3, 5]))
            assert check_output(maze, picture).fault == fault, picture


@pytest.mark.parametrize("names", ["^v<>", "↑↓←→", "UDLR", "NSWE", "||--"])
def test_arrows_draw_one_path_together(names):
    maze = generate(5, 6, "prim", seed=1, style="blocks")
    path = solve(maze).cells
    arrow = dict(zip((-maze.cols, maze.cols, -1, 1), names, strict=True))
    shown = {cell: arrow[onward - cell] for cell, onward in pairwise(path)} | {path[-1]: "G"}
    assert check_output(maze, block_picture(maze, shown, "#", " ", "".join)).path == tuple(path)
    del shown[path[5]]
    assert check_output(maze, block_picture(maze, shown, "#", " ", "".join)).fault == "gap"


def test_a_matrix_of_the_path_shows_no_walls():
    maze = generate(4, 5, "prim", seed=2, style="blocks")
    for fault, cells in right_and_broken(maze, random.Random(0)):
        assert (
            check_output(maze, block_picture(maze, dict.fromkeys(cells, "1"), "0", "0", " ".join)).fault
            == fault
        )


def test_one_symbol_in_every_open_cell_is_a_path_only_if_it_is_known():
    corridor = blank(1, 10, "blocks")
    assert check_output(corridor, "=" * 10).fault == "unclear-mark"
    assert check_output(corridor, "=" * 10, path_marks="=").status == "right"
    assert check_output(corridor, "@" * 10).status == check_output(corridor, "S********E").status == "right"
    assert check_output(corridor, "S********E", maze_file="S********E").status != "right"
    assert check_output(blank(3, 3, "blocks"), "S__\n___\n__E").status != "right"


@pytest.mark.parametrize("text", ["YES", "Bye", "Hi", "---", "Maze\nSolver", "0 0\n1 1\n0 1", "Error"])
@pytest.mark.parametrize("size", [(1, 2), (1, 3), (2, 3), (3, 2), (2, 6)])
def test_text_is_no_drawing_of_a_maze_without_walls(text, size):
    assert check_output(blank(*size, "blocks"), text).status != "right"


@pytest.mark.parametrize(
    "write",
    [
        lambda moves: "".join(moves),
        lambda moves: "Path: " + " ".join(moves).lower(),
        lambda moves: f"moves = {moves}",
        lambda moves: "Solution:\n" + "\n".join(moves),
        lambda moves: "\n".join(f"Step {at}: move {move}" for at, move in enumerate(moves)),
        lambda moves: "YES\n12\n" + ",".join(moves) + "\nDone",
    ],
)
@pytest.mark.parametrize(
    "names", ["U D L R", "N S W E", "Up Down Left Right", "north south west east", "↑ ↓ ← →", "^ v < >"]
)
def test_moves(write, names):
    maze = generate(5, 6, "prim", seed=3)
    path = nx.shortest_path(graph_of(maze), maze.start, maze.goals[0])
    name = dict(zip((-maze.cols, maze.cols, -1, 1), names.split(), strict=True))
    moves = [name[onward - cell] for cell, onward in pairwise(path)]
    verdict = check_output(maze, write(moves))
    assert (verdict.status, verdict.answer, list(verdict.path)) == ("right", "moves", path)
    assert check_output(maze, write(moves[:-1])).fault == "wrong-end"
    assert check_output(maze, write([name[-1], *moves])).fault == "outside"


@pytest.mark.parametrize(
    "text",
    [
        "right -> right -> down -> right -> right -> down",
        "RRD\nRRD",
        "The path is RRDRRD",
        " - - -\n|. .|.|\n|.|. .|\n - - -\nBFS:EESEES, Cost:6",
        f"{SOLVED}Path length: 6 from (1,1) to (3,5)",
        f"{SOLVED}There is no path shorter than this.",
        f"Path:\n{SOLVED}1 1\n3 5",
        "\n".join(" ".join("0." if cell in "#." else "1." for cell in row) for row in SOLVED.split()),
        "\n".join(f"#{row}#" for row in ["#######", *SOLVED.split(), "#######"]),
        SOLVED.replace(".", " ").replace("*", "\x1b[42m \x1b[0m"),
        SOLVED.replace("*", "\x1b[42m.\x1b[0m"),
        SOLVED.replace("#.#*", "#\x1b[31m*\x1b[0m#*"),
        SOLVED.replace("S", ".").replace("E", "."),
        SOLVED.replace("E", "."),
        "Path: (1,1) (1,2) (1,3) (2,3) (2,4) (2,5)",
        "#######\n#012#.#\n#.#345#\n#.###6#\n#######",
        "Path: (1,1) (1,2) (1,3)\nand also (2,3) (2,4) (2,5) (3,5)",
        "[Way.RIGHT, Way.RIGHT, Way.DOWN, Way.RIGHT, Way.RIGHT, Way.DOWN]",
        str([list(row) for row in SOLVED.replace(".", " ").split("\n")[:-1]]),
        str(SOLVED.split()),
        "".join(f"[INFO] Solver - {row}\n" for row in SOLVED.split()),
        f"{SOLVED}Path: {' '.join(sorted(PAIRS.split(), key=lambda pair: pair[3] + pair[1] != '32'))}",
        "Path: 2R 1D 2R 1D",
        "Move right 2\nMove down 1\nMove right 2\nMove down 1",
        f"Solution:{SOLVED}",
        f"{SOLVED}Solve another?\nno",
        f"Shortest path: {PAIRS}\nPath traversed: (1,1) (2,1) (1,2) (1,3) (2,3) (2,4) (2,5) (3,5)",
        "1:1 1:2 1:3 2:3 2:4 2:5 3:5",
        f"{SOLVED}Order: UDRL\nDirections: up, down, left, right\n>>>\nAnswer: right",
        f"{SOLVED}Path: {PAIRS}\nRRDRRD",
        f"{SOLVED}None",
        f"{SOLVED}Path: (1,2) (1,3) (2,3) (2,4) (2,5) (3,5)",
        f"{SOLVED}Path: (1,1) (2,1) (3,1) (3,2) (4,2) (5,2) (5,3)",
        f"Searching for a path:\n(1,1)\n(2,1)\n(3,1)\n(1,2)\n(3,5)\n{SOLVED}",
        f"{SOLVED}Explored:\n#######\n#Sxx#.#\n#x#xxx#\n#x###E#\n#######",
        f"Explored:\n#######\n#Sxx#.#\n#x#xxx#\n#x###E#\n#######\nPath: {PAIRS}",
        "".join(f"{at} | {' '.join(row)}\n" for at, row in enumerate(SOLVED.split())),
        "\n".join(" ".join({"#": "-1", "*": "10"}.get(cell, cell) for cell in row) for row in SOLVED.split()),
    ],
)
def test_a_right_answer_among_other_text(text):
    assert_legal(MAZE, check_output(MAZE, text).path)
    assert check_output(MAZE, text).status == "right"


NOTATIONS = {
    "": lambda maze, row, col: (row, col),
    "counting from 1": lambda maze, row, col: (row + 1, col + 1),
    "as (column, row)": lambda maze, row, col: (col, row),
    "y upwards": lambda maze, row, col: (col, maze.rows - 1 - row),
    "numbers of cells": lambda maze, row, col: row * maze.cols + col,
}


@pytest.mark.parametrize("name", NOTATIONS)
@pytest.mark.parametrize(
    "kept", [slice(None), slice(1, None), slice(-1), slice(1, -1), slice(None, None, -1)], ids=str
)
def test_the_maze_tells_which_notation_a_list_has(name, kept):
    for seed, style in enumerate(["walls", "blocks"]):
        maze = generate(6, 7, "prim", seed=seed, style=style)
        path = nx.shortest_path(graph_of(maze), maze.start, maze.goals[0])
        whole, with_a_gap, cut_short = (
            check_output(
                maze, f"Path: {[NOTATIONS[name](maze, *maze.position(cell)) for cell in cells[kept]]}"
            )
            for cells in (path, path[:4] + path[5:], path[:-2])
        )
        assert (whole.status, list(whole.path)) == ("right", path)
        assert name in whole.notes[-1]
        assert "right" not in (with_a_gap.status, cut_short.status)
        assert with_a_gap.fault == "gap" or name == "numbers of cells"


def test_a_notation_that_may_fit_by_luck_is_not_taken():
    verdict = check_output(read("S.#\n...\n..E\n"), "Path: (0,0) (0,1) (0,2) (1,2) (2,2)")
    assert (verdict.status, verdict.fault, verdict.corrected) == (
        "unreadable",
        "through-wall",
        (0, 3, 6, 7, 8),
    )


@pytest.mark.parametrize("names", ["H B G D", "arriba, abajo, izquierda, derecha,", "0 1 2 3"])
def test_the_maze_tells_what_the_names_of_moves_mean(names):
    maze = generate(7, 8, "prim", seed=3)
    path = nx.shortest_path(graph_of(maze), maze.start, maze.goals[0])
    name = dict(zip((-maze.cols, maze.cols, -1, 1), names.split(), strict=True))
    moves = [name[onward - cell] for cell, onward in pairwise(path)]
    assert list(check_output(maze, " ".join(moves)).path) == path
    assert check_output(maze, " ".join(moves[:-1])).status == "unreadable"


@pytest.mark.parametrize(
    ("text", "status"), [("DDUURRDRRD", "unreadable"), (f"(1,1) (2,1) {PAIRS}", "wrong")]
)
def test_a_walk_out_of_a_dead_end_may_be_meant_but_not_a_step_back_to_the_start(text, status):
    verdict = check_output(MAZE, text)
    assert (verdict.status, verdict.fault) == (status, "repeat")


def test_marks_may_be_on_the_rooms_alone():
    maze = generate(5, 6, "prim", seed=1, style="blocks")
    path = nx.shortest_path(graph_of(maze), maze.start, maze.goals[0])
    whole, broken = (
        check_output(maze, block_picture(maze, dict.fromkeys(cells, "x"), "#", " ", "".join))
        for cells in (path[::2], path[:4:2] + path[6::2])
    )
    assert (whole.status, list(whole.path), broken.status) == ("right", path, "wrong")


def test_the_border_may_be_left_out():
    maze = generate(5, 6, "prim", seed=1, style="blocks")
    for fault, cells in right_and_broken(maze, random.Random(0)):
        rows = block_picture(maze, dict.fromkeys(cells, "x"), "#", ".", "".join).split()
        assert check_output(maze, "\n".join(row[1:-1] for row in rows[1:-1])).fault == fault


@pytest.mark.parametrize(("way_in", "way_out"), ["SF", "  "])
def test_thin_walls_may_have_their_ends_in_the_border(way_in, way_out):
    maze = read("+-+S+\n|   |\n+ +-+\n|   |\n+-+F+\n")
    solved = f"+-+{way_in}+\n|***|\n+*+-+\n|***|\n+-+{way_out}+\n"
    assert check_output(maze, solved).path == (1, 0, 2, 3)
    assert check_output(maze, solved.replace("+-+", "+ +", 1)).fault == "walls-differ"


def test_a_few_numbers_in_an_open_room_are_no_path():
    assert check_output(blank(3, 3), "1 4 3 6 7").status == "unreadable"


def test_blocks_with_an_added_border_are_not_read_as_thin_walls():
    maze = read("S#...\n.###.\n....E\n")
    assert check_output(maze, "#######\n#S#...#\n#x###x#\n#.xxxE#\n#######").status == "unreadable"
    assert check_output(maze, "#######\n#S#...#\n#x###.#\n#xxxxE#\n#######").status == "right"


def test_walls_may_be_blanks():
    maze = generate(5, 6, "prim", seed=1, style="blocks")
    file = block_picture(maze, {}, " ", "#", "".join)
    for fault, cells in right_and_broken(maze, random.Random(0)):
        picture = block_picture(maze, dict.fromkeys(cells, "."), " ", "#", lambda row: "".join(row).rstrip())
        assert check_output(maze, picture, maze_file=file).fault == fault


def test_a_path_of_blanks_is_not_called_missing():
    assert check_output(MAZE, SOLVED.replace("*", " "), maze_file=FILE).status == "unreadable"


def test_two_legal_paths_agree():
    assert check_output(blank(2, 2, "blocks"), "S@\n E\nPath: (0,0) (1,0) (1,1)").status == "right"


@pytest.mark.parametrize(
    ("text", "fault", "quote", "other_quote"),
    [
        (f"{SOLVED}No solution.", "false-no-solution", "No solution.", "#S**#.#"),
        (f"{PAIRS}\nThere is no path", "false-no-solution", "There is no path", PAIRS),
        (f"{SOLVED}Path: (1,1) (3,3) (3,5)", "gap", "Path: (1,1) (3,3) (3,5)", "#S**#.#"),
        (f"{SOLVED}Moves: RRRRDD", "through-wall", "Moves: RRRRDD", "#S**#.#"),
        (f"#######\n#S@@#.#\n#.#@.@#\n#.###E#\n#######\n{PAIRS}", "gap", "#S@@#.#", PAIRS),
    ],
)
def test_answers_that_disagree_are_wrong_and_both_are_quoted(text, fault, quote, other_quote):
    verdict = check_output(MAZE, text)
    assert (verdict.status, verdict.fault, verdict.quote, verdict.other_quote) == (
        "wrong",
        fault,
        quote,
        other_quote,
    )
    assert quote in verdict.message and other_quote in verdict.message


@pytest.mark.parametrize(
    "debugging", ["(1,1) (2,1) (3,1) (1,2) (3,5)", f"Stack: {PAIRS}", "Trying (1,1)\nTrying (2,1)"]
)
def test_debugging_output_is_not_judged_in_place_of_a_drawing_that_was_not_read(debugging):
    flipped = "\n".join(row[::-1] + "##" for row in SOLVED.split())
    verdict = check_output(MAZE, f"{debugging}\n{flipped}")
    assert (verdict.status, verdict.fault) == ("unreadable", "unread-drawing")


@pytest.mark.parametrize(
    "text", ["Solving from (0, 0) to (0, 1)", "Start: (0, 0)\nGoal: (0, 1)", "Path from (0,0) to (0,1)"]
)
def test_chatter_that_names_the_ends_is_no_path(text):
    assert check_output(blank(1, 2), text).status == "unreadable"


def test_times_of_day_are_no_list():
    assert check_output(MAZE, "10:30\n10:31").status == "unreadable"


def test_a_trail_with_a_walker_at_its_head_is_not_judged_by_an_earlier_frame():
    earlier, last = (
        "#######\n#xxo#.#\n#.#...#\n#.###E#\n#######",
        "#######\n#xxx#.#\n#.#xxo#\n#.###E#\n#######",
    )
    assert (
        check_output(MAZE, f"{earlier}\n[[1, 1], [1, 2]]\n{last}\n[[1, 1], [1, 2]]").fault == "unclear-mark"
    )


@pytest.mark.parametrize("case", assignment("blocks", "few walls")[8:11], ids=lambda case: case.name)
@pytest.mark.parametrize("floor", ". 0")
def test_a_maze_with_few_walls_is_placed_by_its_whole_rows(case, floor):
    maze, path = case.maze, solve(case.maze).cells
    file = block_picture(maze, {}, "X", floor, "".join)
    for style in ROW_STYLES.values():
        whole, broken = (
            block_picture(maze, dict.fromkeys(cells, "o"), "X", floor, style)
            for cells in (path, path[:1] + path[2:])
        )
        denial = "No solution" * (not path)
        assert (
            check_output(maze, f"Maze solver\n-----------\n{whole}\n{denial}", maze_file=file).status
            == "right"
        )
        assert check_output(maze, broken, maze_file=file).status != "right"


def test_a_right_drawing_of_a_maze_with_few_walls_is_never_wrong():
    for seed in range(300):
        rng = random.Random(seed)
        maze = blank(rng.randint(1, 6), rng.randint(3, 7), "blocks")
        start, goal, *others = rng.sample(range(maze.size), maze.size)
        blocks = others[: rng.randrange(4)]
        maze = Maze(
            maze.rows, maze.cols, "blocks", bytes(cell in blocks for cell in range(maze.size)), start, (goal,)
        )
        wall, floor, mark, *letters = rng.sample("#*@.+-01oxSE", 5)
        floor, style = rng.choice([floor, " "]), rng.choice(list(ROW_STYLES.values()))
        ends = dict(zip((start, goal), letters, strict=True)) if seed % 2 else {}
        if path := solve(maze, "stack").cells:
            bare = block_picture(maze, ends, wall, floor, style)
            solved = block_picture(maze, dict.fromkeys(path, mark) | ends, wall, floor, style)
            text = rng.choice(["", bare]) + "Solved\n------\n" + solved + rng.choice(["", "None", "*" * 9])
            assert check_output(maze, text, maze_file=bare).status != "wrong", text


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Path: (1,1) (1,3) (2,3) (2,5) (3,5)", "gap"),
        ("Order: (1,1) (2,1) (1,2) (1,3) (2,3) (2,4) (2,5) (3,5)", "gap"),
        ("Path: DDUURRDRRDUU", "repeat"),
        ("#######\n#S*.#*#\n#.#***#\n#.###E#\n#######", "gap"),
        ("(1,1) (2,1) (3,1) (2,1) pop (1,1) (1,2)", "nothing-found"),
        ("Path: DRRDRR", "through-wall"),
        ("Path: ULLULL", "through-wall"),
        ("Explored:\n" + SOLVED.replace("#.#*", "#*#*"), "branch"),
        (SOLVED + SOLVED.replace("#.#*", "#*#*"), "branch"),
        ("Path: (1,1) (1,2) (2,3) (2,4) (3,5)", "gap"),
        ("#######\n#S*.#.#\n#.#**.#\n#.###E#\n#######", "gap"),
        (f"{FILE}6 steps", "no-path"),
        ("Path: right, down, right, down", "through-wall"),
        ("Path: RRURRU", "through-wall"),
        ("Path: DDRDDR", "through-wall"),
        ("Path: (1,1) (1,3) (1,2) (2,3) (2,4) (2,5) (3,5)", "gap"),
        ("Path: (1,1) (1,3) (2,3) (2,4) (2,5) (3,5) (9,9) (8,9) (7,9)", "gap"),
        ("#######\n#S..#x#\n#.#...#\n#x###E#\n#######", "gap"),
        (f"{SOLVED}x marks the cells with no way out", "false-no-solution"),
        (f"DFS: {PAIRS}\nGreedy: no path found", "false-no-solution"),
        ("No way\n" + "".join(f"Step {letter}\n" for letter in "ABCFGHIJKMP"), "false-no-solution"),
        (f"Path: (5,7) {PAIRS}", "wrong-start"),
        ("derecha derecha abajo\nNone", "false-no-solution"),
    ],
)
def test_an_answer_that_may_be_read_another_way_is_not_wrong(text, fault):
    verdict = check_output(MAZE, text)
    assert (verdict.status, verdict.fault) == ("unreadable", fault)


@pytest.mark.parametrize(
    "text",
    [
        "Path: (1,1) (1,2) (1,3) (2,3)",
        "(1,1) (1,2) (2,2) (2,3) (2,4) (2,5) (3,5)",
        "YES\n6\nRRDRRU",
        "Path: (1,1) (1,2) (2,3) (2,4) (2,5) (3,5)",
        "Path: [8, 9, 10, 11, 12, 19, 26]",
        SOLVED.replace("S**", "S*."),
        SOLVED.replace("#.#*", "#*#*"),
        f"Solution:\n{FILE}",
        "None",
    ],
)
def test_an_answer_that_is_understood_can_be_wrong(text):
    assert check_output(MAZE, text).status == "wrong"


@pytest.mark.parametrize("trail", ["######\n#Sx#E#\n######", "Path: (1,1) (1,2)"])
def test_a_trail_where_there_is_no_path_may_go_with_a_claim_in_other_words(trail):
    assert check_output(read("######\n#S.#E#\n######\n"), f"{trail}\nDoomed!").status == "unreadable"


def test_a_path_in_a_form_that_is_not_understood_is_not_wrong():
    assert check_output(MAZE, FILE + "derecha derecha abajo " * 5).status == "unreadable"
    assert check_output(MAZE, SOLVED.replace("**#", "ab#", 1).replace("***", "aba")).fault == "unclear-mark"


@pytest.mark.parametrize(
    ("declared", "text"),
    [
        ("doomed", "The mouse is DOOMED!"),
        ("没有路", "迷宫没有路。"),
        ("0", "0"),
        ("stuck", "RuntimeError: stuck"),
    ],
)
def test_any_wording_can_be_declared(declared, text):
    undeclared = check_output(SEALED, text)
    assert undeclared.status == "unreadable"
    assert "--no-solution" in undeclared.message or undeclared.fault == "crash-report"
    assert check_output(SEALED, text, no_solution=declared).status == "right"
    assert check_output(MAZE, text, no_solution=["other", declared]).fault == "false-no-solution"


@pytest.mark.parametrize(
    "text", ["The mouse is trapped!", "Result: false", "Search failed.", "No path from (2,2) to (2,4)", "NO"]
)
def test_a_likely_claim_never_outweighs_a_path(text):
    assert check_output(SEALED, text).status == check_output(MAZE, SOLVED + text).status == "right"
    assert check_output(MAZE, text).fault == "false-no-solution"


@pytest.mark.parametrize(
    "text",
    [
        "false\nCells explored: 1",
        "(1, 1)->(2, 1)->The maze is unsolvable.",
        "No solution\nAgain? Traceback (most recent call last):\nEOFError: EOF when reading a line",
        "Traceback (most recent call last):\nNoPath: No path between (1, 1) and (1, 3).",
    ],
)
def test_a_claim_among_other_text(text):
    assert check_output(SEALED, text).status == "right"


def test_colours_on_some_cells_shift_no_column():
    maze = generate(7, 8, "prim", seed=4, style="blocks")
    shown = dict.fromkeys(solve(maze).cells, "\x1b[32m0\x1b[0m")
    file = block_picture(maze, {}, "#", "0", "".join)
    picture = block_picture(maze, shown, "\x1b[31m#\x1b[0m", "0", " ".join)
    assert check_output(maze, picture, maze_file=file).status == "right"


def test_dots_are_no_floor_where_a_thin_walled_file_has_none():
    file = "+-+-+\n|S  |\n+-+ +\n|E  |\n+-+-+\n"
    picture = "#####\n#...#\n###.#\n#...#\n#####\n"
    assert check_output(read(file), picture, maze_file=file).status != "wrong"


def test_a_declared_wording_is_not_found_inside_a_word_or_a_pair():
    assert check_output(SEALED, "untrapped (0, 1)", no_solution=["trapped", "0"]).status == "unreadable"
    with pytest.raises(MazeError, match="one line"):
        check_output(SEALED, "", no_solution=" ")


@pytest.mark.parametrize(
    "text",
    [
        'Exception in thread "main" java.lang.RuntimeException: No solution\n\tat Maze.go(Maze.java:5)',
        'Traceback (most recent call last):\n  File "a.py", line 3\nValueError: no path',
    ],
)
def test_an_exception_may_be_the_claim(text):
    assert check_output(SEALED, text).status == "right"
    assert check_output(MAZE, text).fault == "false-no-solution"


def test_a_verdict_keeps_the_corrected_path_apart_from_the_one_handed_in():
    path = solve(MAZE).path
    for pairs in ([(col, row) for row, col in path], [(row + 1, col + 1) for row, col in path]):
        verdict = check_path(MAZE, pairs)
        assert list(map(MAZE.position, verdict.corrected)) == path
        assert list(map(MAZE.position, verdict.path)) == pairs[: len(verdict.path)]


def test_the_last_frame_of_a_long_animation_is_found():
    maze = generate(4, 5, "prim", seed=1, style="blocks")
    path = solve(maze).cells
    frames = [
        block_picture(maze, dict.fromkeys(path[:end], "o"), "#", " ", "".join) for end in range(len(path) + 1)
    ]
    assert check_output(maze, "".join(frames[:-1] * 50 + frames[-1:])).status == "right"
    assert check_output(maze, "".join(frames[:-2])).fault == "wrong-end"
    assert check_output(maze, "".join(frames[:-2])).status == "unreadable"
    assert check_output(maze, "".join(frames[:-2] + frames[-3:-2])).status == "wrong"
    assert check_output(maze, "(1, 1)\n" * 20_000 + printout(maze, solve(maze))).status == "right"


def test_a_trail_that_passes_the_goal_and_is_taken_back_is_no_answer():
    maze = generate(4, 5, "prim", seed=1, style="blocks")
    path = solve(maze).cells
    frames = [
        block_picture(maze, dict.fromkeys(path[:end], "o"), "#", " ", "".join) for end in range(len(path))
    ]
    assert check_output(maze, "".join(frames + frames[-2:-3:-1])).status == "right"
    assert check_output(maze, "".join(frames + frames[::-1])).status == "unreadable"


def test_a_mark_on_one_room_is_no_path_from_a_doorway():
    text = "#######\n#.#...#\n#.#.#S#\n#..E#.#\n#######\n"
    assert check_output(read(text), text.replace("#.#...#", "#.#$..#")).status != "right"


@pytest.mark.parametrize("rows", [1, 2, 5])
def test_a_path_through_a_row_below_an_open_maze_is_not_right(rows):
    maze = Maze(rows, 8, "blocks", bytes(rows * 8), 0, (rows * 8 - 1,))
    bare, solved = "********\n" * rows, "o*******\n" * (rows - 1) + "oooooooo\n"
    check = partial(check_output, maze, maze_file=bare, path_marks="o")
    assert check(solved).status == check(bare + solved).status == "right"
    assert check("o*******\n" + solved).status == "unreadable"


def test_a_legal_list_under_any_heading_keeps_a_drawing_of_the_search_from_being_wrong():
    arrows = "#######\n#S>>#^#\n#v#v>>#\n#v###E#\n#######\n"
    assert check_output(MAZE, arrows).fault == "branch"
    assert check_output(MAZE, f"{arrows}Queue: {PAIRS}").status == "unreadable"
    assert check_output(MAZE, f"{arrows}Trail queue: {PAIRS}").status == "right"


def test_the_starts_letter_may_have_moved_to_the_head_of_its_trail():
    moved = "#######\n#ooo#.#\n#.#ooS#\n#.###E#\n#######\n"
    assert check_output(MAZE, moved, maze_file=FILE).status == "right"
    assert check_output(MAZE, moved.replace("#ooo", "#o.o"), maze_file=FILE).status != "right"
    assert check_output(MAZE, moved.replace("S", "x"), maze_file=FILE).status == "unreadable"


def test_a_path_that_goes_on_below_a_maze_with_walls_is_not_right():
    maze = generate(4, 4, "prim", seed=1, style="blocks")
    picture = block_picture(maze, dict.fromkeys(solve(maze).cells, "o"), "X", "*", "".join)
    assert check_output(maze, picture + "ooooooooo\n").status == "right"
    assert check_output(maze, picture + "********o\n").status == "unreadable"


@pytest.mark.parametrize("style", ["packed", "spaced", "commas", "list"])
@pytest.mark.parametrize("frame", ["{0}", "Solved:\n{0}\n{0}", "|---|\n{0}|---|\n"])
def test_a_single_row_or_column_is_right_wherever_its_ends_are(style, frame):
    for length, has_border, is_upright in product(range(4, 9), (0, 1), (0, 1)):
        size = (length, 1) if is_upright else (1, length)
        for goal in 0, 1:
            maze = blank(*size, "blocks").with_ends(length - 1, [goal])
            maze = bordered(maze) if has_border else maze
            shown = dict.fromkeys(solve(maze).cells, "X") | {maze.start: "S", maze.goals[0]: "E"}
            output = frame.format(block_picture(maze, shown, "#", " ", ROW_STYLES[style]))
            file = block_picture(maze, {}, "1", "0", " ".join)
            assert check_output(maze, output, maze_file=file, path_marks="X").status == "right", output


def test_doubled_cells_of_one_walled_row_are_not_read_singly():
    maze = bordered(blank(1, 8, "blocks").with_ends(7, [0]))
    output = block_picture(maze, dict.fromkeys(solve(maze).cells, "+"), "#", ".", ROW_STYLES["doubled"])
    assert check_output(maze, output, path_marks="+").status == "right"


def test_a_column_between_ruled_lines_is_found_and_a_row_may_be_printed_twice():
    column, row = (blank(*size, "blocks").with_ends(0, [6]) for size in ((7, 1), (1, 7)))
    output = "|---|\n  + |\n" + "| + |\n" * 5 + "| + \n|---|\n"
    assert check_output(column, output, path_marks="+").status == "right"
    assert check_output(row, "A*****B\nA*****B\n", path_marks="*").status == "right"
    assert check_output(row, "  + + + + + + + |\n| + + + + + + +  \n", path_marks="+").status == "unreadable"


@pytest.mark.parametrize("moves", ["FFRFLFFRF", "Path: 2F R F L 2F R F", "l, ff, r, f, l, ff, r, f"])
def test_moves_may_be_steps_and_turns(moves):
    verdict = check_output(MAZE, moves)
    assert (verdict.status, verdict.answer) == ("right", "moves")
    assert check_output(MAZE, moves.lower().replace("r", "l", 1)).status != "right"


def test_a_menu_in_a_box_is_no_drawing_that_hides_a_list():
    cells = "".join(f"Linha: {row} Coluna: {col}\n" for row, col in solve(MAZE).path)
    assert check_output(MAZE, f"{cells}+--------+\n|  MENU  |\n+--------+\n").status == "right"


def test_an_end_may_be_named_again_beside_its_list():
    steps = "|".join(
        f"{name}->{row},{col}" for name, (row, col) in zip("AFFTFFT", solve(MAZE).path, strict=True)
    )
    assert check_output(MAZE, f"INI@1,1|{steps}|FIM@3,5").status == "right"
    assert check_output(MAZE, f"Path: {PAIRS} (3,5)").fault == "repeat"


@pytest.mark.parametrize("text", ["False []", "(False, [])", "(None, -1)"])
def test_two_values_may_be_the_claim(text):
    assert check_output(SEALED, text).status == "right"
    assert check_output(MAZE, text).fault == "false-no-solution"


def test_a_whole_wrong_answer_is_judged_though_a_crash_follows_it():
    crash = "\ndouble free or corruption (out)\n"
    verdict = check_output(MAZE, "Path: (1,1) (1,2) (1,3) (1,4) (1,5) (2,5) (3,5)" + crash)
    assert verdict.fault == "through-wall" and "double free" in verdict.notes[-1]
    assert check_output(MAZE, "Path: (1,1) (1,2) (1,3)" + crash).fault == "crash-report"


def test_steps_and_turns_that_back_out_of_a_dead_end_are_named_as_a_walk():
    verdict = check_output(MAZE, "2F 2L 2F R 2F R F L 2F R F")
    assert (verdict.status, verdict.fault) == ("unreadable", "repeat") and "mouse" in verdict.message
