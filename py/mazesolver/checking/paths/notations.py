"""The few ways in which a printed list can name the cells of a maze.

The maze tells them apart: read in the wrong way, a list almost never leads from the start to a goal.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import permutations, starmap
from typing import NamedTuple

from ...maze import Maze, Position
from ..answers.kinds import SHORTEST_LIST, Listing
from ..verdict import start_of

ON_BOTH_ENDS = 4
_MOVES = {
    name: step
    for names, step in (
        ("up north u n ^ ↑ ⬆", (-1, 0)),
        ("down south d s v ↓ ⬇", (1, 0)),
        ("left west l w < ← ⬅", (0, -1)),
        ("right east r e > → ➡", (0, 1)),
    )
    for name in names.split()
}


class Candidate(NamedTuple):
    positions: list[Position]
    notation: str
    """Empty for (row, column) from 0."""
    fit: int
    """For each end, 2 if the list has it, and 1 if the list only comes next to it."""
    is_doubtful: bool = False
    """Whether a program that is wrong could as well mean it."""


def readings(maze: Maze, listing: Listing) -> Iterator[Candidate]:
    """The plainest comes first. Each has its start first."""
    if listing.kind == "moves":
        yield from _of_moves(maze, listing.items)
        return
    printed = _without_links(listing.items)
    is_too_short = len(printed) + listing.is_headed < SHORTEST_LIST
    for rank, (notation, read) in enumerate(_notations(maze, listing.kind == "numbers")):
        for ordered in printed, printed[::-1]:  # A stack pops the finish first.
            start, start_fit = _nearest(maze, read(*ordered[0]), [start_of(maze)])
            goal, goal_fit = _nearest(maze, read(*ordered[-1]), maze.goals)
            fit, is_plainest = start_fit + goal_fit, rank == 0 and ordered is printed
            if not is_plainest and (not fit or (is_too_short and (notation or fit < ON_BOTH_ENDS))):
                continue
            cells = list(starmap(read, ordered))
            # A list that has its start and lacks its goal may be a trail that stops short.
            stops_short = (start_fit, goal_fit) == (2, 1) and ordered is printed
            if stops_short or is_too_short:
                yield Candidate(cells, notation, fit)
            if not is_too_short:
                name = "with the finish, which it lacks" if stops_short else notation
                yield Candidate([*start, *cells, *goal], name, fit, is_doubtful=stops_short)


def _of_moves(maze: Maze, names: Sequence[str]) -> Iterator[Candidate]:
    def walk(steps: Iterable[Position], notation: str, is_doubtful: bool = False) -> Candidate:
        positions = [maze.position(start_of(maze))]
        for down, across in steps:
            positions.append((positions[-1][0] + down, positions[-1][1] + across))
        arrives = positions[-1] in map(maze.position, maze.goals)
        return Candidate(positions, notation, ON_BOTH_ENDS if arrives else 0, is_doubtful)

    kinds = sorted(set(names))
    if all(name in _MOVES for name in kinds):
        steps = [_MOVES[name] for name in names]
        yield walk(steps, "")
        yield walk(steps[::-1], "from the last move to the first", is_doubtful=True)
        yield walk([(-down, -across) for down, across in steps[::-1]], "from the finish", is_doubtful=True)
        return
    yield walk([], "")
    for words in permutations(("up", "down", "left", "right"), len(kinds)):
        meaning = dict(zip(kinds, words, strict=True))
        key = ", ".join(f'"{name}" for {word}' for name, word in meaning.items())
        yield walk((_MOVES[meaning[name]] for name in names), f"with {key}")


def _notations(maze: Maze, are_numbers: bool) -> list[tuple[str, Callable[[int, int], Position]]]:
    """What to call each, and how it turns the printed numbers into a position."""
    if are_numbers:
        return [
            ("as the numbers of cells", lambda _, number: divmod(number, maze.cols)),
            ("as the numbers of cells, from 1", lambda _, number: divmod(number - 1, maze.cols)),
        ]
    return [
        ("", lambda row, col: (row, col)),
        ("counting from 1", lambda row, col: (row - 1, col - 1)),
        ("as (column, row)", lambda col, row: (row, col)),
        ("as (column, row), counting from 1", lambda col, row: (row - 1, col - 1)),
        ("as (x, y), with y upwards", lambda x, y: (maze.rows - 1 - y, x)),
        ("as (x, y), with y upwards, counting from 1", lambda x, y: (maze.rows - y, x - 1)),
    ]


def _nearest(maze: Maze, position: Position, ends: Sequence[int]) -> tuple[list[Position], int]:
    """The end that a list leaves out beside `position`, if any, and how well the list fits there."""
    if not maze.contains(*position):
        return [], 0
    if maze.index(*position) in ends:
        return [], 2
    beside = [cell for cell in maze.neighbours(position) if maze.index(*cell) in ends][:1]
    return beside, len(beside)


def _without_links(positions: Sequence[Position]) -> Sequence[Position]:
    """Moves that are printed as "a -> b", "b -> c" name each inner cell twice."""
    is_links = len(positions) > 4 and len(positions) % 2 == 0 and positions[1:-1:2] == positions[2::2]
    return [positions[0], *positions[1::2]] if is_links else positions
