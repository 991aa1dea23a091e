from dataclasses import astuple, replace

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from mazekit import SHAPES, any_mazes, fewest_moves, graph_of
from mazesolver import read
from mazesolver.facts import Facts, facts
from mazesolver.generators import generate
from mazesolver.maze import Maze


@given(any_mazes())
def test_facts_agree_with_networkx(maze):
    graph = graph_of(replace(maze, diagonal=False))
    degrees = [degree for _, degree in graph.degree]
    found = facts(maze)
    assert found.dead_ends == degrees.count(1)
    assert found.junctions == sum(degree > 2 for degree in degrees)
    assert found.loops == len(nx.cycle_basis(graph))
    assert found.unreachable == len(graph) - len(nx.node_connected_component(graph, maze.start))
    assert (found.difficulty is None) == (fewest_moves(maze) is None)


@given(st.sampled_from(SHAPES), st.integers(0, 999))
def test_wrong_turns_are_the_pieces_that_hang_off_the_solution(shape, seed):
    maze = generate(6, 7, "prim", seed=seed, shape=shape, ends="random")
    tree = nx.bfs_tree(graph_of(maze), maze.start)
    path = nx.shortest_path(tree, maze.start, maze.goals[0])
    turns = [turn for cell in path[:-1] for turn in tree[cell] if turn not in path]
    depths = [1 + max(nx.shortest_path_length(tree, turn).values()) for turn in turns]
    score = len(path) - 1 + sum(len(f"{depth:b}") for depth in depths)
    assert astuple(facts(maze))[4:] == (len(turns), max(depths, default=0), score)


def test_a_difficulty_that_was_worked_out_from_its_definition():
    maze = read("#######\n#S...E#\n##.#.##\n####.##\n####.##\n####.##\n#######\n")
    assert astuple(facts(maze))[4:] == (2, 4, 4 + 1 + 3)


def test_without_a_start_nothing_is_called_unreachable():
    assert facts(Maze(2, 3, "walls", bytes(6))) == Facts(dead_ends=0, junctions=2, loops=2, unreachable=None)


def test_solid_rock():
    assert facts(Maze(2, 2, "blocks", b"\1" * 4)) == Facts(0, 0, 0, None)
