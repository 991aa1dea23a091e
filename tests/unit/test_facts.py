import networkx as nx
from hypothesis import given

from mazekit import graph_of, mazes
from mazesolver.facts import Facts, facts
from mazesolver.maze import Maze


@given(mazes())
def test_facts_agree_with_networkx(maze):
    graph = graph_of(maze)
    degrees = [degree for _, degree in graph.degree]
    assert facts(maze) == Facts(
        dead_ends=degrees.count(1),
        junctions=degrees.count(3) + degrees.count(4),
        loops=len(nx.cycle_basis(graph)),
        unreachable=len(graph) - len(nx.node_connected_component(graph, maze.start)),
    )


def test_without_a_start_nothing_is_called_unreachable():
    assert facts(Maze(2, 3, "walls", bytes(6))) == Facts(dead_ends=0, junctions=2, loops=2, unreachable=None)


def test_solid_rock():
    assert facts(Maze(2, 2, "blocks", b"\1" * 4)) == Facts(0, 0, 0, None)
