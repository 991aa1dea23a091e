"""The model: a maze is a grid, one byte a cell, a start and any number of goals.

Cells are numbered row by row, or ring by ring, from 0. Each wall is stored once, so two neighbours cannot
disagree. All that depends on the shape of the grid is in `shapes`.
"""

from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from math import sqrt
from numbers import Integral
from operator import index, itemgetter
from typing import Any, Literal, SupportsIndex, cast

from . import lanes
from .shapes import SHAPES, Shape, ShapeName, grid_of
from .shapes import Position as Position
from .shapes.lattices import BOTTOM_WALL as BOTTOM_WALL
from .shapes.lattices import DOWN as DOWN
from .shapes.lattices import LEFT as LEFT
from .shapes.lattices import RIGHT as RIGHT
from .shapes.lattices import RIGHT_WALL as RIGHT_WALL
from .shapes.lattices import UP as UP
from .shapes.lattices import Square

MAX_CELLS = Square.max_cells
MAX_BYTES = 128_000_000
MAX_COST = 255

Style = Literal["walls", "blocks"]
Place = Position | SupportsIndex
"""A position, or a cell's number."""

# A byte of Maze.cells is SOLID or 0 in a block maze, and a bit for each wall in a thin-wall maze.
SOLID = 1

DIAGONAL = sqrt(2)


