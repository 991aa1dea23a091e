"""All that decides which mazes a book has."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, get_args

from ...generators import Difficulty, GeneratorName, check_seed
from ...masks import OUTLINES, Mask
from ...masks.fitting import SMALLEST_PASSAGE, Room
from ...maze import MazeError, check_choice
from ...shapes import SHAPES, ShapeName
from .paper import slot_of

MAX_MAZES = 200
SMALLEST_SIZE, USUAL_SIZES = 6, (10, 24)
_SIZES_BY_LEVEL = {"easy": (10, 14), "medium": (15, 19), "hard": (20, 24)}
PUZZLES_A_PAGE = 1, 2, 4, 6
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
NO_OUTLINE = "none"

ARROWS = 0.11
"""The share of a maze's width or height that the arrows at its ends can take."""


class CustomOutline(NamedTuple):
    """A user's own silhouette or word."""

    name: str
    drawings: tuple[Mask, ...]
    """The first that fits is taken."""
    is_word: bool = False


@dataclass(frozen=True)
class BookRecipe:
    seed: int
    count: int = 12
    shapes: Sequence[ShapeName] = ("square",)
    """They take turns, as do the outlines."""
    outlines: Sequence[str | CustomOutline] = ()
    size: Sequence[int] = ()
    """Cells across the first maze and the last, as plain squares. Other mazes get a size that is as hard."""
    difficulty: Sequence[Difficulty] = ("easy", "hard")
    """Of the first maze and the last."""
    algorithm: GeneratorName = "backtracker"
    loops: float = 0.0
    per_page: int = 1
    paper: str = "a4"

    def __post_init__(self) -> None:
        check_seed(self.seed)
        if type(self.count) is not int or not 1 <= self.count <= MAX_MAZES:
            raise MazeError(f"A book holds from 1 to {MAX_MAZES} mazes.")
        if not self.shapes:
            raise MazeError("Choose at least one shape.")
        for shape in self.shapes:
            check_choice("shape", shape, SHAPES)
        for outline in self.outlines:
            if not isinstance(outline, CustomOutline):
                check_choice("outline", outline, [NO_OUTLINE, *OUTLINES])
        if self.per_page not in PUZZLES_A_PAGE:
            raise MazeError("A page holds 1, 2, 4 or 6 mazes.")
        if min(self.room) < SMALLEST_SIZE * SMALLEST_PASSAGE:
            raise MazeError(f"This paper has no room for {self.per_page} mazes a page. Choose fewer.")
        if len(self.size) not in (0, 2) or len(self.difficulty) != 2:
            raise MazeError("Give the size and the difficulty of the first maze and of the last.")
        for difficulty in self.difficulty:
            check_choice("difficulty", difficulty, DIFFICULTIES)
        most = int(self.room[0] / SMALLEST_PASSAGE)
        if not self.size:
            vars(self)["size"] = [min(size, most) for size in self._usual_sizes()]
        for size in self.size:
            self._check_size(size, most)

    def _usual_sizes(self) -> Sequence[int]:
        """A book of one level keeps to that level's sizes, or its last Easy maze would pass for Medium.

        Plain squares are exempt, since a key must fit the books that were printed from their defaults.
        """
        first, last = self.difficulty
        return _SIZES_BY_LEVEL[first] if first == last and not self.is_plain else USUAL_SIZES

    def _check_size(self, size: int, most: int) -> None:
        if type(size) is not int or size < SMALLEST_SIZE:
            raise MazeError(f"A size is a whole number of cells across, {SMALLEST_SIZE} or more.")
        if size > most:
            fewer = ", or fewer mazes a page" if self.per_page > 2 else ""
            raise MazeError(
                f"At {size:,} cells across, a cell would be under {SMALLEST_PASSAGE} mm wide, which is too "
                f"small to draw in. Choose a size of at most {most}{fewer}."
            )

    @property
    def room(self) -> Room:
        """For one maze, without its arrows."""
        width, height = slot_of(self.paper, self.per_page)
        return width * (1 - ARROWS), height * (1 - ARROWS)

    @property
    def is_plain(self) -> bool:
        are_squares = all(SHAPES[shape].is_square for shape in self.shapes)
        return are_squares and all(outline == NO_OUTLINE for outline in self.outlines)

    def __str__(self) -> str:
        """The command that makes the same mazes."""
        words, outlines = list[str](), list[str]()
        for each in self.outlines:
            if isinstance(each, str):
                outlines.append(each)
            else:
                (words if each.is_word else outlines).append(each.name)
        options = [
            ("count", self.count),
            ("paper", self.paper),
            ("per-page", self.per_page),
            ("shapes", ",".join(self.shapes)),
            ("outlines", ",".join(outlines)),
            *(("word", word) for word in words),
            ("size", "{}-{}".format(*self.size)),
            ("difficulty", "-".join(self.difficulty)),
            ("algorithm", self.algorithm),
            ("loops", self.loops or ""),
            ("seed", self.seed),
        ]
        given = (f"--{name}={shlex.quote(str(value))}" for name, value in options if value != "")
        return " ".join(["mazesolver book", *given])
