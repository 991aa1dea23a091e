"""Random mazes and an oracle that shares no code with the product."""

import math
import random
from itertools import pairwise, product
from pathlib import Path

import networkx as nx
from hypothesis import strategies as st

from mazesolver.maze import Maze

ROOT = Path(__file__).parent.parent
SHAPES = ("square", "hex", "triangle", "round")


def random_maze(rng, rows, cols, style, density, goals=1):
    def wall():
        return rng.random() < density

    cells = bytearray(wall() + 2 * wall() if style == "walls" else wall() for _ in range(rows * cols))
    ends = [rng.randrange(rows * cols) for _ in range(goals + 1)]
    if style == "blocks":
        for end in ends:
            cells[end] = 0
    return Maze(rows, cols, style, bytes(cells), ends[0], tuple(dict.fromkeys(ends[1:])))


@st.composite
def mazes(draw, style=None, max_side=9, max_goals=3):
    return random_maze(
        random.Random(draw(st.integers(0, 2**32))),
        draw(st.integers(1, max_side)),
        draw(st.integers(1, max_side)),
        style or draw(st.sampled_from(["walls", "blocks"])),
        draw(st.sampled_from([0.3, 0.45, 0.15, 0.0, 0.7])),
        draw(st.integers(1, max_goals)),
    )


def ring_lengths(rings):
    lengths = [1]
    for ring in range(1, rings):
        lengths.append(lengths[-1] * round(2 * math.pi * ring / lengths[-1]))
    return lengths


def positions_of(shape, rows, cols):
    """In the order of the cells' numbers."""
    lengths = ring_lengths(rows) if shape == "round" else [cols] * rows
    return [(row, col) for row, length in enumerate(lengths) for col in range(length)]


def wall_places(shape, rows, cols):
    """Each wall that the grid can have: the cell that stores it, the cell beyond, and its bit."""
    number = {position: cell for cell, position in enumerate(positions_of(shape, rows, cols))}
    lengths = ring_lengths(rows if shape == "round" else 0)
    for (row, col), cell in number.items():
        beyond = {1: (row, col + 1), 2: (row + 1, col)}
        if shape == "triangle" and (row + col) % 2:
            del beyond[2]
        elif shape == "hex":
            beyond |= {2: (row + 1, col + row % 2), 4: (row + 1, col + row % 2 - 1)}
        elif shape == "round" and row:
            beyond = {
                1: (row, (col + 1) % lengths[row]),
                2: (row - 1, col * lengths[row - 1] // lengths[row]),
            }
        elif shape == "round":
            beyond = {}
        yield from ((cell, number[there], bit) for bit, there in beyond.items() if there in number)


def random_shaped_maze(
    rng, rows, cols, shape, density=0.3, goals=1, *, style="walls", holes=0.0, costs=False, diagonal=False
):
    """`holes` is the share of cells that are not part of the maze."""
    size = len(positions_of(shape, rows, cols))
    cells = bytearray(style == "blocks" and rng.random() < density for _ in range(size))
    for cell, _, bit in wall_places(shape, rows, cols) if style == "walls" else ():
        cells[cell] |= bit * (rng.random() < density)
    prices = [1, 1, 1, 2, 3, 5, 9, 255] if costs else [1]
    ground = bytearray(0 if rng.random() < holes else rng.choice(prices) for _ in range(size))
    ends = [rng.randrange(size) for _ in range(goals + 1)]
    for end in ends:
        ground[end] = ground[end] or 1
        if style == "blocks":
            cells[end] = 0
    ends[1:] = dict.fromkeys(ends[1:])
    return Maze(rows, cols, style, bytes(cells), ends[0], tuple(ends[1:]), shape, bytes(ground), diagonal)


@st.composite
def any_mazes(draw, shape=None, max_side=8, max_goals=3, *, holes=None, costs=None, diagonal=None):
    """Mazes of every shape, with holes, costs and diagonals, except where an argument settles one."""

    def either(given):
        return draw(st.booleans()) if given is None else given

    shape = shape or ("square" if diagonal else draw(st.sampled_from(SHAPES)))
    return random_shaped_maze(
        random.Random(draw(st.integers(0, 2**32))),
        draw(st.integers(1, max_side)),
        draw(st.integers(1, max_side)),
        shape,
        draw(st.sampled_from([0.3, 0.45, 0.15, 0.0, 0.7])),
        draw(st.integers(1, max_goals)),
        style=draw(st.sampled_from(["walls", "blocks"])) if shape == "square" else "walls",
        holes=0.15 * either(holes),
        costs=either(costs),
        diagonal=shape == "square" and either(diagonal),
    )


def graph_of(maze):
    """Nodes are the numbers of the open cells. An edge's `length` is 1, or the root of 2 for a diagonal."""
    blocks = maze.style == "blocks"
    graph = nx.Graph()
    for cell, byte in enumerate(maze.cells):
        if not (blocks and byte) and (maze.ground is None or maze.ground[cell]):
            graph.add_node(cell)
    for cell, other, bit in wall_places(maze.shape, maze.rows, maze.cols):
        if cell in graph and other in graph and (blocks or not maze.cells[cell] & bit):
            graph.add_edge(cell, other, length=1)
    for row, col in product(range(maze.rows - 1), range(maze.cols - 1)) if maze.diagonal else ():
        a, d = row * maze.cols + col, (row + 1) * maze.cols + col
        b, c = a + 1, d + 1
        if all(graph.has_edge(*side) for side in pairwise([a, b, c, d, a])):
            graph.add_edges_from([(a, c), (b, d)], length=math.sqrt(2))
    return graph


def costed_graph_of(maze):
    """Each move, both ways, with its cost as `weight`."""
    graph = graph_of(maze).to_directed()
    for _, entered, edge in graph.edges(data=True):
        edge["weight"] = edge["length"] * (maze.ground[entered] if maze.ground else 1)
    return graph


def cheapest_cost(maze):
    costs = nx.single_source_dijkstra_path_length(costed_graph_of(maze), maze.start)
    return min((costs[goal] for goal in maze.goals if goal in costs), default=None)


def cost_of(maze, cells):
    return nx.path_weight(costed_graph_of(maze), list(cells), "weight")


def fewest_moves(maze):
    lengths = nx.single_source_shortest_path_length(graph_of(maze), maze.start)
    return min((lengths[goal] for goal in maze.goals if goal in lengths), default=None)


def assert_legal(maze, cells):
    graph = graph_of(maze)
    assert cells[0] == maze.start
    assert cells[-1] in maze.goals
    assert len(set(cells)) == len(cells)
    assert all(graph.has_edge(a, b) for a, b in pairwise(cells))


def course_stacks(maze, order):
    """The specification, written plainly: the stack after each push and pop."""
    graph, moves = graph_of(maze), {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
    stack, visited = [maze.start], {maze.start}
    stacks = [stack[:]]
    while stack and stack[-1] not in maze.goals:
        row, col = divmod(stack[-1], maze.cols)
        around = [(row + moves[letter][0], col + moves[letter][1]) for letter in order]
        cells = [r * maze.cols + c for r, c in around if 0 <= c < maze.cols]
        fresh = [cell for cell in cells if graph.has_edge(stack[-1], cell) and cell not in visited]
        stack = [*stack, fresh[0]] if fresh else stack[:-1]
        visited.update(fresh[:1])
        stacks.append(stack[:])
    return stacks, visited