class MazeError(ValueError):
    """Bad input. `line` and `column` count from 1, as editors do, and place the fault in a text."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        place = f"Line {line}, column {column}: " if column else f"Line {line}: "
        super().__init__(place + message if line else message)
        self.cause = message
        self.line = line
        self.column = column


def check_maze(given: object) -> None:
    if not isinstance(given, Maze):
        raise MazeError(
            f"This takes a Maze, not {type(given).__name__}. read and generate give one, and a result "
            "has its own as result.maze."
        )


def check_choice(kind: str, name: object, choices: Collection[str]) -> None:
    if not isinstance(name, str) or name not in choices:
        raise MazeError(f"There is no {kind} called {name!r}. Choose from: {', '.join(choices)}.")


def check_flag(name: str, value: object) -> None:
    """Other libraries name their modes, and a word such as "never" must not count as True."""
    if isinstance(value, Iterable) or value not in (True, False, None):
        raise MazeError(f"{name} must be True or False, not {value!r}.")


def whole(name: str, number: object) -> int:
    """NumPy's integers become Python's, which cannot overflow."""
    if not isinstance(number, Integral):
        raise MazeError(f"The {name} must be a whole number, not {number!r}.")
    return int(number)


def check_size(rows: int, cols: int, line: int | None = None, shape: str = "square") -> None:
    """Refuse a shape or a size before anything is allocated for it."""
    check_choice("shape", shape, SHAPES)
    if fault := SHAPES[shape].size_fault(rows, cols):
        raise MazeError(fault, line)


def describe(position: Position) -> str:
    return f"row {position[0]}, column {position[1]}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@dataclass(frozen=True, repr=False)
class Maze:
    """A maze whose border is closed. The start and the goals are cell numbers. display.py prints it."""

    rows: int
    cols: int
    """A round maze sets this itself, to the cells of its outer ring."""
    style: Style
    cells: bytes
    start: int | None = None
    goals: tuple[int, ...] = ()
    shape: ShapeName = "square"
    ground: bytes | None = None
    """For each cell, 0 if it is not part of the maze, and else the cost of entering it. None if all are 1."""
    diagonal: bool = False

    def __post_init__(self) -> None:
        settled = vars(self)  # The class is frozen, so its fields are tidied here.
        settled.update(rows=whole("number of rows", self.rows), cols=whole("number of columns", self.cols))
        check_size(self.rows, self.cols, shape=self.shape)
        check_flag("diagonal", self.diagonal)
        settled.update(cols=self.grid.cols, cells=bytes(self.cells), diagonal=bool(self.diagonal))
        if self.style not in ("walls", "blocks") or len(self.cells) != self.size:
            raise MazeError(f"These cells do not make a maze of {self.dimensions}.")
        if not self.grid.is_square and self.style == "blocks":
            raise MazeError(f"Only a square maze can be made of blocks. A {self.shape} maze has thin walls.")
        if not self.grid.is_square and self.diagonal:
            raise MazeError(f"Diagonal moves need a square maze, and this one is {self.shape}.")
        if self.ground is not None:
            if len(self.ground) != self.size:
                raise MazeError(f"This ground does not fit a maze of {self.dimensions}.")
            settled["ground"] = None if self.ground == b"\1" * self.size else bytes(self.ground)
        if self.style == "walls":
            settled["cells"] = self.grid.with_plain_border(self.cells)
        if self.start is not None:
            settled["start"] = self.end_at("start", self.start)
        settled["goals"] = tuple(self.end_at("goal", goal) for goal in self.goals)

    def __repr__(self) -> str:
        return f"<Maze: {self.style if self.grid.is_square else self.shape}, {self.dimensions}>"

    @cached_property
    def grid(self) -> Shape:
        return grid_of(self.shape, self.rows, self.cols)

    @property
    def size(self) -> int:
        return self.grid.size

    @property
    def dimensions(self) -> str:
        return self.grid.dimensions

    @property
    def has_ends(self) -> bool:
        return self.start is not None and bool(self.goals)

    @property
    def missing_ends(self) -> list[str]:
        is_missing = {"start": self.start is None, "goal": not self.goals}
        return [name for name in is_missing if is_missing[name]]

    @property
    def is_plain(self) -> bool:
        """Square, with four moves, and every cell present and costing 1."""
        return self.grid.is_square and self.ground is None and not self.diagonal

    @cached_property
    def has_cell_costs(self) -> bool:
        """Whether some cell costs more than 1."""
        return bool(self.ground and self.ground.translate(None, b"\0\1"))

    @property
    def has_costs(self) -> bool:
        """Whether some move may cost more than 1."""
        return self.diagonal or self.has_cell_costs

    # These are the grid's own methods, so that a long path pays for one call a cell and not two.
    @cached_property
    def index(self) -> Callable[[int, int], int]:
        return self.grid.index

    @cached_property
    def position(self) -> Callable[[int], Position]:
        return self.grid.position

    @cached_property
    def contains(self) -> Callable[[int, int], bool]:
        return self.grid.contains

    def estimate(self, a: Place, b: Place) -> float:
        """From one cell to another, never more than the cost of the cheapest way."""
        if type(a) is not int or type(b) is not int:
            a, b = self._cell_at("cell", a), self._cell_at("cell", b)
        if not self.diagonal:
            return self.grid.estimate(a, b)
        down, across = abs(a // self.cols - b // self.cols), abs(a % self.cols - b % self.cols)
        return abs(down - across) + DIAGONAL * min(down, across)

    def describe(self, cell: Place) -> str:
        if type(cell) is not int:
            cell = self._cell_at("cell", cell)
        return self.grid.describe(self.position(cell))

    def is_solid(self, cell: Place) -> bool:
        if type(cell) is not int:
            cell = self._cell_at("cell", cell)
        if self.ground and not self.ground[cell]:
            return True
        return self.style == "blocks" and self.cells[cell] != 0

    @property
    def floor(self) -> bytes:
        """1 for each cell that is not solid."""
        floor = self.cells.translate(lanes.IS_ZERO) if self.style == "blocks" else b"\1" * self.size
        return lanes.both(floor, self.ground.translate(lanes.has(255))) if self.ground else floor

    def cost(self, a: Place, b: Place) -> float:
        """What the move from cell a to its neighbour b costs."""
        if type(a) is not int or type(b) is not int:
            a, b = self._cell_at("cell", a), self._cell_at("cell", b)
        cost, cols = self.ground[b] if self.ground else 1, self.cols
        return cost * DIAGONAL if self.diagonal and a // cols != b // cols and a % cols != b % cols else cost

    def edges(self) -> Iterator[tuple[Position, Position, float]]:
        """Each possible move, both ways, as `networkx.DiGraph.add_weighted_edges_from` takes them."""
        offsets, position = self.offsets(), self.position
        for cell, exits in enumerate(self.exits):
            for step in offsets[exits]:
                yield position(cell), position(cell + step), self.cost(cell, cell + step)

    def neighbours(self, place: Place) -> list[Position]:
        """The cells that are one move from `place`: up, right, down, left, and then any diagonals."""
        cell = self._cell_at("cell", place)
        return [self.position(cell + step) for step in self.offsets()[self.exits[cell]]]

    neighbors = neighbours

    def _cell_at(self, name: str, place: Place, line: int | None = None) -> int:
        grid = self.grid
        try:
            row, col = map(index, place) if isinstance(place, Iterable) else self.position(index(place))
        except (TypeError, ValueError):
            raise MazeError(
                f"The {name} must be a position, such as (0, 2), or a cell's number, not {place!r}."
            ) from None
        if not grid.contains(row, col):
            last = grid.row_length(row if 0 <= row < self.rows else self.rows - 1) - 1
            raise MazeError(
                f"The {name} ({grid.describe((row, col))}) is outside the maze. "
                f"Choose a {grid.axes[0]} from 0 to {self.rows - 1} and a {grid.axes[1]} from 0 to {last}.",
                line,
            )
        return grid.index(row, col)

    def cells_at(self, places: Iterable[Place] | None) -> Sequence[int]:
        """The number of each cell of a path, which may be in positions or in numbers already."""
        if isinstance(places, str) or not isinstance(places, Iterable | None):
            raise MazeError(f"Give a list of positions, such as result.path, not {places!r}.")
        given: list[Any] = [] if places is None else list(places)
        with suppress(TypeError, OverflowError):  # Numbers are checked all at once, which is far quicker.
            if max(cells := array("I", given), default=0) < self.size:
                return cells
        return [self._cell_at("cell", place) for place in given]

    def end_at(self, name: str, place: Place, line: int | None = None) -> int:
        """The cell at `place`, or a MazeError that says why the end called `name` cannot be there."""
        cell = self._cell_at(name, place, line)
        if self.is_solid(cell):
            where = "outside the maze's outline" if self.ground and not self.ground[cell] else "on a wall"
            raise MazeError(f"The {name} ({self.describe(cell)}) is {where}. Move it to an open cell.", line)
        return cell

    def with_ends(self, start: Place | None = None, goals: Iterable[Place] = ()) -> "Maze":
        """A copy with the ends that are given replaced. Each is a position or a cell's number."""
        if not isinstance(goals, Iterable):
            raise MazeError(f"Give the goals as a list, such as [{goals!r}].")
        are_numbers = goals is self.goals or isinstance(start, Integral)
        goals = list(goals)
        # Two bare numbers might be one position or two cells, unless the start shows which is meant.
        if len(goals) == 2 and isinstance(goals[0], Integral) and not are_numbers:
            raise MazeError(f"Give the goals as a list, such as [({goals[0]}, {goals[1]})].")
        return self.with_open_ends(
            self.start if start is None else self.end_at("start", start),
            [self.end_at("goal", goal) for goal in goals] or self.goals,
        )

    def with_open_ends(self, start: int | None, goals: Iterable[int]) -> "Maze":
        """A copy with ends that are known to be open cells. It shares the cells and their exits."""
        moved = copy(self)
        vars(moved).update(start=start, goals=tuple(dict.fromkeys(goals)), _shared=self._shared)
        return moved

    def with_cells(self, changes: Mapping[Any, str | SupportsIndex]) -> "Maze":
        """A copy in which each position of `changes` is "wall", "floor", or floor with a cost to enter it."""
        if not isinstance(changes, Mapping):
            raise MazeError('Give the changes as a dict, such as {(1, 0): "wall", (2, 2): 9}.')
        costs = {self._cell_at("cell", place): _cost_of(role) for place, role in changes.items()}
        cells, ground = bytearray(self.cells), bytearray(self.ground or b"")
        for cell, cost in costs.items():
            if self.style == "blocks":
                cells[cell] = 0 if cost else SOLID
                cost = cost or 1  # A block stands on plain ground. Among thin walls, a solid cell has none.
            if ground or cost != 1:
                ground = ground or bytearray([1]) * self.size
                ground[cell] = cost
        return self._changed(costs, bytes(cells), bytes(ground) or None)

    def with_walls(self, changes: Mapping[Any, bool]) -> "Maze":
        """A copy with the thin wall between each pair of positions built, for True, or taken away."""
        if self.style == "blocks":
            raise MazeError("This maze is made of blocks, and has no thin walls. Change it with with_cells.")
        if not isinstance(changes, Mapping):
            raise MazeError("Give the changes as a dict, such as {((0, 0), (0, 1)): True}.")
        cells, owners = bytearray(self.cells), []
        for pair, is_built in changes.items():
            check_flag("A wall", is_built)
            # Cell numbers are refused, since a bare position would pass for two of them.
            if not isinstance(pair, tuple) or [isinstance(place, tuple) for place in pair] != [True, True]:
                raise MazeError(f"A wall stands between two positions, as in ((0, 0), (0, 1)), not {pair!r}.")
            a, b = (self._cell_at("cell", place) for place in pair)
            if b not in self.grid.neighbours(a):
                raise MazeError(f"The cells at {self.describe(a)} and {self.describe(b)} share no side.")
            owner, bit = self.grid.wall(a, b)
            cells[owner] = cells[owner] | bit if is_built else cells[owner] & ~bit
            owners.append(owner)
        return self._changed(owners, bytes(cells), self.ground)

    def _changed(self, where: Iterable[int], cells: bytes, ground: bytes | None) -> "Maze":
        """A copy that differs at a few cells. Exits that are known are mended in the rows round those."""
        changed = replace(self, cells=cells, ground=ground)
        rows, cols = {cell // self.cols for cell in where}, self.cols
        if "exits" in self._shared and self.grid.is_square and 10 * len(rows) < self.rows:
            exits = bytearray(self.exits)
            for row in rows:
                # The exits of three rows can change, and they depend on one more row on each side.
                top, first, end = max(0, row - 2), max(0, row - 1) * cols, (row + 2) * cols
                strip = changed.cropped(range(top, min(self.rows, row + 3)), range(cols))
                exits[first:end] = strip.exits[first - top * cols : end - top * cols]
            changed._shared["exits"] = bytes(exits), self.numbered_exits[1]
        return changed

    def cropped(self, rows: range, cols: range) -> "Maze":
        """A rectangle out of a square maze, without the ends."""

        def crop(data: bytes) -> bytes:
            firsts = (row * self.cols + cols.start for row in rows)
            return b"".join([data[first : first + len(cols)] for first in firsts])

        ground = self.ground and crop(self.ground)
        return Maze(len(rows), len(cols), self.style, crop(self.cells), ground=ground, diagonal=self.diagonal)

    @cached_property
    def _shared(self) -> dict[str, Any]:
        """Tables that depend on the walls alone, which the copies with other ends use too."""
        return {}

    @cached_property
    def exit_bits(self) -> bytes:
        """For each cell, a bit for each open side, in the order of the grid's directions. No diagonals."""
        if self.style == "blocks":
            return cast(Square, self.grid).exit_bits(None, self.floor)
        return self.grid.exit_bits(self.cells, self.ground)

    @cached_property
    def numbered_exits(self) -> tuple[Sequence[int], list[tuple[int, ...]]]:
        """`exits`, and for each of its values the step in each direction, or 0 where that is closed."""
        if "exits" not in self._shared:
            number = cast(Square, self.grid).with_diagonals if self.diagonal else self.grid.number_exits
            self._shared["exits"] = number(self.exit_bits)
        return cast(tuple[Sequence[int], list[tuple[int, ...]]], self._shared["exits"])

    @cached_property
    def exits(self) -> bytes:
        """For each cell, its place in `offsets()`, which is 0 if it has no way out.

        Exits are mutual and stay in the grid: no bounds checks needed. In a square maze the number is a sum
        of UP, RIGHT, DOWN and LEFT. In a round one it can pass 255, so this is an array("H") there: index it,
        and leave whole-grid work to `exit_bits`.
        """
        return cast(bytes, self.numbered_exits[0])

    def offsets(self, order: str = "URDL") -> list[tuple[int, ...]]:
        """For each value in `exits`, what to add to a cell to reach its neighbours, in `order`.

        Both upper sides of a hexagon are U, and both lower ones D. In a round maze, U is outward and R is
        clockwise. Diagonals follow the other moves, clockwise from up and right. Do not change the table.
        """
        if order not in self._shared:
            ways = [way for letter in order for way, own in enumerate(self.grid.letters) if own == letter]
            ways += range(4, 8) if self.diagonal else ()
            table = map(itemgetter(*ways), self.numbered_exits[1])
            self._shared[order] = [tuple(filter(None, steps)) for steps in table]
        return cast(list[tuple[int, ...]], self._shared[order])


def _cost_of(role: object) -> int:
    """0 is a wall, as in a matrix of costs. True is refused, since it could mean a wall or a cost of 1."""
    if isinstance(role, str) and role in ("wall", "floor"):
        return int(role == "floor")
    if isinstance(role, Integral) and not isinstance(role, bool) and 0 <= int(role) <= MAX_COST:
        return int(role)
    raise MazeError(f'A cell cannot be {role!r}. Choose "wall", "floor" or a cost from 1 to {MAX_COST}.')
