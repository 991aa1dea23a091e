"""The maze file that a program is given: as it came, in its dialect, or in the course's format."""

from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from ... import formats
from ...formats.writing import rows
from ...maze import Maze, MazeError
from ..cases.house_style import COURSE_STYLES, HouseStyle, style_of
from .project import inside
from .readings import Options, marks_ends

_USE_THE_COURSES = "Choose the course's format, or write a function solve(maze)."
ENDS_UNTOLD = (
    "The file does not mark the start and the goal, so the program may take them to be elsewhere. "
    "If so, move them there."
)


class Given(NamedTuple):
    name: str
    data: bytes
    form: Literal["file", "dialect", "course"]
    tells_ends: bool = True
    """False if the file marks no start or goal, so that a program may take other cells for them."""
    open_options: Options | None = None
    """If the file may be read in other ways, the options that the user has chosen so far."""
    is_settled: bool = True
    """False while the maze has a question, or lacks an end."""


def in_course_format(maze: Maze) -> Given:
    if not maze.is_plain or len(maze.goals) > 1:
        raise MazeError(
            "A program reads one of the course's formats, which hold a plain square maze with one goal. "
            "Open such a maze, or write a function solve(maze)."
        )
    return Given("maze.txt", formats.write(maze, COURSE_STYLES[maze.style].dialect).encode(), "course")


class Sample:
    """The file that a maze came from. It shows how to write that maze after edits, and any other."""

    def __init__(self, name: str, data: bytes, options: Options | None = None) -> None:
        self.name, self.data = inside(name).rpartition("/")[2], data
        self._options, self._has_question = options or {}, False
        try:
            self.reading = formats.load(data, **self._options)
        except formats.Question as asked:
            self.reading, self._has_question = asked.reading, True

    @property
    def is_for_programs(self) -> bool:
        """Our own saved files are not what a course hands out."""
        return self.reading.format not in ("json", "svg", "picture")

    @cached_property
    def _house(self) -> HouseStyle:
        try:
            dialect = self.reading.dialect()
        except MazeError:
            raise MazeError(
                f"No other maze can be written as {self.name} is, so a program can only be given that file "
                f"unchanged. {_USE_THE_COURSES}"
            ) from None
        if self.reading.maze.has_ends:
            return style_of(self.reading.maze, dialect)
        return HouseStyle(dialect._replace(unmarked_ends="corners"))

    def house_style(self, maze: Maze) -> HouseStyle:
        """For making other mazes. The program must be able to find their ends as it finds those of `maze`."""
        if not self._tells_ends(maze):
            raise MazeError(
                f"{self.name} does not say where its ends are, so a program could not find those of another "
                f"maze. {_USE_THE_COURSES}"
            )
        return self._house

    def given(self, maze: Maze) -> Given:
        original = self.reading.maze
        maze = replace(maze, diagonal=original.diagonal)
        is_marked = marks_ends(self.reading)
        if maze == original:
            open_options = self._options if self._has_question or not is_marked else None
            is_settled = maze.has_ends and not self._has_question
            return Given(self.name, self.data, "file", is_marked, open_options, is_settled)
        if not original.has_ends and replace(maze, start=original.start, goals=original.goals) == original:
            return Given(self.name, self.data, "file", tells_ends=False)
        text, tells_ends = self._written(maze), is_marked and self._tells_ends(maze)
        if text == self._written(original):
            return Given(self.name, self.data, "file", tells_ends)
        return Given(self.name, text.encode(), "dialect", tells_ends)

    def _written(self, maze: Maze) -> str:
        dialect = self._house.dialect
        try:
            if maze.style != self.reading.maze.style:
                raise MazeError("One has thin walls, and the other has blocks.")
            formats.write(maze, dialect)  # It says why a dialect cannot hold a maze, but may move the ends.
            return rows.write(maze, dialect)
        except MazeError as error:
            raise MazeError(
                f"This maze cannot be written as {self.name} is. {error} {_USE_THE_COURSES}"
            ) from None

    def _tells_ends(self, maze: Maze) -> bool:
        text = self._written(maze)
        try:
            opened = formats.parse(text, self._house.dialect)
        except MazeError:
            return False
        return (opened.start, set(opened.goals)) == (maze.start, set(maze.goals))
