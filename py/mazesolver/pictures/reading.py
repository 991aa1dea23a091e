"""What comes of reading a picture."""

from dataclasses import dataclass

from ..maze import Maze

Frame = tuple[float, float, float, float]


@dataclass(frozen=True)
class PictureReading:
    maze: Maze
    summary: str
    frame: Frame
    """The x, y, width and height, in the picture's pixels, of what the maze's rows and columns cover."""
    notes: tuple[str, ...] = ()
    invert: bool = False
    threshold: int = 50
    terrain: bytes | None = None
    """None for a grid. For a picture solved on its pixels, what `route` needs to know of each cell."""

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The row and column under a point of the picture, or the nearest if it is outside the frame."""
        return position_in(self.frame, self.maze.rows, self.maze.cols, x, y)

    def point_of(self, cell: int) -> tuple[float, float]:
        """The centre of a cell in the picture."""
        left, top, width, height = self.frame
        row, col = self.maze.position(cell)
        return left + (col + 0.5) * width / self.maze.cols, top + (row + 0.5) * height / self.maze.rows


def position_in(frame: Frame, rows: int, cols: int, x: float, y: float) -> tuple[int, int]:
    left, top, width, height = frame
    row, col = int((y - top) * rows / height), int((x - left) * cols / width)
    return min(max(row, 0), rows - 1), min(max(col, 0), cols - 1)
