"""How a course writes its mazes: a dialect, and the border and ends that its programs count on."""

from dataclasses import replace
from typing import NamedTuple

from ... import formats
from ...formats.dialect import COURSE_BLOCKS, WALL_CODES
from ...maze import SOLID, Maze, MazeError, Style
from ..paths.views import bordered, with_ends_moved
from ..verdict import start_of

Door = tuple[int | None, int | None]
"""A gap's row and column. Each is fixed only near an edge, and is negative if it counts from the end."""


class HouseStyle(NamedTuple):
    dialect: formats.Dialect
    has_border: bool = False
    """Whether the outermost blocks are all wall, but for the ends."""
    start_door: Door | None = None
    goal_door: Door | None = None
    """None for an end that is not in the border."""

    @property
    def moves_ends(self) -> bool:
        return bool(self.start_door or self.goal_door or self.dialect.unmarked_ends == "corners")

    def fit(self, maze: Maze) -> Maze:
        """The maze with this style's border and ends. If the style cannot hold it, a MazeError says why."""
        if maze.start in maze.goals and self.moves_ends:
            raise MazeError("The sample's ends have places of their own.")
        if maze.style == "blocks" and self.dialect.unmarked_ends == "corners":
            maze = maze if _gaps(maze) else _without_border(maze)
            maze = _with_ends_at(maze, 0, maze.size - 1)
        elif maze.style == "blocks" and self.has_border:
            maze = bordered(maze) if _gaps(maze) else maze
            start, goal = start_of(maze), maze.goals[0]
            maze = _with_ends_at(
                maze, _door_near(maze, start, self.start_door), _door_near(maze, goal, self.goal_door)
            )
        if formats.parse(formats.write(maze, self.dialect), self.dialect) != maze:
            if maze.start in maze.goals:
                raise MazeError("A cell of the sample holds one mark, so the start cannot be on the finish.")
            raise MazeError("Written like the sample, it would be read as another maze.")
        return maze


COURSE_STYLES: dict[Style, HouseStyle] = {
    "walls": HouseStyle(WALL_CODES),
    "blocks": HouseStyle(COURSE_BLOCKS),
}


def style_of(sample: Maze, dialect: formats.Dialect) -> HouseStyle:
    """The sample must have its ends."""
    start, goal = start_of(sample), sample.goals[0]
    gaps = _gaps(sample)
    if sample.style != "blocks" or dialect.unmarked_ends == "corners" or not gaps <= {start, goal}:
        return HouseStyle(dialect)

    def door(end: int) -> Door | None:
        row, col = sample.position(end)
        return (_anchor(row, sample.rows), _anchor(col, sample.cols)) if end in gaps else None

    return HouseStyle(dialect, True, door(start), door(goal))


def _anchor(at: int, length: int) -> int | None:
    """Programs often take a gap beside a corner for granted, so it stays beside that corner."""
    if at == length - 1:
        return -1
    if at <= 1:
        return at
    return -2 if at == length - 2 else None


def _door_near(maze: Maze, cell: int, door: Door | None) -> int:
    if door is None:
        return cell
    row, col = maze.position(cell)
    return maze.index(
        row if door[0] is None else door[0] % maze.rows, col if door[1] is None else door[1] % maze.cols
    )


def _gaps(maze: Maze) -> set[int]:
    """The open cells of the outermost ring."""
    top, bottom = range(maze.cols), range(maze.size - maze.cols, maze.size)
    left, right = range(0, maze.size, maze.cols), range(maze.cols - 1, maze.size, maze.cols)
    return {cell for cell in (*top, *bottom, *left, *right) if not maze.is_solid(cell)}


def _without_border(maze: Maze) -> Maze:
    return with_ends_moved(maze, maze.cropped(range(1, maze.rows - 1), range(1, maze.cols - 1)), -1)


def _with_ends_at(maze: Maze, start: int, goal: int) -> Maze:
    """A start that was walled in stays so."""
    old_start, old_goal = start_of(maze), maze.goals[0]
    if start == goal and old_start != old_goal:
        raise MazeError("It is too small for the sample's ends.")
    cells = bytearray(maze.cells)
    if all(map(maze.is_solid, maze.grid.neighbours(old_start))):
        for neighbour in maze.grid.neighbours(start):
            cells[neighbour] = SOLID
    cells[start] = cells[goal] = 0
    return replace(maze, cells=bytes(cells), start=start, goals=(goal,))
