"""Open, solve, generate and check mazes."""

from .formats import read, write
from .maze import Maze, MazeError
from .solvers import Result, solve

__all__ = ["Maze", "MazeError", "Result", "read", "solve", "write"]
