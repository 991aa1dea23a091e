"""A maze as it stands in a book: cut close, with arrows for the way in and the way out."""

from collections.abc import Sequence

from ... import lanes
from ...maze import Maze
from ..doors import Door, doors
from ..drawing import Drawing, number
from ..palette import GOAL, START
from ..svg import drawing_of

# From its tail to its tip, which is 1 away.
_ARROW = 0.11j, 0.48 + 0.11j, 0.48 + 0.33j, 1, 0.48 - 0.33j, 0.48 - 0.11j, -0.11j
_ARROW_SHARE, _ARROW_GAP = 1 / 19, 0.2


class Figure:
    """The parts that a puzzle and its answer share are drawn once."""

    def __init__(self, maze: Maze) -> None:
        self.drawing = drawing = drawing_of(maze)
        self.doors = {door.cell: door for door in doors(maze)}
        self.walls = "".join(drawing.walls())
        rim = lanes.find_all(maze.grid.rim(maze.ground), b"\1")
        corners = [complex(*drawing.point(corner)) for cell in rim for corner in maze.grid.corners(cell)]
        if maze.shape == "round" and not maze.ground:  # Its arcs bulge past its corners.
            corners = [0j, complex(*drawing.point(maze.grid.extent))]
        xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
        middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
        length = max(max(xs) - min(xs), max(ys) - min(ys)) * _ARROW_SHARE

        self.ends = ""
        for cell in (*maze.goals, maze.start or 0):
            if door := self.doors.get(cell):
                corners += (arrow := _arrow(drawing, door, length))
                colour = START if door.is_entrance else GOAL
                self.ends += f'<path d="M{"L".join(map(_pair, arrow))}z" fill="{colour}"/>'
            else:
                self.ends += drawing.start(cell) if cell == maze.start else drawing.goal(cell)
        reach = complex(
            max(abs((corner - middle).real) for corner in corners),
            max(abs((corner - middle).imag) for corner in corners),
        )
        reach += (1 + 1j) * drawing.pitch * 0.15
        self.box = f"{_pair(middle - reach)} {_pair(2 * reach)}"

    def svg(self, label: str, path: Sequence[int] = ()) -> str:
        drawing, line = self.drawing, ""
        if path:
            data = drawing.line(path)
            for door in filter(None, map(self.doors.get, (path[0], path[-1]))):
                data += f"M{_pair(complex(*drawing.centre(door.cell)))}L{_pair(_threshold(drawing, door))}"
            line = drawing.solution(data, share=0.4)
        return (
            f'<svg viewBox="{self.box}" role="img" aria-label="{label}" fill="none">'
            f"{self.walls}{line}{self.ends}</svg>"
        )


def _threshold(drawing: Drawing, door: Door) -> complex:
    return complex(*drawing.point((door.middle.real, door.middle.imag)))


def _arrow(drawing: Drawing, door: Door, length: float) -> list[complex]:
    near = _threshold(drawing, door) + door.outward * length * _ARROW_GAP
    tail, way = (near + door.outward * length, -door.outward) if door.is_entrance else (near, door.outward)
    return [tail + way * length * point for point in _ARROW]


def _pair(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"
