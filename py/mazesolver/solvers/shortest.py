"""The default solver: an exact shortest path, by whichever method suits the maze."""

from .breadth_first import bidirectional
from .search import Problem, Search


def shortest(problem: Problem) -> Search:
    return bidirectional(problem)
