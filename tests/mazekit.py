"""Random mazes and an oracle that shares no code with the solvers."""

import random
from itertools import pairwise
from pathlib import Path

import networkx as nx
from hypothesis import strategies as st

from mazesolver.maze import Maze

ROOT = Path(__file__).parent.parent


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


def graph_of(maze):
    """Nodes are the numbers of the open cells."""
    blocks = maze.style == "blocks"
    graph = nx.Graph()
    graph.add_nodes_from(cell for cell in range(maze.size) if not (blocks and maze.cells[cell]))
    for cell in list(graph):
        row, col = divmod(cell, maze.cols)
        for inside, other, wall in (
            (col + 1 < maze.cols, cell + 1, 1),
            (row + 1 < maze.rows, cell + maze.cols, 2),
        ):
            if inside and other in graph and (blocks or not maze.cells[cell] & wall):
                graph.add_edge(cell, other)
    return graph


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
