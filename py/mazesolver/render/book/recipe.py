"""What a book is made from, and the mazes that follow from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast, get_args

from ... import progress
from ...generators import Difficulty, GeneratorName, check_seed, generate
from ...masks import OUTLINES, outline
from ...maze import Maze, MazeError, check_choice, counted
from ...shapes import SHAPES, ShapeName

MAX_MAZES, MAX_TITLE = 200, 100
SMALLEST_SIZE = 6
SMALLEST_CELL = 3
"""In millimetres, from wall to wall: about the least that a pencil line can be kept within."""

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
NO_OUTLINE = "none"

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
"""In millimetres."""

GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3)}
"""The columns and rows of a page, by how many mazes it holds."""
PUZZLES_A_PAGE, ANSWERS_A_PAGE = (1, 2, 4, 6), (0, 4, 6, 9)

GAP, CAPTION = 8, 8
# What a page leaves for mazes. It lies between those of the papers, so that a recipe fits either.
_AREA = 184, 245
_ARROWS = 0.11  # The share of a maze's width or height that they can take.

# For each shape, a scale that makes its passages look as wide as those between squares, and a share of the
# slot's height that allows for where its arrows stand: above and below, aslant, or at the sides.
_FITS = {"square": (1, 1 - _ARROWS), "hex": (1.15, 0.94), "triangle": (0.72, 1.0), "round": (1, 1 - _ARROWS)}


class Puzzle(NamedTuple):
    maze: Maze
    difficulty: str


@dataclass(frozen=True)
class Recipe:
    seed: int
    title: str = "Mazes"
    count: int = 12
    shapes: Sequence[str] = ("square",)
    """They take turns, as do the outlines."""
    outlines: Sequence[str] = ()
    size: Sequence[int] = (10, 24)
    """Cells across the first maze and the last. Other shapes get passages as wide as the square's."""
    difficulty: Sequence[str] = ("easy", "hard")
    """Of the first maze and the last."""
    algorithm: GeneratorName = "backtracker"
    loops: float = 0.0
    per_page: int = 1
    key: int = 6
    """Answers a page, or 0 for no key."""
    paper: str = "a4"

    def __post_init__(self) -> None:
        check_seed(self.seed)
        if type(self.count) is not int or not 1 <= self.count <= MAX_MAZES:
            raise MazeError(f"A book holds from 1 to {MAX_MAZES} mazes.")
        if len(self.title) > MAX_TITLE:
            raise MazeError(f"The title has {len(self.title):,} characters. Shorten it to {MAX_TITLE}.")
        if not self.shapes:
            raise MazeError("Choose at least one shape.")
        for shape in self.shapes:
            check_choice("shape", shape, SHAPES)
        for name in self.outlines:
            check_choice("outline", name, [NO_OUTLINE, *OUTLINES])
        check_choice("paper", self.paper, PAPERS)
        if self.per_page not in PUZZLES_A_PAGE:
            raise MazeError("A page holds 1, 2, 4 or 6 mazes.")
        if self.key not in ANSWERS_A_PAGE:
            raise MazeError("A page of the key holds 4, 6 or 9 answers. Choose 0 for no key.")
        if len(self.size) != 2 or len(self.difficulty) != 2:
            raise MazeError("Give the size and the difficulty of the first maze and of the last.")
        for difficulty in self.difficulty:
            check_choice("difficulty", difficulty, DIFFICULTIES)
        for size in self.size:
            self._check_size(size)

    def _check_size(self, size: int) -> None:
        if type(size) is not int or size < SMALLEST_SIZE:
            raise MazeError(f"A size is a whole number of cells across, {SMALLEST_SIZE} or more.")
        width = self._slot[0] * (1 - _ARROWS)
        if size > (most := int(width / SMALLEST_CELL)):
            fewer = ", or fewer mazes a page" if self.per_page > 2 else ""
            raise MazeError(
                f"At {size:,} cells across, a cell would be under {SMALLEST_CELL} mm wide, which is too "
                f"small to draw in. Choose a size of at most {most}{fewer}."
            )

    @property
    def _slot(self) -> tuple[float, float]:
        """The width and height of one maze on the page."""
        width, height = (
            (side + GAP) / count - GAP for side, count in zip(_AREA, GRIDS[self.per_page], strict=True)
        )
        return width, height - CAPTION

    def __str__(self) -> str:
        """All that decides the mazes."""

        def span(ends: Sequence[object]) -> str:
            return " to ".join(map(str, dict.fromkeys(ends)))

        parts = [
            counted(self.count, "maze"),
            f"{self.per_page} a page",
            ", ".join(self.shapes),
            *([f"outlines {', '.join(self.outlines)}"] if self.outlines else []),
            f"size {span(self.size)}",
            span(self.difficulty),
            self.algorithm,
            f"loops {self.loops}" if self.loops else "no loops",
            f"seed {self.seed}",
        ]
        return " · ".join(parts)

    def puzzles(self) -> Iterator[Puzzle]:
        first, last = map(DIFFICULTIES.index, self.difficulty)
        levels = range(first, last + 1) if first <= last else range(first, last - 1, -1)
        masks = [None if name == NO_OUTLINE else outline(name) for name in self.outlines] or [None]
        for number in range(self.count):
            progress.report("Making the book", number, self.count)
            share = number / max(1, self.count - 1)
            size = round(self.size[0] + (self.size[1] - self.size[0]) * share)
            difficulty = DIFFICULTIES[levels[min(int(share * len(levels)), len(levels) - 1)]]
            shape = cast(ShapeName, self.shapes[number % len(self.shapes)])
            maze = generate(
                *self._rows_and_cols(shape, size),
                self.algorithm,
                seed=self.seed * MAX_MAZES + number,  # So that no two books share a maze.
                loops=self.loops,
                shape=shape,
                mask=masks[number % len(masks)],
                difficulty=difficulty,
            )
            yield Puzzle(maze, difficulty)

    def _rows_and_cols(self, shape: str, size: int) -> tuple[int, int]:
        """The grid that comes nearest to filling a slot, when `size` squares would fill its width."""
        width, height = self._slot
        scale, tallness = _FITS[shape]
        room = size / scale, size / scale * tallness * height / width
        if shape == "round":
            return max(2, int(min(room) / 2)), 0
        small, large = SHAPES[shape](2, 2).extent, SHAPES[shape](3, 3).extent
        cols, rows = (2 + round((side - a) / (b - a)) for side, a, b in zip(room, small, large, strict=True))
        return max(2, rows), cols
